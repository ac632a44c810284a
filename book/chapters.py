"""A notebook, made ready for its page: the cells to show, its labs, and the code behind them."""

import json
import sys
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import nbformat
from bs4 import BeautifulSoup

from pca_explainer.live.saved import give_ids, page_name

from .markup import to_html
from .plain_text import words_of

LEFT_OUT = "not-in-book"  # the tag of a cell that is neither shown nor run
KINDS = ["exercise", "setup", "lab"]  # the tags that decide what a code cell is for

FirstView = dict[str, Any]  # as `PageLab.first_view` gives it, with its `cell`


@dataclass
class Chapter:
    """A notebook. The other fields are filled in by `run_chapters`."""

    path: Path
    notebook: Any
    labs: dict[str, FirstView] = field(default_factory=dict)  # by id
    problems: dict[str, str] = field(default_factory=dict)  # why a cell fails in a browser
    last_run: str = ""  # the id of the last cell that its page runs for the labs
    tables: str = ""  # the name of the file that has the tables that it reads

    @property
    def page(self) -> str:
        """The file name of its web page."""
        return page_name(self.path)

    def sheet(self, kind: str) -> str:
        """The file name of its sheet of "problems" or of "solutions"."""
        return f"{self.path.stem}.{kind}.html"

    @cached_property
    def title(self) -> str:
        """Its first main heading, as plain text, or else the notebook's name."""
        for cell in self.cells("markdown"):
            html = to_html(cell.source, self.path.parent, cell.get("attachments"))
            if heading := BeautifulSoup(html, "html.parser").h1:
                return words_of(heading)
        return self.path.stem

    def place_of(self, cell_id: str) -> str:
        """For a message: the notebook, and the cell's number in it."""
        number = [cell.id for cell in self.notebook.cells].index(cell_id) + 1
        return f"{self.path.name}, cell {number}"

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
    """The notebooks in a folder, in the order of their names. An index.ipynb comes first."""
    paths = sorted(folder.resolve().glob("*.ipynb"), key=lambda x: (x.stem != "index", x.name))
    if not paths:
        sys.exit(f"There is no notebook in {folder}.")
    return [Chapter(path, _with_ids(path)) for path in paths]


def _with_ids(path: Path) -> Any:
    saved = json.loads(path.read_bytes())
    if saved["nbformat"] == 4:
        give_ids(saved["cells"])
        saved["nbformat_minor"] = max(saved["nbformat_minor"], 5)
    return nbformat.reads(json.dumps(saved), as_version=4)
