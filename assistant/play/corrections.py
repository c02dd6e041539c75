"""Judges the same dice again with other numbers."""

from typing import cast

from msgspec.structs import replace

from assistant.limits import BARE_CORRECTION_SECONDS
from assistant.model.fights import BooksMovedOn
from assistant.model.names import displayable, fold
from assistant.model.notices import Denied, Lacking, Silence
from assistant.model.records import Corrected
from assistant.model.requests import (
    CheckRoll,
    Correct,
    D20Check,
    DiceRoll,
    Modifier,
    Request,
    Several,
    Step,
    SuccessRoll,
)
from assistant.model.result import Result
from assistant.model.rolls import GameResult
from assistant.model.table_state import NamedModifier
from assistant.play import in_view
from assistant.play.completion import complete
from assistant.play.conditioning import conditioned, named_in
from assistant.play.exchange import Exchange, Refusal
from assistant.play.levels import mentions
from assistant.play.recall import opened, replayed
from assistant.play.rolling import follow_up
from assistant.play.terms import OneRoll, changed, check_of
from assistant.play.undo import begin_step, take_back_effects
from assistant.rules.dice_source import DiceSource
from assistant.rules.expression import Number, Sum, constant, terms_of
from assistant.storage import changes, conditions, people, rolls
from assistant.storage.rolls import PUBLIC, StoredRoll


def correct(intent: Correct, exchange: Exchange) -> Result:
    try:
        roll = opened(_meant(exchange), exchange)
        is_a_bare_number = not (
            (intent.level is None and intent.target is None) or exchange.addressed or exchange.replied_to
        )
        if is_a_bare_number and exchange.now - roll.at > BARE_CORRECTION_SECONDS:
            return Silence()
        return _judged_again(intent, roll, exchange)
    except Refusal:
        # Overheard words that fit no roll were about something else.
        if exchange.addressed:
            raise
        return Silence()


def _meant(exchange: Exchange) -> StoredRoll | None:
    """A reply to one of the assistant's messages corrects that message's roll or none."""
    incoming = exchange.incoming
    if incoming.reply_to is None:
        return in_view.roll_replied_to(exchange) or in_view.recent_roll(exchange)
    if incoming.reply_to_user is None and (exchange.addressed or exchange.replied_to):
        return in_view.roll_replied_to(exchange)
    author = people.of_account(exchange.db, incoming.network, incoming.reply_to_user or "")
    theirs = rolls.latest(exchange.db, exchange.table_id, PUBLIC, 1, author) if author and exchange.is_gm else []
    recent = [roll for roll in theirs if in_view.is_recent(roll, exchange)]
    return recent[0] if recent and author != exchange.person_id else in_view.recent_roll(exchange)


def _judged_again(intent: Correct, roll: StoredRoll, exchange: Exchange) -> Result:
    if exchange.person_id not in (roll.person_id, roll.keeper, exchange.gm_id):
        raise Refusal(Denied("not_roller"))
    before = replayed(roll, exchange.game)
    kept = roll.play
    blow = _other_blow(kept.asked or kept.request, intent)
    if blow:
        request, asked = _struck_again(roll, blow, exchange), blow
    else:
        request, asked = _corrected(kept.request, kept.asked or kept.request, intent, exchange)
    dice = DiceSource(before.faces)
    result = exchange.game.play(request, dice, kept.house)
    if result.intent == "refused":
        return result
    # Dice that the new outcome leaves unused are kept, so that correcting back and forth rerolls nothing.
    amended = replace(kept, request=request, asked=asked, dice=max(kept.dice, dice.rolled, key=len), corrected=True)
    is_rebooked = isinstance(result, GameResult) and kept.step and result.effect != _effect(before.result)
    if blow or (is_rebooked and not (exchange.away or kept.is_ahead) and _is_taken_back(roll, exchange)):
        amended = replace(amended, step=begin_step(exchange))
        follow_up(request, cast(GameResult, result), exchange)
    elif is_rebooked:
        exchange.also(BooksMovedOn())
    rolls.amend(exchange.db, roll, amended)
    corrected = Corrected(replayed(replace(roll, play=amended), exchange.game), before.result)
    if exchange.away and roll.keeper == PUBLIC:
        exchange.announce(corrected)
    elif roll.keeper == PUBLIC:
        exchange.share()
    return corrected


