"""From a grid to its layout, and the columns of its body."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice
from numbers import Integral
from typing import Any, Literal, NamedTuple

import numpy as np

from .body import sort_body
from .column import Column, arrays_of, parse_column
from .decimal_mark import Evidence, doubt_in, evidence_in
from .errors import ReadError
from .grid import Grid
from .header import Header, find_header
from .layout import Layout
from .meanings import as_list
from .names import column_names, unique_names
from .row_numbers import whole_numbers
from .shape import Shape

MOST_CELLS_IN_A_ROW = 1000  # that are looked at for a first idea of the decimal mark


class Settings(NamedTuple):
    """What the file's owner has said about it. `read_table` describes them."""

    header: Literal["auto", True] | Sequence[int] = "auto"
    last_row: int | None = None
    decimal: str | None = None
    transpose: bool = False
    gaps: Collection[str] = ()
    keep_rows: Literal[True] | Sequence[int] = ()
    skip_rows: Sequence[int] = ()


AUTOMATIC = Settings()


def row_settings(keep_rows: Any, skip_rows: Any) -> tuple[Literal[True] | list[int], list[int]]:
    """Those two keywords, as `Settings` has them."""
    kept = [] if isinstance(keep_rows, bool) else _lines_in(keep_rows, "lines to keep")
    skipped = _lines_in(skip_rows, "lines to set aside")
    for line in [*kept, *skipped]:
        if isinstance(line, bool) or not isinstance(line, Integral) or int(line) < 1:
            raise ValueError(f"keep_rows and skip_rows take line numbers from 1 up, not {line!r}.")
    if both := set(kept) & set(skipped):
        raise ReadError(f"Line {min(both)} is both kept and set aside. Choose one.")
    return True if keep_rows is True else kept, skipped


def _lines_in(given: Any, what: str) -> list[Any]:
    return whole_numbers(given, what) if isinstance(given, str) else as_list(given)


def find_layout(grid: Grid, settings: Settings) -> tuple[Layout, list[Column]]:
    """The columns have a cell for each row of the layout's body."""
    stop = len(grid)
    if settings.last_row is not None:
        stop = int(np.searchsorted(grid.lines, settings.last_row, "right"))
    sample = grid.sample()
    sample = [row for row in sample if row < stop] or sample
    shape = Shape(grid, settings.gaps, sample)

    evidence = evidence_in(
        cell for row in sample for cell in grid.stored(row)[:MOST_CELLS_IN_A_ROW]
    )
    decimal = settings.decimal or evidence.likeliest(grid.sep)
    layout = _below_header(grid, shape, _header(grid, shape, settings, decimal), stop, decimal)
    columns = _columns(layout, shape)
    layout = sort_body(layout, shape, columns, is_open_ended=settings.last_row is None)
    if stop < len(grid):
        layout = replace(layout, aside={**layout.aside, stop: "past the end"})

    if settings.decimal is None:
        layout = _with_mark_of_whole_table(layout, shape, columns, evidence)
        if layout.decimal != decimal:
            columns = _columns(layout, shape)
    return layout, columns[: len(layout.names)]


def _header(grid: Grid, shape: Shape, settings: Settings, decimal: str) -> Header:
    if isinstance(settings.header, str | bool):
        return find_header(grid, shape, decimal, is_certain=settings.header is True)
    if not settings.header:
        return Header(None, [], 0)
    *others, main = [_row_at(grid, line) for line in settings.header]
    return Header(main, others, main + 1)


def _row_at(grid: Grid, line: int) -> int:
    row = int(np.searchsorted(grid.lines, line))
    if line not in grid.lines or grid.is_blank(row):
        raise ReadError(f"The header's {grid.unit} {line} is blank or past the end.")
    return row


def _below_header(grid: Grid, shape: Shape, header: Header, stop: int, decimal: str) -> Layout:
    if header.data_start >= stop:
        raise ReadError("The table has no rows of data, and PCA needs two.")
    names = [""] * shape.width
    used: list[int] = []
    if header.main is not None:
        names, used = column_names(grid, shape, header.main, header.others)
    above = [row for row in range(header.data_start) if row not in used and not grid.is_blank(row)]
    return Layout(
        grid,
        names,
        body=range(header.data_start, stop),
        end=stop,
        decimal=decimal,
        header=used,
        unused_header=[row for row in header.others if row not in used],
        aside=dict.fromkeys(above, "above"),
        questions=header.questions,
    )


def _columns(layout: Layout, shape: Shape) -> list[Column]:
    frame = layout.grid.frame(layout.body, len(layout.names), shape.numeric, layout.decimal)
    return [parse_column(stored, layout.decimal) for stored in arrays_of(frame)]


def _with_mark_of_whole_table(
    layout: Layout, shape: Shape, columns: list[Column], in_sample: Evidence
) -> Layout:
    """Every cell has a say, but only a column that may be in doubt is looked at again."""
    sep = layout.grid.sep
    points_are_decimal = sep == ","  # no such file parts its thousands by points
    all_are_in_doubt = bool(in_sample.either) and not in_sample.is_settled
    if points_are_decimal and not any("," in cell for cell in in_sample.either):
        all_are_in_doubt = False
    doubtful = [j for j in shape.numeric if all_are_in_doubt or _has_unusual_marks(columns[j])]
    typed = layout.typed(doubtful)

    evidence = in_sample
    if not in_sample.is_settled and typed:
        evidence = evidence_in(cell for cells in typed for cell in dict.fromkeys(cells))
    decimal = evidence.likeliest(sep)
    names = unique_names(layout.names)
    is_settled = evidence.is_settled or points_are_decimal
    doubts = (
        doubt_in(x, decimal, is_settled, names[j]) for j, x in zip(doubtful, typed, strict=True)
    )
    questions = (*layout.questions, *islice(filter(None, doubts), 1))  # one answer settles all
    in_doubt = "" if evidence.is_settled else next(iter(evidence.either), "")
    return replace(layout, decimal=decimal, doubtful_number=in_doubt, questions=questions)


def _has_unusual_marks(column: Column) -> bool:
    numbers = (cell.text for cell in column.cells if cell.kind != "gap")
    return any("," in text or "." in text for text in numbers)
