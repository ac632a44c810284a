"""Labs that come back: a saved notebook keeps a picture of each, since no widget outlives Python.

This module is also a Jupyter Server extension, which jupyter/stills.json turns on.
"""

import re
from base64 import b64encode
from html import escape
from typing import Any, TypeAlias

from ..panels import Panel, Sentence
from ..panels.html import STYLE, to_html
from ..panels.kinds import at_first
from ..panels.sizes import LINE, ROW_WIDTH, row_height, rows, size

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
HAS_STILL = "pca_explainer_still"  # in an output's metadata
ADVICE = "This is a still: choose Run ▸ Run All Cells to make it live."
BANNED_IN_XML = re.compile(r"[\0-\x08\x0b-\x1f]")
# An image shows nothing on hover, so these would hold names out of sight.
TOOLTIP = re.compile(r'<title>[^<]*</title>| title="[^"]*"(?=[^<>]*>)')
CARD_STYLE = "padding:4px;background:white;color:#1f1f1f;font-family:system-ui,sans-serif"

Bundle: TypeAlias = tuple[dict[str, Any], dict[str, Any]]  # an output's data, and its metadata


def bundle(widget: Any, text: str, title: str, panels: list[Panel]) -> Bundle:
    """What a cell shows, in three forms.

    widget: the live form.
    text: the numbers, which are all that nbval can compare.
    title, panels: for the still.
    """
    parts = caption(title) + "".join(_still_of(row) for row in rows(at_first(panels)))
    # Names such as "price ($)" are no formulas.
    still = parts.replace("<p>", '<p class="mathjax_ignore tex2jax_ignore">')
    data = widget._repr_mimebundle_() | {"text/plain": text, "text/html": still}
    return data, {HAS_STILL: True}


def caption(title: str) -> str:
    """The line above a still, as HTML: its title, and how to make it live."""
    stop = "" if title.endswith((".", "?", "!")) else "."
    return f"<p><b>{escape(title)}{stop}</b> {ADVICE}</p>"


def _still_of(row: list[Panel]) -> str:
    """An untrusted notebook loses its styles and inline SVG, but keeps an image that holds them."""
    if isinstance(row[0], Sentence):
        return "".join(f"<p>{escape(str(sentence))}</p>" for sentence in row)

    first_width, _ = size(row[0])  # a picture that is wider than a row is alone in its own
    width = max(ROW_WIDTH, first_width) + 16
    height = row_height(row) + 2 * LINE
    image = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        '<foreignObject width="100%" height="100%">'
        f'<div xmlns="http://www.w3.org/1999/xhtml" style="{CARD_STYLE}">'
        f"{STYLE}{TOOLTIP.sub('', to_html(row, hover=False))}"
        "</div></foreignObject></svg>"
    )
    data = b64encode(BANNED_IN_XML.sub(" ", image).encode()).decode()
    description = escape("\n".join(map(str, row)))
    return f'<div><img alt="{description}" src="data:image/svg+xml;base64,{data}"></div>'


def keep_stills(model: dict[str, Any], **_others: object) -> None:
    """Drop the live views that have a still. They would reopen as "model not found".

    model: the file that Jupyter is about to save.
    """
    if model.get("type") != "notebook":
        return
    notebook = model.get("content") or {}
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if output.get("metadata", {}).get(HAS_STILL):
                output["data"].pop(WIDGET_VIEW, None)


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(keep_stills)
