"""The statistics behind "are the dice rigged?"."""

from collections import Counter
from random import Random

import pytest

from assistant.rules.luck import THREE_D6, Tally, chi_squared_tail, fairness
from assistant.rules.success import WAYS_TO_ROLL


def rolled(random, rolls, faces=(1, 2, 3, 4, 5, 6)):
    return Tally(THREE_D6, Counter(sum(random.choices(faces, k=3)) for _ in range(rolls)))


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [(3.841, 1, 0.05), (9.210, 2, 0.01), (11.070, 5, 0.05), (37.697, 15, 0.001), (9.342, 10, 0.5), (0, 4, 1)],
)
def test_the_tail_matches_the_printed_tables(statistic, freedom, tail):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)


def test_a_die_worked_by_hand():
    # (25 + 4 + 1 + 4 + 0 + 100) / 10 = 13.4 on 5 degrees of freedom.
    test = fairness([Tally(6, {1: 5, 2: 8, 3: 9, 4: 8, 5: 10, 6: 20})])
    assert (test.p_value, test.verdict) == (pytest.approx(0.0199, abs=1e-4), "unusual")


def test_a_few_awful_rolls_are_too_few_to_say():
    assert fairness([Tally(THREE_D6, {18: 15}), Tally(THREE_D6, {17: 14}), Tally(20, {1: 29})]).verdict == "too_few"


def test_the_exact_distribution_is_fair():
    assert fairness([Tally(THREE_D6, dict(WAYS_TO_ROLL))]).p_value == pytest.approx(1)


@pytest.mark.parametrize("rolls", [30, 300])
def test_fair_dice_are_called_unusual_about_one_time_in_twenty(rolls):
    random = Random(rolls)
    verdicts = Counter(fairness([rolled(random, rolls)]).verdict for _ in range(600))
    assert 12 <= verdicts["unusual"] <= 48
    assert verdicts["suspect"] <= 3


def test_loaded_dice_are_caught():
    assert fairness([rolled(Random(1), 500, faces=(1, 2, 3, 4, 5, 6, 6))]).verdict == "suspect"


def test_low_is_lucky_on_3d6_and_unlucky_on_a_d20():
    assert Tally(THREE_D6, {7: 35}).luck == pytest.approx(7)
    assert Tally(20, {7: 35}).luck < 0
