"""Bars, and the split bar."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullLocator

from ...notation import power_of_ten, trimmed
from ..kinds import Bars, SplitBar
from ..limits import bar_limits
from ..sizes import wrapped
from .style import matplotlib_colour

BAR_THICKNESS = 0.6  # as a share of its row
GHOST_THICKNESS = 0.8
ABOVE_GRID = 2  # a zorder
SPLIT_BAR_ASPECT = 0.15  # height ÷ width
LEFT_EDGE = 0
RIGHT_EDGE = 1

# In points.
VALUE_GAP = 6
ZERO_DOT_GAP = 2
ZERO_DOT_WIDTH = 14


def draw_bars(bars: Bars, axes: Axes) -> None:
    """Bar i lies along y = i, with its name to the left of the frame and its value to the right."""
    values = np.asarray(bars.values, float)
    rows = np.arange(len(bars.names))
    colours = [matplotlib_colour(colour) for colour in bars.colours]
    lengths = np.nan_to_num(values, posinf=bar_limits(bars)[1], neginf=bar_limits(bars)[0])
    axes.barh(rows, lengths, height=BAR_THICKNESS, color=colours, zorder=ABOVE_GRID)
    if bars.ghosts is not None:
        outline: Any = {"fill": False, "edgecolor": matplotlib_colour("ink"), "linestyle": "--"}
        ghosts = np.asarray(bars.ghosts, float)
        axes.barh(rows, ghosts, GHOST_THICKNESS, linewidth=0.8, zorder=ABOVE_GRID, **outline)
    axes.set_yticks(rows, [wrapped(name) for name in bars.names])

    last_row = max(len(rows) - 1, 0)
    downwards = (last_row + 0.5, -0.5)  # the first bar is at the top
    axes.set(xlim=bar_limits(bars), ylim=downwards, frame_on=False)
    axes.tick_params(length=0)
    axes.grid(axis="x", color=matplotlib_colour("grid"))
    if bars.log:
        _log_axis(axes)
        _mark_zeros(bars, axes)
    else:
        _linear_axis(axes)

    for row, text in enumerate(bars.texts):
        _write_beside(axes, text, RIGHT_EDGE, row, VALUE_GAP, size="small")
    if bars.mark is not None:
        axes.axvline(bars.mark, color=matplotlib_colour("ink"), linestyle="--", linewidth=1)


def _linear_axis(axes: Axes) -> None:
    axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5], min_n_ticks=2))
    axes.xaxis.set_major_formatter(lambda value, _: trimmed(value))


def _log_axis(axes: Axes) -> None:
    axes.set_xscale("log")
    axes.xaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_formatter(lambda value, _: power_of_ten(round(np.log10(value))))


def _mark_zeros(bars: Bars, axes: Axes) -> None:
    """Zero lies off a log axis, so it gets a dot between the frame and its name."""
    axes.tick_params("y", pad=ZERO_DOT_WIDTH)
    colour = matplotlib_colour("zero")
    for row, value in enumerate(np.asarray(bars.values, float)):
        if value == 0:
            _write_beside(axes, "●", LEFT_EDGE, row, -ZERO_DOT_GAP, ha="right", color=colour)


def _write_beside(axes: Axes, text: str, edge: int, row: int, shift: float, **style: Any) -> None:
    """Write level with a bar, `shift` points to the right of one edge of the frame."""
    axes.annotate(
        text,
        xy=(edge, row),
        xycoords=axes.get_yaxis_transform(),
        xytext=(shift, 0),
        textcoords="offset points",
        va="center",
        **style,
    )


def draw_split_bar(bar: SplitBar, axes: Axes) -> None:
    """The parts end to end, and below them their names and values."""
    values = np.asarray(bar.values, float)
    starts = values.cumsum() - values
    colours = [matplotlib_colour(colour) for colour in bar.colours]
    axes.barh(0, values, left=starts, color=colours)
    captions = [f"{name}: {text}" for name, text in zip(bar.names, bar.texts, strict=True)]
    axes.set(xlim=(0, values.sum()), xlabel="    ".join(captions), xticks=[], yticks=[])
    axes.set(box_aspect=SPLIT_BAR_ASPECT, anchor="N")
