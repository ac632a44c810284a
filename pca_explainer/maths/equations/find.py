"""Name the equations hidden in a table."""

import warnings
from typing import Literal, NamedTuple

import numpy as np

from ...data.table import Data, Floats, analysable
from ...notation import counted
from ..pca import centre
from ..precision.compressed import Compressed, compress
from .equation import Dependence, derived_column
from .exact import constant_columns, exact_dependence, exact_relations, proportional_pairs
from .near import near_dependencies
from .rounded import RoundedSearch

MOST_COLUMNS = 500  # for rounded and near relations, whose search costs N³ apiece
MOST_DECADES = 260  # between two columns' sizes; past that, a coefficient may overflow


class Search(NamedTuple):
    """What was found, and what was not looked for.

    cut_short_by: "shape" if there are more columns than distinct rows, so that only constants and
        proportional pairs were sought; "rows" or "columns" if there are too few or too many to
        seek rounded and near relations; or None.
    """

    found: list[Dependence]
    cut_short_by: Literal["shape", "rows", "columns"] | None
    distinct_rows: int  # counted no further than the search needs

    @property
    def not_sought(self) -> str:
        """A sentence, or "" if the search was whole."""
        rows = counted(self.distinct_rows, "different row")
        inexact = "Rounded and near relations were not sought"
        return {
            None: "",
            "shape": (
                f"With only {rows}, most relations cannot be told from chance, "
                "so only constant columns and proportional pairs were sought."
            ),
            "rows": f"{inexact}: with only {rows}, one could well be chance.",
            "columns": f"{inexact}, since there are over {MOST_COLUMNS} columns.",
        }[self.cut_short_by]


def find_dependencies(data: Data) -> list[Dependence]:
    """The linear relations among the columns: exact ones first, then rounded, then near.

    data: a Table, a DataFrame or a 2-D array-like, shape (n, N), with one observation per row.

    Relations that the number of rows alone would force are left out. A warning says if there are
    too many columns for a whole search, or if an empty result comes from too few rows for one.

    >>> print(*find_dependencies([[1, 2, 3], [2, 1, 3], [4, 4, 8], [5, 3, 8]]))
    x3 = x1 + x2
    """
    search = search_for_dependencies(data)
    if search.cut_short_by == "columns" or (search.cut_short_by and not search.found):
        warnings.warn(search.not_sought, stacklevel=2)
    return search.found


def search_for_dependencies(data: Data, most: float = np.inf) -> Search:
    """As `find_dependencies`, but the search may stop early.

    data: a Table, a DataFrame or a 2-D array-like, shape (n, N).
    most: how many relations are enough, not counting constant columns. There may be more.
    """
    table = analysable(data)
    compressed = compress(table, *centre(table.values))
    varying = np.flatnonzero(compressed.deviations).tolist()
    _refuse_wild_scales(compressed, varying)
    distinct_rows = _count_distinct_rows(table.values, enough=_rows_needed(len(varying)))
    found = list(constant_columns(compressed))

    # With k distinct rows or fewer, any k columns obey some relation, which means nothing.
    if len(varying) > distinct_rows:
        if distinct_rows > 2:
            found.extend(proportional_pairs(compressed))
        return Search(found, "shape", distinct_rows)

    exact = exact_relations(compressed, most)
    for a in sorted(exact, key=_terms_from_the_right):
        if np.count_nonzero(a) < distinct_rows or _is_one_hot(table.values[:, a != 0]):
            found.append(exact_dependence(compressed, a))

    still_wanted = most - len(exact)
    free = _free_columns(compressed, varying, exact) if still_wanted > 0 else []
    if len(free) > MOST_COLUMNS:
        return Search(found, "columns", distinct_rows)
    if len(free) > 1 and distinct_rows < _rows_needed(len(free)):
        return Search(found, "rows", distinct_rows)
    if len(free) > 1:
        found.extend(_inexact_dependencies(compressed, free, still_wanted))
    return Search(found, None, distinct_rows)


def _is_one_hot(columns: Floats) -> bool:
    """Whether each row has one 1 among zeros. Such rows can only repeat, but that is no chance."""
    rows, count = columns.shape
    is_binary = ((columns == 0) | (columns == 1)).all()
    return bool(rows > count and is_binary and (columns.sum(axis=1) == 1).all())


def _refuse_wild_scales(compressed: Compressed, columns: list[int]) -> None:
    decades = np.log10(compressed.magnitude[columns])
    if columns and np.ptp(decades) > MOST_DECADES:
        largest = compressed.names[columns[decades.argmax()]]
        smallest = compressed.names[columns[decades.argmin()]]
        raise ValueError(
            f"Columns {largest!r} and {smallest!r} differ too much in size for an equation "
            "to join them. Rescale one of them."
        )


def _rows_needed(columns: int) -> int:
    """The number of distinct rows below which rounded and near relations could well be chance.

    columns: how many columns are searched.
    """
    return max(columns + 5, 3 * columns // 2)


def _inexact_dependencies(
    compressed: Compressed, columns: list[int], most: float
) -> list[Dependence]:
    """The rounded relations among `columns`, then the near ones among those still free."""
    search = RoundedSearch(compressed)
    relations = search.relations(columns, most)
    rounded = search.dependencies(relations)

    free = _free_columns(compressed, columns, relations)
    near = near_dependencies(compressed, free, most - len(relations))
    return rounded + near


def _terms_from_the_right(a: Floats) -> list[int]:
    """Sorting by this lists relations in the order of their last columns, the derived ones."""
    return sorted(np.flatnonzero(a).tolist(), reverse=True)


def _free_columns(compressed: Compressed, columns: list[int], relations: list[Floats]) -> list[int]:
    """`columns` less one for each relation, so that none of them holds among the rest."""
    standardised = np.array([a * compressed.deviations for a in relations])
    derived = set()
    for i, relation in enumerate(standardised):
        column = derived_column(relation)
        derived.add(column)

        # Gaussian elimination, so that each later relation gives up a different column.
        later = standardised[i + 1 :]
        later -= np.outer(later[:, column] / relation[column], relation)
    return [j for j in columns if j not in derived]


def _count_distinct_rows(values: Floats, enough: int) -> int:
    """How many rows differ, counting no further than `enough`."""
    seen = set()
    for row in values:
        seen.add((row + 0.0).tobytes())  # adding 0 turns −0 into 0
        if len(seen) == enough:
            break
    return len(seen)
