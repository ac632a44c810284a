"""The four shapes that every picture is made of, in pixels from its top left corner."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias
from unicodedata import east_asian_width

from numpy.typing import ArrayLike

# One meaning each, in every chapter. Mid-tones after Okabe and Ito, to suit both themes.
COLOURS = {
    "variance": "#2b8ad6",  # eigenvalues, and the factors that have them
    "zero": "#e4590c",  # no variance: a relation
    "choice": "#c99400",  # what the reader picked, or an alternative to PCA's answer
    "positive": "#009e73",
    "negative": "#cc79a7",
    "data": "#8a8a8a",
    "ink": "#1f1f1f",
    "grid": "#c8c8c8",
}
GROUPS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9",
          "#d55e00", "#8c6bd0", "#a3a500", "#9c6644", "#8a8a8a")  # fmt: skip
FONT = 12.0


class Text(NamedTuple):
    x: float
    y: float  # of the middle of the line
    text: str
    anchor: Literal["start", "middle", "end"] = "middle"
    size: float = FONT
    bold: bool = False
    upright: bool = False


class Boxes(NamedTuple):
    corners: list[tuple[float, float, float, float]]  # x, y, width, height
    colour: str
    opacity: float = 1


class Stroke(NamedTuple):
    x: ArrayLike
    y: ArrayLike
    colour: str = "grid"
    width: float = 1
    dashed: bool = False


class Dots(NamedTuple):
    x: ArrayLike
    y: ArrayLike
    colour: str
    diameter: float
    opacity: float = 1


Shape: TypeAlias = Text | Boxes | Stroke | Dots


@dataclass
class Drawing:
    width: float
    height: float
    description: str
    shapes: list[Shape] = field(default_factory=list)

    def add(self, *shapes: Shape) -> None:
        self.shapes += shapes


@lru_cache(maxsize=4096)
def text_width(text: str, size: float = FONT) -> float:
    """An estimate for a wide font, since the kernel cannot measure the browser's."""
    return size * sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in " .,:;'()/iljftrI⁻⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉ᵀ":
        return 0.37
    if letter in "mwMW%@…" or east_asian_width(letter) == "W":
        return 1
    return 0.84 if letter in "−×+=<>≈" else 0.72 if letter.isupper() else 0.64
