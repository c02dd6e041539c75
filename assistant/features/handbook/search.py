"""Weighs the evidence for each topic against the signs that a question is about something else."""

from collections import defaultdict
from collections.abc import Mapping, Set
from functools import cache, lru_cache

from msgspec import Struct

from assistant.features.handbook import library
from assistant.features.handbook.keywords import REREAD, Query, read, subject
from assistant.features.handbook.ranking import NO_CARD, index, keys

# All on the scale of the cues' strengths.
_ENOUGH = 3.4
_NEAR = 3.0
_A_RULES_NAME = 4.3
_UNCUED_PER_TERM = 0.35
_MOST_UNCUED = 1.2
_LIKENESS_WEIGHT = 3.0
_RELEVANCE_WEIGHT = 1.5
_OVERVIEW_FAVOUR = 0.1
_STORY_DISCOUNT = 1.0
_OUTSIDE_DOUBT = {"always": 10.0, "plainly": 5.5, "perhaps": 1.4}
_UNKNOWN_DOUBT = 2.5
_STRAY_DOUBT = 6.0
_GOOD_RELEVANCE = 14.0
_STORY_WEIGHT = 0.35
_UNCUED_CARDS = 3
_NEAR_TOPICS = 3
_TIE = 1e-6


class Cue(Struct, frozen=True):
    topic: str
    strength: float
    wanted: tuple[frozenset[str], ...]
    """One concept of each set."""
    unwanted: frozenset[str]


def strengths(concepts: Set[str]) -> dict[str, float]:
    """The strongest cue that fits, by topic."""
    found: dict[str, float] = {}
    for concept in concepts:
        for cue in _by_concept().get(concept, ()):
            if (
                cue.strength > found.get(cue.topic, 0)
                and cue.unwanted.isdisjoint(concepts)
                and not any(map(concepts.isdisjoint, cue.wanted))
            ):
                found[cue.topic] = cue.strength
    return found


def every() -> list[Cue]:
    return [
        _parsed(name, strength, written)
        for name, topic in library.outline().topics.items()
        for strength, cues in topic.cues.items()
        for written in cues
    ]


def _parsed(topic: str, strength: float, written: str) -> Cue:
    parts = written.split()
    wanted = tuple(frozenset(part.split("|")) for part in parts if not part.startswith("!"))
    return Cue(topic, strength, wanted, frozenset(part[1:] for part in parts if part.startswith("!")))


@cache
def _by_concept() -> dict[str, list[Cue]]:
    filed = defaultdict(list)
    for cue in every():
        for concept in min(cue.wanted, key=len):
            filed[concept].append(cue)
    return dict(filed)


class Finding(Struct, frozen=True):
    card: str | None
    near: tuple[str, ...] = ()
    """With no card, the topics that came closest."""


@lru_cache(maxsize=REREAD)
def found_in(text: str, lang: str) -> Finding:
    return search(read(text, lang))


def search(reading: Query) -> Finding:
    query = dict.fromkeys(keys(reading.story), _STORY_WEIGHT) | dict.fromkeys(keys(reading.asked), 1.0)
    cued = _cue_strengths(reading)
    relevance = index().relevance(query)
    leaders = sorted(relevance, key=relevance.__getitem__)[-_UNCUED_CARDS:]
    likeness = index().likeness(query, {*cued, *map(library.topic_of, leaders), NO_CARD})
    matches = _best_matches(relevance, likeness)
    # With no cue, a match counts for more the more there was to match.
    distinct = {term.concepts or term.stem for term in subject(reading.asked)}
    uncued = min(_MOST_UNCUED, _UNCUED_PER_TERM * (len(distinct) - 1))
    evidence = {topic: score + max(uncued, cued.get(topic, 0)) for topic, (score, _) in matches.items()}
    ranked = sorted(evidence, key=lambda topic: (-evidence[topic], topic))
    if ranked:
        _, card = matches[ranked[0]]
        if evidence[ranked[0]] - _doubt(reading) - _STRAY_DOUBT * _straying(likeness, card) >= _ENOUGH:
            return Finding(card)
    return Finding(None, tuple(topic for topic in ranked[:_NEAR_TOPICS] if cued.get(topic, 0) >= _NEAR))


def names_a_topic(reading: Query) -> bool:
    """Whether the sentences that ask, without the story around them, have a rule's own name."""
    asked = {concept for term in reading.asked for concept in term.concepts}
    return max(strengths(asked).values(), default=0) >= _A_RULES_NAME


def _best_matches(relevance: Mapping[str, float], likeness: Mapping[str, float]) -> dict[str, tuple[float, str]]:
    """By topic, the card whose text matches best, after its score."""
    scale = _RELEVANCE_WEIGHT / max((_GOOD_RELEVANCE, *relevance.values()))
    scores = [
        (relevance[card] * scale + _LIKENESS_WEIGHT * cosine + _OVERVIEW_FAVOUR * library.is_overview(card), card)
        for card, cosine in likeness.items()
        if card != NO_CARD
    ]
    return {library.topic_of(card): (score, card) for score, card in sorted(scores)}


def _cue_strengths(reading: Query) -> dict[str, float]:
    asked = {concept for term in reading.asked for concept in term.concepts}
    found = strengths(asked)
    if reading.story:
        for topic, strength in strengths(asked.union(*(term.concepts for term in reading.story))).items():
            found[topic] = max(found.get(topic, 0), strength - _STORY_DISCOUNT)
    return found


def _straying(likeness: Mapping[str, float], card: str) -> float:
    """From 0 to 1: how much of the way from the card's samples to a perfect match a declined sample covers."""
    covered, declined = likeness.get(card, 0), likeness.get(NO_CARD, 0)
    return (declined - covered) / (1 - covered) if declined > covered + _TIE else 0


def _doubt(reading: Query) -> float:
    """Each kind of sign counts once, since a long story names more swords and elves than a question about them."""
    outside = {
        sureness: _OUTSIDE_DOUBT[sureness] * (1 if sureness == "always" else weight)
        for terms, weight in ((reading.story, _STORY_WEIGHT), (reading.asked, 1))
        for term in terms
        for sureness in term.outside
    }
    asked = subject(reading.asked)
    return sum(outside.values()) + _UNKNOWN_DOUBT * sum(not index().knows(term) for term in asked) / (len(asked) or 1)
