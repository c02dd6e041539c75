"""Fills a request from sheets and conditions before it is played. A number in the request always wins."""

from msgspec.structs import replace

from assistant.model.notices import Declined, LevelAsked
from assistant.model.requests import Check, CheckRoll, D20Check, DiceRoll, Modifier, Request, Several, Step, SuccessRoll
from assistant.model.result import Path, Result
from assistant.model.table_state import Character
from assistant.play.conditioning import with_conditions
from assistant.play.exchange import Exchange, Refusal
from assistant.play.fight import Fight
from assistant.play.finding import find_character, is_concealed, may_change
from assistant.play.levels import mentions
from assistant.play.sheet_checks import gurps_attack, needs_gurps_level, with_bonus, with_level
from assistant.rules.skills import suffers_from_shock
from assistant.storage import characters, conditions


def complete(request: Request, exchange: Exchange) -> Request | Result:
    """A Result is a question or a refusal. Completing a request twice changes nothing more."""
    if type(request) is DiceRoll:
        return request
    completion = Completion(exchange)
    try:
        if not isinstance(request, Several):
            return completion.of(request, ())
        steps: list[Step] = []
        for index, step in enumerate(request.steps):
            filled = completion.of(step.request, ("steps", index, "request"))
            steps += filled.steps if isinstance(filled, Several) else [replace(step, request=filled)]
    except Refusal as refusal:
        return refusal.result
    return Several(tuple(steps))


def credited(request: Request, exchange: Exchange) -> Request:
    """A player's roll is their character's, also when it took nothing from the sheet. The GM's is anyone's."""
    match request:
        case Several():
            return Several(tuple(replace(step, request=credited(step.request, exchange)) for step in request.steps))
        case CheckRoll(check):
            return replace(request, check=credited_check(check, exchange))
        case D20Check(who="") | DiceRoll(who=""):
            return replace(request, who=_own_name(exchange))
    return request


def credited_check(check: Check, exchange: Exchange) -> Check:
    return check if check.who else replace(check, who=_own_name(exchange))


def _own_name(exchange: Exchange) -> str:
    has_none = exchange.is_gm or not exchange.sender.is_in_play
    return "" if has_none else characters.active_name(exchange.db, exchange.table_id, exchange.person_id)


class Completion:
    def __init__(self, exchange: Exchange) -> None:
        self.exchange = exchange
        self.conditions = conditions.every(exchange.db, exchange.table_id) if exchange.sender.is_in_play else []
        self.last_roll: Check | None = None

    def of(self, request: Request, path: Path) -> Request:
        match request:
            case SuccessRoll(check) if check.key in self.exchange.game.checks:
                return self.of(self.exchange.game.checks[check.key](check), path)
            case SuccessRoll():
                return self._success_roll(request.check, (*path, "check"))
            case D20Check() if type(request) is D20Check:
                character = self.character(request.who) if request.key else None
                if character and (attack := gurps_attack(request, character.sheet)):
                    return self._success_roll(attack, (*path, "check"))
                return self._d20_check(request, character, path)
            case _ if complete_its_way := self.exchange.game.completions.get_for(request):
                return complete_its_way(request, self, path)
            case CheckRoll(check):
                return replace(request, check=self.check(check, self.roller(check), (*path, "check")))
        return request

    def character(self, who: str, in_contest: bool = False) -> Character | None:
        character = find_character(who, self.exchange)
        if character and character.owner is None and not self.exchange.runs_table:
            raise Refusal(Declined("npc_contest" if in_contest else "npc_hidden", character.sheet.name))
        return character

    def roller(self, check: Check, in_contest: bool = False) -> Character | None:
        needs_sheet = (check.level is None or check.hyphenated or check.based_on) and (check.key or check.name)
        return self.character(check.who, in_contest) if needs_sheet else None

    def check(self, check: Check, character: Character | None, path: Path) -> Check:
        if character and character.sheet.system == "gurps":
            check = self._with_shock(self.level(check, character, path), character)
        elif character:
            needs_gurps_level(check, character.sheet, path)
        elif check.based_on:
            raise Refusal(LevelAsked((*path, "level"), check.name, check.who, "own_attribute"))
        hp = character.sheet.state.hp if character and check.key == "ht" else None
        # At 0 HP or less a roll on HT is one that the wound makes due, and the scene never touches those.
        is_due = hp is not None and hp.left <= 0
        return with_conditions(
            check, [replace(each, scene_wide=False) for each in self.conditions] if is_due else self.conditions
        )

    def level(self, check: Check, character: Character, path: Path) -> Check:
        return with_level(check, character.sheet, path, is_concealed(character, self.exchange))

    def _with_shock(self, check: Check, character: Character) -> Check:
        kept = character.sheet.footing
        if not (kept.hurt or kept.shock) or not suffers_from_shock(check.key):
            return check
        is_counted = any(each.rule == "shock" or mentions(each.reason, "shock") for each in check.modifiers)
        shock = 0 if is_counted else Fight(self.exchange).footing(character).shock
        return replace(check, modifiers=(*check.modifiers, Modifier(-shock, rule="shock"))) if shock else check

    def _success_roll(self, check: Check, path: Path) -> SuccessRoll | D20Check:
        self.last_roll = check
        character = self.roller(check)
        if character and character.sheet.system == "d20" and check.level is None:
            d20 = D20Check(
                check.modifiers, None, None, check.name, check.key, check.who, None, check.notes, check.thrown
            )
            return self._d20_check(d20, character, path)
        return SuccessRoll(self.check(check, character, path))

    def _d20_check(self, check: D20Check, character: Character | None, path: Path) -> D20Check:
        if character and character.sheet.system == "d20":
            answered = self.exchange.supplied is not None and self.exchange.supplied[0] == (*path, "modifiers")
            check = with_bonus(check, character.sheet, path, answered)
        # Initiative and a d20 rolled for its own sake are no checks, so the scene does not weigh on them.
        is_check = check.target is not None or check.key not in ("", "initiative")
        known = self.conditions if is_check else [replace(each, scene_wide=False) for each in self.conditions]
        return with_conditions(check, known)

    def require_right_to_charge(self, character: Character | None) -> None:
        if character and not may_change(character, self.exchange):
            raise Refusal(Declined("not_yours_to_play", character.sheet.name))
