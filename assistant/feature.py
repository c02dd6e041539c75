"""What a feature declares. Each table is by the class of the value that it handles."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from assistant.language.frames import Reading
from assistant.model.requests import CheckRoll
from assistant.play.game import Action, AfterRoll, Completer, FollowUp, Heed, LastResort, Takeover
from assistant.play.several import Resolver
from assistant.replies.writer import Wording


class Feature(Struct, frozen=True, kw_only=True):
    reading: Reading = Reading()
    actions: Mapping[type, Action] = {}
    """Intents other than requests, which all take the way of play/rolling.py."""
    rolls: Mapping[type, Resolver] = {}
    """Requests. These are also the types that storage decodes."""
    completions: Mapping[type, Completer] = {}
    """How a request is filled in from sheets and conditions, unless it is a plain CheckRoll."""
    checks: Mapping[str, type[CheckRoll]] = {}
    """Kinds of roll that take over a success roll on the trait of that key."""
    takeovers: Sequence[Takeover] = ()
    after_roll: Sequence[AfterRoll] = ()
    follow_ups: Mapping[str, FollowUp] = {}
    """By the kind of open question."""
    last_resorts: Sequence[LastResort] = ()
    heeding: Sequence[Heed] = ()
    wordings: Sequence[Wording] = ()
