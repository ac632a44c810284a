"""A plot: its marks, its axes and its key."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.ticker import MaxNLocator

from ..kinds import Arrow, Handle, Line, Mark, Plot, Points, coordinates
from ..labels import labels_of
from ..limits import plot_limits
from ..sizes import names_width, wrapped
from .labels import LabelPlacer
from .style import POINTS_PER_INCH, matplotlib_colour

HANDLE_AREA = 200  # square points
KEY_SAMPLE_WIDTH = 22  # pixels; a dot or a dash in the key, with its gaps
GAP_ABOVE_KEY = 3  # points


def draw_plot(plot: Plot, axes: Axes, width: float, title_style: dict[str, Any]) -> None:
    """Draw a plot on these Axes, in the data's own coordinates.

    width: of the Axes, in pixels. It decides how many columns the key has.
    title_style: keywords for `set_title`.
    """
    if plot.title:
        axes.set_title(plot.title, **title_style)
    artists = {mark: _draw_mark(mark, axes) for mark in plot.marks}
    axes.set(xlabel=wrapped(plot.x_label), ylabel=wrapped(plot.y_label))
    _draw_zero_lines(axes)
    _set_limits(plot, axes)
    if labels_of(plot):
        axes.add_artist(LabelPlacer(plot, axes))
    if plot.x_ticks:
        axes.set_xticks(list(plot.x_ticks), list(plot.x_ticks.values()))
    elif plot.x_is_whole:
        axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5], integer=True))
    if plot.key:
        samples = [artists[mark] for mark in plot.key]
        labels = [wrapped(mark.label) for mark in plot.key]
        legend = _draw_key(samples, labels, axes, width)
        legend.set_title(plot.key_title)
        legend.get_title().set(fontsize="small", fontweight="bold")
        key_height = legend.get_window_extent().height * POINTS_PER_INCH / axes.figure.dpi
        axes.set_title(plot.title, **title_style, pad=key_height + GAP_ABOVE_KEY)


def _draw_mark(mark: Mark, axes: Axes) -> Artist:
    match mark:
        case Line():
            return _draw_line(mark, axes)
        case Arrow():
            return _draw_arrow(mark, axes)
        case Handle():
            return _draw_handle(mark, axes)
        case _:
            return _draw_points(mark, axes)


def _draw_line(line: Line, axes: Axes) -> Artist:
    x, y = coordinates(line)
    dashes = "--" if line.dashed else "-"
    (artist,) = axes.plot(x, y, dashes, color=matplotlib_colour(line.colour), label=line.label)
    return artist


def _draw_arrow(arrow: Arrow, axes: Axes) -> Artist:
    """In matplotlib an arrow is an annotation with no text."""
    style = {
        "arrowstyle": "->",
        "shrinkA": 0,  # no gap at the tail
        "shrinkB": 0,  # nor at the tip
        "linewidth": 1.6,
        "color": matplotlib_colour(arrow.colour),
    }
    tip = (arrow.x, arrow.y)
    return axes.annotate("", xy=tip, xytext=(0, 0), arrowprops=style, in_layout=False)


def _draw_handle(handle: Handle, axes: Axes) -> Artist:
    x, y = coordinates(handle)
    colour = matplotlib_colour(handle.colour)
    return axes.scatter(x, y, s=HANDLE_AREA, facecolors="none", edgecolors=colour, linewidths=2)


def _draw_points(points: Points, axes: Axes) -> Artist:
    x, y = coordinates(points)
    area, opacity = _area_and_opacity(len(x))
    colour = matplotlib_colour(points.colour)
    return axes.scatter(x, y, s=area, color=colour, alpha=opacity, linewidths=0, label=points.label)


def _area_and_opacity(count: int) -> tuple[float, float]:
    """A few points are large and solid. Those of a cloud are small, and show through each other."""
    if count < 5:
        return 45, 1.0
    return 14, 0.7


def _draw_zero_lines(axes: Axes) -> None:
    colour = matplotlib_colour("grid")
    axes.axhline(0, color=colour, linewidth=0.8, zorder=0)
    axes.axvline(0, color=colour, linewidth=0.8, zorder=0)


def _set_limits(plot: Plot, axes: Axes) -> None:
    x_limits, y_limits = plot_limits(plot)
    if not plot.square:
        axes.set(xlim=x_limits, ylim=y_limits)
        return
    # Give the limits as the data's extent, which matplotlib is free to widen along one axis.
    # Shrinking the box instead would cut off titles.
    corners = np.transpose([x_limits, y_limits])
    axes.dataLim.set_points(corners)
    axes.set(xmargin=0, ymargin=0, aspect="equal", adjustable="datalim")
    axes.autoscale()


def _draw_key(samples: list[Artist], labels: list[str], axes: Axes, width: float) -> Legend:
    """Just above the frame, in as many columns as fit."""
    column_width = names_width(labels) + KEY_SAMPLE_WIDTH
    # The labels go in afterwards, since matplotlib drops any that starts with "_".
    placeholders = ["…"] * len(labels)
    legend = axes.legend(
        samples,
        placeholders,
        ncols=max(1, int(width / column_width)),
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        borderaxespad=0,
        frameon=False,
        fontsize="small",
        handlelength=1.4,
        handletextpad=0.4,
        columnspacing=0.8,
    )
    for text, label in zip(legend.texts, labels, strict=True):
        text.set_text(label)
    return legend
