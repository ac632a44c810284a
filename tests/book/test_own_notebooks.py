"""What the build makes of a lecturer's own notebooks, and what it tells the lecturer."""

import shutil
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from book import prose
from book.chapters import read_chapters
from book.links import linked_files, resolve_links
from book.pages import build_book
from book.running import run_chapters
from pca_explainer import labs
from tests.book.own_notebook import OWN
from tests.chapters import PATHS
from tests.private import MARKS, places_with_secret
from tools.build_jupyterlite import IPAD_GUARD

IMPORT = "from pca_explainer import labs\n"


def own_lab(shown):
    """A cell whose lab shows one expression, which may use its slider, k."""
    return (
        "import ipywidgets as w\nfrom pca_explainer import Lab, panels\n"
        f"lab = Lab(lambda k: [panels.Sentence(str({shown}))], {{'k': w.IntSlider(1, 1, 5)}})\nlab"
    )


def chapter_of(folder, *cells):
    nbformat.write(new_notebook(cells=list(cells)), folder / "hers.ipynb")
    (chapter,) = read_chapters(folder)
    return chapter


@pytest.fixture
def labs_of(tmp_path, runtime):
    def run(earlier, last, later="", linked=()):
        cells = [new_code_cell(IMPORT + earlier), new_code_cell(last, id="lab")]
        chapter = chapter_of(tmp_path, *cells, new_code_cell(later))
        (tmp_path / "assets").mkdir()
        run_chapters([chapter], tmp_path / "assets", runtime, map(Path, linked))
        return chapter.labs

    return run


@pytest.mark.parametrize(
    ("earlier", "last"),
    [
        ("import matplotlib.pyplot as plt\nplt.plot([1, 2])", "labs.rotation()"),
        ("%matplotlib inline", "labs.rotation()"),
        ("import matplotlib, numpy as np", "labs.rotation().at(angle=np.sqrt(9))"),
        ("", "lab = labs.rotation()\ndisplay(lab)"),
        ("from IPython.display import display", "display(labs.rotation())\nprint('Drag it')"),
    ],
)
def test_a_lab_is_live_if_it_needs_nothing_that_a_browser_lacks(labs_of, capsys, earlier, last):
    assert "inputs" in labs_of(earlier, last)["lab"]
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("earlier", "cause"),
    [
        ("import pandas\nangle = pandas.Series([3]).sum()", "it needs pandas"),
        ("angle = 0\nangle = int(open('angle.txt').read())", "it reads a file"),
    ],
)
def test_otherwise_the_build_and_the_page_give_the_true_cause(
    tmp_path, labs_of, capsys, earlier, cause
):
    (tmp_path / "angle.txt").write_text("3")
    view = labs_of(earlier, "labs.rotation().at(angle=angle)", linked=["angle.txt"])["lab"]
    assert view["only_a_still"].startswith(cause)
    assert "<svg" in view["picture"] and "inputs" not in view
    assert f"hers.ipynb, cell 2: the lab is only a still, since {cause}" in capsys.readouterr().err


def test_only_a_linked_file_in_the_folder_is_chosen(tmp_path):
    folder = tmp_path / "notebooks"
    (folder / "data").mkdir(parents=True)
    for name in ("data/a b.csv", "marks.csv", "../outside.csv"):
        (folder / name).write_text("1,2")
    (folder / "shortcut.csv").symlink_to(tmp_path / "outside.csv")
    links = "[a](data/a%20b.csv) [b](../outside.csv) [c](shortcut.csv) [d](data) `[e](marks.csv)`"
    chapter = chapter_of(folder, new_markdown_cell(links))
    assert linked_files(prose.of_chapter(chapter), folder) == {Path("data/a b.csv")}


def test_the_site_has_the_linked_file_and_not_the_private_one(site):
    assert 'href="files/data/week%201.csv"' in (site / f"{OWN}.html").read_text(encoding="utf-8")
    assert (site / "files/data/week 1.csv").is_file()
    for path in filter(Path.is_file, site.rglob("*")):
        assert "private" not in path.name or not path.name.endswith(".csv")
        assert path.suffix != ".json" or b"private.csv" not in path.read_bytes()
        assert list(places_with_secret(path, path.read_bytes())) == []


def test_jupyterlite_has_the_guard_for_ipads(site):
    workers = list(site.glob("extensions/@jupyterlite/*/static/*.worker.*.js"))
    assert workers and all(worker.read_bytes().startswith(IPAD_GUARD) for worker in workers)


@pytest.mark.parametrize(
    "table",
    [
        "read_table('marks.csv')",
        "read_table({path!r})",
        "pd.read_csv({path!r}, index_col=0)",
        "np.loadtxt({path!r}, delimiter=',', skiprows=1, usecols=(1, 2))",
    ],
)
def test_a_lab_on_a_file_that_no_page_links_to_is_not_run(tmp_path, labs_of, capsys, table):
    (tmp_path / "marks.csv").write_bytes(MARKS)
    imports = "import numpy as np, pandas as pd\nfrom pca_explainer import read_table"
    lab = f"labs.rotation({table.format(path=str(tmp_path / 'marks.csv'))})"
    assert labs_of(imports, lab) == {}
    assert not list((tmp_path / "assets").iterdir())
    assert "cell 2 needs a file that no page links to" in capsys.readouterr().err


