"""All that the page shows of one analysis. Moving a control repeats only the work that it must."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from ...panels import Panel, Plot, Sentence
from ...panels.kinds import Finding
from ..odd_rows import Oddity, odd_rows
from . import findings, pictures
from .analysis import Report
from .choices import Choices
from .defaults import ROWS_TO_JUDGE_A_LABEL
from .prepare import labels_of
from .summary import Line, summary


class Results:
    """Each method takes the present choices, which differ from the report's in the view alone."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self._odd_rows: dict[int, list[Oddity]] = {}  # by the number of factors kept
        self._biplot: tuple[Choices, Plot] | None = None

    def keep(self, choices: Choices) -> int:
        return min(choices.keep, len(self.report.fit.eigenvalues))

    @cached_property
    def summary(self) -> list[Line]:
        return list(summary(self.report))

    @cached_property
    def matrix(self) -> Panel:
        return pictures.matrix(self.report)

    def factors(self, choices: Choices) -> list[Panel]:
        """The scree plot and the loadings."""
        if not self.report.fit.rank:
            return []
        keep = self.keep(choices)
        return [pictures.scree(self.report, keep), *pictures.loadings(self.report, keep)]

    def warnings(self, choices: Choices) -> list[Finding]:
        names = self._row_names(choices)

        def called(row: int) -> str:
            source = self.report.source
            if names is not None and str(names[row - 1]):
                return f"{names[row - 1]} ({source.place_of(row)})"
            line = source.line_of(row)
            return f"Row {row} ({line})" if line else f"Row {row}"

        return list(findings.warnings(self.report, self._oddities(choices), called))

    def findings(self, choices: Choices) -> list[Finding]:
        return list(findings.findings(self.report, self.keep(choices), self._oddities(choices)))

    def odd_rows(self, choices: Choices) -> list[int]:
        """Their numbers in the source."""
        places = np.concatenate([test.rows for test in self._oddities(choices)])
        return sorted(set(self.report.prepared.rows[places].tolist()))

    def _oddities(self, choices: Choices) -> list[Oddity]:
        keep = self.keep(choices)
        if keep not in self._odd_rows:
            self._odd_rows[keep] = odd_rows(self.report.fit, self.report.table.values, keep)
        return self._odd_rows[keep]

    def biplot(self, choices: Choices) -> Panel:
        rank = self.report.fit.rank
        if choices.across == choices.up or max(choices.across, choices.up) > rank:
            return Sentence(f"A biplot needs two different factors that vary. There are {rank}.")
        choices = replace(choices, keep=0)  # which the biplot does not show
        if self._biplot is None or self._biplot[0] != choices:
            self._biplot = choices, self._new_biplot(choices)
        return self._biplot[1]

    def _new_biplot(self, choices: Choices) -> Plot:
        names = self._row_names(choices)

        def called(row: int) -> str:
            if names is not None:
                return str(names[row - 1])
            return f"row {row}" if choices.names else self.report.source.place_of(row)

        return pictures.biplot(self.report, choices, called, self._colours(choices))

    def _label(self, name: str) -> Any:
        return labels_of(self.report.source, self.report.choices, [name])[name]

    def _colours(self, choices: Choices) -> Any:
        """Numbers where the label holds only those, since its text may have decimal commas."""
        if not choices.colour:
            return None
        texts = self._label(choices.colour)
        plan = self.report.source.plans(choices.meanings)[choices.colour]
        if (
            plan.label_because == "code"
            or len(plan.conversion.strays)
            or len(plan.conversion.ratings)
        ):
            return texts
        numbers = np.where(texts == "", np.nan, plan.column.values)
        return numbers if (numbers % 1 > 0).any() else texts

    def _row_names(self, choices: Choices) -> Any:
        """The chosen label, or else the first that tells the rows apart. None for row numbers."""
        if choices.names is True:
            return None
        name = choices.names or self._naming_label
        return self._label(name) if name else None

    @cached_property
    def _naming_label(self) -> str:
        source = self.report.source
        plans = source.plans(self.report.choices.meanings)
        enough = 0.9 * min(source.count, ROWS_TO_JUDGE_A_LABEL)
        for name in self.report.choices.labels:
            is_a_name = plans[name].label_because not in ("counter", "coordinate")
            if is_a_name and plans[name].column.count_distinct(ROWS_TO_JUDGE_A_LABEL) > enough:
                return name
        return ""
