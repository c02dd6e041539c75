"""Reads plain gains, losses and gifts of things, and whose they may be."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.features.inventory.mentions import deed_of
from assistant.features.inventory.naming import currency
from assistant.features.inventory.statement import Statement
from assistant.features.inventory.values import OWN, PARTY, ChangeItems, GiveItems, Holder, Lot, ShareItems
from assistant.language.frames import (
    Candidate,
    listed_together,
)
from assistant.language.slots.names import party_sheets
from assistant.model.intent import InOrder, Unclear

GAINS = ("add", "gain", "buy", "take", "stow")
LOSSES = ("remove", "use", "consume", "pay", "sell")
HANDS_OVER = ("give", "pay", "stow", "add")


def changes(said: Statement, lots: tuple[Lot, ...]) -> Iterator[Candidate]:
    kinds = set(said.kinds)
    gained = tuple(lot for lot, kind in zip(lots, said.kinds, strict=True) if kind in GAINS)
    lost = tuple(lot for lot, kind in zip(lots, said.kinds, strict=True) if kind in LOSSES)
    # Loot in a story is not yet in anyone's pack.
    is_claimed = kinds == {"take"} and is_the_speakers(said)
    is_left_there = kinds == {"stow"} and said.holds(OWN, lots[:1]) and bool(currency(lots[0].name))
    is_booked = (
        (said.phrase.addressed and not is_left_there)
        or "add" in kinds
        or is_claimed
        or said.phrase.has("belongings", "inventory_word", "common_store")
    )
    is_money = all(currency(lot.name) for lot in lots)
    players = [holder for holder, subject in said.holders.items() if subject.standing == "player"]
    is_for_all = said.text.find("TO_EACH") or (said.phrase.has("both") and not players and not said.names_the_party)
    is_for_several = is_for_all or (players[1:] and not any(said.holds(each, lots) for each in players))
    if is_for_several and said.context.is_gm and players[1:] and not listed_together(said.phrase, said.named):
        return  # "30 fiorini a Baldo e il libro a Guglielmo" is two gifts, and half of it would be wrong.
    if said.context.is_gm and is_for_several and kinds <= {*GAINS, "give"} and all(lot.count for lot in lots):
        shares = ShareItems(None, lots, each=True, among=tuple(each.who for each in players if said.is_near(each)))
        candidate = said.candidate("change.goods.each", shares, PARTY)
        yield replace(candidate, used=[*candidate.used, *said.phrase.of("CHARACTER"), *said.phrase.marked("each_one")])
        return
    is_bidden = (
        said.context.is_gm and said.phrase.addressed and any(each.voice in ("BID", "ONE_DOES") for each in said.deeds)
    )
    losers = (
        [each.name for each in party_sheets(said.phrase)]
        if is_for_all and not players
        else [each.who for each in players if players[1:]]
    )
    if (
        is_bidden
        and losers
        and len(lost) == len(lots)
        and not (players and "pay" in kinds)
        and all(lot.count for lot in lots)
    ):
        losses = InOrder(tuple(ChangeItems(Holder(name), lost=lots) for name in losers))
        candidate = said.candidate("change.goods.each", losses, PARTY)
        yield from [
            replace(
                candidate,
                used=[*candidate.used, *said.phrase.marked("everyone", "each_one"), *said.phrase.of("CHARACTER")],
            )
        ] * bool(losses.intents)
        return
    for holder in filter(said.may_change, said.holders):
        takers = [each for each in (*players, *[PARTY] * said.names_the_party) if each != holder]
        has_them = said.holds(holder, lots)
        if kinds <= set(HANDS_OVER) and has_them and takers and not (holder.is_party and kinds <= {"add", "stow"}):
            for taker in takers:
                yield said.candidate("change.goods.give", GiveItems(holder, taker, lots), holder, _towards(said, taker))
        elif kinds == {"take"} and has_them and holder.is_party and said.context.has_sheet and said.names_the_party:
            yield said.candidate("change.goods.take", GiveItems(holder, OWN, lots), holder)
        elif (
            kinds <= ({"give", "pay", "stow"} if is_money else {"give", "pay"})
            and has_them
            and not (
                said.text.find("TO_ME") or said.phrase.has("belongings", "inventory_word") or said.is_the_taker(holder)
            )
        ):
            yield said.candidate("change.goods.lose.given", _to_whom(said) or ChangeItems(holder, lost=lots), holder)
        is_lost = said.holds(holder, lost) and said.uses_up(holder) and not (kinds == {"pay"} and takers)
        if lost and len(gained + lost) == len(lots) and is_lost:
            yield said.candidate("change.goods.lose", ChangeItems(holder, gained, lost), holder)
        elif kinds == {"take"} and has_them and not (is_claimed or said.phrase.has("it_took")):
            yield said.candidate("change.goods.lose.taken", ChangeItems(holder, lost=lots), holder)
        is_handed = kinds == {"give"} and (
            said.text.find("TO_ME") if holder == OWN else said.context.is_gm and not said.is_the_doer(holder)
        )
        is_won = (
            any(currency(lot.name) for lot in lots)
            and said.context.is_gm
            and holder in players
            and (said.is_the_doer(holder) or (not players[1:] and (said.is_the_taker(holder) or is_handed)))
        )
        is_taken_off = kinds == {"take"} and has_them and bool(holder.who and said.text.find("FROM_WHOM"))
        if (
            (len(gained) == len(lots) or is_handed)
            and not is_taken_off
            and (is_booked or is_won)
            and all(lot.count for lot in lots)
        ):
            yield said.candidate("change.goods.gain", ChangeItems(holder, lots), holder)


def _to_whom(said: Statement) -> Unclear | None:
    """ "le passo la pozione" must not leave it with nobody."""
    phrase, own = said.phrase, said.context.sheet_of()
    others = tuple(each.name for each in party_sheets(phrase) if own and each.name != own.name)
    if not (others and phrase.has("handed_to_them")) or said.named:
        return None
    end = said.things[-1].words.tokens[-1].end
    around = f"{phrase.text[:end]} {phrase.words.spelling('words', 'UP_TO')}", phrase.text[end:]
    return Unclear("recipient", said.things[0].lot.name, around, others)


def is_the_speakers(said: Statement) -> bool:
    """ "I take the ring", unlike "take 5 arrows off"."""
    deed = deed_of(said.things[0], said.deeds)
    verbs = deed.words.chunks(said.phrase) if deed else []
    is_mine = deed is not None and (
        deed.voice == "I_DO"
        or any(said.phrase.has_between(said.phrase.clause_range(each)[0], each.start, "me") for each in verbs)
    )
    return is_mine and not (said.text.find("FROM_WHOM") or said.phrase.has("belongings", "inventory_word"))


def _towards(said: Statement, taker: Holder) -> str:
    chunk = said.holders[taker].chunk
    return f"taker {'party' if taker.is_party else 'named'} after {said.phrase.before(chunk).word[:4] if chunk else ''}"
