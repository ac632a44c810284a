import re

import pytest
from playwright.sync_api import expect

from tests.book.steps import PAGES, live, swipe
from tests.browser.steps import HEAVIEST, HEAVIEST_NAME, assert_legible
from tools.browser import centre_of, pixel_of

FORMULAS_THAT_RUN_OFF = """[...document.querySelectorAll(".katex-display")]
  .filter(formula => formula.scrollWidth > formula.clientWidth + 1)
  .map(formula => formula.querySelector("annotation").textContent)"""
IS_UNCOVERED = """part => {
  const { left, top, right, bottom } = part.getBoundingClientRect();
  const middle = (left + right) / 2;
  return [top + 4, bottom - 4].every(y => part.contains(document.elementFromPoint(middle, y)));
}"""


@pytest.mark.parametrize("name", [*PAGES, "claims.html", "credits.html"])
def test_the_page_fits_and_each_picture_can_be_seen_with_every_control(phone, host, name):
    host.released.clear()
    phone.goto(name, wait_until="domcontentloaded")
    phone.evaluate("document.querySelectorAll('main details').forEach(one => one.open = true)")
    for width in (320, 390):
        phone.set_viewport_size({"width": width, "height": 750})
        phone.evaluate("document.fonts.ready")
        assert phone.evaluate("document.documentElement.scrollWidth") == width
    assert phone.evaluate(FORMULAS_THAT_RUN_OFF) == []
    for lab in phone.locator(".lab").all():
        assert lab.locator(".heading").bounding_box()["height"] < 50
        expect(lab.get_by_role("button", name="QR code")).to_be_hidden()
        for figure in lab.locator("figure:visible").all():
            figure.evaluate("figure => figure.scrollIntoView()")
            box, controls = figure.bounding_box(), lab.locator("fieldset").bounding_box()
            assert 0 <= box["y"] < box["y"] + box["height"] <= controls["y"]
            assert controls["y"] + controls["height"] <= 750
        for part in (".picture", "form", ".heading"):
            assert_legible(lab.locator(part))


def test_a_link_lands_on_the_slider_and_the_zero_together(phone):
    lab = live(phone, f"{PAGES[4]}#lab-dependence")
    noise = lab.get_by_role("slider", name="noise")
    box, (_, y) = noise.bounding_box(), centre_of(noise)
    swipe(phone, (box["x"] + 0.82 * box["width"], y), (box["x"] - 10, y))
    expect(lab).to_contain_text("exactly 0")
    for part in (lab.locator("figure").first, lab.get_by_text("exactly 0")):
        assert part.evaluate(IS_UNCOVERED)
    assert noise.bounding_box() == box
    top = lab.bounding_box()["y"]
    swipe(phone, centre_of(noise), (centre_of(noise)[0], y - 150))  # a scroll, from the slider
    assert lab.bounding_box()["y"] < top - 50
    expect(lab.get_by_role("textbox").first).to_have_value("0.00")
    expect(lab).to_contain_text("exactly 0")


def test_the_qr_code_fits_a_phone_on_its_side(device, host):
    host.released.clear()
    phone = device(750, 390, has_touch=True, is_mobile=True)
    phone.goto(f"{PAGES[4]}?noise=0&cake=-1.3#lab-dependence")
    phone.get_by_role("button", name="Share").first.tap()
    phone.get_by_role("button", name="QR code").first.tap()
    expect(phone.locator("#share svg")).to_be_in_viewport(ratio=1)


def test_a_finger_drags_a_handle_and_asks_for_names(phone):
    lab = live(phone, f"{PAGES[3]}#lab-rotation")
    place = lab.bounding_box()
    swipe(phone, centre_of(lab.locator(".pca-handle").first), pixel_of(lab, 15, -15))
    expect(lab.get_by_role("textbox")).to_have_value("−45")
    assert lab.bounding_box()["y"] == place["y"]
    lab = live(phone, f"{PAGES[1]}#lab-combination")
    lab.get_by_role("cell", name="0.261").first.tap()
    expect(phone.locator(".tip")).to_have_text("bill, mass: 0.261")
    lab.locator("figure").first.evaluate("figure => figure.scrollIntoView()")
    x, y = pixel_of(lab, *HEAVIEST)
    phone.touchscreen.tap(x, y - 6)
    expect(phone.locator(".tip")).to_have_text(HEAVIEST_NAME)
    expect(phone.locator(".tip")).to_be_in_viewport(ratio=1)


def test_the_link_to_jupyterlite_opens_a_notebook_that_fills_the_screen(chromium, host):
    with chromium.new_page(viewport={"width": 390, "height": 750}, is_mobile=True) as phone:
        phone.route(
            re.compile("^https://"), lambda route: route.abort()
        )  # its Python comes from a CDN
        phone.goto(host.address + PAGES[8])
        phone.get_by_role("link", name="open the chapter in JupyterLite").first.click()
        heading = phone.locator(".jp-Notebook h1")
        expect(heading).to_contain_text("8.", timeout=120_000)
        assert heading.bounding_box()["width"] > 250


def test_the_units_lab_shows_both_first_factors_with_its_slider(phone, host):
    host.released.clear()
    phone.goto(f"{PAGES[6]}#lab-units")
    phone.evaluate("document.fonts.ready")
    expect(phone.get_by_role("slider", name="multiply by")).to_be_in_viewport(ratio=1)
    for figure in phone.locator("#lab-units figure").all()[:2]:
        assert figure.evaluate(IS_UNCOVERED)
