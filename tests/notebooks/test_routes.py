"""The three ways through the course: the start page, the core, and everything."""

import re
from contextlib import redirect_stdout
from io import StringIO
from itertools import takewhile

import numpy as np
import pytest

from tests.chapters import NOTEBOOKS, PATHS, code, core_cells, lab_in, prose
from tools.claims import BULLET, CITATION, CORE, claims_in

CLAIMS = claims_in(PATHS)
CORE_CLAIMS = {number for number, claim in CLAIMS.items() if claim.sentence.startswith(CORE)}
CORE_CHAPTERS = [1, 2, 3, 4, 5, 6, 7, 9]
CELLS = {cell.id: cell for notebook in NOTEBOOKS[1:] for cell in notebook.cells}
STORY = list(takewhile(lambda cell: cell.id != "routes", NOTEBOOKS[0].cells))
INNERMOST_REVEAL = re.compile(
    r"(?s)<details[^>]*>(<summary.*?</summary>)(?:(?!<details).)*?</details>"
)


def proof_of(number):
    """A claim's sentence and its proof, without the lines that lead into it."""
    source = CELLS[f"claim-{number.replace('.', '-')}"].source
    return source[BULLET.search(source).start() :]


def with_reveals_closed(cells):
    text = " ".join(cell.source for cell in cells if cell.cell_type == "markdown")
    while INNERMOST_REVEAL.search(text):
        text = INNERMOST_REVEAL.sub(r"\1", text)
    return re.sub(r"<[^>]+>|\]\([^)]+\)", " ", re.sub(r"\$\$?[^$]+\$\$?", "formula", text))


def test_the_start_page_opens_on_its_question_and_the_dials():
    title, _, lab, *_ = NOTEBOOKS[0].cells
    assert "?*" in title.source and lab.id == "lab-dials"
    assert len(lab_in(0, "dials").controls) == 3


def test_the_story_is_short_proves_each_step_and_cites_only_the_core():
    text = "".join(cell.source for cell in STORY)
    assert text.count("<summary>Show the proof") == 5
    assert {"1.2", "2.7", "3.2", "3.3", "4.2", "5.3"} <= set(CITATION.findall(text)) <= CORE_CLAIMS
    assert len(with_reveals_closed(STORY).split()) < 1000


@pytest.mark.parametrize(
    "word",
    ["variance", "covariance matrix", "shadow", "factor", "uncorrelated", "noise", "relation"],
)
def test_the_story_explains_a_word_in_the_cell_that_first_uses_it(word):
    first = next(cell for cell in STORY if re.search(rf"\b{word}", with_reveals_closed([cell])))
    assert f"*{word}*" in first.source


@pytest.mark.parametrize("number", sorted(CORE_CLAIMS))
def test_a_core_proof_rests_only_on_the_core(number):
    proof = proof_of(number).rpartition("</details>")[0]
    assert set(CITATION.findall(proof)) <= CORE_CLAIMS


@pytest.mark.parametrize("chapter", CORE_CHAPTERS)
def test_a_chapters_core_runs_alone_and_prints_what_is_stored(chapter):
    names = {}
    with np.printoptions():
        for cell in (cell for cell in core_cells(chapter) if cell.cell_type == "code"):
            with redirect_stdout(StringIO()) as printed:
                exec(cell.source, names)
            assert printed.getvalue() == "".join(x.get("text", "") for x in cell.outputs), cell.id


@pytest.mark.parametrize("number", ["4.2", "4.5", "4.6", "5.1", "5.3", "9.2"])
def test_the_later_proofs_use_the_mix_of_eigenvalues(number):
    assert "2.6" in CITATION.findall(proof_of(number))


def test_the_start_page_names_the_chapters_that_have_core_claims():
    assert {int(number.split(".")[0]) for number in CORE_CLAIMS} == set(CORE_CHAPTERS)
    assert "In chapters 1 to 7 and 9" in prose(0)


def test_the_stated_times_are_ranges_that_add_up():
    def ranges(pattern, unit=1):
        openings = " ".join(notebook.cells[0].source for notebook in NOTEBOOKS[1:])
        return unit * np.array(re.findall(pattern, openings), int)

    story = np.array([30, 45])
    whole = [*ranges(r"Allow (\d+) to (\d+) minutes"), *ranges(r"Allow (\d+) to (\d+) hours", 60)]
    core = ranges(r"or (\d+) to (\d+) for the core")
    assert (len(whole), len(core)) == (len(PATHS) - 1, len(CORE_CHAPTERS))
    for chapters in (whole, core):
        hours = (story + np.sum(chapters, axis=0)) / 60
        assert "{:.0f} to {:.0f} hours".format(*hours) in prose(0)


@pytest.mark.parametrize("chapter", range(len(PATHS)))
def test_no_slider_in_a_chapter_is_named_after_a_crime(chapter):
    for cell in code(chapter, "lab"):
        if cell.id != "lab-explore":
            assert not {"Murder", "Rape"} & set(lab_in(chapter, cell.id[4:]).controls)
