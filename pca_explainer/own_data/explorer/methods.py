"""What was done, as a paragraph for a thesis. It is made from the cells that were analysed."""

from collections.abc import Iterator

import numpy as np

from ...data.table import listed
from ...notation import counted, percent
from ..reading import notes
from ..reading.layout import Aside, Layout
from ..reading.row_numbers import as_ranges
from .analysis import Report

MOST_NAMED = 30
MOST_RANGES = 100  # of rows
ROWS_SET_ASIDE: dict[Aside, str] = {
    "summary": "We set aside {count} of totals or other summaries ({place}).",
    "skipped": "We set aside {count} that held no observation ({place}).",
    "second table": "We did not analyse a second table, from {place}.",
    "past the end": "We did not analyse the file from {place} on.",
}
LOADINGS = (
    "Loadings are the eigenvectors times the square roots of their eigenvalues. R's prcomp gives "
    "the eigenvectors alone, as rotation, so its columns must be multiplied by sdev to match."
)


def methods(report: Report, keep: int) -> str:
    parts = (
        _columns(report),
        _rows(report),
        _cells(report),
        _gaps(report),
        _components(report, keep),
    )
    return " ".join(sentence for part in parts for sentence in part)


def _columns(report: Report) -> Iterator[str]:
    choices = report.choices
    rows, columns = report.table.values.shape
    size = f"{counted(rows, 'observation')} of {counted(columns, 'variable')}"
    names = listed(choices.columns, MOST_NAMED)
    yield f"Principal component analysis was applied to {size} ({names})."
    source = report.source
    if source.notes and not source.reading and not source.is_bundled:  # as from `read_table`
        yield f"The table came with these notes: {' '.join(source.notes)}"
    if sheets := source.about_sheets:
        yield sheets

    in_use = {*choices.columns, *choices.labels}
    plans = report.source.plans(choices.meanings).values()
    is_worth_naming = report.source.is_worth_naming
    if choices.labels:
        yield f"We kept {', '.join(choices.labels)} only to label the rows."
    if left_out := [x.name for x in plans if x.name not in in_use and is_worth_naming(x)]:
        yield f"We did not analyse {', '.join(left_out)}."


def _rows(report: Report) -> Iterator[str]:
    if reading := report.source.reading:
        for layout in dict.fromkeys([reading.upright, reading.layout]):
            yield from _set_aside(layout)
    if numbers := report.choices.rows_left_out:
        yield f"We left out {counted(len(numbers), 'row')} ({_listed_rows(numbers)})."


def _set_aside(layout: Layout) -> Iterator[str]:
    grid = layout.grid
    for why, sentence in ROWS_SET_ASIDE.items():
        if rows := layout.set_aside_as(why):
            unit = grid.unit if len(rows) == 1 else f"{grid.unit}s"
            place = f"{unit} {_listed_rows(grid.lines[rows].tolist())}"
            yield sentence.format(count=counted(len(rows), "row"), place=place)


def _listed_rows(numbers: list[int]) -> str:
    return listed(as_ranges(numbers), MOST_RANGES)


def _cells(report: Report) -> Iterator[str]:
    """A gap counts in a row that it cost, too. A value counts only where it was analysed."""
    prepared = report.prepared
    reading = report.source.reading
    with_gaps = np.union1d(prepared.rows, prepared.dropped) - 1
    for found in (False, True):
        for code, group in notes.plans_by_code(prepared.plans, found).items():
            if plans := [plan for plan in group if plan.count_of(code, with_gaps)]:
                yield notes.note_on_code(code, plans, found, with_gaps).text
    for note in notes.notes_on_strays(prepared.plans, reading, with_gaps):
        yield note.text
    for note in notes.notes_on_values(prepared.plans, reading, prepared.rows - 1):
        yield note.text
    if report.choices.log:
        yield f"We took natural logarithms of {listed(report.choices.log, MOST_NAMED)}."


def _gaps(report: Report) -> Iterator[str]:
    prepared = report.prepared
    filled = int(np.count_nonzero(~prepared.is_complete))
    if not prepared.incomplete:
        yield "No values were missing from these variables."
    if dropped := prepared.dropped.tolist():
        count = counted(len(dropped), "row")
        yield f"We dropped {count} with missing values ({_listed_rows(dropped)})."
    if filled:
        yield f"Missing values in {counted(filled, 'row')} were replaced by each variable's mean."


def _components(report: Report, keep: int) -> Iterator[str]:
    scaled = "scaled to unit variance" if report.choices.z_scores else "not scaled"
    yield f"Variables were centred and {scaled}, and variances use the divisor n − 1."
    test = report.test
    if test:
        rule = f"{report.shuffles} permutations of each column, 95th percentile"
        least = "at least " if test.keep else ""
        yield f"Parallel analysis ({rule}) supported {least}{counted(test.keep, 'component')}."
    how = "Accordingly" if test and test.keep == keep else "By choice"
    share = percent(report.fit.variance_share[:keep].sum())
    yield f"{how}, we kept {counted(keep, 'component')}, with {share} of the variance."
    yield LOADINGS
