"""Phrases whose whole effect needs what a line of corpus/held/ cannot give: a code, a second chat or random dice."""

import pytest

from tests.support.table import Table


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def ada(table):
    return table.player("Ada", admin=True)


@pytest.mark.parametrize(
    ("asking", "pasting"),
    [
        ("/collega", "!collega {}"),
        ("/link", "/link `{}`"),
        ("collega questa chat", "collega {}"),
    ],
)
def test_a_link_code_is_asked_for_and_pasted(table, ada, asking, pasting):
    code = ada.aside(asking).facts["code"]
    assert table.player("Bea", chat="other", admin=True).aside(pasting.format(code)).facts == {"chats": 2}


@pytest.mark.parametrize("text", ["/scollega", "unlink this room"])
def test_a_linked_chat_is_unlinked(table, ada, text):
    table.player("Bea", chat="other", admin=True)(f"/link {ada('/link').facts['code']}")
    assert ada.aside(text).intent == "unlink"


@pytest.mark.parametrize("asking", ["/unisci", "unisci i miei account", "join my accounts"])
def test_a_code_joins_accounts_in_lower_case_too(table, ada, asking):
    code = ada.aside(asking).facts["code"]
    assert table.player("Ada", user="ada2").aside(f"/join {code.lower()}").intent == "join_accounts"


@pytest.mark.parametrize(
    ("text", "current"),
    [("/tavolo", 1), ("/table", 1), ("/tavolo 2", 2), ("tavolo 2", 2), ("/table La Compagnia", 2)],
)
def test_a_table_is_picked_by_number_or_title(ada, text, current):
    ada("/gm io", chat_title="La Compagnia")
    ada.in_private("/tavolo 1")
    assert ada.in_private(text).facts["current"] == current


@pytest.mark.parametrize("text", ["sei tu il master", "you are the GM now"])
def test_the_role_goes_to_the_player_replied_to(table, ada, text):
    ada("/gm io")
    table.player("Bea")("3d6")
    assert ada.aside(text, reply_to_user="bea").facts == {"gm": "Bea"}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        *((text, {"Ada", "Bea"}) for text in ("/statistiche", "statistiche", "show stats")),
        *((text, {"Ada"}) for text in ("/stats Ada", "le statistiche di Ada", "Ada's stats")),
    ],
)
def test_statistics_are_everyones_or_one_players(table, ada, text, names):
    bea = table.player("Bea")
    ada("/gm io")
    ada("3d6")
    bea("3d6")
    assert {player["name"] for player in bea.aside(text).facts["players"]} == names


@pytest.mark.parametrize(
    ("text", "asks_if_rigged"),
    [
        ("statistiche", False),
        ("ma i dadi sono truccati?", True),
        ("are the dice rigged?", True),
        ("questi dadi sono truccati!", True),
        ("i tuoi dadi sono rotti o cosa?", True),
        ("is the RNG broken?", True),
    ],
)
def test_a_doubt_about_the_dice_gets_the_verdict_first(ada, text, asks_if_rigged):
    ada("3d6")
    assert ada(text).text.startswith("⚖️") is asks_if_rigged
