"""Fills a physical feat, or a roll for damage, from a sheet."""

from msgspec.structs import replace

from assistant.actions.characters.levels import mentions, traits_called, weapons_called
from assistant.actions.scene import Refusal
from assistant.model.character_results import Lacking
from assistant.model.requests import Body, Climb, DiceRoll, Feat, Hike, Run, StrengthDamage, Swim, Throw, net
from assistant.model.sheet import Sheet
from assistant.rules.character import damage_dice, level_of, value_of
from assistant.rules.hiking import LEAST_LEADERSHIP
from assistant.rules.skills import best_default

FEAT_SKILLS: dict[type[Feat], str] = {
    Climb: "climbing",
    Run: "running",
    Hike: "hiking",
    Swim: "swimming",
    Throw: "throwing",
}
BODY_ATTRIBUTES = {"st": "st", "dx": "dx", "ht": "ht", "move": "basic_move"}
_USAGES = {"thrust": ("thrust", "affondo"), "swing": ("swing", "swung", "fendente")}


def with_body(body: Body, sheet: Sheet, skill: str | None, played: bool) -> Body:
    if sheet.system != "gurps":
        return replace(body, who=sheet.name, max_hp=body.max_hp or level_of("hp", sheet.attributes))
    stated, state = sheet.attributes, sheet.state
    values: dict[str, float | None] = {field: level_of(key, stated) for field, key in BODY_ATTRIBUTES.items()}
    values["skill"] = learned(sheet, skill) if skill else None
    if body.st is None:
        values["basic_lift"] = value_of("basic_lift", stated) or None
    # A question with a strength or a speed of its own is about anyone, not about this character's state.
    if not (played or body.who) and (body.st, body.move, body.basic_lift) != (None, None, None):
        return _filled(body, values)
    if state.fp:
        values |= {"fp": state.fp.left, "max_fp": state.fp.full}
    if state.hp:
        values |= {"hp": state.hp.left, "max_hp": state.hp.full}
    if body.encumbrance is None and sheet.load:
        values["load"] = sheet.load
    wounded = body.wounded or (body.hp is None and state.wounded)
    exhausted = body.exhausted or (body.fp is None and state.exhausted)
    return replace(_filled(body, values), who=sheet.name, wounded=wounded, exhausted=exhausted)


def with_party(hike: Hike, party: list[Sheet], leader: Sheet | None) -> Hike | None:
    """At the slowest one's pace, under the best leader unless one is named. None without two sheets to go by."""
    walkers = [
        (sheet, level)
        for sheet in party
        if sheet.system == "gurps" and (level := _learned_or_default(sheet, "hiking")) is not None
    ]
    if len(walkers) < 2:
        return None
    sheets, levels = zip(*walkers, strict=True)
    best = leader or max(sheets, key=lambda sheet: learned(sheet, "leadership") or 0)
    leadership = _learned_or_default(best, "leadership") if leader else learned(best, "leadership")
    if not hike.played and (leadership or 0) < LEAST_LEADERSHIP:
        leadership = None  # The distances hold, whoever leads.
    slowest = min(sheets, key=lambda sheet: (sheet.state.move is None, sheet.state.move))
    body = hike.body if hike.body.move is not None else with_body(hike.body, slowest, None, played=True)
    return replace(
        hike,
        body=replace(body, who=best.name if leader or (leadership and hike.leadership is None) else ""),
        group=hike.group or (levels if body.skill is None else (body.skill,) * len(levels)),
        leadership=leadership if hike.leadership is None else hike.leadership,
    )


def _learned_or_default(sheet: Sheet, skill: str) -> int | None:
    default = best_default(skill, sheet.attributes)
    return learned(sheet, skill) or (default[0] if default else None)


def learned(sheet: Sheet, skill: str) -> int | None:
    return max((trait.level for trait in traits_called(sheet, skill, skill)), default=None)


def stated_damage(request: StrengthDamage, sheet: Sheet) -> DiceRoll | None:
    """A sheet's own thrust or swing counts advantages that ST alone does not show."""
    if not request.played or request.kind is None or request.body.st is not None:
        return None
    dice = damage_dice(getattr(sheet, request.kind), net(request.modifiers))
    return None if dice is None else DiceRoll(dice, purpose="damage", who=sheet.name)


def weapon_damage(request: StrengthDamage, sheet: Sheet, name: str, key: str) -> DiceRoll:
    weapons = [each for each in (weapons_called(sheet, name, key) if name else sheet.weapons) if each.damage]
    if request.kind:
        usages = _USAGES[request.kind]
        weapons = [each for each in weapons if any(mentions(each.usage, usage) for usage in usages)] or weapons
    if not weapons:
        raise Refusal(Lacking("no_weapon", sheet.name))
    if len({weapon.damage for weapon in weapons}) > 1:
        raise Refusal(Lacking("which_weapon", choices=tuple(dict.fromkeys(weapon.title for weapon in weapons))))
    weapon = weapons[0]
    dice = damage_dice(weapon.damage, net(request.modifiers))
    if dice is None:
        raise Refusal(Lacking("no_damage", weapon.title))
    return DiceRoll(dice, label=weapon.title, purpose="crushing_damage" if weapon.crushes else "damage", who=sheet.name)


def _filled(body: Body, values: dict[str, float | None]) -> Body:
    return replace(body, **{field: value for field, value in values.items() if getattr(body, field) is None})
