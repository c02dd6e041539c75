"""Finds the things that come with another request: a potion that heals, or a spell's slot."""

from assistant.features.inventory.naming import meant
from assistant.features.inventory.slots import spent_on_a_spell
from assistant.features.inventory.statement import Statement
from assistant.features.inventory.values import OWN, AskTheCure, ChangeItems, Holder, Lot
from assistant.features.pools.values import ChangePool, Dealt
from assistant.language.phrase import Phrase
from assistant.language.stems import listed
from assistant.model.intent import Intent
from assistant.model.names import fold
from assistant.model.requests import Again, CallForRoll, Request


def used_up(phrase: Phrase, intent: Intent) -> Intent | None:
    """The potion of "bevo la pozione e recupero 2d4+2 PF"."""
    if phrase.has("spell_slot") and isinstance(intent, Request | ChangePool | Dealt | CallForRoll):
        return spent_on_a_spell(phrase)
    if isinstance(intent, Request | Again) and phrase.has("inspiration") and not phrase.context.is_gm:
        return _inspiration_used(phrase)
    if isinstance(intent, ChangeItems) and intent.lost and phrase.has("inspiration") and phrase.has("again"):
        return Again() if phrase.context.has_roll_in_view else None
    if isinstance(intent, ChangeItems) and phrase.has("healing:own") and _is_a_cure(phrase, intent):
        sheet = phrase.context.sheet_of(intent.holder.who)
        return AskTheCure(sheet.name, sheet.system == "d20") if sheet and sheet.hp_lost and not intent.gained else None
    if not (isinstance(intent, ChangePool) and intent.change > 0 and phrase.has("owned")):
        return None
    said = Statement(phrase)
    drunk = [each for each, kind in zip(said.things, said.kinds, strict=True) if kind == "consume"]
    # The "cura" of "lancio cura ferite" is no pozione di cura.
    drunk = [each for each in drunk if not phrase.has_between(0, each.words.tokens[0].start, "cast")]
    drinker = Holder(intent.who) if intent.who else OWN
    lots = tuple(Lot(each.lot.name, 1) for each in drunk if each.lot.count == 1 or each.apart or not each.is_counted)
    for holder in (drinker, OWN) if len(lots) == 1 else ():
        if holder in said.holders and said.may_change(holder) and len(meant(lots[0].name, said.items(holder))) == 1:
            return ChangeItems(holder, lost=lots)
    return None


def _inspiration_used(phrase: Phrase) -> ChangeItems | None:
    sheet, word = phrase.context.sheet_of(), phrase.first_marked("inspiration")
    held = meant(phrase.quote(word), sheet.items) if sheet and phrase.is_stated(word) else []
    return ChangeItems(OWN, lost=(Lot(held[0].name, 1),)) if held else None


def _is_a_cure(phrase: Phrase, change: ChangeItems) -> bool:
    """By the message, or by the full name of the thing."""
    words = {word for each in change.lost for word in fold(each.name).split()}
    return phrase.has("healing:spell", "healing:another") or not words.isdisjoint(listed("CURATIVE"))
