"""Running, swimming, climbing and hiking."""

import pytest

from assistant.features.feats.values import Climb, Hike, Run, Swim
from assistant.model.requests import Body, Modifier
from tests.support.playing import played, said, success_rolls, totals


@pytest.mark.parametrize(
    ("pace", "body", "speed"),
    [
        ("plain", Body(move=7), 7),
        ("sprint", Body(move=7), 8.4),
        ("paced", Body(move=7), 4.2),
        ("plain", Body(dx=13, ht=10), 5),
        ("plain", Body(move=7, encumbrance=2), 4),
        ("plain", Body(move=5, st=10, load=20), 4),
        ("plain", Body(move=4, encumbrance=4), 1),
        ("plain", Body(move=7, fp=4, max_fp=12), 4),
        ("plain", Body(move=7, fp=5, max_fp=12), 7),
        ("plain", Body(move=7, hp=4, max_hp=12), 7),
        ("plain", Body(move=7, hp=3, max_hp=12, exhausted=True), 2),
    ],
)
def test_running_speed(pace, body, speed):
    assert played(Run(pace, body=body), []).facts()["speed"] == speed


def test_a_sprint_starts_after_the_first_second():
    assert played(Run("sprint", 2, body=Body(move=7), played=True), []).course.metres == 15.4
    assert played(Run("sprint", distance=91, body=Body(move=7)), []).course.seconds == 11


def test_a_sprint_rolls_every_15_seconds_and_paced_running_every_minute():
    body = Body(move=7, ht=11)
    sprint = played(Run("sprint", 45, body=body, played=True), totals(11, 12, 17))
    assert (sprint.fp_lost, sprint.course.metres) == (2, 376.6)
    assert "ora 9 su 11" in said(sprint)
    assert "pari alla SA" in said(sprint)
    assert played(Run("paced", 179, body=body, played=True), totals(12, 9)).fp_lost == 1
    assert played(Run("plain", 600, body=body, played=True), []).course.metres == 4200


def test_a_question_rolls_nothing_and_needs_no_ht():
    result = played(Run("sprint", 45, body=Body(move=7)), [])
    assert result.fp_lost == 0
    assert "3 tiri di SA" in said(result)


def test_fatigue_halves_move_on_the_way_and_ends_the_run_at_zero():
    result = played(Run("paced", 600, body=Body(move=5, ht=9, fp=4), played=True), totals(12, 12, 12, 12))
    assert (result.course.slowed_at, result.course.seconds, result.fp_lost) == (60, 240, 4)
    assert result.course.metres == 60 * 3 + 180 * 1.8


@pytest.mark.parametrize("pace", ["plain", "sprint", "paced"])
def test_no_sprint_runs_at_move_and_rolls_every_full_15_seconds(pace):
    result = played(Run(pace, 44, body=Body(move=7, ht=11), played=True), totals(12, 5), no_sprint=True)
    assert (result.speed, result.course.metres, result.fp_lost) == (7, 308, 1)


@pytest.mark.parametrize(
    ("body", "speed"), [(Body(move=3), 1), (Body(move=9), 1), (Body(move=12), 2), (Body(move=15, exhausted=True), 2)]
)
def test_water_move(body, speed):
    assert played(Swim(body=body), []).facts()["speed"] == speed


def test_swimming_modifiers_and_default():
    assert played(Swim(deliberate=True, body=Body(skill=10, encumbrance=2))).check.effective == 9
    assert played(Swim(modifiers=(Modifier(-1),), body=Body(ht=12))).check.effective == 7


@pytest.mark.parametrize(
    ("seconds", "rolled", "fp"),
    [
        (None, (10,), 0),
        (None, (11, 11, 10), 2),
        (1200, (10, 10, 10, 10), 0),  # at 0, 5, 10 and 15 minutes
        (65, (11, 10), 1),  # at 0 and 5 seconds
        (66, (11, 10, 10), 1),  # and 1 minute after recovering
        (365, (11, 10, 10), 1),
        (366, (11, 10, 10, 10), 1),  # and 5 minutes after that
        (301, (10, 11, 11, 10), 2),  # trouble outlasts the swim
    ],
)
def test_the_swimming_cycle(seconds, rolled, fp):
    result = played(Swim(seconds, body=Body(skill=10, ht=11), played=True), totals(*rolled))
    assert (result.succeeded, result.fp_lost) == (True, fp)


def test_drowning_at_zero_fp():
    result = played(Swim(600, body=Body(skill=10, ht=11, fp=3), played=True), totals(11, 12, 13))
    assert (result.succeeded, result.fp_lost, result.course.seconds) == (False, 3, 10)
    assert "Si affoga dopo 10 secondi" in said(result)


@pytest.mark.parametrize(("swimming", "ht"), [(13, 10), (10, 13)])
def test_full_speed_rolls_each_minute_on_the_better_of_ht_and_swimming(swimming, ht):
    request = Swim(120, full_speed=True, body=Body(skill=swimming, ht=ht, move=5), played=True)
    result = played(request, totals(9, 13, 14))
    assert [effective for effective, _, _ in success_rolls(result)] == [swimming, 13, 13]
    assert (result.fp_lost, result.course.metres) == (1, 120)


