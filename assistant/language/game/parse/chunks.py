"""Builds the chunks of grammar/phrase.lark. A chunk is a Token that may cover several.

New types: MODIFIER (a signed value), MEASURE (a dimension and an amount), FACTOR, and UNSIGNED, a modifier that could
go either way.
"""

from typing import Any

from assistant.language.parser import TagParser
from assistant.language.scanner import Token
from assistant.rules.expression import Dice

Chunks = list[Token]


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
        return self._spelled_dice(parts, parts[0])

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
