"""Judges the same dice again with other numbers."""

from msgspec.structs import replace

from assistant.actions import Refusal, Scene, in_view, perform
from assistant.actions.campaign import recall
from assistant.actions.campaign.checks import OneRoll, changed, check_of
from assistant.actions.game import play
from assistant.model.campaign_intents import Correct
from assistant.model.campaign_results import Corrected, Denied
from assistant.model.names import fold
from assistant.model.requests import DiceRoll, Modifier, Request, Several, SuccessRoll
from assistant.model.result import Result
from assistant.rules.dice_source import DiceSource
from assistant.rules.expression import Number, Sum, Term
from assistant.table import rolls
from assistant.table.rolls import PUBLIC


@perform.register
def _correct(intent: Correct, scene: Scene) -> Result:
    replying = scene.replied_to and scene.replied_to.roll_id
    roll = recall.opened(in_view.roll_replied_to(scene) if replying else in_view.recent_roll(scene), scene)
    if scene.person_id not in (roll.person_id, roll.keeper, scene.gm_id):
        raise Refusal(Denied("not_roller"))
    before = recall.entry(roll)
    kept = roll.play
    request, asked = _corrected(kept.request, kept.asked or kept.request, intent)
    dice = DiceSource(before.faces)
    result = play(request, dice, kept.house)
    if result.intent == "refused":
        return result
    # Dice that the new outcome leaves unused are kept, so that correcting back and forth rerolls nothing.
    amended = replace(kept, request=request, asked=asked, dice=max(kept.dice, dice.rolled, key=len), corrected=True)
    rolls.amend(scene.db, roll, amended)
    corrected = Corrected(recall.entry(replace(roll, play=amended)), before.result)
    if scene.away and roll.keeper == PUBLIC:
        scene.announce(corrected)
    elif roll.keeper == PUBLIC:
        scene.share()
    return corrected


def _corrected(played: object, asked: object, fix: Correct) -> tuple[Request, Request]:
    """The request as it is to be judged, and as it is to be asked if it is rolled again."""
    if isinstance(played, OneRoll) and isinstance(asked, OneRoll):
        return _with(played, fix, _added_by_table(played, asked)), _with(asked, fix, ())
    if isinstance(played, DiceRoll) and fix.level is None:
        return (_dice_with(played, fix),) * 2
    if isinstance(played, Several) and isinstance(asked, Several) and _is_attack(played):
        now, again = _corrected(played.steps[0].request, asked.steps[0].request, fix)
        return _with_first(played, now), _with_first(asked, again)
    raise Refusal(Denied("not_correctable"))


def _is_attack(several: Several) -> bool:
    """A roll and its damage. In a longer message it is not plain which roll is meant."""
    return len(several.steps) == 2 and several.steps[1].only_if is not None


def _with_first(several: Several, first: Request) -> Several:
    return Several((replace(several.steps[0], request=first), *several.steps[1:]))


def _added_by_table(played: OneRoll, asked: OneRoll) -> tuple[Modifier, ...]:
    """Encumbrance, the scene's conditions and a sheet's bonus stay. A condition that the player named is theirs."""
    stated = check_of(asked)
    named = " ".join(fold(note) for note in stated.notes).split()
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
        request = changed(request, modifiers=(*staying, *fix.modifiers), notes=())
    # "Era 12" is the level of a success roll and the target of a d20 check.
    number = fix.level if fix.target is None else fix.target
    if number is None:
        return request
    if isinstance(request, SuccessRoll):
        return changed(request, level=number, hyphenated=False, default_from="", default_penalty=0)
    return changed(request, target=number)


def _dice_with(request: DiceRoll, fix: Correct) -> DiceRoll:
    if fix.target is not None:
        request = replace(request, goal=fix.target)
    if fix.modifiers is None:
        return request
    expression = request.expression
    terms = expression.terms if isinstance(expression, Sum) else (Term("+", expression),)
    staying = [term for term in terms if fix.adds or not isinstance(term.operand, Number)]
    added = [Term("-" if m.value < 0 else "+", Number(abs(m.value), m.reason)) for m in fix.modifiers]
    return replace(request, expression=Sum((*staying, *added)))
