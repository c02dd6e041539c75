"""The history, explanations, repeats, corrections and exports."""

import csv
import io
import json

import pytest

from assistant import File
from tests.support.looking import history

OF_THE_SHEET = ("name", "fp_change", "hp_change", "awaits")
ROLLS = [
    "tiro Scassinare 9 al buio -5",
    "4d6kh3+2",
    "d20+5 contro CD 15",
    "confronto rapido DE 12 contro DE 14",
    "braccio di ferro FO 13 contro FO 11",
    "ritento Scassinare 9 fino a 5 volte",
    "tiro Spada 14, se colpisco 2d+1",
    "nuoto per 20 minuti, Nuotare 10, SA 11",
    "scalo un muro di pietra di 10 m con Arrampicarsi 12",
]


@pytest.mark.parametrize("phrase", ROLLS)
def test_a_roll_is_remembered_and_explained_as_it_fell(table, ada, phrase):
    said = ada(phrase)
    table.restart()
    rolled = {key: value for key, value in said.facts.items() if key not in OF_THE_SHEET}
    assert history(ada) == [{"number": 1, "given": False, **rolled}]
    assert ada("perché?", reply_to=said).facts == rolled


def test_questions_and_refusals_are_not_history(ada):
    ada("che probabilità ho con 12 a -3?")
    ada("tiro Scassinare 5 -4")
    assert history(ada) == []


def test_a_roll_keeps_the_rules_and_the_sheet_of_its_time(ada):
    ada("/opzioni naturali on")
    natural, skill = ada("d20 contro CD 25", dice=[20]), ada("tiro Scassinare")
    ada("/opzioni naturali off")
    ada("scheda Mirtilla: Scassinare 8")
    assert ada("/perche", reply_to=natural).facts["outcome"] == "success"
    assert ada("/perche", reply_to=skill).facts["base"] == 14


def test_history_marks_given_dice_and_can_be_one_players(ada, bea):
    ada("3d6", dice=[1, 1, 2])
    bea("1d8")
    said = bea("/storico Ada")
    assert [(roll["total"], roll["given"]) for roll in said.facts["rolls"]] == [(4, True)]
    assert "dadi dichiarati" in said.text


def test_a_long_history_keeps_its_newest_rolls_in_one_message(ada):
    for _ in range(31):
        ada("50#3d6 " + "lunghissima " * 4)
    (reply,) = ada("/storico 30").replies
    assert "#31 " in reply.text
    assert len(reply.text.encode("utf-16-le")) <= 8000


def test_tables_do_not_share_their_history(ada):
    said = ada("3d6")
    assert history(ada, chat="other") == []
    assert ada("/perche 1", chat="other").facts == {"cause": "no_roll"}
    assert ada("/perche", chat="other", reply_to=said.replies[0].id).facts == {"cause": "no_roll"}


def test_again_rolls_new_dice_with_the_sheet_of_whoever_asks(ada, bea):
    said = ada("tiro DE -1", dice=[1, 2, 3])
    again = ada.press(said, "Ritira", dice=[6, 5, 4])
    assert (again.facts["effective"], again.facts["total"]) == (12, 15)
    assert bea.press(said, "Ritira").facts["effective"] == 9


def test_a_correction_judges_the_same_dice_and_replaces_the_roll(ada):
    ada("tiro Scassinare 12 +1", dice=[4, 4, 3])
    said = ada.aside("ah no, era a -2")
    assert (said.intent, said.facts["effective"], said.facts["total"]) == ("correction", 10, 11)
    assert [(roll["outcome"], roll["total"]) for roll in history(ada)] == [("failure", 11)]
    assert ada("/ancora").facts["effective"] == 10


def test_a_correction_keeps_the_scenes_condition_and_replaces_a_named_one(gm, ada):
    gm("condizione buio -5")
    gm("condizione pioggia -1")
    gm("attiva la condizione pioggia")
    assert ada("tiro Scassinare al buio").facts["effective"] == 8
    assert gm.aside("ah no, era a -2").facts["effective"] == 11


@pytest.mark.parametrize(
    ("phrase", "dice", "total"), [("d20+5 contro CD 15", [11], 9), ("2d6+1", [3, 4], 5), ("2d6", [3, 4], 5)]
)
def test_other_dice_can_be_corrected(ada, phrase, dice, total):
    assert ada("ah no, era a -2", reply_to=ada(phrase, dice=dice)).facts["total"] == total


def test_correcting_back_and_forth_does_not_reroll_the_damage(ada):
    said = ada("tiro Spada 12, se colpisco 1d1000", dice=[4, 4, 4, 777])
    assert ada("ah no, era a -2", reply_to=said).facts["rolls"][1] is None
    assert ada("ah no, era a +1", reply_to=said).facts["rolls"][1]["total"] == 777


def test_a_correction_that_cannot_be_made_leaves_the_roll(ada):
    said = ada("tiro Scassinare 5", dice=[1, 2, 2])
    assert ada("ah no, era a -4", reply_to=said).intent == "refused"
    contest = ada("confronto rapido DE 12 contro DE 14")
    assert ada("ah no, era a -2", reply_to=contest).facts == {"cause": "not_correctable"}
    assert history(ada)[0]["effective"] == 5


def test_long_after_a_roll_the_same_words_are_talk(table, ada):
    ada("tiro Scassinare")
    table.wait(minutes=11)
    assert not ada.aside("ah no, era a -2").replies
    assert not ada.aside("perché?").replies


def test_the_log_is_safe_in_a_spreadsheet(table):
    for name in ("=1+1", "@SUM(A1)", "x;=2+2", '+"à",\n-3'):
        table.player(name)("tiro Furtività 12", dice=[1, 2, 3])
    (file,) = table.player("Eva")("/esporta").replies[0].files
    header, *lines = csv.reader(io.StringIO(file.data.decode("utf-8-sig")))
    assert [line[header.index("giocatore")] for line in lines] == ["'=1+1", "'@SUM(A1)", "x;'=2+2", '\'+"à", -3']
    assert {(line[header.index("facce")], line[header.index("totale")]) for line in lines} == {("1 2 3", "6")}


def test_exported_sheets_import_again(table, ada):
    (file,) = ada("/esporta schede").replies[0].files
    assert json.loads(file.data).keys() == {"format", "version", "sheets"}
    ada("/importa", chat="other", file=File(file.name, file.data))
    assert ada("tiro Scassinare", chat="other").facts["base"] == 14


def test_npcs_are_exported_to_the_gm_alone(gm, ada):
    gm("/png Orco: FO 17")
    assert [b"Orco" in file.data for reply in ada("/esporta").replies for file in reply.files] == [False]
    said = gm("/esporta")
    assert [(reply.to.kind, b"Orco" in reply.files[0].data) for reply in said.replies] == [
        ("chat", False),
        ("user", True),
    ]
