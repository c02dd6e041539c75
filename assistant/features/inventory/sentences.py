"""Reads changes to inventories, and looks at them, amid other words. The verbs say which way; the scorer, whose."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from assistant.features.inventory.changes import GAINS, HANDS_OVER, LOSSES, changes, is_the_speakers
from assistant.features.inventory.handouts import handouts
from assistant.features.inventory.mentions import Mention, deeds
from assistant.features.inventory.naming import currency, meant
from assistant.features.inventory.statement import Statement
from assistant.features.inventory.values import OWN, PARTY, ChangeItems, GiveItems, Holder, Lot, ShareItems, ShowItems
from assistant.language.frames import (
    Candidate,
    Frame,
    addressed_only,
    in_play,
)
from assistant.language.phrase import Phrase
from assistant.language.slots.names import party_sheets
from assistant.model.intent import InOrder, Unclear
from assistant.model.names import fold

_OF_GOODS = ("owned", "money", "goods", "belongings", "inventory_word", "common_store")
_MOST_TAKERS = 8
_FEWEST_IN_A_LIST = 3


def _read(phrase: Phrase, is_a_list: bool = False) -> Iterator[Candidate]:
    said = Statement(phrase)
    if is_a_list != (phrase.addressed and phrase.holds("SKILL") and len(said.things) >= _FEWEST_IN_A_LIST):
        return
    if not any(each.is_counted and each.lot.count != 1 for each in said.things) or phrase.asks:
        yield from () if phrase.holds("DICE") else _looks(said)
    is_of_a_note = said.text.find("NOTE") and any(map(said.text.find, ("EDIT", "REMOVE", "SCRAP")))
    is_a_roll = any(phrase.before(each).type == "SKILL" and not each.word.isalpha() for each in phrase.of("MODIFIER"))
    if (is_a_roll and not phrase.addressed) or (phrase.holds("DICE") and phrase.has("healing:own")):
        return  # "Scalare +2 col rampino"; a potion with its dice is taken out when they are rolled.
    is_a_question = phrase.text.rstrip().endswith("?") and not (phrase.has("requesting") or phrase.of("STOP")[1:])
    if is_a_question and said.things and all(each.words.start >= said.things[0].words.end for each in said.deeds):
        return  # "la cotta di maglia dà svantaggio?"
    if phrase.opens_with("undo") or _puts_a_booking_right(said):
        return
    is_a_shot = not phrase.addressed and phrase.has("blow:shot") and any(each.standing == "npc" for each in said.named)
    if (
        not said.things
        or phrase.has("who_has")
        or is_of_a_note
        or is_a_shot
        or not (phrase.addressed or said.is_a_statement)
    ):
        return
    lots, kinds = tuple(replace(each.lot, sign=0) for each in said.things), set(said.kinds)
    if handed_out := _handed_out(said):
        yield handed_out
    elif any(deed.kind == "split" for deed in said.deeds):
        known = [each for each in said.things if each.is_held or currency(each.lot.name)]
        pooled = tuple(replace(each.lot, count=None) if _counts_takers(each) else each.lot for each in known)
        yield from _shares(said, pooled or lots[:1])  # Any other number counts the takers.
    elif _is_a_wage(said) or _is_paid_to_each(said):
        wage = said.candidate("change.goods.each", ShareItems(None, lots, each=True), PARTY, "no verb")
        yield replace(wage, used=[*wage.used, *phrase.marked("each_one")])
    elif trade := _trade(said):
        for holder in (
            filter(said.may_change, [PARTY] if said.names_the_party else said.holders)
            if phrase.addressed or kinds & {"buy", "sell"}
            else ()
        ):
            yield said.candidate("change.goods.trade", replace(trade, holder=holder), holder)
    elif found := _to_or_from_the_store(said, lots):
        yield found
    elif kinds == {""} or kinds == {"count"}:
        yield from _counts(said, lots)
    elif stowed := _in_two_places(said, lots):
        yield stowed
    else:
        yield from changes(said, lots)


def _puts_a_booking_right(said: Statement) -> bool:
    """ "erano da pagare, non da ricevere" names both ways, and either one alone would be wrong."""
    phrase, kinds = said.phrase, {each.kind in GAINS for each in said.deeds if each.kind in (*GAINS, *LOSSES)}
    return phrase.has("amend") and phrase.has("negation") and (len(kinds) > 1 or bool(said.text.find("TO_EACH")))


def _counts_takers(thing: Mention) -> bool:
    """The "three" of "split the silver between the three of us"."""
    return thing.apart is not None and (thing.lot.count or 0) <= _MOST_TAKERS


def _to_or_from_the_store(said: Statement, lots: tuple[Lot, ...]) -> Candidate | None:
    """The GM's "100 mo nella cassa", or a player's "prendo io la pozione" of one that only the party has."""
    context, kinds, last = said.context, set(said.kinds), said.things[-1].words
    is_stowed = any(each.kind in ("stow", "add") and each.words.start >= last.end for each in said.deeds)
    is_put_in = said.names_the_party and (is_stowed or said.text.after(last.end).opening("INTO_A_STORE") is not None)
    if (
        context.is_gm
        and not context.has_sheet
        and is_put_in
        and kinds <= {"", "pay"}
        and all(lot.count for lot in lots)
    ):
        return said.candidate("change.goods.gain", ChangeItems(PARTY, lots), PARTY)
    only_ours = [meant(lot.name, context.stash) for lot in lots if lot.count is None and not said.holds(OWN, [lot])]
    is_claimed = kinds <= {"gain", "take"} and is_the_speakers(said) and said.phrase.addressed and context.has_sheet
    if is_claimed and len(lots) == 1 and [[each.count for each in items] for items in only_ours] == [[1]]:
        return said.candidate("change.goods.take", GiveItems(PARTY, OWN, (replace(lots[0], count=1),)), PARTY)
    return None


def _in_two_places(said: Statement, lots: tuple[Lot, ...]) -> Candidate | None:
    """ "put the locket in my bag, and 45 silver in the party purse"."""
    phrase, store = said.phrase, said.phrase.marked("common_store")
    own = [each for each in phrase.marked("belongings", "inventory_word") if each.lead == "my"]
    if not (phrase.addressed and own and store and OWN in said.holders and set(said.kinds) <= {"add", "stow"}):
        return None
    places = sorted([(own[0].start, OWN), (store[0].start, PARTY)], key=lambda place: place[0])
    ends = [thing.words.tokens[-1].end for thing in said.things]
    holders = [next((holder for start, holder in places if start >= end), None) for end in ends]
    if set(holders) != {OWN, PARTY} or not all(lot.count for lot in lots):
        return None
    mine, ours = (tuple(lot for lot, each in zip(lots, holders, strict=True) if each == one) for one in (OWN, PARTY))
    pooled = GiveItems(OWN, PARTY, ours) if said.holds(OWN, ours) else ChangeItems(PARTY, ours)
    return said.candidate("change.goods.gain", InOrder((ChangeItems(OWN, mine), pooled)), OWN)


def _is_a_wage(said: Statement) -> bool:
    """The GM's "80 fiorini a testa", with no verb of its own. After "zuppa e letto" it is a price."""
    words = said.things[0].words
    words = (
        replace(words, start=words.start - 1)
        if words.start and said.text.after(words.start - 1).opening("IN_A_COUNT")
        else words
    )
    opens = words.start == 0 or said.text.tokens[words.start - 1].type in ("STOP", "COMMA", "COLON")
    is_for_each = said.text.after(words.end).opening("TO_EACH") is not None
    is_money = len(said.things) == 1 and bool(currency(said.things[0].lot.name) and said.things[0].lot.count)
    is_earned = said.phrase.has("wage") or not said.text.before(words.start) or said.phrase.addressed
    return said.context.is_gm and opens and is_for_each and is_money and is_earned and not said.things[0].lot.sign < 0


