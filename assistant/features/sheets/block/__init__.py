"""Reads a sheet out of text, typed or pasted: markup off, tables to rows, words to tags, block.lark, then a draft."""

import re

from msgspec import Struct
from msgspec.structs import replace

from assistant.features.sheets.block.cleaning import plain_lines
from assistant.features.sheets.block.draft import Draft
from assistant.features.sheets.block.gear import without_belongings
from assistant.features.sheets.block.items import items_of
from assistant.features.sheets.block.naming import split_name
from assistant.features.sheets.block.statistics import is_d20
from assistant.features.sheets.block.tables import without_tables
from assistant.features.sheets.block.tagging import Tagger
from assistant.language.skills import mixed
from assistant.language.slots.spell_slots import counts_by_level, is_a_slot, level_named, slot_name
from assistant.language.vocabulary import vocabulary
from assistant.model.sheet import Item, Sheet

_PIECES = re.compile(r"(?<=[,;.\n])")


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
    text, slots = _without_slots(text, lang)
    text, things = without_belongings(text)
    things = [_as_kept(each, lang) for each in things]
    lines = without_tables(plain_lines(text))
    if name is None:
        name, lines = split_name(lines)
    plain = "\n".join(lines)
    items = items_of(Tagger(plain, lang, section).run())
    draft = Draft(plain, items, said_d20 or is_d20(items, adds_to_d20), section)
    sheet = draft.sheet(name)
    return Block(replace(sheet, items=(*sheet.items, *things, *slots)), draft.unread(), draft.section)


def _without_slots(text: str, lang: str) -> tuple[str, list[Item]]:
    """ "Slot 3" is a count, and no bonus. Further levels may follow it: "4 slot di 1°, 2 di 2°"."""
    pieces = _PIECES.split(text) if any(word in text.lower() for word in mixed("cues", "spell_slot").meanings) else []
    start = next((at for at, piece in enumerate(pieces) if is_a_slot(piece) and counts_by_level(piece)), None)
    if start is None:
        return text, []
    end = start + 1
    while end < len(pieces) and level_named(pieces[end]) and counts_by_level(pieces[end]):
        end += 1
    counts = counts_by_level("".join(pieces[start:end]))
    slots = [Item(slot_name(level, vocabulary(lang)), count, full=count) for level, count in counts.items() if count]
    return "".join((*pieces[:start], "\n" * ("\n" in "".join(pieces[start:end])), *pieces[end:])), slots


def _as_kept(thing: Item, lang: str) -> Item:
    if not is_a_slot(thing.name):
        return thing
    return Item(slot_name(level_named(thing.name), vocabulary(lang)), thing.count, full=int(thing.count))
