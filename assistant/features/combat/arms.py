"""Which weapon an attack is made with, and with what skill."""

import re

from msgspec.structs import replace

from assistant.features.combat.fighters import which
from assistant.features.combat.results import Objected
from assistant.language.arms import (
    SHOOTING_BULLETS,
    gun_type,
    is_of_kind,
    is_ranged,
    kind_of_blow,
    only_adds,
    skill_for,
    weapons_of_kind,
)
from assistant.language.scanner import scan
from assistant.language.skills import mixed
from assistant.model.names import fold
from assistant.model.requests import Check
from assistant.model.sheet import Sheet, Trait, Weapon
from assistant.model.table_state import Character
from assistant.play.exchange import Exchange, Refusal
from assistant.play.levels import mentions, skill_of, weapons_called
from assistant.rules.attacks import UNARMED_ADDS, may_aim_at
from assistant.rules.character import level_of
from assistant.rules.defenses import FENCING_SKILLS
from assistant.rules.skills import DEFENSE_SKILLS, RANGED_SKILLS, UNARMED, is_an_attack
from assistant.rules.strength import strength_damage
from assistant.rules.wounds import harm_of

_DIVISOR = re.compile(r"\S*?\d*d\S* ?\((\d{1,3}(?:[.,]\d{1,2})?)\)")
_USUAL_HARM = {"thrust": "imp", "swing": "cut"}
_STRIKING = ("brawling", "karate", "boxing")


def fitting_skills(sheet: Sheet, weapon: Weapon) -> list[Trait]:
    """The sheet's skills that a weapon could be used with: by what it is, or else all that are left for it."""
    if skill := skill_of(sheet, weapon):
        return _for_that_gun(weapon, [each for each in sheet.traits if each.key == skill])
    if is_of_kind(weapon, "natural") or is_of_kind(weapon, "body"):
        return [each for key in _STRIKING for each in sheet.traits if each.key == key][:1]
    if named := _skill_in(weapon.name):
        own = [each for each in sheet.traits if each.key == named]
        return _for_that_gun(weapon, own) or (_spare_swords(sheet) if named == "broadsword" else [])
    blow = kind_of_blow(sheet, weapon)
    if blow == "bullet" or gun_type(weapon.name) or (blow == "melee" and harm_of(weapon.damage).startswith("pi")):
        return _for_that_gun(weapon, [each for each in sheet.traits if each.key in SHOOTING_BULLETS])
    taken = {skill_of(sheet, each) or _skill_in(each.name) for each in sheet.weapons} | {*UNARMED, *SHOOTING_BULLETS}
    keys = {"melee": DEFENSE_SKILLS["parry"], "thrown": ("thrown weapon",)}.get(blow, RANGED_SKILLS)
    return [each for each in sheet.traits if each.key in keys and each.key not in taken]


def _spare_swords(sheet: Sheet) -> list[Trait]:
    """People call any sword a sword, whatever its skill."""
    taken = {skill_of(sheet, each) or _skill_in(each.name) for each in sheet.weapons}
    return [each for each in sheet.traits if each.key.endswith("sword") and each.key not in taken]


def _skill_in(name: str) -> str:
    """The skill that "rusty knife" or "arco lungo" names."""
    tokens = scan(name)
    keys = (mixed("skills").longest(tokens, at)[0] for at in range(len(tokens)))
    return next((key for key in keys if key and is_an_attack(key)), "")


def _for_that_gun(weapon: Weapon, skills: list[Trait]) -> list[Trait]:
    """Guns (Pistol) for a revolver, and never Guns (Shotgun)."""
    kind = gun_type(weapon.name)
    same = [each for each in skills if gun_type(each.title) == kind]
    return (same or [each for each in skills if not gun_type(each.title)]) if kind else skills


def _wielded_with(sheet: Sheet, name: str, key: str) -> list[Weapon]:
    """Those that a skill's name stands for: "my bow" for a Shortbow, "her staff" for a Quarterstaff."""
    if key in UNARMED:
        return []
    skill = key if any(each.key == key for each in sheet.traits) else ""
    free = [each for each in sheet.weapons if not skill_of(sheet, each) and _skill_in(each.name) in ("", key)]
    alike = [each for each in free if _skill_in(each.name) or fold(each.name).endswith(fold(name))]
    fitting = [w for w in free if w.level is None and {each.key for each in fitting_skills(sheet, w)} == {key}]
    return [replace(each, skill=skill) for each in alike or fitting]


def natural_weapons(sheet: Sheet, part: str) -> list[Weapon]:
    return [each for each in sheet.weapons if is_of_kind(each, part)]


def is_fencing(sheet: Sheet, weapon: Weapon) -> bool:
    return weapon.parry_kind == "F" or skill_for(sheet, weapon) in FENCING_SKILLS


