"""What a question gives: the game's terms in it, its numbers by what they measure, and its choices."""

from collections.abc import Mapping
from functools import cache, lru_cache

from msgspec import Struct

from assistant.features.handbook import library
from assistant.features.handbook.keywords import REREAD, lexicon_for
from assistant.features.handbook.patterns import PAUSE, Found, Patterns, figure_in, words_of
from assistant.language.skills import trait_key
from assistant.language.spelling import Speller
from assistant.rules.skills import DEFAULTS, WITHOUT_DEFAULT

ANY_NUMBER = "#"
DEFINITION = "definition"
_LONGEST_SKILL = 3
_LEAST_IN_FIGURES = 7
_SHORTEST_MENDED = 6
_REACH_OF_A_MODIFIER = 3
_OF_ONE_MESSAGE = {
    *("continues", "corrects", "plays_on"),
    *("asks", "inquires", "question_mark", "order", "odds", "roll", "dice_code"),
    *(DEFINITION, "asks_leave", "weighs_up"),
}
_LEVELS = ("skill", "dodge", "parry", "block", "will", "rolled", "st", "dx", "ht", "iq", "move")


class Given(Struct, frozen=True):
    """Asking it for what the question does not say raises LookupError."""

    terms: frozenset[str] = frozenset()
    """With the family of each choice, and "#hp" for a number of hit points."""
    choices: dict[str, str] = {}
    """By family, as in {"location": "neck"}."""
    numbers: dict[str, tuple[float, ...]] = {}
    loose: tuple[float, ...] = ()
    """The numbers that come with no word to say what they are."""
    amended: float | None = None
    """The bare number of a follow-up, which takes the place of the main one."""
    length: int = 0
    skill: str = ""
    """As typed, where a default, a level to roll against or a follow-up may turn on it."""
    beside: frozenset[tuple[str, int]] = frozenset()
    """Each stated modifier with each term next to it, as ("neck", -5)."""

    def has(self, *terms: str) -> bool:
        return not self.terms.isdisjoint(terms)

    def stated(self, name: str, otherwise: int | None = None) -> int:
        return otherwise if otherwise is not None and name not in self.numbers else int(self.numbers[name][0])

    def main(self, *names: str) -> float:
        """The number that a sum turns on: under one of these names, or else the only bare one."""
        if self.amended is not None:
            return self.amended
        named = [self.numbers[name][0] for name in names if name in self.numbers]
        if not named and len(self.loose) != 1:
            raise LookupError(names)
        return (*named, *self.loose)[0]

    def amount(self, *names: str) -> int:
        """The main number, where only a whole one above zero makes sense."""
        if (value := int(self.main(*names))) <= 0:
            raise LookupError(names)
        return value

    def modifiers(self, implied: Mapping[str, int]) -> list[int]:
        """Those that its terms imply, and then the stated ones. "The neck at -5" counts once."""
        stated = [int(each) for each in self.numbers.get("modifier", ())]
        for term, value in implied.items():
            if (term, value) in self.beside and value in stated:
                stated.remove(value)
        return [*implied.values(), *stated]

    def followed_by(self, later: "Given") -> "Given":
        replaced = {term for family in later.choices for term in library.points().families[family].split()}
        if later.has(*(aspects := library.points().aspects.split())):
            replaced.update(aspects)
        is_bare = len(later.loose) == 1
        return Given(
            (self.terms - replaced - _OF_ONE_MESSAGE) | later.terms,
            self.choices | later.choices,
            self.numbers | later.numbers,
            later.loose or self.loose,
            later.loose[0] if is_bare else None if later.numbers else self.amended,
            later.length,
            later.skill or self.skill,
            later.beside or self.beside,
        )


