"""Any reply becomes an event that is valid, says the same in both bodies and fits."""

import json
from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from adapters.matrix.rendering import CONTENT_BYTES, TAGS, text_content
from assistant import Address, Button, Reply, Span
from assistant.limits import REPLY_UTF16_UNITS

EVENT_ID = "$" + "e" * 43
LARGEST = {
    "emoji": [Span("🎲" * (REPLY_UTF16_UNITS // 2), "bold")],
    "near the limit": [Span("è" * 3700)],
    "ampersands": [Span("&" * REPLY_UTF16_UNITS)],
    "styles": [Span("<", "block"), Span("è", "bold")] * (REPLY_UTF16_UNITS // 2),
}


def reply(*spans, buttons=()):
    to = Address("matrix", "chat", "!room")
    return Reply("id", to, "it", list(spans), buttons, answers=EVENT_ID, thread=EVENT_ID)


@st.composite
def spans(draw):
    letters = st.characters(exclude_categories=["Cs", "Cc", "Cn"]) | st.sampled_from("<>&\"'\n /!")
    pieces = st.text(letters, max_size=12) | st.sampled_from(["</code>", "<br>", "&amp;", "<pre>", "@room"])
    some = draw(st.lists(st.builds(Span, pieces, st.sampled_from(list(TAGS))), min_size=1, max_size=8))
    units = len("".join(span.text for span in some).encode("utf-16-le")) // 2
    return some * draw(st.integers(1, REPLY_UTF16_UNITS // max(units, 8)))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(spans())
@example(LARGEST["emoji"])
@example(LARGEST["styles"])
def test_any_reply_is_valid_and_within_size(spans):
    content = text_content(reply(*spans))
    assert len(json.dumps(content)) <= CONTENT_BYTES
    assert content["m.mentions"] == {}
    assert content["body"].replace("!", "/") == reply(*spans).text.replace("!", "/")
    if "formatted_body" in content:
        tree = ElementTree.fromstring(f"<p>{content['formatted_body'].replace('<br>', '<br/>')}</p>")
        assert all(node.tag in ("p", "strong", "em", "code", "pre", "br") and not node.attrib for node in tree.iter())
        assert "".join(tree.itertext()).replace("\n", "") == content["body"].replace("\n", "")


@pytest.mark.parametrize("kind", LARGEST)
def test_synapse_takes_the_largest_replies_encrypted(ada, kind):
    room = ada.create_room(encrypted=True)
    content = text_content(Reply("id", Address("matrix", "chat", room), "it", LARGEST[kind], answers=EVENT_ID))
    ada.say(room, content["body"], **content)
    assert ada.wait_for_text(room, content["body"], ada.user_id)["encrypted"]


def test_commands_get_a_bang_and_other_slashes_stay():
    text = "/aiuto (o «/regola») 7 m/s, 1d6 / 2, 3d6 /2, https://a.test/b, /usr/bin, km"
    content = text_content(reply(Span(text, "bold"), Span("/ora "), Span("/tira 3d6", "code")))
    assert content["body"] == text.replace("/aiuto", "!aiuto").replace("/regola", "!regola") + "/ora !tira 3d6"


def test_a_block_keeps_its_line_breaks_and_adds_none():
    content = text_content(reply(Span("a\nb\n"), Span("1\n2", "block"), Span("\nc")))
    assert content["formatted_body"] == "a<br>b<pre><code>1\n2</code></pre>c"


def test_buttons_are_shown_as_what_to_type_only_where_that_is_news():
    buttons = tuple(
        Button("Label", text) for text in ("/perche", "12", "/tavolo 3", "/regola Salto", "tiro danno Ascia")
    )
    content = text_content(reply(Span("Scegli: "), Span("/tavolo 2", "code"), buttons=buttons))
    assert content["body"] == "Scegli: !tavolo 2\n↳ !regola Salto · tiro danno Ascia"
