"""Mends the slips that fingers make, and so leaves most real words alone."""

from collections import defaultdict
from collections.abc import Iterable

_SHORTEST = 4
_MAY_GAIN_OR_LOSE_A_LETTER = 5
_MAY_CHANGE_A_LETTER = 6
_MAY_HOLD_TWO_SLIPS = 10
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"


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
    """Letters swapped or left out, or a key hit in place of its neighbour or together with it."""
    from rapidfuzz.distance import Levenshtein

    if sorted(typed) == sorted(known):
        return True
    if len(typed) < _MAY_GAIN_OR_LOSE_A_LETTER:
        return False
    for edit in Levenshtein.editops(typed, known):
        at = edit.src_pos
        if edit.tag == "replace" and (len(typed) < _MAY_CHANGE_A_LETTER or not _near(typed[at], known[edit.dest_pos])):
            return False
        if edit.tag == "delete" and not _near(typed[at], typed[at - 1] + typed[at + 1 : at + 2]):
            return False
    return True


def _near(key: str, others: str) -> bool:
    return any(key == other or key + other in _KEYBOARD or other + key in _KEYBOARD for other in others)
