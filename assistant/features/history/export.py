"""The log as CSV that is safe in a spreadsheet, and the sheets as JSON that imports again."""

import io
import re
import time
from collections.abc import Iterable, Iterator

from msgspec import json
from msgspec.structs import replace

from assistant.features.history.papers import paper_rows
from assistant.features.history.replies import marks
from assistant.features.history.values import Exported
from assistant.limits import FILE_BYTES
from assistant.model.messages import File
from assistant.model.records import Entry
from assistant.model.sheet import Sheet
from assistant.model.text import plain_text
from assistant.replies.explanation import Explanation
from assistant.replies.writer import Wording, Writer, joined, later
from assistant.rules.footing import Footing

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
_LARGEST_INDENTED = FILE_BYTES // 4
# An Italian spreadsheet also starts a cell after a semicolon.
_FORMULA = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])')


def _exported(result: Exported, writer: Writer, speaker: str) -> Explanation:
    lines, files = [], []
    if result.entries:
        files.append(File(writer.term("rolls.csv"), _spreadsheet(_log(result.entries, writer))))
        if result.cut:
            lines.append(writer.plural("📦 The latest roll.", "📦 The latest {count} rolls.", len(result.entries)))
        else:
            lines.append(writer.plural("📦 The log: {count} roll.", "📦 The log: {count} rolls.", len(result.entries)))
    if result.sheets and result.npcs:
        files.append(File(writer.term("npcs.json"), _sheets(result.sheets, npcs=True, hidden=result.hidden)))
        lines.append(
            writer.plural("📦 {count} NPC, for you alone.", "📦 {count} NPCs, for you alone.", len(result.sheets))
        )
    elif result.sheets:
        files.append(File(writer.term("sheets.json"), _sheets(result.sheets)))
        lines.append(
            writer.plural(
                "📦 {count} sheet, which `/import` reads back.",
                "📦 {count} sheets, which `/import` reads back.",
                len(result.sheets),
            )
        )
    if result.papers and result.papers[0].secret:
        files.append(File(writer.term("secrets.csv"), _spreadsheet(paper_rows(result.papers, writer))))
        lines.append(writer.say("📦 Your secret notes and lists, for you alone."))
    elif result.papers:
        files.append(File(writer.term("campaign.csv"), _spreadsheet(paper_rows(result.papers, writer))))
        lines.append(writer.say("📦 The notes, the lists and the party's inventory."))
    return Explanation(joined(lines) or writer.say("📦 There is nothing to export here yet."), files=tuple(files))


def _sheets(sheets: tuple[Sheet, ...], **marks: object) -> bytes:
    sheets = tuple(replace(sheet, footing=Footing()) for sheet in sheets)  # It names characters of this table.
    compact = json.encode({"format": "aiuto-regista", "version": 1, **marks, "sheets": sheets})
    return json.format(compact) if len(compact) < _LARGEST_INDENTED else compact


def _log(entries: tuple[Entry, ...], writer: Writer) -> Iterator[Iterable[object]]:
    yield map(writer.term, _COLUMNS)
    for entry in entries:
        facts = entry.result.facts()
        yield (
            entry.number,
            time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(entry.at)),
            entry.name,
            entry.who,
            entry.result.intent,
            plain_text(writer.summary(entry.result)),
            " ".join(map(str, entry.faces)),
            facts.get("total"),
            facts.get("outcome"),
            ", ".join(marks(entry, writer)),
        )


def _spreadsheet(table: Iterable[Iterable[object]]) -> bytes:
    import csv

    text = io.StringIO()
    rows = csv.writer(text)
    for cells in table:
        rows.writerow(_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in cells)
    # Excel reads UTF-8 only after a byte order mark.
    return text.getvalue().encode("utf-8-sig")


WORDING = Wording(replies={Exported: _exported})
