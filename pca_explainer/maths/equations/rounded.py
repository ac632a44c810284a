"""Relations that hold up to the rounding of the table's decimals."""

from bisect import bisect_left

import numpy as np

from ...data.table import Floats
from ..precision.compressed import Compressed
from .decimal_step import MOST_DIGITS, decimal_step
from .equation import Dependence, as_dependence, is_whole, term_sizes
from .regression import regress, residual_ratio
from .shorten import shorten
from .tidy import WholeLimits, decimal_versions, roundest, whole_versions

ROUNDING_DEVIATION = 0.42  # in steps: rounding gives 0.29, and a small sample can show more
WHOLE_LIMITS = WholeLimits(largest=100, smallest=12, tolerance=0.45)
TIDYING_COST = 1.5  # a tidier version may multiply the residual by this
NEARLY_ALL = 0.95  # of the rows
STANDARD_ERRORS = 4  # a constant may be rounded by so many

# The most that rounding may be of a relation's largest term.
LOOSEST_DECIMAL = 0.05
LOOSEST_WHOLE = 0.33  # more, because whole coefficients are evidence too

HOPELESS = 1.2  # with a residual of this many allowances, some row must be outside
UNROUNDED = 10  # a whole-number column whose half step is this many residuals was not rounded

# For Lawson's method, which looks for the relation whose worst row is least bad.
WORTH_REWEIGHTING = 1.5  # it is tried if the worst row is within this many allowances
WORST_ROWS = 2000  # the other rows cannot matter
REWEIGHTINGS = 200  # enough for it to settle


