"""Looks up the words of grammar/LANG/block.toml."""

import re
from collections.abc import Sequence
from functools import cache

from assistant.language.lexicon import Lexicon
from assistant.language.scanner import Token, scan
from assistant.language.skills import mixed

ADVANTAGE_LISTS = ("advantages", "disadvantages", "traits")
LEVEL_LISTS = ("skills", "spells", "saves")
_BRACKET = re.compile(r"\([^)]*\)")
_D20_STATS = ("fortitude", "reflex", "initiative", "wisdom", "charisma")


@cache
def lexicon(section: str, key: str = "") -> Lexicon[str]:
    if section == "stat":
        d20 = {name: key for name, key in mixed("d20").meanings.items() if key in _D20_STATS}
        return Lexicon({**mixed("doubtful").meanings, **mixed("attributes").meanings, **d20, **mixed("sheet").meanings})
    if section == "known":
        return Lexicon({**mixed("d20").meanings, **mixed("skills").meanings, **mixed("advantage").meanings})
    return mixed(section, key)


def found_at(tokens: Sequence[Token], at: int, section: str, key: str = "") -> tuple[str, int]:
    """The key of the longest entry that starts there and the index past it, or "" and 0."""
    meaning, end = lexicon(section, key).longest(tokens, at) if at < len(tokens) else (None, 0)
    return (meaning, end) if meaning else ("", 0)


def meaning_of(cell: str, section: str, key: str = "") -> str:
    """Of a whole cell or line, whatever marks and brackets follow its words."""
    tokens = [token for token in scan(_BRACKET.sub("", cell)) if token.type not in ("STOP", "COLON", "SIGN")]
    meaning, end = found_at(tokens, 0, section, key)
    return meaning if end == len(tokens) else ""


def is_listed(word: str, key: str) -> bool:
    return word in mixed("list", key).meanings


def any_of(key: str) -> str:
    """A list as the choices of a regular expression."""
    return f"(?:{'|'.join(map(re.escape, mixed('list', key).meanings))})"


def is_doubtful(word: str) -> bool:
    """Also an everyday word, as "per" and "in" are."""
    return word in mixed("doubtful").meanings
