"""Delimited text to a Table: the layout says where to look, and pandas parses."""

import csv
import io
import os
import re
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, compress, pairwise, starmap
from typing import Any

import numpy as np
import pandas as pd

from .cells import AMBIGUOUS, GAPS, decimal_mark, is_number, number, quoted, tidy
from .columns import Grid, make_table, unique_names
from .layout import (
    SEPARATORS,
    SPACES,
    WIDE_SPACES,
    Layout,
    Shape,
    find_layout,
    find_separator,
    rows,
    sample_lines,
    split,
    with_tabs,
)
from .table import Table, listed

MOST_CELLS = 25_000_000
_BLOCK_BYTES = 4_000_000  # a stray word then slows only its own block
_OLD_PANDAS = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)


@dataclass(frozen=True)
class Options:
    """The keywords of read_table, checked. None leaves the choice to the reader."""

    sep: str | None
    decimal: str | None
    header: bool | list[int] | None
    missing: list[str]
    labels: list[str]
    numbers: list[str]


def check_cells(count: int) -> None:
    if count > MOST_CELLS:
        raise ValueError(
            f"The table has {count:,} cells or more, and the limit is {MOST_CELLS:,}. "
            "Keep fewer rows or columns."
        )


def decimal_of(cells: list[str], given: str | None, likely: str) -> tuple[str, str]:
    """The decimal mark, and a note on it."""
    mark = given or decimal_mark(cells)
    unsure = next((cell for cell in cells if AMBIGUOUS.fullmatch(cell) and is_number(cell)), "")
    doubt, mark = unsure and not mark, mark or (likely if "," in unsure else ".")
    note = f"The decimal mark is a {'point' if mark == '.' else 'comma'}."
    if doubt:
        note += (
            f" That is a guess, as the mark in {quoted(unsure)} could be a decimal mark or separate"
            f" thousands. It was read as {number(unsure, mark):.15g}: if that is wrong, pass"
            f" decimal={',' if mark == '.' else '.'!r}."
        )
    return mark, note


