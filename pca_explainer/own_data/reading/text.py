"""Delimited text as a grid. Lines are cut up one by one only if asked for; pandas does the rest."""

import re
import warnings
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from .cells import BLANKS, is_number
from .errors import ReadError
from .grid import MOST_COLUMNS, Grid, check_size
from .separator import ALIGNED, ONE_COLUMN, find_separator, split

_OLD_PANDAS = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
_ONE_QUOTED_CELL = re.compile(rb'^"((?:[^"\n]|"")*+)"$', re.MULTILINE)
_OPENS_A_CELL = re.compile(rb'(^|[,;|\t]) *"[^"]*$')


class TextGrid(Grid):
    """data: in UTF-8. sep: None, to find it. encoding: what the file was in."""

    unit = "line"

    def __init__(self, data: bytes, sep: str | None, encoding: str) -> None:
        data = _with_plain_line_ends(data)
        _refuse_nul(data)
        self.is_spaced = sep == ALIGNED
        if sep == ALIGNED:
            data = _with_tabs(data)
            sep = "\t"
        self._data = data
        self.encoding = encoding
        self._starts, self.lines = _rows_of(data)

        self.sep = ONE_COLUMN  # while the sample is taken
        lines = [self._line(row) for row in self.sample()]
        _refuse_if_far_too_wide(lines[-1], sep)
        if _are_quoted_whole(lines):
            self._data = _unquoted(data)
            self._starts, self.lines = _rows_of(self._data)
            lines = [self._line(row) for row in self.sample()]
        self.sep = sep or find_separator(lines)
        self.is_spaced |= self.sep == " "

    def _line(self, row: int) -> str:
        return self._data[self._starts[row] : self._starts[row + 1] - 1].decode()

    def stored(self, row: int) -> list[Any]:
        return split(self._line(row), self.sep)

    def is_blank(self, row: int) -> bool:
        return not self._line(row).lstrip(',;|" \t' + self.sep)

    def is_filler(self, row: int) -> bool:
        return self.is_blank(row) or self._line(row).startswith("# ")

    def is_regular(self, rows: range, width: int) -> bool:
        start, stop = self._starts[[rows.start, rows.stop]]
        separators = self._data.count(self.sep.encode(), start, stop)
        return not self.is_spaced and separators == len(rows) * (width - 1)

    def lines_up(self, short_row: int, full_row: int) -> bool:
        if not self.is_spaced:
            return True
        cell = re.compile(r"\S+" if self.sep == " " else r"\S+(?: \S+)*")
        short_cells = cell.finditer(self._line(short_row))
        full_cells = cell.finditer(self._line(full_row))
        pairs = zip(short_cells, full_cells, strict=False)
        return all(one.start() < other.end() and other.start() < one.end() for one, other in pairs)

    def may_hide_leading_zeros(self) -> bool:
        whole_cell = rb'0[0-9]+[\s"' + re.escape(self.sep.encode()) + b"]"
        openers = {self.sep, "\n", '"', " "}  # one search each, since a fixed start is far quicker
        patterns = [re.escape(opener.encode()) + whole_cell for opener in openers]
        return any(re.search(pattern, self._data) for pattern in [b"^" + whole_cell, *patterns])

    def frame(
        self, rows: range, width: int, numeric: Collection[int], decimal: str
    ) -> pd.DataFrame:
        wordy = set(range(width)) - set(numeric)
        if not wordy:  # pandas is slow with an option for each of thousands of columns
            return self._parsed(rows, width, decimal=decimal, na_values=BLANKS)
        as_typed = dict.fromkeys(wordy, object)
        blanks = dict.fromkeys(numeric, BLANKS)
        return self._parsed(rows, width, decimal=decimal, na_values=blanks, dtype=as_typed)

    def typed(self, rows: range, width: int, columns: list[int]) -> pd.DataFrame:
        return self._parsed(rows, width, dtype=object, usecols=columns)[columns]

    def _parsed(self, rows: range, width: int, **options: Any) -> pd.DataFrame:
        start, stop = self._starts[[rows.start, rows.stop]]
        options |= {
            "sep": r"\s+" if self.sep == " " else self.sep,
            "header": 0,
            "index_col": False,
            "keep_default_na": False,
            "skip_blank_lines": False,
            "skipinitialspace": self._data.find(b" ", start, stop) >= 0,  # it slows pandas
            "low_memory": width < 1000,  # its many small pieces slow a wide table
        }
        if _OLD_PANDAS and re.search(rb"[.,]0\d{15}", self._data):
            options["float_precision"] = "legacy"  # the default counts zeros as digits

        # pandas uses several cores only on a path. Its warning of mixed types is for us to handle.
        with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
            path = Path(folder, "rows.csv")
            for measured in ([*rows[:100], *rows[-100:]], rows):  # the longest is seldom between
                widest = max(width, *(len(self.stored(row)) for row in measured))
                check_size(len(rows), widest)
                with path.open("wb") as file:
                    # Without a header, pandas refuses a last column that no row reaches.
                    # It is very slow to tell equal names apart.
                    file.write(self.sep.join(f"x{i}" for i in range(widest)).encode() + b"\n")
                    file.write(memoryview(self._data)[start:stop])
                with suppress(pd.errors.ParserError):
                    frame: pd.DataFrame = pd.read_csv(path, names=range(widest), **options)
                    if len(frame) == len(rows):
                        return frame
        raise ReadError(
            "Some lines run together. Look for a stray quotation mark.", "Or pass sep=."
        )


