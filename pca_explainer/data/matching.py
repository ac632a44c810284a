"""Line up new rows with a table that was analysed. What has names is never matched by position."""

from typing import Any

import numpy as np

from .named import named
from .table import Data, Table, as_table, listed, look_up_columns


def matching_columns(data: Data, names: tuple[str, ...], has_names: bool) -> Table:
    """The wanted columns, in order.

    data: a table, or a single row.
    names: the columns that are wanted.
    has_names: whether someone gave those names. If not, they are x1, x2, …, and only data that
        uses them can be matched by name.
    """
    if isinstance(data, Table):
        is_by_name = data.has_names and (has_names or set(names) <= set(data.names))
        table = data.select(*names) if is_by_name and data.names != names else data
    elif columns := named(data):
        keys = {str(key): key for key in columns.keys}
        if has_names or keys.keys() >= set(names):
            # Choose them before they are read as numbers, since the others may be text.
            columns = columns.only(look_up_columns(names, keys))
        table = as_table(columns)
    else:
        table = as_table(_as_rows(data))

    if len(table.names) != len(names):
        raise ValueError(
            f"Expected {len(names)} columns ({listed(names)}), but got {len(table.names)}."
        )
    return table


def _as_rows(data: Any) -> Any:
    """A single row becomes a table of one row. Anything else stays as it is."""
    if getattr(data, "ndim", None) == 1:
        return data[np.newaxis]
    if isinstance(data, list | tuple) and all(np.ndim(entry) == 0 for entry in data):
        return [data]
    return data


def index_of(data: Data) -> Any:
    """What the rows are called, or None. A Table's rows are called by all of its labels."""
    if not isinstance(data, Table):
        columns = named(data)
        return columns.index if columns else None
    if not data.labels:
        return None
    import pandas as pd

    return pd.DataFrame(dict(data.labels)).set_index(list(data.labels)).index
