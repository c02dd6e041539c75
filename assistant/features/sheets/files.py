"""Reads an attached file into character sheets: a GCS character, or our own export."""

import json
import re
from pathlib import PurePath

import msgspec

from assistant.features.sheets.gcs import read_gcs
from assistant.features.sheets.validity import Rejected, checked
from assistant.features.sheets.values import BadSheet, ImportSheets
from assistant.limits import FILE_BYTES, FILE_OBJECTS, GCS_OBJECTS
from assistant.model.messages import File
from assistant.model.sheet import Sheet

_NPC_FILE = re.compile(r"(npcs|png)\b", re.IGNORECASE)


class _Export(msgspec.Struct):
    sheets: list[Sheet]
    npcs: bool = False
    hidden: tuple[str, ...] = ()


def read_sheet_file(file: File | None, *, npc: bool = False) -> ImportSheets | BadSheet:
    if file is None:
        return BadSheet("no_file")
    if len(file.data) > FILE_BYTES:
        return BadSheet("too_large")
    objects = file.data.count(b"{") + file.data.count(b"[")
    if objects > FILE_OBJECTS:
        return BadSheet("too_many_entries")
    try:
        document = json.loads(file.data)
    except (ValueError, RecursionError):
        # The oldest GCS wrote XML.
        return BadSheet("old_gcs" if b"<character" in file.data[:1000] else "not_json")
    try:
        found = _read(document, PurePath(file.name).stem, objects)
        return msgspec.structs.replace(found, sheets=checked(found.sheets), npc=npc or found.npc)
    except Rejected as rejected:
        return rejected.reason
    except msgspec.ValidationError as error:
        return BadSheet("bad_entry", str(error).rpartition("`$.")[2].rstrip("`") if "`$." in str(error) else "")
    except UnicodeError:
        return BadSheet("not_json")
    except RecursionError:
        return BadSheet("too_many_entries")


def _read(document: object, file_name: str, objects: int) -> ImportSheets:
    match document:
        case {"format": "aiuto-regista", "version": 1, "sheets": [_, *_]}:
            export = msgspec.convert(document, _Export)
            # Earlier exports say that they hold NPCs only by their name.
            npcs = export.npcs or bool(_NPC_FILE.match(file_name))
            return ImportSheets(tuple(export.sheets), npcs, hidden=export.hidden)
        case {"type": "character", "version": 1}:
            raise Rejected("old_gcs")
        case {"version": int(), "attributes": [{"attr_id": _}, *_]}:
            if objects > GCS_OBJECTS:
                raise Rejected("too_many_entries")
            return read_gcs(document, file_name)
    raise Rejected("foreign")
