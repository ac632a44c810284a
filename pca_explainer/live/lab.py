"""Lab joins controls to a function that returns panels."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from html import escape
from importlib.resources import files
from math import isclose
from numbers import Real
from time import perf_counter
from typing import TYPE_CHECKING, Any, Self

import ipywidgets as widgets

from ..data.table import listed
from ..panels import Handle, Panel, Plot, Sentence
from ..panels.html import STYLE, to_html
from ..panels.kinds import at_first
from .ahead import Allowance, packed
from .controls import (
    button,
    captioned_group,
    checked_value,
    nearest,
    without_round_off,
    wrapping_row,
)
from .inputs import DEFINING_TRAITS, Inputs, State
from .stills import Bundle, bundle
from .view import PanelView, marked

if TYPE_CHECKING:
    from ..panels.figure import NotebookFigure

LAB_CSS = (files(__package__) / "lab.css").read_text(encoding="utf-8")
STYLES = f"{STYLE}<style>{LAB_CSS}</style>"


class Lab:
    """A live experiment. Make it a cell's last line to show it.

    view: takes each control's value as a keyword argument, and returns the panels to show.
    controls: name -> an ipywidgets control.
    title: shown above the controls.
    presets: a button's caption -> the values that it gives to some of the controls.
    groups: a caption -> the names of some controls to set apart under it, after the others.
    more: the names of the controls that are shown only after the More button is pressed.
    stages: values of some controls, from which the text goes on. The book builds frames from there.
    pure: promises that `view` depends on nothing but those values, and changes nothing. It is then
        also called ahead of time, for values that the reader is about to reach.
    """

    def __init__(
        self,
        view: Callable[..., Iterable[Panel]],
        controls: Mapping[str, Any],
        *,
        title: str = "Lab",
        presets: Mapping[str, Mapping[str, Any]] | None = None,
        groups: Mapping[str, Sequence[str]] | None = None,
        more: Iterable[str] = (),
        stages: Iterable[Mapping[str, Any]] = (),
        pure: bool = False,
    ) -> None:
        self.controls = dict(controls)
        self._view = view
        self._title = title
        self._start = self._values()
        self._presets = {**(presets or {}), "Reset": self._start}
        self._groups = dict(groups or {})
        self._more = set(more)
        self._stages = list(stages)
        for names in [*self._presets.values(), *self._groups.values(), self._more, *self._stages]:
            self._check_names(names)
        self._buttons = {
            caption: button(caption, self._update, values)
            for caption, values in self._presets.items()
        }

        # The page answers this one by itself.
        self._more_button = widgets.Button(description="More", layout={"width": "auto"})
        self._more_button.add_class("pca-show-more")

        self._panels: list[Panel] = []
        self._error: Exception | None = None
        self._updating = False

        self._page = Inputs(self.controls)
        self._pure = pure and self._page.holds_all
        self._allowance = Allowance()
        self._picture = PanelView()
        self._picture.observe(self._pointer_moved, "pointer")
        self._picture.on_msg(self._answer)
        for name, control in self.controls.items():
            control.description = control.description or name
            control.observe(self._control_moved, "value")
            control.observe(self._control_redefined, DEFINING_TRAITS)

        heading = widgets.HTML(f"{STYLES}<b>{escape(title)}</b>")
        self._bar = widgets.VBox()
        self._widget = widgets.VBox([heading, self._bar, self._picture])
        self._widget.add_class("pca-lab").add_class("pca-calm")
        self._send_plan()
        self._update()
        self._arrange_controls()

    def at(self, /, **values: Any) -> Self:
        """Move some controls and show them, make Reset return there, and return this lab.

        values: a control's name -> its new value. A slider goes to its nearest step.
        """
        self._check_names(values)
        moves = {name: checked_value(name, self.controls[name], values[name]) for name in values}
        self._update(moves)
        self._start.update(self._values())
        self._more -= values.keys()
        self._arrange_controls()
        self._send_plan()
        return self

    @property
    def panels(self) -> list[Panel]:
        """What is on show, or under More. If the last update failed, this raises its error."""
        if self._error:
            raise self._error
        return list(self._panels)

    def figure(self) -> "NotebookFigure":
        """The present state as a matplotlib Figure, with one Axes for each picture."""
        from ..panels.figure import to_figure

        return to_figure(self.panels)

    # The controls

    def _control_bar(self) -> Any:
        loose = dict(self.controls)
        groups = []
        for caption, names in self._groups.items():
            groups.append(captioned_group(caption, [loose.pop(name) for name in names]))
        first = [control for name, control in loose.items() if name not in self._more]
        last = [control for name, control in loose.items() if name in self._more]
        buttons = wrapping_row(*self._buttons.values(), self._more_button)
        return wrapping_row(*first, buttons, *last, *groups)

    @property
    def _has_more(self) -> bool:
        return bool(self._more) or at_first(self._panels) != self._panels

    def _arrange_controls(self) -> None:
        for name, control in self.controls.items():
            (control.add_class if name in self._more else control.remove_class)("pca-more")
        self._more_button.layout.display = None if self._has_more else "none"
        self._bar.children = [self._control_bar()]

    def _values(self) -> dict[str, Any]:
        return {
            name: without_round_off(control, control.value)
            for name, control in self.controls.items()
        }

    def _check_names(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.controls:
                raise ValueError(f"There is no control {name!r}, only {listed(self.controls)}.")

    def _control_moved(self, change: Any) -> None:
        if self._updating:  # a preset draws one picture, and not one for each control
            return
        if isinstance(change.new, float):
            old, new = (without_round_off(change.owner, x) for x in (change.old, change.new))
            if old == new:
                return
        self._update()

    def _pointer_moved(self, change: Any) -> None:
        if change.new:  # a preset empties it
            handle, x, y, time = change.new
            with self._picture.hold_sync():
                self._drag(handle, x, y)
                self._picture.answered = time

    def _drag(self, handle: int, x: float, y: float) -> None:
        """Take a handle, given by its place among them all, to a point of its plot."""
        try:
            wanted = self._handles[handle].move(x, y)
            self._check_names(wanted)
            self._update({name: nearest(self.controls[name], wanted[name]) for name in wanted})
        except Exception as error:
            self._fail(error)

    # The picture

    def _update(self, moves: Mapping[str, Any] | None = None) -> None:
        """Move some controls, call the view, and show its panels."""
        self._updating = True
        try:
            with ExitStack() as held:  # the browser gets the controls and the picture together
                for name, value in (moves or {}).items():
                    held.enter_context(self.controls[name].hold_sync())
                    self.controls[name].value = value
                self._draw()
                self._mark_chosen_presets()
        except Exception as error:
            self._fail(error)
        finally:
            self._updating = False

    def _draw(self) -> None:
        start = perf_counter()
        state = self._page.state()
        with self._picture.hold_sync():
            try:
                self._panels = list(self._view(**self._values()))
                self._error = None
                self._picture.show(self._panels, state)
            except Exception as error:
                self._fail(error, state)
            self._allowance.count(perf_counter() - start, self._picture.frame["html"])
            self._picture.reach = self._allowance.reach

    def _fail(self, error: Exception, state: State | None = None) -> None:
        """JupyterLab would swallow the error, and leave a stale picture.

        state: the controls' values, if they are its cause.
        """
        self._panels = [_as_sentence(error)]
        self._error = error
        self._picture.show(self._panels, state)

    @property
    def _handles(self) -> list[Handle]:
        plots = [panel for panel in self._panels if isinstance(panel, Plot)]
        return [mark for plot in plots for mark in plot.marks if isinstance(mark, Handle)]

    def _mark_chosen_presets(self) -> None:
        """A preset's button stays lit for as long as the controls have its values."""
        now = self._values()
        for caption, values in self._presets.items():
            if values is not self._start and _agree(values, now):
                self._buttons[caption].add_class("pca-chosen")
            else:
                self._buttons[caption].remove_class("pca-chosen")

    # What the page is told, and what it asks for

    def _control_redefined(self, _change: Any) -> None:
        """The page drops the frames that it holds, and the one on show may have a new index."""
        with self._picture.hold_sync():
            self._send_plan()
            self._picture.show(self._panels, self._page.state())

    def _send_plan(self) -> None:
        presets = [
            {"id": marked(self._buttons[caption]), "moves": self._page.moves(values)}
            for caption, values in self._presets.items()
        ]
        self._picture.watch(self._page, presets, self._pure)

    def _answer(self, _view: PanelView, message: dict[str, Any], _buffers: object) -> None:
        if "typed" in message:
            self._update(self._page.values([message["typed"]]))
        elif self._pure:
            frames = packed(self._allowance.batch(message["ahead"], self._html_at))
            self._picture.reach = self._allowance.reach
            self._picture.send({}, [frames])

    def _panels_at(self, state: State) -> list[Panel]:
        """What the controls would give. Nothing moves, and nothing is shown."""
        try:
            return list(self._view(**self._page.values(enumerate(state))))
        except Exception as error:
            return [_as_sentence(error)]

    def _html_at(self, state: State) -> str:
        try:
            return to_html(self._panels_at(state), hover=False)
        except Exception as error:  # a panel that cannot be drawn
            return to_html([_as_sentence(error)])

    def __repr__(self) -> str:
        return "\n".join([str(self._title), *map(str, self._panels)])

    def _repr_mimebundle_(self, **_options: object) -> Bundle:
        return bundle(self._widget, repr(self), self._title, self._panels)


def _as_sentence(error: Exception) -> Sentence:
    return Sentence(f"{type(error).__name__}: {error}", title="This lab hit an error")


def _agree(wanted: Mapping[str, Any], now: Mapping[str, Any]) -> bool:
    """Whether the controls have these values, but for round-off."""
    for name, value in wanted.items():
        if isinstance(value, Real) and isinstance(now[name], Real):
            if not isclose(value, now[name]):
                return False
        elif not (value is now[name] or value == now[name]):
            return False
    return True
