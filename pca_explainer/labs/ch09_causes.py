"""Chapter 9: few causes make few large eigenvalues."""

from collections.abc import Iterator

import numpy as np

from ..data.datasets import load_dataset
from ..data.table import Floats
from ..live.controls import slider
from ..live.lab import Lab
from ..maths.fit import PCAFit
from ..maths.pca import pca
from ..notation import counted, fixed, indexed, number
from ..panels import Line, Panel, Plot, Points, Sentence
from ..panels.common import digit_images, eigenvalue_bars, eigenvalue_names

ROWS = 300
MOST_CAUSES = 5
MOST_INSTRUMENTS = 12
MOST_PIXEL_NOISE = 8
ROUND_OFF = 1e-9  # squared errors this close are equal


def causes() -> Lab:
    """Let some instruments read a few hidden causes, through noise."""
    rng = np.random.default_rng(9)
    hidden = rng.normal(size=(ROWS, MOST_CAUSES))
    responses = rng.normal(size=(MOST_INSTRUMENTS, MOST_CAUSES))
    unit_noise = rng.normal(size=(ROWS, MOST_INSTRUMENTS))

    def view(causes: int, instruments: int, noise: float) -> Iterator[Panel]:
        H = hidden[:, :causes]
        A = responses[:instruments, :causes]
        e = noise * unit_noise[:, :instruments]
        eigenvalues = pca(H @ A.T + e).eigenvalues
        ceiling = np.linalg.eigvalsh(np.cov(e.T))[-1]  # of the noise that was drawn

        yield eigenvalue_bars(
            eigenvalues,
            (1e-3, 100),
            "Eigenvalues (log scale)" + ("; dashed: the ceiling" if noise else ""),
            mark=ceiling if noise else None,  # 0 has no place on that scale
            width=520,
            height=300,
        )
        yield _scree_plot(eigenvalues, noise)
        the_causes = counted(causes, "cause")
        the_rest = counted(instruments - causes, "eigenvalue")
        if noise:
            yield Sentence(
                f"{the_causes}, and a floor of {the_rest}. "
                f"It starts at {indexed('λ', causes + 1)} = {number(eigenvalues[causes])}, "
                f"under the ceiling of {number(ceiling)}."
            )
        else:
            yield Sentence(f"{the_causes}, and {the_rest} of exactly 0.")

    controls = {
        "causes": slider("causes", 3, 1, MOST_CAUSES, 1),
        "instruments": slider("instruments", 10, 6, MOST_INSTRUMENTS, 1),
        "noise": slider("noise, σ", 0.5, 0, 2, 0.05),
    }
    return Lab(
        view,
        controls,
        title="Few causes",
        presets={"No noise": {"noise": 0}},
        more=["causes"],
        stages=[{"noise": 0}],
        pure=True,
    )


def _scree_plot(eigenvalues: Floats, noise: float) -> Plot:
    ranks = np.arange(1, len(eigenvalues) + 1)
    ends = [0, MOST_INSTRUMENTS + 1]
    return Plot(
        "The same, as a scree plot",
        [
            Line(ends, noise**2, colour="choice", dashed=True, label="the noise's variance, σ²"),
            Line(ranks, eigenvalues),
            Points(ranks, eigenvalues, colour="variance", names=eigenvalue_names(len(ranks))),
        ],
        x_limits=(0.5, MOST_INSTRUMENTS + 0.5),
        y_limits=(-1, 32),
        x_label="factor",
        y_label="eigenvalue",
        shows="It falls steeply through the causes, and then levels out on the noise.",
        width=410,
        height=300,
    )


def denoise() -> Lab:
    """Add noise to the digits, and rebuild them from the noisy table's first M factors."""
    clean = load_dataset("digits").values
    unit_noise = np.random.default_rng(9).standard_normal(clean.shape)
    levels = range(MOST_PIXEL_NOISE + 1)
    fits = {noise: pca(clean + noise * unit_noise) for noise in levels}
    errors = {noise: _errors(fits[noise], clean, noise * unit_noise) for noise in levels}

    def view(noise: int, keep: int) -> Iterator[Panel]:
        fit = fits[noise]
        noisy = clean[:10] + noise * unit_noise[:10]
        rebuilt = fit.reconstruct(fit.factors(noisy, keep))
        error = errors[noise]

        yield digit_images(
            f"Ten noisy digits, rebuilt from {counted(keep, 'factor')}",
            {"clean": clean[:10], "noisy": noisy, "rebuilt": rebuilt},
            height=230,
        )
        yield _error_plot(error, keep)
        yield Sentence(
            "Against the clean digits, the noisy ones have a squared error of "
            f"{fixed(error[-1], 3)}, and the rebuilt ones {fixed(error[keep], 3)}."
            + (" No other M does better." if error[keep] <= error.min() + ROUND_OFF else "")
        )

    controls = {
        "noise": slider("noise, σ", 4, 0, MOST_PIXEL_NOISE, 1),
        "keep": slider("keep M", 8, 0, 64, 1, width=460),
    }
    return Lab(
        view, controls, title="Clean the digits", stages=[{"noise": 2}, {"noise": 8}], pure=True
    )


def _errors(fit: PCAFit, clean: Floats, noise: Floats) -> Floats:
    """The squared error per pixel, against the clean digits, for M = 0, 1, … 64.

    A dropped factor loses its share of the signal, and a kept one brings its noise along.
    """
    P = fit.eigenvectors
    signal_in_each = (((clean - fit.mean) @ P.T) ** 2).sum(axis=0) / clean.size
    noise_in_each = ((noise @ P.T) ** 2).sum(axis=0) / clean.size
    changes = np.append(0, noise_in_each - signal_in_each)  # as each factor is kept
    return np.asarray(signal_in_each.sum() + np.cumsum(changes))


def _error_plot(error: Floats, keep: int) -> Plot:
    noisy_error = error[-1]  # all 64 factors rebuild the noisy digits exactly
    best = np.flatnonzero(error <= error.min() + ROUND_OFF)[0]
    return Plot(
        "Squared error per pixel",
        [
            Line([0, 64], noisy_error, colour="data", dashed=True, label="noisy"),
            Line(np.arange(65), error, label="rebuilt"),
            Points(keep, error[keep], colour="choice", names=["rebuilt"]),
        ],
        x_limits=(-2, 66),
        y_limits=(0, 1.1 * max(20, noisy_error)),
        x_label="factors kept, M",
        shows=f"It is least at {best} factors.",
        height=230,
    )
