"""The log as CSV that is safe in a spreadsheet, and the sheets as JSON that imports again."""

import io
import re
import time

from msgspec import json

from assistant.model.campaign_results import Entry, Exported
from assistant.model.messages import File
from assistant.model.sheet import Sheet
from assistant.model.text import plain_text
from assistant.replies.campaign.rolls import marks
from assistant.replies.explanation import Explanation, explain
from assistant.replies.game import summary
from assistant.replies.voice import Voice, joined, later

_COLUMNS = (
    later("number"),
    later("time (UTC)"),
    later("player"),
    later("character"),
    later("kind"),
    later("summary"),
    later("faces"),
    later("total"),
    later("outcome"),
    later("notes"),
)
# An Italian spreadsheet also starts a cell after a semicolon.
_FORMULA = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])')


@explain.register
def _exported(result: Exported, voice: Voice, speaker: str) -> Explanation:
    lines, files = [], []
    if result.entries:
        files.append(File(voice.word("rolls.csv"), _log(result.entries, voice)))
        if result.cut:
            lines.append(voice.plural("📦 The latest roll.", "📦 The latest {count} rolls.", len(result.entries)))
        else:
            lines.append(voice.plural("📦 The log: {count} roll.", "📦 The log: {count} rolls.", len(result.entries)))
    if result.sheets and result.npcs:
        files.append(File(voice.word("npcs.json"), _sheets(result.sheets)))
        lines.append(
            voice.plural("📦 {count} NPC, for you alone.", "📦 {count} NPCs, for you alone.", len(result.sheets))
        )
    elif result.sheets:
        files.append(File(voice.word("sheets.json"), _sheets(result.sheets)))
        lines.append(
            voice.plural(
                "📦 {count} sheet, which `/import` reads back.",
                "📦 {count} sheets, which `/import` reads back.",
                len(result.sheets),
            )
        )
    return Explanation(joined(lines) or voice.say("📦 There is nothing to export here yet."), files=tuple(files))


def _sheets(sheets: tuple[Sheet, ...]) -> bytes:
    return json.format(json.encode({"format": "aiuto-regista", "version": 1, "sheets": sheets}))


def _log(entries: tuple[Entry, ...], voice: Voice) -> bytes:
    import csv

    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(voice.word(column) for column in _COLUMNS)
    for entry in entries:
        facts = entry.result.facts()
        cells = (
            entry.number,
            time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(entry.at)),
            entry.name,
            entry.who,
            entry.result.intent,
            plain_text(summary(entry.result, voice)),
            " ".join(map(str, entry.faces)),
            facts.get("total"),
            facts.get("outcome"),
            ", ".join(marks(entry, voice)),
        )
        writer.writerow(_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in cells)
    # Excel reads UTF-8 only after a byte order mark.
    return text.getvalue().encode("utf-8-sig")
