"""Secret rolls, which need a private chat, and inline rolls, which must not be seen early."""

import re

import pytest

from tests.adapters.telegram.checks import assert_silent

DICE = re.compile(r"\d \+ \d \+ \d = \d+")
LONG_REQUEST = "tiro Scassinare 14 al buio -5 con gli attrezzi buoni +2 di fretta -1 sotto la pioggia -3"


def test_a_secret_roll_reaches_the_gm_alone(api, group, ada):
    private = api.private(ada)
    private.ask(ada, "/start")
    group.ask(ada, "sono il GM")
    told = group.ask(ada, "tiro segreto Percezione 12")
    assert DICE.search(private.next().text)
    assert not DICE.search(told.text)
    assert_silent(group, ada)


def test_without_a_private_chat_the_secret_is_kept_and_the_group_is_told_how_to_get_it(api, group, ada, bruno):
    group.ask(ada, "sono il GM")
    group.say(ada, "tiro segreto Percezione 12")
    (hint,) = api.wait_for(lambda: [sent for sent in group.sent[1:] if "/segreti" in sent.text], "the hint")
    assert not any(DICE.search(sent.text) for sent in group.sent)
    assert len(api.calls_of("sendMessage", api.private(ada))) == 1
    (link,) = hint.buttons.values()
    payload = re.fullmatch(r"https://t.me/RegistaTestBot\?start=([\w-]{1,64})", link)[1]
    assert "Percezione" in api.private(ada).ask(ada, f"/start {payload}").text
    assert "Percezione" not in api.private(bruno).ask(bruno, f"/start {payload}").text


def post_inline(api, user, text, **options):
    """Returns the message's id and its button's data."""
    (result,) = api.type_inline(user, text)["results"]
    ((button,),) = result["reply_markup"]["inline_keyboard"]
    return api.choose_inline(user, text, result, **options), button["callback_data"]


def edited(api, message):
    return api.wait_for(lambda: api.inline_messages[message], "the inline message's edit")[0]


def test_an_inline_offer_holds_no_dice_and_is_not_cached(api, ada):
    first, second = (api.type_inline(ada, "tiro 100d1000") for _ in range(2))
    assert first["results"] == second["results"]
    assert (first["cache_time"], first["is_personal"]) == (0, True)


def test_an_empty_inline_query_offers_the_usual_dice(api, ada):
    assert [result["description"] for result in api.type_inline(ada, "")["results"]] == ["3d6", "d20"]


@pytest.mark.parametrize(("text", "effective"), [("Scassinare 9 al buio -5", "→ 4"), (LONG_REQUEST, "→ 7")])
def test_an_inline_message_rolls_once_whoever_presses(api, ada, bruno, text, effective):
    message, data = post_inline(api, ada, text)
    for user, pressed in [(ada, data), (ada, data), (bruno, data), (ada, "Scassinare 18")]:
        api.answer_to(api.press(user, pressed, inline_message_id=message))
    sent = edited(api, message)
    assert "Ada" in sent.text
    assert effective in sent.text
    assert DICE.search(sent.text)
    assert "reply_markup" not in sent.fields
    api.private(ada).ask(ada, "/tira 1d6")
    assert [call.fields["inline_message_id"] for call in api.calls_of("editMessageText")].count(message) == 1


def test_with_inline_feedback_the_roll_needs_no_press(api, ada):
    message, _ = post_inline(api, ada, "Scassinare 12", feedback=True)
    assert DICE.search(edited(api, message).text)


def test_a_failed_inline_edit_is_retried_with_the_same_dice(api, ada):
    fault = api.fail("editMessageText", 502)
    message, _ = post_inline(api, ada, "100d1000", feedback=True)
    assert edited(api, message).fields == fault.hits[0].fields


def test_an_inline_roll_adds_no_table_to_the_private_chats_list(api, ada):
    before = api.private(ada).ask(ada, "/tavolo").text
    edited(api, post_inline(api, ada, "3d6", feedback=True)[0])
    assert api.private(ada).ask(ada, "/tavolo").text == before


def test_the_inline_placeholder_is_not_taken_for_a_request(api, group, ada):
    group.say(ada, "tiro Scassinare 12", via_bot=api.me)
    assert "Nuotare" in group.ask(ada, "tiro Nuotare 12").text


@pytest.mark.parametrize("text", ["/segreti", "/storico", "/scheda", "/tavolo", "/rivela"])
def test_inline_mode_gives_away_nothing_of_the_senders_tables(api, ada, text):
    group = api.group("Covo")
    api.private(ada).ask(ada, "scheda Zenobia: Scassinare 14")
    group.ask(ada, "sono il GM")
    group.ask(ada, "tiro segreto Ipnotismo 12")
    message, _ = post_inline(api, ada, text, feedback=True)
    assert not re.search("Ipnotismo|Covo|Zenobia", edited(api, message).text)
