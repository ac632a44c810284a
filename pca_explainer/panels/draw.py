"""Lay panels out as shapes, once, for both renderers."""

from collections.abc import Iterable, Sequence
from textwrap import wrap

import numpy as np

from ..notation import number, power_of_ten
from .kinds import Bars, Matrix, Panel, Picture, Pixels, Plot, Sentence
from .plot import draw_plot, limits_of, ticks
from .shapes import FONT, Boxes, Dots, Drawing, Stroke, Text, text_width

ROW_WIDTH = 940
TOP = 26  # the title's room
Item = Drawing | Sentence


def rows(panels: Iterable[Panel]) -> list[list[Item]]:
    """The panels, drawn, in rows. Pictures and sentences never share one."""
    result: list[list[Item]] = []
    for item in (panel if isinstance(panel, Sentence) else draw(panel) for panel in panels):
        last = result[-1] if result else []
        if last and type(last[0]) is type(item) and sum(map(width_of, [*last, item])) <= ROW_WIDTH:
            last.append(item)
        else:
            result.append([item])
    return result


def width_of(item: Item) -> float:
    if isinstance(item, Drawing):
        return item.width
    return ROW_WIDTH / 2 if item.title else ROW_WIDTH


def draw(panel: Matrix | Bars | Plot | Pixels) -> Drawing:
    match panel:
        case Matrix():
            return _matrix(panel)
        case Bars():
            return _bars(panel)
        case Pixels():
            return _pixels(panel)
        case Plot():
            return draw_plot(panel, _titled(panel), TOP)
    raise TypeError(f"Expected a panel, such as Bars or Sentence, not {type(panel).__name__}.")


def _titled(panel: Picture, width: float = 0, height: float = 0) -> Drawing:
    width = max(panel.width, width, 1.1 * text_width(panel.title, 13) + 8)
    title = Text(4, 11, panel.title, "start", 13, bold=True)
    return Drawing(width, max(panel.height, height), str(panel), [title])


class _Names:
    """Row labels, right-aligned, the long ones on several lines."""

    def __init__(self, names: Sequence[str]) -> None:
        self.lines = [wrap(str(name), 32, max_lines=4, placeholder=" …") for name in names]
        self.width = 12 + max((text_width(x) for lines in self.lines for x in lines), default=0)
        self.pitch = 5 + 14 * max([1, *map(len, self.lines)])

    def texts(self, top: float, pitch: float) -> list[Text]:
        return [
            Text(self.width - 6, top + pitch * (i + 0.5) + 7 * (2 * k + 1 - len(lines)), x, "end")
            for i, lines in enumerate(self.lines)
            for k, x in enumerate(lines)
        ]


def _matrix(panel: Matrix) -> Drawing:
    values, count = np.asarray(panel.values, dtype=float), len(panel.names)
    names, heads = _Names(panel.names), list(panel.names)
    least = 56 if panel.format is number else 42
    room = max(least, (panel.width - names.width - 8) / count)
    if max(text_width(head, 10) for head in heads) > room:
        heads = [f"({i + 1})" for i in range(count)]
        names = _Names([f"{name} {head}" for name, head in zip(panel.names, heads, strict=True)])
    top = TOP + 18
    drawing = _titled(panel, names.width + least * count + 8, top + names.pitch * count + 4)
    cell = min(120, (drawing.width - names.width - 8) / count)
    pitch = min(max(44, names.pitch), (drawing.height - top - 4) / count)
    limit = panel.limit or abs(values).max() or 1

    def fitted(text: str) -> float:
        return min(FONT, FONT * (cell - 3) / (text_width(text) or 1))

    size = min(map(fitted, heads))
    drawing.add(*names.texts(top, pitch))
    for j, head in enumerate(heads):
        drawing.add(Text(names.width + cell * (j + 0.5), TOP + 8, head, size=size))
    for (i, j), value in np.ndenumerate(values):
        x, y, text = names.width + cell * j, top + pitch * i, panel.format(value)
        tint = 0.05 + round(12 * min(1, abs(value) / limit) ** 0.6) / 24
        colour = "data" if value == 0 else "positive" if value > 0 else "negative"
        drawing.add(Boxes([(x, y, cell - 1, pitch - 1)], colour, tint))
        drawing.add(Text(x + cell / 2, y + pitch / 2, text, size=fitted(text)))
    return drawing


