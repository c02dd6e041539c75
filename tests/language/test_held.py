"""Every line of corpus/held/ gets exactly the answer that it is labelled with."""

from pathlib import Path

import pytest

from corpus.cases import is_secret, load, new_assistant, play

HELD = sorted((Path(__file__).parents[2] / "corpus" / "held").glob("*.jsonl"))


def fault(case, outcome):
    answer = outcome.answer
    if outcome.verdict != "right":
        return outcome.verdict
    if answer.intent not in case.intents and not case.or_ask:
        return "another intent"
    if case.lang not in (None, answer.lang):
        return f"answered in {answer.lang}"
    # The list of sheets is public and holds no number, but the GM gets the NPCs' names apart.
    if is_secret(answer) and not case.secret and answer.intent != "sheets":
        return "kept secret"
    return None


def described(case, problem, answer):
    replies = [reply.text for reply in answer.replies]
    return f"{case.chat}: {problem}: {case.text[:200]!r}\n    got {answer.intent} {answer.facts} {replies}"


@pytest.mark.parametrize("path", HELD, ids=lambda path: path.stem)
def test_every_case_is_right(path):
    assistant = new_assistant()
    played = [(case, play(assistant, case)) for case in load(path)]
    misses = [described(case, found, outcome.answer) for case, outcome in played if (found := fault(case, outcome))]
    assert played
    if misses:
        pytest.fail("\n".join([f"{len(misses)} of {len(played)} cases missed", *misses]), pytrace=False)
