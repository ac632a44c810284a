"""A chapter's Markdown cells, parsed, with the marks that its page needs."""

from typing import Any

from bs4 import BeautifulSoup

from .chapters import Chapter
from .links import CLAIM_NUMBER, Prose
from .markup import to_html
from .spoken import spoken

CORE = "★"


def of_chapter(chapter: Chapter) -> Prose:
    """Its Markdown cells, with the marks that the book's styles and scripts look for."""
    prose = {}
    cells = chapter.cells("markdown")
    for cell, source in zip(cells, spoken(cell.source for cell in cells), strict=True):
        html = to_html(source, chapter.path.parent, cell.get("attachments"))
        soup = BeautifulSoup(html, "html.parser")
        for number, reveal in enumerate(soup.select("details"), start=1):
            reveal["id"] = reveal.get("id") or f"{cell.id}-reveal-{number}"
        for number, question in enumerate(soup.select(".question"), start=1):
            question["data-task"] = f"{chapter.path.stem}/{cell.id}/{number}"
        _mark_claims(soup)
        prose[cell.id] = soup
    return prose


def _mark_claims(soup: Any) -> None:
    for label in soup.select("li strong:first-child"):
        bullet = label.find_parent("li")
        opens_bullet = bullet.text.lstrip().startswith(label.text)
        if opens_bullet and CLAIM_NUMBER.fullmatch(label.text) and not label.find_parent("details"):
            is_core = bullet.text.lstrip().startswith(f"{label.text} {CORE}")
            bullet["class"] = "claim core" if is_core else "claim"
