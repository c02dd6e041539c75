"""The table's own random lists."""

import pytest

from assistant.limits import LIST_ROW_CHARACTERS, LIST_ROWS, LISTS
from tests.support.looking import all_that_is_read

ENCOUNTERS = "/lista incontri: 1-3 lupi; 4-6 banditi"
HALVES = [(1, 3, "lupi"), (4, 6, "banditi")]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (ENCOUNTERS, HALVES),
        ("nuova lista Incontri: 1–3: lupi, 4 - 6 banditi", HALVES),
        ("/lista incontri (1d6)\n\n1-3\tlupi\n\n4-6\tbanditi\n", HALVES),
        ("/list incontri\n| d6 | Chi |\n|---|---|\n| 1-3 | lupi |\n| 4-6 | banditi |", HALVES),
        ("/lista incontri: lupi, orsi, nessuno?", [(1, 1, "lupi"), (2, 2, "orsi"), (3, 3, "nessuno?")]),
        ("/lista incontri: 3 lupi; 2 orsi", [(1, 1, "3 lupi"), (2, 2, "2 orsi")]),
        ("/lista incontri\n1. 1d4 lupi, affamati\n2. 2 orsi", [(1, 1, "1d4 lupi, affamati"), (2, 2, "2 orsi")]),
        ("/lista incontri: 01-90 nulla; 91-00 drago", [(1, 90, "nulla"), (91, 100, "drago")]),
    ],
)
def test_a_list_is_typed_or_pasted(gm, text, rows):
    assert gm.aside(text).facts["event"] == "kept"
    assert [tuple(row.values()) for row in gm("/lista incontri").facts["rows"]] == rows


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("1-2 lupi; 4-6 orsi", "gap"),
        ("1-4 lupi; 4-6 orsi", "overlap"),
        ("1-3 lupi; orsi", "unnumbered"),
        ("0-3 lupi; 4-9 orsi", "no_dice"),
        ("1-3 lupi; 4-999999999 orsi", "no_dice"),
        ("lupi", "few_rows"),
        ("a;" * (LIST_ROWS + 1), "many_rows"),
        ("a; " + "b" * (LIST_ROW_CHARACTERS + 1), "long_row"),
    ],
)
def test_a_list_that_cannot_be_rolled_is_refused(gm, rows, cause):
    assert gm(f"/lista incontri: {rows}").facts["cause"] == cause
    assert gm("/liste").facts["names"] == []


def test_lists_are_bounded_and_the_gms_to_keep(ada, gm):
    assert ada(ENCOUNTERS).facts["cause"] == "not_gm"
    for number in range(LISTS):
        gm(f"/lista l{number}: a; b")
    assert gm(ENCOUNTERS).facts["cause"] == "too_many_lists"
    assert ada("/lista elimina l1").facts["cause"] == "not_owner"


@pytest.mark.parametrize(
    "text", ["/pesca INCONTRI", "pesca dagli incontri", "tiro sulla tabella incontri", "roll on the incontri table"]
)
def test_anyone_draws(ada, gm, text):
    gm(ENCOUNTERS)
    assert ada.aside(text, dice=[4]).facts == {"name": "incontri", "total": 4, "entry": "banditi"}


@pytest.mark.parametrize("text", ["pesco dal mazzo", "lista della spesa: 1 pane; 2 uova", "pesca incontri strani"])
def test_talk_draws_nothing(gm, text):
    gm(ENCOUNTERS)
    assert gm.aside(text).intent == "none"


def test_a_list_from_3_to_18_takes_three_dice(gm):
    gm("/lista meteo: 3-10 sole; 11-18 pioggia")
    assert gm("/pesca meteo", dice=[6, 4, 1]).text.endswith("meteo (3d6): 6 + 4 + 1 = 11\npioggia")


def test_a_draw_is_a_roll_that_outlasts_its_list(table, gm):
    gm(ENCOUNTERS)
    gm("/pesca incontri", dice=[1])
    assert gm("/ancora", dice=[6]).facts["entry"] == "banditi"
    gm("elimina la lista incontri")
    table.restart()
    assert [roll["entry"] for roll in gm("/storico").facts["rolls"]] == ["lupi", "banditi"]
    assert gm("/pesca incontri").facts["cause"] == "no_list"
    gm("/annulla")
    assert gm("/pesca incontri").intent == "draw"


@pytest.mark.parametrize(
    "text", ["/pesca incontri in segreto", "/segreto pesca incontri", "secretly draw from incontri"]
)
def test_a_secret_draw_waits_to_be_revealed(gm, text):
    gm(ENCOUNTERS)
    said = gm(text, dice=[1])
    assert ("lupi" in said.text, "lupi" in said.to("user:gina")) == (False, True)
    assert "lupi" in gm("/rivela").text


def test_a_list_made_in_private_shows_only_what_its_author_draws(ada, gm):
    gm.in_private(ENCOUNTERS)
    assert (gm("/liste").facts["names"], "banditi" in gm("/lista incontri").text) == ([], False)
    drawn = gm("/pesca incontri", dice=[1])
    assert "lupi" in drawn.text
    for text in ("/pesca incontri", "/lista incontri", "/ancora", "anch'io", "/perche", "/storico", "/esporta"):
        replies = [*ada(text, reply_to=drawn, dice=[6]).replies, *ada.in_private(text, dice=[6]).replies]
        assert "banditi" not in all_that_is_read(replies), text


def test_linked_tables_keep_both_lists_of_a_name(table, gm):
    cleo = table.player("Cleo", chat="den", admin=True)
    gm(ENCOUNTERS)
    cleo("/lista incontri: orsi; draghi")
    cleo(f"/collega {gm('/collega').facts['code']}")
    assert cleo("/liste").facts["names"] == ["incontri", "incontri 2"]
