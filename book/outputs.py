"""The outputs that a notebook was saved with, as HTML."""

from base64 import b64encode
from html import escape
from pathlib import Path
from typing import Any

from .markup import to_html

RASTERS = ["image/png", "image/jpeg", "image/gif"]


def output_html(output: Any, folder: Path) -> str:
    """folder: the notebook's, where the images of a Markdown output are found."""
    match output.output_type:
        case "stream":
            return _as_text(output.text)
        case "error":
            return _as_text(f"{output.ename}: {output.evalue}")
    rich = _richest(output.data, folder)
    if rich is not None:
        return f'<div class="output">{rich}</div>'
    return _as_text(output.data["text/plain"]) if "text/plain" in output.data else ""


def _richest(data: dict[str, str], folder: Path) -> str | None:
    """In JupyterLab's order of preference."""
    if "text/html" in data:
        return data["text/html"]
    for kind in ("text/markdown", "text/latex"):
        if kind in data:
            return to_html(data[kind], folder)

    images = {kind: "".join(data[kind].split()) for kind in RASTERS if kind in data}
    if "image/svg+xml" in data:  # as an image, so that its styles and ids stay its own
        images = {"image/svg+xml": b64encode(data["image/svg+xml"].encode()).decode()}
    for kind, contents in images.items():
        plain = data.get("text/plain", "")
        description = "A saved picture" if plain.startswith("<IPython") else plain
        return f'<img alt="{escape(description)}" src="data:{kind};base64,{escape(contents)}">'
    return None


def _as_text(text: str) -> str:
    return f'<pre class="output">{escape(text)}</pre>'
