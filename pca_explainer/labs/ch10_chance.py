"""Chapter 10: which factors are real, and how steady."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..data.datasets import load_dataset
from ..data.table import Data, Floats
from ..live.controls import slider, stops
from ..live.lab import Lab
from ..live.tables import for_lab
from ..maths.chance import TIE, ShuffleTest, chance_band
from ..maths.directions import perpendicular_pair
from ..maths.fit import PCAFit
from ..maths.pca import pca
from ..notation import counted, indexed, number, trimmed
from ..panels import Arrow, Bars, Line, Panel, Plot, Points, Sentence
from ..panels.common import eigenvalue_names, segments

# More rows than these would be slow to shuffle.
SAMPLE_SIZES = (10, 15, 20, 30, 50, 75, 100, 150, 200, 500, 1000, 2000)

CLOUD_SIZES = (10, 25, 50, 100, 200, 400, 800, 1600)
CLOUD_AXES = perpendicular_pair(30)  # v₁ and v₂
RESAMPLES = 400
RESAMPLES_DRAWN = 30
ROWS_DRAWN = 50


class Shuffled(NamedTuple):
    """A sample's PCA, and the band in which each eigenvalue of its shuffles mostly lies."""

    fit: PCAFit
    low: Floats
    high: Floats


def shuffle(data: Data | None = None) -> Lab:
    """Compare the z-scores' eigenvalues with those of shuffled columns, for more or fewer rows.

    data: a table of 2 to 30 columns; by default, the children's nine tests.
    """
    values = for_lab(load_dataset("abilities") if data is None else data, most=30).values
    total = len(values)
    samples = _shuffled_samples(values)
    highest = max(max(each.fit.eigenvalues[0], each.high.max()) for each in samples.values())

    def view(rows: int) -> Iterator[Panel]:
        sample = samples[rows]
        eigenvalues = sample.fit.eigenvalues
        keep = ShuffleTest(eigenvalues, sample.high).keep

        yield _band_plot(sample, values.shape[1], highest)
        yield _rule_bars(sample.fit, keep)
        used = f"all {rows:,}" if rows == total else f"{rows:,} of the {total:,}"
        text = f"With {used} rows, shuffling keeps {counted(keep, 'factor')}."
        if keep < len(eigenvalues):
            threshold = round(sample.high[keep], 12)  # so that a zero reads as 0
            text += (
                f" {indexed('λ', keep + 1)} = {number(eigenvalues[keep])} does not beat "
                f"its threshold of {number(threshold)}."
            )
        yield Sentence(text)

    controls = {"rows": stops("rows", max(samples), samples, 440)}
    return Lab(view, controls, title="Beat the shuffles", pure=True)


def _shuffled_samples(values: Floats) -> dict[int, Shuffled]:
    """By the number of rows. Each sample holds all the smaller ones."""
    random_order = np.random.default_rng(0).permutation(len(values))
    samples = {}
    for size in sorted({min(size, len(values)) for size in SAMPLE_SIZES}):
        sample = values[np.sort(random_order[:size])]
        fit = pca(sample, z_scores=True)
        low, high = chance_band(sample, fit)
        samples[size] = Shuffled(fit, low, high)
    return samples


def _band_plot(sample: Shuffled, columns: int, highest: float) -> Plot:
    eigenvalues = sample.fit.eigenvalues
    ranks = np.arange(1, len(eigenvalues) + 1)
    return Plot(
        "Eigenvalues of the z-scores",
        [
            Line(ranks, sample.high, colour="choice", label="shuffled: 95% lie below"),
            Line(ranks, sample.low, colour="choice", dashed=True, label="5% lie below"),
            Line(ranks, eigenvalues, label="the data"),
            Points(ranks, eigenvalues, colour="variance", names=eigenvalue_names(len(ranks))),
        ],
        x_limits=(0.5, columns + 0.5),
        y_limits=(0, 1.06 * highest),
        x_label="factor",
        shows="The data's eigenvalues, against the band in which the shuffles' lie.",
        width=600,
        height=340,
    )


def _rule_bars(fit: PCAFit, kept_by_shuffling: int) -> Bars:
    kept = {
        "beats shuffling": kept_by_shuffling,
        "above 1": int((fit.eigenvalues > 1 + TIE).sum()),
        "95% of variance": fit.factors_needed(0.95),
    }
    return Bars(
        "Factors kept by each rule",
        list(kept),
        list(kept.values()),
        limits=(0, len(fit.names)),
        colour=["variance", "choice", "choice"],
        format=trimmed,
        width=330,
    )


