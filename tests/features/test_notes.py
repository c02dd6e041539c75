"""Notes: kept, found, changed, and secret when they are made in private."""

import pytest

from assistant import DATABASE_NAME
from assistant.limits import NOTE_CHARACTERS, NOTES
from tests.support.looking import all_that_is_read
from tests.support.table import Table

DUKE, SECRET = "Il duca si chiama Aldebrando", "Il duca è un vampiro"


def texts(said):
    return [note["text"] for note in said.facts["notes"]]


@pytest.mark.parametrize(
    ("text", "addressed", "kept"),
    [
        (f"/nota {DUKE}", False, DUKE),
        ("/note  uno\n\n  due ", False, "uno\ndue"),
        ("/nota 3 goblin nella torre", False, "3 goblin nella torre"),
        ("/nota cerca un fabbro onesto a nord del fiume", False, "cerca un fabbro onesto a nord del fiume"),
        ("/nota tiro 3d6 <b>{name}</b> *%s* '; --", False, "tiro 3d6 <b>{name}</b> *%s* '; --"),
        (f"Prendi nota: {DUKE}", False, DUKE),
        ("make a note: who has the key?", False, "who has the key?"),
        (f"nota: {DUKE}", True, DUKE),
        ("ricorda che l'oste ci deve un favore", True, "l'oste ci deve un favore"),
    ],
)
def test_a_note_is_kept_as_written_and_undone(ada, text, addressed, kept):
    said = ada(text, addressed=addressed)
    assert (texts(said), kept in said.text, texts(ada("/note"))) == ([kept], True, [kept])
    assert ada("/annulla").facts["undone"] == "note"
    assert texts(ada("/note")) == []


@pytest.mark.parametrize(
    "text",
    [
        "nota bene che piove",
        "nota: arrivo tardi",
        "ricorda che domani si gioca",
        "come si chiamava quel film?",
        "chi è il duca?",
    ],
)
def test_talk_is_no_note(ada, text):
    ada(f"/nota {DUKE}")
    assert ada.aside(text).intent == "none"


def test_a_level_to_remember_is_the_sheets(ada):
    assert ada("ricorda che ho Nuoto 12").intent == "sheet"


@pytest.mark.parametrize(
    ("text", "addressed"),
    [
        ("come si chiamava il duca?", False),
        ("chi è Aldebrando?", True),
        ("vi ricordate niente del duca Aldebrando?", True),
        ("cerca duchi nelle note", False),
        ("/note cerca DUCA", False),
        ("/nota 1", False),
    ],
)
def test_notes_answer(ada, text, addressed):
    ada(f"/nota {DUKE}")
    ada("/nota la chiave è sotto il pozzo")
    assert texts(ada(text, addressed=addressed)) == [DUKE]


def test_notes_answer_in_english_and_leave_the_rules_alone(ada):
    ada("/note the duke is Aldo, and a critical success impressed him")
    for text in ("what was the duke's name?", "what was the duke called again?"):
        assert "Aldo" in ada.aside(text).text
    assert ada("what is a critical success?").intent == "rule"


def test_its_author_or_the_gm_changes_a_note(ada, bruno, gm):
    ada(f"/nota {DUKE}")
    assert bruno("/nota elimina 1").facts["cause"] == "not_owner"
    assert texts(ada.aside("modifica la nota 1: si chiama Aldo")) == ["si chiama Aldo"]
    assert gm.aside("cancella la nota 1").facts["event"] == "deleted"
    assert gm("/nota elimina 1").facts["cause"] == "no_note"
    gm("/annulla")
    assert texts(ada("/note")) == ["si chiama Aldo"]


