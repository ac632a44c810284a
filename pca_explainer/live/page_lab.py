"""What a web page with no Jupyter behind it may do with a lab. The book uses nothing else."""

from collections.abc import Iterable
from typing import Any

from ..panels import Panel, Plot
from ..panels.html import to_html
from ..panels.kinds import DialledLine
from .controls import ends_of
from .inputs import State
from .lab import Lab


class PageLab:
    """A State is what the page holds for each control. A control is known by its index there.

    lab: a lab that a cell has shown.
    cell: that cell's id.
    """

    def __init__(self, lab: Lab, cell: str) -> None:
        self._lab = lab
        self._inputs = lab._page.inputs
        self.cell = cell
        lab._picture.names_at_once = True  # a tap cannot wait for them

    @property
    def state(self) -> State | None:
        """None if it has a control that a page cannot hold."""
        return self._lab._page.state()

    @property
    def panels(self) -> list[Panel]:
        """What it shows now, which may be an error."""
        return self._lab._panels

    def redraw(self) -> Exception | None:
        """Call its view again, and return what that raises."""
        self._lab._update()
        return self._lab._error

    def first_view(self) -> dict[str, Any]:
        """What a page opens with."""
        lab = self._lab
        view = {"title": lab._title, "picture": to_html(self.panels)}
        for each in self._inputs.values():
            if each.kind in ("other", "range"):
                reason = f"a web page has no input like {type(each.control).__name__}"
                return view | {"only_a_still": reason, "works_in_jupyterlite": True}

        inputs = [
            each.description()
            | {"name": name, "index": index, "start": each.on_page, "more": name in lab._more}
            for index, (name, each) in enumerate(self._inputs.items())
        ]
        presets = [
            {"caption": caption, "moves": lab._page.moves(values)}
            for caption, values in lab._presets.items()
        ]
        return view | {
            "inputs": inputs,
            "presets": presets,
            "groups": lab._groups,
            "has_more": lab._has_more,
        }

    def frame(self, moves: list[Any], pointer: list[Any] | None) -> dict[str, Any]:
        """Move some controls, and then a handle. Return every value, and the view's frame.

        moves: the index and the new value of each control that the page has moved.
        pointer: a handle's index and the x and y that it is dragged to, or None.
        """
        lab = self._lab
        if moves:
            lab._update(lab._page.values(moves))
        if pointer:
            lab._drag(*pointer)
        if not moves and not pointer:
            lab._picture._add_names()
        # Found from the values, since ipywidgets has no index for an option whose value is None.
        held = dict(lab._page.moves(lab._values()))
        values = [held.get(index) for index in range(len(self._inputs))]
        frame = lab._picture.frame
        return frame | {"values": values, "state": frame["state"] and values}

    # States that the reader has not reached yet

    @property
    def looks_ahead(self) -> bool:
        """Whether it is pure, and quick enough."""
        return self._lab._pure and self._lab._allowance.reach > 0

    @property
    def dials(self) -> set[int]:
        """The controls that a page can turn by itself."""
        plots = [panel for panel in self.panels if isinstance(panel, Plot)]
        lines = [mark for plot in plots for mark in plot.marks if isinstance(mark, DialledLine)]
        names = {name for line in lines for name in line.per_unit}
        return {index for index, name in enumerate(self._inputs) if name in names}

    def stages(self, start: State) -> list[State]:
        """The start, and the states from which the text goes on."""
        return [start, *(_after(start, self._lab._page.moves(x)) for x in self._lab._stages)]

    def presets(self, state: State) -> list[State]:
        """Where each button leads from there."""
        return [_after(state, self._lab._page.moves(x)) for x in self._lab._presets.values()]

    def along(self, index: int, state: State, most: int) -> list[State]:
        """Each stop of one control, from there. If it has more than `most`, none."""
        stops = list(self._inputs.values())[index].stops(most)
        return [_after(state, [(index, held)]) for held in stops]

    def ends(self, index: int, state: State) -> list[State]:
        """The two ends of a slider or of a bounded box, from there."""
        control = list(self._inputs.values())[index].control
        ends = ends_of(control) if hasattr(control, "max") else ()
        return [_after(state, [(index, end)]) for end in ends]

    def panels_at(self, state: State) -> list[Panel]:
        """Nothing moves, and nothing is shown."""
        return self._lab._panels_at(state)

    def html_at(self, state: State) -> str:
        return self._lab._html_at(state)


def _after(state: State, moves: Iterable[tuple[int, Any]]) -> State:
    after = list(state)
    for index, held in moves:
        after[index] = held
    return after
