"""A linear relation, and how to state it as simply as the data allows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from ..data.table import Floats
from ..notation import combination, trimmed

Kind = Literal["exact", "rounded", "near"]


@dataclass(frozen=True)
class Dependence:
    """The relation Σ aᵢxᵢ = constant, in the table's own names and units."""

    coefficients: dict[str, float]  # small whole numbers, or else the largest is 1
    constant: float
    kind: Kind
    residual: float = 0.0  # the standard deviation of Σ aᵢxᵢ; 0 for an exact relation
    _subject: str | None = field(default=None, kw_only=True, repr=False, compare=False)

    def __str__(self) -> str:
        return _solved(self, self._subject)


def _solved(found: Dependence, subject: str | None) -> str:
    """The equation with `subject` alone on the left or, given None, with every term there."""
    if subject is None:
        divisor = 1.0
        left, right = combination(found.coefficients), combination({}, found.constant)
    else:
        left, divisor = subject, found.coefficients[subject]
        terms = {name: -a for name, a in found.coefficients.items() if name != subject}
        divided = {name: a / divisor for name, a in terms.items()}
        weights = np.array(list(found.coefficients.values()))
        average = len(terms) > 1 and all(a == 1 for a in terms.values())
        if is_whole(weights) and divisor > 1 and (average or not _decimal(divisor)):
            right = combination(terms, found.constant)
            right = f"({right})" if len(terms) + bool(found.constant) > 1 else right
            right += f" / {trimmed(divisor)}"
        else:
            right = combination(divided, found.constant / divisor)
    if found.kind == "near":
        return f"{left} ≈ {right}, give or take {trimmed(found.residual / abs(divisor), 2)}"
    return f"{left} = {right}"


def state(
    a: Floats, constant: float, residual: float, kind: Kind, names: tuple[str, ...], spread: Floats
) -> Dependence:
    """Scale and arrange a relation as a person would write it. `spread` is each column's."""
    subject = subject_of(a, spread)
    if is_whole(a):
        divisor = np.sign(a[a != 0][0] if subject is None else a[subject])
    else:
        divisor = a[abs(a).argmax()]
    return Dependence(
        {names[j]: float(a[j] / divisor) for j in np.flatnonzero(a)},
        float(constant / divisor) + 0.0,
        kind,
        float(residual / abs(divisor)),
        _subject=None if subject is None else names[subject],
    )


def subject_of(a: Floats, spread: Floats) -> int | None:
    """The column to solve for; None for a sum of parts, such as sand + silt + clay."""
    sides = [np.flatnonzero(a > 0), np.flatnonzero(a < 0)]
    if not all(map(len, sides)):
        return None
    # A term alone on its side is the total of the others. Of equals, later columns are derived.
    size = abs(a) * spread
    alone = [side[0] for side in sides if len(side) == 1]
    choices = alone or np.flatnonzero(size > 0.25 * size.max())
    if is_whole(a):
        return int(max(choices, key=lambda j: (abs(a[j]) == 1, _decimal(float(a[j])), j)))
    return int(max(choices, key=lambda j: (size[j] > 0.9 * size.max(), j)))


def whole_versions(a: Floats, largest: int, smallest: int, within: float) -> list[Floats]:
    """Whole numbers in about the proportions of `a`, simplest first, up to these sizes."""
    terms = np.flatnonzero(a)
    multiples = np.outer(np.arange(1, largest + 1), a[terms] / abs(a).max())
    whole = np.round(multiples).astype(int)
    fits = (abs(multiples - whole).max(axis=1) <= within) & (np.gcd.reduce(whole, axis=1) == 1)
    fits &= ((whole != 0) & (abs(whole) <= smallest)).any(axis=1) & ((whole != 0).sum(axis=1) > 1)
    versions = np.zeros((fits.sum(), len(a)))
    versions[:, terms] = whole[fits]
    return list(versions)


def decimal_versions(a: Floats, spread: Floats) -> Iterator[Floats]:
    """`a` solved for its subject, with more and more digits where they matter most."""
    subject = subject_of(a, spread)
    a = a / a[abs(a).argmax() if subject is None else subject]
    terms = np.flatnonzero(a)
    for error in (abs(a) * spread).max() * np.logspace(-1.5, -9, 16):
        version = a.copy()
        version[terms] = [roundest(a[j], min(error / spread[j], abs(a[j]) / 4)) for j in terms]
        yield version
    yield a


def roundest(value: float, within: float) -> float:
    """The number with the fewest digits that is this close to `value`."""
    shorter = (0.0, *(float(f"{value:.{digits}e}") for digits in range(16)))
    return next((x for x in shorter if abs(x - value) <= within), value)


def is_whole(a: Floats) -> bool:
    return bool((a == np.round(a)).all() and abs(a).max() <= 1000)


def _decimal(divisor: float) -> bool:
    """Whether dividing by this leaves decimals that stop."""
    return 10_000 % abs(divisor) == 0
