"""What a message means, and the meanings that are not a request at all."""

from typing import Literal

from msgspec import Struct


class Intent(Struct, frozen=True, tag=True, omit_defaults=True):
    """Requests are stored as JSON under their class and field names: add to them, never rename."""

    @property
    def only_looks(self) -> bool:
        """It changes nothing, so that a question may ask for it."""
        return False

    @property
    def is_given_by_name(self) -> bool:
        """One message may give several, each to someone else."""
        return False

    @property
    def goes_along(self) -> bool:
        """People say it in one breath with another request: "mi rialzo e attacco"."""
        return False


class InOrder(Intent, frozen=True):
    """The requests of one message. The answer's facts are those of the one at `main`."""

    intents: tuple[Intent, ...]
    main: int = 0


class LeftOut(Intent, frozen=True):
    """Words of a request that played no part in it."""

    parts: tuple[str, ...]


class LookUp(Intent, frozen=True):
    @property
    def only_looks(self) -> bool:
        return True


class Understanding(Struct, frozen=True):
    """`intent` is None for talk that is not for the assistant, `lang` when the words do not tell."""

    intent: Intent | None
    lang: str | None = None


class Unclear(Intent, frozen=True):
    """Partly understood: `part` quotes what was not."""

    problem: Literal[
        "loose_number",  # a number with no plain role
        "modifier_value",  # a bonus or penalty with no number
        "modifier_sign",  # a modifier that could be a bonus or a penalty
        "fraction",  # a decimal where only whole numbers make sense
        "notation",  # dice notation that does not parse
        "dice_words",  # words that change a roll in a way that the notation lacks
        "added_dice",  # dice on top of a weapon's, which the sheet does not give
        "recipient",  # something is given to someone who is not named
        "contest_kind",  # two sides, but neither quick nor regular
        "contest_sides",  # a contest whose sides cannot be told apart
        "what_to_roll",
        "unapplied",  # words that would change the roll, with no number to them
        "injury",  # temporary hit points that the sheet cannot have
        "shares",  # amounts for several characters, one of them with no name or no number
        "other_system",  # a d20 target for a GURPS character
        "which_request",  # several readings, none of them sure
    ]
    part: str = ""
    around: tuple[str, str] | None = None
    """The message before and after the piece that an answer is to replace."""
    answers: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    """Whole requests to offer instead, as commands by their English names."""


class OverLimit(Intent, frozen=True):
    limit: Literal["message_length", "number", "brackets", "terms", "rolls", "modifiers", "control_characters"]


class Supply(Intent, frozen=True):
    """The number that an open question asked for, in metres, kilograms or seconds if it came with a unit."""

    value: float
    modifiers: tuple[int, ...] = ()
    has_unit: bool = False
    key: str = ""
    """The skill or statistic that the answer named, if any: "SA 11" does not answer a question about FO."""
    name: str = ""
    """That skill in the player's own spelling."""


class Usage(Intent, frozen=True):
    """A command whose arguments were not understood. `command` is its English name, or "" for an unknown one."""

    command: str
    part: str = ""
    misspelt: bool = False
    """`part` is not a command, but nearly this one's name."""


class Undo(Intent, frozen=True):
    """The sender's last change, or the last one to the sheet of `who`."""

    who: str = ""
    of_points: bool = False
    """Only if that change was to hit points or fatigue."""
