"""A lab in a frame, and the credits."""

import re
from importlib.metadata import version

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.book.own_notebook import MARKUP, OWN
from tests.book.steps import PAGES, WITH_LABS, share
from tests.chapters import code


def embed(page, markup):
    """In a page of the test's own host, which stands in for a course's."""
    page.goto("credits.html")
    page.evaluate("localStorage.clear()")
    page.route("**/course.html", lambda route: route.fulfill(content_type="text/html", body=markup))
    page.goto("course.html")
    return page.frames[1]


def embed_code(page, address):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(address)
    lab = page.locator(f"#{address.partition('#')[2]}")
    expect(lab).to_have_attribute("data-state", "starting")
    share(lab, "Embed code")
    expect(lab).to_contain_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def test_the_embed_code_shows_the_lab_alone_on_a_phone_and_it_works(phone, host):
    host.released.clear()
    markup = embed_code(phone, f"{PAGES[4]}?cake=-1.3#lab-dependence")
    host.released.set()
    frame = embed(phone, f'<meta name="viewport" content="width=device-width">{markup}')
    frame.get_by_role("button", name="No noise").tap()
    expect(frame.locator(".alone")).to_contain_text("bill = 0.5 × tea − 1.3 × cake + soup + 2")
    expect(frame.locator(".alone")).to_contain_text("exactly 0")
    assert frame.locator("header:visible, footer:visible, main > :visible").count() == 1
    assert frame.evaluate("document.documentElement.scrollWidth === innerWidth")
    assert phone.evaluate("Object.keys(localStorage)") == []


@pytest.mark.parametrize("width", [800, 1200])
def test_every_lab_fits_its_frame(device, host, width):
    host.released.clear()
    page = device(width, 800)
    markup = embed_code(page, f"{PAGES[4]}#lab-dependence")
    for chapter in WITH_LABS:
        for cell in code(chapter, "lab"):
            address = f"{PAGES[chapter]}#{cell.id}"
            frame = embed(page, markup.replace(f"{PAGES[4]}#lab-dependence", address))
            expect(frame.locator(".alone .stage")).to_be_in_viewport(ratio=0.99, timeout=5000)


def test_a_labs_title_stays_text_in_its_embed_code(page, host):
    host.released.clear()
    markup = BeautifulSoup(embed_code(page, f"{OWN}.html#kinds"), "html.parser")
    assert [(each.name, each["title"]) for each in markup.find_all()] == [("iframe", MARKUP)]


def test_a_frame_that_names_no_lab_shows_the_chapter(page, host):
    host.released.clear()
    frame = embed(page, f'<iframe src="{PAGES[4]}#claim-4-2" width="900" height="600"></iframe>')
    expect(frame.locator("#claim-4-2")).to_be_in_viewport()
    expect(frame.locator("header")).to_be_visible()


def test_every_footer_leads_to_the_credits(site):
    for path in site.glob("*.html"):
        assert BeautifulSoup(path.read_bytes(), "html.parser").select(
            "footer [href='credits.html']"
        )

    credits = BeautifulSoup((site / "credits.html").read_bytes(), "html.parser").main
    for words in (version("pca-explainer"), "Mozilla Public License", "Open Font License", "CC0"):
        assert words in credits.text
    assert credits.select("[href*='pappubahry']") and credits.select("[href*='pyodide/tree/']")
    notices = {row.a.text: row.select("a")[1]["href"] for row in credits.tbody.select("tr")}
    for name in ("numpy", "katex", "@codemirror/view", "minisearch", "@fontsource/source-serif-4"):
        assert re.search("(?i)copyright", (site / notices[name]).read_text(encoding="utf-8"))
