"""Turns an outgoing message into a Reply that fits one message on every network."""

import os

from assistant import catalog
from assistant.limits import REPLY_UTF16_UNITS
from assistant.model.messages import Button, File, Reply
from assistant.model.text import NEW_LINE, Span, Text
from assistant.play.audience import Outgoing
from assistant.replies.fitting import clipped
from assistant.replies.writer import languages

DEFAULT_LANGUAGE = "it"


def known_language(hint: str | None) -> str:
    """Reads a client's language, such as "en-GB"."""
    code = (hint or "").replace("_", "-").partition("-")[0].lower()
    return code if code in languages() else DEFAULT_LANGUAGE


def compose(message: Outgoing, speaker: str = "") -> Reply:
    writer = catalog.writer(message.lang)
    spans: Text = []
    buttons: tuple[Button, ...] = ()
    files: tuple[File, ...] = ()
    for result in message.results:
        explanation = writer.explain(result, speaker)
        if explanation.text:
            if spans:
                spans.append(NEW_LINE)
            spans += explanation.text
        buttons = explanation.buttons + buttons if explanation.is_urgent else buttons + explanation.buttons
        files += explanation.files
    reply_id = os.urandom(16).hex()
    spans = clipped(spans, REPLY_UTF16_UNITS)
    for name, user in message.rings:
        for at in [at for at, span in enumerate(spans) if span.text == name and span.style == "bold"][:1]:
            spans = [*spans[:at], Span(name, "bold", user), *spans[at + 1 :]]
    return Reply(
        reply_id, message.to, message.lang, spans, buttons, files, message.answers, message.thread, message.secret
    )
