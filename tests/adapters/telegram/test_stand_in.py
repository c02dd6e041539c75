"""The stand-in is as strict as the other tests assume."""

import asyncio

import httpx
import pytest
from telegram import Bot
from telegram.error import BadRequest, ChatMigrated, Forbidden, NetworkError, RetryAfter

from tests.adapters.telegram.stand_in import BotApi, shapes


@pytest.fixture
def api():
    with BotApi(privacy=True) as api:
        yield api


def call(api, method, *args, **fields):
    async def run():
        async with Bot(api.token, base_url=f"{api.url}/bot", base_file_url=f"{api.url}/file/bot") as bot:
            return await getattr(bot, method)(*args, **fields)

    return asyncio.run(run())


def test_html_becomes_text_and_entities(api):
    group = api.group()
    call(api, "send_message", group.id, "🎲 <b>3d6&lt;=12</b> @someone <code>@nobody</code>", parse_mode="HTML")
    sent = group.next()
    assert sent.text == "🎲 3d6<=12 @someone @nobody"
    assert [(e["type"], e["offset"]) for e in sent.entities] == [("bold", 3), ("code", 20), ("mention", 11)]


@pytest.mark.parametrize("text", ["3d6<=12", "<b>open", "<b><i>x</b></i>", "<p>x</p>", " ", "🎲" * 2049], ids=len)
def test_bad_text_is_rejected_and_remembered(api, text):
    with pytest.raises(BadRequest):
        call(api, "send_message", api.group().id, text, parse_mode="HTML")
    assert api.malformed.pop().startswith("sendMessage")


def test_updates_stay_until_the_offset_passes_them_and_privacy_hides_talk(api):
    ada, group = api.user("Ada"), api.group()
    for text in ("tiro 3d6", "/tira 3d6", "/tira@RegistaTestBot 3d6"):
        group.say(ada, text)
    (update,) = call(api, "get_updates")
    assert update.message.text == "/tira@RegistaTestBot 3d6"
    assert call(api, "get_updates") == (update,)
    assert call(api, "get_updates", offset=update.update_id + 1) == ()


def test_files_go_up_whole(api):
    group, data = api.group(), bytes(range(256)) + b"\r\n\n\r"
    call(api, "send_document", group.id, data, filename="città.csv", caption="perché")
    sent = group.next()
    assert (sent.file, sent.text) == (("città.csv", data), "perché")


@pytest.mark.filterwarnings("ignore::telegram.warnings.PTBDeprecationWarning")
def test_refusals_and_faults_reach_the_client_as_its_own_errors(api):
    ada, old, group = api.user("Ada"), api.group(kind="group"), api.group()
    old.migrate(ada)
    api.fail("sendMessage", 429, chat=group, retry_after=3)
    api.fail("sendMessage", "lose", chat=group)
    expected = [(ada["id"], Forbidden), (old.id, ChatMigrated), (group.id, RetryAfter), (group.id, NetworkError)]
    for chat_id, error in expected:
        with pytest.raises(error):
            call(api, "send_message", chat_id, "ciao")
    assert len(group.sent) == 1


@pytest.mark.skipif(not shapes.SPEC, reason="needs the Bot API's shapes beside the checkout")
def test_calls_and_updates_are_held_to_the_published_shapes(api):
    httpx.post(f"{api.url}/bot{api.token}/sendMessage", data={"chat_id": api.group().id, "text": "x", "colour": 1})
    assert "has no field colour" in api.malformed.pop()
    with pytest.raises(AssertionError, match="lacks date"):
        api.push(message={"message_id": 1, "chat": api.group().payload})
