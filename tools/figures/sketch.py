"""What the figures share. Each is a white card, so it reads alike in both themes and on paper."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from pca_explainer.panels.kinds import COLOURS

PIXELS_PER_INCH = 100
WIDTH = 340  # pixels; it fits a phone without shrinking
STYLE: Any = {
    "font.size": 9,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#888888",
    "xtick.labelsize": 8,
    "ytick.labelsize": 8,
    "legend.frameon": False,
}
# The labs' colours, with the same meanings. Gold and blue are darker here, for text on white.
BLUE = "#1a6fb5"
GOLD = "#9a7000"
ORANGE = "#cc4a00"
GREEN = "#007a59"
GREY = COLOURS["data"]
INK = "#222222"
ORIGIN = (0, 0)


def card(height: float) -> Figure:
    """height: in pixels."""
    size = (WIDTH / PIXELS_PER_INCH, height / PIXELS_PER_INCH)
    return Figure(size, layout="constrained", facecolor="white")


def plane(axes: Axes, x_limits: tuple[float, float], y_limits: tuple[float, float]) -> Axes:
    """Make these Axes a blank sheet on which angles are true."""
    axes.set(xlim=x_limits, ylim=y_limits, aspect="equal")
    axes.set_axis_off()
    return axes


def arrow(axes: Axes, tail: ArrayLike, tip: ArrayLike, colour: str, gid: str = "") -> None:
    """gid: a name by which a test can find it."""
    style = {"arrowstyle": "-|>", "shrinkA": 0, "shrinkB": 0, "linewidth": 1.5, "color": colour}
    axes.annotate("", _pair(tip), _pair(tail), arrowprops=style, gid=gid)


def stroke(
    axes: Axes, start: ArrayLike, end: ArrayLike, colour: str, lw: float = 1, ls: str = "-"
) -> None:
    """lw, ls: the line's width and style, as in matplotlib."""
    axes.plot(*np.transpose([_pair(start), _pair(end)]), color=colour, lw=lw, ls=ls)


def write(axes: Axes, place: ArrayLike, text: str, colour: str = INK, **style: Any) -> None:
    centred: dict[str, Any] = {"ha": "center", "va": "center"}
    axes.text(*_pair(place), text, color=colour, **centred | style)


def dots(axes: Axes, rows: ArrayLike, colour: str = GREY, size: float = 9, gid: str = "") -> None:
    """rows: one (x, y) for each dot."""
    x, y = np.reshape(rows, (-1, 2)).T
    axes.scatter(x, y, s=size, color=colour, linewidths=0, zorder=2, gid=gid)


def right_angle(axes: Axes, corner: ArrayLike, one: ArrayLike, other: ArrayLike) -> None:
    """one, other: the two short sides of the mark, as vectors from the corner."""
    far = np.add(corner, one) + other
    stroke(axes, np.add(corner, one), far, INK, lw=0.7)
    stroke(axes, np.add(corner, other), far, INK, lw=0.7)


def _pair(place: ArrayLike) -> tuple[float, float]:
    x, y = np.asarray(place, float)
    return x, y
