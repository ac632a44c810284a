import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    AXE,
    LABS,
    SERIOUS,
    assert_legible,
    open_and_run,
    open_cafe,
    set_theme,
)
from tests.chapters import PATHS, code, prose
from tools.browser import bring_into_view, inward_keys, run_all, wait_for_kernel

# Without hover names, which would pass for a change that the reader can see.
SHOWN = """lab => [...lab.cloneNode(true).querySelectorAll('.pca-row')].map(row => {
  row.querySelectorAll('.pca-on-hover').forEach(names => names.remove());
  return row.textContent;
}).join(' ')"""


def numbers(lab):
    return lab.evaluate(SHOWN)


def changed(lab, before):
    lab.page.wait_for_function(
        f"([lab, before]) => ({SHOWN})(lab) !== before", arg=[lab.element_handle(), before]
    )
    assert "hit an error" not in numbers(lab)


@pytest.mark.parametrize("chapter", range(len(PATHS)))
def test_a_chapter_from_its_first_view_to_its_labs(page, lab_url, chapter):
    """One test with several steps, since opening and running a chapter takes most of the time."""
    page.goto(lab_url.format(PATHS[chapter].name))
    wait_for_kernel(page)
    assert_readable_before_it_runs(page, chapter)

    assert run_all(page) == []
    expect(page.locator(LABS)).to_have_count(len(code(chapter, "lab")))
    wide_font = page.add_style_tag(content=".pca-lab {font-family: DejaVu Sans}")
    for lab in page.locator(LABS).all():
        assert chapter == 8 or lab.bounding_box()["height"] < 600
        assert_responds_to_the_keyboard(lab)
    wide_font.evaluate("style => style.remove()")

    page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
    assert_every_formula_is_typeset(page, chapter)
    assert_accessible_in_both_themes(page)
    assert_fits_a_tablet(page)


def assert_readable_before_it_runs(page, chapter):
    expect(page.get_by_text("This is a still")).to_have_count(len(code(chapter, "lab")))
    if code(chapter, "lab"):
        still = page.locator(".jp-OutputArea-output img").first
        assert len(still.get_attribute("alt")) > 80
        assert still.evaluate("image => image.decode().then(() => image.naturalWidth)") > 700
    reveal = page.locator(".jp-RenderedMarkdown details").first
    expect(reveal.locator("p").first).to_be_hidden()
    reveal.locator("summary").first.click()
    expect(reveal.locator("p").first).to_be_visible()


def assert_responds_to_the_keyboard(lab):
    assert_legible(lab)
    for more in lab.locator(".pca-show-more:visible").all():
        more.press("Enter")
    start = numbers(lab)
    start_with_names = lab.locator(".pca-row").all_text_contents()
    assert_legible(lab)
    for control in lab.locator(
        "[role=slider]:visible, [type=checkbox]:visible:not(.pca-show-codes)"
    ).all():
        is_tick_box = control.get_attribute("type") == "checkbox"
        for key in ["Space", "Space"] if is_tick_box else inward_keys(control)[:1]:
            before = numbers(lab)
            control.press(key)
            changed(lab, before)
    for key in ("Home", "End"):
        for slider in lab.get_by_role("slider").all():
            slider.press(key)
        lab.page.wait_for_timeout(400)
        assert_legible(lab)
    before = numbers(lab)
    lab.get_by_role("button", name="Reset").press("Enter")
    if before != start:
        changed(lab, before)
    expect(lab.locator(".pca-row")).to_have_text(start_with_names)


def assert_every_formula_is_typeset(page, chapter):
    without_code = re.sub(r"(?s)```.*?```", "", prose(chapter))
    formulas = re.findall(r"\$\$.+?\$\$|\$[^$]+\$", without_code, re.S)
    expect(page.locator(".jp-RenderedMarkdown mjx-container")).to_have_count(len(formulas))
    expect(page.locator("mjx-merror, mjx-container [style*='color: red']")).to_have_count(0)


def assert_accessible_in_both_themes(page):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    ours = {"include": [".pca-lab", ".jp-RenderedMarkdown"]}
    for theme in ("JupyterLab Dark", "JupyterLab Light"):
        set_theme(page, theme)
        assert page.evaluate(SERIOUS, ours) == []


def assert_fits_a_tablet(page):
    page.set_viewport_size({"width": 768, "height": 1024})
    page.wait_for_timeout(500)
    for lab in page.locator(LABS).all():
        too_wide = lab.evaluate("""x => [x.parentElement, ...x.querySelectorAll('.widget-box')]
          .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.innerText)""")
        assert too_wide == []
        assert_legible(lab)


