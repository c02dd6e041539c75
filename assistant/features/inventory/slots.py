"""Reads a caster's spell slots, which are kept like any other thing: "ho 4 slot di primo e 2 di secondo"."""

import re
from collections.abc import Iterator, Sequence

from assistant.features.inventory.mentions import Deed, deeds
from assistant.features.inventory.values import OWN, ChangeItems, Holder, Lot, ShowItems
from assistant.language.frames import Candidate, Frame, from_someone_playing
from assistant.language.phrase import Phrase
from assistant.language.slots.spell_slots import counts_by_level, is_a_slot, level_named, slot_name
from assistant.language.stretches import Stretch, whole_text
from assistant.model.intent import Intent
from assistant.model.sheet import Item

_UNREAL = ("supposing", "conditional", "planning")
_LEFT_OF_ALL = re.compile(r"\b(\d) ?/ ?(\d)\b")


def _counted(phrase: Phrase) -> Iterator[Candidate]:
    names = [each.value for each in phrase.of("CHARACTER") if phrase.before(each).type != "UNDER"]
    sheet, holder = phrase.context.sheet_of(*names[:1]), Holder(*names[:1])
    if sheet is None or names[1:] or phrase.holds("DICE") or (phrase.has(*_UNREAL) and not phrase.has("keeps_count")):
        return
    if not phrase.addressed and (
        phrase.has("negation") or phrase.has_in_clause(phrase.first_marked("spell_slot"), "later")
    ):
        return
    if names and not (phrase.context.is_gm or phrase.context.standing(names[0]) == "own"):
        return
    held = [each for each in sheet.items if is_a_slot(each.name)]
    intent: Intent | None
    if "?" in phrase.text and not phrase.has("requesting"):
        intent = ShowItems(holder, slot_name(0, phrase.words)) if held and phrase.has("how_much") else None
    else:
        intent = _change(phrase, holder, held)
    if intent:
        yield Candidate("change.goods.count", intent, phrase.chunks)


def _change(phrase: Phrase, holder: Holder, held: Sequence[Item]) -> Intent | None:
    """What is said before a verb of spending is how many there are, and what follows it how many are gone."""
    text = whole_text(phrase.tagged)
    verbs = [
        each
        for each in deeds(text)
        if each.kind in ("use", "consume", "remove", "pay") and not _is_a_purpose(each.words)
    ]
    marked = text.find("BOOKING") if held and list(counts_by_level(phrase.text).values()) == [1] else None
    verbs = verbs or [Deed("use", "I_DO", text.of(each)) for each in filter(None, [marked])]  # "segno uno slot"
    cut = verbs[0].words.tokens[0].start if verbs else len(phrase.text)
    owned, gone = counts_by_level(phrase.text[:cut]), counts_by_level(phrase.text[cut:])
    if (
        verbs
        and not gone
        and owned
        and text.before(verbs[0].words.start).find("BOOKING")
        and not phrase.has("keeps_count")
    ):
        owned, gone = {}, owned  # "segno uno slot di secondo usato"
    elif score := _LEFT_OF_ALL.search(phrase.text):
        level = level_named(phrase.text)
        owned, gone = {level: int(score[2])}, {level: int(score[2]) - int(score[1])}
    elif verbs and not gone:
        gone = {level_named(phrase.text) if len(owned) < 2 else 0: 1}
    if not owned:
        lots = [_lot(level, count, held) for level, count in gone.items()]
        return ChangeItems(holder, lost=tuple(filter(None, lots))) if lots and all(lots) else None
    if not phrase.addressed:
        return None
    gained: list[Lot] = []
    lost: list[Lot] = []
    for level, count in owned.items():
        item = next(iter(_of_level(level, held)), Item(slot_name(level, phrase.words), 0))
        left = max(0, count - gone.get(level, gone.get(0, 0) if len(owned) == 1 else 0))
        lot = Lot(item.name, abs(left - item.count), full=max(count, item.full))
        gained += [lot] * (left > item.count)
        lost += [lot] * (left < item.count)
    return (
        ChangeItems(holder, tuple(gained), tuple(lost), is_a_count=True)
        if gained or lost
        else ShowItems(holder, slot_name(0, phrase.words))
    )


def _of_level(level: int, held: Sequence[Item]) -> list[Item]:
    """Slots that were counted with no level are those of the first."""
    return [each for each in held if (level_named(each.name) or 1) == (level or 1)]


def _lot(level: int, count: int, held: Sequence[Item]) -> Lot | None:
    return next((Lot(each.name, count) for each in _of_level(level, held)), None)


def spent_on_a_spell(phrase: Phrase) -> ChangeItems | None:
    """The slot of "lancio dardo incantato con uno slot di primo"."""
    sheet, words = phrase.context.sheet_of(), phrase.marked("spell_slot")
    if not (
        sheet and words and phrase.has("cast", "spell", "healing:spell") and phrase.is_stated(words[0])
    ) or phrase.has("how_much", "keeps_count"):
        return None
    clause = phrase.clause_of(words[0])
    lot = _lot(
        level_named(phrase.text[clause[0].start : clause[-1].end]),
        1,
        [each for each in sheet.items if is_a_slot(each.name)],
    )
    return ChangeItems(OWN, lost=(lot,)) if lot else None


def _is_a_purpose(verb: Stretch) -> bool:
    """ "da consumare"."""
    lead = whole_text(verb.tagged).after(max(verb.start - 1, 0))
    return bool(lead.opening("MEANT_FOR") or lead.opening("PURPOSE"))


FRAME = Frame("change.goods.slots", "spell_slot", _counted, from_someone_playing, is_exact=True)
