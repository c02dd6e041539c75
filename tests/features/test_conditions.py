"""Named modifiers."""

import pytest


@pytest.fixture(autouse=True)
def darkness(gm):
    assert gm.aside("condizione buio -5").facts["conditions"] == {"buio": -5}


def test_a_condition_applies_by_name_after_a_restart(table, ada):
    table.restart()
    assert "Scassinare 14 −5 (buio) → 9" in ada.aside("tiro Scassinare al buio").text
    assert ada("tiro Scassinare").facts["effective"] == 14


@pytest.mark.parametrize("scene_wide", [False, True])
@pytest.mark.parametrize(
    ("phrase", "effective"),
    [
        ("tiro Scassinare al buio", 9),
        ("tiro Scassinare al BUIO -3", 11),
        ("tiro Scassinare 12 al buio", 7),
        ("tiro Scassinare nel buio pesto", 5),
        ("che probabilità ho con Scassinare al buio?", 9),
    ],
)
def test_a_condition_never_counts_twice(ada, gm, scene_wide, phrase, effective):
    gm("condizione buio pesto -9")
    if scene_wide:
        gm("attiva condizione buio")
    assert ada(phrase).facts["effective"] == effective


def test_a_condition_that_is_denied_does_not_apply(ada, gm):
    gm("condizione torcia +2")
    assert ada("tiro Scassinare senza torcia").facts["effective"] == 14


def test_a_condition_counts_once_across_a_question(gm, bruno):
    gm("attiva condizione buio")
    bruno("tiro Scassinare al buio")
    assert bruno("12").facts["effective"] == 7


def test_a_scene_wide_condition_reaches_every_check_but_not_plain_dice(ada, bruno, gm):
    gm("attiva condizione buio")
    assert ada("confronto rapido DE 12 contro DE 14").facts["effective"] == [7, 9]
    assert ada("d20+5 contro 15").facts["modifier"] == 0
    assert bruno("tiro iniziativa +2").facts["modifier"] == 2
    assert "−5 (buio)" in ada("scalo un albero di 3 m").text
    assert ada("2d+1", dice=[3, 3]).facts["total"] == 7
    gm("disattiva condizioni")
    assert [ada(f"tiro Scassinare{where}").facts["effective"] for where in ("", " al buio")] == [14, 9]


def test_changing_deleting_and_undoing(ada, gm):
    gm("attiva condizione buio")
    assert gm("condizione buio -7").facts["scene_wide"] == ["buio"]
    gm("elimina condizione buio")
    assert ada("tiro Scassinare al buio").facts["effective"] == 14
    gm("/annulla")
    assert ada("/condizioni").text == "🌫 Condizioni\n• buio −7 · attiva su tutta la scena"


def test_no_value_is_invented(gm):
    assert gm("attiva condizione nebbia").facts["cause"] == "condition_value"
