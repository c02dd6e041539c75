"""Turns a letter into a Reply that fits one message on every network."""

import os

import assistant.families  # noqa: F401
from assistant.audience import Letter
from assistant.model.messages import Button, File, Reply
from assistant.model.text import NEW_LINE, Text
from assistant.replies.explanation import explain
from assistant.replies.fitting import clipped
from assistant.replies.voice import languages, voice_for
from assistant.rules.limits import REPLY_UTF16_UNITS

DEFAULT_LANGUAGE = "it"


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
    spans = clipped(spans, REPLY_UTF16_UNITS)
    return Reply(reply_id, letter.to, letter.lang, spans, buttons, files, letter.answers, letter.thread)
