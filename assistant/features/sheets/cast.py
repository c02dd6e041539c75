"""Copying, retiring, lending and deleting characters."""

from itertools import count, islice

from msgspec.structs import replace

from assistant.features.sheets.actions import require_room
from assistant.features.sheets.merging import in_system_of, merged
from assistant.features.sheets.values import CopySheet, DeleteSheet, LendSheet, RetireSheet, SheetNoted, SheetsNoted
from assistant.limits import COPIES, LOAN_HOURS
from assistant.model.names import fold, kind_of
from assistant.model.notices import Declined, Lacking
from assistant.model.result import Result
from assistant.model.sheet import Sheet
from assistant.model.table_state import RETIRED, Character
from assistant.play.exchange import Exchange, Refusal
from assistant.play.finding import (
    changeable_character,
    checked_name,
    find_character,
    group_called,
    is_concealed,
    owned_character,
    person_named,
    required_character,
)
from assistant.play.game import Action
from assistant.play.undo import save
from assistant.rules.footing import Footing
from assistant.storage import characters, loans, people


def _copy(intent: CopySheet, exchange: Exchange) -> Result:
    """A player's one copy is their own. Any others are NPCs."""
    source = None if intent.who is None else required_character(intent.who, exchange)
    is_own = source is not None and source.owner is not None and intent.count == 1 and not exchange.is_gm
    exchange.require_person() if is_own else exchange.require_gm()
    if not 0 < intent.count <= COPIES:
        return Declined("too_many_copies", limit=COPIES)
    require_room(intent.count, exchange)
    sheet = _fresh(source.sheet) if source else None
    if intent.values:
        values = intent.values.sheet
        sheet = merged(sheet, in_system_of(sheet, values)) if sheet else values
    if sheet is None:
        return Lacking("no_character", intent.name)
    names = _free_names(intent, sheet, exchange)
    rank, owner = characters.next_rank(exchange.db, exchange.table_id), exchange.person_id if is_own else None
    hidden = exchange.incoming.private and not is_own
    save(exchange, *((None, Character(0, owner, rank, replace(sheet, name=name), hidden)) for name in names))
    if is_own:
        exchange.share()
    if intent.values is None:
        return SheetsNoted("copied", names)
    return SheetsNoted("copied", names, intent.values.unread, intent.values.sheet if hidden else None)


def _fresh(sheet: Sheet) -> Sheet:
    return replace(
        sheet, fp_lost=0, hp_lost=0, temporary_hp=0, states=(), bandaged=False, footing=Footing(), points=0, ledger=()
    )


def _free_names(intent: CopySheet, sheet: Sheet, exchange: Exchange) -> tuple[str, ...]:
    """Numbers go on from the highest one in use, and leave the first to an original that has none."""
    taken = characters.names(exchange.db, exchange.table_id, exchange.sees_hidden)
    if intent.name and intent.count == 1 and not any(kind_of(key) == fold(intent.name) for key in taken):
        if fold(intent.name) in taken:
            raise Refusal(Declined("name_taken", checked_name(intent.name)))
        return (checked_name(intent.name),)
    kind = intent.name or (sheet.name.rpartition(" ")[0] if kind_of(fold(sheet.name)) else sheet.name)
    numbers = [key.rpartition(" ")[2] for key in taken if kind_of(key) == fold(kind)]
    last = max((int(number) for number in numbers if number.isdecimal()), default=int(intent.count == 1))
    return tuple(checked_name(f"{kind} {number}") for number in islice(count(last + 1), intent.count))


def _delete(intent: DeleteSheet, exchange: Exchange) -> Result:
    doomed = _owned(intent.who, exchange)
    save(exchange, *((character, None) for character in doomed))
    exchange.share()
    names = tuple(character.sheet.name for character in doomed)
    return SheetsNoted("deleted", names) if names[1:] else SheetNoted("deleted", names[0])


def _retire(intent: RetireSheet, exchange: Exchange) -> Result:
    leaving = _owned(intent.who, exchange)
    save(exchange, *((character, replace(character, rank=RETIRED)) for character in leaving))
    for character in leaving:
        loans.end(exchange.db, character.id)
    if not is_concealed(leaving[0], exchange):
        exchange.share()
    first, *others = [SheetNoted("retired", character.sheet.name) for character in leaving]
    exchange.also(*others)
    return first


def _owned(who: str, exchange: Exchange) -> list[Character]:
    """One character, or a group."""
    group = group_called(who, exchange) if who else []
    for character in group:
        exchange.require_owner(character.owner)
    return group or [owned_character(who, exchange)]


def _lend(intent: LendSheet, exchange: Exchange) -> Result:
    if not intent.to:
        return _give_back(intent.who, exchange)
    character = owned_character(intent.who, exchange)
    borrower = person_named(exchange, intent.to)
    if character.owner is None or borrower.person_id is None:
        return Declined("npc_not_lent", character.sheet.name if character.owner is None else borrower.name)
    if borrower.person_id == character.owner:
        return _give_back(character.sheet.name, exchange)
    loans.lend(exchange.db, character.id, borrower.person_id, exchange.now + LOAN_HOURS * 3600)
    exchange.share()
    name = people.names(exchange.db, exchange.table_id).get(borrower.person_id, borrower.name)
    return SheetNoted("lent", character.sheet.name, name)


def _give_back(who: str, exchange: Exchange) -> Result:
    """With no name, the one that the sender has borrowed or lent."""
    own = find_character(who, exchange)
    if not who and not (own and own.borrower):
        party = characters.every(exchange.db, exchange.table_id)
        who = next((each.sheet.name for each in party if each.borrower == exchange.person_id), "")
    character = changeable_character(who, exchange)
    if character.borrower is None:
        return Declined("not_lent", character.sheet.name)
    loans.end(exchange.db, character.id)
    exchange.share()
    return SheetNoted("returned", character.sheet.name)


ACTIONS: dict[type, Action] = {CopySheet: _copy, DeleteSheet: _delete, RetireSheet: _retire, LendSheet: _lend}
