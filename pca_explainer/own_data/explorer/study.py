"""One open table, with its controls and its present results."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from typing import TYPE_CHECKING, Any

import numpy as np

from ...panels import Panel, Sentence
from . import export
from .analysis import analyse
from .choices import Choices
from .controls import Controls
from .defaults import usual_gaps
from .file import File
from .keywords import call_for, choices_from, keywords_for
from .memory import Memory, Remembered
from .methods import methods
from .restoring import Misfit, of_sheet
from .results import Results
from .source import ReadSource, Source, fingerprint_of_columns

if TYPE_CHECKING:
    from ...panels.figure import NotebookFigure


class Study:
    """It is made only if the table can be analysed. Otherwise a ValueError says why not.

    file: where the source was read from, if anywhere.
    keywords: as for `explore`, without the file's settings.
    """

    def __init__(self, source: Source, file: File | None, keywords: Mapping[str, Any]) -> None:
        self.source = source
        self.file = file
        # As they were for this reading. The file's controls may move on to one that fails.
        self.settings = file.settings if file else dict(source.settings)
        self.fingerprint = file.fingerprint if file else ""

        self.controls = Controls(source, choices_from(source, keywords))
        self.start = self.choices  # for Reset
        self.start_keywords = keywords
        self._results: Results | None = Results(analyse(source, self.start.for_analysis))
        self._usual_gaps = usual_gaps(source, self.start)

        self.is_from_code = True  # until the memory has it
        self.earlier: Remembered | None = None  # the analysis whose choices it opened with
        self.misfits: list[Misfit] = []  # those of them that were not applied
        self.kept: Remembered | None = None  # the analysis that the next choice replaces

    # Its place in the memory

    def continue_from(
        self, earlier: Remembered | None, misfits: list[Misfit], start: Mapping[str, Any]
    ) -> None:
        """For a study that was opened on the page. start: the keywords that Reset goes to."""
        self.is_from_code = False
        self.earlier = earlier
        self.misfits = misfits
        self.start = choices_from(self.source, start)
        self.start_keywords = start
        now = self.as_remembered()
        if earlier and not misfits and earlier.is_of(now.kind, now.table):
            is_same_sheet = not self.file or of_sheet(self.file, [earlier])
            self.kept = earlier if is_same_sheet else None

    def as_remembered(self) -> Remembered:
        keywords = self.settings | self.keywords
        if self.file and isinstance(self.source, ReadSource):
            lines = self.source.lines[np.array(self.choices.rows_left_out, int) - 1].tolist()
            columns = fingerprint_of_columns(self.source.reading)
            return Remembered("path", self.file.address, keywords, self.fingerprint, columns, lines)
        kind = "data" if self.is_of_data else "dataset"
        return Remembered(kind, self.source.name, keywords, "")

    def keep_in(self, memory: Memory) -> None:
        """Choices that give no analysis are not worth keeping."""
        if self.is_ready:
            analysis = self.as_remembered()
            memory.keep(analysis, replaces=self.kept)
            self.kept = analysis
            self.is_from_code = False

    @property
    def is_of_data(self) -> bool:
        """Whether its table was passed in code, so that the page cannot open it again."""
        return not self.file and not self.source.is_bundled

    @property
    def has_choices(self) -> bool:
        return self.is_ready and bool(self.as_remembered().choices)

    def reset(self) -> None:
        """What was kept stays so, and the next choice is kept beside it."""
        self.kept = None
        self.controls.show(self.start)
        self._usual_gaps = usual_gaps(self.source, self.start)

    def close(self) -> None:
        """Let go of the table now. Its callbacks form cycles, which Python is slow to collect."""
        self.controls.close()
        if self.file:
            self.file.close()
        vars(self).clear()

    # Its choices and results

    def follow_usual_gaps(self) -> None:
        """A new role must not cost half of the rows, unless the reader has chosen to drop them."""
        with suppress(ValueError):  # the analysis will say what is not clear
            usual = usual_gaps(self.source, self.choices)
            if self.choices.gaps == self._usual_gaps != usual:
                self.controls.show(replace(self.choices, gaps=usual))
            self._usual_gaps = usual

    @property
    def choices(self) -> Choices:
        return self.controls.choices

    @property
    def is_ready(self) -> bool:
        """Whether `results` needs no new analysis."""
        wanted = self.choices.for_analysis
        return self._results is not None and self._results.report.choices == wanted

    @property
    def results(self) -> Results:
        """A ValueError says what to change."""
        if self._results is None or not self.is_ready:
            self._results = None  # a million rows cannot be held twice
            self._results = Results(analyse(self.source, self.choices.for_analysis))
        return self._results

    @property
    def keywords(self) -> dict[str, Any]:
        """Those that repeat the present choices, without the file's settings."""
        return keywords_for(self.source, self.choices)

    @property
    def call(self) -> str:
        argument = "data"
        if self.file:
            argument = repr(self.file.path or self.file.name)
        elif self.source.is_bundled:
            argument = f"dataset={self.source.name!r}"
        return call_for(argument, self.settings | self.keywords)

    @property
    def methods(self) -> str:
        return methods(self.results.report, self.results.keep(self.choices))

    def with_present_view(self, other: Choices) -> Choices:
        """Another analysis, shown as this one is."""
        now = self.choices
        in_use = (*other.columns, *other.labels)
        colour = now.colour if now.colour in in_use else ""
        names = now.names if now.names is True or now.names in in_use else ""
        shown = replace(other, keep=now.keep, across=now.across, up=now.up, arrows=now.arrows)
        return replace(shown, colour=colour, names=names)

    def figure(self, only_biplot: bool = False) -> "NotebookFigure":
        from ...panels.figure import to_figure

        results = self.results
        panels: list[Panel] = [results.biplot(self.choices)]
        if not only_biplot:
            panels = [results.matrix, *results.factors(self.choices), *panels]
        pictures = [panel for panel in panels if not isinstance(panel, Sentence)]
        if not pictures:
            raise ValueError(str(panels[0]))
        return to_figure(pictures)

    def saved(self, what: str, figure_format: str) -> tuple[str, bytes]:
        """The suffix and the contents of the file that a Save button makes."""
        report = self.results.report
        choices = self.choices
        on_biplot = [x for x in (choices.across, choices.up) if x <= report.fit.rank]
        factors = sorted({*range(1, self.results.keep(choices) + 1), *on_biplot})
        match what:
            case "factors":
                return ".csv", export.scores_csv(report, factors)
            case "loadings":
                return ".csv", export.loadings_csv(report, factors)
            case "table":
                return ".csv", export.table_csv(report)
            case "methods":
                return ".txt", export.methods_text(report, self.methods, self.call)
        image = BytesIO()
        self.figure(only_biplot=what == "biplot").savefig(image, format=figure_format, dpi=200)
        return f".{figure_format}", image.getvalue()
