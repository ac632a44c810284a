"""Where the table lies in a text: its separator, header, first row and last row.

Only lines near the two ends are looked at, so a large file costs no more than a small one.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from statistics import median
from typing import NamedTuple

from .cells import GAPS, is_number, number, quoted
from .table import listed

MOST_COLUMNS = 25_000
SPACES, WIDE_SPACES, NO_SEPARATOR = " ", "  ", "\x1f"
SEPARATORS = {
    "\t": "tabs",
    ";": "semicolons",
    "|": "pipes",
    ",": "commas",
    SPACES: "spaces",
    WIDE_SPACES: "two or more spaces",
    NO_SEPARATOR: "nothing, as there is one column",
}
_UNIT = re.compile(
    r"[(\[].*[)\]]|\S{0,4}[/%°$€£]\S{0,4}|[kcmµμn]?[mglLsWV][23²³]?|[hkM]?Pa|in|ft|lbs?|min|hrs?"
    r"|(?i:years?|days?|hours?|units?|count|points?|percent|ppm|ppb|usd|eur|gbp|deg ?[cf]?)"
)
_REMARK = re.compile(r"(?i)[*†©]|(sources?|notes?)$|[^\d:]+:(\s|$)")
_RULE = re.compile(r"[-=:+ ]*---[-=:+ ]*|={3,}")
_NO_RESULT = re.compile(r"(?i)absent|missing|unknown|none|error|n\.?d\.?|tbd|[<>] ?[\d.,]+|#.*[!?]")
_DIGITS = re.compile(rb"\d,\d")
_YEAR = re.compile(r"(1[89]|2[01])\d\d")


class Row(NamedTuple):
    line: int  # counted from 1
    start: int  # in bytes
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass
class Layout:
    names: list[str]  # "" where the file gives none
    first: Row
    end: int  # in bytes
    sample: list[list[str]]  # some rows of data
    notes: list[str]


def rows(
    text: bytes, sep: str, start: int = 0, line: int = 1, *, blank: bool = False
) -> Iterator[Row]:
    """The rows, without the blank ones unless asked. A quoted cell may span lines."""
    stream = io.BytesIO(text)
    stream.seek(start)
    lines = (raw.decode() for raw in stream)
    if sep == SPACES:
        lines = (each.replace("\t", " ").strip() + "\n" for each in lines)
    reader, first = csv.reader(lines, delimiter=sep, skipinitialspace=True), line
    for cells in reader:
        if any(cells := [cell.strip() for cell in cells]) or blank:
            yield Row(line, start, cells)
        line, start = first + reader.line_num, stream.tell()


def split(line: bytes, sep: str) -> list[str]:
    """The cells of one line; none if it is blank."""
    if sep == WIDE_SPACES:
        line, sep = with_tabs(line), "\t"
    try:
        return next((row.cells for row in rows(line, sep)), [])
    except csv.Error:  # a cell too long to be one: the wrong separator
        return [line.decode()]


def with_tabs(text: bytes) -> bytes:
    """Aligned columns whose cells hold single spaces, in a form that pandas parses quickly."""
    return re.sub(rb"[ \t]{2,}", b"\t", re.sub(rb"(?m)^[ \t]+", b"", text))


def _backwards(text: bytes, stop: int = 0) -> Iterator[tuple[int, bytes]]:
    end = len(text)
    while end > stop:
        start = text.rfind(b"\n", 0, end - 1) + 1
        if (line := text[start:end]).strip(b",;| \t\r\n"):
            yield start, line
        end = start


def sample_lines(text: bytes) -> list[bytes]:
    """Lines from both ends, in order, without blank ones and `# comments`."""

    def some(lines: Iterable[tuple[int, bytes]], most: int) -> dict[int, bytes]:
        taken: dict[int, bytes] = {}
        for start, line in lines:
            if len(line) > 200 * MOST_COLUMNS:
                raise ValueError(
                    f"One line is {len(line):,} bytes long. This is not a table, or it has more "
                    f"than the limit of {MOST_COLUMNS:,} columns."
                )
            if line.strip(b",;| \t\r\n") and not line.startswith(b"# "):
                taken[start] = line
            if len(taken) >= most or (len(taken) >= 3 and len(taken) * len(line) > 50_000):
                break
        return taken

    stream = io.BytesIO(text)
    head = some(((stream.tell() - len(line), line) for line in stream), 40)
    return [line for _, line in sorted((head | some(_backwards(text), 30)).items())]


def _usual_width(table: list[list[str]]) -> tuple[int, int]:
    """The commonest length of a row with numbers, and how many have it."""
    widths = Counter(len(cells) for cells in table if any(map(is_number, cells)))
    return max(widths.items(), key=lambda pair: pair[::-1], default=(0, 0))


def find_separator(lines: list[bytes]) -> str:
    """The first separator that cuts most lines into equally many cells, some of them numbers."""
    tables, score, headed = {}, {}, {}
    for sep in SEPARATORS:
        if sep in (SPACES, NO_SEPARATOR) or any(sep.encode() in line for line in lines):
            tables[sep] = table = [split(line, sep) for line in lines]
            width, count = _usual_width(table)
            headed[sep] = any(
                len(cells) == width and not (_DIGITS.search(line) or any(map(is_number, cells)))
                for line, cells in zip(lines, table, strict=True)
            )
            score[sep] = count + headed[sep] if width > 1 or sep == NO_SEPARATOR else 0
    if score.get(",") and not headed[","]:
        # The commas of "1,5 2,5" are decimal marks, and so are those under a lone name.
        with_commas = [
            cell for cells in tables[SPACES] for cell in cells if re.search(r"\d,|,\S", cell)
        ]
        if all(map(is_number, with_commas)) and (score[SPACES] or headed[NO_SEPARATOR]):
            score[","] = 0
    if score.get(WIDE_SPACES, 0) > score[SPACES]:
        score[SPACES] = 0
    if not (best := max(score.values())):
        return next((sep for sep in tables if sep != SPACES), ",")
    return next(sep for sep in score if score[sep] >= 0.6 * best)


class Shape:
    """What a row of data looks like, judging by a sample of the lines."""

    def __init__(self, lines: list[bytes], sep: str) -> None:
        table = [split(line, sep) for line in lines]
        self.sep = sep
        self.width = _usual_width(table)[0] or max(map(len, table), default=1)
        if self.width > MOST_COLUMNS:
            raise ValueError(
                f"The table has {self.width:,} columns, and the limit is {MOST_COLUMNS:,}. "
                "Keep fewer, or check that each row is one observation."
            )
        table = [cells for cells in table if len(cells) == self.width]
        self.sample = [cells for cells in table if any(map(is_number, cells))] or table
        self.columns = list(zip(*(self.sample[1:] or self.sample), strict=True))
        kinds = [[is_number(cell) for cell in each if cell not in GAPS] for each in self.columns]
        self.numeric = [j for j, kind in enumerate(kinds) if 2 * sum(kind) >= len(kind) > 0]
        counts = [sum(cells[j] not in GAPS for j in self.numeric) for cells in self.sample]
        self.usual = median(counts or [0])

    def count(self, cells: list[str]) -> tuple[int, int]:
        """How many numbers and how many words a row has where numbers belong."""
        found = [
            is_number(cells[j]) for j in self.numeric if cells[j : j + 1] and cells[j] not in GAPS
        ]
        return sum(found), len(found) - sum(found)

    def is_data(self, cells: list[str]) -> bool:
        numbers, words = self.count(cells)
        return numbers > 0 and numbers >= words

    def is_comment(self, cells: list[str]) -> bool:
        """A line that starts with #, unless it is a row such as `#1,5,7`."""
        marked = bool(cells) and cells[0].startswith(("#", "//", "```"))
        return marked and not (len(cells) == self.width and self.is_data(cells) and cells[0] != "#")

    def is_header(self, cells: list[str]) -> bool:
        filled = [cell for cell in cells if cell]
        if len(cells) == self.width - 1 and len(filled) == len(cells):
            cells = ["", *cells]  # R leaves the row names' column out
            if len(filled) > 1 and all(map(_YEAR.fullmatch, filled)):
                return True
        elif len(filled) == 1 < self.width and (cells[0] or len(self.numeric) > 1):
            return False  # a title
        numbers, words = self.count(cells)
        fits = len(cells) == self.width or self.sep != SPACES
        return fits and words > numbers and 2 * (words + numbers) >= len(self.numeric)

    def is_numbered_header(self, cells: list[str], *, grouped: bool) -> bool:
        """Years, pandas' 0, 1, 2, or wavelengths, where the rows below have nothing of the kind.

        `grouped` says that the row above has names for groups of columns.
        """
        cells = [""] * (self.width - len(cells)) + cells
        held = {j: x for j in self.numeric if (x := number(cells[j], ".")) is not None}
        if not held or any(cells[j] in GAPS for j in self.numeric if j):
            return False
        words = [j for j in self.numeric if j not in held and cells[j] not in GAPS]
        if any(_NO_RESULT.fullmatch(cells[j]) for j in words):
            return False
        if any(all(map(is_number, self.columns[j])) for j in words):
            return True
        values, below = list(held.values()), [cell for j in held for cell in self.columns[j]]
        steps = {round(b - a, 9) for a, b in pairwise(values)}
        ordered = bool(steps) and (min(steps) > 0 or max(steps) < 0)
        if all(_YEAR.fullmatch(cells[j]) for j in held):
            like_years = [_YEAR.fullmatch(cell) for cell in below]
            if not any(like_years):
                return ordered or grouped or (not steps and 0 not in self.numeric)
            if steps in ({1}, {5}, {10}):
                return len(values) > 2 or not all(like_years)
        if ordered and not cells[0] and all(self.columns[0]):
            return True  # the empty corner above row names
        whole = all(cell.lstrip("-").isdigit() for cell in below)
        even = ordered and len(steps) == 1
        return even and not whole and (len(values) > 4 or values[:2] == [0, 1])

    def is_footnote(self, line: bytes) -> bool:
        cells = split(line, self.sep)
        filled = [cell for cell in cells if cell]
        if line.count(b'"') % 2 and re.search(rb'"\s*([,;|\t]|$)', line):
            return False  # the end of a cell that spans lines
        if not filled or self.is_comment(cells):
            return True
        if _REMARK.match(filled[0]) and filled[0] not in GAPS and len(filled) < self.width:
            return self.count(cells)[0] <= self.usual / 2
        if len(cells) == self.width and self.sep != SPACES:
            return len(filled) == 1 and not (filled[0] in GAPS or is_number(filled[0]))
        return not self.is_data(cells) and not (len(cells) == self.width and GAPS & set(filled))


