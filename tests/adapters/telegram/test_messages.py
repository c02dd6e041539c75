"""What `regista serve` answers on Telegram, and what it leaves alone."""

import re

import pytest

from tests.adapters.telegram.checks import assert_silent


@pytest.mark.parametrize(
    ("phrase", "understood", "success", "failure"),
    [
        ("tiro Scassinare 9 al buio -5", "Ada · Scassinare 9 −5 (al buio) → 4", "Successo", "Fallimento"),
        ("roll Lockpicking 9 in the dark -5", "Ada · Lockpicking 9 −5 (in the dark) → 4", "Success", "Failure"),
    ],
)
def test_the_headline_phrase_is_answered_in_its_own_language(group, ada, phrase, understood, success, failure):
    asked = group.say(ada, phrase)
    sent = group.next()
    heading, dice, outcome = sent.text.splitlines()[:3]
    *faces, total = map(int, re.fullmatch(r"(\d) \+ (\d) \+ (\d) = (\d+)", dice).groups())
    assert understood in heading
    assert sum(faces) == total
    assert (success if total <= 4 else failure).lower() in outcome.lower()
    assert total == 4 or re.search(rf"\b{abs(total - 4)}\b", outcome)
    assert sent.answers == asked["message_id"]


@pytest.mark.parametrize(
    "text",
    [
        "/tira 2d6+40",
        "!roll 2d6+40",
        "/tira@RegistaTestBot 2d6+40",
        "/TIRA@registatestbot 2d6+40",
        "@RegistaTestBot, tira 2d6+40",
        "🎲 tira 2d6+40 @registatestbot",
        "@RegistaTestBot /tira 2d6+40",
    ],
)
def test_commands_and_mentions_roll(group, ada, text):
    sent = group.ask(ada, text)
    assert re.search(r"\b(4[2-9]|5[0-2])\b", sent.text), sent.text
    assert "registatestbot" not in sent.text.lower()


def test_talk_is_answered_only_when_addressed(api, group, ada, bruno):
    talk = "chi porta la pizza?"
    from_bruno = group.say(bruno, talk)
    group.say(ada, talk, reply_to=from_bruno)
    group.say(ada, f"@RegistaTestBotFan {talk}")
    roll = group.say(ada, "tiro 3d6")
    rolled = group.next()
    assert rolled.answers == roll["message_id"]

    addressed = [group.say(ada, talk, reply_to=rolled), group.say(ada, f"@RegistaTestBot {talk}")]
    addressed.append(group.say(ada, "@RegistaTestBot"))
    assert [group.next().answers for _ in addressed] == [message["message_id"] for message in addressed]
    assert api.private(ada).ask(ada, talk).text


def test_a_reply_to_a_roll_is_about_that_roll(group, ada):
    first = group.ask(ada, "tiro Scassinare 12")
    group.ask(ada, "tiro Nuotare 11")
    assert "Scassinare" in group.ask(ada, "perché?", reply_to=first).text


def test_the_gm_role_goes_to_whoever_is_replied_to(group, ada, bruno):
    group.ask(ada, "sono il GM")
    asked = group.say(bruno, "tiro 3d6")
    group.next()
    assert "Bruno" in group.ask(ada, "sei tu il GM", reply_to=asked).text
    assert "Bruno" in group.ask(ada, "/gm").text


def test_the_client_language_decides_when_the_message_does_not(api):
    carol, dario = api.user("Carol", lang="en-GB"), api.user("Dario", lang="it")
    assert "roll" in api.private(carol).ask(carol, "/start").text
    assert "tiro" in api.private(dario).ask(dario, "/start").text


def test_a_start_link_of_someone_elses_making_only_starts(api, ada):
    chat = api.private(ada)
    assert chat.ask(ada, "/start 0123456789abcdefL2RpbWVudGljYW1p").text == chat.ask(ada, "/start").text


def test_other_bots_their_commands_forwards_and_stickers_are_ignored(api, group, ada, bruno):
    other_bot = {"id": 99, "is_bot": True, "first_name": "Dadi", "username": "DadiBot"}
    group.say(ada, "/tira@DadiBot 3d6")
    group.say(other_bot, "/tira 3d6")
    group.say(ada, "tiro 3d6", via_bot=other_bot)
    group.say(ada, "tiro 3d6", forward_origin={"type": "user", "date": 1, "sender_user": bruno})
    api.private(ada).say(ada, "", dice={"emoji": "🎲", "value": 4})
    assert_silent(group, ada)
    assert_silent(api.private(ada), ada)


def test_an_edit_never_rolls_even_if_telegram_sends_it(api, group, ada):
    talk = group.say(ada, "ciao")
    api.wait_until_confirmed()
    with api.changed:
        wanted, api.allowed_updates = api.allowed_updates, []
        group.edit(talk, "/tira 3d6")
    assert "edited_message" not in wanted
    assert_silent(group, ada)


def test_a_photo_caption_is_read_like_text(group, ada):
    photo = [{"file_id": "p", "file_unique_id": "p", "width": 1, "height": 1}]
    assert "Scassinare" in group.ask(ada, "", photo=photo, caption="tiro Scassinare 12").text


def test_players_text_stays_text_and_pings_nobody(api, group):
    sent = group.ask(api.user("<b>&amp; @bruno_rossi https://example.org"), "/tira 3d6<=12")
    assert "<b>&amp; ＠bruno_rossi" in sent.text
    assert "mention" not in {entity["type"] for entity in sent.entities}
    assert sent.fields["link_preview_options"] == {"is_disabled": True}


def test_a_reply_survives_the_deletion_of_what_it_answers(api, group, ada):
    with api.changed:
        group.delete(group.say(ada, "tiro Scassinare 12"))
    assert "Scassinare" in group.next().text


def test_a_button_does_what_typing_would(api, group, ada):
    rolled = group.ask(ada, "tiro Scassinare 12")
    assert rolled.buttons
    for data in rolled.buttons.values():
        query = group.press(ada, rolled, data)
        sent = group.next()
        assert "Scassinare" in sent.text
        assert sent.answers == rolled.message["message_id"]
        assert api.answer_to(query)


def test_forged_button_data_has_only_the_pressers_rights(api, group, ada, bruno):
    claimed = group.ask(ada, "sono il GM")
    refusal = group.ask(bruno, "/lingua en").text
    group.press(bruno, claimed, "/lingua en")
    assert group.next().text == refusal
    assert "probabilità" in group.ask(ada, "tiro Scassinare 12").text


def test_a_button_works_on_a_message_that_telegram_no_longer_shows(api, group, ada):
    api.press(ada, "/tira Scassinare 12", message={"chat": group.payload, "message_id": 900, "date": 0})
    assert "Scassinare" in group.next().text


def test_menus_are_published_in_both_languages(api):
    api.wait_for(lambda: api.menus.keys() == {"", "it", "en"}, "three menus")
    assert {"tira", "aiuto"} <= api.menus["it"].keys()
    assert {"roll", "help"} <= api.menus["en"].keys()
    api.wait_for(lambda: len(api.descriptions) == 3, "three descriptions")
    assert "unofficial" in api.descriptions["en"]
    assert "non ufficiale" in api.descriptions["it"]
    assert api.menus[""] == api.menus["it"]
