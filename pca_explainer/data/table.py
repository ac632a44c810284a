"""A table of named measurements, and the checks that make any input into one."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..notation import counted
from .cells import as_grid, as_numbers, grid_of_named
from .named import Named, in_order_of, is_series, named

Floats: TypeAlias = NDArray[np.float64]


class Table:
    """Measurements with one observation per row, and whatever else describes the rows.

    values: float64, shape (n, N), NaN where missing; a read-only copy of the input.
    names: the N column names. Unless given, they are those of `values`, or else x1, x2, ….
    has_names: False if they are x1, x2, … only for want of any others.
    labels: name -> n values, for the columns that are not measurements. Unless given, they
        are the index of `values`, if it has one.
    notes: sentences on where the table came from and how it was read.

    >>> Table([[1, 2], [3, 5]], ["a", "b"]).select("b").values.tolist()
    [[2.0], [5.0]]
    """

    def __init__(
        self,
        values: "ArrayLike | Mapping[str, Any] | Named",
        names: Iterable[str] | None = None,
        *,
        labels: Mapping[str, ArrayLike] | None = None,
        notes: Iterable[str] = (),
        _own: bool = False,  # the values were made for this table, so need no copy
    ) -> None:
        given = None if names is None else [str(name) for name in names]
        # A Series could be a row or a column, so `as_grid` refuses it.
        source: Any = values if is_series(values) else named(values) or values
        index = None
        if isinstance(source, Named):
            source = _in_order(source, given)
            given = given or source.keys
            index = source.index
        cells = grid_of_named(source) if isinstance(source, Named) else as_grid(source)

        rows, columns = cells.shape
        self.names = _checked_names(given, columns)
        self.has_names = given is not None
        self.values: Floats = cells if _own else as_numbers(cells, self.names)
        self.values.flags.writeable = False
        self.labels = _checked_labels(_as_labels(index) if labels is None else labels, rows, index)
        self.notes = tuple(notes)

    def select(self, *names: str) -> "Table":
        """Some of the measurement columns, with all the labels.

        names: the columns to keep, in the order wanted.
        """
        positions = {name: i for i, name in enumerate(self.names)}
        values = self.values[:, look_up_columns(names, positions)]
        return Table(values, names, labels=self.labels, notes=self.notes, _own=True)

    def complete(self) -> "Table":
        """The rows without gaps."""
        keep = ~np.isnan(self.values).any(axis=1)
        if keep.all():
            return self
        labels = {name: column[keep] for name, column in self.labels.items()}
        # This is values[keep], stored column by column, which spares `pca` a copy.
        values = np.compress(keep, self.values.T, axis=1).T
        table = Table(values, self.names, labels=labels, notes=self.notes, _own=True)
        table.has_names = self.has_names
        return table

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle needs this, because it cannot store the read-only mapping of labels."""
        parts = self.values, self.names, dict(self.labels), self.notes
        return _restore, parts, {"has_names": self.has_names}

    def __repr__(self) -> str:
        labels = f"; labels: {listed(self.labels)}" if self.labels else ""
        return f"Table({len(self.values):,} rows: {listed(self.names)}{labels})"


Data: TypeAlias = Table | ArrayLike | Mapping[str, Any] | Named


def _restore(values: Floats, names: Any, labels: Any, notes: Any) -> Table:
    return Table(values, names, labels=labels, notes=notes)


def _in_order(source: Named, names: list[str] | None) -> Named:
    """Names that the columns have already pick them out. Any others rename them."""
    keys = {str(key): key for key in source.keys}
    if names and keys.keys() >= set(names):
        return source.only([keys[name] for name in names])
    return source


def _default_names(columns: int) -> tuple[str, ...]:
    """x1, x2, …, for a table that came without names.

    columns: how many names are needed.
    """
    return tuple(f"x{i + 1}" for i in range(columns))


def _checked_names(given: Iterable[str] | None, columns: int) -> tuple[str, ...]:
    if given is None:
        return _default_names(columns)
    names = tuple(str(name) for name in given)
    if len(names) != columns:
        raise ValueError(f"There are {len(names)} names for {columns} columns.")
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(f"Several columns are called {name!r}. Rename one of them.")
    return names


def _as_labels(index: Any) -> dict[str, Any]:
    """An index that does more than count the rows is kept as a label."""
    if index is None or list(index) == list(range(len(index))):
        return {}
    return {str(getattr(index, "name", None) or "index"): [str(name) for name in index]}


def _checked_labels(
    given: Mapping[str, ArrayLike], rows: int, index: Any
) -> Mapping[str, NDArray[Any]]:
    labels = {
        name: np.array(in_order_of(index, column, f"the label {name!r}"), dtype=object)
        for name, column in given.items()
    }
    for name, column in labels.items():
        if column.shape != (rows,):
            raise ValueError(f"Label {name!r} needs one value for each of the {rows} rows.")
    return MappingProxyType(labels)


def look_up_columns(names: Sequence[str], columns: Mapping[str, Any]) -> list[Any]:
    """`columns[name]` for each name, or a ValueError that lists the names that there are.

    names: the columns that are wanted.
    columns: name -> its position, or any other key to it, for every column.
    """
    for name in names:
        if name not in columns:
            raise ValueError(f"There is no column {name!r}. The columns are {listed(columns)}.")
    return [columns[name] for name in names]


def listed(names: Iterable[str], most: int = 8) -> str:
    """Names for a message, without flooding it.

    names: what to list.
    most: how many to write out. The rest are only counted.

    >>> listed(["a", "b", "c", "d"], most=2)
    'a, b and 2 more'
    """
    names = list(names)
    text = ", ".join(names[:most])
    if len(names) > most:
        text += f" and {len(names) - most:,} more"
    return text


def as_table(data: Data) -> Table:
    """`data` as a Table, which may still have gaps.

    data: a Table, a DataFrame or a 2-D array-like, shape (n, N).
    """
    return data if isinstance(data, Table) else Table(data, labels={})


def analysable(data: Data, *, least_rows: int = 2) -> Table:
    """`data` as a Table that PCA can take, or a ValueError that says what to do.

    data: a Table, a DataFrame or a 2-D array-like, shape (n, N).
    least_rows: the fewest rows to accept.
    """
    table = as_table(data)
    rows, columns = table.values.shape
    if columns == 0:
        raise ValueError("There are no columns to analyse. Choose at least one.")
    if rows < least_rows:
        raise ValueError(
            f"The table has {counted(rows, 'row')}, and needs at least {least_rows}. "
            "Give one observation per row."
        )
    _check_finite(table)
    return table


def _check_finite(table: Table) -> None:
    finite = np.isfinite(table.values)
    if finite.all():
        return
    row, column = np.argwhere(~finite)[0]
    where = f"Column {table.names[column]!r}, row {row + 1}"
    if np.isnan(table.values[row, column]):
        raise ValueError(
            f"{where} is missing. Fill the gaps, or drop their rows: "
            "table.complete(), or frame.dropna() in pandas."
        )
    raise ValueError(f"{where} is infinite. Correct it or drop the row.")
