"""The text that the book's search looks through. The page gives it to MiniSearch."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from bs4 import BeautifulSoup

from .chapters import Chapter
from .links import Prose
from .plain_text import words_of


def write_passages(chapters: list[Chapter], prose: dict[str, Prose], assets: Path) -> None:
    """prose: each chapter's, by its page."""
    passages = [each for chapter in chapters for each in _passages(chapter, prose[chapter.page])]
    text = json.dumps(passages, ensure_ascii=False)
    (assets / "search.json").write_text(text, encoding="utf-8")


def _passages(chapter: Chapter, prose: Prose) -> Iterator[dict[str, str]]:
    """Each cell is one, and so is each reveal, so that a result can open just that reveal."""

    def passage(anchor: str, heading: str, text: str) -> dict[str, str]:
        address = f"{quote(chapter.page)}#{quote(anchor)}"
        return {"id": address, "chapter": chapter.title, "heading": heading, "text": text}

    section = ""
    for cell_id, original in prose.items():
        soup = _searchable(original)
        if heading := soup.select_one("h2, h3:not(.spoken)"):
            section = words_of(heading)
        number = soup.select_one(".claim strong")
        place = f"Claim {number.text}" if number else section
        for reveal in reversed(soup.select("details")):  # the inner ones first
            summary = words_of(reveal.summary.extract()) if reveal.summary else ""
            label = f"Proof of {number.text}" if number and summary == "Show" else summary
            yield passage(reveal["id"], label, words_of(reveal.extract()))
        yield passage(cell_id, place, words_of(soup))

    for lab_id, view in chapter.labs.items():
        yield passage(lab_id, f"Lab: {view['title']}", "")
    for cell in chapter.cells("code"):
        if not chapter.labs_in(cell) and cell.source.strip():
            yield passage(cell.id, "Code", cell.source)


def _searchable(original: Any) -> Any:
    """A copy without the options, which hold the answers."""
    soup = BeautifulSoup(str(original), "html.parser")
    for option in soup.select(".option"):
        option.extract()
    return soup
