"""What a lab shows, in a form that two Pythons can compare in spite of their round-off."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from time import perf_counter
from typing import Any, TypedDict

import numpy as np

from pca_explainer.live.inputs import State
from pca_explainer.live.page_lab import PageLab
from pca_explainer.panels import Bars, Matrix, Panel, Pixels, Plot

MOST_STOPS = 400  # of a control; one with more is tried only at its ends
MOST_SECONDS = 3  # for one lab, after the ends of its controls
CLOSE = 1e-6  # of a picture's largest number
NEGLIGIBLE = 1e-9
NUMBER = re.compile(r"(-?\d+(?:\.\d+)?)(?:e([-+]?\d+))?")
AS_PYTHON_WRITES = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-", ",")


class Sketch(TypedDict):
    """Of one panel."""

    words: str
    sums: list[float]  # two for each array that it draws
    largest: float


class Sample(TypedDict):
    state: State
    panels: list[Sketch]


def sample(lab: PageLab, state: State) -> Sample:
    return Sample(state=state, panels=[sketch(panel) for panel in lab.panels_at(state)])


def samples_along_controls(lab: PageLab, start: State) -> list[Sample]:
    """At the start, at each preset, and along each control, as far as there is time."""
    ends = [start, *lab.presets(start)]
    runs = [lab.along(index, start, MOST_STOPS) for index in range(len(start))]
    for index, run in enumerate(runs):
        ends += [run[0], run[-1]] if run else lab.ends(index, start)
    samples = [sample(lab, state) for state in ends]

    deadline = perf_counter() + MOST_SECONDS
    for state in (state for step in zip_longest(*runs) for state in step if state is not None):
        if perf_counter() < deadline:
            samples.append(sample(lab, state))
    return samples


def sketch(panel: Panel) -> Sketch:
    sums = []
    largest = 0.0
    for array in _arrays(panel):
        values = np.nan_to_num(np.ravel(array).astype(float), posinf=0, neginf=0)
        count = max(1, len(values))
        weights = np.cos(np.arange(len(values)))  # so that the order and the signs count
        sums += [float(abs(values).sum() / count), float(values @ weights / count)]
        largest = max(largest, float(abs(values).max(initial=0)))
    return Sketch(words=str(panel), sums=sums, largest=largest)


def _arrays(panel: Panel) -> Iterator[Any]:
    match panel:
        case Matrix() | Bars():
            yield panel.values
        case Plot():
            for mark in panel.marks:
                yield from (mark.x, mark.y)
        case Pixels():
            yield from panel.rows.values()


def agree(one: list[Sketch], other: list[Sketch]) -> bool:
    return len(one) == len(other) and all(map(_sketches_agree, one, other))


def _sketches_agree(one: Sketch, other: Sketch) -> bool:
    if len(one["sums"]) != len(other["sums"]):
        return False
    slack = CLOSE * one["largest"] + NEGLIGIBLE
    sums_agree = np.allclose(one["sums"], other["sums"], rtol=0, atol=slack)
    return sums_agree and _words_agree(one["words"], other["words"], CLOSE * slack + NEGLIGIBLE)


def _words_agree(one: str, other: str, slack: float) -> bool:
    """The same words, and the same numbers but for the rounding of a last digit."""
    one, other = (text.replace("×10", "e").translate(AS_PYTHON_WRITES) for text in (one, other))
    if NUMBER.sub("0", one) != NUMBER.sub("0", other):
        return False
    return all(
        abs(float(a[0]) - float(b[0])) <= slack + 1.01 * min(_last_digit(a), _last_digit(b))
        for a, b in zip(NUMBER.finditer(one), NUMBER.finditer(other), strict=True)
    )


def _last_digit(number: re.Match[str]) -> float:
    """Its place value: 166.5 may be written 166 or 167. A lone digit is a count, and is exact."""
    whole, _, decimals = number[1].lstrip("-").partition(".")
    if len(whole + decimals) == 1:
        return 0
    padding = 0 if decimals else len(whole[3:]) - len(whole[3:].rstrip("0"))  # as in 1,660
    return float(f"1e{int(number[2] or 0) - len(decimals) + padding}")
