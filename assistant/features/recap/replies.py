"""A recap on one phone screen."""

from collections.abc import Sequence

from assistant.features.inventory.naming import currency
from assistant.features.recap.values import Happened, Recap, Tally
from assistant.features.waiting import waiting_lines
from assistant.model.messages import Button
from assistant.model.records import Entry
from assistant.model.requests import Check, D20Check
from assistant.model.sheet import Sheet
from assistant.model.text import Span, Text, plain_text
from assistant.replies.explanation import Explanation
from assistant.replies.fitting import clipped_name, shortened
from assistant.replies.lists import LIST_ROOM, fitted
from assistant.replies.names import shown_name
from assistant.replies.state import points, state_name
from assistant.replies.writer import Wording, Writer, joined, later
from assistant.rules.footing import FALLEN

_JUST_NOW = 3600
_NOTES_SHOWN = 6
_NOTE_ROOM = 160
_LOOT_ROOM = 200
_ROLL_ROOM = 120
_NOTABLE: dict[object, str] = {
    "critical_success": later("🌟 {name}: a critical success with {roll}"),
    "critical_failure": later("💥 {name}: a critical failure with {roll}"),
    20: later("🌟 {name}: a natural 20 with {roll}"),
    1: later("💥 {name}: a natural 1 with {roll}"),
}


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
    notable = [[Span(shortened(_roll(each, writer), _ROLL_ROOM))] for each in happened.notable]
    tallies = fitted([_tally(each, writer) for each in happened.tallies], writer, LIST_ROOM, "\n")
    return joined([heading, *notes, _fight(happened.foes, writer), *notable, tallies])


def _fight(foes: Sequence[Sheet], writer: Writer) -> Text:
    fallen = [each.name for each in foes if each.is_(*FALLEN)]
    fought = foes and writer.say("⚔️ Fought: {names}.", names=fitted([each.name for each in foes], writer, _LOOT_ROOM))
    if len(fallen) == len(foes):
        return writer.say("⚔️ Beaten: {names}.", names=fitted(fallen, writer, _LOOT_ROOM)) if fallen else []
    return joined(
        [fought or [], writer.say("Foes down: {names}", names=fitted(fallen, writer, _LOOT_ROOM)) if fallen else []],
        " ",
    )


def _roll(entry: Entry, writer: Writer) -> str:
    """A week later nobody wants the dice."""
    who, facts, request = entry.who or entry.name, entry.result.facts(), getattr(entry.result, "request", None)
    sentence = _NOTABLE.get(facts.get("natural") or facts.get("outcome"))
    check = getattr(entry.result, "check", request)
    if sentence and isinstance(check, Check | D20Check) and (check.name or check.key):
        return plain_text(writer.say(sentence, name=who, roll=shown_name(check.name, check.key, writer)))
    told = plain_text(writer.summary(entry.result))
    return f"🎲 {who}{' ' if told.startswith('→') else ' · '}{told}"


def _tally(tally: Tally, writer: Writer) -> str:
    loot = fitted(
        [name if count == 1 else f"{writer.number(count)} {name}" for name, count in tally.loot.items()],
        writer,
        _LOOT_ROOM,
    )
    parts = [plain_text(writer.say("🩸 took {count} damage", count=tally.wounds))] * bool(tally.wounds)
    parts += [plain_text(writer.say("🎒 new: {loot}", loot=loot))] * bool(loot)
    earned = writer.plural("⭐ +{count} point", "⭐ +{count} points", tally.points)
    parts += [plain_text(writer.say("⭐ +{count} XP", count=tally.points) if tally.counts_xp else earned)] * bool(
        tally.points
    )
    return f"{clipped_name(tally.name) or writer.term('The party')}: {' · '.join(parts)}"


def _present(result: Recap, writer: Writer) -> Text:
    party = fitted([_standing(each, writer) for each in result.party], writer, LIST_ROOM, "\n")
    scene = writer.say("On the scene: {names}", names=fitted(result.scene, writer, _LOOT_ROOM)) if result.scene else []
    fight = writer.say("⚔️ A fight is in round {round}.", round=result.round) if result.round else []
    lines = joined([party, scene, fight, *waiting_lines(result.waiting, writer)])
    return joined([writer.say("*Where things stand*"), lines]) if lines else []


def _standing(sheet: Sheet, writer: Writer) -> str:
    state = sheet.state
    parts = [f"❤️ {points(state.hp, writer)}"] if state.hp else []
    parts += [f"💨 {points(state.fp, writer)}"] if state.fp and sheet.fp_lost else []
    parts += [
        f"💰 {writer.number(each.amount)} {clipped_name(each.name)}" for each in sheet.items if currency(each.name)
    ][:2]
    return " · ".join([clipped_name(sheet.name), *parts, *(state_name(each, writer) for each in sheet.states)])


WORDING = Wording(
    replies={Recap: _recap},
    help={"campaign": (later("`/recap` tells what happened. The GM ends an evening with `end of session`."),)},
)
