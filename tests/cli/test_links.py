import json
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

import nbformat
import pytest

from pca_explainer import cli, explore, labs
from pca_explainer.cli.copies import copy
from pca_explainer.cli.links import binder_links, book_links
from tests.chapters import PATHS, ROOT


def git(*arguments):
    who = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    subprocess.run(["git", *who, *arguments], check=True, capture_output=True)


def commit_all():
    git("init", "--initial-branch=main")
    git("add", "--all")
    git("commit", "--message=Add the notebooks")


@pytest.fixture
def links(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def printed(*arguments):
        cli.main(["links", *map(str, arguments)])
        return re.findall(r"\]\((\S+)\)", capsys.readouterr().out)

    return printed


@pytest.mark.parametrize(
    ("address", "source"),
    [
        ("https://github.com/OWNER/REPO", "gh/OWNER/REPO"),
        ("https://github.com/OWNER/REPO.git/", "gh/OWNER/REPO"),
        ("https://github.com/OWNER/REPO?tab=readme-ov-file", "gh/OWNER/REPO"),
        ("https://GitHub.com/OWNER/REPO/#readme", "gh/OWNER/REPO"),
        ("www.github.com/OWNER/REPO", "gh/OWNER/REPO"),
        ("git@github.com:OWNER/RE.PO.git", "gh/OWNER/RE.PO"),
        ("https://gitlab.com/A/B/REPO", "gl/A%2FB%2FREPO"),
        ("https://example.org/A/REPO", "git/https%3A%2F%2Fexample.org%2FA%2FREPO"),
    ],
)
def test_binder_links(address, source, links):
    assert links(address) == [
        f"https://mybinder.org/v2/{source}/HEAD?urlpath={view}/notebooks/{path.name}"
        for path in PATHS
        for view in ("doc/tree", "voila/render")
    ]


def test_names_are_words_and_stay_text(links):
    Path("a|<b>.ipynb").touch()
    table = binder_links("https://github.com/OWNER/REPO", "HEAD")
    assert all(f"| {title} |" in table for title in ["0. Start Here", "10. Chance", "12. Write It"])
    assert r"| A\|\<b\> |" in binder_links("github.com/o/r", "HEAD", [Path("a|<b>.ipynb")])


def test_any_notebook_by_its_path_in_the_clone(links, tmp_path, monkeypatch):
    name = "week 3/Q&A #1 (é).ipynb"
    (tmp_path / "week 3").mkdir()
    (tmp_path / name).touch()
    commit_all()
    found = links("github.com/o/r", name)
    path = parse_qs(urlsplit(found[0]).query)["urlpath"][0]  # Binder decodes once, Jupyter again
    assert unquote(urlsplit(path).path) == f"doc/tree/{name}"
    assert links("github.com/o/r", "--ref", "HEAD", tmp_path / name) == found
    monkeypatch.chdir(tmp_path / "week 3")
    assert links("github.com/o/r", name.partition("/")[2]) == found


@pytest.mark.parametrize(
    "typed",
    [
        "https://x.org/pca",
        "x.org/pca/",
        "x.org/pca/index.html?a#b",
        "x.org/pca/lab/index.html?path=a",
    ],
)
def test_the_books_pages_and_labs(links, typed):
    found = [address.removeprefix("https://x.org/pca/") for address in links("--site", typed)]
    pages = [f"{path.stem}.html" for path in PATHS]
    assert [address for address in found if "#" not in address] == [*pages, "claims.html"]
    places = {address.partition("#")[2] for address in found} - {""}
    assert places == {f"lab-{name}" for name in [*labs.__all__, "weights", "map", "unseen"]}
    assert "04_dependence.html#lab-flat_cloud" in found


def test_a_lab_that_she_added_in_her_clone(links, tmp_path):
    data, metadata = labs.units()._repr_mimebundle_()
    cell = nbformat.v4.new_code_cell(
        id="mine", outputs=[nbformat.v4.new_output("display_data", data, metadata=metadata)]
    )
    copy(tmp_path / "notebooks")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "notebooks/extra.ipynb")
    assert "https://x.org/extra.html#mine" in links("--site", "x.org")
    assert links("github.com/o/r")[-1].endswith("/notebooks/extra.ipynb")


