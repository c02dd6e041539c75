"""Reads a phrase with no storage behind it, and puts its meaning in a line that a table of cases can hold."""

from types import SimpleNamespace

from assistant.language import understand
from assistant.model.requests import DiceRoll
from assistant.rules.expression import Brackets, Dice, Number, Sum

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


def read(text, *, addressed=True, **table):
    return understand(text, addressed=addressed, context=context(**table)).intent


def overheard(text, **table):
    return read(text, addressed=False, **table)


def summary(check):
    """ "Scassinare 9 -5(al buio)", with notes in square brackets."""
    modifiers = [f"{m.value:+}" + (f"({m.reason})" if m.reason else "") for m in check.modifiers]
    parts = [check.who and f"{check.who}:", check.name, check.level, *modifiers, *(f"[{n}]" for n in check.notes)]
    return " ".join(str(part) for part in parts if part)


def notation(node):
    if isinstance(node, DiceRoll):
        return (f"{node.repeat}#" if node.repeat != 1 else "") + notation(node.expression)
    if isinstance(node, Number):
        return str(node.value)
    if isinstance(node, Dice):
        size = {"percentile": "%", "fudge": "F"}.get(node.kind, node.sides)
        operators = [f" {o.kind}{o.comparison.strip('=')}{o.value or ''}" for o in node.operators]
        return f"{node.count}d{size}{''.join(operators)}" + (f"[{node.label}]" if node.label else "")
    if isinstance(node, Brackets):
        return f"({notation(node.inner)})"
    if isinstance(node, Sum):
        return "".join(term.sign + notation(term.operand) for term in node.terms).removeprefix("+")
    return notation(node.first) + "".join(factor.operator + notation(factor.operand) for factor in node.factors)
