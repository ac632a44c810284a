"""Choose independent columns, and express the others through as few of them as possible."""

import numpy as np

from ..data.table import Floats
from .centred import Centred


def independent_columns(table: Centred) -> list[int]:
    """`table.rank` columns, each the one that those before it explain least."""
    unexplained = table.root.copy()
    chosen: list[int] = []
    for _ in range(table.rank):
        lengths = np.sqrt(np.einsum("ij,ij->j", unexplained, unexplained))
        lengths[chosen] = -1
        best = int(lengths.argmax())
        direction = unexplained[:, best] / lengths[best]
        unexplained -= np.outer(direction, direction @ unexplained)
        chosen.append(best)
    return chosen


def express(table: Centred, basis: list[int]) -> Floats:
    """Weights W, shape (rank, N), with root = root[:, basis] @ W.

    A weight that is only round-off comes back as exactly 0. Left in, a change of units could
    magnify it until it outweighed a small column's real variance.
    """
    columns = table.root[:, basis]
    inverse = _pseudo_inverse(columns)
    weights = inverse @ table.root
    weights[:, basis] = np.eye(len(basis))
    allowed = table.round_off * np.hypot(1, np.linalg.norm(weights, axis=0))
    needless = abs(weights) <= np.outer(np.linalg.norm(inverse, axis=1), allowed)
    needless[:, basis] = False
    # Among nearly parallel columns, terms that can go one by one cannot all go at once.
    tangled = np.linalg.norm(columns @ (weights * needless), axis=0) > allowed
    weights[needless] = 0
    for j in np.flatnonzero(tangled):
        weights[:, j] = shortest_fit(columns, table.root[:, j], allowed[j])
    return weights


def shortest_fit(columns: Floats, target: Floats, allowed: float) -> Floats:
    """Least-squares weights, after dropping terms while the misfit they add is within `allowed`."""
    inverse, kept = _pseudo_inverse(columns), np.arange(columns.shape[1])
    budget = allowed**2
    while len(kept) > 1:
        lengths = np.einsum("ij,ij->i", inverse, inverse)
        costs = (inverse @ target) ** 2 / lengths
        cheapest = costs.argmin()
        if (budget := budget - costs[cheapest]) < 0:
            break
        # The pseudo-inverse without one column follows from the one with it.
        row = inverse[cheapest]
        inverse = np.delete(inverse - np.outer(inverse @ row / lengths[cheapest], row), cheapest, 0)
        kept = np.delete(kept, cheapest)
    weights = np.zeros(columns.shape[1])
    weights[kept] = _pseudo_inverse(columns[:, kept]) @ target
    return weights


def _pseudo_inverse(columns: Floats) -> Floats:
    q, r = np.linalg.qr(columns)
    return np.asarray(np.linalg.solve(r, q.T), dtype=float)
