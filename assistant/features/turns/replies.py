"""Shows the turn order."""

from msgspec.structs import replace

from assistant.features.turns.values import Acting, RoundBegun, StillHidden, TurnsShown
from assistant.model.messages import Button
from assistant.model.table_state import Fighter
from assistant.model.text import Span, Text
from assistant.replies.explanation import Explanation, pressable
from assistant.replies.lists import LIST_ROOM, PAGE_ROOM, fitted
from assistant.replies.names import rule_name
from assistant.replies.state import state_name
from assistant.replies.writer import Wording, Writer, joined, later, signed

_MOST_COMING = 2


def _turns(result: TurnsShown, writer: Writer, speaker: str) -> Explanation:
    if result.event == "end":
        return Explanation(writer.say("🏁 The fight is over."))
    text = _whose_turn(result, writer) if result.event == "next" else _order(result, writer)
    if result.is_brief:
        text = _in_brief(result, writer)
    if result.gone:
        gone = writer.say("🚪 Out of the fight: {names}.", names=fitted(result.gone, writer))
        text = joined([gone, _whose_turn(result, writer) if result.following else []])
    name, foes = result.fighters[result.position].name, result.acting.foes if result.acting else ()
    against = writer.term("against")
    attacks = pressable(Button(f"⚔️ {foe}", writer.command(f"attack {name} {against} {foe}")) for foe in foes)
    return Explanation(text, (*attacks, Button(writer.term("⏭ Next"), writer.term("/next"))))


def _in_brief(result: TurnsShown, writer: Writer) -> Text:
    at = result.position if result.up_next is None else result.up_next
    coming = [
        each.name for each in (*result.fighters[at + 1 :], *result.fighters[:at]) if each.name not in result.fallen
    ]
    shown = replace(result, position=at, round=result.round + (at < result.position))
    return _whose_turn(replace(shown, following=", ".join(coming[:_MOST_COMING])), writer)


def _whose_turn(result: TurnsShown, writer: Writer) -> Text:
    now, then, acting = result.fighters[result.position].name, result.following, result.acting or Acting()
    dropped, surprised = fitted(result.dropped, writer), fitted(result.passed_over, writer)
    undealt = fitted(result.undealt, writer)
    alone = then in (now, "")
    sentence = (
        later("▶️ Round {round}: *{now}* acts.") if alone else later("▶️ Round {round}: *{now}* acts, then {then}.")
    )
    notes = [state_name(each, writer) for each in acting.states]
    notes += [f"{rule_name('shock', writer)} {signed(-acting.shock)}"] * bool(acting.shock)
    turn = writer.say(sentence, round=result.round, now=now, then=then)
    return joined(
        [
            dropped and writer.say("⚠️ Dropped: the HT roll of {names}, to stay up, awake or alive.", names=dropped),
            undealt and writer.say("⚠️ Dropped: the hit by {names}. `/undo` goes back to it.", names=undealt),
            surprised and writer.say("A turn lost to surprise: {names}.", names=surprised),
            turn,
            [Span(f"{now}: {', '.join(notes)}", "italic")] if notes else [],
        ]
    )


def _order(result: TurnsShown, writer: Writer) -> Text:
    if result.system == "d20":
        heading = writer.say("⚔️ *Initiative* · round {round}", round=result.round)
    else:
        heading = writer.say("⚔️ *Turn order* by Basic Speed · round {round}", round=result.round)
    marks = {result.position: "▶️"} if result.up_next is None else {result.position: "✔️", result.up_next: "▶️"}
    lines = [
        f"{marks.get(place) or ('💤' if fighter.name in result.fallen else '▫️')} "
        f"{fighter.name}{_score(fighter, writer)}"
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


def _begun(result: RoundBegun, writer: Writer, speaker: str) -> Explanation:
    return Explanation(writer.say("▶️ _Round {round}_", round=result.round))


def _still_hidden(result: StillHidden, writer: Writer, speaker: str) -> Explanation:
    sentence = later(
        "🙈 Still hidden, and so not in the fight: {names}. To bring them in, name them to me in the group."
    )
    return Explanation(writer.say(sentence, names=fitted(result.names, writer)))


WORDING = Wording(replies={StillHidden: _still_hidden, TurnsShown: _turns, RoundBegun: _begun})
