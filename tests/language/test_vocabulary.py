"""The vocabularies and the code that reads them agree."""

import re
from collections import Counter
from pathlib import Path

import pytest

import assistant.language.game
from assistant.language.scanner import scan
from assistant.language.vocabulary import entries, languages, listings, read

SOURCE = "".join(
    path.read_text(encoding="utf-8") for path in Path(assistant.language.game.__file__).parent.rglob("*.py")
)
# Their members are values of the rules core, which the readers pass on without naming them.
PASSED_ON = {"surface", "terrain", "way", "encumbrance"}


def test_entries_expand_choices_and_fold_spelling():
    assert entries("tir(o|a(|mi)), Più\nd'oro") == ("tiro", "tira", "tiro", "tirami", "piu", "d oro")


@pytest.mark.parametrize("lang", languages())
class TestEachLanguage:
    def test_has_the_same_cues_and_skills_as_the_first(self, lang):
        for file in ("cues", "skills"):
            own, first = ({p for p, _ in listings(read(each, file)) if p[0] != "doubtful"} for each in (lang, "it"))
            assert own == first

    def test_no_entry_has_two_tags(self, lang):
        tagged = {
            (entry, path) for path, listing in listings(read(lang, "words")["tags"]) for entry in entries(listing)
        }
        assert [entry for entry, count in Counter(entry for entry, _ in tagged).items() if count > 1] == []

    def test_every_entry_can_occur_in_a_message(self, lang):
        lists = [*listings(read(lang, "words")["tags"]), *listings(read(lang, "cues")), *listings(read(lang, "skills"))]
        written = {entry for _, listing in lists for entry in entries(listing)}
        assert [entry for entry in written if " ".join(token.word for token in scan(entry)) != entry] == []


def test_every_cue_is_used_by_a_reader():
    names = {name for (family, name), _ in listings(read("it", "cues")) if family not in PASSED_ON}
    assert {name for name in names if not re.search(rf'"(feat:)?{name}"', SOURCE)} == set()
