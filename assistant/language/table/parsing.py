"""Feeds a phrase to table.lark, tagging each word by what the grammar can accept at that point."""

from collections.abc import Collection, Sequence

from lark import UnexpectedInput

from assistant.language.numbers import unit_of
from assistant.language.parser import TagParser
from assistant.language.scanner import Token
from assistant.language.table.words import words_of

_PUNCTUATION = frozenset({"COMMA", "COLON", "STOP", "OPEN", "CLOSE"})
_INSIDE_NAMES = frozenset({"/", "&", "@", "#", "*"})
_SECOND_THOUGHTS = 3

PARSER = TagParser("table", None, start=("phrase", "list"))


def parse_phrase(tokens: Sequence[Token], lang: str) -> tuple[str, list[Token]] | None:
    """The name of the rule that fits, and its terminals."""
    untagged: set[int] = set()
    for _ in range(_SECOND_THOUGHTS):
        attempt = _Attempt(tokens, lang, untagged)
        if form := attempt.run():
            return form, attempt.parts
        if attempt.cut_a_name_at is None:
            break
        # Perhaps that word belonged to the name, as "on" does in "condition fighting on ice -2".
        untagged.add(attempt.cut_a_name_at)
    return None


class _Attempt:
    def __init__(self, tokens: Sequence[Token], lang: str, untagged: Collection[int]) -> None:
        self.parts: list[Token] = []
        self.cut_a_name_at: int | None = None
        self._tokens = tokens
        self._lang = lang
        self._words = words_of(lang)
        self._untagged = untagged
        self._parser = PARSER.begin("phrase")
        self._open: Token | None = None
        """The free terminal that further words may join."""

    def run(self) -> str | None:
        at = 0
        try:
            while at < len(self._tokens):
                acceptable = self._parser.choices()
                token, end = (None, 0) if at in self._untagged else self._tagged(at, acceptable)
                if token:
                    if self._open and token.word[:1].isalpha():
                        self.cut_a_name_at = at
                    self._feed(token)
                    at = end
                elif self._only_a_closing_from(at):
                    break
                elif self._take_freely(self._tokens[at], acceptable):
                    at += 1
                else:
                    return None
            return str(self._parser.feed_token(Token("$END", "", 0, 0)).data)
        except UnexpectedInput:
            return None

    def _tagged(self, at: int, acceptable: Collection[str]) -> tuple[Token | None, int]:
        """The longest entry that the grammar accepts here, else the token under its shape or as a unit."""
        first, within = self._tokens[at], self._tokens
        while len(within) > at:
            tags, end = self._words.tags.longest(within, at)
            for tag, value in (tags or {}).items():
                if tag in acceptable:
                    return Token(tag, first.word, first.start, within[end - 1].end, value), end
            within = within[: end - 1] if end - 1 > at else ()
        if first.type in acceptable:
            return first, at + 1
        dimension, factor = unit_of(first.word, self._lang) or ("", 0)
        if dimension.upper() in acceptable:
            return Token(dimension.upper(), first.word, first.start, first.end, factor), at + 1
        return None, at

    def _only_a_closing_from(self, at: int) -> bool:
        return bool(self.parts) and is_closing(self._tokens[at:], self._words.closings)

    def _take_freely(self, token: Token, acceptable: Collection[str]) -> bool:
        is_word = token.word[:1].isalpha() and token.type != "DICE"
        if self._open and (self._open.type == "TEXT" or is_word or self._continues_a_name(token, acceptable)):
            self._open.end = token.end
        elif is_word and (tag := "WHO" if "WHO" in acceptable else "NAME") in acceptable:
            self._feed(Token(tag, "", token.label.start if token.label else token.start, token.end), stays_open=True)
        elif token.type == "QUOTE" and ("NAME" in acceptable or self._open):
            pass
        elif "TEXT" in acceptable and (token.type not in _PUNCTUATION or not self._open):
            # From the last tag on, so that an article that was left out is kept.
            self._feed(Token("TEXT", "", self.parts[-1].end, token.end), stays_open=True)
        elif token.type in _PUNCTUATION:
            self._open = None
        else:
            return token.type == "QUOTE" or token.word in _INSIDE_NAMES
        return True

    def _continues_a_name(self, token: Token, acceptable: Collection[str]) -> bool:
        if token.type == "CLOSE" or token.type == "OPEN":
            return self._open is not None and self._open.type == "WHO"
        return token.type == "NUMBER" or (token.type == "DICE" and "TEXT" not in acceptable)

    def _feed(self, token: Token, *, stays_open: bool = False) -> None:
        self._parser.feed_token(token)
        self.parts.append(token)
        self._open = token if stays_open else None


def is_closing(tokens: Sequence[Token], closings: Collection[str]) -> bool:
    return len(tokens) < 8 and " ".join([token.word for token in tokens if token.type not in _PUNCTUATION]) in closings
