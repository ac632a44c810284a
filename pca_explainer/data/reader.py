"""Reading a user's own table, as it was really saved."""

import math
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Literal

import charset_normalizer
import numpy as np
import pandas as pd

from .cells import as_written, tidy
from .columns import Grid, blank_codes, make_table
from .table import Table
from .text import Options, decimal_of, read_text

MOST_BYTES = 200_000_000
_NOT_TABLES = {
    rb"%PDF-": "a PDF",
    rb"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or a workbook with a password",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": "a compressed archive",
    rb"(?i)\s*<(!doctype|html|\?xml|table)": "a web page or XML",
    rb'\s*(\{\s*"|\[\s*[\[{])': "JSON",
    rb"\{\\rtf": "rich text (RTF)",
}


def read_table(
    source: str | os.PathLike[str] | bytes | bytearray | memoryview,
    *,
    missing: float | str | Iterable[float | str] = (),
    sep: str | None = None,
    decimal: str | None = None,
    header: Literal["auto"] | int | Sequence[int] | None = "auto",
    sheet: str | int | None = None,
    encoding: str | None = None,
    labels: str | Iterable[str] = (),
    numbers: str | Iterable[str] = (),
) -> Table:
    """Read delimited text or an xlsx workbook. The table's `notes` say what was decided.

    source: a path, or the bytes of a file.
    missing: numbers or words that stand for a gap, besides blanks, NA, ? and the like.
    sep: the character between cells; " " for any run of spaces, "  " for two or more.
    decimal: "." or ",".
    header: "auto"; None or False if there is none; True if the table's first row is one;
        or its line number, or the numbers of its two lines, counted from 1.
    sheet: a worksheet's name, or its position counted from 1.
    encoding: needed only for text that is not UTF-8, UTF-16 or Windows-1252.
    labels, numbers: the names of columns to keep as labels, or to analyse, whatever they hold.

    A file that cannot be read raises a ValueError that names the cause.

    >>> table = read_table(b"town;rain;sun\\nAyr;1,5;3\\nEly;0,5;7\\n")
    >>> table, table.values.tolist()
    (Table(2 rows: rain, sun; labels: town), [[1.5, 3.0], [0.5, 7.0]])
    """
    sep = {r"\t": "\t", r"\s+": " "}.get(sep or "", sep)
    if sep not in (None, "  ") and not re.fullmatch(r"[\t !#-~]", str(sep)):
        raise ValueError(f"sep must be one plain character, such as ';' or '\\t', not {sep!r}.")
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    options = Options(sep, decimal, _header(header), *map(_strings, (missing, labels, numbers)))
    data = _bytes(source)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from .workbook import read_workbook  # openpyxl takes a while to import

        return read_workbook(data, sheet, options)
    if sheet is not None:
        raise ValueError("sheet= is for xlsx workbooks, and this file is not one.")
    data, notes = _utf8(data, encoding)
    return read_text(data, options, notes)


def from_frame(frame: pd.DataFrame) -> Table:
    """A DataFrame under the same rules as a file's columns. An index of its own is a label."""
    given = [
        " ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name)
        for name in frame.columns
    ]
    columns = [column for _, column in frame.items()]
    index, own = frame.index, 0
    if any(index.names) or not index.equals(pd.RangeIndex(len(frame))):
        own = index.nlevels
        given[:0] = ["index" if name is None else str(name) for name in index.names]
        columns[:0] = [pd.Series(index.get_level_values(level)) for level in range(own)]
    words = [
        cell.strip()
        for column in columns[own:]
        if column.dtype.kind == "O"
        for cell in column.iloc[:50]
        if isinstance(cell, str)
    ]
    decimal, note = decimal_of(words, None, ".")
    grid = Grid(np.empty((len(frame), len(columns)), order="F"), np.arange(len(frame)) + 1)
    grid.decimal = decimal
    fixed = list(range(own))
    for j, column in enumerate(columns):
        if isinstance(column.dtype, pd.CategoricalDtype):
            fixed.append(j)
        if column.dtype.kind not in "iuf":
            cells = column.map(lambda cell: as_written(cell, decimal), na_action="ignore")
            column = cells.astype(object)
        grid.fill(j, 0, column, keep_text=j in fixed or column.dtype.kind == "O")
    table = make_table(grid, given, [note] * ("guess" in note), fixed=fixed)
    # The advice on read_table's keywords is of no use to someone who has a DataFrame.
    notes = [re.sub(r"( To \w+ one\b|(?<=\d): if that).*=.*", "", note) for note in table.notes]
    notes = [note.removesuffix(".") + "." for note in notes]
    return Table(table.values, table.names, labels=table.labels, notes=notes)