def _is_paid_to_each(said: Statement) -> bool:
    """The GM's "you each have $50", or "the reeve pays them 100 each"."""
    phrase, [thing, *others] = said.phrase, said.things
    is_money = not others and bool(currency(thing.lot.name) and thing.lot.count) and not thing.lot.sign
    sentence = phrase.sentence_of((thing.words.chunks(phrase) or phrase.chunks)[0])
    return said.context.is_gm and is_money and sentence.has("each_one", "everyone") and sentence.has("theirs_now")


def _handed_out(said: Statement) -> Candidate | None:
    verb = next((each for each in said.deeds if each.kind in HANDS_OVER), None)
    held = [item for holder in said.holders for item in said.items(holder)]
    given = handouts(said.text, verb, held) if verb and said.named[1:] else []
    if not given or any(said.context.standing(who) in ("npc", "own") for who, _ in given):
        return None
    giver = PARTY if said.names_the_party or not said.context.has_sheet else OWN
    if all(said.holds(giver, lots) for _, lots in given) and (giver == OWN or said.names_the_party):
        gifts = InOrder(tuple(GiveItems(giver, Holder(who), lots) for who, lots in given))
        found = said.candidate("change.goods.give", gifts, giver, "handed out")
    elif said.context.is_gm and (said.phrase.addressed or all(currency(lot.name) for _, lots in given for lot in lots)):
        found = said.candidate(
            "change.goods.each", InOrder(tuple(ChangeItems(Holder(who), lots) for who, lots in given)), PARTY
        )
    else:
        return None
    return replace(found, used=[*found.used, *said.phrase.chunks])


