"""Writes the book: a page for each notebook, the handout, the credits, and what they load."""

import json
import sys
import tempfile
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from nbconvert import TemplateExporter
from nbconvert.filters import Highlight2HTML

from pca_explainer.live.saved import is_still

from . import prose
from .assets import PACKAGE, copy_assets, move_pictures_to_files
from .chapters import LEFT_OUT, Chapter, kind_of
from .commands import BOOK, fetch_npm_packages
from .credits import lite_notices, npm_work, wheel_works, write_notices
from .handout import address_of_notation, claims_in
from .links import Prose, linked_files, resolve_links
from .markup import BadFormula, to_html, typeset
from .outputs import output_html
from .previews import preview_of
from .running import run_chapters
from .runtime import build_runtime, fetch_wheels
from .search import write_passages
from .sheets import sheet_of


def build_book(
    chapters: list[Chapter],
    site: Path,
    lite_settings: str = "",
    lite_wheels: Iterable[Path] = (),
    address: str = "",
) -> None:
    """Add the book to a site.

    chapters: the notebooks to make pages of.
    site: the folder to write to.
    lite_settings: the element that JupyterLite reads from the site's index.html.
    lite_wheels: those that JupyterLite ships, for the credits.
    address: where the site will be published, with a last /, or "" if that is not known.
    """
    fetch_npm_packages()
    assets = site / "book"
    works = [npm_work(name) for name in copy_assets(assets)]
    with tempfile.TemporaryDirectory() as wheels:
        fetch_wheels(Path(wheels))
        runtime = build_runtime(assets, Path(wheels))
        works += wheel_works([*Path(wheels).iterdir(), *lite_wheels])

    texts = {chapter.page: prose.of_chapter(chapter) for chapter in chapters}
    folder = chapters[0].path.parent
    linked = {file for text in texts.values() for file in linked_files(text, folder)}
    run_chapters(chapters, assets, assets / runtime, linked)
    resolve_links(chapters, texts)
    write_passages(chapters, texts, assets)

    shared = {
        "address": address,
        "chapters": chapters,
        "previews": {x.page: preview_of(x, texts[x.page], assets) for x in chapters},
        "runtime": runtime,  # the name of the folder that has Python
        "prose": texts,
        "tasks": {chapter.page: _tasks(chapter, texts[chapter.page]) for chapter in chapters},
        "version": version("pca-explainer"),
    }
    credits = {
        "notices": write_notices(works, assets),
        "pyodide": npm_work("pyodide").version,
        "lite_notices": lite_notices(site),
        "data": _data_credits(),
    }
    for name, html in _render_pages(shared, credits, lite_settings).items():
        html = _typeset(html, chapters)
        html = move_pictures_to_files(html, assets)
        (site / name).write_text(html, encoding="utf-8")


def _tasks(chapter: Chapter, texts: Prose) -> list[str]:
    """The names under which a reader's browser notes each question and exercise as done."""
    questions = [each["data-task"] for soup in texts.values() for each in soup.select(".question")]
    exercises = [cell.id for cell in chapter.cells("code") if cell.id.startswith("exercise-")]
    return questions + exercises


def _data_credits() -> str:
    sources = PACKAGE / "data/sets/SOURCES.md"
    _title, _, text = sources.read_text(encoding="utf-8").partition("\n")
    return to_html(text, sources.parent)


def _render_pages(
    shared: dict[str, Any], credits: dict[str, Any], lite_settings: str
) -> dict[str, str]:
    """Each page's HTML, by its file name."""
    chapters = shared["chapters"]
    pages: dict[str, str] = {}
    for chapter in chapters:
        sheets = _render_sheets(chapter, shared)
        pages |= sheets
        pages[chapter.page] = _render("chapter", chapter, shared | {"has_sheets": bool(sheets)})

    start = chapters[0]  # nbconvert wants a notebook even for a page that shows none of it
    handout = {
        "claims_by_page": {page: list(claims_in(x, page)) for page, x in shared["prose"].items()},
        "notation": address_of_notation(shared["prose"]),
    }
    pages["claims.html"] = _render("claims", start, shared | handout)
    pages["credits.html"] = _render("credits", start, shared | credits)
    front_door = {"lite_settings": lite_settings, "has_sheets": start.sheet("problems") in pages}
    pages["index.html"] = _render("chapter", start, shared | front_door)
    return pages


def _render_sheets(chapter: Chapter, shared: dict[str, Any]) -> dict[str, str]:
    pages = {}
    for kind, with_solutions in [("problems", False), ("solutions", True)]:
        if sheet := sheet_of(chapter, shared["prose"][chapter.page], with_solutions):
            resources = {"sheet": sheet, "with_solutions": with_solutions}
            pages[chapter.sheet(kind)] = _render("sheet", chapter, shared | resources)
    return pages


def _typeset(html: str, chapters: list[Chapter]) -> str:
    """If a formula is at fault, stop the build, and say where it is."""
    try:
        return typeset(html)
    except BadFormula as error:
        tex, reason = error.args
        as_saved = json.dumps(tex.strip().splitlines()[0])[1:-1]
        cells = [(chapter, cell) for chapter in chapters for cell in chapter.notebook.cells]
        places = [x.place_of(cell.id) for x, cell in cells if as_saved in json.dumps(cell)]
        sys.exit(f"{'; '.join(places)}: the formula {tex} cannot be typeset. {reason}")


def _render(template: str, chapter: Chapter, resources: dict[str, Any]) -> str:
    exporter: Any = TemplateExporter(
        template_file=f"{template}.html.j2",
        extra_template_paths=[str(BOOK / "templates")],
        config={"TagRemovePreprocessor": {"enabled": True, "remove_cell_tags": [LEFT_OUT]}},
        filters={
            "kind": kind_of,
            "is_still": lambda output, cell: is_still(cell, output),
            "output_html": lambda output: output_html(output, chapter.path.parent),
            "highlight": Highlight2HTML(pygments_lexer="python"),
        },
    )
    html, _ = exporter.from_notebook_node(chapter.notebook, resources | {"chapter": chapter})
    return str(html)
