"""Citations and search, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.book.own_notebook import MARKUP
from tests.book.steps import PAGES
from tests.browser.steps import AXE, SERIOUS


@pytest.fixture(autouse=True)
def no_python(host):
    host.released.clear()


def open_citation(phone, cited):
    """From a proof in chapter 4. Return the link, and the box that it opens."""
    phone.goto(f"{PAGES[4]}?noise=0#lab-dependence")
    for claim in ("#claim-4-2", "#claim-4-4"):
        phone.locator(f"{claim} .claim > details > summary").first.tap()
    proof = phone.locator("#claim-4-2" if cited == "2.6" else "#claim-4-4").locator(
        ".claim > details"
    )
    link = proof.get_by_role("link", name=cited, exact=True).first
    link.tap()
    return link, phone.get_by_role("group", name=f"Claim {cited}")


@pytest.mark.parametrize("cited", ["2.6", "4.2"])  # on another page, and on this one
def test_a_citation_opens_its_claim_in_place_with_the_proof_one_tap_further(phone, cited):
    link, box = open_citation(phone, cited)
    expect(box.locator("strong").first).to_have_text(cited)
    expect(box.locator("strong").first).to_be_in_viewport()
    expect(link).to_be_in_viewport()
    expect(phone).to_have_url(re.compile("#lab-dependence$"))

    proof = box.locator("details").first
    expect(proof.locator("p").first).to_be_hidden()
    proof.locator("summary").first.tap()
    expect(proof.locator(".katex").first).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == 390

    box.get_by_role("button", name="Close").tap()
    expect(box).to_have_count(0)
    expect(link).to_be_focused()


@pytest.mark.parametrize("cited", ["2.6", "4.2"])
def test_back_returns_from_a_cited_claim_to_the_open_proof(phone, cited):
    link, box = open_citation(phone, cited)
    way_there = box.get_by_role("link", name=f"Go to claim {cited}")
    way_there.scroll_into_view_if_needed()
    place = link.bounding_box()
    way_there.tap()
    anchor = f"#claim-{cited.replace('.', '-')}"
    expect(phone).to_have_url(re.compile(rf"\.html{anchor}$"))
    expect(phone.locator(f"{anchor} strong").first).to_be_in_viewport()
    phone.go_back()
    expect(link).to_be_in_viewport()
    assert link.bounding_box() == pytest.approx(place, abs=2)
    assert phone.locator("details[open]").count() == 2


def test_search_finds_words_inside_a_closed_proof_and_opens_it(phone, host):
    phone.goto(f"{PAGES[1]}#exercise-1a")
    expect(phone.locator("header summary")).to_be_in_viewport()
    assert not [name for name, _ in host.sent if re.search("search.json|minisearch", name)]
    phone.get_by_role("button", name="Search").tap()
    phone.keyboard.type("two cross terms canc")
    result = phone.get_by_role("dialog").get_by_role("link", name=re.compile("Proof of 10"))
    expect(result.locator("mark").first).to_be_visible()
    if AXE.exists():
        phone.evaluate(AXE.read_text(encoding="utf-8"))
        assert phone.evaluate(SERIOUS, "#search") == []

    result.tap()
    expect(phone.get_by_text("the two cross terms cancel")).to_be_visible()
    expect(phone.locator("details:target")).to_be_in_viewport()
    assert phone.locator("details[open]").count() == 1


@pytest.mark.parametrize("start", [1, 5])  # from another page, and from its own
def test_a_result_opens_with_its_word_on_the_screen(phone, start):
    phone.goto(PAGES[start])
    phone.get_by_role("button", name="Search").tap()
    phone.keyboard.type("Eckart")
    phone.get_by_role("dialog").get_by_role("link", name=re.compile("Proof of 5.3")).tap()
    expect(phone.get_by_text("Eckart–Young theorem", exact=True)).to_be_in_viewport(ratio=1)


def test_search_finds_the_standard_words_in_either_spelling(page):
    page.goto(PAGES[1])
    page.keyboard.press("/")
    same = "projection, trace, low rank, Rayleigh quotient, spectral theorem, ellipse, bootstrap"
    words = {word: word.split()[-1] for word in [*same.split(", "), "whitening", "leakage"]}
    words |= {"centering": "centring", "centered": "centred", "standardize": "standardise"}
    words |= {"neighbors": "neighbours", "analyze": "analyse", "color": "colour"}
    for typed, marked in words.items():
        page.get_by_role("searchbox").fill(typed)
        expect(page.locator("#search mark", has_text=marked).first).to_be_visible()


def test_a_slash_opens_search_unless_it_is_being_typed(page):
    page.goto(PAGES[4])
    page.locator("#exercise-4a").get_by_role("button", name="Edit").click()
    expect(page.locator(".cm-content")).to_be_focused()
    page.keyboard.type("1/2")
    expect(page.locator("#exercise-4a")).to_contain_text("answer = 1/2")
    page.locator("h1").click()

    page.keyboard.press("/")
    box = page.get_by_role("searchbox")
    expect(box).to_have_value("")
    for typed, found in [("4.2", "Claim 4.2"), ("eigenvektor", "eigenvector"), ("zzz", "Nothing")]:
        box.fill(typed)
        expect(page.get_by_role("dialog")).to_contain_text(found)
    box.fill(MARKUP)
    assert page.locator("#search img").count() == 0


def test_the_keyboard_answers_a_question_and_show_all_spoils_none(page):
    page.goto(PAGES[4])
    page.get_by_role("button", name="Show all").click()
    expect(page.get_by_role("button", name="Hide all")).to_be_visible()
    assert page.locator(".option").count() > 0 == page.locator(".option[open]").count()

    question = page.locator("#claim-4-1 .question")
    question.locator("summary").first.press("Enter")
    expect(question.get_by_text("✗ Not quite.").first).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(question.get_by_text("✓ Yes.")).to_be_visible()
    expect(question).to_have_class(re.compile("done"))
