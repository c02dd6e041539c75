"""Fills a 3d6 check or a d20 check from a sheet."""

from contextlib import suppress
from itertools import product

from msgspec.structs import replace

from assistant.model.names import fold
from assistant.model.notices import Lacking, LevelAsked
from assistant.model.requests import Check, D20Check, Modifier
from assistant.model.result import Path
from assistant.model.sheet import Sheet
from assistant.play.exchange import Refusal
from assistant.play.levels import (
    AmbiguousLevel,
    Level,
    encumbrance_penalty,
    level_on,
    mentions,
    named_alike,
    traits_called,
)
from assistant.rules.character import SCORES, level_of
from assistant.rules.d20 import ABILITY_OF
from assistant.rules.skills import WITHOUT_DEFAULT, best_default, own_attribute

_LARGEST_USUAL_BONUS = 4


def with_level(check: Check, sheet: Sheet, path: Path, concealed: bool) -> Check:
    """The level stays open if the sheet has none. A question about a `concealed` sheet quotes nothing from it."""
    if check.based_on:
        return _on_another_attribute(check, sheet, path, concealed)
    if check.notes:
        check = _specialised(check, sheet)
    try:
        found = level_on(sheet, check.name, check.key)
    except AmbiguousLevel as doubt:
        if concealed or check.level is not None:
            return check
        choices = tuple((name or check.name, level) for name, level in doubt.choices)
        raise Refusal(LevelAsked((*path, "level"), check.name, sheet.name, "which", choices)) from None
    if check.level is not None:
        if found is None or found.level == check.level or concealed:
            return check
        known = ((check.name, found.level),)
        raise Refusal(LevelAsked((*path, "level"), check.name, sheet.name, "hyphen", known, check.level))
    if found is not None:
        return _filled(check, sheet, found)
    default = best_default(check.key, sheet.attributes)
    if alike := named_alike(sheet, check.name):
        if concealed:
            return replace(check, who=sheet.name)
        choices = tuple((trait.title, trait.level) for trait in alike)
        unlearned = default[0] if default else None
        raise Refusal(LevelAsked((*path, "level"), check.name, sheet.name, "near", choices, default=unlearned))
    if default:
        level, attribute, penalty = default
        check = replace(check, default_from=attribute, default_penalty=penalty)
        return _filled(check, sheet, Level(level, penalties=encumbrance_penalty(sheet, check.key)))
    if check.key in WITHOUT_DEFAULT and not concealed:
        raise Refusal(LevelAsked((*path, "level"), check.name, sheet.name, "no_default"))
    return replace(check, who=sheet.name)


def _on_another_attribute(check: Check, sheet: Sheet, path: Path, concealed: bool) -> Check:
    """Its level, less its own attribute, plus the other."""
    plain = replace(check, based_on="")
    filled = with_level(plain, sheet, path, concealed) if check.level is None or check.hyphenated else plain
    own, other = level_of(own_attribute(check.key) or "", sheet.attributes), level_of(check.based_on, sheet.attributes)
    if filled.level is None:
        return filled
    if own is None or other is None:
        raise Refusal(LevelAsked((*path, "level"), check.name, sheet.name, "own_attribute"))
    return replace(filled, modifiers=(Modifier(other - own, rule="other_attribute"), *filled.modifiers))


def needs_gurps_level(check: Check, sheet: Sheet, path: Path) -> None:
    """Repeated attempts and contests with a GURPS side are rolled with 3d6, for which a d20 sheet holds nothing."""
    if sheet.system == "d20" and check.level is None:
        raise Refusal(LevelAsked((*path, "level"), check.name or check.key, sheet.name, "d20_sheet"))


def with_bonus(check: D20Check, sheet: Sheet, path: Path, answered: bool) -> D20Check:
    """A player's own bare bonus stands in for the sheet's. Penalties, and what a caller adds, go on top of it."""
    try:
        found = level_on(sheet, check.name, check.key)
    except AmbiguousLevel:
        found = None
    ability = "" if found else ABILITY_OF.get(check.key, "")
    found = found or next((Level(trait.level) for trait in sheet.traits if ability and trait.key == ability), None)
    bare = [modifier.value for modifier in check.modifiers if not modifier.reason]
    # "Furtività +7 tra le betulle" restates the sheet's +7, whatever words follow it.
    restates = any(found and each.value == found.level > _LARGEST_USUAL_BONUS for each in check.modifiers[:1])
    stated = restates or any(value >= 0 for value in bare)
    if found is None:
        if stated or answered or check.key == "attack" or not check.key:
            return check
        raise Refusal(LevelAsked((*path, "modifiers"), check.name or check.key, sheet.name, "no_bonus"))
    bonus = Modifier(found.level, rule="sheet", ability=SCORES.get(ability, ""))
    if answered or bonus in check.modifiers or (not check.who and (stated or bare == [found.level])):
        return check
    return replace(check, modifiers=(bonus, *check.modifiers), name=found.name or check.name, who=sheet.name)


def gurps_attack(check: D20Check, sheet: Sheet) -> Check | None:
    """A roll "to hit" with nothing else of the d20 about it means, for a GURPS character, the skill that it names."""
    has_bonus = any(modifier.value > 0 and not modifier.reason for modifier in check.modifiers)
    if sheet.system != "gurps" or check.key != "attack" or has_bonus or check.target or check.edge or check.bonus_dice:
        return None
    for name in (check.name, *check.notes):
        with suppress(AmbiguousLevel):
            if found := level_on(sheet, name, fold(name)):
                notes = tuple(note for note in check.notes if note != name)
                return _filled(Check(name, fold(name), modifiers=check.modifiers, notes=notes), sheet, found)
    armed = [weapon for weapon in sheet.weapons if weapon.level is not None]
    if len({(weapon.name, weapon.level) for weapon in armed}) == 1:
        attack = Check(armed[0].name, fold(armed[0].name), modifiers=check.modifiers, notes=check.notes)
        return _filled(attack, sheet, Level(armed[0].level or 0))
    raise Refusal(Lacking("which_attack"))


def _specialised(check: Check, sheet: Sheet) -> Check:
    """In "Driving Motorcycle", what looks like a circumstance is the specialisation."""
    traits = [] if "(" in check.name else traits_called(sheet, fold(check.name), check.key)
    for note, trait in product(check.notes, traits):
        if mentions(note, fold(trait.specialization)):
            notes = tuple(other for other in check.notes if fold(other) != fold(trait.specialization))
            return replace(check, name=f"{check.name} ({trait.specialization})", notes=notes)
    return check


def _filled(check: Check, sheet: Sheet, found: Level) -> Check:
    # A penalty that the player has already counted, by the same rule, is not taken again.
    counted = {modifier.rule for modifier in check.modifiers}
    penalties = tuple(penalty for penalty in found.penalties if penalty.rule not in counted)
    name = found.name or check.name
    return replace(check, name=name, level=found.level, modifiers=penalties + check.modifiers, who=sheet.name)
