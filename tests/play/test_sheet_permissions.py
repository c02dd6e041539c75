"""Every action that changes something, tried by someone who may and by someone who may not."""

import pytest

from tests.support.files import sheets_file

MIRTILLAS_FILE = sheets_file({"name": "Mirtilla", "attributes": {"st": 5}})
ON_A_PLAYERS_SHEET = [
    "scheda Mirtilla: FO 5",
    "/importa",
    "rinomina Mirtilla in Ortica",
    "elimina la scheda di Mirtilla",
    "togli Scassinare dalla scheda di Mirtilla",
    "Mirtilla perde 2 PF",
    "Mirtilla perde 2 PD",
    "Mirtilla recupera 1 PF",
    "Mirtilla riposa 20 minuti",
    "Mirtilla porta 30 kg",
    "Mirtilla scatta per 15 secondi",
    "/annulla",
]
ON_NPCS = [
    "png Troll: FO 20",
    "png Orco: FO 5",
    "scheda Orco: FO 5",
    "importa png",
    "rinomina Orco in Troll",
    "elimina la scheda di Orco",
    "Orco perde 2 PD",
]
ON_THE_TABLE = [
    "condizione nebbia -2",
    "condizione buio -1",
    "attiva condizione buio",
    "disattiva condizioni",
    "elimina condizione buio",
    "ordine di turno: Lupo 7, Mirtilla",
    "aggiungi Lupo 7 ai turni",
    "togli Mirtilla dai turni",
    "prossimo",
    "fine combattimento",
]


@pytest.fixture(autouse=True)
def campaign(gm, ada):
    for phrase in (
        "png Orco: FO 17, DE 14, SA 13",
        "condizione buio -5",
        "attiva condizione vento -1",
        "ordine di turno",
    ):
        assert gm(phrase).intent in ("sheet", "conditions", "turn_order")
    ada("perdo 3 PF")


@pytest.fixture
def changes(table):
    """Whether a player's phrase changes anything that an admin can read."""
    admin = table.player("Reader", admin=True)

    def state():
        readings = ("/scheda Mirtilla", "/scheda Orco", "/scheda Troll", "/condizioni", "/turni")
        return [admin(reading).facts for reading in readings]

    def changes(player, phrase):
        before = state()
        troll = sheets_file({"name": "Troll", "attributes": {"st": 20}})
        file = {"/importa": MIRTILLAS_FILE, "importa png": troll}.get(phrase)
        said = player(phrase, file=file, dice=[6, 5, 4])
        assert (said.intent == "refused") == (state() == before), said
        return said.intent != "refused"

    return changes


@pytest.mark.parametrize("phrase", ON_A_PLAYERS_SHEET + ON_NPCS + ON_THE_TABLE)
@pytest.mark.parametrize("runner", ["gm", "admin"])
def test_only_the_gm_or_an_admin_changes_what_is_not_theirs(table, changes, gm, bruno, phrase, runner):
    assert not changes(bruno, phrase)
    assert changes(gm if runner == "gm" else table.player("Alba", admin=True), phrase)


@pytest.mark.parametrize("phrase", ON_A_PLAYERS_SHEET)
def test_a_player_changes_their_own_sheet(changes, ada, phrase):
    assert changes(ada, phrase)


@pytest.mark.parametrize("phrase", ON_A_PLAYERS_SHEET + ON_NPCS + ON_THE_TABLE)
def test_with_no_gm_only_the_tables_own_things_are_open_to_all(changes, gm, bruno, phrase):
    gm("non sono più il GM")
    assert changes(bruno, phrase) == (phrase in ON_THE_TABLE)


@pytest.mark.parametrize("name", ["Mirtilla", "Orco"])
def test_nobody_switches_to_a_character_of_someone_elses(bruno, name):
    assert bruno(f"/usa {name}").facts["cause"] == "not_yours_to_switch"


def test_the_gm_does_not_turn_a_players_character_into_an_npc(gm):
    assert gm("png Mirtilla: FO 5").facts["cause"] == "name_taken"


@pytest.mark.parametrize(
    "phrase", ["condizione nebbia -2", "Orco perde 2 PD", "Mirtilla perde 2 PD", "fine combattimento"]
)
def test_a_former_gm_cannot_undo_what_the_role_allowed(changes, gm, bruno, phrase):
    gm(phrase)
    gm("non sono più il GM")
    bruno("sono il GM")
    assert not changes(gm, "/annulla")


def test_a_button_gives_no_right(gm, bruno):
    assert bruno.press(gm("elimina la scheda di Orco"), "Annulla").intent == "refused"


@pytest.mark.parametrize("phrase", ["scheda Ombra: FO 10", "salva colpo: 2d"])
def test_an_anonymous_sender_owns_nothing(table, phrase):
    assert table.player("Channel", anonymous=True)(phrase).facts["cause"] == "anonymous"


@pytest.mark.parametrize(
    "phrase",
    [
        "tiro FO per Orco",
        "che probabilità ha Orco con FO?",
        "che probabilità ho nel confronto rapido FO 10 contro FO di Orco?",
        "quanto solleva Orco?",
    ],
)
def test_a_player_cannot_read_an_npc_through_a_request(gm, bruno, phrase):
    assert bruno(phrase).facts == {"cause": "npc_contest" if "confronto" in phrase else "npc_hidden"}
    assert gm(phrase).intent not in ("refused", "clarify")


@pytest.mark.parametrize(("text", "hidden"), [("Orco tira i danni", "Pugnale"), ("alza Guidare di Orco di 1", "Biga")])
def test_the_choices_on_an_npcs_sheet_are_listed_to_the_gm_alone(gm, text, hidden):
    gm.in_private("png Orco: FO 14, Ascia 13 2d+2, Pugnale 12 1d-1, Guidare (Carro) 12, Guidare (Biga) 10")
    asked = gm(text)
    assert hidden not in asked.text
    assert hidden in asked.to("user:gina")
