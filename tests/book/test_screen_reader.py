"""What the accessibility tree holds, and what the keyboard alone can do."""

import pytest
from playwright.sync_api import expect

from tests.book.steps import PAGES, live
from tests.browser.steps import accessible_names, assert_prose_is_named


@pytest.mark.parametrize("chapter", range(len(PAGES)))
def test_claims_choices_and_reveals_have_their_names(page, chapter):
    page.goto(PAGES[chapter])
    assert_prose_is_named(page, chapter)
    buttons = [name for name in accessible_names(page, "button") if name != "No noise"]
    assert len(set(buttons)) == len(buttons)


def test_a_plot_says_what_it_shows_and_a_result_is_announced(page):
    lab = live(page, f"{PAGES[4]}#lab-dependence")
    found = lab.get_by_role("status").filter(has_text="PCA found").element_handle()
    expect(lab.get_by_role("img", name="It wobbles about one level")).to_be_visible()
    lab.get_by_role("slider", name="noise").press("Home")
    expect(lab.get_by_role("img", name="It is flat")).to_be_visible()
    assert "bill = 0.5 × tea" in found.inner_text()  # the same element, or nothing is announced


def test_a_question_and_a_proof_by_keyboard_alone(page):
    page.goto(f"{PAGES[4]}#claim-4-2")
    for words in ("Every product", "claim 4.2"):
        for _ in range(10):
            page.keyboard.press("Tab")
            if words in page.evaluate("document.activeElement.textContent"):
                break
        page.keyboard.press("Enter")
    expect(page.get_by_text("No term is negative, so none can cancel")).to_be_visible()
    expect(page.get_by_text("only zero eigenvalues are in the mix")).to_be_visible()
