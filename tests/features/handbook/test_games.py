"""Each table gets the rules of its own game."""

import pytest

from assistant.features.handbook import library
from assistant.features.handbook.games import FIFTH_EDITION
from tests.support.table import Table

D20 = "/sheet Lia: AC 15, HP 20, STR 10, DEX 16, CON 12, Rapier +5 1d8+3"
GURPS = "/sheet Ilde: ST 11, DX 12, IQ 11, HT 11, Sword 14 1d+2 cutting"


def seated(sheet, lang="en"):
    table = Table()
    gm, ada = table.player("Gina", lang=lang), table.player("Ada", lang=lang)
    gm("/gm me")
    ada(sheet)
    return gm, ada


def samples(lang):
    cards = {name: card for name, card in library.cards(lang).items() if library.topic_of(name) in FIFTH_EDITION}
    return {question: name for name, card in cards.items() for question in library.questions(card.asks)}


@pytest.mark.parametrize("lang", library.languages())
def test_a_d20_table_gets_the_5e_cards(lang):
    for asker in seated(D20, lang):
        found = {question: asker(question).facts.get("card") for question in samples(lang)}
        assert {question: card for question, card in found.items() if card != samples(lang)[question]} == {}


@pytest.mark.parametrize("lang", library.languages())
def test_a_gurps_table_gets_none_of_them(lang):
    _, ada = seated(GURPS, lang)
    unnamed = [question for question in samples(lang) if "5e" not in question]
    assert [question for question in unnamed if ada(question).facts.get("topic") in FIFTH_EDITION] == []


def test_a_5e_card_says_whose_rule_it_is():
    assert "The usual 5e rule: the GM decides" in seated(GURPS)[1]("what does poisoned do in 5e?").text


def test_a_d20_table_is_told_that_a_rule_is_for_gurps():
    _, ada = seated(D20)
    said = ada("how does a feint work?")
    assert said.intent == "unknown"
    assert "is for GURPS" in said.text
    assert ada.press(said, "Feint").text.startswith("This is a GURPS rule")


@pytest.mark.parametrize("text", ["sono ancora avvelenato?", "tiro salvezza contro morte", "faccio un riposo lungo"])
def test_playing_is_not_asking_for_a_5e_rule(text):
    _, ada = seated(D20)
    ada("perdo 20 pf")
    assert ada(text).intent != "rule"


def test_surviving_at_zero_is_not_denied():
    assert not seated(GURPS)[1]("do I survive at 0 HP?").text.startswith("No")


def test_a_d20_table_gets_no_gurps_feat_for_a_question():
    assert "è di GURPS" in seated(D20)[1]("quanto salto in lungo?").text


@pytest.mark.parametrize(
    ("text", "opening"), [("ma a zero è morto??", "No, a 0 PD"), ("am I dead at 0 HP?", "No, 0 HP")]
)
def test_zero_hit_points_are_not_death(text, opening):
    assert seated(GURPS)[1](text).text.startswith(opening)


@pytest.mark.parametrize(
    "text", ["how does shock work?", "what is DR?", "how do I cast a spell?", "basic lift for ST 9?"]
)
def test_no_phrase_to_try_where_it_is_beside_the_point(text):
    said = Table().player("Ada")(text)
    assert said.intent != "unknown"
    assert "Try:" not in said.text


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("can I cast spells while paralyzed?", "conditions.paralysed"),
        ("posso tirare l'iniziativa?", "fifth_edition.initiative"),
        ("what are the conditions on Lia?", None),
    ],
)
def test_a_rule_is_told_from_a_look_at_the_sheet(text, card):
    assert seated(D20)[1](text).facts.get("card") == card


def test_a_mere_mention_of_5e_does_not_withhold_the_gurps_rule():
    said = Table().player("Ada")("how does overland travel on foot work compared to 5e?")
    assert (said.facts["topic"], said.text.startswith("This is a GURPS rule")) == ("hiking", True)
