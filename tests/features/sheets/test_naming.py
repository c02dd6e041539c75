import pytest

STATS = "FO 12 DE 11 IN 10 SA 12"


@pytest.mark.parametrize(
    ("opening", "name"),
    [
        ("ti passo il mio pg: Eldrin, chierico umano.", "Eldrin"),
        ("ecco il mio personaggio, si chiama Aldo della Torre ed è un mercante:", "Aldo della Torre"),
        ("Ok so here is my guy, Cid Vale.", "Cid Vale"),
        ("guardia di Porta Vecchia:", "guardia di Porta Vecchia"),
        ("Sono pronta, il mio personaggio è Livia:", "Livia"),
        ("I have", "Bruno"),
    ],
)
def test_the_name_is_found_amid_talk(bruno, opening, name):
    facts = bruno(f"{opening} ST 12 DX 11 IQ 10 HT 12").facts
    assert (facts["name"], facts["unread"]) == (name, [])


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"e poi c'è il capo, Grumak: {STATS}", "Grumak"),
        ("e un bugbear che si chiama Grukk, CA 16, 27 pf, iniziativa +2, morning star +4 2d8+2", "Grukk"),
    ],
)
def test_whom_the_gm_describes_in_private_is_an_npc(gm, text, name):
    assert f"{name} · " in (said := gm.in_private(text)).text
    assert "PNG" in said.text


def test_hit_points_stated_beside_ac_are_no_damage(gm):
    gm.in_private("png Grukk: CA 16, 27 pf")
    assert gm.in_private("Grukk ha CA 17 e 30 pf").facts["hp"] == 30


def test_the_gms_character_can_become_an_npc(gm):
    gm(f"scheda Cultista: {STATS}")
    assert gm("il Cultista è un png").facts["event"] == "npc_saved"
    assert gm("mostra la mia scheda").intent == "clarify"


def test_a_block_pasted_in_the_group_is_offered_only_to_a_player_with_no_sheet(gm, ada, bruno):
    block = f"io la incollo dalle note\nBrunhild, nana guerriera\n{STATS}\nAscia 13"
    assert ada.aside(block).intent == gm.aside(block).intent == "none"
    assert bruno.press(bruno.aside(block), "Tienila").facts["name"] == "Brunhild"


@pytest.mark.parametrize("weapon", ["Colt M1911", "Colt .32 pocket pistol", ".38 revolver", "AK-47", "Beretta 92"])
def test_a_model_number_is_a_part_of_a_weapons_name(bruno, weapon):
    assert bruno(f"sheet Jack: ST 12, DX 12, {weapon} 2d pi").facts["weapons"] == [weapon]


def test_a_renamed_weapon_keeps_its_skill(gm, bruno):
    gm(f"png Orco: {STATS}")
    bruno(f"scheda Grog: {STATS}, Ascia 13 2d taglio")
    facts = bruno("rinomina l'ascia in Vedova").facts
    assert (facts["name"], facts["weapons"], facts["traits"]) == ("Grog", ["Vedova"], {"Ascia": 13})
    assert bruno("attacco l'Orco").facts["effective"] == 13


def test_a_weapon_is_not_listed_among_the_skills_too(bruno):
    text = bruno("scheda Lyra: CA 14, arnesi da scasso +7, arco corto +5 1d6+3").text
    assert "Abilità: Arnesi da scasso +7\n" in text


@pytest.mark.parametrize("text", ["la mia nave si chiama Aurora", "rinomina la lista incontri in Bosco"])
def test_the_name_of_a_thing_does_not_go_to_the_character(ada, text):
    ada(text)
    assert ada("/scheda").facts["name"] == "Mirtilla"
