"""Finds a name in the talk that introduces a character: "ti passo il mio pg: Eldrin", "I'd call her Nives"."""

from collections.abc import Sequence

from assistant.features.sheets.block.words import found_at, is_listed
from assistant.language.scanner import Token, scan

_MOST_WORDS = 40
_LONGEST_PLAIN_NAME = 3
_LONGEST_TITLE = 4


def introduced_name(text: str) -> tuple[int, int] | None:
    """Its place in the text: after words that announce a name, or else the first that is written as one."""
    return announced_name(text) or _written_as_a_name(text, scan(text)[:_MOST_WORDS])


def announced_name(text: str) -> tuple[int, int] | None:
    """The last that is announced, since people correct themselves."""
    tokens = scan(text)[:_MOST_WORDS]
    for at in reversed(range(len(tokens))):
        if end := found_at(tokens, at, "list", "announcing")[1]:
            rest = tokens[end:]
            if found := _written_as_a_name(text, rest) or _plain_name(rest):
                return found
    return None


def is_talk(words: str) -> bool:
    """It has a word that only a sentence would have."""
    return any(_is_talk(token) for token in scan(words) if words[token.start].islower() or _is_chatter(token))


def _is_talk(token: Token) -> bool:
    return _is_chatter(token) or is_listed(token.word, "prose")


def _is_chatter(token: Token) -> bool:
    return is_listed(token.word, "chatter")


def _written_as_a_name(text: str, tokens: Sequence[Token]) -> tuple[int, int] | None:
    def is_capital(at: int) -> bool:
        return at < len(tokens) and tokens[at].type == "WORD" and text[tokens[at].start].isupper()

    for first, token in enumerate(tokens):
        is_led = first > 0 and is_listed(tokens[first - 1].word, "belonging")
        opens_a_sentence = first + 1 < len(tokens) and not is_capital(first + 1) and tokens[first + 1].type == "WORD"
        is_common = _is_talk(token) or is_listed(token.word, "article") or token.word == "gurps"
        is_a_lead = len(token.word) <= 2 and opens_a_sentence and _is_chatter(tokens[first + 1])  # "Ed ecco"
        if not is_capital(first) or is_led or is_a_lead or _is_chatter(token) or (is_common and opens_a_sentence):
            continue
        last = first
        while following := next((at for at in range(last + 1, last + 4) if is_capital(at)), 0):
            if not all(_joins(each, tokens[last]) for each in tokens[last + 1 : following]):
                break
            last = following
        if last > first or (len(token.word) > 1 and token.word != "gurps"):
            is_numbered = len(tokens) == last + 2 and tokens[-1].type == "NUMBER"
            return token.start, tokens[last + is_numbered].end
    return None


def _joins(token: Token, previous: Token) -> bool:
    """ "Dr. Whitlock", "Aldo della Torre", "Grog the Bold"."""
    if token.word == ".":
        return len(previous.word) <= _LONGEST_TITLE
    return token.type == "QUOTE" or any(is_listed(token.word, key) for key in ("particle", "article", "belonging"))


def _plain_name(tokens: Sequence[Token]) -> tuple[int, int] | None:
    """In small letters, up to the next mark."""
    words: list[Token] = []
    for token in tokens:
        is_a_word = token.type == "WORD" and not _is_talk(token)
        if words and not is_a_word:
            break
        words += [token] * is_a_word
    return (words[0].start, words[-1].end) if 0 < len(words) <= _LONGEST_PLAIN_NAME else None
