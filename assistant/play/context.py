"""What reading a message may know of its table. See assistant.model.context."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from assistant.limits import NAMES_READ_BYTES, RECENT_CHANGE_SECONDS
from assistant.model.fights import FightView
from assistant.model.names import fold
from assistant.model.papers import RandomList, Stash
from assistant.model.requests import Request
from assistant.model.sheet import Item, Sheet, System
from assistant.model.table_state import Character
from assistant.play import in_view
from assistant.play.asked import RecentQuestions
from assistant.play.conditioning import named_in
from assistant.play.exchange import Exchange
from assistant.play.fight import Fight
from assistant.play.finding import find_character, plays
from assistant.play.heard import Heard
from assistant.storage import changes, characters, conditions, papers, people, saved_rolls, turns
from assistant.storage.questions import OpenQuestion
from assistant.storage.rolls import PUBLIC

_AN_ANSWER = re.compile(r"[-−–+]? ?\d[\dd+-]*")


_FRESH_SECONDS = 10
_MOST_SHEETS_READ = 3
Value = TypeVar("Value")


class Glances:
    """What was just read of each table. It spares a run of chatter its queries, until anything is written."""

    def __init__(self) -> None:
        self._stamp: object = None
        self._known: dict[tuple[int, int, int], dict[object, Any]] = {}
        self.lines_of_talk: dict[int, int] = {}
        """By chat. Only in memory, so that chatter writes nothing."""
        self.asked = RecentQuestions()
        self.heard = Heard()

    def context(self, exchange: Exchange) -> "TableContext":
        sender, db, known = exchange.sender, exchange.db, None
        incoming = exchange.incoming
        is_plain = incoming.reply_to is None and not (incoming.mentions or incoming.thread)
        if sender.is_in_play and is_plain and not sender.has_questions:
            stamp = db.total_changes, db.version_seen, exchange.now // _FRESH_SECONDS
            if stamp != self._stamp:
                self._stamp, self._known = stamp, {}
            known = self._known.setdefault((sender.table_id, sender.chat_id, sender.person_id), {})
        talker = self.heard.last_in.get(sender.chat_id, 0)
        return TableContext(
            exchange,
            self.lines_of_talk.get(sender.chat_id, 0),
            known,
            self.asked,
            talker,
            self.heard.story_in.get(sender.chat_id, ()),
        )


def _kept(read: Callable[["TableContext"], Value]) -> Callable[["TableContext"], Value]:
    def once(context: "TableContext") -> Value:
        if read not in context.known:
            context.known[read] = read(context)
        value: Value = context.known[read]
        return value

    return once


class TableContext:
    def __init__(
        self,
        exchange: Exchange,
        lines_of_talk: int = 0,
        known: dict[object, Any] | None = None,
        asked: RecentQuestions | None = None,
        talker: int = 0,
        story: Sequence[str] = (),
    ) -> None:
        self.story = story
        self._asked = asked or RecentQuestions()
        self.known = {} if known is None else known
        self.lines_of_talk, self._talker = lines_of_talk, talker
        self._exchange = exchange
        self.is_in_play = bool(exchange.sender.is_in_play or exchange.incoming.mentions)
        self.is_private, self.quoted = exchange.incoming.private, exchange.incoming.quoted
        self.usual_language = exchange.sender.person_lang
        self.has_gm = exchange.gm_id is not None
        self.answered: OpenQuestion | None = None
        """The question that the message answered by rewording, which is to be closed if it is acted on."""

    @property
    @_kept
    def players(self) -> dict[str, str]:
        seated = people.names(self._exchange.db, self._exchange.table_id).values()
        tapped = [each.name for each in self._exchange.incoming.mentions]
        return {fold(name): name for name in (*seated, *tapped) if fold(name)}

    @property
    def mentioned(self) -> Collection[str]:
        return [fold(each.name) for each in self._exchange.incoming.mentions]

    @property
    @_kept
    def characters(self) -> Mapping[str, str]:
        exchange = self._exchange
        return characters.names(exchange.db, exchange.table_id, exchange.sees_hidden) if self.is_in_play else {}

    @property
    def traits(self) -> Collection[str]:
        return self._traits_in_question if self._all_traits is None else self._all_traits

    @property
    @_kept
    def _all_traits(self) -> Collection[str] | None:
        exchange = self._exchange
        is_small = characters.stored_bytes(exchange.db, exchange.table_id) <= NAMES_READ_BYTES
        return characters.trait_names(exchange.db, exchange.table_id, exchange.sees_hidden) if is_small else None

    @cached_property
    def _traits_in_question(self) -> Collection[str]:
        """Those whose words are all in the message."""
        words, sheets = set(fold(self._exchange.incoming.text).split()), self._sheets_in_question
        return {name for sheet in sheets for name in characters.names_on(sheet) if words.issuperset(name.split())}

    @property
    def _sheets_in_question(self) -> list[Sheet]:
        """The sender's, and the first few that the message names."""
        said = fold(self._exchange.incoming.text)
        named = [name for key, name in self.characters.items() if f" {key} " in f" {said} "][:_MOST_SHEETS_READ]
        return list(filter(None, map(self.sheet_of, ["", *named])))

    @property
    def saved_rolls(self) -> Mapping[str, str]:
        return saved_rolls.phrases(self._exchange.db, self._exchange.table_id, self._exchange.person_id)

    @property
    @_kept
    def conditions(self) -> Collection[str]:
        return conditions.names(self._exchange.db, self._exchange.table_id) if self.is_in_play else ()

    @property
    @_kept
    def stash(self) -> Sequence[Item]:
        return papers.single(self._exchange.db, self._exchange.table_id, Stash).items

    @property
    def belongings(self) -> Collection[str]:
        if self._all_traits is not None:
            return self._all_belongings
        return {
            item.name for items in (self.stash, *(each.items for each in self._sheets_in_question)) for item in items
        }

    @property
    @_kept
    def _all_belongings(self) -> Collection[str]:
        held = characters.item_names(self._exchange.db, self._exchange.table_id)
        return frozenset((*held, *(item.name for item in self.stash)))

    @property
    def notes(self) -> tuple[str, ...]:
        exchange = self._exchange
        return papers.note_texts(exchange.db, exchange.table_id, exchange.person_id if self.is_private else None)

    @property
    @_kept
    def lists(self) -> Collection[str]:
        exchange = self._exchange
        return papers.keys(exchange.db, exchange.table_id, RandomList, exchange.person_id)

    @property
    @_kept
    def has_sheet(self) -> bool:
        return self.sheet_of() is not None

    @property
    def turn_order_runs(self) -> bool:
        return bool(self._exchange.sender.has_turns)

    @property
    def is_gm(self) -> bool:
        return self._exchange.is_gm

    @property
    def awaits_answer(self) -> bool:
        incoming = self._exchange.incoming
        subject = self._exchange.replied_to if incoming.reply_to is not None or incoming.thread else None
        return bool(subject and subject.question_id) or bool(in_view.open_questions(self._exchange))

    @property
    @_kept
    def awaits_yes_or_no(self) -> bool:
        return in_view.just_challenged(self._exchange) or in_view.level_on_offer(self._exchange)

    @property
    @_kept
    def has_roll_in_view(self) -> bool:
        return in_view.replies_to_a_roll(self._exchange) or in_view.recent_roll(self._exchange) is not None

    @property
    @_kept
    def is_acting(self) -> bool:
        order = turns.current(self._exchange.db, self._exchange.table_id) if self.turn_order_runs else None
        own = self._character("")
        return bool(order and own and order.fighters[order.position].character == own.id)

    @property
    @_kept
    def fight(self) -> FightView:
        return Fight(self._exchange).view() if self.is_in_play else FightView()

    @property
    @_kept
    def is_called(self) -> bool:
        questions = in_view.open_questions(self._exchange) if self._exchange.sender.has_questions else ()
        return any(each.pending.kind in ("call", "challenge") for each in questions)

    @property
    @_kept
    def roll_in_view(self) -> Request | None:
        exchange = self._exchange
        roll = in_view.roll_replied_to(exchange) or in_view.recent_roll(exchange)
        is_visible = roll is not None and roll.keeper in (PUBLIC, exchange.person_id)
        return roll.play.request if roll and is_visible and isinstance(roll.play.request, Request) else None

    @property
    @_kept
    def anothers_roll(self) -> object:
        roll = in_view.anothers_roll(self._exchange)
        return roll.play.request if roll else None

    @property
    def last_talker(self) -> str:
        return self.last_player if self.lines_of_talk else ""

    @property
    def last_player(self) -> str:
        exchange = self._exchange
        character = characters.active(exchange.db, exchange.table_id, self._talker)
        return character.sheet.name if character and self._talker != exchange.person_id else ""

    @property
    @_kept
    def has_just_changed(self) -> bool:
        exchange = self._exchange
        db, table = exchange.db, exchange.table_id
        step = changes.latest(db, table) if self.is_gm else changes.latest_by(db, table, exchange.person_id)
        return step is not None and exchange.now - step.at <= RECENT_CHANGE_SECONDS

    @property
    @_kept
    def last_sheet(self) -> str:
        exchange = self._exchange
        step = changes.latest_by(exchange.db, exchange.table_id, exchange.person_id) if self.is_in_play else None
        if step is None or step.follows is not None or exchange.now - step.at > RECENT_CHANGE_SECONDS:
            return ""
        numbers = changes.sheets_of(exchange.db, exchange.table_id, step.number)
        character = characters.numbered(exchange.db, numbers[0]) if len(numbers) == 1 else None
        return character.sheet.name if character and (exchange.sees_hidden or not character.hidden) else ""

    @property
    def open_question(self) -> tuple[str, ...]:
        newest = in_view.newest_question(self._exchange)
        return (newest.pending.kind, *newest.pending.answers) if newest else ()

    @property
    def earlier_questions(self) -> tuple[str, ...]:
        return self._asked.of_sender(self._exchange.incoming, self._exchange.now)

    @property
    def declined_question(self) -> str:
        return self._asked.just_declined(self._exchange.incoming, self._exchange.now)

    def is_on_scene(self, condition: str) -> bool:
        known = conditions.every(self._exchange.db, self._exchange.table_id)
        return any(each.scene_wide for each in named_in(condition, known))

    def sheet_of(self, who: str = "") -> Sheet | None:
        character = self._character(who)
        return character.sheet if character else None

    def target_of(self, who: str) -> str:
        sheet, names = self.sheet_of(who), characters.names_by_id(self._exchange.db, self._exchange.table_id)
        return names.get(sheet.footing.target or 0, "") if sheet else ""

    def system(self, who: str = "") -> System | None:
        sheet = self.sheet_of(who)
        return sheet.system if sheet else None

    def is_on_loan(self, who: str = "") -> bool:
        character = self._character(who)
        return character is not None and character.borrower is not None

    def standing(self, who: str) -> str:
        character = self._character(who)
        if character is None:
            return "person"
        return "npc" if character.owner is None else "own" if plays(character, self._exchange) else "player"

    def reworded(self, text: str, addressed: bool) -> str | None:
        exchange = self._exchange
        if self.answered or not exchange.sender.has_questions:
            return None
        replied = in_view.question_replied_to(exchange)
        for question in [replied] if replied else in_view.open_questions(exchange)[:1]:
            pending = question.pending
            is_offered = fold(text) in map(fold, pending.answers)
            is_an_answer = is_offered or (addressed and _AN_ANSWER.fullmatch(text))
            if pending.around and question.person_id == exchange.person_id and is_an_answer:
                self.answered = question
                exchange.reworded = f"{pending.around[0]} {'+0' if text == '0' else text} {pending.around[1]}"
                return exchange.reworded
        return None

    def _character(self, who: str) -> Character | None:
        if who not in self.known:
            self.known[who] = find_character(who, self._exchange) if self.is_in_play else None
        found: Character | None = self.known[who]
        return found
