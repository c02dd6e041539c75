"""Replies about encumbrance, and about damage from ST."""

from assistant.model.game_results.feats import EncumbranceResult, StrengthDamageResult
from assistant.model.text import Span, Text
from assistant.replies.game import feats
from assistant.replies.game.account import Account, account
from assistant.replies.game.checks import modifiers_text
from assistant.replies.game.dice import least_remark
from assistant.replies.game.names import trait_name
from assistant.replies.game.notation import working
from assistant.replies.measures import kilos
from assistant.replies.voice import Voice, joined, later, signed
from assistant.rules.encumbrance import encumbered_share, load_limits
from assistant.rules.lifting import most_weight

_LEVELS = (
    later("No encumbrance (0)"),
    later("Light encumbrance (1)"),
    later("Medium encumbrance (2)"),
    later("Heavy encumbrance (3)"),
    later("Extra-heavy encumbrance (4)"),
)


@account.register
def _encumbrance(result: EncumbranceResult, voice: Voice) -> Account:
    load, lift, notes = result.request.body.load, result.basic_lift, feats.footnotes(result, voice)
    if lift is None:
        return Account("🎒", voice.say(_LEVELS[result.level or 0]), (), _effects(result, voice), notes)
    headline = voice.say("Basic Lift {lift}", lift=kilos(lift, voice))
    levels = [
        voice.say("{level}: up to {weight}", level=voice.word(name), weight=kilos(limit, voice))
        for name, limit in zip(_LEVELS, load_limits(lift), strict=True)
    ]
    if load is None:
        return Account("🎒", headline, levels, [], notes)
    headline = joined([voice.say("Load {weight}", weight=kilos(load, voice)), headline], " · ")
    if result.level is None:
        return Account("🎒", headline, levels[-1:], _overloaded(load, lift, voice), notes)
    verdict = [Span(span.text, "bold") for span in levels[result.level]]
    return Account("🎒", headline, (), verdict, [_effects(result, voice), *notes])


def _effects(result: EncumbranceResult, voice: Voice) -> Text:
    if not result.level:
        return voice.say("No penalty to Move or Dodge.")
    move = feats.move_text(result.mobility, voice) if result.mobility else []
    move = move or voice.say("Move × {share}", share=encumbered_share(result.level))
    return joined([move, voice.say("Dodge {penalty}", penalty=signed(-result.level))], " · ")


def _overloaded(load: float, basic_lift: float, voice: Voice) -> Text:
    most = most_weight(basic_lift, "back")
    if load <= most:
        return voice.say("*Overloaded*: it can go only on the back, at 1 Fatigue Point a second.")
    return voice.say("*Too heavy to carry*: the limit on the back is {limit}.", limit=kilos(most, voice))


@account.register
def _strength_damage(result: StrengthDamageResult, voice: Voice) -> Account:
    kind, throws = result.request.kind, result.throws
    headline = joined(
        [voice.say("Damage at ST {st}", st=result.st), modifiers_text(result.request.modifiers, voice)], " · "
    )
    kinds = [
        [Span(f"{trait_name(name, voice)} "), Span(str(damage), "bold")]
        for name, damage in (("thrust", result.thrust), ("swing", result.swing))
        if kind in (name, None)
    ]
    if throws is None:
        return Account("💪", headline, (), joined(kinds, " · "))
    rolled = working(throws.rolls[0], throws.totals[0], voice)
    return Account("🎲", joined([headline, *kinds], " · "), (), rolled, (least_remark(throws, "damage", voice),))
