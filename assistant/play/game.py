"""What the features can do, as the engine reaches it. The catalog builds the one Game."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from assistant.model.dispatch import ByType
from assistant.model.intent import Intent
from assistant.model.requests import CheckRoll, Request, Several
from assistant.model.result import HouseRules, Path, Result
from assistant.model.rolls import GameResult, Refused
from assistant.model.table_state import Turns
from assistant.play.gaps import Gap
from assistant.play.several import Resolver, play_several
from assistant.rules.dice_source import DiceSource
from assistant.rules.refusal import Disallowed

if TYPE_CHECKING:
    from assistant.play.completion import Completion
    from assistant.play.exchange import Exchange
    from assistant.storage.questions import Pending

Action: TypeAlias = Callable[[Any, "Exchange"], Result]
"""Runs inside the message's transaction. Further results, and who is to see them, go through the exchange."""
Completer: TypeAlias = Callable[[Any, "Completion", Path], Request]
AfterRoll: TypeAlias = Callable[[Request, GameResult, "Exchange"], list[Result]]
Takeover: TypeAlias = Callable[[Request, "Exchange"], Request | None]
"""Gives the request that a plain one stands for, now that something is due."""
FollowUp: TypeAlias = Callable[["Pending", "Exchange"], Result]
"""Goes on with an open question that has been agreed to, or whose request is now whole."""
LastResort: TypeAlias = Callable[["Exchange"], Result | None]
"""May answer an addressed message that nothing else understood."""

Heed: TypeAlias = Callable[[Intent | None, "Exchange"], Turns | None]
"""Hears every message of a table with a turn order, and gives the order if that has changed it."""


class Game:
    def __init__(
        self,
        actions: Mapping[type, Action],
        rolls: Mapping[type, Resolver],
        completions: Mapping[type, Completer],
        checks: Mapping[str, type[CheckRoll]],
        takeovers: Sequence[Takeover],
        after_roll: Sequence[AfterRoll],
        follow_ups: Mapping[str, FollowUp],
        last_resorts: Sequence[LastResort],
        heeding: Sequence[Heed],
    ) -> None:
        self.actions = ByType(actions)
        self.completions = ByType(completions)
        self.checks = checks
        self.takeovers = takeovers
        self.after_roll = after_roll
        self.follow_ups = follow_ups
        self.last_resorts = last_resorts
        self.heeding = heeding
        self._rolls = ByType[Resolver]({**rolls, Several: partial(play_several, self._resolve)})

    def play(self, request: Request, dice: DiceSource, house: HouseRules) -> Result:
        """A GameResult, or Missing before any die is rolled. The same request and faces give the same result."""
        try:
            return self._resolve(request, dice, house)
        except Gap as gap:
            return gap.missing
        except Disallowed as refusal:
            return Refused(refusal.reason, refusal.limit, refusal.value)

    def _resolve(self, request: Request, dice: DiceSource, house: HouseRules) -> GameResult:
        return self._rolls[type(request)](request, dice, house)
