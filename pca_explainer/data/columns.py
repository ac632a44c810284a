"""From a grid of cells to a Table: which columns are measurements, and which rows are not."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .cells import GAPS, OTHER_MARK, decimal_mark, number, quoted, tidy
from .table import Floats, Table, listed

_ID = re.compile(
    r"(?i:(.*[\W_])?(id|idx|index|no|nr)\.?|id[\W_].*|#|n°|№|s\.?no\.?|rownames|serial"
    r"|(row|obs|observation|case|record|sample|subject|participant|patient)?[ _]?(num|number)?)"
    r"|.*[a-z](ID|Id)"
)
_TOTAL = re.compile(r"(?i)((grand|overall|sub)[ -]?)?(total[es]?|sum(me|a)?|(ins)?gesamt)\W*")
_SUMMARY = re.compile(r"(?i)(all|overall|mean|average|avg|median|min|max|sd|std|st\.? ?dev)\W*")
_SUSPECTED = " may be a code for a missing value, in "


@dataclass
class Grid:
    """Every cell's number, and the text of the cells that need it. Filled a block at a time."""

    values: Floats
    lines: NDArray[np.int64]  # where the user finds each row
    unit: str = "row"
    decimal: str = "."
    decimal_is_given: bool = False
    gaps: frozenset[str] = GAPS
    text: dict[int, NDArray[Any]] = field(default_factory=dict)  # "" for the other cells
    examples: dict[int, str] = field(default_factory=dict)  # of numbers that were tidied

    def fill(self, j: int, start: int, cells: "pd.Series[Any]", *, keep_text: bool) -> None:
        rows = slice(start, start + len(cells))
        if cells.dtype.kind in "iuf" and not keep_text:
            self.values[rows, j] = cells.to_numpy(np.float64, na_value=np.nan)
            return
        # Each distinct cell is parsed once. The code of a gap is -1, which picks the last entry.
        codes, distinct = pd.factorize(cells)
        words = [*map(tidy, distinct.tolist()), ""]
        words = ["" if word in self.gaps else word for word in words]
        mark = self.decimal
        values = np.array([number(word, mark) for word in words], dtype=np.float64)
        failed = [words[i] for i in np.flatnonzero(np.isnan(values))[:200]]
        if not self.decimal_is_given and decimal_mark(failed) == OTHER_MARK[mark]:
            # Cells typed with the other mark: the majority settles only those like 1,234.
            other = np.array([number(word, OTHER_MARK[mark]) for word in words], dtype=np.float64)
            swap = np.isnan(values) | (~np.isnan(other) & (decimal_mark(words) != mark))
            values[swap] = other[swap]
        if j not in self.examples:
            for i in np.flatnonzero(~np.isnan(values)):
                if words[i].strip("0123456789+-eE" + mark) or words[i].endswith("-"):
                    self.examples[j] = f"{quoted(words[i])} is {values[i]:.15g}"
                    break
        self.values[rows, j] = values[codes]
        text = np.array(words, dtype=object)
        if not keep_text:
            text[~np.isnan(values)] = ""
        if text.astype(bool).any():
            if j not in self.text:
                self.text[j] = np.full(len(self.values), "", dtype=object)
            self.text[j][rows] = text[codes]

    def keep(self, rows: slice | NDArray[np.bool_]) -> None:
        self.values, self.lines = self.values[rows], self.lines[rows]
        self.text = {j: text[rows] for j, text in self.text.items()}

    def where(self, rows: Iterable[int]) -> str:
        lines = self.lines[list(rows)].tolist()
        return f"{self.unit}{'s' * (len(lines) > 1)} {listed(map(str, lines), 5)}"

    def words(self, j: int) -> NDArray[np.intp]:
        """The rows in which column j holds neither a number nor a gap."""
        return np.flatnonzero(self.text[j].astype(bool) & np.isnan(self.values[:, j]))

    def label(self, j: int) -> NDArray[Any]:
        text = self.text[j].copy() if j in self.text else np.full(len(self.lines), "", dtype=object)
        rest = ~text.astype(bool) & ~np.isnan(self.values[:, j])
        text[rest] = [repr(value).removesuffix(".0") for value in self.values[rest, j].tolist()]
        return text


def _named_like_id(name: str) -> bool:
    return bool(name and _ID.fullmatch(name))


def unique_names(given: Sequence[str]) -> list[str]:
    """x1, x2, … by position where a name is missing, and `a (2)` for a second `a`."""
    names: dict[str, None] = {}
    reserved, counts = set(given), Counter[str]()
    for j, name in enumerate(given):
        name = base = name or f"x{j + 1}"
        while name in names or (name != given[j] and name in reserved):
            counts[base] += 1
            name = f"{base} ({counts[base] + 1})"
        names[name] = None
    return list(names)


