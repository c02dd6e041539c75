"""Puts numbers into a card's text, as its language writes them."""

from collections.abc import Mapping
from string import Formatter
from typing import Any

from assistant.features.handbook import library
from assistant.features.handbook.figures import FIGURES


class _Filler(Formatter):
    """`{n:+}` shows the sign, and `{x:name}` the language's word for a choice such as "neck"."""

    def __init__(self, lang: str) -> None:
        self._terms = library.terms(lang)

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "name":
            return self._terms.names[value]
        if isinstance(value, int | float):
            written = format(round(value, 2), f"{format_spec if value else ''}.10g")
            return written.replace(".", self._terms.decimal_mark).replace("-", "−")
        return str(value).replace("-", "−")


def filled(template: str, lang: str, values: Mapping[str, object] | None = None) -> str:
    return _Filler(lang).vformat(template, (), {**FIGURES, **(values or {})})


def worked_line(card: library.Card, lang: str, values: Mapping[str, object]) -> str:
    """The first of the card's lines for which the sum has every number; empty if there is none."""
    for template in card.worked if values else ():
        fields = {field for _, field, _, _ in Formatter().parse(template) if field}
        if fields <= values.keys() | FIGURES.keys():
            return filled(template, lang, values)
    return ""
