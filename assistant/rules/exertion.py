"""What lasting feats have in common: ground covered over time, and fatigue."""

from math import inf

from msgspec import Struct

from assistant.rules.encumbrance import halved, is_exhausted
from assistant.rules.success import Roll

_INSTANT = 1e-9


class Exertion(Struct, frozen=True):
    """How a feat went. `slowed_at` is when fatigue halved Move, if it did on the way."""

    seconds: float
    metres: float
    rolls: tuple[Roll, ...] = ()
    fp_lost: int = 0
    slowed_at: float | None = None


class Stamina(Struct, frozen=True):
    fp: int
    max_fp: int


class Effort:
    """A feat under way, which is over after `seconds` or `metres`, whichever comes first."""

    def __init__(self, seconds: float | None, metres: float | None, stamina: Stamina, exhausted: bool = False) -> None:
        self.time = 0.0
        self.rolls: list[Roll] = []
        self._covered = 0.0
        self._end_time = inf if seconds is None else seconds
        self._end_metres = inf if metres is None else metres
        self._stamina = stamina
        self._fp_lost = 0
        self._exhausted = exhausted
        self._slowed_at: float | None = None

    @property
    def over(self) -> bool:
        return self.time >= self._end_time - _INSTANT or self._covered >= self._end_metres - _INSTANT

    @property
    def spent(self) -> bool:
        return self._fp_lost > 0 and self._fp_lost >= self._stamina.fp

    def tired(self, move: int) -> int:
        return halved(move) if self._exhausted else move

    def advance(self, speed: float, until: float = inf) -> bool:
        """Moves on until that time, or to the end. Returns whether the time was reached."""
        arrival = self.time + (self._end_metres - self._covered) / speed
        stop = max(self.time, min(until, self._end_time, arrival))
        self._covered += speed * (stop - self.time)
        self.time = stop
        return stop >= until - _INSTANT

    def lose_fp(self) -> None:
        self._fp_lost += 1
        if not self._exhausted and is_exhausted(self._stamina.fp - self._fp_lost, self._stamina.max_fp):
            self._exhausted, self._slowed_at = True, self.time

    def endure(self, roll: Roll) -> None:
        """A roll whose failure costs 1 FP."""
        self.rolls.append(roll)
        if not roll.succeeded:
            self.lose_fp()

    def outcome(self) -> Exertion:
        return Exertion(round(self.time, 6), round(self._covered, 6), tuple(self.rolls), self._fp_lost, self._slowed_at)
