"""Numbers that a request lacks: finding them, and filling them in once the player has answered."""

from typing import Any

from msgspec.structs import replace

from assistant.model.intent import Supply
from assistant.model.requests import Check, Feat, Modifier, Request
from assistant.model.result import Missing, Path

_MEASURES = frozenset({"basic_lift", "load", "weight", "height", "distance", "seconds"})


class Gap(Exception):
    def __init__(self, path: Path, name: str = "", who: str = "") -> None:
        super().__init__(path)
        self.missing = Missing(path, name, who)

    def within(self, *outer: str | int) -> "Gap":
        return Gap((*outer, *self.missing.path), self.missing.name, self.missing.who)


def require_level(check: Check, *path: str | int) -> None:
    if check.level is None:
        raise Gap((*path, "level"), check.name or check.key, check.who)


def supplied(request: Request, path: Path, supply: Supply) -> Request:
    """An answer that does not fit, such as a skill of 12.5, leaves the gap open, so that it is asked again."""
    measure = path[-1] in _MEASURES
    if not measure and (supply.has_unit or supply.value != int(supply.value)):
        return request
    modifiers = tuple(Modifier(value) for value in supply.modifiers)
    filled: Request = _filled(request, path, supply.value if measure else int(supply.value), modifiers)
    return filled


def _filled(holder: Any, path: Path, value: float, modifiers: tuple[Modifier, ...]) -> Any:
    """Modifiers that came with the answer go to the check or feat that holds the gap."""
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        return (*holder[:step], _filled(holder[step], rest, value, modifiers), *holder[step + 1 :])
    if step == "modifiers":
        return replace(holder, modifiers=(Modifier(int(value)), *holder.modifiers, *modifiers))
    changes = {step: _filled(getattr(holder, step), rest, value, modifiers)}
    if isinstance(holder, Check):
        changes |= {"hyphenated": False, "default_from": "", "default_penalty": 0, "based_on": ""}
    if isinstance(holder, Check | Feat):
        changes["modifiers"] = holder.modifiers + modifiers
    return replace(holder, **changes)
