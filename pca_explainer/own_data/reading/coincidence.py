"""Whether a row equals a sum or a mean of other rows more closely than chance would allow.

In one column, the chance of a match is the width of the last digit over the column's spread. The
columns' chances are multiplied. So each column's spread is only what the columns before it leave
unexplained: one that follows from them matches whenever they do, and is no further evidence.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ...data.table import Floats

HALF = 0.51  # of a last digit, with room for round-off
ROUNDED_PARTS = 0.6  # of a last digit, times √k: two standard deviations of k roundings
WAYS_TO_CHOOSE = 100  # the columns that add up, if not all do

MOST_DECIMALS = 9
SAMPLE = 2000  # rows, to learn each column's spread and last digit from
MOST_ROWS_BACK = 3000


class Statistics(NamedTuple):
    """Of a run of rows, for each column. With several runs, each field has a row for each."""

    filled: Floats  # how many cells are
    nonzero: Floats
    total: Floats
    squares: Floats  # about the mean

    @property
    def mean(self) -> Floats:
        return self.total / np.maximum(self.filled, 1)

    def variance(self, lost_degrees: int) -> Floats:
        return self.squares / np.maximum(self.filled - lost_degrees, 1)


def last_digits(values: Floats) -> Floats:
    """What each number's last digit is worth: 0.01 for 4.25, and 1 for 300."""
    worth = np.full(values.shape, 10.0**-MOST_DECIMALS)
    for decimals in reversed(range(MOST_DECIMALS)):
        is_round = abs(values.round(decimals) - values) <= 1e-13 * abs(values)
        worth[is_round] = 10.0**-decimals
    return worth


def _running(values: Floats, centre: Floats) -> Statistics:
    """Of the first row, the first two, and so on. Measuring from `centre` keeps the digits."""
    count = np.cumsum(~np.isnan(values), axis=0, dtype=float)
    deviations = np.nan_to_num(values - centre)
    deviation = deviations.cumsum(axis=0)
    return Statistics(
        count,
        nonzero=np.cumsum(abs(values) > 0, axis=0, dtype=float),
        total=np.nan_to_num(values).cumsum(axis=0),
        squares=(deviations**2).cumsum(axis=0) - deviation**2 / np.maximum(count, 1),
    )


def _of_all(values: Floats) -> Statistics:
    fields = []
    for column in values.T:
        held = column[~np.isnan(column)] if np.isnan(column.sum()) else column
        total = held.sum()
        deviations = held - total / max(len(held), 1)
        fields.append((len(held), np.count_nonzero(held), total, deviations @ deviations))
    return Statistics(*np.array(fields, float).T)


def _with_row(above: Statistics, row: Floats) -> Statistics:
    """Welford's step."""
    is_filled = ~np.isnan(row)
    count = above.filled + is_filled
    deviation = np.nan_to_num(row - above.mean)
    squares = above.squares + deviation**2 * above.filled / np.maximum(count, 1)
    nonzero = above.nonzero + (abs(row) > 0)
    return Statistics(count, nonzero, above.total + np.nan_to_num(row), squares)


def _unexplained_spreads(values: Floats) -> Floats:
    """For each column, the distance between its quartiles once those before it are allowed for."""
    basis, triangle = np.linalg.qr(values - values.mean(axis=0))
    lower, upper = np.percentile(basis * np.diagonal(triangle), [25, 75], axis=0)
    return np.pad(upper - lower, (0, values.shape[1] - len(lower)))


