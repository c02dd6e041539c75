"""Each language's table.toml fits the grammar and the code, so that a new language needs neither changed."""

import re
from importlib.resources import files

import pytest

import grammar
from assistant.features.help.commands import EXAMPLES
from assistant.language.scanner import scan
from assistant.language.table import read_table_message
from assistant.language.table.phrases import FORMS
from assistant.language.table.words import words_of
from assistant.language.vocabulary import entries, languages, read
from tests.support.context import context

GRAMMAR = files(grammar).joinpath("table.lark").read_text(encoding="utf-8")


def test_every_kind_of_phrase_has_its_function():
    kinds = re.search(r"^\?phrase:(.*?)\n\n", GRAMMAR, re.MULTILINE | re.DOTALL)[1]
    assert set(re.findall(r"\w+", kinds)) == set(FORMS)


@pytest.mark.parametrize("lang", languages())
class TestVocabulary:
    def test_names_every_command(self, lang):
        assert set(read(lang, "table")["commands"]) == set(EXAMPLES)

    def test_no_command_name_means_something_else_in_another_language(self, lang):
        ours, *_ = named = [
            {name: command for command, names in read(other, "table")["commands"].items() for name in entries(names)}
            for other in (lang, *languages())
        ]
        assert [name for theirs in named for name in ours if theirs.get(name, ours[name]) != ours[name]] == []

    def test_uses_only_the_grammars_tags(self, lang):
        declared = set(" ".join(re.findall(r"^%declare (.*)", GRAMMAR, re.MULTILINE)).split())
        assert {tag for tags in words_of(lang).tags.meanings.values() for tag in tags} <= declared

    def test_every_fixed_phrase_is_heard(self, lang):
        words = words_of(lang)
        said = {**words.addressed_phrases, **words.phrases}
        busy = context(is_gm=True, turn_order_runs=True, awaits_answer=True)
        assert [each for each in said if not read_table_message(each, scan(each), addressed=True, context=busy)] == []
