"""Creating, showing and changing sheets."""

from msgspec.structs import replace

from assistant.features.sheets.merging import in_system_of, merged, updated
from assistant.features.sheets.pasted_reading import GOES_ON, is_whole
from assistant.features.sheets.values import (
    BadSheet,
    BlockOffered,
    ImportRemarks,
    ImportSheets,
    Listed,
    ListSheets,
    OfferSheet,
    PartShown,
    RememberLevel,
    RemoveTrait,
    SheetList,
    SheetNoted,
    SheetRejected,
    SheetShown,
    SheetsNoted,
    ShowPart,
    ShowSheet,
    ShowState,
    StateShown,
    SwitchSheet,
    WriteSheet,
)
from assistant.language.references import callings_in
from assistant.limits import BLOCK_GOES_ON_SECONDS, SHEETS_PER_TABLE
from assistant.model.names import displayable, fold
from assistant.model.notices import AnsweredPrivately, Declined, Denied, Lacking
from assistant.model.result import Result
from assistant.model.sheet import Sheet
from assistant.model.table_state import Character
from assistant.play import in_view
from assistant.play.exchange import Exchange, Refusal
from assistant.play.finding import (
    changeable_character,
    checked_name,
    find_character,
    is_concealed,
    may_change,
    plays,
    required_character,
)
from assistant.play.game import Action
from assistant.play.levels import mentions, traits_meant
from assistant.play.rolling import ask
from assistant.play.undo import save
from assistant.storage import characters, chats, loans, people, questions
from assistant.storage.questions import Pending


def _write(intent: WriteSheet, exchange: Exchange) -> Result:
    values = intent.sheet
    if exchange.heard_in and not intent.npc and is_whole(values):
        _join_the_group(exchange.heard_in, exchange)
    own = None if values.name or intent.npc else find_character("", exchange)
    before, after = _placed(replace(values, name=own.sheet.name) if own else values, intent.npc, exchange)
    if before:
        values = in_system_of(before.sheet, values)
        after = replace(after, sheet=merged(before.sheet, values))
    else:
        require_room(1, exchange)
        after = replace(
            after, sheet=replace(after.sheet, callings=values.callings or callings_in(exchange.incoming.text))
        )
    save(exchange, (before, after))
    if intent.section is not None:
        _await_more(after.sheet.name, intent.section, exchange)
    shown = SheetShown(after.sheet, "changed" if before else "created", after.owner is None, values, intent.unread)
    if intent.npc and before and values == Sheet(values.name, values.system):
        return SheetNoted("npc_saved", after.sheet.name)
    if not is_concealed(after, exchange):
        exchange.share()
        if after.hidden and not before:
            exchange.also(SheetNoted("hidden", after.sheet.name))
        return shown
    if (intent.unread or intent.section is not None) and not exchange.incoming.anonymous:
        exchange.whisper(shown)
    return SheetNoted("npc_saved", after.sheet.name, withheld=after.sheet, unread=intent.unread)


def _join_the_group(heard_in: str, exchange: Exchange) -> None:
    """A first sheet that is sent in private is for the game that its player has been talking in."""
    db, person = exchange.db, exchange.person_id
    if exchange.away or exchange.sender.is_in_play or exchange.sender.linked or people.stays_home(db, person):
        return
    chat = chats.find(db, exchange.incoming.network, heard_in)
    if (
        chat
        and people.may_join(db, chat.table_id, chat.id, person)
        and not characters.active(db, chat.table_id, person)
    ):
        people.join(
            db, chat.table_id, chat.id, person, exchange.incoming.network, exchange.incoming.user, exchange.name
        )
        if exchange.move_to(chat.table_id):
            exchange.also(SheetNoted("at_table", chats.table_name(db, chat.table_id)))


