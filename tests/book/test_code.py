"""A reader edits and runs code on a phone."""

import re

import pytest
from playwright.sync_api import expect

from pca_explainer import check
from tests.book.own_notebook import MARKUP
from tests.book.steps import PAGES, live, run, type_into
from tests.browser.steps import AXE, SERIOUS
from tests.chapters import PATHS, code, prose

RUNNABLE = [chapter for chapter in range(len(PATHS)) if chapter != 8]
BLANK = re.compile(r"^answer = \.\.\.\n|^def .*\n    return \.\.\..*\n", re.MULTILINE)


def solved_exercises(chapter):
    """Each one's cell, with its blank filled from the notebook's own solution."""
    solutions = re.findall(r"Solution</summary>.*?```python\n(.*?)```", prose(chapter), re.S)
    cells = [cell for cell in code(chapter, "exercise") if cell.id.startswith("exercise-")]
    for cell, solution in zip(cells, solutions, strict=True):
        before, after = BLANK.split(cell.source)
        yield cell.id, before + solution + after


def test_there_are_24_exercises_to_do():
    assert len({name for chapter in RUNNABLE for name, _ in solved_exercises(chapter)}) == 24


@pytest.mark.parametrize("chapter", RUNNABLE)
def test_each_solution_passes_and_each_check_prints_what_it_did_on_cpython(phone, chapter):
    phone.goto(PAGES[chapter])
    for name, source in solved_exercises(chapter):
        cell = phone.locator(f"#{name}")
        expect(run(cell)).to_contain_text("Not tried yet")
        expect(cell).not_to_have_class(re.compile("done"))
        type_into(cell, source)
        expect(run(cell)).to_have_text(f"✓ Right. Exercise {name.partition('-')[2]} is done.")
        expect(cell).to_have_class(re.compile("done"))

    for each in code(chapter, "check"):
        cell = phone.locator(f"#{each.id}")
        stored = "".join(cell.locator(".stored pre").all_text_contents())
        assert run(cell).text_content() == stored.rstrip()


def test_a_cell_runs_after_the_readers_own_versions_of_the_earlier_cells(phone):
    phone.goto(PAGES[12])
    cell = phone.locator("#c12-use-cell")
    expect(run(cell)).to_have_text("Finish 12a, 12b and 12c first.")
    for name, source in solved_exercises(12):
        type_into(phone.locator(f"#{name}"), source)  # and she runs none of them
    type_into(phone.locator("#exercise-12d"), "while True: pass")
    expect(run(cell)).to_contain_text("loss: 0.530   dropped eigenvalues: 0.530")
    expect(cell.locator(".note")).to_contain_text("was stopped after 10 s")


def test_a_tick_goes_when_its_answer_is_changed(phone):
    phone.goto(PAGES[5])
    cell = phone.locator("#exercise-5a")
    for answer, classes in [(21, "done"), (22, "connected$")]:
        type_into(cell, f"from pca_explainer import check\ncheck('5a', {answer})")
        expect(cell).not_to_have_class(re.compile("done"))
        run(cell)
        expect(cell).to_have_class(re.compile(classes))


def test_integers_that_overflow_in_a_browser_come_with_a_warning(phone):
    phone.goto(PAGES[1])
    cell = phone.locator("#exercise-1a")
    type_into(cell, "import numpy as np\n(np.array([52000, 61000]) ** 2).mean()")
    expect(run(cell).locator(".note")).to_contain_text("32 bits")
    type_into(cell, "import numpy as np\nprint((np.array([52000, 61000], float) ** 2).mean())")
    expect(run(cell)).to_have_text("3212500000.0")


