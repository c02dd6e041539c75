"""From tokens to a Phrase: mend typos, tag, parse, and join the chunks that only make sense together."""

from collections.abc import Sequence

from msgspec.structs import replace

from assistant.language.game.chunks import chunked
from assistant.language.game.doubt import Doubt
from assistant.language.game.lexicons import Tag, Vocabulary
from assistant.language.game.notation import with_notation
from assistant.language.game.phrase import BREAKS, Cues, Phrase
from assistant.language.game.tagger import table_names, tag
from assistant.language.vocabulary import Lexicon
from assistant.language.game.typos import mended
from assistant.language.numbers import with_number_words
from assistant.language.scanner import Token
from assistant.model.context import Context
from assistant.model.intent import OverLimit
from assistant.rules import limits
from assistant.rules.expression import Dice, Expression, Product, Sum

_LARGEST_WORDED_MODIFIER = 10
_MOODS = {"negation", "supposing", "asking", "explaining", "another_time", "quibble", "obliged", "permission", "odds"}


def parse_phrase(text: str, tokens: Sequence[Token], words: Vocabulary, addressed: bool, context: Context) -> Phrase:
    lang = words.lang
    names = table_names(context)
    spelled = with_number_words(
        [_mended(token, lang, names) if token.type == "WORD" else token for token in tokens], lang
    )
    shapes = {token.type for token in spelled}
    if any(token.value > limits.LARGEST_NUMBER for token in spelled if token.type == "NUMBER"):
        raise Doubt(OverLimit("number"))
    cues: Cues = {}
    for meanings, first, last in words.cues.everywhere(spelled):
        for name in meanings:
            cues.setdefault(name, []).append((first.start, last.end))
    if "empty" in cues:
        _drop_empty_moods(cues)
    tagged = tag(with_notation(spelled, text) if "DICE" in shapes else spelled, text, words, names)
    if "OPEN" in shapes:
        tagged = _with_specializations(tagged)
    chunks = _joined(chunked(tagged), cues)
    clause = 0
    for at, chunk in enumerate(chunks):
        clause += chunk.type in BREAKS
        chunk.at, chunk.clause = at, clause
        clause += chunk.type in BREAKS
    return Phrase(text, chunks, cues, words, addressed, context)


def _mended(token: Token, lang: str, names: Lexicon[Tag] | None) -> Token:
    word = mended(token.word, lang)
    return token if word == token.word or (names and token.word in names.meanings) else replace(token, word=word)


def _drop_empty_moods(cues: Cues) -> None:
    """The "se" of "se non ti dispiace" supposes nothing, and its "non" denies nothing."""
    for name in _MOODS & cues.keys():
        cues[name] = [(a, b) for a, b in cues[name] if not any(start <= a < end for start, end in cues["empty"])]
        if not cues[name]:
            del cues[name]


def _with_specializations(tagged: list[Token]) -> list[Token]:
    """ "Guidare (Moto)" is one name, unless the bracket is a remark that follows the whole request."""
    result: list[Token] = []
    opened = 0
    for at, token in enumerate(tagged):
        result.append(token)
        if token.type == "OPEN":
            opened = len(result) - 1
        elif token.type == "CLOSE" and opened:
            name, inside = result[opened - 1], result[opened + 1 : -1]
            levelled = at + 1 < len(tagged) and tagged[at + 1].type in ("NUMBER", "SIGN", "LINK", "AT")
            wordy = 0 < len(inside) <= 4 and all(t.type not in ("NUMBER", "DICE", "SIGN") for t in inside)
            if wordy and (name.type == "SKILL" or (name.type == "WORD" and levelled)):
                name.end = token.end
                del result[opened:]
            opened = 0
    return result


