"""Lay out a Plot: its axes, legend and marks."""

from collections.abc import Iterable
from textwrap import shorten

import numpy as np
from numpy.typing import ArrayLike

from ..notation import trimmed
from .kinds import Arrow, Limits, Line, Plot, Points
from .shapes import Dots, Drawing, Stroke, Text, text_width


def limits_of(series: Iterable[ArrayLike], log: bool = False) -> Limits:
    """A range that holds every value, with a margin."""
    values = np.concatenate([[], *map(np.ravel, series)])
    values = values[np.isfinite(values)]
    low, high = (values.min(), values.max()) if len(values) else (1, 1)
    if log:
        return 10 ** np.floor(np.log10(low) - 0.5), 10 ** np.ceil(np.log10(high))
    margin = 0.06 * (high - low) or 0.1 * abs(high) or 1
    return low - margin, high + margin


def ticks(low: float, high: float, room: float, whole: bool = False) -> dict[float, str]:
    """Round values in a range, about as many as there is room for, with their labels."""
    least = max((high - low) / max(room, 2), whole)
    steps = np.array([1, 2, 5, 10]) * 10 ** np.floor(np.log10(least))
    step = steps[steps >= 0.999 * least][0]
    values = np.arange(np.ceil(low / step - 1e-9), np.floor(high / step + 1e-9) + 1) * step
    return {value: trimmed(value, 12) for value in values.tolist()}


def draw_plot(plot: Plot, drawing: Drawing, top: float) -> Drawing:
    top = _legend(plot, drawing, top) + 4
    origin = [[0]] * any(isinstance(mark, Arrow) for mark in plot.marks)
    x0, x1 = plot.x_limits or limits_of([mark.x for mark in plot.marks] + origin)
    y0, y1 = plot.y_limits or limits_of([mark.y for mark in plot.marks] + origin)
    bottom = drawing.height - 22 - 16 * bool(plot.x_label)
    widest = max(text_width(x, 11) for x in ["−00", *ticks(y0, y1, (bottom - top) / 26).values()])
    left, right = widest + 10 + 18 * bool(plot.y_label), drawing.width - 16
    if plot.square:
        per_pixel = max((x1 - x0) / (right - left), (y1 - y0) / (bottom - top))
        x0, x1 = (x0 + x1 + per_pixel * (right - left) * np.array([-1, 1])) / 2
        y0, y1 = (y0 + y1 + per_pixel * (bottom - top) * np.array([-1, 1])) / 2

    def place(x: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        return np.interp(np.ravel(x), [x0, x1], [left, right]), np.interp(
            np.ravel(y), [y0, y1], [bottom, top]
        )

    drawing.add(Stroke([left, right, right, left, left], [top, top, bottom, bottom, top]))
    whole = all(np.asarray(mark.x).dtype.kind == "i" for mark in plot.marks)
    widest = max(text_width(x, 11) for x in ["0000", *ticks(x0, x1, 5).values()])
    across = ticks(x0, x1, (right - left) / (widest + 12), whole)
    for x, label in zip(place(list(across), 0)[0], across.values(), strict=True):
        drawing.add(Stroke([x, x], [top if label == "0" else bottom, bottom + 4]))
        x = min(x, drawing.width - text_width(label, 11) / 2)
        drawing.add(Text(x, bottom + 13, label, size=11))
    up = ticks(y0, y1, (bottom - top) / 26)
    for y, label in zip(place(0, list(up))[1], up.values(), strict=True):
        drawing.add(Stroke([left - 4, right if label == "0" else left], [y, y]))
        drawing.add(Text(left - 6, y, label, "end", 11))
    drawing.add(Text((left + right) / 2, bottom + 29, plot.x_label))
    drawing.add(Text(10, (top + bottom) / 2, plot.y_label, upright=True))

    tips: list[Text] = []
    for mark in plot.marks:
        xs, ys = np.broadcast_arrays(np.ravel(mark.x), np.ravel(mark.y))
        if isinstance(mark, Points):
            inside = (x0 <= xs) & (xs <= x1) & (y0 <= ys) & (ys <= y1)
            size, opacity = (9, 1.0) if len(xs) == 1 else (5, 0.8) if len(xs) < 150 else (4, 0.6)
            drawing.add(Dots(*place(xs[inside], ys[inside]), mark.colour, size, opacity))
        elif isinstance(mark, Line):
            known = np.isfinite(xs) & np.isfinite(ys)
            width = 1.5 if mark.dashed else 2.2
            drawing.add(Stroke(*place(xs[known], ys[known]), mark.colour, width, mark.dashed))
        else:
            across_, up_ = place([0, mark.x], [0, mark.y])
            tail, tip = across_ + 1j * up_
            way = (tip - tail) / (abs(tip - tail) or 1)
            path = np.array([tail, tip, tip - way * (8 + 4j), tip, tip - way * (8 - 4j)])
            drawing.add(Stroke(path.real, path.imag, mark.colour, 2.2))
            tips.append(_beside(tip, way, mark.label, tips, (left, right, top, bottom)))
    drawing.add(*tips)
    return drawing


def _beside(
    tip: complex, way: complex, label: str, taken: list[Text], box: tuple[float, ...]
) -> Text:
    """A label just beyond an arrow's tip, moved up or down until it is clear of the others."""
    left, right, top, bottom = box
    half = 0.55 * text_width(label)
    x = min(max(tip.real + way.real * (half + 5), left + half), right - half)
    near = [t.y for t in taken if abs(t.x - x) < half + 0.55 * text_width(t.text)]
    start = min(max(tip.imag + way.imag * 11, top + 8), bottom - 8)
    heights = (start + shift for shift in sorted(range(-200, 201, 4), key=abs))
    clear = (y for y in heights if top < y < bottom and all(abs(y - t) >= 14 for t in near))
    return Text(x, next(clear, start), label, bold=True)


def _legend(plot: Plot, drawing: Drawing, top: float) -> float:
    """Draw the key under the title, and return where it ends."""
    named = [mark for mark in plot.marks if mark.label and not isinstance(mark, Arrow)]
    x, y = 6.0, top + 4
    for mark in named:
        label = shorten(mark.label, 50, placeholder=" …")
        if x > 6 and x + 22 + text_width(label) > drawing.width:
            x, y = 6, y + 16
        if isinstance(mark, Line):
            drawing.add(Stroke([x, x + 16], [y, y], mark.colour, 2.2, mark.dashed))
        else:
            drawing.add(Dots([x + 10], [y], mark.colour, 9))
        drawing.add(Text(x + 21, y, label, "start"))
        x += 30 + text_width(label)
    return y + 8 if named else top
