"""The first release's database still shows what it showed then."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from tests.release.frozen import as_json, assert_as_released, old_table, read, released, send

REQUESTS = """SuccessRoll DiceRoll D20Check Attempts Contest Climb Run Hike Swim Jump Throw Lift Fall Encumbrance
StrengthDamage RangeModifier Multiply Odds Verdict Several Party PartyRoll Challenge Number Dice Sum Product Brackets"""
UNDO_STEPS = "EarlierSheet EarlierSavedRoll EarlierConditions EarlierTurns"


@pytest.fixture
def old(tmp_path):
    with old_table(tmp_path) as table:
        yield table


def test_the_dump_holds_every_stored_kind():
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(read("release.sql"))

        def types(column, table):
            texts = db.execute(f"SELECT CAST({column} AS TEXT) FROM {table}")
            return {name for (text,) in texts for name in re.findall(r'"type":"(\w+)"', text)}

        assert db.execute("PRAGMA user_version").fetchone() == (3,)
        assert types("play", "rolls") == set(REQUESTS.split())
        assert types("earlier", "changes") == set(UNDO_STEPS.split())
        questions = {json.loads(pending)["kind"] for (pending,) in db.execute("SELECT pending FROM questions")}
        assert questions == {"number", "call", "challenge", "forget"}
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        assert [name for name in tables if not db.execute(f"SELECT 1 FROM {name}").fetchone()] == []


@pytest.mark.parametrize("scene", released()["scenes"])
def test_it_answers_as_it_did(old, scene):
    for step in released()["scenes"][scene]:
        # The release was wrong to show the NPCs to the admin of a chat that had only been linked.
        replies = [reply for reply in step["replies"] if (scene, reply["to"]) != ("link code", "user:enzo")]
        assert_as_released(send(old, step), step | {"replies": replies})
    assert old.assistant.check() is None


def test_old_fright_checks_are_not_capped_at_13(old):
    """Each of these succeeded on a 14 or a 15."""

    def verdict(roll):
        return roll["effective"], roll["total"], roll["outcome"]

    stated, from_will, modified, party, several = (
        send(old, {"who": "ada", "text": f"/why {number}"}).facts for number in range(1, 6)
    )
    secret = send(old, {"who": "gino", "text": "/secrets"}).facts["rolls"][0]
    assert verdict(stated) == (16, 15, "success")
    assert verdict(from_will) == verdict(party["rolls"][0]) == (15, 14, "success")
    assert verdict(modified) == verdict(several["rolls"][0]) == (16, 14, "success")
    assert several["rolls"][1]["intent"] == "dice"
    assert verdict(secret) == (15, 15, "success")


def test_undelivered_replies_come_out_as_stored(old):
    replies = old.deliver("telegram") + old.deliver("matrix")
    for reply, stored in zip(replies, released()["outbox"], strict=True):
        assert {
            "id": reply.id,
            "to": {"network": reply.to.network, "kind": reply.to.kind, "id": reply.to.id},
            "lang": reply.lang,
            "spans": [[span.text, span.style] for span in reply.spans],
            "buttons": [{"label": one.label, "text": one.text, "private": one.private} for one in reply.buttons],
            "files": [{"name": file.name, "data": as_json(file.data)} for file in reply.files],
            "answers": reply.answers,
            "thread": reply.thread,
        } == stored


def test_a_reply_delivered_late_still_stands_for_its_roll(old):
    roll, *_ = old.deliver("telegram")
    send(old, {"who": "ada", "text": "/roll 1d6"})
    why = send(old, {"who": "ada", "text": "/why", "with": {"reply_to": roll.id}})
    assert (why.facts["base"], why.facts["effective"], why.facts["total"]) == (15, 13, 16)


def test_an_undeliverable_secret_leaves_a_hint_in_its_group(old):
    waiting = {address.id: address for address in old.assistant.waiting("telegram")}
    old.assistant.undeliverable(old.assistant.next_reply(waiting["gino"]))
    *_, hint = [reply for reply in old.deliver("telegram") if reply.to.id == "-100"]
    assert hint.id not in {stored["id"] for stored in released()["outbox"]}
    assert "Gino" in hint.text


def test_the_network_resumes_where_it_was(old):
    assert old.assistant.cursor("offset") == "903"
    assert send(old, {"who": "ada", "text": "/roll 1d6", "with": {"id": "900"}}).answer.duplicate
