"""Checks calls, results and updates against the Bot API's published shapes, when those lie beside the checkout."""

import json
from pathlib import Path

from tests.adapters.telegram.stand_in.errors import require

SPEC_PATH = Path(__file__).parents[5] / "shared" / "telegram" / "bot-api-10.0.json"
SPEC = json.loads(SPEC_PATH.read_text(encoding="utf-8")) if SPEC_PATH.exists() else None
PLAIN_TYPES = {"String": [str], "Integer": [int], "Float": [int, float], "Boolean": [bool], "InputFile": [tuple]}


def check_call(method, fields):
    if SPEC:
        require(method in SPEC["methods"], f"no method {method}")
        fault = _fault_in_fields(fields, SPEC["methods"][method].get("fields", {}), method)
        require(not fault, fault)


def check_result(method, result):
    if SPEC:
        fault = _fault_in_value(result, SPEC["methods"][method]["returns"], method)
        assert not fault, fault


def check_update(update):
    if SPEC:
        fault = _fault_in_value(update, ["Update"], "update")
        assert not fault, fault


def _fault_in_fields(value, fields, where):
    if unknown := value.keys() - fields.keys():
        return f"{where} has no field {min(unknown)}"
    for name, field in fields.items():
        if name in value:
            if fault := _fault_in_value(value[name], field["types"], f"{where}.{name}"):
                return fault
        elif field["required"]:
            return f"{where} lacks {name}"
    return None


def _fault_in_value(value, types, where):
    faults = [_fault_as(value, name, where) for name in types]
    return "; ".join(dict.fromkeys(faults)) if all(faults) else None


def _fault_as(value, name, where):
    mismatch = f"{where} is no {name}"
    if name in PLAIN_TYPES:
        return None if type(value) in PLAIN_TYPES[name] else mismatch
    if name.startswith("Array of "):
        if not isinstance(value, list):
            return mismatch
        return next(filter(None, (_fault_as(item, name.removeprefix("Array of "), where) for item in value)), None)
    shape = SPEC["types"][name]
    if "subtypes" in shape:
        return _fault_in_value(value, shape["subtypes"], where)
    return _fault_in_fields(value, shape["fields"], where) if isinstance(value, dict) else mismatch