def _other_blow(asked: object, fix: Correct) -> Request | None:
    """An attack as it was asked, at another foe or part of the body, or with another weapon."""
    is_another = fix.foe or fix.location or fix.key
    blow = asked.aimed_at(fix.foe, fix.location) if isinstance(asked, Request) and is_another else None
    if (fix.foe or fix.location) and blow is None:
        raise Refusal(Denied("not_correctable"))
    return changed(blow, name=fix.name, key=fix.key) if fix.key and isinstance(blow, OneRoll) else blow


def _struck_again(roll: StoredRoll, blow: Request, exchange: Exchange) -> Request:
    """The first is taken back, since the new one is worked out from the sheets as they were."""
    if exchange.away or not roll.play.step:
        raise Refusal(Denied("not_correctable"))
    if not _is_taken_back(roll, exchange):
        raise Refusal(BooksMovedOn())
    filled = complete(blow, exchange)
    if isinstance(filled, Result):
        raise Refusal(filled)
    return filled


def _effect(result: Result) -> object:
    return result.effect if isinstance(result, GameResult) else None


def _is_taken_back(roll: StoredRoll, exchange: Exchange) -> bool:
    is_logged = changes.numbered(exchange.db, exchange.table_id, roll.play.step) is not None
    return take_back_effects(roll.play.step, exchange) if is_logged else in_view.is_recent(roll, exchange)


def _corrected(played: object, asked: object, fix: Correct, exchange: Exchange) -> tuple[Request, Request]:
    """The request as it is to be judged, and as it is to be asked if it is rolled again."""
    if fix.damage is not None:
        if not (isinstance(played, DiceRoll) and played.keeps_books and played.repeat == 1):
            raise Refusal(Denied("not_correctable"))
        return (replace(played, expression=Number(fix.damage)),) * 2
    if fix.metres is not None and isinstance(played, OneRoll) and isinstance(asked, OneRoll):
        moved = played.at_distance(fix.metres)
        if moved is None:
            raise Refusal(Denied("not_correctable"))
        return moved, asked.at_distance(fix.metres) or asked
    if isinstance(played, OneRoll) and isinstance(asked, OneRoll):
        known = conditions.every(exchange.db, exchange.table_id)
        if fix.key and played.keeps_books:
            raise Refusal(Denied("not_correctable"))
        if fix.key:
            return _for_skill(played, asked, fix, exchange)
        if fix.drops or fix.lifts:
            played, asked = _without(played, fix, known), _without(asked, fix, known)
        if fix.condition:
            return _under_condition(played, asked, fix.condition, known)
        return _with(played, fix, _added_by_table(played, asked, known)), _with(asked, fix, ())
    if isinstance(played, DiceRoll) and fix.level is None and not (fix.key or fix.condition or fix.metres):
        return (dice_with(played, fix),) * 2
    if isinstance(played, Several) and isinstance(asked, OneRoll):  # Two attacks in one.
        pairs = [_corrected(step.request, asked, fix, exchange) for step in played.steps]
        return Several(tuple(Step(now) for now, _ in pairs)), pairs[0][1]
    if isinstance(played, Several) and isinstance(asked, Several) and _is_attack(played):
        now, again = _corrected(played.steps[0].request, asked.steps[0].request, fix, exchange)
        return _with_first(played, now), _with_first(asked, again)
    raise Refusal(Denied("not_correctable"))


def _is_attack(several: Several) -> bool:
    """A roll and its damage. In a longer message it is not plain which roll is meant."""
    return len(several.steps) == 2 and several.steps[1].only_if is not None


def _with_first(several: Several, first: Request) -> Several:
    return Several((replace(several.steps[0], request=first), *several.steps[1:]))


