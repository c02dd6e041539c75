"""What a sheet gives for the name in a roll."""

from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from assistant.model.names import fold
from assistant.model.requests import Modifier, net
from assistant.model.sheet import Sheet, Trait, Weapon
from assistant.play.finding import near_misses
from assistant.rules.character import ATTRIBUTES, SAVE, level_of
from assistant.rules.skills import (
    DEFAULTS,
    DEFENSE_SKILLS,
    ENCUMBRANCE_FACTORS,
    RANGED_SKILLS,
    WITHOUT_DEFAULT,
    defense_from,
)
from assistant.rules.wounds import harm_of

Row = TypeVar("Row", Trait, Weapon)
_SHORTEST_PART_OF_A_NAME = 4
_SENSES = ("vision", "hearing")


class Level(Struct, frozen=True):
    """`name` is the sheet's own, and is empty where the player's spelling says it all."""

    level: int
    name: str = ""
    penalties: tuple[Modifier, ...] = ()


class AmbiguousLevel(Exception):
    """The name fits several rows of the sheet, or none of the specialisations that it has."""

    def __init__(self, levels: list[Level]) -> None:
        self.choices = tuple((level.name, level.level) for level in levels)


def mentions(text: str, key: str) -> bool:
    return bool(key) and f" {key} " in f" {fold(text)} "


def split_name(name: str) -> tuple[str, str]:
    """The folded name, and what it has in brackets."""
    main, _, detail = name.partition("(")
    return fold(main), fold(detail)


def level_on(sheet: Sheet, name: str, key: str) -> Level | None:
    """None for what the character has not learned."""
    main, detail = split_name(name)
    if sheet.system == "gurps" and key in ATTRIBUTES:
        return _defense(sheet, key, name) if key in DEFENSE_SKILLS else _attribute(sheet, key)
    if key.endswith(SAVE):
        saves = [trait for trait in sheet.traits if trait.key == key]
        return Level(saves[0].level) if saves else level_on(sheet, name, key.removesuffix(SAVE))
    whole = fold(name)
    if detail and not any(fold(trait.title) == whole for trait in sheet.traits):
        for weapon in sheet.weapons:
            if weapon.level is not None and fold(weapon.title) == whole:
                return Level(weapon.level)
    if traits := traits_called(sheet, main, key):
        found = _one_trait(sheet, traits, detail)
        is_misspelt = not found.name and main != split_name(traits[0].name)[0] and _misspelt(tuple(traits), main)
        return Level(found.level, traits[0].name, found.penalties) if is_misspelt else found
    if specialised := [trait for trait in sheet.traits if main in _specialised_names(trait)]:
        return _only([_of_trait(sheet, trait, trait.title) for trait in specialised])
    if resisted := [each for each in sheet.advantages if each.self_control and fold(each.name) in (main, key)]:
        return _only(
            [
                Level(each.self_control or 0, each.title)
                for each in resisted
                if mentions(each.detail, detail) or not detail
            ]
            or [Level(resisted[0].self_control or 0, resisted[0].title)]
        )
    known_skill = key in DEFAULTS or key in WITHOUT_DEFAULT
    weapons = [weapon for weapon in weapons_called(sheet, name, key) if weapon.level is not None]
    # A Throwing Knife says nothing of the Throwing skill.
    if weapons := [weapon for weapon in weapons if not known_skill or fold(weapon.name) in (main, key)]:
        levels = {weapon.level for weapon in weapons}
        by_usage = len(levels) > 1 or not mentions(weapons[0].name, main)
        return _only([Level(each.level or 0, each.title if by_usage else each.name) for each in weapons])
    if not known_skill and (misspelt := _misspelt(sheet.traits, main)):
        found = _one_trait(sheet, misspelt, detail)
        return Level(found.level, found.name or misspelt[0].name, found.penalties)
    return None


def traits_called(sheet: Sheet, main: str, key: str) -> list[Trait]:
    return [
        trait
        for trait in sheet.traits
        if trait.key == key or (split_name(trait.name)[0] == main and not trait.key.endswith(SAVE))
    ]


