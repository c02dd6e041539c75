import json

from assistant import File


def sheets_file(*sheets):
    """As /export writes it."""
    return File("sheets.json", json.dumps({"format": "aiuto-regista", "version": 1, "sheets": sheets}).encode())
