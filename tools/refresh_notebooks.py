"""Fill in the notebooks' citations, questions and figures. Then run them again in place.

Each lab is stored as a still. To run only some notebooks, or one of your own, name them.
"""

import os
import sys
from base64 import b64decode
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from book.questions import styled
from book.spoken import spoken
from pca_explainer.live.stills import caption

from .claims import Claim, claims_in, linked
from .figures import illustrated
from .png_stills import small_png

ROOT = Path(__file__).parents[1]
# The same for everyone, so that a diff shows only real changes.
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
KERNEL_STARTUP = "import tools.png_stills; tools.png_stills.install()"


def fill_in_prose(path: Path, claims: dict[str, Claim]) -> None:
    """Link the citations, name the reveals, style the questions, and draw the figures."""
    notebook = nbformat.read(path, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    for cell, source in zip(cells, spoken([cell.source for cell in cells]), strict=True):
        cell.source = illustrated(styled(linked(source, claims)))
    nbformat.write(notebook, path)


def run_in_place(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=[f"--IPKernelApp.code_to_run={KERNEL_STARTUP}"],
    )
    client.execute(cwd=path.parent, env=os.environ | {"PYTHONPATH": str(ROOT)})

    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                _make_still(output.data, output.metadata["image/png"])
    nbformat.write(notebook, path)


def _make_still(data: dict[str, Any], metadata: dict[str, Any]) -> None:
    """JupyterLab gives a PNG output no alternative text, but prefers HTML, which can have some."""
    png = small_png(b64decode(data["image/png"]))
    description = escape(metadata.pop("alt"))
    title = metadata.pop("title", "")
    width = metadata["width"]
    image = f'<img alt="{description}" width="{width}" src="data:image/png;base64,{png}">'
    data["image/png"] = png
    data["text/html"] = caption(title) + image if title else image


def main() -> None:
    course = sorted((ROOT / "notebooks").glob("*.ipynb"))
    named = [Path(word).resolve() for word in sys.argv[1:]]
    claims = claims_in(course)
    for path in {*course, *named}:
        fill_in_prose(path, claims)
    for path in named or course:
        run_in_place(path)
        print("refreshed", path.name)


if __name__ == "__main__":
    main()
