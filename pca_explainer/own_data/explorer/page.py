"""The explorer's page, from top to bottom: any question, the columns' roles, and the answer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from ...live.controls import button, close_all, wrapping_row
from ...live.inputs import Inputs
from ...live.lab import STYLES
from ...live.view import PanelView
from ...panels import Panel, Sentence
from .choices import Choices
from .file import File
from .lines import Fold, Lines, Offer
from .preview import grid_preview, preview_of
from .results import Results
from .study import Study
from .typed_text import as_typed

BESIDE_PICTURES = ("z_scores", "keep", "shuffle")
FOR_CELLS_AND_ROWS = ("gaps", "missing", "zero", "leave_out")
FOR_BIPLOT = ("across", "up", "colour", "names", "arrows")


class Page:
    """choose(choices): moves the controls, for a button. reset(): for the Reset button."""

    def __init__(self, choose: Callable[[Choices], None], reset: Callable[[], None]) -> None:
        self._choose = choose
        self.sources = wrapping_row()  # these two rows are for the explorer to fill
        self.saves = wrapping_row()
        self.status = widgets.HTML()
        self.problem = Lines("alert")  # or a question
        self.earlier_work = Lines()
        self.saved = widgets.HTML()
        self.panels: list[Panel] = []

        self._rescue = widgets.VBox()
        self._summary = Lines()
        self._columns = widgets.VBox()
        self._rows = Fold("Change the rows and gaps")
        self._reading = Fold("See how it was read")
        self._notes = widgets.HTML()
        self._beside_pictures = wrapping_row()
        self._for_cells_and_rows = wrapping_row()
        self._for_biplot = wrapping_row()
        self._views = {part: PanelView() for part in ("factors", "warnings", "findings", "biplot")}
        self._logarithms = button("Take their logarithms", self._press, "logarithms")
        self._odd_rows = button("Leave out the odd rows", self._press, "odd rows")
        self._remedies: dict[str, Choices] = {}
        self._rows_that_it_left_out: str | None = None
        self._reset = button("Reset", reset)
        self._methods = widgets.HTML()
        self._in_words: list[Sentence] = []  # the methods and the call

        parts = [
            widgets.HTML(STYLES, layout={"display": "none"}),
            PanelView().add_class("pca-top"),  # it is empty, but says if Python has stopped
            self.sources,
            self.status,
            self.problem.box,
            self._rescue,
            self.earlier_work.box,
            self._columns,
            self._summary.box,
            wrapping_row(self._rows.button, self._reading.button),
            self._rows.section,
            self._reading.section,
            self._beside_pictures,
            self._views["factors"],
            self._views["warnings"],
            wrapping_row(self._logarithms, self._odd_rows),
            self._views["findings"],
            self._for_biplot,
            self._views["biplot"],
            self._methods,
            self.saves,
            self.saved,
        ]
        self.widget = widgets.VBox(parts).add_class("pca-lab").add_class("pca-explorer")

    @property
    def summary(self) -> list[str]:
        return [offer.text for offer in self._summary.offers]

    @property
    def still(self) -> list[Panel]:
        """For a saved notebook, which so keeps the call too."""
        return [*map(Sentence, self.summary), *self.panels, *self._in_words]

    def show_progress(self, doing: str) -> None:
        bar = '<progress aria-label="Working"></progress> ' if doing else ""
        self.status.value = f'<div role="status" class="pca-status">{bar}{escape(doing)}</div>'

    def offer_settings(self, file: File | None) -> None:
        """For a file that could not be opened. None takes the offer away."""
        self._rescue.children = ()
        if file:
            preview = grid_preview(file.grid) if file.grid else ""
            heading = widgets.HTML(f"<b>Try other settings for {escape(file.name)}</b>{preview}")
            self._rescue.children = heading, file.sheets, file.box

    def offer_sheets(self, file: File) -> None:
        """For a file that has raised a question, perhaps on a sheet that is not wanted."""
        self._rescue.children = [file.sheets]

    def close(self) -> None:
        close_all(self.widget)

    def show_controls(self, study: Study) -> None:
        self._study = study
        self._rows_that_it_left_out = None
        controls = study.controls.by_key
        self._beside_pictures.children = [*(controls[x] for x in BESIDE_PICTURES), self._reset]
        self._for_cells_and_rows.children = [controls[key] for key in FOR_CELLS_AND_ROWS]
        self._for_biplot.children = [controls[key] for key in FOR_BIPLOT]
        self._rows.section.children = [self._for_cells_and_rows]
        self._columns.children = [*([study.file.sheets] if study.file else []), controls["columns"]]
        self._views["factors"].watch(Inputs({"keep": controls["keep"]}))

        items = "".join(f"<li>{escape(note)}</li>" for note in study.source.notes)
        preview = preview_of(study.source, study.start.meanings)
        self._notes.value = (f"<ul>{items}</ul>" if items else "") + preview
        self._reading.section.children = [self._notes, *([study.file.box] if study.file else [])]

    def show_results(self, results: Results, choices: Choices) -> None:
        self._summary.show([self._offer(*line) for line in results.summary])
        self._show_panels(
            factors=results.factors(choices),
            warnings=results.warnings(choices),
            findings=results.findings(choices),
            biplot=[results.biplot(choices), results.matrix],
        )
        self._offer_remedies(results, choices)
        is_waiting = choices.shuffle or results.report.test is None
        _show_if(is_waiting, self._study.controls.by_key["shuffle"])

    def show_no_results(self, reason: str) -> None:
        self._summary.show([])
        self._show_panels(factors=[], warnings=[], findings=[], biplot=[])
        self.panels = [Sentence(reason)]
        self._methods.value = ""
        self._in_words = []
        _show_if(False, self._logarithms)
        _show_if(False, self._odd_rows)

    def show_methods(self, methods: str, call: str, how_it_is_kept: str) -> None:
        self._in_words = [Sentence(methods, title="Methods"), Sentence(call, title="To repeat")]
        self._methods.value = (
            f"<p><b>Methods.</b> {escape(methods)}</p>"
            f"<p><b>To repeat this analysis,</b> run the call below. {escape(how_it_is_kept)}</p>"
            f'<pre class="pca-call">{escape(call)}</pre>'
        )

    def _show_panels(self, **parts: Any) -> None:
        for name, view in self._views.items():
            view.show(parts[name])
        self.panels = [panel for name in self._views for panel in parts[name]]

    def _offer(self, text: str, caption: str, instead: Choices | None) -> Offer:
        return Offer(text, {caption: partial(self._choose_analysis, instead)} if instead else {})

    def _choose_analysis(self, choices: Choices) -> None:
        self._choose(self._study.with_present_view(choices))

    def _offer_remedies(self, results: Results, choices: Choices) -> None:
        """Long tails come first. Rows go only once, since each round makes others look odd."""
        tails = results.report.tails
        self._remedies = {}
        skewed = [
            choices.columns[j] for j in tails.positive if choices.columns[j] not in choices.log
        ]
        if skewed:
            self._remedies["logarithms"] = replace(choices, log=(*choices.log, *skewed))
        odd = results.odd_rows(choices)
        has_been_used = choices.leave_out == self._rows_that_it_left_out
        if odd and not tails.any and not has_been_used:
            rows = sorted({*odd, *choices.rows_left_out})
            self._remedies["odd rows"] = replace(choices, leave_out=as_typed(rows))
        _show_if("logarithms" in self._remedies, self._logarithms)
        _show_if("odd rows" in self._remedies, self._odd_rows)

    def _press(self, remedy: str) -> None:
        choices = self._remedies.pop(remedy, None)
        if choices and remedy == "odd rows":
            self._rows_that_it_left_out = choices.leave_out
        if choices:
            self._choose(choices)


def _show_if(is_wanted: bool, widget: Any) -> None:
    widget.layout.display = None if is_wanted else "none"
