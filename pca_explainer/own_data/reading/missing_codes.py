"""Numbers that may stand for a gap, such as −999, or 99 among ratings.

A code is *plain* if it leaves one sensible reading. Any other that stands apart is asked about.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ...data.table import Floats

# What people and programs write for a gap. The second kind are everyday numbers too.
_CODE = re.compile(
    r"-9(\.9+)?|-?99+(\.9+)?|-[1-9]00+|-?(99+[78]|777+|888+)|-999\.25|-3276[78]|65535"
)
_EVERYDAY_CODE = re.compile(r"[89]|9\.99+|-0\.99+|-[178]|-?(9[78]|77|88)")
_THREE_NINES = re.compile(r"-(9\.?){3,}(25)?|999+(\.9)?")
RECURS = 3  # times
MOST_CODES = 4  # at each end of a column
FAR_ABOVE = 10  # times the range of the rest, since real values have long tails upwards


class Suspect(NamedTuple):
    """A number that looks like a code, and stands apart from the rest of its column."""

    code: float
    is_plain: bool


def holds(values: Floats, code: float) -> Any:
    """For each value, whether it is that code."""
    slack = abs(code) * 1e-15  # pandas may miss the last bit
    return (values >= code - slack) & (values <= code + slack)


def suspects_in(column: Floats) -> list[Suspect]:
    """By the evidence of this column alone."""
    codes = [*_codes_at_end(column, np.fmin), *_codes_at_end(column, np.fmax)]
    if not codes:
        return []
    rest = np.sort(column[~np.isnan(column) & ~np.isin(column, codes)])
    if not len(rest):
        return [Suspect(code, True) for code in codes if code <= -999]

    suspects = []
    for code in sorted(codes, key=abs):  # outwards, since 97, 98 and 99 may only top a real range
        count = int(np.count_nonzero(column == code))
        if _stands_apart(code, count, rest):
            suspects.append(Suspect(float(_written(code)), _is_plain(code, count, rest)))
        else:
            rest = np.sort(np.append(rest, [code] * count))
    return suspects


def looks_like_a_code(value: float) -> bool:
    """And is no everyday number."""
    return _CODE.fullmatch(_written(value)) is not None


def _written(value: float) -> str:
    return f"{value:.15g}"


def _codes_at_end(column: Floats, extreme: np.ufunc) -> Iterator[float]:
    """From one end inwards, since a survey may have 97, 98 and 99."""
    for _ in range(MOST_CODES):
        value = float(extreme.reduce(column, initial=0))
        if not looks_like_a_code(value) and not _EVERYDAY_CODE.fullmatch(_written(value)):
            return
        yield value
        column = column[column != value]


def _distance(code: float, rest: Floats) -> float:
    return float(max(rest[0] - code, code - rest[-1]))


def _stands_apart(code: float, count: int, rest: Floats) -> bool:
    """rest: the column's other numbers, in order."""
    if code in (8, 9):  # counts reach these too, but their top step is seldom in much use
        stops_short = rest[-1] <= 5 or (code == 9 and rest[0] == 1 and rest[-1] <= 7)
        is_no_tail = count >= RECURS or np.sum(rest == rest[-1]) > max(RECURS**2, len(rest) / 10)
        return bool(_is_rating(rest) and stops_short and is_no_tail)
    if code > 0 and _is_rating(rest):
        return True
    if not looks_like_a_code(code) and count < RECURS:
        return False
    if code == -1:  # it may be the next step below 0, as in a score or a design's −1, 0, 1
        return bool(rest[0] >= 0 and rest[-1] > 2 and count > RECURS * np.sum(rest == 0))
    if code < 0 <= rest[0] or _distance(code, rest) > np.ptp(rest):
        return True
    return count >= RECURS and _distance(code, rest) > RECURS * np.diff(rest).max(initial=0)


def _is_plain(code: float, count: int, rest: Floats) -> bool:
    if code > 50 and _is_rating(rest):
        return True
    has_three_nines = _THREE_NINES.fullmatch(_written(code)) is not None
    spread = float(np.ptp(rest))
    if code > 0:
        return has_three_nines and _distance(code, rest) > FAR_ABOVE * spread > 0
    is_far = _distance(code, rest) > spread
    if has_three_nines:
        return is_far or (code <= -999 and rest[0] >= 0)
    # −100 may be a total loss in per cent, and one round number may be just that.
    return is_far and bool((code == -99 and rest[0] >= 0) or (code <= -200 and count >= RECURS))


def _is_rating(values: Floats) -> bool:
    """A few whole steps, all in use, and the top one well used. Counts tail off instead."""
    steps, counts = np.unique(values, return_counts=True)
    is_scale = 1 < len(steps) <= 11 and 0 <= steps[0] <= 1 and (np.diff(steps) == 1).all()
    return bool(is_scale and counts[-1] >= max(RECURS, 0.03 * len(values)))
