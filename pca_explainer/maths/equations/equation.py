"""A linear relation, arranged and written as a person would write it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from ...data.table import Floats
from ...notation import combination, in_full, trimmed
from ..precision.compressed import Compressed

Kind = Literal["exact", "rounded", "near"]

LARGEST_WHOLE = 1000  # a whole coefficient past this reads no better than a decimal
# As shares of a relation's largest term:
MAIN_TERM = 0.25  # a smaller term is too slight to solve for
NEARLY_LARGEST = 0.9  # a larger term is as good as the largest


@dataclass(frozen=True)
class Dependence:
    """The relation Σ aᵢxᵢ = constant, in the table's own names and units."""

    coefficients: dict[str, float]  # small whole numbers, or else the largest is 1
    constant: float
    kind: Kind
    residual: float = 0.0  # the standard deviation of Σ aᵢxᵢ; 0 for an exact relation
    # The column that the equation is solved for, if any.
    _subject: str | None = field(default=None, kw_only=True, repr=False, compare=False)

    def __str__(self) -> str:
        """The equation with its subject alone on the left or, if it has none, every term there."""
        if self._subject is None:
            divisor = 1.0
            left = combination(self.coefficients, written=in_full)
            right = in_full(self.constant)
        else:
            divisor = self.coefficients[self._subject]
            moved = {name: -a for name, a in self.coefficients.items() if name != self._subject}
            left = self._subject
            right = _quotient(moved, self.constant, divisor)

        if self.kind == "near":
            spread = trimmed(self.residual / abs(divisor), digits=2)
            return f"{left} ≈ {right}, give or take {spread}"
        return f"{left} = {right}"


def _quotient(terms: dict[str, float], constant: float, divisor: float) -> str:
    """A sum over a divisor, written as a fraction or else divided out."""
    if not _reads_better_as_fraction(list(terms.values()), divisor):
        divided = {name: a / divisor for name, a in terms.items()}
        return combination(divided, constant / divisor, in_full)
    numerator = combination(terms, constant, in_full)
    if len(terms) > 1 or constant != 0:
        numerator = f"({numerator})"
    return f"{numerator} / {divisor:,.0f}"


def _reads_better_as_fraction(coefficients: list[float], divisor: float) -> bool:
    """True of an average, such as (a + b) / 2, and where decimals would run on, as for a / 3."""
    if divisor <= 1 or not is_whole(np.array([*coefficients, divisor])):
        return False
    is_average = len(coefficients) > 1 and all(a == 1 for a in coefficients)
    return is_average or not _divides_neatly(divisor)


def as_dependence(compressed: Compressed, a: Floats, constant: float, kind: Kind) -> Dependence:
    """Name, scale and arrange a relation.

    compressed: the table.
    a: the coefficients, shape (N,).
    constant: the value of Σ aᵢxᵢ.
    kind: how closely the relation holds.
    """
    names = compressed.names
    terms = np.flatnonzero(a)
    subject = subject_of(a, compressed.deviations)

    if is_whole(a):
        leading = terms[0] if subject is None else subject
        divisor = np.sign(a[leading])  # the numbers stay whole, and the leading one is positive
    else:
        divisor = a[abs(a).argmax()]

    residual = 0.0 if kind == "exact" else compressed.deviation_of(a)
    return Dependence(
        coefficients={names[j]: float(a[j] / divisor) for j in terms},
        constant=float(constant / divisor) + 0.0,  # adding 0 turns −0 into 0
        kind=kind,
        residual=float(residual / abs(divisor)),
        _subject=None if subject is None else names[subject],
    )


class _WholeSubjectMerit(NamedTuple):
    """Why to solve a whole-number relation for a column. Earlier fields count for more."""

    needs_no_division: bool  # its coefficient is 1 or −1
    divides_neatly: bool  # dividing by its coefficient leaves short decimals
    position: int  # a derived column usually follows its sources


def subject_of(a: Floats, deviations: Floats) -> int | None:
    """The column to solve for; None for a sum of parts, such as sand + silt + clay.

    a: the coefficients, shape (N,).
    deviations: the columns' standard deviations, shape (N,).
    """
    positive = np.flatnonzero(a > 0).tolist()
    negative = np.flatnonzero(a < 0).tolist()
    if not positive or not negative:
        return None

    # A term alone on its side is the total of the others. Failing that, any main term will do.
    sizes = term_sizes(a, deviations)
    choices: list[int] = [side[0] for side in (positive, negative) if len(side) == 1]
    if not choices:
        choices = np.flatnonzero(sizes > MAIN_TERM * sizes.max()).tolist()

    if is_whole(a):
        merits = [_WholeSubjectMerit(abs(a[j]) == 1, _divides_neatly(a[j]), j) for j in choices]
        return max(merits).position
    largest = [j for j in choices if sizes[j] > NEARLY_LARGEST * sizes.max()]
    return max(largest or choices)  # the last, since a derived column usually follows its sources


def derived_column(standardised: Floats) -> int:
    """The last of a relation's largest terms, since a derived column usually follows its sources.

    standardised: the coefficients for z-scores, shape (N,).
    """
    sizes = abs(standardised)
    return int(np.flatnonzero(sizes >= NEARLY_LARGEST * sizes.max())[-1])


def term_sizes(a: Floats, deviations: Floats) -> Floats:
    """The standard deviation of each term aᵢxᵢ, which no change of units affects; shape (N,).

    a: the coefficients, shape (N,).
    deviations: the columns' standard deviations, shape (N,).
    """
    return abs(a) * deviations


def is_whole(a: Floats) -> bool:
    """Whether these are all whole numbers, and small enough to read as such.

    a: any coefficients.
    """
    return bool((a == np.round(a)).all() and abs(a).max() <= LARGEST_WHOLE)


def _divides_neatly(divisor: float) -> bool:
    """Whether dividing by this whole number leaves at most four decimals."""
    return 10_000 % abs(divisor) == 0
