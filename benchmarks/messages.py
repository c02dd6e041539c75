"""CPU per message through `regista pipe`, beside `d20` rolling dice notation."""

from itertools import islice
from pathlib import Path
from statistics import median

from benchmarks import inputs
from benchmarks.figures import Figure
from benchmarks.processes import WARM_UP_LINES, cost_per_line, peer_python
from tests.support.serve import REGISTA

MESSAGES = 20_000
QUESTIONS = 2000
ROUNDS = 5
# The first lines seat every player, which happens once in a table's life.
SEATING_LINES = inputs.CHATS * inputs.PLAYERS


def dice(sized):
    yield _beside_peer("Dice notation", inputs.dice(), "dice", sized, reach=2, aim=1)


def phrase(sized):
    yield _beside_peer("The headline phrase", inputs.phrases(), "success_roll", sized, reach=4, aim=2)


def chatter(sized):
    yield _beside_peer("Ignoring chatter", inputs.chatter(), "none", sized, reach=0.7, aim=0.2)


def question(sized):
    rounds = [
        _cpu([REGISTA, "pipe"], inputs.questions(), "rule", sized(QUESTIONS), WARM_UP_LINES) for _ in range(ROUNDS)
    ]
    seconds, share = sorted(rounds)[ROUNDS // 2]
    yield Figure("A rules question", seconds * 1e3, " ms", 2, 0.5, f"{share:.1%} answered by a card")


def _beside_peer(work, texts, intent, sized, reach, aim):
    """The two take turns, so that a change in the machine's speed touches both."""
    count = sized(MESSAGES)
    seating = sized(SEATING_LINES)
    texts = list(islice(texts, seating + count))
    peer = [peer_python(), Path(__file__).with_name("d20_loop.py")]
    rounds = [
        (*_cpu([REGISTA, "pipe"], texts, intent, count, seating), _cpu(peer, inputs.dice(), "dice", count, seating)[0])
        for _ in range(ROUNDS)
    ]
    ours, share, theirs = (median(column) for column in zip(*rounds, strict=True))
    detail = f"{ours * 1e6:.0f} µs against {theirs * 1e6:.0f} µs; {share:.1%} read as {intent}"
    return Figure(work, ours / theirs, "× d20", reach, aim, detail)


def _cpu(command, texts, intent, count, warm_up):
    lines = list(inputs.pipe_lines(islice(texts, warm_up + count), addressed=intent != "none"))
    cost, share = cost_per_line(lambda: command, lines, intent, warm_up)
    return cost.cpu, share
