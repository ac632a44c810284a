"""Rows of cells, wherever they came from."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ...data.table import listed
from .cells import as_text
from .errors import ReadError

MOST_COLUMNS = 25_000
MOST_CELLS = 25_000_000
TOP_ROWS = 1000  # a table's header must lie within so many
LETTERS_IN_SAMPLE = 25_000


def check_size(rows: int, columns: int) -> None:
    """Refuse a table that is past a limit."""
    limits = [(columns, "columns", MOST_COLUMNS), (rows * columns, "cells", MOST_CELLS)]
    for count, what, most in limits:
        if count > most:
            raise ReadError(f"The table has {count:,} {what}; the limit is {most:,}. Keep fewer.")


class Grid:
    """Cells that are already apart: a worksheet, a DataFrame, or a table turned on its side.

    unit: what its owner calls one of its rows.
    lines: each row's number, as its owner sees it.
    """

    sep = ""
    encoding = ""
    sheet = ""
    sheets: Sequence[str] = ()
    usual_sheet = ""  # the one that is read if none is named
    is_spaced = False  # whether only spaces part the cells, so that a blank one leaves no trace

    def __init__(self, cells: pd.DataFrame, unit: str) -> None:
        self._cells = cells
        self.unit = unit
        self.lines = np.arange(1, len(cells) + 1)

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, row: int) -> list[str]:
        return [as_text(cell) for cell in self.stored(row)]

    def place_of(self, row: int) -> str:
        """Such as "line 22"."""
        return f"{self.unit} {self.lines[row]}"

    def where(self, rows: Collection[int]) -> str:
        """Such as "lines 4, 9"."""
        unit = self.unit if len(rows) == 1 else f"{self.unit}s"
        return f"{unit} {listed((str(self.lines[row]) for row in rows), 5)}"

    def quoted(self, rows: Sequence[int]) -> str:
        """The places of the first few, each with the start of what it holds."""
        shown = [f"{self.place_of(x)} ({' '.join(filter(None, self[x]))[:40]})" for x in rows[:4]]
        more = f" and {len(rows) - 4:,} more" if len(rows) > 4 else ""
        return ", ".join(shown) + more

    def stored(self, row: int) -> list[Any]:
        """A row's cells with their own types, and None for a blank."""
        cells = self._cells.iloc[row].to_numpy(object)
        return [None if gap else cell for cell, gap in zip(cells, pd.isna(cells), strict=True)]

    def is_blank(self, row: int) -> bool:
        return not any(self[row])

    def is_filler(self, row: int) -> bool:
        """A blank row or a comment."""
        return self.is_blank(row) or self[row][0].startswith("# ")

    def sample(self) -> list[int]:
        """Rows from the top and from further down, to learn what a row of data looks like."""
        top = range(min(len(self), TOP_ROWS))
        further_down = range(TOP_ROWS, len(self), len(self) // 200 + 1)
        rows = [row for row in (*top, *further_down) if not self.is_filler(row)]
        if not rows:
            raise ReadError("The file is empty, or holds only comments.")

        letters_in_a_row = len(str(self.stored(rows[len(rows) // 2])))
        count = int(np.clip(LETTERS_IN_SAMPLE // letters_in_a_row, 3, 40))
        return rows[:count] + rows[count :: len(rows) // count + 1]

    def is_regular(self, rows: range, width: int) -> bool:
        """Whether it is certain that none of these rows is short of cells."""
        return True

    def lines_up(self, short_row: int, full_row: int) -> bool:
        """Whether it is certain that a short row lacks only its last cells."""
        return True

    def may_hide_leading_zeros(self) -> bool:
        """Whether `frame` may have turned a 007 into 7."""
        return False

    def frame(
        self, rows: range, width: int, numeric: Collection[int], decimal: str
    ) -> pd.DataFrame:
        """At least `width` columns. Only `numeric` ones may have been turned into numbers."""
        return self._cells.iloc[rows.start : rows.stop].infer_objects()

    def typed(self, rows: range, width: int, columns: list[int]) -> pd.DataFrame:
        """These columns as they were typed, so that 007 is not 7."""
        return self._cells.iloc[rows.start : rows.stop, columns]
