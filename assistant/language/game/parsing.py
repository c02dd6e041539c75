"""From tokens to a Phrase: mend typos, tag, parse, and join the chunks that only make sense together."""

from collections.abc import Sequence

from msgspec.structs import replace

from assistant.language.game.chunks import chunked
from assistant.language.game.doubt import Doubt
from assistant.language.game.lexicons import Vocabulary
from assistant.language.game.notation import with_notation
from assistant.language.game.phrase import BREAKS, Cues, Phrase
from assistant.language.game.tagger import tag
from assistant.language.game.typos import mended
from assistant.language.numbers import with_number_words
from assistant.language.scanner import Token
from assistant.model.context import Context
from assistant.model.intent import OverLimit
from assistant.rules import limits
from assistant.rules.expression import Dice, Expression, Product, Sum

_LARGEST_WORDED_MODIFIER = 10


def parse_phrase(text: str, tokens: Sequence[Token], words: Vocabulary, addressed: bool, context: Context) -> Phrase:
    lang = words.lang
    spelled = with_number_words(
        [t if t.type != "WORD" or (w := mended(t.word, lang)) == t.word else replace(t, word=w) for t in tokens], lang
    )
    shapes = {token.type for token in spelled}
    if any(token.value > limits.LARGEST_NUMBER for token in spelled if token.type == "NUMBER"):
        raise Doubt(OverLimit("number"))
    cues: Cues = {}
    for names, first, last in words.cues.everywhere(spelled):
        for name in names:
            cues.setdefault(name, []).append((first.start, last.end))
    tagged = tag(with_notation(spelled, text) if "DICE" in shapes else spelled, text, words, context)
    if "OPEN" in shapes:
        tagged = _with_specializations(tagged)
    chunks = _joined(chunked(tagged), cues)
    clause = 0
    for at, chunk in enumerate(chunks):
        clause += chunk.type in BREAKS
        chunk.at, chunk.clause = at, clause
        clause += chunk.type in BREAKS
    return Phrase(text, chunks, cues, words, addressed, context)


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
            elif kind == "DIE" and chunk.lead == "a":
                chunk = replace(chunk, type="DICE", word="1d", value=Dice(1, 6))
        elif kind == "BONUS":
            following = chunks[at + 1].type if at + 1 < len(chunks) else ""
            if previous and previous.type == "MODIFIER" and chunk.value * previous.value >= 0:
                previous.end = chunk.end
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


def _counted(number: Token, dice: Token) -> Token:
    """The 3 of "3 d6" or "tre dadi da sei" counts the first dice of what follows."""
    word = f"{number.value}{dice.word if dice.type == 'DICE' else 'd'}"
    return Token("DICE", word, number.start, dice.end, _with_count(dice.value or Dice(1, 6), number.value), number.lead)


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