def test_a_lab_is_known_by_its_mark_and_not_by_its_words(links, tmp_path):
    words = {"text/plain": "Mine", "text/html": "<p>This is a still life.</p>"}
    outputs = {
        "painting": nbformat.v4.new_output("display_data", words),
        "lab": nbformat.v4.new_output(
            "execute_result", {"text/plain": "Mine"}, metadata={"pca_explainer_still": True}
        ),
    }
    (tmp_path / "notebooks").mkdir()
    cells = [nbformat.v4.new_code_cell(id=name, outputs=[x]) for name, x in outputs.items()]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), "notebooks/mine.ipynb")
    found = links("--site", "x.org", "notebooks/mine.ipynb")
    assert [address for address in found if "#" in address] == ["https://x.org/mine.html#lab"]


@pytest.mark.parametrize("target", [["github.com/o/r"], ["--site", "x.org"]])
@pytest.mark.parametrize("in_a_clone", [True, False])
def test_no_link_leads_into_the_private_copies(links, tmp_path, capsys, target, in_a_clone):
    if in_a_clone:
        subprocess.run(["git", "init", "--quiet"], check=True)
        shutil.copy(ROOT / ".gitignore", tmp_path)
    copy(tmp_path / "pca-notebooks")
    with pytest.raises(SystemExit):
        links(*target, f"pca-notebooks/{PATHS[4].name}")
    assert "git ignores pca-notebooks/04" in capsys.readouterr().err
    assert "pca-notebooks" not in "".join(links(*target, PATHS[4].name))


def test_a_notebook_outside_the_current_folder_and_any_clone(links, tmp_path, capsys):
    (tmp_path / "mine.ipynb").touch()
    with pytest.raises(SystemExit):
        links("github.com/o/r", tmp_path / "mine.ipynb")
    assert "in no clone" in capsys.readouterr().err


def test_in_a_clone_only_what_it_will_publish_gets_a_link(links, tmp_path, capsys):
    subprocess.run(["git", "init", "--quiet"], check=True)
    Path(".gitignore").write_text("solutions.ipynb")
    copy(tmp_path / "notebooks")
    Path("notebooks", PATHS[0].name).rename("notebooks/solutions.ipynb")
    shutil.copy(PATHS[1], "week3.ipynb")
    commit_all()
    found = links("github.com/o/r")[::2]
    assert [address.rpartition("/")[2] for address in found] == [x.name for x in PATHS[1:]]
    for arguments, cause in [
        (["github.com/o/r", PATHS[0].name], "no file"),
        (["--site", "x.org", "week3.ipynb"], "no page for week3.ipynb"),
    ]:
        with pytest.raises(SystemExit):
            links(*arguments)
        assert cause in capsys.readouterr().err


def test_a_binder_link_is_only_for_what_that_version_holds(links, tmp_path, capsys):
    copy(tmp_path / "notebooks")
    commit_all()
    git("tag", "term1")
    shutil.copy(PATHS[1], "notebooks/week2.ipynb")
    assert "week2" not in "".join(links("github.com/o/r"))  # it was never committed
    commit_all()
    assert "week2" in "".join(links("github.com/o/r", "--ref", "main"))
    assert "week2" not in "".join(links("github.com/o/r", "--ref", "term1"))

    git("remote", "add", "origin", "git@github.com:o/r.git")
    git("update-ref", "refs/remotes/origin/main", "term1")  # as the last push left it
    git("branch", "unpushed")
    assert len(links("github.com/o/r")) == 2 * len(PATHS)
    for arguments, cause in [
        (["--ref", "term1", "notebooks/week2.ipynb"], "would be dead"),
        (["notebooks/week2.ipynb"], "not in origin/main"),
        *((["--ref", ref], "no branch, tag or commit") for ref in ["term2", "unpushed", "main~0"]),
    ]:
        with pytest.raises(SystemExit):
            links("github.com/o/r", *arguments)
        assert cause in capsys.readouterr().err


def test_each_lab_gets_its_own_title_and_address_whatever_its_cell_says(tmp_path, monkeypatch):
    def output(shown):
        data, metadata = shown._repr_mimebundle_()
        return {"output_type": "display_data", "data": data, "metadata": metadata}

    monkeypatch.chdir(tmp_path)
    first, second = output(labs.units()), output(labs.rotation())
    cell = {"cell_type": "code", "metadata": {}, "source": "# then explore(it)"}  # with no id
    cells = [cell | {"outputs": [first, first, second]}, cell | {"outputs": [output(explore())]}]
    Path("notebooks").mkdir()
    Path("notebooks/claims.ipynb").write_text(json.dumps({"cells": cells}))
    row = book_links("x.org", [Path("notebooks/claims.ipynb")]).splitlines()[2]
    assert re.findall(r"\[([^]]+)\]\(https://x.org/claims-notebook.html#(\S+)\)", row) == [
        ("Change the units", "cell-1"),
        ("Turn a perpendicular pair", "cell-1-2"),
    ]
