"""The one way in which names are compared, and shown."""

import re
import unicodedata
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


@lru_cache(maxsize=4096)
def displayable(name: str) -> str:
    """An untrusted name on one short line, without the controls that could reorder or hide the text around it."""
    line = " ".join(_CONTROLS.sub("", name).split())
    return line if len(line) <= NAME_CHARACTERS else line[: NAME_CHARACTERS - 1] + "…"