def test_a_lab_on_a_linked_file_is_live_and_only_its_table_is_sent(tmp_path, labs_of, capsys):
    (tmp_path / "marks.csv").write_bytes(MARKS)
    lab = "labs.rotation(read_table('marks.csv'))"
    view = labs_of("from pca_explainer import read_table", lab, linked=["marks.csv"])["lab"]
    assert "maths" in view["picture"] and "inputs" in view
    assert capsys.readouterr().err == ""
    (sent,) = (tmp_path / "assets").glob("tables-*.json")
    assert "maths" in sent.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("earlier", "shown", "later", "advice"),
    [
        ("x = np.array([52000, 61000, 48000])", "(x**2).mean()", "", "have 32 bits"),
        ("x = np.array([1, 2, 30000])", "((k * x) ** 2).mean()", "", "have 32 bits"),
        ("x = np.random.default_rng().normal()", "x", "", "Give its generator a seed"),
        ("x = 1", "x", "x = 2", "names of their own"),
        ("x = 1", "x * (k - 1)", "x = 2", "names of their own"),
        ("", "k", "lab.at(k=3)", "Put any `.at(…)`"),
        (
            "import matplotlib.pyplot as plt\nrng = np.random.default_rng(0)\n"
            "plt.hist(rng.normal(size=100))\nx = rng.normal()",
            "x",
            "",
            "must skip hers.ipynb, cell 1, line 5",
        ),
    ],
)
def test_a_lab_that_would_differ_on_the_page_is_a_still(
    labs_of, capsys, earlier, shown, later, advice
):
    view = labs_of(f"import numpy as np\n{earlier}", own_lab(shown), later)["lab"]
    assert "inputs" not in view and "<p" in view["picture"]
    said = capsys.readouterr().err
    assert "hers.ipynb, cell 2: the lab is only a still" in said and advice in said


def test_a_still_shows_what_jupyter_does_and_floats_stay_live(labs_of):
    pay = "import numpy as np\nx = np.array([52000, 61000, 48000, 75000, 58000])"
    variance = "(x**2).mean() - x.mean() ** 2"
    found = labs_of(pay, own_lab(variance), own_lab(variance.replace("(x**2)", "(x**2.0)")))
    whole, floats = found.values()
    assert "86160000" in whole["picture"] and "inputs" not in whole and "inputs" in floats


def test_a_lab_that_draws_afresh_each_time_stays_live_and_is_named(labs_of, capsys):
    assert "inputs" in labs_of("import random", own_lab("random.random()"))["lab"]
    assert "cell 2: the lab shows something else each time" in capsys.readouterr().err


def test_her_pages_titles_and_outputs(tmp_path, site):
    data, metadata = labs.rotation()._repr_mimebundle_()
    outputs = [
        new_output("stream", text="before the lab"),
        new_output("display_data", data, metadata=metadata),
        new_output("display_data", {"text/markdown": "**bold** $x^2$", "text/plain": "<IPython>"}),
        new_output("display_data", {"text/latex": "$$y_1$$", "text/plain": "<IPython>"}),
        new_output("display_data", {"image/svg+xml": "<svg/>", "text/plain": "<IPython>"}),
    ]
    cells = [
        new_markdown_cell("```python\n# a comment\n```"),
        new_markdown_cell("# *Why* $\\lambda_1$ is **large**"),
        new_code_cell(IMPORT + "labs.rotation()", outputs=outputs),
    ]
    folder, built = tmp_path / "notebooks", tmp_path / "site"
    folder.mkdir(), built.mkdir()
    nbformat.write(new_notebook(cells=cells), folder / "index.ipynb")
    for name in ("a", "claims"):
        nbformat.write(
            new_notebook(cells=[new_markdown_cell(f"# Her {name}")]), folder / f"{name}.ipynb"
        )
    build_book(read_chapters(folder), built)

    def page(name):
        return BeautifulSoup((built / name).read_text(encoding="utf-8"), "html.parser")

    front = page("index.html")
    assert front.title.text == "Why λ₁ is large"
    assert front.select_one(".lab").find_previous("pre").text == "before the lab"
    assert front.select_one(".output strong").text == "bold"
    assert len(front.select(".output .katex")) == 2 and "IPython" not in front.main.text
    assert front.select_one(".output img")["src"].startswith("data:image/svg+xml")
    assert [page(x).title.text for x in ("a.html", "claims-notebook.html")] == [
        "Her a",
        "Her claims",
    ]


def test_a_formula_that_stops_the_build_is_named_with_its_cell(tmp_path, site):
    chapter = chapter_of(
        tmp_path, new_markdown_cell("$x$"), new_markdown_cell("See $\\nosuch{x}$.")
    )
    (tmp_path / "site").mkdir()
    with pytest.raises(SystemExit, match=r"hers.ipynb, cell 2: the formula \\nosuch"):
        build_book([chapter], tmp_path / "site")


def test_links_to_removed_chapters_are_named_and_become_plain_text(tmp_path, capsys):
    for path in PATHS[:7]:
        shutil.copy(path, tmp_path)
    chapters = read_chapters(tmp_path)
    texts = {chapter.page: prose.of_chapter(chapter) for chapter in chapters}
    resolve_links(chapters, texts)
    assert f"lead to {PATHS[9].name}, which the notebooks' folder lacks" in capsys.readouterr().err

    soups = [soup for text in texts.values() for soup in text.values()]
    targets = {link["href"].partition("#")[0] for soup in soups for link in soup.select("a")}
    local = {target for target in targets if not target.startswith("https://")}
    assert local == {"", *(chapter.page for chapter in chapters)}
