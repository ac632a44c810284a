"""Chapter 12: the notebook's solutions, other right methods, and each usual mistake."""

import re

import numpy as np
import pytest

from pca_explainer import check
from tests.chapters import code, prose

NAMES = {"12a": "fit", "12b": "to_factors", "12c": "from_factors", "12d": "first_eigenvector"}
SOLUTIONS = dict(
    zip(
        NAMES, re.findall(r"Solution</summary>.*?```python\n(.*?)```", prose(12), re.S), strict=True
    )
)
SVD = "_, s, P = np.linalg.svd((D - mean) / scale, full_matrices=False)"
RETURN = "s**2 / (len(D) - 1), P"
EIGH = "w, V = np.linalg.eigh(np.cov(((D - mean) / scale).T))"
START = "np.random.default_rng(0).standard_normal(len(C))"


def edited(exercise, changes):
    source, names = SOLUTIONS[exercise], {"np": np}
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    exec(source, names)
    return check(exercise, names[NAMES[exercise]])


def test_the_chapter_before_and_after_its_solutions(capsys):
    names = {}
    with np.printoptions():
        for cell in code(12):
            exec(cell.source, names)
        assert "Finish 12a" in capsys.readouterr().out
        for exercise, name in NAMES.items():
            assert "Not tried yet" in str(check(exercise, names[name]))
            exec(SOLUTIONS[exercise], names)
            assert check(exercise, names[name])
        exec(code(12)[-1].source, names)
    assert "loss: 0.530   dropped eigenvalues: 0.530" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("exercise", "changes"),
    [
        ("12a", {SVD: EIGH, RETURN: "w[::-1], V.T[::-1]"}),
        ("12a", {RETURN: "list(s**2 / (len(D) - 1)), -P"}),
        ("12a", {"full_matrices=False": "full_matrices=True"}),
        ("12a", {"np.ones(len(mean))": "1"}),
        ("12a", {"D.mean(axis=0)": "D.mean(axis=0, keepdims=True)", "len(mean)": "D.shape[1]"}),
        ("12b", {"(rows - mean) / scale @ P[:keep].T": "(P @ ((rows - mean) / scale).T)[:keep].T"}),
        ("12c", {"P[: F.shape[1]]": "np.linalg.pinv(P[: F.shape[1]]).T"}),
        *(
            ("12d", {START: start, "range(100)": "range(50)"})
            for start in ["np.ones(len(C))", "np.eye(len(C))[0]", "np.eye(len(C))[-1]", "C[0]"]
        ),
        ("12d", {"return a": "return -a[:, None]"}),
    ],
)
def test_any_right_method_passes(exercise, changes):
    assert (verdict := edited(exercise, changes)), verdict


