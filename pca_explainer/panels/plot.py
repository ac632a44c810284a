"""Lay out a Plot: its axes, legend and marks."""

from collections.abc import Iterable, Iterator
from itertools import compress
from textwrap import shorten

import numpy as np
from numpy.typing import ArrayLike

from ..notation import trimmed
from .kinds import Arrow, Limits, Line, Plot, Points
from .shapes import Dots, Drawing, Stroke, Text, text_width

# Where to try a label, nearest first, as x + iy.
_SHIFTS = np.add.outer(np.arange(-80, 81, 10), 1j * np.arange(-120, 121, 5)).ravel()
_SHIFTS = _SHIFTS[np.argsort(abs(_SHIFTS), kind="stable")]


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

    arrows: list[tuple[complex, complex, str]] = []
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
            arrows.append((tail, tip, mark.label))
    drawing.add(*_arrow_labels(arrows, (left, right, top, bottom)))
    return drawing


def _arrow_labels(
    arrows: list[tuple[complex, complex, str]], box: tuple[float, float, float, float]
) -> Iterator[Text | Stroke]:
    """Each label at the free spot nearest its arrow's tip, with a thread to it if that is far."""
    left, right, top, bottom = box
    taken = np.ravel([np.linspace(tail, tip, 24) for tail, tip, _ in arrows])
    for tail, tip, label in arrows:
        half, way = 0.55 * text_width(label) + 3, (tip - tail) / (abs(tip - tail) or 1)
        spots = tip + way.real * (half + 4) + 12j * way.imag + _SHIFTS
        spots = spots.real.clip(left + half, right - half) + 1j * spots.imag.clip(
            top + 8, bottom - 8
        )
        gaps = (taken - spot for spot in spots)
        free = (not ((abs(gap.real) < half) & (abs(gap.imag) < 9)).any() for gap in gaps)
        spot = next(compress(spots, free), spots[0])
        along = np.linspace(-half, half, int(half / 3) + 2)
        taken = np.concatenate([taken, spot + along - 6j, spot + along + 6j])
        edge = np.clip(tip.real, spot.real - half, spot.real + half) + 1j * spot.imag
        if label and abs(edge - tip) > 20:
            yield Stroke([tip.real, edge.real], [tip.imag, edge.imag], "data", 0.7)
        yield Text(spot.real, spot.imag, label, bold=True)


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
