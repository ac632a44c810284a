"""Whether a row of numbers holds the columns' names: years, minutes, wavelengths and the like."""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .cells import is_number, read_cell
from .shape import Shape

_YEAR = re.compile(r"(1[89]|2[01])\d\d")
MOST_COMPARED = 200  # columns


class Standing(NamedTuple):
    """How a row of numbers stands to the rows below it."""

    length: int  # how many numbers it has
    is_steady: bool  # they only rise, or only fall
    is_evenly_spaced: bool
    is_alone: bool  # no row below is steady
    outside: float  # the share of them that lie outside their columns' ranges
    far_outside: float  # likewise, by twice those ranges


def is_numbered(cells: list[str], shape: Shape) -> bool:
    """Years, or pandas' 0, 1, 2, over rows that have nothing of the kind."""
    cells = shape.right_aligned(cells)
    numbers = shape.measured(cells).numbers
    if shape.width == 1 or not all(map(str.isdecimal, numbers)):
        return False
    steps = {int(later) - int(earlier) for earlier, later in pairwise(numbers)}
    below = [cell for j in shape.numeric if cells[j].isdecimal() for cell in shape.columns[j]]
    if numbers and all(map(_YEAR.fullmatch, numbers)):
        return steps == {1} or not any(map(_YEAR.fullmatch, below))

    rises = min(steps, default=0) > 0
    has_corner = 0 in shape.numeric and not is_number(cells[0])  # above numbered rows
    is_series = len(steps) == 1 and (len(numbers) > 4 or numbers[:2] == ["0", "1"])
    is_over_decimals = "." in "".join(below)
    numbers_the_items = len(numbers) > 4 and numbers[0] == "1" and steps == {1}
    return rises and (numbers_the_items or has_corner or (is_series and is_over_decimals))


def gives_years(cells: list[str], shape: Shape) -> bool:
    """Under the names, as in a statistical annex: each column's year, and no name for the row."""
    numbers = shape.measured(cells).numbers
    is_nameless = not cells[0] or cells[0].lower() in ("year", "years")
    are_years = len(numbers) > 1 and all(map(_YEAR.fullmatch, numbers))
    return is_nameless and are_years and is_numbered(cells, shape)


def standing_of(cells: list[str], below: list[list[str]], shape: Shape, decimal: str) -> Standing:
    cells = shape.right_aligned(cells)
    used = [j for j in shape.numeric if is_number(cells[j])]
    if len(used) < 3 or len(below) < 2:
        return Standing(len(used), False, False, False, 0, 0)
    used = used[:: len(used) // MOST_COMPARED + 1]
    rows = np.array([[read_cell(row[j], decimal).value for j in used] for row in [cells, *below]])

    steps = np.diff(rows)
    is_steady = abs(np.sign(steps).sum(axis=1)) == len(used) - 1
    low = np.fmin.reduce(rows[1:])
    high = np.fmax.reduce(rows[1:])
    beyond = np.maximum(low - rows[0], rows[0] - high)
    return Standing(
        length=len(used),
        is_steady=bool(is_steady[0]),
        is_evenly_spaced=np.allclose(steps[0], steps[0, 0]),
        is_alone=not is_steady[1:].any(),
        outside=(beyond > 0).mean(),
        far_outside=(beyond > 2 * (high - low)).mean(),
    )


def is_axis(row: Standing, rows_below: int, has_names: bool) -> bool:
    """Numbers that only rise or only fall, and are plainly unlike those below.

    has_names: whether there is a full row of names above, so that no other is needed.
    """
    least_length = 5 if has_names or rows_below < 5 else 3
    if not row.is_steady or row.length < least_length:
        return False
    if row.far_outside >= 0.75:
        return True
    if not row.is_alone or row.length < 5:
        return False
    is_no_chance = row.length >= 8 or (row.is_evenly_spaced and row.outside > 0)
    return row.outside == 1 or (is_no_chance and not has_names)


def may_be_axis(row: Standing, rows_below: int) -> bool:
    """Too much like one to be taken for data without asking."""
    is_unusual = row.is_steady and row.is_alone and row.outside >= 0.5
    return is_unusual and row.length >= 4 and rows_below >= 10
