"""The frames that the build makes: they work while Python loads, or if it never does."""

import json

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from pca_explainer import labs
from tests.book.own_notebook import OWN
from tests.book.steps import PAGES, WITH_LABS, move_both, readouts, show_more
from tests.browser.steps import assert_shows
from tests.chapters import code, lab_in, press
from tools.browser import drag
from tools.static_host import FRAME_FILES

DEPENDENCE = f"{PAGES[4]}#lab-dependence"


def frames_sent(host):
    return [file for file in host.sent if file.name.startswith(FRAME_FILES)]


@pytest.mark.parametrize("chapter", WITH_LABS)
def test_each_control_and_preset_works_from_the_start(page, host, chapter):
    host.released.clear()
    page.goto(PAGES[chapter])
    for cell in code(chapter, "lab"):
        twin = lab_in(chapter, cell.id.removeprefix("lab-"))
        lab = page.locator(f"#{cell.id}")
        if cell.id == "lab-dials":
            continue  # the page draws its curve: see test_start_page.py
        show_more(lab)
        reset = lab.get_by_role("button", name="Reset")
        for control in twin.controls.values():
            move_both(control, lab)
            assert_shows(lab, twin)
            reset.click()
            press(twin, "Reset")
            assert_shows(lab, twin)
        for button in lab.locator("[data-moves]").all():
            button.click()
            press(twin, button.inner_text())
            assert_shows(lab, twin)
            reset.click()
            press(twin, "Reset")
        expect(lab.locator(".state")).to_contain_text("Python…")


def test_frames_are_fetched_when_reached_for_but_on_the_start_page_at_once(page, host, site):
    host.released.clear()
    page.goto(DEPENDENCE)
    page.wait_for_timeout(500)
    assert frames_sent(host) == []
    with page.expect_response(f"**/{FRAME_FILES}*"):
        page.get_by_role("slider", name="price of cake").hover()
    assert len(frames_sent(host)) == 1

    page.mouse.move(0, 0)
    page.goto("./")
    page.wait_for_timeout(2000)
    start_page = BeautifulSoup((site / "index.html").read_bytes(), "html.parser")
    stages = [x for lab in start_page.select(".lab") for x in json.loads(lab["data-frames"])]
    built = {f"book/{name}" for x in stages for name in [*x["controls"], x["presets"]] if name}
    assert {file.name for file in frames_sent(host)} >= built
    assert max(path.stat().st_size for path in site.glob(f"{FRAME_FILES}*")) <= 300_000


def test_a_move_that_needs_python_says_so_and_is_honoured(page, host):
    host.released.clear()
    page.goto(DEPENDENCE)
    lab, cloud = page.locator("#lab-dependence"), page.locator("#lab-flat_cloud")
    lab.get_by_role("slider", name="noise").press("End")
    assert_shows(lab, labs.dependence().at(noise=1.2))
    lab.get_by_role("slider", name="cake").press("Home")
    drag(cloud, -400, 300)
    for waiting in (lab, cloud):
        expect(waiting.locator(".state")).to_have_text("Waiting for Python…")
        expect(waiting.locator(".picture")).to_have_css("opacity", "0.4")

    host.released.set()
    expect(lab).to_have_attribute("data-state", "live", timeout=120_000)
    assert_shows(lab, labs.dependence().at(noise=1.2, cake=-2))
    expect(lab.locator(".picture")).to_have_css("opacity", "1")
    expect(cloud).to_contain_text("The cloud is a line")


@pytest.mark.parametrize(
    "missing",
    ["worker.js", "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json",
     "standard.pack", "packages.pack"],
)  # fmt: skip
def test_if_python_cannot_load_the_page_says_so_and_stays_true(page, host, missing):
    host.missing = missing
    page.goto(f"{PAGES[4]}?noise=0#lab-dependence")
    lab = page.locator("#lab-dependence")
    expect(lab.get_by_text("Python could not load.")).to_be_visible()
    assert_shows(lab, labs.dependence().at(noise=0))
    lab.get_by_role("slider", name="noise").press("End")
    assert_shows(lab, labs.dependence().at(noise=1.2))

    lab.get_by_role("slider", name="cake").press("Home")
    expect(lab.locator(".refusal")).to_contain_text("That needs Python")
    assert readouts(lab) == ["1.20", "1.50", "2.00"]
    assert_shows(lab, labs.dependence().at(noise=1.2))


@pytest.mark.parametrize("name", ["kinds", "large"])  # one is not pure, and one is too large
def test_a_lab_with_no_frames_waits_and_then_becomes_a_still(page, host, name):
    host.released.clear()
    page.goto(f"{OWN}.html#{name}")
    lab = page.locator(f"#{name}")
    start = readouts(lab)
    lab.get_by_role("slider").first.press("End")
    expect(lab.locator(".state")).to_have_text("Waiting for Python…")
    assert frames_sent(host) == []

    host.missing = "pyodide.asm.wasm"
    host.released.set()
    expect(lab).to_contain_text("Python could not load. This is a still.")
    expect(lab.get_by_role("slider").first).to_be_disabled()
    assert readouts(lab) == start
