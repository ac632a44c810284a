"""Joins a study to its page, follows the reader's choices, and saves results."""

from html import escape
from pathlib import Path
from typing import Any

from ...live.controls import button, checked_value, menu
from ..reading.errors import Undecided, problem_in
from . import memory, saving
from .choices import Choices
from .keywords import choices_from, with_answer
from .lines import Offer, offers_of_answers
from .opening import Opener, study_of
from .page import Page
from .study import Study

SAVES = ("factors", "loadings", "table", "methods", "biplot", "figure")
INTERRUPTED = "The analysis was stopped. Change any choice to start it again."


class Workbench:
    """data, start: as for `explore`."""

    def __init__(self, data: Any, start: dict[str, Any]) -> None:
        is_bare = data is None and not start
        figure_format = start.pop("format", "png")
        study = study_of(data, start)
        self.format = menu("figures as", ["png", "svg", "pdf"], 190)
        self.format.value = checked_value("format", self.format, figure_format)

        self.page = Page(self._choose, self._reset)
        saves = [button(f"Save {what}", self._save, what) for what in SAVES]
        self.page.saves.children = [*saves, self.format]
        self.opener = Opener(study, self.page, self._show_study)
        self._show_study()
        if is_bare:
            self.opener.earlier_work.offer_to_continue()
        elif study.file:
            self.opener.earlier_work.show_for(study)

    @property
    def study(self) -> Study:
        return self.opener.study

    def close(self) -> None:
        """Let go of the table. ipywidgets would keep the page, and all that its callbacks hold."""
        self.page.close()
        self.study.close()

    def _show_study(self) -> None:
        self.study.controls.on_change = self._follow_choice
        self.page.show_controls(self.study)
        self._show_results(is_chosen=False)

    def _choose(self, choices: Choices) -> None:
        self.study.controls.show(choices)
        self._follow_choice()

    def _follow_choice(self) -> None:
        self.study.follow_usual_gaps()
        self._show_results(is_chosen=True)

    def _answer(self, key: str, value: Any) -> None:
        study = self.study
        self._choose(choices_from(study.source, with_answer(study.keywords, key, value)))

    def _reset(self) -> None:
        study = self.study
        if study.choices == study.start:
            return
        before = study.kept
        study.reset()
        self._show_results(is_chosen=True)
        if before and study.kept and before.choices != study.kept.choices:
            self.opener.earlier_work.offer_to_undo(before)

    def _show_results(self, is_chosen: bool) -> None:
        """is_chosen: whether the reader has just made a choice, which is then kept."""
        study = self.study
        page = self.page
        page.saved.value = ""
        try:
            if not study.is_ready:
                page.show_progress("Finding the factors…")
            page.show_results(study.results, study.choices)
            if is_chosen:
                study.keep_in(self.opener.memory)
            page.show_methods(study.methods, study.call, self._how_it_is_kept())
            page.problem.show([])
        except Undecided as undecided:
            page.show_no_results(problem_in(undecided))
            page.problem.show(offers_of_answers(undecided.questions, self._answer))
        except Exception as error:  # JupyterLab would swallow it
            self._show_problem(problem_in(error))
        except KeyboardInterrupt:
            self._show_problem(INTERRUPTED)
            raise
        finally:
            page.show_progress("")

    def _show_problem(self, problem: str) -> None:
        self.page.show_no_results(problem)
        self.page.problem.show([Offer(problem, {})])

    def _how_it_is_kept(self) -> str:
        file = self.study.file
        if self.study.is_of_data:
            return "Put your own table in place of data."
        if saving.is_shared():
            return "Others may use this page, so it keeps no upload and no choice."
        if file and not file.path:
            return "The upload could not be kept beside the notebook, so put the file there first."
        if problem := self.opener.memory.problem:
            return f"Copy it, since your choices could not be kept. {problem}"
        kept = f"Your choices are also kept beside the notebook, in {memory.FILE}"
        is_upload = file is not None and Path(file.path).parent == saving.UPLOADS
        return f"{kept}, and your upload in {saving.UPLOADS}." if is_upload else f"{kept}."

    def _save(self, what: str) -> None:
        saved = self.page.saved
        saved.value = f'<progress aria-label="Working"></progress> Saving the {what}…'
        outcome = '<div role="alert">Nothing was saved. It was stopped.</div>'
        try:
            suffix, contents = self.study.saved(what, self.format.value)
            outcome = saving.offer(f"{Path(self.study.source.name).stem}-{what}", suffix, contents)
        except Exception as error:  # JupyterLab would swallow it
            outcome = f'<div role="alert">Nothing was saved. {escape(problem_in(error))}</div>'
        finally:
            saved.value = outcome
