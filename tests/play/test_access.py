"""Who may see and do what: docs/access.md."""

import json

import pytest

from assistant import File, Mention
from tests.support.looking import all_that_is_read, bytes_on_disk

VEXMOR = "/png Vexmor il Nero: FO 17, DE 14, IN 12, SA 13, Spada 16"


def link(maker, paster):
    return paster(f"/collega {maker('/collega').facts['code']}")


def leave(table, player):
    table.assistant.member_left("test", "group", player.fields["user"])


# Codes


@pytest.mark.parametrize("place", [{"chat": "ada", "private": True}, {"chat": "den", "admin": True}])
def test_a_link_gives_no_role(table, gm, ada, place):
    gm("/png Orco: FO 777")
    gm.in_private(VEXMOR)
    elsewhere = table.player("Ada", lang="it", **place)
    elsewhere("/tavolo 1")
    elsewhere("/gm io")
    assert link(gm, elsewhere).intent == "link"
    tries = ["/gm io", "/scheda Orco", "/schede", "/esporta", "/scollega", "/scheda Orco", "/schede", "/esporta"]
    said = [elsewhere(text) for text in tries]
    assert (said[0].intent, said[4].intent, gm("/gm").facts["gm"]) == ("refused", "unlink", "Gina")
    read = all_that_is_read([reply for each in said for reply in each.replies])
    assert ("777" in read, "Vexmor" in read) == (False, False)


def test_a_code_from_a_private_table_does_not_bring_its_gm_into_a_group(table, gm, bruno):
    bruno.in_private("/gm io")
    gm(f"/collega {bruno.in_private('/collega').facts['code']}", admin=True)
    assert (gm("/gm").facts["gm"], bruno.in_private("/gm io").intent) == ("Gina", "refused")


@pytest.mark.parametrize("place", [{"chat": "ada", "private": True}, {"chat": "den", "admin": True}])
def test_the_npcs_stay_with_the_gms_group_when_an_admin_unlinks_it(table, gm, place):
    gm.in_private(VEXMOR)
    admin, elsewhere = table.player("Ada", admin=True), table.player("Ada", **place)
    link(admin, elsewhere)
    assert admin("/scollega").intent == "unlink"
    said = [elsewhere(text) for text in ("/gm io", "/esporta", "/annulla", "/schede")]
    assert "Vexmor" not in all_that_is_read([reply for each in said for reply in each.replies])
    assert "Vexmor" in gm.in_private("/schede").text


def test_a_gm_loses_the_role_to_a_link_only_by_pasting_its_code(table, gm):
    outsider = table.player("Max", chat="den")
    outsider("/gm io")
    code = outsider("/collega").facts["code"]
    assert table.player("Ada", admin=True)(f"/collega {code}").facts == {"cause": "two_gms"}
    assert (gm(f"/collega {code}").intent, gm("/gm").facts["gm"]) == ("link", "Max")


def test_accounts_are_joined_only_when_the_maker_of_the_code_agrees(gm, bruno):
    gm("/segreto 1d1000", dice=[777])
    code = gm("/unisci").facts["code"]
    asked = bruno(f"/unisci {code}")
    for text in (asked.text, asked.to("user:gina")):
        assert ("Bruno (Test, bruno)" in text, "Gina (Test, gina)" in text) == (True, True)
    assert bruno("/unisci conferma").facts == {"cause": "nothing_to_join"}
    assert bruno(f"/unisci {code}").facts == {"cause": "bad_code"}
    assert gm.in_private("/unisci no").intent == "notice"
    assert gm.in_private("/unisci conferma").intent == "refused"
    assert "777" not in all_that_is_read(bruno("/segreti").replies)


# Membership


