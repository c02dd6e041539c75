"""Replies about fatigue, hit points and load."""

from assistant.features.pools.values import (
    DamageOffered,
    LoadChanged,
    PoolsChanged,
    PoolWordOffered,
    SeveralChanges,
    SlotsBack,
)
from assistant.model.messages import Button
from assistant.model.text import Span, Text, plain_text
from assistant.replies.explanation import Explanation, pressable
from assistant.replies.fitting import clipped_name
from assistant.replies.names import harm_name, location_name
from assistant.replies.state import _THRESHOLDS, load_line, pace_line, points, temporary_points
from assistant.replies.wounds import wound_text
from assistant.replies.writer import Wording, Writer, joined, later, signed
from assistant.rules.character import Pool

# For a loss, and for a gain. Italian has one name for hit points in GURPS and another in d20.
_FATIGUE = (later("💨 {name} · Fatigue Points {change}"), later("💨 {name} · recovers {gain}: Fatigue Points"))
_HIT_POINTS = (later("❤️ {name} · Hit Points {change}"), later("💚 {name} · heals by {gain}: Hit Points"))
_D20_HIT_POINTS = (later("❤️ {name} · Hit points {change}"), later("💚 {name} · heals by {gain}: hit points"))
_SLOWING = {"exhausted", "rested", "wounded", "healed"}


def _pools(result: PoolsChanged, writer: Writer, speaker: str) -> Explanation:
    state = result.state
    lines = [writer.explain(result.rolled, speaker).text] if result.rolled else []
    if result.is_hurt is not None:
        seen = later("🩸 {name} · the hit wounds.") if result.is_hurt else later("🛡 {name} · the blow does no harm.")
        return Explanation(joined([*lines, writer.say(seen, name=result.name)]))
    lines += [wound_text(each, writer) for each in result.wounds if each.hit.dr or each.injury != each.damage]
    if (result.fp_change and not result.fp_told) or result.about == "fp":
        lines.append(_line(_FATIGUE, result.name, result.fp_change, state.fp if state else None, writer))
    if result.hp_change or result.about == "hp":
        sentences = _D20_HIT_POINTS if result.d20 else _HIT_POINTS
        lines.append(_line(sentences, result.name, result.hp_change, state.hp if state else None, writer))
        lines[-1] = joined([lines[-1], temporary_points(state, writer) if state else []], " · ")
    if result.surplus:
        lines.append(
            writer.say("Back to full: the rest of the healing ({points}) is not needed.", points=result.surplus)
        )
    if result.absorbed:
        lines.append(writer.say("Taken by temporary hit points: {points}", points=result.absorbed))
    if result.rest_seconds is not None:
        rested = writer.unit(result.rest_seconds / 60, "duration-minute", 1)
        lines.append(writer.say("Rest: {time}, at one Fatigue Point for every 10 minutes.", time=rested))
    is_whole = state is not None and all(each.left == each.full for each in (state.hp, state.fp) if each)
    thresholds = () if is_whole else result.thresholds
    lines += [writer.say(_THRESHOLDS[each]) for each in thresholds if each in _THRESHOLDS]
    if state and _SLOWING.intersection(thresholds):
        lines.append(pace_line(state, writer))
    moved = Button(writer.term("Those were hit points"), writer.term("I meant hit points"))
    armored = Button(writer.term("Take off DR"), writer.term("take off the DR"))
    buttons = (moved,) * result.may_mean_hp + (armored,) * result.may_mean_damage
    if result.beyond:
        command = writer.command(f"{result.about} {result.name} {result.beyond}/{result.beyond}")
        above = later("{points} is above the maximum. To raise that too: `{command}`")
        lines.append(writer.say(above, points=result.beyond, command=command))
        label = plain_text(writer.say("Raise the maximum to {points}", points=result.beyond))
        buttons += pressable([Button(label, command)])
    return Explanation(joined(lines), buttons)


def _line(sentences: tuple[str, str], name: str, change: int, pool: Pool | None, writer: Writer) -> Text:
    if pool is None and change > 0 and sentences is not _FATIGUE:
        return writer.say("💚 {name} · heals by {gain}", name=name, gain=change)
    if change <= 0:
        return writer.say(sentences[0], name=name, change=_change(change, pool, writer))
    left = [Span("→ "), Span(points(pool, writer), "bold")] if pool else []
    return joined([writer.say(sentences[1], name=name, gain=change), left], " ")


def _several(result: SeveralChanges, writer: Writer, speaker: str) -> Explanation:
    changed = [
        each
        for each in result.changes
        if not isinstance(each, PoolsChanged) or each.hp_change or each.fp_change or each.wounds or each.absorbed
    ]
    told = [writer.explain(change, speaker) for change in changed or result.changes]
    buttons = told[0].buttons if all(each.buttons == told[0].buttons for each in told) else ()
    return Explanation(joined(each.text for each in told), buttons)


def _offer(result: PoolWordOffered, writer: Writer, speaker: str) -> Explanation:
    return Explanation([], (Button(writer.term("PF always means hit points"), writer.term("/options pf means hp")),))


def _damage_offer(result: DamageOffered, writer: Writer, speaker: str) -> Explanation:
    change = result.change
    terms = [change.who, str(change.change), harm_name(change.harm, writer) if change.harm else ""]
    terms += [location_name(change.location, writer)] * (change.location != "torso")
    label = plain_text(writer.say("GM: apply {damage} to {name}", damage=-change.change, name=clipped_name(change.who)))
    command = writer.command(" ".join(filter(None, ["hp", *terms])))
    text = writer.say(
        "💥 Damage to {name}: *{damage}*. It counts once the GM applies it: `{command}`",
        name=change.who,
        damage=-change.change,
        command=command,
    )
    return Explanation(text, pressable([Button(label, command)]), is_urgent=True)


def _slots(result: SlotsBack, writer: Writer, speaker: str) -> Explanation:
    return Explanation(writer.say("✨ {name} · all spell slots are back.", name=result.name))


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


WORDING = Wording(
    replies={
        PoolsChanged: _pools,
        LoadChanged: _load,
        SlotsBack: _slots,
        SeveralChanges: _several,
        PoolWordOffered: _offer,
        DamageOffered: _damage_offer,
    }
)
