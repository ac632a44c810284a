"""From any array-like to a grid of floats, or to an error that names the cell at fault."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..notation import counted
from .named import Named, is_frame

# NumPy's letters for kinds of dtype.
NUMERIC_KINDS = "biuf"  # boolean, integer, unsigned integer, float
TEXT_KINDS = "US"  # str, bytes
TIME_KINDS = "Mm"  # date, duration

# `float` accepts some of these, such as the text "12", but none of them is a measurement.
NOT_REAL = (str, bytes, complex, np.datetime64, np.timedelta64)


def is_numeric(dtype: object) -> bool:
    """Whether an array of this dtype can only hold real numbers.

    dtype: NumPy's, or one of pandas' own. Those never count, since they may hold NA.
    """
    return isinstance(dtype, np.dtype) and dtype.kind in NUMERIC_KINDS


def as_grid(values: ArrayLike) -> NDArray[Any]:
    """A 2-D array of the cells, whatever they hold. A masked cell becomes NaN.

    values: an array or a list of rows, shape (n, N).
    """
    if isinstance(values, np.ma.MaskedArray):
        values = np.ma.filled(values.astype(float), np.nan)
    try:
        cells = np.asarray(values)
    except ValueError:
        raise ValueError("The rows differ in length. Give each a value per column.") from None
    if cells.ndim != 2:
        raise ValueError(
            f"Expected a table with one observation per row, but got {type(values).__name__} "
            f"with {counted(cells.ndim, 'dimension')}. For a file, use read_table."
        )
    if cells.dtype.kind in TEXT_KINDS:
        # NumPy turns a list's numbers into text when one entry is text; keep them apart.
        return np.asarray(values, dtype=object)
    return cells


def grid_of_named(table: Named) -> NDArray[Any]:
    """As `as_grid`, for columns that came with names."""
    if is_frame(table.columns):
        return _grid_of_frame(table.columns)
    columns = [_cells_of(table.columns[key]) for key in table.keys]
    if len({column.shape for column in columns}) > 1:
        raise ValueError("The columns differ in length. Give each a value per row.")
    if not all(is_numeric(column.dtype) for column in columns):
        columns = [column.astype(object) for column in columns]
    return as_grid(np.array(columns).T)


def _cells_of(column: Any) -> NDArray[Any]:
    cells: NDArray[Any] = as_grid(column[np.newaxis] if np.ma.isMaskedArray(column) else [column])[
        0
    ]
    # As objects, NumPy's finest dates would turn into whole numbers.
    return cells.astype(str) if cells.dtype.kind in TIME_KINDS else cells


def _grid_of_frame(frame: Any) -> NDArray[Any]:
    """pandas has marks of its own for a gap, such as NA and NaT. They all become NaN."""
    if not all(kind.kind in NUMERIC_KINDS for kind in set(frame.dtypes)):
        frame = frame.apply(np.asarray).infer_objects()  # it may hide numbers
    kinds = set(frame.dtypes)
    if all(map(is_numeric, kinds)):
        cells = frame.to_numpy(float)
    elif all(kind.kind in NUMERIC_KINDS for kind in kinds):
        cells = frame.to_numpy(float, na_value=np.nan)
    else:
        cells = frame.astype(object).mask(frame.isna(), np.nan).to_numpy()
    return np.asarray(cells)


def as_numbers(cells: NDArray[Any], names: tuple[str, ...]) -> NDArray[np.float64]:
    """A copy of the cells as floats, with NaN for None.

    cells: shape (n, N), from `as_grid`.
    names: the N column names, for the error message.
    """
    if is_numeric(cells.dtype):
        return np.array(cells, dtype=np.float64)
    values = np.empty(cells.shape)
    for (row, column), cell in np.ndenumerate(cells):
        try:
            values[row, column] = _as_number(cell)
        except (TypeError, ValueError, OverflowError):
            raise ValueError(
                f"Column {names[column]!r}, row {row + 1} holds {str(cell)[:40]!r}, which is "
                "not a real number. Leave that column out, or convert it to numbers."
            ) from None
    return values


def _as_number(cell: Any) -> float:
    if cell is None:
        return np.nan
    if isinstance(cell, NOT_REAL):
        raise TypeError
    return float(cell)
