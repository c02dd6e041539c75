"""Rolls a second that reach the disk before they are answered, beside bare SQLite commits on the same disk."""

import sqlite3
import time
from contextlib import closing
from itertools import islice
from pathlib import Path
from tempfile import mkdtemp

from assistant import Assistant, Incoming
from benchmarks import inputs
from benchmarks.figures import Figure
from benchmarks.processes import disk_folder, seconds_per_line
from tests.support.serve import REGISTA

ROLLS = 10_000
CHATS = 1000


def durable(sized):
    seating = sized(CHATS * inputs.PLAYERS)
    texts = islice(inputs.phrases(), seating + sized(ROLLS))
    lines = [line | {"id": str(number)} for number, line in enumerate(inputs.pipe_lines(texts, chats=CHATS))]
    with disk_folder() as folder:
        seconds = seconds_per_line(
            lambda: [REGISTA, "pipe", "--data", mkdtemp(dir=folder)], lines, "success_roll", seating
        )
        detail = f"bare SQLite commits {_bare_commits(Path(folder), lines):,.0f}/s"
        yield Figure("Durable rolls, 1,000 chats", 1 / seconds, "/s", 1000, 5000, detail, more_is_better=True)
        yield Figure("The same, queued and marked delivered", _through_outbox(Path(folder), lines), "/s")


def _through_outbox(folder, lines):
    with closing(Assistant(folder)) as assistant:
        began = time.perf_counter()
        for line in lines:
            [queued] = assistant.handle(Incoming(**line)).replies
            assistant.delivered(assistant.next_reply(queued.to), queued.id)
        return len(lines) / (time.perf_counter() - began)


def _bare_commits(folder, lines):
    with closing(sqlite3.connect(folder / "bare.sqlite3", isolation_level=None)) as db:
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE lines (text)")
        began = time.perf_counter()
        for line in lines:
            db.execute("INSERT INTO lines VALUES (?)", (line["text"],))
        return len(lines) / (time.perf_counter() - began)
