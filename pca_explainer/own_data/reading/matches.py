"""Rows that equal a statistic of the rows beside them, at a table's foot or at a group's end."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any, Literal, NamedTuple

import numpy as np

from ...data.table import Floats
from .coincidence import Judge, Statistics

# The greatest chance of so close a match that is still worth noticing.
UNNAMED = 1e-5
HINTED = 0.05

MOST_AT_FOOT = 12  # rows
MOST_HINTED = 300  # rows that are tried against every run of rows before them
GROUP_SIZES = (60, 3000)  # a group's summary is sought so far from its start: near, and then far
MOST_TOTALS_BETWEEN = 2  # two groups


class Names(NamedTuple):
    """What each row's name suggests."""

    is_total: Any  # it mentions a total or a mean
    is_statistic: Any  # it does, or is a name such as SD
    is_hinted: Any  # it does, or is blank where most are not


class Match(NamedTuple):
    row: int
    statistic: Literal["sum", "mean", "other"]
    size: int  # of the group that it describes
    chance: float  # of so close a match
    has_company: bool = False  # whether another statistic of that group stands beside it


def find_matches(values: Floats, names: Names, judge: Judge) -> list[Match]:
    """A summary over its group is one under it, in the table turned upside down."""
    last = len(values) - 1
    over = _under_groups(values[::-1], names.is_hinted[::-1], judge)
    return [
        *_at_foot(values, names, judge),
        *_under_groups(values, names.is_hinted, judge),
        *(match._replace(row=last - match.row) for match in over),
    ]


def _at_foot(values: Floats, names: Names, judge: Judge) -> list[Match]:
    """A run of rows that each describe all the rows above the run."""
    first = max(2, len(values) - MOST_AT_FOOT)
    for start, above in judge.statistics_above(values, first):
        foot = range(start, len(values))
        named = {row for row in foot if names.is_statistic[row]}
        proved = {match.row: match for match in _describing(values, foot, above, names, judge)}
        if not proved and start not in named:
            continue

        # An ordinary row can equal a median, an extreme or a count, so that is no proof by itself.
        equal = {row for row in foot if judge.is_plain_statistic(values[row], values[:start])}
        run = list(takewhile({*proved, *equal, *named}.__contains__, foot))
        if (proved.keys() | (equal & named)).intersection(run):
            differ = len(np.unique(np.nan_to_num(values[run]), axis=0)) > 1
            # Its name and its numbers agree, or else it stands beside a row that is proved.
            matches = [proved.get(row, Match(row, "other", start, chance=0)) for row in run]
            return [match._replace(has_company=differ) for match in matches]
    return []


def _describing(
    values: Floats, foot: range, above: Statistics, names: Names, judge: Judge
) -> Iterator[Match]:
    """The rows of the foot that are the sum, the mean or the spread of all those above it."""
    chances = judge.chances(values[foot.start :], above)
    for row, *of_row in zip(foot, *chances, strict=True):
        is_hinted = names.is_hinted[row] or names.is_statistic[row]
        if is_hinted and np.array_equal(values[row], above.total):
            yield Match(row, "sum", foot.start, of_row[0])
        elif min(of_row) < (HINTED if is_hinted else UNNAMED):
            statistic = ("sum", "mean", "other")[int(np.argmin(of_row))]
            yield Match(row, statistic, foot.start, min(of_row))  # type: ignore[arg-type]


def _under_groups(values: Floats, is_hinted: Any, judge: Judge) -> Iterator[Match]:
    start = 0
    while match := _end_of_group(values, is_hinted, start, judge):
        yield match
        start = match.row + 1

    whole_table = [len(values) - 1] if len(values) > GROUP_SIZES[-1] else []
    for row in [*np.flatnonzero(is_hinted)[:MOST_HINTED].tolist(), *whole_table]:
        chance, size = judge.chance_as_sum_before(values[: row + 1])
        if chance < (HINTED if is_hinted[row] else UNNAMED):
            yield Match(row, "sum", size, chance)


def _end_of_group(values: Floats, is_hinted: Any, start: int, judge: Judge) -> Match | None:
    """The summary of a group that starts here, or after a few totals of a higher level."""
    for size in GROUP_SIZES:
        for first in range(start, min(start + MOST_TOTALS_BETWEEN + 1, len(values) - 2)):
            group = slice(first, first + size)
            as_sum, as_mean = judge.chances_from_first(values[group])
            chances = np.minimum(as_sum, as_mean)
            # A table that has one summary is likely to have another.
            is_match = chances < np.where(is_hinted[group], HINTED, UNNAMED * (100 if start else 1))
            if is_match.any():
                count = int(is_match.argmax())
                is_sum = as_sum[count] <= as_mean[count]
                return Match(first + count, "sum" if is_sum else "mean", count, chances[count])
    return None
