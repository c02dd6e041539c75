"""Shows a sheet, and tells what became of one."""

import re
from collections.abc import Iterable

from assistant.features.sheets.values import (
    DamageOffered,
    ImportRemarks,
    LevelOffered,
    LevelShown,
    Listed,
    SheetList,
    SheetNoted,
    SheetRejected,
    SheetShown,
    SheetsImported,
    StateShown,
)
from assistant.limits import FILE_BYTES, SHEET_ENTRIES
from assistant.model.messages import Button
from assistant.model.names import fold
from assistant.model.sheet import Sheet, Trait, Weapon
from assistant.model.text import Span, Text, plain_text
from assistant.replies.checks import base_text
from assistant.replies.explanation import Explanation, headed, pressable
from assistant.replies.fitting import clipped_name
from assistant.replies.lists import LIST_ROOM, PAGE_ROOM, fitted
from assistant.replies.measures import kilos
from assistant.replies.names import trait_name
from assistant.replies.questions import _MOST_BUTTONS
from assistant.replies.state import ailments, load_line, pace_line, pools_line
from assistant.replies.writer import Wording, Writer, joined, later, signed
from assistant.rules.character import PRIMARY, SENSES, level_of, value_of
from assistant.rules.strength import strength_damage

_HEADINGS = {
    "shown": "📜 *{name}*",
    "created": later("📜 New sheet: *{name}*"),
    "imported": later("📜 Imported: *{name}*"),
    "replaced": later("📜 Imported in place of the old sheet: *{name}*"),
}
_NOTES = {
    "npc_saved": later("🎭 The sheet of *{name}* (NPC) is saved. Players cannot see it."),
    "renamed": later("📜 {detail} is now called *{name}*."),
    "switched": later("📜 {player} now plays *{name}*."),
    "deleted": later("🗑 The sheet of *{name}* is deleted. `/undo {name}` brings it back."),
    "trait_removed": later("📜 {detail} is no longer on the sheet of *{name}*."),
}
_DAMAGE_TYPES = {
    "cr": later("crushing"),
    "cut": later("cutting"),
    "imp": later("impaling"),
    "pi": later("piercing"),
    "burn": later("burning"),
}
_DAMAGE_TYPE = re.compile(rf"\b({'|'.join(_DAMAGE_TYPES)})\b")
_REJECTED = {
    "no_file": later("Send the `.gcs` or `.json` file with `/import` as its caption, or reply to the file with it."),
    "too_large": later("That file is over {megabytes} MB, too large for a sheet."),
    "not_json": later("That file is damaged, or is not a sheet: I read `.gcs` files and the JSON that I export."),
    "foreign": later("That file is not a character sheet from GCS, nor one that I exported."),
    "old_gcs": later(
        "That sheet is from an old version of GCS. Open it in a current GCS, re-save it and send it again."
    ),
    "bad_entry": later("I cannot read this part of the sheet: “{part}”. Write a name and a number, as in `DX 13`."),
    "conflicting_entries": later("“{part}” appears twice with different values. Which is right?"),
    "too_many_entries": later("A sheet can have {limit} entries at most."),
}


def damage_text(weapon: Weapon, writer: Writer) -> str:
    return _DAMAGE_TYPE.sub(lambda found: writer.term(_DAMAGE_TYPES[found[1]]), clipped_name(weapon.damage))


def values_text(values: Sheet, writer: Writer) -> Text:
    """Only what a message stated."""
    entries = [_attribute(key, value, writer) for key, value in values.attributes.items()]
    entries += [_trait(trait, writer) for trait in values.traits]
    entries += [_weapon(weapon, values, writer) for weapon in values.weapons]
    entries += [f"{trait_name(kind, writer)} {dice}" for kind in ("thrust", "swing") if (dice := getattr(values, kind))]
    return fitted(entries, writer)


def _sheet(result: SheetShown, writer: Writer, speaker: str) -> Explanation:
    sheet = result.sheet
    if result.event == "changed":
        values = values_text(result.values, writer) if result.values else []
        sentence = later("📜 *{name}* now has: {values}") if values else later("📜 The sheet of *{name}* is saved.")
        return Explanation(writer.say(sentence, name=sheet.name, values=values))
    tags = ([Span("d20")] if sheet.system == "d20" else [], writer.say("NPC") if result.npc else [])
    heading = joined([writer.say(_HEADINGS[result.event], name=sheet.name), *tags], " · ")
    body = joined(_gurps_lines(sheet, writer) if sheet.system == "gurps" else _d20_lines(sheet, writer))
    if not body:
        body = writer.say(
            "It is empty. Fill it in like this: `sheet {name}: ST 11, DX 13, Stealth 12`", name=sheet.name
        )
    return Explanation(joined([heading, body]))


