"""What is said in a room, and what the bot makes of it, through the real `regista serve`."""

import re

import pytest

from tests.adapters.matrix.player import answered, body, replying_to


@pytest.fixture
def room(bot, ada):
    return bot.room_with(ada)


@pytest.mark.parametrize("encrypted", [False, True])
def test_the_headline_phrase_is_explained_in_its_own_language(bot, ada, encrypted):
    room = bot.room_with(ada, encrypted=encrypted)
    for phrase, understood, outcomes in [
        ("tiro Scassinare 9 al buio -5", "Ada · Scassinare 9 −5 (al buio) → 4", ("successo", "fallimento")),
        ("roll Lockpicking 9 in the dark -5", "Ada · Lockpicking 9 −5 (in the dark) → 4", ("success", "failure")),
    ]:
        answer = ada.ask(room, phrase)
        *faces, total = map(int, re.search(r"(\d) \+ (\d) \+ (\d) = (\d+)", body(answer)).groups())
        verdict = body(answer).splitlines()[2].lower()
        assert understood in body(answer)
        assert sum(faces) == total
        assert outcomes[total > 4] in verdict
        assert total <= 4 or str(total - 4) in verdict
        assert answer["encrypted"] == encrypted


def test_chatter_notices_and_edits_get_silence(bot, ada, room):
    roll = ada.say(room, "3d6")
    edit = {
        "m.new_content": {"msgtype": "m.text", "body": "4d6"},
        "m.relates_to": {"rel_type": "m.replace", "event_id": roll},
    }
    ada.say(room, "ieri ho tirato 3d6, che serata")
    ada.say(room, "!tira 3d6", msgtype="m.notice")
    ada.say(room, "!tira 4d6", **edit)
    last = ada.say(room, "1d6")
    ada.answer_to(room, last)
    assert [answered(event) for event in ada.messages(room, bot.user_id)] == [None, roll, last]


def test_a_mention_or_a_reply_to_the_bot_is_always_answered(bot, ada, room):
    pill = f'<a href="https://matrix.to/#/{bot.user_id}">Aiuto</a>: '
    mention = {"format": "org.matrix.custom.html", "formatted_body": pill + "Furtività 12"}
    roll = ada.ask(room, "Aiuto: Furtività 12", **mention, **{"m.mentions": {"user_ids": [bot.user_id]}})
    assert "Ada · Furtività 12" in body(roll)
    assert ada.ask(room, "che tempo fa a Roma", **replying_to(roll["event_id"]))
    own = ada.say(room, "ciao a tutti")
    assert bot.ignores(ada, room, ada.say(room, "che tempo fa a Roma", **replying_to(own)))


def test_a_quoted_roll_is_not_rolled_again_and_a_reply_picks_its_roll(bot, ada, room):
    request = ada.say(room, "tiro Scassinare 9")
    first = ada.answer_to(room, request)
    assert bot.ignores(ada, room, ada.say(room, f"> <{ada.user_id}> tiro Scassinare 9\n\nmah", **replying_to(request)))
    explanation = ada.ask(room, f"> <{bot.user_id}> 🎲 Ada\n> 1 + 2 + 3\n\nperché?", **replying_to(first["event_id"]))
    assert "Scassinare" in body(explanation)


def test_a_reply_whose_target_cannot_be_fetched_is_still_answered(bot, ada, room):
    target = ada.say(room, "eccomi")
    bot.proxy.fail(f"/event/{target}", 500)
    assert "2d6" in body(ada.ask(room, "2d6", **replying_to(target)))


def test_a_reply_to_a_person_names_them(bot, ada, bruno):
    room = bot.room_with(ada, bruno)
    assert "Bruno" in body(ada.ask(room, "!gm tu", **replying_to(answered(bruno.ask(room, "1d6")))))


def test_a_thread_is_answered_in_the_thread_and_its_fallback_is_no_reply(bot, ada, room):
    root = ada.say(room, "Nella cripta")
    thread = {"rel_type": "m.thread", "event_id": root, "is_falling_back": True}
    answer = ada.ask(room, "2d6", **replying_to(root, **thread))
    relation = answer["content"]["m.relates_to"]
    assert (relation["rel_type"], relation["event_id"], relation["is_falling_back"]) == ("m.thread", root, False)
    assert bot.ignores(ada, room, ada.say(room, "che tempo fa a Roma", **replying_to(answer["event_id"], **thread)))


def test_names_stay_text_and_ping_nobody(bot, new_player, bruno):
    player = new_player("Ada")
    player.run(player.client.set_displayname("<b>@room</b> & co"))
    room = bot.room_with(player, bruno)
    content = bruno.answer_to(room, player.say(room, "3d6"))["content"]
    assert "<b>@room</b> & co" in content["body"]
    assert "&lt;b&gt;@room&lt;/b&gt; &amp; co" in content["formatted_body"]
    assert (content["msgtype"], content["m.mentions"]) == ("m.notice", {})
    notified = bruno.api("GET", "/notifications")["notifications"]
    assert [note for note in notified if note["event"]["sender"] == bot.user_id] == []


def test_help_shows_commands_as_element_lets_them_be_typed(ada, room):
    text = body(ada.ask(room, "!aiuto"))
    assert re.search(r"(?<!\S)![a-z]+", text)
    assert not re.search(r"(?<!\S)/[a-z]+", text)


def test_malformed_events_block_nothing(bot, ada, room):
    contents = [
        {"msgtype": "m.text", "body": "3d6", "m.mentions": {}, "formatted_body": 7},
        {"msgtype": "m.file", "body": "x", "url": ["mxc://"], "info": "big"},
        {"msgtype": "m.location", "body": "3d6"},
    ]
    sent = [ada.run(ada.client.room_send(room, "m.room.message", content)).event_id for content in contents]
    ada.api("PUT", f"/rooms/{room}/state/m.room.tombstone", {"replacement_room": 5})
    assert bot.ignores(ada, room, *sent)