def _totals(grid: Grid) -> list[int]:
    """The rows that sum up others. Among the data a name is not enough: Total is also a firm."""
    values, n = grid.values, len(grid.values)

    def adds_up(row: int, parts: Floats, share: float, tolerance: float) -> bool:
        held = np.flatnonzero(np.nan_to_num(values[row]))
        fits = 0
        for k, j in enumerate(held):
            part, total = parts[:, j], values[row, j]
            fits += abs(np.nansum(part) - total) <= tolerance * abs(total) and total not in part
            if k + 1 - fits > (1 - share) * len(held):
                return False
        return fits >= (2 if share == 1 else 1)

    def says(row: int, pattern: re.Pattern[str]) -> bool:
        # Only a row's first text is its name, and a name that keeps recurring is a category.
        text = next((text for _, text in sorted(grid.text.items()) if text[row]), None)
        if text is None or not pattern.fullmatch(text[row]):
            return False
        return pattern is _TOTAL or int((text == text[row]).sum()) == 1

    end = n
    while end > max(1, n - 10) and (says(end - 1, _TOTAL) or says(end - 1, _SUMMARY)):
        end -= 1
    if end == n - 1 and says(end, re.compile("Max|Min|SD")):
        end = n  # with no other summary beside it, Max is a person
    named = {
        row
        for text in grid.text.values()
        if re.search("otal|OTAL", "".join(text))
        for row, cell in enumerate(text[:end])
        if "total" in cell.lower()
    }
    found: list[int] = []
    for row in sorted(named)[:1000]:
        since = values[found[-1] + 1 if found else 0 : row]
        rest = np.delete(values[:end], [*found, row], axis=0) if row in (0, end - 1) else since
        if adds_up(row, since, 0.5, 1e-3) or adds_up(row, rest, 0.5, 1e-3):
            found.append(row)
    if end == n > 2 and not found:
        nameless = any(not text[-1] and all(text[:-1]) for text in grid.text.values())
        if (nameless or n > 5) and adds_up(n - 1, values[:-1], 1, 1e-9):
            found.append(n - 1)
    return [*found, *range(end, n)]


def _why_label(grid: Grid, j: int, name: str, headed: bool, coded: bool) -> str:
    """Why a column is not a measurement; nothing if it is one."""
    column = grid.values[:, j]
    if j in grid.text and len(words := grid.words(j)):
        numbers = int(np.count_nonzero(~np.isnan(column)))
        if numbers <= len(words) or (
            4 * len(words) > numbers and len(set(grid.text[j][words])) > 3
        ):
            return "they mix text with numbers" if numbers else "they hold text or dates"
    if coded:
        return "they hold codes with leading zeros"
    unnamed = not name or bool(re.fullmatch(r"Unnamed: \d+", name))
    if ((unnamed and (headed or j == 0)) or _named_like_id(name)) and _counts_rows(column):
        return "they only count the rows"
    if unnamed and headed and j == 0 and _all_different_integers(column):
        return "they hold row names"
    if re.search(r"(?i)(^|[\W_])(date|datum|fecha)($|[\W_])", name):
        held = column[~np.isnan(column)]
        serial = (held > 15_000) & (held < 75_000)
        digits = (held > 18e6) & (held < 22e6) & (held % 100 <= 31) & (held % 10_000 <= 1231)
        if serial.all() or digits.all():
            return "they hold dates written as numbers"
    return ""


def _counts_rows(column: Floats) -> bool:
    ends = column[0] in (0, 1) and column[-1] == column[0] + len(column) - 1
    return bool(ends and (np.diff(column) == 1).all())


def _all_different_integers(column: Floats) -> bool:
    return bool((column == np.round(column)).all()) and len(np.unique(column)) == len(column)


