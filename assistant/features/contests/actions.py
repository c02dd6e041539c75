"""Plays contests, and challenges in which each side rolls for itself."""

from msgspec.structs import replace

from assistant.features.contests.values import Contest, QuickContestResult, RegularContestResult
from assistant.limits import CALLED_ROLL_SECONDS
from assistant.model.notices import Denied, LevelAsked
from assistant.model.requests import Challenge, Check, Request, SuccessRoll
from assistant.model.result import HouseRules, Missing, Path, Result
from assistant.model.rolls import GameResult
from assistant.play.calls import call_to, heard_by_all
from assistant.play.completion import Completion, complete
from assistant.play.exchange import Exchange, Refusal
from assistant.play.finding import find_character, person_named
from assistant.play.game import Action, Completer
from assistant.play.gaps import require_level
from assistant.play.hiding import require_in_play
from assistant.play.rolling import ask, keeper_of_secret, record, roll
from assistant.play.several import Resolver
from assistant.rules import limits
from assistant.rules.contests import Side, regular_contest, roll_round, standing
from assistant.rules.dice_source import DiceSource
from assistant.rules.refusal import Disallowed, above_zero, at_most
from assistant.storage.questions import Pending


def contest_sides(contest: Contest, *path: str) -> list[Side]:
    if len(contest.sides) < 2:
        raise Disallowed("lone_contestant")
    at_most(len(contest.sides), limits.CONTEST_SIDES, "too_many_contestants")
    for index, side in enumerate(contest.sides):
        require_level(side, *path, "sides", index)
    return [(side.effective, side.is_defense) for side in contest.sides]


def _contest(request: Contest, dice: DiceSource, house: HouseRules) -> GameResult:
    above_zero(request.round_seconds)
    sides = contest_sides(request)
    if request.kind == "regular":
        return RegularContestResult(request, regular_contest(sides, dice))
    rolls = roll_round(sides, dice)
    return QuickContestResult(request, (rolls,), standing(rolls))


def issue_challenge(intent: Challenge, exchange: Exchange) -> Result:
    rival = person_named(exchange, intent.theirs.who)
    theirs = replace(intent.theirs, who=rival.character)
    if not theirs.key and theirs.level is None:
        theirs = replace(theirs, name=intent.mine.name, key=intent.mine.key)
    if rival.person_id == exchange.person_id and not intent.mine.who:
        raise Refusal(Denied("challenges_self"))
    if rival.person_id in (None, exchange.person_id):
        return roll(Contest(intent.kind, (intent.mine, theirs)), exchange, secret=intent.secret)
    if intent.secret:
        keeper_of_secret(exchange)
    require_in_play(find_character(intent.mine.who, exchange))
    exchange.called = ((rival.person_id, rival.name),)
    # The challenger's side is filled in now, with their sheet and their rights.
    issued = replace(intent, mine=_side(intent.mine, exchange, intent, accepted=False), theirs=theirs)
    ask(exchange, Pending("challenge", SuccessRoll(theirs), challenge=issued), rival.person_id, CALLED_ROLL_SECONDS)
    return heard_by_all(exchange, replace(call_to(rival.name, theirs), challenge=intent.kind))


def go_on(pending: Pending, exchange: Exchange) -> Result:
    """One side of a challenge now has its level."""
    assert pending.challenge is not None and isinstance(pending.request, SuccessRoll)
    if pending.kind == "challenge" or pending.accepted:
        return _take_up(pending.challenge, pending.request.check, exchange)
    return issue_challenge(replace(pending.challenge, mine=pending.request.check), exchange)


def _take_up(challenge: Challenge, own: Check, exchange: Exchange) -> Result:
    contest = Contest(challenge.kind, (challenge.mine, _side(own, exchange, challenge, accepted=True)))
    result = exchange.play(contest)
    if result.intent != "refused":
        record(exchange, contest, [result], challenge, secret=challenge.secret)
    return result


def _side(check: Check, exchange: Exchange, challenge: Challenge, *, accepted: bool) -> Check:
    request = SuccessRoll(check)
    level = ("check", "level")
    character = find_character(check.who, exchange)
    if check.level is None and character and character.owner and character.sheet.system == "d20":
        filled: Request | Result = LevelAsked(level, check.name or check.key, character.sheet.name, "d20_sheet")
    else:
        filled = complete(request, exchange)
    if isinstance(filled, SuccessRoll) and filled.check.level is not None:
        return replace(filled.check, who=filled.check.who or (character.sheet.name if character else exchange.name))
    result = filled if isinstance(filled, Result) else Missing(level, check.name or check.key, check.who)
    if isinstance(result, Missing):
        ask(exchange, Pending("number", request, level, challenge=challenge, accepted=accepted))
    raise Refusal(result)


def _complete(contest: Contest, completion: Completion, path: Path) -> Contest:
    own = _own_side(completion, contest)
    sides = []
    for index, side in enumerate(contest.sides):
        character = completion.roller(side, in_contest=True) if side.who or index == own else None
        sides.append(completion.check(side, character, (*path, "sides", index)))
    return replace(contest, sides=tuple(sides))


def _own_side(completion: Completion, contest: Contest) -> int | None:
    """The first side with no name is the sender's, unless the sender's character is named on another."""
    named = (find_character(side.who, completion.exchange) for side in contest.sides if side.who)
    if any(character and character == find_character("", completion.exchange) for character in named):
        return None
    return next((index for index, side in enumerate(contest.sides) if not side.who), None)


ACTIONS: dict[type, Action] = {Challenge: issue_challenge}
ROLLS: dict[type, Resolver] = {Contest: _contest}


COMPLETIONS: dict[type, Completer] = {Contest: _complete}