def traits_meant(sheet: Sheet, name: str, key: str) -> list[Trait]:
    """Every specialisation, unless the name has one in brackets."""
    main, detail = split_name(name)
    return [trait for trait in traits_called(sheet, main, key) if detail in ("", fold(trait.specialization))]


def named_alike(sheet: Sheet, name: str) -> list[Trait]:
    """The skills that a name may be short for: "Spada" for "Spada corta", "Sword" for "Shortsword"."""
    main = split_name(name)[0]
    if len(main) < _SHORTEST_PART_OF_A_NAME:
        return []
    return [trait for trait in sheet.traits if mentions(trait.name, main) or fold(trait.name).endswith(main)]


def weapons_called(sheet: Sheet, name: str, key: str = "") -> list[Weapon]:
    """By whole name, else by some of its words, its usage or a near miss. A usage in brackets narrows them down."""
    if not sheet.weapons:
        return []
    main, usage = split_name(name)
    # "Spada" is not short for "Spada corta" where that is a skill of its own.
    others = {fold(trait.name) for trait in sheet.traits if trait.key != key and trait.key in DEFAULTS}
    nameable = [weapon for weapon in sheet.weapons if fold(weapon.name) not in others]
    weapons = (
        [weapon for weapon in sheet.weapons if fold(weapon.title) == fold(name)]
        or [weapon for weapon in sheet.weapons if fold(weapon.name) in (main, key)]
        or [weapon for weapon in nameable if mentions(weapon.name, main) or mentions(weapon.name, key)]
        or [weapon for weapon in sheet.weapons if main and fold(weapon.usage) == main]
        or _misspelt(sheet.weapons, main)
    )
    return [weapon for weapon in weapons if mentions(weapon.usage, usage)] or weapons


def encumbrance_penalty(sheet: Sheet, key: str, factor: int | None = None) -> tuple[Modifier, ...]:
    if factor is None:
        factor = ENCUMBRANCE_FACTORS.get(key, 0)
    if not (factor and sheet.load):
        return ()
    counted = sheet if key == "dodge" else replace(sheet, load=max(0, sheet.load - sheet.load_skills_ignore))
    penalty = factor * counted.state.encumbrance
    return (Modifier(-penalty, rule="encumbrance"),) if penalty else ()


def _attribute(sheet: Sheet, key: str) -> Level | None:
    level = level_of(key, sheet.attributes)
    if level is not None and key in _SENSES and key not in sheet.attributes:
        level += sum(each.level or 1 for each in sheet.advantages if each.key == f"acute_{key}")
    if level is None or key != "dodge":
        return None if level is None else Level(level)
    state = sheet.state
    bonuses = _defense_bonuses(sheet, key in sheet.attributes)
    lost_to_wounds = level - state.encumbrance + net(bonuses) - (state.dodge or 0)
    wounds = (Modifier(-lost_to_wounds, rule="wounds"),) if lost_to_wounds else ()
    return Level(level, penalties=encumbrance_penalty(sheet, key, 1) + wounds + bonuses)


def _defense_bonuses(sheet: Sheet, is_stated: bool) -> tuple[Modifier, ...]:
    reflexes, shield = sheet.defense_bonuses(is_stated)
    return tuple(
        each for each in (Modifier(reflexes, rule="combat_reflexes"), Modifier(shield, rule="db")) if each.value
    )


def _defense(sheet: Sheet, key: str, name: str) -> Level | None:
    """With the weapon or skill in brackets, else the best. A value on the sheet stands for the best one."""
    defense, wanted = name.partition("(")[0].strip(), split_name(name)[1]
    options = means_of_defense(sheet, key, wanted)
    fitting = [option for option in options if not wanted or mentions(option.name, wanted)]
    chosen = max(fitting, key=lambda option: (option.is_stated, option.level), default=None)
    stated = level_of(key, sheet.attributes)
    is_the_best = chosen and not chosen.is_stated and chosen.level == max(each.level for each in options)
    if stated is not None and (not wanted or is_the_best):
        return Level(stated, "", _defense_bonuses(sheet, True))
    if chosen is None:
        return None
    return Level(
        chosen.level, f"{defense} ({chosen.name})" if defense else "", _defense_bonuses(sheet, chosen.is_stated)
    )


