"""Reads names with their numbers, however the list is laid out: commas, lines, bullets, columns or nothing at all."""

from collections.abc import Sequence
from itertools import chain, takewhile
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from assistant.language.numbers import unit_of, with_number_words
from assistant.language.parser import NoParse, TagParser
from assistant.language.scanner import Token
from assistant.language.skills import keys_of, mixed, trait_key
from assistant.model.context import Context
from assistant.model.names import fold

_VALUE_ENDS = frozenset({"NUMBER", "WEIGHT", "DICE", "HARM"})
_NAME_ENDS = frozenset({"WORD", "CLOSE"})
_NOTHING = Token("", "", 0, 0)
_LONGEST_BRACKET = 12
_LEFT_OUT = ""
_PARSER = TagParser("list", None)
USUAL_LEVELS = range(3, 31)
"""In talk, a number outside these is hardly a skill's level."""


class ListTagger:
    def __init__(self, tokens: Sequence[Token], lang: str, numbered_names: bool) -> None:
        self._tokens = with_number_words(tokens, lang)
        self._lang = lang
        self._numbered_names = numbered_names
        self._tagged: list[Token] = []

    def run(self) -> list[Token]:
        readers = {"WORD": self._word, "NUMBER": self._number, "OPEN": self._bracket}
        at = 0
        while at < len(self._tokens):
            previous = self._tagged[-1].type if self._tagged else "_BREAK"
            tag, end = readers.get(self._tokens[at].type, self._mark)(at, previous)
            if tag:
                self._tagged.append(replace(self._tokens[at], type=tag, end=self._tokens[end - 1].end))
            at = end
        return self._tagged

    def _word(self, at: int, previous: str) -> tuple[str, int]:
        end = self._past("heading", at) if previous not in _NAME_ENDS else 0
        if end:
            # The two column titles of a pasted table.
            end = self._past("column", end + (self._peek(end).word in (",", ";", "|"))) or end
        if end and self._peek(end).type in ("COLON", "STOP", "SYMBOL") and not self._value_at(end + 1):
            return "_BREAK", end
        after_dice = previous == "DICE" or [token.type for token in self._tagged[-3:]] == ["DICE", "SIGN", "NUMBER"]
        harm, end = mixed("harm").longest(self._tokens, at)
        if after_dice and harm:
            self._tokens[at] = replace(self._tokens[at], value=harm)
            return "HARM", end
        if previous in _NAME_ENDS:
            if (end := self._past("tech_level", at)) and self._peek(end).type == "NUMBER":
                return _LEFT_OUT, end + 1
            if (end := self._past("link", at)) and self._value_at(end) and not self._numbered_names:
                return _LEFT_OUT, end
        if (end := self._past("and", at)) and (previous not in _NAME_ENDS or self._numbered_names):
            return "_BREAK", end
        if previous == "NUMBER" and (unit := unit_of(self._tokens[at].word, self._lang)) and unit[0] == "weight":
            self._tokens[at] = replace(self._tokens[at], value=unit[1])
            return "WEIGHT", at + 1
        return "WORD", at + 1

    def _number(self, at: int, previous: str) -> tuple[str, int]:
        if self._bullet_at(at):
            return "_BREAK", at + 2
        following = at + 1 + (self._peek(at + 1).type == "COLON")
        is_numbering = self._numbered_names and previous == "WORD" and self._value_at(following)
        return "WORD" if is_numbering or self._is_in_a_name(at) else "NUMBER", at + 1

    def _bracket(self, at: int, previous: str) -> tuple[str, int]:
        """A specialisation, a value, or a note such as the points spent."""
        close = next((end for end in range(at, at + _LONGEST_BRACKET) if self._peek(end).type == "CLOSE"), None)
        holds_value = self._value_at(at + 1)
        if close and (previous in _VALUE_ENDS or (holds_value and self._value_at(close + 1))):
            return _LEFT_OUT, close + 1
        return "OPEN" if previous == "WORD" and not holds_value else _LEFT_OUT, at + 1

    def _mark(self, at: int, previous: str) -> tuple[str, int]:
        token, following = self._tokens[at], self._peek(at + 1)
        joins_words = previous == "WORD" == following.type and token.word in ("/", "&", ".")
        if token.type == "DICE":
            tag = "DICE"
        elif token.type == "CLOSE":
            marks = (earlier.type for earlier in reversed(self._tagged[-_LONGEST_BRACKET:]) if earlier.type != "WORD")
            tag = "CLOSE" if next(marks, None) == "OPEN" else _LEFT_OUT
        elif token.type == "SIGN" and following.type == "NUMBER" and previous != "_BREAK":
            tag = "SIGN"
        elif token.word == "/" and previous == "NUMBER" == following.type:
            tag = "SLASH"
        elif token.type == "QUOTE" or token.word == "*" or joins_words or (previous in _NAME_ENDS and self._leads(at)):
            tag = _LEFT_OUT
        else:
            tag = "_BREAK"
        return tag, at + 1

    def _leads(self, at: int) -> bool:
        """Whether a mark only leads from a name to its value, as in "FO: 11" or "FO | 11"."""
        first = next(token for token in self._tagged if token.type != "_BREAK")
        values_come_first = first.type == "NUMBER"
        return not values_come_first and self._value_at(at + 1 + (self._peek(at + 1).word == "*"))

    def _past(self, key: str, at: int) -> int:
        """The index past an entry of that word list, or 0."""
        found, end = mixed("list", key).longest(self._tokens, at) if at < len(self._tokens) else (None, 0)
        return end if found else 0

    def _peek(self, at: int) -> Token:
        return self._tokens[at] if at < len(self._tokens) else _NOTHING

    def _value_at(self, at: int) -> bool:
        at += self._peek(at).type == "SIGN"
        return self._peek(at).type in ("NUMBER", "DICE") and not (self._bullet_at(at) or self._is_in_a_name(at))

    def _is_in_a_name(self, at: int) -> bool:
        """A number word counts only at the end of an entry: "Spadone a due mani dodici" has one number."""
        goes_on = self._peek(at + 1).type in ("WORD", "NUMBER") and not self._past("and", at + 1)
        return goes_on and self._tokens[at].type == "NUMBER" and self._tokens[at].word[0].isalpha()

    def _bullet_at(self, at: int) -> bool:
        """The "1." or "1)" that starts a line."""
        starts_line = at == 0 or "\n" in self._tokens[at - 1].word
        return starts_line and self._peek(at + 1).word in (".", ")") and self._peek(at + 2).type == "WORD"


