"""Reading a user's own table, as it was really saved."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any, Literal, TypeAlias

from ...data.table import Table, look_up_columns
from . import notes
from .errors import ReadError, ask
from .find_layout import Settings, row_settings
from .meanings import CODES_ARE_BY_COLUMN, Meanings, codes_in, texts_in
from .plan import Plan, table_of
from .reading import Reading, all_questions, read
from .source import FileLike, open_grid

Values: TypeAlias = float | str | Iterable[float | str]


def read_table(
    source: FileLike,
    *,
    missing: Values = (),
    real: Values | Mapping[str, Values] = (),
    codes: Mapping[str, Values] | None = None,
    zero: str | Iterable[str] = (),
    sep: str | None = None,
    decimal: str | None = None,
    header: Literal["auto"] | int | Sequence[int] | None = "auto",
    sheet: str | int | None = None,
    encoding: str | None = None,
    labels: str | Iterable[str] = (),
    numbers: str | Iterable[str] = (),
    last_row: int | None = None,
    keep_rows: bool | int | Iterable[int] = (),
    skip_rows: int | Iterable[int] = (),
    transpose: bool = False,
) -> Table:
    """Read delimited text or an xlsx workbook. The table's `notes` say what was decided.

    source: a path, a file's bytes, or a file that was opened with "rb".
    missing: numbers or words that stand for a gap, besides blanks, NA, ? and the like.
    real: numbers that look like codes for a gap, but are real; or a column's name -> its own.
    codes: a column's name -> the numbers or words that stand for a gap in it alone.
    zero: words that stand for 0, such as "-".
    sep: the character between cells; " " for any run of spaces, "  " for two or more.
    header: None or False, True for the table's first row, or its line numbers, counted from 1.
    sheet: a worksheet's name, or its position counted from 1.
    labels, numbers: the names of columns to keep as labels, or to analyse, whatever they hold.
    last_row: the number of the table's last line.
    keep_rows: the numbers of lines that are observations, whatever they look like; True for all.
    skip_rows: the numbers of lines that are not.
    transpose: whether each column of the file is an observation.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    if last_row is not None and not (isinstance(last_row, Integral) and last_row > 0):
        raise ValueError(f"last_row must be a line number from 1 up, not {last_row!r}.")
    gaps = codes_in(missing)
    rows = row_settings(keep_rows, skip_rows)
    settings = Settings(_header(header), last_row, decimal, transpose, gaps.words, *rows)
    reading = read(open_grid(source, sheet, sep, encoding), settings)

    real_by_name = real if isinstance(real, Mapping) else dict.fromkeys(reading.columns, real)
    if not isinstance(codes or {}, Mapping):
        raise ValueError(CODES_ARE_BY_COLUMN)
    look_up_columns([*real_by_name, *(codes or {})], reading.columns)
    meanings = Meanings(
        missing=gaps,
        zero=codes_in(zero).words,
        own_missing={name: codes_in(each) for name, each in (codes or {}).items()},
        real={name: codes_in(each) for name, each in real_by_name.items() if each != ()},
    )
    return as_planned(reading, meanings, texts_in(labels), texts_in(numbers))


def as_planned(
    reading: Reading, meanings: Meanings, labels: Sequence[str] = (), numbers: Sequence[str] = ()
) -> Table:
    """The table, with its notes. labels, numbers: the columns whose roles are overruled."""
    look_up_columns([*labels, *numbers], reading.columns)
    if both := [name for name in labels if name in numbers]:
        raise ValueError(f"{both[0]!r} is in both labels= and numbers=. Choose one.")

    plans = reading.plans(meanings)
    filled = [_overruled(plan, labels, numbers) for plan in plans if not plan.is_empty]
    measured = [plan for plan in filled if plan.label_because is None]
    labelled = [plan for plan in filled if plan.label_because is not None]
    ask(all_questions(reading, plans, measured))
    if not measured:
        raise ReadError("There is no numeric column to analyse.", "See sep=, header= and numbers=.")

    table = table_of(measured, reading.typed(plan.name for plan in labelled))
    said = [
        *notes.notes_on_file(reading),
        *notes.notes_on_empty(plans, reading),
        *_notes_on_columns(measured, labelled, reading),
    ]
    table.has_names = any(reading.layout.names)
    table.notes = tuple(map(str, said))
    return table


def _overruled(plan: Plan, labels: Collection[str], numbers: Collection[str]) -> Plan:
    if plan.name in labels:
        return replace(plan, label_because="given")
    if plan.name in numbers:
        return replace(plan, label_because=None)
    return plan


def _notes_on_columns(
    measured: list[Plan], labelled: list[Plan], reading: Reading
) -> Iterator[notes.Note]:
    for reason, plans in notes.labels_by_reason(labelled).items():
        yield notes.note_on_labels(reason, plans)
    yield from notes.notes_on_values(measured, reading)
    yield from notes.notes_on_strays(measured, reading)
    for found in (False, True):
        for code, plans in notes.plans_by_code(measured, found).items():
            yield notes.note_on_code(code, plans, found)


def _header(header: Any) -> Any:
    """As `Settings` has it."""
    if header is None or header is False:
        return []
    lines = texts_in(header)
    if header is True or lines == ["auto"]:
        return header
    if not lines or not all(re.fullmatch(r"[1-9]\d*", line) for line in lines):
        raise ValueError("header must be 'auto', None, True, or line numbers from header=1 up.")
    return sorted(set(map(int, lines)))
