"""Any reply renders to what Telegram accepts."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from adapters.telegram.rendering import keyboard, to_html
from assistant import Button, Span
from tests.adapters.telegram.stand_in.markup import read_text, units
from tests.adapters.telegram.stand_in.methods import TEXT_UNITS

REPLY_UNITS = 4000
tricky = st.sampled_from(["<", ">", "&", "&lt;", "</b>", "<pre>", "@", "@bruno", "a@b", "_", "🎲", "\n", " ", '"'])
texts = st.lists(tricky | st.text(max_size=8), max_size=5).map("".join)
spans = st.builds(Span, texts, st.sampled_from(["plain", "bold", "italic", "code", "block"]))


@st.composite
def replies(draw):
    """A few spans, repeated up to as many times as the longest reply can hold."""
    run = [Span("x"), *draw(st.lists(spans, max_size=8))]
    most = REPLY_UNITS // sum(units(span.text) for span in run)
    return run * min(most, draw(st.sampled_from([1, 60, 400])))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(replies())
@example([Span("@ab &<🎲 " * 444)])
@example([Span("@", "bold"), Span("bruno")])
def test_any_reply_is_valid_html_within_size_that_reads_the_same_and_pings_nobody(reply):
    text, entities = read_text(to_html(reply), "HTML", TEXT_UNITS)
    assert text.replace("＠", "@") == "".join(span.text for span in reply).replace("＠", "@")
    assert "mention" not in {entity["type"] for entity in entities}


def test_past_the_entity_cap_monospace_is_kept_first():
    _, entities = read_text(to_html([*[Span("a ", "bold")] * 150, Span("table", "block")]), "HTML", TEXT_UNITS)
    assert [entity["type"] for entity in entities] == ["bold"] * 99 + ["pre"]


def test_what_is_meant_to_be_copied_keeps_its_at_sign():
    spans = [Span("/tira@RegistaBot ada@example.org "), Span("@RegistaBot 3d6", "code")]
    assert to_html(spans) == "/tira@RegistaBot ada@example.org <code>@RegistaBot 3d6</code>"


def test_short_buttons_share_a_row_and_one_too_long_to_carry_is_left_out():
    labels = ["Perché?", "Ritira", "Margine di successo e di fallimento"]
    rows = keyboard([*(Button(label, "/x") for label in labels), Button("Troppo", "è" * 33)], str).inline_keyboard
    assert [[key.text for key in row] for row in rows] == [labels[:2], labels[2:]]
    assert keyboard([], str) is None
