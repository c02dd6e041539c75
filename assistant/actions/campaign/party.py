"""One roll for every character in play, or for each of those named."""

from assistant.actions import Scene, perform
from assistant.actions.campaign.checks import OneRoll, changed, check_of
from assistant.actions.campaign.rolling import begin_secret, record
from assistant.actions.characters import complete
from assistant.actions.characters.finding import require_party, required_character
from assistant.actions.game import play
from assistant.model.campaign_intents import PartyRoll
from assistant.model.campaign_results import PartyRolled
from assistant.model.game_results.rolls import Refused
from assistant.model.requests import SuccessRoll
from assistant.model.result import HouseRules, Result
from assistant.model.scene_state import Character
from assistant.rules.dice_source import DiceSource
from assistant.table import characters
from assistant.table.rolls import Party


@perform.register
def roll_for_party(intent: PartyRoll, scene: Scene, *, secret: bool = False) -> Result:
    scene.require_settings()
    if secret:
        begin_secret(scene)
    members = _members(intent, scene)
    require_party(len(members))
    ready: list[OneRoll] = []
    left_out: list[OneRoll] = []
    for member in members:
        request = changed(intent.request, who=member.sheet.name)
        filled = complete(request, scene)
        if isinstance(filled, OneRoll) and not (isinstance(filled, SuccessRoll) and filled.check.level is None):
            ready.append(changed(filled, who=member.sheet.name))
        else:
            left_out.append(request)
    party = Party(tuple(ready), tuple(left_out))
    rolled = play_party(party, scene.dice, scene.house)
    results = [result for _, result in rolled.rolls]
    if refused := next((result for result in results if isinstance(result, Refused)), None):
        return refused
    record(scene, party, results, intent, secret=secret)
    return rolled


def _members(intent: PartyRoll, scene: Scene) -> list[Character]:
    if not intent.who:
        return characters.party(scene.db, scene.table_id)
    named = [required_character(name, scene) for name in intent.who]
    return list({character.id: character for character in named}.values())


def play_party(party: Party, dice: DiceSource, house: HouseRules) -> PartyRolled:
    return PartyRolled(
        tuple((check_of(request).who, play(request, dice, house)) for request in party.requests),
        tuple(check_of(request).who for request in party.left_out),
    )
