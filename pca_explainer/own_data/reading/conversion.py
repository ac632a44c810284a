"""How a column's cells become numbers. The whole column decides what each kind of cell means."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...data.table import Floats
from .cells import DASHES, UNCALCULATED, Cell
from .column import Column

_UNDETECTED = re.compile(
    r"(?i)n\.?[dn]\.?|not detected|b\.?[dq]\.?l?\.?|(< ?|below )?(l?lo[dq]|m?dl)"
    r"|tr(ace)?\.?|nil|none"
)
_NO_ANSWER = re.compile(
    r"(?i)don.?t know|do not know|refuse|not applicable|n/a|no answer|missing|prefer not"
)
_SCALING_SIGNS = {"%", "‰", "¢"}
_ALSO_UNITS = {" b", " d", " s"}  # these flags may be billions, days or seconds
MANY_DASHES = 0.1  # of a column


@dataclass(frozen=True, eq=False)
class Conversion:
    """The numbers, and all that was done to get them. Rows are counted from 0."""

    values: Floats
    below: Any = ()  # the rows with cells such as <0.01, read as half of the limit
    above: Any = ()  # with cells such as >100, read as the limit
    ratings: Any = ()  # with cells such as "5 - Always"
    no_answers: Any = ()  # with cells such as "6 - Don't know", which became gaps
    zeros: Any = ()  # with words that were said to be 0
    unit: str = ""  # that every number has
    flags: Collection[str] = ()
    strays: Any = ()  # the rows whose words became gaps
    is_uncalculated: bool = False
    odd_unit: str = ""  # a cell that is in another unit than the rest
    in_doubt: int | None = None  # a row whose cell may be a gap or a 0


def convert(column: Column, gaps: Collection[str], zero: Collection[str]) -> Conversion:
    """gaps, zero: the words that are said to mean those."""
    if not column.cells:
        return Conversion(column.values)
    numbers = [cell for cell in column.cells if cell.text not in gaps and np.isfinite(cell.value)]
    unit = _shared_unit(numbers, column)
    unreadable = {cell.text for cell in _unreadable(numbers, column, unit)}

    def rows_of(kind: str) -> Any:
        return column.rows_where(lambda cell: cell.kind == kind and cell.text not in gaps)

    is_gap = column.rows_where(lambda cell: cell.text in gaps or _is_no_answer(cell))
    is_zero = column.rows_where(lambda cell: cell.text in zero)
    is_unreadable = column.rows_where(lambda cell: cell.text in unreadable)
    is_uncalculated = column.rows_where(lambda cell: cell.text == UNCALCULATED)

    values = np.where(rows_of("below"), column.values / 2, column.values)
    values[is_gap | is_unreadable] = np.nan
    values[is_zero] = 0
    flags = {cell.suffix.strip() for cell in column.cells if cell.is_flagged}
    odd_units = (cell.text for cell in numbers if cell.text in unreadable and _has_mark(cell))
    return Conversion(
        values,
        below=np.flatnonzero(rows_of("below") & ~is_zero),
        above=np.flatnonzero(rows_of("above")),
        ratings=np.flatnonzero(rows_of("rating") & ~is_gap),
        no_answers=np.flatnonzero(column.rows_where(_is_no_answer)),
        zeros=np.flatnonzero(is_zero),
        unit=unit.strip(),
        flags=sorted(flags - {unit.strip()}),
        strays=np.flatnonzero((rows_of("word") | is_unreadable) & ~is_zero & ~is_uncalculated),
        is_uncalculated=bool(is_uncalculated.any()),
        odd_unit=next(odd_units, ""),
        in_doubt=_gap_or_zero(column, values, settled={*gaps, *zero}),
    )


def says_undetected(text: str) -> bool:
    return _UNDETECTED.fullmatch(text) is not None


def says_no_answer(text: str) -> bool:
    return _NO_ANSWER.match(text) is not None


def _is_no_answer(cell: Cell) -> bool:
    """Such as "6 - Don't know"."""
    return cell.kind == "rating" and says_no_answer(cell.suffix)


def _has_mark(cell: Cell) -> bool:
    return bool(cell.suffix or cell.sign)


def _shared_unit(numbers: list[Cell], column: Column) -> str:
    """A suffix that every number has changes no number's size beside the others."""
    suffixes = {cell.suffix for cell in numbers if cell.kind != "rating"}
    if len(suffixes) != 1 or column.plain_values.any() or numbers[0].is_flagged:
        return ""
    (suffix,) = suffixes
    return suffix if suffix[:1] == " " or not suffix.isupper() else ""  # 2B is a class


def _unreadable(numbers: list[Cell], column: Column, unit: str) -> Iterator[Cell]:
    """Cells whose numbers cannot be taken as they stand, beside the column's others."""
    plain = column.plain_values
    signs = {cell.sign for cell in numbers if cell.value} | ({""} if plain.any() else set())
    currencies = signs - {""}
    signs_differ = len(currencies) > 1 or (len(signs) > 1 and not _SCALING_SIGNS.isdisjoint(signs))
    has_own_mark = len(plain) > 0 or any(cell.kind != "other mark" for cell in numbers)
    flags_are_units = _flags_are_units(numbers, plain)

    for cell in numbers:
        has_suffix = cell.suffix not in ("", unit) and cell.kind != "rating"
        has_other_unit = has_suffix and (not cell.is_flagged or flags_are_units)
        has_other_sign = bool(cell.sign) and signs_differ
        is_no_number = cell.kind == "other mark" and not has_own_mark  # such as a time, 18.30
        if has_other_unit or has_other_sign or is_no_number:
            yield cell


def _flags_are_units(numbers: list[Cell], plain: Floats) -> bool:
    """As in "30 s" beside "2 d", or "1.2 b" beside 900000000."""
    flagged = [cell for cell in numbers if cell.is_flagged]
    suffixes = {cell.suffix for cell in flagged}
    if not flagged or not suffixes <= _ALSO_UNITS:
        return False
    sizes = np.abs([*plain, *(cell.value for cell in numbers if not cell.suffix)])
    if not len(sizes):
        return len(suffixes) > 1
    return bool(0 < max(abs(cell.value) for cell in flagged) < 1e-4 * np.median(sizes))


def _gap_or_zero(column: Column, values: Floats, settled: Collection[str]) -> int | None:
    """The first row with a word such as ND, or with a dash where zeros are plainly lacking."""
    is_undetected = column.rows_where(
        lambda cell: cell.text not in settled and says_undetected(cell.text)
    )
    if is_undetected.any():
        return int(is_undetected.argmax())

    is_dash = column.rows_where(lambda cell: cell.text in DASHES and cell.text not in settled)
    held = values[~np.isnan(values)]
    if is_dash.sum() < max(3, MANY_DASHES * len(values)) or not len(held) or held.min() <= 0:
        return None
    comes_near_zero = held.min() == 1 or held.min() < 0.1 * np.median(held)
    return int(is_dash.argmax()) if comes_near_zero else None
