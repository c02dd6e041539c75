"""Fills a request from sheets and conditions before it is played. A number in the request always wins."""

from typing import TypeVar, cast

from msgspec.structs import replace

from assistant.actions import in_view
from assistant.actions.characters.checks import gurps_attack, needs_gurps_level, with_bonus, with_level
from assistant.actions.characters.conditioning import conditioned, with_conditions
from assistant.actions.characters.feats import FEAT_SKILLS, learned, stated_damage, weapon_damage, with_body, with_party
from assistant.actions.characters.finding import discreetly, find_character, is_concealed, may_change
from assistant.actions.characters.levels import weapons_called
from assistant.actions.scene import Refusal, Scene
from assistant.model.character_results import Declined, Lacking
from assistant.model.names import displayable
from assistant.model.requests import (
    Attempts,
    Body,
    Check,
    Contest,
    D20Check,
    DiceRoll,
    Feat,
    Hike,
    Lift,
    Odds,
    Request,
    Several,
    Single,
    StrengthDamage,
    SuccessRoll,
)
from assistant.model.result import Path, Result
from assistant.model.scene_state import Character
from assistant.table import characters, conditions
from assistant.table.rolls import PUBLIC

AnyFeat = TypeVar("AnyFeat", bound=Feat)


def complete(request: Request, scene: Scene) -> Request | Result:
    """A Result is a question or a refusal. Completing a request twice changes nothing more."""
    if isinstance(request, DiceRoll):
        return request
    completion = _Completion(scene)
    try:
        if not isinstance(request, Several):
            return completion.of(request, ())
        steps = [
            replace(step, request=completion.of(step.request, ("steps", index, "request")))
            for index, step in enumerate(request.steps)
        ]
    except Refusal as refusal:
        return refusal.result
    return Several(tuple(steps))


def credited(request: Request, scene: Scene) -> Request:
    """A player's named roll is their character's, also when it took nothing from the sheet. The GM's is anyone's."""
    match request:
        case Several():
            return Several(tuple(replace(step, request=credited(step.request, scene)) for step in request.steps))
        case SuccessRoll(check) | Attempts(check) if (check.name or check.key) and not check.who:
            return replace(request, check=replace(check, who=who)) if (who := _own_name(scene)) else request
        case D20Check(who="") if request.name or request.key:
            return replace(request, who=_own_name(scene))
        case DiceRoll(who="") if request.label or request.purpose:
            return replace(request, who=_own_name(scene))
    return request


def _own_name(scene: Scene) -> str:
    return "" if scene.is_gm else characters.active_name(scene.db, scene.table_id, scene.person_id)