@pytest.mark.parametrize(
    ("surface", "modifier", "combat_seconds", "normal_seconds"),
    [
        ("ladder_up", None, 20, 60),
        ("ladder_down", None, 30, 60),
        ("tree", 5, 60, 180),
        ("mountain", 0, 120, 360),
        ("stone_wall", -3, 300, 900),
        ("building", -3, 600, 1800),
        ("rope_up", -2, 60, 180),
        ("rope_down", -1, 30, 120),
        ("rope_down_gear", -1, 5, 5),
    ],
)
def test_climbing_18_metres(surface, modifier, combat_seconds, normal_seconds):
    for combat, seconds in ((True, combat_seconds), (False, normal_seconds)):
        result = played(Climb(surface, 18, combat_speed=combat, body=Body(skill=12)), [])
        assert result.course.seconds == seconds
        assert (result.check and result.check.effective - 12) == modifier


def test_climbing_defaults_to_dx_minus_5_less_encumbrance():
    assert played(Climb("mountain", body=Body(dx=13, encumbrance=2))).check.effective == 6
    assert played(Climb("mountain", body=Body(dx=25))).check.effective == 15
    assert played(Climb("stone_wall", body=Body(dx=10), played=True)).intent == "refused"


def wall(height=10, **fields):
    return Climb("stone_wall", height, body=Body(skill=12, st=12), played=True, **fields)


def test_a_climb_rolls_at_the_start_and_every_five_minutes():
    assert played(wall(6), totals(9)).succeeded
    assert played(wall(13), totals(9, 9, 9)).fp_lost == 0
    assert played(wall(19, combat_speed=True), totals(9, 9)).fp_lost == 2
    assert played(Climb("ladder_up", 200, combat_speed=True, played=True), []).succeeded


@pytest.mark.parametrize(
    ("climb", "faces", "drop", "hp", "words"),
    [
        (wall(), totals(10), 0, 0, "niente danni"),
        (wall(), totals(10), 0, 0, "A 1,2 m al minuto ci vorrebbero 8 minuti e 20 secondi"),
        (wall(), [*totals(9, 10), 4], 6, 4, "Caduta da 6 m"),
        (wall(20), [*totals(9, 9, 10), 4, 5], 12, 9, "2d → [4, 5] = 9"),
        (wall(roped=True), totals(9, 10), 6, 0, "la corda tiene"),
        (wall(rope_length=2), totals(9, 10), 6, 0, "dopo 2 m"),
        (wall(roped=True, rope_length=8), [*totals(9, 10), 3], 6, 3, "troppo lunga"),
        (wall(roped=True), [*totals(9, 17), 4], 6, 4, "la corda non tiene"),
        (Climb("rope_down", 10, body=Body(skill=10), played=True), [*totals(12), 1, 2], 10, 3, "10 Punti Danno"),
    ],
)
def test_a_failed_climb(climb, faces, drop, hp, words):
    result = played(climb, faces)
    assert (result.succeeded, result.drop, result.hp_lost) == (False, drop, hp)
    assert words in said(result)


@pytest.mark.parametrize(
    ("hike", "km"),
    [
        (Hike(body=Body(move=5)), 50),
        (Hike("very_bad", body=Body(move=5)), 10),
        (Hike("bad", body=Body(move=4)), 20),
        (Hike("good", body=Body(move=5)), 62.5),
        (Hike("good", succeeded=True, body=Body(move=4), played=True), 60),
        (Hike(succeeded=False, body=Body(move=4, skill=14), played=True), 40),
        (Hike(weather=0.5, body=Body(move=5)), 25),
        (Hike(bad_weather=True, body=Body(move=5)), 50),
        (Hike(body=Body(move=6, encumbrance=1)), 40),
        (Hike(body=Body(move=5, wounded=True, exhausted=True)), 20),
    ],
)
def test_a_days_march(hike, km):
    assert played(hike, []).facts()["km"] == km


def test_a_hiking_question_mentions_the_better_distance():
    assert "12 km al giorno" in said(played(Hike("very_bad", body=Body(move=5, ht=12)), []))


def test_hiking_is_rolled_each_day_and_defaults_to_ht_minus_5():
    assert played(Hike(days=3, body=Body(move=5, ht=12), played=True), totals(7, 8, 7)).days == (60, 50, 60)
    assert played(Hike(distance=110_000, body=Body(move=5, skill=12), played=True), totals(7, 14)).days == (60, 50)


def test_a_group_rolls_its_average_under_a_good_leader():
    def march(leadership):
        return Hike(group=(12, 10, 10), leadership=leadership, body=Body(move=5), played=True)

    assert played(march(12), totals(10)).km == 60
    assert played(march(12), totals(11)).km == 50
    assert played(march(11)).reason == "weak_leader"


def test_no_hiking_says_so_before_asking_anything():
    assert "si saltano" in said(played(Hike(), no_hiking=True))
