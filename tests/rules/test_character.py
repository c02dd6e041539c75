"""Derived values, defaults, thresholds and damage, against figures worked by hand."""

import re
from pathlib import Path

import pytest

from assistant.model.names import fold
from assistant.rules.bounds import bounds
from assistant.rules.character import (
    Pool,
    damage_dice,
    injury_from_fatigue,
    state_of,
    survival_rolls,
    thresholds_crossed,
    value_of,
)
from assistant.rules.skills import DEFAULTS, WITHOUT_DEFAULT, best_default, defense_from
from tests.support.table import Table

STATED = {"st": 12, "dx": 13, "iq": 11, "ht": 12}
GLOSSARY = Path(__file__).parents[3] / "shared" / "glossary.md"


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *{"hp": 12, "fp": 12, "will": 11, "per": 11, "vision": 11, "fright": 11}.items(),
        *{"basic_speed": 6.25, "basic_move": 6, "dodge": 9, "basic_lift": 14}.items(),
    ],
)
def test_derived_values(key, value):
    assert value_of(key, STATED) == value


def test_a_stated_value_carries_into_what_derives_from_it():
    stated = STATED | {"per": 14, "basic_speed": 7}
    assert [value_of(key, stated) for key in ("hearing", "will", "basic_move", "dodge")] == [14, 11, 7, 10]


def test_nothing_is_derived_from_what_the_sheet_lacks():
    assert [value_of(key, {"dx": 12}) for key in ("st", "hp", "per", "basic_speed", "dodge", "parry")] == [None] * 6


@pytest.mark.parametrize(
    ("skill", "stated", "default"),
    [
        ("climbing", STATED, (8, "dx", -5)),
        ("stealth", {"dx": 10, "iq": 14}, (9, "iq", -5)),
        ("tracking", {"iq": 10, "per": 13}, (8, "per", -5)),
        ("knife", {"dx": 25}, (16, "dx", -4)),
        ("karate", STATED, None),
        ("lockpicking", {"dx": 12}, None),
    ],
)
def test_defaults(skill, stated, default):
    assert best_default(skill, stated) == default


def test_every_skill_with_a_rule_has_a_name_that_players_can_type():
    """Overheard and with no number, a roll is taken up only for a name that the assistant knows."""
    table = Table()
    names = DEFAULTS.keys() | WITHOUT_DEFAULT | {"cudgel"}
    answers = {name: table.player(name).aside(f"roll against {name}") for name in names}
    assert [name for name, said in answers.items() if said.facts != {"missing": "level"}] == ["cudgel"]


@pytest.mark.skipif(not GLOSSARY.exists(), reason="needs the shared glossary")
def test_defaults_agree_with_the_glossary():
    rows = re.findall(r"^\| ([^|]+) \| [^|]+ \| \w+/[EAVH]+ \| ([^|]+) \|", GLOSSARY.read_text("utf-8"), re.M)
    assert (DEFAULTS.keys() | WITHOUT_DEFAULT) - {fold(name) for name, _ in rows} == {"innate attack"}
    for name, written in rows:
        expected = {(attribute.lower(), int(penalty)) for attribute, penalty in re.findall(r"(\w+)(-\d)", written)}
        assert set(DEFAULTS.get(fold(name), ())) == (expected if name != "Jumping" else {("dx", 0)}), name


def test_parry_and_block():
    assert [defense_from(level) for level in (12, 13, 14)] == [9, 9, 10]


@pytest.mark.parametrize(
    ("fp_lost", "hp_lost", "load", "move", "dodge"),
    [
        (0, 0, 14, 6, 9),
        (0, 0, 14.5, 4, 8),
        (0, 0, 140, 1, 5),
        (7, 0, 0, 6, 9),
        (8, 0, 0, 3, 9),
        (0, 8, 0, 6, 9),
        (0, 9, 0, 3, 5),
        (8, 9, 0, 2, 5),
        (0, 9, 30, 2, 4),
    ],
)
def test_move_and_dodge(fp_lost, hp_lost, load, move, dodge):
    state = state_of(STATED, fp_lost, hp_lost, load)
    assert (state.move, state.dodge) == (move, dodge)


@pytest.mark.parametrize(("left", "lost", "injury"), [(5, 5, 0), (2, 5, 3), (0, 1, 1), (-3, 2, 2), (-3, -2, 0)])
def test_fatigue_past_zero_injures(left, lost, injury):
    assert injury_from_fatigue(left, lost) == injury


@pytest.mark.parametrize(
    ("before", "after", "rolls"), [(10, -9, 0), (10, -10, 1), (-10, -19, 0), (-10, -20, 1), (5, -31, 3), (-25, 0, 0)]
)
def test_survival_rolls(before, after, rolls):
    assert survival_rolls(Pool(before, 10), Pool(after, 10)) == rolls


def test_a_threshold_is_announced_only_as_it_is_crossed():
    states = [state_of(STATED, 0, lost, 0) for lost in (0, 9, 10, 24, 11, 0)]
    assert list(map(thresholds_crossed, states, states[1:])) == [
        ("wounded",),
        (),
        ("consciousness", "survival"),
        ("conscious",),
        ("healed",),
    ]


@pytest.mark.parametrize(
    ("written", "span"),
    [
        ("1d+2 cut", (3, 8)),
        ("2D − 1", (1, 11)),
        ("1d8+3", (4, 11)),
        ("3d(2) pi+", (3, 18)),
        ("6dx2(5) burn", (12, 72)),
        ("special", None),
        ("dazzle", None),
        ("1d+1d6", None),
        ("1d8 + 1d6", None),
    ],
)
def test_damage_is_rolled_only_when_read_whole(written, span):
    dice = damage_dice(written)
    assert (dice and bounds(dice)) == span