def with_gaps(table: Table, codes: Iterable[float]) -> Table:
    """The table with these numbers turned into gaps, and its notes brought up to date."""
    values = table.values.copy()
    notes = blank_codes(values, table.names, table.notes, map(float, codes))
    return Table(values, table.names, labels=table.labels, notes=notes)


def _strings(given: Any) -> list[str]:
    several = isinstance(given, Iterable) and not isinstance(given, str)
    return [tidy(each) for each in (given if several else [given]) if each is not None]


def _header(header: Any) -> bool | list[int] | None:
    if header is None or isinstance(header, bool):
        return bool(header)
    if isinstance(header, str) and header == "auto":
        return None
    lines = _strings(header)
    if len(lines) not in (1, 2) or not all(re.fullmatch(r"[1-9]\d*", line) for line in lines):
        raise ValueError(
            "header must be 'auto', None, True, or one or two line numbers counted from 1 "
            f"(the first line is header=1), not {header!r}."
        )
    return sorted(set(map(int, lines)))


def _bytes(source: object) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        _check_size(memoryview(source).nbytes)
        return bytes(source)
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"Expected a path or a file's bytes, but got {type(source).__name__}.")
    name = os.fsdecode(source)
    if re.match(r"\w{2,}://", name):
        raise ValueError(f"{name} is a web address. Download the file, and give its path.")
    if "\n" in name:
        raise ValueError("A str is taken as a path. For the table itself, pass text.encode().")
    path = Path(os.path.expanduser(name))
    try:
        if path.is_dir():
            raise ValueError(f"{path} is a folder. Give the path of a file in it.")
        _check_size(path.stat().st_size)
        if not path.is_file():
            raise ValueError(f"{path} is not an ordinary file. Save the table as one.")
        return path.read_bytes()
    except FileNotFoundError:
        raise ValueError(f"There is no file {path.absolute()}. Check the path.") from None
    except OSError as error:
        raise ValueError(f"{path} cannot be opened: {error.strerror}.") from None


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"The file has {size / 1e6:,.1f} MB, and the limit is {MOST_BYTES / 1e6:,.0f} MB. "
            "Keep fewer rows or columns."
        )


def _utf8(data: bytes, encoding: str | None) -> tuple[bytes, list[str]]:
    """The text as UTF-8, which pandas parses fastest, and a note if it was something else."""
    for signature, kind in _NOT_TABLES.items():
        if re.match(signature, data):
            raise ValueError(f"This file is {kind}. Save the table as plain CSV or xlsx.")
    advice = "Save it as CSV in UTF-8, or pass encoding=, such as 'utf-16-le' or 'cp1251'."
    notes = []
    if encoding is not None:
        try:
            data = data.decode(encoding).encode()
        except (LookupError, UnicodeError) as error:
            raise ValueError(f"The file cannot be read as {encoding}: {error}. {advice}") from None
    else:
        known = ["utf_8", "utf_16", "cp1252"]
        readings = charset_normalizer.from_bytes(
            data, cp_isolation=known, threshold=math.inf, preemptive_behaviour=False
        )
        # Text is hardly ever valid UTF-8 by chance, however odd its symbols look.
        best = min(readings, key=lambda reading: known.index(reading.encoding), default=None)
        if best is None:
            raise ValueError(f"This file is binary, or text in an unknown encoding. {advice}")
        if best.encoding != "utf_8":
            data = str(best).encode()
        if best.encoding == "cp1252":
            notes = ["The text was read as Windows-1252. If letters look wrong, pass encoding=."]
    if len(re.findall(rb"[\x00-\x08\x0e-\x19]", start := data[:4096])) > 2 + len(start) / 50:
        raise ValueError(f"This file is binary, or text in an unknown encoding. {advice}")
    # Padding and the end-of-file mark of old exports, which would cut a cell short.
    return data.removeprefix(b"\xef\xbb\xbf").replace(b"\0", b"").removesuffix(b"\x1a"), notes
