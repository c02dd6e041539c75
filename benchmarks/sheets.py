"""The time to take in a long stat block and a large GCS file."""

import json
import statistics
import time
from pathlib import Path

from assistant import File
from benchmarks.figures import Figure
from corpus.stat_blocks import load
from tests.support.table import Table

WORKING = Path(__file__).parents[1] / "corpus" / "blocks" / "working"
RUNS = 100
BLOCK_CHARACTERS = 4000
FILE_BYTES = 200_000


def imports(sized):
    texts = [block.text for path in sorted(WORKING.glob("*.toml")) for block in load(path)]
    blocks = [f"/scheda\n{''.join(texts[at : at + 30])[:BLOCK_CHARACTERS]}" for at in range(sized(RUNS))]
    yield Figure("A 4,000-character block", _median((text, None) for text in blocks), " ms", 50)
    files = [File("sheet.gcs", _gcs(number)) for number in range(sized(RUNS))]
    yield Figure("A 200 KB GCS file", _median(("/importa", file) for file in files), " ms", 200)


def _median(messages):
    times = []
    for text, file in messages:
        player = Table().player("Ada")
        start = time.process_time()
        player(text, file=file)
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


def _gcs(number):
    weapon = {"usage": "Swung", "reach": "1", "calc": {"level": 12, "damage": "1d+2 cut", "parry": "9"}}
    attributes = [{"attr_id": key, "calc": {"value": 12}} for key in ("st", "dx", "iq", "ht")]
    sheet = {"version": 5, "profile": {"name": "Tilde"}, "attributes": attributes, "skills": [], "equipment": []}
    while len(data := json.dumps(sheet, indent="\t").encode()) < FILE_BYTES:
        for name in (f"Row {number} {len(sheet['skills']) + each}" for each in range(20)):
            sheet["skills"].append({"name": name, "difficulty": "dx/a", "calc": {"level": 12, "rsl": "DX+0"}})
            sheet["equipment"].append({"description": name, "equipped": True, "weapons": [weapon]})
    return data
