"""A plain roll from the sheet of an NPC who is in a fight, which keeps its level from the players."""

from contextlib import suppress

from assistant.features.combat.results import VeiledResult
from assistant.features.combat.values import Veiled
from assistant.model.requests import Request, SuccessRoll
from assistant.model.result import HouseRules, Path
from assistant.model.rolls import GameResult, SkillTooLow
from assistant.play.completion import Completion
from assistant.play.exchange import Exchange, Refusal
from assistant.play.fight import Fight
from assistant.play.finding import find_character, is_concealed
from assistant.play.gaps import require_level
from assistant.rules.dice_source import DiceSource
from assistant.rules.success import roll_against


def take_over(request: Request, exchange: Exchange) -> Request | None:
    if type(request) is not SuccessRoll or not request.check.who or request.check.level is not None:
        return None
    with suppress(Refusal):
        order, character = Fight(exchange).order, find_character(request.check.who, exchange)
        if order and character and character.sheet.system == "gurps" and is_concealed(character, exchange):
            is_plain = request.check.key not in exchange.game.checks
            is_fighting = any(each.character == character.id for each in order.fighters)
            return Veiled(request.check, concealed=True) if is_plain and is_fighting else None
    return None


def complete(veiled: Veiled, completion: Completion, path: Path) -> Request:
    check = completion.check(veiled.check, completion.roller(veiled.check), (*path, "check"))
    return Veiled(check, concealed=veiled.concealed)


def resolve(veiled: Veiled, dice: DiceSource, house: HouseRules) -> GameResult:
    check = veiled.check
    require_level(check, "check")
    roll = roll_against(check.effective, dice, defense=check.is_defense, thrown=check.thrown)
    return VeiledResult(check, roll, veiled) if roll.faces else SkillTooLow(check)
