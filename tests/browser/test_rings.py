"""A lab's rings in real JupyterLab, and what a reader's slips and a poor connection do to them."""

import pytest
from playwright.sync_api import expect

from pca_explainer import labs
from tests.browser.steps import HOLD_BACK, assert_shows
from tests.browser.test_far_kernel import in_python, run_own, settle
from tools.browser import IDLE, NOTEBOOK, bring_into_view, centre_of, drag, pixel_of

IS_CONNECTED = f"{NOTEBOOK}.sessionContext.session.kernel.connectionStatus === 'connected'"


@pytest.fixture
def open_lab(page, relay, notebook_folder, request):
    def run(name):
        source = f"from pca_explainer import labs\nlab = labs.{name}()\nlab"
        lab = run_own(
            page, relay.url, notebook_folder, f"{request.node.originalname}.ipynb", source
        )
        bring_into_view(lab)
        return lab

    return run


def test_a_ring_that_moves_one_control_needs_no_reply(page, open_lab):
    lab = open_lab("shadow")
    page.mouse.move(*centre_of(lab.locator(".pca-handle")))
    settle(page)
    page.evaluate(HOLD_BACK)
    drag(lab, -20, 0)
    assert_shows(lab, labs.shadow().at(angle=180))
    page.evaluate("release()")
    settle(page)
    assert in_python(page, "lab.controls['angle'].value") == "180"


def test_a_typed_number_then_a_drag_leaves_the_box_and_the_picture_agreed(page, open_lab):
    lab = open_lab("rotation")
    box = lab.get_by_role("textbox")
    box.click()
    page.keyboard.press("Control+A")
    page.keyboard.type("60")
    drag(lab, 8, 0)
    page.mouse.click(700, 740)
    settle(page)
    angle = int(in_python(page, "lab.controls['angle'].value"))
    assert abs(angle) <= 1
    expect(box).to_have_text(str(angle).replace("-", "−"))
    assert_shows(lab, labs.rotation().at(angle=angle))


def test_a_typed_number_that_is_no_stop_is_named(page, open_lab):
    lab = open_lab("units")
    lab.get_by_role("textbox").click()
    page.keyboard.press("Control+A")
    page.keyboard.type("2.54\n")
    expect(lab).to_contain_text("went to 3, its nearest stop to 2.54")


def test_a_missed_ring_selects_nothing_and_the_next_drag_works(page, open_lab):
    lab = open_lab("centring")
    x, y = centre_of(lab.locator(".pca-handle"))
    page.mouse.move(x + 25, y)
    page.mouse.down()
    page.mouse.move(x + 400, y + 100, steps=5)
    page.mouse.up()
    assert page.evaluate("getSelection().toString()") == ""
    drag(lab, -5, 0)
    assert_shows(lab, labs.centring().at(distance=5, angle=180))


def test_the_ring_of_a_line_stays_under_the_pointer(page, open_lab):
    lab = open_lab("projection")
    drag(lab, -11, 11)
    settle(page)
    x, y = pixel_of(lab, -11, 11)
    rings = [centre_of(ring) for ring in lab.locator(".pca-handle").all()]
    assert min(abs(complex(x - a, y - b)) for a, b in rings) < 12


@pytest.mark.parametrize("part", [".pca-handle", "[role=slider]"])
def test_a_drag_recovers_from_a_short_loss_of_the_connection(page, relay, open_lab, part):
    lab = open_lab("centring")
    x, y = centre_of(lab.locator(part).first)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 20, y, steps=4)
    relay.cut()
    page.mouse.move(x - 50, y, steps=4)
    page.mouse.up()
    page.wait_for_timeout(300)
    relay.is_cut = False
    page.wait_for_function(f"{IS_CONNECTED} && {IDLE}")
    page.wait_for_timeout(2000)

    def assert_python_agrees():
        settle(page)
        shown = [box.inner_text().replace("−", "-") for box in lab.get_by_role("textbox").all()]
        values = dict(zip(["distance", "angle"], map(float, shown), strict=True))
        assert_shows(lab, labs.centring().at(**values))
        assert float(in_python(page, "lab.controls['distance'].value")) == pytest.approx(
            values["distance"]
        )
        return values

    assert_python_agrees()
    drag(lab, -5, 0)
    assert assert_python_agrees() == {"distance": 5, "angle": 180}
    lab.get_by_role("slider").first.press("Home")
    assert assert_python_agrees()["distance"] == 0


def test_a_ring_says_when_python_does_not_answer(page, open_lab):
    lab = open_lab("centring")
    page.evaluate(HOLD_BACK)
    drag(lab, -5, 0)
    expect(lab).to_contain_text("Python")
    page.evaluate("release()")
    expect(lab).not_to_contain_text("Python")
