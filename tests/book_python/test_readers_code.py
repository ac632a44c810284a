"""What the book does with a reader's code. A browser runs these same modules."""

import json

import IPython.display
import pytest

import pca_explainer
from book import readers_code, tables
from book.kernel import PageKernel
from book.overflow import WARNING
from book.samples import agree, samples_along_controls, sketch
from pca_explainer.panels import Bars, Plot, Points, Sentence

SETUP = {"id": "setup", "kind": "setup", "source": "import numpy as np\nC = np.ones((2, 2))"}


@pytest.fixture(autouse=True)
def restored(monkeypatch):
    """A page's kernel takes these over."""
    monkeypatch.setattr(IPython.display, "display", IPython.display.display)
    monkeypatch.setattr(pca_explainer, "read_table", pca_explainer.read_table)


def run(source, *edits, kind="check"):
    earlier = [{"id": edit, "kind": kind, "source": "pass", "edited": edit} for edit in edits]
    cells = [SETUP, *earlier, {"id": "last", "kind": "check", "source": source}]
    return json.loads(readers_code.run(json.dumps(cells)))


@pytest.mark.parametrize(
    "edit", ["np.fill_diagonal(C, 0)", "view = C[0]\nview *= 0", "np.divide(C, 2, out=C)"]
)
@pytest.mark.parametrize("kind", ["check", "exercise"])
def test_an_earlier_edit_counts_however_it_changes_a_value(edit, kind):
    assert run("print(C.sum())", edit, kind=kind)["output"] == "2.0\n"


def test_an_earlier_edit_counts_even_if_it_shares_no_name():
    draw = "import random\nprint(random.random())"
    first, second = (run(draw, "import random\nrandom.seed(1)")["output"] for _ in range(2))
    assert first == second


def test_a_later_cell_runs_after_an_edit_that_fails_or_never_ends(monkeypatch):
    monkeypatch.setattr(readers_code, "MOST_SECONDS", 0.2)
    outcome = run("print(x)", "x = 1\n1 / 0", "while True: pass", "x +=")
    assert (outcome["output"], outcome["error"]) == ("1\n", "")
    assert all(x in outcome["note"] for x in ["ZeroDivisionError", "was stopped", "SyntaxError"])


def test_help_and_input_say_why_not():
    assert "leaves out Python's help texts" in run("help(np.cov)")["output"]
    assert "no box for input()" in run("input('n? ')")["error"]


@pytest.mark.parametrize(
    ("source", "is_warned"),
    [
        ("(np.array([52000, 61000], np.int32) ** 2).mean()", True),
        ("x = np.array([300], np.int32)\nx **= 4\nprint(x)", True),
        ("np.arange(1, 20, dtype=np.int32).prod(dtype=np.int32)", True),
        ("np.array([52000.0]) ** 2, 52000**2, np.arange(9, dtype=np.int32) ** 2", False),
    ],
)
def test_integers_that_may_overflow_are_named_where_they_occur(source, is_warned):
    outcome = run(source)
    assert (outcome["note"] == WARNING, outcome["error"]) == (is_warned, "")


def test_watching_for_them_changes_no_code():
    source = """
class Row(list):
    def __init__(self):
        super().__init__([1])
match complex(1, 2):
    case 1 + 2j if (n := len(Row())):
        print(f"{n + 1}")
"""
    assert run(source)["output"] == "2\n"


def test_a_failed_line_loses_only_what_it_sets():
    kernel = PageKernel()
    kernel.run("a", "import no_such_package, math\nx = 1\ny = no_such_package.f()\nz = math.pi")
    kernel.run("b", "w = y")
    assert {"x", "z"} <= kernel.variables.keys() and "w" not in kernel.variables
    assert "it needs no_such_package" in kernel.problems["b"] and kernel.skipped == {"a": 3, "b": 1}


def test_a_page_gets_the_table_that_the_build_read_and_no_other(tmp_path):
    path = tmp_path / "class.csv"
    path.write_text("name;height;mass\nAda;1,62;55\nBo;;81\nCy;1,75;70\n")
    read = tables.record()
    original = pca_explainer.read_table(path, sep=";")
    path.unlink()
    tables.replay(json.dumps(read))
    again = pca_explainer.read_table(path, sep=";")
    assert repr((again, again.values, dict(again.labels), again.notes)) == repr(
        (original, original.values, dict(original.labels), original.notes)
    )
    with pytest.raises(FileNotFoundError, match="only the tables"):
        pca_explainer.read_table(path)


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        (Sentence("λ is 1.2×10⁻¹⁶"), Sentence("λ is −3.0×10⁻¹⁷"), True),
        (Sentence("r is 0.13"), Sentence("r is 0.12"), True),
        (Sentence("r is 0.14"), Sentence("r is 0.12"), False),
        (Sentence("166 and 16,600"), Sentence("167 and 16,700"), True),
        (Sentence("16,601"), Sentence("16,701"), False),
        (Sentence("3 factors"), Sentence("4 factors"), False),
        (Sentence("86,160,000"), Sentence("−4,208,807,296"), False),
        (Bars("", "ab", [1e9, 1e-7]), Bars("", "ab", [1e9, -2e-7]), True),
        (Plot("", [Points([1, 2], [3, 4])]), Plot("", [Points([1, 2], [4, 3])]), False),
        (Plot("", [Points([1, 2], [3, 4])]), Plot("", [Points([1, 2], [-3, -4])]), False),
    ],
)
def test_two_pythons_may_differ_only_by_round_off(one, other, is_same):
    assert agree([sketch(one)], [sketch(other)]) == is_same


def test_a_lab_is_sampled_at_every_stop():
    kernel = PageKernel()
    kernel.run("lab", "from pca_explainer import labs\nlabs.rebuild()")
    samples = samples_along_controls(kernel.labs["lab"], [8])
    assert {each["state"][0] for each in samples} == set(range(65))
