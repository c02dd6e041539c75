"""Weighs the evidence for each topic against the signs that a question is about something else."""

from collections.abc import Sequence

from msgspec import Struct

from assistant.handbook import cues, library
from assistant.handbook.lexicon import Term
from assistant.handbook.ranking import Index, index_for, keys
from assistant.handbook.reading import Reading

# All on the scale of the cues' strengths.
_ENOUGH = 2.0
_TEXT_WEIGHT = 1.0
_GOOD_TEXT_SCORE = 12.0
_STORY_DISCOUNT = 1.0
_OUTSIDE_DOUBT = {"always": 8.0, "plainly": 4.5, "perhaps": 1.2}
_UNKNOWN_DOUBT = 3.5
_NEAR = 2.8

_STORY_WEIGHT = 0.35
_OVERVIEW_FAVOUR = 1.1
_NEAR_TOPICS = 3


class Finding(Struct, frozen=True):
    card: str | None
    near: tuple[str, ...] = ()
    """With no card, the topics that came closest."""


def search(reading: Reading) -> Finding:
    index = index_for(reading.lang)
    query = dict.fromkeys(keys(reading.story), _STORY_WEIGHT) | dict.fromkeys(keys(reading.asked), 1.0)
    best_cards = _best_cards(index.scores(query))
    evidence = _cue_strengths(reading)
    ceiling = max((_GOOD_TEXT_SCORE, *(score for score, _ in best_cards.values())))
    for topic in evidence.keys() & best_cards.keys():
        evidence[topic] += _TEXT_WEIGHT * best_cards[topic][0] / ceiling
    ranked = sorted(evidence, key=lambda topic: (-evidence[topic], topic))
    if ranked and evidence[ranked[0]] - _doubt(reading, index) >= _ENOUGH:
        return Finding(best_cards[ranked[0]][1] if ranked[0] in best_cards else library.overview(ranked[0]))
    return Finding(None, tuple(topic for topic in ranked[:_NEAR_TOPICS] if evidence[topic] >= _NEAR))


def _best_cards(scores: dict[str, float]) -> dict[str, tuple[float, str]]:
    """By topic. A finer card has to match better than the overview to be worth its narrower answer."""
    best: dict[str, tuple[float, str]] = {}
    for card, score in scores.items():
        topic = library.topic_of(card)
        match = (score * _OVERVIEW_FAVOUR if card == library.overview(topic) else score, card)
        best[topic] = max(best.get(topic, match), match)
    return best


def _cue_strengths(reading: Reading) -> dict[str, float]:
    asked = {concept for term in reading.asked for concept in term.concepts}
    found = cues.strengths(asked)
    if reading.story:
        for topic, strength in cues.strengths(asked.union(*(term.concepts for term in reading.story))).items():
            found[topic] = max(found.get(topic, 0), strength - _STORY_DISCOUNT)
    return found


def _doubt(reading: Reading, index: Index) -> float:
    """Each outside subject counts once, and unknown words by their share of the question."""
    subjects = {
        subject: _OUTSIDE_DOUBT[sureness] * (1 if sureness == "always" else weight)
        for terms, weight in ((reading.story, _STORY_WEIGHT), (reading.asked, 1))
        for term in terms
        for sureness, subject in term.outside
    }
    return sum(subjects.values()) + _UNKNOWN_DOUBT * _unknown_share(reading.asked, index)


def _unknown_share(terms: Sequence[Term], index: Index) -> float:
    return sum(not index.knows(term) for term in terms) / len(terms) if terms else 0
