"""Picks the numbered claims out of a chapter's prose, for the handout."""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple
from urllib.parse import quote

from .links import Prose


class Claim(NamedTuple):
    """A numbered bullet, without its proof."""

    number: str  # such as "4.2"
    address: str  # of its place in the chapter
    html: str


def claims_in(prose: Prose, page: str) -> Iterator[Claim]:
    """A chapter's claims, in order.

    page: the chapter's, which the claims' links should lead to.
    """
    for cell_id, soup in prose.items():
        for bullet in map(copy, soup.select(".claim")):
            number = bullet.strong.extract().text
            for extra in bullet.select("details, .question, figure"):
                extra.extract()
            for link in bullet.select("a[href^='#']"):  # the handout is another page
                link["href"] = quote(page) + link["href"]
            yield Claim(number, f"{quote(page)}#{cell_id}", bullet.decode_contents())


def address_of_notation(prose_by_page: dict[str, Prose]) -> str | None:
    """None if no chapter has a table of notation."""
    for page, prose in prose_by_page.items():
        if any(soup.select("#Notation") for soup in prose.values()):
            return f"{quote(page)}#Notation"
    return None
