"""What one cell holds: a number as people write it, a gap, or a word."""

import re
import unicodedata
from datetime import timedelta
from functools import lru_cache
from math import isfinite, nan
from typing import Literal, NamedTuple

DASHES = {"-", "--", "–", "—"}
BLANKS = {"", "NA", "N/A", "n/a", "n.a.", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "?", ":"}
BLANKS |= {".", "..", "...", "…"}
BLANKS |= {"*" * count for count in range(1, 9)}
GAPS = BLANKS | DASHES
UNCALCULATED = "#UNCALCULATED"  # stands for a formula that was saved without its result
OTHER_MARK = {".": ",", ",": "."}

_TRUTHS = {"true": 1.0, "false": 0.0}
_TO_ASCII = str.maketrans("−–－．’\u00a0\u202f\u2009", "---.'   ")
_SIGN = r"%|‰|[A-Z]{0,2}[$£¥¢\u20a0-\u20bf]|USD|EUR|GBP|CHF"
_SIGN_AT_AN_END = re.compile(rf"(?:^|(?<=^[+-]))({_SIGN}) ?| ?({_SIGN})$")
_TRAILING_MINUS = re.compile(r"[\d.,]+[.,]\d+-")  # a bare "13-" may mean 13 and over
_LIMIT = re.compile(r"(?P<side>[<≤>≥])=? ?(?P<limit>.+)")
_RATING = re.compile(r"(?P<step>-?\d\d?) ?(?:[-–:=] | ?\(|=)\s*(?P<wording>[^\W\d_].*)")
_SUFFIXED = re.compile(r"(?P<stem>.*?[\d:])(?P<suffix> ?(?:[^\W\d_]|[°*†‡/]){1,8})")
_PROPER_NAME = re.compile(r" ?[A-Z][a-z]{2,}")  # as in "12 Jan", which has no unit
# One of Eurostat's letters, or several in their order, unlike "ppb"; or a footnote's mark.
_FLAG = re.compile(r" [inrsz]| (?=\w)b?c?d?e?f?p?u?| ?[*†‡]+")
_ACCOUNTANTS_ZERO = re.compile(r"[$£€¥] *[-–]|[-–] *[$£€¥]")


def _number_pattern(mark: str) -> re.Pattern[str]:
    between = f"[{OTHER_MARK[mark]} ']"
    grouped = rf"[1-9]\d?\d?({between}\d\d\d?)*{between}\d\d\d"  # India's groups have two digits
    return re.compile(rf"[+-]?(?=[{mark}]?\d)(\d*|{grouped})([{mark}]\d*)?([eE][+-]?\d\d?\d?)?")


_NUMBER = {mark: _number_pattern(mark) for mark in ".,"}


class Cell(NamedTuple):
    """A cell by itself. What it comes to depends on the rest of its column.

    kind: "below" and "above" are for `<0.01` and `>100`, and "rating" is for `5 - Always`.
        "other mark" is a number that can only be read with the other decimal mark.
    value: the number as it is written, or NaN.
    sign: a percent sign or a currency.
    suffix: the letters after the number, with any space before them, or a rating's wording.
    """

    text: str
    kind: Literal["number", "other mark", "below", "above", "rating", "gap", "word"]
    value: float = nan
    sign: str = ""
    suffix: str = ""

    @property
    def is_flagged(self) -> bool:
        return _FLAG.fullmatch(self.suffix) is not None


def read_cell(text: str, decimal: str) -> Cell:
    """The cell with this text, in a file with this decimal mark."""
    if text in GAPS:
        return Cell(text, "gap")
    if text.lower() in _TRUTHS:
        return Cell(text, "number", _TRUTHS[text.lower()])
    if _ACCOUNTANTS_ZERO.fullmatch(text):
        return Cell(text, "number", 0.0)
    if text[:4].isalpha():  # most words are known at once
        return Cell(text, "word")
    cell = _number(text, decimal) or _limit(text, decimal) or _rating(text)
    return cell or _suffixed(text, decimal) or Cell(text, "word")


def _number(text: str, decimal: str) -> Cell | None:
    """Such as `-.18`, `1 234,5`, `+13%` or `($20)`."""
    digits = text.translate(_TO_ASCII)
    if digits.startswith("(") and digits.endswith(")"):  # an accountant's minus
        digits = f"-{digits[1:-1]}"
    if _TRAILING_MINUS.fullmatch(digits):
        digits = f"-{digits[:-1]}"
    sign = ""
    if found := _SIGN_AT_AN_END.search(digits):
        sign = found[0].strip()
        digits = digits[: found.start()] + digits[found.end() :]

    for mark in (decimal, OTHER_MARK[decimal]):
        if _NUMBER[mark].fullmatch(digits):
            ungrouped = re.sub(f"[{OTHER_MARK[mark]} ']", "", digits)
            value = float(ungrouped.replace(",", "."))
            if isfinite(value):
                return Cell(text, "number" if mark == decimal else "other mark", value, sign)
    return None


def _limit(text: str, decimal: str) -> Cell | None:
    found = _LIMIT.fullmatch(re.sub(r"^(\d+)\+$", r"≥\1", text))  # 3+ is at least 3
    limit = found and (_number(found["limit"], decimal) or _suffixed(found["limit"], decimal))
    if not found or not limit or not limit.value > 0:
        return None
    return limit._replace(text=text, kind="below" if found["side"] in "<≤" else "above")


def _rating(text: str) -> Cell | None:
    found = _RATING.fullmatch(text)
    return Cell(text, "rating", float(found["step"]), suffix=found["wording"]) if found else None


def _suffixed(text: str, decimal: str) -> Cell | None:
    found = _SUFFIXED.fullmatch(text)
    if not found or _PROPER_NAME.fullmatch(found["suffix"]):
        return None
    stem = Cell(text, "gap") if found["stem"] == ":" else _number(found["stem"], decimal)
    return stem._replace(text=text, suffix=found["suffix"]) if stem else None


@lru_cache(maxsize=2**16)
def glance_at(text: str) -> Cell:
    """A cell before the decimal mark is known. Its kind is right, though its value may not be."""
    return read_cell(text, ".")


def has_number(text: str) -> bool:
    """Whether there is a number in it, with or without a unit or a wording."""
    return isfinite(glance_at(text).value)


def is_number(text: str) -> bool:
    """Whether it is a number that could hardly be a column's name, as `400 nm` could."""
    cell = glance_at(text)
    return isfinite(cell.value) and (not cell.suffix or cell.is_flagged)


def as_text(cell: object) -> str:
    """A cell as a text file would have it, unpadded and with its accents in one form."""
    if isinstance(cell, timedelta):
        return f"{cell.total_seconds():.15g} seconds"
    text = "" if cell is None else str(cell).strip().removesuffix(" 00:00:00")
    return unicodedata.normalize("NFC", text)
