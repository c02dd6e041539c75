"""Runs a lark grammar over tagged tokens, in place of characters."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any, TypeAlias

from lark import Lark, Tree
from lark.lexer import Lexer
from lark.parsers.lalr_analysis import Shift

from assistant.language.compiled import GRAMMAR
from assistant.language.scanner import Token


class NoParse(Exception):
    """`token` is the first that did not fit, or None if the input ended early."""

    def __init__(self, token: Token | None) -> None:
        self.token = token


_END = "$END"
_LONGEST_KEPT = 16
_Build: TypeAlias = Callable[[list[Any]], Any]
_State: TypeAlias = dict[str, Any]
"""By symbol: the next state, or the rule to reduce."""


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
        self._known_plan = lru_cache(maxsize=1024)(self._plan)

    def parse(self, tokens: Sequence[Token]) -> Any:
        kinds = tuple([token.type for token in tokens])
        plan = self._known_plan(kinds) if len(kinds) <= _LONGEST_KEPT else self._plan(kinds)
        if isinstance(plan, int):
            raise NoParse(tokens[plan] if plan < len(tokens) else None)
        values: list[Any] = [token for token in tokens if token.type[0] != "_"]
        for first, last, build in plan:
            values[first:last] = [build(values[first:last])]
        return values[0]

    def _plan(self, kinds: tuple[str, ...]) -> list[tuple[int, int, _Build]] | int:
        """Which values each rule is to join, or the place of the token that does not fit. Types alone decide it."""
        states, ends, plan = [self._start], [0], []
        for at, kind in enumerate((*kinds, _END)):
            while type(move := states[-1].get(kind)) is tuple:
                size, build, rule, passes_one_on = move
                kept, end = len(states) - size, ends[-1]
                first = ends[kept - 1]
                if build and not (passes_one_on and end == first + 1):
                    plan.append((first, end, build))
                    end = first + 1
                states[kept:], ends[kept:] = [states[kept - 1][rule]], [end]
            if move is None:
                return at
            states.append(move)
            ends.append(ends[-1] + (kind[0] != "_"))
        return plan

    @cached_property
    def _start(self) -> _State:
        """lark's table, with each state holding its moves. Its own loop spends most of its time looking them up."""
        source = (GRAMMAR / f"{self._name}.lark").read_text(encoding="utf-8")
        # The tables are kept beside the compiled modules, and like them rebuilt when stale or unwritable.
        cache = str(GRAMMAR / "__pycache__" / f"{self._name}.{sys.implementation.cache_tag}.lark")
        table: Any = (
            Lark(source, parser="lalr", lexer=ReadyTokens, cache=cache).parse_interactive().parser_state.parse_conf
        )
        states: dict[object, _State] = {number: {} for number in table.states}
        for number, moves in table.states.items():
            for symbol, (action, then) in moves.items():
                states[number][str(symbol)] = states[then] if action is Shift else self._reduction(then)
        states[table.end_state][_END] = {}
        return states[table.start_state]

    def _reduction(self, rule: Any) -> tuple[int, _Build | None, str, bool]:
        name = str(rule.alias or rule.origin.name)
        build = None if name.startswith("_") else getattr(self._builder, name, partial(Tree, name))
        return len(rule.expansion), build, str(rule.origin.name), rule.options.expand1 and not rule.alias
