"""From a grid or a DataFrame to the observations, as named columns of cells."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd

from .column import Column, arrays_of, parse_column
from .decimal_mark import doubt_in, evidence_in
from .errors import Question, ReadError, ask
from .find_layout import AUTOMATIC, Settings, find_layout
from .grid import Grid, check_size
from .layout import Aside, Layout
from .meanings import Meanings
from .names import unique_names
from .plan import Plan, Reason, plan_numbers, with_roles, with_shared_codes
from .questions import about_cells, about_matrix, about_rows
from .summary_rows import is_named_as_statistic, judge_rows

_LEADING_ZERO = re.compile(r"0[0-9]+")


@dataclass(frozen=True, eq=False)
class Reading:
    """A table's observations. Nothing has been decided about its columns yet.

    upright: the file's own layout, which differs from `layout` if the table was transposed.
    known_labels: the columns that are labels, whatever numbers they hold.
    ranked: a DataFrame's ordered categories, which were turned into 1, 2, 3, ….
    rows_are_certain: whether its owner has said that every row is an observation.
    """

    layout: Layout
    upright: Layout
    columns: Mapping[str, Column]
    known_labels: Mapping[str, Reason]
    ranked: Mapping[str, list[str]] = field(default_factory=dict)
    rows_are_certain: bool = False

    def plans(self, meanings: Meanings) -> list[Plan]:
        plans = [plan_numbers(name, column, meanings) for name, column in self.columns.items()]
        return with_shared_codes(with_roles(plans, self.layout.names, self.known_labels))

    @cached_property
    def named_columns(self) -> set[str]:
        """Those that the header names."""
        return {name for name, given in zip(self.columns, self.layout.names, strict=True) if given}

    def typed(self, names: Iterable[str]) -> dict[str, Any]:
        """These columns' cells as they were typed, with one for each observation."""
        names = list(names)
        positions = {name: j for j, name in enumerate(self.columns)}
        return dict(zip(names, self.layout.typed([positions[x] for x in names]), strict=True))

    def place_of(self, observation: int) -> str:
        """Such as "line 22", for the observation with that place, from 0."""
        return self.layout.grid.place_of(self.layout.rows[observation])


def all_questions(reading: Reading, plans: list[Plan], analysed: list[Plan]) -> Iterator[Question]:
    """They are asked together.

    plans: of every column.
    analysed: of those that are to be analysed.
    """
    yield from reading.layout.questions
    if not reading.rows_are_certain:
        yield from about_matrix(plans)
    yield from about_cells(analysed, reading.place_of)


def read(grid: Grid, settings: Settings) -> Reading:
    upright, columns = find_layout(grid, settings)
    if not settings.transpose:
        return _observations(upright, columns, settings)
    ask(upright.questions)
    turned = Settings(decimal=upright.decimal, gaps=settings.gaps)
    layout, columns = find_layout(_transposed(upright), turned)
    if layout.questions:  # which no keyword could settle, since they count the file's own lines
        problem = f"Transposed, the table is not clear. {layout.questions[0].text}"
        raise ReadError(f"{problem} Transpose it in a spreadsheet instead.")
    reading = _observations(layout, columns, settings._replace(last_row=None))
    return replace(reading, upright=upright)


def _transposed(layout: Layout) -> Grid:
    """The table alone, without the titles and footnotes around it."""
    width = len(layout.names)
    header = [layout.grid.stored(row) for row in sorted([*layout.header, *layout.unused_header])]
    check_size(width - 1, len(header) + len(layout.rows))
    header = [[None] * (width - len(cells)) + cells for cells in header]  # R leaves out the corner
    body = [layout.grid.stored(row) for row in layout.rows.tolist()]
    turned = list(zip_longest(*header, *body))[:width]
    return Grid(pd.DataFrame(turned, dtype=object), unit="column")


def read_frame(frame: pd.DataFrame, settings: Settings = AUTOMATIC) -> Reading:
    """A DataFrame, under the same rules as a file. An index of its own is a label.

    settings: only those about rows to keep and to skip apply.
    """
    is_numbered = not any(frame.index.names) and frame.index.equals(pd.RangeIndex(len(frame)))
    index_levels = 0 if is_numbered else frame.index.nlevels
    frame = frame.reset_index(drop=is_numbered, allow_duplicates=True)
    given = [" ".join(map(str, x)).strip() if isinstance(x, tuple) else str(x) for x in frame]
    names = unique_names(given)

    wordy = frame.select_dtypes(exclude=["number", "bool"])
    evidence = evidence_in(wordy.to_numpy().ravel()[:100_000])
    decimal = evidence.likeliest(sep="")
    arrays = arrays_of(frame)
    labels: dict[str, Reason] = dict.fromkeys(names[:index_levels], "given")
    ranked = {}
    for j, kind in enumerate(frame.dtypes):
        if isinstance(kind, pd.CategoricalDtype) and not kind.ordered:
            labels[names[j]] = "given"
        elif isinstance(kind, pd.CategoricalDtype) and kind.categories.dtype.kind not in "iuf":
            codes = frame.iloc[:, j].cat.codes.to_numpy()
            arrays[j] = np.where(codes < 0, np.nan, codes + 1)
            ranked[names[j]] = [str(category) for category in kind.categories]

    layout = Layout(Grid(frame, unit="row"), given, range(len(frame)), len(frame), decimal)
    columns = [parse_column(stored, decimal) for stored in arrays]
    _refuse_doubtful_marks(names, arrays, decimal, evidence.is_settled)
    reading = _observations(layout, columns, settings)
    return replace(reading, known_labels={**reading.known_labels, **labels}, ranked=ranked)


