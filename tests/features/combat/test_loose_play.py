"""Tables that answer late, forget to pass the turn, and call things by other names."""

import pytest

HIT, FAIL = [3, 3, 3], [6, 6, 5]


@pytest.mark.parametrize(
    ("arms", "words"),
    [
        ("Bow 15; Shortbow 1d+2 impaling", "with my bow"),
        ("Staff 12, Knife 9; Quarterstaff 1d+2 crushing", "with my staff"),
    ],
)
def test_a_weapon_called_by_its_skill_keeps_its_damage_for_days(cast, arms, words):
    wren = cast.table.player("Priya")
    wren(f"/sheet Wren: ST 10, DX 16, IQ 11, HT 14, {arms}")
    cast.gm("/iniziativa")
    wren(f"I attack Orco {words}", dice=HIT)
    cast.gm("/schiva Orco", dice=FAIL)
    cast.table.wait(days=3)
    said = wren.aside("rolling damage", dice=[4])
    assert (said.facts["name"], said.facts["total"]) == ("Orco", 6)


def test_damage_after_a_failed_attack_says_why_there_is_none(cast):
    cast.ada("/attacca Orco", dice=FAIL)
    assert cast.ada.aside("danni").facts == {"cause": "has_missed"}
    cast.ada("/attacca Orco", dice=HIT)
    cast.gm("/para Orco", dice=[1, 2, 2])
    assert cast.ada.aside("danni").facts == {"cause": "was_avoided"}


@pytest.mark.parametrize("words", ["danni", "tira i danni della spada contro Orco", "7 danni da taglio a Orco"])
def test_late_damage_is_offered_and_applied_once(cast, words):
    cast.ada("/attacca Orco", dice=HIT)
    cast.gm("/schiva Orco", dice=FAIL)
    cast.pass_turns()
    offer = cast.ada(words, dice=[4])
    assert cast.sheet("Orco")["hp"] == 13
    cast.gm.press(offer, "applica")
    assert cast.gm.press(offer, "applica").facts == {"cause": "already_applied"}
    assert cast.sheet("Orco")["hp"] == 6
    cast.gm("/annulla")
    cast.gm.press(offer, "applica")
    assert cast.sheet("Orco")["hp"] == 6


def test_a_weapon_with_a_skill_of_its_own_parries_and_a_gun_does_not(cast):
    isa = cast.table.player("Giulia", lang="it")
    isa("/scheda Isa: FO 11, DE 13, IN 11, SA 11, Sciabola 14, Pistola 18; sciabola 1d+1 taglio; pistola 2d perforante")
    isa("/attacca Orco con la pistola", dice=[6, 6, 6])
    cast.gm("/attacca Orco contro Isa", dice=HIT)
    assert isa.aside("paro", dice=HIT).facts["effective"] == 10


@pytest.mark.parametrize(
    "deed", ["lancio Luce", "tiro Percezione", "curo Mirtilla di 1d punti ferita", "/pd Mirtilla +2"]
)
def test_any_deed_plays_the_turn(cast, deed):
    cast.ada("/pd -3")
    cast.pass_turns()
    cast.ada("tiro Percezione")
    assert "Orco" not in cast.gm("/attesa").facts["who"]
    cast.bea(deed, dice=HIT)
    assert cast.gm("/attesa").facts["who"] == ["Orco"]


def test_the_gm_plays_npcs_in_any_order(cast):
    cast.pass_turns(2)
    assert cast.ada.aside("attacco il Troll", dice=FAIL).intent == "none"
    cast.gm.aside("il Troll colpisce Mirtilla con la clava", dice=FAIL)
    late = cast.gm.aside("Orco attacca Elowen", dice=FAIL)
    assert late.facts["against"] == "Elowen"
    assert cast.gm("/turni").facts["current"] == "Troll"


def test_a_verb_picks_the_natural_weapon(cast):
    cast.gm("/png Lupo: FO 10, DE 12, IN 4, SA 10, Artigli 11 1d-1 taglio, Zanne 13 1d taglio")
    assert "Zanne" in cast.gm("il Lupo morde Mirtilla", dice=FAIL).text


def test_undoing_someones_damage_leaves_later_moves_alone(cast):
    cast.gm("/pd Elowen -3")
    cast.ada("/attacca Orco", dice=HIT)
    assert cast.gm("annulla i danni a Mirtilla").intent == "refused"
    cast.gm("annulla i danni a Elowen")
    assert cast.sheet("Elowen")["hp"] == 10
    assert cast.gm("/schiva Orco", dice=FAIL).facts["awaits"] == "damage"
