"""The cards and word lists are whole, alike in every language, and true to what the assistant does."""

import re
from pathlib import Path
from typing import get_args

import pytest

from assistant.features.handbook import library
from assistant.features.handbook.answering import decide
from assistant.features.handbook.filling import filled
from assistant.features.handbook.games import FIFTH_EDITION, holds_in_d20
from assistant.features.handbook.given import DEFINITION
from assistant.features.handbook.keywords import read, tokens
from assistant.features.handbook.points import BY_LIKENESS, NOT_COVERED, every_d20_point, every_page, every_point
from assistant.features.handbook.search import every, search
from assistant.features.handbook.sums import SUMS
from assistant.features.help.values import Page
from assistant.model.names import fold
from assistant.model.result import HouseRules
from tests.support.table import Table

SOURCES = Path(__file__).parents[4] / "shared" / "sources"
INTERFACE_TOPICS = """success_roll when_to_roll secret_roll modifiers effective_skill margin critical_success
    critical_failure repeated_attempts quick_contest margin_of_victory regular_contest climbing running hiking swimming
    jumping throwing lifting dice_notation rounding multiplying d20_check"""
FIGHTERS = {
    "en": (
        "npc Orc: ST 12, DX 11, HT 11",
        "sheet Mirtilla: ST 11, DX 12, IQ 11, HT 11, Sword 14 1d+2 cutting, Bow 13 1d impaling",
    ),
    "it": (
        "png Orco: FO 12, DE 11, SA 11",
        "scheda Mirtilla: FO 11, DE 12, IN 11, SA 11, Spada 14 1d+2 da taglio, Arco 13 1d da punta",
    ),
}
every_language = pytest.mark.parametrize("lang", library.languages())


def runs_of(text, length):
    words = fold(text).split()
    return {tuple(words[start : start + length]) for start in range(len(words) - length + 1)}


def test_languages_have_the_same_cards_and_house_variants():
    shapes = [[(name, set(card.house)) for name, card in library.cards(lang).items()] for lang in library.languages()]
    assert len(shapes) >= 2
    assert all(shape == shapes[0] for shape in shapes)


@every_language
def test_every_topic_has_an_overview_and_every_card_a_topic(lang):
    topics = library.outline().topics
    assert set(INTERFACE_TOPICS.split()) <= set(topics)
    assert {library.topic_of(name) for name in library.cards(lang)} == set(topics)
    assert {library.overview(topic) for topic in topics} <= set(library.cards(lang))
    assert {other for topic in topics.values() for other in topic.related} <= set(topics)


@every_language
def test_variants_name_real_house_rules(lang):
    assert {option for card in library.cards(lang).values() for option in card.house} == set(
        HouseRules.__struct_fields__
    ) - {"pf_is_hp"}


@every_language
def test_cues_use_only_concepts_that_the_language_has_words_for(lang):
    used = {concept for cue in every() for concept in cue.unwanted.union(*cue.wanted)}
    assert used - {*library.outline().symbols, *library.words(lang).concepts} == set()


@every_language
def test_points_name_real_cards_and_terms(lang):
    listed = library.terms(lang)
    known = {
        *listed.terms,
        *library.points().families,
        "#",
        "#modifier",
        DEFINITION,
        *(f"#{name}" for name in listed.quantities),
    }
    assert {
        term
        for point in (*every_point(), *every_d20_point(), *every_page())
        for term in point.unwanted.union(*point.wanted)
    } - known == set()
    assert set(library.points().glossary.split()) <= known
    assert {point.card for point in every_d20_point()} <= set(filter(holds_in_d20, library.cards(lang)))
    assert {page.card for page in every_page()} <= set(get_args(Page))
    assert {point.card for point in every_point()} - {*library.cards(lang)} == {NOT_COVERED, BY_LIKENESS}


@every_language
def test_every_sum_has_lines_to_show_it_and_every_cued_overview_is_searched(lang):
    cards = library.cards(lang)
    assert {name for name, card in cards.items() if card.worked} == set(SUMS)
    assert all(
        library.overview(name) in library.ranked_cards(lang)
        for name, topic in library.outline().topics.items()
        if topic.cues
    )


def test_languages_quote_the_same_figures():
    def fields(card):
        return set(re.findall(r"\{(\w+)", " ".join((card.answer, *card.worked))))

    first, *others = map(library.cards, library.languages())
    assert [name for cards in others for name in cards if fields(cards[name]) != fields(first[name])] == []


@every_language
def test_entries_are_written_as_questions_are_read(lang):
    words = library.words(lang)
    articles = set(library.entries(words.articles))
    outside = [listed for subjects in words.outside.values() for listed in subjects.values()]
    for entry in library.entries(",".join((words.ignored, *words.concepts.values(), *outside))):
        assert tokens(entry.replace("#", "0")) == entry.replace("#", "0").split() != []
        assert len([word for word in entry.split() if word not in articles]) >= (2 if " " in entry else 1), entry


@every_language
def test_every_sample_question_finds_its_own_card(lang):
    expected = {
        question: name
        for name, card in library.cards(lang).items()
        for question in library.questions(card.asks)
        if library.topic_of(name) not in FIFTH_EDITION
    }
    found = {question: decide(question, lang).card or "" for question in expected}
    # An overview's question may get one of its finer points.
    astray = {
        question: card
        for question, card in found.items()
        if expected[question] not in (card, library.overview(library.topic_of(card)))
    }
    assert astray == {}


@every_language
def test_likeness_leaves_alone_what_it_is_not_for(lang):
    questions = library.questions(library.words(lang).unanswered)
    assert [question for question in questions if search(read(question, lang)).card] == []


@every_language
def test_every_phrase_to_try_is_played_and_changes_no_sheet(lang):
    failed = {}
    for card in filter(lambda card: card.example, library.cards(lang).values()):
        ada = Table().player("Ada", lang=lang)
        ada("/gm me")
        ada(FIGHTERS[lang][0])
        ada(FIGHTERS[lang][1])
        sheet = ada("/sheet").facts
        said = ada(card.example)
        if ada("/sheet").facts != sheet:
            failed[card.example] = said
        if said.intent in ("clarify", "refused", "unknown", "none", "rule") and "total" not in said.facts:
            failed[card.example] = said
    assert failed == {}


@every_language
def test_every_card_opens_by_its_title_and_its_buttons_fit(lang):
    ada = Table().player("Ada")
    ada(f"/language {lang}")
    for name, card in library.cards(lang).items():
        said = ada(f"/rule {card.title}")
        assert said.facts.get("card") == name, card.title
        assert len(said.text) < 450
        assert 1 <= len(said.replies[0].buttons) <= 3
        assert all(len(button.text.encode()) <= 64 for button in said.replies[0].buttons)


@pytest.mark.skipif(not SOURCES.is_dir(), reason="the rules texts are not beside the checkout")
def test_no_answer_borrows_the_wording_of_the_sources():
    theirs = runs_of(" ".join(path.read_text(encoding="utf-8") for path in SOURCES.iterdir()), 8)
    answers = [
        filled(answer, "it") for card in library.cards("it").values() for answer in (card.answer, *card.house.values())
    ]
    assert [answer for answer in answers if runs_of(answer, 8) & theirs] == []
