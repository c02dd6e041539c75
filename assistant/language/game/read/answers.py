"""Reads the short message that answers a question of the assistant's."""

from assistant.language.game.phrase import LINKS, Phrase
from assistant.model.intent import Supply

_AROUND_A_NUMBER = LINKS | {"STOP", "CLOSE", "COMMA", "LEVEL", "MODIFIER", "SKILL", "STAT", "UNIT", "BUT"}
_LONGEST_ANSWER = 6


def read_answer(phrase: Phrase) -> Supply | None:
    """ "12", "ho dodici", "SA 11", "5 kg", "12 -2", or "+3" for a d20 bonus."""
    if len(phrase.chunks) > _LONGEST_ANSWER:
        return None
    amounts = [chunk for chunk in phrase.chunks if chunk.type in ("NUMBER", "MEASURE")]
    modifiers = phrase.of("MODIFIER")
    if not amounts and len(modifiers) == 1:
        amounts, modifiers = modifiers, []
    if len(amounts) != 1 or not all(isinstance(modifier.value, int) for modifier in modifiers):
        return None
    amount = amounts[0]
    others = [c for c in phrase.chunks if c is not amount and c.type not in _AROUND_A_NUMBER]
    plain = all(chunk.type != "COUNTER" and phrase.marks(chunk, "interjection", "hedge") for chunk in others)
    if not plain or amount.lead == "the" or not phrase.context.awaits_answer:
        return None
    named = next((chunk for chunk in phrase.chunks if chunk.type in ("SKILL", "STAT")), None)
    measured = amount.type == "MEASURE"
    if measured and amount.value[0] not in ("length", "weight", "time", "fp", "hp", "speed"):
        return None
    return Supply(
        value=amount.value[1] if measured else amount.value,
        modifiers=tuple(modifier.value for modifier in modifiers),
        has_unit=measured,
        key=named.value if named else "",
        name=phrase.quote(named) if named else "",
    )
