"""What reading a message may know of its table."""

from collections.abc import Collection, Mapping
from typing import Protocol


class Context(Protocol):
    """Each value costs a query the first time, so ask only when the words leave a doubt. Keys are folded names."""

    @property
    def characters(self) -> Mapping[str, str]:
        """The table's characters and NPCs, with their own spelling."""

    @property
    def players(self) -> Mapping[str, str]:
        """The display names of the people who have played at the table."""

    @property
    def traits(self) -> Collection[str]:
        """Skills, spells, bonuses and weapons on the table's sheets."""

    @property
    def saved_rolls(self) -> Mapping[str, str]:
        """The phrases that the sender has saved."""

    @property
    def conditions(self) -> Collection[str]: ...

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
