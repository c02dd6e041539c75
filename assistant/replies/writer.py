"""Sentences, numbers and units in one language.

Sentences are written in English and translated whole. In them, *stars* mark bold, _underscores_ italics and
`backticks` something to type. Values are put in after that markup is read, so players' text is never markup.
"""

import gettext
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache, partial
from importlib.resources import files
from typing import Any, TypeAlias

from msgspec import Struct

import locales
from assistant.model.dispatch import ByType
from assistant.model.result import Result
from assistant.model.text import Span, Style, Text
from assistant.replies.explanation import Explanation, Report

Value: TypeAlias = str | int | float | Text

SOURCE_LANGUAGE = "en"
_GROUPED = 10_000
_MARKUP = re.compile(r"(\{\w+\}|[*_`])")
_STYLES: dict[str, Style] = {"*": "bold", "_": "italic", "`": "code"}


class Wording(Struct, frozen=True):
    """How results are put into words, by their class. A roll needs only a report, from which the rest follows."""

    replies: Mapping[type, Callable[[Any, "Writer", str], Explanation]] = {}
    reports: Mapping[type, Callable[[Any, "Writer"], Report]] = {}
    summaries: Mapping[type, Callable[[Any, "Writer"], Text]] = {}
    steps: Mapping[type, Callable[[Any, "Writer"], Text]] = {}
    help: Mapping[str, Sequence[str]] = {}
    """Lines for the pages of /help."""


class Writer:
    def __init__(self, lang: str, wordings: Sequence[Wording] = (), examples: Mapping[str, str] = {}) -> None:
        """`examples` has one for each command, by its English name."""
        self.lang = lang
        self._examples = examples
        self._wordings = wordings
        self._replies = ByType({kind: tell for each in wordings for kind, tell in each.replies.items()})
        self._reports = ByType({kind: tell for each in wordings for kind, tell in each.reports.items()})
        self._summaries = ByType({kind: tell for each in wordings for kind, tell in each.summaries.items()})
        self._steps = ByType({kind: tell for each in wordings for kind, tell in each.steps.items()})
        self._catalog = gettext.NullTranslations()
        if lang != SOURCE_LANGUAGE:
            for domain in files(locales).joinpath(lang, "LC_MESSAGES").iterdir():
                if domain.name.endswith(".mo"):
                    with domain.open("rb") as compiled:
                        self._catalog.add_fallback(gettext.GNUTranslations(compiled))
        self._translate = cache(self._catalog.gettext)

    def explain(self, result: Result, speaker: str) -> Explanation:
        """`speaker` is the name to show for whoever asked, and may be empty."""
        return self._replies[type(result)](result, self, speaker)

    def report(self, result: Result) -> Report:
        return self._reports[type(result)](result, self)

    def summary(self, result: Result) -> Text:
        """One line, which does not name whoever rolled."""
        return self._summaries[type(result)](result, self)

    def steps(self, result: Result) -> Text:
        """The answer to "why?"."""
        return self._steps[type(result)](result, self)

    def example(self, command: str) -> str:
        return self.term(self._examples[command])

    def command(self, line: str) -> str:
        """ "hp -3" as it is typed in this language: "/pd -3"."""
        name, _, arguments = line.partition(" ")
        return f"{self.example(name).split()[0]} {arguments}".strip()

    def help_lines(self, page: str) -> list[Text]:
        return [self.say(line) for wording in self._wordings for line in wording.help.get(page, ())]

    def say(self, sentence: str, /, **values: Value) -> Text:
        return self._fill(self._translate(sentence), values)

    def plural(self, one: str, many: str, count: int, /, **values: Value) -> Text:
        """`count` chooses the form and is available as {count}."""
        return self._fill(self._catalog.ngettext(one, many, count), {"count": count, **values})

    def term(self, term: str, /) -> str:
        """A term, a button's label or a phrase to type: no markup and no values."""
        return self._translate(term)

    def number(self, value: float, digits: int = 2) -> str:
        # Most replies hold only small whole numbers, and need not wait for Babel's locale data to load.
        if isinstance(value, int):
            size = abs(value)
            written = str(size) if size < _GROUPED else f"{size:,}".replace(",", _group_symbol(self.lang))
            return written if value >= 0 else f"−{written}"
        return _decimal(value, digits, self.lang)

    def percent(self, probability: float) -> str:
        return _percent(float(probability), self.lang)

    def unit(self, value: float, unit: str, digits: int = 2) -> str:
        """`unit` is a CLDR name, such as "length-meter"."""
        from babel.units import format_unit

        spelled = unit.startswith("duration")
        return format_unit(round(value, digits), unit, "long" if spelled else "short", locale=self.lang)

    def ago(self, seconds: float) -> str:
        from babel.dates import format_timedelta

        return format_timedelta(-max(round(seconds), 1), "minute", add_direction=True, locale=self.lang)

    def listing(self, items: Sequence[str]) -> str:
        from babel.lists import format_list

        return format_list(items, locale=self.lang)

    def _fill(self, sentence: str, values: dict[str, Value]) -> Text:
        text: Text = []
        for piece in _pieces(sentence):
            if isinstance(piece, Span):
                text.append(piece)
                continue
            name, style = piece
            value = values[name]
            if isinstance(value, list):
                text += value
            else:
                text.append(Span(value if isinstance(value, str) else self.number(value), style))
        return text


