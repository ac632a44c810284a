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
.pca-row svg {{min-width:0; fill:currentColor; font-size:{FONT}px; text-anchor:middle}}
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
        f'viewBox="0 0 {width:.0f} {item.height:.0f}">{"".join(map(_shape, item.shapes))}</svg>'
    )


def _shape(shape: Shape) -> str:
    if isinstance(shape, Text):
        x, y = f"{shape.x:.1f}", f"{shape.y:.1f}"
        options = (
            f' text-anchor="{shape.anchor}"' * (shape.anchor != "middle")
            + f' font-size="{shape.size:.1f}"' * (shape.size != FONT)
            + ' font-weight="600"' * shape.bold
            + f' transform="rotate(-90 {x} {y})"' * shape.upright
        )
        return f'<text x="{x}" y="{y}" dy=".35em"{options}>{escape(shape.text)}</text>'
    colour = escape(THEMED.get(shape.colour, shape.colour))
    match shape:
        case Boxes():
            path = "".join(
                f"M{x:.4g} {y:.4g}h{w:.4g}v{h:.4g}h{-w:.4g}z" for x, y, w, h in shape.corners
            )
            style = (
                f'fill="{colour}" fill-opacity="{shape.opacity:.2f}" shape-rendering="crispEdges"'
            )
        case Dots():  # a round cap on a line of no length: one element for the whole cloud
            path = "".join(f"M{point}h0" for point in _points(shape.x, shape.y))
            style = f'stroke="{colour}" stroke-width="{shape.diameter}"'
            style += f' stroke-opacity="{shape.opacity}"'
        case Stroke():
            path = "".join(
                f"{'L' if i else 'M'}{xy}" for i, xy in enumerate(_points(shape.x, shape.y))
            )
            style = f'stroke="{colour}" stroke-width="{shape.width}"'
            style += ' stroke-dasharray="3 5"' * shape.dashed
    return f'<path d="{path}" {style}/>'


def _points(xs: ArrayLike, ys: ArrayLike) -> list[str]:
    pairs = zip(np.asarray(xs).tolist(), np.asarray(ys).tolist(), strict=True)
    return [f"{x:.1f} {y:.1f}" for x, y in pairs]
