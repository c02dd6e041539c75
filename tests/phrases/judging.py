"""Judges the assistant on a file of labelled messages, by the measures of docs/grammar.md."""

import json
import math
import re
from pathlib import Path

from assistant import Assistant, Incoming

BATCHES = sorted(Path(__file__).parent.glob("*.jsonl"))
DECLINING = {"clarify", "unknown", "none", "refused"}


def judged(path):
    """Each case, with "right", "declined" or "wrong", and the answer that it got."""
    assistant = Assistant()
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines()):
        case = json.loads(line)
        where = {"chat": str(number), "user": str(number), "addressed": case["addressed"], "direct": True}
        answer = assistant.handle(Incoming(case["text"], **where))
        yield case, _verdict(case, answer), answer


def tells_its_language(case):
    return len(re.findall(r"[^\W\d]{3,}", case["text"])) >= 4


def _verdict(case, answer):
    if case["intent"] == "none":
        return "wrong" if answer.replies else "right"
    if case["intent"] == "unknown":
        return "right" if answer.intent in ("unknown", "clarify") else "wrong"
    if answer.intent == case["intent"] and all(_agrees(k, v, answer.facts.get(k)) for k, v in case["facts"].items()):
        return "right"
    return "declined" if answer.intent in DECLINING else "wrong"


def _agrees(key, label, found):
    if key == "topic" and isinstance(label, list):
        return found in label
    if isinstance(label, float) and found is not None:
        return math.isclose(label, found, abs_tol=0.01)
    return label == found
