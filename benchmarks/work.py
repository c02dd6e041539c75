"""The costliest legal messages: the CPU time and the added memory of each, in a process of its own."""

import json
import re
import shutil
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import count, product
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from assistant import MAX_FILE_BYTES, Assistant, File, Incoming
from assistant.limits import EXPORTED_ROLLS, PARTY_MEMBERS, SHEET_ENTRIES, SHEETS_PER_TABLE, TERMS
from benchmarks.figures import Figure

LONG_ROLL = "1d6" + "+1" * (TERMS - 1)
AT_THE_LARGEST_TABLE = (
    ("p0", "che si mangia stasera?"),
    ("p0", "tiro Furtività -2"),
    ("p0", "perdo 2 PD"),
    ("p0", "1d6" + "+1" * 2000),
    ("p0", "/sheet"),
    ("p0", "/history 30"),
    ("p0", "/stats"),
    ("p0", "/export log"),
    ("p0", "/export sheets"),
    ("p0", "/forgetme confirm"),
    ("p0", "tiro " + "Furtività e " * 330),
    ("p1", "/forgetme confirm"),
    ("gm", "/sheets"),
    ("gm", "/export sheets"),
    ("gm", "/party Furtività"),
    ("gm", "tutti perdono 1 PD"),
    ("gm", "/initiative"),
    ("gm", "/unlink"),
)
_WORDS = ["".join(letters) for letters in product(ascii_lowercase, repeat=3)]
_ids = count()


def of_legal_messages(sized):
    with TemporaryDirectory() as folder:
        built = Path(folder, "built")
        _in_a_new_process(_build, built, sized(SHEETS_PER_TABLE), sized(EXPORTED_ROLLS))
        cases = [(user, text, None) for user, text in AT_THE_LARGEST_TABLE]
        cases += [("p0", f"/import {name}", name) for name in FILES]
        costs = {}
        for user, text, file in cases:
            copy = shutil.copytree(built, Path(folder, "copy"))
            costs[f"{user}: {text[:30]}"] = _in_a_new_process(_cost, copy, user, text, file)
            shutil.rmtree(copy)
        for at, (title, unit, most) in enumerate((("CPU time", " ms", 1000), ("Added memory", " MB", 200))):
            ranked = sorted(costs, key=lambda name: -costs[name][at])
            detail = "; ".join(f"{name} {costs[name][at]:.0f}" for name in ranked[:4])
            yield Figure(
                f"{title} of the costliest of {len(costs)} messages", costs[ranked[0]][at], unit, most, detail=detail
            )
        yield Figure("A plain roll at the largest table, median", _in_a_new_process(_plain_rolls, built), " ms", 50)
        yield Figure("Growth of the database over 20 exports", _in_a_new_process(_growth, built), " MB", 1)


def _in_a_new_process(work, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def _say(assistant, user, text, **fields):
    fields = {"addressed": text[0] in "/1", "chat": "table"} | fields
    return assistant.handle(
        Incoming(text, user=user, name=user, id=str((time.time(), next(_ids))), direct=True, **fields)
    )


def _sheet(number):
    traits = [
        {"name": f"Q{word}{_WORDS[number]}", "key": f"q{word}{_WORDS[number]}", "level": 12}
        for word in _WORDS[: SHEET_ENTRIES - 1]
    ]
    traits.append({"name": "Furtività", "key": "stealth", "level": 12})
    return {
        "name": f"Eroe{_WORDS[number]}",
        "attributes": dict.fromkeys(("st", "dx", "iq", "ht"), 10),
        "traits": traits,
    }


def _export(numbers):
    return json.dumps({"format": "aiuto-regista", "version": 1, "sheets": list(map(_sheet, numbers))}).encode()


def _gcs(row, rows):
    start = b'{"version": 5, "attributes": [{"attr_id": "st", "calc": {"value": 10}}], "equipment": ['
    return start + b",".join([row] * rows) + b"]}"


FILES = {
    "empty rows": lambda: _gcs(b"{}", MAX_FILE_BYTES // 3 - 100),
    "most rows": lambda: _gcs(b'{"description": "rope", "quantity": 1, "weight": "1 lb"}', 19_990),
    "most numbers": lambda: _gcs(b"0", MAX_FILE_BYTES // 2 - 100),
    "most sheets": lambda: _export(range(0, SHEETS_PER_TABLE, PARTY_MEMBERS)),
}


def _build(folder, sheets, rolls):
    with closing(Assistant(folder)) as assistant:
        _say(assistant, "gm", "/gm me")
        for number in range(sheets):
            file = File("sheets.json", _export([number]))
            assert _say(assistant, f"p{number % PARTY_MEMBERS}", "/import", file=file).intent == "sheet"
        _say(assistant, "other", f"/link {_say(assistant, 'gm', '/link').facts['code']}", chat="other", admin=True)
        assert _say(assistant, "p0", LONG_ROLL).intent == "dice"
        for _ in range(rolls):
            _say(assistant, "p0", "/again")


def _peak_megabytes():
    """Not getrusage, whose peak starts at that of the parent process."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def _cost(folder, user, text, file):
    with closing(Assistant(folder)) as assistant:
        _say(assistant, "warm", "tiro Scassinare 9", chat="elsewhere")
        attached = file and File("file.json", FILES[file]())
        memory, began = _peak_megabytes(), time.process_time()
        answer = _say(assistant, user, "/import" if file else text, file=attached)
        assert answer.intent != "error"
        return (time.process_time() - began) * 1e3, _peak_megabytes() - memory


def _plain_rolls(folder):
    with closing(Assistant(folder)) as assistant:
        times = []
        for number in range(2 * PARTY_MEMBERS):
            began = time.process_time()
            _say(assistant, f"p{number % PARTY_MEMBERS}", "tiro Furtività -1")
            times.append(time.process_time() - began)
        return median(times) * 1e3


def _growth(folder):
    def megabytes():
        return sum(path.stat().st_size for path in folder.iterdir()) / 2**20

    before = megabytes()
    with closing(Assistant(folder)) as assistant:
        for _ in range(20):
            _say(assistant, "p0", "/export sheets")
    return megabytes() - before