class Judge:
    """Knows how widely each of a table's columns varies, and to what digit it is written."""

    def __init__(self, values: Floats) -> None:
        sample = values[:: len(values) // SAMPLE + 1]
        held = [column[~np.isnan(column)] for column in sample.T]
        held = [column if len(column) else np.zeros(1) for column in held]
        lower, self.centre, upper = np.transpose([np.percentile(x, [25, 50, 75]) for x in held])
        self.step = np.array([np.sort(last_digits(x))[len(x) // 4] for x in held])
        unexplained = _unexplained_spreads(np.where(np.isnan(sample), self.centre, sample))
        self.spread = np.maximum(np.minimum(upper - lower, unexplained), self.step)
        # A counter may run on through a summary row.
        self.counts_rows = (np.diff(values[:SAMPLE], axis=0) == 1).all(axis=0)

    def statistics_above(self, values: Floats, first: int) -> Iterator[tuple[int, Statistics]]:
        """Each row from `first` on, with the statistics of all the rows above it."""
        above = _of_all(values[:first])
        for row in range(first, len(values)):
            yield row, above
            above = _with_row(above, values[row])

    def chances(self, rows: Floats, of: Statistics) -> tuple[Any, Any, Any]:
        """For each row, as the sum, as the mean, and as a measure of the spread."""
        variances = [of.variance(1), of.variance(0)]
        of_the_mean = of.variance(1) / np.maximum(of.filled, 1)
        spreads = np.array([*variances, *np.sqrt([*variances, of_the_mean])])
        as_spread = self._chance_as(spreads[:, np.newaxis], rows, of).min(axis=0)
        return self._chance_as_sum(rows, of), self._chance_as(of.mean, rows, of), as_spread

    def is_plain_statistic(self, row: Floats, above: Floats) -> bool:
        """Whether it is the count, an extreme, the median or a quartile, in all its columns."""
        used = ~np.isnan(row) & ~np.isnan(above).all(axis=0) & ~self.counts_rows
        if not used.any():
            return False
        quantiles = np.nanpercentile(above[:, used], [0, 25, 50, 75, 100], axis=0)
        counts = (~np.isnan(above[:, used])).sum(axis=0)
        slack = np.minimum(last_digits(row), self.step)[used] * HALF
        return bool((abs(np.vstack([quantiles, counts]) - row[used]) <= slack).all(axis=1).any())

    def chances_from_first(self, values: Floats) -> tuple[Any, Any]:
        """For each row, as the sum of all those before it, and as their mean."""
        before = _running(values[:-1], self.centre)
        as_sum = self._chance_as_sum(values[1:], before)
        # Each row has a new try at the mean, whereas a sum soon outgrows them all.
        as_mean = self._chance_as(before.mean, values[1:], before) * len(values)
        return np.append(1, as_sum), np.append(1, as_mean)

    def chance_as_sum_before(self, values: Floats) -> tuple[float, int]:
        """For the last row, as the sum of a run that ends just before it; and that run's length."""
        row = values[-1]
        if len(values) < 3:
            return 1, 0
        runs = _running(values[-2::-1][:MOST_ROWS_BACK], self.centre)
        chances = self._chance_as_sum(row, runs) * 10  # several runs are near in size
        best = float(chances.min()), int(chances.argmin()) + 1
        if len(values) > MOST_ROWS_BACK:
            of_all = float(self._chance_as_sum(row, _of_all(values[:-1]))), len(values) - 1
            best = min(best, of_all)
        return best

    def _spread_within(self, of: Statistics) -> Floats:
        """Neighbouring rows may be much closer than the table's are, as in a trend."""
        quartiles_apart = 1.35 * np.sqrt(np.maximum(of.variance(1), 0))
        return np.clip(quartiles_apart, self.step, self.spread)

    def _chance_as_sum(self, rows: Floats, of: Statistics) -> Any:
        """Half of the columns must add up, since the others may hold rates."""
        scatter = np.sqrt(np.maximum(of.filled, 1))
        miss = abs(rows - of.total)
        rounding = np.minimum(self.step * (HALF + ROUNDED_PARTS * scatter), 0.01 * abs(rows))
        adds_up = (miss <= rounding + 1e-12 * abs(rows)) & (rows != 0)
        compared = (abs(rows) > 0) & ~self.counts_rows
        is_enough = 2 * adds_up.sum(axis=-1) >= np.maximum(compared.sum(axis=-1), 1)
        if not is_enough.any():
            return np.ones(is_enough.shape)

        is_evidence = adds_up & (of.nonzero > 1)
        chances = np.maximum(self.step, 2 * miss) / (self._spread_within(of) * scatter)
        chance = np.where(is_evidence, np.minimum(chances, 1), 1).prod(axis=-1)
        ways_to_choose_columns = np.where((compared & ~adds_up).any(axis=-1), WAYS_TO_CHOOSE, 1)
        # By Chebyshev, an ordinary row is k times the usual size with a chance of at most 1/k².
        usual_size = np.sqrt(of.mean**2 + np.maximum(of.variance(0), 0)) + self.step
        k = np.where(is_evidence, abs(rows) / usual_size, 1).max(axis=-1).clip(min=1)
        return np.where(is_enough, chance * ways_to_choose_columns / k**2, 1)

    def _chance_as(self, statistic: Floats, rows: Floats, of: Statistics) -> Any:
        """Every column must match, to the row's own last digit, or else add up."""
        miss = abs(rows - statistic)
        slack = 0.1 * self.step + 1e-12 * abs(rows)
        is_excused = np.isnan(rows) | self.counts_rows | (abs(rows - of.total) <= slack)
        if not ((miss <= HALF + slack) | is_excused).all(axis=-1).any():  # even to a whole number
            return np.ones(miss.shape[:-1])

        own_digit = last_digits(rows)
        matches = miss <= HALF * own_digit + slack
        varies = of.squares > 0.1 * self.step**2
        chances = np.maximum(np.minimum(own_digit, self.step), 2 * miss) / self._spread_within(of)
        chance = np.where(matches & varies, np.minimum(chances, 1), 1).prod(axis=-1)
        return np.where((matches | is_excused).all(axis=-1), chance, 1)
