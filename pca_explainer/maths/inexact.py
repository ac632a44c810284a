"""Relations that hold up to the rounding of the table's decimals, or only nearly."""

from bisect import bisect_left
from itertools import chain

import numpy as np

from ..data.table import Floats
from .basis import shortest_fit
from .centred import Centred, triangle
from .equation import decimal_versions, is_whole, roundest, whole_versions
from .shorten import shorten

# Rounding errors have a deviation of 0.29 steps; a small sample can show more.
ROUNDING_DEVIATION = 0.42
# The most that rounding may be of a relation's largest term. Whole numbers are evidence too.
LOOSEST_WHOLE, LOOSEST_OTHER = 0.33, 0.05
# A correlation eigenvalue is notable below this part of the least that chance would give.
NEAR_EIGENVALUE = 0.02
MOST_NEAR = 10
# A shorter or tidier equation is worth this much more residual.
SLACK = 1.2


class Rounding:
    """Finds the relations that every row obeys to half a last decimal per term."""

    def __init__(self, table: Centred) -> None:
        self.table = table
        self.steps = np.array([_decimal_step(column) for column in table.values.T])

    def relations(self, columns: list[int]) -> list[Floats]:
        table = self.table
        steps = np.maximum(self.steps, 1e-12 * table.magnitude)
        in_steps = table.root * (table.magnitude / steps)
        columns = [j for j in columns if table.deviations[j] > steps[j]]

        def is_candidate(count: int) -> bool:
            least = np.linalg.svd(in_steps[:, columns[:count]], compute_uv=False)[-1]
            return bool(least < ROUNDING_DEVIATION)

        found = []
        while len(columns) > 1 and is_candidate(len(columns)):
            # From the left, since a derived column usually follows its sources.
            first = columns[: bisect_left(range(len(columns)), True, lo=2, key=is_candidate)]
            direction = np.linalg.svd(in_steps[:, first], full_matrices=False).Vh[-1]
            subject = first[abs(direction * table.deviations[first] / steps[first]).argmax()]
            a = self._tidy(_regress(table, subject, first))
            if a is None:
                columns.remove(first[abs(direction).argmax()])
            else:
                found.append(a)
                columns.remove(int(np.flatnonzero(a)[-1]))
        return shorten(found, self._tidy)

    def constant(self, a: Floats) -> float | None:
        """The roundest constant that suits every row, if any does."""
        allowance = self._allowance(a)
        loosest = LOOSEST_WHOLE if is_whole(a) else LOOSEST_OTHER
        largest_term = (abs(a) * self.table.deviations).max()
        if allowance > loosest * largest_term or self.table.deviation(a) > 1.2 * allowance:
            return None
        sums = self.table.values @ a
        room = allowance - np.ptp(sums) / 2
        return None if room < 0 else roundest((sums.max() + sums.min()) / 2, room)

    def _allowance(self, a: Floats) -> float:
        halves = abs(a) * self.steps / 2
        # Counts and years whose rounding would far exceed the misfit were evidently not rounded.
        if (self.steps[a != 0] < 1).any():
            halves[(self.steps == 1) & (halves > 10 * self.table.deviation(a))] = 0
        return float(halves.sum() + self.table.round_off * abs(a) @ self.table.magnitude)

    def _tidy(self, a: Floats) -> Floats | None:
        table, terms = self.table, np.count_nonzero(a)
        limit = 1.5 * np.sqrt(table.rows / (table.rows - terms))

        def description_length(b: Floats) -> float:
            """Fit against simplicity, so that 9/5 beats both 7/4 and 20/11."""
            return float(table.rows * np.log(_misfit(table, b, a)) + terms * np.log(abs(b).max()))

        def holds(b: Floats) -> bool:
            return _misfit(table, b, a) <= limit and self.constant(b) is not None

        for b in filter(holds, sorted(whole_versions(a, 100, 12, 0.45), key=description_length)):
            return b
        return next(
            filter(holds, decimal_versions(self._least_worst_row(a), table.deviations)), None
        )

    def _least_worst_row(self, a: Floats) -> Floats:
        """Lawson's reweighting: least squares can leave a row just outside the allowance."""
        errors = self.table.values @ a - self.table.mean @ a
        if not 1 < np.ptp(errors) / (2 * self._allowance(a)) < 1.5:
            return a
        rows, terms = np.argsort(-abs(errors))[:2000], np.flatnonzero(a)
        terms = np.delete(terms, (abs(a) * self.table.deviations)[terms].argmax())
        scores = (self.table.values[rows] - self.table.mean)[:, terms] / self.table.deviations[
            terms
        ]
        design, weight = np.column_stack([scores, np.ones(len(rows))]), np.ones(len(rows))
        for _ in range(200):
            change = np.linalg.lstsq(design * weight[:, None], errors[rows] * weight)[0]
            weight *= np.sqrt(abs(errors[rows] - design @ change))
            weight /= weight.max()
        a = a.copy()
        a[terms] -= change[:-1] / self.table.deviations[terms]
        return a


def near_relations(table: Centred, columns: list[int]) -> list[Floats]:
    """The tightest relations behind notably small eigenvalues of the correlation matrix."""
    columns = list(columns)
    by_chance = (1 - np.sqrt(len(columns) / table.rows)) ** 2  # the Marchenko–Pastur edge
    found: list[Floats] = []
    while len(columns) > 1 and len(found) < MOST_NEAR:
        z_scores = table.root[:, columns] / table.spread[columns]
        _, deviations, vectors = np.linalg.svd(z_scores, full_matrices=False)
        if deviations[-1] ** 2 > NEAR_EIGENVALUE * by_chance:
            break
        subject = columns[abs(vectors[-1]).argmax()]
        found.append(_tidy_near(table, _regress(table, subject, columns)))
        columns.remove(subject)
    return found


def _tidy_near(table: Centred, a: Floats) -> Floats:
    whole = (b for b in whole_versions(a, 12, 1, 0.15) if _misfit(table, b, a) <= SLACK)
    decimal = (b for b in decimal_versions(a, table.deviations) if _misfit(table, b, a) <= 1.02)
    return next(chain(whole, decimal), a)


def _misfit(table: Centred, b: Floats, best: Floats) -> float:
    """How many times larger b's residual is, once both are scaled alike."""
    j = (abs(best) * table.deviations).argmax()
    return table.deviation(b / b[j]) / table.deviation(best / best[j]) if b[j] else np.inf


def _regress(table: Centred, subject: int, columns: list[int]) -> Floats:
    """The relation giving `subject` from as few of `columns` as fit about as well as all."""
    others = [j for j in columns if j != subject]
    least = abs(triangle(table.root[:, [*others, subject]])[-1, -1])
    # Each needless term flatters the fit by about one row's worth.
    growth = SLACK * table.rows / (table.rows - len(others))
    a = np.zeros(len(table.mean))
    a[others] = -shortest_fit(
        table.root[:, others], table.root[:, subject], least * np.sqrt(growth - 1)
    )
    a[subject] = 1
    return a * float(table.magnitude[subject]) / table.magnitude


def _decimal_step(column: Floats) -> float:
    """The place of a column's last decimal, from 1 down; 0 if it has more than 11 digits."""
    largest = abs(column).max()
    for decimals in range(23):
        if largest * 10.0**decimals > 1e11:
            break
        shifted = (part * 10.0**decimals for part in (column[:50], column))  # fail early
        if all(np.allclose(x, np.round(x), rtol=1e-14, atol=0) for x in shifted):
            return 10.0**-decimals
    return 0.0