class RoundedSearch:
    """Finds the relations that every row obeys to half a last decimal per term.

    compressed: the table.
    """

    def __init__(self, compressed: Compressed) -> None:
        self.compressed = compressed
        self.steps = np.array([decimal_step(column) for column in compressed.values.T])

    def relations(self, columns: list[int], most: float) -> list[Floats]:
        """The relations, each of shape (N,), short and tidy.

        columns: the positions of the columns to search, with no exact relation among them.
        most: how many relations are wanted, or infinity.
        """
        compressed = self.compressed
        deviations = compressed.deviations
        # A column that was not rounded has a step of 0. Give it a tiny one, to divide by.
        tiny_steps = compressed.magnitude / 10 ** (MOST_DIGITS + 1)
        steps = np.maximum(self.steps, tiny_steps)
        in_steps = compressed.root * (compressed.magnitude / steps)
        columns = [j for j in columns if deviations[j] > steps[j]]

        found: list[Floats] = []
        while len(columns) > 1 and len(found) < most and _may_be_related(in_steps[:, columns]):
            suspects = _first_related_columns(in_steps, columns)
            direction = np.linalg.svd(in_steps[:, suspects], full_matrices=False).Vh[-1]
            sizes = abs(direction * deviations[suspects] / steps[suspects])
            subject = suspects[sizes.argmax()]
            a = self._tidy(regress(compressed, subject, suspects))

            # Either way one column goes, or the same direction would be found again.
            if a is None:
                columns.remove(suspects[abs(direction).argmax()])
            else:
                found.append(a)
                last_term = int(np.flatnonzero(a)[-1])
                columns.remove(last_term)
        return shorten(found, self._tidy)

    def dependencies(self, relations: list[Floats]) -> list[Dependence]:
        """The relations as equations, each with its constant.

        relations: as found by the method of that name.
        """
        found = []
        for a in relations:
            constant = self._constant(a)
            if constant is not None:
                found.append(as_dependence(self.compressed, a, constant, "rounded"))
        return found

    def _constant(self, a: Floats) -> float | None:
        """The best constant that suits every row; None if `a` is not a rounded relation."""
        compressed = self.compressed
        allowance = self._allowance(a)
        loosest = LOOSEST_WHOLE if is_whole(a) else LOOSEST_DECIMAL
        largest_term = term_sizes(a, compressed.deviations).max()
        if allowance > loosest * largest_term:
            return None  # the rounding is so coarse that it would excuse a mere correlation
        if compressed.deviation_of(a) > HOPELESS * allowance:
            return None  # this spares a pass over every row

        sums = compressed.values @ a
        spare = allowance - np.ptp(sums) / 2
        if spare < 0:
            return None
        midrange = (sums.max() + sums.min()) / 2
        best = np.clip(sums.mean(), midrange - spare, midrange + spare)

        # Digits that lie within the mean's own error say nothing, so they go if every row allows.
        error = STANDARD_ERRORS * compressed.deviation_of(a) / np.sqrt(compressed.n_rows)
        lowest = max(best - error, midrange - spare)
        highest = min(best + error, midrange + spare)
        return roundest((lowest + highest) / 2, (highest - lowest) / 2)

    def _allowance(self, a: Floats) -> float:
        """The most that rounding can move Σ aᵢxᵢ in one row."""
        half_steps = abs(a) * self.steps / 2
        has_decimals = (self.steps[a != 0] < 1).any()
        if has_decimals:
            # Whole numbers may be exact, as years are. If they had been rounded, it would show.
            is_whole_column = self.steps == 1
            would_show = half_steps > UNROUNDED * self.compressed.deviation_of(a)
            half_steps[is_whole_column & would_show] = 0
        return float(half_steps.sum() + self._round_off(a))

    def _round_off(self, a: Floats) -> float:
        """The most that floating point can move Σ aᵢxᵢ in one row."""
        return float((self.compressed.round_off * abs(a)) @ self.compressed.magnitude)

    def _tidy(self, a: Floats) -> Floats | None:
        """The simplest version of `a` that every row obeys, if there is one."""
        compressed = self.compressed
        candidates = whole_versions(a, WHOLE_LIMITS)
        whole = [b for b in candidates if self._fits_about_as_well(b, a)]
        if any(self._has_exceptions(b) for b in whole):
            return None  # better a plain relation that is only near, than one bent to fit

        holding = [b for b in whole if self._constant(b) is not None]
        if holding:
            return min(holding, key=lambda b: self._description_length(b, a))

        for b in decimal_versions(self._minimax(a), compressed.deviations):
            if self._fits_about_as_well(b, a) and self._constant(b) is not None:
                return b
        return None

    def _fits_about_as_well(self, version: Floats, best: Floats) -> bool:
        n = self.compressed.n_rows
        # The best version was fitted to these rows, which flatters it by about a row per term.
        flattery = np.sqrt(n / (n - np.count_nonzero(best)))
        return bool(residual_ratio(self.compressed, version, best) <= TIDYING_COST * flattery)

    def _description_length(self, version: Floats, best: Floats) -> float:
        """Fit against simplicity, so that 9/5 beats both 7/4 and 20/11. Less is better."""
        ratio = residual_ratio(self.compressed, version, best)
        for_residuals = self.compressed.n_rows * np.log(ratio)
        for_coefficients = np.count_nonzero(best) * np.log(abs(version).max())
        return float(for_residuals + for_coefficients)

    def _has_exceptions(self, a: Floats) -> bool:
        """Whether nearly every row has the same sum, and a few are beyond rounding from it."""
        sums = self.compressed.values @ a
        errors = abs(sums - np.median(sums))
        share_exact = np.mean(errors <= self._round_off(a))
        return bool(share_exact >= NEARLY_ALL and errors.max() > self._allowance(a))

    def _minimax(self, a: Floats) -> Floats:
        """`a`, refitted for its worst row if least squares left that just outside the allowance."""
        compressed = self.compressed
        deviations = compressed.deviations
        errors = compressed.values @ a - compressed.mean @ a
        worst_in_allowances = np.ptp(errors) / (2 * self._allowance(a))
        if not 1 < worst_in_allowances < WORTH_REWEIGHTING:
            return a

        # The largest term stays as it is, or the best answer would be to make them all 0.
        terms = np.flatnonzero(a)
        largest = term_sizes(a, deviations)[terms].argmax()
        adjustable = np.delete(terms, largest)

        rows = np.argsort(-abs(errors))[:WORST_ROWS]
        centred = compressed.values[rows] - compressed.mean
        z_scores = centred[:, adjustable] / deviations[adjustable]
        refitted = a.copy()
        refitted[adjustable] -= _minimax_slopes(z_scores, errors[rows]) / deviations[adjustable]
        return refitted


def _may_be_related(in_steps: Floats) -> bool:
    """Whether some combination of these columns varies no more than rounding would make it."""
    smallest_deviation = np.linalg.svd(in_steps, compute_uv=False)[-1]
    return bool(smallest_deviation < ROUNDING_DEVIATION)


def _first_related_columns(in_steps: Floats, columns: list[int]) -> list[int]:
    """The fewest of `columns` that may be related, counting from the left.

    A derived column usually follows its sources, so this ends at the first derived column.
    """

    def are_enough(count: int) -> bool:
        return _may_be_related(in_steps[:, columns[:count]])

    # A binary search for the first count that is enough. If none is, it gives len(columns).
    count = bisect_left(range(len(columns)), True, lo=2, key=are_enough)
    return columns[:count]


def _minimax_slopes(predictors: Floats, target: Floats) -> Floats:
    """Lawson's method: repeat least squares, giving more weight each time to the worst rows."""
    intercept = np.ones(len(target))
    design = np.column_stack([predictors, intercept])
    weights = np.ones(len(target))
    for _ in range(REWEIGHTINGS):
        coefficients = np.linalg.lstsq(design * weights[:, np.newaxis], target * weights)[0]
        weights *= np.sqrt(abs(target - design @ coefficients))
        weights /= weights.max()
    return np.asarray(coefficients[:-1])  # without the intercept
