"""What the owner of a table says that certain cells mean."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import isfinite
from typing import Any, NamedTuple

from .cells import DASHES, as_text, read_cell

CODES_ARE_BY_COLUMN = "codes must be a dict, such as {'age': 99}. For all columns, use missing=."


class Codes(NamedTuple):
    """Some numbers and words, as a cell may hold them."""

    numbers: tuple[float, ...] = ()
    words: frozenset[str] = frozenset()

    def __or__(self, other: "Codes") -> "Codes":
        return Codes(self.numbers + other.numbers, self.words | other.words)


def codes_in(given: Any) -> Codes:
    """given: a number or a word, or several. One dash stands for every kind of dash."""
    numbers = []
    words = set()
    for text in texts_in(given):
        cell = read_cell(text, "," if "," in text else ".")
        if isfinite(cell.value) and cell.kind in ("number", "other mark") and not cell.suffix:
            numbers.append(cell.value)
        else:
            words |= DASHES if text in DASHES else {text}
    return Codes(tuple(numbers), frozenset(words))


def as_keyword(number: float) -> float:
    """As one would write it in a call: 99, and not 99.0."""
    return int(number) if number.is_integer() and abs(number) < 1e15 else number


def as_list(given: Any) -> list[Any]:
    """given: one value, several, or None."""
    if given is None:
        return []
    is_several = isinstance(given, Iterable) and not isinstance(given, str)
    return list(given) if is_several else [given]


def texts_in(given: Any) -> list[str]:
    """As cells would hold them."""
    return [as_text(each) for each in as_list(given) if each is not None]


@dataclass(frozen=True)
class Meanings:
    """missing, zero: in every column. own_missing, real: in the column with that name."""

    missing: Codes = field(default_factory=Codes)
    zero: frozenset[str] = frozenset()
    own_missing: Mapping[str, Codes] = field(default_factory=dict)
    real: Mapping[str, Codes] = field(default_factory=dict)

    def missing_in(self, name: str) -> Codes:
        return self.missing | self.own_missing[name] if name in self.own_missing else self.missing
