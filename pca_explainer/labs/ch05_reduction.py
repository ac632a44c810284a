"""Chapter 5: the price of dropping factors."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from math import floor, log10
from typing import Any

import numpy as np

from ..data.datasets import load_dataset
from ..data.table import Data, Floats
from ..live.controls import slider, stops, weight_slider, weights_near
from ..live.lab import Lab
from ..live.tables import for_lab, row_points
from ..maths.directions import direction, line_angle, unit_length
from ..maths.pca import pca
from ..notation import (
    counted,
    fixed,
    indexed,
    number,
    parts_of,
    percent,
    rounded_to_add_up,
    trimmed,
)
from ..panels import Bars, Line, Panel, Pixels, Plot, Points, Sentence
from ..panels.common import (
    digit_images,
    eigenvalue_names,
    line_along,
    rings_on_line,
    segments,
    weight_bars,
)
from ..panels.kinds import SplitBar, Working
from ..panels.limits import limits_of

STARTING_WEIGHTS = (0.8, -0.2, 0.5, 0.1)  # a poor guess; repeated if there are more columns
SHARE_DECIMALS = 3
TICKS_APART = 0.07  # of λ₁; closer eigenvalues share the larger one's label
ROUND_OFF = 1e-13  # a variance of z-scores that is below this comes from a relation


def beat_the_first_factor(data: Data | None = None) -> Lab:
    """Try to find a unit-length combination of z-scores with more variance than λ₁.

    data: a table of 2 to 10 columns; by default, the crime rates.
    """
    table = for_lab(load_dataset("usarrests") if data is None else data)
    fit = pca(table, z_scores=True)
    ceiling = fit.eigenvalues[0]
    ranks = range(1, len(fit.names) + 1)

    def view(**weights: float) -> Iterator[Panel]:
        a = unit_length(np.array([weights[name] for name in fit.names]))
        b = fit.eigenvectors @ a
        variance = float(a @ fit.covariance @ a)
        if variance < ROUND_OFF:
            variance = 0

        yield _balance_plot(fit.eigenvalues, b**2, variance)
        yield weight_bars("Your a, at unit length", fit.names, a, more=True)
        yield _share_bars("Its mix, bᵢ²", [f"{indexed('b', i)}²" for i in ranks], b**2, more=True)
        yield _eigenvalue_bars(fit.eigenvalues, more=True)
        if a.any():
            yield _mix_of_eigenvalues("Σ bᵢ²λᵢ", b**2, fit.eigenvalues)
            yield Sentence(
                f"Your variance is {number(variance)}, which is {percent(variance / ceiling)} "
                f"of λ₁ = {number(ceiling)}."
            )
        else:
            yield Sentence("Every weight is 0, which has no direction. Move a slider.")

    starts = zip(fit.names, cycle(STARTING_WEIGHTS))
    controls = {name: weight_slider(name, weight) for name, weight in starts}
    presets = {
        "Equal weights": dict.fromkeys(fit.names, 0.5),
        "Go near v₁": weights_near(fit.names, fit.eigenvectors[0]),
        f"Go near {indexed('v', len(fit.names))}": weights_near(fit.names, fit.eigenvectors[-1]),
    }
    stages = [presets["Equal weights"]]
    return Lab(
        view, controls, title="Beat the first factor", presets=presets, stages=stages, pure=True
    )


def _balance_plot(eigenvalues: Floats, shares: Floats, variance: float) -> Plot:
    """Each share is a weight that stands on its eigenvalue. They balance at the variance."""
    feet = np.column_stack([eigenvalues, np.zeros(len(shares))])
    tops = np.column_stack([eigenvalues, shares])
    names = eigenvalue_names(len(eigenvalues))
    ticks: dict[float, str] = {}
    for eigenvalue, name in zip(eigenvalues.tolist(), names, strict=True):
        if all(other - eigenvalue > TICKS_APART * eigenvalues[0] for other in ticks):
            ticks[eigenvalue] = name
    return Plot(
        "Your shares, each standing on its eigenvalue",
        [
            segments(feet, tops, colour="choice"),
            Points(*tops.T, colour="choice", label="shares bᵢ²", names=[f"on {x}" for x in names]),
            Points(*feet.T, colour="variance", label="eigenvalues", names=names),
            Line(
                variance, [0, 1], colour="ink", dashed=True, label="they balance at your variance"
            ),
        ],
        x_limits=(-0.04 * eigenvalues[0], 1.08 * eigenvalues[0]),
        y_limits=(-0.06, 1.06),
        x_ticks=ticks,
        x_label="variance",
        shows="The balance point cannot pass λ₁, since no share stands beyond it.",
        width=800,
        height=280,
    )


def _share_bars(title: str, names: list[str], shares: Floats, **size: Any) -> Bars:
    """Shares that add up to 1, in the colour of the reader's choice."""
    rounded = rounded_to_add_up(shares.tolist(), SHARE_DECIMALS)
    return Bars(title, names, rounded, limits=(0, 1), colour="choice", format=_as_share, **size)


def _as_share(share: float) -> str:
    return fixed(share, SHARE_DECIMALS)


def _eigenvalue_bars(eigenvalues: Floats, **size: Any) -> Bars:
    """On a plain axis, since here they are averaged, and no zero has to stand out."""
    names = eigenvalue_names(len(eigenvalues))
    limits = (0, eigenvalues[0])
    return Bars("Eigenvalues, λᵢ", names, eigenvalues, limits=limits, colour="variance", **size)


