"""Shows the turn order."""

from assistant.features.turns.values import TurnsShown
from assistant.model.messages import Button
from assistant.model.table_state import Fighter, NamedModifier
from assistant.model.text import Text
from assistant.replies.explanation import Explanation
from assistant.replies.lists import LIST_ROOM, PAGE_ROOM, fitted
from assistant.replies.writer import Wording, Writer, joined, signed


def _turns(result: TurnsShown, writer: Writer, speaker: str) -> Explanation:
    if result.event == "end":
        return Explanation(writer.say("🏁 The turn order is over."))
    text = _whose_turn(result, writer) if result.event == "next" else _order(result, writer)
    return Explanation(text, (Button(writer.term("⏭ Next"), writer.term("/next")),))


def _condition_list(conditions: tuple[NamedModifier, ...], writer: Writer) -> Text:
    everywhere = " · " + writer.term("on for the whole scene")
    lines = [f"• {each.name} {signed(each.value)}{everywhere if each.scene_wide else ''}" for each in conditions]
    return joined([writer.say("🌫 *Conditions*"), fitted(lines, writer, PAGE_ROOM, "\n")])


def _whose_turn(result: TurnsShown, writer: Writer) -> Text:
    now, then = (result.fighters[(result.position + ahead) % len(result.fighters)].name for ahead in (0, 1))
    if now == then:
        return writer.say("▶️ Round {round}: *{now}* acts.", round=result.round, now=now)
    return writer.say("▶️ Round {round}: *{now}* acts, then {then}.", round=result.round, now=now, then=then)


def _order(result: TurnsShown, writer: Writer) -> Text:
    if result.system == "d20":
        heading = writer.say("⚔️ *Initiative* · round {round}", round=result.round)
    else:
        heading = writer.say("⚔️ *Turn order* by Basic Speed · round {round}", round=result.round)
    lines = [
        f"{'▶️' if place == result.position else '▫️'} {fighter.name}{_score(fighter, writer)}"
        for place, fighter in enumerate(result.fighters)
    ]
    left_out = fitted(result.left_out, writer, LIST_ROOM // 2)
    remark = left_out and writer.say("Left out, for lack of a Basic Speed: {names}", names=left_out)
    return joined([heading, fitted(lines, writer, PAGE_ROOM, "\n"), remark])


def _score(fighter: Fighter, writer: Writer) -> str:
    if fighter.concealed:
        return ""
    working = "" if fighter.die is None else f" (🎲 {fighter.die} {signed(fighter.tiebreak)})"
    return f" · {writer.number(fighter.score)}{working}"


WORDING = Wording(replies={TurnsShown: _turns})
