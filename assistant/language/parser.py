"""Runs a lark grammar over tagged tokens, in place of characters."""

import sys
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from lark import Lark, UnexpectedInput
from lark.lexer import Lexer

import grammar
from assistant.language.scanner import Token


class NoParse(Exception):
    """`token` is the first that did not fit, or None if the input ended early."""

    def __init__(self, token: Token | None) -> None:
        self.token = token


_END = Token("$END", "", 0, 0)


class _Tags(Lexer):
    """Stands in for lark's lexer: the tokens are fed to the parser ready-made."""

    __future_interface__ = 2

    def __init__(self, _: object) -> None:
        pass

    def lex(self, lexer_state: Any, parser_state: Any) -> Iterator[Any]:
        return iter(())


class TagParser:
    """The grammar `%declare`s its terminals, which are token types. `builder` has a method for each rule or alias."""

    def __init__(self, name: str, builder: object, start: Sequence[str] = ("start",)) -> None:
        self._name = name
        self._builder = builder
        self._start = list(start)

    @cached_property
    def _lark(self) -> Lark:
        """Its tables are kept beside the compiled modules, and like them rebuilt when stale or unwritable."""
        folder = Path(grammar.__file__).parent
        source = (folder / f"{self._name}.lark").read_text(encoding="utf-8")
        cache = str(folder / "__pycache__" / f"{self._name}.{sys.implementation.cache_tag}.lark")
        return Lark(source, parser="lalr", lexer=_Tags, transformer=self._builder, start=self._start, cache=cache)

    def begin(self, start: str = "start") -> Any:
        """lark's interactive parser, for a caller that tags each word by what the grammar can take next."""
        return self._lark.parse_interactive(start=start)

    def parse(self, tokens: Sequence[Token], start: str = "start") -> Any:
        feed = self.begin(start).parser_state.feed_token
        token = None
        try:
            for token in tokens:
                feed(token)
            token = None
            return feed(_END, True)
        except UnexpectedInput:
            raise NoParse(token) from None
