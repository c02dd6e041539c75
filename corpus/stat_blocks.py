"""Loads the blocks that blocks/README.md describes, and judges a sheet by their labels."""

import tomllib
from pathlib import Path

from msgspec import Struct, convert

from assistant.model.names import fold
from assistant.model.sheet import Sheet
from assistant.rules.bounds import bounds
from assistant.rules.character import damage_dice, level_of


class Arm(Struct, frozen=True):
    name: str
    min: int
    max: int
    level: int | None = None


class Labelled(Struct, frozen=True):
    layout: str
    lang: str
    system: str
    text: str
    name: str
    attributes: dict[str, int] = {}
    hp: int | None = None
    fp: int | None = None
    dodge: int | None = None
    parry: int | None = None
    block: int | None = None
    dr: int | None = None
    ac: int | None = None
    skills: dict[str, int] = {}
    saves: dict[str, int] = {}
    weapons: tuple[Arm, ...] = ()
    advantages: tuple[str, ...] = ()


class Verdict(Struct):
    missed: list[str] = []
    """What keeps the block from being right: its name, an attribute, HP, a defense, its first skill or first weapon."""
    wrong: list[str] = []
    """Values on the sheet that differ from the labels, and skills that the labels lack."""
    lacking: list[str] = []
    """Any other labelled skill, weapon or advantage that is not on the sheet."""


def load(path: Path) -> list[Labelled]:
    return convert(tomllib.loads(path.read_text(encoding="utf-8"))["block"], list[Labelled])


def judge(block: Labelled, sheet: Sheet) -> Verdict:
    verdict = Verdict([], [], [])
    if fold(sheet.name) != fold(block.name) or sheet.system != block.system:
        verdict.missed.append(f"{sheet.system} name {sheet.name!r}")
    for key, label, stated, derived in _figures(block, sheet):
        if label is not None and (stated if stated is not None else derived) != label:
            (verdict.missed if key != "fp" else verdict.lacking).append(f"{key} {label}")
        if None not in (label, stated) and stated != label:
            verdict.wrong.append(f"{key} {stated}")
    _judge_skills(block, sheet, verdict)
    _judge_weapons(block, sheet, verdict)
    held = [fold(each.name) for each in sheet.advantages]
    verdict.lacking += [name for name in block.advantages if fold(name) not in held]
    return verdict


def _figures(block: Labelled, sheet: Sheet) -> list[tuple[str, int | None, float | None, int | None]]:
    labels = block.attributes | {"hp": block.hp, "fp": block.fp, "dodge": block.dodge}
    figures = [
        (key, label, sheet.attributes.get(key), level_of(key, sheet.attributes)) for key, label in labels.items()
    ]
    for key in ("parry", "block"):
        of_a_weapon = next(filter(None, (getattr(weapon, key) for weapon in sheet.weapons)), None)
        figures.append((key, getattr(block, key), sheet.attributes.get(key), of_a_weapon))
    dr = sheet.armor_on("torso")[0]
    return [*figures, ("dr", block.dr, dr or None, 0), ("ac", block.ac, sheet.armor_class, None)]


def _judge_skills(block: Labelled, sheet: Sheet, verdict: Verdict) -> None:
    listed = [*block.skills.items(), *block.saves.items(), *((arm.name, arm.level) for arm in block.weapons)]
    for number, (name, level) in enumerate(block.skills.items()):
        if not any(_is_alike(trait.name, name) and trait.level == level for trait in sheet.traits):
            (verdict.lacking if number else verdict.missed).append(f"{name} {level}")
    derived = ("armor_class", "initiative", "level", "st", "dx", "iq", "ht", "wisdom", "charisma")
    for trait in sheet.traits:
        is_labelled = any(_is_alike(trait.name, name) and trait.level == level for name, level in listed)
        if not is_labelled and trait.key.removesuffix(" save") not in derived:
            verdict.wrong.append(f"{trait.title} {trait.level}")


def _judge_weapons(block: Labelled, sheet: Sheet, verdict: Verdict) -> None:
    for number, arm in enumerate(block.weapons):
        named = [weapon for weapon in sheet.weapons if _is_alike(weapon.name, arm.name)]
        right = [
            weapon
            for weapon in named
            if (dice := damage_dice(weapon.damage)) and bounds(dice) == (arm.min, arm.max)
            if arm.level in (None, weapon.level)
        ]
        if not right:
            (verdict.lacking if number else verdict.missed).append(f"weapon {arm.name}")
        exact = [weapon for weapon in named if fold(weapon.name) == fold(arm.name) and weapon.level is not None]
        if exact and not right:
            verdict.wrong.append(f"weapon {exact[0].title} {exact[0].level} {exact[0].damage}")


def _is_alike(name: str, label: str) -> bool:
    """The one is the other, or a run of its words: a player can roll it by either."""
    first, second = (f" {fold(each.partition('(')[0])} " for each in (name, label))
    return first in second or second in first
