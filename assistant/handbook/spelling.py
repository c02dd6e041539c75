"""Mends typos, without turning one real word into another."""

from collections import defaultdict
from collections.abc import Iterable

_SHORTEST = 4
_MAY_GAIN_OR_LOSE_A_LETTER = 5
_MAY_CHANGE_A_LETTER = 7
_MAY_HOLD_TWO_SLIPS = 10


class Speller:
    def __init__(self, words: Iterable[str]) -> None:
        """Earlier words win a tie."""
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in dict.fromkeys(words):
            if len(word) >= _SHORTEST and word.isalpha():
                self._by_initial[word[0]].append(word)

    def corrected(self, word: str) -> str:
        if len(word) < _SHORTEST:
            return word
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        slips = 2 if len(word) >= _MAY_HOLD_TWO_SLIPS else 1
        close = extract(word, self._by_initial.get(word[0], []), scorer=OSA.distance, score_cutoff=slips)
        return next((known for known, _, _ in close if _is_slip(word, known)), word)


def _is_slip(typed: str, known: str) -> bool:
    """Short words that differ by a letter are mostly different words (salto, santo); swapped letters are a slip."""
    if len(typed) != len(known):
        return max(len(typed), len(known)) >= _MAY_GAIN_OR_LOSE_A_LETTER
    return len(typed) >= _MAY_CHANGE_A_LETTER or sorted(typed) == sorted(known)
