"""What kind of weapon a name stands for."""

from functools import lru_cache
from typing import Literal

from assistant.language.scanner import scan
from assistant.language.skills import mixed, trait_key
from assistant.model.sheet import Sheet, Weapon
from assistant.play.levels import mentions, skill_of
from assistant.rules.skills import DEFENSE_SKILLS, RANGED_SKILLS
from assistant.rules.wounds import harm_of

SHOOTING_BULLETS = ("guns", "gunner", "beam weapons")

_GUNS = ("shotgun", "rifle", "pistol")


def skill_for(sheet: Sheet, weapon: Weapon) -> str:
    return skill_of(sheet, weapon) or trait_key(weapon.name)


def is_of_kind(weapon: Weapon, kind: str) -> bool:
    return _names_a(kind, weapon.title)


@lru_cache(maxsize=2048)
def _names_a(kind: str, title: str) -> bool:
    return any(mentions(title, word) for word in mixed("arms", kind).meanings)


def is_ranged(sheet: Sheet, weapon: Weapon) -> bool:
    is_named_so = any(is_of_kind(weapon, kind) for kind in ("bow", "gun", "thrown"))
    return weapon.is_ranged or skill_for(sheet, weapon) in RANGED_SKILLS or is_named_so


def kind_of_blow(sheet: Sheet, weapon: Weapon) -> Literal["melee", "thrown", "arrow", "bullet"]:
    skill = skill_for(sheet, weapon)
    if not is_ranged(sheet, weapon):
        return "melee"
    if skill == "thrown weapon" or skill in DEFENSE_SKILLS["parry"] or is_of_kind(weapon, "thrown"):
        return "thrown"
    if skill in SHOOTING_BULLETS or is_of_kind(weapon, "gun"):
        return "bullet"
    is_a_bow = skill in RANGED_SKILLS or is_of_kind(weapon, "bow")
    return "bullet" if not is_a_bow and (weapon.recoil or harm_of(weapon.damage).startswith("pi")) else "arrow"


def gun_type(name: str) -> str:
    return next((kind for kind in _GUNS if _names_a(kind, name)), "")


def weapons_of_kind(sheet: Sheet, words: str) -> list[Weapon]:
    """Those that "my gun" or "la pistola" may mean, whatever they are called."""
    guns = [each for each in sheet.weapons if kind_of_blow(sheet, each) == "bullet" or gun_type(each.name)]
    if kind := gun_type(words):
        return [each for each in guns if gun_type(each.name) == kind] or [
            each for each in guns if not gun_type(each.name)
        ]
    return guns if is_of_kind(Weapon(words), "gun") else []


def only_adds(weapon: Weapon) -> bool:
    """A rogue's "Sneak attack 1d6" goes on top of another weapon's dice."""
    tokens = scan(weapon.name) if weapon.level is None else []
    return any(mixed("cues", "added_damage").longest(tokens, at)[0] for at in range(len(tokens)))
