"""Attachments both ways, through the real `regista serve`."""

import io
import json

import pytest
from PIL import Image

from assistant import MAX_FILE_BYTES
from tests.adapters.matrix.player import body, replying_to

DOWNLOAD = "/media/download/"


def character_file(name):
    skill = {"name": "Lockpicking", "difficulty": "iq/a", "points": 8, "calc": {"level": 14}}
    attributes = [{"attr_id": key, "adj": 1, "calc": {"value": 11}} for key in ("st", "dx", "iq", "ht")]
    return json.dumps({"version": 5, "profile": {"name": name}, "attributes": attributes, "skills": [skill]}).encode()


def sent_file(player, room, bot, kind):
    def files():
        return [event for event in player.messages(room, bot.user_id) if event["content"]["msgtype"] == kind]

    return player.wait(files, "a file")[0]


@pytest.mark.parametrize("encrypted", [False, True])
def test_a_file_and_its_command_go_together_however_they_are_sent(bot, ada, encrypted):
    room = bot.room_with(ada, encrypted=encrypted)

    def send(name, **options):
        return ada.send_file(room, "scheda.gcs", character_file(name), **options)

    send("Prima")
    assert "Prima" in body(ada.ask(room, "!importa"))

    ada.ask(room, "!importa")
    assert "Dopo" in body(ada.answer_to(room, send("Dopo")))

    assert "Insieme" in body(ada.answer_to(room, send("Insieme", caption="!importa")))

    earlier = send("Citata")
    send("Ultima")
    assert "Citata" in body(ada.ask(room, "!importa", **replying_to(earlier)))
    assert "14" in body(ada.ask(room, "tiro Scassinare")).splitlines()[0]


def test_a_file_sent_in_private_needs_no_command(bot, ada):
    room = bot.direct_room(ada, encrypted=True)
    assert "Mirtilla" in body(ada.answer_to(room, ada.send_file(room, "m.gcs", character_file("Mirtilla"))))


def test_files_that_are_not_for_the_bot_are_never_downloaded(bot, ada, bruno):
    room, downloads = bot.room_with(ada, bruno), bot.proxy.count(DOWNLOAD)
    bare = ada.send_file(room, "3d6", character_file("Mirtilla"))
    ada.answer_to(room, ada.send_file(room, "mappa.pdf", b"map", caption="!tira 2d6"))
    assert "Mirtilla" not in body(bruno.ask(room, "!importa"))
    assert bot.ignores(ada, room, bare, ada.send_file(room, "altra.gcs", character_file("Altra")))
    assert bot.proxy.count(DOWNLOAD) == downloads


@pytest.mark.parametrize(("info", "fetched"), [({"size": MAX_FILE_BYTES + 9}, 0), ({"size": 10}, 1), ({}, 1)])
def test_an_oversize_file_gets_its_cause_whatever_size_it_claims(bot, ada, info, fetched):
    room, downloads = bot.room_with(ada, encrypted=True), bot.proxy.count(DOWNLOAD)
    request = ada.send_file(room, "enorme.gcs", bytes(MAX_FILE_BYTES + 9), caption="!importa", info=info)
    assert "5 MB" in " ".join(body(ada.answer_to(room, request)).split())
    assert bot.proxy.count(DOWNLOAD) == downloads + fetched


def test_a_file_that_cannot_be_fetched_is_reported(bot, ada):
    room = bot.room_with(ada)
    ada.send_file(room, "persa.gcs", b"{}", caption="!importa", url="mxc://regista.test/missing")
    ada.wait_for_text(room, "scaricare", bot.user_id)


@pytest.mark.parametrize("encrypted", [False, True])
def test_the_log_and_the_chart_arrive_as_files(bot, ada, encrypted):
    room = bot.room_with(ada, encrypted=encrypted)
    ada.ask(room, "tiro Scassinare 9")
    ada.ask(room, "!esporta")
    log = sent_file(ada, room, bot, "m.file")
    assert b"Scassinare" in ada.download(log)
    assert ("file" in log["content"], "url" in log["content"]) == (encrypted, not encrypted)
    ada.ask(room, "!statistiche")
    assert Image.open(io.BytesIO(ada.download(sent_file(ada, room, bot, "m.image")))).format == "PNG"
