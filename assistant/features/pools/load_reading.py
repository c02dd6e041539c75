"""Reads a change to what a character carries."""

from collections.abc import Iterator

from assistant.features.pools.amounts import (
    MOST_AMOUNTS,
    amounts_in,
    series_in,
)
from assistant.features.pools.values import (
    Carry,
)
from assistant.features.pools.whose import for_each_subject
from assistant.language.frames import (
    Candidate,
)
from assistant.language.phrase import Phrase
from assistant.language.scanner import Token


def loads(phrase: Phrase) -> Iterator[Candidate]:
    weights = phrase.measures("weight") or (phrase.of("NUMBER") + phrase.of("MODIFIER") if phrase.command else [])
    if not (phrase.addressed or phrase.has("carry", "write")):
        return
    if phrase.has("pool", "harm") and series_in(phrase, [each for each in amounts_in(phrase) if each.is_tied]):
        return
    for weight in weights[:MOST_AMOUNTS]:
        kg, sign = weight.value[1] if weight.type == "MEASURE" else weight.value, phrase.before(weight)
        sign = weight if weight.type == "MODIFIER" else sign
        is_signed = sign.word in ("+", "-") and sign.type in ("SIGN", "MODIFIER")
        ways = (
            ("more" if sign.value > 0 else "less",)
            if is_signed
            else ("total",)
            if phrase.command
            else ("less" if phrase.has("lower") else "more",)
            if phrase.has("lower", "raise") and (sign.type == "OF" or phrase.marks(sign, "step_by"))
            else ("total", *(way for way in ("more", "less") if _is_said_of(phrase, weight, way)))
        )
        for way in ways:
            carry = Carry(-abs(kg) if way == "less" else kg, way != "total")
            used = [weight, *phrase.marked(f"carry:{way}")]
            yield from for_each_subject(
                phrase,
                Candidate(
                    f"change.load.{way}",
                    carry,
                    used,
                    [
                        f"weights {len(weights) > 1}",
                        f"cued {len(used) > 1}",
                        f"load said {phrase.has_in_clause(weight, f'carry:{way}')}",
                    ],
                ),
            )
    if (
        not weights
        and phrase.has("unload")
        and phrase.has("carry")
        and not (phrase.holds("QUOTE", "SKILL") or (phrase.has("leaves") and phrase.context.turn_order_runs))
    ):
        yield from for_each_subject(phrase, Candidate("change.load.none", Carry(0), phrase.marked("unload", "carry")))


def _is_said_of(phrase: Phrase, weight: Token, way: str) -> bool:
    """In "poso lo zaino, porto 5 kg" the five are what is left."""
    has_its_own_verb = phrase.marks(phrase.before(weight), "carry:total") and phrase.marks(
        phrase.before(weight), "feat:act"
    )
    return phrase.has_in_clause(weight, f"carry:{way}") or (phrase.has(f"carry:{way}") and not has_its_own_verb)
