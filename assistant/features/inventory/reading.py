"""Reads whole messages about what is gained, used, paid, given and shared. sentences.py reads the rest.

The verbs are those of everyday talk. So words that name no inventory are taken only when they are addressed, and are
about something that is held or could be nothing else.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from assistant.features.inventory import inspiration, pocketing, slots
from assistant.features.inventory.lots import read_lots
from assistant.features.inventory.mentions import LONGEST_NAME
from assistant.features.inventory.naming import currency, is_a_creature, meant
from assistant.features.inventory.sentences import FRAMES
from assistant.features.inventory.side_effects import used_up
from assistant.features.inventory.values import OWN, PARTY, ChangeItems, GiveItems, Holder, Lot, ShareItems, ShowItems
from assistant.language.forms import Match
from assistant.language.frames import Command, Reading, SetPhrase, in_play
from assistant.language.numbers import unit_of
from assistant.language.stems import listed
from assistant.language.stretches import Stretch, free_text, whole_text
from assistant.model.intent import Intent
from assistant.model.names import fold
from assistant.model.sheet import Item
from assistant.replies.writer import later

_VERBS = ("BID", "I_DO", "WE_DO", "YOU_DO", "ONE_DOES")
_GAINS, _LOSSES = ("add", "stow", "gain", "take", "buy"), ("remove", "use", "consume", "pay", "sell")


class _Said:
    """The parts of a form: who does what, and the holder that is named after the verb."""

    def __init__(self, match: Match) -> None:
        self.match, self.context = match, match.context
        verb = match.find(*_VERBS)
        self.verb: str = verb.value if verb else ""
        self.voice = verb.type if verb else ""
        head = verb or match.find("TEXT")
        holders = [
            (bool(head and part.start < head.start), Holder(part.value) if part.type == "PERSON" else PARTY)
            for part in match.parts
            if part.type in ("PERSON", "PARTY", "STASH")
        ]
        plural = PARTY if self.voice in ("WE_DO", "YOU_DO") else OWN
        self.actor = next((holder for is_first, holder in holders if is_first), plural)
        bag = (PARTY if _is_ours(match) else self.actor) if match.has("BAG") else None
        self.place = next((holder for is_first, holder in holders if not is_first), bag)
        self.is_plain = bool(match.command) or "named" in (match.value("BAG"), match.value("STASH"))
        """It names an inventory."""
        self.is_sure = self.is_plain or (match.addressed and match.has("BAG", "STASH"))

    def items(self, holder: Holder) -> Sequence[Item]:
        """Whether a message is answered must not tell a player what an NPC has."""
        if holder.is_party:
            return self.context.stash
        sheet = self.context.sheet_of(holder.who)
        is_open = self.context.is_gm or not holder.who or self.context.standing(holder.who) != "npc"
        return sheet.items if sheet and is_open else ()

    def holds(self, holder: Holder, lots: Sequence[Lot]) -> bool:
        return bool(lots) and all(meant(lot.name, self.items(holder)) for lot in lots)

    def may_speak_for(self, holder: Holder) -> bool:
        if self.match.addressed or self.context.is_gm:
            return True
        return self.context.has_sheet and (not holder.who or self.context.standing(holder.who) == "own")

    def are_things(self, lots: Sequence[Lot]) -> bool:
        """Counted, and named by no word of the rules: "3 torce", but not "3 danni" or "5 kg di bottino"."""
        is_named = (currency(lot.name) or (not lot.sign and self._is_a_thing(fold(lot.name).split())) for lot in lots)
        return all(lot.count for lot in lots) and all(is_named)

    def _is_a_thing(self, words: list[str]) -> bool:
        """ "10 metri di corda" is one, but "5 kg di bottino" is a load."""
        vocabulary = self.match.tagged.words
        unit = unit_of(words[0], vocabulary.lang) if words else None
        if unit and unit[0] == "length" and words[2:]:
            return True
        return (
            0 < len(words) <= LONGEST_NAME
            and not unit
            and words[0] not in listed("NO_THING") | listed("PARTITIVE") | listed("PURPOSE")
            and vocabulary.tag(words[0]) in ("", "WORD", "SKILL", *["STAT"] * self.is_sure)
            and not any(map(str.isdecimal, words))
            and not is_a_creature(words[0], self.context)
        )

    def are_plain_nouns(self, lots: Sequence[Lot]) -> bool:
        """Whatever else is added by a bare word, a skill or a fighter, has a tag or a capital."""
        words = [fold(lot.name).split() for lot in lots]
        is_plain = all(lot.name.islower() and not self.match.tagged.words.tag(fold(lot.name)) for lot in lots)
        return is_plain and not self.context.is_gm and all(len(each) <= 2 and self._is_a_thing(each) for each in words)


def _is_ours(match: Match) -> bool:
    return whole_text(match.tagged).find("OURS") is not None


def _show(match: Match) -> Intent | None:
    said = _Said(match)
    is_meant = match.addressed or (said.is_plain and match.context.is_in_play)
    return ShowItems(said.place or said.actor) if is_meant else None


def _count(match: Match) -> Intent | None:
    said, name = _Said(match), free_text(match).trimmed().text
    holder = PARTY if match.value("HAVE") == "party" else Holder(match.value("PERSON") or "")
    holder = PARTY if said.place == PARTY else holder
    is_asked = match.addressed or "question" in match.lead_ins
    is_known = said.holds(holder, [Lot(name)]) or (match.addressed and currency(name))
    return ShowItems(holder, name) if name and "?" not in name and is_asked and (said.is_sure or is_known) else None


def _change(match: Match) -> Intent | None:
    said, text = _Said(match), free_text(match)
    if not (said.is_sure or (match.addressed and match.context.is_in_play)):
        return None
    if not match.command and (
        "?" in match.text or text.find("PARTY") or text.find("IN_A_COUNT") or _is_of_a_whole(text)
    ):
        return None
    if said.verb in _LOSSES and text.find("TO_EACH") and not match.command:
        return None
    if said.verb == "split":
        return _share(said, text)
    lots = read_lots(text)
    if said.verb == "pay" and text.find("PERSON"):
        return None  # "pago 10 soldi a Bea per le cure" is hers now.
    if said.verb == "pay" and not match.command and any(not currency(lot.name) for lot in lots[1:]):
        return None  # "I pay 2 silver for 10 arrows" is a trade.
    if said.verb in ("buy", "sell") and not match.command and lots[1:] and any(currency(lot.name) for lot in lots):
        return _trade(said, text)  # The money is a price.
    if not match.command and said.verb not in _LOSSES and any(_runs_on(lot, said) for lot in lots):
        return _trade(said, text) if said.verb == "buy" else None
    if not said.verb and len(lots) == 1 and lots[0] == Lot(lots[0].name):
        return ShowItems(said.actor, lots[0].name)
    if each := next((found for found in text.each("TO_EACH") if not text.after(found.end).trimmed()), None):
        shares = read_lots(text.before(each.start))
        is_meant = said.is_plain or (match.addressed and match.context.is_gm and said.are_things(shares))
        is_meant &= said.verb in ("", "add", "gain", "give") and all(lot.sign >= 0 for lot in shares)
        return ShareItems(None, shares, each=True) if shares and is_meant else None
    if said.verb in ("buy", "sell") and (trade := _trade(said, text)):
        return trade
    if (
        said.verb in ("buy", "sell")
        and not match.command
        and (text.find("APIECE") or any(map(str.isdecimal, "".join(lot.name for lot in lots))))
    ):
        return None  # It has prices, which sentences.py adds up.
    if said.verb == "give" or (said.verb in ("pay", "stow", "take") and said.place not in (None, said.actor)):
        return _give(said, lots)
    if said.verb in _LOSSES:
        return _lose(said, text)
    return _gain(said, lots) if lots else None


def _is_of_a_whole(text: Stretch) -> bool:
    """ "10 delle mie monete"."""
    return any(each.start and text.tagged.tokens[each.start - 1].type == "NUMBER" for each in text.each("PARTITIVE"))


def _runs_on(lot: Lot, said: _Said) -> bool:
    """ "giavellotti presi ai coboldi" begins with something that is held, and goes on to tell a story."""
    first, *rest = fold(lot.name).split() or [""]
    is_known = bool(currency(first)) or said.holds(said.place or said.actor, [Lot(first)])
    return is_known and not (listed("PURPOSE") | said.match.tagged.words.unspoken).isdisjoint(rest)


def _gain(said: _Said, lots: tuple[Lot, ...]) -> Intent | None:
    holder, match = said.place or said.actor, said.match
    if said.verb in ("stow", "take") and not (said.is_sure or (match.addressed and said.holds(holder, lots))):
        return None
    if said.verb == "take" and said.place:
        return None  # Out of one's own pack, and still one's own.
    is_booked = said.verb == "add" and all(lot.count for lot in lots) and said.holds(holder, lots)
    is_meant = said.is_plain or is_booked or (match.addressed and said.are_things(lots))
    is_meant |= (
        match.addressed and said.verb == "add" and not any(lot.sign for lot in lots) and said.are_plain_nouns(lots)
    )
    is_meant |= said.is_sure and said.are_things([replace(lot, count=1) for lot in lots])
    if not (is_meant and said.may_speak_for(holder)):
        return None
    return ChangeItems(holder, tuple(lot for lot in lots if lot.sign >= 0), tuple(lot for lot in lots if lot.sign < 0))


def _lose(said: _Said, text: Stretch) -> Intent | None:
    holder, match = said.place or said.actor, said.match
    lots = read_lots(text)
    if said.place and said.verb in ("use", "consume", "sell") and not match.has("BAG", "STASH"):
        holder = said.actor  # "uso una pozione su Grog"
    purpose = text.after(text.start + 1).find("PURPOSE")
    if purpose and match.addressed and not said.holds(holder, lots):
        has_figures = any(token.type in ("NUMBER", "DICE") for token in text.after(purpose.end).tokens)
        lots = () if has_figures else read_lots(text.before(purpose.start))
    if not lots or not said.may_speak_for(holder) or (lots[1:] and not match.command and not said.holds(holder, lots)):
        return None
    is_counted = all(lot.count or lot.is_all for lot in lots)
    # "Uso una corda" does not use it up.
    has_a_figure = any(token.type == "NUMBER" and token.word not in listed("SINGLE") for token in text.tokens)
    is_used_up = is_counted and (said.verb != "use" or has_a_figure or (match.addressed and not purpose))
    is_money = match.addressed and is_counted and all(currency(lot.name) for lot in lots)
    is_meant = said.is_plain or is_money or ((is_used_up or said.is_sure) and said.holds(holder, lots))
    is_meant |= match.addressed and said.verb == "consume" and has_a_figure and said.are_things(lots)
    return ChangeItems(holder, lost=lots) if is_meant else None


def _trade(said: _Said, text: Stretch) -> Intent | None:
    """ "compro 20 frecce per 5 mo". A seller may yet say no, so it is never overheard."""
    for price in text.each("PURPOSE") if said.match.addressed else ():
        seller = text.before(price.start).find("FROM_WHOM") or price
        goods, money = read_lots(text.before(seller.start)), read_lots(text.after(price.end))
        is_one_price = not any(map(str.isdecimal, "".join(lot.name for lot in goods)))
        if goods and money and is_one_price and all(lot.count and currency(lot.name) for lot in money):
            return ChangeItems(said.actor, *((goods, money) if said.verb == "buy" else (money, goods)))
    return None


def _give(said: _Said, lots: tuple[Lot, ...]) -> Intent | None:
    match, context = said.match, said.context
    if not lots or said.place is None or free_text(match).find("PERSON"):
        return None
    giver, taker = (said.place, said.actor) if said.verb == "take" else (said.actor, said.place)
    if said.verb == "take" and not context.has_sheet:
        return None
    is_from_nowhere = giver == OWN and context.is_gm and not said.holds(giver, lots)
    if is_from_nowhere or (said.verb == "stow" and not said.holds(giver, lots)):
        return _gain(said, lots)
    is_counted = all(lot.count or lot.is_all for lot in lots)
    is_meant = said.is_plain or ((is_counted or match.addressed) and said.holds(giver, lots))
    is_meant |= match.addressed and is_counted and all(currency(lot.name) for lot in lots)
    return GiveItems(giver, taker, lots) if is_meant and said.may_speak_for(giver) else None


def _share(said: _Said, text: Stretch) -> Intent | None:
    """Out of the party's inventory if that has enough, and otherwise as loot that was just found."""
    if not said.match.addressed:
        return None  # "Dividiamo il bottino" opens a discussion.
    among = text.find("AMONG")
    if text.after(among.end).trimmed() if among else text.find("BETWEEN"):
        return None
    text = (text.before(among.start) if among else text).trimmed()
    if not text or ((loot := text.opening("LOOT")) and loot.end == text.end):
        return ShareItems(PARTY, ()) if text or said.is_sure else None
    lots = read_lots(text)
    for giver in [said.place] if said.place and said.match.has("BAG", "STASH") else ():
        return ShareItems(giver, lots) if lots else None
    for giver in (said.actor, PARTY) if said.voice in ("I_DO", "ONE_DOES") else (PARTY,):
        held = [meant(lot.name, said.items(giver))[:1] for lot in lots]
        if lots and all(item and item[0].count >= (lot.count or 0) for item, lot in zip(held, lots, strict=True)):
            return ShareItems(giver, lots)
    return ShareItems(None, lots) if lots and said.are_things(lots) else None


READING = Reading(
    frames=[*FRAMES, slots.FRAME, pocketing.FRAME, inspiration.FRAME],
    adds=used_up,
    forms={"show_items": _show, "count_items": _count, "change_items": _change},
    phrases={
        "inventory": SetPhrase(ShowItems(), in_play),
        "stash": SetPhrase(ShowItems(PARTY), in_play),
    },
    commands={"inventory": Command(later("/inventory +20 arrows"), later("What you own"), alone="inventory")},
)
