"""The same roll once more, for the sender or for someone else."""

from msgspec.structs import replace

from assistant.model.notices import Denied, Silence
from assistant.model.requests import Again, Challenge, CheckRoll, Correct, D20Check, DiceRoll, Party, PartyRoll, Request
from assistant.model.result import Result
from assistant.play import in_view
from assistant.play.corrections import dice_with
from assistant.play.exchange import Exchange, Refusal
from assistant.play.finding import find_character
from assistant.play.party import roll_for_party
from assistant.play.recall import opened
from assistant.play.rolling import roll
from assistant.play.terms import OneRoll, changed, check_of
from assistant.storage.rolls import PUBLIC


def again(intent: Again, exchange: Exchange) -> Result:
    if intent.theirs:
        found = in_view.anothers_roll(exchange)
    elif in_view.replies_to_a_roll(exchange):
        found = in_view.roll_replied_to(exchange)
    else:
        found = in_view.own_latest_roll(exchange)
    earlier = opened(found, exchange)
    exchange.subject = None
    secret = earlier.keeper != PUBLIC and not exchange.away
    if secret and exchange.gm_id not in (None, exchange.person_id):
        raise Refusal(Denied("not_gm"))
    request = earlier.play.asked or earlier.play.request
    if isinstance(request, DiceRoll) and request.keeps_books and not exchange.addressed:
        return Silence()  # A blow has one roll of damage.
    if isinstance(request, Challenge | Party):
        raise Refusal(Denied("challenge_again"))
    if isinstance(request, PartyRoll) and not intent.theirs:
        return roll_for_party(replace(request, request=_on_new_terms(request.request, intent)), exchange, secret=secret)
    request = request.request if isinstance(request, PartyRoll) else request
    if intent.theirs:
        request = _taken_over(request, intent.who, exchange)
    played = earlier.play.request
    if isinstance(played, D20Check) and any(each.rule == "sheet" for each in played.modifiers) and not intent.theirs:
        request = request.made_by(played.who)  # So that a new bonus goes on top of the sheet's.
    if isinstance(request, OneRoll):
        request = _on_new_terms(request, intent)
    elif isinstance(request, DiceRoll) and intent.modifiers is not None:
        request = dice_with(request, Correct(intent.modifiers, adds=intent.adds))
    elif intent.modifiers or intent.notes:
        raise Refusal(Denied("not_correctable"))
    # "Anch'io" may answer a call that is open, but one's own roll is repeated just as it was.
    return exchange.perform(request) if intent.theirs and not secret else roll(request, exchange, secret=secret)


def _taken_over(request: Request, who: str, exchange: Exchange) -> Request:
    """The circumstances are shared, but the level or the bonus is each character's own."""
    if isinstance(request, DiceRoll):
        return replace(request, who="")
    if not isinstance(request, OneRoll) or not check_of(request).key:
        return request.made_by(who)
    if isinstance(request, CheckRoll):
        return changed(request, who=who, level=None, hyphenated=False)
    own_bonus = next((each for each in request.modifiers if each.value >= 0 and not each.reason), None)
    has_sheet = find_character(who, exchange) is not None
    return changed(
        request, who=who, modifiers=tuple(m for m in request.modifiers if not (has_sheet and m is own_bonus))
    )


def _on_new_terms(request: OneRoll, intent: Again) -> OneRoll:
    check = check_of(request)
    kept = check.modifiers if intent.adds or intent.modifiers is None else ()
    modifiers, notes = (*kept, *(intent.modifiers or ())), (*check.notes, *intent.notes)
    request = changed(request, modifiers=modifiers, notes=notes, thrown=None)
    return changed(request, target=intent.target) if intent.target and isinstance(request, D20Check) else request
