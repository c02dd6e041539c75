"""Reads an attached file into character sheets: a GCS character, our own export, or a stat block as text."""

import json
import re
from pathlib import PurePath

import msgspec

from assistant.features.sheets.block import read_block
from assistant.features.sheets.gcs import read_gcs
from assistant.features.sheets.validity import Rejected, checked
from assistant.features.sheets.values import BadSheet, ImportSheets, WriteSheet
from assistant.limits import FILE_BYTES, FILE_OBJECTS, GCS_OBJECTS, TEXT_FILE_BYTES
from assistant.model.messages import File
from assistant.model.names import displayable
from assistant.model.sheet import Sheet

_NPC_FILE = re.compile(r"(npcs|png)\b", re.IGNORECASE)
_TEXT_FILES = (".txt", ".md", ".csv", ".tsv")
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


class _Export(msgspec.Struct):
    sheets: list[Sheet]
    npcs: bool = False
    hidden: tuple[str, ...] = ()


def read_sheet_file(file: File | None, lang: str, *, npc: bool = False) -> ImportSheets | WriteSheet | BadSheet:
    if file is None:
        return BadSheet("no_file")
    if len(file.data) > FILE_BYTES:
        return BadSheet("too_large")
    if file.name.lower().endswith(_TEXT_FILES):
        return _read_text(file, lang, npc)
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


def _read_text(file: File, lang: str, npc: bool) -> WriteSheet | BadSheet:
    from charset_normalizer import from_bytes

    if len(file.data) > TEXT_FILE_BYTES:
        return BadSheet("long_text")
    text = str(from_bytes(file.data, cp_isolation=_ENCODINGS).best() or "")
    block = read_block("\n".join(text.splitlines()).strip() + "\n", lang)
    sheet = msgspec.structs.replace(block.sheet, name=block.sheet.name or displayable(PurePath(file.name).stem))
    return WriteSheet(sheet, npc, block.unread, block.section) if block.entries else BadSheet("no_values")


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
