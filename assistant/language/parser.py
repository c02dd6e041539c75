"""Runs a lark grammar over tagged tokens, in place of characters."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.resources import files
from typing import Any

from lark import Lark, UnexpectedInput
from lark.lexer import Lexer

import grammar
from assistant.language.scanner import Token


class NoParse(Exception):
    """`token` is the first that did not fit, or None if the input ended early."""

    def __init__(self, token: Token | None) -> None:
        self.token = token


class _Tags(Lexer):
    __future_interface__ = 2

    def __init__(self, _: object) -> None:
        pass

    def lex(self, lexer_state: Any, parser_state: Any) -> Iterator[Any]:
        return iter(lexer_state.text)


class TagParser:
    """The grammar `%declare`s its terminals, which are token types. `builder` has a method for each rule or alias."""

    def __init__(self, name: str, builder: object, start: Sequence[str] = ("start",)) -> None:
        self._name = name
        self._builder = builder
        self._start = list(start)

    @cached_property
    def _lark(self) -> Lark:
        source = files(grammar).joinpath(f"{self._name}.lark").read_text(encoding="utf-8")
        return Lark(source, parser="lalr", lexer=_Tags, transformer=self._builder, start=self._start)

    def parse(self, tokens: Sequence[Token], start: str = "start") -> Any:
        try:
            return self._lark.parse(tokens, start)  # type: ignore[arg-type]
        except UnexpectedInput as error:
            token = getattr(error, "token", None)
            raise NoParse(token if isinstance(token, Token) else None) from None
