"""What each button adds to the draft."""

from collections.abc import Callable
from typing import Any, TypeAlias

from msgspec.structs import replace

from assistant.features.sheets.block import read_block
from assistant.language.skills import trait_key
from assistant.model.sheet import EVERYWHERE, Sheet, Trait, Weapon
from assistant.play.levels import learned
from assistant.replies.writer import later
from assistant.rules.character import PRIMARY, level_of
from assistant.rules.skills import own_attribute
from assistant.rules.strength import strength_damage

Choice: TypeAlias = Callable[[Sheet, str], Sheet]
"""From the draft and the choice's own name, the values to add."""

_TRAINED, _PROFICIENCY = 1, 2


def _build(scores: tuple[int, ...], d20: str) -> Choice:
    def values(draft: Sheet, name: str) -> Sheet:
        if draft.system == "gurps":
            return Sheet("", attributes=dict(zip(PRIMARY, scores, strict=True)))
        return read_block(d20, "en", "", said_d20=True).sheet

    return values


def _modifier(draft: Sheet, key: str) -> int:
    return next((trait.level for trait in draft.traits if trait.key == key), 0)


def _level(draft: Sheet, key: str) -> int:
    if (known := learned(draft, key)) is not None:
        return known
    attribute = own_attribute(key) or "dx"
    if draft.system == "d20":
        return _modifier(draft, {"per": "wisdom", "will": "charisma"}.get(attribute, attribute)) + _PROFICIENCY
    return (level_of(attribute, draft.attributes) or 10) + _TRAINED


def trained(draft: Sheet, name: str) -> Sheet:
    kind: Any = "bonus" if draft.system == "d20" else "skill"
    return Sheet("", draft.system, traits=(Trait(name, trait_key(name), _level(draft, trait_key(name)), kind=kind),))


def _weapon(base: Any, adds: int, harm: str, die: int) -> Choice:
    def values(draft: Sheet, name: str) -> Sheet:
        if draft.system == "d20":
            bonus = max(_modifier(draft, "st"), _modifier(draft, "dx"))
            return Sheet("", "d20", weapons=(Weapon(name, level=bonus + _PROFICIENCY, damage=f"1d{die}{bonus:+}"),))
        damage = strength_damage(min(max(level_of("st", draft.attributes) or 10, 1), 40), base)
        weapon = Weapon(name, level=_level(draft, trait_key(name)), damage=f"{damage and damage.plus(adds)} {harm}")
        return replace(trained(draft, name), weapons=(weapon,))

    return values


def _pistol(draft: Sheet, name: str) -> Sheet:
    if draft.system == "d20":
        return _weapon("thrust", 0, "pi", 10)(draft, name)
    weapon = Weapon(name, level=_level(draft, "guns"), damage="2d pi", accuracy=2)
    return replace(trained(draft, name), weapons=(weapon,))


improvised = _weapon("swing", 0, "cr", 4)


def _armor(dr: int) -> Choice:
    def values(draft: Sheet, name: str) -> Sheet:
        if draft.system == "gurps":
            return Sheet("", armor={EVERYWHERE: (dr,)} if dr else {})
        return Sheet("", "d20", traits=(Trait("AC", "armor_class", 10 + dr + _modifier(draft, "dx")),))

    return values


SKILLS = (
    later("Stealth"),
    later("Climbing"),
    later("Lockpicking"),
    later("Diplomacy"),
    later("First Aid"),
    later("Tracking"),
)
D20_SKILLS = (
    later("Stealth"),
    later("Athletics"),
    later("Perception"),
    later("Persuasion"),
    later("Medicine"),
    later("Arcana"),
)
WITHOUT_A_BUTTON = ("Mace", "Spear", "Staff", "Crossbow")
CHOICES: dict[str, dict[str, Choice]] = {
    "name": {},
    "game": {"GURPS": lambda draft, name: Sheet(""), "d20": lambda draft, name: Sheet("", "d20")},
    "build": {
        later("Strong"): _build((13, 11, 9, 12), "Str 16, Dex 12, Con 14, Int 8, Wis 10, Cha 10, HP 12"),
        later("Nimble"): _build((10, 13, 10, 11), "Str 10, Dex 16, Con 12, Int 12, Wis 10, Cha 10, HP 9"),
        later("Clever"): _build((9, 10, 13, 11), "Str 8, Dex 12, Con 10, Int 16, Wis 14, Cha 10, HP 7"),
        later("A bit of everything"): _build((11, 11, 11, 11), "Str 12, Dex 12, Con 12, Int 12, Wis 12, Cha 12, HP 9"),
    },
    "skills": dict.fromkeys((*SKILLS, *D20_SKILLS), trained),
    "weapon": {
        later("Broadsword"): _weapon("swing", 1, "cut", 8),
        later("Axe"): _weapon("swing", 2, "cut", 8),
        later("Knife"): _weapon("thrust", 0, "imp", 4),
        later("Bow"): _weapon("thrust", 1, "imp", 6),
        later("Pistol"): _pistol,
        later("Mace"): _weapon("swing", 3, "cr", 6),
        later("Spear"): _weapon("thrust", 2, "imp", 6),
        later("Staff"): _weapon("swing", 2, "cr", 6),
        later("Crossbow"): _weapon("thrust", 4, "imp", 8),
        later("Nothing"): lambda draft, name: Sheet("", draft.system),
    },
    "armor": {later("Nothing"): _armor(0), later("Leather"): _armor(2), later("Mail"): _armor(4)},
}