def _bars(panel: Bars) -> Drawing:
    values, names = np.asarray(panel.values, dtype=float), _Names(panel.names)
    figures = 80 if panel.format is number else 56
    drawing = _titled(panel, names.width + 70 + figures, TOP + names.pitch * len(values) + 24)
    left, right, bottom = names.width + 6, drawing.width - figures - 4, drawing.height - 22
    pitch = (bottom - TOP) / max(len(values), 1)
    if panel.log:
        zero, left = left, left + 28
        low, high = np.log10(panel.limits or limits_of([values[values > 0]], log=True))
        powers = ticks(low, high, (right - left) / 42, whole=True)
        labels = {power: power_of_ten(int(power)) for power in powers}
        places = np.log10(np.maximum(values, 10**low))
        drawing.add(Stroke([zero, zero], [TOP, bottom]), Text(zero, bottom + 11, "0", size=11))
    else:
        low, high = panel.limits or limits_of([values, [0]])
        labels, places = ticks(low, high, (right - left) / 38), values

    def at(value: float) -> float:
        return float(np.interp(value, [low, high], [left, right]))

    for tick, label in labels.items():
        drawing.add(
            Stroke([at(tick)] * 2, [TOP, bottom]), Text(at(tick), bottom + 11, label, size=11)
        )
    drawing.add(*names.texts(TOP, pitch))
    colours = panel.colour or ["positive" if value > 0 else "negative" for value in values]
    colours = [colours] * len(values) if isinstance(colours, str) else colours
    thickness = min(20, 0.66 * pitch)
    for i, (value, place, colour) in enumerate(zip(values, places, colours, strict=True)):
        y, at_zero = TOP + pitch * (i + 0.5), panel.log and value == 0
        if at_zero:
            drawing.add(Dots([zero], [y], "zero", 13))
        else:
            start, end = sorted((left if panel.log else at(0), at(place)))
            length = max(end - start, 2 if panel.log else 0)
            drawing.add(Boxes([(start, y - thickness / 2, length, thickness)], colour))
        drawing.add(Text(right + 8, y, panel.format(value), "start", bold=bool(at_zero)))
    if panel.mark is not None:
        x = at(np.log10(panel.mark) if panel.log else panel.mark)
        drawing.add(Stroke([x, x], [TOP, bottom], "ink", 1.5, dashed=True))
    return drawing


def _pixels(panel: Pixels) -> Drawing:
    images = np.array(list(panel.rows.values()), dtype=float)
    count, across, high, wide = images.shape
    names, drawing = _Names(list(panel.rows)), _titled(panel)
    size = max(1, int((drawing.width - names.width - 4) / (across * (wide + 1))))
    pitch = max(size * (high + 1), (drawing.height - TOP) // count)
    drawing.height = max(drawing.height, TOP + pitch * count)
    drawing.add(*names.texts(TOP, pitch))
    row, image, i, j = np.indices(images.shape)
    x = int(names.width) + size * (image * (wide + 1) + j)
    y = TOP + pitch * row + (pitch - size * high) // 2 + size * i
    levels = np.round(16 * np.clip(images / panel.limit, 0, 1))
    # One shape per shade, because a thousand separate boxes would slow the browser.
    for level in range(1, 17):
        corners = zip(x[levels == level].tolist(), y[levels == level].tolist(), strict=True)
        drawing.add(Boxes([(*corner, size, size) for corner in corners], "ink", level / 16))
    return drawing