def _joined(chunks: list[Token], cues: Cues) -> list[Token]:
    result: list[Token] = []
    unvalued: Token | None = None
    corrections = cues.get("correction", ())
    for at, chunk in enumerate(chunks):
        previous = result[-1] if result else None
        free_number = previous if previous and previous.type == "NUMBER" and isinstance(previous.value, int) else None
        kind = chunk.type
        if kind == "DIE" or (kind == "DICE" and chunk.word[0] == "d"):
            if free_number and (free_number.label is None or free_number.label.type in ("UNDER", "ROLL")):
                chunk = _counted(result.pop(), chunk)
            elif kind == "DICE" and (back := _count_before(result, chunk)):
                chunk = _counted(result[-back], chunk)
                del result[-back:]
            elif kind == "DIE" and chunk.lead == "a":
                chunk = replace(chunk, type="DICE", word="1d", value=Dice(1, 6))
        elif kind == "BONUS":
            following = chunks[at + 1].type if at + 1 < len(chunks) else ""
            if previous and previous.type == "MODIFIER":
                previous.end = chunk.end
                if chunk.value * previous.value < 0 and previous.word.isalpha():
                    previous.value = chunk.value * abs(previous.value)  # "an extra 2 penalty"
                elif chunk.value < 0 < previous.value:
                    previous.type = "UNSIGNED"  # "+2 penalty"
                continue
            if (
                free_number
                and not free_number.label
                and chunk.value
                and following != "NUMBER"
                and _is_small(free_number)
            ):
                chunk = replace(result.pop(), type="MODIFIER", end=chunk.end, value=chunk.value * free_number.value)
            else:
                unvalued = chunk
        elif kind == "NUMBER" and unvalued and not chunk.label and _is_small(chunk) and _ends_a_thought(chunks, at):
            # "un malus per il buio di 3"
            chunk = replace(chunk, type="MODIFIER" if unvalued.value else "UNSIGNED")
            chunk.value *= unvalued.value or 1
            unvalued.type, unvalued = "LINK", None
        elif kind in ("STOP", "MODIFIER", "ROLL"):
            unvalued = None
        if corrections and kind in ("NUMBER", "MODIFIER", "DICE"):
            _drop_what_was_corrected(result, chunk, corrections)
        result.append(chunk)
    return result


def _is_small(number: Token) -> bool:
    return bool(number.value <= _LARGEST_WORDED_MODIFIER)


def _ends_a_thought(chunks: list[Token], at: int) -> bool:
    return at + 1 == len(chunks) or chunks[at + 1].type != "WORD"


def _count_before(result: list[Token], dice: Token) -> int:
    """How far back the count stands in "five ordinary six-sided dice" or "due dadi, quelli a otto facce"."""
    spelled = dice.end - dice.start > len(dice.word)
    for back, earlier in enumerate(reversed(result[-5:]), 1):
        if earlier.type == "DICE" and earlier.word[-1] == "d" and earlier.end - earlier.start > len(earlier.word):
            return back if dice.lead != "a" else 0
        if earlier.type == "NUMBER":
            between = {chunk.type for chunk in result[len(result) - back + 1 :]}
            counts = not earlier.label and isinstance(earlier.value, int) and dice.lead != "a" and back <= 3
            return back if counts and (between == {"OF"} or (spelled and between <= {"OF", "WORD"})) else 0
        if earlier.type not in ("WORD", "OF", "COMMA", "AT", "PREP", "OPEN"):
            break
    return 0


def _counted(number: Token, dice: Token) -> Token:
    """The 3 of "3 d6" or "tre dadi da sei" counts the first dice of what follows."""
    count = number.value if number.type == "NUMBER" else number.value.count
    word = f"{count}{dice.word if dice.type == 'DICE' else 'd'}"
    return Token("DICE", word, number.start, dice.end, _with_count(dice.value or Dice(1, 6), count), number.lead)


def _with_count(expression: Expression, count: int) -> Expression:
    if isinstance(expression, Sum):
        first, *rest = expression.terms
        return Sum((replace(first, operand=_with_count(first.operand, count)), *rest))
    if isinstance(expression, Product):
        return replace(expression, first=_with_count(expression.first, count))
    return replace(expression, count=count)


def _drop_what_was_corrected(result: list[Token], chunk: Token, corrections: Sequence[tuple[int, int]]) -> None:
    """ "dodici, anzi tredici" is thirteen."""
    for back in range(1, min(len(result), 6) + 1):
        earlier = result[-back]
        if earlier.type == chunk.type:
            if any(earlier.end <= start and 0 <= chunk.start - end <= 3 for start, end in corrections):
                chunk.label = chunk.label or earlier.label
                del result[-back:]
            return
