"""Joining, leaving, admins, topics and supergroups."""

import pytest

from tests.adapters.telegram.checks import assert_silent

SHEET = "scheda Mirtilla: FO 11, DE 13, Scassinare 14"


def may_set_language(group, speak):
    """With a GM at the table, only they or an admin can."""
    speak("/lingua en")
    group.next()
    speak("tiro Scassinare 12")
    return "chance" in group.next().text


@pytest.fixture
def ruled(api, group):
    """A group whose GM is neither Ada nor Bruno."""
    group.ask(api.user("Greta"), "sono il GM")
    return group


@pytest.mark.parametrize(
    ("privacy", "status", "warned"), [(True, "member", True), (True, "administrator", False), (False, "member", False)]
)
def test_the_greeting_says_when_privacy_mode_hides_phrases(api, group, ada, privacy, status, warned):
    api.privacy, group.bot_status = privacy, "left"
    group.set_bot_status(ada, status)
    assert ("privacy" in group.next().text.lower()) == warned


def test_under_privacy_mode_the_greetings_button_brings_help(api, group, ada):
    api.privacy, group.bot_status = True, "left"
    group.set_bot_status(ada, "member")
    greeting = group.next()
    group.press(ada, greeting, greeting.buttons["Aiuto"])
    assert group.next().text == group.ask(ada, "/aiuto@RegistaTestBot").text


def test_under_privacy_mode_commands_and_replies_work_and_promotion_brings_phrases(api, group, ada):
    api.privacy = True
    group.say(ada, "tiro Nuotare 12")
    rolled = group.ask(ada, "/tira@RegistaTestBot Scassinare 12")
    assert "Scassinare" in rolled.text
    assert "Furtività" in group.ask(ada, "tiro Furtività 12", reply_to=rolled).text
    group.set_bot_status(ada, "administrator")
    assert "Nuotare" in group.ask(ada, "tiro Nuotare 12").text


def test_admins_are_told_from_members_with_one_question(api, ruled, ada):
    assert may_set_language(ruled, lambda text: ruled.say(ada, text))
    assert len(api.calls_of("getChatAdministrators", ruled)) == 1


def test_a_member_who_was_refused_succeeds_once_promoted(ruled, bruno):
    assert not may_set_language(ruled, lambda text: ruled.say(bruno, text))
    ruled.ask(bruno, "/lingua en")
    ruled.set_admin(bruno, True)
    assert may_set_language(ruled, lambda text: ruled.say(bruno, text))


def test_a_demotion_counts_as_soon_as_telegram_tells_of_it(ruled, ada):
    ruled.set_bot_status(ada, "administrator")
    ruled.set_admin(ada, False)
    assert not may_set_language(ruled, lambda text: ruled.say(ada, text))


@pytest.mark.parametrize("how", [500, "hang"])
def test_rolls_go_on_when_the_admins_cannot_be_listed(api, group, ada, how):
    api.fail("getChatAdministrators", how, chat=group, times=99)
    assert "Scassinare" in group.ask(ada, "tiro Scassinare 12").text


def test_an_anonymous_admin_is_an_admin_and_a_channel_is_not(api, ruled):
    channel = api.group("Gazzetta", kind="channel")
    assert not may_set_language(ruled, lambda text: ruled.say_as(channel, text))
    assert "Gazzetta" in ruled.sent[-1].text
    assert may_set_language(ruled, lambda text: ruled.say_as(ruled, text, author_signature="Il Narratore"))
    assert "Il Narratore" in ruled.sent[-1].text


def test_nobody_becomes_gm_through_the_shared_placeholder(group, bruno):
    group.say_as(group, "@RegistaTestBot sono il GM")
    group.next()
    assert may_set_language(group, lambda text: group.say(bruno, text))


def test_replies_and_buttons_stay_in_their_topic(api, ada):
    forum = api.group(forum=True)
    topic = forum.open_topic(ada, "Sessione 3")
    forum.say(ada, "tiro Scassinare 12", topic=topic)
    rolled = forum.next()
    forum.press(ada, rolled, "/tira 3d6")
    assert rolled.fields["message_thread_id"] == forum.next().fields["message_thread_id"] == topic


def test_talk_in_a_topic_that_the_bot_opened_is_no_reply_to_it(api, ada):
    forum = api.group(forum=True)
    forum.say(ada, "chi porta la pizza?", topic=forum.open_topic(api.me, "Dadi"))
    assert_silent(forum, ada)


def test_a_chain_of_replies_is_no_topic(api, group, ada):
    asked = group.say(ada, "tiro Scassinare 12", reply_to=group.say(ada, "ciao"))
    group.next()
    assert "message_thread_id" in asked
    assert ["message_thread_id" in call.fields for call in api.calls_of("sendMessage", group)] == [False]


def test_a_roll_outlives_its_topic(api, ada):
    forum = api.group(forum=True)
    topic = forum.open_topic(ada, "Sessione 3")
    with api.changed:
        forum.say(ada, "tiro Scassinare 12", topic=topic)
        del forum.topics[topic]
    sent = forum.next()
    assert "Scassinare" in sent.text
    assert "is_topic_message" not in sent.message


def test_the_table_follows_an_announced_migration_though_message_ids_start_again(api, ada):
    old = api.group(kind="group")
    old.say(ada, "ciao")
    old.ask(ada, SHEET)
    new = old.migrate(ada)
    assert "Scassinare 14" in new.ask(ada, "tiro Scassinare").text


def test_the_table_follows_a_migration_learned_from_a_failed_send(api, ada):
    old = api.group(kind="group")
    old.ask(ada, SHEET)
    with api.changed:
        old.say(ada, "tiro Scassinare -1")
        new = old.migrate(ada, announced=False)
    assert "Scassinare 14 −1" in new.next().text
    assert "Scassinare 14 −2" in new.ask(ada, "tiro Scassinare -2").text
    old.say(ada, "tiro Scassinare -3")  # Said before the move, and delivered after it.
    assert "Scassinare 14 −3" in new.next().text


def test_a_chat_that_removed_the_bot_is_not_retried_and_keeps_its_sheets(api, serve, group, ada):
    group.ask(ada, SHEET)
    with api.changed:
        group.say(ada, "tiro Nuotare 10")
        group.bot_status = "kicked"
    serve.wait_for_log(f"{group.id}: cannot deliver")
    group.bot_status = "member"
    group.set_bot_status(ada, "kicked")
    group.set_bot_status(ada, "member")
    assert "Nuotare" not in group.next().text
    assert "Scassinare 14" in group.ask(ada, "tiro Scassinare").text
    assert sum("Nuotare" in call.fields["text"] for call in api.calls_of("sendMessage", group)) == 1
