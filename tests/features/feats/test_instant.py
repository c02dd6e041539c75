"""Jumps, throws, lifts, falls and the helpers."""

import pytest

from assistant.features.feats.values import Encumbrance, Fall, Jump, Lift, StrengthDamage, Throw
from assistant.features.odds.values import RangeModifier
from assistant.model.requests import Body, Modifier
from tests.support.playing import played, said, totals

THRUST_AND_SWING = """
    1 1d-6 1d-5; 3 1d-5 1d-4; 5 1d-4 1d-3; 7 1d-3 1d-2; 9 1d-2 1d-1; 10 1d-2 1d; 11 1d-1 1d+1; 12 1d-1 1d+2;
    13 1d 2d-1; 14 1d 2d; 15 1d+1 2d+1; 16 1d+1 2d+2; 17 1d+2 3d-1; 18 1d+2 3d; 19 2d-1 3d+1; 20 2d-1 3d+2;
    21 2d 4d-1; 22 2d 4d; 23 2d+1 4d+1; 24 2d+1 4d+2; 25 2d+2 5d-1; 26 2d+2 5d; 27 3d-1 5d+1; 29 3d 5d+2;
    31 3d+1 6d-1; 33 3d+2 6d; 35 4d-1 6d+1; 37 4d 6d+2; 39 4d+1 7d-1
"""


@pytest.mark.parametrize(
    ("kind", "move", "run_up", "cm"),
    [
        ("high", 6, 0, 65),
        ("long", 6, 0, 270),
        ("long", 6, 3, 450),
        ("long", 4, 8, 300),
        ("high", 4, 5, 70),
        ("high", 6, 1.5, 87.5),
        ("long", 5, None, 420),
        ("long", 1, 0, 0),
        ("high", 1, 9, 0),
    ],
)
def test_jump(kind, move, run_up, cm):
    assert played(Jump(kind, run_up, body=Body(move=move)), []).facts()["cm"] == cm


@pytest.mark.parametrize(
    ("gap", "cleared", "words"),
    [
        (2.7, True, "Sì"),
        (3, False, "rincorsa di 1 m"),
        (5.4, False, "rincorsa di 5 m"),
        (5.41, False, "il massimo è 540 cm"),
    ],
)
def test_a_gap(gap, cleared, words):
    result = played(Jump(gap=gap, body=Body(move=6)), [])
    assert result.succeeded == cleared
    assert words in said(result)


def test_a_modifier_with_nothing_to_modify_is_not_dropped_silently():
    assert "−2 (fango)" in said(played(Jump(body=Body(move=6), modifiers=(Modifier(-2, "fango"),))))


@pytest.mark.parametrize(
    ("st", "weight", "metres", "hands", "damage"),
    [
        (10, 5, 8, 1, "1d-2"),
        (12, 60, 1.2, 2, "1d-2"),
        (10, 0.6, 35, 1, "1d-4"),
        (10, 1, 25, 1, "1d-4"),
        (10, 1.6, 20, 1, "1d-3"),
        (10, 2, 15, 1, "1d-3"),
        (10, 4, 10, 1, "1d-2"),
        (10, 10, 6, 1, "1d-1"),
        (10, 15, 4, 1, "1d-2"),
        (10, 20, 3, 1, "1d-2"),
        (10, 20.1, 2.5, 2, "1d-2"),
        (10, 30, 2, 2, "1d-2"),
        (10, 40, 1.5, 2, "1d-2"),
        (10, 80, 0.6, 2, "1d-3"),
        (8, 51.2, 0.48, 2, "1d-4"),
        (30, 300, 4.5, 2, "3d-1"),
        (30, 90, 18, 1, "3d+3"),
        (50, 250, 30, 1, None),
    ],
)
def test_throw(st, weight, metres, hands, damage):
    assert played(Throw(weight, body=Body(st=st)), []).facts() == {"m": metres, "hands": hands, "damage": damage}


def test_an_impossible_throw_gets_the_reason_and_the_limit():
    assert "90 kg is too heavy to throw: the limit is 80 kg" in said(played(Throw(90, body=Body(st=10))), "en")
    assert "8 m at most" in said(played(Throw(5, 9, body=Body(st=10), played=True)), "en")
    assert played(Throw(5, 9, body=Body(st=10))).succeeded is False


@pytest.mark.parametrize(
    ("fields", "throwing", "effective"),
    [
        ({"aim": "target"}, None, 9),
        ({"aim": "area"}, None, 12),
        ({"aim": "area", "distance": 7}, None, 9),
        ({"distance": 7, "target_speed": 3, "target_size": 5}, None, 7),
        ({"aim": "target"}, 11, 11),
        ({"aim": "area"}, 11, 12),
    ],
)
def test_the_roll_to_hit(fields, throwing, effective):
    assert played(Throw(5, body=Body(st=10, dx=12, skill=throwing), **fields), []).check.effective == effective


