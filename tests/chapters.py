"""The committed notebooks, for the tests that read them."""

import ast
import re
from itertools import combinations
from pathlib import Path
from unittest.mock import patch

import nbformat
import numpy as np
from ipywidgets import HTML
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from book.spoken import unspoken
from pca_explainer.live.view import PanelView
from tools.claims import BULLET, CORE

ROOT = Path(__file__).parents[1]
PATHS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def _as_seen(path):
    """Without the words that only a screen reader meets."""
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        cell.source = unspoken(cell.source)
    return notebook


NOTEBOOKS = [_as_seen(path) for path in PATHS]


def prose(chapter):
    cells = NOTEBOOKS[chapter].cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def code(chapter, *tags):
    cells = (cell for cell in NOTEBOOKS[chapter].cells if cell.cell_type == "code")
    return [cell for cell in cells if not tags or cell.metadata.tags[0] in tags]


def core_cells(chapter):
    """Its opening and set-up, its ★ claims with their checks, and its ★ labs with their text."""
    cells, core = NOTEBOOKS[chapter].cells, []
    for i, cell in enumerate(cells):
        if any(sentence.startswith(CORE) for _, sentence in BULLET.findall(cell.source)):
            has_check = "check" in cells[i + 1].metadata.get("tags", [])
            core += cells[i : i + 2] if has_check else [cell]
        elif re.search(rf"(?m)^#+ Lab: .* {CORE}$", cell.source):
            core += cells[i : i + 4]  # with its question, its code and "Try this"
    return [cells[0], *code(chapter, "setup"), *core] if core else []


def lab_in(chapter, name):
    """As the chapter makes it."""
    (cell,) = (cell for cell in code(chapter, "lab") if cell.id == f"lab-{name}")
    *earlier, last = map(ast.unparse, ast.parse(cell.source).body)
    names = {}
    with np.printoptions():
        exec("\n".join([*(each.source for each in code(chapter, "setup")), *earlier]), names)
    return eval(last, names)


def titled(panels, start):
    """The one panel whose title starts so."""
    (panel,) = (each for each in panels if each.title.startswith(start))
    return panel


def moved(lab, **values):
    """The lab's panels after moving its controls."""
    for name, value in values.items():
        lab.controls[name].value = value
    return lab.panels


def descendants(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from descendants(child)


def press(lab, caption):
    (button,) = (w for w in descendants(lab._widget) if getattr(w, "description", "") == caption)
    button.click()


def page_of(lab):
    """All the HTML that a lab or the explorer sends to the browser."""
    parts = list(descendants(lab._widget))
    plain = "".join(part.value for part in parts if isinstance(part, HTML))
    return plain + "".join(part.frame["html"] for part in parts if isinstance(part, PanelView))


def texts_of(figure):
    """Every text that is drawn, with its box."""
    texts = []

    def record(text, renderer, draw=Text.draw):
        if text.get_visible() and text.get_text().strip():
            texts.append((text.get_text(), Text.get_window_extent(text, renderer)))
        draw(text, renderer)

    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    with patch.object(Text, "draw", record):
        canvas.draw()
    return texts


def assert_legible(figure):
    """No text leaves the figure or lies on other text."""
    boxes, page = texts_of(figure), figure.bbox.padded(2)
    for text, box in boxes:
        assert page.contains(*box.min) and page.contains(*box.max), f"{text!r} is cut off"
    for (one, a), (other, b) in combinations(boxes, 2):
        assert not a.padded(-1.5).overlaps(b.padded(-1.5)), f"{one!r} lies on {other!r}"
