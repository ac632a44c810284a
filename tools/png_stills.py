"""Run in a kernel by refresh_notebooks.py: show labs and figures as PNGs, with a description.

GitHub's viewer shows a PNG for certain, so the committed stills are matplotlib's.
"""

from base64 import b64encode
from io import BytesIO
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from matplotlib.figure import Figure
from PIL import Image

from pca_explainer import Lab
from pca_explainer.live.saved import EXPLORER_TITLE
from pca_explainer.live.stills import HAS_STILL, Bundle
from pca_explainer.own_data.explorer.app import Explorer
from pca_explainer.panels.figure import NotebookFigure, to_figure
from pca_explainer.panels.kinds import at_first

PNG_COLOURS = 128


def small_png(png: bytes, colours: int = PNG_COLOURS) -> str:
    """In base64, with fewer colours. It looks the same, and makes a much smaller notebook."""
    picture = Image.open(BytesIO(png)).convert("RGB")
    reduced = picture.quantize(colours, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    file = BytesIO()
    reduced.save(file, "png", optimize=True)
    return b64encode(file.getvalue()).decode()


def _figure_as_png(figure: Any) -> Bundle:
    png, metadata = NotebookFigure._repr_png_(figure)
    return {"image/png": png}, {"image/png": metadata}


def _lab_as_png(lab: Lab | Explorer) -> Bundle:
    figure = to_figure(at_first(lab.panels)) if isinstance(lab, Lab) else lab.figure()
    data, metadata = _figure_as_png(figure)
    data["text/plain"] = lab._repr_mimebundle_()[0]["text/plain"]
    title = repr(lab).splitlines()[0] if isinstance(lab, Lab) else f"{EXPLORER_TITLE} a table"
    metadata["image/png"]["title"] = title
    return data, metadata | {HAS_STILL: True}


def install() -> None:
    shell: Any = InteractiveShell.instance()
    formatter = shell.display_formatter.mimebundle_formatter
    formatter.for_type(Figure, _figure_as_png)
    formatter.for_type(Lab, _lab_as_png)
    formatter.for_type(Explorer, _lab_as_png)
