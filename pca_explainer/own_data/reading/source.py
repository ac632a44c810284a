"""From a path, bytes or an open file to a grid of cells."""

import codecs
import os
import re
from pathlib import Path
from typing import IO, Any, TypeAlias

import charset_normalizer

from .errors import ReadError
from .grid import Grid
from .separator import ALIGNED
from .text import TextGrid

MOST_BYTES = 200_000_000
USUAL_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SEPARATOR_ALIASES = {r"\t": "\t", r"\s+": " "}  # as pandas' users write them
_NOT_TABLES = {  # how a file starts -> what it is
    rb"%PDF-": "a PDF",
    rb"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or a workbook with a password",
    rb"\x89PNG|\xff\xd8\xff": "a picture",
    rb"\$FL[23]@": "an SPSS file",
    rb"<stata_dta>": "a Stata file",
    rb"\0{12}\xc2\xea\x81|HEADER RECORD\*": "a SAS file",
    rb"PAR1\x15": "a Parquet file",
    rb"\x1f\x8b": "compressed with gzip, or is one of R's own files",
    rb'(?i)\s*(<!doctype|<html|<\?xml|\{\s*"|\[\s*[\[{])': "a web page, XML or JSON",
}

FileLike: TypeAlias = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes]


def open_grid(source: FileLike, sheet: Any = None, sep: Any = None, encoding: Any = None) -> Grid:
    """The keywords are those of `read_table`."""
    sep = _SEPARATOR_ALIASES.get(sep, sep)
    if sep not in (None, ALIGNED) and not re.fullmatch(r"[\t !#-~]", str(sep)):
        raise ValueError(f"sep must be one plain character, such as ';' or '\\t', not {sep!r}.")

    data = contents_of(source)
    if data.startswith(b"PK\x03\x04"):
        from .workbook import open_sheet  # openpyxl takes a while to import

        return open_sheet(data, sheet)
    if sheet is not None:
        raise ReadError("Only an xlsx workbook has sheets, and this file is not one.")
    for signature, kind in _NOT_TABLES.items():
        if re.match(signature, data):
            raise ReadError(f"This file is {kind}. Export the table as plain CSV or xlsx.")
    data, encoding = _as_utf_8(data, encoding)
    return TextGrid(data, sep, encoding)


def contents_of(source: FileLike) -> bytes:
    """Its bytes, unless there are too many."""
    if isinstance(source, str | os.PathLike):
        return _contents_at(os.path.expanduser(source))
    contents: Any = source.read(MOST_BYTES + 1) if hasattr(source, "read") else source
    if not isinstance(contents, bytes | bytearray | memoryview):
        raise ValueError("Give a path, a file's bytes, or a file that was opened with 'rb'.")
    _check_length(len(contents))
    return bytes(contents)


def _contents_at(path: str) -> bytes:
    if not os.path.isfile(path):
        raise ReadError(
            f"There is no file {path[:200]!r}. Give a path, not a folder or a web address.",
            "For the table itself, pass text.encode() to read_table.",
        ) from FileNotFoundError(path)
    _check_length(os.path.getsize(path))
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise ReadError(f"The file cannot be opened: {error}.") from error


def _check_length(size: int) -> None:
    if size > MOST_BYTES:
        raise ReadError(f"The file has {size / 1e6:,.1f} MB, and the limit is 200 MB.")


def _as_utf_8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The same text in UTF-8, and the encoding that it came in."""
    allowed = [_known_encoding(encoding)] if encoding else USUAL_ENCODINGS
    # Judging the text as prose takes "°C,€" in UTF-8 for Windows-1252, so judge one letter only.
    best = charset_normalizer.from_bytes(
        data, cp_isolation=allowed, threshold=float("inf"), steps=1, chunk_size=1
    ).best()
    if best is None:
        raise ReadError(
            f"This file is binary, or not text in {' or '.join(allowed)}. Save it in UTF-8.",
            "Or pass encoding=, such as 'cp1251'.",
        )
    return str(best).encode(), best.encoding


def _known_encoding(name: str) -> str:
    try:
        return codecs.lookup(name).name.removesuffix("-sig")
    except LookupError:
        raise ReadError(f"There is no encoding called {name!r}.") from None