def _with_plain_line_ends(data: bytes) -> bytes:
    if b"\r" in data:
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data if data.endswith(b"\n") else data + b"\n"


def _refuse_nul(data: bytes) -> None:
    """pandas would end the cell there, and so read 1␀2 as 1."""
    if (place := data.find(b"\0")) >= 0:
        line = data.count(b"\n", 0, place) + 1
        raise ReadError(
            f"Line {line} holds a NUL character, so the file is binary, damaged, or in UTF-16 "
            "without its mark. Save it again in UTF-8.",
            "Or pass encoding='utf-16-le'.",
        )


def _are_quoted_whole(lines: list[str]) -> bool:
    """As when a spreadsheet has opened the file in one column, and saved it again."""
    if not all(_ONE_QUOTED_CELL.fullmatch(line.encode()) for line in lines):
        return False
    inner = [line[1:-1] for line in lines]
    return not is_number(inner[0]) and find_separator(inner) not in (" ", ONE_COLUMN)


def _unquoted(data: bytes) -> bytes:
    return _ONE_QUOTED_CELL.sub(lambda line: line[1].replace(b'""', b'"'), data)


def _with_tabs(data: bytes) -> bytes:
    """Each run of spaces after a cell starts with a tab. Every cell keeps its place in its line."""
    return re.sub(rb"(?<=\S)[ \t]{2,}", lambda run: b"\t".ljust(len(run[0])), data)


def _refuse_if_far_too_wide(line: str, sep: str | None) -> None:
    """So many cells would take seconds just to look at. Words within cells get more leeway."""
    cells = 1 + max(line.count(each) for each in sep or "\t;|,")
    if cells > 4 * MOST_COLUMNS:
        check_size(1, cells)
    words = len(line.split())
    if words > 8 * MOST_COLUMNS:
        check_size(1, words)


def _rows_of(data: bytes) -> tuple[Any, Any]:
    """Where each row starts, and its line's number. A quoted cell may run over several lines."""
    check_size(data.count(b"\n"), 1)
    letters = np.frombuffer(data, np.uint8)
    starts = np.append(0, np.flatnonzero(letters == ord("\n")) + 1)
    begins_a_row = np.ones(len(starts), bool)
    if b'"' in data:
        quotes_before = np.searchsorted(np.flatnonzero(letters == ord('"')), starts)
        unbalanced = iter(np.flatnonzero(np.diff(quotes_before) % 2).tolist())
        for first in unbalanced:
            line = data[starts[first] : starts[first + 1]].replace(b'""', b"")
            if _OPENS_A_CELL.search(line):  # and is no mere inch mark
                last = next(unbalanced, None)
                if last is None:
                    raise ReadError(f"A quotation mark in line {first + 1} is never closed.")
                begins_a_row[first + 1 : last + 1] = False
    return starts[begins_a_row], np.flatnonzero(begins_a_row[:-1]) + 1
