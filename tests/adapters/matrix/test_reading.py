"""Events as clients write them, read without a server."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.matrix.membership import may_invite
from adapters.matrix.reading import read_message
from adapters.matrix.room_state import RoomState

BOT, ADA, BRUNO = "@regista:chat.test", "@ada:chat.test", "@bruno:chat.test"
LINK = f"https://matrix.to/#/{BOT}"
LISTED = {"m.mentions": {"user_ids": [BOT]}}
REPLY = {"m.relates_to": {"m.in_reply_to": {"event_id": "$earlier"}}}


def member(user, name=None, membership="join"):
    return {"type": "m.room.member", "state_key": user, "content": {"membership": membership, "displayname": name}}


def read(text, **content):
    room = RoomState([member(BOT, "Regista"), member(BRUNO, "Bruno B")])
    return read_message({"type": "m.room.message", "content": {"msgtype": "m.text", "body": text} | content}, room, BOT)


@pytest.mark.parametrize(
    ("text", "content"),
    [
        ("Regista: Spada 12", LISTED),
        ("Spada 12 Regista", LISTED),
        ("Spada 12", LISTED),
        ("Dadi & co: Spada 12", {"formatted_body": f'<a href="{LINK}">Dadi &amp; co</a>: Spada 12'}),
        ("Dadi, Spada 12", {"formatted_body": '<a href="https://matrix.to/#/%40regista%3Achat.test">Dadi</a>'}),
        (f"[{BOT}]({LINK}) Spada 12", LISTED),
        (f"[Dadi]({LINK}): Spada 12", {}),
        (f"{BOT}: Spada 12", {}),
        ("@REGISTA Spada 12", {}),
        ("regista: Spada 12", {}),
        (f"> <{ADA}> ciao\n> a tutti\n\n@regista Spada 12", REPLY),
    ],
)
def test_a_mention_is_noticed_and_cut(text, content):
    message = read(text, **content)
    assert (message.text, message.mentions_bot) == ("Spada 12", True)


@pytest.mark.parametrize(
    ("text", "content"),
    [
        ("Regista, posso aprire la porta?", {}),
        ("chiedi a @regista:altrove.test", {}),
        ("scrivi a ada@regista.test", {}),
        ("@regista2 ciao", {}),
        ("bel tiro", LISTED | REPLY),
        ("bel tiro", {"formatted_body": f'<mx-reply><a href="{LINK}">Regista</a></mx-reply>bel tiro'} | REPLY),
    ],
)
def test_what_only_looks_like_a_mention_is_left_whole(text, content):
    message = read(text, **content)
    assert (message.text, message.mentions_bot) == (text, False)


@pytest.mark.parametrize("pill", [BRUNO, f"[{BRUNO}](https://matrix.to/#/{BRUNO})", "Bruno B"])
def test_other_people_are_named_as_the_room_knows_them(pill):
    assert read(f"passo il GM a {pill}.").text == "passo il GM a Bruno B."


def test_a_file_name_is_not_a_caption():
    file = {"msgtype": "m.file", "url": "mxc://chat.test/abc"}
    assert (read("3d6", **file).text, read("3d6", **file).attachment.name) == ("", "3d6")
    assert read("!importa", filename="a.gcs", **file).text == "!importa"
    assert read("a.gcs", msgtype="m.file", url="mxc://../../v3/logout") is None


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(st.characters(), max_size=20),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["event_id", "size", "url"]), inner),
)
FIELDS = st.sampled_from(["formatted_body", "filename", "url", "file", "info", "m.relates_to", "m.mentions"])


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text(st.characters()), st.sampled_from(["m.text", "m.file"]), st.dictionaries(FIELDS, JSON, max_size=2))
def test_any_content_is_storable_text_or_ignored(text, kind, content):
    message = read(text, msgtype=kind, **content)
    assert message is None or message.text.encode().decode() == message.text


@pytest.mark.parametrize(
    ("change", "reader"),
    [
        (member(BRUNO, membership="leave"), ADA),
        (member(ADA, membership="invite"), ADA),
        (member(ADA, membership="leave"), None),
        (member(BRUNO, membership="invite"), None),
        ({"type": "m.room.third_party_invite", "state_key": "t", "content": {"display_name": "b..."}}, None),
        ({"type": "m.room.join_rules", "state_key": "", "content": {"join_rule": "restricted"}}, None),
    ],
)
def test_a_room_is_private_only_while_nobody_else_can_get_in(change, reader):
    assert RoomState([member(BOT), member(ADA), change]).only_other_reader(BOT) == reader


@pytest.mark.parametrize(
    ("entry", "allowed"),
    [
        (ADA, True),
        ("chat.test", True),
        ("*:chat.test", True),
        ("@*:CHAT.test", True),
        (BRUNO, False),
        ("hat.test", False),
        ("chat", False),
    ],
)
def test_inviters_are_people_or_whole_servers(entry, allowed):
    assert may_invite(ADA, (entry,)) == allowed
