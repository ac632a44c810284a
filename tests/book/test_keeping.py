"""The book keeps a reader's code, ticks and place, in the reader's own browser."""

import json
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from book.chapters import read_chapters
from book.pages import build_book
from tests.book.steps import PAGES, run, type_into
from tests.chapters import PATHS, code
from tools.static_host import SUB_PATH

MINE = "from pca_explainer import check\ncheck('4a', [-2, 1, 0, 1])"
REFUSED = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no') } })"
FILL = """() => {
  for (let size = 2 ** 23, count = 0; size >= 1; count++) {
    try { localStorage.setItem(count, "x".repeat(size)) } catch { size = Math.floor(size / 2) }
  }
}"""


def count_in_contents(page, chapter):
    return page.locator(f".contents [href='{PAGES[chapter]}'] + .count")


def do_some_work(phone):
    phone.goto(PAGES[4])
    type_into(phone.locator("#exercise-4a"), MINE)
    expect(run(phone.locator("#exercise-4a"))).to_contain_text("✓ Right")
    question = phone.locator("#claim-4-1 .question")
    question.locator(".option:not(.right) > summary").first.tap()
    expect(count_in_contents(phone, 4)).to_contain_text("1 of")
    question.locator(".option.right > summary").tap()
    expect(count_in_contents(phone, 4)).to_contain_text("2 of")
    phone.locator("#claim-4-3").evaluate("claim => claim.scrollIntoView()")
    phone.wait_for_function("Object.values(localStorage).join().includes('claim-4-3')")


def assert_work_is_there(phone):
    phone.goto("./")
    phone.locator("header summary").tap()
    expect(count_in_contents(phone, 4)).to_be_visible()
    expect(count_in_contents(phone, 4)).to_contain_text("2 of")
    phone.locator("header summary").tap()
    phone.get_by_role("link", name="Continue: 4.").tap()
    expect(phone.locator("#claim-4-3 strong").first).to_be_in_viewport()
    expect(phone.locator("#exercise-4a .highlight")).to_have_text(MINE)
    expect(phone.locator("#exercise-4a.done, #claim-4-1 .question.done")).to_have_count(2)


def test_work_survives_a_new_visit_and_a_new_edition(phone, host, tmp_path):
    do_some_work(phone)
    assert_work_is_there(phone)

    (tmp_path / "notebooks").mkdir()
    shutil.copy(PATHS[0], tmp_path / "notebooks")
    notebook = nbformat.read(PATHS[4], as_version=4)
    notebook.cells.insert(1, nbformat.v4.new_markdown_cell("A new passage. " * 300))
    for cell in notebook.cells:
        cell.source = cell.source.replace("answer = ...", "answer = ...  # here")
        cell.source = cell.source.replace("both sides", "each side")
    nbformat.write(notebook, tmp_path / "notebooks" / PATHS[4].name)
    (tmp_path / "site").mkdir()
    build_book(read_chapters(tmp_path / "notebooks"), tmp_path / "site")
    host.site = tmp_path / "site"

    assert_work_is_there(phone)
    expect(phone.locator("main")).to_contain_text("A new passage.")
    expect(phone.locator("#exercise-4a")).to_contain_text("has changed since you edited it")
    phone.locator("#exercise-4a").get_by_role("button", name="Restore the original").tap()
    expect(phone.locator("#exercise-4a")).to_contain_text("# here")


def test_the_stored_form_that_the_docs_give_is_read(phone, host):
    host.released.clear()
    stored = {
        "code:exercise-4a": {"source": MINE, "original": code(4, "exercise")[0].source},
        "done:exercise-4a": True,
        "done:04_dependence/claim-4-1/1": True,
        "place": {"page": PAGES[4], "cell": "claim-4-3"},
    }
    items = {f"pca-book:1:{SUB_PATH}:{name}": json.dumps(each) for name, each in stored.items()}
    phone.goto("credits.html")
    phone.evaluate("items => Object.assign(localStorage, items)", items)
    assert_work_is_there(phone)


@pytest.mark.parametrize("rubbish", ["{", "null", "7", '{"source": 7, "page": "//x", "cell": {}}'])
def test_rubbish_in_storage_is_passed_over(phone, host, rubbish):
    host.released.clear()
    phone.goto("credits.html")
    for name in ("code:exercise-4a", "done:exercise-4a", "place"):
        phone.evaluate(
            "x => localStorage.setItem(...x)", [f"pca-book:1:{SUB_PATH}:{name}", rubbish]
        )
    phone.goto("./")
    expect(phone.locator("[data-state]").first).to_be_attached()
    expect(phone.locator(".continue")).to_be_hidden()
    phone.goto(PAGES[4])
    expect(phone.locator("#exercise-4a.connected:not(.done)")).to_contain_text("answer = ...")


