"""Panels that several chapters share, so that the same thing always looks the same."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..data.table import Floats
from ..maths.directions import line_angle
from ..notation import fixed, indexed
from .kinds import Bars, Handle, Limits, Line, Pixels
from .limits import limits_of

DAYS_OF_YEAR = np.arange(1, 366)
MONTH_TICKS = {15.0: "Jan", 74: "Mar", 135: "May", 196: "Jul", 258: "Sep", 319: "Nov"}


def eigenvalue_names(count: int) -> list[str]:
    """λ₁, λ₂, …"""
    return [indexed("λ", i + 1) for i in range(count)]


def log_limits(eigenvalues: Floats, below: float = 1, above: float = 1) -> Limits:
    """A log axis for these eigenvalues.

    below, above: how many times smaller, and larger, they may get while a control moves.
    """
    positive = eigenvalues[eigenvalues > 0]
    return limits_of([positive / below, positive * above], log=True)


def around_zero(values: Floats, reach: float) -> Limits:
    """From −reach to reach, doubled as often as it takes to hold the values."""
    while reach < 1.02 * abs(values).max():
        reach *= 2
    return -reach, reach


def eigenvalue_bars(
    values: Floats, limits: Limits, title: str = "Eigenvalues (log scale)", **options: Any
) -> Bars:
    """Eigenvalues on a log axis, where a zero stands out. `options` go to Bars."""
    names = eigenvalue_names(len(values))
    return Bars(title, names, values, limits=limits, log=True, colour="variance", **options)


def weight_bars(title: str, names: Sequence[str], vector: ArrayLike, **options: Any) -> Bars:
    """The entries of a unit vector, one for each variable's name. `options` go to Bars."""
    return Bars(title, names, vector, limits=(-1, 1), format=fixed, **options)


def line_along(vector: Floats, reach: float, through: ArrayLike = (0, 0), **options: Any) -> Line:
    """A straight line in the direction of `vector`. `options` go to Line.

    reach: how many times `vector` it runs to each side of the point `through`.
    """
    x, y = (np.asarray(through) + np.outer([-reach, reach], vector)).T
    return Line(x, y, **options)


def rings_on_line(tip: Floats, label: str) -> list[Handle]:
    """They turn a control called angle. With one at each end, a ring stays under the pointer."""

    def move(x: float, y: float) -> dict[str, float]:
        return {"angle": line_angle(x, y)}

    return [Handle(x, y, move, label=label) for x, y in (tip, -tip)]


def segments(starts: Floats, ends: Floats, **options: Any) -> Line:
    """Many separate strokes, as one line with gaps. `options` go to Line.

    starts, ends: a row of (x, y) for each stroke.
    """
    gaps = np.full(starts.shape, np.nan)
    x, y = np.hstack([starts, ends, gaps]).reshape(-1, 2).T
    return Line(x, y, **options)


def digit_images(title: str, rows: Mapping[str, Floats], height: float) -> Pixels:
    """Handwritten digits. rows: a name -> some rows of the table, each of 64 ink counts."""
    images = {name: digits.reshape(-1, 8, 8) for name, digits in rows.items()}
    return Pixels(title, images, limit=16, width=610, height=height)
