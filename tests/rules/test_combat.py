"""The figures of a fight, one row of the rules to a case."""

import pytest

from assistant.rules import attacks, defenses, healing, injury
from assistant.rules.character import Pool
from assistant.rules.footing import Blow, Footing
from assistant.rules.success import judge
from assistant.rules.wounds import Hit, Wound, struck


@pytest.mark.parametrize(
    ("harm", "location", "injured"),
    [
        *[("pi-", "torso", 3), ("cr", "torso", 6), ("burn", "torso", 6), ("cor", "torso", 6), ("pi", "torso", 6)],
        *[("tox", "torso", 6), ("cut", "torso", 9), ("pi+", "torso", 9), ("imp", "torso", 12), ("pi++", "torso", 12)],
        *[("imp", "arm", 6), ("pi+", "leg", 6), ("pi++", "hand", 6), ("cut", "foot", 9), ("cut", "groin", 9)],
        *[("imp", "vitals", 18), ("pi-", "vitals", 18), ("burn", "vitals", 12), ("cor", "face", 9), ("cr", "face", 6)],
        *[("cr", "neck", 9), ("cor", "neck", 9), ("cut", "neck", 12), ("cr", "skull", 16), ("imp", "eye", 24)],
        ("tox", "skull", 6),
    ],
)
def test_six_points_by_type_and_location(harm, location, injured):
    assert Wound(6, Hit(harm, struck(location, harm), hp=100)).injury == injured


@pytest.mark.parametrize(
    ("damage", "hit", "injured"),
    [
        (8, Hit("cut", armor=(2,)), 9),
        (3, Hit("pi-", armor=(2,)), 1),
        (2, Hit("imp", armor=(2,)), 0),
        (9, Hit("imp", armor=(5,), divisor=2), 14),
        (6, Hit("cr", armor=(4, 2)), 2),
        (7, Hit("pi", armor=(1,), halved=True), 2),
        (1, Hit("pi", halved=True), 1),
        (1, Hit("cr", halved=True), 0),
    ],
)
def test_dr_divisors_halving_and_the_least_injury(damage, hit, injured):
    assert Wound(damage, hit).injury == injured


@pytest.mark.parametrize(
    ("location", "damage", "injured", "cripples"),
    [("arm", 6, 6, False), ("arm", 20, 7, True), ("hand", 4, 4, False), ("foot", 9, 5, True)],
)
def test_crippling_loses_the_excess(location, damage, injured, cripples):
    wound = Wound(damage, Hit("cr", location, hp=12))
    assert (wound.injury, wound.cripples, injury.is_major(wound, 12)) == (injured, cripples, cripples)


@pytest.mark.parametrize(("lost", "hp", "shock"), [(1, 10, 1), (9, 19, 4), (1, 20, 0), (5, 24, 2), (8, 39, 2)])
def test_shock(lost, hp, shock):
    assert injury.shock(lost, hp) == shock


@pytest.mark.parametrize(
    ("damage", "location", "modifier"),
    [
        (5, "torso", None),
        (6, "torso", 0),
        (1, "face", 0),
        (1, "groin", None),
        (6, "face", -5),
        (6, "groin", -5),
        (6, "vitals", -5),
        (6, "skull", -10),
        (6, "eye", -10),
    ],
)
def test_knockdown(damage, location, modifier):
    assert injury.knockdown_modifier(Wound(damage, Hit("cr", location)), 10) == modifier


def test_consciousness_is_harder_for_each_full_multiple_below_zero():
    assert [injury.consciousness_modifier(Pool(left, 10)) for left in (0, -9, -10, -25)] == [0, 0, -1, -2]


def test_hit_locations():
    by_penalty = {
        0: "torso",
        -2: "arm leg",
        -3: "vitals groin",
        -4: "hand foot",
        -5: "face neck",
        -7: "skull",
        -9: "eye",
    }
    assert {place: penalty for penalty, names in by_penalty.items() for place in names.split()} == attacks.TO_HIT


def test_bursts():
    shots = (4, 5, 8, 9, 12, 13, 16, 17, 24, 25, 49, 50, 99)
    assert [attacks.burst_bonus(each) for each in shots] == [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]
    assert [attacks.hits(judge(16, total), 3, 2) for total in (15, 14, 7)] == [1, 2, 3]
    assert [defenses.hits_left(judge(9, total), "dodge", 5) for total in (10, 9, 7, 4)] == [5, 4, 2, 0]


def test_maneuvers():
    assert [attacks.strong(dice) for dice in (1, 2, 3)] == [2, 2, 3]
    assert [attacks.moving(True, bulk) for bulk in (None, -1, -5)] == [-2, -2, -5]
    assert [attacks.aim_bonus(3, turns) for turns in (1, 2, 3, 9)] == [3, 4, 5, 5]


@pytest.mark.parametrize(("own", "theirs", "penalty"), [(10, 15, 4), (10, 11, 3), (10, 8, 0), (15, 18, 0)])
def test_a_feint(own, theirs, penalty):
    assert attacks.feint_penalty(judge(14, own), judge(12, theirs)) == penalty


def test_retreats_and_further_parries():
    assert [defenses.retreat_bonus(key) for key in ("dodge", "parry", "block")] == [3, 1, 1]
    assert (defenses.retreat_bonus("parry", "judo"), defenses.retreat_bonus("parry", is_fencing=True)) == (3, 3)
    assert (defenses.further_parry(2), defenses.further_parry(2, is_fencing=True)) == (-8, -4)
    assert [defenses.objection("block", Blow(1, kind=kind), Footing()) for kind in ("arrow", "bullet")] == [
        "",
        "block_bullet",
    ]


def test_first_aid_by_tech_level_and_hit_points():
    assert [healing.first_aid(6, tl, 10) for tl in range(11)] == [2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 7]
    assert [healing.first_aid(1, 3, hp) for hp in (19, 20, 30)] == [1, 2, 3]


def test_a_spell_costs_less_from_skill_fifteen():
    assert [healing.reduced_cost(3, skill) for skill in (9, 14, 15, 19, 20, 30)] == [3, 3, 2, 2, 1, 0]
    assert healing.spell_payment(1, 15, "failure") == 0
