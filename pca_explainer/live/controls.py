"""Controls of one size and style, and the values that a control can hold."""

from collections.abc import Callable, Iterable, Mapping
from html import escape
from math import floor, log10
from numbers import Real
from typing import Any

import ipywidgets as widgets

from ..data.table import listed
from ..notation import trimmed
from ..panels.sizes import text_width

CONTROL_WIDTH = 280  # pixels, with the label
LABEL_WIDTH = 84
WIDEST_LABEL = 3 * LABEL_WIDTH
WEIGHT_STEPS = 20  # from 0 to 1
ROUND_OFF = 1e-6  # of a slider's step


def slider(
    label: str, value: float, low: float, high: float, step: float, width: int = CONTROL_WIDTH
) -> Any:
    """A slider that starts at `value`, and runs from `low` to `high`.

    step: between its stops. If this is an int, so is the slider's value.
    """
    kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
    options = _sized(label, width)
    if step < 0.01:  # the readout has two decimals unless told otherwise
        options["readout_format"] = f".{-floor(log10(step))}f"
    return kind(value=value, min=low, max=high, step=step, **options)


def weight_slider(label: str, value: float) -> Any:
    """A slider from −1 to 1, for one variable's weight in a combination."""
    return slider(label, value, -1, 1, 1 / WEIGHT_STEPS)


def weights_near(names: Iterable[str], vector: Iterable[float]) -> dict[str, float]:
    """A preset that takes the weight sliders of these names as near to a vector as they can go."""
    on_steps = [round(weight * WEIGHT_STEPS) / WEIGHT_STEPS for weight in vector]
    return dict(zip(names, on_steps, strict=True))


def stops(label: str, value: float, values: Iterable[float], width: int) -> Any:
    """A slider for uneven `values`. The browser would snap an ordinary one to its nearest step."""
    options = [(trimmed(stop, 4), stop) for stop in sorted(set(values))]
    control = widgets.SelectionSlider(options=options, value=value, **_sized(label, width))
    return control.add_class("pca-stops")


def switch(label: str, on: bool) -> Any:
    """A tick box."""
    layout = {"width": "auto", "margin": "2px 16px 2px 4px"}
    return widgets.Checkbox(on, indent=False, layout=layout, **_described(label))


def menu(label: str, options: Iterable[Any], width: int = CONTROL_WIDTH) -> Any:
    """A drop-down list that starts at its first option."""
    return widgets.Dropdown(options=list(options), **_sized(label, width))


def text_box(label: str, hint: str) -> Any:
    """A box whose value changes on Enter. `hint` shows while it is empty."""
    return widgets.Text(placeholder=hint, continuous_update=False, **_sized(label, 300))


def button(caption: str, action: Callable[..., object], *arguments: object) -> Any:
    """A button that calls `action(*arguments)`."""
    control = widgets.Button(description=caption, layout={"width": "auto"})
    control.on_click(lambda _: action(*arguments))
    return control


def wrapping_row(*children: Any) -> Any:
    """Widgets side by side, on as many lines as they need."""
    layout = {"flex_flow": "row wrap", "align_items": "center", "max_width": "100%"}
    return widgets.Box(children, layout=layout)


def captioned_group(caption: str, controls: Iterable[Any]) -> Any:
    """Controls on a line of their own, under a caption."""
    heading = widgets.HTML(escape(caption), layout={"width": "100%"})
    return wrapping_row(heading, *controls).add_class("pca-group")


def close_all(widget: Any) -> None:
    """A widget, and all that is inside it. ipywidgets keeps each one until it is closed."""
    for child in getattr(widget, "children", ()):
        close_all(child)
    widget.close()


def _described(label: str) -> dict[str, Any]:
    """The keywords that give a control this label, as plain text."""
    if "$" not in label and "\\" not in label:
        return {"description": label}
    # A column such as "Income $ (% of $)" would be typeset as a formula.
    plain = f'<span class="mathjax_ignore tex2jax_ignore">{escape(label)}</span>'
    return {"description": plain, "description_allow_html": True}


def _sized(label: str, width: int) -> dict[str, Any]:
    """As `_described`, with a width. A long label widens its control, and a very long one wraps."""
    wanted = 1.1 * text_width(label)  # a label's font is larger than a picture's
    label_width = round(min(max(wanted, LABEL_WIDTH), WIDEST_LABEL))
    return _described(label) | {
        "style": {"description_width": f"{label_width}px"},
        "layout": {"width": f"{width + label_width - LABEL_WIDTH}px"},
    }


def options_of(control: Any) -> list[Any]:
    """A menu's or a slider's (label, value) pairs, in whichever form ipywidgets was given them."""
    if isinstance(control.options, Mapping):
        return list(control.options.items())
    return [option if _is_pair(option) else (str(option), option) for option in control.options]


def _is_pair(option: Any) -> bool:
    return isinstance(option, tuple | list) and len(option) == 2


def nearest(control: Any, value: float) -> Any:
    """The control's stop, or step, that is closest to a value."""
    if hasattr(control, "options"):
        values = [stop for _, stop in options_of(control)]
        return min(values, key=lambda stop: abs(stop - value))
    if not isinstance(control, widgets.IntSlider | widgets.FloatSlider) or not control.step:
        return value

    within_ends = min(max(value, control.min), control.max)
    steps_from_min = round((within_ends - control.min) / control.step)
    # Counting steps from zero, and then rounding, gives 0.3 and not 0.30000000000000004.
    steps_from_zero = round(control.min / control.step + steps_from_min, 6)
    return float(f"{steps_from_zero * control.step:.12g}")


def without_round_off(control: Any, value: Any) -> Any:
    """A browser sends 2.000000000000001 for a slider's 2. This takes that back to 2."""
    if not isinstance(control, widgets.FloatSlider) or not control.step:
        return value
    step = nearest(control, value)
    return step if abs(step - value) < ROUND_OFF * control.step else value


def checked_value(name: str, control: Any, value: Any) -> Any:
    """`value` as the control would hold it, or a ValueError that says what it can hold.

    name: the control's, for that message.
    """
    holds_several = isinstance(control.value, tuple)
    if hasattr(control, "options") and not holds_several:
        labels, values = zip(*options_of(control), strict=True)
        fits = value in values
        wanted = f"one of {listed(labels)}"
    elif hasattr(control, "max") and not holds_several:
        low, high = ends_of(control)
        fits = isinstance(value, Real) and low <= value <= high
        wanted = f"a number from {trimmed(low)} to {trimmed(high)}"
    else:
        fits = isinstance(value, type(control.value))
        wanted = f"a {type(control.value).__name__}"

    if not fits:
        raise ValueError(f"{name} must be {wanted}, not {value!r}.")
    return nearest(control, value) if hasattr(control, "max") else value


def ends_of(control: Any) -> tuple[Any, Any]:
    """The least and the greatest value. A log slider's min and max are exponents."""
    if hasattr(control, "base"):
        return control.base**control.min, control.base**control.max
    return control.min, control.max
