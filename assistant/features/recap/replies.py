"""A recap on one phone screen."""

from assistant.features.recap.values import Happened, Recap, Tally
from assistant.features.waiting import waiting_lines
from assistant.model.messages import Button
from assistant.model.sheet import Sheet
from assistant.model.text import Span, Text, plain_text
from assistant.replies.explanation import Explanation
from assistant.replies.fitting import clipped_name, shortened
from assistant.replies.lists import LIST_ROOM, fitted
from assistant.replies.state import points, state_name
from assistant.replies.writer import Wording, Writer, joined, later

_JUST_NOW = 3600
_NOTES_SHOWN = 6
_NOTE_ROOM = 160
_LOOT_ROOM = 200
_ROLL_ROOM = 120


def _recap(result: Recap, writer: Writer, speaker: str) -> Explanation:
    closed = writer.say("🌙 *The evening is closed.*") if result.event == "closed" else []
    past = _past(result.happened, writer) if result.happened else writer.say("📖 Nothing is on record yet.")
    earlier = Button(writer.term("Before that"), writer.command(f"recap {result.earlier}"))
    text = joined([joined([closed, past]), _present(result, writer)], "\n\n")
    return Explanation(text, (earlier,) if result.earlier and not closed else ())


def _past(happened: Happened, writer: Writer) -> Text:
    rolls = writer.plural("{count} roll", "{count} rolls", happened.rolls) if happened.rolls else []
    ago = [Span(writer.ago(happened.seconds_ago))] if happened.seconds_ago > _JUST_NOW else []
    heading = joined([writer.say("📖 *Recap*"), ago, rolls], " · ")
    notes = [[Span(f"📝 {shortened(each, _NOTE_ROOM)}")] for each in happened.notes[-_NOTES_SHOWN:]]
    if more := len(happened.notes) - len(notes):
        notes.append(writer.plural("{count} more note is in `/notes`.", "{count} more notes are in `/notes`.", more))
    notable = [
        [Span(shortened(f"🎲 {each.who or each.name} · {plain_text(writer.summary(each.result))}", _ROLL_ROOM))]
        for each in happened.notable
    ]
    tallies = fitted([_tally(each, writer) for each in happened.tallies], writer, LIST_ROOM, "\n")
    return joined([heading, *notes, *notable, tallies])


def _tally(tally: Tally, writer: Writer) -> str:
    loot = fitted([f"{writer.number(count)} {name}" for name, count in tally.loot.items()], writer, _LOOT_ROOM)
    parts = [plain_text(writer.say("🩸 took {count} damage", count=tally.wounds))] * bool(tally.wounds)
    parts += [plain_text(writer.say("🎒 gained {loot}", loot=loot))] * bool(loot)
    parts += [plain_text(writer.plural("⭐ +{count} point", "⭐ +{count} points", tally.points))] * bool(tally.points)
    return f"{clipped_name(tally.name) or writer.term('The party')}: {' · '.join(parts)}"


def _present(result: Recap, writer: Writer) -> Text:
    party = fitted([_standing(each, writer) for each in result.party], writer, LIST_ROOM, "\n")
    scene = writer.say("On the scene: {names}", names=fitted(result.scene, writer, _LOOT_ROOM)) if result.scene else []
    fight = writer.say("⚔️ A fight is in round {round}.", round=result.round) if result.round else []
    beaten = result.beaten and writer.say("Foes down: {names}", names=fitted(result.beaten, writer, _LOOT_ROOM))
    lines = joined([party, beaten or [], scene, fight, *waiting_lines(result.waiting, writer)])
    return joined([writer.say("*Where things stand*"), lines]) if lines else []


def _standing(sheet: Sheet, writer: Writer) -> str:
    state = sheet.state
    parts = [f"❤️ {points(state.hp, writer)}"] if state.hp else []
    parts += [f"💨 {points(state.fp, writer)}"] if state.fp and sheet.fp_lost else []
    return " · ".join([clipped_name(sheet.name), *parts, *(state_name(each, writer) for each in sheet.states)])


WORDING = Wording(
    replies={Recap: _recap},
    help={"campaign": (later("`/recap` tells what happened. The GM ends an evening with `end of session`."),)},
)