class _Completion:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.conditions = conditions.every(scene.db, scene.table_id)
        self.last_roll: Check | None = None

    def of(self, request: Single, path: Path) -> Single:
        match request:
            case SuccessRoll():
                return self._success_roll(request.check, (*path, "check"))
            case D20Check():
                character = self._character(request.who) if request.key else None
                if character and (attack := gurps_attack(request, character.sheet)):
                    return self._success_roll(attack, (*path, "check"))
                return self._d20_check(request, character, path)
            case Attempts():
                return self._attempts(request, (*path, "check"))
            case Contest():
                return self._contest(request, path)
            case Odds(of=Contest() as contest):
                return replace(request, of=self._contest(contest, (*path, "of")))
            case Odds():
                return replace(request, of=self.of(request.of, (*path, "of")))
            case StrengthDamage():
                return self._damage(request)
            case Feat():
                return cast(Single, self._feat(request))
        return request

    def _character(self, who: str, in_contest: bool = False) -> Character | None:
        character = find_character(who, self.scene)
        if character and character.owner is None and not self.scene.runs_table:
            raise Refusal(Declined("npc_contest" if in_contest else "npc_hidden", character.sheet.name))
        return character

    def _roller(self, check: Check, in_contest: bool = False) -> Character | None:
        needs_sheet = (check.level is None or check.hyphenated) and (check.key or check.name)
        return self._character(check.who, in_contest) if needs_sheet else None

    def _check(self, check: Check, character: Character | None, path: Path) -> Check:
        if character and character.sheet.system == "gurps":
            check = with_level(check, character.sheet, path, is_concealed(character, self.scene))
        elif character:
            needs_gurps_level(check, character.sheet, path)
        return with_conditions(check, self.conditions)

    def _success_roll(self, check: Check, path: Path) -> SuccessRoll | D20Check:
        self.last_roll = check
        character = self._roller(check)
        if character and character.sheet.system == "d20" and check.level is None:
            d20 = D20Check(check.modifiers, name=check.name, key=check.key, who=check.who, notes=check.notes)
            return self._d20_check(d20, character, path)
        return SuccessRoll(self._check(check, character, path))

    def _d20_check(self, check: D20Check, character: Character | None, path: Path) -> D20Check:
        if character and character.sheet.system == "d20":
            answered = self.scene.supplied is not None and self.scene.supplied[0][-1] == "modifiers"
            check = with_bonus(check, character.sheet, path, answered)
        # Initiative and a d20 rolled for its own sake are no checks, so the scene does not weigh on them.
        is_check = check.target is not None or check.key not in ("", "initiative")
        known = self.conditions if is_check else [replace(each, scene_wide=False) for each in self.conditions]
        return with_conditions(check, known)

    def _attempts(self, request: Attempts, path: Path) -> Attempts:
        if request.fp_cost or request.hp_cost:
            self._require_right_to_charge(find_character(request.check.who, self.scene))
        return replace(request, check=self._check(request.check, self._roller(request.check), path))

    def _contest(self, contest: Contest, path: Path) -> Contest:
        own = self._own_side(contest)
        sides = []
        for index, side in enumerate(contest.sides):
            character = self._roller(side, in_contest=True) if side.who or index == own else None
            sides.append(self._check(side, character, (*path, "sides", index)))
        return replace(contest, sides=tuple(sides))

    def _own_side(self, contest: Contest) -> int | None:
        """The first side with no name is the sender's, unless the sender's character is named on another."""
        named = (find_character(side.who, self.scene) for side in contest.sides if side.who)
        if any(character and character == find_character("", self.scene) for character in named):
            return None
        return next((index for index, side in enumerate(contest.sides) if not side.who), None)

    def _damage(self, request: StrengthDamage) -> Single:
        if request.weapon:
            who = request.body.who or (self.last_roll.who if self.last_roll else "")
            return self._weapon_damage(request, self._wielder(who), request.weapon, request.weapon_key)
        if request.weapon is not None:
            attack = self.last_roll or _recent_check(self.scene)
            character = self._character(request.body.who or attack.who)
            if character and weapons_called(character.sheet, attack.name, attack.key):
                return self._weapon_damage(request, character, attack.name, attack.key)
            if request.kind is None:
                wielder = character or self._wielder(request.body.who)
                return self._weapon_damage(request, wielder, attack.name if self.last_roll else "", attack.key)
        character = self._character(request.body.who) if request.body.st is None else None
        return (character and stated_damage(request, character.sheet)) or self._feat(replace(request, weapon=None))

    def _weapon_damage(self, request: StrengthDamage, wielder: Character, name: str, key: str) -> DiceRoll:
        try:
            return weapon_damage(request, wielder.sheet, name, key)
        except Refusal as refusal:
            raise Refusal(discreetly(refusal.result, wielder, self.scene)) from None

    def _wielder(self, who: str) -> Character:
        character = self._character(who)
        if character is None:
            raise Refusal(Lacking("no_character", displayable(who)) if who else Lacking("damage_dice"))
        return character

    def _feat(self, feat: AnyFeat) -> AnyFeat:
        skill = FEAT_SKILLS.get(type(feat))
        if skill:
            feat = replace(feat, modifiers=conditioned(feat.modifiers, feat.notes, self.conditions))
        if isinstance(feat, Lift):
            feat = replace(feat, helpers=tuple(map(self._helper, feat.helpers)))
        character = self._character(feat.body.who)
        if isinstance(feat, Hike) and feat.whole_party:
            party = [each.sheet for each in characters.party(self.scene.db, self.scene.table_id)]
            if hike := with_party(feat, party, character.sheet if character and feat.body.who else None):
                return cast(AnyFeat, hike)
        if character is None:
            return feat
        if feat.played and not isinstance(feat, StrengthDamage):
            self._require_right_to_charge(character)
        if isinstance(feat, Hike) and feat.group and feat.leadership is None:
            feat = replace(feat, leadership=learned(character.sheet, "leadership"))
        return replace(feat, body=with_body(feat.body, character.sheet, skill, feat.played))

    def _helper(self, body: Body) -> Body:
        character = self._character(body.who) if body.who else None
        return with_body(body, character.sheet, None, played=False) if character else body

    def _require_right_to_charge(self, character: Character | None) -> None:
        if character and not may_change(character, self.scene):
            raise Refusal(Declined("not_yours_to_play", character.sheet.name))


def _recent_check(scene: Scene) -> Check:
    """What the sender has just rolled against, for the damage that follows in another message."""
    roll = in_view.own_latest_roll(scene)
    if roll and in_view.is_recent(roll, scene) and isinstance(roll.play.request, SuccessRoll):
        return roll.play.request.check if roll.keeper == PUBLIC or scene.secret else Check()
    return Check()
