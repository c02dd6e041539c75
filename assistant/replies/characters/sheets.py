"""Shows a sheet, and tells what became of one."""

import re
from collections.abc import Iterable

from assistant.model.character_results import (
    ImportRemarks,
    LevelShown,
    Listed,
    SheetList,
    SheetNoted,
    SheetShown,
    SheetsImported,
)
from assistant.model.messages import Button
from assistant.model.names import fold
from assistant.model.sheet import Sheet, Trait, Weapon
from assistant.model.text import Span, Text
from assistant.replies.characters.lists import LIST_ROOM, PAGE_ROOM, fitted
from assistant.replies.characters.state import ailments, load_line, pace_line, pools_line
from assistant.replies.explanation import Explanation, explain, pressable
from assistant.replies.fitting import clipped_name
from assistant.replies.game import trait_name
from assistant.replies.game.checks import base_text
from assistant.replies.measures import kilos
from assistant.replies.voice import Voice, joined, later, signed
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


def damage_text(weapon: Weapon, voice: Voice) -> str:
    return _DAMAGE_TYPE.sub(lambda found: voice.word(_DAMAGE_TYPES[found[1]]), clipped_name(weapon.damage))


def values_text(values: Sheet, voice: Voice) -> Text:
    """Only what a message stated."""
    entries = [_attribute(key, value, voice) for key, value in values.attributes.items()]
    entries += [_trait(trait, voice) for trait in values.traits]
    entries += [_weapon(weapon, values, voice) for weapon in values.weapons]
    entries += [f"{trait_name(kind, voice)} {dice}" for kind in ("thrust", "swing") if (dice := getattr(values, kind))]
    return fitted(entries, voice)


@explain.register
def _sheet(result: SheetShown, voice: Voice, speaker: str) -> Explanation:
    sheet = result.sheet
    if result.event == "changed":
        values = values_text(result.values, voice) if result.values else []
        sentence = later("📜 *{name}* now has: {values}") if values else later("📜 The sheet of *{name}* is saved.")
        return Explanation(voice.say(sentence, name=sheet.name, values=values))
    tags = ([Span("d20")] if sheet.system == "d20" else [], voice.say("NPC") if result.npc else [])
    heading = joined([voice.say(_HEADINGS[result.event], name=sheet.name), *tags], " · ")
    body = joined(_gurps_lines(sheet, voice) if sheet.system == "gurps" else _d20_lines(sheet, voice))
    if not body:
        body = voice.say("It is empty. Fill it in like this: `sheet {name}: ST 11, DX 13, Stealth 12`", name=sheet.name)
    return Explanation(joined([heading, body]))


@explain.register
def _level(result: LevelShown, voice: Voice, speaker: str) -> Explanation:
    level = base_text(result.default, voice) if result.default else values_text(result.values, voice)
    return Explanation([Span(f"📜 {result.values.name} · "), *level])


@explain.register
def _note(result: SheetNoted, voice: Voice, speaker: str) -> Explanation:
    sentence = later("📜 *{name}* is now in play.") if result.event == "switched" and not speaker else None
    text = voice.say(sentence or _NOTES[result.event], name=result.name, detail=result.detail, player=speaker)
    if result.event != "deleted":
        return Explanation(text)
    # Without the name it would take back the latest change of whoever presses it.
    undo = Button(voice.word("↩️ Undo"), voice.word("/undo") + f" {result.name}")
    return Explanation(text, pressable([undo]))


@explain.register
def _imported(result: SheetsImported, voice: Voice, speaker: str) -> Explanation:
    return Explanation(voice.say("📜 Sheets imported: {names}", names=fitted(result.names, voice)))


