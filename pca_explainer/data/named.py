"""The many forms in which columns arrive with names, and values arrive with an index."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np


class Named(NamedTuple):
    """Columns that came with names.

    keys: the names as they were given, so not always text.
    columns: `columns[key]` is that column. It is the DataFrame, if there was one.
    index: what the rows are called, or None.
    """

    keys: list[Any]
    columns: Any
    index: Any = None

    def only(self, keys: list[Any]) -> "Named":
        """These columns, in this order."""
        columns = self.columns[keys] if is_frame(self.columns) else self.columns
        return Named(list(columns.columns) if is_frame(columns) else keys, columns, self.index)


# pandas' objects are judged by their attributes: to import it would slow every chapter's start.


def is_frame(data: object) -> bool:
    """Whether this is a pandas DataFrame."""
    return hasattr(data, "columns") and hasattr(data, "isna")


def is_series(data: object) -> bool:
    """Whether this is a pandas Series."""
    return hasattr(data, "iloc") and not is_frame(data)


def named(data: Any) -> Named | None:
    """Its columns, or None if they have no names.

    data: any table, or any single row.
    """
    if is_frame(data):
        return Named(list(data.columns), data, data.index)
    if isinstance(data, Named):
        return data
    if (row := _by_key(data)) is not None:
        is_one_row = all(np.ndim(cell) == 0 for cell in row.values())
        return _from_rows([data]) if is_one_row else _from_columns(row)
    if isinstance(data, list | tuple) and any(_by_key(row) is not None for row in data):
        return _from_rows(data)
    return None


def _by_key(data: Any) -> dict[Any, Any] | None:
    """A row's cells, or a table's columns, if they have names."""
    if isinstance(data, np.ndarray | np.void):
        keys = data.dtype.names  # a structured array's
    elif hasattr(data, "_fields"):  # a named tuple
        return dict(zip(data._fields, data, strict=True))
    elif hasattr(data, "keys"):
        keys = data.keys()
    else:  # Arrow's tables and Polars' frames
        keys = getattr(data, "column_names", None) or getattr(data, "columns", None)
    return None if keys is None else {key: data[key] for key in keys}


def _from_columns(columns: Mapping[Any, Any]) -> Named:
    if not any(map(is_series, columns.values())):
        return Named(list(columns), columns)
    import pandas as pd

    frame = pd.DataFrame(columns)  # which lines the Series up by their indexes
    return Named(list(frame.columns), frame, frame.index)


def _from_rows(given: Sequence[Any]) -> Named:
    """Each row is matched by its own names. A cell that it lacks is a gap."""
    rows = []
    for number, each in enumerate(given, start=1):
        row = _by_key(each)
        if row is None:
            raise ValueError(f"Row {number} has no names, and others have. Give all in one form.")
        rows.append(row)

    index = [_name_of_row(row) for row in given]
    keys = list(dict.fromkeys(key for row in rows for key in row))
    columns = {key: [row.get(key) for row in rows] for key in keys}
    return Named(keys, columns, None if any(name is None for name in index) else index)


def _name_of_row(row: Any) -> Any:
    """A row of a DataFrame remembers its index, whether it is a Series or from `itertuples`."""
    return row.name if is_series(row) else getattr(row, "Index", None)


def in_order_of(index: Any, values: Any, what: str) -> Any:
    """A Series or a mapping, in the order of this index. Anything else stays as it is.

    index: what the rows are called, or None if they have no names.
    what: the values' name, for a message.
    """
    if index is None or not (is_series(values) or isinstance(values, Mapping)):
        return values
    keys = list(values.keys())
    if keys != list(index):
        known = set(keys)
        if len(known) < len(keys):
            raise ValueError(f"The index of {what} repeats, so it cannot be matched to the rows.")
        if lacking := [key for key in index if key not in known]:
            raise ValueError(
                f"The index of {what} lacks {lacking[0]!r}. "
                "To match its values by position, pass them as a list."
            )
    elif is_series(values):
        return values
    return values.loc[index] if is_series(values) else [values[key] for key in index]
