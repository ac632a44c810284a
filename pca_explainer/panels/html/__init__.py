"""The live renderer. ipywidgets does not sanitise, so all text is escaped.

The markup is also well-formed XML, since a still wraps it in an SVG image.
"""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from importlib.resources import files

from ..kinds import Bars, Matrix, Panel, Pixels, Plot, Sentence, SplitBar, at_first
from ..sizes import HEADINGS_HEIGHT, rows, size, stack_width, stacked
from .bars import bars_html, split_bar_html
from .matrix import matrix_html
from .pixels import pixels_html
from .plot import plot_html
from .sentence import sentence_html

_STYLE_SHEET = files("pca_explainer.panels") / "panels.css"
STYLE = f"<style>{_STYLE_SHEET.read_text(encoding='utf-8')}</style>"


def to_html(panels: Iterable[Panel], hover: bool = True) -> str:
    """The panels as markup, for a page that also holds STYLE.

    panels: in reading order.
    hover: whether a large cloud gets its points' names, which cost more than all the rest.
    """
    panels = list(panels)
    first = at_first(panels)
    markup = "".join(_row(row, hover) for row in rows(first))
    more = "".join(_row(row, hover) for row in rows(x for x in panels if x not in first))
    return f'{markup}<div class="pca-more">{more}</div>' if more else markup


def _row(row: list[Panel], hover: bool) -> str:
    first = _panel(row[0], hover)
    rest = "".join(_panel(panel, hover) for panel in row[1:])
    if len(stacked(row)) > 1:
        rest = f'<div class="pca-stack" style="--width:{stack_width(row):.0f}">{rest}</div>'
    return f'<div class="pca-row">{first}{rest}</div>'


def _panel(panel: Panel, hover: bool) -> str:
    if isinstance(panel, Sentence):
        return sentence_html(panel)
    return _picture(panel, hover)


@lru_cache(maxsize=16)  # a picture that holds still is written once
def _picture(panel: Panel, hover: bool) -> str:
    width, height = size(panel)
    body_height = height - HEADINGS_HEIGHT
    match panel:
        case Matrix():
            body = matrix_html(panel, body_height)
        case SplitBar():  # before Bars, of which it is a kind
            body = split_bar_html(panel)
        case Bars():
            body = bars_html(panel, width, body_height)
        case Plot():
            body = plot_html(panel, width, body_height, hover)
        case Pixels():
            body = pixels_html(panel)
    caption = f"<figcaption>{escape(panel.title)}</figcaption>"
    return f'<figure style="--width:{width:.0f}">{caption}{body}</figure>'