def _looks(said: Statement) -> Iterator[Candidate]:
    item = said.things[0].lot.name if said.things and (said.things[0].is_held or not said.things[0].is_counted) else ""
    is_asked = said.phrase.addressed or said.phrase.asks or said.phrase.has("inventory_word")
    if said.phrase.has("state", "overview") and not (item or said.phrase.has("belongings", "inventory_word")):
        return  # "the party's status"
    item = "" if said.phrase.holds("AND") and said.phrase.has("belongings") else item
    if said.phrase.marks(said.phrase.chunks[0], "who") and not said.phrase.has("who_has"):
        return  # "chi ci doveva dei soldi?" is for the notes.
    if is_asked and item and said.phrase.has("who_has"):
        holders = [Holder(each.name) for each in party_sheets(said.phrase) if meant(item, each.items)]
        holders += [PARTY] * bool(meant(item, said.items(PARTY)))
        looks = tuple(ShowItems(each, item) for each in holders)
        shown = looks[0] if len(looks) == 1 else InOrder(looks)
        found = said.candidate("look.goods", shown, PARTY, "of one True")
        yield from [replace(found, used=said.phrase.chunks, subject=None)] * bool(holders)
    elif is_asked and (item or said.phrase.has("belongings", "inventory_word", "common_store")):
        for holder in said.holders:
            candidate = said.candidate("look.goods", ShowItems(holder, item), holder, f"of one {bool(item)}")
            yield replace(candidate, command="" if holder.is_party else f"inventory {holder.who}".strip())


def _trade(said: Statement) -> ChangeItems | None:
    """Goods one way and money the other."""
    money = tuple(each.lot for each in said.things if currency(each.lot.name))
    money = money or tuple(each.lot for each in said.things if _is_a_price(each))
    goods = tuple(each.lot for each in said.things if each.lot not in money)
    kinds = {deed.kind for deed in said.deeds}
    has_a_price = any(map(_is_a_price, said.things)) or not kinds.isdisjoint(("buy", "sell", "pay"))
    if not (money and goods and has_a_price) or (kinds == {"gain"} and said.context.is_gm and said.named):
        return None
    last = said.things[-1]
    if (
        len(money) == len(goods) == 1
        and last.lot in money
        and said.text.after(last.words.end).trimmed().opening("APIECE")
    ):
        money = (replace(money[0], count=(money[0].count or 1) * (goods[0].count or 1)),)
    if len(money) == 1 and goods[1:] and (further := _bare_prices(said)):
        money = (replace(money[0], count=(money[0].count or 0) + further),)
    if "sell" in kinds:
        return ChangeItems(OWN, money, goods)
    is_bought = (
        "buy" in kinds or "pay" not in kinds or said.things[0].lot in goods or all(lot.count != 1 for lot in goods)
    )
    return ChangeItems(OWN, goods, money) if is_bought else None


def _bare_prices(said: Statement) -> float:
    """The 8 of "una lanterna per 12 lire e una corda per 8"."""
    starts = {each.words.start for each in said.things}
    places = [each.end for each in said.text.each("AT_A_PRICE") if each.end not in starts]
    figures = [token for at in places for token in said.text.after(at).tokens[:1] if token.type == "NUMBER"]
    ends = [each for each in figures if said.text.tagged.text[each.end :].lstrip()[:1] in ("", ",", ".")]
    return float(sum(each.value for each in ends))


