"""Turns what openpyxl would refuse or misread in a workbook into what it reads rightly."""

import io
import re
from xml.etree import ElementTree
from zipfile import ZipFile

from .cells import UNCALCULATED

# In these, group 1 is a tag's prefix, such as "x:". A cell of type "e" can hold any text.
_NOT_FINITE = rb'<(\w+:|)c\b([^>]*?)(?: t="n")?([^>"]*><\1v>(?:NaN|-?INF|-?Infinity)<)'
_FORMULA = rb'<(\w+:|)c( r="\w+")(?![^>]*t="str")[^>]*><\1f\b[^<]*(?:</\1f>)?'
_NO_RESULT = _FORMULA + rb"(?:<\1v ?/>|<\1v></\1v>)?</\1c>"
_RESULT_OF_ZERO = _FORMULA + rb"<\1v>0</\1v></\1c>"
_OTHER_RESULT = _FORMULA + rb"<\1v>(?!0?<)"
_AS_UNCALCULATED = rb'<\1c\2 t="e"><\1v>' + UNCALCULATED.encode() + rb"</\1v></\1c>"
_STRICT_NAMESPACE = rb"purl\.oclc\.org/ooxml/(\w+)/(main|relationships)"

# Built-in number formats, from ECMA-376, 18.8.30. openpyxl lacks the East Asian and Thai dates,
# and takes minutes and seconds for a time of day.
_DATE = "14"
_DURATION = "46"
_ASIAN_DATES = {*range(27, 37), *range(50, 59), *range(71, 78), 81}
_BUILT_IN_MINUTES_AND_SECONDS = {"45", "47", "78", "79", "80"}
_MINUTES_AND_SECONDS = re.compile(r"(?i)(m+\\?:)?s+(\\?[.,]0+)?(;@)?")


def repaired(archive: ZipFile) -> io.BytesIO:
    """A copy of the workbook."""
    is_stale = re.search(rb'fullCalcOnLoad="(1|true)"', archive.read("xl/workbook.xml")) is not None
    file = io.BytesIO()
    with ZipFile(file, "w") as copy:
        for name in archive.namelist():
            part = archive.read(name)
            if name.endswith((".xml", ".rels")):
                part = _with_formulas_marked(_in_common_form(part), is_stale)
            if name == "xl/styles.xml":
                part = _only_number_formats(part)
            copy.writestr(name, part)
    return file


def _in_common_form(part: bytes) -> bytes:
    part = re.sub(_STRICT_NAMESPACE, rb"schemas.openxmlformats.org/\1/2006/\2", part)
    if any(word in part for word in (b"NaN", b"INF", b"Infinity")):  # the search is slow
        part = re.sub(_NOT_FINITE, rb'<\1c\2 t="e"\3', part)
    return part


def _with_formulas_marked(part: bytes, is_stale: bool) -> bytes:
    """Some programs store no result, or 0 for every one, and ask Excel to calculate on opening."""
    if b"f>" not in part and b"<f " not in part:
        return part
    if is_stale and not re.search(_OTHER_RESULT, part):
        part = re.sub(_RESULT_OF_ZERO, _AS_UNCALCULATED, part)
    return re.sub(_NO_RESULT, _AS_UNCALCULATED, part)


def _only_number_formats(part: bytes) -> bytes:
    """openpyxl is stricter about styles than Excel. The formats must stay, to mark the dates."""
    styles = ElementTree.fromstring(part)
    styles[:] = [*styles.iterfind("{*}numFmts"), *styles.iterfind("{*}cellXfs")]
    own = {x.get("numFmtId"): x.get("formatCode", "") for x in styles.iterfind("{*}numFmts/*")}
    for style in styles.iterfind("{*}cellXfs/*"):
        style[:] = []
        style.attrib = {"numFmtId": _known_format(style.get("numFmtId", "0"), own)}
    return bytes(ElementTree.tostring(styles))


def _known_format(number: str, own: dict[str | None, str]) -> str:
    """The number of a format that openpyxl reads as this one is meant.

    own: the workbook's own formats, by their numbers.
    """
    if number in own:
        return _DURATION if _MINUTES_AND_SECONDS.fullmatch(own[number]) else number
    if number in _BUILT_IN_MINUTES_AND_SECONDS:
        return _DURATION
    return _DATE if int(number) in _ASIAN_DATES else number
