"""The widgets that hold the choices for one table."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any

from traitlets import Dict, TraitError, Tuple, validate

from ...live.controls import checked_value, menu, slider, switch, text_box
from ...live.scripted import ScriptedWidget, one_script
from ..print_figures import MOST_ARROWS
from .choices import Choices
from .pictures import MOST_FACTORS
from .source import Source
from .typed_text import as_typed

ON_COLUMNS = {
    "columns": "value",
    "labels": "labels",
    "log": "log",
    "codes": "codes",
    "real": "real",
}


class Columns(ScriptedWidget):
    """`value` holds the analysed columns. One in neither that nor `labels` is left out."""

    _esm = one_script(files(__package__) / "columns.js")
    every = Tuple().tag(sync=True)
    options = Tuple().tag(sync=True)  # those that start as measurements
    value = Tuple().tag(sync=True)
    labels = Tuple().tag(sync=True)
    log = Tuple().tag(sync=True)
    codes: Any = Dict().tag(sync=True)  # a name -> what was typed
    real: Any = Dict()

    @validate("value", "labels", "log", "codes", "real")
    def _known(self, proposal: Any) -> Any:
        every = set(self.every)
        if unknown := [name for name in proposal.value if name not in every]:
            raise TraitError(f"There is no column {unknown[0]!r}.")
        if isinstance(proposal.value, dict):
            typed = {name: as_typed(codes) for name, codes in proposal.value.items()}
            return {name: text for name, text in typed.items() if text.strip()}
        chosen = set(proposal.value)
        return tuple(name for name in self.every if name in chosen)


class Controls:
    """start: the choices to show first. A ValueError names one that no control can hold."""

    def __init__(self, source: Source, start: Choices) -> None:
        plans = source.plans(start.meanings)
        measurements = [name for name, plan in plans.items() if plan.label_because is None]
        self._columns = Columns(every=tuple(plans), options=tuple(measurements))
        most = max(2, min(source.count, len(plans)))
        factors = [(f"F{i}", i) for i in range(1, min(most, MOST_FACTORS) + 1)]
        self._others = {
            "z_scores": switch("z-scores", True),
            "keep": slider("factors", 1, 1, most, 1),
            "shuffle": switch("shuffle, however slow", False),
            "gaps": menu("gaps", [("drop incomplete rows", "drop"), ("fill with means", "fill")]),
            "missing": text_box("missing codes", "in every column, such as -999"),
            "zero": text_box("words for 0", "such as - or ND"),
            "leave_out": text_box("leave out rows", "such as 2 17, or 3-5"),
            "across": menu("across", factors, 170),
            "up": menu("up", factors, 170),
            "colour": menu("colour by", []),
            "names": menu("write names", []),
            "arrows": menu("arrows", range(min(len(plans), 2 * MOST_ARROWS) + 1), 170),
        }
        self.by_key: dict[str, Any] = {"columns": self._columns, **self._others}
        self.on_change: Callable[[], None] = lambda: None
        self._is_moving = False
        self.show(start)
        self._columns.observe(self._changed, list(ON_COLUMNS.values()))
        for control in self._others.values():
            control.observe(self._changed, "value")

    @property
    def choices(self) -> Choices:
        values = {key: getattr(self._columns, trait) for key, trait in ON_COLUMNS.items()}
        analysed = set(values["columns"])
        values["labels"] = tuple(name for name in values["labels"] if name not in analysed)
        values["log"] = tuple(name for name in values["log"] if name in analysed)
        return Choices(**values, **{key: each.value for key, each in self._others.items()})

    def show(self, choices: Choices) -> None:
        """Move them all, without a call of `on_change`."""
        self._is_moving = True
        try:
            with self._columns.hold_sync():
                for key, trait in ON_COLUMNS.items():
                    setattr(self._columns, trait, getattr(choices, key))
            self._offer_labels(choices)
            for key, control in self._others.items():
                value = getattr(choices, key)
                control.value = checked_value(key, control, "" if value is None else value)
        finally:
            self._is_moving = False

    def _changed(self, _change: object) -> None:
        if not self._is_moving:
            self._is_moving = True
            self._offer_labels(self.choices)
            self._is_moving = False
            self.on_change()

    def _offer_labels(self, choices: Choices) -> None:
        """A column that is on the biplot stays there if it comes to be analysed too."""
        for key, extra in (("colour", []), ("names", [("row numbers", True)])):
            chosen = getattr(choices, key)
            names = [*choices.labels, *([chosen] if chosen in choices.columns else [])]
            options = (("nothing", ""), *extra, *((name, name) for name in names))
            control = self._others[key]
            if control.options != options:
                control.options = options
                control.value = chosen if chosen is True or chosen in names else ""

    def close(self) -> None:
        """Or ipywidgets would keep them, and all that their callbacks hold."""
        for control in self.by_key.values():
            control.close()
