"""An xlsx worksheet as a grid."""

import io
import re
import warnings
from itertools import islice
from math import inf
from typing import Any
from zipfile import ZipFile

import openpyxl
import pandas as pd

from ...data.table import listed
from .cells import is_number
from .errors import ReadError
from .grid import Grid, check_size
from .workbook_repairs import repaired

MOST_UNPACKED_BYTES = 100_000_000
_ESCAPE = re.compile(r"_x(00(0[9AD]|20|5F))_", re.IGNORECASE)  # white space, and _ itself


def open_sheet(data: bytes, sheet: Any) -> Grid:
    """sheet: its name, its position from 1, or None for the first that holds a table."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which change no value
            return _load(ZipFile(io.BytesIO(data)), sheet)
    except ReadError:
        raise
    except Exception as error:  # zipfile, zlib, the XML parser and openpyxl each have their own
        raise ReadError("The xlsx file is damaged or incomplete. Save it again.") from error


def _load(archive: ZipFile, sheet: Any) -> Grid:
    if "xl/workbook.xml" not in archive.namelist():
        raise ReadError("This is a zip archive, or a file such as ods. Save it as CSV or xlsx.")
    size = sum(part.file_size for part in archive.infolist())
    if size > MOST_UNPACKED_BYTES:
        raise ReadError(f"The workbook unpacks to {size / 1e6:,.0f} MB; the limit is 100 MB.")

    book = openpyxl.load_workbook(
        repaired(archive), read_only=True, data_only=True, keep_links=False
    )
    for each in book.worksheets:
        each.reset_dimensions()  # the stated size is often wrong
    usual = max(book.worksheets, key=_likeness_to_a_table)
    chosen = usual if sheet is None else _chosen(book.worksheets, sheet)
    cells = _unmerged(_cells(chosen), archive.read(chosen._worksheet_path))

    grid = Grid(cells, unit="sheet row")
    grid.sheet = chosen.title
    grid.usual_sheet = usual.title
    grid.sheets = [each.title for each in book.worksheets]
    return grid


def _chosen(sheets: list[Any], wanted: Any) -> Any:
    if wanted in range(1, len(sheets) + 1):
        return sheets[int(wanted) - 1]
    by_title = {sheet.title: sheet for sheet in sheets}
    if str(wanted) not in by_title:
        raise ReadError(
            f"There is no sheet {wanted!r}. Counted from 1, they are {listed(by_title)}."
        )
    return by_title[str(wanted)]


def _likeness_to_a_table(sheet: Any) -> tuple[bool, float]:
    """Visible sheets come first. All real tables tie, so that the first of them wins."""
    top = islice(sheet.values, 100)
    numbers_by_row = [sum(is_number(str(cell)) for cell in row[:50]) for row in top]
    is_table = sum(count > 1 for count in numbers_by_row) > 1
    shows_numbers = sheet.sheet_state == "visible" and any(numbers_by_row)
    return shows_numbers, inf if is_table else sum(numbers_by_row)


def _cells(sheet: Any) -> pd.DataFrame:
    """Down to the last row that holds something: an empty one may have been given a style."""
    rows = {}
    width = 1
    for place, row in enumerate(sheet.values):
        used = max((count for count, cell in enumerate(row, 1) if cell is not None), default=0)
        if used:
            rows[place] = [_on_one_line(cell) for cell in row[:used]]
            width = max(width, used)
            check_size(place + 1, width)
    height = max(rows, default=-1) + 1
    return pd.DataFrame([rows.get(place, []) for place in range(height)], dtype=object)


def _on_one_line(cell: Any) -> Any:
    """Excel writes a carriage return as _x000D_. Other codes, as in per_x1000_ml, are text."""
    if not isinstance(cell, str):
        return cell
    return " ".join(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), cell).split())


def _unmerged(cells: pd.DataFrame, xml: bytes) -> pd.DataFrame:
    """A merged cell belongs to each of its rows. Across, only a number does: words are titles."""
    values = cells.to_numpy(copy=True)
    for span in re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', xml):
        left, top, right, bottom = openpyxl.utils.range_boundaries(span.decode())
        merged = values[top - 1 : bottom, left - 1 : right]
        if merged.size and isinstance(merged[0, 0], int | float):
            merged[:] = merged[0, 0]
        elif merged.size:
            merged[:, 0] = merged[0, 0]
    return pd.DataFrame(values, dtype=object)
