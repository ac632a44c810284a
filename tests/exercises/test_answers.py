import re
from contextlib import redirect_stdout
from io import StringIO

import numpy as np
import pytest

from pca_explainer import check, load_dataset
from pca_explainer.exercises.answers import EXERCISES
from tests.chapters import code, prose


def worked(exercise):
    """Run the chapter, then the exercise with the notebook's own solution."""
    chapter, which = int(exercise[:-1]), "ab".index(exercise[-1])
    solution = re.findall(r"Solution</summary>.*?```python\n(.*?)```", prose(chapter), re.S)[which]
    names = {}
    with redirect_stdout(StringIO()), np.printoptions():
        for cell in [*code(chapter, "setup", "check"), code(chapter, "exercise")[which]]:
            exec(cell.source, names)
        exec(solution, names)
        answer = names["answer"]
        for cell in code(chapter, "check"):  # a reader may go back to these afterwards
            exec(cell.source, names)
    return np.asarray(answer)


@pytest.mark.parametrize("exercise", EXERCISES)
def test_the_worked_solution_is_right_and_other_things_get_a_hint(exercise):
    answer = worked(exercise)
    assert check(exercise, answer) and check(exercise, answer.tolist())
    assert check(exercise, answer.round(3))
    assert not check(exercise, answer + 0.5 + np.arange(answer.size).reshape(answer.shape))
    assert not check(exercise, answer * 0)
    assert "Not tried yet" in str(check(exercise, ...))
    assert "is None" in str(check(exercise, answer.ravel().copy().sort()))
    assert "a function, not its result" in str(check(exercise, answer.mean))
    for any_answer in (..., None, answer, answer * 0, "text"):
        assert exercise in str(check(exercise, any_answer))
    for odd in (
        "text",
        {"a": 1},
        [[1], [2, 3]],
        np.ones((7, 9)),
        [],
        np.linalg.eigh(np.eye(4)),
    ):
        assert "should be" in str(check(exercise, odd))
    assert "NaN" in str(check(exercise, answer * np.nan))


D, LONDON = load_dataset("usarrests").values, load_dataset("london_1849").values
MEAN, C, C_FEET = D.mean(axis=0), np.cov(D.T), np.cov(LONDON.T)
CENTRED, G = D - MEAN, D.T @ D / 49
VALUES, V = np.linalg.eigh(C)
P, SIGNS, A = V.T[::-1], np.array([1, -1, -1, 1]), np.array([2, 0, -1, 1])
S = np.array([0.3048, 1, 1, 1, 1])
TIED = np.linalg.eigh(np.ones((3, 3)) + 2 * np.eye(3)).eigenvectors
ROWS = [[3, 1, 4, 7], [1, 5, 9, -1], [2, 6, 5, 0], [3, 5, 8, 3], [9, 7, 9, 13]]
ONE = np.linalg.eigh(np.cov(np.transpose(ROWS))).eigenvectors
BIKES = load_dataset("bikes").values.T
TWO = np.linalg.eigh(np.cov([*BIKES[[0, 3, 4, 5]], BIKES[4] - BIKES[3]])).eigenvectors
DIGITS = np.linalg.eigvalsh(np.cov(load_dataset("digits").values.T)).clip(0)
RESPONSES = np.array([[1, 0], [1, 1], [1, -1], [1, 0]])
CLEAN = RESPONSES @ RESPONSES.T
SPREAD = (np.linalg.eigvalsh(np.corrcoef(load_dataset("abilities").values.T)) - 1) ** 2
Z = CENTRED / D.std(axis=0, ddof=1)
SCORES = Z @ np.linalg.eigh(np.cov(Z.T)).eigenvectors  # smallest first
MEATS = load_dataset("meats")


def explained(table):
    """R² by an actual regression."""
    F = np.linalg.svd(table - table.mean(axis=0), full_matrices=False).U[:, :4]
    protein = MEATS.labels["protein"].astype(float)
    return (F @ np.linalg.lstsq(F, protein, rcond=None)[0]).var() / protein.var()


