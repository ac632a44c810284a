"""The problems for pen and paper: each core chapter has two, and their arithmetic is right."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pca_explainer import pca
from tests.chapters import NOTEBOOKS, core_cells

PROBLEMS = {cell.id: cell.source for notebook in NOTEBOOKS for cell in notebook.cells}
C = np.array([[5, 2], [2, 2]])  # which several problems share
V1 = np.array([2, 1]) / np.sqrt(5)


def matrix(values):
    rows = [" & ".join(f"{x:g}" for x in row) for row in np.round(values, 9) + 0]
    return r"\begin{pmatrix} " + r" \\ ".join(rows) + r" \end{pmatrix}"


def pair(values):
    return "({:g}, {:g})".format(*values)


@pytest.mark.parametrize("chapter", [1, 2, 3, 4, 5, 6, 7, 9])
def test_two_problems_with_solutions_outside_the_core(chapter):
    for number in (1, 2):
        assert "<summary>Worked solution" in PROBLEMS[f"problem-{chapter}-{number}"]
    assert not any("problem" in cell.metadata.get("tags", []) for cell in core_cells(chapter))


def test_the_worked_solutions():
    two_rows = np.array([[9, 11], [11, 9]])
    with_sum = np.array([[1, 0], [0, 1], [1, 1]])
    A = np.array([1, 2, 2])
    blocks = 0.8 * np.kron(np.eye(3), np.ones((4, 4))) + 0.2 * np.eye(12)
    for problem, worked_out in [
        ("1-1", matrix(np.cov([1, 2, 3], [2, 2, 5]))),
        ("2-1", "they are {1:g} and {0:g}".format(*np.linalg.eigvalsh(C))),
        ("2-2", f"eigenvalue −{-np.linalg.eigvalsh([[1, 2], [2, 1]])[0]:g}"),
        ("3-2", pair(V1 @ [3, 4] * V1)),
        ("4-1", matrix(with_sum @ np.diag([1, 4]) @ with_sum.T)),
        ("4-2", f"X_2 = {20 + (12 - 10) * 6 / 4:g}"),
        ("5-1", pair([10, 20] + V1 @ [3, 4] * V1)),
        *(("5-2", f"= {100 * share:.0f}\\%") for share in 6 * V1**2 / C.diagonal()),
        ("6-1", matrix(C * np.outer([2, 5], [2, 5]))),
        ("7-1", matrix(two_rows.T @ two_rows)),
        ("7-1", f"the variance is {pca(two_rows).eigenvalues[0]:g}"),
        ("9-1", "{2:g}, {1:g} and {0:g}".format(*np.linalg.eigvalsh(np.outer(A, A) + np.eye(3)))),
        ("9-2", f"or {np.linalg.eigvalsh(blocks)[-3:].sum() / 12:.0%}"),
    ]:
        assert worked_out in PROBLEMS[f"problem-{problem}"], problem
    assert_allclose(C @ V1, 6 * V1)
