"""Reads a stat block that comes after a command, under one as a reply, in a file, in parts, or with no command."""

from msgspec.structs import replace

from assistant.features.sheets.block import Block, read_block
from assistant.features.sheets.block.words import is_listed
from assistant.features.sheets.kinds import several_kinds
from assistant.features.sheets.values import BadSheet, OfferSheet, WriteSheet
from assistant.language.forms import matches
from assistant.language.frames import Pasted
from assistant.language.scanner import scan
from assistant.language.tagger import Tagged
from assistant.language.vocabulary import vocabulary
from assistant.limits import MESSAGE_CHARACTERS
from assistant.model.context import Context
from assistant.model.intent import Intent
from assistant.model.names import displayable, fold
from assistant.model.sheet import Sheet
from assistant.rules.character import PRIMARY, SCORES

GOES_ON = "block"
"""The kind of the open question that lets the next message add to a block."""
_FEWEST_ENTRIES = 3
_LONGEST_NAME = 6
_LONGEST_OPENING = 200


def read_pasted(pasted: Pasted) -> Intent | None:
    is_of_npcs = pasted.command == "npc" or (pasted.addressed and not pasted.command and "?" not in pasted.text)
    if is_of_npcs and (kinds := several_kinds(pasted.text, pasted.lang, pasted.context)):
        return kinds
    if pasted.command in ("sheet", "npc"):
        return _commanded(pasted)
    if pasted.command or pasted.file or (not any(map(str.isdecimal, pasted.text)) and "\n" not in pasted.text):
        return None
    goes_on = pasted.context.open_question[:1] == (GOES_ON,)
    may_offer = "\n" in pasted.text and len(pasted.text.split()) > 2 * len(PRIMARY) and _is_unclaimed(pasted)
    if not (goes_on or may_offer):
        return None
    first = next((token.word for token in scan(pasted.text[:40]) if token.type == "WORD"), "")
    meaning = vocabulary(pasted.lang).lexicon.meanings.get(first, (None, (), {}))
    if (meaning[0] and meaning[0][0] == "ROLL") or meaning[2].keys() & {"SHEET", "NPC", "NEW", "SET", "ADD"}:
        return None
    if goes_on and (more := _continued(pasted)):
        return more
    block = read_block(pasted.text, pasted.lang) if may_offer else None
    return OfferSheet(_written(block, False)) if block and is_whole(block.sheet) else None


def _is_unclaimed(pasted: Pasted) -> bool:
    """In a group, a block that is addressed or is called a sheet is written at once."""
    if pasted.context.is_private:
        return True
    return not pasted.addressed and lacks_a_sheet(pasted.context) and not _is_announced(pasted)


def _is_announced(pasted: Pasted) -> bool:
    first = pasted.text.partition("\n")[0][:_LONGEST_OPENING]
    first += " 0"  # Stands for the values on the lines below.
    tagged = Tagged(first, scan(first), vocabulary(pasted.lang), pasted.context)
    return any(each.value("SHEET") == "plain" for each in matches(tagged, False, "", None))


def _commanded(pasted: Pasted) -> Intent | None:
    text, npc, quoted = pasted.text, pasted.command == "npc", pasted.context.quoted
    is_only_a_name = "\n" not in text and len(text.split()) <= _LONGEST_NAME and ":" not in text
    if pasted.file and not text:
        from assistant.features.sheets.files import read_sheet_file

        return read_sheet_file(pasted.file, pasted.lang, npc=npc)
    if quoted and is_only_a_name and len(quoted) <= MESSAGE_CHARACTERS:
        block = read_block(f"{quoted.strip()}\n", pasted.lang)
        if block.entries >= _FEWEST_ENTRIES and (
            is_whole(block.sheet) or pasted.context.open_question[:1] == (GOES_ON,)
        ):
            named = replace(block.sheet, name=displayable(text) or block.sheet.name)
            return _written(replace(block, sheet=named), npc)
    return _block(text, pasted, npc) if "\n" in text and not _opens_with_entries(text) else None


def _opens_with_entries(text: str) -> bool:
    """ "Mirtilla: FO 11" and "di Mirtilla" are typed headings, whatever lines follow."""
    first = text.partition("\n")[0]
    name, _, rest = first.partition(":")
    is_introduced = is_listed(first.partition(" ")[0], "named")
    return is_introduced or (
        any(map(str.isdecimal, rest))
        and len(name.split()) <= _LONGEST_NAME // 2
        and "," in rest
        and not is_listed(fold(name), "name")
    )


def _block(text: str, pasted: Pasted, npc: bool) -> Intent:
    block = read_block(text, pasted.lang)
    if block.sheet.system == "gurps" and pasted.context.system(block.sheet.name) == "d20":
        block = read_block(text, pasted.lang, adds_to_d20=True)
    if not block.sheet.name and not is_whole(block.sheet) and (more := _continued(pasted)):
        return more
    return _written(block, npc) if block.entries else BadSheet("no_values")


def _continued(pasted: Pasted) -> WriteSheet | None:
    """More entries for the block before, unless the text is talk or another character."""
    if pasted.context.open_question[:1] != (GOES_ON,):
        return None
    _, name, section = pasted.context.open_question
    sheet = pasted.context.sheet_of(name)
    if sheet is None or fold(sheet.name) != fold(name):
        return None
    block = read_block(f"{pasted.text}\n", pasted.lang, name, section, adds_to_d20=sheet.system == "d20")
    is_another = any(sheet.attributes.get(key, value) != value for key, value in block.sheet.attributes.items())
    is_a_list = block.entries >= (1 if pasted.command else _FEWEST_ENTRIES - pasted.addressed)
    is_numbered = pasted.addressed or bool(block.sheet.traits or block.sheet.weapons or block.sheet.attributes)
    is_more = is_a_list and is_numbered and block.entries > len(block.unread) and "?" not in pasted.text
    return _written(block, False) if is_more and not is_another and block.sheet.system == sheet.system else None


def lacks_a_sheet(table: Context) -> bool:
    """A player, at a table in play, whose stat block in the group is most likely their own."""
    return table.is_in_play and not (table.has_sheet or table.is_gm)


def is_whole(sheet: Sheet) -> bool:
    stated = sheet.attributes.keys()
    is_a_foe = "hp" in stated and sheet.armor_class is not None
    return stated >= set(PRIMARY) or stated >= set(SCORES.values()) or is_a_foe


def _written(block: Block, npc: bool) -> WriteSheet:
    return WriteSheet(block.sheet, npc, block.unread, block.section)