def _state(result: StateShown, writer: Writer, speaker: str) -> Explanation:
    state = result.sheet.state
    load = load_line(state, writer, encumbers=not state.d20) if state.load else []
    pools = pools_line(state, writer) or writer.say("The sheet has no Hit Points or Fatigue Points.")
    lines = [headed("📜", result.sheet.name, pools), joined([load, pace_line(state, writer)], " · ") if load else []]
    return Explanation(joined([*lines, ailments(state, writer)]))


def _level(result: LevelShown, writer: Writer, speaker: str) -> Explanation:
    level = base_text(result.default, writer) if result.default else values_text(result.values, writer)
    return Explanation([Span(f"📜 {result.values.name} · "), *level])


def _note(result: SheetNoted, writer: Writer, speaker: str) -> Explanation:
    sentence = later("📜 *{name}* is now in play.") if result.event == "switched" and not speaker else None
    text = writer.say(sentence or _NOTES[result.event], name=result.name, detail=result.detail, player=speaker)
    if result.event != "deleted":
        return Explanation(text)
    # Without the name it would take back the latest change of whoever presses it.
    undo = Button(writer.term("↩️ Undo"), writer.term("/undo") + f" {result.name}")
    return Explanation(text, pressable([undo]))


def _imported(result: SheetsImported, writer: Writer, speaker: str) -> Explanation:
    return Explanation(writer.say("📜 Sheets imported: {names}", names=fitted(result.names, writer)))


