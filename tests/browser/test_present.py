import json
import re
from urllib.error import HTTPError
from urllib.request import urlopen

import nbformat
import pytest
from playwright.sync_api import expect

from pca_explainer.cli.server import STOP_LOST_KERNELS
from tests.chapters import PATHS, code
from tools.browser import drag, server


def test_present_shows_bullets_and_labs_but_no_code(page):
    with server(["present", "4"]) as (address, token):
        with pytest.raises(HTTPError, match="403"):
            urlopen(f"{address}/api/kernels")
        page.route(re.compile("^https:"), lambda route: route.abort())  # a hall with no internet
        page.goto(f"{address}/?token={token}")
        lab = page.locator(".pca-lab").first
        lab.get_by_role("button", name="No noise").click(timeout=90_000)
        expect(lab).to_contain_text("The smallest eigenvalue is exactly 0", timeout=30_000)
        page.get_by_text("(claim 4.1)").locator("..").click()
        expect(page.get_by_text("take the variance of both sides").first).to_be_visible()
        size = page.locator("li p").first.evaluate("p => parseFloat(getComputedStyle(p).fontSize)")
        assert size >= 20

        for chapter, path in enumerate(PATHS):
            page.goto(f"{address}/voila/render/{path.name}")
            expect(page.locator(".pca-lab")).to_have_count(
                len(code(chapter, "lab")), timeout=90_000
            )
            outputs = page.locator(".jp-OutputArea-output:visible")
            expect(outputs).to_have_count(len(code(chapter, "lab")), timeout=30_000)
            expect(page.locator("mjx-container").first).to_be_attached(timeout=30_000)
            text = page.locator("body").inner_text()
            for hidden in ("import numpy", "Exercises", "Not tried yet", "Run All", "\\mathbf"):
                assert hidden not in text
            expect(page.locator("mjx-merror")).to_have_count(0)
        page.goto(f"{address}/voila/render/{PATHS[7].name}")
        lab.locator(".pca-handle").wait_for(timeout=90_000)
        drag(lab, -3, 4)
        expect(lab.locator(".widget-readout")).to_have_text(["5.00", "127"], timeout=30_000)
        page.goto(f"{address}/voila/render/{PATHS[-1].name}")
        page.get_by_role("link", name="Back to the contents").click(timeout=90_000)
        expect(page.locator("h1")).to_contain_text("Why PCA works", timeout=90_000)


def test_back_returns_the_projector_to_the_open_proof(page):
    with server(["present", "4"]) as (address, token):
        page.goto(f"{address}/?token={token}")
        page.locator(".pca-lab").first.wait_for(timeout=90_000)
        claim = page.locator("[id='cell-id=claim-4-2']")
        claim.get_by_text("(claim 4.2)").locator("..").click()
        link = claim.get_by_role("link", name="2.6").last
        link.click()
        expect(page.locator("h1")).to_contain_text("2.", timeout=90_000)
        page.go_back()
        page.locator(".pca-lab").first.wait_for(timeout=90_000)
        expect(link).to_be_in_viewport(timeout=30_000)


def kernels_settle_at(count, page, address, token):
    for _ in range(360):
        with urlopen(f"{address}/api/kernels?token={token}") as answer:
            if len(json.load(answer)) == count:
                return True
        page.wait_for_timeout(250)
    return False


def test_a_lecture_in_a_dark_hall_on_a_stalled_network(page):
    asked = []
    page.route(
        re.compile("^https://"), lambda route: asked.append(route.request.url)
    )  # and never answered
    with server(["present", "3"]) as (address, token):
        page.goto(f"{address}/voila/render/{PATHS[3].name}?theme=dark&token={token}")
        page.locator(".pca-lab").last.wait_for(timeout=90_000)
        page.locator(f"a[href='{PATHS[4].name}']").last.click()
        expect(page.locator("h1")).to_contain_text("4. A dependence", timeout=90_000)
        expect(page.locator(".pca-lab")).to_have_count(4)
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        page.get_by_text("(claim 4.2)").locator("..").click()
        page.get_by_role("link", name="2.6").first.click()
        expect(page.locator("h1")).to_contain_text("2. The eigenvectors", timeout=90_000)
        page.locator(".pca-lab").last.wait_for()
        expect(page.locator("li strong").get_by_text("2.6", exact=True)).to_be_in_viewport()
        assert kernels_settle_at(1, page, address, token)
        page.unroute_all()  # Playwright drops a last request that it has to route
        page.goto("about:blank")
        assert kernels_settle_at(0, page, address, token)
    assert asked == []


def test_the_kernel_of_a_page_that_crashed_is_stopped_but_not_that_of_one_left_open(page):
    soon = [f"--MappingKernelManager.cull_{x}" for x in ("idle_timeout=30", "interval=2")]
    assert {x.split("=")[0] for x in soon} == {x.split("=")[0] for x in STOP_LOST_KERNELS}
    with server(["present", "0", *soon]) as (address, token):
        page.goto(f"{address}/?token={token}")
        page.locator(".pca-lab").last.wait_for(timeout=90_000)
        urlopen(f"{address}/voila/render/{PATHS[12].name}?token={token}").read()
        assert kernels_settle_at(2, page, address, token)
        assert kernels_settle_at(1, page, address, token)
        page.get_by_role("button", name="No noise").click()
        expect(page.locator(".pca-lab").last).to_contain_text("exactly 0")


def test_a_lab_can_use_a_name_from_a_check_cell_and_an_error_shows_itself(page, tmp_path):
    notebook = nbformat.read(PATHS[0], as_version=4)
    notebook.cells += [
        nbformat.v4.new_code_cell("labs.combination(centred[:, :3])"),
        nbformat.v4.new_code_cell("print(nothing)", metadata={"tags": ["check"]}),
        nbformat.v4.new_markdown_cell("The end."),
    ]
    nbformat.write(notebook, tmp_path / "own.ipynb")
    with server(["present", str(tmp_path / "own.ipynb")]) as (address, token):
        page.goto(f"{address}/?token={token}")
        expect(page.locator(".pca-lab")).to_have_count(4, timeout=90_000)
        expect(page.get_by_text("name 'nothing' is not defined")).to_be_visible()
        expect(page.get_by_text("The end.")).to_be_visible()
        expect(page.get_by_text("typical error from two factors")).to_have_count(
            0
        )  # what the check cell prints
