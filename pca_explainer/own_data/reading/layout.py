"""Where the table lies in a grid: its header, its rows, and why each other row is set aside."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np

from .cells import as_text
from .errors import Question
from .grid import Grid

Aside = Literal[
    "above", "remark", "blank", "repeat", "second table", "past the end", "summary", "skipped"
]


@dataclass(frozen=True, eq=False)
class Layout:
    """Rows are the grid's, from 0."""

    grid: Grid
    names: list[str]  # "" where there is none
    body: range  # all that was parsed
    end: int  # the row after the table's last
    decimal: str = "."
    doubtful_number: str = ""  # one whose decimal mark nothing in the file settles
    header: Collection[int] = ()
    unused_header: Collection[int] = ()  # other rows that looked like names
    # Of what follows `end`, this has only its start.
    aside: Mapping[int, Aside] = field(default_factory=dict)
    short: Collection[int] = ()  # rows with too few cells
    questions: tuple[Question, ...] = ()  # if there are any, this layout is only one reading

    @cached_property
    def rows(self) -> Any:
        """The observations."""
        is_observation = np.zeros(len(self.grid), bool)
        is_observation[self.body.start : self.end] = True
        is_observation[list(self.aside)] = False
        return np.flatnonzero(is_observation)

    def set_aside_as(self, kind: Aside) -> list[int]:
        return sorted(row for row, why in self.aside.items() if why == kind)

    def typed(self, columns: list[int]) -> list[Any]:
        """These columns' cells as they were typed: an array for each, with one per observation."""
        if not columns:
            return []
        frame = self.grid.typed(self.body, len(self.names), columns)
        cells = frame.to_numpy(object, na_value="")[self.rows - self.body.start]
        return [np.array([as_text(cell) for cell in column], object) for column in cells.T]
