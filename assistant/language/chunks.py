"""Builds the chunks of grammar/phrase.lark, and joins those that lie too far apart for one token of look-ahead.

A chunk is a Token that may cover several. New types: MODIFIER (a signed value), MEASURE (a dimension and an amount),
FACTOR, and UNSIGNED, a modifier that could go either way.
"""

import re
from typing import Any

from msgspec.structs import replace

from assistant.language.parser import TagParser
from assistant.language.phrase import label_of
from assistant.language.scanner import Token
from assistant.rules.expression import Dice, Expression, Product, Sum

Chunks = list[Token]
_UNCOUNTED = re.compile(r"d[\d%]")
_LARGEST_WORDED_MODIFIER = 10
_LONGEST_SPECIALIZATION = 4
_REACH = 5


def _over(kind: str, first: Token, last: Token, value: Any, label: Token | None = None) -> Token:
    return Token(kind, first.word, first.start, last.end, value, first.lead, label)


class _Builder:
    def start(self, parts: list[Token | Chunks]) -> Chunks:
        chunks: Chunks = []
        for part in parts:
            if isinstance(part, list):
                chunks += part
            else:
                chunks.append(part)
        return chunks

    def labelled(self, parts: list[Any]) -> Chunks:
        if isinstance(parts[-1], list):
            amount = parts[-1][0]
            if amount.type in ("NUMBER", "MEASURE") and _outranks(parts[0], amount.label):
                amount.label = parts[0]
        return self.start(parts)

    def signed(self, parts: list[Any]) -> Chunks:
        if len(parts) == 1:
            return parts
        sign, (amount, *rest) = parts
        if amount.type == "NUMBER":
            return [_over("MODIFIER", sign, amount, sign.value * amount.value), *rest]
        if amount.type == "MODIFIER" or amount.type == "UNSIGNED":
            # "più 2 di malus" adds a penalty, but "+2 di malus" and "-2 di bonus" contradict themselves.
            agrees = amount.type == "UNSIGNED" or amount.label is not None or sign.value * amount.value > 0
            if agrees or (sign.value > 0 and sign.word != "+"):
                return [_over("MODIFIER", sign, amount, abs(amount.value) * (sign.value if agrees else -1))]
            return [_over("UNSIGNED", sign, amount, abs(amount.value))]
        if amount.type == "MEASURE":
            amount.label = sign
        return [sign, amount, *rest]

    def worded(self, parts: list[Any]) -> Chunks:
        bonus = parts[0]
        amount, *rest = parts[-1] if isinstance(parts[-1], list) else (bonus,)
        if amount.type != "NUMBER" and not (amount.type == "MODIFIER" and amount.label):
            return self.start(parts)
        sign = parts[-2].value if parts[-2].type == "SIGN" else 0
        # A "bonus" may well be negative, but a penalty with a plus sign could mean either.
        if (sign > 0 > bonus.value) or not (sign or bonus.value):
            return [_over("UNSIGNED", bonus, amount, amount.value), *rest]
        return [_over("MODIFIER", bonus, amount, (sign or bonus.value) * amount.value), *rest]

    def bare(self, parts: Chunks) -> Chunks:
        return parts

    def measure(self, parts: Chunks) -> Chunks:
        dimension, factor = parts[1].value
        amount = (parts[0].value + 0.5 * (len(parts) > 2)) * factor
        return [_over("MEASURE", parts[0], parts[-1], (dimension, round(amount, 6)))]

    def count(self, parts: Chunks) -> Chunks:
        return [_over("MEASURE", parts[0], parts[1], ("times", parts[0].value))]

    def number_of(self, parts: Chunks) -> Chunks:
        if len(parts) > 2:
            parts[0].label = parts[2]
        return parts

    def bonus_after(self, parts: Chunks) -> Chunks:
        number, sign = parts[0], parts[-1].value
        # "in più" gives way to a sign or a penalty before it: "-2 in più", "un malus di 2 in più".
        more = parts[-1] if parts[-1].type == "MORE" and sign > 0 else None
        return [_over("MODIFIER" if sign else "UNSIGNED", number, parts[-1], (sign or 1) * number.value, more)]

    def bounded(self, parts: Chunks) -> Chunks:
        number, bound = parts
        return [_over("NUMBER", number, bound, number.value, _over("COMPARE", bound, bound, bound.value))]

    def sided_dice(self, parts: Chunks) -> Chunks:
        return parts if parts[1].lead else self._spelled_dice(parts, parts[0])  # "tutti e due i lati"

    def dice_of(self, parts: Chunks) -> Chunks:
        return self._spelled_dice(parts, parts[1])

    def plain_dice(self, parts: Chunks) -> Chunks:
        return [_over("DIE", parts[0], parts[-1], None)]

    def percentile_dice(self, parts: Chunks) -> Chunks:
        return [Token("DICE", "1d%", parts[0].start, parts[0].end, Dice(1, 100, kind="percentile"))]

    def factor(self, parts: Chunks) -> Chunks:
        if len(parts) == 1:
            return parts
        return [_over("FACTOR" if parts[0].type == "TIMES" else "DIVISOR", parts[0], parts[1], parts[1].value)]

    def _spelled_dice(self, parts: Chunks, sides: Token) -> Chunks:
        if not isinstance(sides.value, int):
            return [sides]
        dice = _over("DICE", parts[0], parts[-1], Dice(1, sides.value))
        dice.word = f"d{sides.value}"
        return [dice]


def _outranks(before: Token, after: Token | None) -> bool:
    """In "Furtività 12 di base" the skill owns the number; in "contro 12 di Furtività" too."""
    if after is None or before.type == "TARGET":
        return True
    return before.type in ("SKILL", "STAT") and after.type in ("LEVEL", "COMPARE")


_PARSER = TagParser("phrase", _Builder())


def chunked(tagged: list[Token]) -> Chunks:
    chunks: Chunks = _PARSER.parse(tagged)
    return chunks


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
