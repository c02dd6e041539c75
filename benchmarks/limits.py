"""How long the slowest refusal takes, in a pipe whose memory is capped."""

import json
import resource
import subprocess
import time

from benchmarks.figures import Figure
from tests.support.serve import REGISTA

MEMORY_CAP = 2**30
PAST_THE_LIMITS = {
    "a long message": "tiro " * 1000,
    "a message of ten million characters": "1+" * 5_000_000,
    "too many dice": "1001d6",
    "a billion dice": "999999999d999999",
    "too many sides": "1d1000001",
    "deep brackets": "(" * 2000 + "1d6" + ")" * 2000,
    "too many repeats": "1000000#3d6",
    "repeats of many dice": "50#1000d6",
    "an endless reroll": "1d6r<7",
    "an endless explosion": "1d1!",
    "a die with no sides": "3d0",
    "division by zero": "1d6/0",
    "a huge number": "1d6+" + "9" * 4000,
    "a huge product": "1d6" + "*999999999" * 400,
    "control characters": "\x00\x1b[2J\x07",
    "too many modifiers": "tiro Scassinare 9" + " -1" * 1000,
    "too many attempts": "ritento Scassinare 9 fino a 100000 volte",
    "an endless swim": "nuoto per 900000 ore, Nuotare 10, SA 11",
    "odds of too many dice": "che probabilità ho di fare almeno 500 con 1000d1000kh500?",
}


def refusals(_sized):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))

    with subprocess.Popen([REGISTA, "pipe"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, preexec_fn=cap) as pipe:
        _ask(pipe, "3d6", "start-up")
        outcomes = {name: _ask(pipe, text, name) for name, text in PAST_THE_LIMITS.items()}
    slowest = max(outcomes, key=outcomes.get)
    detail = f"{slowest}, of {len(outcomes)} kinds"
    yield Figure("Slowest refusal under a 1 GB cap", outcomes[slowest][0] * 1e3, " ms", 500, detail=detail)
    others = [f"{name}: {intent}" for name, (_, intent) in outcomes.items() if intent != "refused"]
    yield Figure("Messages past a limit and not refused", len(others), "", 0, detail="; ".join(others))


def _ask(pipe, text, chat):
    line = json.dumps({"text": text, "chat": chat}).encode() + b"\n"
    began = time.perf_counter()
    pipe.stdin.write(line)
    pipe.stdin.flush()
    answer = json.loads(pipe.stdout.readline())
    return time.perf_counter() - began, answer.get("intent")
