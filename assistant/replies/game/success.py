"""Replies to a success roll."""

from assistant.model.game_results.rolls import SkillTooLow, SuccessResult
from assistant.model.requests import Check
from assistant.model.text import Span, Text
from assistant.replies.game import checks
from assistant.replies.game.account import Account, account, numbered, one_line, steps, summary
from assistant.replies.voice import Voice
from assistant.rules.success import Roll, chances

_SUMMARY_MODIFIERS = 60


@account.register
def _success(result: SuccessResult, voice: Voice) -> Account:
    headline = checks.check_with_chance(result.check, voice)
    return Account("🎲", headline, (checks.faces_text(result.roll),), checks.reasoned_outcome(result.roll, voice))


@account.register
def _too_low(result: SkillTooLow, voice: Voice) -> Account:
    verdict = voice.say("No roll: effective skill must be at least 3, except for a defense.")
    return Account("🚫", checks.check_heading(result.check, voice), (), verdict)


@summary.register
def _success_summary(result: SuccessResult, voice: Voice) -> Text:
    check = checks.check_text(result.check, voice, _SUMMARY_MODIFIERS)
    return one_line(check, [Span(f"🎲 {result.roll.total}")], checks.outcome_text(result.roll, voice))


@steps.register
def _success_steps(result: SuccessResult, voice: Voice) -> Text:
    check, roll = result.check, result.roll
    odds = chances(roll.effective, check.is_defense)
    return numbered(
        [
            voice.say("Base skill: {skill}.", skill=checks.base_text(check, voice)),
            _modifiers_step(check, voice),
            voice.say(
                "Effective skill: *{skill}*, which succeeds {chance} of the time.",
                skill=roll.effective,
                chance=voice.percent(odds.success),
            ),
            voice.say("A defense is rolled even below 3.") if roll.effective < 3 else [],
            voice.say("Dice: {dice}.", dice=checks.faces_text(roll)),
            comparison(roll, voice),
            checks.reasoned_outcome(roll, voice),
        ]
    )


def comparison(roll: Roll, voice: Voice) -> Text:
    if roll.automatic:
        return voice.say("A total of {total} decides by itself, whatever the skill.", total=roll.total)
    values = {"total": roll.total, "skill": roll.effective, "margin": roll.margin}
    if roll.succeeded:
        return voice.say("{total} is not above {skill}: the difference, {margin}, is the margin of success.", **values)
    return voice.say("{total} is above {skill}: the difference, {margin}, is the margin of failure.", **values)


def _modifiers_step(check: Check, voice: Voice) -> Text:
    if not check.modifiers:
        return []
    return voice.say(
        "Modifiers: {modifiers}. They change the skill, not the dice.",
        modifiers=checks.modifiers_text(check.modifiers, voice),
    )
