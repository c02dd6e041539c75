"""Questions, house rules and a GM's own cards, through the whole assistant."""

import pytest

from assistant.limits import NAME_CHARACTERS, OWN_CARD_CHARACTERS, OWN_CARDS
from tests.support.table import Table

LUCK = "Una volta a serata puoi spendere un gettone per ritirare i dadi."


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path)


@pytest.fixture
def gm(table):
    gm = table.player("Gina")
    gm("sono il GM")
    return gm


@pytest.fixture
def ada(table):
    return table.player("Ada")


def test_the_answer_comes_first_then_the_rule_and_a_phrase_to_try(ada):
    assert ada("come funziona un confronto rapido?").text.splitlines()[-1].startswith("Prova: confronto")
    said = ada("la corda mi salva se cado?")
    answer, rule = said.text.splitlines()
    assert (said.intent, said.facts) == ("rule", {"topic": "climbing", "card": "climbing.rope"})
    assert answer.startswith("Se sei legato")
    assert rule == "📖 Arrampicarsi › La corda di sicurezza"


def test_a_button_opens_a_related_card(ada):
    assert ada.press(ada("how does climbing work?"), "Ladders").facts["card"] == "climbing.ladder"


def test_the_reply_is_in_the_language_of_the_question_unless_the_table_has_one(ada):
    assert [ada(question).lang for question in ("drowning?", "affogare?")] == ["en", "it"]
    ada("/lingua it")
    assert "Affogare" in ada("how does drowning work?").text


@pytest.mark.parametrize("name", ["Salto in lungo", "long JUMP", "jumping.long", "quanto salto in lungo"])
def test_a_card_opens_by_any_of_its_names(ada, name):
    assert ada(f"/regola {name}").facts["card"] == "jumping.long"


@pytest.mark.parametrize(("word", "card"), [("corda", "climbing.rope"), ("confronto", "quick_contest.basics")])
def test_a_card_opens_by_a_word_of_its_title(ada, word, card):
    assert ada(f"/regola {word}").facts["card"] == card


def test_the_list_has_the_topics_and_the_cards_of_the_table(gm):
    gm(f"/nuovaregola Fortuna: {LUCK}")
    said = gm("/regola")
    assert said.intent == "rules"
    assert "Confronto Rapido" in said.text
    assert "Regole di questo tavolo: Fortuna" in said.text


def test_what_is_not_covered_is_declined_with_a_near_topic_that_opens(ada):
    said = ada("c'è un incantesimo per nuotare?")
    assert said.intent == "unknown"
    assert ada.press(said, "Nuotare").facts["card"] == "swimming.basics"


@pytest.mark.parametrize(
    ("option", "question", "usual", "variant"),
    [
        ("no sprint", "how does sprinting work?", "add 20%", "no extra speed"),
        ("no hiking", "how does hiking work?", "10 × Move km", "skips the hiking rules"),
        ("naturals", "is a natural 20 always a success?", "not a success by itself", "always succeeds here"),
    ],
)
def test_answers_follow_the_house_rules(gm, option, question, usual, variant):
    assert usual in gm(question).text
    gm(f"/options {option} on")
    text = gm(question).text
    assert variant in text
    assert "as this table plays it" in text
    assert usual not in text


@pytest.mark.parametrize("question", ["come funziona la fortuna?", "a cosa servono i gettoni?", "/regola fortuna"])
def test_questions_find_a_card_of_the_table_after_a_restart(table, gm, ada, question):
    gm(f"nuova regola Fortuna: {LUCK}")
    table.restart()
    said = ada(question)
    assert said.facts == {"topic": "table", "card": "Fortuna"}
    assert said.text.startswith(LUCK)


def test_a_card_of_the_table_leaves_other_questions_and_other_tables_alone(table, gm, ada):
    gm(f"/nuovaregola Fortuna: {LUCK}")
    assert ada("quanti dadi tiro per una prova?").facts["topic"] == "success_roll"
    assert ada("quanto costa una spada?").intent == "unknown"
    assert table.player("Bea", chat="other")("come funziona la fortuna?").intent == "unknown"


def test_a_card_is_found_by_a_title_that_the_handbook_would_ignore(gm):
    gm("/nuovaregola Locande: una stanza costa due monete")
    assert gm("che regole ci sono per la locanda?").facts["card"] == "Locande"


def test_a_card_of_the_table_overrules_the_handbook_and_offers_it(gm, ada):
    gm("/nuovaregola Critici: un critico raddoppia i danni")
    said = ada("come funzionano i critici?")
    assert said.facts["topic"] == "table"
    assert ada.press(said, "Successo critico").facts["topic"] == "critical_success"


def test_rewriting_and_removing_quote_the_text_that_is_gone(gm):
    gm("/nuovaregola Fortuna: prima *versione*")
    assert "prima *versione*" in gm("/nuovaregola FORTUNA: seconda versione").text
    assert "seconda versione" in gm("/togliregola fortuna").text
    assert gm("/togliregola fortuna").facts == {"reason": "no_such_card"}


def test_only_the_gm_changes_cards(gm, ada):
    gm(f"/nuovaregola Fortuna: {LUCK}")
    assert [ada(text).intent for text in ("/nuovaregola Fortuna: sempre", "/togliregola Fortuna")] == ["refused"] * 2
    assert ada("/regola Fortuna").text.startswith(LUCK)


@pytest.mark.parametrize(
    ("card", "reason"),
    [
        ("🎲🎲: testo", "incomplete"),
        ("a" * (NAME_CHARACTERS + 1) + ": testo", "long_title"),
        ("Lunga: " + "a" * (OWN_CARD_CHARACTERS + 1), "long_body"),
    ],
)
def test_a_bad_card_is_refused_with_its_cause(gm, card, reason):
    assert gm(f"/nuovaregola {card}").facts == {"reason": reason}


def test_a_full_table_can_still_rewrite_a_card(gm):
    for number in range(OWN_CARDS):
        gm(f"/nuovaregola Regola {number}: testo")
    assert gm("/nuovaregola Altra: testo").facts == {"reason": "too_many"}
    assert gm("/nuovaregola Regola 0: nuovo testo").facts["change"] == "replaced"


def test_linking_and_unlinking_lose_no_card(table, gm):
    bea = table.player("Bea", chat="other", admin=True)
    for player, body in ((gm, "di Gina"), (bea, "di Bea")):
        player(f"/nuovaregola Fortuna: {body}")
        player("/nuovaregola Pizza: paga chi arriva tardi")
    command = next(span.text for span in gm("/collega").replies[1].spans if "collega " in span.text)
    for step in (command, "/scollega"):
        bea(step)
        for player in (gm, bea):
            assert ": Fortuna · Fortuna 2 · Pizza\n" in player("/regola").text
            assert {player(f"/regola {title}").text.splitlines()[0] for title in ("Fortuna", "Fortuna 2")} == {
                "di Gina",
                "di Bea",
            }
