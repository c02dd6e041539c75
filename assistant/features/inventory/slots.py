"""Reads a caster's count of spell slots, which are kept like any other thing: "ho 3 slot, ne ho usato uno"."""

from collections.abc import Iterator

from assistant.features.inventory.mentions import deeds
from assistant.features.inventory.naming import meant
from assistant.features.inventory.values import OWN, ChangeItems, Lot, ShowItems
from assistant.language.frames import Candidate, Frame, addressed_only
from assistant.language.phrase import Phrase
from assistant.language.scanner import Token
from assistant.language.stretches import Stretch, whole_text

_MOST_SLOTS = 12


def _counted(phrase: Phrase) -> Iterator[Candidate]:
    sheet, text = phrase.context.sheet_of(), whole_text(phrase.tagged)
    numbers = [each for each in text.tokens if each.type == "NUMBER" and not _is_a_level(each, phrase)]
    counts = [each.value for each in numbers if isinstance(each.value, int) and each.value <= _MOST_SLOTS]
    spent = [each for each in deeds(text) if each.kind in ("use", "consume") and not _is_a_purpose(each.words)]
    if sheet is None or phrase.holds("CHARACTER", "DICE") or phrase.has("higher_slot", "explaining", "asking"):
        return
    start, end = max(phrase.cues["spell_slot"], key=lambda span: span[1] - span[0])
    name = phrase.text[start:end]
    held = meant(name, sheet.items)
    if not counts or len(counts) < len(numbers) or held[1:] or (held and not phrase.has("keeps_count")):
        return
    if spent and spent[0].words.start < text.tokens.index(numbers[0]):
        return  # It uses some, and does not say how many there are.
    if counts[1:] and not (spent or "/" in phrase.text):
        return
    left = counts[0] - (counts[1] if counts[1:] else 1) if spent else counts[0]
    more = left - sum(each.count for each in held)
    lots = (Lot(held[0].name if held else name, abs(more)),)
    change = ChangeItems(OWN, lots * (more > 0), lots * (more < 0), is_a_count=True)
    yield Candidate("change.goods.count", change if more else ShowItems(OWN, name), phrase.chunks)


def _is_a_purpose(verb: Stretch) -> bool:
    """ "da consumare"."""
    lead = whole_text(verb.tagged).after(max(verb.start - 1, 0))
    return bool(lead.opening("MEANT_FOR") or lead.opening("PURPOSE"))


def _is_a_level(number: Token, phrase: Phrase) -> bool:
    return phrase.has_between(number.start, number.end, "first_slot")


FRAME = Frame("change.goods.slots", "spell_slot", _counted, addressed_only, is_exact=True)
