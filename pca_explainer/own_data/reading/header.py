"""Which rows hold the columns' names."""

import re
from itertools import islice, takewhile
from typing import NamedTuple

from .errors import Question
from .grid import TOP_ROWS, Grid
from .numeric_header import gives_years, is_axis, is_numbered, may_be_axis, standing_of
from .shape import Shape, varies

_UNMEASURED = re.compile(r"(?i)[<>≤≥].*|n\.?d\.?|bdl|absent|missing|none|x")
_UNIT = re.compile(r"\(.*\)|\[.*\]")
_STAMP = re.compile(r"[\d/.:\- ]+|.*:")  # a date, a number or "Printed:", as in a title line

Top = dict[int, list[str]]  # the first rows of a grid, by their places, without any filler


class Header(NamedTuple):
    main: int | None  # the row of names
    others: list[int]  # rows that may add to them
    data_start: int
    questions: tuple[Question, ...] = ()


class Merit(NamedTuple):
    """Of a row, as the main one. The first field counts most."""

    distinct_over_numbers: int  # how well it tells the numeric columns apart
    is_no_title: bool
    distinct: int
    adjoins_the_data: bool
    place: int  # the upper of two full rows, since units come under names; otherwise the lower


def find_header(grid: Grid, shape: Shape, decimal: str, is_certain: bool) -> Header:
    """is_certain: whether there are names for sure, even if they look like numbers."""
    top, first = _down_to_the_data(grid, shape)
    if first is None:
        return Header(min(top), [], min(top) + 1)

    above = [row for row in top if row < first]
    named = [row for row in above if shape.is_header(top[row])]
    names = [top[row] for row in named]
    rows_of_numbers, questions = _rows_of_numbers(grid, shape, decimal, first, names, is_certain)
    for row in rows_of_numbers:
        top[row] = grid[row]
        above.append(row)
        named.append(row)
    if not named:
        return Header(None, [], next((row for row in top if not shape.is_prose(top[row])), first))
    return _choose_among(named, above, top, first, shape)._replace(questions=questions)


def _down_to_the_data(grid: Grid, shape: Shape) -> tuple[Top, int | None]:
    """The top rows, and the first of data. A stray row of numbers above a header is not that."""
    top: Top = {}
    headers: list[list[str]] = []
    first = None  # of the latest run of data; a full header after it starts the search again
    follows_header = False
    rows_of_data = 0  # in that run
    for row in islice((row for row in range(len(grid)) if not grid.is_filler(row)), TOP_ROWS):
        cells = top[row] = grid[row]
        if shape.is_data(cells):
            if first is None or follows_header:
                first = row
                rows_of_data = 0
            follows_header = False
            if varies(shape.measured(cells).numbers):
                rows_of_data += 1
            if rows_of_data >= (2 if headers else 5):
                break
        elif shape.is_full_header(cells):
            # It may be an observation, as in "Ann,absent" or "Bob,DNF,DNS".
            may_be_a_gap = len(shape.numeric) == 1 and row - 1 in top
            data_goes_on = row + 1 < len(grid) and shape.is_data(grid[row + 1])
            may_be_a_gap |= len(headers) == 1 and row - 1 == first and data_goes_on
            if first is not None and (may_be_a_gap or cells in headers):
                break
            headers.append(cells)
            follows_header = True
    return top, first


def _rows_of_numbers(
    grid: Grid, shape: Shape, decimal: str, first: int, names: list[list[str]], is_certain: bool
) -> tuple[list[int], tuple[Question, ...]]:
    """Of the first two rows that look like data, those that are names; and any question."""
    questions = []
    enough = max(sum(map(bool, grid[first])) - 1, 2)
    has_names = any(len(set(cells) - {""}) >= enough for cells in names)
    candidates = range(first, min(first + 2, len(grid) - 1))
    their_cells = [grid[row] for row in range(first, min(first + 2, len(grid)))]
    below = [cells for cells in shape.sample if cells not in their_cells]

    def holds_names(row: int) -> bool:
        if row == first and is_certain and not names:
            return True
        if row == first and not has_names and is_numbered(grid[row], shape):
            return True
        if row == first and names and gives_years(grid[row], shape):
            return True
        standing = standing_of(grid[row], below, shape, decimal)
        if is_axis(standing, len(below), has_names):
            return True
        if row == first and not names and may_be_axis(standing, len(below)):
            questions.append(_names_or_data(grid, row))
        return row == first and bool(questions)

    return list(takewhile(holds_names, candidates)), tuple(questions)


def _names_or_data(grid: Grid, row: int) -> Question:
    start = ", ".join(grid[row][:6])[:60]
    return Question(
        f"Is {grid.place_of(row)} ({start}) the header? Its numbers are unlike those below it.",
        {"It holds the names": ("header", True), "It is data": ("header", None)},
    )


def _choose_among(named: list[int], above: list[int], top: Top, first: int, shape: Shape) -> Header:
    """named: the rows that look like names. above: all the rows before the data."""

    def belongs(row: int) -> bool:
        return row in named or _holds_groups(top[row], shape)

    upwards = [row for row in reversed(above) if row <= named[-1]]
    block = sorted(takewhile(belongs, upwards))
    if shape.width == 1:
        block = block[-2:]  # there, every title looks like a name
    main = max(set(block) & set(named), key=lambda row: _merit(row, top, block, shape))

    def is_subheading(row: int) -> bool:
        return row >= first or _is_no_observation(top[row], top[main], shape)

    over = [row for row in block if row < main and row + 1 in top]
    under = list(takewhile(is_subheading, (row for row in above if row > main)))
    return Header(main, over + under, max([main, *under]) + 1)


def _holds_groups(cells: list[str], shape: Shape) -> bool:
    """Such as "North" and "South", each over several columns."""
    is_a_fact = bool(cells[0] and shape.measured(cells).numbers)  # such as "Rows,3"
    return any(cells[1:]) and not is_a_fact and len(cells) >= shape.width - 1


def _merit(row: int, top: Top, block: list[int], shape: Shape) -> Merit:
    cells = shape.with_corner(top[row])
    over_numbers = {cells[j] for j in shape.numeric if j < len(cells)} - {""}
    over_numbers = {cell for cell in over_numbers if not _UNIT.fullmatch(cell)}
    stamps = sum(1 for cell in cells if _STAMP.fullmatch(cell))
    return Merit(
        distinct_over_numbers=len(over_numbers),
        is_no_title=stamps == 0 or stamps >= len(cells) / 2,
        distinct=len(set(cells) - {""}),
        adjoins_the_data=all(each in top for each in range(row, block[-1])),
        place=-row if len(over_numbers) == len(shape.numeric) else row,
    )


def _is_no_observation(cells: list[str], names: list[str], shape: Shape) -> bool:
    """Units, questions or the names of the label columns, but not "Ann,absent,absent"."""
    numbers, words = shape.measured(cells)
    if numbers:
        return False
    if shape.is_prose(cells):
        return True
    has_no_name = cells[0] in shape.gaps or 0 in shape.numeric
    if has_no_name:
        return bool(words) or "-" in cells
    if not words:  # it names the label columns only if the main row does not
        return not any(cell and name for cell, name in zip(cells, names, strict=False))
    recurs_below = any(words[0] in column for column in shape.columns)
    return len(words) > 1 and not recurs_below and not any(map(_UNMEASURED.fullmatch, words))
