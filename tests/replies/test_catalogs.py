"""Every sentence has a current translation with the same placeholders and markup."""

import re

import pytest
from babel.messages.pofile import read_po

from tools.update_catalogs import ROOT, languages, templates


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(sentence):
    return set(re.findall(r"\{\w+\}", sentence))


def load(language, domain):
    with (ROOT / "locales" / language / "LC_MESSAGES" / f"{domain}.po").open("rb") as file:
        return read_po(file)


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("domain", templates())
class TestCatalog:
    def test_holds_exactly_the_sentences_in_the_code(self, language, domain):
        assert {m.id for m in load(language, domain) if m.id} == {m.id for m in templates()[domain] if m.id}

    def test_every_sentence_is_translated(self, language, domain):
        assert [m.id for m in load(language, domain) if m.id and (m.fuzzy or not all(forms(m.string)))] == []

    def test_placeholders_and_markup_match(self, language, domain):
        for message in load(language, domain):
            if message.id:
                for source, translation in zip(forms(message.id), forms(message.string), strict=True):
                    assert placeholders(translation) == placeholders(source), source
                    assert translation.count("`") == source.count("`"), source
                    assert translation.count("*") % 2 == source.count("*") % 2, source


@pytest.mark.parametrize("language", languages())
def test_domains_agree_on_the_sentences_that_they_share(language):
    seen = {}
    for domain in templates():
        for message in load(language, domain):
            if message.id:
                assert seen.setdefault(message.id, message.string) == message.string
