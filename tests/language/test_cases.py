"""The runner of labelled lines tells right from declined and wrong."""

import json

import pytest

from corpus.cases import load, new_assistant, play

TABLE = {"table": "porto", "names": {"ada": "Leo"}, "setup": ["gm: /gm io", "ada: /scheda Ilde: FO 9, Barche 13"]}
ROLL = {"table": "porto", "text": "/tira Barche -2", "intent": "success_roll"}


def written(tmp_path, *lines):
    path = tmp_path / "lines.jsonl"
    path.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("changes", "verdict"),
    [
        ({"facts": {"effective": 11.005, "outcome": "SUCCESS", "target": None}}, "right"),
        ({"facts": {"effective": 11.02}}, "wrong"),
        ({"intent": ["dice", "success_roll"], "dice": [6], "facts": {"total": 12}}, "right"),
        ({"shows": ["barche 13 -2"], "hides": ["Leo"]}, "right"),
        ({"shows": ["Leo"]}, "wrong"),
        ({"hides": ["Ilde"]}, "wrong"),
        ({"then": [{"text": "/scheda", "intent": "sheet", "facts": {"traits": {"Barche": 13}}}]}, "right"),
        ({"then": [{"text": "/scheda", "intent": "sheet", "facts": {"traits": {"Barche": 11}}}]}, "wrong"),
        ({"secret": True}, "wrong"),
        ({"user": "gm", "text": "/segreto Udito 12", "secret": True}, "right"),
        ({"intent": "none"}, "wrong"),
        ({"text": "bella serata"}, "declined"),
        ({"text": "bella serata", "or_ask": True}, "declined"),
        ({"text": "/tira Alchimia -1"}, "declined"),
        ({"text": "/tira Alchimia -1", "or_ask": True}, "right"),
        ({"text": "/tira d2", "or_ask": True}, "wrong"),
        ({"text": "/tira Alchimia -1", "intent": "unknown"}, "right"),
        ({"text": "/regola salto", "intent": "rule", "facts": {"topic": ["running", "jumping"]}}, "right"),
    ],
)
def test_verdicts(tmp_path, changes, verdict):
    (case,) = load(written(tmp_path, TABLE, ROLL | changes))
    assert play(new_assistant(), case).verdict == verdict


@pytest.mark.parametrize("changes", [{"table": "molo"}, {"user": "ugo"}, {"fact": {}}])
def test_a_malformed_line_is_named(tmp_path, changes):
    with pytest.raises(ValueError, match=r"lines\.jsonl:2"):
        load(written(tmp_path, TABLE, ROLL | changes))
