"""Numbers as people write them: in words, with decimal commas, with units."""

from collections.abc import Sequence
from functools import cache, lru_cache

from assistant.language.lexicon import FIRST_LANGUAGE, entries, languages, listings, read
from assistant.language.scanner import Token, whole


def with_number_words(tokens: Sequence[Token], lang: str | None) -> list[Token]:
    """ "dodici", "twenty-five", "sette virgola cinque" and "1.000" each become one NUMBER."""
    lang = lang or FIRST_LANGUAGE
    decimal = read(lang)["decimal"]
    result: list[Token] = []
    for token in tokens:
        if token.type == "WORD":
            value = _spelled(token.word, lang)
            if value is None:
                result.append(token)
                continue
            token = Token("NUMBER", token.word, token.start, token.end, value)
            if result and result[-1].type == "NUMBER" and result[-1].word[0].isalpha():
                words = f"{result[-1].word} {token.word}"
                if (compound := _spelled(words, lang)) is not None:
                    token = Token("NUMBER", words, result.pop().start, token.end, compound)
        elif token.type != "NUMBER":
            result.append(token)
            continue
        elif token.word[-4:-3] == decimal["thousands"][-1] and token.value >= 1:
            token = Token("NUMBER", token.word, token.start, token.end, whole(token.word[:-4] + token.word[-3:]))
        if len(result) > 1 and result[-1].word in entries(decimal["point"]) and _are_whole(result[-2], token):
            units = result[-2]
            del result[-2:]
            token = Token("NUMBER", token.word, units.start, token.end, float(f"{units.value}.{token.value}"))
        result.append(token)
    return result


def unit_of(word: str, lang: str | None) -> tuple[str, float] | None:
    """The dimension, and how many metres, kilograms or seconds one of it is."""
    return _units(lang or FIRST_LANGUAGE).get(word)


def _are_whole(*tokens: Token) -> bool:
    return all(token.type == "NUMBER" and isinstance(token.value, int) for token in tokens)


@cache
def _units(lang: str) -> dict[str, tuple[str, float]]:
    words = read(lang)
    return {
        entry: (dimension, float(factor))
        for table in (words["tags"]["UNIT"], words["counted_units"])
        for (dimension, factor), listing in listings(table)
        for entry in entries(listing)
    }


@lru_cache(maxsize=16384)
def _spelled(words: str, lang: str) -> int | None:
    if not words.startswith(_openings(lang)) or words in entries(read(lang)["not_numbers"]):
        return None
    from text_to_num import text2num

    try:
        return int(text2num(words, lang))
    except ValueError:
        return None


@cache
def _openings(lang: str) -> tuple[str, ...]:
    return entries(read(lang)["number_openings"])


@lru_cache(maxsize=16384)
def is_a_number(word: str) -> bool:
    return any(_spelled(word, lang) is not None for lang in languages())
