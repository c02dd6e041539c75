"""Replies about conditions, saved rolls and the turn order."""

from assistant.model.character_results import ConditionHinted, ConditionsShown, SavedRollsShown, TurnsShown
from assistant.model.messages import Button
from assistant.model.scene_state import Fighter, NamedModifier
from assistant.model.text import Text
from assistant.replies.characters.lists import LIST_ROOM, PAGE_ROOM, fitted
from assistant.replies.explanation import Explanation, explain
from assistant.replies.voice import Voice, joined, signed


@explain.register
def _conditions(result: ConditionsShown, voice: Voice, speaker: str) -> Explanation:
    conditions = result.conditions
    if result.action == "off" and not conditions:
        return Explanation(voice.say("No condition is on for the whole scene."))
    if not conditions:
        return Explanation(voice.say("No conditions yet. Set one like this: `condition dark -5`"))
    names = fitted([condition.name for condition in conditions], voice)
    if result.action == "off":
        return Explanation(voice.say("🌤 No longer on for the whole scene: {names}.", names=names))
    if result.action == "delete":
        return Explanation(voice.say("🗑 Removed from the conditions: {names}.", names=names))
    if result.action == "list":
        return Explanation(_condition_list(conditions, voice))
    name, value = conditions[0].name, signed(conditions[0].value)
    if conditions[0].scene_wide:
        text = voice.say("🌫 *{name} {value}* applies to every check until it is switched off.", name=name, value=value)
    else:
        text = voice.say("🌫 *{name} {value}* applies to any roll that names it.", name=name, value=value)
    return Explanation(text)


@explain.register
def _hint(result: ConditionHinted, voice: Voice, speaker: str) -> Explanation:
    values = fitted([f"{each.name} {signed(each.value)}" for each in result.conditions], voice, LIST_ROOM // 4)
    return Explanation(
        voice.say(
            "💡 Not applied, but set at this table: {values}. If it counts: `oops, it was {name}`",
            values=values,
            name=result.conditions[0].name,
        )
    )


@explain.register
def _saved_rolls(result: SavedRollsShown, voice: Voice, speaker: str) -> Explanation:
    if not result.rolls:
        return Explanation(voice.say("No saved rolls yet. Save one like this: `save slash: 2d+1`"))
    if result.event == "list":
        lines = [f"• {roll.name}: {roll.phrase}" for roll in result.rolls]
        return Explanation(joined([voice.say("💾 *Your saved rolls*"), fitted(lines, voice, PAGE_ROOM, "\n")]))
    [roll] = result.rolls
    if result.event == "forgotten":
        return Explanation(voice.say("🗑 The saved roll *{name}* is forgotten.", name=roll.name))
    return Explanation(
        voice.say("💾 *{name}* is {phrase}. To use it: `roll {name}`", name=roll.name, phrase=roll.phrase)
    )


@explain.register
def _turns(result: TurnsShown, voice: Voice, speaker: str) -> Explanation:
    if result.event == "end":
        return Explanation(voice.say("🏁 The turn order is over."))
    text = _whose_turn(result, voice) if result.event == "next" else _order(result, voice)
    return Explanation(text, (Button(voice.word("⏭ Next"), voice.word("/next")),))


def _condition_list(conditions: tuple[NamedModifier, ...], voice: Voice) -> Text:
    everywhere = " · " + voice.word("on for the whole scene")
    lines = [f"• {each.name} {signed(each.value)}{everywhere if each.scene_wide else ''}" for each in conditions]
    return joined([voice.say("🌫 *Conditions*"), fitted(lines, voice, PAGE_ROOM, "\n")])


def _whose_turn(result: TurnsShown, voice: Voice) -> Text:
    now, then = (result.fighters[(result.position + ahead) % len(result.fighters)].name for ahead in (0, 1))
    if now == then:
        return voice.say("▶️ Round {round}: *{now}* acts.", round=result.round, now=now)
    return voice.say("▶️ Round {round}: *{now}* acts, then {then}.", round=result.round, now=now, then=then)


def _order(result: TurnsShown, voice: Voice) -> Text:
    if result.system == "d20":
        heading = voice.say("⚔️ *Initiative* · round {round}", round=result.round)
    else:
        heading = voice.say("⚔️ *Turn order* by Basic Speed · round {round}", round=result.round)
    lines = [
        f"{'▶️' if place == result.position else '▫️'} {fighter.name}{_score(fighter, voice)}"
        for place, fighter in enumerate(result.fighters)
    ]
    left_out = fitted(result.left_out, voice, LIST_ROOM // 2)
    remark = left_out and voice.say("Left out, for lack of a Basic Speed: {names}", names=left_out)
    return joined([heading, fitted(lines, voice, PAGE_ROOM, "\n"), remark])


def _score(fighter: Fighter, voice: Voice) -> str:
    if fighter.concealed:
        return ""
    working = "" if fighter.die is None else f" (🎲 {fighter.die} {signed(fighter.tiebreak)})"
    return f" · {voice.number(fighter.score)}{working}"
