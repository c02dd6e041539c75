"""Replies about fatigue, hit points and load."""

from assistant.features.pools.values import LoadChanged, PoolsChanged
from assistant.model.text import Span, Text
from assistant.replies.explanation import Explanation
from assistant.replies.state import _THRESHOLDS, load_line, pace_line, points
from assistant.replies.writer import Wording, Writer, joined, later, signed
from assistant.rules.character import Pool, Threshold

_SLOWING = {"exhausted", "rested", "wounded", "healed"}


def _pools(result: PoolsChanged, writer: Writer, speaker: str) -> Explanation:
    state = result.state
    lines = []
    if (result.fp_change and not result.fp_told) or result.about == "fp":
        change = _change(result.fp_change, state.fp if state else None, writer)
        lines.append(writer.say("💨 {name} · Fatigue Points {change}", name=result.name, change=change))
    if result.hp_change or result.about == "hp":
        change = _change(result.hp_change, state.hp if state else None, writer)
        sentence = later("❤️ {name} · Hit points {change}") if result.d20 else later("❤️ {name} · Hit Points {change}")
        lines.append(writer.say(sentence, name=result.name, change=change))
    if result.rest_seconds is not None:
        rested = writer.unit(result.rest_seconds / 60, "duration-minute", 1)
        lines.append(writer.say("Rest: {time}, at one Fatigue Point for every 10 minutes.", time=rested))
    lines += [_threshold(threshold, result, writer) for threshold in result.thresholds]
    if state and _SLOWING.intersection(result.thresholds):
        lines.append(pace_line(state, writer))
    return Explanation(joined(lines))


def _load(result: LoadChanged, writer: Writer, speaker: str) -> Explanation:
    if result.state is None:
        return Explanation(writer.say("🎒 {name} · load noted.", name=result.name))
    load = load_line(result.state, writer, result.encumbers)
    heading = writer.say("🎒 {name} · {load}", name=result.name, load=load)
    return Explanation(joined([heading, pace_line(result.state, writer)]))


def _change(change: int, pool: Pool | None, writer: Writer) -> Text:
    if pool is None:
        return [Span(signed(change), "bold")]
    if not change:
        return writer.say("unchanged: *{points}*", points=points(pool, writer))
    return writer.say("{change} → *{points}*", change=signed(change), points=points(pool, writer))


def _threshold(threshold: Threshold, result: PoolsChanged, writer: Writer) -> Text:
    if threshold != "survival":
        return writer.say(_THRESHOLDS[threshold])
    return writer.plural(
        "☠️ Mortal danger: *{count} HT roll* to survive, as at each multiple of −{full} Hit Points.",
        "☠️ Mortal danger: *{count} HT rolls* to survive, one for each multiple of −{full} Hit Points.",
        result.survival_rolls,
        full=result.state.hp.full if result.state and result.state.hp else 0,
    )


WORDING = Wording(replies={PoolsChanged: _pools, LoadChanged: _load})