def test_a_note_made_in_private_is_its_authors_alone(table, ada, gm):
    assert [reply.to.id for reply in gm.in_private(f"/nota {SECRET}").replies] == ["gina"]
    assert ada(f"/nota {DUKE}").facts["notes"][0]["number"] == 1
    asked = ("/note", "/note segrete", "/nota S1", "/note cerca vampiro", "come si chiama il duca?", "/esporta")
    for text in (*asked, "/nota modifica S1: un vampiro", "/annulla", "/nota elimina S1", "/annulla"):
        replies = [reply for reply in gm(text).replies if reply.to.id != "gina"]
        assert "vampiro" not in all_that_is_read(replies), text
    assert sorted(texts(gm.in_private("/note"))) == sorted([DUKE, SECRET])
    assert "vampiro" in all_that_is_read(gm("/esporta").replies)
    gm("/gm Ada")
    for text in asked:
        assert "vampiro" not in all_that_is_read([*ada(text).replies, *ada.in_private(text).replies]), text


def test_a_players_private_note_is_not_told_to_the_gm(ada, gm):
    for text in (f"/nota {SECRET}", "/annulla"):
        assert [reply.to.id for reply in ada.in_private(text).replies] == ["ada"]


def test_notes_are_bounded():
    ada = Table().player("Ada")
    assert ada(f"/nota {'a' * (NOTE_CHARACTERS + 1)}").facts["cause"] == "long_note"
    for number in range(NOTES):
        ada(f"/nota appunto {number}")
    assert ada("/nota ancora").facts["cause"] == "too_many_notes"


def test_linked_chats_keep_every_note_once(table, ada, gm):
    cleo = table.player("Cleo", chat="den", admin=True)
    ada(f"/nota {DUKE}")
    cleo("/nota la chiave")
    for _ in range(2):
        cleo(f"/collega {gm('/collega').facts['code']}")
        cleo("/scollega")
    assert sorted(texts(cleo("/note"))) == sorted(texts(ada("/note"))) == [DUKE, "la chiave"]


def test_joined_accounts_keep_the_secret_notes_of_both(table, ada, gm):
    other = table.player("Gina", user="gina2")
    other("/nota segreta: seconda")
    gm.in_private("/nota prima")
    other.in_private(f"/unisci {gm('/unisci').facts['code']}")
    assert gm.in_private("/unisci conferma").facts["joined"]
    assert sorted(texts(gm.in_private("/note"))) == ["prima", "seconda"]


def test_an_export_is_text_in_a_spreadsheet(ada):
    ada("/nota =SUM(A1); @cmd")
    ada("/lista meteo: =sole; pioggia")
    ada("/inventario gruppo +3 tende")
    files = {file.name: file.data.decode("utf-8-sig") for file in ada("/esporta").replies[0].files}
    assert files["campagna.csv"].splitlines()[1:] == [
        "nota,1,,,'=SUM(A1);' @cmd",
        "lista,meteo,1,1,'=sole",
        "lista,meteo,2,2,pioggia",
        "inventario,tende,,,3",
    ]


def test_forgetting_erases_all_that_someone_wrote(table, ada, bruno):
    for text in (
        "/nota quisquilia",
        "/nota modifica 1: quisquilia bis",
        "/lista quisquilia: a; b",
        "/inv +1 quisquilia",
    ):
        assert ada(text).intent in ("note", "list", "inventory")
    ada.in_private("/nota quisquilia segreta")
    bruno("/nota resta")
    ada("/dimenticami")
    assert ada("/dimenticami conferma").facts["erased"]
    table.restart()
    assert texts(bruno("/note")) == ["resta"]
    assert b"quisquilia" not in (table.data_dir / DATABASE_NAME).read_bytes()


def test_the_notes_can_be_offered_as_a_near_request(ada):
    ada(f"/nota {DUKE}")
    assert ada("0 tira fuori tutti gli appunti").intent in ("note", "unknown", "clarify")


def test_an_amendment_keeps_what_the_note_said(gm):
    gm("/nota il duca si chiama Aldo")
    gm("aggiungi alla nota 1 che ha una figlia")
    assert "Aldo" in (text := gm("/note").text)
    assert "ha una figlia" in text
