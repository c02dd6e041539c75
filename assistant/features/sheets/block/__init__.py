"""Reads a sheet out of text, typed or pasted: markup off, tables to rows, words to tags, block.lark, then a draft."""

from msgspec import Struct
from msgspec.structs import replace

from assistant.features.sheets.block.cleaning import plain_lines
from assistant.features.sheets.block.draft import Draft
from assistant.features.sheets.block.items import items_of
from assistant.features.sheets.block.naming import split_name
from assistant.features.sheets.block.statistics import is_d20
from assistant.features.sheets.block.tables import without_tables
from assistant.features.sheets.block.tagging import Tagger
from assistant.language.skills import mixed
from assistant.model.names import fold
from assistant.model.sheet import Item, Sheet


class Block(Struct, frozen=True):
    sheet: Sheet
    unread: tuple[str, ...]
    section: str
    """The heading that was in force at the end, under which a further message goes on."""

    @property
    def entries(self) -> int:
        sheet = self.sheet
        parts = (sheet.attributes, sheet.traits, sheet.weapons, sheet.advantages, sheet.armor)
        return sum(map(len, parts)) + bool(sheet.thrust) + bool(sheet.swing) + bool(sheet.load)


def read_block(
    text: str,
    lang: str,
    name: str | None = None,
    section: str = "",
    *,
    adds_to_d20: bool = False,
    said_d20: bool = False,
) -> Block:
    """With no `name` it is looked for in the text."""
    lines = without_tables(plain_lines(text))
    if name is None:
        name, lines = split_name(lines)
    plain = "\n".join(lines)
    items = items_of(Tagger(plain, lang, section).run())
    draft = Draft(plain, items, said_d20 or is_d20(items, adds_to_d20), section)
    return Block(_with_slots_as_things(draft.sheet(name)), draft.unread(), draft.section)


def _with_slots_as_things(sheet: Sheet) -> Sheet:
    """ "Slot 3" is a count, and no bonus."""
    slots = [
        each for each in sheet.traits if fold(each.name) in mixed("cues", "spell_slot").meanings and each.level > 0
    ]
    things = tuple(Item(each.name.lower(), each.level) for each in slots)
    kept = tuple(each for each in sheet.traits if each not in slots)
    return replace(sheet, traits=kept, items=(*sheet.items, *things)) if slots else sheet
