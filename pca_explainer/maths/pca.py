"""Principal component analysis as in chapter 7: centre, scale, take the SVD, and square."""

import numpy as np

from ..data.table import Data, Floats, analysable
from .fit import PCAFit
from .precision.compressed import compress
from .precision.hard_cases import correct_round_off

SAME_SIZE = 1e-9  # entries of an eigenvector this close in size count as equally large


def pca(data: Data, z_scores: bool = False) -> PCAFit:
    """Find the eigenvalues and eigenvectors of a table's covariance matrix.

    data: a Table, a DataFrame or a 2-D array-like, shape (n, N), with one observation per row.
    z_scores: whether to divide each column that varies by its standard deviation. The columns
        are always centred.

    >>> pca([[1, 2, 3], [2, 1, 3], [4, 4, 8], [5, 3, 8]])
    PCAFit(3 variables, rank 2; eigenvalues 12.68, 0.6574, 0)
    """
    table = analysable(data)
    n, N = table.values.shape
    mean, centred = centre(table.values)

    # For speed, at most N rows stand in for the n. They have the same D̃ᵀD̃, so the same s and P.
    compressed = compress(table, mean, centred)

    scale = np.ones(N)
    if z_scores:  # 6.3
        scale = np.where(compressed.deviations > 0, compressed.deviations, 1)

    # 7.4: C is never formed.
    _, s, P = np.linalg.svd(compressed.centred / scale, full_matrices=False)
    s, P = correct_round_off(s, P, compressed, scale)  # at zeros, and among wildly different units
    eigenvalues = s**2 / (n - 1)

    root = compressed.covariance_root(scale)
    return PCAFit(
        table.names,
        mean,
        scale,
        eigenvalues,
        signed(P),
        _covariance_root=root,
        _has_names=table.has_names,
    )


def centre(D: Floats) -> tuple[Floats, Floats]:
    """The means μ, and the centred table D̃. This comes first, or digits cancel away (7.5).

    D: the table, shape (n, N).
    """
    D = np.asfortranarray(D)  # NumPy sums a column more accurately when it lies in one piece
    mean = D.mean(axis=0)
    centred = D - mean
    slip = centred.mean(axis=0)  # not quite 0, because the mean itself was rounded
    centred -= slip
    return mean + slip, centred


def signed(P: Floats) -> Floats:
    """Either sign would do. So that every machine agrees, make each row's largest entry > 0.

    P: the eigenvectors, one per row.
    """
    is_largest = abs(P) >= abs(P).max(axis=1, keepdims=True) - SAME_SIZE
    first_largest = is_largest.argmax(axis=1, keepdims=True)
    is_positive = np.take_along_axis(P, first_largest, axis=1) > 0
    return np.where(is_positive, P, -P) + 0.0  # adding 0 turns −0 into 0