def test_a_fragile_object_has_its_own_damage_roll():
    request = Throw(5, 2, fragile=True, body=Body(st=10, dx=13), played=True)
    assert played(request, [*totals(10), 6, 1]).facts().items() >= {"dealt": 4, "taken": 0}.items()
    missed = played(request, [*totals(11), 5])
    assert (missed.dealt, missed.taken.totals, missed.hp_lost) == (None, (3,), 0)


@pytest.mark.parametrize(("weight", "words"), [(20, "2 Ready maneuvers"), (21, "4 Ready maneuvers")])
def test_picking_up_what_is_thrown(weight, words):
    assert words in said(played(Throw(weight, in_hand=False, body=Body(st=10))), "en")


@pytest.mark.parametrize(("st", "kg"), [(1, 0.1), (8, 6.4), (9, 8.1), (10, 10), (12, 14), (15, 23), (25, 63)])
def test_basic_lift(st, kg):
    assert played(Lift(body=Body(st=st))).facts()["basic_lift"] == kg


@pytest.mark.parametrize(
    ("way", "run_up", "kg"),
    [
        ("one_hand", False, 29),
        ("two_hands", True, 116),
        (None, False, 116),
        ("shove", False, 174),
        ("shove", True, 348),
        ("back", False, 217.5),
        ("drag", False, 725),
    ],
)
def test_ways_to_lift(way, run_up, kg):
    assert played(Lift(way, run_up=run_up, body=Body(basic_lift=14.5)), []).facts()["kg"] == kg


def test_lifters_add_their_basic_lift_not_their_st():
    def together(weight):
        return played(Lift(weight=weight, body=Body(st=12), helpers=(Body(st=14),)))

    assert (together(200).kg, together(272).succeeded, together(273).succeeded) == (272, True, False)


@pytest.mark.parametrize(
    ("weight", "seconds", "is_played", "fp"),
    [(100, 5, True, 0), (101, 5, True, 5), (150, 60, True, 11), (151, 5, True, 0), (120, 5, False, 0)],
)
def test_a_load_on_the_back_past_ten_basic_lifts_costs_fp(weight, seconds, is_played, fp):
    assert played(Lift("back", weight, seconds=seconds, body=Body(st=10, ht=11), played=is_played)).fp_lost == fp


def test_falling_speeds():
    heights = (1, 2, 3, 4, 5, 10, 15, 20, 30, 40, 50, 75, 100, 6, 200)
    speeds = [played(Fall(height), []).impact.speed for height in heights]
    assert speeds == [5, 7, 8, 9, 10, 15, 18, 21, 26, 30, 33, 40, 47, 11, 65]


@pytest.mark.parametrize(
    ("height", "hp", "damage"), [(4, 10, "1d-2"), (5, 10, "1d"), (10, 10, "2d"), (10, 9, "1d"), (50, 14, "5d")]
)
def test_falling_damage(height, hp, damage):
    assert played(Fall(height, body=Body(hp=2, max_hp=hp)), []).facts()["damage"] == damage


@pytest.mark.parametrize(
    ("load", "level", "move"),
    [(0, 0, 5), (10, 0, 5), (10.5, 1, 4), (20, 1, 4), (30, 2, 3), (60, 3, 2), (100, 4, 1), (101, None, None)],
)
def test_encumbrance(load, level, move):
    facts = played(Encumbrance(body=Body(st=10, load=load, move=5))).facts()
    assert facts == {"level": level, "basic_lift": 10, "move": move}


def test_someone_below_zero_hit_points_still_falls_by_their_st():
    assert played(Fall(10, body=Body(hp=-2, st=20)), []).facts()["damage"] == "3d"


def test_thrust_and_swing():
    rows = [row.split() for row in THRUST_AND_SWING.split(";")]
    for st in range(1, 41):
        _, thrust, swing = [row for row in rows if int(row[0]) <= st][-1]
        assert played(StrengthDamage(body=Body(st=st)), []).facts() == {"thrust": thrust, "swing": swing}
    assert "finisce a FO 40" in said(played(StrengthDamage(body=Body(st=41))))


def test_swing_is_rolled_with_its_modifiers():
    request = StrengthDamage("swing", body=Body(st=13), modifiers=(Modifier(2),), played=True)
    assert played(request, [3, 4]).facts().items() >= {"total": 8, "min": 3, "max": 13}.items()


def test_range_and_size():
    for step, metres in enumerate((2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000)):
        assert played(RangeModifier(metres)).facts() == {"modifier": -step}
        assert played(RangeModifier(metres, speed=0.5)).facts() == {"modifier": -step - 1}
        assert played(RangeModifier(size=metres)).facts() == {"modifier": step}
