"""A plot: its key, its axes, and an SVG frame that holds its marks."""

from collections.abc import Callable
from html import escape
from math import ceil
from typing import NamedTuple

from ...data.table import Floats
from ..kinds import Handle, Limits, Line, Plot, Points
from ..labels import labels_of
from ..limits import plot_limits
from ..sizes import LINE, Size, text_width
from .arrows import arrows_svg, labels_svg
from .frame import Frame
from .marks import handle_svg, line_svg, points_svg
from .markup import SVG_NAMESPACE, clipped, css_colour, merge_clips
from .ticks import ticks

# In pixels.
GAP_ABOVE_FRAME = 6
LEAST_FRAME_HEIGHT = 40
SIDE_PADDING = 24  # left and right together
Y_LABEL_WIDTH = 20
KEY_SAMPLE_WIDTH = 30  # a dot or a dash in the key, with its gaps
Y_TICK_SPACING = 26
SQUARE_Y_TICK_SPACING = 30
Y_TICK_PADDING = 8
X_TICK_PADDING = 14
PHONE_WIDTH = 300  # the x ticks must still fit when the frame shrinks to this
LONG_LABEL = 70  # arrows with longer ones would collide if their plot shrank

# In percent of the frame.
X_TICK_LENGTH = 2
Y_TICK_LENGTH = 1.5


class _Tick(NamedTuple):
    place: float  # in percent of the frame
    label: str


class _Layout(NamedTuple):
    frame: Frame
    frame_size: Size  # in pixels
    x_ticks: list[_Tick]
    y_ticks: list[_Tick]
    margin: float  # the pixels that the y ticks' labels take


def plot_html(plot: Plot, width: float, height: float, hover: bool) -> str:
    """The key, and below it the frame between its axes' labels.

    width, height: the pixels that all of these share. The x ticks are below, and extra.
    hover: whether a large cloud gets its points' names.
    """
    layout = _layout(plot, width, height)
    key = "".join(_key_entry(mark) for mark in plot.key)
    if plot.key_title:
        key = f"<span><b>{escape(plot.key_title)}</b></span>{key}"
    markup = (
        f'<div class="pca-key">{key}</div>'
        f'<div class="pca-plot" style="--margin:{layout.margin:.0f}px">'
        f'<span style="max-height:{layout.frame_size.height:.0f}px">{escape(plot.y_label)}</span>'
        f"{_frame_svg(plot, layout, hover)}"
        f"<span>{escape(plot.x_label)}</span>"
        "</div>"
    )
    if _can_shrink(plot):
        return markup
    style = f"min-width:{layout.frame_size.width:.0f}px"
    return f'<div class="pca-scroll"><div style="{style}">{markup}</div></div>'


def _can_shrink(plot: Plot) -> bool:
    """Labels are placed for one size of frame. Only arrows' short ones stay clear in a smaller."""
    labels = labels_of(plot)
    return all(label.of_arrow and text_width(label.text) <= LONG_LABEL for label in labels)


def _layout(plot: Plot, width: float, height: float) -> _Layout:
    """The height decides the y ticks, and their labels decide how much width is left."""
    x_limits, y_limits = plot_limits(plot)
    frame_height = _frame_height(plot, width, height)
    y_ticks = ticks(*y_limits, frame_height / Y_TICK_SPACING)
    frame_width = _frame_width(plot, width, y_ticks)
    frame_size = Size(frame_width, frame_height)
    if plot.square:
        x_limits, y_limits = _on_one_scale(x_limits, y_limits, frame_size)
        y_ticks = ticks(*y_limits, frame_height / SQUARE_Y_TICK_SPACING)
    x_ticks = dict(plot.x_ticks or {}) or _x_ticks(x_limits, frame_width, plot.x_is_whole)

    frame = Frame(*x_limits, *y_limits)
    return _Layout(
        frame,
        frame_size,
        x_ticks=_placed(x_ticks, frame.across),
        y_ticks=_placed(y_ticks, frame.down),
        margin=_y_ticks_width(y_ticks),
    )


def _placed(labels: dict[float, str], to_percent: Callable[[list[float]], Floats]) -> list[_Tick]:
    places = to_percent(list(labels)).tolist()
    return [_Tick(place, label) for place, label in zip(places, labels.values(), strict=True)]


def _frame_height(plot: Plot, width: float, height: float) -> float:
    key_width = sum(text_width(mark.label) + KEY_SAMPLE_WIDTH for mark in plot.key)
    if plot.key_title:
        key_width += text_width(plot.key_title) + KEY_SAMPLE_WIDTH
    lines_of_text = ceil(key_width / width)
    if plot.x_label:
        lines_of_text += 1
    return max(LEAST_FRAME_HEIGHT, height - LINE * lines_of_text - GAP_ABOVE_FRAME)