def _top(text: bytes, shape: Shape) -> tuple[list[Row], Row | None]:
    """The rows above the first well-filled row of numbers, and that row."""
    stream = rows(text, shape.sep)
    above = list(islice(stream, 30 if shape.width < 1000 else 3))
    # Export details such as "Rows,5" can pass for data, but the header comes after them.
    skip = next((i for i, row in enumerate(above) if len(row.filled) > 2), 0)
    if shape.width == 2:
        gaps = [i for i, (a, b) in enumerate(pairwise(above[:-2]), 1) if b.line > a.line + 1]
        skip = gaps[0] if len(gaps) == 1 else 0
    if skip and (
        not shape.is_header(above[skip].cells)
        or any(is_number(row.filled[0]) and len(row.filled) > 1 for row in above[:skip])
    ):
        skip = 0
    seen = above[:skip]
    for row in chain(above[skip:], islice(stream, 10_000)):
        cells = row.cells
        fits = len(cells) == shape.width or (shape.sep != SPACES and len(cells) > shape.width / 2)
        filled = sum(shape.count(cells)) > shape.usual / 2
        if fits and filled and shape.is_data(cells) and not shape.is_comment(cells):
            return seen, row
        seen.append(row)
    return seen, None


def _find_header(text: bytes, shape: Shape, header: bool | None) -> tuple[list[Row], int]:
    """The header's rows, and the last line above the data. `header` is None if nobody knows."""
    above, solid = _top(text, shape)
    if solid is None:
        head = [] if header is False else above[:1]
        return head, head[0].line if head else 0
    plain = [row for row in above if not (shape.is_comment(row.cells) or _is_rule(row))]
    found = [i for i, row in enumerate(plain) if shape.is_header(row.cells)]
    if header is not False:
        # A full row of names makes what follows data. Under a title, years can still be names.
        upper = plain[found[-1]].filled if found else []
        named = len(set(upper)) >= max(len(solid.filled) - 1, 2) or (found and shape.width < 3)
        numbered = not named and shape.is_numbered_header(solid.cells, grouped=bool(plain))
        numbered &= shape.width > 1
        if numbered or (header and not found):
            plain, found = [*plain, solid], [len(plain)]
        if found:
            # Rows of words under a complete header are data too, as in "Ann,absent,absent".
            last = found[-1]
            while last - 1 in found and _is_record(plain[last], plain[last - 1], shape):
                last -= 1
            return plain[max(last - 1, 0) : last + 1], plain[last].line
        if above and above[-1].cells[0].startswith("#"):  # as numpy.savetxt writes it
            cells = split(text[above[-1].start :].partition(b"\n")[0].lstrip(b"# "), shape.sep)
            cells[:1] = [cell or "#" for cell in cells[:1]]
            if len(cells) == shape.width and shape.is_header(cells):
                return [above[-1]._replace(cells=cells)], above[-1].line
    while plain and len(plain[-1].cells) == shape.width:  # rows that are mostly gaps
        if not (shape.is_data(plain[-1].cells) or GAPS & set(plain[-1].filled)):
            break
        solid = plain.pop()
    return [], solid.line - 1


