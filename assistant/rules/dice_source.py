"""Where the dice of one message come from."""

from collections.abc import Iterable
from random import SystemRandom

from assistant.rules import limits
from assistant.rules.refusal import Disallowed, at_most

_random_below = SystemRandom().randrange


class DiceSource:
    """Given faces first, then the operating system's generator. `rolled` records each (sides, face) in order."""

    __slots__ = ("_dice", "_given", "_success_rolls", "rolled")

    def __init__(self, faces: Iterable[int] | None = None) -> None:
        self.rolled: list[tuple[int, int]] = []
        self._given = list(faces)[::-1] if faces else []
        self._dice = 0
        self._success_rolls = 0

    def roll(self, count: int, sides: int) -> list[int]:
        self._dice += count
        at_most(self._dice, limits.DICE_PER_MESSAGE, "too_many_dice")
        return self._draw(count, sides)

    def roll_3d6(self) -> list[int]:
        """Success rolls have a budget of their own, since one long contest takes thousands of dice."""
        self._success_rolls += 1
        at_most(self._success_rolls, limits.SUCCESS_ROLLS_PER_MESSAGE, "too_many_success_rolls")
        return self._draw(3, 6)

    def _draw(self, count: int, sides: int) -> list[int]:
        faces: list[int] = []
        while self._given and len(faces) < count:
            face = self._given.pop()
            if not 1 <= face <= sides:
                at_most(abs(face), limits.LARGEST_NUMBER, "too_large")
                raise Disallowed("wrong_face", sides, face)
            faces.append(face)
        if wanted := count - len(faces):
            # One uniform number, read as digits in base `sides`, costs one system call for all the dice.
            number = _random_below(sides**wanted)
            for _ in range(wanted):
                number, digit = divmod(number, sides)
                faces.append(digit + 1)
        self.rolled += [(sides, face) for face in faces]
        return faces
