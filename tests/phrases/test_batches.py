"""Each blind batch, once scored, guards against losing what was understood."""

from pathlib import Path

import pytest

from tests.phrases.judging import BATCHES, judged, tells_its_language

KNOWN_MISSES = set(Path(__file__).with_name("known_misses.txt").read_text(encoding="utf-8").splitlines())
SHARED = sorted(Path(__file__).parents[3].glob("shared/phrases/*.jsonl"))


def misses(path):
    return {
        " ".join(case["text"].split())
        for case, verdict, answer in judged(path)
        if verdict != "right" or (answer.replies and tells_its_language(case) and answer.lang != case["lang"])
    }


@pytest.mark.parametrize("path", BATCHES + SHARED, ids=lambda path: path.stem)
def test_every_message_is_read_as_labelled_but_for_the_known_misses(path):
    assert misses(path) - KNOWN_MISSES == set()
