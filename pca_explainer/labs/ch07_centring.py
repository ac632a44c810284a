"""Chapter 7: what goes wrong without the mean."""

from collections.abc import Iterator

import numpy as np

from ..data.table import Floats
from ..live.controls import slider
from ..live.lab import Lab
from ..maths.directions import angle_between, direction, perpendicular_pair
from ..maths.pca import pca
from ..notation import fixed
from ..panels import Bars, Handle, Matrix, Panel, Plot, Points, Sentence
from ..panels.common import line_along


def centring() -> Lab:
    """Slide a cloud away from the origin, and compare C with DᵀD / (n − 1)."""
    draws = np.random.default_rng(7).normal(0, [1.5, 0.45], (120, 2))
    cloud = (draws - draws.mean(axis=0)) @ perpendicular_pair(-30)

    def view(distance: float, angle: float) -> Iterator[Panel]:
        mean = distance * direction(angle)
        D = cloud + mean

        fit = pca(D)
        v = fit.eigenvectors[0]
        products = D.T @ D / (len(D) - 1)
        uncentred = np.linalg.eigh(products).eigenvectors[:, -1]

        yield _directions_plot(D, mean, v, uncentred)
        yield _small_matrix("C", fit.covariance)
        yield _small_matrix("DᵀD / (n − 1)", products)
        yield _error_bars(D, mean, v)
        apart = angle_between(uncentred, v)
        text = f"The first directions of the two matrices are {apart:.1f}° apart."
        if distance:
            from_mean = angle_between(uncentred, direction(angle))
            text += f" The uncentred one is {from_mean:.1f}° from μ."
        yield Sentence(text)

    controls = {
        "distance": slider("size of μ", 4, 0, 7, 0.1),
        "angle": slider("angle (°)", 50, 0, 180, 1),
    }
    return Lab(view, controls, title="Slide the mean away", stages=[{"distance": 7}], pure=True)


def _directions_plot(D: Floats, mean: Floats, v: Floats, uncentred: Floats) -> Plot:
    return Plot(
        "First directions",
        [
            Points(*D.T),
            line_along(v, 4, through=mean, label="from C"),
            line_along(uncentred, 20, colour="ink", dashed=True, label="from DᵀD"),
            Handle(mean[0], mean[1], _to_distance_and_angle, label="the mean"),
        ],
        x_limits=(-10.5, 10.5),
        y_limits=(-3.5, 10),
        square=True,
        shows="The line from C follows the cloud. The line from DᵀD turns towards the mean.",
        width=600,
        height=400,
    )


def _to_distance_and_angle(x: float, y: float) -> dict[str, float]:
    if y <= 0:
        y = 0.0  # the angle's slider covers only the upper half
    return {"distance": np.hypot(x, y), "angle": np.degrees(np.arctan2(y, x))}


def _small_matrix(title: str, values: Floats) -> Matrix:
    return Matrix(
        title, ["x", "y"], values, limit=20, format=fixed, width=230, height=130, more=True
    )


def _error_bars(D: Floats, mean: Floats, v: Floats) -> Bars:
    """How far the rows are from three rebuilds along v: the right one, and two mistakes."""
    along_v = np.outer((D - mean) @ v, v)
    rebuilds = {
        "μ restored": mean + along_v,
        "μ ignored": np.outer(D @ v, v),
        "μ not put back": along_v,
    }
    errors = [np.sqrt(((D - rebuilt) ** 2).sum(axis=1).mean()) for rebuilt in rebuilds.values()]
    return Bars(
        "Typical error from one factor",
        list(rebuilds),
        errors,
        limits=(0, 8),
        colour=["variance", "choice", "choice"],
        format=fixed,
        width=330,
    )