def _is_rule(row: Row) -> bool:
    return all(map(_RULE.fullmatch, row.filled))


def _is_units(row: Row, shape: Shape) -> bool:
    """Whether most of what stands over the numbers is units, such as kg, or dashes for none."""
    cells = [cell for j in shape.numeric for cell in row.cells[j : j + 1] if cell]
    units = sum(cell == "-" or bool(_UNIT.fullmatch(cell)) for cell in cells)
    unnamed = any(cell in GAPS for cell in row.cells[:1])
    return units > 0 and 2 * units > len(cells) - unnamed and not shape.count(row.cells)[0]


def _is_record(row: Row, upper: Row, shape: Shape) -> bool:
    if len(row.cells) != shape.width or len(set(upper.filled)) != shape.width:
        return False
    words = {row.cells[j] for j in shape.numeric}
    alike = len(words) == 1 < len(shape.numeric) or any(map(_NO_RESULT.fullmatch, words))
    record = (alike or shape.count(row.cells)[0] > 0) and not _is_units(row, shape)
    return record and not shape.count(upper.cells)[0]


def _names(head: list[Row], shape: Shape, told: bool) -> tuple[list[str], list[Row]]:
    """The column names, and the rows that they came from."""
    *_, lower = (row.cells + [""] * (shape.width - len(row.cells)) for row in head)
    upper = head[0].cells + [""] * len(lower)
    if len(head) == 1 or not (told or len(head[0].cells) >= shape.width - 1):
        return lower, head[-1:]
    over = {upper[j] for j in shape.numeric} - {""}
    if not told and len(over) == len(shape.numeric) and _is_units(head[1], shape):
        joined = head[1].line == head[0].line + 1 and not _REMARK.match(head[0].filled[0])
        if joined and len(head[0].filled) >= len(head[1].filled):
            return upper[: len(lower)], head[:1]
    if not told and ((len(head[0].filled) == 1 and upper[0]) or _REMARK.match(head[0].filled[0])):
        return lower, head[1:]
    names, group, counts = [], "", Counter(lower)
    for top, name in zip(upper, lower, strict=False):
        group = top or group  # a merged cell is saved in its first column only
        names.append(f"{group} {name}".strip() if name and counts[name] > 1 else name or top)
    return names, head if names != lower or told else head[1:]


