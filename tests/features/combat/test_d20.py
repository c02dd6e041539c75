import pytest


@pytest.fixture(autouse=True)
def sheets(gm, bruno):
    bruno("/scheda Brando: Spadone +8/+3 2d6+4, Riflessi +2, CA 17, PF 30, iniziativa +9")
    gm("/png Goblin 1: Lancia +3 1d6, Riflessi +1, CA 14, PF 20")
    gm("/png Goblin 2: Lancia +3 1d6, Riflessi +1, CA 14, PF 20")
    gm("/iniziativa", dice=[20, 5, 4])


def hit_points(gm):
    return [gm.in_private(f"/scheda {name}").facts["hp"] for name in ("Brando", "Goblin 1", "Goblin 2")]


@pytest.mark.parametrize("words", ["secondo attacco sul goblin 1", "attacco il goblin 1 con lo spadone a +3"])
def test_a_further_attack_has_its_own_bonus(bruno, words):
    assert bruno(words, addressed=True, dice=[9]).facts["total"] == 12


def test_several_save_against_one_roll_of_the_damage(gm):
    gm("Goblin 1 e Goblin 2 Riflessi CD 13, 2d4 danni, metà se riesce", addressed=True, dice=[15, 3, 4, 2])
    assert hit_points(gm) == [30, 17, 13]


def test_a_caster_never_saves_against_their_own_spell(gm, bruno):
    for addressed in (False, True):
        bruno("lancio mani brucianti sui due goblin: 2d4 danni, Riflessi CD 13 dimezza", addressed=addressed)
    assert hit_points(gm) == [30, 20, 20]


def test_whoever_is_attacked_on_their_own_turn_does_not_become_the_attacker(gm):
    assert "Goblin 1 → Brando" in gm.aside("goblin 1 attacca Brando con la lancia", dice=[15]).text


def test_extra_dice_add_to_the_weapons(bruno):
    bruno("/attacca Goblin 1", dice=[15])
    assert bruno("danni più 1d6 di fuoco", dice=[1, 2, 3]).facts["hp_change"] == -10
