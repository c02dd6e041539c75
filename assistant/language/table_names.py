"""The words by which a table's characters, traits, conditions, belongings and lists may be called."""

from collections import Counter
from functools import lru_cache

from msgspec import Struct

from assistant.language.lexicon import Lexicon, entries, languages, read
from assistant.language.scanner import scan
from assistant.language.skills import trait_key
from assistant.language.spelling import Speller
from assistant.language.stems import listed, stems
from assistant.language.vocabulary import Meaning, in_any_language
from assistant.model.context import Context
from assistant.model.names import fold, kind_of


class TableNames(Struct):
    lexicon: Lexicon[Meaning]
    speller: Speller
    words: frozenset[str]
    owned: frozenset[str]
    """The stems of the words that name what the players hold."""
    listed: frozenset[str]
    """And of those that name random lists."""


def table_names(context: Context) -> TableNames | None:
    if not context.is_in_play:
        return None
    people = tuple({**context.players, **context.characters}.items())
    return _names(
        people,
        *map(frozenset, (context.traits, context.conditions, context.belongings, context.lists)),
        context.turn_order_runs,
    )


@lru_cache(maxsize=256)
def _names(
    people: tuple[tuple[str, str], ...],
    traits: frozenset[str],
    conditions: frozenset[str],
    belongings: frozenset[str],
    lists: frozenset[str],
    is_fighting: bool,
) -> TableNames:
    """A person also answers to one word of a longer name, when nothing else at the table shares it."""
    names: dict[str, Meaning] = {_as_scanned(trait): (("SKILL", trait_key(trait)), (), {}) for trait in traits}
    parts = Counter(word for folded, _ in people for word in folded.split())
    for folded, name in people:
        first, *others = folded.split()
        proper = [fold(word) for word in name.split()[1:-1] if word[0].isupper()]
        telling = [word for word in (*proper, *others[-1:]) if _is_telling(word) and word not in names]
        for entry in (*(word for word in (first, *telling) if parts[word] == 1 and len(word) > 2), folded):
            names[_as_scanned(entry)] = (("CHARACTER", name), (), {"PERSON": name})
    exact_words = frozenset(" ".join([*names, *map(_as_scanned, conditions)]).split())
    for folded, name in people:
        short = _short_name(folded, [other for other, _ in people])
        for entry in (
            *short,
            *(each for one in (folded, *short) for each in _spoken_numberings(one)),
            *_titled_names(folded, parts),
        ):
            names.setdefault(entry, (("CHARACTER", name), (), {"PERSON": name}))
    numbered = [(folded, name) for folded, name in people if kind_of(folded)]
    for folded, name in numbered if is_fighting and len({kind_of(each) for each, _ in numbered}) == 1 else ():
        for entry in _bare_numberings(folded):
            names.setdefault(entry, (("CHARACTER", name), (), {"PERSON": name}))
    for condition in map(_as_scanned, conditions):
        tag, _, terminals = names.get(condition, (None, (), {}))
        names[condition] = (tag, ("condition",), terminals)
    things = _telling_words(belongings)
    speller = Speller(sorted(exact_words | things))
    return TableNames(Lexicon(names), speller, exact_words, _stems_of(things), _stems_of(_telling_words(lists)))


def _is_telling(word: str) -> bool:
    return word.isalpha() and (len(word) > 3 or word not in in_any_language().meanings)


def _telling_words(names: frozenset[str]) -> set[str]:
    return (
        {word for name in names for word in fold(name).split() if word.isalpha()}
        - listed("NO_TOPIC")
        - listed("PARTITIVE")
    )


def _stems_of(words: set[str]) -> frozenset[str]:
    return frozenset[str]().union(*(stems(word) for word in words if len(word) > 1))


def _short_name(folded: str, others: list[str]) -> list[str]:
    """ "soldato 2" for Soldato spagnolo 2, or "archer 2" for Goblin archer 2, unless another kind has that word."""
    kind = kind_of(folded).split()
    taken = {word for other in others if (kind_of(other) or other).split() != kind for word in other.split()}
    return (
        [f"{word} {folded.rpartition(' ')[2]}" for word in (kind[0], kind[-1]) if word not in taken] if kind[1:] else []
    )


def _spoken_numberings(folded: str) -> list[str]:
    """ "orco due" and "secondo orco", for Orco 2."""
    kind, _, number = folded.rpartition(" ")
    lists = [read(lang)["numbered"] for lang in languages() if kind and number.isdecimal()]
    after = [f"{kind} {entry}" for each in lists for entry in entries(each.get(f"after{number}", ""))]
    return after + [f"{entry} {kind}" for each in lists for entry in entries(each.get(f"before{number}", ""))]


def _bare_numberings(folded: str) -> list[str]:
    """ "il 2" and "the second one", in a fight with only one kind of numbered foe."""
    number = folded.rpartition(" ")[2]
    lists = [read(lang)["numbered"] for lang in languages()]
    ordinals = [
        f"{ordinal} {noun}"
        for each in lists
        for ordinal in entries(each.get(f"before{number}", ""))
        for noun in entries(each["one"])
    ]
    return [*ordinals, *(f"{lead} {number}" for each in lists for lead in entries(each["alone"]))]


def _titled_names(folded: str, parts: Counter[str]) -> list[str]:
    """ "Doc" and "Henry", for Dr. Henry Whitlock, unless another has the same title."""
    first, *others = folded.split()
    titles = [entries(listing) for lang in languages() for listing in read(lang)["titles"].values()]
    alike = {title for listed_titles in titles if first in listed_titles for title in listed_titles}
    if not (alike and others):
        return []
    found = [*(sorted(alike) if sum(parts[title] for title in alike) == 1 else ()), others[0]]
    return [word for word in found if len(word) > 2 and parts[word] <= 1]


def _as_scanned(folded: str) -> str:
    return " ".join(token.word for token in scan(folded))
