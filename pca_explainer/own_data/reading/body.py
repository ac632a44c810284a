"""Which rows under the header are no observations: blanks, remarks, repeats or a second table."""

import re
from dataclasses import replace

import numpy as np

from .column import Column
from .errors import Question, ReadError
from .grid import Grid
from .layout import Aside, Layout
from .shape import REMARK, Shape


def sort_body(layout: Layout, shape: Shape, columns: list[Column], is_open_ended: bool) -> Layout:
    """The same layout, with those rows set aside.

    columns: the body's.
    is_open_ended: whether a second table ends this one. It does not if the last row was given.
    """
    unusual = _unusual_rows(layout, shape, columns)
    sorter = _Sorter(layout, shape, unusual)
    end = layout.end
    questions = layout.questions
    for row in unusual:
        if layout.grid.is_blank(row):
            sorter.aside[row] = "blank"
        elif is_open_ended and sorter.starts_second_table(row):
            sorter.aside[row] = "second table"
            end = row
            if not sorter.stands_apart(row):
                questions += (sorter.names_or_remarks(row),)
            break
        else:
            sorter.sort(row)
    return replace(layout, aside=sorter.aside, short=sorter.short, end=end, questions=questions)


def _unusual_rows(layout: Layout, shape: Shape, columns: list[Column]) -> list[int]:
    """Those that are worth a look: with few numbers, or too many or too few cells."""
    numbers = np.zeros(len(layout.body), np.int32)
    for j in shape.numeric:
        numbers += ~np.isnan(columns[j].values)
    is_unusual = numbers <= shape.usual_numbers / 2

    for extra in columns[len(layout.names) :]:
        is_unusual |= extra.is_filled
    lacks_last = ~columns[shape.width - 1].is_filled
    if lacks_last.any() and not layout.grid.is_regular(layout.body, shape.width):
        is_unusual |= lacks_last
    is_unusual |= columns[0].rows_where(lambda cell: cell.text == "#")
    rows: list[int] = (np.flatnonzero(is_unusual) + layout.body.start).tolist()
    return rows


class _Sorter:
    """Takes the unusual rows from the top down, and remembers what it has seen."""

    def __init__(self, layout: Layout, shape: Shape, unusual: list[int]) -> None:
        self.layout = layout
        self.grid = layout.grid
        self.shape = shape
        self.aside: dict[int, Aside] = dict(layout.aside)
        self.short: list[int] = []

        self.headers = [self.grid[row] for row in (*layout.header, *layout.unused_header)]
        self.titles = {_wording(self.grid[row]) for row in layout.aside}
        self.foot = self._start_of_footnotes(unusual)
        self.has_new_title = False  # since the last observation
        not_usual = set(unusual)
        self.full_row = next((row for row in layout.body if row not in not_usual), None)

    def _start_of_footnotes(self, unusual: list[int]) -> int:
        foot = self.layout.end
        for row in reversed(unusual):
            if row != foot - 1:
                break
            if not self.grid.is_blank(row) and not self.shape.is_footnote(self.grid[row]):
                break
            foot = row
        return foot

    def stands_apart(self, row: int) -> bool:
        """Whether the row before it is no observation."""
        return row - 1 in self.aside or row == self.layout.body.start

    def starts_second_table(self, row: int) -> bool:
        cells = self.grid[row]
        is_apart = self.stands_apart(row)
        if cells in self.headers:
            is_new = self.has_new_title and is_apart
        else:
            is_new = _is_new_header(row, self.grid, self.shape, is_apart)
        earlier = range(self.layout.body.start, row)
        return is_new and not all(each in self.aside for each in earlier)

    def names_or_remarks(self, row: int) -> Question:
        start = ", ".join(self.grid[row][:5])[:60]
        before = int(self.grid.lines[row - 1])
        last = int(self.grid.lines[self.layout.end - 1])
        return Question(
            f"Does a second table start at {self.grid.place_of(row)} ({start})?",
            {"The table ends above it": ("last_row", before), "It goes on": ("last_row", last)},
        )

    def sort(self, row: int) -> None:
        cells = self.grid[row]
        if not self.stands_apart(row):
            self.has_new_title = False
        if cells in self.headers:
            self.aside[row] = "repeat"
        elif row >= self.foot or self._is_remark(row, cells):
            self.aside[row] = "remark"
            self.has_new_title = _wording(cells) not in self.titles
        elif any(cells[len(self.layout.names) :]):
            raise self._wrong_length(row, "Quote cells that hold the separator, or change it.")
        elif len(cells) < self.shape.width:
            self._take_short(row)

    def _is_remark(self, row: int, cells: list[str]) -> bool:
        """A lone name among the observations is one of them, with gaps."""
        is_unlike_a_row = len(cells) != self.shape.width or REMARK.match(cells[0]) is not None
        is_no_row = self.stands_apart(row) or is_unlike_a_row or self.shape.is_spaced
        return is_no_row and self.shape.is_prose(cells)

    def _take_short(self, row: int) -> None:
        if self.shape.is_spaced and 0 not in self.shape.numeric:
            raise self._wrong_length(row, "A name with a space in it may have shifted the others.")
        if self.full_row is not None and not self.grid.lines_up(row, self.full_row):
            raise self._wrong_length(row, "Spaces cannot show which is blank. Type NA in it.")
        self.short.append(row)

    def _wrong_length(self, row: int, advice: str) -> ReadError:
        place = self.grid.place_of(row).capitalize()
        problem = f"{place} has {len(self.grid[row])} cells, not {len(self.layout.names)}."
        return ReadError(f"{problem} {advice}", "Or pass sep= ('  ' if aligned).")


def _wording(cells: list[str]) -> str:
    """So that "Page 2" is the same title as "Page 1"."""
    return re.sub(r"\d+", "", "".join(cells))


def _is_new_header(row: int, grid: Grid, shape: Shape, is_apart: bool) -> bool:
    """Names for each cell of a row of numbers below. A row of remarks has gaps, or repeats."""
    cells = grid[row]
    numbers, words = shape.measured(cells)
    least_words = 2 if is_apart else 3
    if numbers or len(set(words)) < least_words or REMARK.match(cells[0]):
        return False
    below = next((grid[i] for i in range(row + 1, len(grid)) if not grid.is_filler(i)), [])
    last = _last_filled(cells)
    covers_it = last >= _last_filled(below) and all(cells[1:last])
    return covers_it and bool(shape.measured(below).numbers)


def _last_filled(cells: list[str]) -> int:
    return max((j for j, cell in enumerate(cells) if cell), default=0)
