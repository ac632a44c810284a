import os
import shutil
import subprocess
import sys

import nbformat
import pytest

from pca_explainer import cli
from pca_explainer.cli import copies
from tests.chapters import PATHS

FOUR = PATHS[4].name


def cells(path):
    return nbformat.read(path, as_version=4).cells


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def save(path, change):
    notebook = nbformat.read(path, as_version=4)
    change(notebook)
    nbformat.write(notebook, path)


def answer(notebook):
    (first, *_) = (cell for cell in notebook.cells if "answer = ..." in cell.source)
    first.source = first.source.replace("...", "[-2, 1, 0, 1]")


def add_a_note(notebook):
    notebook.cells.append(nbformat.v4.new_markdown_cell("A note"))


def only_run(notebook):
    for cell in notebook.cells:
        cell.metadata["slideshow"] = {"slide_type": ""}  # from a look at JupyterLab's inspector
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count, cell.metadata["scrolled"] = [], 99, True
    notebook.cells.append(nbformat.v4.new_code_cell())  # as Shift+Enter does at the end


@pytest.fixture
def copy(tmp_path, capsys):
    def printed(*options):
        cli.main(["copy", str(tmp_path), *options])
        return capsys.readouterr().out

    return printed


@pytest.fixture
def next_term(tmp_path_factory, monkeypatch):
    """Each call releases a new chapter 4."""
    folder = tmp_path_factory.mktemp("shipped")
    paths = [folder / path.name for path in PATHS]

    def release():
        save(folder / FOUR, lambda nb: nb.cells.append(nbformat.v4.new_markdown_cell("More.")))
        monkeypatch.setattr(copies, "chapters", lambda: paths)
        return cells(folder / FOUR)

    shutil.copytree(PATHS[0].parent, folder, dirs_exist_ok=True)
    return release


def test_copy_never_overwrites(copy, tmp_path):
    copy()
    (tmp_path / PATHS[1].name).write_text("my work")
    (tmp_path / PATHS[2].name).unlink()
    assert "1 copied, 13 left as they were.\n" in copy()
    assert cells(tmp_path / PATHS[2].name) == cells(PATHS[2])
    copy("--update")
    assert (tmp_path / PATHS[1].name).read_text() == "my work"
    assert cells(tmp_path / "01_variance_new.ipynb") == cells(PATHS[1])


def test_her_work_on_the_present_version_needs_no_update(copy, tmp_path):
    copy()
    save(tmp_path / FOUR, answer)
    before = contents(tmp_path)
    assert "newer" not in copy() and "0 updated" in copy("--update")
    assert contents(tmp_path) == before


# Each kind of change that a reader can make, and whether it marks her copy as edited.
CHANGES = {
    "an answer": (answer, True),
    "a new cell": (add_a_note, True),
    "a deleted cell": (lambda nb: nb.cells.pop(3), True),
    "a slide": (lambda nb: nb.cells[0].metadata.update(slideshow={"slide_type": "slide"}), True),
    "a tag": (lambda nb: nb.cells[0].metadata.update(tags=["notebook-only"]), True),
    "no record, as from 0.1.0": (lambda nb: nb.metadata.pop(copies.CAME_WITH), True),
    "outputs": (only_run, False),
    "an attachment": (lambda nb: nb.cells[0].update(attachments={"a": {"image/png": "AA"}}), False),
    "points": (lambda nb: nb.cells[0].metadata.update(nbgrader={"points": 3}), False),
    "a hidden cell": (
        lambda nb: nb.cells[1].metadata.update(jupyter={"source_hidden": True}),
        False,
    ),
    "authors": (lambda nb: nb.metadata.update(authors=[{"name": "The lecturer"}]), False),
}


@pytest.mark.parametrize(("change", "is_edited"), CHANGES.values(), ids=CHANGES)
def test_an_update_loses_nothing(copy, tmp_path, next_term, change, is_edited):
    copy()
    save(tmp_path / FOUR, change)
    before = contents(tmp_path)
    newest = next_term()
    assert "newer version of 04_dependence.\n" in copy()
    assert contents(tmp_path) == before

    said = copy("--update")
    hers, new = (FOUR, "04_dependence_new.ipynb") if is_edited else (f"before-update/{FOUR}", FOUR)
    assert (tmp_path / hers).read_bytes() == before[FOUR] and hers in said
    assert cells(tmp_path / new) == newest

    after = contents(tmp_path)
    assert "newer" not in copy() and copy("--update") and contents(tmp_path) == after


