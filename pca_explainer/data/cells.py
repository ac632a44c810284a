"""What one cell holds: a number as people write it, a gap, or a word."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal

GAPS = frozenset(
    {"", "NA", "N/A", "n/a", "n.a.", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "?", "…"}
    | {".", "..", "...", "-", "--", "–", "—", *("*" * count for count in range(1, 9))}
)
OTHER_MARK = {".": ",", ",": "."}
# A thousand and more, or a little more than one: the cell cannot tell.
AMBIGUOUS = re.compile(r"\D*[1-9]\d{0,2}[.,]\d{3}\D*")

_PLAIN = str.maketrans("−–－＋．，％’\u00a0\u202f\u2009", "---+.,%'   ")
_SIMPLE = re.compile(r"-?\d+[.,]?\d*")  # most numbers, recognised quickly
_MONEY = r"(?:[A-Z]{0,2}[$£¥¢\u20a0-\u20bf]|USD|EUR|GBP|CHF|kr\.?|zł|Kč)"
_NUMBER = {
    mark: re.compile(
        rf"(?P<open>\()?(?P<sign>[+-])?(?:(?:{_MONEY}|%) ?)?(?P<inner>[+(-])?(?=[{mark}]?\d)"
        rf"(?P<whole>\d*|[1-9]\d{{0,2}}(?P<group>[{other} '])(?:\d{{2,3}}(?P=group))*\d{{3}})"
        rf"(?:[{mark}](?P<part>\d*))?(?P<power>[eE][+-]?\d+)?(?: ?(?:%|{_MONEY}))?(?P<end>[)-])?"
    )
    for mark, other in OTHER_MARK.items()
}


def number(cell: str, decimal: str) -> float | None:
    """The value of a cell such as `-.18`, `1 234,5`, `+13%` or `($20)`, if it has one."""
    found = _NUMBER[decimal].fullmatch(cell if cell.isascii() else cell.translate(_PLAIN))
    if not found:
        return None
    bracket, sign, inner, whole, group, part, power, end = found.groups("")
    signs = bracket + sign + inner + end
    if signs not in ("", "+", "-", "()"):
        return None
    value = float(f"{whole.replace(group, '')}.{part}{power}")
    return value if signs in ("", "+") else -value


def is_number(cell: str) -> bool:
    return (
        bool(_SIMPLE.fullmatch(cell))
        or number(cell, ".") is not None
        or number(cell, ",") is not None
    )


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that most of the cells need, or None if they do not say."""
    vote = 0
    for cell in cells:
        if "." in cell or "," in cell:
            vote += (number(cell, ",") is None) - (number(cell, ".") is None)
            if abs(vote) > 200:
                break
    return None if vote == 0 else "." if vote > 0 else ","


def tidy(cell: object) -> str:
    """Text without padding, and with accents in one form, so that equal words compare equal."""
    return unicodedata.normalize("NFC", str(cell).strip())


def as_written(cell: object, decimal: str) -> str:
    """A spreadsheet's or a DataFrame's cell, as one line of a text file would have it."""
    if isinstance(cell, float | Decimal):
        return str(cell).replace(".", decimal)
    if isinstance(cell, datetime):
        return str(cell).removesuffix(" 00:00:00")
    return "" if cell is None else " ".join(str(cell).splitlines())


def quoted(text: str, most: int = 40) -> str:
    """A cell or a line, short enough for a note."""
    return repr(text if len(text) <= most else text[:most] + "…")