@explain.register
def _remarks(result: ImportRemarks, voice: Voice, speaker: str) -> Explanation:
    lines = []
    if result.derived:
        lines.append(voice.say("The file does not record Basic Lift, damage or Dodge, so I derived them."))
    if result.skipped:
        names = fitted([clipped_name(name) for name in result.skipped], voice, LIST_ROOM // 5)
        lines.append(voice.say("Left out, for lack of a level: {names}", names=names))
    return Explanation(joined(lines))


@explain.register
def _list(result: SheetList, voice: Voice, speaker: str) -> Explanation:
    if not result.characters:
        return Explanation(voice.say("No sheets yet. Write one like this: `sheet Mira: ST 11, DX 13, Stealth 12`"))
    lines = [_listed(character, voice) for character in result.characters]
    return Explanation(joined([voice.say("📜 *Sheets*"), fitted(lines, voice, PAGE_ROOM, "\n")]))


def _listed(character: Listed, voice: Voice) -> str:
    if character.player is None:
        return f"🎭 {character.name}"
    mark = "▶️" if character.in_play else "▫️"
    return f"{mark} {character.name} ({character.player})" if character.player else f"{mark} {character.name}"


def _gurps_lines(sheet: Sheet, voice: Voice) -> list[Text]:
    state = sheet.state
    lift = value_of("basic_lift", sheet.attributes)
    others = [key for key in (*SENSES, "fright") if sheet.attributes.get(key) not in _usual(sheet, key)]
    defenses = _attributes(sheet, ("parry", "block"), voice)
    skills, spells = (_traits(sheet, kind, voice) for kind in ("skill", "spell"))
    weapons = fitted([_weapon(weapon, sheet, voice) for weapon in sheet.weapons], voice, separator="\n")
    return [
        _attributes(sheet, PRIMARY, voice),
        pools_line(state, voice),
        _attributes(sheet, ("will", "per", *others), voice),
        joined([_attributes(sheet, ("basic_speed",), voice), pace_line(state, voice), defenses], " · "),
        joined([_attributes(sheet, ("basic_lift",), voice), *_strength_damage(sheet, voice)], " · "),
        load_line(state, voice, bool(lift)) if sheet.load else [],
        ailments(state, voice),
        skills and voice.say("*Skills*: {skills}", skills=skills),
        spells and voice.say("*Spells*: {spells}", spells=spells),
        weapons and joined([voice.say("*Weapons*"), weapons]),
    ]


def _d20_lines(sheet: Sheet, voice: Voice) -> list[Text]:
    state = sheet.state
    return [
        pools_line(state, voice),
        _attributes(sheet, [key for key in sheet.attributes if key != "hp"], voice),
        fitted([_trait(trait, voice) for trait in sheet.traits], voice, 2 * LIST_ROOM),
        fitted([_weapon(weapon, sheet, voice) for weapon in sheet.weapons], voice, separator="\n"),
        load_line(state, voice, encumbers=False) if sheet.load else [],
    ]


def _usual(sheet: Sheet, key: str) -> tuple[None, int | None]:
    """A sense or a Fright Check is worth a place only where it differs from what it derives from."""
    return None, level_of("will" if key == "fright" else "per", sheet.attributes)


def _attributes(sheet: Sheet, keys: Iterable[str], voice: Voice) -> Text:
    known = [_attribute(key, value, voice) for key in keys if (value := value_of(key, sheet.attributes)) is not None]
    return fitted(known, voice, LIST_ROOM // 4, " · ")


def _attribute(key: str, value: float, voice: Voice) -> str:
    shown = kilos(value, voice) if key == "basic_lift" else voice.number(value)
    return f"{trait_name(key, voice)} {shown}"


def _strength_damage(sheet: Sheet, voice: Voice) -> list[Text]:
    st = level_of("st", sheet.attributes) or 0
    damages = (
        ("thrust", sheet.thrust or strength_damage(st, "thrust")),
        ("swing", sheet.swing or strength_damage(st, "swing")),
    )
    return [[Span(f"{trait_name(kind, voice)} {clipped_name(str(dice))}")] for kind, dice in damages if dice]


def _traits(sheet: Sheet, kind: str, voice: Voice) -> Text:
    traits = sorted((trait for trait in sheet.traits if trait.kind == kind), key=lambda trait: fold(trait.title))
    return fitted([_trait(trait, voice) for trait in traits], voice)


def _trait(trait: Trait, voice: Voice) -> str:
    # A skill remembered from a feat was never spelled out, so it is named by its key.
    name = trait_name(trait.key, voice) if trait.title == trait.key else clipped_name(trait.title)
    return f"{name} {signed(trait.level) if trait.kind == 'bonus' else voice.number(trait.level)}"


def _weapon(weapon: Weapon, sheet: Sheet, voice: Voice) -> str:
    title = clipped_name(weapon.title)
    if weapon.level is not None:
        title += f" {signed(weapon.level) if sheet.system == 'd20' else weapon.level}"
    defenses = [_attribute(key, value, voice) for key in ("parry", "block") if (value := getattr(weapon, key))]
    parts = [title, damage_text(weapon, voice), *defenses]
    return "• " + " · ".join(filter(None, parts))
