"""Small parts of the explorer's page: lines with buttons, and sections that fold away."""

from collections.abc import Callable, Mapping
from functools import partial
from html import escape
from typing import Any, NamedTuple

import ipywidgets as widgets

from ...live.controls import button, close_all, wrapping_row
from ..reading.errors import Question


class Offer(NamedTuple):
    """A sentence, and its buttons: a caption -> what a click does."""

    text: str
    buttons: Mapping[str, Callable[[], object]]


def offers_of_answers(questions: list[Question], answer: Callable[[str, Any], None]) -> list[Offer]:
    """answer(keyword, value): takes the reading that was chosen."""
    return [
        Offer(text, {caption: partial(answer, *keyword) for caption, keyword in answers.items()})
        for text, answers in questions
    ]


class Lines:
    """role: for a screen reader. An "alert" also gets a frame."""

    def __init__(self, role: str = "note") -> None:
        self.box = widgets.VBox().add_class("pca-lines")
        self.offers: list[Offer] = []
        self._role = role

    def show(self, offers: list[Offer]) -> None:
        """The widgets stay if the words do, so that a slider's move does not redraw them."""
        is_same = _words(offers) == _words(self.offers)
        self.offers = offers
        if is_same:
            return
        old = self.box.children
        self.box.children = [self._row(place, offer) for place, offer in enumerate(offers)]
        for row in old:
            close_all(row)

    def _row(self, place: int, offer: Offer) -> Any:
        def click(caption: str) -> None:
            is_on_show = _words(self.offers[place : place + 1]) == _words([offer])
            if is_on_show:  # the second of a double click may come after the line has gone
                self.offers[place].buttons[caption]()

        text = widgets.HTML(f'<div role="{self._role}">{escape(offer.text)}</div>')
        buttons = [button(caption, click, caption) for caption in offer.buttons]
        return wrapping_row(*([text] if offer.text else []), *buttons)


def _words(offers: list[Offer]) -> list[tuple[str, list[str]]]:
    return [(offer.text, list(offer.buttons)) for offer in offers]


class Fold:
    """A button, and the section that it shows or hides."""

    def __init__(self, caption: str) -> None:
        self.button = widgets.ToggleButton(description=caption, layout={"width": "auto"})
        self.section = widgets.VBox().add_class("pca-fold")
        self.button.observe(self._follow, "value")
        self._follow()

    def _follow(self, _change: object = None) -> None:
        self.section.layout.display = None if self.button.value else "none"
        self.button.icon = "caret-down" if self.button.value else "caret-right"