def divisor_of(damage: str) -> float:
    found = _DIVISOR.match(damage)
    return (found and float(found[1].replace(",", "."))) or 1


class Wish:
    """What the words of an attack say about its weapon."""

    def __init__(self, check: Check, manner: str = "", usage: str = "", location: str = "torso") -> None:
        self.name, self.key, self.manner, self.usage, self.location = check.name, check.key, manner, usage, location


def weapon_for(wish: Wish, character: Character, last: str, exchange: Exchange) -> Weapon:
    """The one named, else the last one used, else the only one. Of its uses, the first that fits."""
    sheet = character.sheet
    if wish.name:
        weapons = weapons_called(sheet, wish.name, wish.key) or [w for w in sheet.weapons if w.skill == wish.key]
        weapons = weapons or weapons_of_kind(sheet, wish.name) or _wielded_with(sheet, wish.name, wish.key)
        weapons = weapons or [each for each in sheet.weapons if wish.key and skill_for(sheet, each) == wish.key]
        weapons = weapons or _loosely_called(sheet, wish.name, wish.key)
        weapons = weapons or [_bare_hands(sheet, wish.key) if wish.key in UNARMED else Weapon(wish.name)]
    else:
        weapons = _at_hand(sheet, wish.manner)
    if wish.manner in ("shot", "melee"):
        fitting = [each for each in weapons if is_ranged(sheet, each) == (wish.manner == "shot")]
        learned = [
            Weapon(each.name)
            for each in sheet.traits
            if each.key in DEFENSE_SKILLS["parry"] and each.key not in UNARMED
        ]
        weapons = fitting or (learned if wish.manner == "melee" and not wish.name else []) or weapons
    weapons = [each for each in weapons if fold(each.name) == fold(last)] or weapons
    if not weapons:
        raise Refusal(Objected("no_weapons", sheet.name))
    if len({fold(each.name) for each in weapons}) > 1:
        raise which("which_attack", (each.name for each in weapons), exchange)
    usages = mixed("usage", wish.usage).meanings if wish.usage else ()
    by_name = [each for each in weapons if any(mentions(each.usage, usage) for usage in usages)]
    weapons = by_name or [each for each in weapons if harm_of(each.damage) == _USUAL_HARM.get(wish.usage)] or weapons
    return next((each for each in weapons if may_aim_at(wish.location, harm_of(each.damage))), weapons[0])


def _loosely_called(sheet: Sheet, name: str, key: str) -> list[Weapon]:
    """A Spada corta is "la spada" to whoever has not learned Spada."""
    if any(each.key == key for each in sheet.traits):
        return []
    kin = (name, *(each.name for each in sheet.traits if key == "broadsword" and each.key.endswith("sword")))
    return [each for each in sheet.weapons if any(mentions(each.name, fold(word)) for word in kin)]


def _at_hand(sheet: Sheet, manner: str) -> list[Weapon]:
    held = [each for each in sheet.weapons if not each.stowed and skill_for(sheet, each) != "shield"]
    held = [each for each in held if sheet.system == "gurps" or not only_adds(each)]
    natural = [each for each in held if skill_for(sheet, each) in UNARMED or is_of_kind(each, "body")]
    if manner == "unarmed" and sheet.system == "gurps":
        skills = sorted((each for each in sheet.traits if each.key in UNARMED), key=lambda each: -each.level)
        return natural[:1] or [_bare_hands(sheet, skills[0].key if skills else "dx")]
    armed = [each for each in held if each not in natural] or held
    return armed or [Weapon(each.name) for each in sheet.traits if is_an_attack(each.key)]


def _bare_hands(sheet: Sheet, skill: str) -> Weapon:
    thrust = strength_damage(level_of("st", sheet.attributes) or 0, "thrust")
    name = next((each.name for each in sheet.traits if each.key == skill), "")
    return Weapon(name, damage=f"{thrust.plus(UNARMED_ADDS)} cr" if thrust else "", skill=skill)


def weapon_check(check: Check, weapon: Weapon, sheet: Sheet) -> Check:
    """A typed level comes first, then the weapon's own, then the one skill that fits it. Else the sheet fills it in."""
    skill = skill_for(sheet, weapon)
    levels = {each.level for each in sheet.traits if each.key == skill}
    level = check.level if check.level is not None or levels == {weapon.level} else weapon.level
    if level is None and len(levels) != 1 and weapon in sheet.weapons:
        fitting = fitting_skills(sheet, weapon)
        if len({each.key for each in fitting}) == 1:
            skill, level = fitting[0].key, None if fitting[1:] else fitting[0].level
    return Check(
        weapon.name, skill, level, check.modifiers, check.notes, sheet.name, cap=check.cap, thrown=check.thrown
    )