def _for_skill(played: OneRoll, asked: OneRoll, fix: Correct, exchange: Exchange) -> tuple[Request, Request]:
    who = check_of(played).who
    again = changed(asked, name=fix.name, key=fix.key, who=who)
    if isinstance(again, SuccessRoll):
        again = changed(again, level=None, hyphenated=False)
    filled = complete(again, exchange) if who else None
    if type(filled) is not type(played) or (isinstance(filled, SuccessRoll) and filled.check.level is None):
        raise Refusal(Lacking("no_trait", displayable(fix.name)))
    return cast(Request, filled), again


def _under_condition(
    played: OneRoll, asked: OneRoll, words: str, known: list[NamedModifier]
) -> tuple[Request, Request]:
    if not named_in(words, known):
        raise Refusal(Lacking("no_condition", displayable(words)))
    # What has been switched on for the scene since was no part of that roll.
    modifiers = conditioned(check_of(played).modifiers, (words,), named_in(words, known))
    return changed(played, modifiers=modifiers), changed(asked, notes=(*check_of(asked).notes, words))


def _without(request: OneRoll, fix: Correct, known: list[NamedModifier]) -> OneRoll:
    check = check_of(request)
    names = {fold(fix.lifts), *(condition.key for condition in named_in(fix.lifts, known))}
    by_name = [each for each in check.modifiers if any(mentions(each.reason, name) for name in names)]
    by_value = [each for each in check.modifiers if each.rule is None and abs(each.value) in map(abs, fix.drops)]
    gone = by_name or by_value[-1:]
    names |= {fold(each.reason) for each in gone}
    notes = tuple(note for note in check.notes if not any(mentions(note, name) for name in names))
    return changed(request, modifiers=tuple(each for each in check.modifiers if each not in gone), notes=notes)


def _added_by_table(played: OneRoll, asked: OneRoll, known: list[NamedModifier]) -> tuple[Modifier, ...]:
    """Encumbrance, the scene's conditions and a sheet's bonus stay. A condition that the player named is theirs."""
    stated = check_of(asked)
    meant = [condition.name for note in stated.notes for condition in named_in(note, known)]
    named = fold(" ".join((*stated.notes, *meant))).split()
    return tuple(
        modifier
        for modifier in check_of(played).modifiers
        if modifier not in stated.modifiers
        and not (modifier.reason and set(fold(modifier.reason).split()) <= set(named))
    )


def _with(request: OneRoll, fix: Correct, staying: tuple[Modifier, ...]) -> OneRoll:
    check = check_of(request)
    if fix.modifiers is not None and fix.adds:
        request = changed(request, modifiers=(*check.modifiers, *fix.modifiers))
    elif fix.modifiers is not None:
        leaving = [modifier for modifier in check.modifiers if modifier not in staying]
        modifiers = fix.modifiers
        if len(leaving) == len(modifiers) == 1 and not modifiers[0].reason:
            modifiers = (replace(leaving[0], value=modifiers[0].value),)
        request = changed(request, modifiers=(*staying, *modifiers), notes=())
    if fix.edge and isinstance(request, D20Check):
        request = replace(request, edge=fix.edge)
    # "Era 12" is the level of a success roll and the target of a d20 check.
    number = fix.level if fix.target is None else fix.target
    if number is None:
        return request
    if isinstance(request, CheckRoll):
        return changed(request, level=number, hyphenated=False, default_from="", default_penalty=0)
    return changed(request, target=number)


def dice_with(request: DiceRoll, fix: Correct) -> DiceRoll:
    if fix.target is not None:
        request = replace(request, goal=fix.target)
    if fix.drops:
        terms = terms_of(request.expression)
        gone = [
            term for term in terms if isinstance(term.operand, Number) and term.operand.value in map(abs, fix.drops)
        ]
        return replace(request, expression=Sum(tuple(term for term in terms if term not in gone[-1:])))
    if fix.modifiers is None:
        return request
    staying = [term for term in terms_of(request.expression) if fix.adds or not isinstance(term.operand, Number)]
    added = [constant(modifier.value, modifier.reason) for modifier in fix.modifiers]
    return replace(request, expression=Sum((*staying, *added)))
