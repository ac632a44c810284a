"""Each question has the form that docs/writing.md gives, and the numbers in it are right."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pytest

from book.plain_text import plain_text
from book.questions import OPTION, QUESTION, styled
from pca_explainer import labs, load_dataset, pca, shuffle_test
from tests.chapters import NOTEBOOKS, ROOT, lab_in, moved, press, prose
from tools.claims import CITATION, CORE
from tools.figures import questions as pictures


class Question(NamedTuple):
    chapter: int
    cell: str
    text: str  # the whole of it
    choices: list
    replies: list
    rights: list  # the places of the options that are marked right


def questions_in(chapter):
    for cell in NOTEBOOKS[chapter].cells:
        for match in QUESTION.finditer(cell.source):
            options = list(OPTION.finditer(match["body"]))
            yield Question(
                chapter,
                cell.id,
                match[0],
                choices=[option["choice"] for option in options],
                replies=[option["wrapped"] for option in options],
                rights=[i for i, each in enumerate(options) if each["classes"] == "option right"],
            )


QUESTIONS = [question for chapter in range(len(NOTEBOOKS)) for question in questions_in(chapter)]


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda each: f"{each.chapter}-{each.cell}")
def test_three_or_four_options_with_one_right_and_a_reply_to_each(question):
    assert len(set(question.choices)) == question.text.count("<details") in (3, 4)
    (right,) = question.rights
    for i, reply in enumerate(question.replies):
        verdict = "**✓ Yes.** " if i == right else "**✗ Not quite.** "
        assert reply.startswith(verdict)
        assert len(reply.removeprefix(verdict).split()) >= 5


@pytest.mark.parametrize("chapter", range(len(NOTEBOOKS)))
def test_every_question_is_found_and_styled(chapter):
    assert prose(chapter).count('class="question"') == len(list(questions_in(chapter)))
    assert styled(prose(chapter)) == prose(chapter)  # or else run `make notebooks`


@pytest.mark.parametrize("chapter", range(1, len(NOTEBOOKS)))
def test_a_prediction_comes_before_each_lab_and_three_questions_end_the_chapter(chapter):
    cells = NOTEBOOKS[chapter].cells
    asked = Counter(question.cell for question in questions_in(chapter))
    for before, cell in pairwise(cells):
        if "lab" in cell.metadata.get("tags", []):
            assert before.id == cell.id.replace("lab-", "predict-")
            assert asked[before.id] == 1
    (review,) = (cell for cell in cells if "## Three questions to finish" in cell.source)
    assert asked[review.id] == 3
    assert not any(cell.cell_type == "code" for cell in cells[cells.index(review) :])


def test_eight_core_proofs_ask_for_a_step():
    cells = {cell.id: cell for notebook in NOTEBOOKS for cell in notebook.cells}
    claims = {each.cell for each in QUESTIONS if each.cell.startswith("claim-")}
    assert len([claim for claim in claims if f"** {CORE} " in cells[claim].source]) >= 8


def test_neither_its_place_nor_its_length_gives_the_right_option_away():
    """A guess is right a third of the time. No rule of thumb may do much better."""
    wins = Counter()
    for question in QUESTIONS:
        (right,) = question.rights
        lengths = [len(plain_text(choice)) for choice in question.choices]
        wins[f"option {right + 1}"] += 1
        for rule, length in [("shortest", min(lengths)), ("longest", max(lengths))]:
            wins[rule] += (lengths[right] == length) / lengths.count(length)
    assert max(wins.values()) < 0.45 * len(QUESTIONS), wins


def test_the_question_in_the_manual_is_styled_as_typed():
    manual = (ROOT / "docs/writing.md").read_text(encoding="utf-8")
    typed = re.search(r"```markdown\n(.*?)```", manual, re.DOTALL)[1]
    once = styled(typed)
    assert re.findall(r"<b>(.)\.</b>", once) == ["A", "B", "C"]
    assert (once.count("✓ Yes."), once.count("✗ Not quite.")) == (1, 2)
    assert styled(once) == once


def asking(words):
    (question,) = (each for each in QUESTIONS if words in each.text)
    return question


def right_choice(words):
    """Of the one question that has these words."""
    question = asking(words)
    return question.choices[question.rights[0]]


def reply_to(words, choice):
    question = asking(words)
    return CITATION.sub("", question.replies[question.choices.index(choice)])


def test_the_average_of_two_marks():
    C = np.array([[100, 60], [60, 100]])
    half = np.array([0.5, 0.5])
    assert right_choice("Two exam marks") == f"{half @ C @ half:g}"
    assert f"a quarter of {C.sum()}" in reply_to("Two exam marks", "80")
    assert "once" in reply_to("Two exam marks", f"{half @ np.triu(C) @ half:g}")
    assert "halves" in reply_to("Two exam marks", f"{C.sum() / 2:g}")


def test_halfway_between_two_eigenvectors():
    C = np.diag([9, 1])
    words = "points halfway between"
    variances = {length: (a := np.full(2, length)) @ C @ a for length in (0.5**0.5, 0.5, 1)}
    assert right_choice(words) == f"{variances[0.5**0.5]:g}"
    assert "too short" in reply_to(words, f"{variances[0.5]:g}")
    assert "longer than 1" in reply_to(words, f"{variances[1]:g}")
    assert "deviations" in reply_to(words, f"{np.sqrt(C.diagonal()).mean() ** 2:g}")


def test_the_sums_in_the_closing_questions():
    assert right_choice("Three body measurements") == str(50 + 30 + 20 - 80 - 15)
    assert "square root" in reply_to("Three body measurements", f"About {5**0.5:.1f}")
    assert right_choice("the eigenvalues 6, 3, 0.6 and 0.4") == f"{0.6 + 0.4:g}"
    assert right_choice("ten variables have one cause") == f"A variance of {9 * 2}"
    assert f"within {2 * 0.0001**0.5:g} of 7" in right_choice("last factor has a mean of 7")
    assert f"make {2.9 + 1.2 + 0.3 + 0.1:g}" in asking("2.9, 1.2, 0.3 and 0.1").text


def test_the_closing_questions_about_a_table():
    rng = np.random.default_rng(0)
    genes = pca(rng.normal(size=(20, 500)))
    assert f"has {500 - genes.rank} zero" in asking("20 patients and 500 genes").text

    start, duration = rng.uniform(0, 100, (2, 200))
    last = pca(np.column_stack([start, start + duration, duration])).eigenvectors[-1]
    direction = "({:.0f}, {:.0f}, {:.0f})".format(*last / last[0])
    assert direction in right_choice("200 journeys")

    question = asking("40 rows and 20 z-scored columns")
    firsts = [pca(rng.normal(size=(40, 20)), z_scores=True).eigenvalues[0] for _ in range(200)]
    assert np.mean(np.greater(firsts, 2.4)) > 0.5
    assert f"about {(1 + 0.5**0.5) ** 2:.1f}" in question.text


def test_the_predictions_of_part_one():
    found = labs.dependence().panels[2].text
    assert found.startswith("bill ≈ 0.48 × tea") and asking("finds 0.48 for tea")

    lab = lab_in(5, "beat_the_first_factor")
    variance = moved(lab, **dict.fromkeys(lab.controls, 0.5))[0].marks[-1].x
    assert right_choice("Give all four the same weight") == f"About {variance:.1f}"

    C = np.cov(load_dataset("usarrests").select("Rape", "Murder").values.T)
    turned = np.linalg.eigh(C).eigenvectors.sum(axis=1) / np.sqrt(2)
    assert turned @ C @ turned == pytest.approx(np.trace(C) / 2)
    assert right_choice("turn it by 45°") == "Exactly half"

    assert pca(load_dataset("digits")).variance_share[:10].sum() == pytest.approx(0.75, abs=0.02)
    assert right_choice("10 of the 64 factors") == "About three quarters"

    lab = labs.units()
    assert asking(f"raw first factor, {lab.panels[0].values[0]:.2f}")
    press(lab, "metres")
    assert lab.panels[0].values[0] < 0.2
    assert right_choice("its weight be in metres") == "Much smaller"


def test_the_predictions_of_part_two():
    assert pca(load_dataset("penguins").complete()).variance_share[0] > 0.999
    assert right_choice("four measurements of penguins") == "Very nearly all"

    assert shuffle_test(load_dataset("abilities")).keep == 3
    assert moved(labs.shuffle(), rows=20)[1].values[0] < 3
    assert right_choice("only 20 of the children") == "Fewer than three"

    cloud = np.random.default_rng(0).normal(size=(42, 2)) * [1, 0.3]
    cloud /= cloud[:, 0].std(ddof=1)
    across = [abs(pca(np.vstack([cloud, [0, far]])).eigenvectors[0, 1]) for far in (5, 7)]
    assert across[0] < 0.2 and across[1] > 0.8
    assert right_choice("You drag the star away") == "About 7"

    assert asking(f"keeps about {6 / np.pi**2:.0%} of the variance")
    assert "F₁ keeps 2.9%" in repr(labs.random_walks().at(steps=True))
    assert right_choice("analyse each day's *step*") == "Only a few percent"


def test_the_questions_about_a_picture():
    assert len([each for each in QUESTIONS if each.cell.startswith("picture-")]) >= 8
    assert not (pictures.WITH_A_SUM @ [1, 1, -1]).any()

    blocks = np.linalg.eigvalsh(pictures.THREE_BLOCKS)
    assert np.allclose(blocks, [0.1] * 3 + [1.9] * 3) and asking("Three factors keep 95%")
    assert asking(f"keep 12 out of {pictures.FLOOR.sum():.0f}")

    test = shuffle_test(pictures.SMALL_SAMPLE)
    assert (test.eigenvalues < test.threshold).all() and (test.eigenvalues > 1).sum() == 6

    crime, bikes = load_dataset("usarrests"), load_dataset("bikes")
    assert asking(f"Its weight is {pca(crime).eigenvectors[0, 1]:.3f}")
    murders = dict(zip(crime.labels["State"], crime.values[:, 0], strict=True))
    assert asking(f"is {murders['Georgia']}, and Alaska's is {murders['Alaska']}")
    r = np.corrcoef(bikes.select("wind", "humidity").values.T)[0, 1]
    assert asking(f"only −{-r:.2f}")
    shown = (pca(bikes, z_scores=True).loadings().iloc[:, :2] ** 2).sum(axis=1)
    assert asking(f"{shown['wind']:.0%} of the wind's variance, and {shown['humidity']:.0%} of")
