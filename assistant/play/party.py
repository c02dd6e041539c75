"""One roll for every character in play, or for each of those named."""

from msgspec.structs import replace

from assistant.model.records import PartyRolled
from assistant.model.requests import CheckRoll, D20Check, Party, PartyRoll
from assistant.model.result import HouseRules, Result
from assistant.model.rolls import Refused
from assistant.model.table_state import Character
from assistant.play.completion import complete
from assistant.play.exchange import Exchange
from assistant.play.finding import require_party, required_character
from assistant.play.game import Game
from assistant.play.rolling import begin_secret, is_for_the_gm, record
from assistant.play.terms import OneRoll, changed, check_of
from assistant.rules.dice_source import DiceSource
from assistant.storage import characters


def roll_for_party(intent: PartyRoll, exchange: Exchange, *, secret: bool = False) -> Result:
    exchange.require_settings()
    secret = secret or is_for_the_gm(intent.request, exchange)
    if secret:
        begin_secret(exchange)
    members = _members(intent, exchange)
    require_party(len(members))
    ready: list[OneRoll] = []
    left_out: list[OneRoll] = []
    for member in members:
        request = changed(_as_for(member, intent, exchange), who=member.sheet.name)
        filled = complete(request, exchange)
        if isinstance(filled, OneRoll) and not (
            isinstance(filled, CheckRoll) and filled.needs_level and filled.check.level is None
        ):
            ready.append(changed(filled, who=member.sheet.name))
        else:
            left_out.append(request)
    party = Party(tuple(ready), tuple(left_out))
    rolled = play_party(exchange.game, party, exchange.dice, exchange.house)
    results = [result for _, result in rolled.rolls]
    if refused := next((result for result in results if isinstance(result, Refused)), None):
        return refused
    record(exchange, party, results, intent, secret=secret)
    return rolled


def _as_for(member: Character, intent: PartyRoll, exchange: Exchange) -> OneRoll:
    request, apart = intent.request, intent.apart
    if apart is None or required_character(apart.who, exchange).id == member.id:
        return request
    if apart.has_the_edge and isinstance(request, D20Check):
        request = replace(request, edge=None)
    modifiers = check_of(request).modifiers
    return changed(request, modifiers=modifiers[: len(modifiers) - apart.modifiers], notes=())


def _members(intent: PartyRoll, exchange: Exchange) -> list[Character]:
    if not intent.who:
        return characters.party(exchange.db, exchange.table_id)
    named = [required_character(name, exchange) for name in intent.who]
    return list({character.id: character for character in named}.values())


def play_party(game: Game, party: Party, dice: DiceSource, house: HouseRules) -> PartyRolled:
    return PartyRolled(
        tuple((check_of(request).who, game.play(request, dice, house)) for request in party.requests),
        tuple(check_of(request).who for request in party.left_out),
    )
