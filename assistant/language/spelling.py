"""The one spelling corrector. It mends the slips that thumbs make, and so leaves most real words alone."""

from collections import defaultdict
from collections.abc import Container, Iterable

_SHORTEST = 5
# Below this length one changed letter too often makes another real word, so only swaps and doublings count.
_ANY_SLIP = 7
# Words this long seldom have another real word one letter away.
_RARELY_A_NEIGHBOUR = 9
_TWO_SLIPS = 11
_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {key: (row, column) for row, keys in enumerate(_ROWS) for column, key in enumerate(keys)}


class Speller:
    def __init__(
        self, words: Iterable[str], always: Container[str] = (), shortest: int = _SHORTEST, any_initial: bool = False
    ) -> None:
        """Earlier words win a tie. Any one slip is forgiven in those of `always`, even if it makes another word."""
        self._always, self._shortest, self._initial = always, shortest, 0 if any_initial else 1
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in words:
            if len(word) >= shortest:
                self._by_initial[word[: self._initial]].append(word)

    def corrected(self, word: str) -> str:
        if len(word) < self._shortest or word[: self._initial] not in self._by_initial:
            return word
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        slips = 2 if len(word) >= _TWO_SLIPS else 1
        close = extract(word, self._by_initial[word[: self._initial]], scorer=OSA.distance, score_cutoff=slips)
        return next((known for known, _, _ in close if known in self._always or _is_a_slip(word, known)), word)


def _is_a_slip(word: str, target: str) -> bool:
    if set(word) == set(target):
        return True
    another_ending = word[:-2] == target[: len(word) - 2] and (word[-1] != target[-1] or len(word) == len(target))
    if len(word) == len(target) < _RARELY_A_NEIGHBOUR and not all(map(_are_neighbours, word, target)):
        return False  # "leaving" is no slip for "leaping"
    dropped_letter = len(word) < len(target)
    return (not another_ending or len(target) >= _RARELY_A_NEIGHBOUR) and len(target) >= _ANY_SLIP - dropped_letter


def _are_neighbours(typed: str, meant: str) -> bool:
    """On the keyboard; or two vowels, which people confuse by ear."""
    (row, column), (other_row, other_column) = _KEYS.get(typed, (9, 9)), _KEYS.get(meant, (9, 9))
    return (abs(row - other_row) <= 1 and abs(column - other_column) <= 1) or {typed, meant} <= set("aeiouy")
