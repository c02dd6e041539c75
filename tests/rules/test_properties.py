"""What holds for any request at all."""

import json
import os
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from assistant import catalog
from assistant.model.intent import Supply
from assistant.model.requests import DiceRoll, Feat
from assistant.model.result import HouseRules, Missing
from assistant.play.gaps import supplied
from assistant.replies.fitting import fits
from assistant.replies.writer import languages
from assistant.rules.dice_source import DiceSource
from assistant.rules.distribution import distribution
from assistant.rules.refusal import Disallowed
from assistant.rules.rolling import extremes
from tests.support.playing import played
from tests.support.requests import REQUESTS, expressions

seeded = settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("EXAMPLES", "40")),
    suppress_health_check=list(HealthCheck),
)
houses = st.builds(HouseRules, st.booleans(), st.sampled_from([False] * 5 + [True]), st.booleans())
small = expressions(st.integers(1, 4), st.integers(1, 6), st.integers(0, 6))


def seeded_dice(seed):
    return patch("assistant.rules.dice_source._random_below", Random(seed).randrange)


def check_wording(result):
    for writer in map(catalog.writer, languages()):
        assert fits(writer.explain(result, "🐉" * 100).text)
        assert fits(writer.steps(result))
        assert not any("\n" in span.text for span in writer.summary(result))


@pytest.mark.parametrize("kind", REQUESTS)
@seeded
@given(data=st.data(), house=houses, seed=st.integers())
def test_any_request_is_asked_about_or_answered_and_replays_alike(kind, data, house, seed):
    request = data.draw(REQUESTS[kind])
    dice = DiceSource()
    with seeded_dice(seed):
        asked = []
        while isinstance(result := catalog.GAME.play(request, dice, house), Missing):
            assert dice.rolled == []
            assert result.path not in asked
            check_wording(result)
            asked.append(result.path)
            request = supplied(request, result.path, Supply(12))
    check_wording(result)
    json.dumps(result.facts(), allow_nan=False)
    assert catalog.GAME.play(request, DiceSource([face for _, face in dice.rolled]), house) == result
    if isinstance(request, Feat) and not request.played:
        assert (dice.rolled, result.fp_lost, result.hp_lost) == ([], 0, 0)


@settings(seeded, max_examples=3 * seeded.max_examples)
@given(small, st.integers())
def test_rolls_bounds_and_odds_agree(expression, seed):
    try:
        chances = distribution(expression)
    except Disallowed:
        assume(False)
    low, high = extremes(expression, None)
    assert sum(chances.values()) == pytest.approx(1)
    assert low is None or low <= min(chances)
    assert high is None or high >= max(chances)
    if "explode" not in repr(expression):
        assert (low, high) == (min(chances), max(chances))
    with seeded_dice(seed):
        assert played(DiceRoll(expression)).facts()["total"] in chances
