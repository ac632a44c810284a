"""A formula of the prose, drawn."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from pca_explainer import load_dataset, pca
from pca_explainer.maths.directions import direction

from .sketch import (
    BLUE,
    GOLD,
    GREEN,
    GREY,
    INK,
    ORANGE,
    ORIGIN,
    arrow,
    card,
    dots,
    plane,
    right_angle,
    stroke,
    write,
)


def stretched() -> Figure:
    """Sv = λv: a matrix turns most vectors, and only stretches its eigenvectors."""
    v1, v2 = direction(30), direction(120)
    S = 2 * np.outer(v1, v1) + 0.5 * np.outer(v2, v2)
    figure = card(150)
    cases = [(direction(95), "a", "turned"), (v1, "v", "only stretched")]
    for axes, (vector, name, title) in zip(figure.subplots(1, 2), cases, strict=True):
        plane(axes, (-0.5, 2.1), (-0.2, 1.45)).set_title(title)
        arrow(axes, ORIGIN, S @ vector, GREEN, gid=f"S{name}")
        arrow(axes, ORIGIN, vector, GOLD, gid=name)
        write(axes, vector + np.array([-0.25, 0.1]), rf"$\mathbf{{{name}}}$", GOLD)
        write(axes, S @ vector + (0.1, 0.2), rf"$S\mathbf{{{name}}}$", GREEN)
    return figure


def relation() -> Figure:
    """aᵀX = c: every row has the same shadow on a."""
    a, along = direction(55), direction(-35)
    foot = 1.9 * a
    places = np.array([-1.55, -1.2, -0.65, -0.4, 0.5, 0.8, 1.3, 1.75, 2.1])
    figure = card(205)
    axes = plane(figure.subplots(), (-0.9, 4), (-0.4, 2.8))
    stroke(axes, (-0.5, 0), (3.6, 0), GREY, lw=0.6)
    stroke(axes, (0, -0.3), (0, 2.7), GREY, lw=0.6)
    stroke(axes, foot - 1.8 * along, foot + 2.4 * along, GREY, lw=0.6)
    stroke(axes, ORIGIN, 2.9 * a, ORANGE, ls="--")
    dots(axes, foot + np.outer(places, along), size=22, gid="rows")
    dots(axes, foot, ORANGE, size=40)
    arrow(axes, ORIGIN, a, ORANGE, gid="a")
    right_angle(axes, foot, -0.16 * a, 0.16 * along)
    write(axes, (0.62, 0.4), r"$\mathbf{a}$", ORANGE)
    write(axes, foot + np.array([0.3, 0.1]), "every row's shadow", ORANGE, ha="left")
    write(axes, (3.8, 0), "$X_1$")
    write(axes, (-0.25, 2.68), "$X_2$")
    return figure


def sum_of_factors() -> Figure:
    """X ≈ μ + F₁v₁ + F₂v₂ + …, for one digit."""
    digits = load_dataset("digits")
    fit = pca(digits)
    digit = digits.values[3]
    F = fit.factors(digit[None])
    counts = {"the mean": 0, "2 factors": 2, "20 factors": 20, "all 64": 64}
    figure = card(105)
    for axes, (title, keep) in zip(figure.subplots(1, 4), counts.items(), strict=True):
        axes.imshow(fit.reconstruct(F[:, :keep]).reshape(8, 8), cmap="Greys", vmin=0, vmax=16)
        axes.set_title(title)
        axes.set_axis_off()
    return figure


def svd_shapes() -> Figure:
    """D̃ = USVᵀ."""
    figure = card(165)
    axes = plane(figure.subplots(), (-0.2, 13.2), (-5.3, 0.9))
    _block(axes, 0, (2.6, 4), r"$\tilde D$", r"$n \times N$", GREY)
    write(axes, (3.15, -1), "=")
    _block(axes, 3.7, (2, 4), "$U$", r"$n \times r$", GOLD)
    _block(axes, 6.3, (2, 2), "$S$", r"$r \times r$", GOLD)
    _block(axes, 9.6, (2.6, 2), r"$V^\top$", r"$r \times N$", BLUE)
    write(axes, (6.2, -4.75), "$US$: the scores", GOLD)
    write(axes, (10.9, -3.1), "its rows: the\neigenvectors", BLUE)
    return figure


def score_shapes() -> Figure:
    """F = ZP_Mᵀ."""
    figure = card(150)
    axes = plane(figure.subplots(), (-0.2, 10.2), (-4.2, 0.9))
    _block(axes, 0, (3, 4), "$Z$", r"$n \times N$", GREY)
    _block(axes, 4, (1.6, 3), r"$P_M^\top$", r"$N \times M$", BLUE)
    write(axes, (6.7, -1.5), "=")
    _block(axes, 7.8, (1.6, 4), "$F$", r"$n \times M$", GOLD)
    return figure


def _block(
    axes: Axes, left: float, size: tuple[float, float], name: str, shape: str, colour: str
) -> None:
    """A matrix as a rectangle. size: its width and its height."""
    width, height = size
    axes.add_patch(Rectangle((left, 0), width, -height, fc=(colour, 0.14), ec=colour))
    write(axes, (left + width / 2, -height / 2), name, INK, size=11)
    write(axes, (left + width / 2, 0.45), shape, INK, size=8)
