"""The widget that shows a lab's panels. Its other half is scripts/view.js."""

from collections.abc import Sequence
from typing import Any

from traitlets import Dict, Float, Int, List, observe

from ..panels import Panel
from ..panels.html import to_html
from .inputs import Inputs, State
from .scripted import SCRIPTS, ScriptedWidget, one_script

# Each comes after those that it imports.
PARTS = [
    "numbers.js",
    "scales.js",
    "dials.js",
    "frames.js",
    "rings.js",
    "look_ahead.js",
    "picture.js",
    "typing.js",
    "kernel.js",
    "claim_links.js",
    "watched_controls.js",
    "view.js",
]


def marked(widget: Any) -> str:
    """The widget's id. It also gets a class, by which the view finds it on the page."""
    widget.add_class(f"pca-{widget.model_id}")
    return str(widget.model_id)


class PanelView(ScriptedWidget):
    """Besides these traits, the page sends two messages, which `Lab` answers.

    {"ahead": states}: it wants the frames of those states, the most urgent first.
    {"typed": [a control's index, a value]}: it has no way to move that control itself.
    """

    _esm = one_script(*(SCRIPTS / name for name in PARTS))

    # From Python. A frame has its `html`, and the `state` that it is for.
    frame: "Dict[str, Any]" = Dict({"html": ""}).tag(sync=True)
    plan: "Dict[str, Any]" = Dict({"inputs": [], "presets": [], "pure": False}).tag(sync=True)
    reach = Int().tag(sync=True)  # how many frames the page may ask for, along one control
    answered = Float().tag(sync=True)  # the time of the last `pointer` that was dealt with

    # From the page.
    pointer: List[Any] = List().tag(sync=True, echo_update=False)  # handle, x, y, time
    hovered = Float().tag(sync=True, echo_update=False)  # when it last wanted a cloud's names

    names_at_once = False  # whether a cloud gets its names without waiting for a pointer
    _panels: Sequence[Panel] = ()

    def show(self, panels: Sequence[Panel], state: State | None = None) -> None:
        """Send these panels to the page.

        state: the controls' values that they are for, or None if they are for no values.
        """
        self._panels = panels
        html = to_html(panels, hover=self.names_at_once)
        self.frame = {"html": html, "state": state}

    def watch(
        self, inputs: Inputs, presets: Sequence[dict[str, Any]] = (), pure: bool = False
    ) -> None:
        """Tell the page which controls go with these panels.

        presets: each one's `id`, and its `moves`.
        """
        described = [
            each.description() | {"name": name, "id": marked(each.control), "trait": each.trait}
            for name, each in inputs.inputs.items()
        ]
        self.plan = {"inputs": described, "presets": list(presets), "pure": pure}

    @observe("hovered")
    def _add_names(self, _change: Any = None) -> None:
        self.frame = self.frame | {"html": to_html(self._panels)}
