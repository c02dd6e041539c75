"""What keeps one message, or one player, from holding up the rest. benchmarks/work.py times them."""

import json

import pytest

from assistant import DATABASE_NAME, File
from assistant.limits import SHEET_ENTRIES


def large_sheet(name):
    traits = [
        {"name": f"Arte {name} {'abcdefghij'[n % 10]}x{n}", "key": f"k{n}", "level": 11}
        for n in range(SHEET_ENTRIES - 1)
    ]
    sheet = {
        "name": name,
        "traits": [*traits, {"name": f"Zampogna {name}", "key": f"zampogna {name.lower()}", "level": 15}],
    }
    return File("sheets.json", json.dumps({"format": "aiuto-regista", "version": 1, "sheets": [sheet]}).encode())


@pytest.fixture
def players(table):
    players = [table.player(f"P{number}") for number in range(8)]
    for player, name in zip(players, ("Ilde", "Ugo", "Nives", "Pia", "Leo", "Mara", "Teo", "Dino"), strict=True):
        assert player("/importa", file=large_sheet(name)).intent == "sheet"
    return players


@pytest.mark.parametrize("rows", [30_000, 1_000_000])
def test_a_file_of_too_many_rows_is_refused(ada, rows):
    data = b'{"version": 5, "attributes": [{"attr_id": "st"}], "equipment": [' + b",".join([b"{}"] * rows) + b"]}"
    assert ada("/importa", file=File("a.gcs", data)).facts["cause"] == "too_many_entries"


def test_the_log_of_very_long_rolls_is_cut_to_the_latest(ada):
    assert [ada(f"{verb}1d6{'+1' * 200}").facts for verb in ("", "tiro ")] == [{"limit": "terms"}] * 2
    ada("1d6" + "+1" * 199)
    for _ in range(250):
        ada("/ancora")
    said = ada("/esporta log")
    assert (0 < said.facts["rolls"] < 251, "ultimi" in said.text) == (True, True)


def test_a_large_table_still_knows_its_own_skills(players):
    assert players[0].aside("tiro Zampogna Ilde -1").facts["effective"] == 14


def test_exports_are_not_kept(table, players):
    def size():
        table.restart()
        return (table.data_dir / DATABASE_NAME).stat().st_size

    before = size()
    for _ in range(5):
        assert players[0]("/esporta schede").replies[0].files
    assert size() - before < 100_000


def test_a_large_export_must_arrive_before_the_next(table, players):
    assert [players[0]("/esporta schede", direct=False).intent for _ in range(2)] == ["export", "refused"]
    table.deliver()
    assert players[0]("/esporta schede", direct=False).intent == "export"


def test_one_players_many_rolls_take_turns_with_the_others(network):
    ada, bea = network.player("Ada"), network.player("Bea")
    asked = [ada("1d6").incoming.id for _ in range(25)]
    (address,) = network.assistant.waiting("test")
    for _ in range(5):
        network.assistant.delivered(network.assistant.next_reply(address), "id")
    late = bea("1d6").incoming.id
    assert [reply.answers for reply in network.deliver()] == [asked[5], late, *asked[6:]]


def test_a_reply_is_sent_twice_at_most_across_restarts(network):
    (reply,) = network.player("Ada")("1d6").replies
    network.assistant.attempt(reply)
    network.assistant.not_sent(reply)
    attempts = []
    for _ in range(3):
        attempts.append(network.assistant.attempt(reply))
        network.restart()
    assert (attempts[0], attempts[1].text[0], attempts[2]) == (reply, "🔁", None)
