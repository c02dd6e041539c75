"""Turns a letter into a Reply that fits one message on every network."""

import os

import assistant.families  # noqa: F401
from assistant.audience import Letter
from assistant.model.messages import Button, File, Reply
from assistant.model.text import Span, Text, plain_text
from assistant.replies.explanation import explain
from assistant.replies.voice import languages, voice_for
from assistant.rules.limits import REPLY_UTF16_UNITS

DEFAULT_LANGUAGE = "it"
NEW_LINE = Span("\n")


def known_language(hint: str | None) -> str:
    """Reads a client's language, such as "en-GB"."""
    code = (hint or "").replace("_", "-").partition("-")[0].lower()
    return code if code in languages() else DEFAULT_LANGUAGE


def word(letter: Letter, speaker: str = "") -> Reply:
    voice = voice_for(letter.lang)
    spans: Text = []
    buttons: tuple[Button, ...] = ()
    files: tuple[File, ...] = ()
    for result in letter.results:
        explanation = explain(result, voice, speaker)
        if explanation.text:
            if spans:
                spans.append(NEW_LINE)
            spans += explanation.text
        buttons += explanation.buttons
        files += explanation.files
    reply_id = os.urandom(16).hex()
    return Reply(reply_id, letter.to, letter.lang, _fitted(spans), buttons, files, letter.answers, letter.thread)


def units(text: Text) -> int:
    return len(plain_text(text).encode("utf-16-le", "surrogatepass")) // 2


def _fitted(spans: Text) -> Text:
    if units(spans) <= REPLY_UTF16_UNITS:
        return spans
    room = REPLY_UTF16_UNITS - 1
    kept: Text = []
    for span in spans:
        size = units([span])
        if size > room:
            start = span.text.encode("utf-16-le", "ignore")[: room * 2].decode("utf-16-le", "ignore")
            kept.append(Span(start + "…", span.style))
            break
        kept.append(span)
        room -= size
    return kept
