"""Replies to success rolls, d20 checks and repeated attempts."""

from assistant.features.checks.values import AttemptsResult
from assistant.features.dice.replies import legend, natural_remark, passed_text
from assistant.model.requests import Check, D20Check
from assistant.model.rolls import D20Result, D20Roll, SkillTooLow, SuccessResult
from assistant.model.text import Span, Text
from assistant.replies import checks
from assistant.replies.checks import modifiers_text, notes_text
from assistant.replies.explanation import Report
from assistant.replies.measures import game_time
from assistant.replies.names import rolled_name
from assistant.replies.notation import working, written
from assistant.replies.reports import numbered, one_line
from assistant.replies.writer import Wording, Writer, joined, later, signed
from assistant.rules.success import Roll, chances
from assistant.rules.terms import Edge

_SUMMARY_MODIFIERS = 60
_DIE: dict[Edge, str] = {"advantage": later("d20 with advantage"), "disadvantage": later("d20 with disadvantage")}


def _success(result: SuccessResult, writer: Writer) -> Report:
    headline = checks.check_with_chance(result.check, writer)
    return Report(
        "🎲", headline, (checks.faces_text(result.roll, writer),), checks.reasoned_outcome(result.roll, writer)
    )


def _too_low(result: SkillTooLow, writer: Writer) -> Report:
    verdict = writer.say("No roll: effective skill must be at least 3, except for a defense.")
    return Report("🚫", checks.check_heading(result.check, writer), (), verdict)


def _success_summary(result: SuccessResult, writer: Writer) -> Text:
    check = checks.check_text(result.check, writer, _SUMMARY_MODIFIERS)
    return one_line(check, [Span(f"🎲 {result.roll.total}")], checks.outcome_text(result.roll, writer))


def _success_steps(result: SuccessResult, writer: Writer) -> Text:
    check, roll = result.check, result.roll
    odds = chances(roll.effective, check.is_defense)
    return numbered(
        [
            writer.say("Base skill: {skill}.", skill=checks.base_text(check, writer)),
            _modifiers_step(check, writer),
            writer.say(
                "Effective skill: *{skill}*, which succeeds {chance} of the time.",
                skill=roll.effective,
                chance=writer.percent(odds.success),
            ),
            writer.say("A defense is rolled even below 3.") if roll.effective < 3 else [],
            writer.say("Dice: {dice}.", dice=checks.faces_text(roll, writer)),
            comparison(roll, writer),
            checks.reasoned_outcome(roll, writer),
        ]
    )


def comparison(roll: Roll, writer: Writer) -> Text:
    if roll.automatic:
        return writer.say("A total of {total} decides by itself, whatever the skill.", total=roll.total)
    values = {"total": roll.total, "skill": roll.effective, "margin": roll.margin}
    if roll.succeeded:
        return writer.say("{total} is not above {skill}: the difference, {margin}, is the margin of success.", **values)
    return writer.say("{total} is above {skill}: the difference, {margin}, is the margin of failure.", **values)


def _modifiers_step(check: Check, writer: Writer) -> Text:
    if not check.modifiers:
        return []
    return writer.say(
        "Modifiers: {modifiers}. They change the skill, not the dice.",
        modifiers=checks.modifiers_text(check.modifiers, writer),
    )


def d20_heading(request: D20Check, writer: Writer) -> Text:
    parts = [[Span(writer.term(_DIE[request.edge]) if request.edge else "d20")]]
    if request.bonus_dice is not None:
        bonus = written(request.bonus_dice)
        parts.append([Span(bonus if bonus.startswith("−") else f"+{bonus}")])
    roll = joined([*parts, modifiers_text(request.modifiers, writer)], " ")
    if request.target is not None:
        roll = writer.say("{roll} against {target}", roll=roll, target=request.target)
    name = rolled_name(request.name, request.key, writer)
    return joined([[Span(f"{name}: "), *roll] if name else roll, notes_text(request)], " · ")


def _d20(result: D20Roll, writer: Writer) -> Report:
    shown = working(result.throws.rolls[0], result.throws.totals[0], writer)
    if result.request.thrown is not None:
        shown = writer.say("{working}, with the die as given", working=shown)
    return Report(
        "🎲", d20_heading(result.request, writer), (shown,), _verdict(result, writer), (_natural(result, writer),)
    )


