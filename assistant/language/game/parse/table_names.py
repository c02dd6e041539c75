"""Takes a table's own names whole, before any word inside them can mean something else."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from assistant.language.game.parse.lexicons import Tag, Vocabulary
from assistant.language.scanner import Token, scan
from assistant.language.skills import trait_key
from assistant.language.vocabulary import Lexicon
from assistant.model.context import Context

_INSIDE_A_NAME = {"OPEN", "CLOSE", "COMMA", "SYMBOL", "QUOTE"}
# A character may be called Grazie or Etto; one called Forza could not be told from the attribute.
_YIELDING = {"WORD", "FILLER", "COUNTER", "STAT", "UNIT", "FACTOR"}


def with_table_names(tokens: Sequence[Token], text: str, words: Vocabulary, context: Context) -> Sequence[Token]:
    """Characters become CHARACTER tokens, and the skills, spells and weapons on their sheets SKILL tokens."""
    if not context.characters:
        return tokens
    names = _lexicon(tuple(context.characters.items()), frozenset(context.traits))
    significant = [token for token in tokens if token.type not in _INSIDE_A_NAME]
    result: list[Token] = []
    at = taken_until = 0
    for token in tokens:
        at += token.type not in _INSIDE_A_NAME
        if token.start < taken_until:
            continue
        if token.type == "WORD":
            name, end = names.longest(significant, at - 1)
            known, known_end = words.tags.longest(significant, at - 1) if name else (None, 0)
            if name and (known is None or end > known_end or (name[0] == "CHARACTER" and known[0] in _YIELDING)):
                taken_until = significant[end - 1].end
                taken_until += "(" in text[token.start : taken_until] and text[taken_until : taken_until + 1] == ")"
                token = Token(name[0], "", token.start, taken_until, name[1])
        result.append(token)
    return result


@lru_cache(maxsize=256)
def _lexicon(characters: tuple[tuple[str, str], ...], traits: frozenset[str]) -> Lexicon[Tag]:
    """A character also answers to the first word of a longer name, when no other shares it."""
    names: dict[str, Tag] = {_as_scanned(trait): ("SKILL", trait_key(trait)) for trait in traits}
    first_words = Counter(folded.partition(" ")[0] for folded, _ in characters)
    for folded, name in characters:
        names[_as_scanned(folded)] = ("CHARACTER", name)
        if first_words[first := folded.partition(" ")[0]] == 1:
            names[first] = ("CHARACTER", name)
    return Lexicon(names)


def _as_scanned(folded: str) -> str:
    return " ".join(token.word for token in scan(folded))
