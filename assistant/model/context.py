"""What reading a message may know of its table."""

from collections.abc import Collection, Mapping, Sequence
from typing import Protocol

from assistant.model.fights import FightView
from assistant.model.requests import Request
from assistant.model.sheet import Item, Sheet, System


class Context(Protocol):
    """Each value costs a query the first time, so ask only when the words leave a doubt. Keys are folded names."""

    @property
    def characters(self) -> Mapping[str, str]:
        """The table's characters and NPCs, with their own spelling."""

    @property
    def players(self) -> dict[str, str]:
        """The display names of the people who have played at the table."""

    @property
    def mentioned(self) -> Collection[str]:
        """Those of them whose names were tapped in this message."""

    @property
    def traits(self) -> Collection[str]:
        """Skills, spells, bonuses and weapons on the table's sheets."""

    @property
    def saved_rolls(self) -> Mapping[str, str]:
        """The phrases that the sender has saved."""

    @property
    def conditions(self) -> Collection[str]:
        """Their names and synonyms."""

    @property
    def stash(self) -> Sequence[Item]:
        """What the party owns."""

    @property
    def belongings(self) -> Collection[str]:
        """The names of the things that the players' characters and the party own."""

    @property
    def notes(self) -> tuple[str, ...]:
        """The texts of those that the sender may read in this chat."""

    @property
    def lists(self) -> Collection[str]:
        """The names of the random lists that the sender may draw from."""

    @property
    def has_sheet(self) -> bool: ...

    @property
    def is_gm(self) -> bool: ...

    @property
    def turn_order_runs(self) -> bool: ...

    @property
    def awaits_answer(self) -> bool:
        """A question, a called roll or a challenge is open for the sender, and this message may answer it."""

    @property
    def awaits_yes_or_no(self) -> bool:
        """The sender has just been challenged, or offered a level for their sheet, so that a bare yes answers it."""

    @property
    def has_roll_in_view(self) -> bool:
        """The message replies to a roll, or its sender made one (or, as GM, saw one) in the last few minutes."""

    @property
    def is_in_play(self) -> bool:
        """The table has names of its own, or a GM."""

    @property
    def has_gm(self) -> bool: ...

    @property
    def is_acting(self) -> bool:
        """It is the turn of the sender's character."""

    @property
    def fight(self) -> FightView: ...

    @property
    def is_called(self) -> bool:
        """A called roll or a challenge waits for the sender."""

    @property
    def roll_in_view(self) -> Request | None:
        """As it was played."""

    @property
    def anothers_roll(self) -> object:
        """The request of someone else's roll that the message replies to, or that was just made."""

    @property
    def lines_of_talk(self) -> int:
        """The messages in this chat since the last one that was answered."""

    @property
    def story(self) -> Sequence[str]:
        """The GM's latest messages in this chat."""

    @property
    def last_talker(self) -> str:
        """The character of whoever sent the chat's last message, if that was talk."""

    @property
    def last_player(self) -> str:
        """The character of the player who sent the chat's last message, be it talk or a request."""

    @property
    def has_just_changed(self) -> bool:
        """Something at the table was changed in the last few minutes, by the sender or in front of the GM."""

    @property
    def last_sheet(self) -> str:
        """The name of the sheet that the sender wrote or changed in the last few minutes, if any."""

    @property
    def usual_language(self) -> str | None:
        """That of the sender's last request."""

    @property
    def is_private(self) -> bool: ...

    @property
    def quoted(self) -> str:
        """The text of a person's message that this one replies to."""

    @property
    def open_question(self) -> tuple[str, ...]:
        """The kind of the newest question that is open for the sender, and then what it keeps."""

    @property
    def earlier_questions(self) -> tuple[str, ...]:
        """The rules questions that the sender has just asked here, one after another, the oldest first."""

    @property
    def declined_question(self) -> str:
        """The chat's last question, if it has just gone unanswered."""

    def is_on_scene(self, condition: str) -> bool: ...

    def sheet_of(self, who: str = "") -> Sheet | None:
        """By a character's or a player's name. With none, the sender's."""

    def target_of(self, who: str) -> str:
        """Whom that character last attacked or aimed at."""

    def system(self, who: str = "") -> System | None: ...

    def is_on_loan(self, who: str = "") -> bool: ...

    def standing(self, who: str) -> str:
        """Of a name that the table knows: "own", "player" or "npc" for a character, else "person"."""

    def reworded(self, text: str, addressed: bool) -> str | None:
        """If the text answers a question about an unclear piece, the earlier message with that piece replaced."""
