"""Sheets that the first release exported still import whole."""

import json

from assistant import File
from tests.release.frozen import assert_within, read
from tests.support.table import Table

EXPORT = read("sheets_1.json")
SHEETS = json.loads(EXPORT)["sheets"]


def keys(rows):
    return {key for row in rows for key in row}


def test_the_export_uses_every_field():
    sheet = {"name", "system", "attributes", "traits", "weapons", "thrust", "swing", "fp_lost", "hp_lost", "load"}
    trait = {"name", "key", "level", "specialization", "kind", "encumbrance_factor"}
    weapon = {"name", "usage", "level", "damage", "parry", "block"}
    assert json.loads(EXPORT)["version"] == 1
    assert keys(SHEETS) == sheet
    assert keys(row for each in SHEETS for row in each["traits"]) == trait
    assert keys(row for each in SHEETS for row in each["weapons"]) == weapon


def test_it_imports_whole_and_exports_again():
    dora = Table().player("Dora")
    imported = dora("/import", file=File("sheets.json", EXPORT.encode()))
    assert (imported.intent, imported.facts["names"]) == ("sheet", [sheet["name"] for sheet in SHEETS])
    (file,) = dora("/export sheets").replies[0].files
    assert_within(SHEETS, json.loads(file.data)["sheets"], "sheets")
