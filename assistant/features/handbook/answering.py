"""Decides on a question's card: by the point that it names, by the question before it, or by likeness of words."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from assistant.features.handbook import library
from assistant.features.handbook.games import d20_cards, holds_in_d20
from assistant.features.handbook.given import ANY_NUMBER, DEFINITION, Given, given_in
from assistant.features.handbook.keywords import read
from assistant.features.handbook.points import BY_LIKENESS, NOT_COVERED, Point, fitting
from assistant.features.handbook.search import found_in, names_a_topic
from assistant.features.handbook.sums import worked_out

# In words, without articles.
_LONGEST_FOLLOW_UP = 20
_LONGEST_MARKED = 14
_LONGEST_UNMARKED = 6
"""For a follow-up that changes no figure, with and without an "and…?"."""
_LONGEST_AMENDMENT = 6
_LONGEST_CORRECTION = 10
_LONGEST_FOR_LIKENESS = 24
_LONGEST_ANSWERED = 38
_QUESTIONS = re.compile(r"[^.!?\n]*\?")
_DEEDS = {"attack", "defense", "d20", "dice_code", "climb", "swim", "jump", "throw", "run", "spell"}
_PHRASING = {"how", "how_much", "what", "which", "when", "may", "roll", "fail", "success", "calculate"}


class Verdict(Struct, frozen=True):
    card: str | None
    given: Given
    offered: tuple[str, ...] = ()
    """Other cards that may be what was meant."""
    is_pointed: bool = False
    """A cue of points.toml decided, which is surer than likeness."""
    follows: bool = False
    amends: bool = False
    """It only puts another figure into the question before it."""


def pointed(text: str, lang: str, before: Sequence[str] = ()) -> Verdict:
    """`before` holds the asker's last questions, the oldest first."""
    given = given_in(text, lang)
    if given.length > _LONGEST_ANSWERED:
        # A story has the words of many rules, so what its questions point at is only offered.
        asked = given_in(" ".join(_QUESTIONS.findall(text)), lang)
        near = _first(list(fitting(asked.terms)), given)
        return Verdict(None, given, (near.card, *near.offered) if near.card else (), is_pointed=True)
    own = _first(_beside_the_story(list(fitting(given.terms)), text, lang), given)
    if not before or given.length > _LONGEST_FOLLOW_UP or (own.is_pointed and own.card is None):
        return own
    stands_alone = own.card is not None and (
        given.has(DEFINITION) or (given.has("inquires") and not given.has("continues"))
    )
    if stands_alone or (earlier := pointed(before[-1], lang, before[:-1])).card is None:
        return own
    followed = _followed(earlier.card, earlier.given, given)
    if followed and _amends(earlier.given, given):
        followed = replace(followed, amends=True)
    if followed and own.card and not given.has("continues"):
        # A modifier changes many sums, so it is no sign of the earlier subject.
        return followed if followed.card in (own.card, earlier.card) and not given.has("#modifier") else own
    return followed or own


def decide(text: str, lang: str, before: Sequence[str] = ()) -> Verdict:
    verdict = pointed(text, lang, before)
    if verdict.card or verdict.given.length > _LONGEST_ANSWERED:
        return verdict
    if before and verdict.given.has("continues") and not names_a_topic(read(text, lang)):
        return verdict  # Half a question is like many cards.
    finding = found_in(text, lang)
    near = tuple(map(library.overview, finding.near))
    if finding.card and (verdict.is_pointed or verdict.given.length > _LONGEST_FOR_LIKENESS):
        return Verdict(None, verdict.given, () if verdict.is_pointed else (finding.card,))
    return Verdict(finding.card, verdict.given, near)


def for_d20(verdict: Verdict, text: str, lang: str) -> Verdict:
    """A d20 card wins, and no rule of GURPS is offered beside it."""
    given = given_in(text, lang)
    if given.length <= _LONGEST_ANSWERED and (cards := d20_cards(given)):
        return Verdict(cards[0], given, tuple(cards[1:]), is_pointed=True)
    return replace(verdict, offered=tuple(filter(holds_in_d20, verdict.offered)))


def _beside_the_story(points: list[Point], text: str, lang: str) -> list[Point]:
    """In "The ghoul retreats. What is a margin?" the question names a rule of its own, and the retreat is scenery."""
    asked = " ".join(_QUESTIONS.findall(text))
    if not points or not asked or len(asked) >= len(text.strip()) - 1:
        return points
    terms = given_in(asked, lang).terms
    on_the_subject = [point for point in points if point.uses(terms - _PHRASING)]
    is_scenery = points[0] not in on_the_subject and not any(
        term == "other_game" or term.startswith(ANY_NUMBER) for term in points[0].wanted[0]
    )
    return on_the_subject if is_scenery and names_a_topic(read(asked, lang)) else points


def _first(points: list[Point], given: Given, follows: bool = False) -> Verdict:
    cards = list(dict.fromkeys(point.card for point in points))
    if not cards or cards[0] in (NOT_COVERED, BY_LIKENESS):
        return Verdict(None, given, is_pointed=cards[:1] == [NOT_COVERED])
    others = tuple(card for card in cards[1:] if card not in (NOT_COVERED, BY_LIKENESS))
    return Verdict(cards[0], given, others[:1], is_pointed=True, follows=follows)


def _amends(earlier: Given, later: Given) -> bool:
    """After a question, "and ST 13" and "sorry, it's 16" go on asking; "ok, ST 13" goes on playing."""
    is_bare = len(later.loose) == 1 and not later.numbers and not later.skill
    restates = bool(later.numbers) and not later.loose and later.numbers.keys() <= {*earlier.numbers, "modifier"}
    restated = earlier.terms if later.numbers.keys() - {"modifier"} else frozenset()
    if not (is_bare or restates) or later.has("roll", *(_DEEDS - restated)):
        return False
    if later.has("corrects"):
        return earlier.has(ANY_NUMBER) and later.length <= _LONGEST_CORRECTION
    return later.has("continues") and later.length <= _LONGEST_AMENDMENT and (is_bare or not later.has("plays_on"))


def _followed(card: str, earlier: Given, later: Given) -> Verdict | None:
    """It has to bring a new figure, or a term that a cue uses, or the answer would be the last one again."""
    both = earlier.followed_by(later)
    changes_a_figure = not later.choices.keys().isdisjoint(earlier.choices) or worked_out(card, both) not in (
        {},
        worked_out(card, earlier),
    )
    is_brief = later.length <= (_LONGEST_MARKED if later.has("continues") else _LONGEST_UNMARKED)
    if not (changes_a_figure or is_brief):
        return None
    news = (later.terms - earlier.terms) | set(later.choices)
    points = [point for point in fitting(both.terms) if point.uses(news) or (changes_a_figure and point.card == card)]
    if not points and later.has(*library.points().aspects.split()):
        points = [point for point in fitting(both.terms) if point.card != card]
    if points:
        return _first(points, both, follows=True)
    return Verdict(card, both, is_pointed=True, follows=True) if changes_a_figure else None
