"""The panels. Each reads, through `str`, as its own alternative text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ..notation import number

Limits: TypeAlias = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Sentence:
    """A line of plain text across the lab or, with a title, a card half as wide."""

    text: str
    _: KW_ONLY
    title: str = ""

    def __str__(self) -> str:
        return f"{self.title}: {self.text}" if self.title else self.text


@dataclass(frozen=True, eq=False)
class Picture:
    title: str
    _: KW_ONLY
    width: float = 305  # both grow if the labels need it
    height: float = 200


@dataclass(frozen=True, eq=False)
class Matrix(Picture):
    """A square matrix, tinted by sign and by size against `limit` (default: its largest)."""

    names: Sequence[str]
    values: ArrayLike
    _: KW_ONLY
    limit: float | None = None
    format: Callable[[float], str] = number

    def __str__(self) -> str:
        rows = (", ".join(map(self.format, row)) for row in np.asarray(self.values, dtype=float))
        lines = (f"\n  {name}: {row}" for name, row in zip(self.names, rows, strict=True))
        return self.title + ":" + "".join(lines)


@dataclass(frozen=True, eq=False)
class Bars(Picture):
    """One bar per name. On a `log` axis zero has a place of its own."""

    names: Sequence[str]
    values: ArrayLike
    _: KW_ONLY
    limits: Limits | None = None
    log: bool = False
    colour: str | Sequence[str] | None = None  # None: by sign
    mark: float | None = None  # a dashed line to compare with
    format: Callable[[float], str] = number

    def __str__(self) -> str:
        pairs = zip(self.names, np.asarray(self.values, dtype=float), strict=True)
        return f"{self.title}: " + ", ".join(f"{name} {self.format(x)}" for name, x in pairs)


@dataclass(frozen=True, eq=False)
class Points:
    x: ArrayLike
    y: ArrayLike
    _: KW_ONLY
    colour: str = "data"
    label: str = ""


@dataclass(frozen=True, eq=False)
class Line:
    x: ArrayLike
    y: ArrayLike
    _: KW_ONLY
    colour: str = "variance"
    label: str = ""
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Arrow:
    """From the origin to (x, y), with its label at the tip."""

    x: float
    y: float
    _: KW_ONLY
    colour: str = "variance"
    label: str = ""


@dataclass(frozen=True, eq=False)
class Plot(Picture):
    """Points, lines and arrows. `square` widens an axis until angles are true."""

    marks: Sequence[Points | Line | Arrow]
    _: KW_ONLY
    x_limits: Limits | None = None
    y_limits: Limits | None = None
    x_label: str = ""
    y_label: str = ""
    square: bool = False

    def __str__(self) -> str:
        axes = " against ".join(filter(None, (self.y_label, self.x_label)))
        return ", ".join(filter(None, (f"Plot: {self.title}", axes)))


@dataclass(frozen=True, eq=False)
class Pixels(Picture):
    """Named rows of small images, each of shape (images, height, width), from 0 to `limit`."""

    rows: Mapping[str, ArrayLike]
    _: KW_ONLY
    limit: float = 1

    def __str__(self) -> str:
        return f"Images: {self.title}; {', '.join(self.rows)}"


Panel: TypeAlias = Sentence | Matrix | Bars | Plot | Pixels
