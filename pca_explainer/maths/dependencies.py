"""Name the equations hidden in a table."""

import numpy as np

from ..data.table import Data, Floats, analysable
from .centred import Centred, centre
from .equation import Dependence, Kind, roundest, state
from .exact import exact_constant, exact_relations, proportional_pairs
from .inexact import Rounding, near_relations

MOST_COLUMNS = 500  # for rounded and near relations, whose search costs N³ apiece


def find_dependencies(data: Data) -> list[Dependence]:
    """The linear relations among the columns: exact ones first, then rounded, then near.

    Relations that the number of rows alone would force are left out.

    >>> print(*find_dependencies([[1, 2, 3], [2, 1, 3], [4, 4, 8], [5, 3, 8]]))
    x3 = x1 + x2
    """
    table = analysable(data)
    centred = centre(table.values)
    varying = np.flatnonzero(centred.spread).tolist()
    distinct = _distinct_rows(table.values, enough=rows_needed(len(varying)))
    found = [
        Dependence({name: 1.0}, roundest(mean, centred.round_off * abs(mean)), "exact")
        for name, mean, spread in zip(
            table.names, centred.mean.tolist(), centred.spread, strict=True
        )
        if not spread
    ]

    def add(a: Floats, constant: float, kind: Kind) -> None:
        residual = 0 if kind == "exact" else centred.deviation(a)
        found.append(state(a, constant, residual, kind, table.names, centred.deviations))

    if len(varying) > distinct:
        for (i, j), two, a in proportional_pairs(centred) if distinct > 2 else ():
            names = table.names[i], table.names[j]
            found.append(state(a, exact_constant(two, a), 0, "exact", names, two.deviations))
        return found

    exact = exact_relations(centred)
    for a in sorted(exact, key=lambda a: np.flatnonzero(a)[::-1].tolist()):
        if np.count_nonzero(a) < distinct:
            add(a, exact_constant(centred, a), "exact")
    free = _free_columns(centred, varying, exact)
    if distinct < rows_needed(len(free)) or not 1 < len(free) <= MOST_COLUMNS:
        return found

    rounding = Rounding(centred)
    rounded = rounding.relations(free)
    for a in rounded:
        if (constant := rounding.constant(a)) is not None:
            add(a, constant, "rounded")
    for a in near_relations(centred, _free_columns(centred, free, rounded)):
        add(a, roundest(float(a @ centred.mean), centred.deviation(a) / 3), "near")
    return found


def rows_needed(columns: int) -> int:
    """Distinct rows below which rounded and near relations could well be chance."""
    return max(columns + 5, 3 * columns // 2)


def _free_columns(table: Centred, columns: list[int], relations: list[Floats]) -> list[int]:
    """`columns` less one for each relation, so that none of them holds among the rest."""
    remaining = np.array([a * table.deviations for a in relations])
    derived = set()
    for i, row in enumerate(remaining):
        last = int(np.flatnonzero(abs(row) >= 0.9 * abs(row).max())[-1])
        remaining[i + 1 :] -= np.outer(remaining[i + 1 :, last] / row[last], row)
        derived.add(last)
    return [j for j in columns if j not in derived]


def _distinct_rows(values: Floats, enough: int) -> int:
    seen = set()
    for row in values:
        seen.add((row + 0.0).tobytes())
        if len(seen) == enough:
            break
    return len(seen)