def _await_more(name: str, section: str, exchange: Exchange) -> None:
    """An app splits a long block over several messages."""
    for earlier in questions.of_kind(exchange.db, exchange.person_id, GOES_ON):
        questions.close(exchange.db, earlier)
    subject = exchange.subject
    ask(exchange, Pending(GOES_ON, answers=(name, section)), wait=BLOCK_GOES_ON_SECONDS)
    exchange.subject = subject


def _offer(intent: OfferSheet, exchange: Exchange) -> Result:
    written = intent.written
    characters.offer_level(exchange.db, exchange.table_id, exchange.person_id, written.sheet, exchange.now)
    return BlockOffered(written.sheet, written.unread, exchange.runs_table)


def _import(intent: ImportSheets, exchange: Exchange) -> Result:
    placed = [_placed(sheet, intent.npc, exchange, sheet.name in intent.hidden) for sheet in intent.sheets]
    if intent.updates:
        placed = [(old, replace(new, sheet=updated(old.sheet, new.sheet)) if old else new) for old, new in placed]
    edits = list({fold(after.sheet.name): (before, after) for before, after in placed}.values())
    require_room(sum(before is None for before, _ in edits), exchange)
    save(exchange, *edits)
    concealed = any(is_concealed(after, exchange) for _, after in edits)
    if not concealed:
        exchange.share()
    if exchange.met_hidden and not exchange.incoming.private:
        exchange.confide(exchange.person_id, AnsweredPrivately())
    if len(edits) != 1:
        return SheetsNoted("imported", tuple(after.sheet.name for _, after in edits))
    [(before, after)] = edits
    if intent.updates:
        exchange.also(ImportRemarks(intent.derived, *((), ()) if concealed else (intent.skipped, intent.left_out)))
    if concealed:
        return SheetNoted("npc_saved", after.sheet.name, withheld=after.sheet)
    return SheetShown(after.sheet, "replaced" if before else "imported", after.owner is None)


def _reject(intent: BadSheet, exchange: Exchange) -> Result:
    return SheetRejected(intent)


def _remember(intent: RememberLevel, exchange: Exchange) -> Result:
    values = characters.take_offered_level(exchange.db, exchange.table_id, exchange.person_id)
    kept = Lacking("no_offer") if values is None else _write(WriteSheet(values, intent.npc), exchange)
    return replace(kept, is_brief=True) if isinstance(kept, SheetShown) and is_whole(kept.sheet) else kept


def _show(intent: ShowSheet | ShowState | ShowPart, exchange: Exchange) -> Result:
    is_lacking = not intent.who and find_character("", exchange) is None
    if is_lacking and (unfinished := in_view.unfinished_sheet(exchange)):
        return exchange.game.follow_ups[unfinished.pending.kind](unfinished.pending, exchange)
    character = required_character(intent.who, exchange)
    is_npc = character.owner is None
    if is_npc and not exchange.runs_table:
        return Declined("npc_hidden", character.sheet.name)
    shown: Result = SheetShown(character.sheet, npc=is_npc)
    if isinstance(intent, ShowPart):
        shown = PartShown(character.sheet, intent.part)
    elif isinstance(intent, ShowState):
        shown = StateShown(character.sheet, intent.asks_of_states)
    return exchange.privately(shown) if is_npc else shown


def _list(intent: ListSheets, exchange: Exchange) -> Result:
    players = people.names(exchange.db, exchange.table_id)
    party = characters.party(exchange.db, exchange.table_id)
    every = characters.every(exchange.db, exchange.table_id, exchange.keeps_npcs)
    listed = [
        (
            Listed(
                each.sheet.name, players.get(each.player, "") if each.player else None, each in party, each.is_retired
            ),
            each,
        )
        for each in every
    ]
    exchange.met_hidden = exchange.sees_hidden and any(each.hidden for each in every)
    hidden = tuple(entry for entry, character in listed if is_concealed(character, exchange))
    if hidden and exchange.runs_table and not exchange.incoming.anonymous:
        exchange.whisper(SheetList(hidden))
    return SheetList(tuple(entry for entry, _ in listed if entry not in hidden))