def test_one_button_clears_it_all_and_nothing_else(phone):
    do_some_work(phone)
    phone.evaluate("localStorage.another = 'site'")
    phone.locator("header summary").tap()
    phone.once("dialog", lambda dialog: dialog.dismiss())
    phone.get_by_role("button", name="Clear my work").tap()
    expect(count_in_contents(phone, 4)).to_contain_text("2 of")

    phone.once("dialog", lambda dialog: dialog.accept())
    phone.get_by_role("button", name="Clear my work").tap()
    expect(count_in_contents(phone, 4)).to_be_empty()
    expect(phone.locator("#exercise-4a")).to_contain_text("answer = ...")
    assert phone.evaluate("Object.keys(localStorage)") == ["another"]


def test_two_tabs_keep_each_others_work(phone, host):
    host.missing = "worker.js"  # the labs' Python is not needed
    other = phone.context.new_page()
    for tab in (phone, other):
        tab.goto(PAGES[4])
    type_into(phone.locator("#exercise-4a"), "first = 1")
    type_into(other.locator("#exercise-4b"), "second = 2")
    other.locator("#claim-4-1 .right > summary").tap()
    expect(other.locator("#exercise-4a")).to_contain_text("first = 1")
    type_into(other.locator("#exercise-4a"), "third = 3")
    expect(phone.locator("#exercise-4a")).to_contain_text("third = 3")
    other.close()

    phone.reload()
    expect(phone.locator("#exercise-4a .highlight")).to_have_text("third = 3")
    expect(phone.locator("#exercise-4b .highlight")).to_have_text("second = 2")
    expect(count_in_contents(phone, 4)).to_contain_text("1 of")


@pytest.mark.parametrize("storage", ["full", "refused"])
def test_without_storage_the_page_works_and_says_that_code_is_not_kept(phone, storage):
    if storage == "refused":
        phone.add_init_script(REFUSED)
    phone.goto(PAGES[4])
    if storage == "full":
        phone.evaluate(FILL)
    cell = phone.locator("#exercise-4a")
    type_into(cell, MINE)
    expect(cell).to_contain_text("This browser will not keep your code")
    expect(run(cell)).to_contain_text("✓ Right")
    expect(count_in_contents(phone, 4)).to_contain_text("1 of")
    phone.get_by_role("button", name="Dark").tap()
    expect(phone.locator("html")).to_have_css("color-scheme", "dark")


def test_restoring_the_original_can_be_undone_even_the_next_day(phone, host):
    host.missing = "worker.js"
    phone.goto(PAGES[4])
    cell = phone.locator("#exercise-4a")
    type_into(cell, MINE)
    cell.get_by_role("button", name="Restore the original").tap()
    expect(cell).to_contain_text("answer = ...")
    phone.reload()
    cell.get_by_role("button", name="Bring my code back").tap()
    expect(cell.locator(".highlight")).to_have_text(MINE)


def test_an_address_with_a_lab_leaves_the_saved_place_alone(phone):
    do_some_work(phone)
    phone.goto("credits.html")
    phone.goto(f"{PAGES[4]}?noise=0#lab-dependence")
    phone.wait_for_timeout(1500)
    assert_work_is_there(phone)


def test_all_the_work_goes_to_another_browser_as_one_file(phone, device, tmp_path):
    phone.add_init_script("navigator.storage.persist = async () => (window.hasAsked = true)")
    do_some_work(phone)
    assert phone.evaluate("window.hasAsked")
    phone.locator("header summary").tap()
    with phone.expect_download() as download:
        phone.get_by_role("button", name="Download my work").tap()

    other = device(390, 750, has_touch=True, is_mobile=True)
    other.goto(PAGES[4])
    type_into(other.locator("#exercise-4a"), "newer = 1")
    other.goto("credits.html")
    other.locator("header summary").tap()
    (tmp_path / "wrong.json").write_text('{"items": {"place": 1}}')
    for file, outcome in [(tmp_path / "wrong.json", "not a file"), (download.value.path(), "back")]:
        with other.expect_file_chooser() as chooser:
            other.get_by_role("button", name="Bring it back").tap()
        chooser.value.set_files(file)
        expect(other.locator("#work-outcome")).to_contain_text(outcome)
    assert_work_is_there(other)
    other.get_by_role("button", name="Swap for my other code").tap()
    expect(other.locator("#exercise-4a .highlight")).to_have_text("newer = 1")
