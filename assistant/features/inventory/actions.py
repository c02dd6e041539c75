"""Shows and changes inventories. Every change is worked out whole before anything is written."""

from collections.abc import Sequence

from msgspec.structs import replace

from assistant.features.inventory.naming import ANY_MONEY, currency, meant, only_slots, same
from assistant.features.inventory.values import (
    PARTY,
    AskTheCure,
    ChangeItems,
    CureAsked,
    GiveItems,
    Holder,
    Holding,
    ItemAsked,
    ItemsRefused,
    Lot,
    ShareItems,
    ShowItems,
)
from assistant.limits import ITEM_COUNT, ITEMS, ITEMS_AT_ONCE, SHEET_NUMBER
from assistant.model.names import displayable
from assistant.model.notices import Declined, Denied
from assistant.model.papers import Paper, Stash
from assistant.model.result import Result
from assistant.model.sheet import Item
from assistant.model.table_state import Character
from assistant.play.exchange import Exchange, Refusal
from assistant.play.finding import (
    checked_name,
    find_character,
    is_concealed,
    may_change,
    require_party,
    required_character,
)
from assistant.play.game import Action
from assistant.play.undo import begin_step, save, save_paper
from assistant.rules.character import value_of
from assistant.storage import characters, events, papers

_DECIMALS = 2


class _Bag:
    """An inventory in the course of a change. With no character it is the party's."""

    def __init__(self, character: Character | None, exchange: Exchange) -> None:
        self.character, self._exchange = character, exchange
        self._before = (
            character.sheet.items if character else papers.single(exchange.db, exchange.table_id, Stash).items
        )
        self.items = list(self._before)
        self.changes: list[Item] = []
        self._concealed = character is not None and is_concealed(character, exchange)

    def add(self, item: Item) -> None:
        held = same(item.name, self.items) or only_slots(item.name, self.items)
        if held is None and len(self.items) >= ITEMS:
            raise Refusal(ItemsRefused("too_many_items", count=ITEMS))
        earlier = held or replace(item, count=0, is_imported=False)
        after = replace(
            earlier,
            count=round(earlier.count + item.count, _DECIMALS),
            weight=item.weight or earlier.weight,
            full=max(item.full, earlier.full),
        )
        if after.count > ITEM_COUNT:
            raise Refusal(ItemsRefused("large_count", count=ITEM_COUNT))
        self.items = [after if each is held else each for each in self.items] if held else [*self.items, after]
        self.changes.append(replace(after, count=item.count))

    def find(self, lot: Lot) -> Item:
        found = meant(lot.name, self.items)
        if len(found) == 1:
            return found[0]
        names = tuple(each.name for each in found)
        raise self._discreet(
            ItemAsked("which_item", names) if found else ItemsRefused("no_item", displayable(lot.name))
        )

    def take(self, lot: Lot) -> Item:
        held = self.find(lot)
        if lot.count is None and not lot.is_all and held.count > 1:
            raise self._discreet(ItemAsked("how_many", (held.name,)))
        count = held.count if lot.count is None else _counted(lot)
        if count > held.count:
            raise self._discreet(ItemsRefused("not_enough", held.name, held.count))
        left = replace(held, count=round(held.count - count, _DECIMALS))
        self.items = [
            left if each is held else each for each in self.items if each is not held or left.count or left.full
        ]
        self.changes.append(replace(held, count=-count))
        return replace(held, count=count)

    def _discreet(self, result: Result) -> Refusal:
        return Refusal(self._exchange.privately(result) if self._concealed else result)

    @property
    def load(self) -> float:
        carried = self.character.sheet.load if self.character else 0
        gained = sum(item.kilograms for item in self.items) - sum(item.kilograms for item in self._before)
        return max(0.0, round(carried + gained, 3))

    def keep(self) -> Holding:
        items, changes, exchange = tuple(self.items), tuple(self.changes), self._exchange
        if self.character is None:
            save_paper(exchange, Paper(Stash(self._before)), Paper(Stash(items)))
            return Holding("", items, changes)
        sheet = replace(self.character.sheet, items=items, load=self.load)
        save(exchange, (self.character, replace(self.character, sheet=sheet)))
        state = sheet.state if sheet.load != self.character.sheet.load else None
        encumbers = sheet.system == "gurps" and bool(value_of("basic_lift", sheet.attributes))
        return Holding(sheet.name, items, changes, (), state, encumbers, self._concealed)


def _counted(lot: Lot) -> float:
    count = 1 if lot.count is None else round(lot.count, _DECIMALS)
    if not 0 < count <= ITEM_COUNT:
        raise Refusal(ItemsRefused("large_count", count=ITEM_COUNT))
    return count


def _new(lot: Lot) -> Item:
    return Item(
        lot.name if currency(lot.name) else checked_name(lot.name), _counted(lot), round(lot.weight, 6), full=lot.full
    )


def _character(holder: Holder, exchange: Exchange) -> Character | None:
    """A GM who plays nobody speaks of the party."""
    if holder.is_party or (not holder.who and exchange.is_gm and not find_character("", exchange)):
        return None
    return required_character(holder.who, exchange)


