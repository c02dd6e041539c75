"""docs/limits.md states every limit once, with the value that the code uses."""

import re
from pathlib import Path

from assistant import limits
from assistant.rules import limits as game_limits

PAGE = (Path(__file__).parents[1] / "docs" / "limits.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\|.*\| ([\d,]+) ?([^|]*?) \| `([A-Z_\d]+)` \|$", PAGE, re.MULTILINE)
SCALES = {
    "SECONDS": {"second": 1, "minute": 60, "hour": 3600},
    "DAYS": {"day": 1},
    "BYTES": {"byte": 1, "KiB": 2**10, "MiB": 2**20},
}


def value(figure, unit, name):
    scales = next((SCALES[word] for word in name.split("_") if word in SCALES), None)
    return int(figure.replace(",", "")) * (scales[unit.removesuffix("s")] if scales else 1)


def test_the_page_and_the_code_agree():
    in_code = [(name, limit) for name, limit in (vars(limits) | vars(game_limits)).items() if not name.startswith("_")]
    assert sorted((name, value(figure, unit, name)) for figure, unit, name in ROWS) == sorted(in_code)
