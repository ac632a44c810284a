"""The live renderer: HTML with inline SVG. ipywidgets does not sanitise, so all text is escaped."""

from collections.abc import Iterable
from html import escape

import numpy as np
from numpy.typing import ArrayLike

from .draw import ROW_WIDTH, Item, rows, width_of
from .kinds import Panel, Sentence
from .shapes import COLOURS, FONT, Boxes, Dots, Shape, Stroke, Text

THEMED = COLOURS | {
    "ink": f"var(--jp-content-font-color1,{COLOURS['ink']})",
    "grid": "rgba(138,138,138,.45)",
}
STYLE = f"""<style>
.pca-lab {{max-width:1280px; color:{THEMED["ink"]}}}
.pca-lab .widget-html-content {{line-height:1.4; min-width:0; overflow-wrap:anywhere}}
.pca-lab .widget-label {{color:inherit}}
.pca-lab .widget-readout {{min-width:var(--pca-readout,48px); color:inherit}}
.pca-lab .pca-wide-readout {{--pca-readout:88px}}
.pca-lab .slider-container {{min-width:60px}}
.pca-lab .widget-slider .noUi-handle {{border:2px solid {COLOURS["choice"]}}}
.pca-lab .noUi-handle:focus-visible {{outline:2px solid {COLOURS["variance"]}; outline-offset:2px}}
.pca-row {{display:flex; flex-wrap:wrap; align-items:flex-start; margin-top:4px}}
.pca-row svg {{min-width:0; contain:layout paint}}
.pca-row svg {{fill:currentColor; font-size:{FONT}px; text-anchor:middle}}
.pca-row path[stroke] {{fill:none; stroke-linecap:round; stroke-linejoin:round}}
.pca-lab .pca-row p {{box-sizing:border-box; margin:2px 0; padding:0 4px; font-size:1.12em}}
.pca-lab .pca-row p[role=status] {{min-height:2.8em}}
.pca-lab .pca-row .pca-card {{padding:2px 10px; border-left:3px solid {THEMED["grid"]}}}
.pca-lab ul {{margin:2px 0 6px}}
.pca-lab td, .pca-lab th {{padding:0 8px; text-align:right; white-space:nowrap}}
.pca-lab [role=alert] {{padding:4px 10px; border:2px solid}}
.pca-card b {{display:block; font-size:.88em}}
</style>"""


def to_html(panels: Iterable[Panel]) -> str:
    return "".join(f'<div class="pca-row">{"".join(map(_item, row))}</div>' for row in rows(panels))


def _item(item: Item) -> str:
    width = width_of(item)
    flex = f"flex:{width:.0f} 1 {0.82 * width:.0f}px"
    if isinstance(item, Sentence):
        if not item.title:
            return f'<p role="status" style="{flex}">{escape(item.text)}</p>'
        words = f"<b>{escape(item.title)}</b> {escape(item.text)}"
        return f'<p class="pca-card" style="{flex}">{words}</p>'
    # On a wide screen every picture grows by the same factor, whatever shares its row.
    widest = f"max-width:max({width:.0f}px,{width / ROW_WIDTH:.1%})"
    return (
        f'<svg role="img" aria-label="{escape(item.description)}" style="{flex};{widest}" '
        f'viewBox="0 0 {width:.0f} {item.height:.0f}">{_elements(item.shapes)}</svg>'
    )


def _elements(shapes: list[Shape]) -> str:
    """One path for all shapes of a style, then the text: the browser's time goes by elements."""
    paths: dict[str, str] = {}
    for shape in shapes:
        if not isinstance(shape, Text):
            style, path = _path(shape)
            paths[style] = paths.pop(style, "") + path  # as high as its last use, not its key
    texts = (_text(shape) for shape in shapes if isinstance(shape, Text) and shape.text)
    return "".join([*(f'<path d="{path}" {style}/>' for style, path in paths.items()), *texts])


def _text(shape: Text) -> str:
    options = (
        f' text-anchor="{shape.anchor}"' * (shape.anchor != "middle")
        + f' font-size="{shape.size:.1f}"' * (shape.size != FONT)
        + ' font-weight="600"' * shape.bold
        + f' transform="rotate(-90 {shape.x:.1f} {shape.y:.1f})"' * shape.upright
    )
    baseline = shape.y + 0.35 * shape.size
    return f'<text x="{shape.x:.1f}" y="{baseline:.1f}"{options}>{escape(shape.text)}</text>'


def _path(shape: Boxes | Dots | Stroke) -> tuple[str, str]:
    """The attributes that style a shape, and its outline."""
    colour = escape(THEMED.get(shape.colour, shape.colour))
    if isinstance(shape, Boxes):
        style = f'fill="{colour}" fill-opacity="{shape.opacity:.2f}" shape-rendering="crispEdges"'
        boxes = (f"M{x:.4g} {y:.4g}h{w:.4g}v{h:.4g}h{-w:.4g}z" for x, y, w, h in shape.corners)
        return style, "".join(boxes)
    points = _points(shape.x, shape.y)
    if isinstance(shape, Dots):  # round caps on lines of no length
        style = f'stroke-width="{shape.diameter}" stroke-opacity="{shape.opacity}"'
        return f'stroke="{colour}" {style}', "".join(f"M{point}h0" for point in points)
    style = f'stroke-width="{shape.width}"' + ' stroke-dasharray="3 5"' * shape.dashed
    return f'stroke="{colour}" {style}', "M" + "L".join(points) if points else ""


def _points(xs: ArrayLike, ys: ArrayLike) -> list[str]:
    pairs = zip(np.asarray(xs).tolist(), np.asarray(ys).tolist(), strict=True)
    return [f"{x:.1f} {y:.1f}" for x, y in pairs]
