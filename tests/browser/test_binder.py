"""Jupyter as mybinder.org starts it: with our postBuild's files, and a settings file of its own."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from urllib.request import urlopen

import nbformat
import pytest
from playwright.sync_api import expect

from pca_explainer.cli.links import binder_links
from tests.browser.steps import HOLD_BACK
from tests.chapters import PATHS, ROOT, code
from tools.browser import run_all, server, wait_for_kernel

THEIRS = {"ServerApp": {"tornado_settings": {"trust_xheaders": True}}}
# A test may not write to /etc/jupyter, so Jupyter is told that it is elsewhere.
LAUNCH = """
import sys, jupyter_core.paths
jupyter_core.paths.SYSTEM_CONFIG_PATH[:] = [{etc!r}]
from jupyterlab.labapp import main
main()
"""


@pytest.fixture(scope="module")
def binder(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    for folder in ("bin", "etc"):
        (home / folder).mkdir()
    (home / "bin/python").symlink_to(shutil.which("true"))  # the package is installed already
    env = {"HOME": str(home), "PATH": f"{home}/bin:{os.environ['PATH']}"}
    subprocess.run(["bash", "binder/postBuild"], cwd=ROOT, env=env, check=True)
    (home / "etc/jupyter_server_config.json").write_text(json.dumps(THEIRS))
    (home / "launch.py").write_text(LAUNCH.format(etc=str(home / "etc")))
    shutil.copytree(ROOT / "notebooks", home / "notebooks")
    nbformat.write(with_answers(12), home / "notebooks/answered.ipynb")
    arguments = [str(home), "--allow-root", "--LabApp.expose_app_in_browser=True"]
    env = {"JUPYTER_CONFIG_DIR": str(home / ".jupyter"), "PYTHONPATH": str(home)}
    with server(arguments, "launch", env) as (address, token):
        yield lambda path: f"{address}/{path}?token={token}"


def with_answers(chapter):
    notebook = nbformat.read(PATHS[chapter], as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code" and cell.metadata.tags == ["exercise"]:
            cell.source += "\nmy_own_answer = 1"
    return notebook


def linked(chapter):
    """Where the links to study a chapter, and to project it, lead on the server."""
    row = binder_links("github.com/o/r", "HEAD", [Path(PATHS[chapter].name)])
    return re.findall(r"urlpath=([^)]+)", row)


@pytest.mark.parametrize("kind", ["html", "markdown", "script", "notebook"])
def test_save_and_export_keeps_a_students_answers(binder, kind):
    with urlopen(binder(f"nbconvert/{kind}/notebooks/answered.ipynb")) as response:
        exported = response.read().decode()
    assert exported.count("my_own_answer") == len(code(12, "exercise")) == 5


def test_only_voila_leaves_the_exercises_out(binder):
    with urlopen(binder("voila/render/notebooks/answered.ipynb")) as response:
        projected = response.read().decode()
    assert "To read next" in projected and "first_eigenvector" not in projected


def test_notebook_7_opens_a_chapter_with_its_formulas(page, binder):
    page.route(re.compile("^https://"), lambda route: route.abort())
    assert page.goto(binder(f"notebooks/notebooks/{PATHS[4].name}")).ok
    expect(page.locator("mjx-container").first).to_be_visible(timeout=90_000)


def test_a_link_to_project_has_formulas_and_the_uploads_that_it_promises(page, binder):
    page.route(re.compile("^https://"), lambda route: route.abort())
    page.goto(binder(linked(8)[1]))
    explorer = page.locator(".pca-lab")
    expect(explorer).to_contain_text("100 MB", timeout=90_000)
    expect(page.locator("mjx-container").first).to_be_attached()
    rows = "".join(f"{i % 997}.123456789,{i % 991}.987654321\n" for i in range(450_000))
    assert len(rows) > 11 * 2**20
    with page.expect_file_chooser() as chooser:
        explorer.get_by_role("button", name="Upload").click()
    chooser.value.set_files({"name": "big.csv", "mimeType": "", "buffer": f"a,b\n{rows}".encode()})
    expect(explorer).to_contain_text("450,000 observations", timeout=90_000)


def test_a_link_to_study_leaves_room_on_a_phone(page, binder):
    page.set_viewport_size({"width": 390, "height": 750})
    page.goto(binder(linked(4)[0]))
    wait_for_kernel(page)
    assert page.locator(".jp-NotebookPanel").bounding_box()["width"] > 300


@pytest.mark.parametrize("purpose", ["study", "project"])
def test_a_lab_answers_a_key_and_a_typed_value_without_the_kernel(page, binder, purpose):
    page.route(re.compile("^https://"), lambda route: route.abort())
    page.goto(binder(linked(0)[purpose == "project"]))
    if purpose == "study":
        assert run_all(page) == []
    lab = page.locator(".pca-lab").filter(has_text="Plant a dependence")
    lab.get_by_role("slider", name="noise").focus(timeout=90_000)
    page.wait_for_timeout(6000)  # looking ahead takes at most 3 seconds of Python's time
    page.evaluate(HOLD_BACK)
    page.keyboard.press("Home")
    expect(lab).to_contain_text("The smallest eigenvalue is exactly 0")
    lab.get_by_role("textbox", name="noise").fill("1,0")
    page.keyboard.press("Tab")
    expect(lab).to_contain_text("The smallest eigenvalue is 0.220")
    page.get_by_role("slider", name="warmth").press("End")
    expect(page.locator(".pca-gap")).not_to_have_text("9.9")