class Means(Struct, frozen=True):
    """Something to parry or block with."""

    name: str
    level: int
    is_stated: bool = False


def means_of_defense(sheet: Sheet, key: str, wanted: str = "") -> list[Means]:
    """A weapon that was put away gives none."""
    weapons = [weapon for weapon in sheet.weapons if not weapon.stowed]
    stated = [Means(weapon.name, level, True) for weapon in weapons if (level := getattr(weapon, key)) is not None]
    stowed = {weapon.skill for weapon in sheet.weapons if weapon.stowed} - {weapon.skill for weapon in weapons}
    skills = [
        trait
        for trait in sheet.traits
        if (trait.key in DEFENSE_SKILLS[key] and trait.key not in stowed) or mentions(trait.name, wanted)
    ]
    # An imported weapon says that it cannot parry by having no Parry, beside others that do.
    melee = [each for each in weapons if key == "parry" and not stated and not each.is_ranged]
    by_level = [
        (each.name, level)
        for each in melee
        if skill_of(sheet, each) not in (*RANGED_SKILLS, "shield") and (level := each.level or _own_skill(sheet, each))
    ]
    by_level += [(trait.name, trait.level) for trait in skills]
    return stated + [Means(name, defense_from(level)) for name, level in by_level]


def _own_skill(sheet: Sheet, weapon: Weapon) -> int | None:
    """The level of a hand weapon's skill that the rules do not list, such as Cutlass."""
    skill = skill_of(sheet, weapon)
    is_unlisted = skill and skill not in DEFENSE_SKILLS["parry"] and not harm_of(weapon.damage).startswith("pi")
    return learned(sheet, skill) if is_unlisted else None


def skill_of(sheet: Sheet, weapon: Weapon) -> str:
    """The key of the skill that the weapon is used with: the one that the sheet says, or that shares its name."""
    namesakes = (trait.key for trait in sheet.traits if fold(trait.name) == fold(weapon.name))
    return weapon.skill or next(namesakes, "")


def _one_trait(sheet: Sheet, traits: list[Trait], detail: str) -> Level:
    if not detail:
        traits = [trait for trait in traits if trait.title == trait.name] or traits
        return _only([_of_trait(sheet, trait, trait.title if trait.specialization else "") for trait in traits])
    fitting = (
        [trait for trait in traits if fold(trait.specialization) == detail]
        or [trait for trait in traits if mentions(trait.specialization, detail)]
        or [trait for trait in traits if not trait.specialization]
    )
    if not fitting:
        raise AmbiguousLevel([_of_trait(sheet, trait, trait.title) for trait in traits])
    return _only([_of_trait(sheet, trait, trait.title if len(fitting) > 1 else "") for trait in fitting])


def _of_trait(sheet: Sheet, trait: Trait, name: str) -> Level:
    level = trait.level
    if trait.key == "jumping" and trait.kind == "skill":
        level = max(level, level_of("dx", sheet.attributes) or level)
    return Level(level, name, encumbrance_penalty(sheet, trait.key, trait.encumbrance_factor))


def _only(levels: list[Level]) -> Level:
    first = levels[0]
    if any(other.level != first.level for other in levels):
        raise AmbiguousLevel(levels)
    return first if all(other.name == first.name for other in levels) else Level(first.level, "", first.penalties)


def _specialised_names(trait: Trait) -> tuple[str, ...]:
    return (fold(trait.specialization), fold(trait.title)) if trait.specialization else ()


def _misspelt(rows: tuple[Row, ...], main: str) -> list[Row]:
    near = near_misses(main, {split_name(row.name)[0] for row in rows}) if rows else []
    return [row for row in rows if [split_name(row.name)[0]] == near]


def learned(sheet: Sheet, skill: str) -> int | None:
    return max((trait.level for trait in traits_called(sheet, skill, skill)), default=None)
