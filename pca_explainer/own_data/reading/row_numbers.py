"""Numbers of rows and lines, as people type them and read them."""

import re
from itertools import groupby

from .errors import ReadError

MOST_IN_A_RANGE = 1_000_000
_RANGE = r"([1-9][0-9]{0,8})(?: ?(?:[-–—]|to) ?([1-9][0-9]{0,8}))?"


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
