"""Re-execute the notebooks in place, leaving stills for the labs and stable diffs."""

import os
import sys
from base64 import b64decode, b64encode
from html import escape
from io import BytesIO
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from PIL import Image

from pca_explainer.labs.lab import STILLS

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(
        notebook, record_timing=False, store_widget_state=False, coalesce_streams=True
    )
    client.execute(cwd=path.parent, env={**os.environ, STILLS: "1"})
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                _make_still(output.data, output.metadata["image/png"])
    nbformat.write(notebook, path)


def _make_still(data: dict[str, Any], metadata: dict[str, Any]) -> None:
    # A stored widget view would show as "model not found".
    data.pop("application/vnd.jupyter.widget-view+json", None)
    picture, smaller = Image.open(BytesIO(b64decode(data["image/png"]))), BytesIO()
    palette = picture.convert("RGB").quantize(
        128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE
    )
    palette.save(smaller, "png", optimize=True)
    data["image/png"] = b64encode(smaller.getvalue()).decode()
    # JupyterLab gives a PNG output no alternative text, but prefers HTML, which can have some.
    data["text/html"] = (
        f'<img alt="{escape(metadata["alt"])}" width="{metadata["width"]}" '
        f'src="data:image/png;base64,{data["image/png"]}">'
    )


if __name__ == "__main__":
    for notebook_path in list(map(Path, sys.argv[1:])) or sorted(NOTEBOOKS.glob("*.ipynb")):
        refresh(notebook_path)
        print("refreshed", notebook_path.name)
