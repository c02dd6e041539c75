"""Draws what each player rolled, as bars, under the curve that fair dice would give."""

from collections.abc import Sequence
from functools import cache
from io import BytesIO

from msgspec import Struct
from PIL import Image, ImageDraw, ImageFont

from assistant.model.names import unaccented
from assistant.rules.luck import Tally

_WIDTH, _HEIGHT, _LEGEND, _MARGIN = 900, 420, 80, 40
_PLOT_TOP, _PLOT_BOTTOM = 130, 350
_PANELS_IN_ONE_COLUMN = 3
_PAPER, _INK, _FAINT, _BAR, _CURVE = "#ffffff", "#1c2430", "#5b6675", "#7fb2e5", "#c2410c"


class Panel(Struct, frozen=True):
    title: str
    subtitle: str
    tally: Tally


def draw(panels: Sequence[Panel], rolled: str, expected: str) -> bytes:
    """A PNG. `rolled` and `expected` are the words of the legend."""
    columns = 1 if len(panels) <= _PANELS_IN_ONE_COLUMN else 2
    rows = -(-len(panels) // columns)
    image = Image.new("RGB", (columns * _WIDTH, _LEGEND + rows * _HEIGHT), _PAPER)
    _legend(ImageDraw.Draw(image), rolled, expected)
    for index, panel in enumerate(panels):
        row, column = divmod(index, columns)
        image.paste(_panel(panel, index + 1), (column * _WIDTH, _LEGEND + row * _HEIGHT))
    png = BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()


def _legend(pen: ImageDraw.ImageDraw, rolled: str, expected: str) -> None:
    middle = _LEGEND // 2
    pen.rectangle((_MARGIN, middle - 13, _MARGIN + 26, middle + 13), _BAR)
    pen.text((_MARGIN + 38, middle), _drawable(rolled), _INK, _font(28), "lm")
    left = _MARGIN + 90 + pen.textlength(_drawable(rolled), _font(28))
    pen.line((left, middle, left + 48, middle), _CURVE, 4)
    pen.circle((left + 24, middle), 6, _CURVE)
    pen.text((left + 60, middle), _drawable(expected), _INK, _font(28), "lm")


def _panel(panel: Panel, number: int) -> Image.Image:
    image = Image.new("RGB", (_WIDTH, _HEIGHT), _PAPER)
    pen = ImageDraw.Draw(image)
    pen.text((_MARGIN, 10), f"{number}. {_drawable(panel.title)}", _INK, _font(38))
    pen.text((_MARGIN, 58), _drawable(panel.subtitle), _FAINT, _font(28))
    tally = panel.tally
    expected = {result: chance * tally.rolls for result, chance in tally.chances.items()}
    scale = (_PLOT_BOTTOM - _PLOT_TOP) / max(*expected.values(), *tally.counts.values())
    step = (_WIDTH - 2 * _MARGIN) / len(expected)
    curve = []
    for place, (result, due) in enumerate(expected.items()):
        middle, seen = _MARGIN + (place + 0.5) * step, tally.counts.get(result, 0)
        curve.append((middle, _PLOT_BOTTOM - due * scale))
        pen.text((middle, _PLOT_BOTTOM + 10), str(result), _INK, _font(26), "mt")
        if seen:
            pen.rectangle((middle - 0.4 * step, _PLOT_BOTTOM - seen * scale, middle + 0.4 * step, _PLOT_BOTTOM), _BAR)
    pen.line((_MARGIN, _PLOT_BOTTOM, _WIDTH - _MARGIN, _PLOT_BOTTOM), _FAINT, 2)
    pen.line(curve, _CURVE, 4, "curve")
    for (middle, height), result in zip(curve, expected, strict=True):
        pen.circle((middle, height), 6, _CURVE)
        seen = tally.counts.get(result, 0)
        if seen and pen.textlength(str(seen), _font(20)) < step:
            # Clear of the curve: at the foot of a tall bar, above a short one.
            lower, higher = sorted((seen * scale, _PLOT_BOTTOM - height))
            baseline = _PLOT_BOTTOM - (8 if lower > 44 else higher + 16)
            pen.text((middle, baseline), str(seen), _INK, _font(20), "ms")
    return image


def _drawable(text: str) -> str:
    """Pillow's own font has little beyond ASCII. Panels are numbered in the order of the text, which has full names."""
    return unaccented(text).encode("ascii", "ignore").decode().strip()


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
