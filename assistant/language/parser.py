"""Runs a lark grammar over tagged tokens, in place of characters."""

import sys
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, TypeAlias

from lark import Lark
from lark.lexer import Lexer
from lark.parsers.lalr_analysis import Shift

from assistant.language.compiled import GRAMMAR
from assistant.language.scanner import Token


class NoParse(Exception):
    """`token` is the first that did not fit, or None if the input ended early."""

    def __init__(self, token: Token | None) -> None:
        self.token = token


_END = Token("$END", "", 0, 0)
_State: TypeAlias = dict[str, Any]
"""By symbol: the next state, or the size, builder and name of the rule to reduce."""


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

    @cached_property
    def _start(self) -> _State:
        """lark's table, with each state holding its moves. Its own loop spends most of its time looking them up."""
        table: Any = self._lark.parse_interactive().parser_state.parse_conf
        states: dict[object, _State] = {number: {} for number in table.states}
        for number, moves in table.states.items():
            for symbol, (action, then) in moves.items():
                reduction = (
                    None if action is Shift else (len(then.expansion), table.callbacks[then], str(then.origin.name))
                )
                states[number][str(symbol)] = reduction or states[then]
        states[table.end_state][_END.type] = {}
        return states[table.start_state]

    def parse(self, tokens: Sequence[Token]) -> Any:
        states, values = [self._start], list[Any]()
        for token in (*tokens, _END):
            while type(move := states[-1].get(token.type)) is tuple:
                size, build, rule = move
                kept = len(values) - size
                values[kept:] = [build(values[kept:])]
                states[kept + 1 :] = [states[kept][rule]]
            if move is None:
                raise NoParse(None if token is _END else token)
            states.append(move)
            values.append(token)
        return values[-2]
