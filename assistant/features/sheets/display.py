"""Lays a sheet out: the whole on one phone screen, and each of its lists on a page of its own."""

from collections.abc import Iterable

from assistant.features.sheets.values import Part
from assistant.language.skills import keys_of
from assistant.model.messages import Button
from assistant.model.names import fold
from assistant.model.sheet import EVERYWHERE, KNOWN_SPELL, OLD_ARMOR_KEYS, Advantage, Sheet, Trait, Weapon
from assistant.model.text import Span, Text, plain_text
from assistant.replies.explanation import pressable
from assistant.replies.fitting import clipped_name
from assistant.replies.lists import LIST_ROOM, PAGE_ROOM, fitted
from assistant.replies.measures import kilos
from assistant.replies.names import damage_text, location_name, trait_name
from assistant.replies.state import ailments, load_line, pace_line, pools_line, states_text
from assistant.replies.writer import Writer, joined, later, signed
from assistant.rules.character import FIGURES, PRIMARY, SAVE, SCORES, SENSES, level_of, value_of
from assistant.rules.strength import strength_damage
from assistant.rules.wounds import LOCATIONS, SKULL_DR

_SUMMARY_ROOM = 170
_ELSEWHERE, _SAVE, _COST = later("elsewhere"), later("save"), later("cost")
_PARTS: dict[Part, str] = {
    "skills": later("Skills"),
    "spells": later("Spells"),
    "advantages": later("Advantages and disadvantages"),
    "weapons": later("Weapons"),
}
_BUTTONS: dict[Part, str] = _PARTS | {"advantages": later("Advantages")}
_WEAPON_FIGURES = {
    "reach": later("Reach"),
    "accuracy": later("Acc"),
    "range": later("Range"),
    "rate_of_fire": later("RoF"),
    "recoil": later("Rcl"),
    "bulk": later("Bulk"),
}


def summary(sheet: Sheet, writer: Writer) -> Text:
    lines = _gurps_lines(sheet, writer) if sheet.system == "gurps" else _d20_lines(sheet, writer)
    if sheet.points:
        unspent = later("XP {points}") if sheet.system == "d20" else later("Unspent points {points}")
        lines.append(writer.say(unspent, points=sheet.points))
    for part, title in _PARTS.items():
        entries = _entries(sheet, part, writer, is_brief=True)
        listed = fitted(entries, writer, _SUMMARY_ROOM, "\n" if part == "weapons" else ", ")
        heading = [Span(writer.term(title), "bold")]
        lines.append(listed and joined([heading, listed], "\n" if part == "weapons" else ": "))
    return joined(lines)


def buttons(sheet: Sheet, writer: Writer) -> tuple[Button, ...]:
    held = [part for part in _PARTS if _entries(sheet, part, writer, is_brief=True)]
    return pressable(Button(writer.term(_BUTTONS[part]), writer.command(f"{part} {sheet.name}")) for part in held)


def page(sheet: Sheet, part: Part, writer: Writer) -> Text:
    entries = _entries(sheet, part, writer, is_brief=False)
    listed = fitted(entries, writer, PAGE_ROOM, "\n" if part == "weapons" else ", ")
    heading = [Span("📜 "), Span(sheet.name, "bold"), Span(f" · {writer.term(_PARTS[part])}")]
    armor = _armor(sheet, writer, is_brief=False) if part == "weapons" else []
    return joined([heading, listed or writer.say("There are none on the sheet."), armor])


def values_text(values: Sheet, writer: Writer) -> Text:
    """Only what a message stated."""
    entries = [
        plain_text(writer.say("Hit points *{points}*", points=writer.number(value)))
        if key == "hp" and values.system == "d20"
        else _attribute(key, value, writer)
        for key, value in values.attributes.items()
    ]
    entries += ["".join(span.text for span in _armor(values, writer, is_brief=False))] if values.armor else []
    armed = {(each.name, each.level) for each in values.weapons}
    entries += [_trait(each, writer, is_brief=False) for each in values.traits if (each.name, each.level) not in armed]
    entries += map(_advantage, values.advantages)
    entries += [_weapon(weapon, values, writer, is_brief=False) for weapon in values.weapons]
    entries += [f"{trait_name(kind, writer)} {dice}" for kind in ("thrust", "swing") if (dice := getattr(values, kind))]
    return fitted(entries, writer)


def _entries(sheet: Sheet, part: Part, writer: Writer, is_brief: bool) -> list[str]:
    if part == "weapons":
        return [f"• {_weapon(weapon, sheet, writer, is_brief)}" for weapon in sheet.weapons]
    if part == "advantages":
        return [_advantage(each) for each in sheet.advantages if each.key != KNOWN_SPELL]
    if part == "spells" and (known := [each.name for each in sheet.advantages if each.key == KNOWN_SPELL]):
        return known
    shown_above = (*OLD_ARMOR_KEYS, "armor_class", *(key for key in SCORES if SCORES[key] in sheet.attributes))
    traits = [
        each for each in sheet.traits if (each.kind == "spell") == (part == "spells") and each.key not in shown_above
    ]
    traits = [each for each in traits if not _only_repeats_a_weapon(each, sheet)]
    if sheet.system == "gurps":
        traits.sort(key=lambda trait: fold(trait.title))
    return [_trait(trait, writer, is_brief) for trait in traits]


def _only_repeats_a_weapon(trait: Trait, sheet: Sheet) -> bool:
    is_a_skill = trait.kind == "spell" or (sheet.system == "gurps" and trait.key in keys_of("skills"))
    return not is_a_skill and any((each.name, each.level) == (trait.name, trait.level) for each in sheet.weapons)


