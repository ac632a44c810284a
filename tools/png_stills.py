"""Run in a kernel by refresh_notebooks.py: show labs and figures as PNGs, with a description.

GitHub's viewer shows a PNG for certain, so the committed stills are matplotlib's.
"""

from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from matplotlib.figure import Figure

from pca_explainer import Lab
from pca_explainer.live.stills import Bundle
from pca_explainer.own_data.explorer.app import Explorer
from pca_explainer.panels.figure import NotebookFigure


def _figure_as_png(figure: Any) -> Bundle:
    png, metadata = NotebookFigure._repr_png_(figure)
    return {"image/png": png}, {"image/png": metadata}


def _lab_as_png(lab: Lab | Explorer) -> Bundle:
    data, metadata = _figure_as_png(lab.figure())
    data["text/plain"] = lab._repr_mimebundle_()[0]["text/plain"]
    metadata["image/png"]["title"] = repr(lab).splitlines()[0]
    return data, metadata


def install() -> None:
    shell: Any = InteractiveShell.instance()
    formatter = shell.display_formatter.mimebundle_formatter
    formatter.for_type(Figure, _figure_as_png)
    formatter.for_type(Lab, _lab_as_png)
    formatter.for_type(Explorer, _lab_as_png)
