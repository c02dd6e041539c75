"""Fills a physical feat, or a roll for damage, from a sheet."""

from msgspec.structs import replace

from assistant.features.feats.values import Hike, Lift, StrengthDamage
from assistant.model.names import displayable
from assistant.model.notices import Lacking
from assistant.model.requests import Body, Check, DiceRoll, Feat, Request, SuccessRoll, net
from assistant.model.result import Path
from assistant.model.sheet import Sheet
from assistant.model.table_state import Character
from assistant.play import in_view
from assistant.play.completion import Completion
from assistant.play.conditioning import conditioned, limited_to
from assistant.play.exchange import Exchange, Refusal
from assistant.play.finding import discreetly, is_concealed
from assistant.play.game import Completer
from assistant.play.levels import learned, mentions, weapons_called
from assistant.play.rolling import ask
from assistant.rules.character import damage_dice, level_of, value_of
from assistant.rules.expression import Sum, terms_of
from assistant.rules.hiking import LEAST_LEADERSHIP
from assistant.rules.skills import best_default
from assistant.storage import characters
from assistant.storage.questions import Pending
from assistant.storage.rolls import PUBLIC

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


def _damage(request: StrengthDamage, completion: Completion, path: Path) -> Request:
    filled = _own_damage(request, completion, path)
    if isinstance(filled, DiceRoll) and request.extra_dice:
        return replace(filled, expression=Sum((*terms_of(filled.expression), *terms_of(request.extra_dice))))
    return filled


def _own_damage(request: StrengthDamage, completion: Completion, path: Path) -> Request:
    if request.weapon:
        who = request.body.who or (completion.last_roll.who if completion.last_roll else "")
        return _weapon_damage(completion, request, _wielder(completion, who), request.weapon, request.weapon_key)
    if request.weapon is not None and not request.extra_dice:
        attack = completion.last_roll or _recent_check(completion.exchange)
        character = completion.character(request.body.who or attack.who)
        if character and weapons_called(character.sheet, attack.name, attack.key):
            return _weapon_damage(completion, request, character, attack.name, attack.key)
        if request.kind is None:
            wielder = character or _wielder(completion, request.body.who)
            return _weapon_damage(completion, request, wielder, attack.name if completion.last_roll else "", attack.key)
    character = completion.character(request.body.who) if request.body.st is None else None
    stated = character and stated_damage(request, character.sheet)
    return stated or _feat(replace(request, weapon=None), completion, path)


def _weapon_damage(
    completion: Completion, request: StrengthDamage, wielder: Character, name: str, key: str
) -> DiceRoll:
    try:
        return weapon_damage(request, wielder.sheet, name, key)
    except Refusal as refusal:
        exchange = completion.exchange
        if isinstance(refusal.result, Lacking) and refusal.result.choices and not is_concealed(wielder, exchange):
            ask(exchange, Pending("wording", around=(exchange.incoming.text, ""), answers=refusal.result.choices))
        raise Refusal(discreetly(refusal.result, wielder, completion.exchange)) from None


def _wielder(completion: Completion, who: str) -> Character:
    character = completion.character(who)
    if character is None:
        raise Refusal(Lacking("no_character", displayable(who)) if who else Lacking("damage_dice"))
    return character


def _feat(feat: Feat, completion: Completion, path: Path) -> Feat:
    skill = feat.skill_key
    if skill:
        feat = replace(
            feat, modifiers=conditioned(feat.modifiers, feat.notes, limited_to(skill, completion.conditions))
        )
    if isinstance(feat, Lift):
        feat = replace(feat, helpers=tuple(_helper(completion, body) for body in feat.helpers))
    character = completion.character(feat.body.who)
    if isinstance(feat, Hike) and feat.whole_party:
        party = [each.sheet for each in characters.party(completion.exchange.db, completion.exchange.table_id)]
        if hike := with_party(feat, party, character.sheet if character and feat.body.who else None):
            return hike
    if character is None:
        return feat
    if feat.played and not isinstance(feat, StrengthDamage):
        completion.require_right_to_charge(character)
    if isinstance(feat, Hike) and feat.group and feat.leadership is None:
        feat = replace(feat, leadership=learned(character.sheet, "leadership"))
    return replace(feat, body=with_body(feat.body, character.sheet, skill, feat.played))


def _helper(completion: Completion, body: Body) -> Body:
    character = completion.character(body.who) if body.who else None
    return with_body(body, character.sheet, None, played=False) if character else body


def _recent_check(exchange: Exchange) -> Check:
    """What the sender has just rolled against, for the damage that follows in another message."""
    roll = in_view.own_latest_roll(exchange)
    if roll and in_view.is_recent(roll, exchange) and isinstance(roll.play.request, SuccessRoll):
        return roll.play.request.check if roll.keeper == PUBLIC or exchange.secret else Check()
    return Check()


COMPLETIONS: dict[type, Completer] = {Feat: _feat, StrengthDamage: _damage}