def _capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def _gurps_lines(sheet: Sheet, writer: Writer) -> list[Text]:
    state = sheet.state
    others = [key for key in (*SENSES, "fright") if sheet.attributes.get(key) not in _usual(sheet, key)]
    defenses = _attributes(sheet, ("parry", "block"), writer)
    return [
        _attributes(sheet, PRIMARY, writer),
        joined([pools_line(state, writer), states_text(sheet, writer)], " · "),
        _attributes(sheet, ("will", "per", *others), writer),
        joined([_attributes(sheet, ("basic_speed",), writer), pace_line(state, writer), defenses], " · "),
        joined([_armor(sheet, writer, is_brief=True), _attributes(sheet, FIGURES[::-1], writer)], " · "),
        joined([_attributes(sheet, ("basic_lift",), writer), *_strength_damage(sheet, writer)], " · "),
        load_line(state, writer, bool(value_of("basic_lift", sheet.attributes))) if sheet.load else [],
        ailments(state, writer),
    ]


def _d20_lines(sheet: Sheet, writer: Writer) -> list[Text]:
    state, armor_class = sheet.state, sheet.armor_class
    armor = [] if armor_class is None else [Span(_attribute("armor_class", armor_class, writer))]
    return [
        joined([pools_line(state, writer), armor, states_text(sheet, writer)], " · "),
        _attributes(sheet, [key for key in sheet.attributes if key != "hp"], writer),
        load_line(state, writer, encumbers=False) if sheet.load else [],
    ]


def _armor(sheet: Sheet, writer: Writer, is_brief: bool) -> Text:
    """The torso's, and then the locations that differ."""

    def figures(location: str) -> str:
        return "/".join(str(each + SKULL_DR * (location == "skull")) for each in sheet.armor_on(location))

    torso = sheet.armor_on("torso")
    if not (sheet.armor or any(torso)):
        return []
    usual = sheet.armor.get(EVERYWHERE, torso)
    differing: dict[str, list[str]] = {}
    for location in [each for each in LOCATIONS if each in sheet.armor and sheet.armor[each] != torso]:
        differing.setdefault(figures(location), []).append(location_name(location, writer))
    is_all_over = usual == torso and (EVERYWHERE in sheet.armor or not sheet.armor) and not differing
    first = f"{trait_name('dr', writer)} {figures('torso')}" + (
        "" if is_all_over else f" ({location_name('torso', writer)})"
    )
    rest = [f"{dr} ({', '.join(places)})" for dr, places in differing.items() if not is_brief or len(sheet.armor) < 4]
    rest += [] if usual == torso else [f"{'/'.join(map(str, usual))} ({writer.term(_ELSEWHERE)})"]
    return [Span(", ".join([first, *rest]))]


def _usual(sheet: Sheet, key: str) -> tuple[None, int | None]:
    """A sense or a Fright Check is worth a place only where it differs from what it derives from."""
    return None, level_of("will" if key == "fright" else "per", sheet.attributes)


def _attributes(sheet: Sheet, keys: Iterable[str], writer: Writer) -> Text:
    known = [_attribute(key, value, writer) for key in keys if (value := value_of(key, sheet.attributes)) is not None]
    return fitted(known, writer, LIST_ROOM // 4, " · ")


def _attribute(key: str, value: float, writer: Writer) -> str:
    shown = kilos(value, writer) if key == "basic_lift" else signed(int(value)) if key == "sm" else writer.number(value)
    return f"{trait_name(key, writer)} {shown}"


def _strength_damage(sheet: Sheet, writer: Writer) -> list[Text]:
    st = level_of("st", sheet.attributes) or 0
    damages = (
        ("thrust", sheet.thrust or strength_damage(st, "thrust")),
        ("swing", sheet.swing or strength_damage(st, "swing")),
    )
    return [[Span(f"{trait_name(kind, writer)} {clipped_name(str(dice))}")] for kind, dice in damages if dice]


def _trait(trait: Trait, writer: Writer, is_brief: bool) -> str:
    # A skill remembered from a feat was never spelled out, so it is named by its key.
    is_a_key = trait.title == trait.key and any(trait.key in keys_of(each) for each in ("skills", "d20", "attributes"))
    name = trait_name(trait.key, writer) if is_a_key else _capitalised(clipped_name(trait.title))
    name += f" ({writer.term(_SAVE)})" if trait.key.endswith(SAVE) else ""
    cost = f" ({writer.term(_COST)} {clipped_name(trait.cost)})" if trait.cost and not is_brief else ""
    return f"{name} {signed(trait.level) if trait.kind == 'bonus' else writer.number(trait.level)}{cost}"


def _advantage(advantage: Advantage) -> str:
    level = "" if advantage.level is None else f" {advantage.level}"
    return clipped_name(advantage.title) + level + (f" ({advantage.self_control})" if advantage.self_control else "")


def _weapon(weapon: Weapon, sheet: Sheet, writer: Writer, is_brief: bool) -> str:
    title = _capitalised(clipped_name(weapon.title))
    if weapon.level is not None:
        title += f" {'/'.join(map(signed, (weapon.level, *weapon.further))) if sheet.system == 'd20' else weapon.level}"
    parts = [title, damage_text(weapon.damage, writer)]
    parts += [_attribute("parry", weapon.parry, writer) + weapon.parry_kind] if weapon.parry else []
    parts += [_attribute("block", weapon.block, writer)] if weapon.block else []
    ranges = "/".join(str(each) for each in (weapon.half_range, weapon.max_range) if each)
    for field, name in () if is_brief else _WEAPON_FIGURES.items():
        if (value := ranges if field == "range" else getattr(weapon, field)) not in (None, ""):
            parts.append(
                f"{writer.term(name)} {clipped_name(value) if isinstance(value, str) else writer.number(value)}"
            )
    return " · ".join(filter(None, [*parts, writer.term("put away") if weapon.stowed else ""]))
