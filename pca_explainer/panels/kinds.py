"""The panels, and their colours. Each panel reads, through `str`, as its own alternative text.

A colour is "#rrggbb", a name in COLOURS, or "ink" for the colour of the text around it.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ..data.named import is_frame, is_series
from ..data.table import Floats
from ..notation import number

Limits: TypeAlias = tuple[float, float]

GREY = "#8a8a8a"
# One meaning each, in every chapter. Mid-tones after Okabe and Ito, to suit both themes.
COLOURS = {
    "variance": "#2b8ad6",  # eigenvalues, and the factors that have them
    "zero": "#e4590c",  # no variance: a relation
    "choice": "#c99400",  # what the reader picked, or an alternative to PCA's answer
    "positive": "#009e73",
    "negative": "#cc79a7",
    "data": GREY,
    "grid": GREY + "73",  # 45% opaque; panels.css repeats it as --grid
}
# For groups of points. These have no fixed meaning.
GROUPS = (
    "#0072b2",  # blue
    "#e69f00",  # orange
    "#009e73",  # green
    "#cc79a7",  # pink
    "#56b4e9",  # sky blue
    "#d55e00",  # vermilion
    "#8c6bd0",  # violet
    "#a3a500",  # olive
    "#9c6644",  # brown
    GREY,
)
TINT_POWER = 0.6  # a cell's tint grows as this power of its size, so that small ones still show


def sign_colour(value: float) -> str:
    """The name of the colour for a matrix's cell that holds this value."""
    if value > 0:
        return "positive"
    if value < 0:
        return "negative"
    return "data"


def _by_name(values: Any, rows: Sequence[str], columns: Sequence[str] = ()) -> Any:
    """pandas' values in the order of a panel's names, if those are the names that they have."""
    if (is_series(values) or is_frame(values)) and _are_among(rows, values.index):
        values = values.loc[list(rows)]
    if is_frame(values) and _are_among(columns, values.columns):
        values = values[list(columns)]
    return values


def _are_among(names: Sequence[str], index: Any) -> bool:
    return len(names) > 0 and index.is_unique and all(name in index for name in names)


@dataclass(frozen=True, eq=False)
class Sentence:
    """A line of plain text across the lab or, with a title, a card half as wide.

    text: the words, which are never read as HTML.
    title: the card's heading.
    more: whether it is shown only after the lab's More button is pressed.
    """

    text: str
    _: KW_ONLY
    title: str = ""
    more: bool = False

    def __str__(self) -> str:
        return f"{self.title}: {self.text}" if self.title else self.text


@dataclass(frozen=True, eq=False)
class Finding(Sentence):
    """A card that ends with the claim behind it.

    claim: the claim's number, such as "4.2".
    address: where the claim can be read. With one, the number is a link.
    """

    _: KW_ONLY
    claim: str
    address: str = ""

    def __str__(self) -> str:
        return f"{super().__str__()} Why: claim {self.claim}."


@dataclass(frozen=True, eq=False)
class Working(Sentence):
    """A line of arithmetic, in which some numbers have the colour of the bars that show them.

    text: the line, with {} in place of each of those numbers.
    numbers: the text and the colour of each, in order.
    """

    numbers: Sequence[tuple[str, str]]

    def __str__(self) -> str:
        return self.text.format(*(text for text, _colour in self.numbers))


@dataclass(frozen=True, eq=False)
class Gap(Sentence):
    """A sentence that says how far the lab's DialledLine is from the line drawn just before that.

    text: the sentence, with {} in place of that distance.
    distance: the root mean square of their differences. A page keeps it up to date.
    """

    distance: float

    def __str__(self) -> str:
        return self.text.format(f"{self.distance:.1f}")


@dataclass(frozen=True, eq=False)
class Picture:
    """What every panel but a sentence has.

    title: the heading above the picture.
    width, height: in pixels, with the title. Both grow if the labels need it.
    more: whether it is shown only after the lab's More button is pressed.
    """

    title: str
    _: KW_ONLY
    width: float = 305
    height: float = 200
    more: bool = False


