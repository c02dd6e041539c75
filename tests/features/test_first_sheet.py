import pytest

from assistant.features.first_sheet.answers import with_answer
from assistant.model.sheet import Sheet

IN_PRIVATE = {"chat": "bruno", "private": True}


@pytest.mark.parametrize(("game", "intent"), [("GURPS", "success_roll"), ("d20", "dice")])
def test_buttons_alone_lead_to_a_sheet_that_rolls(bruno, game, intent):
    bruno.in_private("voglio fare un personaggio")
    said = bruno.in_private("Ysolde")
    for label in (game, "Agile", "Furtività", "Fatto", "Coltello", "Cuoio"):
        said = bruno.press(said, label, **IN_PRIVATE)
    assert (said.facts["name"], said.facts["weapons"]) == ("Ysolde", ["Coltello"])
    assert bruno.in_private("tiro Furtività").intent == intent


def test_from_a_group_the_questions_come_in_private_and_the_sheet_joins_the_table(gm, ada, bruno):
    asked = bruno("voglio fare un personaggio")
    assert "Come si chiama?" in asked.to("user:bruno")
    assert "Come si chiama?" not in asked.text
    for answer in ("si chiama Ysolde", "FO 9, DE 13, IN 12, SA 11", "Cavalcare 12", "Niente", "RD 1"):
        bruno.in_private(answer)
    assert bruno("tiro Cavalcare").facts["effective"] == 12


def test_it_can_be_left_and_taken_up_days_later(table, bruno):
    bruno.in_private("/crea")
    said = bruno.in_private("Ysolde")
    bruno.press(bruno.press(said, "GURPS", **IN_PRIVATE), "Più tardi", **IN_PRIVATE)
    assert bruno.in_private("3d6").intent == "dice"
    table.wait(days=3)
    table.restart()
    assert bruno.in_private("/crea").facts == {"step": "build"}


def test_a_name_that_is_taken_is_asked_for_again(gm, ada, bruno):
    bruno("/crea")
    assert bruno.in_private("Mirtilla").facts == {"step": "name"}


def test_answers_may_come_in_sentences_and_days_apart(table, gm, ada, bruno):
    bruno("/crea")
    for answer in (
        "pensavo di chiamarla Neve",
        "no no, si chiama solo Nives",
        "non è forte, vorrei una ladra",
        "anche arrampicarsi e scassinare",
        "direi che va bene così",
        "usa un arco",
    ):
        assert bruno.in_private(answer).intent == "first_sheet"
        table.wait(days=1)
    facts = bruno.in_private("non porta armatura").facts
    assert (facts["name"], facts["attributes"]["dx"], facts["weapons"], facts["dr"]) == ("Nives", 13, ["Arco"], 0)
    assert facts["traits"].keys() == {"Arrampicarsi", "Scassinare", "Arco"}


def test_what_was_given_is_not_asked_for(bruno):
    for answer in ("/crea", "Lyra", "giochiamo a dnd", "for 8 des 17 cos 12, 21 pf, CA 14", "furtività +7"):
        bruno.in_private(answer)
    assert bruno.in_private("te l'ho detto, stocco +5 1d8+3").facts["armor_class"] == 14


def test_a_question_in_the_middle_is_answered_and_the_step_asked_again(gm, ada, bruno):
    bruno("/crea")
    bruno.in_private("Nives")
    assert "FO è la forza" in bruno.in_private("cosa vogliono dire FO DE IN SA?").text
    said = bruno.in_private("come funziona la schivata?")
    assert said.intent == "rule"
    assert "Com'è Nives?" in said.text


def test_an_unfinished_sheet_is_recalled_shown_and_renamed(gm, ada, bruno):
    bruno("/crea")
    bruno.in_private("Neve")
    assert "non è finita" in bruno("tiro Scassinare 9").text
    assert "non è finita" not in bruno("tiro Scassinare 9").text
    assert bruno("rinomina il personaggio in Nives").facts["event"] == "renamed"
    assert "Com'è Nives?" in bruno.in_private("mostra la mia scheda").text


@pytest.mark.parametrize("request_", ["mostra lo storico", "aiuto", "tiro Scassinare 9", "storico"])
def test_another_request_is_no_name(gm, ada, bruno, request_):
    bruno("/crea")
    assert bruno.in_private(request_).intent != "first_sheet"


def test_an_answer_is_never_taken_for_a_roll(bruno):
    for answer in ("/crea", "Serafina", "d20", "Agile", "Fatto"):
        bruno.in_private(answer)
    for unknown in ("stocco", "frusta"):
        assert bruno.in_private(unknown).facts == {"step": "weapon"}
    assert bruno.in_private("una mazza").facts == {"step": "armor"}
    assert bruno.in_private("Cuoio").facts["weapons"] == ["Mazza"]


def test_any_thing_can_be_the_weapon(bruno):
    for answer in ("/crea", "Serafina", "d20", "Agile", "Fatto"):
        bruno.in_private(answer)
    assert bruno.in_private("con l'ombrello").facts == {"step": "armor"}
    assert bruno.in_private("Cuoio").facts["weapons"] == ["Ombrello"]


@pytest.mark.parametrize("answer", ["è una speziale, quindi Veleni 13", "Furio dice di mettere anche Veleni 13"])
def test_the_words_before_a_skill_are_no_part_of_its_name(answer):
    draft, _ = with_answer("skills", Sheet("Lucrezia", attributes={"iq": 12}), answer, "it")
    assert [(each.name, each.level) for each in draft.traits] == [("Veleni", 13)]


@pytest.mark.parametrize(("game", "question"), [("D&D 5e", "For "), ("GURPS", "FO ")])
def test_the_game_that_the_gm_has_named_is_not_asked_again(table, game, question):
    table.player("gm")("sono il GM")
    table.player("gm")(f"giochiamo a {game}")
    newcomer = table.player("bruno")
    newcomer("/crea")
    said = newcomer.in_private("Ysolde")
    assert said.facts == {"step": "build"}
    assert question.lower() in said.replies[0].text.lower()
