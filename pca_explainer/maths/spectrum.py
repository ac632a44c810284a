"""Singular values and vectors that stay accurate when the columns' units differ wildly."""

import numpy as np

from ..data.table import Floats
from .basis import express, independent_columns
from .centred import EPS, Centred, triangle


def spectrum(table: Centred, unit: Floats) -> tuple[Floats, Floats]:
    """The factors' standard deviations, and P, with column j multiplied by unit[j]."""
    varies = table.spread > 0
    deviations, vectors = np.zeros(len(table.root)), np.zeros(table.root.shape)
    found = min(len(vectors), int(varies.sum()))
    if found:
        varying = table if varies.all() else table.of(np.flatnonzero(varies).tolist())
        real, vectors[:found, varies] = _of_varying(varying, unit[varies], found)
        deviations[: len(real)] = real
    # A constant column is an eigenvector by itself.
    vectors[np.arange(found, len(vectors)), np.flatnonzero(~varies)[: len(vectors) - found]] = 1
    return deviations, vectors


def _of_varying(table: Centred, unit: Floats, count: int) -> tuple[Floats, Floats]:
    """The deviations that are not zero, and `count` eigenvectors."""
    _, deviations, vectors = np.linalg.svd(table.root * unit, full_matrices=False)
    # A plain SVD errs by eps times its largest value: harmless if none is both small and real.
    real, zeros = deviations[: table.rank], deviations[table.rank :]
    smallest = min(real[-1], (table.spread * unit).min())
    if smallest < 1e-4 * real[0] or (zeros > 1e-13 * real[0]).any():
        return _without_relations(table, unit, count)
    return real, vectors


def _without_relations(table: Centred, unit: Floats, count: int) -> tuple[Floats, Floats]:
    """Solve on the independent columns alone, so that no relation's round-off leaks in."""
    columns = len(unit)
    basis = independent_columns(table)
    for _ in range(50):  # a few passes do, but round-off must not make it circle
        basis.sort(key=lambda j: -table.spread[j] * unit[j])
        weights = express(table, basis) * unit / unit[basis, None]
        if abs(weights).max() < 1e3:
            break
        # Express small columns through large ones, not the reverse: swap each row's largest in.
        for row in range(len(basis)):
            column = int(abs(weights[row]).argmax())
            if abs(weights[row, column]) > 2:
                basis[row], pivot = column, weights[row] / weights[row, column]
                change = np.outer(weights[:, column], pivot)
                weights -= change
                weights[abs(weights) < 1e-6 * abs(change)] = 0  # never swap on round-off
                weights[row] = pivot

    # With the basis first, weights is [I, E], and QR keeps unrelated columns exactly apart.
    others = sorted(set(range(columns)) - set(basis))
    span, mixing = np.linalg.qr(weights[:, basis + others].T)
    deviations, turn = _graded_svd((table.root * unit)[:, basis] @ mixing.T)
    nulls = others[: count - len(basis)]
    relations = np.vstack([np.eye(len(others), len(nulls)), -weights[:, nulls]])
    vectors = np.empty((count, columns))
    vectors[: len(basis), basis + others] = turn @ span.T
    vectors[len(basis) :, others + basis] = np.linalg.qr(relations).Q.T
    return deviations, vectors


def _graded_svd(matrix: Floats) -> tuple[Floats, Floats]:
    """Singular values and right vectors of a full-rank matrix with columns of any size."""
    order = np.argsort(-np.linalg.norm(matrix, axis=0), kind="stable")
    upper = triangle(matrix[:, order])
    # Past 25 columns LAPACK changes method when asked for vectors, and loses the small ones.
    values = np.linalg.svd(upper, compute_uv=False)
    if 25 < len(order) <= 300 and values[-1] < 1e-7 * values[0]:
        vectors = _jacobi(upper)
    else:
        vectors = np.linalg.svd(upper).Vh
    return np.asarray(values, dtype=float), vectors[:, np.argsort(order)]


def _jacobi(matrix: Floats) -> Floats:
    """Right singular vectors, by turning pairs of columns until all are orthogonal."""
    size = len(matrix)
    work = np.hstack([matrix.T, np.eye(size)])  # each column, followed by its recipe
    index = np.arange(size)
    for _ in range(30):
        settled = True
        for total in range(size):  # pairs with the same sum share no column
            i = index[index < (total - index) % size]
            j = (total - i) % size
            x, y = work[i, :size], work[j, :size]
            xx, yy, xy = (x * x).sum(axis=1), (y * y).sum(axis=1), (x * y).sum(axis=1)
            settled &= bool((abs(xy) <= size * EPS * np.sqrt(xx) * np.sqrt(yy)).all())
            angle = np.arctan2(2 * xy * np.where(xx < yy, -1, 1), abs(xx - yy))[:, None] / 2
            cos, sin = np.cos(angle), np.sin(angle)
            work[i], work[j] = cos * work[i] + sin * work[j], cos * work[j] - sin * work[i]
        if settled:
            break
    return work[np.argsort(-np.linalg.norm(work[:, :size], axis=1)), size:]
