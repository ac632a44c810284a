"""The start page: its first screen, its story with no Python, and what a shared link shows."""

import random

import pytest
from bs4 import BeautifulSoup
from PIL import Image
from playwright.sync_api import expect

from pca_explainer import labs
from tests.book.steps import PAGES
from tests.browser.steps import assert_dialled, assert_shows
from tools.browser import drag


@pytest.mark.parametrize("size", [(1366, 650), (390, 750)])
def test_the_first_screen_has_the_question_one_picture_and_three_controls(device, size):
    page = device(*size)
    page.goto("./")
    lab = page.locator("#lab-dials")
    parts = [page.locator("h1 + p"), lab.locator("figure"), lab.locator(".picture [role=status]")]
    assert lab.locator(".control:visible").count() == 3
    for part in [*parts, *lab.locator(".control").all()]:
        expect(part).to_be_in_viewport(ratio=0.95)
    assert page.locator("a[href='#lab-dependence']").first.bounding_box()["y"] < 250


def test_the_dials_answer_in_any_order_with_no_python(page, host):
    host.released.clear()
    page.goto("./")
    lab, twin, chance = page.locator("#lab-dials"), labs.dials(), random.Random(0)
    for _ in range(25):
        name = chance.choice(list(twin.controls))
        control = twin.controls[name]
        if name == "station":
            control.value = chance.choice(control.options)
            lab.get_by_role("combobox").select_option(control.value)
        else:
            control.value = chance.randrange(control.min, control.max + 1, control.step)
            lab.get_by_role("slider", name=name).fill(str(control.value))
        assert_dialled(lab, twin)
    expect(lab.locator(".state")).to_have_text("Starting Python…")


def test_the_rest_of_the_story_needs_no_python_either(page, host):
    host.released.clear()
    page.goto("./")
    shadow, twin = page.locator("#lab-shadow"), labs.shadow()
    for x, y, words in [(20, 13.6, "no spread is wider"), (-13.6, 20, "no spread is narrower")]:
        drag(shadow, x, y)
        expect(shadow).to_contain_text(words)
    drag(shadow, 0, -25)
    assert_shows(shadow, twin.at(angle=270))

    cafe = page.locator("#lab-dependence")
    cafe.get_by_role("slider", name="noise").press("Home")
    cafe.get_by_role("slider", name="price of cake").press("End")
    assert_shows(cafe, labs.dependence().at(noise=0, cake=2))


def test_more_shows_the_rest_and_so_does_a_link_that_needs_it(page):
    page.goto("./")
    cafe = page.locator("#lab-dependence")
    tea = cafe.get_by_role("slider", name="price of tea")
    expect(tea).to_be_hidden()
    cafe.get_by_role("button", name="More").click()
    expect(tea).to_be_visible()
    expect(cafe.get_by_text("The table, and its last factor")).to_be_visible()
    page.goto("./?tea=1#lab-dependence")
    expect(tea).to_be_visible()


def test_the_released_anchors_still_land(site):
    page = BeautifulSoup((site / "index.html").read_bytes(), "html.parser")
    anchors = {element["id"] for element in page.select("[id]")}
    cells = (
        "lab-dependence predict-dependence key-step step-2 step-3 step-4 step-5 routes questions"
    )
    headings = ["Why-that-happens,-in-six-steps", "The-textbook's-recipe", "Notation"]
    assert {*cells.split(), *headings} <= anchors


def test_every_page_has_a_description_and_a_picture(site):
    pictures = set()
    for name in [*PAGES, "index.html", "claims.html", "04_dependence.problems.html"]:
        page = BeautifulSoup((site / name).read_bytes(), "html.parser")
        meta = {each["property"]: each["content"] for each in page.select("meta[property]")}
        assert meta["og:title"] == page.title.text and len(meta["og:description"]) > 25
        assert Image.open(
            site / meta["og:image"].removeprefix("https://example.org/pca/")
        ).size == (1200, 630)
        assert meta["og:image"].startswith("https://example.org/pca/book/")
        pictures.add(meta["og:image"])
    assert len(pictures) == len(PAGES)