def make_table(
    grid: Grid,
    given: Sequence[str],
    notes: Iterable[str] = (),
    *,
    labels: Collection[str] = (),
    numbers: Collection[str] = (),
    coded: Collection[int] = (),
    fixed: Collection[int] = (),
    codes: Iterable[float] = (),
) -> Table:
    """`given` has "" for an unnamed column.

    `coded` lists the columns with leading zeros, and `fixed` a DataFrame's index and categories.
    """
    notes, names, headed = list(notes), unique_names(given), any(given)
    if unknown := [name for name in (*labels, *numbers) if name not in names]:
        raise ValueError(f"There is no column {unknown[0]!r}. The columns are {listed(names)}.")
    if both := [name for name in labels if name in numbers]:
        raise ValueError(f"{both[0]!r} is in both labels= and numbers=. Choose one.")
    for j in np.flatnonzero(np.isinf(grid.values).any(axis=0)).tolist():
        grid.text[j] = grid.label(j)  # so that it is named like any other stray word
        grid.values[np.isinf(grid.values[:, j]), j] = np.nan
    if totals := _totals(grid):
        notes.append(f"Set aside as totals or other summaries: {grid.where(totals)}.")
        grid.keep(~np.isin(np.arange(len(grid.lines)), totals))
    if (n := len(grid.lines)) < 2:
        raise ValueError(
            f"The table has {'only one row' if n else 'no rows'} of data, and PCA needs at least "
            f"two rows. Give one observation per row. {' '.join(notes)}".strip()
        )

    low = np.fmin.reduce(grid.values)
    kept, found, strays = [], {}, []
    said: defaultdict[str, list[str]] = defaultdict(list)  # a sentence -> its columns
    for j, name in enumerate(names):
        if name in labels or j in fixed:
            found[name] = grid.label(j)
            why = "they are the index or categories" if fixed else "you asked for it"
            said[f"Columns kept as labels because {why}: {{}}."].append(name)
        elif np.isnan(low[j]) and not (j in grid.text and grid.text[j].astype(bool).any()):
            if given[j]:
                said["Set aside because they are empty: {}."].append(name)
        elif name not in numbers and (why := _why_label(grid, j, given[j], headed, j in coded)):
            found[name] = grid.label(j)
            fix = "" if np.isnan(low[j]) else " To analyse one, pass its name in numbers=."
            said[f"Columns kept as labels because {why}: {{}}.{fix}"].append(name)
        else:
            kept.append(j)
            column, fix = grid.values[:, j], "To set one aside, pass its name in labels=."
            if j in grid.text:
                strays += [(row, j) for row in grid.words(j).tolist()]
            if j in grid.examples:
                said["Numbers were tidied in {}."].append(f"{name} ({grid.examples[j]})")
            if name != given[j] and headed:
                said["Named here, as their names were missing or repeated: {}."].append(name)
            if name not in numbers and (
                (n > 2 and _counts_rows(column))
                or (_named_like_id(name) and _all_different_integers(column))
            ):
                said[f"Kept as numbers, but they may only number the rows: {{}}. {fix}"].append(
                    name
                )
    notes += [sentence.format(listed(columns)) for sentence, columns in said.items()]
    if strays:
        cells = [
            f"{quoted(grid.text[j][row])} ({names[j]}, {grid.where([row])})"
            for row, j in strays[:8]
        ]
        cells += [""] * (len(strays) - len(cells))
        notes.append(f"Read as gaps because they are not numbers: {listed(cells)}.")
    if not kept:
        raise ValueError(f"There is no numeric column to analyse. {' '.join(notes)}")
    together = kept[-1] - kept[0] + 1 == len(kept)  # a slice saves a copy of the whole table
    values = grid.values[:, slice(kept[0], kept[-1] + 1) if together else kept]
    names = [names[j] for j in kept]
    return Table(values, names, labels=found, notes=blank_codes(values, names, notes, codes))


def blank_codes(
    values: Floats, names: Sequence[str], notes: Iterable[str], codes: Iterable[float]
) -> list[str]:
    """Turn the codes in `values` into gaps, in place, and bring the notes up to date."""

    def holding(code: float) -> tuple[NDArray[np.bool_], str]:
        # Not every pandas parses to the last bit.
        cells = (values >= code - abs(code) * 1e-15) & (values <= code + abs(code) * 1e-15)
        return cells, listed((names[j] for j in np.flatnonzero(cells.any(axis=0)).tolist()), 30)

    notes = [note for note in notes if not re.match(r"\S+" + _SUSPECTED, note)]
    for code in dict.fromkeys(codes):
        cells, columns = holding(code)
        values[cells] = np.nan
        if count := int(cells.sum()):
            cost = f"{count:,} cell{'s' * (count > 1)}"
            notes.append(f"{_signed(code)} was read as a gap in {cost} of {columns}.")
    return notes + [
        f"{_signed(code)}{_SUSPECTED}{holding(code)[1]}. It is still a number: "
        f"to make it a gap, pass missing={code:.15g}."
        for code in _suspected(values)
    ]


def _signed(code: float) -> str:
    return f"{code:.15g}".replace("-", "−")


def _suspected(values: Floats) -> list[float]:
    """Extremes that look typed, like −999 or −200, and lie apart from the rest of a column."""
    codes: dict[float, None] = {}
    for extreme in (np.fmin, np.fmax):
        for j, value in enumerate(extreme.reduce(values, initial=np.nan).tolist()):
            text = f"{value:.15g}"
            nines = re.fullmatch(r"-(0\.99+|9+\.9+|99+)|99+(\.9+)?|-?(7777+|8888+)", text)
            if float(text) in codes or not (nines or re.fullmatch(r"-[19]|-[1-9]00+", text)):
                continue
            column = values[:, j]
            rest = column[(column != value) & ~np.isnan(column)]
            if len(rest) < 2 or not (nines or np.count_nonzero(column == value) > 2):
                continue
            low, high = rest.min(), rest.max()
            apart = max(low - value, value - high) > (high - low) * (1 if len(rest) > 9 else 3)
            if (apart and abs(value) > 1) or (value < 0 <= low and (bool(nines) or high > 5)):
                codes[float(text)] = None
    return list(codes)
