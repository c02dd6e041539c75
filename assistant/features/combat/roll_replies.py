"""The rolls of a fight. Of a concealed one, the table sees the dice and the modifiers that a bystander could tell."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from assistant.features.combat.results import (
    AttackResult,
    D20AttackResult,
    DamageResult,
    DefenseResult,
    FeintResult,
    FirstAidResult,
    ResistanceResult,
    SaveResult,
    SpellResult,
    VeiledResult,
)
from assistant.features.combat.values import BookedCheck, D20Attack, SaveForHalf
from assistant.model.requests import Check, Modifier
from assistant.model.rolls import D20Roll, GameResult, SuccessResult
from assistant.model.text import Span, Text
from assistant.replies.checks import ICONS, check_text, faces_text, modifiers_text, outcome_text, reasoned_outcome
from assistant.replies.explanation import Report
from assistant.replies.fitting import clipped_name
from assistant.replies.names import harm_name, location_name, rolled_name, shown_name
from assistant.replies.notation import working, written
from assistant.replies.reports import one_line
from assistant.replies.wounds import wound_text
from assistant.replies.writer import Writer, joined, later, signed
from assistant.rules import attacks, healing
from assistant.rules.expression import Number
from assistant.rules.footing import Blow
from assistant.rules.success import Roll

_OF_THE_SHEET = (
    "sheet",
    "encumbrance",
    "wounds",
    "combat_reflexes",
    "db",
    "shock",
    "aimed",
    "high_pain_threshold",
    "below_zero",
)
_EDGES = {"advantage": later("advantage"), "disadvantage": later("disadvantage")}
_RESISTING = {
    "death": (later("to stay alive"), later("holds on to life"), later("fails")),
    "knockdown": (later("to stay up"), later("takes it"), later("goes down")),
    "consciousness": (later("to stay conscious"), later("stays conscious"), later("passes out")),
    "stun": (later("to recover"), later("recovers, and acts from the next turn"), later("does not recover")),
    "recovery": (later("after a day of rest"), later("heals"), later("does not heal today")),
}


def _seen(modifiers: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    return tuple(each for each in modifiers if each.rule not in _OF_THE_SHEET)


def _terms(check: Check, concealed: bool, writer: Writer) -> Text:
    if not concealed:
        return check_text(check, writer)
    return joined(
        [[Span(shown_name(check.name, check.key, writer))], modifiers_text(_seen(check.modifiers), writer)], " "
    )


def _rolled(roll: Roll, verdict: Text, writer: Writer, icon: str = "") -> Text:
    return joined([faces_text(roll, writer), [Span(f"{icon or ICONS[roll.outcome]} "), *verdict]], " · ")


def _on(foe: str, terms: Text) -> Text:
    return [Span(f"→ {clipped_name(foe)} · "), *terms]


def _attack(result: AttackResult, writer: Writer) -> Report:
    attack, roll, blow = result.request, result.roll, result.blow
    if blow is None:
        verdict = writer.say("*a critical miss*") if roll.outcome == "critical_failure" else writer.say("*a miss*")
    elif not roll.succeeded:
        verdict = writer.say("misses by 1, and *hits the torso*")
    elif attacks.does_most_damage(roll):
        verdict = writer.say("*a critical hit*, for maximum damage")
    else:
        verdict = writer.say("*a critical hit*") if blow.no_defense == "critical" else writer.say("*a hit*")
    notes = [
        writer.say("{hits} of {shots} shots", hits=blow.hits, shots=attack.shots) if blow and attack.shots > 1 else [],
        writer.say("no range penalty counted") if attack.metres == 0 and not _has(result.check, "range") else [],
        _more_damage(blow, writer) if blow else [],
        writer.say("its effect is for the GM (book, B556)") if roll.outcome.startswith("critical") else [],
    ]
    line = joined([_rolled(roll, verdict, writer, "✅" * (blow is not None and not roll.succeeded)), *notes], " · ")
    return Report("⚔️", _on(attack.foe, _terms(result.check, attack.concealed, writer)), (), line)


def _more_damage(blow: Blow, writer: Writer) -> Text:
    adds = f"+{blow.extra}" * bool(blow.extra) + signed(blow.adds) * bool(blow.adds)
    return writer.say("damage {adds}", adds=adds) if adds else []


def _has(check: Check, rule: str) -> bool:
    return any(each.rule == rule for each in check.modifiers)


def _d20_line(request: D20Attack | SaveForHalf, rolled: D20Roll, writer: Writer) -> tuple[Text, Text]:
    """The terms and the dice."""
    modifiers = _seen(request.modifiers) if request.hides_bonus else request.modifiers
    plain = tuple(replace(each, rule=None) if each.rule == "sheet" else each for each in modifiers)
    terms = joined([[Span(rolled_name(request.name, request.key, writer))], modifiers_text(plain, writer)], " ")
    if request.target is not None and not (isinstance(request, D20Attack) and request.hides_target):
        terms = writer.say("{roll} against {target}", roll=terms, target=request.target)
    if request.hides_bonus:
        die = f"d20 ({writer.term(_EDGES[request.edge])})" if request.edge in _EDGES else "d20"
        return terms, writer.say("{die}: *{face}* + hidden bonus", die=die, face=rolled.natural)
    return terms, working(rolled.throws.rolls[0], rolled.throws.totals[0], writer)


def _d20_attack(result: D20AttackResult, writer: Writer) -> Report:
    terms, dice = _d20_line(result.request, result.rolled, writer)
    verdicts = {
        True: [Span("✅ "), *writer.say("*a hit*")],
        False: [Span("❌ "), *writer.say("*a miss*")],
        None: writer.say("the sheet has no AC, so the GM says whether it hits"),
    }
    natural = writer.say("natural {face}", face=result.rolled.natural) if result.rolled.natural in (1, 20) else []
    more = _more_damage(result.request.blow, writer) if result.succeeded else []
    return Report(
        "⚔️", _on(result.request.foe, terms), (), joined([dice, verdicts[result.succeeded], natural, more], " · ")
    )


def _feint(result: FeintResult, writer: Writer) -> Report:
    feint = result.request
    sides = ((feint.check, feint.concealed, result.own), (feint.theirs, feint.hides_theirs, result.theirs))
    lines = [
        joined([[Span(clipped_name(check.who))], _terms(check, hidden, writer), faces_text(roll, writer)], " · ")
        for check, hidden, roll in sides
    ]
    if result.penalty:
        sentence = later("✅ *It works*: {foe} defends at {penalty} against the attack of the next turn.")
        verdict = writer.say(sentence, foe=feint.foe, penalty=signed(-result.penalty))
    else:
        verdict = writer.say("❌ {foe} *is not fooled*.", foe=feint.foe)
    return Report("🤺", _on(feint.foe, writer.say("Feint")), lines, verdict)


def _defense(result: DefenseResult, writer: Writer) -> Report:
    defense = result.request
    name = shown_name("", result.check.key, writer) + (f" ({defense.weapon})" if defense.weapon else "")
    if not result.succeeded:
        verdict = writer.say("*the blow gets through*")
    elif result.hits_left:
        verdict = writer.say(
            "avoids {avoided} of {hits} hits", avoided=defense.hits - result.hits_left, hits=defense.hits
        )
    else:
        verdict = writer.say("*the blow is avoided*")
    terms = _terms(replace(result.check, name=name), defense.concealed, writer)
    return Report("🛡", terms, (), _rolled(result.roll, verdict, writer))


def _damage(result: DamageResult, writer: Writer) -> Report:
    damage, throws, hit = result.request, result.throws, result.request.hit
    what = " ".join(filter(None, [clipped_name(damage.label), written(damage.expression), harm_name(hit.harm, writer)]))
    what += "" if hit.location == "torso" else f" ({location_name(hit.location, writer)})"
    rolls = joined(
        [working(each, total, writer, 100) for each, total in zip(throws.rolls, throws.totals, strict=True)], "; "
    )
    early = writer.say("It counts if the defense fails.") if damage.is_early else []
    return Report("💥", _on(damage.foe, [Span(what)]), (), joined([rolls, early], " · "))


def _resistance(result: ResistanceResult, writer: Writer) -> Report:
    purpose, passed, failed = _RESISTING[result.request.kind]
    terms = joined([_terms(result.check, result.request.concealed, writer), writer.say(purpose)], " · ")
    verdict = [Span(writer.term(passed if result.succeeded else failed), "bold")]
    return Report("🎲", terms, (), _rolled(result.roll, verdict, writer))


def _outcome(result: FirstAidResult | SpellResult | VeiledResult, writer: Writer) -> Text:
    roll = result.roll
    if result.request.concealed:
        return _rolled(roll, writer.say("*success*") if roll.succeeded else writer.say("*failure*"), writer)
    return joined([faces_text(roll, writer), reasoned_outcome(roll, writer)], " · ")


def _first_aid(result: FirstAidResult, writer: Writer) -> Report:
    aid = result.request
    die = [] if result.die is None else _healing(result.die, aid.tl, aid.hp, writer)
    return Report(
        "🩹", _on(aid.patient, _terms(result.check, aid.concealed, writer)), (), _outcome(result, writer), [die]
    )


def _healing(die: int, tl: int, hp: int, writer: Writer) -> Text:
    adds, factor = healing.first_aid_adds(tl), healing.healing_factor(hp)
    written_adds = signed(adds) * bool(adds)
    total = f"[{die}] {written_adds[0]} {abs(adds)} = {writer.number(die + adds)}" if adds else str(die)
    parts = [
        writer.say("Healing at TL {tl}, 1d{adds}: {total}", tl=tl, adds=written_adds, total=total),
        writer.say("raised to the minimum of 1") if die + adds < 1 else [],
        writer.say("×{factor} for the patient's many HP", factor=factor) if factor > 1 else [],
    ]
    return joined(parts, ", ")


def _discount(result: SpellResult, cost: int, writer: Writer) -> Text:
    level = result.check.level or 0
    if result.fp_lost == healing.reduced_cost(cost, level):
        sentence = later("Skill {level} lowers the cost in fatigue from {cost} to {paid}.")
    elif result.succeeded:
        sentence = later("On a critical success the spell costs no fatigue.")
    else:
        sentence = later("A failed spell costs only {paid} in fatigue, not {cost}.")
    return writer.say(sentence, level=level, cost=cost, paid=result.fp_lost)


def _spell(result: SpellResult, writer: Writer) -> Report:
    spell, remark = result.request, []
    if spell.cost is None:
        remark = writer.say("I know no cost for it, so I took no Fatigue Points.")
    elif result.fp_lost != spell.cost and not spell.concealed:
        remark = _discount(result, spell.cost, writer)
    return Report("✨", _terms(result.check, spell.concealed, writer), (), _outcome(result, writer), [remark])


def _veiled(result: VeiledResult, writer: Writer) -> Report:
    return Report("🎲", _terms(result.check, result.request.concealed, writer), (), _outcome(result, writer))


def _save(result: SaveResult, writer: Writer) -> Report:
    terms, dice = _d20_line(result.request, result, writer)
    verdict = writer.say("✅ *half damage*") if result.passed else writer.say("❌ *full damage*")
    rolled = result.damage.rolls[0]
    damage = (
        []
        if isinstance(rolled.node, Number)
        else [Span(f"{written(rolled.node)}: "), *working(rolled, rolled.total, writer)]
    )
    return Report("🎲", terms, (), joined([dice, verdict], " · "), [damage])


def _summary(result: GameResult, writer: Writer) -> Text:
    told = writer.report(result)
    return one_line(told.headline, told.verdict)


def _steps(result: GameResult, writer: Writer) -> Text:
    """The plain roll's working too, where the reader may see it."""
    request, lines = getattr(result, "request", None), [writer.report(result).text(result.who)]
    if isinstance(result, DamageResult) and not result.request.concealed:
        lines += [wound_text(each, writer) for each in result.wounds]
    elif isinstance(result, SuccessResult) and isinstance(request, BookedCheck) and not request.concealed:
        lines.append(writer.steps(SuccessResult(result.check, result.roll)))
    elif isinstance(result, FeintResult) and result.request.unveiled == result.request:
        lines += [outcome_text(each, writer) for each in result.rolls()]
    return joined(lines)


REPORTS: dict[type, Callable[[Any, Writer], Report]] = {
    AttackResult: _attack,
    D20AttackResult: _d20_attack,
    FeintResult: _feint,
    DefenseResult: _defense,
    DamageResult: _damage,
    ResistanceResult: _resistance,
    FirstAidResult: _first_aid,
    SpellResult: _spell,
    SaveResult: _save,
    VeiledResult: _veiled,
}
SUMMARIES = dict.fromkeys(REPORTS, _summary)
STEPS = dict.fromkeys(REPORTS, _steps)
