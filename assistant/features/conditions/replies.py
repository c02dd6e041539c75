"""Replies about conditions."""

from assistant.features.conditions.values import ConditionHinted, ConditionsShown
from assistant.model.messages import Button
from assistant.model.table_state import NamedModifier
from assistant.model.text import Text, plain_text
from assistant.replies.explanation import Explanation, pressable
from assistant.replies.lists import LIST_ROOM, PAGE_ROOM, fitted
from assistant.replies.names import trait_name
from assistant.replies.writer import Wording, Writer, joined, signed


def _conditions(result: ConditionsShown, writer: Writer, speaker: str) -> Explanation:
    conditions = result.conditions
    if result.action == "off" and not conditions:
        return Explanation(writer.say("No condition is on for the whole scene."))
    if not conditions:
        return Explanation(writer.say("No conditions yet. Set one like this: `condition dark -5`"))
    names = fitted([condition.name for condition in conditions], writer)
    if result.action == "off":
        return Explanation(writer.say("🌤 No longer on for the whole scene: {names}.", names=names))
    if result.action == "delete":
        return Explanation(writer.say("🗑 Removed from the conditions: {names}.", names=names))
    if result.action == "list":
        return Explanation(_condition_list(conditions, writer))
    name, value = conditions[0].name, signed(conditions[0].value)
    if not conditions[0].scene_wide:
        return Explanation(writer.say("🌫 *{name} {value}* applies to any roll that names it.", name=name, value=value))
    if conditions[0].only_on:
        rolls = fitted([trait_name(key, writer) for key in conditions[0].only_on], writer)
        return Explanation(
            writer.say("🌫 *{name} {value}* applies only to: {rolls}.", name=name, value=value, rolls=rolls)
        )
    text = writer.say("🌫 *{name} {value}* applies to every check until it is switched off.", name=name, value=value)
    limit = plain_text(writer.say("/scene {name} only sight and attacks", name=name))
    return Explanation(text, pressable([Button(writer.term("Only sight and attacks"), limit)]))


def _hint(result: ConditionHinted, writer: Writer, speaker: str) -> Explanation:
    values = fitted([f"{each.name} {signed(each.value)}" for each in result.conditions], writer, LIST_ROOM // 4)
    return Explanation(
        writer.say(
            "💡 Not applied, but set at this table: {values}. If it counts: `oops, it was {name}`",
            values=values,
            name=result.conditions[0].name,
        )
    )


def _condition_list(conditions: tuple[NamedModifier, ...], writer: Writer) -> Text:
    everywhere = " · " + writer.term("on for the whole scene")
    lines = [f"• {each.name} {signed(each.value)}{everywhere if each.scene_wide else ''}" for each in conditions]
    return joined([writer.say("🌫 *Conditions*"), fitted(lines, writer, PAGE_ROOM, "\n")])


WORDING = Wording(replies={ConditionsShown: _conditions, ConditionHinted: _hint})