def _d20_summary(result: D20Roll, writer: Writer) -> Text:
    # A bare total of 20 would pass for a natural one.
    total = writer.say("total *{total}*", total=result.throws.totals[0])
    heading = d20_heading(result.request, writer)
    return one_line(heading, total, _verdict(result, writer), natural_remark(result.natural, writer))


def _d20_steps(result: D20Roll, writer: Writer) -> Text:
    told = writer.report(result)
    lines = [
        writer.say("I read the roll as {roll}.", roll=told.headline),
        writer.say("Dice: {dice}.", dice=told.working[0]),
        *legend(result.throws.rolls[0], writer),
    ]
    if isinstance(result, D20Result):
        lines.append(writer.say("The check succeeds with a total of {target} or more.", target=result.target))
    return numbered([*lines, *told.remarks, told.verdict])


def _verdict(result: D20Roll, writer: Writer) -> Text:
    if not isinstance(result, D20Result):
        return []
    over = result.throws.totals[0] - result.target
    if result.passed != (over >= 0):
        return passed_text(result.passed, writer)
    if over == 0:
        return writer.say("✅ *Success*: meeting the target is enough.")
    if result.passed:
        return writer.say("✅ *Success* by {margin}", margin=over)
    return writer.say("❌ *Failure* by {margin}", margin=-over)


def _natural(result: D20Roll, writer: Writer) -> Text:
    if not isinstance(result, D20Result) or result.natural not in (1, 20):
        return natural_remark(result.natural, writer)
    if result.naturals_decide:
        if result.passed:
            return writer.say("✨ Natural 20: at this table it always succeeds.")
        return writer.say("💀 Natural 1: at this table it always fails.")
    if result.passed == (result.natural == 20):
        return natural_remark(result.natural, writer)
    if result.natural == 20:
        return writer.say("✨ Natural 20, but it is not an automatic success: the total decides.")
    return writer.say("💀 Natural 1, but it is not an automatic failure: the total decides.")


def _attempts(result: AttemptsResult, writer: Writer) -> Report:
    request, made = result.request, result.made
    check = checks.check_heading(result.check, writer)
    if request.tries is None:
        headline = writer.say("{check} · until it succeeds", check=check)
    else:
        headline = writer.plural(
            "{check} · {count} attempt", "{check} · up to {count} attempts", request.tries, check=check
        )
    working = [checks.rolls_line(made, writer)]
    if len(made) > 1:
        if request.penalty:
            penalty = signed(-abs(request.penalty))
            working.append(
                writer.say(
                    "{penalty} for each failure: the last roll was against {skill}.",
                    penalty=penalty,
                    skill=made[-1].effective,
                )
            )
        working.append(writer.say("Last roll: {roll}", roll=checks.roll_line(made[-1], writer)))
    remarks = [
        writer.say("Fatigue Points lost: *{lost}*", lost=result.fp_lost) if result.fp_lost else [],
        writer.say("Hit Points lost: *{lost}*", lost=result.hp_lost) if result.hp_lost else [],
        game_time(request.seconds_each * len(made), writer) if request.seconds_each else [],
    ]
    return Report("🔁", headline, working, _how_it_ended(result, writer), remarks)


def _how_it_ended(result: AttemptsResult, writer: Writer) -> Text:
    count = len(result.made)
    if result.succeeded:
        return writer.say("*Done* at attempt {count}.", count=count)
    if result.made[-1].outcome == "critical_failure":
        return writer.say("*Not done*: a critical failure ends it at attempt {count}.", count=count)
    if count < result.allowed:
        return writer.say("*Not done*: after attempt {count} effective skill is below 3.", count=count)
    return writer.plural("*Not done* in {count} attempt.", "*Not done* in {count} attempts.", count)


WORDING = Wording(
    reports={SuccessResult: _success, SkillTooLow: _too_low, D20Roll: _d20, AttemptsResult: _attempts},
    summaries={SuccessResult: _success_summary, D20Roll: _d20_summary},
    steps={SuccessResult: _success_steps, D20Roll: _d20_steps},
)
