"""The matplotlib renderer, for figures to keep. Importing this module imports matplotlib."""

from collections.abc import Iterable
from io import BytesIO
from textwrap import wrap
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from .draw import Item, rows, width_of
from .kinds import Panel
from .shapes import COLOURS, Boxes, Dots, Drawing, Shape, Stroke, Text

PIXELS_PER_INCH = 96
POINT = 72 / PIXELS_PER_INCH
MARGIN = 8


class NotebookFigure(Figure):
    """Shows itself in a notebook without pyplot, which would keep it alive for ever."""

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]]:
        png = BytesIO()
        self.savefig(png, format="png", dpi=1.5 * PIXELS_PER_INCH, metadata={"Software": None})
        size = {"width": round(self.get_figwidth() * PIXELS_PER_INCH)}
        return png.getvalue(), size | {"alt": self.get_label()}


def to_figure(panels: Iterable[Panel]) -> NotebookFigure:
    grid = [list(map(_as_drawing, row)) for row in rows(panels)]
    heights = [max(drawing.height for drawing in row) + MARGIN for row in grid]
    width = 2 * MARGIN + max((sum(drawing.width for drawing in row) for row in grid), default=0)
    height = MARGIN + sum(heights)
    figure = NotebookFigure((width / PIXELS_PER_INCH, height / PIXELS_PER_INCH), facecolor="white")
    figure.set_label("\n".join(drawing.description for row in grid for drawing in row))
    top = height - MARGIN
    for row, row_height in zip(grid, heights, strict=True):
        left = float(MARGIN)
        for drawing in row:
            w, h = drawing.width, drawing.height
            axes = figure.add_axes((left / width, (top - h) / height, w / width, h / height))
            axes.set(xlim=(0, w), ylim=(h, 0))
            axes.set_axis_off()
            for layer, shape in enumerate(drawing.shapes):
                _shape(axes, shape, layer)
            left += w
        top -= row_height
    return figure


def _as_drawing(item: Item) -> Drawing:
    if isinstance(item, Drawing):
        return item
    letters = int(width_of(item) / 7.6)
    lines = [(line, True) for line in wrap(item.title, letters - 8)]
    lines += [(line, False) for line in wrap(item.text, letters)]
    drawing = Drawing(width_of(item), 19 * max(len(lines), 1), str(item))
    drawing.add(*(Text(4, 10 + 19 * i, x, "start", 13, bold) for i, (x, bold) in enumerate(lines)))
    return drawing


def _shape(axes: Axes, shape: Shape, layer: int) -> None:
    if isinstance(shape, Text):
        axes.text(
            shape.x,
            shape.y,
            shape.text,
            ha={"start": "left", "middle": "center", "end": "right"}[shape.anchor],
            va="center" if shape.upright else "center_baseline",
            size=shape.size * POINT,
            weight="bold" if shape.bold else "normal",
            rotation=90 * shape.upright,
            color=COLOURS["ink"],
            parse_math=False,  # a name such as "Income $ (% of $)" is not a formula
            zorder=layer,
        )
        return
    style: dict[str, Any] = {"color": COLOURS.get(shape.colour, shape.colour), "zorder": layer}
    match shape:
        case Boxes():
            corners = [
                [(x, y), (x + w, y), (x + w, y + h), (x, y + h)] for x, y, w, h in shape.corners
            ]
            axes.add_collection(PolyCollection(corners, lw=0, alpha=shape.opacity, **style))
        case Dots():
            size = shape.diameter * POINT
            axes.plot(shape.x, shape.y, "o", ms=size, mew=0, alpha=shape.opacity, **style)
        case Stroke():
            axes.plot(
                shape.x, shape.y, "--" if shape.dashed else "-", lw=shape.width * POINT, **style
            )
