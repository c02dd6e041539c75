"""One measured figure beside its targets, as a row of a Markdown table."""

from typing import NamedTuple

HEADING = "| Work | Measured | Reach | Aim | Meets | Detail |\n|---|---|---|---|---|---|"


class Figure(NamedTuple):
    work: str
    value: float
    unit: str
    reach: float | None = None
    aim: float | None = None
    detail: str = ""
    more_is_better: bool = False

    def row(self):
        amounts = [self._amount(number) for number in (self.value, self.reach, self.aim)]
        return f"| {' | '.join([self.work, *amounts, self._verdict(), self.detail])} |"

    def _amount(self, number):
        if number is None:
            return ""
        return f"{number:,.0f}{self.unit}" if abs(number) >= 100 else f"{number:.3g}{self.unit}"

    def _verdict(self):
        for name, target in (("aim", self.aim), ("reach", self.reach)):
            if target is not None and (self.value >= target if self.more_is_better else self.value <= target):
                return name
        return "" if self.reach is None else "MISSED"
