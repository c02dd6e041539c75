"""Inline mode. An offered result reaches the client before it is chosen, so it holds a button and no dice."""

from hashlib import sha256

from telegram import (
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InlineQuery,
    InlineQueryResultArticle,
    InputTextMessageContent,
)
from telegram.constants import ParseMode

from adapters.runtime.retry import stored
from adapters.telegram.rendering import NO_PREVIEW, to_html
from assistant import Assistant, Span

SUGGESTIONS = ("3d6", "d20")
STORED = "#"


class InlineOffers:
    """A button holds 64 bytes. A longer request is stored, and the button holds its digest."""

    def __init__(self, assistant: Assistant) -> None:
        self._assistant = assistant

    async def results(self, query: InlineQuery) -> list[InlineQueryResultArticle]:
        typed = query.query.strip()
        lang = query.from_user.language_code
        return [await self._result(text, lang) for text in ([typed] if typed else SUGGESTIONS)]

    async def request(self, data: str) -> str:
        """What a button or a result's id stands for; empty if that is no longer known."""
        if not data.startswith(STORED):
            return data
        text = await stored(lambda: self._assistant.cursor(_slot(data))) or ""
        return text if _digest(text) == data else ""

    async def _result(self, text: str, lang: str | None) -> InlineQueryResultArticle:
        data = text
        if len(text.encode()) > InlineKeyboardButton.MAX_CALLBACK_DATA or text.startswith(STORED):
            data = _digest(text)
            await stored(lambda: self._assistant.set_cursor(_slot(data), text))
        placeholder = [Span(f"🎲 {text}\n"), Span(self._assistant.label("inline_placeholder", lang), "italic")]
        button = InlineKeyboardButton(self._assistant.label("inline_button", lang), callback_data=data)
        return InlineQueryResultArticle(
            id=data,
            title=self._assistant.label("inline_title", lang),
            description=text,
            input_message_content=InputTextMessageContent(
                to_html(placeholder), ParseMode.HTML, link_preview_options=NO_PREVIEW
            ),
            reply_markup=InlineKeyboardMarkup([[button]]),
        )


def _digest(text: str) -> str:
    return STORED + sha256(text.encode()).hexdigest()[:32]


def _slot(digest: str) -> str:
    """Every keystroke is a query, so they share 4,096 slots and the newest wins."""
    return f"telegram.inline.{digest[1:4]}"
