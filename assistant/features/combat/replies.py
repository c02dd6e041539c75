"""A fight in words: about three lines to a roll, and none of an NPC's numbers."""

from assistant.features.combat import refusals, roll_replies
from assistant.features.combat.results import ManeuverTaken, OrderNoted, Stance, Standing, StatesSet
from assistant.model.text import Span, Text
from assistant.replies.explanation import Explanation, headed
from assistant.replies.fitting import clipped_name
from assistant.replies.lists import PAGE_ROOM, fitted
from assistant.replies.names import rule_name, trait_name
from assistant.replies.state import points, state_name, states_text
from assistant.replies.writer import Wording, Writer, joined, later, signed
from assistant.rules.footing import FALLEN, POSTURES, Status

_MANEUVERS = {
    "aim": later("🎯 {name} · aims at {foe}{bonus}"),
    "evaluate": later("👁 {name} · sizes up {foe}{bonus}"),
    "all_out_defense": later("🛡 {name} · All-Out Defense: +2 to {guard} until their next turn"),
    "double": later("🛡 {name} · All-Out Defense: two defenses against each attack until their next turn"),
    "wait": later("⏳ {name} · waits, and may act during someone else's turn"),
    "nothing": later("⏸ {name} · does nothing this turn"),
    "undefended": later("🛡 {name} · no defense"),
}
_STANCES = {
    "all_out": later("All-Out Attack"),
    "all_out_defense": later("All-Out Defense"),
    "moving": later("Move and Attack"),
    "aim": later("aiming"),
    "wait": later("waiting"),
}
_OWED = {"defense": later("⏳ defense"), "damage": later("⏳ damage")}
_ANY_ROLL = later("⏳ roll")
_HELP = (
    later("*A fight*"),
    later("The GM makes foes: `npc Orc: ST 12, DX 11, HT 11, Axe 12 1d+3 cutting`. Several: `4 orcs like the Orc`."),
    later("`turn order` starts it; `add Orc 2 to the fight` brings in a latecomer."),
    later("`I attack the Orc`, or `all-out attack on the Orc's leg`"),
    later("Then tap the buttons, or say it: I parry, I dodge and retreat, damage."),
    later("`I take 6 cutting damage`, `I aim at the Orc`"),
    later("`/next` passes the turn, `/fight` shows everyone, `/undo` takes back a mistake."),
    later("By chat: `if I am attacked, dodge for me`"),
)


def _maneuver(result: ManeuverTaken, writer: Writer, speaker: str) -> Explanation:
    sentence = _MANEUVERS.get(result.guard) or _MANEUVERS[result.event]
    bonus = f" ({signed(result.bonus)})" if result.bonus else ""
    guard = trait_name(result.guard, writer)
    lack = (
        writer.say("The weapon has no Accuracy on the sheet, so one turn of it adds nothing.")
        if result.bonus == 0
        else []
    )
    return Explanation(joined([writer.say(sentence, name=result.name, foe=result.foe, bonus=bonus, guard=guard), lack]))


def _order(result: OrderNoted, writer: Writer, speaker: str) -> Explanation:
    names = fitted(result.names, writer)
    if not result.defense:
        return Explanation(writer.say("📌 {names} · I will ask for each defense again.", names=names))
    sentence = later("📌 {names} · until this fight ends I will roll {defense} against each attack that allows it.")
    return Explanation(writer.say(sentence, names=names, defense=trait_name(result.defense, writer)))


def _states(result: StatesSet, writer: Writer, speaker: str) -> Explanation:
    ended = [
        writer.say("is back on their feet")
        if each.key in POSTURES
        else writer.say("over: {states}", states=state_name(each, writer))
        for each in result.ended
    ]
    parts = [*ended, states_text(result.sheet, writer) or ([] if ended else writer.say("no state left"))]
    if result.is_timed:
        parts.append(writer.plural("for {count} round", "for {count} rounds", result.rounds or 0))
    elif result.rounds:
        parts.append(writer.say("with no turn order I cannot count the rounds"))
    return Explanation(headed("💫", result.sheet.name, joined(parts, " · ")))


def _standing(result: Standing, writer: Writer, speaker: str) -> Explanation:
    heading: Text = writer.say("⚔️ *How everyone stands*")
    heading = joined([heading, writer.say("round {round}", round=result.round) if result.round else []], " · ")
    lines = [_stance(each, writer) for each in result.stances]
    return Explanation(joined([heading, fitted(lines, writer, PAGE_ROOM, "\n") or [Span("–")]]))


def _stance(stance: Stance, writer: Writer) -> str:
    sheet, state = stance.sheet, stance.sheet.state
    if stance.concealed:
        parts = [writer.term("hurt") if sheet.hp_lost else writer.term("unhurt")] * (not sheet.is_(*FALLEN))
    else:
        parts = [f"❤️ {points(state.hp, writer)}"] if state.hp else []
        parts += [f"🛡 +{sheet.temporary_hp}"] * bool(sheet.temporary_hp)
        parts += [f"💨 {points(state.fp, writer)}"] if state.fp and sheet.fp_lost else []
        parts += [f"{rule_name('shock', writer)} {signed(-stance.shock)}"] * bool(stance.shock)
    parts += [_lasting(each, writer) for each in sheet.states]
    parts += [writer.term(_STANCES[stance.maneuver])] if stance.maneuver in _STANCES else []
    parts += [writer.term(_OWED.get(stance.due, _ANY_ROLL))] * bool(stance.due)
    return " · ".join([f"{'▶️' if stance.is_acting else '▫️'} {clipped_name(sheet.name)}", *parts])


def _lasting(status: Status, writer: Writer) -> str:
    name = state_name(status, writer)
    until = writer.term("until round")
    return f"{name} ({until} {status.until[0]})" if status.until else name


WORDING = Wording(
    replies={ManeuverTaken: _maneuver, OrderNoted: _order, StatesSet: _states, Standing: _standing, **refusals.REPLIES},
    reports=roll_replies.REPORTS,
    summaries=roll_replies.SUMMARIES,
    steps=roll_replies.STEPS,
    help={"fights": _HELP},
)
