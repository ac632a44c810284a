"""From a source and the reader's choices to the table that is analysed."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...data.table import Floats, Table, listed
from ...notation import counted, trimmed
from ..reading.missing_codes import holds
from ..reading.names import unique_names
from ..reading.plan import Plan
from .choices import Choices
from .source import Source


@dataclass(frozen=True, eq=False)
class Prepared:
    table: Table  # with no gaps
    plans: list[Plan]  # of its columns
    rows: Any  # their numbers in the source, from 1
    is_complete: Any  # for each of them, whether it had no gap to fill
    dropped: Any  # the numbers of the rows that their gaps cost
    incomplete: int  # of the rows that were not left out, whether filled or dropped
    without_numbers: int  # of those, the rows with nothing to fill from


def prepare(source: Source, choices: Choices) -> Prepared:
    """A ValueError says what to change."""
    every_plan = source.plans(choices.meanings)
    plans = [every_plan[name] for name in choices.columns]
    rows = _rows_not_left_out(source, choices)
    _check_columns(plans, rows)

    gaps_in_row = np.zeros(source.count, np.int32)
    for plan in plans:
        gaps_in_row += plan.is_gap
    gaps_in_row = gaps_in_row[rows]
    most_gaps = len(plans) - 1 if choices.gaps == "fill" else 0
    is_kept = gaps_in_row <= most_gaps
    dropped = rows[~is_kept]
    rows = rows[is_kept]
    if len(rows) < 2:
        advice = "Fill the gaps with means, or leave out the emptiest columns."
        raise ValueError(f"Only {counted(len(rows), 'row')} would be left. {advice}")

    logged = set(choices.log)
    values = np.empty((len(rows), len(plans)), order="F")
    for column, plan in zip(values.T, plans, strict=True):
        column[:] = plan.numbers() if len(rows) == source.count else plan.numbers()[rows]
        if plan.name in logged:
            column[:] = _logarithms(column, plan.name, source, rows)
        if most_gaps:
            column[np.isnan(column)] = np.nanmean(column)

    names = [f"log({name})" if name in logged else name for name in choices.columns]
    labels = {name: cells[rows] for name, cells in labels_of(source, choices).items()}
    return Prepared(
        table=Table(values, unique_names(names), labels=labels, _own=True),
        plans=plans,
        rows=rows + 1,
        is_complete=gaps_in_row[is_kept] == 0,
        dropped=dropped + 1,
        incomplete=int(np.count_nonzero(gaps_in_row)),
        without_numbers=int(np.count_nonzero(gaps_in_row == len(plans))),
    )


def _rows_not_left_out(source: Source, choices: Choices) -> Any:
    """Counted from 0."""
    left_out = choices.rows_left_out
    if left_out and left_out[-1] > source.count:
        last = f"{source.count:,}"
        raise ValueError(f"There is no row {left_out[-1]} to leave out. They run from 1 to {last}.")
    rows = np.delete(np.arange(source.count), [row - 1 for row in left_out])
    if len(rows) < 2:
        raise ValueError("PCA needs two rows. Leave fewer out.")
    return rows


def _check_columns(plans: list[Plan], rows: Any) -> None:
    if not plans:
        raise ValueError("There is no numeric column to analyse. Choose at least one column.")
    if empty := [plan.name for plan in plans if plan.is_gap[rows].all()]:
        raise ValueError(f"There are no numbers in {listed(empty)}. Leave such columns out.")


def _logarithms(values: Floats, name: str, source: Source, rows: Any) -> Floats:
    if (values <= 0).any():
        first = int((values <= 0).argmax())
        place = source.place_of(rows[first] + 1)
        raise ValueError(
            f"{name} has no logarithm, since it is {trimmed(values[first])} in {place}. "
            "Only a positive column has one."
        )
    return np.log(values)


def labels_of(source: Source, choices: Choices, names: list[str] | None = None) -> dict[str, Any]:
    """As typed, for every row of the source. A label's own missing codes become blank.

    names: the columns, if not the labels.
    """
    meanings = choices.meanings
    labels = source.texts_of(list(choices.labels) if names is None else names)
    for name in labels.keys() & meanings.own_missing.keys():
        codes = meanings.own_missing[name]
        is_code = np.isin(labels[name], list(codes.words))
        for code in codes.numbers:
            is_code |= holds(source.plans(meanings)[name].column.values, code)
        labels[name] = np.where(is_code, "", labels[name])
    return labels
