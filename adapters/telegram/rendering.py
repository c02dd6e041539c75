"""Replies as Telegram's HTML and keyboards. No I/O."""

import html
import re
from collections.abc import Callable, Sequence

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, LinkPreviewOptions
from telegram.constants import MessageLimit

from assistant import Button, Span

NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
# A phone shows about this many characters across a row of buttons, each with its margins.
ROW_WIDTH = 36
BUTTON_MARGINS = 6

# Most needed first: a table falls apart without its monospace.
_TAGS = {"block": "pre", "code": "code", "bold": "b", "italic": "i"}
_MONOSPACED = ("block", "code")
# Outside monospace, Telegram notifies whoever is named after an @. The full-width sign reads the same and does not.
_MENTION_SIGN = re.compile(r"(?<![A-Za-z0-9])@")


def to_html(spans: Sequence[Span]) -> str:
    """What people read is exactly as long as the spans' text, so a reply that fits still fits."""
    styled = [index for style in _TAGS for index, span in enumerate(spans) if span.style == style and span.text]
    kept = set(styled[: MessageLimit.MESSAGE_ENTITIES])
    pieces = []
    for index, span in enumerate(spans):
        text = html.escape(span.text, quote=False)
        if not (index in kept and span.style in _MONOSPACED):
            text = _MENTION_SIGN.sub("＠", text)
        if span.user.isdecimal() and index in kept:
            pieces.append(f'<a href="tg://user?id={span.user}">{text}</a>')
            continue
        pieces.append(f"<{_TAGS[span.style]}>{text}</{_TAGS[span.style]}>" if index in kept else text)
    return "".join(pieces)


def keyboard(buttons: Sequence[Button], start_link: Callable[[str], str]) -> InlineKeyboardMarkup | None:
    rows: list[list[InlineKeyboardButton]] = []
    for button in buttons:
        if len(button.text.encode()) > InlineKeyboardButton.MAX_CALLBACK_DATA:
            continue  # Telegram would refuse the whole message, and a cut text could ask for another roll.
        if button.private:
            key = InlineKeyboardButton(button.label, url=start_link(button.text))
        else:
            key = InlineKeyboardButton(button.label, callback_data=button.text)
        if rows and _fit_side_by_side([*rows[-1], key]):
            rows[-1].append(key)
        else:
            rows.append([key])
    return InlineKeyboardMarkup(rows) if rows else None


def _fit_side_by_side(row: list[InlineKeyboardButton]) -> bool:
    """The buttons of a row are equally wide."""
    return len(row) * (max(len(key.text) for key in row) + BUTTON_MARGINS) <= ROW_WIDTH