def needed(sizes):
    return (sizes.cumsum() < 0.9 * sizes.sum()).sum() + 1


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("2b", TIED.T),
        ("2b", np.array([[0, 0, -1], [0.6, 0.8, 0], [-0.8, 0.6, 0]]) @ TIED.T),
        ("3a", P * SIGNS[:, None]),
        ("9b", [-0.85, 0.51, -0.17]),
        ("10b", 10_000),
        ("11a", (SCORES[:, :3] ** 2).sum(axis=1)),
        ("11b", explained(MEATS.values)),
        ("3b", CENTRED @ P.T * SIGNS),
        ("4a", [2000, -1000, 0, -1000]),
        ("4a", ONE[:, :1] * 1e-8),
        ("4b", [[0, 1, 1, -1, 0], [0, -1, 1, 0, -1]]),
        ("4b", [[3, 1], [1, -7]] @ TWO.T[:2]),
        ("2a", np.linalg.eigvals(C + 0j)[np.argsort(-np.linalg.eigvals(C + 0j).real)]),
    ],
)
def test_other_right_answers(exercise, answer):
    assert check(exercise, answer).correct


@pytest.mark.parametrize(
    ("exercise", "answer", "message"),
    [
        ("1a", np.cov(D.T, ddof=0), "divides by n"),
        ("1a", CENTRED.T @ CENTRED, "These are sums"),
        ("1a", G, "not centred"),
        ("1a", np.cov(D), r"has shape \(50, 50\)"),
        ("1b", (D @ A).var(), "divides by n"),
        ("1b", (D @ A).std(ddof=1), "standard deviation"),
        ("1b", A**2 @ C.diagonal(), "variances alone"),
        ("1b", A @ np.triu(C) @ A, "counts twice"),
        ("2a", VALUES, "ascending"),
        ("2a", VALUES[[3, 1, 2, 0]], "not sorted"),
        ("2a", VALUES[::-1] * 49 / 50, "divides by n"),
        ("2a", VALUES[::-1] * 1j, "complex"),
        ("2b", TIED, "Your columns are eigenvectors"),
        ("2b", [[1, 1, 1], [1, -1, 0], [1, 1, -2]], "unit length"),
        ("2b", [[1, 1, 1], [1, -1, 0], [1, 0, -1]] / np.sqrt([[3], [2], [2]]), "not orthogonal"),
        ("2b", np.eye(3), "not an eigenvector"),
        ("3a", V.T, "ascending"),
        ("3a", P[[0, 2, 1, 3]], "rows are right, but not in order"),
        ("3b", D @ P[[1, 0, 2, 3]].T, "factors are right, but not in the order"),
        ("3a", P[[0, 2, 1, 3]].T, "transposed"),
        ("2a", np.linalg.eigh(C), "parts: eigenvalues, eigenvectors"),
        ("3a", V, "transposed"),
        ("3a", V[::-1], "transposed"),
        ("3a", P.T * SIGNS, "transposed"),
        ("3b", D @ V, "ascending"),
        ("3b", D @ (P * SIGNS[:, None]), "transposed"),
        ("3b", P @ D.T, "swapped"),
        ("4a", ONE[:, -1], "most variance"),
        ("4a", ONE[0], "are its columns"),
        ("4a", ONE[:, 1], "λ is not zero"),
        ("4b", TWO.T[-2:], "most variance"),
        ("4b", TWO[:2], "are its columns"),
        ("4b", [[0, 0.58, 0.58, -0.58, 0], [0, 0.577, 0.577, -0.578, 0]], "same relation"),
        ("4b", [TWO[:, 0].round(2), -TWO[:, 0].round(4)], "same relation"),
        ("4b", [[0, 1, 1, -1, 0], [0, -2, -2, 2, 0]], "same relation"),
        ("4b", [[0, 1, 1, -1, 0], [0, 1, 1, 1, 0]], "not a relation"),
        ("5a", 20, "stops just short"),
        ("5a", needed(DIGITS), "from the smallest"),
        ("5a", needed(np.sqrt(DIGITS[::-1])), "standard deviations"),
        ("5b", CENTRED @ P[:2].T @ P[:2], "not restored"),
        ("5b", D @ P[:2].T @ P[:2], "not centred"),
        ("5b", MEAN + CENTRED @ V[:, :2] @ V[:, :2].T, "two smallest"),
        ("5b", MEAN + CENTRED @ P[:, :2] @ P[:, :2].T, "transposed"),
        ("5b", D, "the table itself"),
        ("6a", C_FEET * np.minimum.outer(S, S), "s where s²"),
        ("6a", C_FEET * (1 + np.diag(S**2 - 1)), "elevation change too"),
        ("6a", C_FEET * S, "row and the column"),
        ("6a", C_FEET / np.outer(S, S), "wrong way"),
        ("6b", (LONDON - LONDON.mean(0)) / LONDON.std(0), "divides by n"),
        ("6b", (LONDON - LONDON.mean(0)) / LONDON.var(0, ddof=1), "variance s²"),
        ("6b", LONDON / LONDON.std(0, ddof=1), "not centred"),
        ("7a", G - np.outer(MEAN, MEAN), "n against n − 1"),
        ("7a", G + 50 / 49 * np.outer(MEAN, MEAN), "added"),
        ("7a", G - 50 / 49 * MEAN @ MEAN, "np.outer"),
        ("7b", np.linalg.svd(CENTRED).S / 49, "not squared"),
        ("7b", np.linalg.svd(CENTRED).S ** 2, "sums of squares"),
        ("7b", np.linalg.svd(CENTRED).S ** 2 / 50, "divides by n"),
        ("7b", np.linalg.svd(D).S ** 2 / 49, "not centred"),
        ("9a", np.linalg.eigvalsh(CLEAN) + 0.25, "ascending"),
        ("9a", np.linalg.eigvalsh(CLEAN)[::-1], "without the noise"),
        ("9a", np.linalg.eigvalsh(CLEAN)[::-1] + 0.5, "adds σ\\."),
        ("9a", np.linalg.eigvalsh(CLEAN + 0.25)[::-1], "every entry"),
        ("9b", [1, 0, -1], "one cause"),
        ("9b", [1, 2, 1], "neither"),
        ("10a", SPREAD.mean(), "the mean itself"),
        ("10a", SPREAD.sum() * 300 / 8, "the sum"),
        ("10a", SPREAD.mean() * 301 / 9, "N/n"),
        ("10b", 0.01, "That is γ"),
        ("10b", 1000, "takes √γ"),
        ("10b", 2268, "leaves out the square"),
        ("11a", np.linalg.norm(SCORES[:, :3], axis=1), "distance squared"),
        ("11a", (SCORES[:, 1:] ** 2).sum(axis=1), "ascending"),
        ("11a", (SCORES[:, :2] ** 2).sum(axis=1), "two factors"),
        ("11a", SCORES[:, 3] ** 2 / SCORES[:, 3].var(ddof=1), "T²"),
        ("11a", (Z**2).sum(axis=1), "all of"),
        ("11b", 100 * explained(MEATS.values), "percentage"),
        ("11b", explained(MEATS.values) ** 0.5, "Square it"),
        ("11b", 0.9999, "spectra's variance"),
    ],
)
def test_each_mistake_is_named(exercise, answer, message):
    verdict = check(exercise, answer)
    assert not verdict and re.search(message, str(verdict)), verdict
    assert exercise in ("3a", "3b", "5b") or not re.search(r"\bP\b", str(verdict))


