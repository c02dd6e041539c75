"""Reads a question about stacked multipliers: "x2 e x3 quanto fa?"."""

from assistant.features.odds.values import Multiply
from assistant.language.game.phrase import Phrase, label_of
from assistant.language.scanner import Token

_MOST_REPEATS = 5


def read_multiply(phrase: Phrase) -> Multiply | None:
    if not (phrase.holds("FACTOR", "MEASURE") or phrase.has("multiplier")):
        return None
    # "x3 o x4?" and "perché x3?" ask for the rule, and a skill level makes it a roll.
    whys = [chunk for chunk in phrase.chunks if phrase.marks(chunk, "why")]
    disputed = phrase.has("either") or any(phrase.is_questioned(why) or phrase.has("explaining") for why in whys)
    if disputed or any(label_of(number) == "SKILL" for number in phrase.of("NUMBER")):
        return None
    found = {chunk: _factors(phrase, chunk) for chunk in phrase.chunks}
    factors = tuple(factor for factors in found.values() for factor in factors)
    amounts = [n.value for n in phrase.of("NUMBER") if n.word.isdecimal() and not found[n]]
    return Multiply(factors, amounts[0] if len(amounts) == 1 else None) if len(factors) >= 2 else None


def _factors(phrase: Phrase, chunk: Token) -> list[int]:
    previous = phrase.before(chunk)
    if chunk.type == "FACTOR" and isinstance(chunk.value, int):
        repeated = (
            previous.type in ("NUMBER", "MODIFIER")
            and previous.word.isalpha()
            and previous.value in range(_MOST_REPEATS + 1)
        )
        return [chunk.value] * (previous.value if repeated else 1)  # "due raddoppi"
    if chunk.type == "MEASURE" and chunk.value[0] == "times" and phrase.text[chunk.end - 1] in "xX×":
        return [int(chunk.value[1])]
    is_spelled_out = chunk.type == "NUMBER" and phrase.marks(previous, "by") and phrase.has("multiplier")
    return [chunk.value] if is_spelled_out and isinstance(chunk.value, int) else []
