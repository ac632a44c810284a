"""What one cell holds: a number as people write it, a gap, or a word."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

GAPS = {"", "NA", "N/A", "n/a", "n.a.", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "?", "…"}
GAPS |= {".", "..", "...", "-", "--", "–", "—", *("*" * count for count in range(1, 9))}

_PLAIN = str.maketrans("−–－．’\u00a0\u202f\u2009", "---.'   ")
_SIGN = r"(%|[A-Z]{0,2}[$£¥¢\u20a0-\u20bf]|USD|EUR|GBP|CHF)"
_SIGNS = re.compile(rf"(^|(?<=^[+-])){_SIGN} ?| ?{_SIGN}$")
_NUMBER = {
    mark: re.compile(rf"[+-]?(?=[{mark}]?\d)(\d*|{grouped})([{mark}]\d*)?([eE][+-]?\d\d?\d?)?")
    for mark, other in (".,", ",.")
    for grouped in [rf"[1-9]\d?\d?([{other} ']\d\d\d?)*[{other} ']\d\d\d"]
}


def number(cell: str, decimal: str) -> float | None:
    """The value of a cell such as `-.18`, `1 234,5`, `+13%` or `($20)`, if it has one."""
    cell = f"-{cell[1:-1]}" if cell[:1] + cell[-1:] == "()" else cell  # an accountant's minus
    if not _NUMBER[decimal].fullmatch(cell):
        cell = _SIGNS.sub("", cell.translate(_PLAIN), count=1)
        if not _NUMBER[decimal].fullmatch(cell):
            return None
    return float(re.sub("[, ']" if decimal == "." else "[. ']", "", cell).replace(",", "."))


@lru_cache(maxsize=2**16)
def is_number(cell: str) -> bool:
    return number(cell, ".") is not None or number(cell, ",") is not None


def find_decimal(rows: Any, given: str | None, likely: str = ".") -> tuple[str, str]:
    """The decimal mark that most of the cells need, and a note on it."""
    cells = [cell.strip() for row in rows for cell in row[:1000] if isinstance(cell, str)]
    marked = [cell for cell in cells if ("." in cell or "," in cell) and is_number(cell)]
    vote = sum((number(cell, ",") is None) - (number(cell, ".") is None) for cell in marked)
    mark, doubt = given or ("," if vote < 0 else "."), ""
    if marked and not vote and not given:
        mark = likely if "," in marked[0] else "."
        doubt = f" That is a guess, as a mark like that in {marked[0]!r} can separate thousands."
        doubt += f" To change it, pass decimal={',' if mark == '.' else '.'!r}."
    return mark, f"The decimal mark is a {'point' if mark == '.' else 'comma'}.{doubt}"


def as_text(cell: object, decimal: str = ".") -> str:
    """A cell as a text file would have it, unpadded and with its accents in one form."""
    if isinstance(cell, float):
        return str(cell).replace(".", decimal)
    text = "" if cell is None else str(cell).strip().removesuffix(" 00:00:00")
    return unicodedata.normalize("NFC", text)
