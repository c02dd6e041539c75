"""Matches the forms of grammar/*.lark: requests whose words come in a fixed order.

A word can be several terminals, and a name is whatever lies between them. lark's LALR parser cannot choose among such
readings and its Earley parser is far too slow, so lark compiles the rules and they are walked here as a trie.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from itertools import chain, product
from typing import Any, TypeAlias

from msgspec import Struct

from assistant.language.compiled import GRAMMAR, compiled
from assistant.language.parser import ReadyTokens
from assistant.language.scanner import Token, scan
from assistant.language.tagger import Tagged
from assistant.model.context import Context
from assistant.model.intent import Intent
from assistant.model.messages import File
from assistant.model.names import fold, is_form_of, kind_of

Trie: TypeAlias = dict[str, Any]
"""By terminal. Under "" are the names of the forms that end there."""

_TERMINALS = re.compile(r"\b[A-Z][A-Z_]+\b")
_NOT_FORMS = ("phrase", "notation", "list", "block")
_FREE = ("WHO", "NAME", "TEXT")
_MARKS = frozenset({"COMMA", "COLON", "STOP", "OPEN", "CLOSE", "QUOTE", "SYMBOL"})
_AROUND_NAMES = " \t\n\"“”„«»'‘’*_`@:,;!?"
_MOST_LEAD_INS = 5


class Match(Struct):
    """A whole message as one form. `parts` are its terminals, and `lead_ins` the kinds of word that came first."""

    form: str
    tagged: Tagged
    parts: tuple[Token, ...]
    lead_ins: frozenset[str]
    addressed: bool
    command: str
    file: File | None
    read_as_roll: Callable[[str], Intent | None] = lambda _: None
    """What a part of the message would mean after /roll."""
    read_freely: Callable[[], Intent | None] = lambda: None
    """What the frames make of the whole message."""

    @property
    def context(self) -> Context:
        return self.tagged.context

    @property
    def text(self) -> str:
        return self.tagged.text

    def find(self, *terminals: str) -> Token | None:
        return next((part for part in self.parts if part.type in terminals), None)

    def has(self, *terminals: str) -> bool:
        return self.find(*terminals) is not None

    def value(self, *terminals: str) -> Any:
        part = self.find(*terminals)
        return part.value if part else None

    def name(self, *terminals: str) -> str:
        part = self.find(*terminals)
        return bare(self.text[part.start : part.end]) if part else ""

    def rest(self) -> str:
        """From TEXT to the very end, exactly as typed."""
        part = self.find("TEXT")
        return self.text[part.start :].strip().lstrip(":,").strip() if part else ""

    def text_tokens(self) -> list[Token]:
        part = self.find("TEXT")
        return [token for token in scan(self.text) if part.start <= token.start < part.end] if part else []

    @property
    def is_for_good(self) -> bool:
        """ "elimina" destroys what "togli" only takes away."""
        return self.command in ("delete", "forget") or self.value("REMOVE") == "hard"

    def signed_number(self) -> Any:
        number = self.value("NUMBER")
        return None if number is None else number * (self.value("SIGN") or 1)

    def is_character(self, name: str) -> bool:
        known = self.context.characters
        return _is_among(name, known) or any(is_form_of(fold(name), kind_of(key)) for key in known if kind_of(key))

    def is_player(self, name: str) -> bool:
        return _is_among(name, self.context.players) or self.is_character(name)

    def may_mean_character(self, name: str) -> bool:
        """Known at the table, or addressed and written as a name, so that the reply can say who is missing."""
        return bool(self.command) or self.is_character(name) or (self.addressed and name.istitle() and " " not in name)


def bare(name: str) -> str:
    return " ".join(name.strip(_AROUND_NAMES).rstrip(".").split())


def _is_among(name: str, known: Iterable[str]) -> bool:
    """In full or by a first name."""
    folded = fold(name)
    return bool(folded) and any(f"{other} ".startswith(f"{folded} ") for other in known)


def openers() -> Collection[str]:
    return _trie().keys()


def takes(command: str) -> bool:
    """Whether some form begins with this command."""
    return f"C_{command.upper()}" in _trie()


class _Path(Struct):
    node: Trie
    parts: tuple[Token, ...] = ()
    lead_ins: tuple[str, ...] = ()
    free: int = 0
    """How many words went into names and text. The reading with the fewest is the best."""
    is_open: bool = False
    """Its last part is a name or text that the next word may join."""


def matches(tagged: Tagged, addressed: bool, command: str, file: File | None) -> list[Match]:
    """The best readings of the whole message, past any lead-in ("ok, puoi") and closing ("grazie")."""
    tokens, root = tagged.tokens, _trie()
    start = _Path(root.get(f"C_{command.upper()}", {}) if command else root)
    paths: dict[int, dict[tuple[int, bool], _Path]] = {0: {(id(start.node), False): start}}
    present = {"", *_FREE, *[token.type for token in tokens]}
    present.update(*[terminals for found in tagged.terminals.values() for _, terminals in found])
    for at in range(len(tokens)):
        for path in paths.pop(at, {}).values():
            for end, longer in _steps(path, tagged, at, root):
                if longer.node is not root and present.isdisjoint(longer.node):
                    continue  # Nothing in the message could carry it on.
                known = paths.setdefault(end, {})
                key = (id(longer.node), longer.is_open)
                if key not in known or _cost(longer) < _cost(known[key]):
                    known[key] = longer
        if not paths:
            return []
    ended = [path for path in paths.get(len(tokens), {}).values() if "" in path.node]
    fewest = min((path.free for path in ended), default=0)
    asks = ["question"] if tokens and "?" in tokens[-1].word and not command else []
    return [
        Match(form, tagged, path.parts, frozenset((*path.lead_ins, *asks)), addressed, command, file)
        for path in sorted(ended, key=lambda path: len(path.parts))
        if path.free == fewest
        for form in path.node[""]
    ]


def _cost(path: _Path) -> tuple[int, int, int]:
    """At a tie the name that starts earlier wins, and so keeps an article written as a part of it."""
    return path.free, len(path.parts), path.parts[-1].start if path.parts else 0


def _steps(path: _Path, tagged: Tagged, at: int, root: Trie) -> Iterator[tuple[int, _Path]]:
    token, node, parts = tagged.tokens[at], path.node, path.parts
    for end, terminals in (*tagged.terminals.get(at, ()), (at + 1, {token.type: token.value})):
        for terminal in terminals.keys() & node.keys():
            part = Token(terminal, token.word, token.start, tagged.tokens[end - 1].end, terminals[terminal])
            yield end, _Path(node[terminal], (*parts, part), path.lead_ins, path.free)
        if node is root and "LEAD_IN" in terminals and len(path.lead_ins) < _MOST_LEAD_INS:
            yield end, _Path(root, (), (*path.lead_ins, terminals["LEAD_IN"]))
        if "CLOSING" in terminals and "" in node and parts:
            yield end, _Path({"": node[""]}, parts, path.lead_ins, path.free)
    is_mark = token.type in _MARKS
    is_article = token.word in tagged.words.unspoken
    is_word = token.type in ("WORD", "NUMBER")
    last = parts[-1] if path.is_open else None
    if is_mark or is_article or (node is root and token.type == "SIGN"):
        yield at + 1, _Path(node, parts, path.lead_ins, path.free)
    if last and (last.type == "TEXT" or is_word or token.type in ("OPEN", "CLOSE", "SYMBOL", "QUOTE")):
        longer = Token(last.type, "", last.start, token.end)
        yield at + 1, _Path(node, (*parts[:-1], longer), path.lead_ins, path.free + (not is_mark), True)
    # An article belongs to a name only if it is written as a part of it: "usa Il Grigio".
    is_a_name = token.word[:1].isalpha() and is_word and (not is_article or tagged.text[token.start].isupper())
    for free in _FREE:
        if free in node and (is_a_name or free == "TEXT"):
            part = Token(free, "", token.start, token.end)
            if free == "TEXT":
                part.start = parts[-1].end if parts else 0
            yield at + 1, _Path(node[free], (*parts, part), path.lead_ins, path.free + (not is_article), True)


@cache
def _trie() -> Trie:
    return compiled("forms", _built)


def _built() -> Trie:
    from lark import Lark

    files = [path for path in sorted(GRAMMAR.glob("*.lark")) if path.stem not in _NOT_FORMS]
    source = re.sub("//.*", "", "\n".join(path.read_text(encoding="utf-8") for path in files))
    forms = re.findall(r"^([a-z]\w*):", source, re.MULTILINE)
    declared = "%declare " + " ".join(sorted(set(_TERMINALS.findall(source))))
    expansions = defaultdict(list)
    for rule in Lark(f"{source}\n{declared}\n", lexer=ReadyTokens, start=forms).rules:
        expansions[str(rule.origin.name)].append([str(symbol.name) for symbol in rule.expansion])

    def spelled_out(symbol: str) -> list[list[str]]:
        if symbol not in expansions:
            return [[symbol]]
        return [[*chain(*choice)] for each in expansions[symbol] for choice in product(*map(spelled_out, each))]

    root: Trie = {}
    for form in forms:
        for terminals in spelled_out(form):
            node = root
            for terminal in terminals:
                node = node.setdefault(terminal, {})
            node[""] = [*node.get("", ()), form]
    return root