@cache
def languages() -> tuple[str, ...]:
    translated = (folder.name for folder in files(locales).iterdir() if folder.joinpath("LC_MESSAGES").is_dir())
    return tuple(sorted({SOURCE_LANGUAGE, *translated}))


def later(sentence: str, /) -> str:
    """Marks a sentence in a table for the catalogs; `Writer.say` or `Writer.term` translates it when it is used."""
    return sentence


def signed(value: int) -> str:
    return f"−{-value}" if value < 0 else f"+{value}"


def joined(parts: Iterable[Text], separator: str = "\n") -> Text:
    """Skips empty parts."""
    gap = Span(separator)
    text: Text = []
    for part in parts:
        if part:
            if text:
                text.append(gap)
            text += part
    return text


@cache
def _pieces(sentence: str) -> list[Span | tuple[str, Style]]:
    pieces: list[Span | tuple[str, Style]] = []
    style: Style = "plain"
    for piece in filter(None, _MARKUP.split(sentence)):
        if piece in _STYLES and style in ("plain", _STYLES[piece]):
            style = _STYLES[piece] if style == "plain" else "plain"
        elif piece.startswith("{"):
            pieces.append((piece[1:-1], style))
        else:
            pieces.append(Span(piece, style))
    return pieces


@lru_cache(maxsize=4096)
def _decimal(value: float, digits: int, lang: str) -> str:
    return _formatter(abs(value) >= _GROUPED, digits, lang)(value).replace("-", "−")


@cache
def _group_symbol(lang: str) -> str:
    from babel.numbers import get_group_symbol

    return get_group_symbol(lang)


@cache
def _formatter(grouped: bool, digits: int, lang: str) -> Callable[[float], str]:
    from babel import Locale
    from babel.numbers import parse_pattern

    pattern = parse_pattern(("#,##0" if grouped else "0") + (f".{'#' * digits}" if digits else ""))
    return partial(pattern.apply, locale=Locale.parse(lang))


@lru_cache(maxsize=1024)
def _percent(probability: float, lang: str) -> str:
    from babel.numbers import format_percent

    # Rounding must not turn an unlikely result into an impossible one, or a likely one into a certain one.
    shown = min(max(probability, 0.001), 0.999) if 0 < probability < 1 else probability
    bound = "<" if shown > probability else ">" if shown < probability else ""
    return bound + format_percent(shown, "0.#%", locale=lang)
