"""The whole `regista say` process, beside a Python that only imports `d20`."""

from itertools import islice
from statistics import median

from benchmarks import inputs
from benchmarks.figures import Figure
from benchmarks.processes import peer_python, run
from tests.support.serve import REGISTA

RUNS = 30


def say(sized):
    peer = [peer_python(), "-c", "import d20"]
    pairs = [(run([REGISTA, "say", phrase])[0], run(peer)[0]) for phrase in islice(inputs.phrases(), sized(RUNS))]
    ours, theirs = (median(column) for column in zip(*pairs, strict=True))
    detail = f"{ours * 1e3:.0f} ms against {theirs * 1e3:.0f} ms"
    yield Figure("`regista say`, whole process", ours / theirs, "× import d20", 2, 1.5, detail)
