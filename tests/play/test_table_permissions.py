"""Every action that changes a table, tried by someone who may not and by those who may."""

import pytest

from tests.support.looking import connect, link

BOOKKEEPING = {"handled", "posts", "people", "accounts", "members", "presences", "sqlite_sequence"}
FOR_THE_GM = [
    "/lingua en",
    "/opzioni naturali on",
    "/opzioni senza scatto on",
    "/opzioni senza marcia on",
    "/opzioni inoltro on",
    "/gm Ada",
    "non sono più il GM",
    "/collega",
    "/scollega",
    "Mirtilla, tira Percezione -2",
    "tutti tirano Percezione",
    "condizione nebbia -3",
    "attiva la condizione buio",
    "elimina la condizione buio",
    "/png Goblin: FO 9",
    "/png Orco: FO 3",
    "scheda Mirtilla: FO 3",
    "Mirtilla perde 2 PF",
    "/elimina Mirtilla",
    "/elimina Orco",
    "/annulla",
    "aggiungi la regola Fortuna: una volta a sessione si ritira",
    "elimina la regola Duelli",
]


def state(table):
    with connect(table) as db:
        names = {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        kept = {name: db.execute(f"SELECT * FROM {name}").fetchall() for name in names - BOOKKEEPING - {"chats"}}
        return kept, db.execute("SELECT table_id, lang FROM chats WHERE private_to IS NULL").fetchall()


@pytest.fixture(autouse=True)
def campaign(table, gm, ada, bea):
    link(gm, table.player("Max", chat="room"))
    gm("aggiungi la regola Duelli: chi sfida tira per primo")
    gm("/png Orco: FO 17")
    gm("condizione buio -5")
    bea.in_private("/tavolo 2")


@pytest.mark.parametrize("phrase", [*FOR_THE_GM, "sono il GM"])
def test_a_player_is_refused_and_nothing_changes(table, bea, phrase):
    before = state(table)
    assert bea(phrase).intent == "refused"
    assert state(table) == before


@pytest.mark.parametrize("phrase", [phrase for phrase in FOR_THE_GM if phrase != "/lingua en"])
def test_a_private_chat_gives_a_player_no_more_rights(table, bea, phrase):
    before = state(table)
    assert bea.in_private(phrase).intent == "refused"
    assert state(table) == before


@pytest.mark.parametrize("phrase", FOR_THE_GM)
@pytest.mark.parametrize("who", ["gm", "admin"])
def test_the_gm_and_an_admin_may(table, gm, bea, who, phrase):
    before = state(table)
    said = gm(phrase) if who == "gm" else bea(phrase, admin=True)
    assert said.intent not in ("refused", "clarify", "unknown")
    assert state(table) != before


def test_buttons_obey_the_same_rules(gm, bea):
    options = gm("/opzioni")
    assert bea.press(options, "naturali").intent == "refused"
    assert gm.press(options, "naturali").facts["naturals"] is True


def test_anyone_changes_settings_while_there_is_no_gm(gm, bea):
    gm("non sono più il GM")
    assert bea("/opzioni naturali on").facts["naturals"] is True
    assert bea("/collega").intent == "refused"
    assert bea("sono il GM").facts == {"gm": "Bea"}


def test_only_the_roller_and_the_gm_correct_a_roll(gm, ada, bea):
    said = ada("tiro Scassinare")
    assert bea("ah no, era a -2", reply_to=said, admin=True).facts == {"cause": "not_roller"}
    assert gm("ah no, era a -2", reply_to=said).facts["effective"] == 12


def test_handing_over_moves_the_rights(gm, ada):
    assert gm("sei tu il GM", reply_to="hers", reply_to_user="ada").facts == {"gm": "Ada"}
    assert gm("/opzioni naturali on").intent == "refused"
    assert ada.in_private("/opzioni naturali on").to("chat:group")


def test_the_role_is_not_handed_to_one_of_two_namesakes(table, gm):
    table.player("Ada", user="impostor")("3d6")
    assert gm("/gm Ada").facts == {"cause": "namesakes"}
    assert gm("/gm Mirtilla").facts == {"gm": "Ada"}


@pytest.mark.parametrize("phrase", ["sono il GM", "/segreti", "/rivela", "/unisci", "/dimenticami conferma"])
def test_an_anonymous_sender_is_nobody(table, phrase):
    assert table.player("Gina", chat="inline", anonymous=True)(phrase).facts == {"cause": "anonymous"}


def test_a_private_chat_reaches_only_the_tables_of_its_person(table, ada):
    ada("3d6")
    eva = table.player("Eva", chat="other")
    eva("1d4")
    eva("1d4", chat="inline", anonymous=True)
    assert eva.in_private("/tavolo").facts["tables"] == ["", "Other (Test)"]
    assert eva.in_private("/tavolo Group").facts == {"cause": "unknown_table"}
    assert eva.in_private("/storico").facts["rolls"] == []
    assert eva("/tavolo").facts == {"cause": "private_only"}
