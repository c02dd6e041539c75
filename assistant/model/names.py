"""The one way in which names are compared, and shown."""

import re
import unicodedata
from collections.abc import Container
from functools import lru_cache

from assistant.limits import NAME_CHARACTERS

_WORDS = re.compile(r"[^\W_]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ud800-\udfff]")


def unaccented(text: str) -> str:
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text))


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Lower-case words without accents or punctuation: "Fast-Talk" and "fast talk" are one name."""
    return " ".join(_WORDS.findall(unaccented(name).casefold()))


def kind_of(key: str) -> str:
    """The "orco" of "orco 2" or "orco b"; empty for a name that is not numbered."""
    kind, _, number = key.rpartition(" ")
    return kind if number.isdecimal() or len(number) == 1 else ""


def is_a_model(key: str, keys: Container[str]) -> bool:
    """Bravo, once there is a Bravo 1, is only what they were copied from."""
    return f"{key} 1" in keys


def is_form_of(said: str, kind: str) -> bool:
    """Folded words that are those of the kind, or their plurals: "orchi neri" for "orco nero"."""
    pairs = list(zip(said.split(), kind.split(), strict=False))
    return len(said.split()) == len(kind.split()) and all(
        word == own
        or (
            len(own) > 2
            and word.startswith(own[: -2 if len(own) > 4 else -1])
            and -1 <= len(word) - len(own) <= 2
            and _is_inflected(word, own)
        )
        for word, own in pairs
    )


def _is_inflected(word: str, own: str) -> bool:
    return word.startswith(own[:-1]) or word[-1] == own[-1] or own.endswith(("io", "ia"))


@lru_cache(maxsize=4096)
def displayable(name: str) -> str:
    """An untrusted name on one short line, without the controls that could reorder or hide the text around it."""
    line = " ".join(_CONTROLS.sub("", name).split())
    return line if len(line) <= NAME_CHARACTERS else line[: NAME_CHARACTERS - 1] + "…"