def _frame_width(plot: Plot, width: float, y_ticks: dict[float, str]) -> float:
    padding = SIDE_PADDING
    if plot.y_label:
        padding += Y_LABEL_WIDTH
    return width - (_y_ticks_width(y_ticks) + padding)


def _y_ticks_width(y_ticks: dict[float, str]) -> float:
    labels = ["−00", *y_ticks.values()]  # never narrower, so that the frame seldom moves
    return max(map(text_width, labels)) + Y_TICK_PADDING


def _x_ticks(limits: Limits, frame_width: float, whole: bool) -> dict[float, str]:
    """How many fit depends on how wide their labels are, so a few are tried first."""
    trial_labels = ["000", *ticks(*limits, count=5).values()]
    spacing = max(map(text_width, trial_labels)) + X_TICK_PADDING
    return ticks(*limits, min(frame_width, PHONE_WIDTH) / spacing, whole)


def _on_one_scale(x_limits: Limits, y_limits: Limits, frame_size: Size) -> tuple[Limits, Limits]:
    """Widen one axis, until a pixel stands for as much across as it does up."""
    left, right = x_limits
    bottom, top = y_limits
    x_per_pixel = (right - left) / frame_size.width
    y_per_pixel = (top - bottom) / frame_size.height
    per_pixel = float(max(x_per_pixel, y_per_pixel))
    x_limits = _with_span(x_limits, per_pixel * frame_size.width)
    y_limits = _with_span(y_limits, per_pixel * frame_size.height)
    return x_limits, y_limits


def _with_span(limits: Limits, span: float) -> Limits:
    """Limits with the same middle, this far apart."""
    low, high = limits
    middle = float(low + high) / 2
    return middle - span / 2, middle + span / 2


def _key_entry(mark: Points | Line) -> str:
    if isinstance(mark, Points):
        css_class = "pca-dot"
    elif mark.dashed:
        css_class = "pca-dash"
    else:
        css_class = ""
    sample = f'<i class="{css_class}" style="color:{css_colour(mark.colour)}"></i>'
    return f"<span>{sample}{escape(mark.label)}</span>"


def _frame_svg(plot: Plot, layout: _Layout, hover: bool) -> str:
    width, height = layout.frame_size
    style = f"aspect-ratio:{width:.0f}/{height:.0f}" if plot.square else f"height:{height:.0f}px"
    left, right, bottom, top = layout.frame
    limits = f"{left} {right} {bottom} {top}"  # a drag finds the pointer's x and y from these
    drawing = merge_clips(_grid(layout) + _marks(plot, layout, hover))
    return (
        f'<svg {SVG_NAMESPACE} role="img" aria-label="{escape(str(plot))}" style="{style}" '
        f'data-limits="{limits}">{drawing}{_tick_labels(layout)}</svg>'
    )


def _grid(layout: _Layout) -> str:
    """A short stroke at each tick. Those at zero run right across the frame."""
    path = ""
    for across, label in layout.x_ticks:
        end = 0 if label == "0" else 100 - X_TICK_LENGTH
        path += f"M{across:.1f} 100V{end}"
    for down, label in layout.y_ticks:
        length = 100 if label == "0" else Y_TICK_LENGTH
        path += f"M0 {down:.1f}H{length}"
    return clipped(f'<path d="{path}" stroke="{css_colour("grid")}"/>')


def _tick_labels(layout: _Layout) -> str:
    texts = ""
    for across, label in layout.x_ticks:
        texts += f'<text x="{across:.1f}%" y="100%" dy="14">{escape(label)}</text>'
    for down, label in layout.y_ticks:
        texts += f'<text class="pca-up" x="-4" y="{down:.1f}%" dy="4">{label}</text>'
    return texts


def _marks(plot: Plot, layout: _Layout, hover: bool) -> str:
    """From the bottom up: points and lines, arrows, labels, and the handles on top of all."""
    markup = ""
    for mark in plot.marks:
        if isinstance(mark, Points):
            markup += points_svg(mark, layout.frame, hover)
        elif isinstance(mark, Line):
            markup += line_svg(mark, layout.frame)
    markup += arrows_svg(plot.arrows, layout.frame, layout.frame_size)
    markup += labels_svg(plot, layout.frame, layout.frame_size)
    for mark in plot.marks:
        if isinstance(mark, Handle):
            markup += handle_svg(mark, layout.frame)
    return markup
