"""Runs a program to its end and says what it cost."""

import json
import resource
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
PEER = "d20==1.1.2"
WARM_UP_LINES = 50


class Cost(NamedTuple):
    cpu: float
    wall: float


@cache
def peer_python():
    """`d20` needs an environment of its own: it overwrites `lark` with an old release."""
    python = ROOT / ".venv-peer" / "bin" / "python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", python.parents[1]], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", PEER], check=True)
    return python


def disk_folder():
    """In the checkout, because the system's temporary folder may be in memory."""
    return TemporaryDirectory(dir=ROOT, prefix=".bench-")


def run(command, lines=()):
    """Returns the cost and what was printed. Files stand in for pipes, so that this process stays idle."""
    with TemporaryFile("w+") as source, TemporaryFile() as sink:
        source.writelines(json.dumps(line) + "\n" for line in lines)
        source.seek(0)
        cpu, wall = _children_cpu(), time.perf_counter()
        subprocess.run(command, stdin=source, stdout=sink, check=True)
        cost = Cost(_children_cpu() - cpu, time.perf_counter() - wall)
        sink.seek(0)
        return cost, sink.read()


def cost_per_line(new_command, lines, intent, warm_up=WARM_UP_LINES):
    """Net of start-up, which a run of the first `warm_up` lines measures. Also returns the share that got `intent`."""
    start_ups = [run(new_command(), lines[:warm_up])[0] for _ in range(3)]
    whole, printed = run(new_command(), lines)
    intents = [json.loads(answer).get("intent") for answer in printed.splitlines()]
    share = intents.count(intent) / len(lines)
    if share < 0.9:
        raise SystemExit(f"Only {share:.0%} of the lines were read as {intent}: the figure would mean nothing.")
    cpu, wall = (median(seconds) for seconds in zip(*start_ups, strict=True))
    counted = len(lines) - warm_up
    return Cost((whole.cpu - cpu) / counted, (whole.wall - wall) / counted), share


def _children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