def read_text(text: bytes, options: Options, notes: list[str], unit: str = "line") -> Table:
    """`text` is UTF-8. A worksheet's `unit` is "row", and its separator is our own."""
    if b"\r" in text and re.search(rb"\r(?!\n)", text):
        text = re.sub(rb"\r*\n|\r", b"\n", text)
    sep = options.sep
    if hint := re.match(rb'"?sep=([ -~\t])"?[,;]*(?=\r?\n)', text):  # a first line for Excel
        sep, text = sep or hint[1].decode(), text[hint.end() :]
    if not (lines := sample_lines(text)):
        raise ValueError("The file is empty, or holds only comments.")
    sep = sep or find_separator(lines)
    separator = f"Columns are separated by {SEPARATORS.get(sep, repr(sep))}"
    separator += "." if options.sep else " (sep= changes that)."
    if sep == WIDE_SPACES:
        text, lines, sep = with_tabs(text), [with_tabs(line) for line in lines], "\t"
    try:
        shape = Shape(lines, sep)
        layout = find_layout(text, shape, options.header, unit)
        cells = [cell for row in layout.sample for cell in row][:20_000]
        decimal, note = decimal_of(cells, options.decimal, "," if sep == ";" else ".")
        notes = [*notes, *([separator, note] if unit == "line" else []), *layout.notes]
        text = _without_comments(text[: layout.end], layout, shape, notes)
        given = [" ".join(tidy(name).split()) for name in layout.names]

        # pandas would lose the zeros of 007, so ask for the text of likely labels.
        sample = list(zip(*layout.sample, strict=True))
        coded = {j for j in shape.numeric if sample and _is_coded(sample[j])}
        as_text = coded | (set(range(shape.width)) - set(shape.numeric))
        as_text |= {j for j, name in enumerate(unique_names(given)) if name in options.labels}
        count = text.count(b"\n", layout.first.start) + (not text.endswith(b"\n"))
        check_cells(count * len(given))
        codes = {word: number(word, "." if "," not in word else ",") for word in options.missing}
        grid = Grid(
            np.empty((count, len(given)), order="F"),
            np.arange(count) + layout.first.line,
            unit,
            decimal,
            options.decimal is not None,
            GAPS | {word for word, code in codes.items() if code is None},
        )
        try:
            _fill(grid, _blocks(text, layout, sep, grid, as_text), as_text)
        except (csv.Error, pd.errors.ParserError):  # a long row, or a block cut inside a cell
            width = _widest(text, layout, sep)
            body, size = text[layout.first.start :], max(_BLOCK_BYTES // 4 // width, 250)
            with _parser(body, sep, grid, as_text, width, size) as blocks:
                _fill(grid, blocks, as_text)
    except (csv.Error, pd.errors.ParserError) as error:
        raise ValueError(
            'The text cannot be cut into cells. Look for a quotation mark (") that is never '
            f"closed, or pass sep=. The parser said: {str(error).strip()}"
        ) from None
    _check_rows(text, layout, sep, grid, notes)
    del text
    return make_table(
        grid,
        given,
        notes,
        labels=options.labels,
        numbers=options.numbers,
        coded=coded,
        codes=[code for code in codes.values() if code is not None],
    )


def _is_coded(cells: tuple[str, ...]) -> bool:
    zeros = any(len(cell) > 2 and cell[0] == "0" and cell.isdigit() for cell in cells)
    return zeros and all(cell.isdigit() or cell in GAPS for cell in cells)


def _without_comments(text: bytes, layout: Layout, shape: Shape, notes: list[str]) -> bytes:
    """Blank the comments among the rows, so that the lines keep their numbers."""
    start, comments = layout.first.start, []

    def blank(line: re.Match[bytes]) -> bytes:
        cells = split(line[0], shape.sep)
        if line.start() < start or not shape.is_comment(cells) or cells[0] in GAPS:
            return line[0]
        comments.append(quoted(line[0].decode().strip()))
        return b"\n"

    if text.find(b"#", start) >= 0:
        text = re.sub(rb"\n#.*", blank, text)
    if comments:
        notes.append(f"There are comments among the rows: {listed(comments, 4)}.")
    return text


def _parser(text: bytes, sep: str, grid: Grid, as_text: set[int], width: int, size: int) -> Any:
    """pandas' reader of `size` rows at a time."""
    # Before 3.1 the default parser counts leading zeros among the 17 digits that it keeps.
    lossy = _OLD_PANDAS and re.search(re.escape(grid.decimal).encode() + rb"0\d{15}", text)
    precision: dict[str, Any] = {"float_precision": "legacy"} if lossy else {}
    return pd.read_csv(
        io.BytesIO(text),
        sep=r"\s+" if sep == SPACES else sep,
        decimal=grid.decimal,
        header=None,
        names=range(width + 1),  # without a spare column, a long row may be cut short silently
        index_col=False,
        dtype=dict.fromkeys(as_text, object) or None,
        na_values=list(grid.gaps),
        keep_default_na=False,
        skipinitialspace=b" " in text,
        skip_blank_lines=False,
        low_memory=False,
        chunksize=size,
        **precision,
    )


def _blocks(
    text: bytes, layout: Layout, sep: str, grid: Grid, as_text: set[int]
) -> Iterator[pd.DataFrame]:
    """The rows in order, parsed a few blocks ahead on several cores."""
    (count, width), cuts = grid.values.shape, [layout.first.start]
    size = max(_BLOCK_BYTES, 250 * len(text) // count)
    while cuts[-1] < len(text):
        cuts.append(text.find(b"\n", cuts[-1] + size) + 1 or len(text))

    def parse(start: int, end: int) -> list[pd.DataFrame]:
        block = text[start:end]
        if len(next(rows(block, sep, blank=True)).cells) > width + 1:
            raise pd.errors.ParserError  # pandas never checks the first row
        with _parser(block, sep, grid, as_text, width, count) as blocks:
            return list(blocks)

    cores = min(os.cpu_count() or 1, 4, len(cuts) - 1)
    if cores == 1:  # a browser has no threads
        yield from chain.from_iterable(starmap(parse, pairwise(cuts)))
        return
    with ThreadPoolExecutor(cores) as pool:
        ahead: deque[Future[list[pd.DataFrame]]] = deque()
        for cut in pairwise(cuts):
            ahead.append(pool.submit(parse, *cut))
            if len(ahead) > cores:
                yield from ahead.popleft().result()
        while ahead:
            yield from ahead.popleft().result()


def _fill(grid: Grid, blocks: Iterable[pd.DataFrame], as_text: set[int]) -> None:
    done = 0
    grid.text.clear()
    for block in blocks:
        for j, (_, cells) in enumerate(block.items()):
            if j < grid.values.shape[1]:
                grid.fill(j, done, cells, keep_text=j in as_text)
            elif cells.count() and cells.dropna().astype(str).str.strip().any():
                raise pd.errors.ParserError("A row has too many cells.")
        done += len(block)
    grid.keep(slice(done))


def _widest(text: bytes, layout: Layout, sep: str) -> int:
    """The length of the longest row, provided that its extra cells are empty."""
    widest = width = len(layout.names)
    for row in rows(text, sep, layout.first.start, layout.first.line, blank=True):
        if any(row.cells[width:]):
            raise ValueError(
                f"Line {row.line} has {len(row.cells)} cells, but the table has {width} columns: "
                f"{quoted(sep.join(row.cells))}. Put quotation marks round a cell that holds the "
                "separator, keep to one table per file, or pass sep= or header=."
            )
        widest = max(widest, len(row.cells))
    check_cells(widest * text.count(b"\n"))
    return widest


def _check_rows(text: bytes, layout: Layout, sep: str, grid: Grid, notes: list[str]) -> None:
    """Drop blank rows and further headers, and name the rows that pandas mended unasked."""
    n, width = grid.values.shape
    breaks = np.zeros(n, dtype=np.int64)
    for cells in grid.text.values():
        if "\n" in "".join(cells):
            breaks += [cell.count("\n") for cell in cells]
    if breaks.any():
        grid.lines = grid.lines + breaks.cumsum() - breaks
        notes.append(
            f"A quoted cell runs over several lines from {grid.where(np.flatnonzero(breaks))}. "
            "If it has swallowed rows, remove the stray quotation mark."
        )
    # Only a row that does not end in a number can be blank, short or a header.
    suspects = np.flatnonzero(np.isnan(grid.values[:, -1]) & (breaks == 0))
    if width - 1 in grid.text:
        suspects = suspects[~grid.text[width - 1][suspects].astype(bool)]
    blank, short = [], []
    if len(suspects):
        wanted = np.isin(np.arange(1, grid.lines[-1] + 1), grid.lines[suspects]).tolist()
        for row, line in zip(suspects.tolist(), compress(io.BytesIO(text), wanted), strict=False):
            if not line.strip(b'" \t\r\n' + sep.encode()):
                blank.append(row)
            elif sep == SPACES or b'"' in line or line.count(sep.encode()) < width - 1:
                named = len(layout.names) - (not layout.names[-1] and any(layout.names))
                short += [row] * (len(split(line, sep)) < named)

    keep = np.ones(n, dtype=bool)
    keep[blank] = False
    numeric = [j for j in grid.text if 2 * len(grid.words(j)) < n - len(blank)]
    wordy = np.zeros(n, dtype=np.int64)
    for j in numeric:
        wordy[grid.words(j)] += 1
    for row in np.flatnonzero(wordy).tolist():
        words = {j: grid.text[j][row] for j in numeric}
        if all(word == layout.names[j] for j, word in words.items()):
            keep[row] = False
            notes.append(f"The header is repeated in {grid.where([row])}, which was set aside.")
        elif (
            len(set(words.values()) - {""}) > 1
            and np.isnan(grid.values[row]).all()
            and not keep[max(row - 2, 0) : row].all()
        ):
            keep[row - (not keep[row - 2]) :] = False
            notes.append(
                f"A second table seems to start at {grid.where([row])}, and was set aside from "
                f"there to the end. To read it instead, pass header={grid.lines[row]}."
            )
            break
    if short := [row for row in short if keep[row]]:
        notes.append(
            f"There are too few cells in {grid.where(short)}. The last columns were left as gaps, "
            "so check that no value has slipped into the wrong column."
        )
    if blank:
        notes.append(f"Set aside as blank or comments: {grid.where(blank)}.")
    if not keep.all():
        grid.keep(keep)
