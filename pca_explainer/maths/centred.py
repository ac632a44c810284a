"""The centred table, compressed to a small matrix with the same inner products."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..data.table import Floats

EPS = float(np.finfo(float).eps)


@dataclass(frozen=True, eq=False)
class Centred:
    """A table with each column measured from its mean, in units of its own magnitude.

    In these units round-off is the same size in every column, whatever the user's units were.
    """

    values: Floats  # (n, N), as given
    mean: Floats  # (N,), in the original units
    magnitude: Floats  # (N,), root mean square before centring; 1 for a column of zeros
    root: Floats  # (min(n, N), N): rootᵀ root is the covariance matrix in these units
    round_off: float  # a combination that varies less than this is constant

    @property
    def rows(self) -> int:
        return len(self.values)

    @cached_property
    def spread(self) -> Floats:
        """Standard deviations in units of magnitude; exactly 0 for a constant column."""
        return np.asarray(np.linalg.norm(self.root, axis=0))

    @cached_property
    def deviations(self) -> Floats:
        """Standard deviations in the original units."""
        return self.spread * self.magnitude

    @cached_property
    def rank(self) -> int:
        singular_values = np.linalg.svd(self.root, compute_uv=False)
        return min(int((singular_values > self.round_off).sum()), self.rows - 1)

    def deviation(self, coefficients: Floats) -> float:
        """The standard deviation of a combination of the original columns."""
        return float(np.hypot.reduce(self.root @ (coefficients * self.magnitude), initial=0))

    def of(self, columns: list[int]) -> "Centred":
        mean, magnitude = self.mean[columns], self.magnitude[columns]
        values, root = self.values[:, columns], self.root[:, columns]
        return Centred(values, mean, magnitude, root, self.round_off)


def centre(values: Floats) -> Centred:
    """Centre and compress finite values of shape (n, N), n ≥ 2."""
    rows, columns = values.shape
    # Scaling by a power of two is exact, and keeps the squares from overflowing.
    largest = np.maximum(values.max(axis=0), -values.min(axis=0))
    unit = np.ldexp(0.5, np.frexp(largest)[1])
    work = np.divide(values, unit, order="F")  # by column, NumPy sums pairwise
    mean = np.zeros(columns)
    for _ in range(2):  # the second pass removes the first mean's own round-off
        shift = work.mean(axis=0)
        work -= shift
        mean += shift
    root = _by_blocks(work) / np.sqrt(rows - 1)
    deviation = np.linalg.norm(root, axis=0)
    magnitude = np.where(largest > 0, np.hypot(mean, deviation), 1)
    root /= magnitude
    round_off = 16 * EPS * float(np.sqrt(columns))
    root[:, deviation / magnitude <= round_off] = 0
    return Centred(values, mean * unit, magnitude * unit, root, round_off)


def triangle(matrix: Floats) -> Floats:
    """R of a QR factorisation: smaller than the matrix, with the same inner products."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def _by_blocks(tall: Floats) -> Floats:
    """The triangle, by blocks that fit the processor's cache."""
    rows, columns = tall.shape
    if rows <= columns:
        return tall
    block = max(2048, 8 * columns)
    parts = [triangle(tall[i : i + block]) for i in range(0, rows, block)]
    return parts[0] if len(parts) == 1 else _by_blocks(np.vstack(parts))
