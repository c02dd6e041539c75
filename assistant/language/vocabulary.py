"""One language's vocabulary: what each entry means to the chunk grammar, to the frames and to the forms."""

from collections import defaultdict
from functools import cache, cached_property, lru_cache
from typing import Any, TypeAlias, TypeVar

from assistant.language.compiled import compiled
from assistant.language.lexicon import Lexicon, entries, keyed, languages, listings, openings_of, read
from assistant.language.spelling import Speller

Shared = TypeVar("Shared")
Tag: TypeAlias = tuple[str, Any]
Meaning: TypeAlias = tuple[Tag | None, tuple[str, ...], dict[str, Any]]
"""An entry's one tag for phrase.lark, its cues, and the terminals of the forms that it can be, with their values."""

_MENDED_CUES = {
    "again",
    "forgot",
    "undo",
    "gain",
    "lose",
    "rest",
    "next",
    "turn_word",
    "fight",
    "condition_word",
    "history",
}
_SHORTEST_VERB = 3
_MENDED_TAGS = {"SKILL", "STAT", "BONUS", "LEVEL", "TARGET", "UNIT", "AGAINST"}


class Vocabulary:
    """A language's own words, over the terms that its speakers may borrow from the others."""

    def __init__(self, lang: str) -> None:
        lists = read(lang)
        meanings, openings, self._known, self._mendable = compiled(f"vocabulary.{lang}", lambda: _built(lang))
        self.lang = lang
        self.lexicon = Lexicon[Meaning](meanings, openings)
        self.common = frozenset(entries(lists["common"]))
        self.unspoken = frozenset(entries(lists["words"]["UNSPOKEN"]))
        self.doubtful_numbers = frozenset(entries(lists["doubtful_numbers"]))
        self.plural_endings = entries(lists["plural_endings"])
        self.infinitive_endings = entries(lists["infinitive_endings"])
        self.infinitives_with_a_pronoun = entries(lists["infinitives_with_a_pronoun"])
        self._clitics = entries(lists["clitics"])
        self.tense_accents = lists["tense_accents"].strip(",")
        self.possessive = entries(lists["words"].get("OWNS", ""))
        self.spoken_d = entries(lists["spoken_d"])
        borrowed = {name: key for other in languages() for name, key in keyed(other, "doubtful").items()}
        self.doubtful_names = {n: key for n, key in borrowed.items() if n not in self.common and not self.tag(n)}
        self.doubtful_names |= keyed(lang, "doubtful")
        self._typos = {typo: word for other in languages() for typo, word in keyed(other, "typos").items()}
        self.mended = lru_cache(maxsize=16384)(self._mended)

    def tag(self, word: str) -> str:
        meaning = self.lexicon.meanings.get(word)
        return meaning[0][0] if meaning and meaning[0] else ""

    def spelling(self, section: str, key: str) -> str:
        """The first entry of a list, as it is written there if it offers no choices."""
        listing = read(self.lang)[section][key]
        first: str = listing.strip(",\n").replace("\n", ",").partition(",")[0]
        return entries(listing)[0] if "(" in first else first

    def knows(self, word: str) -> bool:
        return word in self._known

    def _mended(self, word: str) -> str:
        if word in self._typos or word in self._known:
            return self._typos.get(word, word)
        for stem in [word.removesuffix(clitic) for clitic in self._clitics if word.endswith(clitic)]:
            for verb in (stem, stem + "e") if len(stem) > _SHORTEST_VERB else ():
                if (meaning := self.lexicon.meanings.get(verb)) and meaning[1] and not meaning[0]:
                    return verb  # "alzarmi", "applicali"
        is_drawn_out = len(word) > 2 and word[-1] == word[-2] and word[:-1] in self._known  # "annullaaa"
        return word[:-1] if is_drawn_out else self._speller.corrected(word)

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self._mendable, always=entries(read(self.lang)["always_mended"]))


@cache
def vocabulary(lang: str) -> Vocabulary:
    return Vocabulary(lang)


