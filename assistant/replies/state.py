"""How a character is doing: hit points, fatigue, load and pace."""

from assistant.model.records import Undone
from assistant.model.sheet import Sheet
from assistant.model.text import Span, Text
from assistant.replies.explanation import Explanation
from assistant.replies.fitting import clipped_name
from assistant.replies.measures import kilos
from assistant.replies.writer import Wording, Writer, joined, later
from assistant.rules.character import Pool, State, Threshold
from assistant.rules.footing import Status

_ENCUMBRANCE = (
    later("{load} carried: no encumbrance"),
    later("{load} carried: light encumbrance (1)"),
    later("{load} carried: medium encumbrance (2)"),
    later("{load} carried: heavy encumbrance (3)"),
    later("{load} carried: extra-heavy encumbrance (4)"),
)
_THRESHOLDS: dict[Threshold, str] = {
    "exhausted": later("⚠️ A third of Fatigue Points or less: *Move is halved*."),
    "spent": later("⚠️ No Fatigue Points left: each further one lost also costs a Hit Point."),
    "rested": later("Above a third of Fatigue Points again: fatigue no longer halves Move."),
    "wounded": later("⚠️ Less than a third of Hit Points: *Move and Dodge are halved*."),
    "consciousness": later("⚠️ At 0 Hit Points or less: *roll HT each turn* to stay conscious."),
    "conscious": later("Above 0 Hit Points again: no more rolls to stay conscious."),
    "healed": later("A third of Hit Points or more again: wounds no longer halve Move and Dodge."),
    "down": later("⚠️ No hit points left."),
}
_STATES = {
    "stunned": later("stunned"),
    "prone": later("prone"),
    "kneeling": later("kneeling"),
    "sitting": later("sitting"),
    "crippled": later("crippled"),
    "surprised": later("surprised"),
    "unconscious": later("unconscious"),
    "dying": later("dying"),
    "dead": later("dead"),
}
_UNDONE = {
    "created": later("↩️ Undone: the sheet of *{name}* is gone again. `/undo {name}` brings it back."),
    "deleted": later("↩️ Undone: the sheet of *{name}* is back."),
    "sheet": later("↩️ Undone: the last change to the sheet of *{name}*."),
    "items": later("↩️ Undone: the last change to the inventory of *{name}*."),
    "points": later("↩️ Undone: the last change to the points of *{name}*."),
    "states": later("↩️ Undone: the last state that was set or lifted for *{name}*."),
    "note": later("↩️ Undone: the last change to the notes."),
    "list": later("↩️ Undone: the last change to the lists."),
    "inventory": later("↩️ Undone: the last change to the party's inventory."),
    "evening": later("↩️ Undone: the evening is open again."),
    "setting": later("↩️ Undone: the tech level is as it was."),
    "saved_roll": later("↩️ Undone: the last change to the saved roll *{name}*."),
    "conditions": later("↩️ Undone: the last change to the conditions."),
    "roll": later("↩️ Undone: the last move ({name}), and all that followed from it. Any dice stay in the history."),
    "turns": later("↩️ Undone: the last change to the turn order."),
}


def pools_line(state: State, writer: Writer) -> Text:
    # Italian has one name for hit points in GURPS and another in d20.
    sentence = later("Hit points *{points}*") if state.d20 else later("Hit Points *{points}*")
    hp = writer.say(sentence, points=points(state.hp, writer)) if state.hp else []
    fp = writer.say("Fatigue Points *{points}*", points=points(state.fp, writer)) if state.fp else []
    return joined([hp, temporary_points(state, writer), fp], " · ")


def state_name(status: Status, writer: Writer) -> str:
    return clipped_name(status.name) or writer.term(_STATES.get(status.key, status.key))


def states_text(sheet: Sheet, writer: Writer) -> Text:
    return [Span(", ".join(state_name(each, writer) for each in sheet.states), "italic")] if sheet.states else []


def temporary_points(state: State, writer: Writer) -> Text:
    return writer.say("temporary: {points}", points=state.temporary_hp) if state.temporary_hp else []


def pace_line(state: State, writer: Writer) -> Text:
    move = [] if state.move is None else writer.say("Move {move}", move=state.move)
    dodge = [] if state.dodge is None else writer.say("Dodge {dodge}", dodge=state.dodge)
    return joined([move, dodge], " · ")


def load_line(state: State, writer: Writer, encumbers: bool) -> Text:
    load = kilos(state.load, writer)
    if not encumbers:
        return writer.say("{load} carried", load=load)
    if state.overloaded:
        return writer.say("⚠️ {load} carried: over 10 times Basic Lift, which costs a Fatigue Point a second", load=load)
    return writer.say(_ENCUMBRANCE[state.encumbrance], load=load)


def ailments(state: State, writer: Writer) -> Text:
    active: list[tuple[Threshold, bool]] = [("exhausted", state.exhausted), ("wounded", state.wounded)]
    return joined(writer.say(_THRESHOLDS[threshold]) for threshold, holds in active if holds)


def _undone(result: Undone, writer: Writer, speaker: str) -> Explanation:
    lines = [writer.say(_UNDONE[result.part or result.what], name=result.name)]
    if result.acting:
        lines.append(writer.say("▶️ *{name}* acts.", name=result.acting))
    if state := result.state:
        load = load_line(state, writer, encumbers=False) if state.load else []
        lines += [pools_line(state, writer), joined([pace_line(state, writer), load], " · ")]
    return Explanation(joined(lines))


def points(pool: Pool, writer: Writer) -> str:
    return f"{writer.number(pool.left)}/{writer.number(pool.full)}"


WORDING = Wording(replies={Undone: _undone})
