"""Chapter 3: why eigenvectors, and why orthogonal is not enough."""

from collections.abc import Iterator

import numpy as np

from ..data.datasets import load_dataset
from ..data.table import Data, Floats, Table
from ..live.controls import slider, stops, weight_slider, weights_near
from ..live.lab import Lab
from ..live.tables import for_lab, row_points, unused_name
from ..maths.directions import (
    angle_between,
    direction,
    first_is_tied,
    line_angle,
    nearest_eigenvector,
    perpendicular_pair,
    unit_length,
)
from ..maths.fit import PCAFit
from ..maths.pca import pca
from ..notation import combination, counted, fixed, number, parts_of
from ..panels import Arrow, Bars, Line, Matrix, Panel, Plot, Points, Sentence
from ..panels.common import line_along, rings_on_line, weight_bars
from ..panels.limits import limits_of

MOST_STEPS = 12
NO_ANGLE = 0.01  # degrees; hover would show the round-off in a smaller one
UNCORRELATED = 1e-9  # a correlation below this is round-off


def reweight(data: Data | None = None) -> Lab:
    """Guess an index of z-scores, and re-weight each by its covariance with the index.

    data: a table of 2 to 10 columns; by default, the crime rates.
    """
    table = for_lab(load_dataset("usarrests") if data is None else data)
    fit = pca(table, z_scores=True)
    C = fit.covariance
    largest = fit.eigenvalues[0]
    Z = (table.values - fit.mean) / fit.scale
    reach = 1.05 * np.linalg.norm(Z, axis=1).max()

    target = "the nearest v₁, for λ₁ is tied" if first_is_tied(fit.eigenvalues) else "v₁"

    steps_key = unused_name("steps", table)

    def view(**values: float) -> Iterator[Panel]:
        guess = {name: values[name] for name in fit.names}
        steps = int(values[steps_key])
        path = _power_iteration(C, np.array(list(guess.values()), float), steps)
        v = nearest_eigenvector(fit.eigenvalues, fit.eigenvectors, path[0])
        angles = [angle_between(weights, v) for weights in path]
        angles = [angle if angle > NO_ANGLE else 0 for angle in angles]
        a = path[-1]
        following = _power_iteration(C, a, 1)[-1]

        yield _agreement_plot(table, Z @ a, Z @ following, reach)
        title = "The weights a; dashed: after one more step"
        yield weight_bars(title, fit.names, a, ghosts=following, width=400, height=230)
        yield Bars(
            "Covariances with the index, Ca",
            fit.names,
            C @ a,
            limits=(-largest, largest),
            format=fixed,
            height=230,
            more=True,
        )
        yield _angle_plot(angles)
        yield Sentence(combination(guess), title="Your guess", more=True)
        if a.any():
            yield Sentence(
                f"After {counted(steps, 'step')}, a is {angles[-1]:.1f}° from {target}. "
                f"The index has variance {fixed(float(a @ C @ a))}, and λ₁ = {number(largest)}."
            )
        else:
            yield Sentence(
                "This index is constant, so it covaries with nothing. Change your guess."
            )

    poorest = _poorest_index(fit)
    controls = {name: weight_slider(name, 1 if name == poorest else 0) for name in fit.names}
    controls[steps_key] = slider("steps", 0, 0, MOST_STEPS, 1, width=400)
    presets = {"Guess near v₂": weights_near(fit.names, fit.eigenvectors[1])}
    return Lab(
        view,
        controls,
        title="Re-weight an index",
        presets=presets,
        more=fit.names,
        stages=presets.values(),
        pure=True,
    )


def _agreement_plot(table: Table, index: Floats, reweighted: Floats, reach: float) -> Plot:
    return Plot(
        "Each row's index, before and after one more step",
        [
            line_along(np.ones(2), 3 * reach, colour="choice", dashed=True, label="no change"),
            row_points(table, index, reweighted),
        ],
        x_limits=(-reach, reach),
        y_limits=(-reach, reach),
        x_label="the index now",
        y_label="after re-weighting",
        square=True,
        shows="The cloud closes onto the diagonal as the weights near an eigenvector.",
        width=460,
        height=380,
    )


def _power_iteration(C: Floats, guess: Floats, steps: int) -> list[Floats]:
    """The weights at the start and after each step, at unit length."""
    path = [unit_length(guess)]
    for _ in range(steps):
        covariances = C @ path[-1]
        if np.linalg.norm(covariances) < UNCORRELATED:  # a relation: the rest is round-off
            covariances = np.zeros(len(C))
        path.append(unit_length(covariances))
    return path


def _poorest_index(fit: PCAFit) -> str:
    """Of the variables that vary, the one with the least weight in the first factor."""
    varies = fit.covariance.diagonal() > 0
    weights = np.where(varies, abs(fit.eigenvectors[0]), np.inf)
    return fit.names[weights.argmin()]


