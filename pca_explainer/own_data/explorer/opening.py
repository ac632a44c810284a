"""The ways to open another table on the page: upload, path, bundled set, or earlier work."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ...data.datasets import DATASETS, load_dataset
from ...data.named import is_frame
from ...data.table import as_table
from ...live.controls import button, menu, text_box
from ..reading.errors import Undecided, problem_in
from ..reading.find_layout import Settings, row_settings
from ..reading.reading import read_frame
from . import saving
from .earlier_work import EarlierWork
from .file import FOR_ROWS, SETTINGS, File
from .keywords import with_answer
from .lines import Offer, offers_of_answers
from .memory import Memory, Remembered
from .page import Page
from .restoring import (
    Misfit,
    earlier_for,
    fitting,
    of_sheet,
    restore_choices,
    restore_settings,
    versions_of,
)
from .source import ReadSource, Source, TableSource
from .study import Study
from .upload import Upload


def study_of(data: Any, keywords: dict[str, Any]) -> Study:
    """For the arguments of `explore`. It depends on nothing that was remembered."""
    keywords = dict(keywords)
    data = keywords.pop("path", data)
    if data is None:
        return Study(_bundled(keywords.pop("dataset", "penguins")), None, keywords)
    if isinstance(data, str | os.PathLike):
        file = File(Path(data).name, os.fspath(data))
        file.move({key: keywords.pop(key) for key in SETTINGS if key in keywords})
        return Study(ReadSource(file.name, file.read()), file, keywords)

    source: Source
    settings = {key: keywords.pop(key) for key in FOR_ROWS if key in keywords}
    kept, skipped = row_settings(settings.get("keep_rows"), settings.get("skip_rows"))
    if is_frame(data):
        source = ReadSource("table", read_frame(data, Settings(keep_rows=kept, skip_rows=skipped)))
    elif skipped:
        raise ValueError("skip_rows is for a file or a DataFrame. Use leave_out= instead.")
    else:
        source = TableSource("table", as_table(data), rows_are_certain=kept is True)
    source.settings = settings
    return Study(source, None, keywords)


def _bundled(name: str) -> Source:
    return TableSource(name, load_dataset(name), is_bundled=True)


class Attempt(NamedTuple):
    """A file on its way to the page.

    earlier: the analysis to take the choices from, or None to look for one.
    misfits: the earlier settings that were not applied.
    answers: the keywords that settle the questions that it has raised so far.
    """

    file: File
    earlier: Remembered | None = None
    misfits: Sequence[Misfit] = ()
    answers: tuple[tuple[str, Any], ...] = ()


class Opener:
    """It holds the open study. One that cannot be opened changes nothing.

    on_open(): shows a new study.
    """

    def __init__(self, study: Study, page: Page, on_open: Callable[[], None]) -> None:
        self.study = study
        self.memory = Memory()
        self.earlier_work = EarlierWork(page.earlier_work, self.memory, self._resume)
        self._page = page
        self._on_open = on_open

        self.upload = Upload()
        self.path = text_box("or a path", "data/my file.csv")
        datasets = [("choose…", ""), *((name, name) for name in DATASETS)]
        self.dataset = menu("bundled set", datasets, 240)
        open_button = button("Open", self._open_path)
        page.sources.children = self.upload, self.path, open_button, self.dataset
        self._follow_study()
        self.upload.observe(self._open_upload, "value")
        self.path.observe(self._open_path, "value")
        self.dataset.observe(self._open_dataset, "value")

    def _follow_study(self) -> None:
        source = self.study.source
        self.dataset.value = source.name if source.is_bundled else ""
        if self.study.file:
            self.study.file.on_change = partial(self._setting_changed, Attempt(self.study.file))

    # What the reader does

    def _open_dataset(self, change: Any) -> None:
        source = self.study.source
        if change.new and not (source.is_bundled and source.name == change.new):
            self._leave()
            own = (each for each in self.memory.recall() if each.is_of("dataset", change.new))
            self._open_table(change.new, partial(_bundled, change.new), next(own, None))

    def _open_path(self, _change: object = None) -> None:
        path = self.path.value.strip().strip("\"'")  # Windows' "Copy as path" adds the quotes
        if path:
            self._open(File(Path(path).name, path))

    def _open_upload(self, change: Any) -> None:
        for upload in change.new:
            self._open(File(upload["name"], upload=bytes(upload["content"])))
        self.upload.value = ()  # lets the same file come again

    def _resume(self, earlier: Remembered, is_for_open_table: bool) -> None:
        """is_for_open_table: if not, it is for the table that `earlier` names."""
        source = self.study.source
        file = self.study.file
        if earlier.kind == "path" and file and is_for_open_table:
            self._open(File(file.name, file.path, file.upload), earlier)
        elif earlier.kind == "path":
            self._open(File(Path(earlier.table).name, earlier.table), earlier)
        else:
            self._leave()
            new_source = (lambda: source) if is_for_open_table else partial(_bundled, earlier.table)
            self._open_table(earlier.name, new_source, earlier)

    def _setting_changed(self, attempt: Attempt, key: str) -> None:
        self._leave()
        if key == "sheet":
            self._turn_to_sheet(attempt.file)
        else:
            self._read(attempt)

    def _answer(self, attempt: Attempt, key: str, value: Any) -> None:
        if key in SETTINGS:
            attempt.file.move(with_answer(attempt.file.settings, key, value))
            self._read(attempt)
        else:
            self._read(attempt._replace(answers=(*attempt.answers, (key, value))))

    # Opening

    def _leave(self) -> None:
        """A call's own choices are kept only now, so that the way back to them is the usual one."""
        if self.study.is_from_code and (self.study.file or self.study.has_choices):
            self.study.keep_in(self.memory)

    def _open(self, file: File, earlier: Remembered | None = None) -> None:
        self._leave()
        self._page.show_progress(f"Reading {file.name}…")
        misfits: list[Misfit] = []
        with suppress(ValueError):  # reading it will say what is wrong
            if earlier := earlier or next(iter(versions_of(file, self.memory)), None):
                misfits = restore_settings(file, earlier, is_own=True)
            elif self.study.kept:  # it may be next month's, and be saved in the same way
                restore_settings(file, self.study.kept, is_own=False)
        self._read(Attempt(file, earlier, misfits))

    def _turn_to_sheet(self, file: File) -> None:
        file.set_to({"sheet": file.settings["sheet"]})
        misfits: list[Misfit] = []
        with suppress(ValueError):
            file.open()
            if own := of_sheet(file, versions_of(file, self.memory)):
                misfits = restore_settings(file, own[0], is_own=True)
        self._read(Attempt(file, None, misfits))

    def _read(self, attempt: Attempt) -> None:
        file = attempt.file
        file.on_change = partial(self._setting_changed, attempt)

        def new_study() -> Study:
            source = ReadSource(file.name, file.read())
            earlier = attempt.earlier or earlier_for(file, self.memory)
            return self._restored(source, attempt, earlier)

        error = self._try(file.name, new_study)
        if isinstance(error, Undecided):
            answer = partial(self._answer, attempt)
            heading = Offer(f"{file.name} needs an answer. The previous table is still shown.", {})
            self._page.problem.show([heading, *offers_of_answers(error.questions, answer)])
            if file is not self.study.file:
                self._page.offer_sheets(file)
        elif error and file is not self.study.file:
            self._page.offer_settings(file)

    def _open_table(
        self, name: str, new_source: Callable[[], Source], earlier: Remembered | None
    ) -> None:
        self._try(name, lambda: self._restored(new_source(), None, earlier))

    def _restored(
        self, source: Source, attempt: Attempt | None, earlier: Remembered | None
    ) -> Study:
        file = attempt.file if attempt else None
        keywords, misfits = restore_choices(source, file, earlier) if earlier else ({}, [])
        start: dict[str, Any] = {}
        if file and file is self.study.file:  # Reset still goes to where a call in code began
            was = {key: x for key, x in self.study.start_keywords.items() if key != "leave_out"}
            start = fitting(source, was, [])
        for key, value in attempt.answers if attempt else ():
            keywords = with_answer(keywords, key, value)
            start = with_answer(start, key, value)
        study = Study(source, file, keywords)
        study.continue_from(earlier, [*(attempt.misfits if attempt else ()), *misfits], start)
        return study

    def _try(self, name: str, new_study: Callable[[], Study]) -> Exception | None:
        """Show the new table, or else say why not, and return the error."""
        self._page.show_progress(f"Reading {name}…")
        self._page.offer_settings(None)
        try:
            self._replace_study(new_study())
        except Exception as error:  # JupyterLab would swallow it
            text = f"{name} was not opened. {problem_in(error)} The previous table is still shown."
            self._page.problem.show([Offer(text, {})])
            return error
        finally:
            self._page.show_progress("")
        return None

    def _replace_study(self, study: Study) -> None:
        old = self.study
        file = study.file
        if file and not file.path and not saving.is_shared():
            with suppress(OSError):  # the page will say that it could not be kept
                file.path = saving.keep_upload(file.name, file.upload).as_posix()
                file.upload = b""
        self.study = study
        self._follow_study()
        if file or study.earlier:
            study.keep_in(self.memory)
        self._on_open()
        self.earlier_work.show_for(study, before=old)
        if old.file is file:
            old.file = None  # it lives on in the new study
        old.close()
