"""Relations that hold to about 14 digits: the zero eigenvalues, as equations."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from ..data.table import Floats
from .basis import express, independent_columns
from .centred import Centred
from .equation import decimal_versions, roundest, whole_versions
from .shorten import shorten


def exact_relations(table: Centred) -> list[Floats]:
    """One relation for each zero eigenvalue that is not just a constant column."""
    dependent = set(np.flatnonzero(table.spread))
    if len(dependent) == table.rank or not table.rank:
        return []
    basis = independent_columns(table)
    weights = express(table, basis)
    relations = []
    for j in sorted(dependent - set(basis)):
        a = np.zeros(len(table.mean))
        a[basis], a[j] = -weights[:, j], 1
        a /= table.magnitude
        relations.append(a if (simpler := _tidy(table, a)) is None else simpler)
    return shorten(relations, lambda a: _tidy(table, a))


def proportional_pairs(table: Centred) -> Iterator[tuple[list[int], Centred, Floats]]:
    """Two-term relations, each with its pair of columns, without comparing every pair."""
    varying = np.flatnonzero(table.spread)
    shapes = table.root[:, varying] / table.spread[varying]
    # Proportional columns cast the same shadow on any line, so sorting brings them together.
    shadow = abs(np.random.default_rng(0).standard_normal(len(shapes)) @ shapes)
    order = np.argsort(shadow)
    blur = 10 * table.round_off / table.spread[varying[order]]
    breaks = np.flatnonzero(np.diff(shadow[order]) > blur[1:] + blur[:-1]) + 1
    for group in np.split(varying[order], breaks):
        first, *rest = sorted(group)
        for pair in ([first, other] for other in rest):
            two = table.of(pair)
            a = np.array([-np.sign(two.root[:, 0] @ two.root[:, 1]), 1]) / two.deviations
            if (simpler := _tidy(two, a)) is not None:
                yield pair, two, simpler


def exact_constant(table: Centred, a: Floats) -> float:
    return roundest(float(a @ table.mean), _allowance(table, a))


def _tidy(table: Centred, a: Floats) -> Floats | None:
    versions = chain(whole_versions(a, 1000, 100, 1e-3), decimal_versions(a, table.deviations))
    return next((b for b in versions if table.deviation(b) <= _allowance(table, b)), None)


def _allowance(table: Centred, a: Floats) -> float:
    return table.round_off * float(np.hypot.reduce(a * table.magnitude))