def _angle_plot(angles: list[float]) -> Plot:
    steps = np.arange(len(angles))
    return Plot(
        "Angle between a and v₁ (°)",
        [
            Line(steps, angles, colour="choice"),
            Points(steps, angles, colour="choice", names=[f"step {step}" for step in steps]),
        ],
        x_limits=(-0.5, MOST_STEPS + 0.5),
        y_limits=(-3, 94),
        x_label="step",
        shows=f"It goes from {angles[0]:.0f}° to {angles[-1]:.0f}°.",
        height=230,
        more=True,
    )


def rotation(data: Data | None = None) -> Lab:
    """Turn an orthonormal pair of combinations, U and W, until they are uncorrelated.

    data: a table of 2 columns; by default, the length and depth of penguins' bills.
    """
    if data is None:
        bills = load_dataset("penguins").select("bill_length_mm", "bill_depth_mm")
        table = for_lab(bills.complete())
        title = "Bills, from the mean (mm)"
        axis_labels: tuple[str, ...] = ("length", "depth")
    else:
        table = for_lab(data, most=2)
        title = "The rows, from the mean"
        axis_labels = table.names

    fit = pca(table)
    total = fit.eigenvalues.sum()
    cloud = row_points(table, *(table.values - fit.mean).T)
    arrow_length = 1.7 * np.sqrt(fit.eigenvalues[0])
    curves = _curves_of_every_angle(fit.covariance)

    def view(angle: float) -> Iterator[Panel]:
        turned = _turned(fit.covariance, angle)
        (var_u, covariance), (_, var_w) = turned.tolist()
        written = parts_of(total, [var_u, var_w])

        yield _pair_plot(title, axis_labels, cloud, angle, arrow_length)
        yield Matrix(
            "Their covariances",
            ["U", "W"],
            turned,
            limit=total,
            format=written,
            width=230,
            height=130,
            more=True,
        )
        now = Points(
            angle,
            [var_u, covariance, var_w],
            colour="choice",
            names=["Var(U)", "Cov(U, W)", "Var(W)"],
        )
        yield Plot(
            "At every angle",
            [*curves, now],
            x_limits=(-95, 95),
            x_label="angle (°)",
            shows="The covariance crosses 0 where each variance peaks.",
            width=420,
            height=300,
        )
        if _uncorrelated(turned):
            verdict = f"The covariance is {written(0)}. U and W are the factors."
        elif written(covariance) == written(0):  # it is small only beside a huge variance
            verdict = f"The covariance is {number(covariance)}. They are correlated."
        else:
            verdict = f"The covariance is {written(covariance)}. They are correlated."
        yield Sentence(
            f"The variances add up to {written(var_u)} + {written(var_w)} = {written(total)}. "
            + verdict
        )

    first, second = (line_angle(*v) for v in fit.eigenvectors)
    controls = {"angle": stops("angle (°)", 30, [*range(-90, 91), first, second], 440)}
    presets = {"Turn U to v₁": {"angle": first}, "Turn U to v₂": {"angle": second}}
    return Lab(view, controls, title="Turn a perpendicular pair", presets=presets, pure=True)


def _turned(C: Floats, angle: float) -> Floats:
    """The covariance matrix of U and W."""
    pair = perpendicular_pair(angle)
    return np.asarray(pair @ C @ pair.T)


def _uncorrelated(turned: Floats) -> bool:
    (var_u, covariance), (_, var_w) = turned
    spreads = np.sqrt(abs(var_u)) * np.sqrt(abs(var_w))  # the variances' product could overflow
    round_off = np.spacing(4 * (var_u + var_w))  # which matters when one variance is 0
    return bool(abs(covariance) <= UNCORRELATED * spreads + round_off)


def _curves_of_every_angle(C: Floats) -> list[Line]:
    angles = np.linspace(-90, 90, 61)
    matrices = np.array([_turned(C, angle) for angle in angles])
    return [
        Line(angles, matrices[:, 0, 0], label="Var(U)"),
        Line(angles, matrices[:, 1, 1], label="Var(W)", dashed=True),
        Line(angles, matrices[:, 0, 1], label="Cov(U, W)", colour="positive"),
    ]


def _pair_plot(
    title: str, axis_labels: tuple[str, ...], cloud: Points, angle: float, arrow_length: float
) -> Plot:
    tip = arrow_length * direction(angle)
    x, y = tip
    reach = 1.15 * arrow_length
    return Plot(
        title,
        [
            cloud,
            line_along(tip, 3, colour="choice", dashed=True),
            Arrow(x, y, colour="choice", label="U"),
            Arrow(-y, x, colour="choice", label="W"),
            *rings_on_line(tip, "U"),
        ],
        x_limits=limits_of([cloud.x, -reach, reach]),
        y_limits=limits_of([cloud.y, -reach, reach]),
        x_label=axis_labels[0],
        y_label=axis_labels[1],
        square=True,
        shows="The cloud, with the perpendicular arrows U and W.",
        width=460,
        height=370,
    )
