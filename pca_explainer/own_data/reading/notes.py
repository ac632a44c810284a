"""A reading's decisions, in sentences."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from ...data.table import listed
from ...notation import counted, trimmed
from .cells import OTHER_MARK
from .decimal_mark import MARKS
from .layout import Aside, Layout
from .plan import ALL, Plan, Reason
from .reading import Reading
from .separator import SEPARATORS

REASONS: dict[Reason, str] = {
    "text": "text or dates",
    "units": "numbers in different units",
    "limits": "nearly all beyond a limit of measurement",
    "code": "codes with leading zeros",
    "counter": "numbers that only count the rows",
    "ID": "IDs or codes",
    "year": "years",
    "time": "dates or times",
    "coordinate": "map coordinates",
    "class": "classes",
    "given": "marked as labels",
}
_ROWS_SET_ASIDE: dict[Aside, tuple[str, str]] = {  # the sentence's start, and its hint
    "above": ("Set aside at the top", "header= changes that."),
    "remark": ("Set aside lower down", ""),
    "summary": ("Set aside as totals or summaries", "keep_rows= changes that."),
    "skipped": ("Set aside as you said", ""),
    "second table": (
        "A second table was set aside, from",
        "header={} reads it; last_row= reads on.",
    ),
    "past the end": ("Everything was set aside from", ""),
}


class Note(NamedTuple):
    text: str
    hint: str = ""  # how to change the decision in code

    def __str__(self) -> str:
        return f"{self.text} {self.hint}".strip()


def notes_on_file(reading: Reading) -> Iterator[Note]:
    yield from _source(reading.upright)
    yield from _rows(reading.upright)
    if reading.layout.grid is not reading.upright.grid:
        yield Note("The table was transposed: each column is an observation.")
        yield from _rows(reading.layout)


def _source(layout: Layout) -> Iterator[Note]:
    grid = layout.grid
    if grid.encoding == "cp1252":
        yield Note("The text was read as Windows-1252.", "If letters look wrong, pass encoding=.")
    if grid.sheet:
        sheets = listed(map(repr, grid.sheets))
        yield Note(f"The sheet {grid.sheet!r} was read.", f"sheet= takes {sheets}.")
    if grid.sep:
        sep = SEPARATORS.get(grid.sep, grid.sep if grid.sep.isprintable() else "nothing")
        yield Note(f"Columns are separated by {sep}.", "sep= changes that.")

    mark = f"The decimal mark is a {MARKS[layout.decimal]}."
    if layout.doubtful_number:
        yield Note(
            f"{mark} That is a guess, as {layout.doubtful_number!r} can be read either way.",
            f"To change it, pass decimal={OTHER_MARK[layout.decimal]!r}.",
        )
    elif grid.sep or layout.decimal == ",":
        yield Note(mark)


def _rows(layout: Layout) -> Iterator[Note]:
    grid = layout.grid
    if joined := np.flatnonzero(np.diff(grid.lines) > 1).tolist():
        yield Note(f"A quoted cell runs over several lines from {grid.where(joined)}.")
    if layout.header:
        yield Note(f"The names come from {grid.where(layout.header)}.", "header= changes that.")
        if len(grid[max(layout.header)]) == len(layout.names) - 1 and not layout.names[0]:
            yield Note("There is one name too few, so the rows have names, as in R.")
    elif not any(layout.names):
        yield Note("There is no header, so the columns are x1, x2, ….", "header= changes that.")

    if repeats := layout.set_aside_as("repeat"):
        yield Note(f"The header is repeated in {grid.where(repeats)}.")
    last = layout.rows[-1]
    if blanks := [row for row in layout.set_aside_as("blank") if row < last]:
        yield Note(f"Set aside as blank: {grid.where(blanks)}.")
    if layout.short:
        yield Note(f"Gaps make up for too few cells in {grid.where(layout.short)}.")
    yield from notes_on_rows_set_aside(layout, _ROWS_SET_ASIDE)


def notes_on_rows_set_aside(layout: Layout, kinds: Iterable[Aside]) -> Iterator[Note]:
    for kind in kinds:
        if rows := layout.set_aside_as(kind):
            start, hint = _ROWS_SET_ASIDE[kind]
            text = f"{start}: {layout.grid.quoted(rows)}."
            yield Note(text, hint.format(layout.grid.lines[rows[0]]))


def labels_by_reason(plans: Iterable[Plan]) -> dict[Reason, list[Plan]]:
    groups = defaultdict(list)
    for plan in plans:
        groups[plan.label_because or "given"].append(plan)
    return groups


def note_on_labels(reason: Reason, plans: list[Plan]) -> Note:
    names = [plan.name for plan in plans]
    if reason == "units":
        names = [f"{plan.name} (as in {plan.conversion.odd_unit!r})" for plan in plans]
    hint = "" if reason == "given" else "numbers= changes that."
    return Note(f"Kept as labels, since they are {REASONS[reason]}: {listed(names)}.", hint)


def plans_by_code(plans: Iterable[Plan], found: bool) -> dict[float, list[Plan]]:
    """found: whether to take the codes that the evidence gave, or those that the owner did."""
    groups = defaultdict(list)
    for plan in plans:
        for code in plan.found_codes if found else plan.given_codes:
            groups[code].append(plan)
    return groups


def note_on_code(code: float, plans: list[Plan], found: bool, rows: Any = ALL) -> Note:
    """rows: those whose cells count."""
    cells = counted(sum(plan.count_of(code, rows) for plan in plans), "cell")
    names = listed((plan.name for plan in plans), 30)
    text = f"{trimmed(code, 15)} was read as a gap in {cells} of {names}."
    return Note(text, f"If it is a real value, pass real={code:.15g}." if found else "")


def notes_on_values(
    plans: Collection[Plan], reading: Reading | None, rows: Any = ALL
) -> Iterator[Note]:
    """What was done to cells that were not plain numbers, in the words of a methods section.

    rows: those whose cells count.
    """
    treatments = {
        "below": "Values below a limit ({}) were set to half of that limit",
        "above": "Values above a limit ({}) were set to that limit",
        "ratings": "Answers that have a number and a wording were taken as that number",
        "zeros": "Cells that stand for zero ({}) were set to 0",
    }
    for field, sentence in treatments.items():
        treated = {plan: _among(getattr(plan.conversion, field), rows) for plan in plans}
        if names := [plan.name for plan, its_rows in treated.items() if len(its_rows)]:
            texts = dict.fromkeys(x for plan in plans for x in plan.column.texts_at(treated[plan]))
            cells = counted(sum(map(len, treated.values())), "cell")
            yield Note(f"{sentence.format(listed(texts, 30))}, in {cells} of {listed(names, 30)}.")

    ranked = reading.ranked if reading else {}
    if scales := [f"{x.name} ({' < '.join(ranked[x.name])})" for x in plans if x.name in ranked]:
        yield Note(f"Ordered categories were numbered from 1: {listed(scales)}.")
    if units := [f"{x.name} ({x.conversion.unit})" for x in plans if x.conversion.unit]:
        yield Note(f"A unit that every number has was dropped: {listed(units)}.")
    if flags := [f"{x.name} ({' '.join(x.conversion.flags)})" for x in plans if x.conversion.flags]:
        yield Note(f"A mark after a number was taken for a flag, and dropped: {listed(flags)}.")


def _among(some: Any, rows: Any) -> Any:
    return some if rows is ALL or not len(some) else np.intersect1d(some, rows)


def notes_on_strays(
    plans: Collection[Plan], reading: Reading | None, rows: Any = ALL
) -> Iterator[Note]:
    """The words among numbers that became gaps. rows: those whose cells count."""

    def described(plan: Plan, row: int) -> str:
        place = reading.place_of(row) if reading else f"row {row + 1}"
        return f"{plan.column.cell_at(row).text[:40]!r} ({plan.name}, {place})"

    words = {plan: np.append(plan.conversion.strays, plan.conversion.no_answers) for plan in plans}
    strays = {plan: _among(words[plan].astype(int), rows) for plan in plans}
    count = sum(map(len, strays.values()))
    if count:
        every = (described(plan, row) for plan in plans for row in strays[plan])
        more = f" and {count - 8:,} more" if count > 8 else ""
        yield Note(
            f"Read as gaps, since they are not numbers: {', '.join(islice(every, 8))}{more}."
        )


def notes_on_empty(plans: Iterable[Plan], reading: Reading) -> Iterator[Note]:
    """A column with no name and no cells is not worth a word."""
    empty = []
    uncalculated = []
    for plan in plans:
        if plan.conversion.is_uncalculated:
            uncalculated.append(plan.name)
        elif plan.is_empty and plan.name in reading.named_columns:
            empty.append(plan.name)
    if empty:
        yield Note(f"Set aside because they are empty: {listed(empty)}.")
    if uncalculated:
        yield Note(
            f"The formulas in {listed(uncalculated)} were never calculated, and count as gaps. "
            "Open the workbook in a spreadsheet, and save it again."
        )
