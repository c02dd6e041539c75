"""Dismisses, by set look-ups alone, the messages that cannot be a table phrase. That is nearly all of them."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from msgspec import Struct

from assistant.language.scanner import Token
from assistant.language.skills import trait_key
from assistant.language.table.words import words_of
from assistant.language.vocabulary import languages
from assistant.rules.character import PRIMARY

MAIN_ATTRIBUTES = frozenset(PRIMARY)
SPOKEN = frozenset({"WORD", "NUMBER", "DICE", "SIGN"})
# A phrase that starts with a name has one of these tags soon after it.
_AFTER_A_NAME = frozenset(
    {"CARRIES", "DAMAGE", "GAINS", "GM", "HISTORY", "LOSES", "OF_REST", "POOL", "RESTS", "RIGGED", "RISES", "SCENE"}
    | {"SHEET", "STATS"}
)
_WORDS_READ = 14
_WORDS_UP_TO_THE_VERB = 7


class _Gate(Struct, frozen=True):
    """An entry of several words is known by its longest, which is usually its rarest."""

    leading: frozenset[str]
    """The words of lead-ins, and articles."""
    openers: dict[str, set[str]]
    """For each word that can open a phrase, the words of which one must then be in the message."""
    fixed: frozenset[str]
    """Every word that a fixed phrase can hold."""
    after_a_name: frozenset[str]
    before_a_value: frozenset[str]
    """Verbs so common that they count only in a message that ends in a signed number: "il buio dà -5"."""


def languages_to_try(tokens: Sequence[Token]) -> list[str]:
    said = [token.word for token in tokens[:_WORDS_READ] if token.type in SPOKEN]
    return [lang for lang, gate in _gates().items() if _passes(said, gate) or _gives_a_value(tokens, gate)]


def may_follow_a_name(tokens: Sequence[Token], lang: str) -> bool:
    gate = _gates()[lang]
    verbs = [token.word for token in tokens[1:_WORDS_UP_TO_THE_VERB]]
    return not gate.after_a_name.isdisjoint(verbs) or _gives_a_value(tokens, gate)


def is_bare_sheet(tokens: Sequence[Token]) -> bool:
    """Whether all four attributes are given, which makes a sheet even without the word: nobody rolls them at once."""
    if len([token for token in tokens if token.type == "NUMBER"]) < len(MAIN_ATTRIBUTES):
        return False
    labels = (label.word for label, following in pairwise(tokens) if following.type in ("NUMBER", "COLON"))
    return MAIN_ATTRIBUTES.issubset(map(trait_key, labels))


def _gives_a_value(tokens: Sequence[Token], gate: _Gate) -> bool:
    if len(tokens) < 4 or tokens[-2].type != "SIGN":
        return False
    return tokens[-3].word in gate.before_a_value or tokens[-4].word in gate.before_a_value


def _passes(said: list[str], gate: _Gate) -> bool:
    for word in said:
        if word in gate.openers and not gate.openers[word].isdisjoint(said):
            return True
        if word not in gate.leading:
            break
    return gate.fixed.issuperset(said) or not gate.after_a_name.isdisjoint(said[1:_WORDS_UP_TO_THE_VERB])


@cache
def _gates() -> dict[str, _Gate]:
    return {lang: _gate(lang) for lang in languages()}


def _gate(lang: str) -> _Gate:
    words = words_of(lang)
    leading = _words_in(words.lead_ins.meanings) | words.articles
    corrections = [entry for entry, cue in words.lead_ins.meanings.items() if cue == "oops"]
    openers: dict[str, set[str]] = {}
    for entry in map(str.split, (*words.openers.meanings, *corrections)):
        openers.setdefault(entry[0], set()).add(max(entry[1:] or entry, key=len))
    verbs = (entry.split() for entry, tags in words.tags.meanings.items() if not _AFTER_A_NAME.isdisjoint(tags))
    fixed = leading | _words_in((*words.phrases, *words.addressed_phrases, *words.closings))
    giving = frozenset(entry.split()[0] for entry, tags in words.tags.meanings.items() if "GIVES" in tags)
    return _Gate(leading, openers, fixed, frozenset(max(verb, key=len) for verb in verbs), giving)


def _words_in(entries: Iterable[str]) -> frozenset[str]:
    return frozenset(" ".join(entries).split())
