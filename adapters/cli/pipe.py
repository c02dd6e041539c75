"""JSON Lines in and out: exactly one flushed line for each line read, whatever it holds."""

from codecs import BOM_UTF8
from pathlib import Path
from typing import Any, BinaryIO

from msgspec import DecodeError, Struct, json

from adapters.cli.attachments import read_attachment
from assistant import MAX_LINE_BYTES, Answer, Assistant, Incoming, Mention, Reply, StorageError

NETWORK = "pipe"


class Tapped(Struct, gc=False):
    user: str | int
    text: str
    name: str | None = None


class Line(Struct, gc=False):
    """Null is the same as leaving a field out, and a numeric id the same as its digits."""

    text: str
    chat: str | int | None = None
    user: str | int | None = None
    name: str | None = None
    addressed: bool | None = None
    admin: bool | None = None
    private: bool | None = None
    id: str | int | None = None
    reply_to: str | int | None = None
    lang: str | None = None
    dice: tuple[int, ...] | None = None
    file: str | None = None
    explain: bool | None = None
    mentions: tuple[Tapped, ...] | None = None
    thread: str | int | None = None
    left: bool | None = None
    quoted: str | None = None


_decode = json.Decoder(Line).decode
_encode = json.Encoder().encode


def run_pipe(assistant: Assistant, source: BinaryIO, sink: BinaryIO) -> None:
    while line := source.readline(MAX_LINE_BYTES + 1):
        if len(line) <= MAX_LINE_BYTES:
            sink.write(_respond(assistant, line))
        else:
            while line and not line.endswith(b"\n"):
                line = source.readline(MAX_LINE_BYTES)
            sink.write(_error_line(f"The line is longer than {MAX_LINE_BYTES} bytes"))
        sink.flush()


def answer_line(answer: Answer, explanation: list[str] | None = None) -> bytes:
    fields: dict[str, Any] = {
        "intent": answer.intent,
        "lang": answer.lang,
        "facts": answer.facts,
        "replies": [_reply_fields(reply) for reply in answer.replies],
    }
    if explanation is not None:
        fields["explain"] = explanation
    if answer.duplicate:
        fields["duplicate"] = True
    return _encode(fields) + b"\n"


def _respond(assistant: Assistant, line: bytes) -> bytes:
    try:
        fields = _decode(line.removeprefix(BOM_UTF8))
        incoming = _incoming(fields)
    except (DecodeError, UnicodeError, RecursionError) as error:
        return _error_line(f'{error}. Each line is one JSON object in UTF-8, such as {{"text": "3d6"}}')
    except OSError as error:
        return _error_line(str(error))
    try:
        if fields.left:
            assistant.member_left(NETWORK, incoming.chat, incoming.user, tell=False)
            return answer_line(Answer("none", incoming.lang or ""))
        explanation = assistant.explain(incoming) if fields.explain else None
        return answer_line(assistant.handle(incoming), explanation)
    except StorageError as error:
        return _error_line(f"{error}. Nothing was kept: send the line again")
    except Exception as error:  # The caller is waiting for a line, even if the assistant could not apologise.
        return _error_line(f"Internal error: {error!r}")


def _incoming(line: Line) -> Incoming:
    return Incoming(
        line.text,
        NETWORK,
        "table" if line.chat is None else str(line.chat),
        "player" if line.user is None else str(line.user),
        line.name or "",
        id=None if line.id is None else str(line.id),
        addressed=line.addressed is not False,
        private=line.private is True,
        admin=line.admin is True,
        reply_to=None if line.reply_to is None else str(line.reply_to),
        lang=line.lang,
        file=read_attachment(Path(line.file)) if line.file else None,
        dice=line.dice,
        direct=True,
        thread=None if line.thread is None else str(line.thread),
        quoted=line.quoted or "",
        mentions=tuple(Mention(str(each.user), each.text, each.name or "") for each in line.mentions or ()),
    )


def _reply_fields(reply: Reply) -> dict[str, Any]:
    fields: dict[str, Any] = {"id": reply.id, "to": f"{reply.to.kind}:{reply.to.id}", "text": reply.text}
    if reply.buttons:
        fields["buttons"] = reply.buttons
    if mentions := [span.user for span in reply.spans if span.user]:
        fields["mentions"] = mentions
    if reply.files:
        fields["files"] = reply.files
    return fields


def _error_line(problem: str) -> bytes:
    return _encode({"error": problem}) + b"\n"
