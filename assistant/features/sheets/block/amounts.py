"""Reads the numbers and the damage of a sheet from its characters, since their marks mean more than their tokens."""

import re
from functools import cache

from msgspec import Struct

from assistant.features.sheets.block.words import any_of
from assistant.language.scanner import whole

_SIGN = r"[-+−–—‐]"
_AMOUNT = (
    rf"(?P<sign>{_SIGN}(?P<gap> *))?(?P<number>\d+(?:[.,]\d+(?![.,]?\d))?)(?P<kind>[UF](?![^\W\d]))?"
    rf"(?P<more>(?: ?/ ?{_SIGN}?\d+(?![\dd])[UF]?| OUT_OF \d+)*)(?P<span>[-–]\d+(?![\dd]))?"
)
_DAMAGE = re.compile(
    rf"(?:(?P<count>\d*)d(?P<sides>\d*)|(?P<base>sw|thr)(?![^\W\d]))(?: ?(?P<sign>{_SIGN}) ?(?P<adds>\d+)(?![\dd]))?"
    r"(?: ?[x×] ?(?P<times>\d+))?(?:(?: (?=\((?:[235]|10|0[.,]\d)\)))?\((?P<divisor>\d+(?:[.,]\d+)?)\))?"
    r"(?:/ ?(?:\d\d[-–]20|[x×]\d))*(?: ?\[\dd[^\]]{0,8}\])?",
    re.IGNORECASE,
)
_FIGURE = rf"(?:[$€£]?{_SIGN}?[x×]?\d|C\b)(?:[^\s;|,)]|,(?=\d)|, (?=\d\b(?! ?[^\W\d]))| UP_TO (?=\d))*"
_THOUSANDS = re.compile(r"(?<=\d)[.,](?=\d{3}\b)")


class Amount(Struct, frozen=True):
    number: float
    sign: int = 0
    """-1 also for a dash that only leads to a level, as in "Broadsword-15"."""
    spaced: bool = False
    more: tuple[int, ...] = ()
    """What follows slashes: "7/10", "+8/+3"."""
    kind: str = ""
    is_tabbed: bool = False
    is_a_span: bool = False

    @property
    def signed(self) -> float:
        return self.number * (self.sign or 1)


class Harm(Struct, frozen=True):
    """With a `base` of "sw" or "thr", the dice are those of the wielder's ST."""

    count: int
    sides: str
    adds: int
    base: str = ""
    after: str = ""
    """The multiplier and the armor divisor."""
    kind: str = ""
    said: str = ""
    """The kind in the text's own words."""

    def written(self) -> str:
        dice = f"{self.count}d{self.sides}{f'{self.adds:+}' if self.adds else ''}{self.after}"
        return f"{dice} {self.kind}" if self.kind not in ("", "other") else dice


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source.replace("OUT_OF", any_of("out_of")).replace("UP_TO", any_of("up_to")))


def amount_at(text: str, start: int) -> tuple[Amount, int] | None:
    """With the place where it ends."""
    if not (found := _pattern(_AMOUNT).match(text, start)):
        return None
    digits = found["number"]
    amount = Amount(
        whole(digits) if digits.isdecimal() else float(digits.replace(",", ".")[:20]),
        0 if not found["sign"] else 1 if found["sign"][0] == "+" else -1,
        bool(found["gap"]),
        tuple(whole(each) * (-1 if sign else 1) for sign, each in re.findall(r"([-−–]?)(\d+)", found["more"])),
        found["kind"] or "",
        text.endswith("\t", 0, start),
        bool(found["span"]),
    )
    return amount, found.end()


def harm_at(text: str, start: int) -> tuple[Harm, int] | None:
    if not (found := _DAMAGE.match(text, start)):
        return None
    adds = whole(found["adds"] or "0") * (1 if found["sign"] == "+" else -1)
    after = f"x{found['times']}" if found["times"] else ""
    after += f"({found['divisor'].replace(',', '.')})" if found["divisor"] else ""
    return Harm(
        whole(found["count"] or "1"), found["sides"] or "", adds, (found["base"] or "").lower(), after
    ), found.end()


def figure_at(text: str, start: int) -> str:
    """A weapon's figure as it is written: "C, 1", "150/1,850", "15+1(3"."""
    found = _pattern(_FIGURE).match(text, start)
    return found[0].rstrip(".") if found else ""


def numbers_in(figure: str) -> list[int]:
    return [whole(digits) for digits in re.findall(r"(?<![\d.,])\d+", _THOUSANDS.sub("", figure))]
