"""Rolls that take their numbers from a sheet."""

import pytest

from assistant.model.requests import D20Check
from assistant.model.sheet import Sheet, Trait
from assistant.play.sheet_checks import gurps_attack
from tests.support.files import sheets_file

KNIGHT = {
    "name": "Baldo",
    "attributes": {"st": 12, "dx": 12, "iq": 10, "ht": 12},
    "thrust": "1d",
    "traits": [
        {"name": "Broadsword", "key": "broadsword", "level": 15},
        {"name": "Shield", "key": "shield", "level": 13},
        {"name": "Driving", "key": "driving", "level": 12, "specialization": "Automobile"},
        {"name": "Driving", "key": "driving", "level": 10, "specialization": "Motorcycle"},
        {"name": "Guns", "key": "guns", "level": 13, "specialization": "Musket"},
        {"name": "Jumping", "key": "jumping", "level": 11},
        {"name": "Fireball", "key": "fireball", "level": 14, "kind": "spell"},
        {"name": "Minor Healing", "key": "minor healing", "level": 13, "kind": "spell"},
        {"name": "Blight", "key": "blight", "level": 11, "kind": "spell"},
        {"name": "Flight", "key": "flight", "level": 12, "kind": "spell"},
    ],
    "weapons": [
        {"name": "Broadsword", "usage": "Swung", "level": 15, "damage": "1d+3 cut", "parry": 11},
        {"name": "Broadsword", "usage": "Thrust", "level": 15, "damage": "1d+1 imp", "parry": 11},
        {"name": "Oak Cudgel", "usage": "Swung", "level": 9, "damage": "1d-3 cr", "parry": 7},
        {"name": "Brawn", "usage": "Kick", "level": 10, "damage": "1d cr"},
        {"name": "Guns (Hail)", "level": 8, "damage": "2d pi"},
    ],
}


@pytest.fixture
def baldo(table):
    player = table.player("Bruno", lang="en")
    assert player("/import", file=sheets_file(KNIGHT)).intent == "sheet"
    return player


@pytest.mark.parametrize(
    ("phrase", "base", "effective"),
    [
        ("tiro Scassinare", 14, 14),
        ("roll Lockpicking -2", 14, 12),
        ("tiro Scassinare 9", 9, 9),
        ("tiro Percezione", 12, 12),
        ("tiro Udito", 12, 12),
        ("tiro Schivata", 8, 8),
        ("tiro DE-3", 13, 10),
        ("tiro Scassinare-2", 14, 12),
        ("tiro Scassinare-14", 14, 14),
        ("tiro Arrampicarsi", 8, 8),
    ],
)
def test_levels(ada, phrase, base, effective):
    facts = ada(phrase).facts
    assert (facts["base"], facts["effective"]) == (base, effective)


@pytest.mark.parametrize(
    ("phrase", "base", "shown"),
    [
        ("roll Driving (Motorcycle)", 10, "Motorcycle"),
        ("roll Driving Motorcycle", 10, "Driving (Motorcycle)"),
        ("roll Guns", 13, "Guns (Musket)"),
        ("roll Musket", 13, "Guns (Musket)"),
        ("roll Fireball", 14, "Fireball"),
        ("roll Firebal", 14, "Fireball"),
        ("roll Cudgel", 9, "Oak Cudgel"),
        ("roll Kick", 10, "Brawn (Kick)"),
        ("roll Guns (Hail)", 8, "Guns (Hail)"),
        ("roll Jumping", 12, "Jumping"),
        ("roll Parry", 11, "Parry (Broadsword)"),
        ("roll Parry (Cudgel)", 7, "Parry (Oak Cudgel)"),
        ("roll Block", 9, "Block (Shield)"),
    ],
)
def test_specialisations_spells_weapons_and_defenses(baldo, phrase, base, shown):
    said = baldo(phrase)
    assert said.facts["base"] == base
    assert shown in said.text


