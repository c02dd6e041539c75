"""Runs a program to its end and says how long it took."""

import json
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile

ROOT = Path(__file__).parents[1]
PEER = "d20==1.1.2"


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
    """Returns the seconds taken and what was printed. Files stand in for pipes, so that this process stays idle."""
    with TemporaryFile("w+") as source, TemporaryFile() as sink:
        source.writelines(json.dumps(line) + "\n" for line in lines)
        source.seek(0)
        began = time.perf_counter()
        subprocess.run(command, stdin=source, stdout=sink, check=True)
        seconds = time.perf_counter() - began
        sink.seek(0)
        return seconds, sink.read()


def seconds_per_line(new_command, lines, intent, warm_up):
    """Net of start-up, which a run of the first `warm_up` lines measures."""
    start_up = median(run(new_command(), lines[:warm_up])[0] for _ in range(3))
    whole, printed = run(new_command(), lines)
    share = [json.loads(answer).get("intent") for answer in printed.splitlines()].count(intent) / len(lines)
    if share < 0.9:
        raise SystemExit(f"Only {share:.0%} of the lines were read as {intent}: the figure would mean nothing.")
    return (whole - start_up) / (len(lines) - warm_up)
