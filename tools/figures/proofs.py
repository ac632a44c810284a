"""One line of a proof, drawn in the proof's own symbols."""

from itertools import product

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Polygon, Rectangle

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


def tiles() -> Figure:
    """1.2: the square of a sum."""
    figure = card(230)
    axes = plane(figure.subplots(), (-1.1, 5.1), (-5.1, 0.7))
    parts = {1: (0, 2.8), 2: (2.8, 2.2)}  # where each term starts, and its length
    for (i, (top, height)), (j, (left, width)) in product(parts.items(), repeat=2):
        colour = BLUE if i == j else GREEN
        axes.add_patch(Rectangle((left, -top), width, -height, fc=(colour, 0.14), ec=colour))
        term = f"$a_{i}a_{j}\\,\\tilde X_{i}\\tilde X_{j}$"
        write(axes, (left + width / 2, -top - height / 2), term, colour)
    for i, (start, length) in parts.items():
        write(axes, (start + length / 2, 0.35), f"$a_{i}\\tilde X_{i}$")
        write(axes, (-0.6, -start - length / 2), f"$a_{i}\\tilde X_{i}$")
    return figure


def perpendicular_parts() -> Figure:
    """2.6: a as a sum of its parts along the eigenvectors."""
    figure = card(190)
    axes = plane(figure.subplots(), (-1.1, 3.4), (-0.45, 2.1))
    v1, v2 = direction(15), direction(105)
    corner = 2.8 * v1
    a = corner + 1.2 * v2
    arrow(axes, ORIGIN, corner, GREY, gid="b1 v1")
    arrow(axes, corner, a, GREY, gid="b2 v2")
    arrow(axes, ORIGIN, a, GOLD, gid="a")
    arrow(axes, ORIGIN, v1, BLUE)
    arrow(axes, ORIGIN, v2, BLUE)
    right_angle(axes, corner, -0.16 * v1, 0.16 * v2)
    write(axes, 0.85 * v1 - 0.25 * v2, r"$\mathbf{v}_1$", BLUE)
    write(axes, 0.9 * v2 - 0.27 * v1, r"$\mathbf{v}_2$", BLUE)
    write(axes, 2 * v1 - 0.27 * v2, r"$b_1\mathbf{v}_1$")
    write(axes, corner + 0.6 * v2 + 0.4 * v1, r"$b_2\mathbf{v}_2$")
    write(axes, 0.55 * a + 0.25 * v2, r"$\mathbf{a}$", GOLD)
    return figure


def turn() -> Figure:
    """2.7: a turns towards the side on which Ca leans."""
    figure = card(180)
    axes = plane(figure.subplots(), (-0.35, 2.35), (-0.25, 1.15))
    a, w = np.eye(2)
    Ca = np.array([1.6, 0.85])
    axes.plot(*direction(np.arange(0, 91)), color=GREY, lw=0.6)
    stroke(axes, a, Ca * a, GREY, ls=":")
    stroke(axes, Ca * a, Ca, GREEN, ls="--")
    right_angle(axes, Ca * a, -0.08 * a, 0.08 * w)
    arrow(axes, ORIGIN, a, GOLD)
    arrow(axes, ORIGIN, w, GREY)
    arrow(axes, ORIGIN, direction(14), INK)
    arrow(axes, ORIGIN, Ca, GREEN)
    write(axes, (0.9, -0.13), r"$\mathbf{a}$", GOLD)
    write(axes, (-0.14, 0.92), r"$\mathbf{w}$")
    write(axes, 1.12 * direction(14), r"$\mathbf{u}$")
    write(axes, 0.68 * direction(6.5), r"$\theta$", size=8)
    write(axes, (1.45, 0.95), r"$C\mathbf{a}$", GREEN)
    write(axes, (1.68, 0.42), r"$\mathbf{w}^\top C\mathbf{a}$", GREEN, ha="left")
    return figure


def new_axes() -> Figure:
    """3.3: the same cloud, before and after."""
    days = load_dataset("weather").select("Jan15", "Apr15")
    fit = pca(days)
    rows = days.values - fit.mean
    v1 = fit.eigenvectors[0]
    P = np.array([v1, [-v1[1], v1[0]]])  # a turn, and no mirror
    one = rows[:, 0].argmax()

    figure = card(195)
    old, new = (plane(axes, (-31, 31), (-31, 31)) for axes in figure.subplots(1, 2))
    for axes, cloud, eigenvectors, name in [(old, rows, P, "X"), (new, rows @ P.T, np.eye(2), "F")]:
        stroke(axes, (-30, 0), (30, 0), GREY, lw=0.6)
        stroke(axes, (0, -30), (0, 30), GREY, lw=0.6)
        write(axes, (27, -5), f"${name}_1$")
        write(axes, (6, 27), f"${name}_2$")
        dots(axes, cloud, gid=name)
        dots(axes, cloud[one], GOLD, size=36)
        for v in eigenvectors:
            arrow(axes, ORIGIN, 18 * v, BLUE)
    write(old, 23.5 * P[0] + (-2, 3), r"$\mathbf{v}_1$", BLUE)
    write(old, 23 * P[1], r"$\mathbf{v}_2$", BLUE)
    old.set_title(r"$\mathbf{X} = P^\top\mathbf{F}$")
    new.set_title(r"$\mathbf{F} = P\mathbf{X}$")
    return figure