def _remarks(result: ImportRemarks, writer: Writer, speaker: str) -> Explanation:
    lines = []
    if result.derived:
        lines.append(writer.say("The file does not record Basic Lift, damage or Dodge, so I derived them."))
    if result.skipped:
        names = fitted([clipped_name(name) for name in result.skipped], writer, LIST_ROOM // 5)
        lines.append(writer.say("Left out, for lack of a level: {names}", names=names))
    return Explanation(joined(lines))


def _list(result: SheetList, writer: Writer, speaker: str) -> Explanation:
    if not result.characters:
        return Explanation(writer.say("No sheets yet. Write one like this: `sheet Mira: ST 11, DX 13, Stealth 12`"))
    lines = [_listed(character, writer) for character in result.characters]
    return Explanation(joined([writer.say("📜 *Sheets*"), fitted(lines, writer, PAGE_ROOM, "\n")]))


def _listed(character: Listed, writer: Writer) -> str:
    if character.player is None:
        return f"🎭 {character.name}"
    mark = "▶️" if character.in_play else "▫️"
    return f"{mark} {character.name} ({character.player})" if character.player else f"{mark} {character.name}"


def _gurps_lines(sheet: Sheet, writer: Writer) -> list[Text]:
    state = sheet.state
    lift = value_of("basic_lift", sheet.attributes)
    others = [key for key in (*SENSES, "fright") if sheet.attributes.get(key) not in _usual(sheet, key)]
    defenses = _attributes(sheet, ("parry", "block"), writer)
    skills, spells = (_traits(sheet, kind, writer) for kind in ("skill", "spell"))
    weapons = fitted([_weapon(weapon, sheet, writer) for weapon in sheet.weapons], writer, separator="\n")
    return [
        _attributes(sheet, PRIMARY, writer),
        pools_line(state, writer),
        _attributes(sheet, ("will", "per", *others), writer),
        joined([_attributes(sheet, ("basic_speed",), writer), pace_line(state, writer), defenses], " · "),
        joined([_attributes(sheet, ("basic_lift",), writer), *_strength_damage(sheet, writer)], " · "),
        load_line(state, writer, bool(lift)) if sheet.load else [],
        ailments(state, writer),
        skills and writer.say("*Skills*: {skills}", skills=skills),
        spells and writer.say("*Spells*: {spells}", spells=spells),
        weapons and joined([writer.say("*Weapons*"), weapons]),
    ]


def _d20_lines(sheet: Sheet, writer: Writer) -> list[Text]:
    state = sheet.state
    return [
        pools_line(state, writer),
        _attributes(sheet, [key for key in sheet.attributes if key != "hp"], writer),
        fitted([_trait(trait, writer) for trait in sheet.traits], writer, 2 * LIST_ROOM),
        fitted([_weapon(weapon, sheet, writer) for weapon in sheet.weapons], writer, separator="\n"),
        load_line(state, writer, encumbers=False) if sheet.load else [],
    ]


def _usual(sheet: Sheet, key: str) -> tuple[None, int | None]:
    """A sense or a Fright Check is worth a place only where it differs from what it derives from."""
    return None, level_of("will" if key == "fright" else "per", sheet.attributes)


def _attributes(sheet: Sheet, keys: Iterable[str], writer: Writer) -> Text:
    known = [_attribute(key, value, writer) for key in keys if (value := value_of(key, sheet.attributes)) is not None]
    return fitted(known, writer, LIST_ROOM // 4, " · ")


def _attribute(key: str, value: float, writer: Writer) -> str:
    shown = kilos(value, writer) if key == "basic_lift" else writer.number(value)
    return f"{trait_name(key, writer)} {shown}"


def _strength_damage(sheet: Sheet, writer: Writer) -> list[Text]:
    st = level_of("st", sheet.attributes) or 0
    damages = (
        ("thrust", sheet.thrust or strength_damage(st, "thrust")),
        ("swing", sheet.swing or strength_damage(st, "swing")),
    )
    return [[Span(f"{trait_name(kind, writer)} {clipped_name(str(dice))}")] for kind, dice in damages if dice]


def _traits(sheet: Sheet, kind: str, writer: Writer) -> Text:
    traits = sorted((trait for trait in sheet.traits if trait.kind == kind), key=lambda trait: fold(trait.title))
    return fitted([_trait(trait, writer) for trait in traits], writer)


def _trait(trait: Trait, writer: Writer) -> str:
    # A skill remembered from a feat was never spelled out, so it is named by its key.
    name = trait_name(trait.key, writer) if trait.title == trait.key else clipped_name(trait.title)
    return f"{name} {signed(trait.level) if trait.kind == 'bonus' else writer.number(trait.level)}"


def _weapon(weapon: Weapon, sheet: Sheet, writer: Writer) -> str:
    title = clipped_name(weapon.title)
    if weapon.level is not None:
        title += f" {signed(weapon.level) if sheet.system == 'd20' else weapon.level}"
    defenses = [_attribute(key, value, writer) for key in ("parry", "block") if (value := getattr(weapon, key))]
    parts = [title, damage_text(weapon, writer), *defenses]
    return "• " + " · ".join(filter(None, parts))


def _rejected(result: SheetRejected, writer: Writer, speaker: str) -> Explanation:
    cause, part = result.problem.cause, clipped_name(result.problem.part)
    text = writer.say(_REJECTED[cause], part=part, megabytes=FILE_BYTES // 2**20, limit=SHEET_ENTRIES)
    return Explanation(joined([text, [] if cause == "no_file" else writer.say("No sheet was changed.")]))


def _level_offer(result: LevelOffered, writer: Writer, speaker: str) -> Explanation:
    text = writer.say("💾 Shall I keep {values} for next time? `/remember`", values=values_text(result.values, writer))
    return Explanation(text, (Button(writer.term("💾 Remember"), writer.term("/remember")),))


def _damage_offer(result: DamageOffered, writer: Writer, speaker: str) -> Explanation:
    weapons = result.weapons[:_MOST_BUTTONS]
    damages = [f"{clipped_name(weapon.title)} {damage_text(weapon, writer)}" for weapon in weapons]
    buttons = pressable(
        Button(f"⚔️ {damage_text(weapon, writer)}", plain_text(writer.say("roll damage {weapon}", weapon=weapon.title)))
        for weapon in dict.fromkeys(weapons)
    )
    return Explanation(writer.say("⚔️ Damage: {damage}", damage=fitted(damages, writer, LIST_ROOM // 3)), buttons)


WORDING = Wording(
    replies={
        SheetShown: _sheet,
        LevelShown: _level,
        StateShown: _state,
        SheetNoted: _note,
        SheetsImported: _imported,
        ImportRemarks: _remarks,
        SheetList: _list,
        SheetRejected: _rejected,
        LevelOffered: _level_offer,
        DamageOffered: _damage_offer,
    }
)
