"""Joins the chunks that belong together but lie too far apart for one token of look-ahead."""

import re

from msgspec.structs import replace

from assistant.language.game.phrase import label_of
from assistant.language.scanner import Token
from assistant.rules.expression import Dice, Expression, Product, Sum

_UNCOUNTED = re.compile(r"d[\d%]")
_LARGEST_WORDED_MODIFIER = 10
_LONGEST_SPECIALIZATION = 4
_REACH = 5


def with_specializations(tagged: list[Token]) -> list[Token]:
    """ "Guidare (Moto)" is one name, unless the bracket is a remark that follows the whole request."""
    result: list[Token] = []
    opened = 0
    for at, token in enumerate(tagged):
        result.append(token)
        if token.type == "OPEN":
            opened = len(result) - 1
        elif token.type == "CLOSE" and opened:
            name, inside = result[opened - 1], {word.type for word in result[opened + 1 : -1]}
            levelled = at + 1 < len(tagged) and tagged[at + 1].type in ("NUMBER", "SIGN", "LINK", "AT")
            wordy = 2 < len(result) - opened <= _LONGEST_SPECIALIZATION + 2 and not inside & {"NUMBER", "DICE", "SIGN"}
            if wordy and (name.type == "SKILL" or (name.type == "WORD" and levelled)):
                name.end = token.end
                del result[opened:]
            opened = 0
    return result


def joined(chunks: list[Token]) -> list[Token]:
    result: list[Token] = []
    unvalued: Token | None = None
    for at, chunk in enumerate(chunks):
        kind = chunk.type
        if kind == "DIE" or (kind == "DICE" and _UNCOUNTED.match(chunk.word)):
            chunk = _with_its_count(result, chunk)
        elif kind == "BONUS":
            if _closes_a_modifier(result, chunk, _next_type(chunks, at)):
                continue
            unvalued = chunk
        elif kind == "NUMBER" and unvalued and _is_a_small_free_number(chunk) and _next_type(chunks, at) != "WORD":
            # "un malus per il buio di 3"
            kind = "MODIFIER" if unvalued.value else "UNSIGNED"
            chunk = replace(chunk, type=kind, value=chunk.value * (unvalued.value or 1))
            unvalued.type, unvalued = "LINK", None
        elif kind == "NUMBER" and (sign := _sign_carried_on(result, chunk, _next_type(chunks, at))):
            chunk = replace(chunk, type="MODIFIER", value=sign * chunk.value)
        elif kind in ("STOP", "MODIFIER", "ROLL"):
            unvalued = None
        result.append(chunk)
    return result


def _next_type(chunks: list[Token], at: int) -> str:
    return chunks[at + 1].type if at + 1 < len(chunks) else ""


def _is_a_small_free_number(chunk: Token) -> bool:
    return chunk.type == "NUMBER" and not chunk.label and chunk.value <= _LARGEST_WORDED_MODIFIER


def _sign_carried_on(result: list[Token], number: Token, next_type: str) -> int:
    """The verb of "togli 2 per il sonno e 1 per il buio" serves both numbers."""
    if (
        next_type != "PREP"
        or not result
        or result[-1].type not in ("AND", "COMMA")
        or not _is_a_small_free_number(number)
    ):
        return 0
    for earlier in reversed(result[-2 * _REACH : -1]):
        if earlier.type == "MODIFIER":
            return 0 if earlier.word in "+-" else 1 if earlier.value > 0 else -1
        if earlier.type in ("NUMBER", "STOP", "ROLL"):
            break
    return 0


def _closes_a_modifier(result: list[Token], bonus: Token, next_type: str) -> bool:
    """Takes the last word of "a -2 penalty" or "a 2 point penalty" into the chunk before it."""
    if not result:
        return False
    previous = result[-1]
    if previous.type == "MODIFIER":
        if bonus.value * previous.value < 0 and previous.word.isalpha():
            previous.value = bonus.value * abs(previous.value)  # "an extra 2 penalty"
        elif bonus.value < 0 < previous.value:
            previous.type = "UNSIGNED"  # "+2 penalty"
    elif bonus.value and next_type != "NUMBER" and _is_a_small_free_number(previous):
        previous.type, previous.value = "MODIFIER", bonus.value * previous.value
    else:
        return False
    previous.end = bonus.end
    return True


def _with_its_count(result: list[Token], dice: Token) -> Token:
    """The 3 of "3 d6" or "tre dadi da sei" counts the first dice of what follows."""
    back = _count_before(result, dice)
    if not back:
        return (
            replace(dice, type="DICE", word="1d", value=Dice(1, 6)) if dice.type == "DIE" and dice.lead == "a" else dice
        )
    counter = result[-back]
    del result[-back:]
    count = counter.value if counter.type == "NUMBER" else counter.value.count
    word = f"{count}{dice.word if dice.type == 'DICE' else 'd'}"
    return Token("DICE", word, counter.start, dice.end, _recounted(dice.value or Dice(1, 6), count), counter.lead)


def _count_before(result: list[Token], dice: Token) -> int:
    """How far back the count stands, as in "five ordinary six-sided dice" or "due dadi, quelli a otto facce"."""
    if dice.lead == "a":
        return 0
    passed: set[str] = set()
    for back, earlier in enumerate(reversed(result[-_REACH:]), 1):
        if earlier.type == "DICE":
            return back if dice.type == "DICE" and earlier.word[-1] == "d" and _is_spelled(earlier) else 0
        if earlier.type == "NUMBER":
            free = isinstance(earlier.value, int) and label_of(earlier) in ("", "UNDER")
            described = back <= 3 and dice.type == "DICE" and _is_spelled(dice) and passed <= {"OF", "WORD"}
            adjoining = not passed or (passed == {"OF"} and dice.type == "DICE")
            return back if free and (adjoining or described) else 0
        if earlier.type not in ("WORD", "OF", "COMMA", "AT", "PREP", "OPEN"):
            break
        passed.add(earlier.type)
    return 0


def _is_spelled(dice: Token) -> bool:
    return dice.end - dice.start > len(dice.word)


def _recounted(expression: Expression, count: int) -> Expression:
    if isinstance(expression, Sum):
        first, *rest = expression.terms
        return Sum((replace(first, operand=_recounted(first.operand, count)), *rest))
    if isinstance(expression, Product):
        return replace(expression, first=_recounted(expression.first, count))
    return replace(expression, count=count)
