"""The table that the explorer has open, from a file, a DataFrame, an array or a Table."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any
from zlib import crc32

import numpy as np

from ...data.table import Table, analysable
from ..reading import notes
from ..reading.column import Column, parse_column
from ..reading.errors import Question
from ..reading.meanings import Meanings
from ..reading.names import unique_names
from ..reading.plan import Plan, plan_numbers, with_shared_codes
from ..reading.questions import about_cells, about_matrix
from ..reading.reading import Reading, all_questions


def fingerprint_of_columns(reading: Reading | None) -> str:
    """The same for any table with the same names, in any order. "" if there are none."""
    if not reading or not reading.named_columns:
        return ""
    return f"{crc32(repr(sorted(reading.columns)).encode()):08x}"


class Source(ABC):
    """Before any choice is made.

    name: what the page calls it.
    """

    reading: Reading | None = None
    is_bundled = False
    count: int  # of rows
    notes: list[str]
    settings: Mapping[str, Any] = {}  # the keywords that a table in code was read with

    def __init__(self, name: str) -> None:
        self.name = name
        self._plans: tuple[Meanings, dict[str, Plan]] | None = None
        self._texts: dict[str, Any] = {}

    def plans(self, meanings: Meanings) -> dict[str, Plan]:
        """For every column, by its name."""
        if self._plans is None or self._plans[0] != meanings:
            self._plans = meanings, {plan.name: plan for plan in self._new_plans(meanings)}
        return self._plans[1]

    def texts_of(self, names: list[str]) -> dict[str, Any]:
        """These columns as they were typed, with one value for each row."""
        self._texts |= self._new_texts([name for name in names if name not in self._texts])
        return {name: self._texts[name] for name in names}

    def place_of(self, row: int) -> str:
        """Such as "row 17, line 22". Rows count from 1, as `leave_out` counts them."""
        line = self.line_of(row)
        return f"row {row}, {line}" if line else f"row {row}"

    def line_of(self, row: int) -> str:
        """Such as "line 22", or "" if there is no file."""
        return self.reading.place_of(row - 1) if self.line_unit and self.reading else ""

    @property
    def line_unit(self) -> str:
        """What its file calls a row, or "" if there is no file."""
        unit = self.reading.layout.grid.unit if self.reading else "row"
        return "" if unit == "row" else unit

    @property
    def about_sheets(self) -> str:
        """A sentence, or "" if it is no workbook."""
        grid = self.reading.upright.grid if self.reading else None
        if grid is None or not grid.sheet:
            return ""
        others = ", ".join(repr(title) for title in grid.sheets if title != grid.sheet)
        return f"The table is the sheet {grid.sheet!r}" + (
            f", and not {others}." if others else "."
        )

    def is_worth_naming(self, plan: Plan) -> bool:
        """A column with no name and no cells is not."""
        return not plan.is_empty or not self.reading or plan.name in self.reading.named_columns

    @abstractmethod
    def questions(self, plans: list[Plan], analysed: list[Plan]) -> Iterator[Question]:
        """plans: of every column. analysed: of those that are to be analysed."""

    @abstractmethod
    def _new_plans(self, meanings: Meanings) -> list[Plan]: ...

    @abstractmethod
    def _new_texts(self, names: list[str]) -> dict[str, Any]: ...


class ReadSource(Source):
    """A file or a DataFrame, whose columns' roles are still to be found."""

    reading: Reading

    def __init__(self, name: str, reading: Reading) -> None:
        super().__init__(name)
        self.reading = reading
        self.count = len(reading.layout.rows)
        self.notes = [note.text for note in notes.notes_on_file(reading)]

    @property
    def lines(self) -> Any:
        """Each row's number in its file."""
        layout = self.reading.layout
        return layout.grid.lines[layout.rows]

    def questions(self, plans: list[Plan], analysed: list[Plan]) -> Iterator[Question]:
        return all_questions(self.reading, plans, analysed)

    def _new_plans(self, meanings: Meanings) -> list[Plan]:
        return self.reading.plans(meanings)

    def _new_texts(self, names: list[str]) -> dict[str, Any]:
        return self.reading.typed(names)


class TableSource(Source):
    """A Table, whose columns are all measurements, and whose labels are labels."""

    def __init__(
        self, name: str, table: Table, is_bundled: bool = False, rows_are_certain: bool = False
    ) -> None:
        super().__init__(name)
        self._rows_are_certain = rows_are_certain
        self.is_bundled = is_bundled
        # Gaps can be dealt with here. Infinities and single rows cannot.
        if len(table.values) < 2 or np.isinf(table.values).any():
            analysable(Table(np.where(np.isinf(table.values), np.inf, 0), table.names))
        self.count = len(table.values)
        self.notes = list(table.notes)
        self._numbers = dict(zip(table.names, table.values.T, strict=True))
        label_names = unique_names([*table.names, *table.labels])[len(table.names) :]
        self._labels = dict(zip(label_names, table.labels.values(), strict=True))

    def questions(self, plans: list[Plan], analysed: list[Plan]) -> Iterator[Question]:
        if not self._rows_are_certain:
            yield from about_matrix(plans)
        yield from about_cells(analysed, lambda row: self.place_of(row + 1))

    def _new_plans(self, meanings: Meanings) -> list[Plan]:
        plans = [plan_numbers(name, Column(x), meanings) for name, x in self._numbers.items()]
        for name, cells in self._labels.items():
            plan = plan_numbers(name, parse_column(cells, "."), meanings)
            plans.append(replace(plan, label_because="given"))
        return with_shared_codes(plans)

    def _new_texts(self, names: list[str]) -> dict[str, Any]:
        return {name: self._text_of(name) for name in names}

    def _text_of(self, name: str) -> Any:
        if name in self._labels:
            return self._labels[name]
        values = self._numbers[name].tolist()
        return np.array(["" if np.isnan(x) else repr(x).removesuffix(".0") for x in values], object)