class ListEntry(Struct, frozen=True):
    typed: str
    name: str
    specialization: str = ""
    number: float | None = None
    sign: int = 0
    """-1 also for a dash that may only separate, as in "Broadsword-15"."""
    spaced: bool = False
    """The sign stands apart from the number."""
    out_of: float | None = None
    dice: str = ""

    @property
    def signed(self) -> float | None:
        return None if self.number is None else self.number * (self.sign or 1)


class BadEntry(Exception):
    def __init__(self, part: str) -> None:
        self.part = part


def entry_key(name: str) -> str:
    return mixed("sheet").meanings.get(fold(name)) or trait_key(name)


def is_standard_trait(name: str) -> bool:
    key = entry_key(name)
    return fold(name) in mixed("sheet").meanings or any(
        key in keys_of(section) for section in ("attributes", "d20", "skills")
    )


def is_known_trait(name: str, context: Context) -> bool:
    return is_standard_trait(name) or fold(name) in context.traits


def read_entries(text: str, tokens: Sequence[Token], lang: str, *, numbered_names: bool = False) -> list[ListEntry]:
    """`numbered_names` reads "Orco 2 5,5" as a name and a number."""
    tagged = ListTagger(_with_columns_paired(tokens), lang, numbered_names).run()
    if all(token.type == "_BREAK" for token in tagged):
        return []
    try:
        return [_entry(text, tree) for tree in _PARSER.parse(tagged).children]
    except NoParse as stuck:
        raise BadEntry(_stretch_around(stuck.token or tagged[-1], tagged, text)) from None


def _with_columns_paired(tokens: Sequence[Token]) -> Sequence[Token]:
    """Reads an opening "FO DE IN SA" over "11 13 12 10" as "FO 11 DE 13 IN 12 SA 10"."""
    cells = [token for token in tokens if token.type in ("WORD", "NUMBER")]
    titles = list(takewhile(lambda token: trait_key(token.word) in keys_of("attributes"), cells))
    values = cells[len(titles) : 2 * len(titles)]
    if len(titles) < 2 or [token.type for token in values] != ["NUMBER"] * len(titles):
        return tokens
    rest = [token for token in tokens if token.start >= values[-1].end]
    return [*chain.from_iterable(zip(titles, values, strict=True)), *rest]


def _entry(text: str, tree: Any) -> ListEntry:
    parts: dict[str, list[Token]] = {
        getattr(child, "data", "value"): getattr(child, "children", [child]) for child in tree.children
    }
    every = sorted((token for tokens in parts.values() for token in tokens), key=lambda token: token.start)
    label = parts["label"]
    bracket = next((at for at, token in enumerate(label) if token.type == "OPEN"), len(label))
    value = parts.get("value", [])
    numbers = [token for token in value if token.type == "NUMBER"]
    entry = ListEntry(
        typed=_quote(text, every),
        name=_quote(text, label[:bracket]),
        specialization=_quote(text, label[bracket + 1 : -1]),
        dice="".join(f" {token.value}" if token.type == "HARM" else token.word for token in parts.get("damage", [])),
    )
    if not numbers:
        return entry
    return replace(
        entry,
        number=numbers[0].value * (value[-1].value if value[-1].type == "WEIGHT" else 1),
        sign=value[0].value if value[0].type == "SIGN" else 0,
        spaced=value[0].end < numbers[0].start,
        out_of=numbers[1].value if len(numbers) > 1 else None,
    )


def _quote(text: str, tokens: Sequence[Token]) -> str:
    return " ".join(text[tokens[0].start : tokens[-1].end].split()) if tokens else ""


def _stretch_around(stuck: Token, tagged: Sequence[Token], text: str) -> str:
    start = max((token.end for token in tagged if token.type == "_BREAK" and token.end <= stuck.start), default=0)
    end = min((token.start for token in tagged if token.type == "_BREAK" and token.start >= stuck.start), default=None)
    return text[max(start, tagged[0].start) : end].strip() or text[stuck.start : stuck.end]
