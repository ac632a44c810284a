"""Controls of one size and style, so that they line up in every lab."""

from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as widgets

from ..notation import trimmed


def sized(label: str, width: int = 280) -> dict[str, Any]:
    return {
        "description": label,
        "style": {"description_width": "84px" if len(label) < 12 else "initial"},
        "layout": {"width": f"{width}px", "max_width": "calc(100% - 4px)"},
    }


def slider(label: str, value: float, low: float, high: float, step: float, width: int = 280) -> Any:
    kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
    return kind(value=value, min=low, max=high, step=step, **sized(label, width))


def stops(label: str, value: float, values: Iterable[float], width: int) -> Any:
    """A slider for uneven values. The browser would snap an ordinary one to its nearest step."""
    options = [(trimmed(stop, 4), stop) for stop in sorted(set(values))]
    control = widgets.SelectionSlider(options=options, value=value, **sized(label, width))
    return control.add_class("pca-wide-readout")


def switch(label: str, on: bool) -> Any:
    layout = {"width": "auto", "margin": "2px 16px 2px 4px"}
    return widgets.Checkbox(on, description=label, indent=False, layout=layout)


def menu(label: str, options: Iterable[Any], width: int = 280) -> Any:
    return widgets.Dropdown(options=list(options), **sized(label, width))


def button(caption: str, action: Callable[..., object], *arguments: object) -> Any:
    control = widgets.Button(description=caption, layout={"width": "auto"})
    control.on_click(lambda _: action(*arguments))
    return control


def wrapping_row(*children: Any) -> Any:
    layout = {"flex_flow": "row wrap", "align_items": "center", "max_width": "100%"}
    return widgets.Box(children, layout=layout)
