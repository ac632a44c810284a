"""What a table's rows and columns leave open. Each question names its cells, and both readings."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from ...data.table import Floats, listed
from ...notation import counted, trimmed
from .errors import Question
from .grid import Grid
from .meanings import as_keyword
from .missing_codes import holds
from .plan import Plan
from .summary_rows import Doubt

MOST_COLUMNS_ASKED_SINGLY = 4
MOST_BESIDE_A_MATRIX = 3  # rows or columns, such as each variable's mean
DOUBTS: dict[Doubt, str] = {
    "sum": "equal to the sum of some rows beside it",
    "mean": "equal to a statistic of the rows beside it, such as their mean",
    "name": "named as a summary, though its numbers are not the sum or the mean of other rows",
    "limit": "named as a detection limit",
}


def about_rows(grid: Grid, doubts: Mapping[int, Doubt]) -> Iterator[Question]:
    """doubts: by the grid's rows."""
    for doubt, reason in DOUBTS.items():
        if rows := [row for row, each in doubts.items() if each == doubt]:
            lines = grid.lines[rows].tolist()
            it = "It" if len(rows) == 1 else "Each"
            yield Question(
                f"Is {grid.quoted(rows)} an observation? {it} is {reason}.",
                {
                    f"Keep {grid.where(rows)}": ("keep_rows", lines),
                    f"Set {grid.where(rows)} aside": ("skip_rows", lines),
                },
            )


def about_cells(plans: Sequence[Plan], place_of: Callable[[int], str]) -> Iterator[Question]:
    """plans: of the columns that are analysed.

    place_of(row): such as "line 22", for a row that is counted from 0.
    """
    by_word: dict[str, tuple[str, int]] = {}  # the first column and row that have it
    by_code: dict[float, list[Plan]] = defaultdict(list)
    for plan in plans:
        if (row := plan.conversion.in_doubt) is not None:
            by_word.setdefault(plan.column.cell_at(row).text, (plan.name, row))
        for code in plan.doubtful_codes:
            by_code[code].append(plan)

    for word, (name, row) in by_word.items():
        yield Question(
            f"In the column {name!r}, is {word!r} ({place_of(row)}) a 0 or a gap? "
            "If it stands for a low value, a gap would drop just the lowest rows.",
            {f"“{word}” means 0": ("zero", word), f"“{word}” is a gap": ("missing", word)},
        )
    for code, group in by_code.items():
        is_singly = len(group) <= MOST_COLUMNS_ASKED_SINGLY
        for some in [[plan] for plan in group] if is_singly else [group]:
            yield _gap_or_real(code, some, place_of)


def _gap_or_real(code: float, plans: list[Plan], place_of: Callable[[int], str]) -> Question:
    first = int(holds(plans[0].conversion.values, code).argmax())
    cells = counted(sum(plan.count_of(code) for plan in plans), "cell")
    columns = listed(repr(plan.name) for plan in plans)
    where = plans[0].name if len(plans) == 1 else f"all {len(plans):,}"
    value = trimmed(code, 15)
    by_column = {plan.name: as_keyword(code) for plan in plans}
    return Question(
        f"In {columns}, is {value} ({cells}, from {place_of(first)}) a real value, "
        "or a code for a gap?",
        {
            f"{value} is real in {where}": ("real", by_column),
            f"{value} is a gap in {where}": ("codes", by_column),
        },
    )


def about_matrix(plans: Sequence[Plan]) -> Iterator[Question]:
    """plans: of every column."""
    plans = [plan for plan in plans if plan.label_because not in ("text", "given")]
    rows = len(plans[0].is_gap) if plans else 0
    if rows < 2 or abs(rows - len(plans)) > MOST_BESIDE_A_MATRIX:
        return
    columns = [plan.conversion.values for plan in plans]
    if len(columns) == rows - 1:  # a triangle without its diagonal has no last column
        columns.append(np.full(rows, np.nan))

    def squares(size: int) -> Iterator[Floats]:
        for first in range(len(columns) - size + 1):
            yield np.array(columns[first : first + size])[:, :size]

    sizes = range(max(3, rows - MOST_BESIDE_A_MATRIX), rows + 1)
    has_correlations = any(_are_correlations(x) for size in sizes for x in squares(size))
    if has_correlations or any(map(_is_matrix_of_pairs, squares(rows))):
        yield Question(
            "Is this a correlation matrix, or one of covariances or distances? Its rows mirror "
            "its columns. PCA needs the observations that such a matrix was made from.",
            {"Its rows are observations": ("keep_rows", True)},
        )


def _are_correlations(square: Floats) -> bool:
    """Its diagonal is 1, and the rest lies between −1 and 1."""
    has_fractions = (square % 1 > 0).any()
    return bool((np.diag(square) == 1).all() and not (abs(square) > 1).any() and has_fractions)


def _is_matrix_of_pairs(square: Floats) -> bool:
    """It is symmetric, or is one triangle, as papers print it."""
    above = square[np.triu_indices(len(square), 1)]
    below = square.T[np.triu_indices(len(square), 1)]
    if len(square) < 3:
        return bool((np.diag(square) == 1).all() and above == below and abs(above) < 1)
    if np.isnan(above).all() != np.isnan(below).all():
        triangle = np.fmax(above, below)
        return bool((abs(triangle) <= (1 if len(square) == 3 else np.inf)).all())
    is_symmetric = np.allclose(above, below, rtol=1e-6, atol=0, equal_nan=True)
    return is_symmetric and not np.isnan(above).all() and len(np.unique(square)) > 2
