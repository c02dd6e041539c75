"""CPU per message through `regista pipe`, beside `d20` rolling dice notation. Linux only."""

import json
import subprocess
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from benchmarks import inputs
from benchmarks.figures import Figure
from benchmarks.processes import peer_python
from tests.support.serve import REGISTA

MESSAGES = 30_000
QUESTIONS = 2000
ATTACKS = 5000
WARM_UP_LINES = 50
# Short turns, so that a change in the machine's speed touches both alike. A turn's answers fit a pipe's buffer.
TURN = 50
# The first lines seat every player, which happens once in a table's life.
SEATING_LINES = inputs.CHATS * inputs.PLAYERS


def dice(sized):
    yield _beside_peer("Dice notation", inputs.dice(), "dice", sized, reach=2, aim=1)


def phrase(sized):
    yield _beside_peer("The headline phrase", inputs.phrases(), "success_roll", sized, reach=3, aim=2)


def weighed(sized):
    yield _beside_peer(
        "A roll that the scorer weighs", inputs.phrases("allora provo"), "success_roll", sized, None, None
    )


def chatter(sized):
    yield _beside_peer("Ignoring chatter", inputs.chatter(), "none", sized, reach=0.5, aim=0.2)


def attack(sized):
    yield _beside_peer("An attack among 30 characters", inputs.battlefield(), "success_roll", sized, 6, None, ATTACKS)


def question(sized):
    with _running([REGISTA, "pipe"], inputs.questions(), "rule", WARM_UP_LINES) as ours:
        ours.answer(sized(QUESTIONS))
        yield Figure("A rules question", ours.cpu * 1e3, " ms", 2, 0.5, f"{ours.share:.1%} answered by a card")
    with _running([REGISTA, "pipe"], inputs.worked_questions(), "rule", WARM_UP_LINES) as ours:
        ours.answer(sized(QUESTIONS))
        yield Figure(
            "A rules question with a sum", ours.cpu * 1e3, " ms", 20, 2, f"{ours.share:.1%} answered by a card"
        )


def _beside_peer(work, texts, intent, sized, reach, aim, count=MESSAGES):
    peer, seating = [peer_python(), Path(__file__).with_name("d20_loop.py")], sized(SEATING_LINES)
    with (
        _running([REGISTA, "pipe"], texts, intent, seating) as ours,
        _running(peer, inputs.dice(), "dice", seating) as theirs,
    ):
        for _ in range(sized(count) // TURN):
            ours.answer(TURN)
            theirs.answer(TURN)
        detail = f"{ours.cpu * 1e6:.0f} µs against {theirs.cpu * 1e6:.0f} µs; {ours.share:.1%} read as {intent}"
        return Figure(work, ours.cpu / theirs.cpu, "× d20", reach, aim, detail)


@contextmanager
def _running(command, texts, intent, warm_up):
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        loop = _Loop(process, inputs.pipe_lines(texts, addressed=intent != "none"), intent)
        loop.answer(warm_up)
        loop.start_counting()
        yield loop


class _Loop:
    def __init__(self, process, lines, intent):
        self._process, self._lines, self._intent = process, lines, intent
        self.start_counting()

    def start_counting(self):
        self._intents = []
        self._began = self._seconds()

    def answer(self, count):
        for done in range(0, count, TURN):
            turn = list(islice(self._lines, min(TURN, count - done)))
            self._process.stdin.write("".join(json.dumps(line) + "\n" for line in turn).encode())
            self._process.stdin.flush()
            self._intents += [json.loads(self._process.stdout.readline())["intent"] for _ in turn]

    @property
    def cpu(self):
        return (self._seconds() - self._began) / len(self._intents)

    @property
    def share(self):
        return self._intents.count(self._intent) / len(self._intents)

    def _seconds(self):
        return int(Path(f"/proc/{self._process.pid}/schedstat").read_text().split()[0]) / 1e9