def test_a_wrong_answer_gets_the_hint_that_cpython_gives(phone):
    phone.goto(PAGES[4])
    cell = phone.locator("#exercise-4a")
    cell.locator(".highlight").tap()
    expect(cell.get_by_role("textbox")).to_be_focused()
    phone.keyboard.insert_text("[2, 1, 0, 1]")  # over the ..., which a tap selects
    phone.keyboard.press("Shift+Enter")
    expect(cell.locator(".result")).to_have_text(str(check("4a", [2, 1, 0, 1])), timeout=120_000)
    expect(cell).not_to_have_class(re.compile("done"))

    if AXE.exists():
        phone.evaluate(AXE.read_text(encoding="utf-8"))
        assert phone.evaluate(SERIOUS, "#exercise-4a") == []
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_an_endless_loop_is_stopped_and_the_labs_go_on(phone):
    lab = live(phone, f"{PAGES[4]}#lab-dependence")
    cell = phone.locator("#exercise-4a")
    type_into(cell, "while True: print('again')")
    cell.get_by_role("button", name="Run").tap()
    expect(cell.locator(".result")).to_have_text("Running…", timeout=120_000)

    lab.get_by_role("slider", name="cake").press("Home")  # two moves, which need Python
    lab.get_by_role("button", name="No noise").tap()
    expect(lab).to_contain_text("PCA found bill = 0.5 × tea − 2 × cake")

    cell.get_by_role("button", name="Stop").tap()
    expect(cell.locator(".result")).to_have_text("Stopped.")
    type_into(cell, "6 * 7")
    expect(run(cell)).to_have_text("42")
    lab.get_by_role("slider", name="cake").press("End")
    expect(lab).to_contain_text("PCA found bill = 0.5 × tea + 2 × cake")


def test_an_edit_breaks_no_lab_and_one_button_restores_the_original(phone):
    lab = live(phone, f"{PAGES[4]}#lab-dependence")
    first = code(4, "check")[0]
    cell = phone.locator(f"#{first.id}")
    type_into(cell, "import numpy\nnumpy.linalg.eigh = numpy.cov = None\nlabs = None\n1 / 0")
    expect(run(cell)).to_have_text(
        "In your code, line 4: 1 / 0 ZeroDivisionError: division by zero"
    )
    lab.get_by_role("slider", name="cake").press("Home")
    lab.get_by_role("button", name="No noise").tap()
    expect(lab).to_contain_text("PCA found bill = 0.5 × tea − 2 × cake")

    cell.get_by_role("button", name="Restore the original").tap()
    expect(cell.locator(".cm-line")).to_have_text(first.source.splitlines())
    expect(run(cell)).to_have_text(first.outputs[0].text)
    expect(cell.get_by_role("button", name="Restore the original")).to_be_hidden()


def test_what_is_typed_and_printed_stays_text(phone):
    phone.goto(PAGES[1])
    cell = phone.locator("#exercise-1a")
    type_into(cell, f"print({MARKUP!r})\nraise ValueError({MARKUP!r})")
    run(cell)
    expect(cell.locator(".result pre").first).to_have_text(MARKUP)
    expect(cell.locator(".result .error")).to_contain_text(f"ValueError: {MARKUP}")
    phone.reload()
    expect(cell.locator(".highlight")).to_contain_text("<img src=x")
    assert cell.locator("img").count() == 0 and phone.evaluate("window.ran") is None


def test_the_editor_is_fetched_on_first_use_and_no_code_comes_from_an_address(phone, host):
    phone.goto(f"{PAGES[12]}?code=print(1)&source=print(1)&exercise-12a=print(1)#exercise-12a")
    cell = phone.locator("#exercise-12a")
    expect(cell.get_by_role("button", name="Edit")).to_be_visible()
    assert not [name for name, _ in host.sent if "editor" in name or "python-" in name]
    expect(run(cell)).to_contain_text("Not tried yet")


def test_if_python_cannot_load_a_run_says_so_and_can_be_tried_again(phone, host):
    host.missing = "packages.pack"
    phone.goto(PAGES[12])
    cell = phone.locator("#exercise-12a")
    expect(run(cell)).to_contain_text("Python could not load")
    host.missing = ""
    expect(run(cell)).to_contain_text("Not tried yet")
