"""Intents from the phrases that write, show, rename, switch and delete sheets."""

from functools import partial
from typing import Any, get_args

from assistant.features.sheets import additions, cast_reading, detail_reading, level_reading, newcomers
from assistant.features.sheets.entries import entry_in, speaks_of_arms
from assistant.features.sheets.pasted_reading import lacks_a_sheet, read_pasted
from assistant.features.sheets.values import (
    DeleteSheet,
    ListSheets,
    Part,
    RememberLevel,
    RemoveTrait,
    RenameEntry,
    RenameSheet,
    RetireSheet,
    ShowPart,
    ShowSheet,
    ShowState,
    SwitchSheet,
    WriteSheet,
)
from assistant.features.sheets.writing import bare_sheet, has_own, listing, owned_sheet, owners_sheet, set_traits, sheet
from assistant.language.forms import Match, bare
from assistant.language.frames import Command, Frame, Reading, SetPhrase, in_play
from assistant.language.scanner import scan
from assistant.language.skills import mixed
from assistant.language.slots.lists import entry_key, is_known_trait
from assistant.model.intent import Intent
from assistant.model.names import fold
from assistant.model.sheet import Sheet
from assistant.replies.writer import later


def rename_entry(match: Match) -> Intent | None:
    """ "rename Colt M to Colt .45". The new name is taken as typed."""
    own, start = match.context.sheet_of(), match.parts[0].end if not match.command else 0
    for token in scan(match.text) if own and match.addressed else ():
        old, new = bare(match.text[start : token.start]), bare(match.text[token.end :])
        if own and old and new and token.word in mixed("words", "INTO").meanings and not _names_someone(match, old):
            if entry := entry_in(old, own):
                return RenameEntry(entry, match.name("NAME") or new)
            if speaks_of_arms(old):
                return RenameEntry(old, new)
    return None


def _names_someone(match: Match, words: str) -> bool:
    said = [word for word in fold(words).split() if word not in match.tagged.words.unspoken]
    return any(match.is_character(word) for word in said)


def make_npc(match: Match) -> Intent | None:
    own = match.context.sheet_of(match.name("PERSON"))
    is_meant = match.addressed and match.is_character(match.name("PERSON"))
    return WriteSheet(Sheet(own.name, own.system), npc=True) if own and is_meant else None


def rename(match: Match) -> Intent | None:
    if entry := rename_entry(match):
        return entry
    who, new_name = (match.name("WHO"), match.name("NAME")) if match.has("NAME") else ("", match.name("WHO"))
    if not match.has("NAME"):
        # "/rinomina Mirtilla Mirta"
        first, _, rest = new_name.partition(" ")
        if rest and fold(first) in match.context.characters:
            who, new_name = first, rest
    is_meant = match.may_mean_character(who) if who else has_own(match, who) and (match.addressed or match.has("NAME"))
    return RenameSheet(new_name, who) if is_meant else None


def switch(match: Match) -> Intent | None:
    who = match.name("WHO")
    is_meant = (match.addressed or match.value("USE") == "plain") and match.is_character(who)
    is_meant = is_meant or (match.addressed and lacks_a_sheet(match.context) and who.istitle())
    return SwitchSheet(who) if match.command or is_meant else None


def delete_sheet(match: Match) -> Intent | None:
    who = match.name("WHO")
    return DeleteSheet(who) if (match.may_mean_character(who) if who else has_own(match, who)) else None


def remove_trait(match: Match) -> Intent | None:
    name, who = match.name("WHO"), match.name("NAME")
    kind, _, rest = name.partition(" ")
    if fold(kind) in mixed("cues", "skill_word").meanings and is_known_trait(rest, match.context):
        name = rest  # "l'abilità Nuotare"
    is_meant = (
        is_known_trait(name, match.context) or match.command or (match.addressed and match.has("FROM_SHEET", "SHEET"))
    )
    return RemoveTrait(name, entry_key(name), who) if is_meant else None


def remove_from_sheets(match: Match) -> Intent | None:
    """What the name is at this table decides. Overheard, "elimina l'Orco" is what players do in the story."""
    name, context = match.name("WHO"), match.context
    if not match.addressed or fold(name) in context.conditions or fold(name) in context.saved_rolls:
        return None
    if match.is_character(name) and (match.is_for_good or not context.turn_order_runs):
        return DeleteSheet(name)
    return RemoveTrait(name, entry_key(name)) if is_known_trait(name, context) else None


def part(match: Match) -> Intent:
    asked: Any = match.command
    return ShowPart(asked, match.name("WHO"))


def retire(match: Match) -> Intent:
    return RetireSheet(match.name("WHO"))


def _imported(npc: bool, match: Match) -> Intent | None:
    from assistant.features.sheets.files import read_sheet_file

    return read_sheet_file(match.file, match.tagged.words.lang, npc=npc) if match.addressed or match.file else None


READING = Reading(
    frames=[
        *newcomers.FRAMES,
        cast_reading.KINDS,
        Frame("sheet", "SKILL NUMBER | stat:armor_class pool", bare_sheet, lacks_a_sheet, is_exact=True),
        Frame("sheet", "sheet_word COLON NUMBER", owners_sheet, is_exact=True),
        *additions.FRAMES,
        *level_reading.FRAMES,
        *detail_reading.FRAMES,
        *cast_reading.FRAMES,
    ],
    forms={
        form.__name__: form
        for form in (
            sheet,
            owned_sheet,
            set_traits,
            rename,
            rename_entry,
            make_npc,
            switch,
            delete_sheet,
            remove_trait,
            remove_from_sheets,
            part,
            retire,
            listing,
        )
    },
    phrases={
        "sheet": SetPhrase(ShowSheet(), lambda table: table.has_sheet),
        "state": SetPhrase(ShowState(), lambda table: table.has_sheet),
        "sheets": SetPhrase(ListSheets(), in_play),
        "import": SetPhrase(partial(_imported, False)),
        "import_npc": SetPhrase(partial(_imported, True)),
        **{part: SetPhrase(ShowPart(part)) for part in get_args(Part)},
        "retire": SetPhrase(RetireSheet()),
        "remember_npc": SetPhrase(RememberLevel(npc=True)),
        "remember": SetPhrase(RememberLevel(), lambda table: table.has_roll_in_view),
    },
    commands={
        "sheet": Command(
            later("/sheet Mirtilla: ST 11, DX 13, Stealth 12"), later("Show or write a sheet"), alone="sheet"
        ),
        "sheets": Command(later("/sheets"), alone="sheets"),
        "import": Command(later("/import"), alone="import"),
        "npc": Command(later("/npc Orc: ST 14, Broadsword 13"), alone="sheets"),
        "set": Command(later("/set Lockpicking 15")),
        "rename": Command(later("/rename Mirtilla to Mirta")),
        "switch": Command(later("/switch Mirtilla")),
        "delete": Command(later("/delete sheet Mirtilla")),
        "remove": Command(later("/remove Lockpicking")),
        "remember": Command(later("/remember"), alone="remember"),
        "skills": Command(later("/skills"), alone="skills"),
        "weapons": Command(later("/weapons"), alone="weapons"),
        "spells": Command(later("/spells"), alone="spells"),
        "advantages": Command(later("/advantages"), alone="advantages"),
        "copy": Command(later("/copy 4 raiders like Orc")),
        "retire": Command(later("/retire Mirtilla"), alone="retire"),
        "lend": Command(later("/lend Mirtilla to Bea")),
    },
    pasted=read_pasted,
)
