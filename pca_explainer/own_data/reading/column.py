"""A column's cells as they were typed, before anything is decided about them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from math import isfinite
from typing import Any

import numpy as np
import pandas as pd

from ...data.table import Floats
from .cells import Cell, as_text, read_cell

_PLAIN = {mark: re.compile(rf"-?(0|[1-9][0-9]{{0,17}})([{mark}][0-9]+)?") for mark in ".,"}


@dataclass(frozen=True, eq=False)
class Column:
    """Most cells are plain numbers, or blank. Only the others are kept as `Cell`s.

    values: each cell's number as it is written, or NaN.
    cells: the distinct cells that are neither plain nor blank.
    which: for each row, its cell's place in `cells`, or −1. None if there are no such cells.
    """

    values: Floats
    cells: tuple[Cell, ...] = ()
    which: Any = None

    def rows_where(self, test: Callable[[Cell], object]) -> Any:
        """For each row, whether it holds one of `cells` that passes the test."""
        if not self.cells:
            return np.zeros(len(self.values), bool)
        passes = [bool(test(cell)) for cell in self.cells]
        return np.array([*passes, False])[self.which]  # −1 picks the last

    def cell_at(self, row: int) -> Cell:
        cell: Cell = self.cells[self.which[row]]
        return cell

    def texts_at(self, rows: Any) -> list[str]:
        """The distinct texts in these rows, which all hold one of `cells`."""
        return (
            [self.cells[place].text for place in np.unique(self.which[rows])] if len(rows) else []
        )

    @property
    def is_filled(self) -> Any:
        return ~np.isnan(self.values) | self.rows_where(lambda _cell: True)

    @property
    def plain_values(self) -> Floats:
        """Those of the cells that are nothing but a number."""
        plain: Floats = self.values[self.is_filled & ~self.rows_where(lambda _cell: True)]
        return plain

    def count_distinct(self, rows: int) -> int:
        """How many different cells there are in so many of the first rows."""
        values = np.nan_to_num(self.values[:rows]).tolist()
        which = self.which[:rows].tolist() if self.cells else [-1] * len(values)
        return len(set(zip(values, which, strict=True)))

    def take(self, rows: Any) -> "Column":
        """Only these rows, which are in order, and only the cells that they hold."""
        if len(rows) == len(self.values):
            return self
        if not self.cells:
            return replace(self, values=self.values[rows])
        used, which = np.unique(np.append(self.which[rows], -1), return_inverse=True)
        cells = tuple(self.cells[place] for place in used[1:].tolist())
        return Column(self.values[rows], cells, which[:-1] - 1)


def parse_column(stored: Any, decimal: str) -> Column:
    """stored: an array of numbers, or of anything that a file or a DataFrame can hold."""
    if stored.dtype.kind in "biuf":
        values = stored.astype(float, copy=False)
        if not np.isinf(values).any():
            return Column(values)

    places, distinct = _factorised(stored)  # so that each distinct cell is read once
    values = np.full(len(distinct) + 1, np.nan)  # a blank's place is −1, which picks the last
    which = np.full(len(distinct) + 1, -1, np.int32)
    cells: list[Cell] = []
    for place, each in enumerate(distinct):
        if isinstance(each, float | Decimal) and isfinite(each):
            values[place] = each
        elif _PLAIN[decimal].fullmatch(text := as_text(each)):
            values[place] = float(text.replace(",", "."))
        elif text:
            which[place] = len(cells)
            cells.append(read_cell(text, decimal))
            values[place] = cells[-1].value
    return Column(values[places], tuple(cells), which[places])


def _factorised(stored: Any) -> tuple[Any, list[Any]]:
    try:
        places, distinct = pd.factorize(stored.astype(object, copy=False))
    except TypeError:  # a DataFrame's cells may be lists
        places, distinct = pd.factorize(np.array([str(cell) for cell in stored], object))
    return places, distinct.tolist()


def arrays_of(frame: pd.DataFrame) -> list[Any]:
    """Each column as an array. pandas is slow to hand out thousands one by one."""
    if frame.shape[1] > len(frame) and all(kind == np.float64 for kind in set(frame.dtypes)):
        return list(np.asfortranarray(frame.to_numpy()).T)
    return [_array_of(column) for _, column in frame.items()]


def _array_of(column: "pd.Series[Any]") -> Any:
    if column.dtype.kind in "biuf":
        return column.to_numpy(float, na_value=np.nan)
    return column.to_numpy(object)