def test_no_backup_replaces_another(copy, tmp_path, next_term):
    copy()
    saved = []
    for term in range(3):
        save(tmp_path / FOUR, lambda notebook, term=term: notebook.metadata.update(term=term))
        saved.append((tmp_path / FOUR).read_bytes())
        next_term()
        copy("--update")
    assert sorted(contents(tmp_path / "before-update").values()) == sorted(saved)


def test_a_read_only_copy_stays_as_it_is(copy, tmp_path, next_term):
    copy()
    (tmp_path / FOUR).chmod(0o444)
    before = (tmp_path / FOUR).stat()
    newest = next_term()
    copy("--update")
    after = (tmp_path / FOUR).stat()
    assert (after.st_ino, after.st_mode) == (before.st_ino, before.st_mode)
    assert cells(tmp_path / "04_dependence_new.ipynb") == newest


def test_a_private_copy_stays_private(copy, tmp_path, next_term):
    copy()
    (tmp_path / FOUR).chmod(0o640)
    next_term()
    assert "1 updated" in copy("--update")
    for path in (tmp_path / FOUR, tmp_path / "before-update" / FOUR):
        assert path.stat().st_mode & 0o777 == 0o640


def test_a_link_to_another_file_stays_a_link(copy, tmp_path, next_term):
    copy()
    (tmp_path / FOUR).rename(tmp_path / "elsewhere")
    (tmp_path / FOUR).symlink_to(tmp_path / "elsewhere")
    next_term()
    copy("--update")
    assert (tmp_path / FOUR).is_symlink() and (tmp_path / "04_dependence_new.ipynb").exists()


def test_the_fingerprint_is_the_one_that_release_0_2_0_stored():
    slide = {"tags": ["check"], "slideshow": {"slide_type": "slide"}}
    notebook = {
        "cells": [
            {"cell_type": "markdown", "source": ["# λ\n", "Text"], "metadata": {}},
            {"cell_type": "code", "source": "print(1)", "metadata": slide},
            {"cell_type": "code", "source": " ", "metadata": {}},
        ]
    }
    assert copies.fingerprint(notebook) == "2b9638e2a41deb83"


def test_term_after_term(copy, tmp_path, next_term):
    copy()
    save(tmp_path / FOUR, only_run)
    newest = next_term()
    assert "newer version of 04_dependence.\n" in copy()
    assert "1 updated" in copy("--update") and cells(tmp_path / FOUR) == newest
    save(tmp_path / FOUR, answer)
    for _ in range(2):  # one that she never touched is replaced where it is
        newest = next_term()
        copy("--update")
        assert cells(tmp_path / "04_dependence_new.ipynb") == newest
    save(tmp_path / "04_dependence_new.ipynb", answer)
    before, newest = contents(tmp_path), next_term()
    copy("--update")
    assert before.items() < contents(tmp_path).items()
    assert cells(tmp_path / "04_dependence_new2.ipynb") == newest


def command(*arguments, **options):
    words = [sys.executable, "-B", "-m", "pca_explainer", *arguments]
    return subprocess.run(words, capture_output=True, text=True, timeout=60, **options)


def make_outdated(notebook):
    add_a_note(notebook)
    notebook.metadata[copies.CAME_WITH] = copies.fingerprint(notebook)


@pytest.mark.parametrize("has_copies", [False, True])
def test_a_full_disk_breaks_nothing(copy, tmp_path, has_copies):
    resource = pytest.importorskip("resource")
    if has_copies:
        copy()
        save(tmp_path / PATHS[0].name, make_outdated)
    before = contents(tmp_path)
    limit = (resource.RLIMIT_FSIZE, (20_000, 20_000))
    result = command("copy", tmp_path, "--update", preexec_fn=lambda: resource.setrlimit(*limit))
    assert result.returncode == 2 and f"{PATHS[0].name}: File too large" in result.stderr
    assert contents(tmp_path) == before


def test_a_second_copy_may_run_in_the_middle_of_the_first(copy, tmp_path, monkeypatch):
    others = []

    def fsync(_file):  # the first has written a draft, and not yet moved it into place
        if not others:
            others.append(command("copy", tmp_path))

    monkeypatch.setattr(os, "fsync", fsync)
    copy()
    assert others[0].returncode == 0
    assert all(cells(tmp_path / x.name) == cells(x) for x in PATHS)


def test_a_name_that_the_terminal_cannot_write(tmp_path):
    result = command("copy", tmp_path / "数据", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert result.returncode == 0 and "14 copied" in result.stdout