def find_layout(text: bytes, shape: Shape, header: bool | list[int] | None, unit: str) -> Layout:
    """`header` gives the header's lines, or whether there is one. `unit` is "line" or "row"."""
    if isinstance(header, list):
        upto = islice(rows(text, shape.sep), header[-1])
        head, last = [row for row in upto if row.line in header], header[-1]
        if len(head) < len(header):
            raise ValueError(f"header= points to a {unit} that is blank or past the end.")
    else:
        head, last = _find_header(text, shape, header)
    above = []
    for first in rows(text, shape.sep):
        # Under the header may come units, or the name of a pandas index.
        units = first.line == last + 1 and bool(head) and _is_units(first, shape)
        units &= not first.cells[0] or first.cells[0] == "-" or 0 in shape.numeric
        index = first.line == last + 1 and len(head) > 1 and not head[-1].cells[0]
        index &= first.filled == first.cells[:1] and not is_number(first.cells[0])
        extra = units or index or _is_rule(first) or shape.is_comment(first.cells)
        if first.line > last and not extra:
            break
        above.append(first)
    else:
        raise ValueError(f"There are no rows of data under {unit} {max(last, 1)}.")

    names = [""] * shape.width
    notes = [f"No header was found. If a {unit} holds the names, pass its number as header=."]
    if head:
        names, head = _names(head, shape, told=isinstance(header, list))
        where = " and ".join(str(row.line) for row in head)
        notes = [f"The column names come from {unit}{'s' * (len(head) > 1)} {where}."]
        if header is None and any(map(is_number, head[-1].cells)):
            notes[0] += " Some are numbers: if they are data, pass header=None."
        if len(head[-1].cells) == shape.width - 1 and all(cells[-1] for cells in shape.sample):
            names = ["", *names[:-1]]
            notes[0] += " There is one too few, so the first column holds row names, as in R."
    elif header is False:
        notes = ["The table was read without a header."]
    used = {row.line for row in head}
    if aside := [
        f"{unit} {row.line} ({_shown(row.cells)})" for row in above if row.line not in used
    ]:
        notes.append(f"Set aside above the data: {listed(aside, 4)}. To change that, pass header=.")

    end, aside = len(text), []
    for start, line in _backwards(text, first.start):
        end = start + len(line)
        if start == first.start or not shape.is_footnote(line):
            break
        aside.append(_shown(split(line, shape.sep)))
    if aside:
        notes.append(f"Set aside below the data: {listed(reversed(aside), 4)}.")
    heads = [row.cells for row in above]
    return Layout(names, first, end, [row for row in shape.sample if row not in heads], notes)


def _shown(cells: list[str]) -> str:
    return quoted(" ".join(cell for cell in cells if cell))
