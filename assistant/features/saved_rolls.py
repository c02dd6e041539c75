"""Phrases saved under a name. Each player has their own."""

from itertools import takewhile
from typing import Any, Literal

from msgspec.structs import replace

from assistant.feature import Feature
from assistant.language.forms import Match, bare
from assistant.language.frames import Command, Reading, SetPhrase
from assistant.language.scanner import scan
from assistant.language.skills import keys_of, trait_key
from assistant.language.slots.lists import is_known_trait
from assistant.limits import SAVED_PHRASE_CHARACTERS, SAVED_ROLLS
from assistant.model.intent import Intent, LookUp, Unclear, Usage
from assistant.model.names import displayable, fold
from assistant.model.notices import Declined, Lacking
from assistant.model.requests import Request
from assistant.model.result import Result
from assistant.model.table_state import SavedRoll
from assistant.play.exchange import Exchange
from assistant.play.finding import checked_name
from assistant.play.undo import keep_for_undo
from assistant.replies.explanation import Explanation
from assistant.replies.lists import PAGE_ROOM, fitted
from assistant.replies.writer import Wording, Writer, joined, later
from assistant.storage import saved_rolls
from assistant.storage.changes import Change, EarlierSavedRoll

_LONGEST_UNKNOWN_ROLL = 4


class SaveRoll(Intent, frozen=True):
    name: str
    phrase: str


class ForgetRoll(Intent, frozen=True):
    name: str


class ListSavedRolls(LookUp, frozen=True):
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


def _read_save(match: Match) -> Intent | None:
    if (keyword := match.find("AS")) and (first := match.find("NAME", "TEXT")):
        roll, name = match.text[first.start : keyword.start].strip(), match.text[keyword.end : match.parts[-1].end]
        if _signs_of_a_roll(bare(name), match) > _signs_of_a_roll(roll, match):
            name, roll = roll, name.strip(" :")  # "save chop as 2d+1"
        name = bare(name)
    else:
        name, roll = match.name("NAME"), match.rest()
        is_a_saving_throw = not match.command and trait_key(name) in keys_of("attributes") | keys_of("d20")
        if not match.has("COLON") and (is_a_saving_throw or [token.type for token in scan(roll)[:1]] != ["DICE"]):
            return None
    is_meant = match.addressed or _signs_of_a_roll(roll, match) > (len(roll.split()) > _LONGEST_UNKNOWN_ROLL)
    return SaveRoll(name, roll) if is_meant else None


def _signs_of_a_roll(text: str, match: Match) -> int:
    """Dice or a skill count for more than a number, which a name may have too."""
    tokens = scan(text)
    words = " ".join(token.word for token in takewhile(lambda token: token.type == "WORD", tokens))
    is_rolled = any(token.type == "DICE" for token in tokens) or is_known_trait(words, match.context)
    return 2 * is_rolled + any(map(str.isdecimal, text))


def _checked(match: Match) -> Intent | None:
    """Only what reads as a roll can be saved."""
    saving = _read_save(match)
    if not isinstance(saving, SaveRoll):
        return None
    meaning = match.read_as_roll(saving.phrase)
    if isinstance(meaning, Request):
        return saving
    if match.addressed and match.has("COLON"):
        return (
            replace(meaning, around=None, answers=()) if isinstance(meaning, Unclear) else Usage("save", saving.phrase)
        )
    return None


def _read_forget(match: Match) -> Intent | None:
    name = match.name("WHO")
    is_meant = fold(name) in match.context.saved_rolls or (match.addressed and match.has("SAVED"))
    return ForgetRoll(name) if is_meant else None


FEATURE = Feature(
    reading=Reading(
        forms={"save_roll": _checked, "forget_roll": _read_forget},
        phrases={"saved": SetPhrase(ListSavedRolls())},
        commands={
            "saved": Command(later("/saved"), alone="saved"),
            "save": Command(later("/save slash: 2d+1"), alone="saved"),
            "forget": Command(later("/forget roll slash")),
        },
    ),
    actions={SaveRoll: _save, ForgetRoll: _forget, ListSavedRolls: _list},
    wordings=[Wording(replies={SavedRollsShown: _saved_rolls})],
)
