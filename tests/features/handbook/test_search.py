"""Questions find the right card, or none."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.features.handbook import library
from assistant.features.handbook.answering import decide
from assistant.features.handbook.keywords import read
from assistant.features.handbook.search import search


def card_for(question, lang="it"):
    return decide(question, read(question, lang).lang).card


def labelled(lang):
    """Each line holds the cards or topics that would do, or "-" for a question to decline, and then the question."""
    for path in sorted(Path(__file__).with_name("questions").glob(f"*.{lang}.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            labels, question = line.split(" ", 1)
            yield question, labels.split(",")


@pytest.mark.parametrize("lang", library.languages())
def test_development_questions(lang):
    found = [(question, labels, card_for(question, lang) or "-") for question, labels in labelled(lang)]
    missed = [case for case in found if library.topic_of(case[2]) not in map(library.topic_of, case[1])]
    assert len(found) > 400
    assert len(missed) <= 0.03 * len(found), missed

    pointed = [case for case in found if "." in case[1][0]]
    off_point = [case for case in pointed if case[2] not in case[1]]
    assert len(off_point) <= 0.08 * len(pointed), off_point


@pytest.mark.parametrize(
    ("question", "card"),
    [
        ("come funziona arrampicarsi?", "climbing.basics"),
        ("se sono legato con la corda e sbaglio che succede?", "climbing.rope"),
        ("posso riprovare a aprire la serratura?", "repeated_attempts.until_success"),
        ("who wins if we both fail?", "quick_contest.both_fail"),
        ("how does swimming work", "swimming.basics"),
        ("is it harder to swim with a heavy pack", "swimming.encumbrance"),
        ("per le cose non elencate tiro DE o SA?", "success_roll.unlisted"),
    ],
)
def test_a_broad_topic_answers_the_point_asked(question, card):
    assert card_for(question) == card


@pytest.mark.parametrize(
    "question", ["COS'È L'ABILITÀ EFFETTIVA?", "cos e l abilitaaaa effettivaaa", "cos’e' l’abilita' efettiva 🤔"]
)
def test_spelling_does_not_matter(question):
    assert card_for(question) == "effective_skill.basics"


@pytest.mark.parametrize("question", ["how long can I last without food", "name a retired pirate from a sunny island"])
def test_a_real_word_is_not_taken_for_a_typo(question):
    assert card_for(question) is None


def test_the_story_around_a_question_counts_less_than_the_question():
    assert card_for("The wizard swims the moat and casts a spell. Can I retry the lock?").startswith("repeated")
    assert card_for("We climbed all day. How much mana does the spell cost?") is None


@pytest.mark.parametrize(
    ("question", "card"),
    [
        ("is a nat 20 always a success?", "d20_check.natural_20"),
        ("does GURPS have something like a nat 20?", "critical_success.basics"),
        ("vengo da D&D, qui qual è la CD da superare?", "success_roll.basics"),
    ],
)
def test_a_d20_term_used_as_a_likeness_asks_about_gurps(question, card):
    assert card_for(question) == card


def test_a_question_that_corrects_itself_gets_the_later_rule():
    assert card_for("come funziona il nuoto anzi no la corsa") == "running.basics"


def test_another_game_is_declined_wherever_it_is_named():
    assert card_for("We play Shadowrun. How do criticals work?") is None


def test_a_declined_question_names_the_near_topics():
    finding = search(read("is there a spell for climbing walls?", "en"))
    assert (finding.card, finding.near[0]) == (None, "climbing")


@pytest.mark.parametrize(
    ("question", "likely", "lang"),
    [("drowning?", "it", "en"), ("affogare?", "en", "it"), ("d%?", "it", "it"), ("d%?", "en", "en")],
)
def test_the_words_decide_the_language(question, likely, lang):
    assert read(question, likely).lang == lang


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text())
def test_any_text_gives_a_card_or_none(text):
    assert card_for(text) in (None, *library.cards("it"))