@cache
def in_any_language() -> Lexicon[tuple[frozenset[str], dict[str, Any]]]:
    """Each entry's tags and cues, and its terminals, for a first look at a message whose language is not yet known."""

    def build() -> tuple[dict[str, tuple[frozenset[str], dict[str, Any]]], set[str]]:
        found: dict[str, tuple[frozenset[str], dict[str, Any]]] = {}
        for lang in languages():
            own = _meanings(lang, "terms", "cues")
            own |= {typo: own[word] for typo, word in keyed(lang, "typos").items() if word in own}
            for entry, (tag, cues, terminals) in own.items():
                labels, others = found.get(entry, (frozenset(), {}))
                found[entry] = (labels.union(cues, tag[:1] if tag else ()), others | terminals)
        return _sharing(found), openings_of(found)

    return Lexicon(*compiled("vocabulary", build))


def _built(lang: str) -> tuple[dict[str, Meaning], set[str], set[str], list[str]]:
    lists, own = read(lang), _meanings(lang, "terms", "cues")
    common = set(entries(lists["common"]))
    meanings: dict[str, Meaning] = {}
    # People borrow another language's game terms, never its articles or its way of asking and denying.
    for other in set(languages()) - {lang}:
        for entry, (tag, cues, terminals) in _meanings(other, "terms").items():
            if entry not in common and not (tag and tag[0] == "ARTICLE"):
                meanings[entry] = (tag, cues, terminals)
    for entry, (tag, cues, terminals) in own.items():
        borrowed = meanings.get(entry, (None, (), {}))
        meanings[entry] = (tag or borrowed[0], cues or borrowed[1], terminals or borrowed[2])
    terms = [entry for entry, (tag, _, _) in own.items() if tag and tag[0] in _MENDED_TAGS]
    terms += [entry for _, listing in listings(lists["terms"]) for entry in entries(listing)]
    terms += [entry for path, each in listings(lists["cues"]) for entry in entries(each) if path[0] in _MENDED_CUES]
    verbs = {entry for entry, (tag, _, _) in own.items() if tag and tag[0] == "ROLL"}
    mendable = [word for word in " ".join([*terms, *entries(lists["always_mended"])]).split() if word not in verbs]
    return (
        _sharing(meanings),
        openings_of(meanings),
        common.union(" ".join(meanings).split()),
        list(dict.fromkeys(mendable)),
    )


def _sharing(meanings: dict[str, Shared]) -> dict[str, Shared]:
    """Most entries mean the same as another, and take no memory of their own."""
    known: dict[str, Shared] = {}
    return {entry: known.setdefault(repr(meaning), meaning) for entry, meaning in meanings.items()}


def _meanings(lang: str, *cue_sections: str) -> dict[str, Meaning]:
    lists = read(lang)
    tags: dict[str, Tag] = {}
    cues: dict[str, list[str]] = defaultdict(list)
    terminals: dict[str, dict[str, Any]] = defaultdict(dict)
    for section in ("attributes", "d20", "skills"):
        tags |= {name: ("SKILL", key) for name, key in keyed(lang, section).items()}
    # These win over a skill: "lancia" is a verb before it is a spear.
    for (tag, *keys), listing in listings({**lists["tags"], "NUMBER": lists["numbers"]}):
        values = tuple(map(_value, keys))
        tags |= dict.fromkeys(entries(listing), (tag, values if len(values) > 1 else values[0] if values else None))
    for section in (*cue_sections, *(["phrases"] if "cues" in cue_sections else [])):
        for path, listing in listings(lists[section]):
            for entry in entries(listing):
                cues[entry] += path[:1] if len(path) == 1 else (path[0], ":".join(path))
    for entry in keyed(lang, "advantage"):
        cues[entry].append("advantage_name")
    worded = {**lists["words"], "ADDRESSED_PHRASE": lists["addressed_phrases"], "PHRASE": lists["phrases"]}
    for (terminal, *keys), listing in listings(worded):
        for entry in entries(listing):
            terminals[entry][terminal] = keys[0] if keys else None
    every = dict.fromkeys((*tags, *cues, *terminals))
    return {entry: (tags.get(entry), tuple(dict.fromkeys(cues[entry])), terminals[entry]) for entry in every}


def _value(key: str) -> str | int | float:
    if not key[-1].isdigit():
        return key
    return float(key) if "." in key else int(key)
