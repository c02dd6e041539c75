"""The vocabulary of game phrases, gathered for a message in one language."""

from functools import cache
from typing import Any, TypeAlias

from assistant.language.vocabulary import Lexicon, entries, languages, listings, read

Tag: TypeAlias = tuple[str, Any]

# The cues of these families are named "family:member".
_QUALIFIED = ("feat", "surface", "terrain", "way", "encumbrance")
# People borrow another language's game terms, never its way of asking or denying.
_NOT_BORROWED = ("mood", "people")


class Vocabulary:
    """A language's own words, over the terms that its speakers may borrow from the others."""

    def __init__(self, lang: str) -> None:
        words = read(lang, "words")
        self.lang = lang
        self.common = frozenset(entries(words["common"]))
        self.doubtful_numbers = frozenset(entries(words["doubtful_numbers"]))
        self.infinitive_endings = entries(words["infinitive_endings"])
        self.tense_accents: str = words["tense_accents"]
        self.spoken_d = entries(words["spoken_d"])
        others = [other for other in languages() if other != lang]
        own = tags_of(lang)

        borrowed = {entry: tag for other in others for entry, tag in tags_of(other).items() if tag[0] != "ARTICLE"}
        self.tags = Lexicon(self._over(borrowed, own))
        cues = {entry: names for other in others for entry, names in _cues_of(other, _NOT_BORROWED).items()}
        self.cues = Lexicon(self._over(cues, _cues_of(lang)))
        names = {name: key for other in others for name, key in _listed(other, "skills", "doubtful").items()}
        names = {name: key for name, key in names.items() if name not in own}
        self.doubtful_names = self._over(names, _listed(lang, "skills", "doubtful"))
        self.typos = {
            typo: word for any_lang in languages() for typo, word in _listed(any_lang, "words", "typos").items()
        }

        verbs = {entry for entry, (tag, _) in own.items() if tag == "ROLL"}
        self.verbs_that_are_skills = {e: key for e, key in _listed(lang, "skills", "skills").items() if e in verbs}
        counted = (entry for _, listing in listings(words["counted_units"]) for entry in entries(listing))
        self.two_faced = frozenset({*self.doubtful_names, *self.spoken_d, *verbs, *counted})
        """The words whose tag may depend on their spelling or their neighbours."""

    def _over(self, borrowed: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
        return {entry: meaning for entry, meaning in borrowed.items() if entry not in self.common} | own


@cache
def vocabulary(lang: str) -> Vocabulary:
    return Vocabulary(lang)


@cache
def tags_of(lang: str) -> dict[str, Tag]:
    """A word of words.toml wins over a skill: "lancia" is a verb before it is a spear."""
    tags: dict[str, Tag] = {}
    for section in ("attributes", "d20", "skills"):
        tags |= {name: ("SKILL", key) for name, key in _listed(lang, "skills", section).items()}
    words = read(lang, "words")
    for (tag, *keys), listing in listings({**words["tags"], "NUMBER": words["numbers"]}):
        values = tuple(map(_value, keys))
        tags |= dict.fromkeys(entries(listing), (tag, values if len(values) > 1 else values[0] if values else None))
    return tags


@cache
def openers() -> Lexicon[bool]:
    """One of these is in every request that is answered without being addressed, bar pure notation.

    Those that mean False are everyday words, worth a closer look only beside a number.
    """
    found: dict[str, bool] = {}
    for lang in languages():
        words, cues = read(lang, "words"), read(lang, "cues")
        tags, verbs = words["tags"], words["tags"]["ROLL"]
        for listing in (verbs["weak"], cues["feat"]["act"], tags["THEN"]["success"], words["always_mended"]):
            found = dict.fromkeys(entries(listing), False) | found
        plain = (
            verbs["now"],
            verbs["infinitive"],
            cues["roll"]["testing"],
            cues["people"]["challenge"],
            tags["AGAINST"],
        )
        for listing in (*plain, tags["DIE"], tags["PERCENTILE"], *words["typos"].values(), *cues["contest"].values()):
            found |= dict.fromkeys(entries(listing), True)
    return Lexicon(found)


def _listed(lang: str, file: str, section: str) -> dict[str, str]:
    return {entry: key for key, listing in read(lang, file)[section].items() for entry in entries(listing)}


def _cues_of(lang: str, without: tuple[str, ...] = ()) -> dict[str, tuple[str, ...]]:
    cues: dict[str, tuple[str, ...]] = {}
    for (family, name), listing in listings(read(lang, "cues")):
        if family not in without:
            cue = f"{family}:{name}" if family in _QUALIFIED else name
            for entry in entries(listing):
                cues[entry] = (*cues.get(entry, ()), cue)
    return cues


def _value(key: str) -> str | int | float:
    if not key[-1].isdigit():
        return key
    return float(key) if "." in key else int(key)
