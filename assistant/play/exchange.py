"""One message at its table: who speaks, what they may do, and what is to be told to whom."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from assistant.model.intent import Intent, Supply
from assistant.model.messages import Address, Incoming, is_command
from assistant.model.names import displayable, fold
from assistant.model.notices import AnsweredPrivately, Denied
from assistant.model.requests import Request
from assistant.model.result import HouseRules, Path, Result
from assistant.play.game import Game
from assistant.rules.dice_source import DiceSource
from assistant.storage import chats, posts, senders
from assistant.storage.database import Database
from assistant.storage.posts import Subject
from assistant.storage.senders import Sender


class Refusal(Exception):
    """Ends a handler with this result. Nothing is rolled back, so raise it before writing."""

    def __init__(self, result: Result) -> None:
        self.result = result


class Exchange:
    # Most messages change none of these, so they start as class attributes. play/audience.py reads the wishes.
    lang = ""
    heard_in: str | None = None
    """Of a private message: the group where its sender last spoke."""
    supplied: tuple[Path, Supply] | None = None
    """The gap that this message filled, when it answered a question."""
    reworded = ""
    """The earlier message with this one's answer in it."""
    subject: Subject | None = None
    """What a reply to the answer will refer to."""
    preface: tuple[Result, ...] = ()
    """Lines that go before the answer."""
    extras: tuple[Result, ...] = ()
    whispers: tuple[Result, ...] = ()
    announcements: tuple[tuple[int, Result], ...] = ()
    shared = False
    letters: tuple[tuple[Address, Result], ...] = ()
    """Each for one account, in private."""
    called: tuple[tuple[int, str], ...] = ()
    """The people whom the answer calls on, each with the name that it uses."""
    met_hidden = False
    """The message is about a hidden NPC, so nothing of it may reach the group."""
    confidant: int | None = None
    """The only person who may see the answer. The chat sees `cover` instead."""
    cover: Result | None = None
    undo_step = 0
    """Whatever one message changes is undone together."""
    follows: int | None = None
    """For what a roll or a maneuver enters in the books: the change that made it due, or 0."""
    made_a_move = False
    """A roll or a maneuver that may have settled the turn."""
    touched: tuple[int, ...] = ()
    """The characters from whom a roll may now be due."""
    for_the_gm: tuple[Result, ...] = ()
    passed_on: tuple[tuple[int, Result], ...] = ()
    facts: Mapping[str, Any] = {}
    """Of what the message brought about. Those of its own result come first."""
    erased = False
    """The sender's data was erased, and must also leave the database's log."""

    def __init__(self, game: Game, db: Database, incoming: Incoming, sender: Sender, now: float) -> None:
        self.game = game
        self.db = db
        self.incoming = incoming
        self.sender = sender
        self.now = now
        self.dice = DiceSource(incoming.dice)

    def perform(self, intent: Intent) -> Result:
        return self.game.actions[type(intent)](intent, self)

    def play(self, request: Request) -> Result:
        return self.game.play(request, self.dice, self.house)

    @property
    def addressed(self) -> bool:
        return self.incoming.addressed or self.incoming.private or is_command(self.incoming.text)

    @property
    def table_id(self) -> int:
        return self.sender.table_id

    @property
    def person_id(self) -> int:
        return self.sender.person_id

    @property
    def name(self) -> str:
        return self.sender.name or displayable(self.incoming.name)

    @property
    def house(self) -> HouseRules:
        return chats.house_rules(self.sender.house)

    @property
    def sent_at(self) -> float:
        return self.incoming.sent_at or self.now

    @cached_property
    def mentioned(self) -> dict[str, str]:
        """The accounts whose names were tapped, by folded name."""
        return {fold(each.name): each.user for each in self.incoming.mentions if each.user}

    @cached_property
    def replied_to(self) -> Subject | None:
        """Within a thread on one of the assistant's messages, that message, unless another is replied to."""
        incoming = self.incoming
        if incoming.reply_to is not None:
            return posts.replied_to(self.db, incoming, incoming.reply_to)
        return posts.of_thread(self.db, incoming, self.person_id) if incoming.thread else None

    @property
    def away(self) -> bool:
        """A private chat is acting on a group's table, and leaves no trace there."""
        return self.sender.table_id != self.sender.home_id

    @property
    def apart(self) -> bool:
        return self.away or self.met_hidden

    @property
    def secret(self) -> bool:
        return self.confidant is not None or self.apart

    def move_to(self, table_id: int) -> bool:
        """A private chat can act on any table of its person's, to follow up what was sent to it from there."""
        if table_id != self.table_id and self.incoming.private:
            sender = senders.find(self.db, self.incoming, table_id)
            if sender.table_id == table_id:
                self.sender = sender
        return table_id == self.table_id

    def look_again(self) -> None:
        """After tables or people were joined or parted, or a transaction was rolled back."""
        self.sender = senders.find(self.db, self.incoming)

    # Permissions: docs/access.md

    @property
    def gm_id(self) -> int | None:
        return self.sender.gm_id

    @property
    def is_gm(self) -> bool:
        return self.sender.gm_id == self.sender.person_id

    @property
    def is_admin(self) -> bool:
        """Running a private chat, or one that was linked to the table, gives no say at a group's table."""
        if self.incoming.private:
            return not (self.away or self.sender.guest or (self.sender.linked and self._is_a_groups_table))
        return self.incoming.admin and not self.sender.guest

    @property
    def runs_chat(self) -> bool:
        return self.incoming.private or self.incoming.admin or self.is_gm

    @property
    def keeps_npcs(self) -> bool:
        """Where there is a GM, an admin is one of the players."""
        return self.is_gm or (self.gm_id is None and self.is_admin)

    @property
    def sees_hidden(self) -> bool:
        return self.incoming.private and self.keeps_npcs

    @property
    def _is_a_groups_table(self) -> bool:
        return chats.has_a_group(self.db, self.table_id)

    @property
    def runs_table(self) -> bool:
        return self.is_gm or self.is_admin

    @property
    def may_set(self) -> bool:
        return self.sender.gm_id is None or self.runs_table

    def require_gm(self) -> None:
        if not self.runs_table:
            raise Refusal(Denied("no_gm" if self.gm_id is None else "not_gm"))

    def require_settings(self) -> None:
        if not self.may_set:
            raise Refusal(Denied("not_gm"))

    def require_owner(self, owner_id: int | None) -> None:
        if owner_id != self.person_id and not self.runs_table:
            raise Refusal(Denied("not_owner"))

    def require_person(self) -> None:
        if self.incoming.anonymous:
            raise Refusal(Denied("anonymous"))

    # Who is to see what

    def also(self, *results: Result) -> None:
        """Adds lines to the answer."""
        self.extras += results

    def note(self, **facts: Any) -> None:
        self.facts = {**facts, **self.facts}

    def touch(self, character: int) -> None:
        self.touched += (character,)

    def tell_the_gm(self, result: Result) -> None:
        """In private. With no GM, an admin is told of what they did themselves."""
        if self.gm_id not in (None, self.person_id):
            self.for_the_gm += (result,)
        elif self.runs_table and not self.incoming.anonymous:
            self.whispers += (result,)

    def pass_on(self, person_id: int, result: Result) -> None:
        """To someone else, in private. This chat is told if it cannot reach them."""
        self.passed_on += ((person_id, result),)

    def share(self) -> None:
        """Shows the answer in the linked chats too, unless it is secret."""
        self.shared = True

    def announce(self, result: Result, table_id: int | None = None) -> None:
        """Tells a table's other chats, even from a private one."""
        self.announcements += ((table_id or self.table_id, result),)

    def whisper(self, result: Result) -> None:
        """Sends the sender a private message, besides the answer."""
        self.require_person()
        self.whispers += (result,)

    def privately(self, result: Result) -> Result:
        """Makes the whole answer private."""
        self.require_person()
        self.confide(self.person_id, AnsweredPrivately())
        return result

    def confide(self, person_id: int, cover: Result) -> None:
        self.confidant = person_id
        self.cover = cover
