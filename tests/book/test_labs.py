import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from pca_explainer.panels.html import to_html
from tests.book.own_notebook import MARKUP, OWN
from tests.book.steps import PAGES, WITH_LABS, live, move_both, readouts, show_more
from tests.browser.steps import HEAVIEST, HEAVIEST_NAME, assert_legible, hover_text
from tests.chapters import code, lab_in, press
from tools.browser import centre_of, drag, pixel_of


def words(lab):
    """Every number, hover names included, as CPython draws the lab."""
    return BeautifulSoup(to_html(lab.panels), "html.parser").text


@pytest.mark.parametrize("chapter", WITH_LABS)
def test_every_control_gives_the_numbers_that_it_gives_on_cpython(page, chapter):
    live(page, PAGES[chapter])
    for cell in code(chapter, "lab"):
        lab = lab_in(chapter, cell.id.removeprefix("lab-"))
        shown, seen = page.locator(f"#{cell.id}"), {words(lab)}
        picture = shown.locator(".picture")
        expect(picture).to_have_text(words(lab))
        assert_legible(shown)
        show_more(shown)
        assert_legible(shown)
        for control in lab.controls.values():
            move_both(control, shown)
            expect(picture).to_have_text(words(lab))
            seen.add(words(lab))
        assert len(seen) > 1
        for button in shown.locator("[data-moves]").all():
            button.click()
            press(lab, button.inner_text())
            expect(picture).to_have_text(words(lab))
        assert button.inner_text() == "Reset"


def test_handles_and_hover(page):
    lab = live(page, PAGES[7])
    drag(lab, -3, 4)
    expect(lab.get_by_role("textbox").last).to_have_value("127")
    assert readouts(lab) == ["5.00", "127"]
    assert centre_of(lab.locator(".pca-handle")) == pytest.approx(pixel_of(lab, -3, 4), abs=2)
    expect(page).to_have_url(re.compile(r"\?\w+=5&angle=127#lab-centring$"))
    lab = live(page, f"{PAGES[1]}#lab-combination")
    assert hover_text(page, *pixel_of(lab, *HEAVIEST)) == HEAVIEST_NAME


def test_typing(page):
    lab = live(page, PAGES[6])
    box = lab.get_by_role("textbox")
    for typed, shown, said in [
        ("1,000", "1,000", "elevation × 1,000,"),
        ("12,3", "12", "in inches"),
        ("lots", "12", "multiply by must be a number from"),
        ("10⁻⁴", "10⁻⁴", "× 10⁻⁴,"),
    ]:
        box.fill(typed)
        box.press("Enter")
        expect(box).to_have_value(shown)
        expect(lab).to_contain_text(said)
    box.fill("lots")
    lab.get_by_role("button", name="inches").click()  # the refusal must not move it mid-click
    expect(lab).to_contain_text("in inches")


def test_a_lecturers_own_labs(page):
    lab = live(page, f"{OWN}.html#kinds")
    lab.get_by_role("button", name=MARKUP, exact=True).click()
    lab.get_by_role("slider", name="size").press("End")
    lab.get_by_role("checkbox", name="on").check()
    for name, typed in [("rows", "7"), ("words", MARKUP)]:
        lab.get_by_role("textbox", name=name).fill(typed)
        page.keyboard.press("Enter")
    values = {"count": 4, "size": 100.0, "pick": None, "on": True, "rows": 7, "words": MARKUP}
    expect(lab).to_contain_text(repr(values))
    expect(page).to_have_url(re.compile("words="))
    address = page.url
    page.goto("about:blank")
    expect(live(page, address)).to_contain_text(repr(values))
    lab.get_by_role("slider", name="count").press("Home")
    expect(lab).to_contain_text("ZeroDivisionError")
    lab.get_by_role("button", name="Reset").click()
    expect(lab).to_contain_text("'count': 1, 'size': 1.0, 'pick': (1,)")

    named = page.locator("#named")
    named.get_by_role("slider").press("End")
    expect(named).to_contain_text(f"With {MARKUP} × 10⁶")
    expect(named.get_by_role("checkbox")).to_have_accessible_name(
        re.compile("^add the sum of [^&]")
    )
    expect(page.locator("#range")).to_contain_text("no input like IntRangeSlider")
    expect(page.locator("#plots")).to_have_attribute("data-state", "live")
    expect(page.locator("#pandas")).to_contain_text("This is a still, since it needs pandas")
    page.locator("#class").get_by_role("slider").press("End")  # on a file that she links to
    page.locator("#class").get_by_role("checkbox").check()
    expect(page.locator("#class")).to_contain_text("both = 10⁻⁶ × height + mass")
    expect(page.locator("#after")).to_have_attribute("data-state", "live")
    assert readouts(page.locator("#after"))[0] == "0.50"
    assert page.locator("img").count() == 0 and page.evaluate("window.ran") is None
