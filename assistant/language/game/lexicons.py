"""The vocabulary of game phrases, gathered for a message in one language."""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeAlias

from assistant.language.vocabulary import Lexicon, entries, languages, listings, read

Tag: TypeAlias = tuple[str, Any]

# Cue families whose members exclude one another: the longest entry decides ("foresta fitta" is not "foresta").
CHOICES = ("surface", "terrain", "way", "encumbrance")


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
        self.typos: dict[str, str] = {}
        tags: dict[str, Tag] = {}
        cues: dict[str, tuple[str, ...]] = {}
        for other in sorted(languages(), key=lambda other: other == lang):
            skip = frozenset() if other == lang else self.common
            tags |= {e: tag for e, tag in tags_of(other) if other == lang or (e not in skip and tag[0] != "ARTICLE")}
            cues |= {entry: names for entry, names in _cues_of(other, other == lang).items() if entry not in skip}
            self.typos |= {
                typo: word for word, typos in read(other, "words")["typos"].items() for typo in entries(typos)
            }
        own_tags = dict(tags_of(lang))
        self.doubtful_names = {
            name: key
            for other in languages()
            for key, names in read(other, "skills")["doubtful"].items()
            for name in entries(names)
            if other == lang or not (name in own_tags or name in self.common)
        }
        skills = {entry: key for entry, (tag, key) in tags_of(lang) if tag == "SKILL"}
        self.verbs_that_are_skills = {entry: key for entry, key in skills.items() if tags[entry][0] == "ROLL"}
        self.tags = Lexicon(tags)
        self.cues = Lexicon(cues)


@cache
def vocabulary(lang: str) -> Vocabulary:
    return Vocabulary(lang)


def tags_of(lang: str) -> Iterator[tuple[str, Tag]]:
    """Later entries win: "lancia" is a verb before it is a spear."""
    for (section, key), listing in listings(read(lang, "skills")):
        if section != "doubtful":
            yield from ((entry, ("SKILL", key)) for entry in entries(listing))
    words = read(lang, "words")
    for (tag, *keys), listing in listings({**words["tags"], "NUMBER": words["numbers"]}):
        values = tuple(map(_value, keys))
        meaning = (tag, values if len(values) > 1 else values[0] if values else None)
        yield from ((entry, meaning) for entry in entries(listing))


@cache
def openers() -> frozenset[str]:
    """One of these words is in every request that is answered without being addressed, bar pure notation."""
    words: set[str] = set()
    for lang in languages():
        own, cues = read(lang, "words"), read(lang, "cues")
        lists = [*own["tags"]["ROLL"].values(), *own["typos"].values(), *cues["contest"].values()]
        for listing in (*lists, cues["feat"]["act"], cues["people"]["challenge"]):
            words.update(max(entry.split(), key=len) for entry in entries(listing))
    return frozenset(words)


def _cues_of(lang: str, own: bool) -> dict[str, tuple[str, ...]]:
    cues: dict[str, tuple[str, ...]] = {}
    for (family, name), listing in listings(read(lang, "cues")):
        if not own and family in ("mood", "people"):
            continue
        cue = f"{family}:{name}" if family in CHOICES or family == "feat" else name
        for entry in entries(listing):
            cues[entry] = (*cues.get(entry, ()), cue)
    return cues


def _value(key: str) -> str | int | float:
    if not key[-1].isdigit():
        return key
    return float(key) if "." in key else int(key)
