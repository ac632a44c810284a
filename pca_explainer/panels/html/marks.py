"""A plot's lines, points and handles, as SVG."""

import json
from contextlib import suppress
from functools import lru_cache
from html import escape

import numpy as np

from ...notation import number
from ..kinds import DialledLine, Handle, Line, Points, coordinates
from .frame import Frame, is_inside
from .markup import clipped, css_colour

SOLID_STROKE = 'stroke-width="2.2"'
FAINT_STROKE = 'stroke-width="1.2"'
DASHED_STROKE = 'stroke-width="1.5" stroke-dasharray="3 5"'
HANDLE_RADIUS = 11  # pixels
# The browser's time goes by elements. So more points than this are drawn as one path, and their
# circles, which carry the names, are laid out only while the pointer is over the plot.
MOST_CIRCLES = 12
ROUND_OFF = 1e-12  # a value below this share of its axis reads 0


def line_svg(line: Line, frame: Frame) -> str:
    """One path. A gap in the values is a break in the line."""
    xs, ys = coordinates(line)
    across = frame.across(xs)
    down = frame.down(ys)
    known = np.isfinite(across) & np.isfinite(down)
    follows_known = np.append(False, known[:-1])
    commands = np.where(follows_known, "L", "M")  # draw a line to the point, or only move there
    steps = zip(commands[known].tolist(), across[known].tolist(), down[known].tolist(), strict=True)
    path = "".join(f"{command}{x:.2f} {y:.2f}" for command, x, y in steps)
    solid = FAINT_STROKE if line.colour == "grid" else SOLID_STROKE
    stroke = DASHED_STROKE if line.dashed else solid
    if isinstance(line, DialledLine):
        stroke += f' data-per-unit="{escape(_per_unit(line, frame))}"'
    return clipped(f'<path d="{path}" stroke="{css_colour(line.colour)}" {stroke}/>')


def _per_unit(line: DialledLine, frame: Frame) -> str:
    """As JSON, in percent down the frame, for scripts/dials.js."""
    moves = {name: frame.down(rise) - frame.down(0) for name, rise in line.per_unit.items()}
    return json.dumps({name: move.round(6).tolist() for name, move in moves.items()})


@lru_cache(maxsize=8)  # a cloud that holds still is written once
def points_svg(points: Points, frame: Frame, hover: bool) -> str:
    """A few points as circles, or many as one path.

    hover: whether many points get their names too. A few always do.
    """
    xs, _ = coordinates(points)
    count = len(xs)
    radius, opacity = _radius_and_opacity(count)
    colour = css_colour(points.colour)
    if count <= MOST_CIRCLES:
        circles = _circles(points, frame, radius)
        return f'<g fill="{colour}" fill-opacity="{opacity}">{circles}</g>'

    stroke = f'stroke="{colour}" stroke-width="{2 * radius}" stroke-opacity="{opacity}"'
    cloud = clipped(f'<path d="{_dots(points, frame)}" {stroke}/>')
    circles = _circles(points, frame, radius) if hover else ""
    return f'{cloud}<svg class="pca-on-hover">{circles}</svg>'


def _radius_and_opacity(count: int) -> tuple[float, float]:
    """The more points there are, the smaller and fainter each is."""
    if count < 5:
        return 4.5, 1.0
    if count < 150:
        return 2.6, 0.8
    return 2.6, 0.6


def _dots(points: Points, frame: Frame) -> str:
    """A path of very short strokes, whose round ends make dots."""
    cloud_x, cloud_y = coordinates(points)
    across = frame.across(cloud_x)
    down = frame.down(cloud_y)
    inside = is_inside(across, down)
    places = zip(across[inside].tolist(), down[inside].tolist(), strict=True)
    # Each is 0.01 long, since Firefox and Safari smear a stroke of no length.
    return "".join(f"M{x:.1f} {y:.1f}h.01" for x, y in places)


def _circles(points: Points, frame: Frame, radius: float) -> str:
    """Each shows its name and value on hover."""
    xs, ys = coordinates(points)
    across = frame.across(xs)
    down = frame.down(ys)
    names = _names(points, len(xs))
    x_is_rank = xs.dtype.kind == "i"  # as in a scree plot, where only y is worth reading
    negligible = ROUND_OFF * abs(frame.top - frame.bottom)
    ys = np.where(abs(ys) > negligible, ys, 0)

    circles = ""
    for i in np.flatnonzero(is_inside(across, down)).tolist():
        value = number(ys.item(i))
        if not x_is_rank:
            value = f"({number(xs.item(i))}, {value})"
        centre = f'cx="{across.item(i):.1f}%" cy="{down.item(i):.1f}%"'
        tooltip = f"<title>{escape(str(names[i]))}: {value}</title>"
        circles += f'<circle {centre} r="{radius}">{tooltip}</circle>'
    return circles


def _names(points: Points, count: int) -> list[str]:
    """Points that have no names are numbered."""
    names = list(points.names)
    if names:
        return names
    noun = points.label or "point"
    return [f"{noun} {i + 1}" for i in range(count)]


def handle_svg(handle: Handle, frame: Frame) -> str:
    """A ring. It stops at the edge of the frame, so that it is never out of reach."""
    across, down = np.clip(frame.place(handle.x, handle.y), 0, 100)
    tooltip = f"<title>Drag {escape(handle.label or 'this')}</title>"
    return (
        f'<circle class="pca-handle" cx="{across:.2f}%" cy="{down:.2f}%" r="{HANDLE_RADIUS}" '
        f'color="{css_colour(handle.colour)}"{_its_one_control(handle)}>{tooltip}</circle>'
    )


def _its_one_control(handle: Handle) -> str:
    """An attribute that names it, for scripts/rings.js; or "" if the handle moves several."""
    with suppress(Exception):  # a drag will report it
        (name,) = handle.move(handle.x, handle.y)
        return f' data-control="{escape(name)}"'
    return ""
