"""Writing, reading and removing sheets."""

from pathlib import Path

import pytest

from assistant import File
from assistant.limits import REPLY_UTF16_UNITS, SHEETS_PER_TABLE
from tests.support.files import sheets_file

GCS = Path(__file__).parents[4] / "shared" / "gcs"


def test_a_sheet_shows_what_derives_from_it(ada):
    assert ada("/scheda").text.splitlines() == [
        "📜 Mirtilla",
        "FO 11 · DE 13 · IN 12 · SA 10",
        "Punti Danno 11/11 · Punti Fatica 10/10",
        "Volontà 12 · Percezione 12",
        "Velocità base 5,75 · Movimento 5 · Schivata 8",
        "Sollevamento di Base 12 kg · Affondo 1d-1 · Fendente 1d+1",
        "Abilità: Furtività 12, Scassinare 14",
    ]


def test_a_change_keeps_the_rest_and_pairs_the_languages(ada):
    ada("perdo 2 PF")
    changed = ada("sheet Mirtilla: HT 12, Lockpicking 15, Knife 13")
    assert changed.facts["traits"] == {"Scassinare": 15, "Furtività": 12, "Knife": 13}
    assert (changed.facts["attributes"]["st"], changed.facts["fp"], changed.facts["move"]) == (11, 10, 6)


def test_a_sheet_with_no_name_is_the_senders(ada, bruno):
    assert ada("scheda: Nuotare 11").facts["name"] == "Mirtilla"
    assert bruno("scheda: Nuotare 9").facts["name"] == "Bruno"


def test_the_newest_character_is_in_play_until_a_switch(ada):
    ada("scheda Ortica: DE 10, Scassinare 9")
    assert ada("tiro Scassinare").facts["base"] == 9
    assert "Ora Ada gioca con Mirtilla" in ada("/usa Mirtilla").text
    assert ada("tiro Scassinare").facts["base"] == 14
    assert ada("/schede").text.splitlines()[1:] == ["▶️ Mirtilla (Ada)", "▫️ Ortica (Ada)"]


def test_renaming(ada, bruno):
    bruno("scheda Baldo: FO 12")
    assert ada("rinomina Mirtilla in BALDO").facts["cause"] == "name_taken"
    ada("rinomina Mirtilla in Ortica")
    assert ada("/scheda").facts["name"] == "Ortica"
    assert ada("/scheda Mirtilla").facts["cause"] == "no_character"


def test_a_deleted_sheet_comes_back_whole_even_after_a_restart(table, ada):
    ada("perdo 3 PF")
    before = ada("/scheda").facts
    deleted = ada("elimina la scheda di Mirtilla")
    assert ada("/scheda").facts["cause"] == "no_sheet"
    table.restart()
    ada.press(deleted, "Annulla")
    assert ada("/scheda").facts == before


def test_removing_a_skill_leaves_its_default(ada):
    ada("/togli Scassinare")
    assert ada("tiro Scassinare").facts["base"] == 7
    assert ada("/togli Scassinare").facts["cause"] == "no_trait"


def test_sheets_belong_to_one_table(table, ada):
    assert table.player("Ada", chat="other")("/scheda").facts["cause"] == "no_sheet"


@pytest.mark.parametrize("name", ["mirtilla", "Ada", "Mirtila"])
def test_a_character_is_found_by_its_player_or_a_near_miss(ada, bruno, name):
    assert bruno(f"/scheda {name}").facts["name"] == "Mirtilla"


def test_a_different_last_letter_is_someone_else(bruno):
    bruno("scheda Mario: FO 12")
    assert bruno("/scheda Maria").facts["cause"] == "no_character"


def test_the_two_games_do_not_mix_on_one_sheet(ada, bruno):
    bruno("scheda Thorin: Riflessi +3, PF 20")
    assert ada("scheda Mirtilla: Riflessi +3").facts["cause"] == "is_gurps"
    assert bruno("scheda Thorin: Furtività 12").facts["cause"] == "is_d20"
    assert bruno("scheda Thorin: PF 18/25, CA 16").facts["hp"] == 18


def test_a_d20_weapon_has_a_bonus(bruno):
    assert "• Spada +5 · 1d8+2" in bruno("scheda Thorin: Riflessi +3, Spada +5 1d8+2").text


def test_an_npc_is_shown_only_to_the_gm_in_private(gm, bruno):
    assert "17" not in gm("png Orco: FO 17, Rissa 13").text
    shown = gm("/scheda Orco")
    assert "FO 17" in shown.to("user:gina")
    assert "17" not in shown.text
    assert bruno("/scheda Orco").facts == {"cause": "npc_hidden"}
    listed = gm("/schede")
    assert "Orco" in listed.to("user:gina")
    assert "Orco" not in listed.text + repr(bruno("/schede"))


def test_an_npc_does_not_leak_from_a_private_chat_that_is_linked(table):
    gina = table.player("Gina", admin=True)
    assert gina.in_private(f"/collega {gina('/collega').facts['code']}").intent == "link"
    assert gina("sono il GM").intent == "gm"
    for phrase in ("png Orco: FO 17", "Orco perde 2 PD", "/scheda Orco"):
        said = gina.in_private(phrase)
        assert said.intent in ("sheet", "pools")
        assert "17" not in said.to("chat:group")


def test_a_broken_file_leaves_the_sheet_whole(ada):
    before = ada("/scheda").facts
    refused = ada("/importa", file=File("Mirtilla.gcs", b'{"version": 5, "prof'))
    assert (refused.intent, refused.facts["cause"]) == ("refused", "not_json")
    assert ada("/scheda").facts == before


def test_an_import_of_several_sheets_is_undone_as_one(ada):
    before = ada("/scheda").facts
    file = sheets_file({"name": "Mirtilla", "attributes": {"st": 9}}, {"name": "Ortica", "attributes": {"st": 8}})
    assert ada("/importa", file=file).facts["names"] == ["Mirtilla", "Ortica"]
    assert ada("/scheda Mirtilla").facts["traits"] == {}
    ada("/annulla")
    assert ada("/schede").facts["names"] == ["Mirtilla"]
    assert ada("/scheda").facts == before


def test_a_full_table_takes_no_more_sheets(bruno):
    bruno(
        "/importa",
        file=sheets_file(*({"name": f"Goblin {n}", "attributes": {"st": 9}} for n in range(SHEETS_PER_TABLE))),
    )
    assert bruno("scheda Baldo: FO 12").facts["cause"] == "too_many_sheets"


def test_a_huge_sheet_says_how_much_it_leaves_out(bruno):
    traits = [{"name": f"Lore of realm {n}", "key": f"lore of realm {n}", "level": 12} for n in range(500)]
    shown = bruno("/importa", file=sheets_file({"name": "Sage", "traits": traits}))
    assert len(shown.text) < REPLY_UTF16_UNITS
    assert shown.text.count("Lore") + int(shown.text.rsplit(maxsplit=1)[1]) == 500


@pytest.mark.parametrize("path", sorted(GCS.glob("v[245]*.gcs")), ids=lambda path: path.stem)
def test_real_sheets_are_shown_with_no_bare_imp(bruno, path):
    shown = bruno("/importa", file=File(path.name, path.read_bytes()))
    assert shown.facts["event"] == "imported"
    assert "imp" not in shown.text.split()
