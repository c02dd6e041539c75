"""Finds the table phrase that a whole message is, past any lead-in such as "ok, puoi"."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from assistant.features.pools.values import Carry, ChangePool, ForParty, Recover, Rest, Together
from assistant.features.sheets.values import BadSheet, ShiftLevel
from assistant.language.numbers import with_number_words
from assistant.language.scanner import Token, scan
from assistant.language.table import campaign_forms, correction_forms, pool_forms, scene_forms, sheet_forms
from assistant.language.table.fixed_phrases import fixed_intent, only_looks
from assistant.language.table.gate import SPOKEN, may_follow_a_name
from assistant.language.table.message import Message, Phrase
from assistant.language.table.parsing import parse_phrase
from assistant.language.table.words import Words, list_words, words_of
from assistant.model.intent import Intent, OverLimit, Understanding
from assistant.rules import limits

FORMS: dict[str, Callable[[Phrase], Intent | None]] = {
    form.__name__: form
    for family in (campaign_forms, correction_forms, pool_forms, scene_forms, sheet_forms)
    for form in family.FORMS
}
_LONGEST_FIXED_PHRASE = 12
_LEAD_INS = 5
_LONGEST_ROW = 40
_Change: TypeAlias = ChangePool | Rest | Carry | Recover | ShiftLevel | ForParty | Together


def read_phrase(message: Message, tokens: Sequence[Token], candidates: Sequence[str]) -> Understanding | None:
    """The language is told only when the words fit no other."""
    readings = {
        lang: intent
        for lang in candidates
        if (intent := read_in(lang, message, tokens) or _in_a_row(lang, message, tokens))
    }
    if not readings:
        return None
    lang, intent = next(iter(readings.items()))
    return Understanding(intent, lang if len(readings) == 1 else None)


def read_in(lang: str, message: Message, tokens: Sequence[Token]) -> Intent | None:
    words = words_of(lang)
    cues = {"question"} if "?" in tokens[-1].word and not message.commanded else set()
    rest = _without_articles(message.text, tokens, words)
    for _ in range(_LEAD_INS):
        while rest and rest[0].type not in SPOKEN:
            rest = rest[1:]
        if not rest:
            break
        cue, end = words.lead_ins.longest(rest, 0)
        intent = _fixed(message, rest, words, cues)
        if not intent and (
            words.openers.longest(rest, 0)[0] or (not cue and ("oops" in cues or may_follow_a_name(rest, lang)))
        ):
            intent = _parsed(message, rest, lang, cues)
        if isinstance(intent, BadSheet) and "?" in message.text and not message.commanded:
            return None  # "il personaggio ha Movimento 5, quanto salta? grazie"
        if intent:
            # "perdo 2 PF?" asks, and "mostra il prossimo" only looks.
            asks = "show" in cues or ("question" in cues and "request" not in cues)
            return None if asks and not only_looks(intent) else intent
        if not cue:
            break
        cues.add(cue)
        rest = rest[end:]
    return None


def _in_a_row(lang: str, message: Message, tokens: Sequence[Token]) -> Intent | None:
    """ "perdo 2 PF e porto 30 kg": a change, and then one or more others."""
    if len(tokens) > _LONGEST_ROW or sum(token.type == "NUMBER" for token in tokens) < 2 or "?" in message.text:
        return None
    for at, token in enumerate(tokens[2:-2], 2):
        if token.type in ("COMMA", "STOP") or token.word in list_words("and").meanings:
            first = read_in(lang, replace(message, text=message.text[: token.start]), tokens[:at])
            if isinstance(first, _Change):
                rest = replace(message, text=message.text[token.end :])
                second = read_in(lang, rest, scan(rest.text)) or _in_a_row(lang, rest, scan(rest.text))
                return Together((first, second)) if isinstance(second, _Change) else None
    return None


def _without_articles(text: str, tokens: Sequence[Token], words: Words) -> list[Token]:
    """A word keeps, as its label, an article written as part of a name: "usa Il Grigio"."""
    kept: list[Token] = []
    article = None
    for token in tokens:
        if token.word in words.articles:
            article = token if text[token.start : token.end].istitle() and kept else None
        else:
            kept.append(replace(token, label=article) if article else token)
            article = None
    return kept


def _fixed(message: Message, rest: Sequence[Token], words: Words, cues: set[str]) -> Intent | None:
    if len(rest) > _LONGEST_FIXED_PHRASE:
        return None
    spoken = [token.word for token in rest if token.type in SPOKEN]
    for end in range(len(spoken), 0, -1):
        if end == len(spoken) or " ".join(spoken[end:]) in words.closings:
            said = " ".join(spoken[:end])
            if key := words.phrases.get(said) or (message.addressed and words.addressed_phrases.get(said)):
                return fixed_intent(key, message, is_question="question" in cues)
    return None


def _parsed(message: Message, rest: Sequence[Token], lang: str, cues: set[str]) -> Intent | None:
    parsed = parse_phrase(with_number_words(rest, lang), lang)
    if not parsed:
        return None
    form, parts = parsed
    said = (message.text, message.context, message.addressed, message.file, message.commanded)
    intent = FORMS[form](Phrase(*said, lang=lang, parts=parts, cues=frozenset(cues)))
    if intent and any(part.type == "NUMBER" and part.value > limits.LARGEST_NUMBER for part in parts):
        return OverLimit("number") if message.addressed else None
    return intent
