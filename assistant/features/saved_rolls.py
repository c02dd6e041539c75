"""Phrases saved under a name. Each player has their own."""

from typing import Any, Literal

from assistant.feature import Feature
from assistant.limits import SAVED_PHRASE_CHARACTERS, SAVED_ROLLS
from assistant.model.intent import Intent
from assistant.model.names import displayable, fold
from assistant.model.notices import Declined, Lacking
from assistant.model.result import Result
from assistant.model.table_state import SavedRoll
from assistant.play.exchange import Exchange
from assistant.play.finding import checked_name
from assistant.play.undo import keep_for_undo
from assistant.replies.explanation import Explanation
from assistant.replies.lists import PAGE_ROOM, fitted
from assistant.replies.writer import Wording, Writer, joined
from assistant.storage import saved_rolls
from assistant.storage.changes import Change, EarlierSavedRoll


class SaveRoll(Intent, frozen=True):
    name: str
    phrase: str


class ForgetRoll(Intent, frozen=True):
    name: str


class ListSavedRolls(Intent, frozen=True):
    pass


class SavedRollsShown(Result, frozen=True):
    """After a change, `rolls` is the one that changed."""

    intent = "saved_rolls"
    event: Literal["list", "saved", "forgotten"]
    rolls: tuple[SavedRoll, ...]

    def facts(self) -> dict[str, Any]:
        return {"event": self.event, "rolls": {roll.name: roll.phrase for roll in self.rolls}}


def _save(intent: SaveRoll, exchange: Exchange) -> Result:
    exchange.require_person()
    roll = SavedRoll(checked_name(intent.name), intent.phrase)
    if len(roll.phrase) > SAVED_PHRASE_CHARACTERS:
        return Declined("long_phrase", limit=SAVED_PHRASE_CHARACTERS)
    saved = _own(exchange)
    if fold(roll.name) not in saved and len(saved) >= SAVED_ROLLS:
        return Declined("too_many_saved_rolls", limit=SAVED_ROLLS)
    _put(fold(roll.name), roll, exchange)
    return SavedRollsShown("saved", (roll,))


def _forget(intent: ForgetRoll, exchange: Exchange) -> Result:
    roll = _own(exchange).get(fold(intent.name))
    if roll is None:
        return Lacking("no_saved_roll", displayable(intent.name))
    _put(fold(intent.name), None, exchange)
    return SavedRollsShown("forgotten", (roll,))


def _list(intent: ListSavedRolls, exchange: Exchange) -> Result:
    return SavedRollsShown("list", tuple(_own(exchange).values()))


def _own(exchange: Exchange) -> dict[str, SavedRoll]:
    return saved_rolls.every(exchange.db, exchange.table_id, exchange.person_id)


def _put(key: str, roll: SavedRoll | None, exchange: Exchange) -> None:
    undoing = Change(EarlierSavedRoll(key, _own(exchange).get(key)), exchange.person_id)
    keep_for_undo(exchange, undoing)
    saved_rolls.put(exchange.db, exchange.table_id, exchange.person_id, key, roll)


def _saved_rolls(result: SavedRollsShown, writer: Writer, speaker: str) -> Explanation:
    if not result.rolls:
        return Explanation(writer.say("No saved rolls yet. Save one like this: `save slash: 2d+1`"))
    if result.event == "list":
        lines = [f"• {roll.name}: {roll.phrase}" for roll in result.rolls]
        return Explanation(joined([writer.say("💾 *Your saved rolls*"), fitted(lines, writer, PAGE_ROOM, "\n")]))
    [roll] = result.rolls
    if result.event == "forgotten":
        return Explanation(writer.say("🗑 The saved roll *{name}* is forgotten.", name=roll.name))
    return Explanation(
        writer.say("💾 *{name}* is {phrase}. To use it: `roll {name}`", name=roll.name, phrase=roll.phrase)
    )


FEATURE = Feature(
    actions={SaveRoll: _save, ForgetRoll: _forget, ListSavedRolls: _list},
    wordings=[Wording(replies={SavedRollsShown: _saved_rolls})],
)
