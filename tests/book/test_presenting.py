"""A chapter on a projector, with a clicker; and its problem sheet on paper."""

import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.book.steps import PAGES, WITH_LABS
from tests.chapters import ROOT, code, core_cells, prose

MANUAL = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
VOTES = re.findall(r"`(\S+\.html#present=\S+)`", MANUAL.partition("## Two lectures")[2])
SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll('main :is(p, summary)')]
  .filter(each => each.checkVisibility() && !each.closest('.lab, .still'))
  .map(each => parseFloat(getComputedStyle(each).fontSize)))"""


@pytest.fixture
def hall(device):
    return device(1280, 720)


def step_of(page):
    return page.url.partition("=")[2]


def all_steps(page):
    """Press Page Down to the chapter's last step."""
    steps, count = [step_of(page)], page.locator("#steps [role=status]")
    while not re.fullmatch(r"(\d+) of \1", count.inner_text()):
        page.keyboard.press("PageDown")
        step = page.evaluate("location.hash").partition("=")[2]
        if step != steps[-1]:
            steps.append(step)
            assert page.evaluate(SMALLEST_TYPE) >= 24, step
            assert page.evaluate("document.querySelector('main').scrollWidth") <= 1280, step
    return steps


def test_the_lectures_have_their_votes():
    assert len(VOTES) == 15


@pytest.mark.parametrize("address", VOTES)
def test_each_vote_is_on_screen_at_its_address_and_nothing_gives_it_away(hall, address):
    hall.goto(address)
    question = hall.locator(".question:visible")
    expect(question).to_have_count(1)
    expect(question).to_be_in_viewport(ratio=1)
    assert hall.locator("main details[open], main details:not(.option):visible").count() == 0
    hall.keyboard.press("b")
    expect(question.locator(".option").nth(1)).to_have_attribute("open", "")
    hall.keyboard.press("PageDown")
    expect(question.locator(".option.right .reply")).to_be_in_viewport(ratio=1)


def test_a_claim_then_its_question_then_its_proof_by_keyboard_alone(hall):
    hall.goto(f"{PAGES[4]}#claim-4-2")
    hall.get_by_role("button", name="Present").press("Enter")
    for part in ("", "/question", "/answer", "/proof"):
        expect(hall).to_have_url(re.compile(f"#present=claim-4-2{part}$"))
        expect(hall.locator("#claim-4-2 .claim > p").first).to_be_in_viewport()
        last = hall.url
        hall.keyboard.press("PageDown")
    expect(hall.get_by_text("If just one eigenvalue is zero")).to_be_in_viewport()  # it scrolled
    hall.reload()
    expect(hall).to_have_url(last)
    hall.keyboard.press("PageUp")
    expect(hall).to_have_url(re.compile("/answer$"))
    hall.keyboard.press("Escape")
    expect(hall.locator("#claim-4-2")).to_be_in_viewport()
    expect(hall.locator("#claim-4-3")).to_be_visible()


@pytest.mark.parametrize("chapter", [0, 2, 5, 8])
def test_every_step_is_legible_and_has_its_own_address(hall, chapter):
    hall.goto(f"{PAGES[chapter]}#present=")
    expect(hall).to_have_url(re.compile(r"=.+"))
    steps = all_steps(hall)
    assert len(set(steps)) == len(steps)
    assert {cell.id for cell in code(chapter, "lab")} <= set(steps)


def test_it_keeps_to_the_core_and_goes_on_to_the_next_chapter(hall):
    hall.goto(f"{PAGES[5]}#present=")
    hall.get_by_role("button", name="★ only").press("Enter")
    expect(hall).to_have_url(re.compile("#core="))
    shown = {step.partition("/")[0] for step in all_steps(hall)}
    is_shown = [x for x in core_cells(5) if x.cell_type == "markdown" or x.id.startswith("lab-")]
    assert shown == {cell.id for cell in is_shown}
    hall.keyboard.press("PageDown")
    expect(hall).to_have_url(re.compile(f"{PAGES[6]}#core=c6-00"))


@pytest.mark.parametrize("chapter", WITH_LABS)
def test_each_lab_fits_the_screen_and_the_clicker_leaves_its_sliders_alone(hall, chapter):
    for cell in code(chapter, "lab"):
        hall.goto(f"{PAGES[chapter]}#present={cell.id}")
        expect(hall.locator(f"#{cell.id} .stage")).to_be_in_viewport(ratio=0.99)
        control = hall.locator(f"#{cell.id} :is(input, select)").first
        before = control.input_value()
        control.press("PageDown")
        expect(hall).not_to_have_url(re.compile(f"={cell.id}$"))
        assert control.input_value() == before


@pytest.mark.parametrize("chapter", range(1, len(PAGES)))
def test_each_chapter_has_a_sheet_with_and_without_its_solutions(site, chapter):
    def sheet(kind):
        name = PAGES[chapter].replace(".html", f".{kind}.html")
        assert f'href="{name}"' in (site / PAGES[chapter]).read_text(encoding="utf-8")
        return BeautifulSoup((site / name).read_bytes(), "html.parser").main

    problems, solutions = sheet("problems"), sheet("solutions")
    questions = len(problems.select(".question"))
    assert questions >= 3 and "Predict." not in problems.text
    assert problems.text.count("Problem ") == prose(chapter).count("**Problem ")
    assert not problems.select("details, .reply, .right") and "✓" not in problems.text
    assert len(solutions.select(".option.right[open]")) == questions
    assert not solutions.select("details:not([open])")
    assert solutions.text.count("olution(") == prose(chapter).count("olution</summary>")


def test_a_sheet_prints_whole(page):
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 1000})  # A4, within its margins
    page.goto(PAGES[4].replace(".html", ".solutions.html"))
    expect(page.get_by_text("A zero eigenvalue turns a statement")).to_be_visible()
    expect(page.locator("header")).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") == 680
