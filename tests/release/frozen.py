"""Opens what the first release left, and compares today's answers with those that it gave.

`release.sql`, `answers.json` and `sheets_1.json` come from commit 0ef7f6c and are never edited or regenerated: when a
test fails, mend the code. Requests that no message stores were written with that commit's storage functions.
"""

import csv
import io
import json
import re
import sqlite3
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

import msgspec
import pytest

from assistant import DATABASE_NAME
from tests.support.table import Table

HERE = Path(__file__).parent
NUMBER = re.compile(r"-?\d+(?:[.,]\d+)*")
LIST_MARK = re.compile(r"^\d+\. ", re.MULTILINE)
SUMMARY, MARKS = 5, 9  # The worded columns of the exported log.


@cache
def read(name):
    return (HERE / name).read_text("utf-8")


@cache
def released():
    return json.loads(read("answers.json"))


@cache
def _database():
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(read("release.sql"))
        return db.serialize()


@contextmanager
def old_table(folder):
    """A few seconds after the dump was taken."""
    (folder / DATABASE_NAME).write_bytes(_database())
    table = Table(folder)
    table.now = released()["now"]
    with closing(table.assistant):
        yield table


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def send(table, step):
    player = table.player(**released()["people"][step["who"]])
    return (player.in_private if step.get("private") else player)(step["text"], **step.get("with", {}))


def shown(reply):
    files = [file.data.decode("utf-8-sig") for file in reply.files if not file.name.endswith(".png")]
    return {"to": f"{reply.to.kind}:{reply.to.id}", "text": reply.text, "files": files}


def assert_within(old, new, where):
    """Objects may have gained keys. A null is the same as an absent key."""
    if isinstance(old, dict):
        assert isinstance(new, dict), where
        for key, value in old.items():
            assert_within(value, new.get(key), f"{where} > {key}")
    elif isinstance(old, list):
        assert isinstance(new, list) and len(new) == len(old), f"{where}: {new} was {old}"
        for index, pair in enumerate(zip(old, new, strict=True)):
            assert_within(*pair, f"{where} > {index}")
    else:
        assert new == (pytest.approx(old) if isinstance(old, float) else old), f"{where}: {new!r} was {old!r}"


def numbers(text):
    return NUMBER.findall(LIST_MARK.sub("", text).replace("−", "-"))


def own_words(text):
    return {words for words in released()["own_words"] if words in text and re.search(rf"\b{words}\b", text)}


def assert_same_gist(old, new, where):
    """The wording is free, but not the numbers, their order or the players' own words."""
    both = f"{where}:\n{new}\nwas\n{old}"
    assert numbers(new) == numbers(old), both
    assert own_words(new) >= own_words(old), both


def assert_same_file(old, new, where):
    if old.startswith("{"):
        assert_within(json.loads(old), json.loads(new), where)
        return
    old_rows, new_rows = (list(csv.reader(io.StringIO(text)))[1:] for text in (old, new))
    assert len(new_rows) == len(old_rows), where
    for was, row in zip(old_rows, new_rows, strict=True):
        roll = f"{where} > roll {was[0]}"
        assert row[:SUMMARY] + row[SUMMARY + 1 : MARKS] == was[:SUMMARY] + was[SUMMARY + 1 : MARKS], f"{roll}: {row}"
        assert_same_gist(was[SUMMARY], row[SUMMARY], roll)
        assert len(re.findall("[^,]+", row[MARKS])) >= len(re.findall("[^,]+", was[MARKS])), f"{roll} lost a mark"


def assert_as_released(said, step):
    where = f"{step['who']}: {step['text']}"
    assert said.intent == step["intent"], f"{where}: {said}"
    assert_within(step["facts"], as_json(said.facts), where)
    replies = [shown(reply) for reply in said.replies]
    assert [reply["to"] for reply in replies] == [reply["to"] for reply in step["replies"]], f"{where}: {said}"
    for old, new in zip(step["replies"], replies, strict=True):
        if old["text"] is not None:  # An empty list's reply only gives an example.
            assert_same_gist(old["text"], new["text"], where)
        assert len(new["files"]) >= len(old["files"]), f"{where}: a file is gone"
        for pair in zip(old["files"], new["files"], strict=False):
            assert_same_file(*pair, where)