def right_triangle() -> Figure:
    """5.3: a row, its shadow and its residual."""
    figure = card(185)
    axes = plane(figure.subplots(), (-0.7, 4.3), (-0.6, 2.1))
    u, across = direction(8), direction(98)
    shadow = 3 * u
    y = shadow + 1.5 * across
    stroke(axes, -0.6 * u, 4.2 * u, GOLD, ls="--")
    arrow(axes, ORIGIN, shadow, BLUE, gid="shadow")
    arrow(axes, shadow, y, GREY, gid="r")
    arrow(axes, ORIGIN, y, INK, gid="y")
    right_angle(axes, shadow, -0.18 * u, 0.18 * across)
    dots(axes, ORIGIN, INK, size=20)
    write(axes, (-0.1, -0.28), r"$\mathbf{\mu}$")
    write(axes, 0.5 * y + (-0.55, 0.3), r"$\mathbf{y} = \mathbf{X} - \mathbf{\mu}$")
    write(axes, 1.7 * u - 0.3 * across, "shadow: kept", BLUE, rotation=8)
    write(axes, shadow + 0.75 * across + 0.15 * u, r"$\mathbf{r}$: lost", ha="left")
    write(axes, 3.9 * u - 0.27 * across, r"$\mathbf{u}_1$", GOLD)
    return figure


def pull_of_the_mean() -> Figure:
    """7.2: far from the origin, the uncentred first eigenvector follows the mean."""
    spread = np.random.default_rng(7).standard_normal((60, 2)) * [0.85, 0.22]
    mean = np.array([4.2, 2.2])
    D = (spread - spread.mean(axis=0)) @ np.array([direction(-45), direction(45)]) + mean
    v1 = pca(D).eigenvectors[0]
    first_of_G = abs(np.linalg.eigh(D.T @ D).eigenvectors[:, -1])

    figure = card(215)
    axes = plane(figure.subplots(), (-0.6, 6.4), (-0.7, 3.9))
    stroke(axes, (-0.4, 0), (6.2, 0), GREY, lw=0.6)
    stroke(axes, (0, -0.4), (0, 3.7), GREY, lw=0.6)
    dots(axes, D)
    stroke(axes, ORIGIN, mean, INK, ls=":")
    dots(axes, mean, INK, size=30)
    arrow(axes, mean, mean + 1.9 * v1 * np.sign(v1[0]), BLUE, gid="v1")
    arrow(axes, ORIGIN, 2 * first_of_G, GOLD, gid="first of G")
    write(axes, (-0.25, -0.3), "0")
    write(axes, mean + np.array([0.55, 0.45]), r"$\mathbf{\mu}$")
    write(axes, (5.2, 0.4), r"$\mathbf{v}_1$ of $C$", BLUE)
    write(axes, (1.3, 1.65), "first eigenvector\nof $D^\\top D$", GOLD)
    return figure


def plane_of_causes() -> Figure:
    """9.2: two causes move a row within a plane, and only noise moves it along a."""
    along = np.array([[1, 0], [0.55, 0.42]])  # where the plane's two directions lie on the page
    up = np.array([0, 1])
    rng = np.random.default_rng(5)
    feet = rng.uniform([-1.9, -1.5], [1.9, 1.5], (34, 2)) @ along
    feet = feet[(feet[:, 0] < -0.4) | (feet[:, 1] < -0.4) | (feet[:, 0] > 1.9)]  # clear of labels
    rows = feet + np.outer(rng.normal(0, 0.17, len(feet)), up)

    figure = card(175)
    axes = plane(figure.subplots(), (-3.3, 3.3), (-1.3, 1.9))
    corners = np.array([[-2.2, -1.8], [2.2, -1.8], [2.2, 1.8], [-2.2, 1.8]]) @ along
    axes.add_patch(Polygon(corners, fc=(BLUE, 0.1), ec=(BLUE, 0.5)))
    for foot, row in zip(feet, rows, strict=True):
        stroke(axes, foot, row, ORANGE)
    dots(axes, rows, size=12)
    arrow(axes, ORIGIN, 1.4 * along[0], BLUE)
    arrow(axes, ORIGIN, 1.4 * along[1], BLUE)
    arrow(axes, ORIGIN, 1.5 * up, ORANGE)
    right_angle(axes, ORIGIN, -0.2 * along[0], 0.2 * up)
    write(
        axes,
        (-0.15, 1.45),
        r"$\mathbf{a}$, with $A^\top\mathbf{a} = \mathbf{0}$",
        ORANGE,
        ha="right",
    )
    write(axes, (1.9, 1.0), "the columns of $A$", BLUE)
    write(axes, (-0.9, -1.08), r"the plane of $\mathbf{\mu} + A\mathbf{H}$", BLUE)
    return figure