def _switch(intent: SwitchSheet, exchange: Exchange) -> Result:
    if find_character(intent.who, exchange) is None and (made := _made_in_private(intent.who, exchange)):
        return exchange.perform(WriteSheet(made))
    character = required_character(intent.who, exchange)
    if not plays(character, exchange) and not (
        character.is_retired and character.owner is None and exchange.runs_table
    ):
        return Declined("not_yours_to_switch", character.sheet.name)
    loans.put_in_front(exchange.db, exchange.table_id, exchange.person_id, character.id)
    if character != find_character("", exchange):
        save(exchange, (character, replace(character, rank=characters.next_rank(exchange.db, exchange.table_id))))
        exchange.share()
    return SheetNoted("switched", character.sheet.name)


def _made_in_private(name: str, exchange: Exchange) -> Sheet | None:
    """Before its player had written in the group, which could then not be found."""
    sheets = [] if exchange.incoming.private else characters.in_private_chats(exchange.db, exchange.person_id)
    return next((each for each in sheets if mentions(each.name, fold(name))), None)


def _remove_trait(intent: RemoveTrait, exchange: Exchange) -> Result:
    character = changeable_character(intent.who, exchange)
    sheet = character.sheet
    removed = [] if intent.keeps_skill else traits_meant(sheet, intent.name, intent.key)
    without = replace(
        sheet,
        attributes={key: value for key, value in sheet.attributes.items() if key != intent.key},
        traits=tuple(trait for trait in sheet.traits if trait not in removed),
        weapons=tuple(weapon for weapon in sheet.weapons if fold(weapon.name) != fold(intent.name)),
        advantages=tuple(each for each in sheet.advantages if fold(each.name) != fold(intent.name)),
        armor={} if intent.key == "dr" else sheet.armor,
    )
    if without == sheet:
        return Lacking("no_trait", displayable(intent.name))
    save(exchange, (character, replace(character, sheet=without)))
    if not is_concealed(character, exchange):
        exchange.share()
    return SheetNoted("trait_removed", sheet.name, displayable(intent.name), without)


def _placed(sheet: Sheet, npc: bool, exchange: Exchange, hidden: bool = False) -> tuple[Character | None, Character]:
    """The character that a sheet would replace, if any, and the one that it would become."""
    if npc:
        exchange.require_gm()
    name = checked_name(sheet.name or ("" if npc else exchange.name or exchange.incoming.user))
    sheet = replace(sheet, name=name)
    before = characters.named(
        exchange.db, exchange.table_id, name, exchange.sees_hidden or (hidden and exchange.keeps_npcs)
    )
    if before is None:
        if not npc:
            exchange.require_person()
        rank = characters.next_rank(exchange.db, exchange.table_id)
        return None, Character(
            0, None if npc else exchange.person_id, rank, sheet, npc and (hidden or exchange.incoming.private)
        )
    if npc and before.owner not in (None, exchange.person_id):
        raise Refusal(Declined("name_taken", before.sheet.name))
    if not may_change(before, exchange):
        raise Refusal(Denied("not_owner"))
    return before, replace(before, owner=None if npc else before.owner, sheet=sheet)


def require_room(sheets: int, exchange: Exchange) -> None:
    if characters.count(exchange.db, exchange.table_id) + sheets > SHEETS_PER_TABLE:
        raise Refusal(Declined("too_many_sheets", limit=SHEETS_PER_TABLE))


ACTIONS: dict[type, Action] = {
    WriteSheet: _write,
    ImportSheets: _import,
    BadSheet: _reject,
    RememberLevel: _remember,
    ShowSheet: _show,
    ShowState: _show,
    ListSheets: _list,
    SwitchSheet: _switch,
    OfferSheet: _offer,
    ShowPart: _show,
    RemoveTrait: _remove_trait,
}
