"""Chapter 1: the variance of a combination."""

from collections.abc import Iterator

import numpy as np

from ..data.datasets import load_dataset
from ..notation import number
from ..panels import Line, Matrix, Panel, Plot, Points, Sentence
from .controls import slider
from .lab import Lab


def combination() -> Lab:
    """Choose a, and compare aᵀCa with the variance of aᵀX measured directly."""
    table = load_dataset("usarrests")
    names, covariance = table.names, np.cov(table.values.T)

    def view(**weights: float) -> Iterator[Panel]:
        a = np.array([weights[name] for name in names])
        terms, values = np.outer(a, a) * covariance, table.values @ a
        variance = values.var(ddof=1)
        states = np.arange(1, len(values) + 1)
        marks: list[Points | Line] = [Points(states, values - values.mean(), colour="choice")]
        for side, label in [(1, "one standard deviation"), (-1, "")]:
            marks.append(Line([0, 51], side * np.sqrt(variance), dashed=True, label=label))
        yield Matrix("Covariance matrix C", names, covariance, width=325)
        yield Matrix("The terms aᵢ aⱼ Cᵢⱼ", names, terms, limit=250, width=325)
        yield Plot(
            "aᵀX, from its mean",
            marks,
            x_limits=(0, 51),
            y_limits=(-80, 80),
            x_label="state",
            width=280,
        )
        yield Sentence(
            f"The 16 terms add up to {number(terms.sum())}. "
            f"The variance of the 50 values, measured directly, is {number(variance)}."
        )

    controls = {
        "Murder": slider("Murder", 1, -1, 1, 0.1),
        "Assault": slider("Assault", 0, -0.2, 0.2, 0.01),
        "UrbanPop": slider("UrbanPop", 0, -1, 1, 0.1),
        "Rape": slider("Rape", 1, -1, 1, 0.1),
    }
    return Lab(view, controls, title="Two routes to one variance")
