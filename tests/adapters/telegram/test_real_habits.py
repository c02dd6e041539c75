"""What Telegram's apps and server really do: tapped names, bans, odd updates and hasty polls."""

import pytest

from tests.adapters.telegram.checks import assert_silent
from tests.adapters.telegram.stand_in.markup import units
from tests.adapters.telegram.stand_in.methods import Methods
from tests.adapters.telegram.stand_in.world import World


def tapping(text, name, user):
    return {
        "entities": [
            {"type": "text_mention", "offset": units(text[: text.index(name)]), "length": units(name), "user": user}
        ]
    }


def rung(sent):
    return [entity.get("user", {}).get("id") for entity in sent.entities if "mention" in entity["type"]]


@pytest.fixture
def table(group, ada):
    group.ask(ada, "/gm io")
    return group


@pytest.mark.parametrize("has_played", [True, False])
def test_a_username_calls_on_its_player_and_rings_them_alone(api, table, ada, has_played):
    bruno = api.user("Bruno", last_name="De Luca", username=f"Lupo_{len(api.chats)}")
    (table.ask if has_played else table.say)(bruno, "1d6" if has_played else "eccomi")
    call = table.ask(ada, f"@{bruno['username'].lower()} tira Furtività 12")
    assert ("📣 Bruno De Luca" in call.text, rung(call)) == (True, [bruno["id"]])
    assert "Furtività 12" in table.ask(bruno, "tiro").text


def test_a_tapped_name_tells_namesakes_apart_in_challenges_and_for_the_role(api, table, ada):
    first, second = api.user("Bruno"), api.user("Bruno")
    table.ask(first, "1d6")
    text = "🎲 sfido Bruno a braccio di ferro, FO 12"
    assert rung(table.ask(ada, text, **tapping(text, "Bruno", second))) == [second["id"]]
    table.ask(ada, "/gm Bruno", **tapping("/gm Bruno", "Bruno", second))
    assert "⛔" in table.ask(first, "/condizione buio -5").text
    assert "⛔" not in table.ask(second, "/condizione buio -5").text


def test_an_unknown_username_is_not_rolled_for(table, ada):
    assert "=" not in table.ask(ada, "/chiedi @nessuno_qui Furtività 12").text


@pytest.mark.parametrize("announced", [True, False])
def test_a_banned_player_loses_the_table_and_keeps_the_character(api, group, ada, bruno, announced):
    group.ask(bruno, "/scheda Grog: FO 14")
    group.ask(ada, "1d1000 segugio")
    group.remove(bruno, announced=announced)
    api.wait_until_confirmed()
    assert "segugio" not in api.private(bruno).ask(bruno, "/storico").text
    assert "Grog" not in api.private(bruno).ask(bruno, "/imposta FO 18").text
    assert "FO 14" in group.ask(ada, "/scheda Grog").text


def test_a_gm_who_was_banned_unannounced_is_sent_no_secret(api, group, ada, bruno):
    api.private(bruno).ask(bruno, "/start")
    group.ask(bruno, "/gm io")
    group.remove(bruno, announced=False)
    group.ask(ada, "/segreto Percezione 12")
    assert "ha lasciato" in group.next().text
    assert_silent(api.private(bruno), bruno)


def test_an_update_that_cannot_be_read_is_skipped_alone_and_not_logged(api, serve, group, ada):
    with api.changed:
        api.private(ada).say(ada, "1d6 segugio")
        broken = group.say(ada, "sondaggio")
        broken["poll"] = {"id": "1", "question": "pizza segreta?"}
        group.say(ada, "tiro Scassinare 9")
    assert "Scassinare 9" in group.next().text
    assert "segugio" in api.private(ada).next().text
    assert "cannot be read" in serve.log
    assert ("segugio" in serve.log, "pizza" in serve.log) == (False, False)


def test_a_slow_update_hides_no_other_chat_and_nothing_is_handled_twice(api, serve, group, ada, bruno):
    stall = api.fail("getFile", "hang")
    api.private(bruno).say(bruno, "/importa", document=("a.gcs", b"{}"))
    api.wait_for(lambda: stall.hits)
    for _ in range(3):
        request = group.say(ada, "tiro Scassinare 9")
        assert group.next().answers == request["message_id"]
    assert len(api.calls_of("getFile")) == api.calls_of("getFile").index(stall.hits[0]) + 1
    stall.lift()
    api.wait_until_confirmed()
    assert serve.log.count(f"message {group.id}/{request['message_id']}:") == 1


def test_a_group_that_becomes_a_supergroup_is_not_greeted(api, ada):
    old = api.group("Tavolo", admins=[ada], kind="group")
    old.ask(ada, "/scheda Mirtilla: FO 11")
    new, witness = old.migrate(ada), api.group("Altro")
    witness.set_bot_status(ada, "left")
    witness.set_bot_status(ada, "member")
    witness.next()  # Its greeting was due after the other would have been.
    assert "Mirtilla" in new.ask(ada, "tiro FO").text
    assert len(new.sent) == 1


def test_a_server_that_hands_out_no_files_is_not_taken_for_a_wrong_token(api, serve, ada):
    logged = len(serve.log)
    api.fail("download", 404)
    assert "scaricare" in api.private(ada).ask(ada, "/importa", document=("a.gcs", b"{}")).text
    assert ("--local" in serve.log[logged:], "token" in serve.log[logged:]) == (True, False)


def test_the_stand_in_gives_one_update_to_a_hasty_repeat():

    world = World()
    ada, methods = world.user("Ada"), Methods(world)
    for text in "abc":
        world.private(ada).say(ada, text)
    with world.changed:
        assert [len(methods.getUpdates({"offset": 1000})) for _ in range(2)] == [3, 1]
