"""Drags and hover, in real JupyterLab."""

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    HEAVIEST,
    HEAVIEST_NAME,
    LABS,
    assert_legible,
    hover_text,
    open_and_run,
    open_cafe,
)
from tools.browser import bring_into_view, centre_of, drag, pixel_of, run_all


def test_dragging_by_mouse(page, lab_url):
    (lab,) = open_and_run(page, lab_url, 7)
    drag(lab, -3, 4)
    expect(lab.locator(".widget-readout")).to_have_text(["5.00", "127"])
    assert centre_of(lab.locator(".pca-handle")) == pytest.approx(pixel_of(lab, -3, 4), abs=2)
    page.mouse.move(*pixel_of(lab, 5, 1))  # let go, it stays
    drag(lab, 30, -2)
    expect(lab.locator(".widget-readout")).to_have_text(["7.00", "0"])
    lab.get_by_role("button", name="Reset").click()
    expect(lab).to_contain_text("77.7° apart")
    assert centre_of(lab.locator(".pca-handle")) == pytest.approx(pixel_of(lab, 2.57, 3.06), abs=2)


def test_dragging_by_finger(page, lab_url):
    open_and_run(page, lab_url, 3)
    lab = page.locator(LABS).filter(has_text="Turn a perpendicular pair")
    touch = page.context.new_cdp_session(page)
    touch.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    bring_into_view(lab)
    top = lab.bounding_box()["y"]
    path = np.linspace(
        centre_of(lab.locator(".pca-handle").first), pixel_of(lab, 5, -5), 8
    ).tolist()
    for kind, (x, y) in zip(["touchStart", *["touchMove"] * 7], path, strict=True):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        page.wait_for_timeout(60)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(lab.get_by_role("textbox")).to_have_text("−45")
    assert lab.bounding_box()["y"] == top  # the page did not scroll


def test_the_handles_of_the_cloud_the_line_and_the_star(page, lab_url):
    lab = open_and_run(page, lab_url, 4)[-1]
    drag(lab, -400, 300)
    expect(lab).to_contain_text("The cloud is a line")
    lab = open_and_run(page, lab_url, 5)[1]
    drag(lab, 15, -15)
    expect(lab.get_by_role("textbox")).to_have_text("−45")
    lab = open_and_run(page, lab_url, 11)[0]
    drag(lab, 6, -6)
    expect(lab).to_contain_text("has turned by 88°")


def test_hover(page, lab_url):
    (lab,) = open_and_run(page, lab_url, 1)
    bring_into_view(lab)
    page.mouse.move(*pixel_of(lab, 0, 0), steps=3)  # a large cloud's names wait for a pointer
    expect(lab.locator(".pca-on-hover title").first).to_be_attached()
    assert hover_text(page, *pixel_of(lab, *HEAVIEST)) == HEAVIEST_NAME
    cell = lab.get_by_role("cell", name="0.261").first
    assert hover_text(page, *centre_of(cell)) == "bill, mass: 0.261"
    lab = open_cafe(page, lab_url)
    bring_into_view(lab)
    assert hover_text(page, *centre_of(lab.locator(".pca-bars i").first)) == "λ₁: 36.1"
    (lab,) = open_and_run(page, lab_url, 7)  # its names must keep up with a drag
    for x, shown in (-5, "point 1: (−4."), (5, "point 1: (5."):
        drag(lab, x, 0.01)
        page.mouse.move(*pixel_of(lab, 0, 3), steps=8)
        expect(lab.locator(".pca-on-hover title").first).to_contain_text(shown)


def test_her_names_stay_text_and_stay_legible(page, lab_url, notebook_folder):
    names = ["Income $ (% of $)", "<img src=x onerror=window.ran_a_name=1>", "体重", r"\(x\)"]
    names += ["How far did you walk on the day before this interview?"]
    setup = (
        "import numpy as np\nfrom pca_explainer import Table, labs\n"
        f"table = Table(np.random.default_rng(0).normal(size=(40, 5)), {names!r})"
    )
    calls = ["combination", "hidden_total", "beat_the_first_factor", "units", "reweight"]
    sources = [setup, *(f"labs.{name}(table)" for name in calls)]
    sources.append("labs.rotation(table.select(*table.names[::4]))")
    notebook = nbformat.read(notebook_folder / "00_start_here.ipynb", as_version=4)
    notebook.cells = list(map(nbformat.v4.new_code_cell, sources))
    nbformat.write(notebook, notebook_folder / "own.ipynb")
    page.goto(lab_url.format("own.ipynb"))
    assert run_all(page) == []
    expect(page.locator(LABS)).to_have_count(6)
    for lab in page.locator(LABS).all():
        assert_legible(lab)
        expect(lab).to_contain_text(names[0])
    for name in names:
        expect(page.locator(".widget-label").filter(has_text=name).first).to_be_attached()
    expect(page.locator(LABS).locator("img, mjx-container")).to_have_count(0)
    assert page.evaluate("window.ran_a_name") is None
