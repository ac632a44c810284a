"""From a workbook to joined scores, with no code."""

from contextlib import contextmanager

import nbformat
import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from pca_explainer import pca
from tests.browser.steps import (
    AXE,
    LABS,
    SERIOUS,
    assert_legible,
    hover_text,
    notebook_of,
    open_and_run,
)
from tests.workbooks import xlsx
from tools import browser
from tools.browser import bring_into_view, centre_of, server

SOURCE = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 3)).round(2), columns=[*"abc"])
SOURCE.insert(0, "patient_id", np.arange(30) * 37 + 1001)


@contextmanager
def explorer_in(where, page, lab_url):
    if where == "JupyterLab":
        yield open_and_run(page, lab_url, 8)[0]
        return
    with server(["present", "8"]) as (address, token):
        page.goto(f"{address}/?token={token}")
        page.locator(".pca-call").wait_for(timeout=90_000)
        yield page.locator(".pca-lab")


def name_a_dot(explorer, name):
    """A cloud fetches its names under the pointer. Then this one's dot must show it."""
    biplot = explorer.locator(".pca-plot", has=explorer.page.locator(".pca-name"))
    bring_into_view(biplot)
    explorer.page.mouse.move(*centre_of(biplot), steps=4)
    dot = biplot.locator("circle", has_text=name)
    dot.wait_for()
    assert name in hover_text(explorer.page, *centre_of(dot))


@pytest.mark.parametrize("where", ["JupyterLab", "present"])
def test_from_a_second_sheet_to_scores_that_join(page, lab_url, where):
    book = xlsx(Pilot=[["x", "y"], [1, 2], [3, 5]], Main=[[*SOURCE], *SOURCE.to_numpy().tolist()])
    with explorer_in(where, page, lab_url) as explorer:
        with page.expect_file_chooser() as chooser:
            explorer.get_by_role("button", name="Upload").click()
        chooser.value.set_files({"name": "trial.xlsx", "mimeType": "", "buffer": book})
        expect(explorer).to_contain_text("trial.xlsx: 2 of 2 rows")
        explorer.get_by_role("button", name="Main", exact=True).click()
        expect(explorer).to_contain_text("since they are IDs or codes: patient_id")
        explorer.get_by_role("button", name="Change the rows").click()
        explorer.get_by_label("leave out rows").fill("4")
        explorer.get_by_label("leave out rows").press("Enter")
        expect(explorer).to_contain_text("29 observations of 3 variables")
        explorer.get_by_label("write names").select_option("patient_id")
        expect(explorer.locator(".pca-name").first).to_be_attached()
        assert_legible(explorer)
        name_a_dot(explorer, "1038")
        explorer.get_by_role("button", name="Save factors").click()
        with page.expect_download() as download:
            explorer.get_by_role("link", name="Download trial-factors.csv").click()
        joined = pd.read_csv(download.value.path()).merge(SOURCE, on="patient_id")
        explorer.get_by_role("link", name="claim 10.2").click()
        page.wait_for_timeout(3000)
        assert len(page.context.pages) == (1 if where == "JupyterLab" else 2)
        claim = page.context.pages[-1].locator("li strong").get_by_text("10.2", exact=True)
        expect(claim).to_be_in_viewport(timeout=90_000)
    assert joined.row.tolist() == [1, 2, 3, *range(5, 31)]
    expected = pca(SOURCE.drop(3)[[*"abc"]], z_scores=True).factors(joined, keep=2)
    np.testing.assert_allclose(joined[["F1", "F2"]], expected)


def upload(explorer, name, contents):
    with explorer.page.expect_file_chooser() as chooser:
        explorer.get_by_role("button", name="Upload").click()
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": contents})


def test_the_next_day_it_comes_back_and_too_large_a_file_does_no_harm(chromium, tmp_path):
    nbformat.write(
        notebook_of("from pca_explainer import explore\nexplore()"), tmp_path / "a.ipynb"
    )
    file = SOURCE.to_csv(index=False).encode()

    @contextmanager
    def a_days_work():
        with (
            browser.jupyterlab(tmp_path, plain=True) as url,  # whose limit is 10 MB
            chromium.new_page(viewport=browser.LAPTOP) as page,
        ):
            page.goto(url.format("a.ipynb"))
            assert browser.run_all(page) == []
            yield page.locator(LABS)
            page.evaluate(f"{browser.NOTEBOOK}.context.save()")

    with a_days_work() as explorer:
        expect(explorer.locator(".pca-columns")).to_be_in_viewport(ratio=0.99)
        expect(explorer.locator("figure").first).to_be_in_viewport()
        upload(explorer, "trial.csv", file)
        expect(explorer).to_contain_text("trial.csv: 30 of 30 rows")
        explorer.get_by_label("each column's missing codes").check()
        explorer.get_by_label("missing codes of a").fill(str(SOURCE.a[0]))
        explorer.get_by_label("missing codes of a").press("Enter")
        expect(explorer).to_contain_text("29 of 30 rows")
        explorer.get_by_label("z-scores").uncheck()
        call = f"explore('pca-uploads/trial.csv', codes={{'a': [{SOURCE.a[0]}]}}, z_scores=False)"
        expect(explorer.locator(".pca-call")).to_have_text(call)
        findings = explorer.locator(".pca-card").all_inner_texts()

    with a_days_work() as explorer:
        explorer.get_by_role("button", name="Continue with trial.csv").click()
        expect(explorer.locator(".pca-call")).to_have_text(call)
        expect(explorer.locator(".pca-card")).to_have_text(findings, use_inner_text=True)

        upload(explorer, "huge.csv", b"1,2\n" * 3_000_000)
        expect(explorer.get_by_role("alert")).to_contain_text("12 MB, which is too large")
        expect(explorer.get_by_role("alert")).to_contain_text("path box")
        upload(explorer, "good.csv", b"p,q\n1,2\n3,5\n4,4")
        expect(explorer).to_contain_text("good.csv: 3 of 3 rows")
        expect(explorer.get_by_role("alert")).to_have_count(0)


