"""Refusals, questions, and what the assistant says of its own accord."""

from typing import Any, Literal, TypeAlias

from assistant.model.result import Missing, Result

Denial: TypeAlias = Literal[
    "not_gm",
    "no_gm",
    "not_owner",
    "not_admin",
    "anonymous",
    "gm_taken",
    "private_only",
    "not_roller",
    "secret",
    "no_roll",
    "no_secret",
    "already_public",
    "private_roll",
    "not_correctable",
    "no_party",
    "party_too_large",
    "not_for_you",
    "challenges_self",
    "bad_code",
    "too_many_guesses",
    "already_linked",
    "not_linked",
    "two_gms",
    "already_joined",
    "nothing_to_join",
    "challenge_again",
    "linked_private_chat",
]
NetworkNotice: TypeAlias = Literal["joined", "joined_with_privacy", "unreadable", "download_failed", "secret_waits"]
NoticeKind: TypeAlias = (
    NetworkNotice
    | Literal[
        "flood",
        "outage",
        "missed",
        "no_private",
        "cancelled",
        "declined",
        "challenge_declined",
        "gm_left",
        "evening_open",
        "already_booked",
    ]
)
Puzzle: TypeAlias = Literal["nothing_open", "needs_number", "who", "unknown_player", "namesakes", "unknown_table"]


class Silence(Result, frozen=True):
    intent = "none"


class Denied(Result, frozen=True):
    intent = "refused"
    cause: Denial
    name: str = ""

    def facts(self) -> dict[str, Any]:
        return {"cause": self.cause}


class Puzzled(Result, frozen=True):
    intent = "clarify"
    cause: Puzzle
    name: str = ""

    def facts(self) -> dict[str, Any]:
        return {"cause": self.cause}


class Notice(Result, frozen=True):
    intent = "notice"
    kind: NoticeKind
    name: str = ""

    def facts(self) -> dict[str, Any]:
        return {"notice": self.kind}


class NotApplied(Result, frozen=True):
    intent = "notice"
    parts: tuple[str, ...]


class Apology(Result, frozen=True):
    intent = "error"


class AnsweredPrivately(Result, frozen=True):
    intent = "private"


class Origin(Result, frozen=True):
    """Heads what is shown of another chat."""

    intent = "origin"
    place: str


class DoneInPrivate(Result, frozen=True):
    """Heads a player's change that was made out of the table's sight."""

    intent = "origin"


class Talk(Result, frozen=True):
    """A line of ordinary talk, for the linked chats."""

    intent = "talk"
    network: str
    text: str


class Lacking(Result, frozen=True):
    """The table does not hold what the message refers to, or holds several."""

    intent = "clarify"
    cause: Literal[
        "no_sheet",
        "no_character",
        "needs_name",
        "no_trait",
        "no_fp",
        "no_hp",
        "no_weapon",
        "which_weapon",
        "which_trait",
        "which_attack",
        "no_damage",
        "damage_dice",
        "no_offer",
        "no_saved_roll",
        "no_condition",
        "condition_value",
        "no_turns",
        "no_fighters",
        "not_in_turns",
        "no_speed",
        "no_player",
    ]
    name: str = ""
    choices: tuple[str, ...] = ()

    def facts(self) -> dict[str, Any]:
        return {"cause": self.cause}


class Declined(Result, frozen=True):
    intent = "refused"
    cause: Literal[
        "npc_hidden",
        "npc_contest",
        "still_hidden",
        "file_waiting",
        "undo_by_name",
        "roll_stays",
        "not_yours_to_play",
        "name_taken",
        "not_yours_to_switch",
        "is_gurps",
        "is_d20",
        "no_fatigue",
        "no_fatigue_lost",
        "no_hit_points_lost",
        "negative",
        "nothing_to_undo",
        "not_your_change",
        "changed_since",
        "already_applied",
        "not_your_turn",
        "large_level",
        "long_name",
        "long_phrase",
        "too_many_sheets",
        "too_many_entries",
        "too_many_saved_rolls",
        "too_many_conditions",
        "too_many_fighters",
        "too_many_copies",
        "too_many_states",
        "not_lent",
        "npc_not_lent",
    ]
    name: str = ""
    limit: int = 0

    def facts(self) -> dict[str, Any]:
        return {"cause": self.cause}


class LevelAsked(Missing, frozen=True):
    """A level that the sheet leaves in doubt. `choices` pairs what it has with their levels."""

    cause: Literal["which", "hyphen", "no_default", "no_bonus", "near", "d20_sheet", "own_attribute"] = "which"
    choices: tuple[tuple[str, int], ...] = ()
    written: int = 0
    """The number after the hyphen."""
    default: int | None = None
    """What the skill comes to, unlearned, if none of the `choices` was meant."""
