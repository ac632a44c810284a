"""The start page: what PCA is for."""

from collections.abc import Iterator

import numpy as np

from ..data.datasets import load_dataset
from ..live.controls import menu, slider
from ..live.lab import Lab
from ..maths.pca import pca
from ..panels import Line, Panel, Plot
from ..panels.common import DAYS_OF_YEAR, MONTH_TICKS
from ..panels.kinds import DialledLine, Gap


def dials() -> Lab:
    """Rebuild a weather station's year by setting its first two factors."""
    weather = load_dataset("weather")
    years = dict(zip(weather.labels["station"], weather.values, strict=True))
    fit = pca(weather)
    v1, v2 = fit.eigenvectors[:2]
    residuals = weather.values - fit.reconstruct(fit.factors(weather, keep=2))
    least_errors = dict(zip(years, np.sqrt(np.mean(residuals**2, axis=1)), strict=True))

    def view(station: str, warmth: int, flatness: int) -> Iterator[Panel]:
        rebuilt = fit.mean + warmth * v1 + flatness * v2
        error = float(np.sqrt(np.mean((years[station] - rebuilt) ** 2)))

        yield Gap(
            "Slide the two dials until the blue curve lies on the grey one. "
            f"Your typical error is {{}} °C, and the best is {least_errors[station]:.1f}.",
            error,
        )
        per_unit = {"warmth": v1, "flatness": v2}
        yield Plot(
            f"A year in {station}",
            [
                Line(DAYS_OF_YEAR, years[station], colour="data", label="measured: 365 numbers"),
                DialledLine(DAYS_OF_YEAR, rebuilt, per_unit=per_unit, label="yours: 2 numbers"),
            ],
            x_limits=(1, 365),
            y_limits=(-37, 26),
            x_ticks=MONTH_TICKS,
            y_label="°C",
            shows="The measured temperature on each day, and the curve that the dials make.",
            width=940,
            height=290,
        )

    controls = {
        "warmth": slider("warmth", 0, -360, 200, 2, width=310),
        "flatness": slider("flatness", 0, -100, 100, 2, width=310),
        "station": menu("station", sorted(years), 200),
    }
    controls["station"].value = "Vancouver"
    return Lab(view, controls, title="Rebuild a year", pure=True)
