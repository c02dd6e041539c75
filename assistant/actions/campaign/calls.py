"""Called rolls and challenges: rolls that wait for another player."""

from msgspec.structs import replace

from assistant.actions import Refusal, Scene, perform
from assistant.actions.campaign import addressees
from assistant.actions.campaign.checks import changed, check_of
from assistant.actions.campaign.rolling import ask, record, roll
from assistant.actions.characters import complete, find_character
from assistant.actions.game import play
from assistant.model.campaign_intents import CallForRoll, Challenge
from assistant.model.campaign_results import Denied, RollCalled
from assistant.model.character_results import LevelAsked
from assistant.model.requests import Check, Contest, D20Check, Request, SuccessRoll, net
from assistant.model.result import Missing, Result
from assistant.rules.limits import CALLED_ROLL_SECONDS
from assistant.table.questions import Pending


@perform.register
def _call(intent: CallForRoll, scene: Scene) -> Result:
    called = addressees.named(scene, intent.who)
    request = changed(intent.request, who=called.character)
    if called.person_id == scene.person_id:
        return roll(request, scene)
    scene.require_settings()
    if called.person_id is None:
        return roll(request, scene)
    ask(scene, Pending("call", request), called.person_id, CALLED_ROLL_SECONDS)
    return _heard_by_all(scene, _called(called.name, check_of(request)))


@perform.register
def issue_challenge(intent: Challenge, scene: Scene) -> Result:
    rival = addressees.named(scene, intent.theirs.who)
    theirs = replace(intent.theirs, who=rival.character)
    if not theirs.key and theirs.level is None:
        theirs = replace(theirs, name=intent.mine.name, key=intent.mine.key)
    if rival.person_id == scene.person_id and not intent.mine.who:
        raise Refusal(Denied("challenges_self"))
    if rival.person_id in (None, scene.person_id):
        return roll(Contest(intent.kind, (intent.mine, theirs)), scene)
    # The challenger's side is filled in now, with their sheet and their rights.
    issued = Challenge(intent.kind, _side(intent.mine, scene, intent, accepted=False), theirs)
    ask(scene, Pending("challenge", SuccessRoll(theirs), challenge=issued), rival.person_id, CALLED_ROLL_SECONDS)
    return _heard_by_all(scene, replace(_called(rival.name, theirs), challenge=intent.kind))


def take_up(challenge: Challenge, own: Check, scene: Scene) -> Result:
    contest = Contest(challenge.kind, (challenge.mine, _side(own, scene, challenge, accepted=True)))
    result = play(contest, scene.dice, scene.house)
    if result.intent != "refused":
        record(scene, contest, [result], challenge)
    return result


def _side(check: Check, scene: Scene, challenge: Challenge, *, accepted: bool) -> Check:
    request = SuccessRoll(check)
    level = ("check", "level")
    character = find_character(check.who, scene)
    if check.level is None and character and character.owner and character.sheet.system == "d20":
        filled: Request | Result = LevelAsked(level, check.name or check.key, character.sheet.name, "d20_sheet")
    else:
        filled = complete(request, scene)
    if isinstance(filled, SuccessRoll) and filled.check.level is not None:
        return replace(filled.check, who=filled.check.who or (character.sheet.name if character else scene.name))
    result = filled if isinstance(filled, Result) else Missing(level, check.name or check.key, check.who)
    if isinstance(result, Missing):
        ask(scene, Pending("number", request, level, challenge=challenge, accepted=accepted))
    raise Refusal(result)


def _called(who: str, check: Check | D20Check) -> RollCalled:
    level, target = (check.level, None) if isinstance(check, Check) else (None, check.target)
    return RollCalled(who, check.name, check.key, level, net(check.modifiers), check.notes, target)


def _heard_by_all(scene: Scene, called: RollCalled) -> Result:
    """Even when the GM calls from their private chat: the player has to know."""
    if scene.away:
        scene.announce(called)
    else:
        scene.share()
    return called