def test_access_ends_with_membership_and_comes_back_with_it(table, gm, ada, bea):
    leave(table, ada)
    gm("1d1000", dice=[777])
    for text in ("/storico", "/tavolo 2", "/storico", "perdo 3 PD", "sfido Grog a braccio di ferro", "/esporta"):
        said = ada.in_private(text)
        assert ({reply.to.id for reply in said.replies}, "777" in all_that_is_read(said.replies)) == ({"ada"}, False)
    assert gm("/gm Ada").intent == gm("/gm Ada", mentions=(Mention("ada", "Ada"),)).intent == "clarify"
    assert ada("/scheda").facts["hp"] == 11
    assert "777" in ada.in_private("/tavolo 2").text + ada.in_private("/storico").text


def test_a_linked_private_chat_ends_with_membership_too(table, gm, ada):
    ada.in_private(f"/collega {gm('/collega').facts['code']}")
    leave(table, ada)
    assert {reply.to.id for reply in gm("1d6").replies} == {"group"}


def test_a_gm_who_leaves_loses_the_role_and_the_secrets_on_their_way(network, table):
    gm, ada = table.player("Gina"), table.player("Ada")
    gm("/gm io")
    ada("/scheda Mirtilla: FO 11")
    ada("/segreto 1d1000", dice=[777])
    leave(table, gm)
    sent = table.deliver()
    assert ("777" in all_that_is_read(sent), "ha lasciato" in sent[-1].text or "has left" in sent[-1].text) == (
        False,
        True,
    )
    gm.in_private("elimina la scheda di Mirtilla")
    assert (ada("/scheda").facts["name"], ada("/gm").facts["gm"]) == ("Mirtilla", None)


def test_leaving_one_of_two_linked_groups_keeps_the_table(table, gm, ada):
    link(gm, table.player("Max", chat="other", admin=True))
    ada("1d6", chat="other")
    leave(table, ada)
    assert ada.in_private("/scheda").facts["name"] == "Mirtilla"


# Changes in private


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("recupero 4 PD", "10/11"),
        ("/imposta Scassinare 18", "Scassinare 18"),
        ("/annulla", "11/11"),
        ("/carico 9 kg", "9"),
    ],
)
@pytest.mark.parametrize("has_a_gm", [True, False])
def test_a_change_in_private_is_told(table, ada, text, told, has_a_gm):
    if has_a_gm:
        table.player("Gina")("/gm io")
    ada("perdo 5 PD")
    said = ada.in_private(text)
    report = said.to("user:gina" if has_a_gm else "chat:group")
    assert (len(said.replies), "Ada, in privat" in report, told in report) == (2, True, True)


@pytest.mark.parametrize("text", ["/scheda", "tiro Scassinare", "/salva colpo: 2d", "/schede"])
def test_a_look_or_a_roll_in_private_is_not(gm, ada, text):
    assert len(ada.in_private(text).replies) == 1


# Hidden NPCs


@pytest.mark.parametrize(
    "text",
    [
        "/scheda Vexmor il Nero",
        "/scheda Vexmor",
        "tiro Spada per Vexmor",
        "/pd Vexmor il Nero -3",
        "/annulla Vexmor il Nero",
        "sfido Vexmor a braccio di ferro",
        "/storico Vexmor",
        "/scheda Vexmor il Nero: FO 9",
        "/schede",
        "/iniziativa",
    ],
)
@pytest.mark.parametrize("admin", [False, True])
def test_a_hidden_npc_is_like_a_name_that_does_not_exist(table, text, admin):
    answers = []
    for chat in ("with", "without"):
        gm, ada = (table.player(name, chat=chat, user=name + chat, lang="it") for name in ("Gina", "Ada"))
        gm("/gm io")
        ada("/scheda Mirtilla: FO 11, DE 13, IN 12, SA 10")
        if chat == "with":
            gm.in_private(VEXMOR)
        answers.append([reply.text for reply in ada(text, admin=admin, dice=[3] * 9).replies])
    assert answers[0] == answers[1]


