"""An SVD that keeps the digits of its small values when the columns differ wildly in size."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...data.table import Floats
from .compressed import EPS, r_factor

Positions: TypeAlias = NDArray[np.intp]

JACOBI_COLUMNS = range(26, 301)  # with fewer LAPACK is accurate; with more Jacobi is too slow
JACOBI_RATIO = 1e-7  # of the smallest singular value to the largest, below which LAPACK slips
MOST_MIXING = 1e-4  # of a factor's standard deviation
MOST_SWEEPS = 50  # a few do, but round-off must not keep the loop going


def graded_svd(matrix: Floats) -> tuple[Floats, Floats]:
    """The singular values, shape (k,), and the right singular vectors, one per row, shape (k, k).

    matrix: shape (rows, k), with independent columns of any size.
    """
    largest_first = np.argsort(-np.linalg.norm(matrix, axis=0), kind="stable")
    R = r_factor(matrix[:, largest_first])

    # Past 25 columns LAPACK changes method when asked for vectors, and loses the small values.
    values = np.asarray(np.linalg.svd(R, compute_uv=False), dtype=float)
    badly_scaled = values[-1] < JACOBI_RATIO * values[0]
    if badly_scaled and len(largest_first) in JACOBI_COLUMNS:
        vectors = _jacobi_vectors(R)
    else:
        vectors = np.linalg.svd(R).Vh
    if badly_scaled and len(largest_first) >= JACOBI_COLUMNS.stop:
        _refuse_if_mixed(R, values, vectors)

    original_order = np.argsort(largest_first)
    return values, vectors[:, original_order]


def _refuse_if_mixed(R: Floats, values: Floats, vectors: Floats) -> None:
    """Each factor's standard deviation must be the value that goes with it."""
    deviations = np.linalg.norm(R @ vectors.T, axis=0)
    if not np.allclose(deviations, values, rtol=MOST_MIXING, atol=0):
        raise ValueError(
            f"With over {JACOBI_COLUMNS[-1]} columns of such different sizes, the small factors "
            "cannot be found accurately. Pass z_scores=True, or rescale the columns."
        )


def _jacobi_vectors(square: Floats) -> Floats:
    """Right singular vectors, by rotating pairs of columns until all are orthogonal."""
    size = len(square)
    # Each row holds a column of the matrix, and then the combination of the original columns
    # that makes it. Rotating a row turns both, and the combinations end as the vectors.
    work = np.hstack([square.T, np.eye(size)])
    columns = work[:, :size]
    combinations = work[:, size:]

    for _ in range(MOST_SWEEPS):
        settled = True
        for total in range(size):
            i, j = _pairs_adding_to(total, size)
            angles, orthogonal = _angles_to_orthogonal(columns[i], columns[j])
            _rotate_rows(work, i, j, angles)
            settled = settled and orthogonal
        if settled:
            break

    longest_first = np.argsort(-np.linalg.norm(columns, axis=1))
    return combinations[longest_first]


def _pairs_adding_to(total: int, size: int) -> tuple[Positions, Positions]:
    """All i < j with i + j = total, modulo size. No two share a column, so all can turn at once."""
    i = np.arange(size)
    j = (total - i) % size
    return i[i < j], j[i < j]


def _angles_to_orthogonal(x: Floats, y: Floats) -> tuple[Floats, bool]:
    """The least turn that makes each x[k] orthogonal to y[k], and whether all already are."""
    xx = (x * x).sum(axis=1)
    yy = (y * y).sum(axis=1)
    xy = (x * y).sum(axis=1)
    round_off = x.shape[1] * EPS * np.sqrt(xx) * np.sqrt(yy)
    orthogonal = bool((abs(xy) <= round_off).all())

    # tan 2θ = 2xy / (xx − yy). Moving the sign to the top keeps θ within ±45°.
    sign = np.where(xx < yy, -1, 1)
    angles = np.arctan2(2 * xy * sign, abs(xx - yy)) / 2
    return angles, orthogonal


def _rotate_rows(work: Floats, i: Positions, j: Positions, angles: Floats) -> None:
    """Turn each pair of rows, i[k] and j[k], by angles[k], in place."""
    cos = np.cos(angles)[:, np.newaxis]
    sin = np.sin(angles)[:, np.newaxis]
    x = work[i]  # a copy, so it outlasts the assignment below
    y = work[j]
    work[i] = cos * x + sin * y
    work[j] = cos * y - sin * x