@pytest.mark.parametrize("name", ["Major Healing", "Plight", "Driving", "Driving (Tank)", "Karate"])
def test_a_doubtful_name_is_asked_about(baldo, name):
    assert baldo(f"roll {name}").intent == "clarify"


def test_a_specialisation_is_picked_with_a_button(baldo):
    rolled = baldo.press(baldo("roll Driving -1"), "Motorcycle")
    assert (rolled.facts["base"], rolled.facts["effective"]) == (10, 9)
    assert "/remember" not in rolled.text


def test_a_gurps_character_does_not_attack_with_a_d20_unless_told_to(ada):
    ada("scheda: Attacco rapido 11")
    assert ada("tiro Attacco rapido").facts["base"] == 11
    assert ada("tiro per colpire").facts["cause"] == "which_attack"
    assert ada("tiro per colpire +5 CA 15").facts["problem"] == "other_system"
    assert ada("tiro per colpire d20+5 CA 15").intent == "d20_check"


def test_an_attack_uses_the_skill_named_with_it():
    sheet = Sheet("Baldo", traits=(Trait("Spada", "broadsword", 13),))
    attack = gurps_attack(D20Check(name="attacco", key="attack", notes=("Spada", "al buio")), sheet)
    assert (attack.name, attack.level, attack.notes) == ("Spada", 13, ("al buio",))


def test_a_default_says_so(ada):
    assert "Arrampicarsi 8 (Minimo: DE−5)" in ada("tiro Arrampicarsi").text


@pytest.mark.parametrize(("label", "base", "effective"), [("14 −8", 14, 6), ("8", 8, 8)])
def test_a_hyphen_that_disagrees_with_the_sheet_is_asked_about(ada, label, base, effective):
    asked = ada("tiro Scassinare-8")
    assert [button.text for button in asked.replies[0].buttons] == ["8", "14 −8"]
    rolled = ada(label)
    assert (rolled.facts["base"], rolled.facts["effective"]) == (base, effective)
    assert "/ricorda" not in rolled.text


@pytest.mark.parametrize(
    ("name", "effective"),
    [("Furtività", 10), ("Nuotare", 2), ("Schivata", 6), ("Scassinare", 14), ("Furtività 12", 12)],
)
def test_encumbrance_is_taken_once_from_what_it_hinders(ada, name, effective):
    ada("porto 30 kg")
    assert ada(f"tiro {name}").facts["effective"] == effective


def test_rolling_again_does_not_repeat_a_penalty(ada):
    ada("porto 30 kg")
    ada("tiro Furtività")
    assert ada("/ancora").facts["effective"] == 10


def test_wounds_halve_dodge_after_encumbrance(ada):
    ada("porto 20 kg")
    ada("perdo 8 PD")
    assert "Schivata 8 −1 (ingombro) −3 (dimezzata dalle ferite) → 4" in ada("tiro Schivata").text


def test_a_hit_offers_the_weapons_damage(baldo):
    assert "Damage" not in baldo("roll Broadsword", dice=[6, 6, 4]).text
    hit = baldo("roll Broadsword", dice=[3, 3, 3])
    assert baldo.press(hit, "cutting", dice=[4]).facts["total"] == 7


def test_damage_comes_from_the_sheet(baldo):
    assert baldo("roll damage Broadsword").facts["cause"] == "which_weapon"
    assert baldo("roll damage Cudgel", dice=[1]).facts["total"] == 0
    assert baldo("roll thrust damage", dice=[4]).facts["total"] == 4
    assert baldo("tiro Oak Cudgel, se colpisco danni", dice=[2, 2, 2, 6]).facts["rolls"][1]["total"] == 3


def test_damage_follows_the_weapon_just_rolled(table, baldo):
    baldo("roll Broadsword")
    assert baldo("roll thrust damage", dice=[4]).facts["total"] == 5
    baldo("roll Cudgel")
    assert baldo("roll damage", dice=[6]).facts["total"] == 3
    baldo("roll Cudgel")
    table.wait(hours=1)
    assert baldo("roll damage").facts["cause"] == "which_weapon"