@dataclass(frozen=True, eq=False)
class Matrix(Picture):
    """A square matrix, with each cell tinted by its sign and its size.

    title, width, height: as for any Picture.
    names: one for each row, and the same for the columns.
    values: the numbers, of shape (names, names).
    limit: the size that gets the full tint. By default it is the largest in the matrix.
    format: turns a number into its cell's text.
    """

    names: Sequence[str]
    values: ArrayLike
    _: KW_ONLY
    limit: float | None = None
    format: Callable[[float], str] = number

    def __post_init__(self) -> None:
        columns = getattr(self, "columns", self.names)
        object.__setattr__(self, "values", _by_name(self.values, self.names, columns))

    @cached_property
    def texts(self) -> list[list[str]]:
        """Each cell's text, row by row."""
        rows = np.asarray(self.values, float).tolist()
        return [[self.format(value) for value in row] for row in rows]

    @property
    def full_tint_at(self) -> float:
        """The `limit`, or else the largest size. It is never 0, so it is safe to divide by."""
        if self.limit:
            return self.limit
        sizes = abs(np.asarray(self.values, float))
        largest = sizes.max(where=np.isfinite(sizes), initial=0)
        return float(largest) or 1

    def __str__(self) -> str:
        rows = zip(self.names, self.texts, strict=True)
        lines = [f"  {name}: {', '.join(row)}" for name, row in rows]
        return "\n".join([f"{self.title}:", *lines])


@dataclass(frozen=True, eq=False)
class Rows(Matrix):
    """A few rows of a table. Only the last column is tinted, since that is the one to watch.

    names: one for each row.
    columns: the columns' names, which must be short.
    colour: of the last column.
    """

    _: KW_ONLY
    columns: Sequence[str]
    colour: str = "variance"

    def __str__(self) -> str:
        rows = zip(self.names, self.texts, strict=True)
        lines = [f"{name}: {', '.join(row)}" for name, row in rows]
        return f"{self.title} ({', '.join(self.columns)}): {'; '.join(lines)}"


@dataclass(frozen=True, eq=False)
class Bars(Picture):
    """One bar per name, lying on its side.

    title, width, height: as for any Picture.
    names: what each bar is called.
    values: one number for each name.
    limits: the two ends of the axis. By default it holds every value, and zero.
    log: whether the axis is logarithmic. Zero then has a place of its own.
    colour: one for all the bars, or one for each. By default it shows each bar's sign.
    mark: a value to compare with, drawn as a dashed line.
    ghosts: another value for each name, such as where its bar began, drawn as a dashed outline.
    format: turns a number into the text beside its bar.
    """

    names: Sequence[str]
    values: ArrayLike
    _: KW_ONLY
    limits: Limits | None = None
    log: bool = False
    colour: str | Sequence[str] | None = None
    mark: float | None = None
    ghosts: ArrayLike | None = None
    format: Callable[[float], str] = number

    def __post_init__(self) -> None:
        for field in ("values", "ghosts"):
            object.__setattr__(self, field, _by_name(getattr(self, field), self.names))

    @cached_property
    def texts(self) -> list[str]:
        """Each bar's value, as text."""
        values = np.asarray(self.values, float).tolist()
        return [self.format(value) for value in values]

    @property
    def colours(self) -> Sequence[str]:
        """Each bar's colour."""
        if isinstance(self.colour, str):
            return [self.colour] * len(self.names)
        if self.colour:
            return self.colour
        return ["positive" if value > 0 else "negative" for value in np.ravel(self.values)]

    def __str__(self) -> str:
        pairs = zip(self.names, self.texts, strict=True)
        return f"{self.title}: " + ", ".join(f"{name} {text}" for name, text in pairs)


@dataclass(frozen=True, eq=False)
class SplitBar(Bars):
    """The parts of a whole, end to end. It takes what Bars takes, but has no axis to set."""


@dataclass(frozen=True, eq=False)
class Points:
    """Dots on a plot.

    x, y: one value for each point, or a single value that all share.
    colour: of every dot.
    label: what the plot's key calls them. Without one they are not in the key.
    names: one for each point, shown on hover.
    written: whether to write the names beside the points too, where there is room.
    """

    x: ArrayLike
    y: ArrayLike
    _: KW_ONLY
    colour: str = "data"
    label: str = ""
    names: Sequence[str] = ()
    written: bool = False


