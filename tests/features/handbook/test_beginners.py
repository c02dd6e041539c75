"""A newcomer's questions are answered, never acted out, and an order gets no rule."""

from pathlib import Path

import pytest

from tests.support.table import Table

ROWS = [
    line.split("\t") for line in (Path(__file__).parent / "questions/beginners.tsv").read_text("utf-8").splitlines()
]


def attacked():
    table = Table()
    gm, ada = table.player("Gina"), table.player("Ada")
    gm("/gm me")
    ada("/sheet Ilde: ST 11, DX 12, IQ 11, HT 11, Brawling 13, Sword 14 1d+2 cutting, Bow 14 1d impaling")
    gm("/npc Goblin: ST 10, DX 13, HT 12, Spear 12 1d impaling")
    gm("/turns")
    assert gm("/attack Goblin against Ilde", dice=[3, 3, 3]).facts["awaits"] == "defense"
    return gm, ada


@pytest.mark.parametrize("is_in_a_fight", [False, True])
@pytest.mark.parametrize(("expected", "questions"), ROWS, ids=[row[0] for row in ROWS])
def test_a_question_gets_its_card_or_its_help_page(expected, questions, is_in_a_fight):
    ada = attacked()[1] if is_in_a_fight else Table().player("Ada")
    answers = {question: ada(question) for question in questions.split("|")}
    found = {text: said.facts.get("card") or said.facts.get("page") or said.intent for text, said in answers.items()}
    assert {text: each for text, each in found.items() if each != expected} == {}


@pytest.mark.parametrize(
    "text",
    [
        "can I parry claws bare handed?",
        "posso parare con l'arco?",
        "e se schivo?",
        "could I dodge that?",
        "devo parare?",
    ],
)
def test_a_question_leaves_the_defense_due(text):
    _, ada = attacked()
    assert ada.aside(text).intent == "none"
    assert ada(text).intent == "rule"
    assert ada("I dodge", dice=[6, 5, 5]).facts["awaits"] == "damage"


@pytest.mark.parametrize(
    "text", ["can you roll my dodge?", "schivo!", "can I roll Dodge?", "paro. posso poi scappare?"]
)
def test_a_polite_order_is_still_rolled(text):
    assert attacked()[1](text).intent == "success_roll"


@pytest.mark.parametrize(
    "text",
    [
        "perché ho mancato? ho 14 e ho fatto 13",
        "come mai ho fallito se ho fatto 13 su 14?",
        "why did I miss? I rolled 13 and my skill is 14",
        "how come that's a miss, 13 is under 14",
    ],
)
def test_doubting_ones_own_roll_explains_it(ada_alone, text):
    ada_alone("roll Bow 14 -2", dice=[6, 3, 4])
    assert ada_alone(text).intent == "why"


@pytest.fixture
def ada_alone():
    return Table().player("Ada")


@pytest.mark.parametrize(
    "text",
    [
        "can you remind me how Luck works?",
        "what are the stats on my gun?",
        "che statistiche ha la mia spada?",
        "ci ricordi come funziona Fortuna?",
    ],
)
def test_luck_and_stats_are_not_always_the_dices(text):
    assert attacked()[1](text).intent != "stats"


@pytest.mark.parametrize(
    "text",
    [
        "hello, I'm the GM, we're playing GURPS 4th ed. how do we get started?",
        "ciao, stasera faccio io il master. giochiamo a d&d 5e",
        "buonasera! il master sono io, da dove si comincia?",
        "hi there, I'll be the DM for this lot",
    ],
)
def test_a_greeting_takes_the_vacant_role(ada_alone, text):
    said = ada_alone(text)
    assert (said.intent, said.facts["gm"]) == ("gm", "Ada")
    assert "GURPS" in said.text


@pytest.mark.parametrize(
    "text",
    [
        "non sono io il master, come si comincia?",
        "if I'm the GM, what do I do?",
        "se faccio io il master cosa cambia?",
        "ciao, ma sono io il master?",
    ],
)
def test_a_doubt_takes_no_role(ada_alone, text):
    ada_alone(text)
    assert ada_alone("/gm").facts["gm"] is None


@pytest.mark.parametrize(
    "text",
    ["usiamo il sistema d20, D&D", "usiamo d20", "we're playing D&D", "can we use d20?", "stasera si gioca a GURPS"],
)
def test_naming_the_game_is_told_that_sheets_decide(ada_alone, text):
    assert ada_alone(text).intent == "help"


@pytest.mark.parametrize(
    "text",
    [
        "arrange 300 seats for the three of them",
        "la corda da 15 metri resta appesa al pozzo",
        "metti 7 torce diviso 2 da parte",
    ],
)
def test_an_order_gets_no_rule(text):
    said = attacked()[0](text)
    assert said.intent == "unknown"
    assert not any(button.text.startswith(("/rule", "/regola")) for button in said.replies[0].buttons)


@pytest.mark.parametrize("text", ["usa d20+3", "I'm the GM, roll 3d6"])
def test_dice_beside_those_words_are_rolled(ada_alone, text):
    assert ada_alone(text).intent == "dice"


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("ciao a tutti, sono Ada e sono nuova qui", "help"),
        ("grazie mille, sei stato gentilissimo", "courtesy"),
        ("hi bot, how are you?", "courtesy"),
    ],
)
def test_a_longer_courtesy_is_returned(text, intent):
    assert attacked()[1](text).intent == intent


@pytest.mark.parametrize("text", ["sono ancora arrabbiata?", "puoi cambiare il colore dei messaggi?"])
def test_only_a_question_on_the_rules_invites_a_ruling(text):
    assert "/nuovaregola" not in attacked()[1](text).text


def test_a_rules_question_from_a_new_gm_is_answered_and_takes_no_role(table):
    ada = table.player("Ada")
    assert ada("faccio il master da due settimane: chi vince se falliamo tutti e due?").intent == "rule"
    assert ada("/gm").facts["gm"] is None
