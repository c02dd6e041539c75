"""Plays contests, and challenges in which each side rolls for itself."""

from msgspec.structs import replace

from assistant.features.contests.values import (
    Contest,
    OpposedCheck,
    OpposedResult,
    QuickContestResult,
    RegularContestResult,
    RivalsOffered,
)
from assistant.limits import CALLED_ROLL_SECONDS
from assistant.model.notices import Denied, LevelAsked
from assistant.model.requests import Challenge, Check, D20Check, Request, SuccessRoll
from assistant.model.result import HouseRules, Missing, Path, Result
from assistant.model.rolls import D20Roll, GameResult
from assistant.play.calls import call_to, heard_by_all
from assistant.play.completion import Completion, complete
from assistant.play.exchange import Exchange, Refusal
from assistant.play.finding import find_character, is_concealed, person_named
from assistant.play.game import Action, Completer
from assistant.play.gaps import require_level
from assistant.play.hiding import require_in_play
from assistant.play.rolling import ask, keeper_of_secret, record, roll
from assistant.play.several import Resolver
from assistant.rules import d20, limits
from assistant.rules.contests import Side, regular_contest, roll_round, standing
from assistant.rules.dice_source import DiceSource
from assistant.rules.refusal import Disallowed, above_zero, at_most
from assistant.rules.rolling import throw
from assistant.storage import characters
from assistant.storage.questions import Pending

_MOST_RIVALS = 4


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


def _opposed(request: OpposedCheck, dice: DiceSource, house: HouseRules) -> GameResult:
    at_most(len(request.sides), limits.CONTEST_SIDES, "too_many_contestants")
    return OpposedResult(
        tuple(D20Roll(side, throw(d20.check_expression(None, side.modifier, None), dice)) for side in request.sides)
    )


def issue_challenge(intent: Challenge, exchange: Exchange) -> Result:
    rival = person_named(exchange, intent.theirs.who)
    theirs = replace(intent.theirs, who=rival.character)
    if not theirs.key and theirs.level is None:
        theirs = replace(theirs, name=intent.mine.name, key=intent.mine.key)
    if rival.person_id == exchange.person_id and not intent.mine.who:
        raise Refusal(Denied("challenges_self"))
    if rival.person_id in (None, exchange.person_id) or _is_of_d20(intent.mine, exchange):
        return roll(
            Contest(intent.kind, (intent.mine, replace(theirs, who=theirs.who or rival.name))),
            exchange,
            secret=intent.secret,
        )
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


def _complete(contest: Contest, completion: Completion, path: Path) -> Request:
    own, exchange = _own_side(completion, contest), completion.exchange
    unrolled = [at for at, side in enumerate(contest.sides) if at != own and _is_the_gms(side, exchange)]
    rolled = [at for at in range(len(contest.sides)) if at not in unrolled]
    is_of_d20 = bool(rolled) and all(_is_of_d20(contest.sides[at], exchange) for at in rolled)
    if len(rolled) == len(unrolled) == 1:
        _offer_rivals(None if is_of_d20 else contest.sides[rolled[0]], contest.sides[unrolled[0]], exchange)
    if is_of_d20:
        checks = [_d20_side(contest.sides[at], completion, (*path, "sides", at)) for at in rolled]
        return OpposedCheck(tuple(checks)) if checks[1:] else checks[0]
    sides, concealed = [], contest.concealed
    for index, side in enumerate(contest.sides):
        character = completion.roller(side, in_contest=True) if side.who or index == own else None
        concealed += (index,) * (character is not None and is_concealed(character, exchange))
        sides.append(completion.check(side, character, (*path, "sides", index)))
    return replace(contest, sides=tuple(sides), concealed=concealed)


def _is_of_d20(side: Check, exchange: Exchange) -> bool:
    character = find_character(side.who, exchange) if side.level is None and side.key else None
    return character is not None and character.sheet.system == "d20"


def _d20_side(side: Check, completion: Completion, path: Path) -> D20Check:
    character = completion.character(side.who, in_contest=True)
    check = D20Check(side.modifiers, name=side.name, key=side.key, who=character.sheet.name if character else "")
    filled = completion.of(check, path)
    assert isinstance(filled, D20Check)
    return filled


def _is_the_gms(side: Check, exchange: Exchange) -> bool:
    """A side with no level that is nobody's in particular, or an NPC's that the sender may not roll."""
    if side.level is not None or not side.who:
        return side.level is None
    character = find_character(side.who, exchange)
    return character is not None and character.owner is None and not exchange.runs_table


def _offer_rivals(mine: Check | None, theirs: Check, exchange: Exchange) -> None:
    """ "Against his Will" may be any NPC's, and the newest are the likeliest."""
    own = find_character(mine.who if mine else "", exchange)
    if own is None or exchange.gm_id is None or exchange.secret or exchange.supplied:
        return
    cast = sorted(characters.every(exchange.db, exchange.table_id), key=lambda each: -each.id)
    npcs = [each.sheet.name for each in cast if not (each.owner or each.is_retired or each.sheet.is_("dead"))]
    if rivals := [theirs.who] if theirs.who else npcs[:_MOST_RIVALS]:
        exchange.also(RivalsOffered(mine and replace(mine, who=own.sheet.name), theirs, tuple(rivals)))


def _own_side(completion: Completion, contest: Contest) -> int | None:
    """The first side with no name is the sender's, unless the sender's character is named on another."""
    named = (find_character(side.who, completion.exchange) for side in contest.sides if side.who)
    if any(character and character == find_character("", completion.exchange) for character in named):
        return None
    return next((index for index, side in enumerate(contest.sides) if not side.who), None)


ACTIONS: dict[type, Action] = {Challenge: issue_challenge}
ROLLS: dict[type, Resolver] = {Contest: _contest, OpposedCheck: _opposed}


COMPLETIONS: dict[type, Completer] = {Contest: _complete}
