"""The colours of a biplot's points: one for each group, or for each band of a quantity."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..notation import trimmed
from ..panels.kinds import GROUPS

# From low to high. All are mid-tones, to suit both themes.
BANDS = ("#7b4fb5", "#3b6fd0", "#149c9c", "#6fb12f", "#e0b000")
BLANK = "(blank)"
TIMES = ("datetime64", "datetime", "date", "period", "timedelta64", "timedelta", "time")


class Group(NamedTuple):
    label: str
    colour: str
    is_member: Any  # for each row


def groups_of(values: Any, count: int) -> list[Group]:
    """In the order to draw them.

    values: one for each of `count` rows, or None for a single grey group.
    """
    if values is None:
        return [Group("", "data", np.ones(count, bool))]
    import pandas as pd

    series = pd.Series(values)
    is_blank = (series.isna() | (series.astype(object) == "")).to_numpy(bool, na_value=True)
    kinds = pd.Categorical(series.mask(is_blank).convert_dtypes())  # so 1.0 among gaps is 1
    if len(kinds.categories) > len(GROUPS) and not isinstance(series.dtype, pd.CategoricalDtype):
        if kinds.categories.inferred_type in TIMES:  # which a Categorical keeps in order
            places = np.where(kinds.codes < 0, np.nan, kinds.codes)
            return _bands(places, lambda ends: list(kinds.categories[ends.astype(int)].astype(str)))
        numbers = pd.to_numeric(pd.Series(kinds.categories), errors="coerce").to_numpy(float)
        if np.isfinite(numbers).all():
            return _bands(np.append(numbers, np.nan)[kinds.codes], _as_numbers)
    return _kinds([*map(str, kinds.categories), BLANK], kinds.codes)


def _kinds(labels: list[str], codes: Any) -> list[Group]:
    """If there are too many, the smallest share grey. A code of −1 is for the last label."""
    codes = np.where(codes < 0, len(labels) - 1, codes)
    sizes = np.bincount(codes)
    present = np.flatnonzero(sizes)
    room = len(GROUPS) if len(present) <= len(GROUPS) else len(GROUPS) - 1
    largest = sorted(present[np.argsort(-sizes[present], kind="stable")[:room]])

    pairs = zip(largest, GROUPS, strict=False)
    groups = [Group(labels[code], colour, codes == code) for code, colour in pairs]
    if len(present) > room:
        groups.insert(0, Group(f"{len(present) - room:,} others", "data", ~np.isin(codes, largest)))
    return groups


def _bands(values: Any, written: Callable[[Any], list[str]]) -> list[Group]:
    """written: gives the text of each of some values."""
    is_blank = np.isnan(values)
    ranges = _ranges(np.sort(values[~is_blank]))
    ends = np.unique(ranges)
    texts = dict(zip(ends.tolist(), written(ends), strict=True))

    groups = [Group(BLANK, "data", is_blank)] if is_blank.any() else []
    for (low, high), colour in zip(ranges, BANDS, strict=False):
        label = texts[low] if low == high else f"{texts[low]} to {texts[high]}"
        groups.append(Group(label, colour, (low <= values) & (values <= high)))
    return groups


def _ranges(rising: Any) -> list[tuple[float, float]]:
    """Each band's least and greatest value. The bands share the rows about equally.

    A value that fills a band by itself, as the 0 of dry days does, shares it with no other.
    """
    ranges: list[tuple[float, float]] = []
    while len(rising):
        share = -(-len(rising) // (len(BANDS) - len(ranges)))
        first = np.searchsorted(rising, rising[share - 1], "left")
        after = np.searchsorted(rising, rising[share - 1], "right")
        is_last_band = len(ranges) == len(BANDS) - 1
        end = first if first > 0 and after - first >= share and not is_last_band else after
        ranges.append((float(rising[0]), float(rising[end - 1])))
        rising = rising[end:]
    return ranges


def _as_numbers(ends: Any) -> list[str]:
    digits = next(count for count in range(3, 18) if _are_told_apart(ends, count))
    return [trimmed(end, digits) for end in ends.tolist()]


def _are_told_apart(edges: Any, digits: int) -> bool:
    """And whole numbers, such as years, are not rounded."""
    rounded = [float(f"{edge:.{digits}g}") for edge in edges]
    keeps_whole = (edges % 1).any() or abs(edges).max() >= 10_000 or rounded == edges.tolist()
    return len(set(rounded)) == len(edges) and bool(keeps_whole)
