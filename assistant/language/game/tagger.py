"""Gives each token of a game phrase its tag, in one pass."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from assistant.language.game.lexicons import Tag, Vocabulary
from assistant.language.numbers import unit_of
from assistant.language.scanner import Token
from assistant.language.skills import trait_key
from assistant.language.vocabulary import Lexicon
from assistant.model.context import Context

_LEVELS = range(5, 26)
_SIDES = (4, 6, 8, 10, 12, 20, 100)
_MOST_SPOKEN_DICE = 10
_YIELDING = {"WORD", "FILLER", "COUNTER", "STAT", "UNIT", "FACTOR"}
_NAMING = {"ROLL", "UNDER", "OF", "AGAINST"}
_NUMERIC = {"NUMBER", "DICE", "SKILL", "STAT", "UNIT"}


def tag(tokens: Sequence[Token], text: str, words: Vocabulary, own: Lexicon[Tag] | None) -> list[Token]:
    """Fillers are left out, and an article survives as the next token's `lead`."""
    tagged: list[Token] = []
    lead = ""
    at = 0
    while at < len(tokens):
        first = tokens[at]
        meaning, end = words.tags.longest(tokens, at)
        if own:
            name, name_end = own.longest(tokens, at)
            # A character called Forza or Will is told from the attribute by nothing, so the game's word wins.
            if name and (
                meaning is None
                or name_end > end
                or (name_end == end and name[0] == "CHARACTER" and meaning[0] in _YIELDING)
            ):
                meaning, end = name, name_end
        kind, value = meaning or (first.type, first.value)
        if end == at + 1 and first.type == "WORD" and kind != "CHARACTER":
            kind, value = _by_neighbours(tokens, at, tagged, lead, text, words) or (kind, value)
        at = end
        if kind == "ARTICLE":
            lead = value
        elif kind != "FILLER":
            if kind == "UNIT" and lead == "a" and value[0] != "story":
                tagged.append(Token("NUMBER", "", first.start, first.start, 1))
            tagged.append(Token(kind, first.word, first.start, tokens[end - 1].end, value, lead))
            lead = ""
    return tagged


def table_names(context: Context) -> Lexicon[Tag] | None:
    """The characters of a table and the skills on their sheets."""
    characters = context.characters
    return _names_lexicon(tuple(characters.items()), frozenset(context.traits)) if characters else None


@lru_cache(maxsize=256)
def _names_lexicon(characters: tuple[tuple[str, str], ...], traits: frozenset[str]) -> Lexicon[Tag]:
    """A character also answers to the first word of a longer name, when no other shares it."""
    first_words = Counter(folded.partition(" ")[0] for folded, _ in characters)
    names: dict[str, Tag] = {trait: ("SKILL", trait_key(trait)) for trait in traits}
    for folded, name in characters:
        short = folded.partition(" ")[0]
        for alias in (folded, short) if first_words[short] == 1 else (folded,):
            names[alias] = ("CHARACTER", name)
    return Lexicon(names)


def _by_neighbours(
    tokens: Sequence[Token], at: int, tagged: list[Token], lead: str, text: str, words: Vocabulary
) -> tuple[str, object] | None:
    """The few words whose tag depends on what is next to them."""
    token = tokens[at]
    previous = tagged[-1].type if tagged else ""
    if token.word in words.doubtful_names and _names_an_attribute(tokens, at, previous, text, words):
        return "SKILL", words.doubtful_names[token.word]
    if (previous == "NUMBER" or lead == "a") and (unit := unit_of(token.word, words.lang)):
        return "UNIT", unit
    if token.word in words.spoken_d and at + 1 < len(tokens) and tokens[at + 1].type == "NUMBER":
        counted = (
            lead == "a"
            or (previous == "ROLL" and token.word not in words.tags.meanings)
            or (previous == "NUMBER" and tagged[-1].value <= _MOST_SPOKEN_DICE)
        )
        if len(token.word) == 1 or (counted and tokens[at + 1].value in _SIDES):
            return "DIE_OF", None
    if text[token.end - 1] in words.tense_accents and words.tags.meanings.get(token.word, ("",))[0] == "ROLL":
        return "WORD", None
    if len(token.word) == 1:
        if token.word == "e" and (text[token.start] not in "eE" or text[token.end : token.end + 1] in ("'", "’")):
            return "LINK", None
        if token.word == "x" and _stands_for_a_preposition(tokens, at):
            return "PREP", "for"
        if token.start and text[token.start - 1] in "'’":
            return "FILLER", None
    if previous != "ROLL" and token.word in words.verbs_that_are_skills and _is_level(tokens, at + 1, words):
        return "SKILL", words.verbs_that_are_skills[token.word]
    if previous in _NAMING and token.word in words.verbs_that_are_skills:
        return "SKILL", words.verbs_that_are_skills[token.word]
    return None


def _stands_for_a_preposition(tokens: Sequence[Token], at: int) -> bool:
    """In Italian chat a lone "x" before a word is "per"."""
    apart = at == 0 or tokens[at - 1].end < tokens[at].start
    return apart and at + 1 < len(tokens) and tokens[at + 1].type == "WORD"


def _names_an_attribute(tokens: Sequence[Token], at: int, previous: str, text: str, words: Vocabulary) -> bool:
    """IN, DE, SA, Per and Will are also everyday words."""
    token = tokens[at]
    spelling = text[token.start : token.end]
    following = tokens[at + 1] if at + 1 < len(tokens) else None
    if spelling.isupper() and not text.isupper():
        return True
    if following is None or following.type not in ("WORD", "NUMBER", "DICE"):
        return previous in _NAMING or (following is not None and following.type in ("SIGN", "COLON") and not previous)
    if following.type == "NUMBER":
        return _is_level(tokens, at + 1, words) and (previous not in _NUMERIC or spelling.istitle())
    if token.word in words.tags.meanings:
        return spelling.istitle() and previous in _NAMING
    next_tag = words.tags.meanings.get(following.word, ("",))
    return (
        spelling.istitle()
        or previous in _NAMING
        or (next_tag[0] in ("ROLL", "LINK", "OF", "AT") and previous != "WORD")
    )


def _is_level(tokens: Sequence[Token], at: int, words: Vocabulary) -> bool:
    if at >= len(tokens) or tokens[at].type != "NUMBER" or tokens[at].value not in _LEVELS:
        return False
    if at + 1 == len(tokens) or tokens[at + 1].type != "WORD":
        return tokens[at + 1 : at + 2] == [] or tokens[at + 1].type != "DICE"
    meaning, _ = words.tags.longest(tokens, at + 1)
    return meaning is not None and meaning[0] not in ("UNIT", "TIMES", "DIE", "DIE_OF", "COUNTER")
