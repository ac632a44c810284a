import re
from io import BytesIO
from urllib.parse import urlencode

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.book.own_notebook import MARKUP
from tests.book.steps import PAGES, live, readouts, share
from tools.browser import centre_of, drag, pixel_of


def test_the_query_is_for_the_lab_that_the_hash_names(page):
    lab = live(page, f"{PAGES[4]}?noise=0&cake=-1.3#lab-dependence")
    expect(lab).to_be_in_viewport(ratio=1)
    expect(lab).to_contain_text("PCA found bill = 0.5 × tea − 1.3 × cake + soup + 2")
    lab = live(page, f"{PAGES[3]}?angle=45&fbclid=x#lab-rotation")
    assert readouts(lab) == ["45"] and not lab.locator(".refusal").inner_text()
    lab = live(page, f"{PAGES[6]}?variable=cholera&scale=12.1&dependence=true#lab-units")
    expect(lab).to_contain_text("With cholera × 12,")
    expect(lab).to_contain_text("Zero eigenvalues: 1 raw")
    lab = live(page, f"{PAGES[0]}?noise=0")
    assert readouts(page.locator("#lab-dependence"))[0] == "1.00"
    expect(lab).to_contain_text("end it with #lab-dependence")


def test_the_address_and_the_lab_always_agree(page, host):
    host.released.clear()
    page.goto(f"{PAGES[4]}?noise=0#lab-dependence")
    lab = page.locator("#lab-dependence")

    def choose(title):
        page.locator("header summary").click()
        page.get_by_role("link", name=title).last.click()

    page.locator("header summary").click()
    page.locator(f"nav [href='{PAGES[4]}#lab-dependence']").click()
    expect(page).to_have_url(re.compile(r"\?noise=0#lab-dependence$"))
    choose("Look along the flat")
    expect(page).to_have_url(re.compile(r"html#lab-flat_cloud$"))
    lab.get_by_role("slider", name="cake").press("End")
    expect(page).to_have_url(re.compile(r"\?noise=0&cake=2#lab-dependence$"))
    page.go_back()
    expect(lab.get_by_role("textbox", name="cake")).to_have_value("1.50")


@pytest.mark.parametrize(
    ("chapter", "name", "refused"),
    [
        (0, "dependence", {"noise": ["1.3", "-1", "", "NaN", "Infinity", "0x1", "1/2", MARKUP]}),
        (0, "dependence", {MARKUP: ["1"], "__proto__": ["1"], "constructor": ["1"]}),
        (6, "units", {"variable": ["0", MARKUP], "scale": ["0", "1e999"], "dependence": ["2"]}),
    ],
)
def test_a_value_that_no_control_can_hold_is_left_out_and_named(page, host, chapter, name, refused):
    host.released.clear()
    page.goto(PAGES[chapter])
    lab = page.locator(f"#lab-{name}")
    expect(lab).to_contain_text("Starting")
    start = readouts(lab)
    for key, value in ((key, value) for key, values in refused.items() for value in values):
        page.goto(f"{PAGES[chapter]}?{urlencode({key: value})}#lab-{name}")
        expect(lab.locator(".refusal")).to_contain_text(key[:24])
        assert readouts(lab) == start and not lab.locator(".behind, img").count()
        assert page.evaluate("window.ran") is None


def test_the_link_and_its_qr_code(device, host):
    page = device(permissions=["clipboard-read", "clipboard-write"], color_scheme="dark")
    lab = live(page, f"{PAGES[4]}#lab-dependence")
    lab.get_by_role("button", name="No noise").click()
    lab.get_by_role("slider", name="cake").press("ArrowLeft")
    address = f"{host.address}{PAGES[4]}?noise=0&cake=1.4#lab-dependence"
    expect(page).to_have_url(address)
    share(lab, "Copy link")
    expect(lab).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == address
    lab.get_by_role("button", name="QR code").click()
    expect(page.get_by_role("dialog")).to_contain_text(address)
    assert zxingcpp.read_barcode(Image.open(BytesIO(page.screenshot()))).text == address
    page.keyboard.press("Escape")
    page.evaluate("delete Navigator.prototype.clipboard")  # as on plain HTTP
    lab.get_by_role("button", name="Reset").click()
    share(lab, "Copy link")
    expect(page.locator("#share p")).to_have_text(f"{host.address}{PAGES[4]}#lab-dependence")
    expect(page.locator("#share")).to_be_visible()


@pytest.mark.parametrize("screen", [(1920, 1080), (1024, 768)])
def test_full_screen(device, screen):
    page = device(*screen)
    lab = live(page, f"{PAGES[7]}#lab-centring")
    place = lab.bounding_box()
    share(lab, "Full screen")
    full = page.get_by_role("dialog").locator(".stage")
    expect(full).to_be_in_viewport(ratio=0.99)
    box = full.bounding_box()
    assert max(box["width"] / screen[0], box["height"] / screen[1]) > 0.97
    assert box["y"] == pytest.approx((screen[1] - box["height"]) / 2, abs=3)
    drag(full, -3, 4)
    expect(full.get_by_role("textbox").last).to_have_value("127")
    assert centre_of(full.locator(".pca-handle")) == pytest.approx(pixel_of(full, -3, 4), abs=3)
    full.get_by_role("button", name="Close").click()
    expect(lab.get_by_role("button", name="Share")).to_be_focused()
    assert lab.bounding_box() == pytest.approx(place, abs=1)
    expect(page).to_have_url(re.compile("angle=127#lab-centring"))


def test_back_only_closes_full_screen_and_the_lab_keeps_its_values(page, host):
    host.released.clear()
    page.goto(PAGES[6])
    page.goto(f"{PAGES[4]}#lab-dependence")
    lab = page.locator("#lab-dependence")
    share(lab, "Full screen")
    page.get_by_role("dialog").get_by_role("button", name="No noise").click()
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page).to_have_url(re.compile(rf"{PAGES[4]}\?noise=0#lab-dependence$"))
    expect(lab).to_be_in_viewport(ratio=0.9)
    expect(lab).to_contain_text("exactly 0")

    share(lab, "Full screen")  # Close leaves no step to go back over
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    expect(lab.get_by_role("button", name="Share")).to_be_focused()
    page.go_back()
    expect(page).to_have_url(re.compile(PAGES[6]))