def _refuse_doubtful_marks(
    names: list[str], arrays: list[Any], mark: str, is_settled: bool
) -> None:
    """A DataFrame has no keyword to settle them, since pandas has."""
    for name, stored in zip(names, arrays, strict=True):
        texts = [x for x in stored if isinstance(x, str)] if stored.dtype == object else []
        if question := doubt_in(texts, mark, is_settled, name):
            raise ReadError(question.text, "Turn that column into numbers.")


def _observations(layout: Layout, columns: list[Column], settings: Settings) -> Reading:
    """columns: with a cell for each row of the layout's body."""
    layout = _set_aside(layout, _rows_at(layout, settings.skip_rows, "skip_rows"), "skipped")
    if settings.keep_rows is not True:
        layout = _without_summaries(layout, columns, settings)
    columns = [column.take(layout.rows - layout.body.start) for column in columns]
    if len(layout.rows) < 2:
        ask(layout.questions)
        count = "only one row" if len(layout.rows) else "no rows"
        raise ReadError(f"The table has {count} of data, and PCA needs two.")

    names = unique_names(layout.names)
    codes: dict[str, Reason] = {names[j]: "code" for j in _with_leading_zeros(layout, columns)}
    by_name = dict(zip(names, columns, strict=True))
    return Reading(layout, layout, by_name, codes, rows_are_certain=settings.keep_rows is True)


def _rows_at(layout: Layout, lines: Sequence[int], keyword: str) -> Any:
    """The places among the observations of those that lie on these lines."""
    if not lines:
        return []
    own_lines = layout.grid.lines[layout.rows]
    if unknown := np.setdiff1d(lines, own_lines).tolist():
        place = f"{layout.grid.unit.capitalize()} {unknown[0]}"
        raise ReadError(f"{place} is no row of the table.", f"Take it out of {keyword}=.")
    return np.flatnonzero(np.isin(own_lines, lines))


def _set_aside(layout: Layout, places: Any, why: Aside) -> Layout:
    if not len(places):
        return layout
    aside: dict[int, Aside] = dict.fromkeys(layout.rows[places].tolist(), why)
    return replace(layout, aside={**layout.aside, **aside})


def _without_summaries(layout: Layout, columns: list[Column], settings: Settings) -> Layout:
    """With a question for each kind of row that is in doubt."""
    columns = [column.take(layout.rows - layout.body.start) for column in columns]
    numeric = [column.values for column in columns if not np.isnan(column.values).all()]
    titles = _titles(columns, len(layout.rows))
    kept = set(_rows_at(layout, settings.keep_rows, "keep_rows"))  # type: ignore[arg-type]
    summaries, doubts = judge_rows(numeric, titles, partial(_words_in, columns), kept)

    if settings.last_row is not None:  # its owner has said that the rows down to there are data
        summaries = [place for place in summaries if is_named_as_statistic(titles[place])]
        doubts = {place: doubt for place, doubt in doubts.items() if doubt == "limit"}
    by_row = {int(layout.rows[place]): doubt for place, doubt in doubts.items()}
    questions = (*layout.questions, *about_rows(layout.grid, by_row))
    return _set_aside(replace(layout, questions=questions), summaries, "summary")


def _words_in(columns: list[Column], row: int) -> str:
    cells = [column.cell_at(row) for column in columns if column.cells and column.which[row] >= 0]
    return " ".join(cell.text for cell in cells if cell.kind == "word")


def _titles(columns: list[Column], count: int) -> Any:
    """Each row's first word, or ""."""
    titles = np.full(count, "", object)
    for column in reversed(columns):
        if column.cells:
            words = [cell.text if cell.kind == "word" else "" for cell in column.cells]
            by_row = np.array([*words, ""], object)[column.which]
            titles = np.where(by_row != "", by_row, titles)
    return titles


def _with_leading_zeros(layout: Layout, columns: list[Column]) -> list[int]:
    """The positions of the columns of whole numbers that have a cell such as 007."""
    whole = [j for j, column in enumerate(columns) if _is_whole(column.values)]
    if whole and layout.grid.may_hide_leading_zeros():
        texts = [set(cells) for cells in layout.typed(whole)]
    else:
        texts = [{cell.text for cell in columns[j].cells} for j in whole]
    pairs = zip(whole, texts, strict=True)
    return [j for j, cells in pairs if any(map(_LEADING_ZERO.fullmatch, cells))]


def _is_whole(values: Any) -> bool:
    if values[0] % 1 > 0:  # this settles most columns at once
        return False
    return not (values % 1 > 0).any() and not np.isnan(values).all()
