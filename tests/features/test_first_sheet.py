import pytest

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
