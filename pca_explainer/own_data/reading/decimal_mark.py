"""Whether a file's decimal mark is a point or a comma. Only a cell like 1.234 can be either."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from .cells import OTHER_MARK, read_cell
from .errors import Question

MARKS = {".": "point", ",": "comma"}
_THREE_DIGITS = re.compile(r"-?[1-9]\d\d")
OUT_OF_SCALE = 100  # times the column's largest other number


class Evidence(NamedTuple):
    """What some cells say."""

    for_point: int  # the number of cells that can only be read with it
    for_comma: int
    either: list[str]  # those that read differently with each

    @property
    def is_settled(self) -> bool:
        return self.for_point != self.for_comma

    def likeliest(self, sep: str) -> str:
        if self.is_settled:
            return "." if self.for_point > self.for_comma else ","
        has_commas = any("," in cell for cell in self.either)
        return "," if has_commas and sep == ";" else "."


def evidence_in(cells: Iterable[object]) -> Evidence:
    """Only text counts, since a worksheet's own numbers have no mark."""
    needed = dict.fromkeys(MARKS, 0)
    either = []
    for text in cells:
        if not isinstance(text, str) or ("." not in text and "," not in text):
            continue
        with_point = read_cell(text.strip(), ".")
        with_comma = read_cell(text.strip(), ",")
        if with_comma.kind == "other mark":
            needed["."] += 1
        elif with_point.kind == "other mark":
            needed[","] += 1
        elif abs(with_point.value - with_comma.value) > 0:
            either.append(text.strip())
    return Evidence(needed["."], needed[","], either)


def doubt_in(cells: Sequence[str], decimal: str, is_settled: bool, name: str) -> Question | None:
    """A question, if a column speaks against the mark that it is about to be read with.

    cells: the column's, as typed.
    is_settled: whether other cells of the file need that mark.
    """
    distinct = list(dict.fromkeys(cells))
    evidence = evidence_in(distinct)
    as_decimals = [cell for cell in evidence.either if decimal in cell]
    as_thousands = [cell for cell in evidence.either if decimal not in cell]

    has_hundreds = any(map(_THREE_DIGITS.fullmatch, distinct))  # 1.234 beside 987
    are_round = len(as_decimals) > 2 and all(cell.endswith("00") for cell in as_decimals)  # 32.500
    if as_decimals and not is_settled and (has_hundreds or are_round):
        return _which_mark(as_decimals[0], name)
    needs_other_mark = evidence.for_point if decimal == "," else evidence.for_comma
    if as_thousands and (needs_other_mark or _are_out_of_scale(as_thousands, distinct, decimal)):
        return _which_mark(as_thousands[0], name)
    return None


def _are_out_of_scale(thousands: list[str], cells: list[str], decimal: str) -> bool:
    """As 13.200 would be, for 13,200, among 10,5 and 8,1."""
    rest = set(cells) - set(thousands)
    sizes = np.abs([read_cell(cell, decimal).value for cell in rest])
    least = min(abs(read_cell(cell, decimal).value) for cell in thousands)
    has_decimals = any(decimal in cell for cell in rest)
    return has_decimals and least > OUT_OF_SCALE * np.fmax.reduce(sizes)


def _which_mark(cell: str, name: str) -> Question:
    mark = "." if "." in cell else ","
    small = read_cell(cell, mark).value
    large = read_cell(cell, OTHER_MARK[mark]).value
    return Question(
        f"In the column {name!r}, does {cell!r} mean about {small:.0f} or {large:.0f}? "
        "If the file mixes two ways of writing numbers, correct it first.",
        {
            f"The decimal mark is a {MARKS[mark]}": ("decimal", mark),
            f"A {MARKS[mark]} separates thousands": ("decimal", OTHER_MARK[mark]),
        },
    )
