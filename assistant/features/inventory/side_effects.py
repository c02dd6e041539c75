"""Finds the things that come with another request: a potion that heals, or gear listed after a weapon."""

from assistant.features.inventory.listings import with_the_listed
from assistant.features.inventory.naming import meant
from assistant.features.inventory.statement import Statement
from assistant.features.inventory.values import OWN, ChangeItems, Holder, Lot
from assistant.features.pools.values import ChangePool
from assistant.features.sheets.values import WriteSheet
from assistant.language.phrase import Phrase
from assistant.language.stretches import whole_text
from assistant.model.intent import Intent


def used_up(phrase: Phrase, intent: Intent) -> ChangeItems | None:
    """The potion of "bevo la pozione e recupero 2d4+2 PF"."""
    if isinstance(intent, WriteSheet) and intent.sheet.weapons and phrase.addressed and phrase.holds("DICE"):
        return _listed_with_a_weapon(phrase, intent)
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


def _listed_with_a_weapon(phrase: Phrase, written: WriteSheet) -> ChangeItems | None:
    """ "ho una pistola, 2d perforante. Poi ho un taccuino e 80 lire"."""
    text, end = whole_text(phrase.tagged), phrase.sentence_of(phrase.of("DICE")[-1]).chunks[-1].end
    rest = text.after(sum(token.start < end for token in text.tokens))
    lots = tuple(each.lot for each in with_the_listed([], rest, True)) if rest and not written.npc else ()
    return ChangeItems(Holder(written.sheet.name), lots, is_a_count=True) if lots else None
