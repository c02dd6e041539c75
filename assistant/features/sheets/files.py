"""Reads an attached file into character sheets: a GCS character, or our own export."""

import json
from pathlib import PurePath

import msgspec

from assistant.features.sheets.gcs import read_gcs
from assistant.features.sheets.validity import Rejected, checked
from assistant.features.sheets.values import BadSheet, ImportSheets
from assistant.limits import FILE_BYTES
from assistant.model.messages import File
from assistant.model.sheet import Sheet


class _Export(msgspec.Struct):
    sheets: list[Sheet]


def read_sheet_file(file: File | None, *, npc: bool = False) -> ImportSheets | BadSheet:
    if file is None:
        return BadSheet("no_file")
    if len(file.data) > FILE_BYTES:
        return BadSheet("too_large")
    try:
        document = json.loads(file.data)
    except (ValueError, RecursionError):
        # The oldest GCS wrote XML.
        return BadSheet("old_gcs" if b"<character" in file.data[:1000] else "not_json")
    try:
        found = _read(document, PurePath(file.name).stem)
        return msgspec.structs.replace(found, sheets=checked(found.sheets), npc=npc)
    except Rejected as rejected:
        return rejected.reason
    except msgspec.ValidationError as error:
        return BadSheet("bad_entry", str(error).rpartition("`$.")[2].rstrip("`") if "`$." in str(error) else "")
    except UnicodeError:
        return BadSheet("not_json")
    except RecursionError:
        return BadSheet("too_many_entries")


def _read(document: object, file_name: str) -> ImportSheets:
    match document:
        case {"format": "aiuto-regista", "version": 1, "sheets": [_, *_]}:
            return ImportSheets(tuple(msgspec.convert(document, _Export).sheets))
        case {"type": "character", "version": 1}:
            raise Rejected("old_gcs")
        case {"version": int(), "attributes": [{"attr_id": _}, *_]}:
            return read_gcs(document, file_name)
    raise Rejected("foreign")