@lru_cache(maxsize=REREAD)
def given_in(text: str, lang: str) -> Given:
    articles, terms, quantities = _patterns(lang)
    words = _in_figures([_mended(word, lang) for word in words_of(text) if word not in articles], lang)
    every = list(terms.find(words))
    said = _visible(every)
    names = {each.name for each in said}
    if "defines" in names and _only_names_things(words, every, "meaning" in names):
        names.update((DEFINITION, *(each.name for each in every if each.name in _glossary())))
    choices = {}
    for family, listed in library.points().families.items():
        members = listed.split()
        if chosen := [each.name for each in said if each.name in members]:
            choices[family] = chosen[-1]

    numbers: dict[str, tuple[float, ...]] = {}
    taken: set[int] = set()
    near = list(said)
    for found in sorted(quantities.find(words), key=lambda each: (each.start, -each.end)):
        # "Sword -2" is no skill of -2.
        is_a_modifier = found.name in _LEVELS and words[found.end - 1][0] in "+-"
        if found.number is not None and found.start not in taken and not is_a_modifier:
            numbers[found.name] = (*numbers.get(found.name, ()), found.number)
            taken.update(range(found.start, found.end))
            near.append(found)
    if "target_number" in names and "skill" not in numbers and (at_level := _level_after_a_skill(words, taken)):
        numbers["skill"] = (float(words[at_level]),)
        taken.add(at_level)
    loose = []
    beside: set[tuple[str, int]] = set()
    typed = [word for word in words_of(text) if figure_in(word) is not None]
    for at, word in enumerate(words):
        if at not in taken and (value := figure_in(word)) is not None:
            if word[0] in "+-":
                numbers["modifier"] = (*numbers.get("modifier", ()), value)
                beside.update((each.name, int(value)) for each in near if _is_next_to(at, each, words))
            elif word in typed or not typed:  # Beside typed figures, "a nine foot troll" is only colour.
                loose.append(value)
    names.update(choices, (ANY_NUMBER + name for name in numbers), [ANY_NUMBER] if numbers or loose else [])
    openers = library.entries(library.terms(lang).openers)
    if words and words[0] in openers:
        names.add("continues")
    length = sum(word != PAUSE for word in words)
    skill = _skill_among(words) if names & {"untrained", "continues", "corrects", "target_number"} else ""
    return Given(
        frozenset(names), choices, numbers, tuple(dict.fromkeys(loose)), None, length, skill, frozenset(beside)
    )


def _only_names_things(words: list[str], found: list[Found], allows_figures: bool) -> bool:
    """ "What is DR?" and "what does DR 2 mean?" want the word explained; "what is the DR of a tank?" does not."""
    covered = {at for each in found if each.name in _glossary() for at in range(each.start, each.end)}
    return all(
        at in covered or word == PAUSE or (allows_figures and figure_in(word) is not None)
        for at, word in enumerate(words)
    )


@cache
def _glossary() -> frozenset[str]:
    return frozenset(library.points().glossary.split())


def _is_next_to(at: int, term: Found, words: list[str]) -> bool:
    between = words[term.end : at] if term.end <= at else words[at + 1 : term.start]
    return len(between) < _REACH_OF_A_MODIFIER and PAUSE not in between


def _skill_among(words: list[str]) -> str:
    runs = (" ".join(words[at : at + size]) for size in range(_LONGEST_SKILL, 0, -1) for at in range(len(words)))
    return next(
        (run for run in runs if PAUSE not in run and (trait_key(run) in DEFAULTS or trait_key(run) in WITHOUT_DEFAULT)),
        "",
    )


def _level_after_a_skill(words: list[str], taken: set[int]) -> int | None:
    """Where the 13 of "Lockpicking 13" stands."""
    for at, word in enumerate(words):
        if word.isdecimal() and figure_in(word) and at not in taken:
            skill = _skill_among(words[max(at - _LONGEST_SKILL, 0) : at])
            if skill and skill.split()[-1] == words[at - 1]:
                return at
    return None


def _in_figures(words: list[str], lang: str) -> list[str]:
    """Dictation spells numbers out. The small ones stay words, as in "two hands", unless they follow a "minus"."""
    listed = library.terms(lang)
    found: list[str] = []
    for word in words:
        value = listed.spelled.get(word, int(word) if word.isdecimal() and figure_in(word) is not None else None)
        if value is not None and found[-1:] == [listed.minus]:
            found[-1] = f"-{value}"
        else:
            found.append(str(value) if value is not None and value >= _LEAST_IN_FIGURES else word)
    return found


@lru_cache(maxsize=4096)
def _mended(word: str, lang: str) -> str:
    """Short words are left alone: too many real ones are one slip away from a term."""
    _, terms, _ = _patterns(lang)
    if len(word) < _SHORTEST_MENDED or lexicon_for(lang).knows(word) or terms.knows(word):
        return word
    return _speller(lang).corrected(word)


@cache
def _speller(lang: str) -> Speller:
    _, terms, _ = _patterns(lang)
    written = words_of(" ".join(f"{card.title} {card.asks}" for card in library.cards(lang).values()))
    return Speller([word for word in dict.fromkeys(written) if terms.knows(word)], shortest=_SHORTEST_MENDED)


def _visible(found: list[Found]) -> list[Found]:
    hiding = [each for each in found if each.hides]
    return [
        each
        for each in found
        if not any(
            other.start <= each.start and each.end <= other.end and each.end - each.start < other.end - other.start
            for other in hiding
        )
    ]


@cache
def _patterns(lang: str) -> tuple[frozenset[str], Patterns, Patterns]:
    listed = library.terms(lang)
    links = frozenset(library.entries(listed.links))
    return (
        frozenset(library.entries(listed.articles)),
        Patterns(listed.terms, links, listed.spelled),
        Patterns(listed.quantities, links, listed.spelled),
    )