def _mix_of_eigenvalues(name: str, shares: Floats, eigenvalues: Floats) -> Working:
    """The sum of 2.6, term by term, with each number in the colour of its bar."""
    numbers = []
    rounded = rounded_to_add_up(shares.tolist(), SHARE_DECIMALS)
    for share, eigenvalue in zip(rounded, eigenvalues, strict=True):
        numbers += [(_as_share(share), "choice"), (number(eigenvalue), "variance")]
    products = " + ".join(["{}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}{}"] * len(shares))

    # λ₁ is written with three digits, so the terms stop at the same place.
    decimals = 2 - floor(log10(eigenvalues[0]))
    terms = rounded_to_add_up((shares * eigenvalues).tolist(), decimals)

    def written(value: float) -> str:
        return fixed(value, decimals) if 0 <= decimals <= 5 else trimmed(value)

    added = " + ".join(written(term) for term in terms)
    return Working(f"{name} = {products} = {added} = {written(sum(terms))}", numbers)


def projection(data: Data | None = None) -> Lab:
    """Drop the rows onto a line, and see how much of their variance it keeps.

    data: a table of 2 columns; by default, two of the crime rates.
    """
    if data is None:
        data = load_dataset("usarrests").select("Rape", "Murder")
    table = for_lab(data, most=2)
    fit = pca(table)
    total = fit.eigenvalues.sum()
    cloud = row_points(table, *(table.values - fit.mean).T)

    def view(angle: float) -> Iterator[Panel]:
        u = direction(angle)
        kept = float(u @ fit.covariance @ u)
        lost = max(0, total - kept)
        written = parts_of(total, [kept, lost])
        w = (fit.eigenvectors @ u) ** 2  # the squared shadows of v₁ and v₂ on the line

        yield _drops_plot(cloud, table.names, u, handle_distance=1.5 * np.sqrt(total))
        yield SplitBar(
            "The total variance",
            ["kept", "lost"],
            [kept, lost],
            colour=["variance", "data"],
            format=written,
            height=90,
        )
        yield _share_bars("The line's budget, w₁ + w₂ = 1", ["w₁", "w₂"], w, height=115, more=True)
        yield _eigenvalue_bars(fit.eigenvalues, height=115, more=True)
        yield replace(_mix_of_eigenvalues("kept = w₁λ₁ + w₂λ₂", w, fit.eigenvalues), more=True)
        yield Sentence(
            f"Kept + lost = {written(kept)} + {written(lost)} = {written(total)}. "
            f"This line keeps {percent(kept / total)} of the variance."
        )

    best = line_angle(*fit.eigenvectors[0])
    controls = {"angle": stops("angle (°)", 60, [*range(-90, 91), best], 440)}
    return Lab(
        view, controls, title="Drop onto a line", presets={"Turn to v₁": {"angle": best}}, pure=True
    )


def _drops_plot(cloud: Points, names: tuple[str, ...], u: Floats, handle_distance: float) -> Plot:
    """Each point, and its perpendicular drop onto the line along u."""
    rows = np.column_stack([cloud.x, cloud.y])
    feet = np.outer(rows @ u, u)
    reach = 1.1 * handle_distance
    return Plot(
        "The rows, from the mean",
        [
            segments(rows, feet, colour="grid", label="lost"),
            line_along(u, 3 * abs(rows).max(), colour="choice", dashed=True),
            cloud,
            Points(*feet.T, colour="variance", label="kept", names=cloud.names),
            *rings_on_line(handle_distance * u, "the line"),
        ],
        x_limits=limits_of([cloud.x, -reach, reach]),
        y_limits=limits_of([cloud.y, -reach, reach]),
        x_label=names[0],
        y_label=names[1],
        square=True,
        shows="The cloud, and each row's perpendicular drop onto the line.",
        width=620,
        height=390,
    )


def rebuild() -> Lab:
    """Rebuild handwritten digits from their first M factors."""
    table = load_dataset("digits")
    fit = pca(table)
    originals = table.values[:10]
    factors = fit.factors(originals)
    shares = np.append(0, np.cumsum(fit.variance_share))  # kept by 0, 1, … 64 factors
    eigenvector_images = _eigenvector_images(fit.eigenvectors[:10])

    def view(keep: int) -> Iterator[Panel]:
        rebuilt = fit.reconstruct(factors[:, :keep])
        lost = fit.eigenvalues[keep:].sum()
        share = shares[keep] if lost else 1  # and not 1 less some round-off

        yield digit_images(
            f"Ten digits from {counted(keep, 'factor')}",
            {"original": originals, "rebuilt": rebuilt, "error": abs(originals - rebuilt)},
            height=220,
        )
        yield _share_plot(shares, keep)
        yield eigenvector_images
        yield Sentence(
            f"With {keep} of the 64 factors you keep {percent(share)} of the variance. "
            f"The dropped eigenvalues add up to {number(lost)}."
        )

    controls = {"keep": slider("keep M", 8, 0, 64, 1, width=460)}
    return Lab(view, controls, title="Rebuild the digits", pure=True)


def _eigenvector_images(eigenvectors: Floats) -> Pixels:
    images = eigenvectors.reshape(-1, 8, 8)
    from_minus_one_to_one = images / abs(images).max(axis=(1, 2), keepdims=True)
    return Pixels(
        "Eigenvectors v₁ to v₁₀ as pictures; mid-grey is 0",
        {"weights": 1 + from_minus_one_to_one},
        limit=2,
        width=610,
        height=90,
        more=True,
    )


def _share_plot(shares: Floats, keep: int) -> Plot:
    return Plot(
        "Share of the variance (%)",
        [
            Line([0, 64], 95, colour="data", dashed=True, label="95%"),
            Line(np.arange(65), 100 * shares, label="kept"),
            Points(keep, 100 * shares[keep], colour="choice", names=["kept"]),
        ],
        x_limits=(-2, 66),
        y_limits=(0, 104),
        x_label="factors kept, M",
        shows="It climbs steeply at first, and passes 95% at 29 factors.",
        height=220,
    )
