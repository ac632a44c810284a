"""Lab joins controls to a function that returns panels."""

import os
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import TYPE_CHECKING, Any, TypeAlias

import ipywidgets as widgets

from ..panels import Panel, Sentence
from ..panels.svg import STYLE, to_html
from .controls import button, wrapping_row

if TYPE_CHECKING:
    from ..panels.figure import NotebookFigure

STILLS = "PCA_EXPLAINER_STILLS"  # set by `make notebooks`
Bundle: TypeAlias = tuple[dict[str, Any], dict[str, Any]]


class Lab:
    """A live experiment. Make it a cell's last line to show it.

    view: takes each control's value as a keyword argument, and returns the panels to show.
    controls: name -> an ipywidgets control.
    presets: a button's caption -> the values that it gives to some of the controls. The browser
        moves a slider's value to its nearest step.
    """

    def __init__(
        self,
        view: Callable[..., Iterable[Panel]],
        controls: Mapping[str, Any],
        *,
        title: str = "Lab",
        presets: Mapping[str, Mapping[str, Any]] | None = None,
    ) -> None:
        self.controls = dict(controls)
        self._view, self._title = view, title
        self._panels: list[Panel] = []
        self._error: Exception | None = None
        self._paused = False
        self._picture = widgets.HTML()
        for name, control in self.controls.items():
            control.description = control.description or name
            control.layout.max_width = "calc(100% - 4px)"
            control.observe(self._update, "value")
        buttons = [
            button(caption, self._set, values)
            for caption, values in {**(presets or {}), "Reset": self._values()}.items()
        ]
        heading = widgets.HTML(f"{STYLE}<b>{escape(title)}</b>")
        bar = wrapping_row(*self.controls.values(), wrapping_row(*buttons))
        self._widget = widgets.VBox([heading, bar, self._picture]).add_class("pca-lab")
        self._update()

    @property
    def panels(self) -> list[Panel]:
        """What is on show. If the last update failed, this raises its error."""
        if self._error:
            raise self._error
        return list(self._panels)

    def figure(self) -> "NotebookFigure":
        """The present state as a matplotlib Figure, for a slide or a report."""
        from ..panels.figure import to_figure

        return to_figure(self.panels)

    def _values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def _set(self, values: Mapping[str, Any]) -> None:
        self._paused = True  # one update, not one per control
        try:
            for name, value in values.items():
                self.controls[name].value = value
        finally:
            self._paused = False
        self._update()

    def _update(self, _change: object = None) -> None:
        if self._paused:
            return
        try:
            self._panels, self._error = list(self._view(**self._values())), None
            self._picture.value = to_html(self._panels)
        except Exception as error:  # JupyterLab would swallow it, and leave a stale picture
            problem = Sentence(f"{type(error).__name__}: {error}", title="This lab hit an error")
            self._panels, self._error = [problem], error
            self._picture.value = to_html(self._panels)

    def __repr__(self) -> str:
        return "\n".join(map(str, [self._title, *self._panels]))

    def _repr_mimebundle_(self, **_options: object) -> Bundle:
        return bundle(self._widget, repr(self), self._title, self._panels)


def bundle(widget: Any, text: str, title: str, panels: list[Panel]) -> Bundle:
    """The live view, with the numbers as text: all that nbval can compare."""
    data = widget._repr_mimebundle_() | {"text/plain": text}
    if not os.environ.get(STILLS):
        return data, {}
    from ..panels.figure import to_figure

    caption = Sentence(f"{title}. This is a still: run all cells to get the controls.")
    png, metadata = to_figure([caption, *panels])._repr_png_()
    return data | {"image/png": b64encode(png).decode()}, {"image/png": metadata}


def close(widget: Any) -> None:
    """ipywidgets keeps a widget, and all that its callbacks hold, until it is closed."""
    for child in getattr(widget, "children", ()):
        close(child)
    widget.close()
