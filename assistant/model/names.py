"""The one way in which names are compared."""

import re
import unicodedata
from functools import lru_cache

_WORDS = re.compile(r"[^\W_]+")
_ACCENTS = re.compile("[\u0300-\u036f]")


def unaccented(text: str) -> str:
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text))


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Lower-case words without accents or punctuation: "Fast-Talk" and "fast talk" are one name."""
    return " ".join(_WORDS.findall(unaccented(name).casefold()))
