"""Replies about fatigue, hit points and load."""

from assistant.model.character_results import LoadChanged, PoolsChanged, Undone
from assistant.model.text import Span, Text
from assistant.replies.explanation import Explanation, explain
from assistant.replies.measures import kilos
from assistant.replies.voice import Voice, joined, later, signed
from assistant.rules.character import Pool, State, Threshold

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
_SLOWING = {"exhausted", "rested", "wounded", "healed"}
_UNDONE = {
    "created": later("↩️ Undone: the sheet of *{name}* is gone again. `/undo {name}` brings it back."),
    "deleted": later("↩️ Undone: the sheet of *{name}* is back."),
    "sheet": later("↩️ Undone: the last change to the sheet of *{name}*."),
    "saved_roll": later("↩️ Undone: the last change to the saved roll *{name}*."),
    "conditions": later("↩️ Undone: the last change to the conditions."),
    "turns": later("↩️ Undone: the last change to the turn order."),
}


def pools_line(state: State, voice: Voice) -> Text:
    # Italian has one name for hit points in GURPS and another in d20.
    sentence = later("Hit points *{points}*") if state.d20 else later("Hit Points *{points}*")
    hp = voice.say(sentence, points=_points(state.hp, voice)) if state.hp else []
    fp = voice.say("Fatigue Points *{points}*", points=_points(state.fp, voice)) if state.fp else []
    return joined([hp, fp], " · ")


def pace_line(state: State, voice: Voice) -> Text:
    move = [] if state.move is None else voice.say("Move {move}", move=state.move)
    dodge = [] if state.dodge is None else voice.say("Dodge {dodge}", dodge=state.dodge)
    return joined([move, dodge], " · ")


def load_line(state: State, voice: Voice, encumbers: bool) -> Text:
    load = kilos(state.load, voice)
    if not encumbers:
        return voice.say("{load} carried", load=load)
    if state.overloaded:
        return voice.say("⚠️ {load} carried: over 10 times Basic Lift, which costs a Fatigue Point a second", load=load)
    return voice.say(_ENCUMBRANCE[state.encumbrance], load=load)


def ailments(state: State, voice: Voice) -> Text:
    active: list[tuple[Threshold, bool]] = [("exhausted", state.exhausted), ("wounded", state.wounded)]
    return joined(voice.say(_THRESHOLDS[threshold]) for threshold, holds in active if holds)


@explain.register
def _pools(result: PoolsChanged, voice: Voice, speaker: str) -> Explanation:
    state = result.state
    lines = []
    if (result.fp_change and not result.fp_told) or result.about == "fp":
        change = _change(result.fp_change, state.fp if state else None, voice)
        lines.append(voice.say("💨 {name} · Fatigue Points {change}", name=result.name, change=change))
    if result.hp_change or result.about == "hp":
        change = _change(result.hp_change, state.hp if state else None, voice)
        sentence = later("❤️ {name} · Hit points {change}") if result.d20 else later("❤️ {name} · Hit Points {change}")
        lines.append(voice.say(sentence, name=result.name, change=change))
    if result.rest_seconds is not None:
        rested = voice.unit(result.rest_seconds / 60, "duration-minute", 1)
        lines.append(voice.say("Rest: {time}, at one Fatigue Point for every 10 minutes.", time=rested))
    lines += [_threshold(threshold, result, voice) for threshold in result.thresholds]
    if state and _SLOWING.intersection(result.thresholds):
        lines.append(pace_line(state, voice))
    return Explanation(joined(lines))


@explain.register
def _load(result: LoadChanged, voice: Voice, speaker: str) -> Explanation:
    if result.state is None:
        return Explanation(voice.say("🎒 {name} · load noted.", name=result.name))
    load = load_line(result.state, voice, result.encumbers)
    heading = voice.say("🎒 {name} · {load}", name=result.name, load=load)
    return Explanation(joined([heading, pace_line(result.state, voice)]))


@explain.register
def _undone(result: Undone, voice: Voice, speaker: str) -> Explanation:
    lines = [voice.say(_UNDONE[result.what], name=result.name)]
    if state := result.state:
        load = load_line(state, voice, encumbers=False) if state.load else []
        lines += [pools_line(state, voice), joined([pace_line(state, voice), load], " · ")]
    return Explanation(joined(lines))


def _points(pool: Pool, voice: Voice) -> str:
    return f"{voice.number(pool.left)}/{voice.number(pool.full)}"


def _change(change: int, pool: Pool | None, voice: Voice) -> Text:
    if pool is None:
        return [Span(signed(change), "bold")]
    if not change:
        return voice.say("unchanged: *{points}*", points=_points(pool, voice))
    return voice.say("{change} → *{points}*", change=signed(change), points=_points(pool, voice))


def _threshold(threshold: Threshold, result: PoolsChanged, voice: Voice) -> Text:
    if threshold != "survival":
        return voice.say(_THRESHOLDS[threshold])
    return voice.plural(
        "☠️ Mortal danger: *{count} HT roll* to survive, as at each multiple of −{full} Hit Points.",
        "☠️ Mortal danger: *{count} HT rolls* to survive, one for each multiple of −{full} Hit Points.",
        result.survival_rolls,
        full=result.state.hp.full if result.state and result.state.hp else 0,
    )
