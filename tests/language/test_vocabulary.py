"""The vocabularies, the grammar and the code agree, so that a new language needs neither of the others changed."""

import re
from collections import Counter
from pathlib import Path

import pytest

from assistant import catalog
from assistant.language.lexicon import entries, keyed, languages, listings, read
from assistant.language.scanner import scan

ROOT = Path(__file__).parents[2]
SOURCE = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("assistant/**/*.py"))
GRAMMAR = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("grammar/*.lark"))


def keys(lang, *sections):
    return {path for section in sections for path, _ in listings(read(lang)[section])}


def test_entries_expand_choices_and_fold_spelling():
    assert entries("tir(o|a(|mi)), Più\nd'oro") == ("tiro", "tira", "tiro", "tirami", "piu", "d oro")


def test_every_command_has_a_name_and_means_one_thing_in_all_languages():
    named = {(name, command) for lang in languages() for name, command in keyed(lang, "commands").items()}
    assert {command for _, command in named} == set(catalog.READER.commands)
    assert len(dict(named)) == len(named)


@pytest.mark.parametrize("lang", languages())
class TestEachLanguage:
    @pytest.mark.parametrize("sections", [("terms", "cues"), ("skills",), ("attributes",), ("d20",)], ids=str)
    def test_has_the_same_keys_as_the_first(self, lang, sections):
        assert keys(lang, *sections) == keys("it", *sections)

    def test_no_entry_has_two_tags(self, lang):
        tagged = {(entry, path) for path, listing in listings(read(lang)["tags"]) for entry in entries(listing)}
        assert [entry for entry, count in Counter(entry for entry, _ in tagged).items() if count > 1] == []

    @pytest.mark.parametrize("section", ["tags", "terms", "cues", "skills", "words", "phrases", "addressed_phrases"])
    def test_every_entry_can_occur_in_a_message(self, lang, section):
        written = {entry for _, listing in listings(read(lang)[section]) for entry in entries(listing)}
        assert [entry for entry in written if " ".join(token.word for token in scan(entry)) != entry] == []

    def test_every_terminal_is_in_a_form_or_in_the_code(self, lang):
        assert [name for name, *_ in keys(lang, "words") if not re.search(rf"\b{name}\b", GRAMMAR + SOURCE)] == []

    def test_every_set_phrase_has_a_meaning(self, lang):
        meant = {key for feature in catalog.FEATURES for key in feature.reading.phrases}
        assert {key for (key,) in keys(lang, "phrases", "addressed_phrases")} <= meant
