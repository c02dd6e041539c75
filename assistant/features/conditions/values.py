"""Conditions, such as darkness."""

from typing import Any, Literal

from assistant.model.intent import Intent
from assistant.model.result import Result
from assistant.model.table_state import NamedModifier


class Condition(Intent, frozen=True):
    """`on` applies it to the whole scene. `off` and `delete` with no name take them all."""

    action: Literal["list", "define", "on", "off", "delete"]
    name: str = ""
    value: int | None = None
    synonyms: tuple[str, ...] = ()
    """Folded names that mean the same, in every language."""
    only_on: tuple[str, ...] = ()

    @property
    def only_looks(self) -> bool:
        return self.action == "list"


class ConditionsShown(Result, frozen=True):
    """After a change, `conditions` are those that changed."""

    intent = "conditions"
    action: Literal["list", "define", "on", "off", "delete"]
    conditions: tuple[NamedModifier, ...]

    def facts(self) -> dict[str, Any]:
        return {
            "action": self.action,
            "conditions": {condition.name: condition.value for condition in self.conditions},
            "scene_wide": [condition.name for condition in self.conditions if condition.scene_wide],
        }


class ConditionHinted(Result, frozen=True):
    """A roll's note changed nothing, but resembles these conditions."""

    intent = "condition_hint"
    conditions: tuple[NamedModifier, ...]
