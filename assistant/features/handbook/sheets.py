"""Answers for a character: the sheet and the fight supply what the question leaves out."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from assistant.features.handbook.given import ANY_NUMBER, Given
from assistant.features.handbook.sums import worked_out
from assistant.features.handbook.sums.blows import added_up, defense_modifiers
from assistant.language.arms import skill_for
from assistant.model.names import fold
from assistant.model.sheet import Weapon
from assistant.model.table_state import Character
from assistant.play.exchange import Exchange
from assistant.play.fight import Fight
from assistant.play.finding import find_character, is_concealed
from assistant.play.levels import AmbiguousLevel, level_on, means_of_defense
from assistant.rules import defenses
from assistant.rules.character import value_of
from assistant.storage import characters

_DEFENSE_CARDS = ("derived.defense", "defense.retreat", "defense.stunned", "parry.further", "posture.defense")
_OF_A_VICTIM = ("hit_location.crippling", "major_wound.basics")
_READ_FROM_THE_SHEET = {
    **dict.fromkeys(("hit_location.crippling", "major_wound.basics", "injury.reeling", "falling.basics"), "hp"),
    **dict.fromkeys(("injury.death", "injury.certain_death"), "hp"),
    **dict.fromkeys(("lifting.basic_lift", "lifting.hands", "lifting.shove", "lifting.back", "lifting.drag"), "st"),
    **dict.fromkeys(("strength_damage.basics", "encumbrance.limits", "throwing.distance", "throwing.damage"), "st"),
    **dict.fromkeys(("jumping.high", "jumping.long", "encumbrance.move", "swimming.speed"), "move"),
    "running.exhausted": "fp",
}


class Personal(Struct, frozen=True):
    name: str
    card: str
    values: Mapping[str, object]
    is_secret: bool


def for_a_character(card: str, given: Given, text: str, exchange: Exchange) -> Personal | None:
    """An NPC's numbers are for the GM alone: anyone else gets the plain rule."""
    if card not in _DEFENSE_CARDS and card not in _READ_FROM_THE_SHEET:
        return None
    character = _meant(card, given, text, exchange)
    if character is None or character.sheet.system != "gurps":
        return None
    is_secret = is_concealed(character, exchange)
    if is_secret and (not exchange.keeps_npcs or exchange.incoming.anonymous):
        return None
    if card in _DEFENSE_CARDS:
        card, values = "derived.defense", _defense(given, character, exchange)
    else:
        values = _with_the_sheet(card, given, character)
    return Personal(character.sheet.name, card, values, is_secret) if values else None


def _meant(card: str, given: Given, text: str, exchange: Exchange) -> Character | None:
    said = f" {fold(text)} "
    known = characters.names(exchange.db, exchange.table_id, exchange.sees_hidden)
    if named := [key for key in known if f" {key} " in said]:
        return find_character(known[max(named, key=len)], exchange)
    # "How much do I need to cripple an arm?" is about someone else's.
    is_the_askers = given.has("own" if card in _OF_A_VICTIM else "mine")
    return find_character("", exchange) if is_the_askers and not given.has("theirs") else None


def _with_the_sheet(card: str, given: Given, character: Character) -> Mapping[str, object]:
    name = _READ_FROM_THE_SHEET[card]
    value = value_of("basic_move" if name == "move" else name, character.sheet.attributes)
    if value is None or name in given.numbers or given.loose:
        return {}
    numbers = {**given.numbers, name: (value,)}
    return worked_out(card, replace(given, numbers=numbers, terms=given.terms | {ANY_NUMBER + name}))


def _defense(given: Given, character: Character, exchange: Exchange) -> Mapping[str, object]:
    kind, sheet = given.choices.get("defense"), character.sheet
    try:
        level = level_on(sheet, kind, kind) if kind and not given.has(ANY_NUMBER) else None
    except AmbiguousLevel:
        return {}
    if kind is None or level is None:
        return {}
    footing = Fight(exchange).footing(character)
    means = (
        max(means_of_defense(sheet, kind), key=lambda each: (each.is_stated, each.level), default=None)
        if kind == "parry"
        else None
    )
    skill = _skill_key(means.name, character) if means else ""
    fences = skill in defenses.FENCING_SKILLS or given.has("fencing")
    supposed = defense_modifiers(replace(given, terms=given.terms | {"fencing"}) if fences else given, kind)
    standing = {
        "retreat": defenses.retreat_bonus(kind, skill, fences) * given.has("retreat"),
        "all_out_defense": defenses.ALL_OUT_DEFENSE * (footing.guard == kind),
        "further_parry": defenses.further_parry(footing.parries.count(fold(means.name)) if means else 0, fences),
        "stunned": defenses.STUNNED * sheet.is_("stunned"),
        "posture": min((defenses.POSTURE_IN_DEFENSE.get(each, 0) for each in sheet.state_keys), default=0),
    }
    if defenses.helplessness(footing, sheet.state_keys) or (kind == "block" and footing.blocked):
        return {"barred": kind}
    modifiers = [max(supposed[rule], value, key=abs) for rule, value in standing.items()]
    return {"defense": kind, **added_up(level.level, (*(each.value for each in level.penalties), *modifiers))}


def _skill_key(name: str, character: Character) -> str:
    sheet = character.sheet
    weapon = next((each for each in sheet.weapons if each.name == name), Weapon(name))
    return skill_for(sheet, weapon)