@pytest.fixture
def bare_explorer(page, lab_url, notebook_folder):
    notebook = notebook_of("from pca_explainer import explore\nexplore()")
    nbformat.write(notebook, notebook_folder / "bare.ipynb")
    page.goto(lab_url.format("bare.ipynb"))
    assert browser.run_all(page) == []
    return page.locator(LABS)


def test_one_click_changes_a_role_and_the_search_finds_a_column(bare_explorer):
    explorer = bare_explorer
    wide = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 250))).add_prefix("q")
    upload(explorer, "wide.csv", wide.assign(battery=wide.q1**2).to_csv(index=False).encode())
    expect(explorer).to_contain_text("200 of 251 columns are listed")
    explorer.get_by_label("find columns").fill("batt")
    explorer.get_by_role("radiogroup", name="role of battery").get_by_label("label").click()
    expect(explorer.locator(".pca-call")).to_contain_text("labels=['battery']")
    explorer.page.add_script_tag(path=AXE)
    assert explorer.locator(".pca-column-list").evaluate(SERIOUS) == []


def test_a_key_on_a_control_is_not_jupyterlabs_but_saving_is(page, bare_explorer):
    explorer = bare_explorer
    page.locator(".jp-InputPrompt").first.click()
    for control in ("bundled set", "z-scores"):
        explorer.get_by_label(control).focus()
        for key in "xvadd":
            page.keyboard.press(key)
    page.wait_for_timeout(500)
    assert page.evaluate(f"{browser.NOTEBOOK}.model.cells.length") == 1
    expect(explorer).to_be_visible()
    page.keyboard.press("Control+s")
    page.wait_for_function(f"!{browser.NOTEBOOK}.model.dirty")


def test_after_a_restart_it_gives_advice_and_no_broken_icons(page, bare_explorer):
    page.evaluate(f"{browser.NOTEBOOK}.sessionContext.restartKernel()")
    advice = bare_explorer.get_by_text("Restart Kernel and Run All").filter(visible=True)
    expect(advice).to_have_count(1)
    expect(advice).to_be_in_viewport()
    page.wait_for_timeout(1000)
    icons = """lab => [lab, ...lab.querySelectorAll('.jupyter-widgets-disconnected')]
        .filter(part => getComputedStyle(part, '::before').display !== 'none').length"""
    assert bare_explorer.evaluate(icons) == 0


def test_a_lab_and_the_explorer_move_though_their_scripts_load_slowly(
    page, lab_url, notebook_folder
):
    slow = """
from pca_explainer import explore, labs
import anywidget
def slowly(self, *arguments, start=anywidget.AnyWidget.__init__, **traits):
    self._esm = "await new Promise((done) => setTimeout(done, 3000));" + type(self)._esm
    start(self, *arguments, **traits)
anywidget.AnyWidget.__init__ = slowly
display(labs.dependence(), explore())
"""
    nbformat.write(notebook_of(slow), notebook_folder / "slow.ipynb")
    page.goto(lab_url.format("slow.ipynb"))
    assert browser.run_all(page) == []
    lab, explorer = page.locator(LABS).first, page.locator(LABS).last
    expect(lab).to_contain_text("PCA found")
    lab.get_by_role("button", name="No noise").click()
    expect(lab).to_contain_text("exactly 0")
    explorer.get_by_role("button", name="Leave these out").click()
    explorer.get_by_role("button", name="Reset").click()
    expect(explorer.get_by_label("analysed").first).to_be_checked()


def test_a_presentation_offers_nobodys_upload_to_the_next_visitor(chromium):
    with server(["present", "8"]) as (address, token):
        for is_first in (True, False):
            with chromium.new_page() as page:
                page.goto(f"{address}/?token={token}")
                page.locator(".pca-call").wait_for(timeout=90_000)
                explorer = page.locator(".pca-lab")
                expect(explorer).not_to_contain_text("clinic")
                if is_first:
                    upload(explorer, "clinic.csv", SOURCE.to_csv(index=False).encode())
                    expect(explorer).to_contain_text("keeps no upload and no choice")
