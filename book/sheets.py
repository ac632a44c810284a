"""A chapter's problem sheet: its problems, its exercises and its closing questions."""

from collections.abc import Iterator
from copy import copy
from html import escape
from itertools import zip_longest
from typing import Any
from urllib.parse import quote

from .chapters import Chapter
from .links import Prose

ON_THE_SHEET = {"problem", "exercise"}  # tags


def sheet_of(chapter: Chapter, prose: Prose, with_solutions: bool) -> str:
    """As HTML, or "" if the chapter has nothing to set. Without solutions, it holds none."""
    return "".join(_parts(chapter, prose, with_solutions))


def _parts(chapter: Chapter, prose: Prose, with_solutions: bool) -> Iterator[str]:
    code_cells = chapter.cells("code")
    cells = chapter.notebook.cells
    for cell, following in zip_longest(cells, cells[1:]):
        is_tagged = ON_THE_SHEET & set(cell.metadata.get("tags", []))
        if cell in code_cells and is_tagged:
            yield f"<pre>{escape(cell.source)}</pre>"
        elif cell.id in prose:
            is_prediction = following is not None and following.cell_type == "code"
            if is_tagged or (_has_only_questions(prose[cell.id]) and not is_prediction):
                yield _for_paper(copy(prose[cell.id]), chapter.page, with_solutions)


def _has_only_questions(soup: Any) -> bool:
    questions = soup.find_all(class_="question", recursive=False)
    others = [x for x in soup.find_all(recursive=False) if x not in questions and x.name != "h2"]
    return bool(questions) and not others


def _for_paper(soup: Any, page: str, with_solutions: bool) -> str:
    for link in soup.select("a[href^='#']"):  # the sheet is another page
        link["href"] = quote(page) + link["href"]
    for question in soup.select(".question"):
        del question["data-task"]
    for reveal in soup.select("details:not(.option)"):
        if with_solutions:
            reveal["open"] = ""
        else:
            reveal.extract()
    for option in soup.select(".option"):
        if with_solutions and "right" in option["class"]:
            option["open"] = ""
        else:
            choice = option.summary.extract()
            choice.name = "p"
            choice.attrs = {"class": "choice"}
            option.replace_with(choice)
    return str(soup)
