"""The language of a reply, the names in it and its size."""

import pytest

from assistant import Incoming
from tests.support.looking import link


def test_the_language_is_the_chats_then_the_messages_then_the_senders_then_the_clients(table):
    eva = table.player("Eva")
    assert eva("3d6").lang == "it"
    assert eva("3d6", lang="de").lang == "it"
    assert eva("3d6", lang="en-GB").lang == "en"
    assert eva("tiro Furtività 12", lang="en").lang == "it"
    assert eva("3d6", lang="en").lang == "it"
    assert eva("roll Stealth 12").lang == "en"
    assert (eva("3d6").lang, table.player("Ugo")("3d6").lang) == ("en", "it")
    assert eva("/language it").lang == "it"
    table.restart()
    assert eva("roll Stealth 12").lang == "it"
    eva("/lingua auto")
    assert eva("roll Stealth 12").lang == "en"


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Ada\n🎲 Bea", "Ada 🎲 Bea"),
        ("\u202eadA\u2066", "adA"),
        ("A\x00d\x1ba\ud800", "Ada"),
        ("*{name}* <b>", "*{name}* <b>"),
        ("A" * 500, "A" * 59 + "…"),
    ],
)
def test_a_display_name_is_one_short_line_of_text(table, name, shown):
    assert table.player(name, user="u")("1d6").text.startswith(f"🎲 {shown} · ")


def test_a_reply_is_cut_to_one_message_without_splitting_a_character(table):
    eva = table.player("Eva")
    link(eva, table.player("Max", chat="room"))
    eva("/opzioni inoltro on")
    (reply,) = eva.aside("🐉" * 2040).replies
    assert len(reply.text.encode("utf-16-le")) in (7998, 8000)
    assert reply.text.endswith("🐉…")


@pytest.mark.parametrize("lang", ["it", "en"])
def test_every_button_types_something_that_is_understood(table, gm, ada, bea, lang):
    gm(f"/lingua {lang}")
    gm.in_private(f"/lingua {lang}")
    offers = [
        (gm, lambda: gm("/opzioni")),
        (ada, lambda: ada("3d6")),
        (ada, lambda: gm("Mirtilla, tira Percezione")),
        (bea, lambda: ada("sfido Grog a un confronto rapido di FO")),
        (gm.in_private, lambda: gm.in_private("3d6")),
        (gm.in_private, lambda: gm.in_private("/tavolo")),
        (ada, lambda: ada("/dimenticami")),
    ]
    for press, offer in offers:
        buttons = offer().replies[0].buttons
        assert buttons
        for button in buttons:
            assert len(button.text.encode()) <= 64
            assert press(button.text, reply_to=offer()).intent not in ("unknown", "clarify", "refused", "none")


def test_option_buttons_switch_each_option_both_ways(gm):
    for label, option in [("scatto", "no_sprint"), ("marcia", "no_hiking"), ("inoltro", "relay")]:
        assert [gm.press(gm("/opzioni"), label).facts[option] for _ in range(2)] == [True, False]


def test_only_an_import_wants_a_file(table):
    wanted = [table.assistant.wants_file(text) for text in ("!importa", "/import", "tiro 3d6", "ecco la mappa")]
    assert wanted == [True, True, False, False]


def test_only_the_text_is_required(table):
    assert table.assistant.handle(Incoming("3d6")).intent == "dice"
