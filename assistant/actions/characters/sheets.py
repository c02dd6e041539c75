"""Creating, showing, changing and deleting sheets."""

from msgspec.structs import replace

from assistant.actions.characters.finding import (
    changeable_character,
    checked_name,
    find_character,
    is_concealed,
    required_character,
)
from assistant.actions.characters.levels import traits_meant
from assistant.actions.characters.merging import in_system_of, merged
from assistant.actions.characters.saving import save
from assistant.actions.dispatch import perform
from assistant.actions.scene import Refusal, Scene
from assistant.model.character_intents import (
    BadSheet,
    DeleteSheet,
    ImportSheets,
    ListSheets,
    RememberLevel,
    RemoveTrait,
    RenameSheet,
    ShowSheet,
    SwitchSheet,
    WriteSheet,
)
from assistant.model.character_results import (
    Declined,
    ImportRemarks,
    Lacking,
    Listed,
    SheetList,
    SheetNoted,
    SheetRejected,
    SheetShown,
    SheetsImported,
)
from assistant.model.names import displayable, fold
from assistant.model.result import Result
from assistant.model.scene_state import Character
from assistant.model.sheet import Sheet
from assistant.rules.limits import SHEETS_PER_TABLE
from assistant.table import characters, people


@perform.register
def _write(intent: WriteSheet, scene: Scene) -> Result:
    values = intent.sheet
    own = None if values.name or intent.npc else find_character("", scene)
    before, after = _placed(replace(values, name=own.sheet.name) if own else values, intent.npc, scene)
    if before:
        values = in_system_of(before.sheet, values)
        after = replace(after, sheet=merged(before.sheet, values))
    else:
        _require_room(1, scene)
    save(scene, (before, after))
    if is_concealed(after, scene):
        return SheetNoted("npc_saved", after.sheet.name)
    scene.share()
    return SheetShown(after.sheet, "changed" if before else "created", after.owner is None, values)


@perform.register
def _import(intent: ImportSheets, scene: Scene) -> Result:
    placed = [_placed(sheet, intent.npc, scene) for sheet in intent.sheets]
    edits = list({fold(after.sheet.name): (before, after) for before, after in placed}.values())
    _require_room(sum(before is None for before, _ in edits), scene)
    save(scene, *edits)
    concealed = any(is_concealed(after, scene) for _, after in edits)
    if not concealed:
        scene.share()
    if len(edits) != 1:
        return SheetsImported(tuple(after.sheet.name for _, after in edits))
    [(before, after)] = edits
    if intent.derived or intent.skipped:
        scene.also(ImportRemarks(intent.derived, () if concealed else intent.skipped))
    if concealed:
        return SheetNoted("npc_saved", after.sheet.name)
    return SheetShown(after.sheet, "replaced" if before else "imported", after.owner is None)


@perform.register
def _reject(intent: BadSheet, scene: Scene) -> Result:
    return SheetRejected(intent)


@perform.register
def _remember(intent: RememberLevel, scene: Scene) -> Result:
    values = characters.take_offered_level(scene.db, scene.table_id, scene.person_id)
    return Lacking("no_offer") if values is None else _write(WriteSheet(values), scene)


@perform.register
def _show(intent: ShowSheet, scene: Scene) -> Result:
    character = required_character(intent.who, scene)
    if character.owner is not None:
        return SheetShown(character.sheet)
    if not scene.runs_table:
        return Declined("npc_hidden", character.sheet.name)
    return scene.privately(SheetShown(character.sheet, npc=True))


@perform.register
def _list(intent: ListSheets, scene: Scene) -> Result:
    players = people.names(scene.db, scene.table_id)
    party = characters.party(scene.db, scene.table_id)
    every = characters.every(scene.db, scene.table_id)
    listed = [
        (Listed(each.sheet.name, players.get(each.owner, "") if each.owner else None, each in party), each)
        for each in every
    ]
    hidden = tuple(entry for entry, character in listed if is_concealed(character, scene))
    if hidden and scene.runs_table and not scene.incoming.anonymous:
        scene.whisper(SheetList(hidden))
    return SheetList(tuple(entry for entry, _ in listed if entry not in hidden))


@perform.register
def _rename(intent: RenameSheet, scene: Scene) -> Result:
    character = changeable_character(intent.who, scene)
    name = checked_name(intent.new_name)
    if (namesake := characters.named(scene.db, scene.table_id, name)) and namesake.id != character.id:
        return Declined("name_taken", name)
    save(scene, (character, replace(character, sheet=replace(character.sheet, name=name))))
    scene.share()
    return SheetNoted("renamed", name, character.sheet.name)


@perform.register
def _switch(intent: SwitchSheet, scene: Scene) -> Result:
    character = required_character(intent.who, scene)
    if character.owner != scene.person_id:
        return Declined("not_yours_to_switch", character.sheet.name)
    if character != find_character("", scene):
        save(scene, (character, replace(character, rank=characters.next_rank(scene.db, scene.table_id))))
        scene.share()
    return SheetNoted("switched", character.sheet.name)


@perform.register
def _delete(intent: DeleteSheet, scene: Scene) -> Result:
    character = changeable_character(intent.who, scene)
    save(scene, (character, None))
    scene.share()
    return SheetNoted("deleted", character.sheet.name)


@perform.register
def _remove_trait(intent: RemoveTrait, scene: Scene) -> Result:
    character = changeable_character(intent.who, scene)
    sheet = character.sheet
    removed = traits_meant(sheet, intent.name, intent.key)
    without = replace(
        sheet,
        attributes={key: value for key, value in sheet.attributes.items() if key != intent.key},
        traits=tuple(trait for trait in sheet.traits if trait not in removed),
        weapons=tuple(weapon for weapon in sheet.weapons if fold(weapon.name) != fold(intent.name)),
    )
    if without == sheet:
        return Lacking("no_trait", displayable(intent.name))
    save(scene, (character, replace(character, sheet=without)))
    if not is_concealed(character, scene):
        scene.share()
    return SheetNoted("trait_removed", sheet.name, displayable(intent.name))


def _placed(sheet: Sheet, npc: bool, scene: Scene) -> tuple[Character | None, Character]:
    """The character that a sheet would replace, if any, and the one that it would become."""
    if npc:
        scene.require_gm()
    name = checked_name(sheet.name or ("" if npc else scene.name or scene.incoming.user))
    sheet = replace(sheet, name=name)
    before = characters.named(scene.db, scene.table_id, name)
    if before is None:
        if not npc:
            scene.require_person()
        rank = characters.next_rank(scene.db, scene.table_id)
        return None, Character(0, None if npc else scene.person_id, rank, sheet)
    if npc and before.owner not in (None, scene.person_id):
        raise Refusal(Declined("name_taken", before.sheet.name))
    scene.require_owner(before.owner)
    return before, replace(before, owner=None if npc else before.owner, sheet=sheet)


def _require_room(sheets: int, scene: Scene) -> None:
    if len(characters.names(scene.db, scene.table_id)) + sheets > SHEETS_PER_TABLE:
        raise Refusal(Declined("too_many_sheets", limit=SHEETS_PER_TABLE))
