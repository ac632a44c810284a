"""A saved notebook, as the book's build and `pca-explainer links` must both read it."""

from pathlib import Path
from typing import Any

from .stills import HAS_STILL, WIDGET_VIEW

EXPLORER_TITLE = "The explorer, on"
OWN_PAGES = ("claims", "credits")  # the book writes pages of these names itself

Cell = dict[str, Any]


def page_name(notebook: Path) -> str:
    """The file name of its page in the book."""
    is_taken = notebook.stem.lower() in OWN_PAGES
    return f"{notebook.stem}-notebook.html" if is_taken else f"{notebook.stem}.html"


def give_ids(cells: list[Cell]) -> None:
    """An old notebook's cells have none. Links and a reader's work need the same ones each time."""
    for number, cell in enumerate(cells, start=1):
        cell.setdefault("id", f"cell-{number}")


def lab_id(cell_id: str, number: int) -> str:
    """number: the lab's place among those of its cell, from 1."""
    return cell_id if number == 1 else f"{cell_id}-{number}"


def is_still(cell: Cell, output: dict[str, Any]) -> bool:
    """Of a lab or the explorer. It marks its own output, and a chapter also tags its cell."""
    is_tagged = "lab" in cell["metadata"].get("tags", [])
    is_result = output["output_type"] == "execute_result"
    return HAS_STILL in output.get("metadata", {}) or (is_tagged and is_result)


def lab_titles(cell: Cell) -> dict[str, str]:
    """Id -> title, for each lab that the cell was saved with. One that it shows twice is one."""
    titles = {}
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        is_explorer = f"<b>{EXPLORER_TITLE} " in "".join(data.get("text/html", ""))
        if is_still(cell, output) and not is_explorer:
            text = "".join(data["text/plain"])
            titles[data.get(WIDGET_VIEW, {}).get("model_id", text)] = text.partition("\n")[0]
    return {lab_id(cell["id"], i + 1): title for i, title in enumerate(titles.values())}
