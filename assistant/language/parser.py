"""Runs a lark grammar over tagged tokens, in place of characters."""

import sys
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from lark import Lark, UnexpectedInput
from lark.lexer import Lexer

from assistant.language.compiled import GRAMMAR
from assistant.language.scanner import Token


class NoParse(Exception):
    """`token` is the first that did not fit, or None if the input ended early."""

    def __init__(self, token: Token | None) -> None:
        self.token = token


_END = Token("$END", "", 0, 0)


class ReadyTokens(Lexer):
    """Stands in for lark's lexer: the tokens are fed to the parser ready-made."""

    __future_interface__ = 2

    def __init__(self, _: object) -> None:
        pass

    def lex(self, lexer_state: Any, parser_state: Any) -> Iterator[Any]:
        return iter(())


class TagParser:
    """The grammar `%declare`s its terminals, which are token types. `builder` has a method for each rule or alias."""

    def __init__(self, name: str, builder: object) -> None:
        self._name = name
        self._builder = builder

    @cached_property
    def _lark(self) -> Lark:
        """Its tables are kept beside the compiled modules, and like them rebuilt when stale or unwritable."""
        source = (GRAMMAR / f"{self._name}.lark").read_text(encoding="utf-8")
        cache = str(GRAMMAR / "__pycache__" / f"{self._name}.{sys.implementation.cache_tag}.lark")
        return Lark(source, parser="lalr", lexer=ReadyTokens, transformer=self._builder, cache=cache)

    def parse(self, tokens: Sequence[Token]) -> Any:
        feed: Any = self._lark.parse_interactive().parser_state.feed_token
        token = None
        try:
            for token in tokens:
                feed(token)
            token = None
            return feed(_END, True)
        except UnexpectedInput:
            raise NoParse(token) from None
