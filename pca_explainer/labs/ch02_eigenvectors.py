"""Chapter 2: where eigenvectors come from, and what happens as two eigenvalues meet."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..data.datasets import load_dataset
from ..data.table import Floats
from ..live.controls import slider, stops
from ..live.lab import Lab
from ..maths.directions import angle_between, direction, facing, unit_length
from ..notation import fixed
from ..panels import Arrow, Handle, Line, Matrix, Panel, Plot, Points, Sentence
from ..panels.common import line_along, segments

# In the plot's units. An arrow shows only its direction, since Ca is up to 139 times as long as a.
A_LENGTH = 25
CA_LENGTH = 15
ALONG = 1e-6  # degrees; a smaller lean is round-off


def shadow() -> Lab:
    """Turn a direction a through a cloud, and watch its shadow's variance and the arrow Ca."""
    weather = load_dataset("weather").select("Jan15", "Apr15")
    rows = weather.values - weather.values.mean(axis=0)
    cloud = Points(*rows.T, names=list(weather.labels["station"]), label="stations")
    C = np.cov(rows.T)
    eigenvalues, V = np.linalg.eigh(C)
    every_angle = np.arange(0, 361, 4)
    variances = Line(every_angle, [a @ C @ a for a in direction(every_angle).T])

    def view(angle: float) -> Iterator[Panel]:
        a = direction(angle)
        variance = float(a @ C @ a)
        lean = (_angle_of(*C @ a) - angle + 180) % 360 - 180

        yield _shadow_plot(cloud, a, C @ a)
        yield Plot(
            "The shadows' variance, aᵀCa",
            [variances, Points(angle, variance, colour="choice", names=["now"])],
            x_limits=(-8, 368),
            y_limits=(0, 150),
            x_ticks={turn: f"{turn}°" for turn in range(0, 361, 90)},
            x_label="direction of a",
            shows="A wave, with a peak at 34° and a trough at 124°, and again half a turn on.",
            width=380,
            height=210,
        )
        if abs(lean) > ALONG:
            side = "anticlockwise" if lean > 0 else "clockwise"
            verdict = f"Ca leans {abs(lean):.0f}° {side} from a."
        else:
            is_widest = variance > eigenvalues.mean()
            verdict = f"Ca lies along a, and no spread is {'wider' if is_widest else 'narrower'}."
        yield Sentence(f"The shadows' variance is {variance:.1f}. {verdict}")

    # Every second degree, but the stop that is nearest to an eigenvector lies exactly on it.
    exact = [_angle_of(*v) for v in (*V.T, *-V.T)]
    angles = [x for x in range(0, 360, 2) if min(abs(x - each) for each in exact) > 1]
    controls = {"angle": stops("direction (°)", 84, [*angles, *exact], 440)}
    return Lab(view, controls, title="Find the widest spread", pure=True)


def _angle_of(x: float, y: float) -> float:
    """From 0 to 360."""
    return float(np.degrees(np.arctan2(y, x)) % 360)


def _shadow_plot(cloud: Points, a: Floats, Ca: Floats) -> Plot:
    rows = np.column_stack([cloud.x, cloud.y])
    shadows = np.outer(rows @ a, a)
    tip_x, tip_y = A_LENGTH * a
    return Plot(
        "Two days, from their means (°C)",
        [
            segments(rows, shadows, colour="grid"),
            line_along(a, 50, colour="choice", dashed=True),
            cloud,
            Points(*shadows.T, colour="variance", label="their shadows", names=cloud.names),
            Arrow(tip_x, tip_y, colour="choice", label="a"),
            Arrow(*CA_LENGTH * unit_length(Ca), colour="positive", label="Ca"),
            Handle(tip_x, tip_y, lambda x, y: {"angle": _angle_of(x, y)}, label="a"),
        ],
        x_limits=(-31, 31),
        y_limits=(-31, 31),
        x_label="15 January",
        y_label="15 April",
        square=True,
        shows="A cloud that rises to the right, its shadow on a, and the directions of a and Ca.",
        width=480,
        height=425,
    )


class Example(NamedTuple):
    """A 2 × 2 matrix with the eigenvalues 1 and 1 + ε."""

    matrix: Floats
    low: Floats  # the eigenvector of 1
    high: Floats  # the eigenvector of 1 + ε

    @property
    def angle(self) -> float:
        return angle_between(self.low, self.high)


def repeated_eigenvalues() -> Lab:
    """Close the gap ε between two eigenvalues, with and without symmetry."""

    def view(epsilon: float, angle: float) -> Iterator[Panel]:
        symmetric = _nudged_identity(epsilon, angle)
        sheared = _shear(epsilon)

        yield from _pictures("Symmetric", symmetric, any_direction=epsilon == 0)
        yield from _pictures("Not symmetric", sheared, any_direction=False)
        if epsilon:
            yield Sentence(
                f"Both matrices have eigenvalues 1 and {fixed(1 + epsilon)}. "
                f"The symmetric one's eigenvectors are {symmetric.angle:.1f}° apart; "
                f"the other's are {sheared.angle:.1f}° apart."
            )
        else:
            yield Sentence(
                "A tie. For the symmetric matrix every direction is an eigenvector, so any "
                "perpendicular pair will do. The other has only one direction left."
            )

    controls = {
        "epsilon": slider("gap ε", 1, 0, 1, 0.02),
        "angle": slider("turn (°)", 30, 0, 180, 5),
    }
    return Lab(
        view, controls, title="Let two eigenvalues meet", stages=[{"epsilon": 0.02}], pure=True
    )


def _nudged_identity(epsilon: float, angle: float) -> Example:
    nudge = np.outer(direction(angle), direction(angle))
    # I + ε × nudge has the nudge's eigenvectors for every ε, zero included.
    low, high = np.linalg.eigh(nudge).eigenvectors.T
    return Example(
        np.eye(2) + epsilon * nudge,
        facing(low, direction(angle + 90)),
        facing(high, direction(angle)),
    )


def _shear(epsilon: float) -> Example:
    matrix = np.array([[1, 1], [0, 1 + epsilon]])
    low, high = np.linalg.eig(matrix).eigenvectors.real.T
    return Example(matrix, facing(low, [1, 0]), facing(high, [1, 0]))


def _pictures(title: str, example: Example, any_direction: bool) -> Iterator[Panel]:
    """any_direction: whether every direction is an eigenvector, which lights up the circle."""
    circle_x, circle_y = direction(np.arange(0, 361, 8))
    yield Matrix(
        title, ["x", "y"], example.matrix, limit=2, format=fixed, width=230, height=130, more=True
    )
    yield Plot(
        f"{title}: eigenvectors {example.angle:.1f}° apart",
        [
            Line(circle_x, circle_y, colour="variance" if any_direction else "grid"),
            Arrow(*example.low, label="1"),
            Arrow(*example.high, label="1 + ε"),
        ],
        x_limits=(-1.4, 1.4),
        y_limits=(-1.3, 1.3),
        square=True,
        shows=f"Two arrows on a circle, {example.angle:.0f}° apart.",
        width=380,
        height=300,
    )