def _is_a_price(thing: Mention) -> bool:
    lead = thing.words.before(thing.words.start)
    if any(each.words.end == lead.end for each in deeds(replace(lead, start=0)) if each.kind in ("count", "gain")):
        return False  # The "con" of "parto con" is the verb's own.
    return any(found.end == lead.end for found in replace(lead, start=0).each("AT_A_PRICE"))


def _shares(said: Statement, lots: tuple[Lot, ...]) -> Iterator[Candidate]:
    if not said.phrase.addressed:
        return  # "Dividiamo il bottino" opens a discussion.
    # "Split the 36 silver" is loot, even from someone who has that much.
    is_loot = all(lot.count for lot in lots) and any(
        each.lead == "the" for each in said.things[0].words.chunks(said.phrase)[:1]
    )
    is_loot = is_loot and not _was_given_to_the_speaker(said, lots[0])
    is_new = (
        all(lot.count for lot in lots)
        and not is_loot
        and (said.phrase.has("wage") or "gain" in said.kinds)
        and not said.names_the_party
    )
    for holder in () if is_new else (PARTY,) if is_loot else (OWN, PARTY):
        held = [meant(lot.name, said.items(holder))[:1] for lot in lots] if holder in said.holders else [[]]
        if all(item and item[0].count >= (lot.count or 0) for item, lot in zip(held, lots, strict=False)):
            yield said.candidate("change.goods.share", ShareItems(holder, lots), holder)
    if all(lot.count for lot in lots) and not _was_given_to_the_speaker(said, lots[0]):
        yield said.candidate("change.goods.share.new", ShareItems(None, lots), PARTY)


def _was_given_to_the_speaker(said: Statement, lot: Lot) -> bool:
    """By the GM's "Ilde trova 90 mo"."""
    sheet = said.context.sheet_of()
    wanted = {f"{lot.count:g}", fold(sheet.name).split()[0]} if sheet and lot.count else set()
    return (
        bool(wanted)
        and said.holds(OWN, [lot])
        and any(wanted <= set(fold(line).split()) for line in said.context.story)
    )


def _counts(said: Statement, lots: tuple[Lot, ...]) -> Iterator[Candidate]:
    """ "Le frecce sono 20", "ho 5 torce e una corda". With no verb at all, the assistant asks which way."""
    [lot, *others] = lots
    # In "gli hanno preso 7 monete, aggiorna" the verb comes too late to say that seven are left.
    is_stated = said.kinds[0] == "count" and (
        said.things[0].apart or said.deeds[0].words.start < said.things[0].words.start
    )
    for holder in filter(said.may_change, said.holders) if all(each.count is not None for each in lots) else ():
        held = [meant(each.name, said.items(holder)) for each in lots]
        is_the_first = holder == OWN and not any(held) and any(currency(each.name) for each in lots)
        if (
            is_stated
            and all(len(items) <= 1 for items in held)
            and (all(held) or is_the_first or said.phrase.addressed)
        ):
            more = [
                round((each.count or 0) - sum(i.count for i in items), 2)
                for each, items in zip(lots, held, strict=True)
            ]
            gained = tuple(replace(each, count=count) for each, count in zip(lots, more, strict=True) if count > 0)
            lost = tuple(replace(each, count=-count) for each, count in zip(lots, more, strict=True) if count < 0)
            intent = ChangeItems(holder, gained, lost, is_a_count=True) if any(more) else ShowItems(holder, lot.name)
            yield said.candidate("change.goods.count", intent, holder)
        elif said.phrase.addressed and held[0] and not (others or holder.is_party or said.phrase.holds("AGAINST")):
            options = tuple(" ".join(f"inventory {holder.who} {sign}{lot.count:g} {lot.name}".split()) for sign in "+-")
            yield said.candidate("change.goods.unsaid", Unclear("which_request", options=options), holder, "doubt")


def _read_new(phrase: Phrase) -> Iterator[Candidate]:
    if phrase.context.is_in_play and not phrase.has(*_OF_GOODS):
        yield from _read(phrase)


FRAMES = [
    Frame("change.goods", " | ".join(_OF_GOODS), _read, in_play),
    # In a list of things, "thieves' tools" is one of them.
    Frame("change.goods", "SKILL NUMBER COMMA", partial(_read, is_a_list=True), addressed_only, supersedes=("roll.",)),
    Frame("change.goods", "acquiring | cost NUMBER | wage NUMBER", _read_new, addressed_only),
]
