"""Between a keyword's value and the text in its box."""

import re
from itertools import groupby
from typing import Any

from ..reading.errors import ReadError
from ..reading.meanings import Codes, codes_in, texts_in

MOST_IN_A_RANGE = 1_000_000
_RANGE = r"([1-9][0-9]{0,8})(?: ?(?:[-–—]|to) ?([1-9][0-9]{0,8}))?"


def as_typed(value: Any) -> str:
    """What one would type into a box, for a number or a word, or several."""
    if isinstance(value, str):
        return value
    texts = texts_in(value)
    if any(" " in text for text in texts):
        return "".join(f"{text}; " for text in texts).strip()
    return " ".join(texts)


def entries_in(text: str) -> list[str]:
    """Spaces part them, unless there are semicolons."""
    between = ";" if ";" in text else r"\s+|,(?=\s|[-−]|$)"
    return [entry.strip() for entry in re.split(between, text) if entry.strip()]


def with_entry(text: str, entry: str) -> str:
    return as_typed([*entries_in(text), entry])


def codes_typed(text: str) -> Codes:
    entries = entries_in(text)
    if any(re.search(r"\d[, ]-?\d", entry) for entry in entries):
        raise ValueError(
            f"The codes {text!r} are not clear. Type them with spaces between them, "
            "and a point for decimals, such as -999 -9.99."
        )
    return codes_in(entries)


def as_ranges(numbers: list[int]) -> list[str]:
    """numbers: in rising order.

    >>> as_ranges([2, 3, 4, 7, 8])
    ['2–4', '7', '8']
    """
    texts: list[str] = []
    for _, run in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        members = [number for _, number in run]
        texts += [f"{members[0]}–{members[-1]}"] if len(members) > 2 else map(str, members)
    return texts


def whole_numbers(text: str, what: str) -> list[int]:
    """what: the name of the box, for a message.

    >>> whole_numbers("2, 7-9", "rows")
    [2, 7, 8, 9]
    """
    ranges = [range(int(low), int(high or low) + 1) for low, high in re.findall(_RANGE, text)]
    is_clear = re.fullmatch(rf"[\s,;]*({_RANGE}([\s,;]+|$))*", text)
    if not is_clear or not all(ranges) or sum(map(len, ranges)) > MOST_IN_A_RANGE:
        advice = "Type whole numbers, counting from 1, or ranges such as 3-5."
        raise ReadError(f"{text!r} is not clear as the {what}. {advice}")
    return [number for each in ranges for number in each]
