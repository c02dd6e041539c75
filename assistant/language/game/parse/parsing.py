"""The steps from a message's tokens to its Phrase."""

from collections.abc import Sequence

from msgspec.structs import replace

from assistant.language.game.doubt import Doubt
from assistant.language.game.parse import corrections
from assistant.language.game.parse.chunks import chunked
from assistant.language.game.parse.idle_modifiers import without_idle_modifiers
from assistant.language.game.parse.joining import joined, with_specializations
from assistant.language.game.parse.lexicons import Vocabulary
from assistant.language.game.parse.notation import with_notation
from assistant.language.game.parse.table_names import with_table_names
from assistant.language.game.parse.tagger import tag
from assistant.language.game.parse.typos import mended
from assistant.language.game.phrase import BREAKS, Cues, Phrase
from assistant.language.numbers import with_number_words
from assistant.language.scanner import Token
from assistant.model.context import Context
from assistant.model.intent import OverLimit
from assistant.rules import limits

_MOODS = {"negation", "supposing", "asking", "explaining", "another_time", "quibble", "obliged", "permission", "odds"}


def parse_phrase(text: str, tokens: Sequence[Token], words: Vocabulary, addressed: bool, context: Context) -> Phrase:
    named = with_table_names(tokens, text, words, context)
    spelled = with_number_words(
        [_mended(token, words) if token.type == "WORD" else token for token in named], words.lang
    )
    shapes = set()
    for token in spelled:
        shapes.add(token.type)
        if token.type == "NUMBER" and token.value > limits.LARGEST_NUMBER:
            raise Doubt(OverLimit("number"))
    cues = _cues(spelled, words)
    tagged = tag(with_notation(spelled, text) if "DICE" in shapes else spelled, text, words)
    chunks = joined(chunked(with_specializations(tagged) if "OPEN" in shapes else tagged))
    phrase = Phrase(text, _placed(chunks), cues, words, addressed, context)
    if phrase.has(*corrections.CUES):
        phrase = Phrase(text, _placed(corrections.corrected(phrase)), cues, words, addressed, context)
    return without_idle_modifiers(phrase)


def _placed(chunks: list[Token]) -> list[Token]:
    clause = 0
    for at, chunk in enumerate(chunks):
        is_break = chunk.type in BREAKS
        chunk.at, chunk.clause = at, clause + is_break
        clause += 2 * is_break
    return chunks


def _mended(token: Token, words: Vocabulary) -> Token:
    word = mended(token.word, words.lang)
    return token if word == token.word else replace(token, word=word)


def _cues(tokens: Sequence[Token], words: Vocabulary) -> Cues:
    cues: Cues = {}
    for names, first, last in words.cues.everywhere(tokens):
        for name in names:
            cues.setdefault(name, []).append((first.start, last.end))
    # The "se" of "se non ti dispiace" supposes nothing, and its "non" denies nothing.
    for start, end in cues.get("empty", ()):
        for mood in _MOODS & cues.keys():
            cues[mood] = [span for span in cues[mood] if not start <= span[0] < end]
            if not cues[mood]:
                del cues[mood]
    return cues