def wobble() -> Lab:
    """Resample the rows of a cloud, and see how far its first eigenvector turns."""
    rng = np.random.default_rng(10)
    clouds = {rows: _typical_round_cloud(rng, rows) for rows in CLOUD_SIZES}
    resampled = {rows: _resampled_covariances(rng, clouds[rows]) for rows in CLOUD_SIZES}

    def view(gap: float, rows: int) -> Iterator[Panel]:
        # This gives the round cloud the eigenvalues 1 + gap and 1, along CLOUD_AXES.
        stretch = np.sqrt([[1 + gap], [1.0]]) * CLOUD_AXES
        C = stretch.T @ stretch
        resampled_c = stretch.T @ resampled[rows] @ stretch

        firsts = np.linalg.eigh(resampled_c).eigenvectors[:, :, -1]  # v₁ of each resample
        sines = abs(firsts @ CLOUD_AXES[1])
        changes = abs(np.linalg.eigvalsh(resampled_c - C)).max(axis=1)  # ‖Δ‖ of each
        typical_sine = min(1, np.sqrt(np.mean(sines**2)))

        yield _fan_plot(clouds[rows][:ROWS_DRAWN] @ stretch, firsts[:RESAMPLES_DRAWN])
        yield _bound_plot(gap, changes[:RESAMPLES_DRAWN], sines[:RESAMPLES_DRAWN])
        yield Sentence(
            f"With λ₁ = {trimmed(1 + gap)}, λ₂ = 1 and {rows:,} rows, "
            f"v₁ typically turns by {np.degrees(np.arcsin(typical_sine)):.1f}°."
        )

    controls = {
        "gap": slider("gap", 2, 0.1, 3, 0.1),
        "rows": stops("rows", 100, CLOUD_SIZES, 340),
    }
    return Lab(view, controls, title="How steady is a factor?", stages=[{"gap": 0.2}], pure=True)


def _typical_round_cloud(rng: np.random.Generator, rows: int) -> Floats:
    """The wobble goes by the mean of x²y², which is 1 in the long run. Avoid a lucky cloud."""

    def luck(cloud: Floats) -> float:
        x, y = cloud.T
        return float(abs(((x * y) ** 2).mean() - 1))

    return min((_round_cloud(rng, rows) for _ in range(20)), key=luck)


def _round_cloud(rng: np.random.Generator, rows: int) -> Floats:
    """Its covariance matrix is exactly I, so that the slider's gap is the sample's."""
    cloud = rng.standard_normal((rows, 2))
    fit = pca(cloud)
    return fit.factors(cloud) / np.sqrt(fit.eigenvalues)


def _resampled_covariances(rng: np.random.Generator, cloud: Floats) -> Floats:
    """Shape (RESAMPLES, 2, 2). Each resample draws as many rows again, with replacement."""
    return np.array([np.cov(rng.choice(cloud, len(cloud)).T) for _ in range(RESAMPLES)])


def _fan_plot(rows: Floats, firsts: Floats) -> Plot:
    tip_x, tip_y = 4 * CLOUD_AXES[0]
    return Plot(
        f"{len(firsts)} of {RESAMPLES} resamples",
        [
            Points(*rows.T, label=f"{len(rows)} of the rows"),
            segments(-3.5 * firsts, 3.5 * firsts, colour="choice", label="v₁ of each resample"),
            Arrow(tip_x, tip_y, label="v₁"),
        ],
        x_limits=(-6, 6),
        y_limits=(-4, 4),
        square=True,
        shows="The resamples' first eigenvectors make a fan about v₁.",
        width=560,
        height=380,
    )


def _bound_plot(gap: float, changes: Floats, sines: Floats) -> Plot:
    return Plot(
        "Turn against change",
        [
            Line([0, gap / 2, 3], [0, 1, 1], colour="ink", dashed=True, label="the bound"),
            Points(changes, sines, colour="choice", label="resample"),
        ],
        x_limits=(0, 3),
        y_limits=(0, 1.05),
        x_label="size of the change in C, ‖Δ‖",
        y_label="sin θ",
        shows="Every resample lies under the bound.",
        width=370,
        height=380,
        more=True,
    )
