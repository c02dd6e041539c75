"""Finds dice notation among a message's tokens and parses it with grammar/notation.lark."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from assistant.language.doubt import Doubt
from assistant.language.parser import NoParse, TagParser
from assistant.language.scanner import Token, whole
from assistant.limits import NAME_CHARACTERS, TERMS
from assistant.model.intent import OverLimit, Unclear
from assistant.rules import limits
from assistant.rules.expression import Brackets, Dice, DiceOperator, Expression, Factor, Number, Product, Sum, Term

_DICE = re.compile(r"(\d*)d(\d+|%|f|)(.*)")
_HUGE = re.compile(rf"\d{{{len(str(limits.LARGEST_NUMBER))}}}")
_DICE_OPERATOR = re.compile(r"([a-z]+|!)([<>]=?)?(\d*)")
_DICE_OPERATORS: dict[str, Any] = {
    "k": "keep_highest", "kh": "keep_highest", "kl": "keep_lowest",
    "d": "drop_lowest", "dl": "drop_lowest", "dh": "drop_highest",
    "r": "reroll", "rr": "reroll", "ro": "reroll_once",
    "e": "explode", "!": "explode", "mi": "minimum",
}  # fmt: skip
_ARITHMETIC = {"*": "*", "/": "/", "÷": "/", "x": "x", "×": "x", "✖": "x"}
_NO_OPERATORS = ("", "s")  # "two d20s"
_OPERANDS = {"DICE", "NUMBER"}


class _Builder:
    def sum(self, parts: list[Any]) -> Any:
        if len(parts) == 1:
            return parts[0]
        signs: list[Any] = ["+"] * (len(parts) % 2) + [part.word for part in parts if isinstance(part, Token)]
        return Sum(tuple(map(Term, signs, [part for part in parts if not isinstance(part, Token)])))

    def product(self, parts: list[Any]) -> Any:
        if len(parts) == 1:
            return parts[0]
        factors = []
        rest = iter(parts[1:])
        for operator in rest:
            operand = next(rest)
            if isinstance(operand, Token):
                operand = Brackets(self.sum([operand, next(rest)]))
            factors.append(Factor(operator.value, operand))
        return Product(parts[0], tuple(factors))

    def dice(self, parts: list[Token]) -> Dice:
        dice = _dice(parts[0].word)
        return replace(dice, label=parts[1].value) if len(parts) > 1 else dice

    def number(self, parts: list[Token]) -> Number:
        if not isinstance(parts[0].value, int):
            raise Doubt(Unclear("fraction", parts[0].word))
        if parts[0].value > limits.LARGEST_NUMBER:
            raise Doubt(OverLimit("number"))
        return Number(parts[0].value, parts[1].value if len(parts) > 1 else "")

    def brackets(self, parts: list[Any]) -> Brackets:
        return Brackets(parts[1])


_PARSER = TagParser("notation", _Builder())


def whole_notation(tokens: Sequence[Token], text: str) -> Expression | None:
    """The expression, if the message is nothing else."""
    if not tokens or tokens[0].type == "WORD" or not _has_dice(tokens):
        return None
    run, end = _run(tokens, 0, text)
    return _parsed(run, text, alone=True).value if end == len(tokens) else None


def stretches_of_notation(tokens: list[Token], text: str) -> dict[int, tuple[Token, int]]:
    """By where each starts: one DICE token, whose value is its Expression, and the index just past it."""
    found = {}
    at = 0 if _has_dice(tokens) else len(tokens)
    while at < len(tokens):
        run, end = _run(tokens, at, text) if _may_open(tokens, at) else ([], at)
        if _has_dice(run):
            opens_alone = at == 0 and (end == len(tokens) or tokens[end].type != "WORD")
            found[at] = (_parsed(run, text, alone=opens_alone), end)
        at = at + 1 if tokens[at].type == "OPEN" and at not in found else max(end, at + 1)
    return found


def _has_dice(tokens: Sequence[Token]) -> bool:
    return "DICE" in [token.type for token in tokens]


def _may_open(tokens: Sequence[Token], at: int) -> bool:
    """In "Spada 14 - 2d+1" the 14 belongs to the word before it."""
    token = tokens[at]
    if token.type == "NUMBER":
        return at == 0 or (at + 1 < len(tokens) and tokens[at + 1].start == token.end)
    if token.type == "SIGN":
        return at == 0 and len(tokens) > 1 and tokens[1].start == token.end
    return token.type == "DICE" or token.type == "OPEN"


def _run(tokens: Sequence[Token], at: int, text: str) -> tuple[list[Token], int]:
    """The longest stretch from `at` in which operands and operators alternate and brackets close."""
    run: list[Token] = []
    kept, end, depth, wants_operand = 0, at, 0, True
    while at < len(tokens):
        token = tokens[at]
        at += 1
        if wants_operand:
            if token.type in _OPERANDS:
                wants_operand = False
            elif token.type == "OPEN":
                depth += 1
                if depth > limits.BRACKET_DEPTH:
                    raise Doubt(OverLimit("brackets"))
            elif token.type != "SIGN" or (run and run[-1].type == "SIGN"):
                break
        elif token.type == "CLOSE" and depth:
            depth -= 1
        elif token.word == "[" and run[-1].type in _OPERANDS and (closing := _tag_end(tokens, at)):
            name = text[token.end : tokens[closing].start].strip()[:NAME_CHARACTERS]
            token, at = Token("TAG", "", token.start, tokens[closing].end, name), closing + 1
        elif token.word in _ARITHMETIC:
            token, wants_operand = Token("OPERATOR", "", token.start, token.end, _ARITHMETIC[token.word]), True
        elif token.type == "SIGN" and (depth or not _opens_a_named_modifier(tokens, at - 1)):
            wants_operand = True
        else:
            break
        run.append(token)
        if not wants_operand and not depth:
            kept, end = len(run), at
    return run[:kept], end


def _tag_end(tokens: Sequence[Token], at: int) -> int | None:
    """Where the "[fuoco]" that starts here closes."""
    end = at
    while end < len(tokens) and tokens[end].type == "WORD":
        end += 1
    return end if at < end < len(tokens) and tokens[end].word == "]" else None


def _opens_a_named_modifier(tokens: Sequence[Token], at: int) -> bool:
    """The "-2" of "d20+5 -2 copertura" is left to the phrase grammar, which keeps its reason."""
    if at + 2 >= len(tokens) or tokens[at - 1].end == tokens[at].start:
        return False
    number, word = tokens[at + 1], tokens[at + 2]
    return number.type == "NUMBER" and word.type == "WORD" and word.word not in _ARITHMETIC


def refuse_too_many_terms(tokens: Sequence[Token]) -> None:
    """A roll is stored, and read again for each look at the history."""
    kinds = [token.type for token in tokens] if len(tokens) > TERMS else []
    if "DICE" in kinds and sum(kind in _OPERANDS for kind in kinds) > TERMS:
        raise Doubt(OverLimit("terms"))


def _parsed(run: list[Token], text: str, *, alone: bool) -> Token:
    """A last "!" explodes in notation that stands `alone`, and is punctuation in a sentence."""
    refuse_too_many_terms(run)
    last = run[-1]
    if not alone and last.word.endswith("!"):
        run[-1] = replace(last, word=last.word.rstrip("!"))
    source = text[run[0].start : last.end]
    try:
        expression: Expression = _dice(run[0].word) if len(run) == 1 else _PARSER.parse(run)
    except NoParse:
        raise Doubt(Unclear("notation", source)) from None
    return Token("DICE", source.lower(), run[0].start, last.end, expression)


@lru_cache(maxsize=256)
def _dice(word: str) -> Dice:
    if _HUGE.search(word):
        raise Doubt(OverLimit("number"))
    match = _DICE.match(word)
    assert match is not None
    digits, size, tail = match.groups()
    count = whole(digits) if digits else 1
    operators = (
        tuple(_operator(word, *found) for found in _DICE_OPERATOR.findall(tail)) if tail not in _NO_OPERATORS else ()
    )
    if size == "%":
        return Dice(count, 100, operators, "percentile")
    if size == "f":
        return Dice(count, 3, operators, "fudge")
    return Dice(count, whole(size) if size else 6, operators)


def _operator(word: str, letters: str, comparison: Any, digits: str) -> DiceOperator:
    kind = _DICE_OPERATORS.get(letters)
    picks_dice = letters[0] in "kd"
    if kind is None or (comparison and (picks_dice or kind == "minimum")):
        raise Doubt(Unclear("notation", word))
    if not digits and not picks_dice and kind != "explode":
        raise Doubt(Unclear("notation", word))
    return DiceOperator(kind, whole(digits) if digits else 1 if picks_dice else None, comparison or "=")