def test_a_sword_is_not_a_shortsword(ada):
    ada("scheda: Spada 13, Spada corta 12 1d+1 taglio")
    assert "Danni" not in ada("tiro Spada", dice=[3, 3, 3]).text
    assert "Danni" in ada("tiro Spada corta", dice=[3, 3, 3]).text


def test_contests_and_odds(ada, baldo):
    assert ada("che probabilità ho con Scassinare?").facts["effective"] == 14
    contest = ada("confronto rapido Furtività di Mirtilla contro Percezione di Baldo")
    assert contest.facts["effective"] == [12, 10]
    assert ada("confronto rapido Furtività contro Percezione 9").facts["effective"] == [12, 9]


def test_the_senders_sheet_never_fills_the_other_side(ada):
    assert ada("confronto rapido Furtività contro Percezione").intent == "clarify"
    answered = ada("9")
    assert answered.facts["effective"] == [12, 9]
    assert "/ricorda" not in answered.text


def test_several_rolls(ada):
    rolls = ada("tiro Furtività e poi tiro Scassinare").facts["rolls"]
    assert [roll["base"] for roll in rolls] == [12, 14]


def test_a_supplied_level_can_be_remembered(table, bruno):
    assert bruno("tiro Scassinare").intent == "clarify"
    rolled = bruno("12")
    assert "Segno Scassinare 12" in rolled.text
    table.restart()
    assert bruno.press(rolled, "Ricorda").facts["traits"] == {"Scassinare": 12}
    assert bruno("roll Lockpicking").facts["base"] == 12
    assert bruno("/ricorda").facts["cause"] == "no_offer"


def test_an_offer_is_not_for_someone_else(ada, bruno):
    bruno("tiro Karate")
    assert ada.press(bruno("12"), "Ricorda").facts["cause"] == "no_offer"


def test_a_number_supplied_for_a_feat_can_be_remembered(bruno):
    bruno("ce la faccio a saltare 3 m?")
    bruno("6")
    bruno("/ricorda")
    assert bruno("ce la faccio a saltare 3 m?").facts["cm"] == 270


@pytest.mark.parametrize(
    ("phrase", "modifier"),
    [
        ("tiro Riflessi", 3),
        ("roll Reflex -1", 2),
        ("tiro Riflessi +3", 3),
        ("tiro Riflessi +5", 5),
        ("tiro salvezza su Riflessi CD 15", 3),
        ("tiro Volontà", -1),
        ("tiro Furtività con vantaggio", 5),
    ],
)
def test_a_d20_sheet_rolls_a_d20(bruno, phrase, modifier):
    bruno("scheda Thorin: Riflessi +3, Volontà -1, Furtività +5")
    facts = bruno(phrase, dice=[10, 10]).facts
    assert (facts["modifier"], facts["total"]) == (modifier, 10 + modifier)


def test_a_missing_bonus_is_asked_for_and_remembered(bruno):
    bruno("scheda Thorin: Riflessi +3")
    assert bruno("tiro Percezione").intent == "clarify"
    assert bruno("2").facts["modifier"] == 2
    bruno("/ricorda")
    assert bruno("tiro Percezione").facts["modifier"] == 2


def test_saved_rolls_are_each_players_own(table, ada, bruno):
    ada("salva fendente: 2d+1")
    bruno("salva fendente: 1d")
    table.restart()
    assert ada.aside("tiro fendente", dice=[3, 4]).facts["total"] == 8
    assert bruno("/salvati").facts["rolls"] == {"fendente": "1d"}
    bruno("/dimentica fendente")
    assert bruno("/salvati").facts["rolls"] == {}
    bruno("/annulla")
    assert bruno("tiro fendente", dice=[3]).facts["total"] == 3
