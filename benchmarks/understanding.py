"""Scores files of labelled lines. Usage: python -m benchmarks.understanding [--show] FILE..."""

import re
import sys
from collections import Counter, defaultdict
from multiprocessing import Pool
from pathlib import Path

from corpus.cases import incoming, load, new_assistant, reach, verdict

VERDICTS = ("right", "declined", "wrong")
NO_REQUESTS = ("near", "talk", "question", "language")


def kind_of(case):
    if case.intents == ("none",):
        return case.kind if case.kind == "near" else "talk"
    return "question" if {"rule", "unknown"} >= set(case.intents) else case.kind or "solo"


def judged(path):
    assistant = new_assistant()
    answers = [(case, assistant.handle(incoming(case, reach(assistant, case)))) for case in load(path)]
    return [(case, verdict(case, answer), answer) for case, answer in answers]


def tally(results):
    """Verdicts by kind, with "requests" for all kinds of request and "language" for the replies' language."""
    counts = defaultdict(Counter)
    for case, found, answer in results:
        kind = kind_of(case)
        counts[kind][found] += 1
        if kind not in NO_REQUESTS:
            counts["requests"][found] += 1
        if case.lang and answer.replies and len(re.findall(r"[^\W\d]{3,}", case.text)) >= 4:
            counts["language"]["right" if answer.lang == case.lang else "wrong"] += 1
    return counts


def main(arguments):
    with Pool(2) as pool:
        results = [
            each for found in pool.map(judged, [Path(a) for a in arguments if a != "--show"], 1) for each in found
        ]
    for case, found, answer in results if "--show" in arguments else ():
        if found != "right":
            said = " >> ".join([*case.before[-1:], f"{case.user}{'@' * case.addressed}: {case.text}"])
            print(f"{found} {Path(case.chat).name}: {said}")
            print(f"   want {case.intent} {case.facts}, got {answer.intent} {answer.facts}")
    print(f"{'':10}" + "".join(f"{name:>10}" for name in VERDICTS))
    for kind, counts in sorted(tally(results).items()):
        shares = f"{counts['right'] / counts.total():8.1%} right{counts['wrong'] / counts.total():7.1%} wrong"
        print(f"{kind:10}" + "".join(f"{counts[name]:10}" for name in VERDICTS) + shares)


if __name__ == "__main__":
    main(sys.argv[1:])
