"""Gives a new name to a character, or to a weapon, a skill or an advantage on its sheet."""

from msgspec.structs import replace

from assistant.features.sheets.block.rows import advantage_key
from assistant.features.sheets.values import RenameEntry, RenameSheet, SheetNoted
from assistant.language.skills import trait_key
from assistant.model.names import displayable, fold
from assistant.model.notices import Declined, Lacking
from assistant.model.result import Result
from assistant.model.sheet import Sheet
from assistant.play import in_view
from assistant.play.exchange import Exchange
from assistant.play.finding import changeable_character, checked_name, find_character, is_concealed, owned_character
from assistant.play.game import Action
from assistant.play.levels import skill_of
from assistant.play.undo import save
from assistant.rules.skills import is_an_attack
from assistant.storage import characters, questions


def _rename(intent: RenameSheet, exchange: Exchange) -> Result:
    if not (intent.who or find_character("", exchange)) and (renamed := _rename_draft(intent.new_name, exchange)):
        return renamed
    character = owned_character(intent.who, exchange)
    name = checked_name(intent.new_name)
    namesake = characters.named(exchange.db, exchange.table_id, name, character.hidden)
    if namesake and namesake.id != character.id:
        return Declined("name_taken", name)
    save(exchange, (character, replace(character, sheet=replace(character.sheet, name=name))))
    exchange.share()
    return SheetNoted("renamed", name, character.sheet.name)


def _rename_draft(new_name: str, exchange: Exchange) -> Result | None:
    question = in_view.unfinished_sheet(exchange)
    draft = question.pending.draft if question else None
    if not (question and draft and draft.name):
        return None
    name = checked_name(new_name)
    if characters.named(exchange.db, question.table_id, name):
        return Declined("name_taken", name)
    questions.amend(exchange.db, question, replace(question.pending, draft=replace(draft, name=name)))
    return SheetNoted("renamed", name, draft.name)


def _rename_entry(intent: RenameEntry, exchange: Exchange) -> Result:
    character = changeable_character(intent.who, exchange)
    sheet, name = character.sheet, checked_name(intent.new_name)
    is_armed = any(fold(each.name) == fold(intent.name) for each in sheet.weapons)
    held = {fold(each.name) for each in (sheet.weapons if is_armed else sheet.traits)}
    if fold(name) in held - {fold(intent.name)}:
        return Declined("name_taken", name)
    renamed = _with_name(sheet, fold(intent.name), name, is_armed)
    if renamed == sheet and fold(name) != fold(intent.name):
        return Lacking("no_trait", displayable(intent.name))
    save(exchange, (character, replace(character, sheet=renamed)))
    if not is_concealed(character, exchange):
        exchange.share()
    return SheetNoted("entry_renamed", sheet.name, displayable(intent.name), renamed, new_name=name)


def _with_name(sheet: Sheet, old: str, name: str, is_armed: bool) -> Sheet:
    """A weapon that was named after its skill is still used with that skill, which keeps its own name."""
    skill = next((skill_of(sheet, each) for each in sheet.weapons if fold(each.name) == old), "") or trait_key(old)
    keeps_skill = is_armed and sheet.system == "gurps" and is_an_attack(skill)
    return replace(
        sheet,
        weapons=tuple(
            replace(each, name=name, skill=skill if keeps_skill else each.skill) if fold(each.name) == old else each
            for each in sheet.weapons
        ),
        traits=tuple(
            replace(each, name=name, key=trait_key(name)) if fold(each.name) == old and not keeps_skill else each
            for each in sheet.traits
        ),
        advantages=tuple(
            replace(each, name=name, key=advantage_key(name)) if fold(each.name) == old else each
            for each in sheet.advantages
        ),
    )


ACTIONS: dict[type, Action] = {RenameSheet: _rename, RenameEntry: _rename_entry}
