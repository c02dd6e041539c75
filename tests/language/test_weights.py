"""The scorer's weights are those of today's lines and code, and read lines that they were not trained on."""

from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from assistant.language.scorer import WEIGHTS
from benchmarks.understanding import judged, tally
from corpus.cases import load
from tools.examples import CORPUS, digest, examples

IN_PLAY, SINGLES, NEAR = "10[45]-*", "9[89]-*", "84-*"
SHARED_PHRASES = sorted(Path(__file__).parents[3].glob("shared/phrases/*.jsonl"))


@cache
def measured(pattern):
    return tally([each for path in sorted(CORPUS.glob(f"measuring/{pattern}")) for each in judged(path)])


def share(counts, verdict):
    return counts[verdict] / counts.total()


@pytest.mark.slow
def test_the_weights_are_not_stale():
    assert WEIGHTS.read_text(encoding="utf-8").splitlines()[1] == f"# {digest(examples())}", "run `make train`"


def test_no_long_line_for_measuring_is_trained_on():
    trained = {case.text for path in CORPUS.glob("[th]*/*.jsonl") for case in load(path)}
    measuring = [case.text for path in CORPUS.glob("measuring/*.jsonl") for case in load(path) if len(case.text) > 50]
    assert measuring
    assert trained.isdisjoint(measuring)


# These floors lie a little below the published figures, so that retraining may move a line or two.
@pytest.mark.parametrize(("pattern", "least_right", "most_wrong"), [(IN_PLAY, 0.90, 0.02), (SINGLES, 0.95, 0.02)])
def test_unseen_requests_are_read(pattern, least_right, most_wrong):
    assert share(measured(pattern)["requests"], "right") >= least_right
    assert share(measured(pattern)["requests"], "wrong") <= most_wrong


@pytest.mark.parametrize("kind", ["roll", "followup", "change", "lookup", "gm"])
def test_each_kind_of_unseen_request_is_read(kind):
    assert share(measured(IN_PLAY)[kind], "right") >= 0.8


@pytest.mark.parametrize(("pattern", "most_answered"), [(IN_PLAY, 0.03), (NEAR, 0.04)])
def test_unseen_talk_gets_silence(pattern, most_answered):
    assert share(measured(pattern)["near"] + measured(pattern)["talk"], "wrong") <= most_answered


@pytest.mark.skipif(not SHARED_PHRASES, reason="needs the shared phrases")
def test_the_shared_phrases_are_read():
    assert share(Counter(verdict for path in SHARED_PHRASES for _, verdict, _ in judged(path)), "right") >= 0.97
