"""What the reader may know of a table, with no storage behind it."""

from types import SimpleNamespace

EMPTY = {
    "characters": {},
    "players": {},
    "traits": (),
    "saved_rolls": {},
    "conditions": (),
    "has_sheet": False,
    "is_gm": False,
    "turn_order_runs": False,
    "awaits_answer": False,
    "awaits_yes_or_no": False,
    "has_roll_in_view": False,
}
CAMPAIGN = {
    "characters": {"mirtilla": "Mirtilla", "orco": "Orco", "bruto il rosso": "Bruto il Rosso"},
    "players": {"ada": "Ada"},
    "traits": {"katana", "palla di fuoco", "hidden lore", "natural attacks punch", "crossbow st14", "back kick"},
    "saved_rolls": {"fendente": "2d+1", "colpo grosso": "Spada 14, se colpisco 2d"},
    "conditions": {"buio"},
    "has_sheet": True,
}


def context(**table):
    return SimpleNamespace(**EMPTY | table)
