"""An xlsx worksheet as delimited text, so that one set of rules finds every layout."""

import csv
import io
import warnings
import zipfile
from dataclasses import replace
from itertools import islice
from typing import Any

import openpyxl

from .cells import as_written, is_number
from .table import Table, listed
from .text import Options, check_cells, decimal_of, read_text

MOST_UNPACKED_BYTES = 100_000_000


class _Refusal(ValueError):
    """Tells our own messages from the ValueErrors that openpyxl raises on a damaged file."""


def read_workbook(data: bytes, sheet: str | int | None, options: Options) -> Table:
    try:
        # openpyxl warns about styles and extensions, which do not touch the values.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            cells, note = _load(data, sheet)
    except _Refusal as error:
        raise ValueError(str(error)) from None
    except MemoryError:
        raise
    except Exception as error:  # zipfile, zlib, the XML parser and openpyxl each have their own
        raise ValueError(
            "The xlsx file is damaged or incomplete. Open it in a spreadsheet and save it again."
        ) from error
    width = max(map(len, cells), default=0)
    if not width:
        raise ValueError(f"The sheet is empty. {note}")
    check_cells(width * len(cells))
    words = [cell.strip() for row in cells[:200] for cell in row if isinstance(cell, str)]
    decimal, decimal_note = decimal_of(words, options.decimal, ".")
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [as_written(cell, decimal) for cell in row] + [""] * (width - len(row)) for row in cells
    )
    typed = any(is_number(word) and not word.isdigit() for word in words)
    notes = [note, *[f"Some numbers are stored as text. {decimal_note}"] * typed]
    options = replace(options, sep=",", decimal=decimal)
    return read_text(text.getvalue().encode(), options, notes, unit="row")


def _load(data: bytes, sheet: str | int | None) -> tuple[list[list[Any]], str]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise _Refusal(
                "This is a zip archive, or a document such as ods, xlsb or docx, not an xlsx "
                "workbook. Unpack it, or save the table as CSV or xlsx."
            )
        if (size := sum(part.file_size for part in archive.infolist())) > MOST_UNPACKED_BYTES:
            raise _Refusal(
                f"The workbook unpacks to {size / 1e6:,.0f} MB, and the limit is "
                f"{MOST_UNPACKED_BYTES / 1e6:,.0f} MB. Save the sheet as CSV."
            )
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    sheets = {each.title: each for each in book.worksheets}
    titles = list(sheets)
    for each in sheets.values():
        each.reset_dimensions()  # the stated size is often wrong
    if sheet is None:
        sheet = max(titles, key=lambda title: _promise(sheets[title]))
    elif str(sheet) in sheets and (isinstance(sheet, str) or sheet > len(titles)):
        sheet = str(sheet)
    elif isinstance(sheet, int) and 1 <= sheet <= len(titles):
        sheet = titles[sheet - 1]
    else:
        raise _Refusal(
            f"There is no sheet {sheet!r}. The sheets, counted from 1, are {listed(titles)}."
        )
    cells, count = [], 0
    for row in sheets[sheet].values:
        last = next((j for j in range(len(row), 0, -1) if row[j - 1] is not None), 0)
        cells.append(list(row[:last]))
        try:
            check_cells(count := count + max(len(row), 1))
        except ValueError as error:
            raise _Refusal(error) from None
    while cells and not cells[-1]:
        cells.pop()
    note = f"The sheet {sheet!r} was read."
    if others := [repr(title) for title in titles if title != sheet]:
        note += f" For another, pass its name as sheet=: {listed(others)}."
    return cells, note


def _promise(sheet: Any) -> tuple[bool, int]:
    """How like a table a sheet is. All real tables tie, so that the first of them wins."""
    counts = [
        sum(cell is not None and is_number(str(cell)) for cell in row[:50])
        for row in islice(sheet.values, 100)
    ]
    table = sum(count > 1 for count in counts) > 1
    return sheet.sheet_state == "visible" and any(counts), 10**6 if table else sum(counts)