@dataclass(frozen=True, eq=False)
class Line:
    """A line on a plot. It is cut off at the frame.

    x, y: the points that it joins, in order. A NaN breaks it.
    colour: of the whole line.
    label: what the plot's key calls it. Without one it is not in the key.
    dashed: whether to draw it in dashes.
    """

    x: ArrayLike
    y: ArrayLike
    _: KW_ONLY
    colour: str = "variance"
    label: str = ""
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class DialledLine(Line):
    """A line whose y is linear in some sliders, so that a page can move it with no Python.

    Nothing else in the lab may depend on those sliders, but for a Gap.

    per_unit: a slider's name -> how much each y rises when that slider rises by 1.
    """

    _: KW_ONLY
    per_unit: Mapping[str, ArrayLike]


@dataclass(frozen=True, eq=False)
class Arrow:
    """An arrow on a plot, from the origin.

    x, y: its tip.
    colour: of its shaft and its head.
    label: written near the tip.
    """

    x: float
    y: float
    _: KW_ONLY
    colour: str = "variance"
    label: str = ""


@dataclass(frozen=True, eq=False)
class Handle:
    """A point on a plot that the reader can drag.

    x, y: where it is now.
    move: takes the pointer's x and y, in the plot's units, and returns values for some of the
        controls, by name.
    colour: of its ring.
    label: what it stands for. On hover it reads "Drag", and then this.
    """

    x: float
    y: float
    move: Callable[[float, float], Mapping[str, float]]
    _: KW_ONLY
    colour: str = "choice"
    label: str = ""


Mark: TypeAlias = Points | Line | Arrow | Handle


def coordinates(mark: Mark) -> tuple[Floats, Floats]:
    """A mark's x and y, as flat arrays of one length."""
    x = np.ravel(mark.x)
    y = np.ravel(mark.y)
    if len(x) != len(y):  # one of them is a single value
        x, y = np.broadcast_arrays(x, y)
    return x, y


@dataclass(frozen=True, eq=False)
class Plot(Picture):
    """Marks on a pair of axes.

    title, width, height: as for any Picture.
    marks: any number of Points, Line, Arrow and Handle.
    x_limits, y_limits: the two ends of each axis. By default it holds every mark.
    x_label, y_label: what each axis measures.
    square: whether to widen one axis until both have the same scale, so that angles are true.
    key_title: what the marks' labels are values of.
    x_ticks: a place on the x axis -> its label, in place of the usual numbers.
    shows: what a glance at it tells, for a reader who cannot see it.
    """

    marks: Sequence[Mark]
    _: KW_ONLY
    x_limits: Limits | None = None
    y_limits: Limits | None = None
    x_label: str = ""
    y_label: str = ""
    square: bool = False
    key_title: str = ""
    x_ticks: Mapping[float, str] | None = None
    shows: str = ""

    @property
    def key(self) -> list[Points | Line]:
        """The marks that are listed above the plot."""
        return [mark for mark in self.marks if isinstance(mark, Points | Line) and mark.label]

    @property
    def arrows(self) -> list[Arrow]:
        return [mark for mark in self.marks if isinstance(mark, Arrow)]

    @property
    def x_is_whole(self) -> bool:
        """Whether every x is an integer, such as a rank. The ticks are then whole numbers too."""
        return all(np.asarray(mark.x).dtype.kind == "i" for mark in self.marks)

    def __str__(self) -> str:
        labels = [label for label in (self.y_label, self.x_label) if label]
        axes = f", {' against '.join(labels)}" if labels else ""
        return f"Plot: {self.title}{axes}" + (f". {self.shows}" if self.shows else "")


@dataclass(frozen=True, eq=False)
class Pixels(Picture):
    """Named rows of small images.

    title, width, height: as for any Picture.
    rows: a row's name -> its images, of shape (images, height, width), the same in every row.
    limit: the value that gets the full shade. 0 is blank.
    """

    rows: Mapping[str, ArrayLike]
    _: KW_ONLY
    limit: float = 1

    @property
    def mosaic(self) -> np.ndarray:
        """All the images as one, with a blank pixel below and to the right of each."""
        images = np.array(list(self.rows.values()), float)  # (rows, images, height, width)
        padded = np.pad(images, [(0, 0), (0, 0), (0, 1), (0, 1)])
        return np.vstack([np.hstack(row) for row in padded])

    def __str__(self) -> str:
        return f"Images: {self.title}; {', '.join(self.rows)}"


Panel: TypeAlias = Sentence | Matrix | Bars | Plot | Pixels


def at_first(panels: Iterable[Panel]) -> list[Panel]:
    """Those that are on show before More is pressed."""
    return [panel for panel in panels if not getattr(panel, "more", False)]
