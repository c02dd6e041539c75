"""Which weapon an attack is made with, and what kind of weapon it is."""

import re
from typing import Literal

from assistant.features.combat.fighters import which
from assistant.features.combat.values import Objected
from assistant.language.skills import mixed, trait_key
from assistant.model.names import fold
from assistant.model.requests import Check
from assistant.model.sheet import Sheet, Weapon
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
_SHOOTING_BULLETS = ("guns", "gunner", "beam weapons")


def skill_for(sheet: Sheet, weapon: Weapon) -> str:
    return skill_of(sheet, weapon) or trait_key(weapon.name)


def _is_of_kind(weapon: Weapon, kind: str) -> bool:
    return any(mentions(weapon.title, word) for word in mixed("arms", kind).meanings)


def is_ranged(sheet: Sheet, weapon: Weapon) -> bool:
    is_named_so = any(_is_of_kind(weapon, kind) for kind in ("bow", "gun", "thrown"))
    return weapon.is_ranged or skill_for(sheet, weapon) in RANGED_SKILLS or is_named_so


def kind_of_blow(sheet: Sheet, weapon: Weapon) -> Literal["melee", "thrown", "arrow", "bullet"]:
    skill = skill_for(sheet, weapon)
    if not is_ranged(sheet, weapon):
        return "melee"
    if skill == "thrown weapon" or skill in DEFENSE_SKILLS["parry"] or _is_of_kind(weapon, "thrown"):
        return "thrown"
    if skill in _SHOOTING_BULLETS or _is_of_kind(weapon, "gun"):
        return "bullet"
    is_a_bow = skill in RANGED_SKILLS or _is_of_kind(weapon, "bow")
    return "bullet" if not is_a_bow and (weapon.recoil or harm_of(weapon.damage).startswith("pi")) else "arrow"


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
        weapons = weapons or [_bare_hands(sheet, wish.key) if wish.key in UNARMED else Weapon(wish.name)]
    else:
        weapons = _at_hand(sheet, wish.manner)
    if wish.manner in ("shot", "melee"):
        fitting = [each for each in weapons if is_ranged(sheet, each) == (wish.manner == "shot")]
        weapons = fitting or weapons
    weapons = [each for each in weapons if fold(each.name) == fold(last)] or weapons
    if not weapons:
        raise Refusal(Objected("no_weapons", sheet.name))
    if len({fold(each.name) for each in weapons}) > 1:
        raise which("which_attack", (each.name for each in weapons), exchange)
    usages = mixed("usage", wish.usage).meanings if wish.usage else ()
    weapons = [each for each in weapons if any(mentions(each.usage, usage) for usage in usages)] or weapons
    return next((each for each in weapons if may_aim_at(wish.location, harm_of(each.damage))), weapons[0])


def _at_hand(sheet: Sheet, manner: str) -> list[Weapon]:
    held = [each for each in sheet.weapons if not each.stowed and skill_for(sheet, each) != "shield"]
    natural = [each for each in held if skill_for(sheet, each) in UNARMED or _is_of_kind(each, "body")]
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
    """A typed level comes first, then the weapon's own. Failing both, the sheet is left to fill it in."""
    skill = skill_for(sheet, weapon)
    is_a_skill = any(each.key == skill and each.level == weapon.level for each in sheet.traits)
    level = check.level if check.level is not None or is_a_skill else weapon.level
    return Check(
        weapon.name, skill, level, check.modifiers, check.notes, sheet.name, cap=check.cap, thrown=check.thrown
    )