@pytest.mark.parametrize(
    ("exercise", "changes", "message"),
    [
        ("12a", {"(len(D) - 1)": "len(D)"}, "eigenvalues are too small. This divides by n"),
        ("12a", {"ddof=1": "ddof=0"}, "scale is too small. This divides by n"),
        ("12a", {SVD: EIGH, RETURN: "w, V.T"}, "ascending"),
        ("12a", {SVD: EIGH, RETURN: "np.roll(w, 1), np.roll(V.T, 1, axis=0)"}, "not sorted"),
        ("12a", {SVD: EIGH, RETURN: "w[::-1], V.T"}, "not in the eigenvalues' order"),
        ("12a", {SVD: EIGH, RETURN: "w[::-1], V[:, ::-1]"}, "transposed"),
        ("12a", {SVD: EIGH, RETURN: "w[::-1], V[::-1]"}, "transposed"),
        ("12a", {SVD: EIGH.replace(".T", ""), RETURN: "w[::-1], V"}, "np.cov needs Z.T"),
        ("12a", {RETURN: "P, s**2 / (len(D) - 1)"}, "in this order"),
        ("12a", {"(D - mean) / scale": "D / scale"}, "not centred"),
        ("12a", {"(D - mean) / scale": "D - mean"}, "not applied"),
        ("12a", {"s**2": "s"}, "not squared"),
        (
            "12a",
            {"np.where(deviation > 0, deviation, 1)": "deviation"},
            "Division by zero.+constant",
        ),
        ("12a", {"deviation, 1)": "deviation, 1e-9)"}, "keep scale 1"),
        (
            "12a",
            {
                SVD: "G = D.T @ D - len(D) * np.outer(mean, mean)\n"
                "    w, V = np.linalg.eigh(G / np.outer(scale, scale) / (len(D) - 1))",
                RETURN: "w[::-1], V.T[::-1]",
            },
            "lost their digits.+far from the origin",
        ),
        ("12a", {SVD: f"{SVD}; D -= mean"}, "changed the caller's D"),
        ("12a", {"return mean, scale,": "return"}, "four things"),
        ("12b", {"rows - mean": "rows - rows.mean(axis=0)"}, "own mean"),
        ("12b", {" / scale": ""}, "not divide by scale"),
        ("12b", {"(rows - mean)": "rows"}, "not centred"),
        ("12b", {"P[:keep].T": "P[:, :keep]"}, "columns, not its rows"),
        ("12b", {"P[:keep]": "P"}, "every factor"),
        ("12b", {"return (": "return np.transpose((", ".T": ".T)"}, "transposed"),
        ("12b", {"return (": "return np.squeeze((", ".T": ".T)"}, "should have shape"),
        ("12c", {"mean + ": ""}, "not restored"),
        ("12c", {" * scale": ""}, "not multiply by scale"),
        ("12c", {" * scale": " / scale"}, "divides by scale"),
        ("12c", {"P[: F.shape[1]]": "P"}, "raised ValueError.+as many rows of P"),
        ("12c", {"return ": ""}, "return statement"),
        ("12d", {"a / np.linalg.norm(a)": "a / abs(a).max()"}, "length is .+ not 1"),
        ("12d", {"range(100)": "range(8)"}, "Too few steps"),
        ("12d", {"C @ a": "np.linalg.solve(C, a)"}, "not the one with the largest"),
        ("12d", {START: "np.zeros(len(C))"}, "NaN.+all zeros"),
    ],
)
def test_each_mistake_is_named(exercise, changes, message):
    verdict = edited(exercise, changes)
    assert not verdict and re.search(message, str(verdict), re.S), verdict


def test_an_exception_comes_with_an_input_that_reproduces_it():
    def fit(D, z_scores):
        if len(D) < D.shape[1]:
            raise KeyError("wide")
        return right["fit"](D, z_scores)

    exec(SOLUTIONS["12a"], right := {"np": np})
    said, _, given = str(check("12a", fit)).partition("The input was a wide table:\n")
    assert said.endswith("It raised KeyError: 'wide'.\n")
    exec(re.sub(r"(?m)^ +", "", given), names := {"np": np})
    with pytest.raises(KeyError):
        fit(names["D"], names["z_scores"])


def test_a_result_in_place_of_the_function():
    assert "the function itself" in str(check("12d", np.ones(3)))


@pytest.mark.parametrize(
    ("exercise", "changes", "untrue"),
    [
        ("12a", {RETURN: "None, None"}, "NaN|infinity"),
        ("12a", {f"mean, scale, {RETURN}": f"{RETURN}, mean, scale"}, "axis=0"),
        ("12a", {RETURN: "np.diag(s**2 / (len(D) - 1)), P"}, "this order"),
        ("12d", {"return a": "return np.roll(a, 1)"}, "Too few steps"),
        ("12d", {"return a": "return abs(a)"}, "Too few steps"),
    ],
)
def test_a_hint_is_true_of_the_answer_that_gets_it(exercise, changes, untrue):
    verdict = edited(exercise, changes)
    assert not verdict
    assert not re.search(untrue, str(verdict)), verdict


def test_a_loop_that_never_ends_gets_a_verdict_with_its_input(monkeypatch):
    def first_eigenvector(C):
        a = np.ones(len(C)) / np.sqrt(len(C))
        while np.linalg.norm(C @ a - (a @ C @ a) * a) > 1e-12:
            a = C @ a / np.linalg.norm(C @ a)
        return a

    monkeypatch.setattr("pca_explainer.exercises.trials.MOST_SECONDS", 1)
    said = str(check("12d", first_eigenvector))
    assert "still running" in said
    assert "large entries:\n  C = np.array([[6000000.0" in said


def test_an_endless_loop_on_one_line_gets_a_verdict(monkeypatch):
    monkeypatch.setattr("pca_explainer.exercises.trials.MOST_SECONDS", 0.2)
    names = {}
    exec("def first_eigenvector(C):\n    while True: pass", names)
    assert "Not yet" in check("12d", names["first_eigenvector"]).message
