"""A database written by an earlier release opens whole."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import pytest

from assistant import DATABASE_NAME
from tests.support.looking import history
from tests.support.table import Table

DUMP = Path(__file__).with_name("format_3.sql").read_text("utf-8")
DUMPED_AT = 1_800_000_660
TELEGRAM = {"network": "telegram", "chat": "-100"}
MATRIX = {"network": "matrix", "chat": "!room"}


@pytest.fixture
def old(tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE_NAME)) as db:
        db.executescript(DUMP)
    table = Table(tmp_path, queued=True)
    table.now = DUMPED_AT + 60
    yield table
    table.assistant.close()


def schema(script):
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(script)
        return sorted(db.execute("SELECT name, sql FROM sqlite_master"))


def test_released_migrations_are_not_edited():
    scripts = sorted(files("assistant.storage").joinpath("migrations").iterdir(), key=lambda script: script.name)
    assert schema("\n".join(script.read_text("utf-8") for script in scripts[:3])) == schema(DUMP)


def test_its_rolls_play_again_as_they_fell(old):
    rolls = history(old.player("Ada", **TELEGRAM))
    assert [roll.get("total") for roll in rolls] == [12, 19, 21, *[None] * 3, 9, *[None] * 5, 1, 4]
    assert (rolls[0]["effective"], rolls[2]["outcome"], rolls[5]["outcome"]) == (12, "success", "success")
    assert [rolls[number]["winner"] for number in (3, 4, 11)] == [0, 0, 1]
    assert [rolls[number]["fp_lost"] for number in (7, 8, 9)] == [1, 0, 0]
    assert [(roll["who"], roll["total"]) for roll in rolls[10]["rolls"]] == [("Mirtilla", 9), ("Grog", 12)]


def test_its_table_is_as_it_was_left(old):
    gm, ada = old.player("Gino", **TELEGRAM), old.player("Ada", user="@ada:example.org", **MATRIX)
    said = ada("tiro Scassinare al buio")
    assert (said.facts["effective"], [reply.lang for reply in said.replies]) == (9, ["en", "it"])
    assert ada("tiro fendente").facts["max"] == 13
    assert "chi sfida tira per primo" in ada("!regola Duelli").text
    assert (
        ada("!opzioni").facts.items()
        >= {"no_sprint": False, "no_hiking": False, "naturals": True, "relay": True}.items()
    )
    assert "Grog" in gm("/turni").text
    assert gm.in_private("tiro FO per Orco").facts["base"] == 17
    assert gm("/segreti").facts["rolls"][0]["total"] == 777
    assert old.assistant.check() is None


def test_its_unfinished_business_goes_on(old):
    assert old.assistant.cursor("offset") == "903"
    roll, talk = old.deliver("matrix")
    assert ("1d100" in roll.text, "pizza" in talk.text) == (True, True)
    repeat = old.player("Gino", **TELEGRAM)("1d100", id="901")
    assert (repeat.answer.duplicate, repeat.facts["total"]) == (True, 4)
    assert old.player("Ada", **TELEGRAM)("12", reply_to="900").facts["effective"] == 9
    assert old.player("Bea", user="@bea:example.org", **MATRIX)("I roll").facts["effective"] == 8
