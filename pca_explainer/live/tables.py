"""A lecturer's own table, made ready for a lab."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..data.named import named
from ..data.table import Data, Floats, Table, analysable, listed
from ..panels import Points

MOST_COLUMNS = 10  # a matrix of more no longer fits beside its controls
MOST_POINTS = 400  # more would slow the sliders
SCATTERED_POINTS = 20  # of those; the rest are picked at random


def for_lab(data: Data, least: int = 2, most: int = MOST_COLUMNS) -> Table:
    """The table, with its rows' names as the label "row", or a ValueError that says what to do.

    least, most: how many columns the lab can show.
    """
    table = analysable(data)
    rows, columns = table.values.shape
    if not least <= columns <= most:
        wanted = str(most) if least == most else f"{least} to {most}"
        raise ValueError(
            f"This lab takes {wanted} columns, not {columns:,}. "
            f"Choose from {listed(table.names)}, with table.select(...) or frame[[...]]."
        )
    something_varies = np.ptp(table.values, axis=0).any()
    if rows <= columns or not something_varies:
        raise ValueError("This lab needs more rows than columns, and a column that varies.")
    return Table(table.values, table.names, labels={"row": _row_names(data, table)})


def _row_names(data: Any, table: Table) -> list[str]:
    """A DataFrame's index, or else a label, if it differs in every row. Otherwise, numbers."""
    candidates = list(table.labels.values())
    columns = named(data)
    if columns and columns.index is not None:
        is_only_a_count = list(columns.index) == list(range(len(table.values)))
        if not is_only_a_count:
            candidates.insert(0, columns.index)
    for candidate in candidates:
        names = [str(name) for name in candidate]
        if len(set(names)) == len(names):
            return names
    return [f"row {i + 1}" for i in range(len(table.values))]


def unused_name(name: str, table: Table) -> str:
    """For a lab's own control or column, since one of the table's may have that name."""
    while name in table.names:
        name += "_"
    return name


def row_points(table: Table, x: Any, y: Any, colour: str = "data") -> Points:
    """A named point for each row or, in a long table, for a sample of them.

    table: from `for_lab`; it gives the names.
    x, y: one value for each of its rows.
    """
    rows = _rows_to_draw(table)
    label = f"{len(rows)} of {len(x):,} rows" if len(rows) < len(x) else ""
    names = table.labels["row"][rows].tolist()
    return Points(x[rows], y[rows], colour=colour, label=label, names=names)


@lru_cache(maxsize=8)  # a lab asks on every frame
def _rows_to_draw(table: Table) -> NDArray[np.intp]:
    """Mostly a random sample. Every second row would miss a group whose rows alternate."""
    count = len(table.values)
    if count <= MOST_POINTS:
        return np.arange(count)
    scattered = _most_scattered(table.values)
    others = np.setdiff1d(np.arange(count), scattered)
    sample = np.random.default_rng(0).choice(others, MOST_POINTS - len(scattered), replace=False)
    return np.union1d(scattered, sample)


def _most_scattered(values: Floats) -> list[int]:
    """Rows, each the farthest from those before it, so that even a small group has one."""
    deviations = values.std(axis=0)
    Z = (values - values.mean(axis=0)) / np.where(deviations > 0, deviations, 1)
    to_nearest = (Z**2).sum(axis=1)  # squared distance to a chosen row, or to the mean
    chosen = set()
    for _ in range(SCATTERED_POINTS):
        farthest = int(to_nearest.argmax())
        chosen.add(farthest)
        to_nearest = np.minimum(to_nearest, ((Z - Z[farthest]) ** 2).sum(axis=1))
    return sorted(chosen)
