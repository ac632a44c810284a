"""Bars, as three columns: the names, the bars and the values. Also the split bar."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import numpy as np

from ...notation import power_of_ten
from ..kinds import Bars, SplitBar
from ..limits import bar_limits
from ..sizes import LINE, names_width, wrapped
from .markup import SVG_NAMESPACE, css_colour
from .ticks import ticks

LOG_AXIS_START = 16  # percent; what comes before is set aside for zero

# In pixels. The values' column does not fit itself to them, so that the axis holds still.
VALUES_WIDTH = 52
LOG_VALUES_WIDTH = 76
TICK_SPACING = 44
LOG_TICK_SPACING = 52
TICK_BASELINE = 13


class _Axis(NamedTuple):
    low: float
    high: float
    log: bool

    def percent(self, value: float) -> float:
        """How far along the axis a value lies. A bar that would leave it stops at its end."""
        if np.isnan(value):
            value = 0  # a gap has no bar
        ends = [self.low, self.high]
        if not self.log:
            return float(np.interp(value, ends, [0, 100]))
        log_value = np.log(max(value, self.low))
        return float(np.interp(log_value, np.log(ends), [LOG_AXIS_START, 100]))


def bars_html(bars: Bars, width: float, height: float) -> str:
    """A grid of three columns, with the axis below the middle one.

    width: the pixels that the columns share.
    height: the pixels that the bars share, above the axis.
    """
    low, high = bar_limits(bars)
    axis = _Axis(low, high, bars.log)
    values_width = LOG_VALUES_WIDTH if bars.log else VALUES_WIDTH
    axis_width = width - names_width(bars.names) - values_width
    tick_labels = _tick_labels(axis, axis_width)

    background = _background(axis, list(tick_labels), bars.mark)
    values = escape("\n".join(bars.texts))
    row_height = height / max(1, len(bars.names))
    style = f"--pitch:{row_height:.0f}px;--figures:{values_width}px"
    return (
        f'<div class="pca-bars" role="img" aria-label="{escape(str(bars))}" style="{style}">'
        f"<div>{_names(bars.names)}</div>"
        f'<div style="background:{background}">{_bars(bars, axis)}{_ghosts(bars, axis)}</div>'
        f"<div>{values}</div>"
        f"{_axis_svg(tick_labels)}"
        "</div>"
    )


def _tick_labels(axis: _Axis, width: float) -> dict[float, str]:
    """Each tick's place, in percent -> its label."""
    if not axis.log:
        found = ticks(axis.low, axis.high, width / TICK_SPACING)
        return {axis.percent(value): label for value, label in found.items()}
    labels = {0.0: "0"}
    powers = ticks(np.log10(axis.low), np.log10(axis.high), width / LOG_TICK_SPACING, whole=True)
    for power in powers:
        labels[axis.percent(10**power)] = power_of_ten(int(power))
    return labels


def _names(names: Sequence[str]) -> str:
    texts = [escape(wrapped(name)) for name in names]
    if any("\n" in text for text in texts):
        return "".join(f"<span>{text}</span>" for text in texts)
    # The browser's time goes by elements, so a column of one-line names is a single text.
    return "\n".join(texts)


def _bars(bars: Bars, axis: _Axis) -> str:
    values = np.asarray(bars.values, float)
    zero = axis.percent(0)
    markup = ""
    for name, value, text, colour in zip(bars.names, values, bars.texts, bars.colours, strict=True):
        tooltip = escape(f"{name}: {text}")
        if bars.log and value == 0:
            style = f"color:{css_colour('zero')}"
            markup += f'<i title="{tooltip}" class="pca-zero" style="{style}"></i>'
        else:
            left, right = sorted([zero, axis.percent(value)])
            style = f"margin-left:{left:.1f}%;width:{right - left:.1f}%;color:{css_colour(colour)}"
            markup += f'<i title="{tooltip}" style="{style}"></i>'
    return markup


def _ghosts(bars: Bars, axis: _Axis) -> str:
    """A layer of outlines, over the bars."""
    if bars.ghosts is None:
        return ""
    outlines = ""
    for value in np.asarray(bars.ghosts, float):
        left, right = sorted([axis.percent(0), axis.percent(value)])
        outlines += f'<s style="margin-left:{left:.1f}%;width:{right - left:.1f}%"></s>'
    return f'<div class="pca-ghosts">{outlines}</div>'


def _background(axis: _Axis, tick_places: list[float], mark: float | None) -> str:
    """The dashed mark and the grid lines, as layers of a CSS background, topmost first."""
    layers = []
    if mark is not None:
        layers.append(f"var(--dashes) {axis.percent(mark):.1f}% 0/2px 100% no-repeat")
    for place in tick_places:
        layers.append(f"var(--rule) {place:.1f}% 0/1px 100% no-repeat")
    return ",".join(layers)


def _axis_svg(tick_labels: dict[float, str]) -> str:
    texts = ""
    for place, label in tick_labels.items():
        texts += f'<text x="{place:.1f}%" y="{TICK_BASELINE}">{label}</text>'
    return f'<svg {SVG_NAMESPACE} height="{LINE}">{texts}</svg>'


def split_bar_html(bar: SplitBar) -> str:
    """The parts end to end, and below them their names and values."""
    shares = np.ravel(bar.values) / np.sum(bar.values)
    parts = ""
    captions = ""
    for name, share, text, colour in zip(bar.names, shares, bar.texts, bar.colours, strict=True):
        caption = escape(f"{name}: {text}")
        style = f"width:{share:.1%};background:{css_colour(colour)}"
        parts += f'<i title="{caption}" style="{style}"></i>'
        captions += f"<span>{caption}</span>"
    return f'<div class="pca-split">{parts}</div><div class="pca-split">{captions}</div>'
