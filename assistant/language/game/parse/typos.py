"""Forgives slips of the thumb on the longer known words."""

from functools import cache, lru_cache

from assistant.language.game.parse.lexicons import tags_of, vocabulary
from assistant.language.vocabulary import entries, listings, read

_SHORTEST = 5
# Below this length one changed letter too often makes another real word, so only swaps and doublings count.
_ANY_SLIP = 7
# Words this long seldom have another real word one letter away.
_RARELY_A_NEIGHBOUR = 9
_TWO_SLIPS = 11
_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {key: (row, column) for row, keys in enumerate(_ROWS) for column, key in enumerate(keys)}
_MENDED_TAGS = {"SKILL", "STAT", "BONUS", "LEVEL", "TARGET", "UNIT", "AGAINST"}
_MENDED_CUES = {"contest", "odds", "feat", "terrain", "way", "roll", "detail"}


@lru_cache(maxsize=16384)
def mended(word: str, lang: str) -> str:
    listed = vocabulary(lang).typos.get(word)
    if listed or len(word) < _SHORTEST or word in _known(lang):
        return listed or word
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    slips = 2 if len(word) >= _TWO_SLIPS else 1
    for target, _, _ in extract(word, _targets(lang).get(word[0], ()), scorer=OSA.distance, score_cutoff=slips):
        if _is_a_slip(word, target) or target in entries(read(lang, "words")["always_mended"]):
            return target
    return word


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


@cache
def _known(lang: str) -> frozenset[str]:
    words = vocabulary(lang)
    return words.common.union(" ".join([*words.tags.meanings, *words.cues.meanings]).split())


@cache
def _targets(lang: str) -> dict[str, list[str]]:
    terms = [entry for entry, (tag, _) in tags_of(lang).items() if tag in _MENDED_TAGS]
    for (family, _), listing in listings(read(lang, "cues")):
        if family in _MENDED_CUES:
            terms += entries(listing)
    terms += entries(read(lang, "words")["always_mended"])
    by_initial: dict[str, list[str]] = {}
    for word in dict.fromkeys(" ".join(terms).split()):
        if len(word) >= _SHORTEST and vocabulary(lang).tags.meanings.get(word, ("",))[0] != "ROLL":
            by_initial.setdefault(word[0], []).append(word)
    return by_initial
