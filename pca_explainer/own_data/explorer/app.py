"""`explore`, and the explorer as a reader's code sees it."""

import os
import weakref
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from ...data.table import Data, Table
from ...live.saved import EXPLORER_TITLE
from ...live.stills import Bundle, bundle
from ...maths.fit import PCAFit
from ...panels import Sentence
from . import lifetime
from .workbench import Workbench

if TYPE_CHECKING:
    from ...panels.figure import NotebookFigure

WAY_BACK = (
    "It shows what this cell opened with. If you went on to a table of your own, "
    "run the cell, and press Continue or Bring them back."
)


def explore(data: Data | str | os.PathLike[str] | None = None, **start: Any) -> "Explorer":
    """PCA that explains itself, for a path, a DataFrame, an array or a Table.

    With no data it opens on the penguins, and offers to continue any earlier analysis. `start`
    gives any control's starting value. The result shows itself as a cell's last line.
    """
    lifetime.let_go_of_last_run()
    explorer = Explorer(Workbench(data, start))
    lifetime.hold_for_cell(explorer)
    return explorer


class Explorer:
    """docs/your-data.md describes it. Once nothing holds it, its table is let go."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._page = bench.page
        self._widget = bench.page.widget
        weakref.finalize(self, bench.close).atexit = False

    @property
    def controls(self) -> dict[str, Any]:
        """The sources, a file's settings and the table's choices. A new table brings new ones."""
        opener = self._bench.opener
        study = opener.study
        sources = {"dataset": opener.dataset, "path": opener.path, "upload": opener.upload}
        settings = study.file.controls if study.file else {}
        return sources | settings | study.controls.by_key | {"format": self._bench.format}

    @property
    def table(self) -> Table:
        """What is analysed now: the chosen rows and columns, without gaps."""
        return self._bench.study.results.report.table

    @property
    def fit(self) -> PCAFit:
        return self._bench.study.results.report.fit

    @property
    def call(self) -> str:
        """The code that repeats this analysis."""
        return self._bench.study.call

    def figure(self) -> "NotebookFigure":
        """The matrix, scree plot, loadings and biplot, as a matplotlib Figure."""
        return self._bench.study.figure()

    def __repr__(self) -> str:
        return self._in_words(self._bench.study.source.notes)

    def _in_words(self, notes: list[str]) -> str:
        study = self._bench.study
        lines = [*self._page.summary, *notes, *map(str, self._page.panels)]
        with suppress(ValueError):  # the panels say what is wrong with the choices
            lines += [f"To repeat: {study.call}", f"Methods: {study.methods}"]
        return "\n".join(lines)

    def _repr_mimebundle_(self, **_options: object) -> Bundle:
        source = self._bench.study.source
        # A file's notes quote its titles and remarks, which the still does not show.
        text = self._in_words(source.notes if source.is_bundled else [])
        still = [Sentence(WAY_BACK), *self._page.still]
        return bundle(self._widget, text, f"{EXPLORER_TITLE} {source.name}", still)
