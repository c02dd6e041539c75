"""Keeps a rules question from being rolled, however much it sounds like a roll or a wound."""

from assistant.features.handbook.answering import Verdict, pointed
from assistant.features.handbook.given import Given
from assistant.features.handbook.keywords import read
from assistant.features.handbook.values import Question
from assistant.features.pools.values import ChangePool
from assistant.features.reaction import Reaction
from assistant.language.phrase import Phrase
from assistant.model.intent import Intent, Unclear
from assistant.model.requests import CheckRoll, DiceRoll

_SUPPOSITIONS = ("retreat", "stunned", "posture", "ordinal", "further", "all_out_defense", "cripple", "major_wound", "death")
"""What makes a look at a sheet a question on the rules."""


def asked_after_all(phrase: Phrase, intent: Intent) -> Question | None:
    """Odds, feats and the like are left alone: they are answers too, with facts of their own."""
    is_unread = intent.is_an_order if isinstance(intent, Question) else isinstance(intent, Unclear)
    acts = isinstance(intent, CheckRoll | DiceRoll | ChangePool)
    before = phrase.context.earlier_questions
    if not (is_unread or acts or intent.only_looks):
        return None
    verdict = pointed(phrase.text, read(phrase.text, phrase.words.lang).lang, before)
    given = verdict.given
    if not verdict.is_pointed or given.has("order", "odds"):
        return None
    if is_unread:
        is_asked = verdict.follows or given.has("inquires") or (verdict.card is not None and given.has("asks"))
    elif acts:
        is_asked = _wants_no_roll(verdict, intent)
    else:
        is_asked = verdict.card is not None and given.has(*_SUPPOSITIONS) and _inquires(given)
    return Question(phrase.text, before=before) if is_asked else None


def _wants_no_roll(verdict: Verdict, intent: Intent) -> bool:
    given = verdict.given
    if isinstance(intent, DiceRoll) and given.has("dice_code"):
        return False
    if isinstance(intent, Reaction) and not (given.has("#rolled") or verdict.follows):
        return False  # "How does the queen take it?" asks for the roll.
    return given.has("continues") if verdict.follows else _inquires(given)


def _inquires(given: Given) -> bool:
    return given.has("inquires") or (given.has("question_mark") and given.has("may", "modifier", "multiplier") and not given.has("#skill"))