def test_it_enters_play_when_the_gm_names_it_in_the_group(gm, ada):
    gm.in_private(VEXMOR)
    gm("/png Orco: FO 14, DE 11, IN 8, SA 12")
    ada.aside("chi è Vexmor il Nero?")
    assert gm("/iniziativa").facts["order"] == ["Mirtilla", "Orco"]
    assert gm.in_private("/turni Vexmor").facts == {"cause": "still_hidden"}
    assert gm.in_private("Vexmor sfida Mirtilla a braccio di ferro").to("chat:group") == ""
    assert gm.aside("Dall'ombra esce Vexmor il Nero.").intent == "none"
    assert gm("/iniziativa").facts["order"] == ["Vexmor il Nero", "Mirtilla", "Orco"]


def test_naming_one_of_several_leaves_the_others_hidden(gm, ada):
    for name in ("Lupo", "Lupo 1", "Lupo 2"):
        gm.in_private(f"/png {name}: FO 10, DE 10, IN 4, SA 10")
    gm("/pd Lupo 1 -2")
    assert gm("/iniziativa").facts["order"] == ["Mirtilla", "Lupo 1"]


def test_a_private_chat_that_is_linked_to_the_table_shares_nothing_of_it(gm, ada):
    gm.in_private(f"/collega {gm('/collega').facts['code']}")
    for text in (VEXMOR, "/pd Vexmor -2", "tiro Spada per Vexmor", "/ancora", "era -1", "/annulla", "/schede"):
        assert gm.in_private(text).to("chat:group") == "", text
    assert "Vexmor" not in ada("/storico").text


def test_undoing_its_change_in_the_group_does_not_name_it(gm):
    gm.in_private(VEXMOR)
    said = gm("/annulla")
    assert ("Vexmor" in said.text, "Vexmor" in said.to("user:gina")) == (False, True)
    gm.in_private("/annulla Vexmor il Nero")
    assert "Vexmor" in gm.in_private("/schede").text
    assert "Vexmor" not in gm("/schede").text


@pytest.mark.parametrize("is_older", [False, True])
def test_it_comes_back_hidden_from_its_export(table, gm, is_older):
    gm.in_private(VEXMOR)
    (file,) = gm("/esporta schede").replies_to("user:gina")[0].files
    if is_older:
        fields = {key: value for key, value in json.loads(file.data).items() if key not in ("npcs", "hidden")}
        file = File(file.name, json.dumps(fields).encode())
    other = table.player("Max", chat="other")
    other("/gm io")
    assert "Vexmor" not in (other.in_private if is_older else other)("/importa", file=file).to("chat:other")
    assert "Vexmor" not in other("/schede").text + other("/iniziativa").text
    assert other.in_private("tiro Spada per Vexmor").facts["base"] == 16


def test_an_export_imports_although_a_hidden_npc_has_a_namesake(table, gm):
    gm.in_private(VEXMOR)
    table.player("Ada", admin=True)("/png Vexmor il Nero: FO 9")
    (file,) = gm("/esporta schede").replies_to("user:gina")[0].files
    assert table.player("Max").in_private("/importa", file=file).facts["names"] == [
        "Vexmor il Nero B",
        "Vexmor il Nero",
    ]


def test_asking_to_reveal_only_the_outcome_does_not_reveal_the_roll(gm):
    gm.in_private(VEXMOR)
    gm.in_private("tiro Spada per Vexmor")
    assert gm.in_private("rivela l'ultimo tiro, solo l'esito").to("chat:group") == ""


# Erasing


def test_erasing_finds_former_names(table, gm, ada, bea):
    gm("/tutti FO")
    ada("/rinomina Zafferina")
    gm("/tutti DE")
    ada("elimina la scheda di Zafferina")
    ada("/dimenticami conferma", name="Adalgisa")
    stored = bytes_on_disk(table)
    assert [name for name in ("Mirtilla", "Zafferina", "Ada", "Grog") if name.encode() in stored] == ["Grog"]
