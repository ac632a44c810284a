"""The ways to open another table on the page: upload, path, bundled set, or earlier work."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ...data.datasets import DATASETS, load_dataset
from ...data.named import is_frame
from ...data.table import as_table
from ...live.controls import button, menu, text_box
from ..reading.errors import Question, problem_in
from ..reading.reading import read_frame
from . import memory, saving
from .carrying import Carrier, carry_settings
from .file import SETTINGS, File
from .lines import Offer, offer_of_answers
from .page import Page
from .source import ReadSource, Source, TableSource
from .study import Study
from .typed_text import as_typed, with_entry
from .upload import Upload

MOST_OFFERS = 3  # of earlier analyses


def study_of(data: Any, keywords: dict[str, Any]) -> Study:
    """For the arguments of `explore`. It depends on nothing that was remembered."""
    keywords = dict(keywords)
    data = keywords.pop("path", data)
    if data is None:
        name = keywords.pop("dataset", "penguins")
        return Study(TableSource(name, load_dataset(name), is_bundled=True), None, keywords)
    if isinstance(data, str | os.PathLike):
        file = File(Path(data).name, os.fspath(data))
        file.move({key: keywords.pop(key) for key in SETTINGS if key in keywords})
        return Study(_source_of(file), file, keywords)
    if is_frame(data):
        return Study(ReadSource("table", read_frame(data)), None, keywords)
    return Study(TableSource("table", as_table(data)), None, keywords)


def _source_of(file: File) -> Source:
    return ReadSource(file.name, file.read())


class Opener:
    """It holds the open study. One that cannot be opened changes nothing.

    on_open(is_chosen): shows a new study. `is_chosen` says whether to remember its choices.
    """

    def __init__(self, study: Study, page: Page, on_open: Callable[[bool], None]) -> None:
        self.study = study
        self._page = page
        self._on_open = on_open
        self._carrier = Carrier()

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
            self.study.file.on_change = self._read

    def _open_dataset(self, change: Any) -> None:
        source = self.study.source
        if change.new and not (source.is_bundled and source.name == change.new):
            self._try(change.new, partial(study_of, None, {"dataset": change.new}))

    def _open_path(self, _change: object = None) -> None:
        path = self.path.value.strip().strip("\"'")  # Windows' "Copy as path" adds the quotes
        if path:
            self._open(File(Path(path).name, path))

    def _open_upload(self, change: Any) -> None:
        for upload in change.new:
            self._open(File(upload["name"], upload=bytes(upload["content"])))
        self.upload.value = ()  # lets the same file come again

    def _open(self, file: File) -> None:
        with suppress(ValueError):  # reading it afresh will say what is wrong
            carry_settings(self.study, file)
        self._read(file)

    def _read(self, file: File, **answers: str) -> None:
        """answers: to the questions that this file has raised so far."""
        file.on_change = self._read
        self._carrier.note(self.study)

        def answer(key: str, value: Any) -> None:
            if key in SETTINGS:
                file.move({key: value})
                self._read(file, **answers)
            else:
                self._read(file, **answers | {key: with_entry(answers.get(key, ""), value)})

        error = self._try(
            file.name, lambda: self._carrier.study_of(_source_of(file), file, answers)
        )
        if isinstance(error, Question):
            text = f"{file.name} needs an answer. {error.problem}"
            self._page.problem.show([offer_of_answers(text, error, answer)])
        elif error and file is not self.study.file:
            self._page.offer_settings(file)

    def _try(self, name: str, new_study: Callable[[], Study]) -> Exception | None:
        """Show the new table, or else say why not, and return the error."""
        self._page.show_progress(f"Reading {name}…")
        self._page.offer_settings(None)
        try:
            study = new_study()
        except Exception as error:  # JupyterLab would swallow it
            text = f"{name} was not opened. {problem_in(error)} The previous table is still shown."
            self._page.show_progress("")
            self._page.problem.show([Offer(text, {})])
            return error
        self._replace_study(study)
        return None

    def _replace_study(self, study: Study) -> None:
        old = self.study
        file = study.file
        if file and not file.path:
            with suppress(OSError):  # the page will say that it could not be kept
                file.path = saving.keep_upload(file.name, file.upload).as_posix()
                file.upload = b""
        self.study = study
        self._follow_study()

        # Merely to open a table again must not wipe out the choices that were kept for it.
        earlier = memory.other_analyses_of(study)
        is_same_sheet = study.settings.get("sheet") == old.settings.get("sheet")
        if file and file is old.file and is_same_sheet:
            earlier = []  # it has only been read in another way
        is_kept_already = any(memory.is_replaced_by(each, study) for each in earlier)
        self._on_open(file is not None and not is_kept_already)
        self._offer_to_continue(earlier)
        old.controls.close()
        if old.file and old.file is not file:
            old.file.close()

    def offer_earlier_work(self) -> None:
        try:
            own_files_first = sorted(memory.recall(), key=lambda each: each.kind != "path")
            self._offer_to_continue(own_files_first)
        except ValueError as error:
            self._page.earlier_work.show([Offer(str(error), {})])

    def _offer_to_continue(self, analyses: list[memory.Remembered]) -> None:
        buttons: dict[str, Callable[[], None]] = {}
        for each in analyses[:MOST_OFFERS]:
            buttons.setdefault(f"Continue with {each.name}", partial(self._continue, each))
        text = f"Earlier choices are kept in {memory.FILE}."
        self._page.earlier_work.show([Offer(text, buttons)] if buttons else [])

    def _continue(self, earlier: memory.Remembered) -> None:
        keywords = {**earlier.keywords, earlier.kind: earlier.table}
        rows = as_typed(keywords.pop("leave_out", None))

        def new_study() -> Study:
            study = study_of(None, keywords)
            if study.fingerprint == earlier.fingerprint:
                study.controls.show(replace(study.choices, leave_out=rows))
            return study

        if self._try(earlier.name, new_study):
            return
        has_changed = bool(rows) and self.study.fingerprint != earlier.fingerprint
        text = f"The file has changed, so the rows that you had left out ({rows}) are back in."
        self._page.earlier_work.show([Offer(text, {})] if has_changed else [])