def test_an_unknown_exercise():
    with pytest.raises(ValueError, match="no exercise '9z'"):
        check("9z", 1)


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("9b", [5.1, -3, 1]),
        ("9b", [11, -6.5, 2.2]),
        ("4a", [2.01, -1, 0, -1]),
        ("4b", [[0, 1, 1, -1.01, 0], [0, -1, 1, 0, -1]]),
    ],
)
def test_a_relation_that_only_nearly_holds_is_refused(exercise, answer):
    assert not check(exercise, answer)


def test_a_right_method_that_int_cuts_short_is_told_so():
    assert "use round()" in str(check("10b", int(100 / (np.sqrt(1.21) - 1) ** 2)))


@pytest.mark.parametrize(
    ("gap", "named", "not_named"),
    [
        (None, "None", "NaN|infinity"),
        (..., r"\.\.\.", "NaN|infinity|None"),
        (np.nan, "NaN", "infinity"),
        (np.inf, "infinity", "NaN"),
    ],
)
def test_a_gap_in_an_answer_is_called_what_it_is(gap, named, not_named):
    said = str(check("4a", [2, -1, gap, gap]))
    assert re.search(named, said)
    assert not re.search(not_named, said)


@pytest.mark.parametrize("name", ["1b", "5a", "10a", "10b", "11b"])
@pytest.mark.parametrize("number", [22, 5, -1, 0.123, 777])
def test_a_wrong_single_number_gets_a_first_step(name, number):
    message = check(name, number).message
    assert "Start " in message and "shape" not in message
