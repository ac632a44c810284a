"""Cutting lines of text into cells."""

import csv
import re
from collections import Counter

from .cells import is_number
from .columns import where

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "pipes", ",": "commas", " ": "spaces"}
ONE_COLUMN = "\x1f"  # a separator that no text has


def split(line: str, sep: str) -> list[str]:
    line = line.replace("\t", " ").strip(" ") if sep == " " else line
    try:
        cells = next(csv.reader([line or " "], delimiter=sep, skipinitialspace=True))
    except csv.Error:  # a cell too long to be one: the wrong separator
        return [line]
    return [cell.strip() for cell in cells]


def is_blank(line: str) -> bool:
    return not line.lstrip(',;|" \t\0')


def usual_width(rows: list[list[str]]) -> tuple[int, int]:
    """The commonest length of a row with numbers, and how many have it."""
    widths = Counter(len(cells) for cells in rows if any(map(is_number, cells)))
    return max(widths.items(), key=lambda pair: pair[::-1], default=(max(map(len, rows)), 0))


def find_separator(sample: list[str]) -> str:
    """The first separator that cuts most lines into equally many cells, some of them numbers."""
    score = {}
    for sep in [*SEPARATORS, ONE_COLUMN]:
        width, count = usual_width([split(line, sep) for line in sample])
        score[sep] = count + 0.5 if width > 1 or sep == ONE_COLUMN else 0
    # Commas found only inside numbers, as in "1,5 2,5" or under a lone name, separate nothing.
    marked = [cell for line in sample for cell in split(line, " ") if re.search(r",\S", cell)]
    otherwise = score[" "] > 1 or ("," not in sample[0] and score[ONE_COLUMN] > 1)
    if marked and otherwise and all(map(is_number, marked)):
        score[","] = 0
    return next(sep for sep in score if score[sep] >= 0.6 * max(score.values()))


def join_quoted(lines: list[str], notes: list[str]) -> list[str]:
    """Move a cell's further lines up to its first. NULs stay behind, to keep the numbering."""
    odd, joined = (i for i, line in enumerate(lines) if '"' in line and line.count('"') % 2), []
    for first in odd:
        if re.search(r'(^|[,;|\t]) *"[^"]*$', lines[first].replace('""', "")):
            if (last := next(odd, None)) is None:
                raise ValueError(f"A quotation mark in line {first + 1} is never closed.")
            lines[first : last + 1] = "\n".join(lines[first : last + 1]), *"\0" * (last - first)
            joined.append(first + 1)
    if joined:
        notes.append(f"A quoted cell runs over several lines from {where('line', joined)}.")
    return lines
