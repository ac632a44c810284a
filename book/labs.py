"""A lab as a page works it: in the build, and again in the browser."""

from typing import Any

from pca_explainer import Lab
from pca_explainer.panels.html import to_html


class PageLab:
    """Only this and frames.py use what is private to `Lab`.

    lab: a lab that a cell has shown.
    cell: that cell's id.
    """

    def __init__(self, lab: Lab, cell: str) -> None:
        self.lab = lab
        self.cell = cell
        self.inputs = lab._page.inputs
        lab._picture.names_at_once = True  # a tap cannot wait for them

    def error(self) -> Exception | None:
        """What its view raises, now that later cells have run too."""
        self.lab._update()
        return self.lab._error

    def first_view(self) -> dict[str, Any]:
        """What the build puts on the page."""
        view = {"title": self.lab._title, "picture": to_html(self.lab._panels)}
        for each in self.inputs.values():
            if each.kind in ("other", "range"):
                reason = f"a web page has no input like {type(each.control).__name__}"
                return view | {"only_a_still": reason, "works_in_jupyterlite": True}

        inputs = [
            each.description()
            | {"name": name, "index": index, "start": each.on_page, "more": name in self.lab._more}
            for index, (name, each) in enumerate(self.inputs.items())
        ]
        presets = [
            {"caption": caption, "moves": self.lab._page.moves(values)}
            for caption, values in self.lab._presets.items()
        ]
        return view | {
            "inputs": inputs,
            "presets": presets,
            "groups": self.lab._groups,
            "has_more": self.lab._has_more,
        }

    def frame(self, moves: list[Any], pointer: list[Any] | None) -> dict[str, Any]:
        """Move some controls, and then a handle. Return every value, and the view's frame.

        moves: the index and the new value of each control that the page has moved.
        pointer: a handle's index and the x and y that it is dragged to, or None.
        """
        if moves:
            self.lab._update(self.lab._page.values(moves))
        if pointer:
            self.lab._drag(*pointer)
        if not moves and not pointer:
            self.lab._picture._add_names()
        # Found from the values, since ipywidgets has no index for an option whose value is None.
        held = dict(self.lab._page.moves(self.lab._values()))
        values = [held.get(index) for index in range(len(self.inputs))]
        frame = self.lab._picture.frame
        return frame | {"values": values, "state": frame["state"] and values}
