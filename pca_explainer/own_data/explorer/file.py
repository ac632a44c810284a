"""A file, and the controls that say how to read it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any
from zlib import crc32

import ipywidgets as widgets

from ...live.controls import checked_value, close_all, menu, switch, text_box, wrapping_row
from ..reading.find_layout import Settings, row_settings
from ..reading.grid import Grid
from ..reading.reading import Reading, read
from ..reading.row_numbers import whole_numbers
from ..reading.separator import ALIGNED, SEPARATORS
from ..reading.source import contents_of, open_grid
from . import saving
from .typed_text import as_typed

FOR_ROWS: tuple[str, ...] = ("keep_rows", "skip_rows")
COUNT_LINES = ("header", "last_row", *FOR_ROWS)
SETTINGS = ("sheet", *COUNT_LINES, "sep", "decimal", "encoding", "transpose")
AUTOMATIC = ("automatic", "")
ENCODINGS = {
    "UTF-8": "utf_8",
    "UTF-16": "utf_16",
    "UTF-16 without a mark": "utf_16_le",
    "Western": "cp1252",
    "Central European": "cp1250",
    "Cyrillic": "cp1251",
    "Greek": "cp1253",
    "Turkish": "cp1254",
    "Hebrew": "cp1255",
    "Arabic": "cp1256",
    "Chinese": "gb18030",
    "Traditional Chinese": "cp950",
    "Japanese": "cp932",
    "Korean": "cp949",
    "Mac": "mac_roman",
}


def _fingerprint(contents: bytes) -> str:
    return f"{len(contents)}-{crc32(contents):08x}"


class File:
    """name: what the page calls it.

    path: where it lies, or "" for an upload that has not been kept yet.
    upload: that upload's bytes.
    """

    def __init__(self, name: str, path: str = "", upload: bytes = b"") -> None:
        self.name = name
        self.path = path
        self.upload = upload
        self.fingerprint = ""  # of its contents, when it was last read
        self.grid: Grid | None = None  # the last that could be opened
        self.on_change: Callable[[str], None] = lambda _key: None
        self._last: tuple[object, Reading] | None = None  # what it was read from, and the reading

        separators = [(word, sep) for sep, word in SEPARATORS.items()]
        self.controls = {
            "sheet": widgets.ToggleButtons(options=[AUTOMATIC], description="sheet"),
            "header": text_box("header rows", "automatic; or 3, 3 4, none"),
            "last_row": text_box("last row", "automatic"),
            "keep_rows": text_box("keep lines", "that look like totals; or all"),
            "skip_rows": text_box("set aside lines", "such as 3, or 40-45"),
            "sep": menu("separator", [AUTOMATIC, *separators, ("two or more spaces", ALIGNED)]),
            "decimal": menu("decimal mark", [AUTOMATIC, ("point", "."), ("comma", ",")]),
            "encoding": menu("encoding", [AUTOMATIC, *ENCODINGS.items()]),
            "transpose": switch("observations are in columns", False),
        }
        self.controls["sheet"].add_class("pca-sheets").add_class("mathjax_ignore")
        self.box = wrapping_row()
        self.sheets = wrapping_row()
        self._is_moving = False
        self._offer_settings()
        for key, control in self.controls.items():
            control.observe(partial(self._changed, key), "value")

    @property
    def address(self) -> str:
        """Its path or, for an upload that has not been kept, the one that it would have."""
        return self.path or saving.place_for_upload(self.name, self.upload).as_posix()

    def _changed(self, key: str, _change: object) -> None:
        if not self._is_moving:
            self.on_change(key)

    def set_to(self, settings: Mapping[str, Any]) -> None:
        """As `move`, but every other setting becomes automatic."""
        self.move({**dict.fromkeys(SETTINGS, ""), "transpose": False, **settings})

    def move(self, settings: Mapping[str, Any]) -> None:
        """Without a call of `on_change`. The values may be as `read_table` takes them."""
        self._is_moving = True
        try:
            for key, value in settings.items():
                self._move_one(key, value)
        finally:
            self._is_moving = False

    def _move_one(self, key: str, value: Any) -> None:
        control = self.controls[key]
        if key == "header" and (value is None or isinstance(value, bool)):
            value = "first" if value else "none"
        elif key == "keep_rows" and isinstance(value, bool):
            value = "all" if value else ""
        elif value is None or (key == "header" and str(value) == "auto"):
            value = ""
        if isinstance(control, widgets.Text):
            value = as_typed(value)
        elif key == "sheet":
            titles = dict.fromkeys([*(self.grid.sheets if self.grid else ()), value])
            control.options = [(str(title) or "automatic", title) for title in titles]
        elif key in ("sep", "encoding") and value not in dict(control.options).values():
            control.options = [*control.options, (str(value), value)]
        control.value = checked_value(key, control, value)

    @property
    def settings(self) -> dict[str, Any]:
        """Those that are not automatic, as `read_table` takes them."""
        settings = {key: each.value for key, each in self.controls.items() if each.value}
        header = settings.pop("header", "").strip().lower()
        if header in ("none", "first"):
            settings["header"] = True if header == "first" else None
        elif lines := sorted(whole_numbers(header, "header rows")):
            settings["header"] = lines if len(lines) > 1 else lines[0]
        if lines := whole_numbers(settings.pop("last_row", ""), "last row"):
            settings["last_row"] = max(lines)
        for key, what in (("keep_rows", "lines to keep"), ("skip_rows", "lines to set aside")):
            typed = settings.pop(key, "")
            if (key, typed.strip().lower()) == ("keep_rows", "all"):
                settings[key] = True
            elif lines := sorted(set(whole_numbers(typed, what))):
                settings[key] = lines
        return settings

    def read_fingerprint(self) -> str:
        return _fingerprint(contents_of(self.path or self.upload))

    def open(self) -> Grid:
        """Its cells, with the controls as they stand."""
        settings = self.settings
        contents = contents_of(self.path or self.upload)
        self.fingerprint = _fingerprint(contents)
        self.grid = open_grid(contents, *(settings.get(x) for x in ("sheet", "sep", "encoding")))
        self.move({"sheet": self.grid.sheet if len(self.grid.sheets) > 1 else ""})
        self._offer_settings()
        return self.grid

    def read(self) -> Reading:
        """With the controls as they stand. It is read again only if they or its bytes differ."""
        if self._last and self._last[0] == (self.settings, self.read_fingerprint()):
            self.grid = self._last[1].upright.grid
            return self._last[1]
        grid = self.open()
        settings = self.settings
        header = settings.get("header", "auto")
        if header != "auto" and header is not True:
            header = whole_numbers(as_typed(header), "header rows")
        kept, skipped = row_settings(settings.get("keep_rows"), settings.get("skip_rows"))
        others = {x: settings[x] for x in ("last_row", "decimal", "transpose") if x in settings}
        reading = read(grid, Settings(header, keep_rows=kept, skip_rows=skipped, **others))
        self._last = (settings, self.fingerprint), reading
        return reading

    def _offer_settings(self) -> None:
        sheets = self.grid.sheets if self.grid else ()
        hidden = ("sheet", "sep", "encoding") if sheets else ("sheet",)
        self.box.children = [each for key, each in self.controls.items() if key not in hidden]
        self.sheets.children = [self.controls["sheet"]] if len(sheets) > 1 else []

    def close(self) -> None:
        for widget in (self.box, self.sheets, *self.controls.values()):
            close_all(widget)
        self.upload = b""
        self.grid = None
        self._last = None
