"""What was analysed and what was not, in a few lines, each with a way to change it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...data.table import listed
from ...notation import counted, trimmed
from ..print_figures import shortened
from ..reading import notes
from ..reading.cells import read_cell
from ..reading.decimal_mark import MARKS
from ..reading.layout import Aside
from ..reading.plan import Plan
from .analysis import Report
from .choices import Choices
from .defaults import GAPPY
from .typed_text import with_entry


class Line(NamedTuple):
    """caption, instead: a button, and the choices that it leads to. Without them, see the folds."""

    text: str
    caption: str = ""
    instead: Choices | None = None


def summary(report: Report) -> Iterator[Line]:
    """The choices that it offers are the report's, which leave out what only changes the view."""
    table = report.table
    rows = f"{len(table.values):,} of {counted(report.source.count, 'row')}"
    columns = f"{counted(len(table.names), 'column')}: {listed(table.names)}"
    yield Line(f"{report.source.name}: {rows} are analysed, in {columns}.")
    if sheets := report.source.about_sheets:
        yield Line(sheets)
    yield from _labels(report)
    yield from _left_out(report)
    yield from _cells(report)
    yield from _rows(report)


def _analyse(names: list[str], text: str, choices: Choices) -> Line:
    more = f" and {len(names) - 1:,} more" if len(names) > 1 else ""
    return Line(text, f"Analyse {shortened(names[0])}{more}", choices.with_role(names, "analysed"))


def _labels(report: Report) -> Iterator[Line]:
    choices = report.choices
    plans = report.source.plans(choices.meanings)
    by_reason = notes.labels_by_reason(plans[name] for name in choices.labels)
    plain = [plan.name for reason in ("text", "given") for plan in by_reason.pop(reason, [])]
    if plain:
        yield Line(f"Labels: {listed(plain)}.")
    for reason, group in by_reason.items():
        text = notes.note_on_labels(reason, group).text
        if reason == "units":  # to analyse them would lose those cells
            yield Line(f"{text} Put each column in one unit to analyse it.")
        else:
            yield _analyse([plan.name for plan in group], text, choices)


def _left_out(report: Report) -> Iterator[Line]:
    choices = report.choices
    plans = report.source.plans(choices.meanings)
    in_use = {*choices.columns, *choices.labels}
    left_out = [plan for plan in plans.values() if plan.name not in in_use and not plan.is_empty]
    gappy = [plan for plan in left_out if plan.label_because is None and plan.is_gap.mean() > GAPPY]
    gappy_names = dict.fromkeys(plan.name for plan in gappy)
    if gappy:
        text = (
            f"Left out, since their gaps would cost too many rows: {listed(map(_filled, gappy))}."
        )
        yield _analyse(list(gappy_names), text, choices)
    if others := [plan.name for plan in left_out if plan.name not in gappy_names]:
        yield Line(f"Left out: {listed(others)}.")
    if report.source.reading:
        for note in notes.notes_on_empty(plans.values(), report.source.reading):
            yield Line(note.text)


def _filled(plan: Plan) -> str:
    return f"{plan.name} ({np.count_nonzero(~plan.is_gap):,} filled)"


def _cells(report: Report) -> Iterator[Line]:
    choices = report.choices
    plans = report.prepared.plans
    for code, group in notes.plans_by_code(plans, found=True).items():
        real = {x.name: with_entry(choices.real.get(x.name, ""), f"{code:.15g}") for x in group}
        text = notes.note_on_code(code, group, found=True).text
        caption = f"{trimmed(code, 15)} is a real value"
        yield Line(text, caption, replace(choices, real={**choices.real, **real}))
    for code, group in notes.plans_by_code(plans, found=False).items():
        yield Line(notes.note_on_code(code, group, found=False).text)
    if real_ones := [f"{text} in {name}" for name, text in choices.real.items()]:
        text = f"These are taken as real values: {listed(real_ones)}."
        codes = {
            name: f"{choices.codes.get(name, '')} {x}".strip() for name, x in choices.real.items()
        }
        instead = replace(choices, real={}, codes={**choices.codes, **codes})
        yield Line(text, "Take them as gaps", instead)

    layout = report.source.reading.layout if report.source.reading else None
    if layout and layout.doubtful_number and layout.grid.sep != ",":
        value = trimmed(read_cell(layout.doubtful_number, layout.decimal).value, 10)
        mark = MARKS[layout.decimal]
        yield Line(
            f"The decimal mark is taken to be a {mark}: {layout.doubtful_number!r} is {value}."
        )
    for note in notes.notes_on_values(plans, report.source.reading, report.prepared.rows - 1):
        yield Line(note.text)
    for note in notes.notes_on_strays(plans, report.source.reading):
        yield Line(note.text)
    if choices.log:
        text = f"Analysed as natural logarithms: {listed(choices.log)}."
        yield Line(text, "Undo the logarithms", replace(choices, log=()))


def _rows(report: Report) -> Iterator[Line]:
    choices = report.choices
    prepared = report.prepared
    if reading := report.source.reading:
        kinds: list[Aside] = ["summary", "skipped", "second table", "past the end"]
        for note in notes.notes_on_rows_set_aside(reading.layout, kinds):
            yield Line(note.text)
    if rows := choices.rows_left_out:
        text = f"Left out by choice: {listed((f'({report.source.place_of(x)})' for x in rows), 4)}."
        yield Line(text, "Bring the rows back", replace(choices, leave_out=""))

    if prepared.without_numbers:
        yield Line(f"Dropped for having no numbers: {counted(prepared.without_numbers, 'row')}.")
    with_gaps = counted(prepared.incomplete - prepared.without_numbers, "row")
    if prepared.incomplete > prepared.without_numbers and choices.gaps == "fill":
        text = f"Gaps were filled with their columns' means, in {with_gaps}."
        yield Line(text, "Drop those rows instead", replace(choices, gaps="drop"))
    elif prepared.incomplete > prepared.without_numbers:
        text = f"Dropped for having gaps: {with_gaps}."
        yield Line(text, "Fill the gaps instead", replace(choices, gaps="fill"))
