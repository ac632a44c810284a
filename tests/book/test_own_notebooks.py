"""What the build makes of a lecturer's own notebooks, and what it tells the lecturer."""

import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from book import prose
from book.chapters import read_chapters, run_chapters
from book.links import linked_files, resolve_links
from tests.book.own_notebook import OWN
from tests.chapters import PATHS
from tests.private import MARKS, places_with_secret
from tools.build_jupyterlite import IPAD_GUARD

IMPORT = "from pca_explainer import labs\n"


def chapter_of(folder, *cells):
    nbformat.write(new_notebook(cells=list(cells)), folder / "hers.ipynb")
    (chapter,) = read_chapters(folder)
    return chapter


def labs_of(folder, earlier, last, linked=()):
    chapter = chapter_of(folder, new_code_cell(IMPORT + earlier), new_code_cell(last, id="lab"))
    (folder / "assets").mkdir()
    run_chapters([chapter], folder / "assets", map(Path, linked))
    return chapter.labs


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
def test_a_lab_is_live_if_it_needs_nothing_that_a_browser_lacks(tmp_path, capsys, earlier, last):
    assert "inputs" in labs_of(tmp_path, earlier, last)["lab"]
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("earlier", "cause"),
    [
        ("import pandas\nangle = pandas.Series([3]).sum()", "it needs pandas"),
        ("angle = 0\nangle = int(open('angle.txt').read())", "it reads a file"),
    ],
)
def test_otherwise_the_build_and_the_page_give_the_true_cause(tmp_path, capsys, earlier, cause):
    (tmp_path / "angle.txt").write_text("3")
    view = labs_of(tmp_path, earlier, "labs.rotation().at(angle=angle)", ["angle.txt"])["lab"]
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
def test_a_lab_on_a_file_that_no_page_links_to_is_not_run(tmp_path, capsys, table):
    (tmp_path / "marks.csv").write_bytes(MARKS)
    imports = "import numpy as np, pandas as pd\nfrom pca_explainer import read_table"
    lab = f"labs.rotation({table.format(path=str(tmp_path / 'marks.csv'))})"
    assert labs_of(tmp_path, imports, lab) == {}
    assert "cell 2 needs a file that no page links to" in capsys.readouterr().err


def test_a_lab_on_a_linked_file_has_its_picture(tmp_path):
    (tmp_path / "marks.csv").write_bytes(MARKS)
    lab = "labs.rotation(read_table('marks.csv'))"
    view = labs_of(tmp_path, "from pca_explainer import read_table", lab, ["marks.csv"])["lab"]
    assert "maths" in view["picture"]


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