def _own_bag(holder: Holder, exchange: Exchange) -> _Bag:
    character = _character(holder, exchange)
    if character and not may_change(character, exchange):
        raise Refusal(Denied("not_owner"))
    return _Bag(character, exchange)


def _keep(bags: Sequence[_Bag], exchange: Exchange, is_news: bool = True) -> Result:
    """A recap tells what each has come away with."""
    changed = [bag for bag in bags if bag.changes]
    if any(bag.load > SHEET_NUMBER for bag in changed) or any(
        item.weight > SHEET_NUMBER for bag in changed for item in bag.changes
    ):
        return ItemsRefused("too_heavy", count=SHEET_NUMBER)
    first, *others = [bag.keep() for bag in changed]
    # What is pocketed in private stays out of the recap, which everyone reads.
    for bag in (each for each in changed if is_news and not (_is_an_npcs(each) or exchange.incoming.private)):
        for item in bag.changes:
            place = exchange.table_id, begin_step(exchange), exchange.now, bag.character.id if bag.character else None
            events.record(exchange.db, *place, item.count, item.name)
    exchange.also(*others)
    if not all(map(_is_an_npcs, changed)):
        exchange.share()
    return first


def _is_an_npcs(bag: _Bag) -> bool:
    return bag.character is not None and bag.character.owner is None


def _show(intent: ShowItems, exchange: Exchange) -> Result:
    character = _character(intent.holder, exchange)
    is_npc = character is not None and character.owner is None
    name = character.sheet.name if character else ""
    if is_npc and not exchange.runs_table:
        return Declined("npc_hidden", name)
    items = tuple(_Bag(character, exchange).items)
    # Money of a kind that has no known name may be among the rest.
    lacking = [] if items and currency(intent.item) == ANY_MONEY else [Item(displayable(intent.item), 0)]
    asked = (meant(intent.item, items) or lacking) if intent.item else []
    shown = Holding(name, items, asked=tuple(asked))
    if character is None and intent.item and not meant(intent.item, items):
        # "How much silver do we have?", where each keeps their own.
        party = [each.sheet for each in characters.party(exchange.db, exchange.table_id)]
        exchange.also(
            *(
                Holding(each.name, each.items, asked=tuple(own))
                for each in party
                if (own := meant(intent.item, each.items))
            )
        )
    return exchange.privately(shown) if is_npc else shown


def _change(intent: ChangeItems, exchange: Exchange) -> Result:
    _require_few(*intent.gained, *intent.lost)
    bag = _own_bag(intent.holder, exchange)
    for lot in intent.lost:
        bag.take(lot)
    for lot in intent.gained:
        bag.add(_new(lot))
    return _keep([bag], exchange, is_news=not intent.is_a_count)


def _give(intent: GiveItems, exchange: Exchange) -> Result:
    _require_few(*intent.lots)
    giver, taker = _own_bag(intent.giver, exchange), _Bag(_character(intent.taker, exchange), exchange)
    if giver.character == taker.character:
        return ItemsRefused("same_holder")
    for lot in intent.lots:
        taker.add(giver.take(lot))
    return _keep([giver, taker], exchange)


def _share(intent: ShareItems, exchange: Exchange) -> Result:
    """What does not divide evenly stays where it was, or with the party if it is new."""
    _require_few(*intent.lots)
    if intent.each:
        exchange.require_settings()
    named = {each.id: each for each in (required_character(name, exchange) for name in intent.among)}
    members = [_Bag(each, exchange) for each in named.values() or characters.party(exchange.db, exchange.table_id)]
    require_party(len(members))
    source = _own_bag(intent.giver or PARTY, exchange)
    source = next((bag for bag in members if bag.character == source.character), source)
    takers = [bag for bag in members if bag is not source]
    for lot in intent.lots or [Lot(item.name) for item in source.items if currency(item.name)]:
        item = source.find(lot) if intent.giver else _new(lot)
        total = item.count if lot.count is None else _counted(lot)
        if intent.giver and total > item.count:
            source.take(lot)  # It refuses, and says how many there are.
        share = total if intent.each else total // len(members)
        if share and takers and intent.giver:
            source.take(Lot(item.name, share * len(takers)))
        elif not (intent.giver or intent.each) and (rest := round(total - share * len(members), _DECIMALS)):
            source.add(replace(item, count=rest))
        for bag in takers if share else ():
            bag.add(replace(item, count=share))
    if not any(bag.changes for bag in takers):
        return ItemsRefused("nothing_to_share")
    bags = [source, *takers] if intent.giver else [*takers, source]
    return _keep(bags, exchange)


def _require_few(*lots: Lot) -> None:
    if len(lots) > ITEMS_AT_ONCE:
        raise Refusal(ItemsRefused("too_many_at_once", count=ITEMS_AT_ONCE))


ACTIONS: dict[type, Action] = {
    ShowItems: _show,
    ChangeItems: _change,
    GiveItems: _give,
    ShareItems: _share,
    AskTheCure: lambda intent, exchange: CureAsked(intent.name, intent.is_d20),
}
