"""Reads a table's own cards, and takes whatever else is said to the assistant as a question."""

import re
from collections.abc import Sequence

from assistant.features.handbook.given import given_in
from assistant.features.handbook.keywords import read
from assistant.features.handbook.overruling import asked_after_all
from assistant.features.handbook.search import found_in
from assistant.features.handbook.values import AddCard, OpenRule, Question, RemoveCard
from assistant.language.forms import Match, bare
from assistant.language.frames import Command, Reading, SetPhrase
from assistant.language.phrase import Phrase, is_firm
from assistant.limits import NAME_CHARACTERS
from assistant.model.intent import Intent, Usage
from assistant.replies.writer import later

_TITLE_END = re.compile(r"[:=\n]|\s[-–—]\s")
_LONGEST_TOPIC = 4


def _card(match: Match) -> Intent | None:
    title, *body = _TITLE_END.split(match.rest(), maxsplit=1)
    return AddCard(bare(title), body[0].strip()) if bare(title) and body and body[0].strip() else None


def _ruling(match: Match) -> Intent | None:
    """A text with no title answers the question that was just declined, which becomes its title."""
    question, body = match.context.declined_question, match.rest().lstrip(": ")
    if not (question and body):
        return None
    words = _TITLE_END.sub(" ", question).strip(" ?!.").split()
    while len(" ".join(words)) > NAME_CHARACTERS:
        words.remove(min(words, key=len))
    return AddCard(" ".join(words), body)


def _add_card(match: Match) -> Intent | None:
    if match.addressed:
        return _card(match) or _ruling(match) or Usage("addrule", match.rest())
    return _card(match) if match.context.is_gm else None


def _question(phrase: Phrase, options: Sequence[str], seems_a_request: bool) -> Intent:
    """A rule is no answer to an order that was not understood."""
    asks = phrase.asks or phrase.has("explaining", "why", "permission")
    is_a_sentence = len(phrase.text.split()) > _LONGEST_TOPIC
    is_a_statement = is_a_sentence and not asks and (phrase.context.is_in_play or _lists_figures(phrase))
    is_an_order = seems_a_request or is_a_statement
    before = phrase.context.earlier_questions
    return Question(phrase.text, _nearest_kind(phrase), tuple(options), is_an_order, before)


def _lists_figures(phrase: Phrase) -> bool:
    """Away from a table, a few words with no question mark are a search, unless they hand over numbers."""
    has_figures = phrase.holds("NUMBER", "MEASURE")
    return has_figures and not given_in(phrase.text, read(phrase.text, phrase.words.lang).lang).has("asks")


def _notices(phrase: Phrase) -> list[str]:
    if not (phrase.addressed and (phrase.asks or phrase.has("explaining", "permission"))):
        return []
    has_a_card = found_in(phrase.text, phrase.words.lang).card is not None
    return [f"a rule answers {has_a_card} {phrase.has('me')}"]


def _nearest_kind(phrase: Phrase) -> str:
    by_cue = {
        "odds": "odds",
        "regular": "regular_contest",
        "quick": "quick_contest",
        "contest": "quick_contest",
        "d20": "d20_check",
    }
    by_cue |= {f"feat:{name}": name for name in ("jump", "swim", "climb", "fall", "run", "hike", "encumbrance", "lift")}
    is_a_roll = (phrase.holds("SKILL") and len(phrase.chunks) <= _LONGEST_TOPIC) or any(map(is_firm, phrase.chunks))
    if phrase.context.is_in_play and len(phrase.chunks) > _LONGEST_TOPIC and not phrase.asks:
        return ""  # An example of some other request would only confuse.
    by_chunk = "dice" if phrase.holds("DICE", "DIE") else "success_roll" if is_a_roll else ""
    return next((kind for cue, kind in by_cue.items() if phrase.has(cue)), by_chunk)


READING = Reading(
    forms={
        "open_rule": lambda match: _card(match) or OpenRule(match.name("TEXT")),
        "add_card": _add_card,
        "remove_card": lambda match: RemoveCard(match.name("TEXT")) if match.addressed or match.context.is_gm else None,
    },
    phrases={"rules": SetPhrase(OpenRule())},
    commands={
        "rule": Command(later("/rule"), later("List or open a rule"), alone="rules"),
        "addrule": Command(later("/addrule Luck: one reroll each session")),
        "removerule": Command(later("/removerule Luck")),
    },
    notices=_notices,
    otherwise=_question,
    overrules=asked_after_all,
)
