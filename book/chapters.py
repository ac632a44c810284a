"""A notebook, made ready for its page: the cells to show, its labs, and the code behind them."""

import json
import os
import sys
import tempfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import nbformat

from .commands import BOOK, copy_files, run_command, warn
from .statements import NO_FILE

LEFT_OUT = "not-in-book"  # the tag of a cell that is neither shown nor run
KINDS = ["exercise", "setup", "lab"]  # the tags that decide what a code cell is for
NOT_LINKED = (
    "needs a file that no page links to, so it was not run. The page shows only what the cell was "
    "saved with. If the file may be public, link to it in the prose, as in [the table](marks.csv)."
)

FirstView = dict[str, Any]  # as `PageLab.first_view` gives it, with its `cell`


@dataclass
class Chapter:
    """A notebook. The last two are filled in by `run_chapters`."""

    path: Path
    notebook: Any
    labs: dict[str, FirstView] = field(default_factory=dict)  # by id
    problems: dict[str, str] = field(default_factory=dict)  # why a cell fails in a browser

    @property
    def page(self) -> str:
        """The file name of its web page."""
        return f"{self.path.stem}.html"

    @property
    def title(self) -> str:
        """Its first main heading, or else the notebook's name."""
        for cell in self.cells("markdown"):
            for line in cell.source.splitlines():
                if line.startswith("# "):
                    return str(line.removeprefix("# "))
        return self.path.stem

    def cells(self, cell_type: str) -> list[Any]:
        """Those of one type that are in the book."""
        of_type = [cell for cell in self.notebook.cells if cell.cell_type == cell_type]
        return [cell for cell in of_type if LEFT_OUT not in cell.metadata.get("tags", [])]

    def labs_in(self, cell: Any) -> dict[str, FirstView]:
        return {lab_id: view for lab_id, view in self.labs.items() if view["cell"] == cell.id}

    @property
    def program(self) -> list[dict[str, Any]]:
        """Each code cell, as the page's scripts get it, with the ids of its live labs."""
        return [
            {
                "id": cell.id,
                "source": cell.source,
                "kind": kind_of(cell),
                "labs": [lab_id for lab_id, view in self.labs_in(cell).items() if "inputs" in view],
            }
            for cell in self.cells("code")
        ]


def kind_of(cell: Any) -> str:
    tags = cell.metadata.get("tags", [])
    return next((kind for kind in KINDS if kind in tags), "check")


def read_chapters(folder: Path) -> list[Chapter]:
    """The notebooks in a folder, in the order of their names."""
    paths = sorted(folder.resolve().glob("*.ipynb"))
    if not paths:
        sys.exit(f"There is no notebook in {folder}.")
    return [Chapter(path, _with_ids(path)) for path in paths]


def _with_ids(path: Path) -> Any:
    """An old notebook's cells have none. Links and a reader's work need the same ones each time."""
    notebook = nbformat.read(path, as_version=4)
    if notebook.nbformat_minor < 5:
        notebook.nbformat_minor = 5
        for number, cell in enumerate(notebook.cells, start=1):
            cell.id = f"cell-{number}"
    return notebook


def run_chapters(chapters: list[Chapter], assets: Path, linked: Iterable[Path] = ()) -> None:
    """Find each one's labs, and write their frames to `assets`.

    linked: the files that the prose links to, as paths from the notebooks' folder. The cells can
        read no others, since a lab's picture would publish them.
    """
    with tempfile.TemporaryDirectory() as beside, ThreadPoolExecutor(os.cpu_count()) as pool:
        copy_files(linked, chapters[0].path.parent, Path(beside))
        list(pool.map(partial(_run_chapter, assets=assets.resolve(), beside=beside), chapters))


def _run_chapter(chapter: Chapter, assets: Path, beside: str) -> None:
    in_browser = _run_in_own_process(chapter, "--frames", assets)
    chapter.labs = in_browser["views"]
    chapter.problems = in_browser["problems"]
    if not chapter.problems:
        return

    in_jupyterlab = _run_in_own_process(chapter, "--beside", beside)
    whole = Chapter(chapter.path, chapter.notebook, in_jupyterlab["views"])
    for cell in chapter.cells("code"):
        place = f"{chapter.path.name}, cell {chapter.notebook.cells.index(cell) + 1}"
        if fault := in_jupyterlab["problems"].get(cell.id):
            if fault == NO_FILE:
                warn(f"{place} {NOT_LINKED}")
            elif kind_of(cell) == "lab":
                sys.exit(f"{place} fails, since {fault}.")
            else:
                warn(f"{place} fails, since {fault}. The page shows its stored output.")
        if len(chapter.labs_in(cell)) < len(whole.labs_in(cell)):
            cause = chapter.problems.get(cell.id, "its cell shows no lab in a browser")
            warn(f"{place}: the lab is only a still, since {cause}.")
            for lab_id, view in whole.labs_in(cell).items():
                still = {key: view[key] for key in ("cell", "title", "picture")}
                chapter.labs[lab_id] = still | {"only_a_still": cause}


def _run_in_own_process(chapter: Chapter, *options: object) -> Any:
    """Each chapter has a process of its own, as it has its own kernel in JupyterLab."""
    cells = [cell for cell in chapter.program if cell["kind"] != "exercise"]
    script = ["-m", "book.first_views", *options]
    output = run_command("python", *script, stdin=json.dumps(cells), cwd=BOOK.parent)
    return json.loads(output.splitlines()[-1])
