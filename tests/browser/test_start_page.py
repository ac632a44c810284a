"""The story, and the words for a screen reader, in real JupyterLab."""

import pytest
from playwright.sync_api import expect

from pca_explainer import labs
from tests.browser.steps import HOLD_BACK, assert_dialled, assert_prose_is_named, open_and_run
from tests.browser.test_far_kernel import settle
from tests.chapters import PATHS, prose
from tools.browser import wait_for_kernel


def test_run_all_returns_to_the_dials_which_need_no_reply(page, lab_url):
    dials, *_ = open_and_run(page, lab_url, 0)
    expect(dials.locator("figure")).to_be_in_viewport(ratio=0.9)
    settle(page)
    page.evaluate(HOLD_BACK)
    twin = labs.dials()
    for name, key, value in [
        ("warmth", "End", 200),
        ("flatness", "Home", -100),
        ("warmth", "Home", -360),
    ]:
        dials.get_by_role("slider", name=name).press(key)
        assert_dialled(dials, twin.at(**{name: value}))
    page.evaluate("release()")


@pytest.mark.parametrize("chapter", [2, 4])
def test_figures_and_names_are_there_before_anything_is_run(page, lab_url, chapter):
    page.set_viewport_size({"width": 1366, "height": 16_000})  # a cell off the screen is not drawn
    page.goto(lab_url.format(PATHS[chapter].name))
    wait_for_kernel(page)
    expect(page.get_by_text("Three questions to finish").last).to_be_visible()
    figures = page.locator(".jp-RenderedMarkdown figure img")
    expect(figures).to_have_count(prose(chapter).count("<figure"))
    assert figures.evaluate_all("all => all.every(img => img.naturalWidth === 680 && img.alt)")
    assert_prose_is_named(page, chapter)
    assert page.locator(".spoken").evaluate_all("all => all.every(x => x.offsetWidth <= 1)")
