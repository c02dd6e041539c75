"""From a Reply to the content of Matrix events. No I/O."""

import html
import json
import mimetypes
import re
from urllib.parse import quote

from adapters.matrix.client import Json
from assistant import Button, File, Reply, Span

# An event holds 64 KiB, and encryption makes its content a third longer.
CONTENT_BYTES = 45_000
TAGS = {
    "plain": "{}",
    "bold": "<strong>{}</strong>",
    "italic": "<em>{}</em>",
    "code": "<code>{}</code>",
    "block": "<pre><code>{}</code></pre>",
}

_COMMAND_SLASH = re.compile(r"""(?<![^\s(«“"'‘])/(?=[^\W\d_]{2,}(?![\w/]))""")
_BREAK_BESIDE_BLOCK = re.compile(r"<br>(?=<pre>)|(?<=</pre>)<br>")


def text_content(reply: Reply) -> Json:
    spans = _with_bang_commands([*reply.spans, *_typed_hints(reply)])
    plain = _envelope(reply) | {"msgtype": "m.notice", "body": "".join(span.text for span in spans)}
    if called := [span.user for span in spans if span.user]:
        plain |= {"msgtype": "m.text", "m.mentions": {"user_ids": called}}  # A notice rings no phone.
    formatted = plain | {"format": "org.matrix.custom.html", "formatted_body": _as_html(spans)}
    return formatted if len(json.dumps(formatted)) <= CONTENT_BYTES else plain


def file_content(reply: Reply, file: File, uri: str, keys: Json | None) -> Json:
    """`keys` open the file, if it was uploaded encrypted."""
    kind = media_type(file)
    return _envelope(reply) | {
        "msgtype": "m.image" if kind.startswith("image/") else "m.file",
        "body": file.name,
        "filename": file.name,
        "info": {"mimetype": kind, "size": len(file.data)},
        **({"file": keys | {"url": uri}} if keys else {"url": uri}),
    }


def media_type(file: File) -> str:
    return mimetypes.guess_type(file.name)[0] or "application/octet-stream"


def _envelope(reply: Reply) -> Json:
    # Without `m.mentions`, a player's "@room" or name in the text would ping.
    envelope: Json = {"m.mentions": {}}
    if reply.thread:
        envelope["m.relates_to"] = {
            "rel_type": "m.thread",
            "event_id": reply.thread,
            "is_falling_back": not reply.answers,
            "m.in_reply_to": {"event_id": reply.answers or reply.thread},
        }
    elif reply.answers:
        envelope["m.relates_to"] = {"m.in_reply_to": {"event_id": reply.answers}}
    return envelope


def _typed_hints(reply: Reply) -> list[Span]:
    spans: list[Span] = []
    for button in reply.buttons:
        if _is_worth_showing(button, reply):
            spans += [Span(" · " if spans else "\n↳ "), Span(button.text, "code")]
    return spans


def _is_worth_showing(button: Button, reply: Reply) -> bool:
    """Not a lone word or number, such as the "/why" under every roll, nor what the text has an example of."""
    first_word, space, _ = button.text.partition(" ")
    examples = [span.text for span in reply.spans if span.style == "code"]
    return bool(space) and button.text not in reply.text and not any(e.startswith(first_word + space) for e in examples)


def _with_bang_commands(spans: list[Span]) -> list[Span]:
    """Element keeps "/" for its own commands."""
    text = _COMMAND_SLASH.sub("!", "".join(span.text for span in spans))
    rewritten, start = [], 0
    for span in spans:
        rewritten.append(Span(text[start : start + len(span.text)], span.style, span.user))
        start += len(span.text)
    return rewritten


def _as_html(spans: list[Span]) -> str:
    def marked_up(span: Span) -> str:
        escaped = html.escape(span.text, quote=False)
        if span.user:
            return f'<a href="https://matrix.to/#/{quote(span.user, safe="@:")}">{escaped}</a>'
        return TAGS[span.style].format(escaped if span.style == "block" else escaped.replace("\n", "<br>"))

    return _BREAK_BESIDE_BLOCK.sub("", "".join(map(marked_up, spans)))
