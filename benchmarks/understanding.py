"""Scores files of labelled messages. Usage: python -m benchmarks.understanding FILE..."""

import sys
from collections import Counter
from pathlib import Path

from tests.phrases.judging import judged, tells_its_language


def main(paths):
    counts = Counter()
    for path in paths:
        for case, verdict, answer in judged(Path(path)):
            kind = {"none": "chatter", "rule": "question", "unknown": "question"}.get(case["intent"], "request")
            counts.update([kind, (kind, verdict)])
            if answer.replies and tells_its_language(case):
                counts.update(["language", ("language", "right" if answer.lang == case["lang"] else "wrong")])
    for title, kind, verdict in (
        ("Requests read exactly right", "request", "right"),
        ("Requests acted on wrongly", "request", "wrong"),
        ("Questions given the right topic, or rightly declined", "question", "right"),
        ("Questions answered with the wrong rule", "question", "wrong"),
        ("Replies to near-miss chatter", "chatter", "wrong"),
        ("Replies in the wrong language", "language", "wrong"),
    ):
        print(f"{title}: {counts[kind, verdict]} of {counts[kind]} ({counts[kind, verdict] / counts[kind]:.1%})")


if __name__ == "__main__":
    main(sys.argv[1:])
