"""Cuts a message into words, numbers, dice and marks, in any language."""

import re
from functools import lru_cache
from typing import Any

from msgspec import Struct

from assistant.model.names import fold
from assistant.rules import limits


class Token(Struct, eq=False, gc=False):
    """A piece of the message. The scanner sets `type` by its shape, and a vocabulary then by its meaning."""

    type: str
    word: str
    """Lower-case, without accents; every dash is "-"."""
    start: int
    end: int
    value: Any = None
    lead: str = ""
    """The kind of article or possessive that stood before it and was left out."""
    label: "Token | None" = None
    """For a number, the name or word that the grammar tied it to."""
    at: int = 0
    clause: int = 0
    """Its place among the chunks of a parsed phrase, and the clause that it falls in."""


_LETTER = r"[^\W\d_]"
_ACCENT = r"[\u0300-\u036f]"
_DASH = r"[-‐‑‒–—―−﹣－➖]"
_SHAPES = re.compile(
    rf"""
      \ *+(?:
      (?P<WORD>pi(?:\+\+?|-)(?![\w(])|(?!d[\d%]|https?://){_LETTER}+(?:{_ACCENT}+{_LETTER}*)*)
    | (?P<OPAQUE>https?://\S+|//[^\n]*|\d{{1,2}}:\d\d?(?![\dd])|\d+(?:[°º%]|(?:st|nd|rd|th)\b)|\dv\d\b
               |[345]e\b(?!\ ?\d))
    | (?P<DICE>(?<!d&)(?:\d+d(?:\d+|%|f(?!{_LETTER})|(?!{_LETTER})|(?=x\d))|d(?:\d+|%))
               (?:(?:!|(?!x[\d(\ ]|x$|vs|[cd][acd]\d)[a-z]{{1,2}}(?!{_LETTER}))(?:(?<![!\d])[<>]=?(?=\d))?\d*)*)
    | (?P<NUMBER>(?<!\d,)\d+[.,]\d+(?![.,]?\d|d\d)|\d+)
    | (?P<HYPHEN>(?<=[^\W_])[-‐‑](?={_LETTER})(?!d[\d%]))
    | (?P<SIGN>[+＋➕]|{_DASH}+(?!>))
    | (?P<COMPARE>[<>]=?|=[<>]|[≤≥])
    | (?P<STOP>[.!?;…\n][.!?…\n]*)
    | (?P<COMMA>,)
    | (?P<COLON>[:=→]|-+>)
    | (?P<OPEN>[(\[{{])
    | (?P<CLOSE>[)\]}}])
    | (?P<QUOTE>["“”„«»])
    | (?P<SYMBOL>[*/#%×✖÷&@|•^]))
    """,
    re.VERBOSE | re.IGNORECASE,
)
_COMPARISONS = {"≤": "<=", "=<": "<=", "≥": ">=", "=>": ">="}
_TOO_MANY_DIGITS = 18
_LONG_WORD = 24
_STRETCH = re.compile(r"([a-zA-Z])\1\1+")  # "tirooo"


def scan(text: str) -> list[Token]:
    """Apostrophes, hyphens inside words and emoji only separate: "sull'arco" is two words, as is "First-Aid"."""
    tokens = []
    stretched = _STRETCH.search(text)
    for match in _SHAPES.finditer(text):
        shape = match.lastgroup or ""
        start, end = match.span(shape)
        word = text[start:end]
        value: Any = None
        if shape == "WORD":
            word = word.lower().rstrip("+-") if word.isascii() else fold(word)
            word = _STRETCH.sub(r"\1\1", word) if stretched else word
        elif shape == "DICE":
            word = word.lower()
        elif shape == "NUMBER":
            value = whole(word) if word.isdecimal() else float(word.replace(",", "."))
        elif shape == "SIGN":
            word, value = ("+", 1) if word in "+＋➕" else ("-", -1)
        elif shape == "COMPARE":
            word = value = _COMPARISONS.get(word, word)
        elif shape == "HYPHEN":
            continue
        elif shape == "OPAQUE":
            shape = "WORD"
        tokens.append(Token(shape, word, start, end, value))
    return tokens


def skim(text: str) -> list[Token]:
    """The types and words alone, far faster than a scan, since each stretch between spaces is scanned only once."""
    return [token for piece in text.split(" ") for token in (_scanned if len(piece) < _LONG_WORD else scan)(piece)]


_scanned = lru_cache(maxsize=4096)(scan)


def whole(digits: str) -> int:
    """Anything absurdly long reads as just past the limit, so that no arithmetic is spent on it."""
    return int(digits) if len(digits) < _TOO_MANY_DIGITS else limits.LARGEST_NUMBER + 1