def test_planting_a_dependence_and_changing_units(page, lab_url):
    lab = open_cafe(page, lab_url)
    lab.get_by_role("slider", name="noise").press("Home")
    expect(lab).to_contain_text("The smallest eigenvalue is exactly 0")
    expect(lab).to_contain_text("PCA found bill = 0.5 × tea + 1.5 × cake + soup + 2")
    (lab,) = open_and_run(page, lab_url, 6)
    lab.get_by_role("button", name="metres", exact=True).press("Space")
    expect(lab).to_contain_text("in metres, its weight in the first factor is 0.16 raw")
    lab.get_by_role("combobox").focus()
    for key in ("Space", "ArrowDown", "Enter"):
        page.keyboard.press(key, delay=200)
    expect(lab).to_contain_text("With cholera × 0.3048")
    _, lab = open_and_run(page, lab_url, 3)
    lab.get_by_role("button", name="Turn U to v₁").click()
    expect(lab.get_by_role("textbox")).to_have_text("59.72")
    page.wait_for_timeout(500)  # time for the browser to snap it to a step, if it is going to
    expect(lab).to_contain_text("U and W are the factors")


def test_uploads(page, lab_url):
    (explorer,) = open_and_run(page, lab_url, 8)

    def upload(name, content):
        with page.expect_file_chooser() as chooser:
            explorer.get_by_role("button", name="Upload").press("Enter")
        chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})

    explorer.get_by_label("role of body_mass_g").get_by_label("left out").press("Space")
    expect(explorer).to_contain_text("of 3 variables")
    name = "<img src=x onerror=window.ran_a_name=1>"
    rows = b"1;2,5;3,5\n2;1;3\n4;4;8\n5;3;8\n7;1,5;8,5\n"
    upload("sales.csv", f"{name};Income $ (% of $);=1+1\n".encode() + rows)
    equation = f"=1+1 = {name} + Income $ (% of $)"
    expect(explorer).to_contain_text(equation)
    upload("paper.pdf", b"%PDF-1.7")
    expect(explorer.get_by_role("alert")).to_contain_text("PDF")
    expect(explorer).to_contain_text(equation)
    assert page.evaluate("window.ran_a_name") is None
    expect(explorer.locator("img, mjx-container")).to_have_count(0)
    upload("big.csv", b"a;b;c\n" + rows * 300_000)  # past Jupyter's usual 10 MiB
    expect(explorer).to_contain_text("big.csv: 1,500,000 of", timeout=120_000)
    explorer.get_by_label("or a path").fill("nowhere.csv")
    explorer.get_by_label("or a path").press("Enter")
    expect(explorer.get_by_role("alert")).to_contain_text("nowhere.csv")


@pytest.mark.parametrize(
    ("chapter", "control", "words"),
    [(0, "noise", ["PCA found", "The smallest"]), (6, "multiply by", ["its weight in the first"])],
)
def test_a_headline_labs_control_picture_and_sentence_share_the_screen(
    page, lab_url, chapter, control, words
):
    lab = open_and_run(page, lab_url, chapter)[-1]
    page.keyboard.press("Shift")  # the page holds to its first lab until the reader does something
    bring_into_view(lab)
    lab.evaluate("lab => lab.scrollIntoView()")
    pictures = lab.locator(".pca-row").first.locator("figure").all()
    sentences = [lab.locator("p").filter(has_text=each) for each in words]
    for part in [lab.get_by_role("slider", name=control), *pictures, *sentences]:
        expect(part).to_be_in_viewport(ratio=0.99)


def test_a_question_by_keyboard_before_anything_has_run(page, lab_url):
    page.goto(lab_url.format(PATHS[0].name))
    wait_for_kernel(page)
    question = page.locator(".question").first
    choices, replies = question.locator("summary"), question.locator(".reply")
    expect(question.locator(".option").first).to_have_css("border-top-style", "solid")
    choices.first.focus()
    for key in ("Enter", "Tab", "Space"):
        page.keyboard.press(key)
    for reply, mark, line in [(replies.nth(0), "✓", "solid"), (replies.nth(1), "✗", "dotted")]:
        expect(reply).to_be_visible()
        expect(reply).to_contain_text(mark)
        expect(reply).to_have_css("border-left-style", line)
    expect(replies.nth(2)).to_be_hidden()
