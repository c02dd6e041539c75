"""The pieces that every reply about a 3d6 roll is made of."""

from collections.abc import Sequence

from assistant.model.requests import Check, D20Check, Feat, Modifier, net
from assistant.model.text import Span, Text, plain_text
from assistant.replies.fitting import clipped_name, shortened, width
from assistant.replies.names import rule_name, shown_name, trait_name
from assistant.replies.writer import Writer, joined, later, signed
from assistant.rules.success import Ground, Outcome, Roll, chances

ICONS: dict[Outcome, str] = {"critical_success": "🌟", "success": "✅", "failure": "❌", "critical_failure": "💥"}
_MODIFIERS_ROOM = 600
_LISTED_ROLLS = 20
_LOGGED_ROLLS = 40

_OUTCOMES: dict[Outcome, str] = {
    "critical_success": later("🌟 *Critical success* by {margin}"),
    "success": later("✅ *Success* by {margin}"),
    "failure": later("❌ *Failure* by {margin}"),
    "critical_failure": later("💥 *Critical failure* by {margin}"),
}
_GROUNDS: dict[Ground, str] = {
    "three_or_four": later("🌟 *Critical success* by {margin}: a 3 or 4 is always critical."),
    "five": later("🌟 *Critical success* by {margin}: a 5 is critical at effective skill 15 or more."),
    "six": later("🌟 *Critical success* by {margin}: a 6 is critical at effective skill 16 or more."),
    "eighteen": later("💥 *Critical failure* by {margin}: an 18 is always critical."),
    "seventeen": later("💥 *Critical failure* by {margin}: a 17 is critical at effective skill 15 or less."),
    "seventeen_skilled": later("❌ *Failure* by {margin}: a 17 is not critical at effective skill 16 or more."),
    "ten_over": later("💥 *Critical failure* by {margin}: the roll is 10 or more above effective skill."),
}
_AUTOMATIC: dict[Ground, str] = {
    "three_or_four": later("🌟 *Critical success* by {margin}: a 3 or 4 is an automatic success, and always critical."),
    "eighteen": later("💥 *Critical failure* by {margin}: an 18 is an automatic failure, and always critical."),
    "seventeen_skilled": later(
        "❌ *Failure* by {margin}: a 17 is an automatic failure, but not critical at effective skill 16 or more."
    ),
}


def modifier_text(modifier: Modifier, writer: Writer) -> str:
    reason = rule_name(modifier.rule, writer) if modifier.rule else clipped_name(modifier.reason)
    if modifier.ability:
        reason = plain_text(writer.say("{ability} modifier", ability=trait_name(modifier.ability, writer)))
    return f"{signed(modifier.value)} ({reason})" if reason else signed(modifier.value)


def modifiers_text(modifiers: tuple[Modifier, ...], writer: Writer, room: int = _MODIFIERS_ROOM) -> Text:
    """Each with its reason, or only their sum when they would not fit."""
    each = " ".join([modifier_text(modifier, writer) for modifier in modifiers])
    if len(modifiers) < 2 or width(each) <= room:
        return [Span(each)] if each else []
    return writer.say("{sum} ({count} modifiers)", sum=signed(net(modifiers)), count=len(modifiers))


def base_text(check: Check, writer: Writer) -> Text:
    name, level = shown_name(check.name, check.key, writer), writer.number(check.level or 0)
    if check.default_from:
        source = trait_name(check.default_from, writer)
        source += signed(-abs(check.default_penalty)) if check.default_penalty else ""
        return writer.say("{name} {level} (default: {source})", name=name, level=level, source=source)
    return [Span(f"{name} {level}" if name else level)]


def check_text(check: Check, writer: Writer, room: int = _MODIFIERS_ROOM) -> Text:
    """As in "Lockpicking 9 −5 (in the dark) → 4"."""
    text = base_text(check, writer)
    if check.modifiers or check.cap is not None:
        cap = [] if check.cap is None else writer.say("({most} at most)", most=check.cap)
        text = joined([text, modifiers_text(check.modifiers, writer, room), cap], " ")
        text += (Span(" → "), Span(writer.number(check.effective), "bold"))
    return joined([text, notes_text(check, room)], " · ") if check.notes else text


def notes_text(roll: Check | D20Check | Feat, room: int = _MODIFIERS_ROOM) -> Text:
    return [Span(shortened(", ".join(roll.notes), room // 3), "italic")] if roll.notes else []


def check_heading(check: Check, writer: Writer) -> Text:
    """A bare number needs saying what it is."""
    text = check_text(check, writer)
    return text if check.name or check.key else writer.say("3d6 against {skill}", skill=text)


def check_with_chance(check: Check, writer: Writer) -> Text:
    chance = writer.percent(chances(check.effective, check.is_defense).success)
    return writer.say("{check} · {chance} chance", check=check_heading(check, writer), chance=chance)


def faces_text(roll: Roll, writer: Writer) -> Text:
    if len(roll.faces) < 3:
        return writer.say("*{total}*, as given", total=roll.total) if roll.faces else []
    first, second, third = roll.faces
    return [Span(f"{first} + {second} + {third} = "), Span(str(roll.total), "bold")]


def outcome_text(roll: Roll, writer: Writer) -> Text:
    if roll.ground == "unrolled":
        return writer.say("❌ *Failure* by {margin}: below 3 there is no roll.", margin=roll.margin)
    if roll.outcome == "success" and not roll.margin:
        return writer.say("✅ *Success* by 0")
    return writer.say(_OUTCOMES[roll.outcome], margin=roll.margin)


def reasoned_outcome(roll: Roll, writer: Writer) -> Text:
    """Says why, whenever more than the comparison decided."""
    if roll.ground not in _GROUNDS:
        return outcome_text(roll, writer)
    return writer.say((_AUTOMATIC if roll.automatic else _GROUNDS)[roll.ground], margin=roll.margin)


def roll_line(roll: Roll, writer: Writer) -> Text:
    return joined([faces_text(roll, writer), reasoned_outcome(roll, writer)], " · ")


def mark(roll: Roll) -> str:
    return f"{roll.total or '–'}{ICONS[roll.outcome]}"


def rolls_line(rolls: Sequence[Roll], writer: Writer) -> Text:
    """A series at a glance: one roll in full, a few by their totals, many by their count and the last ones."""
    if len(rolls) < 2:
        return roll_line(rolls[0], writer) if rolls else []
    if len(rolls) <= _LISTED_ROLLS:
        return writer.say("Rolls: {rolls}", rolls=" ".join(map(mark, rolls)))
    return writer.say(
        "Rolls: {count}, failed: {failed}. The last ones: {rolls}",
        count=len(rolls),
        failed=sum(not roll.succeeded for roll in rolls),
        rolls=" ".join(map(mark, rolls[-5:])),
    )


def roll_log(rolls: Sequence[Roll], writer: Writer) -> Text:
    """Every die of a series, or of its end if it is long. One roll alone is already shown in full."""
    if len(rolls) < 2:
        return []
    shown = rolls[-_LOGGED_ROLLS:]
    title = writer.say("Roll by roll:") if len(shown) == len(rolls) else writer.say("The last rolls:")
    lines = [
        writer.say(
            "{dice} against {skill} · {outcome}",
            dice=faces_text(roll, writer) or "–",
            skill=roll.effective,
            outcome=outcome_text(roll, writer),
        )
        for roll in shown
    ]
    return joined([title, *lines])
