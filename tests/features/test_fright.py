"""The Fright Check, and all that it gets for being a check."""

import pytest

FAILING = [6, 5, 4, 1, 2, 3]


@pytest.fixture
def nives(table):
    nives = table.player("Nina", lang="it")
    nives("scheda Nives: FO 10, DE 10, IN 15, SA 10")
    return nives


def test_it_is_rolled_on_will_and_a_failure_gives_the_total_to_look_up(ada):
    said = ada("tiro Controllo della Paura -2", dice=FAILING)
    assert said.facts.items() >= {"effective": 10, "margin": 5, "fright_total": 11}.items()
    assert "1 + 2 + 3 + margine 5 = 11" in said.text


def test_a_success_has_no_total(ada):
    assert "fright_total" not in ada("roll a Fright Check", dice=[3, 3, 3]).facts


@pytest.mark.parametrize(("modifier", "effective"), [("", 13), ("+4", 13), ("-1", 13), ("-3", 12)])
def test_the_level_is_13_at_most_after_all_modifiers(nives, modifier, effective):
    assert nives(f"tiro Controllo della Paura {modifier}").facts["effective"] == effective


def test_a_14_fails_whatever_the_will(nives):
    assert nives("tiro Controllo della Paura", dice=[5, 5, 4, 1, 1, 1]).facts["fright_total"] == 4


def test_combat_reflexes_add_2(ada):
    assert ada("roll Fright Check -4 with Combat Reflexes").facts["effective"] == 10


def test_a_level_below_3_is_still_rolled(ada):
    assert ada("tiro Controllo della Paura -11", dice=FAILING).facts["fright_total"] == 20


def test_it_takes_the_scenes_conditions(gm, ada):
    gm("/scena buio -5")
    assert ada("tiro Controllo della Paura").facts["effective"] == 7


def test_it_can_be_secret(gm, ada):
    said = gm("tiro segreto Controllo della Paura per Mirtilla", dice=FAILING)
    assert "margine 3 = 9" in said.to("user:gina")
    assert not any(map(str.isdigit, said.text))


def test_it_can_be_called(gm, nives):
    assert gm.aside("Nives, fai un Controllo della Paura a -1").intent == "roll_called"
    assert nives.aside("tiro").facts["effective"] == 13


def test_the_party_rolls_it(gm, ada, nives):
    rolls = gm.aside("tutti tirano Controllo della Paura").facts["rolls"]
    assert [roll["effective"] for roll in rolls] == [12, 13]


def test_a_correction_keeps_both_sets_of_dice(ada):
    ada("tiro Controllo della Paura", dice=FAILING)
    assert ada.aside("ah no, era a -2").facts.items() >= {"effective": 10, "total": 15, "fright_total": 11}.items()


@pytest.mark.parametrize(("level", "chance"), [("13 -5", 0.2593), ("16", 0.838)])
def test_its_odds_stop_at_the_highest_level(ada, level, chance):
    assert ada(f"probabilità terrore {level}").facts["probability"] == pytest.approx(chance, abs=1e-4)
