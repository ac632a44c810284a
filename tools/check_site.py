"""Run the chapters in a built site's JupyterLite, in Chromium, on loopback under a sub-path."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, Page, expect
from playwright.sync_api import TimeoutError as BrowserTimeout

from book.chapters import read_chapters
from pca_explainer.live.saved import page_name

from .browser import NOTEBOOK, browser_page, drag, run_all, wait_for_kernel
from .static_host import serve

CHAPTER_WITH_PANDAS = "08_your_data.ipynb"  # whose outputs depend on the version of pandas
RESPONSE_TIMEOUT = 5000  # ms

Cell = dict[str, Any]
Check = Callable[[Page, str], Iterator[str]]  # from a page and the site's address, to problems


def differences(committed: list[Cell], ran: list[Cell]) -> Iterator[str]:
    """Describe each cell whose text output has changed.

    committed: a notebook's cells, as they were saved.
    ran: the same cells, after a run.
    """
    for number, (before, after) in enumerate(zip(committed, ran, strict=True), start=1):
        expected = _cell_text(before)
        found = _cell_text(after)
        was_never_run = before.get("execution_count", 0) is None
        if found != expected and not was_never_run:
            yield f"cell {number} should show\n{expected}\nbut shows\n{found}"


def _cell_text(cell: Cell) -> str:
    """A cell's output as one string, however its streams were divided."""
    return "".join(_output_text(output) for output in cell.get("outputs", []))


def _output_text(output: dict[str, Any]) -> str:
    """A notebook stores text as a string or as a list of lines. `join` takes either."""
    if output["output_type"] == "error":
        return f"{output['ename']}: {output['evalue']}"
    if output["output_type"] == "stream":
        return "".join(output["text"])
    return "".join(output["data"].get("text/plain", "")) + "\n"


def _responds_to_controls(lab: Locator) -> bool:
    """Move sliders and checkboxes until the panels change: some moves rightly change nothing."""
    # A control's own readout changes without Python, so look only at the panels.
    panels = lab.locator(":scope > :has(p[role=status])").first
    before = panels.text_content() or ""
    for control in lab.locator("[role=slider]:visible, input[type=checkbox]:visible").all():
        control.press(_key_that_moves(control))
        try:
            expect(panels).not_to_have_text(before, timeout=RESPONSE_TIMEOUT)
        except AssertionError:
            continue
        return "This lab hit an error" not in panels.inner_text()
    return False


def _key_that_moves(control: Locator) -> str:
    if control.get_attribute("role") != "slider":
        return "Space"
    at_top = control.get_attribute("aria-valuenow") == control.get_attribute("aria-valuemax")
    return "PageDown" if at_top else "PageUp"


def _responds_to_handle(lab: Locator) -> bool:
    handle = lab.locator(".pca-handle").first
    before = handle.get_attribute("cy") or ""
    drag(lab, 3, 0.5)
    try:
        expect(handle).not_to_have_attribute("cy", before, timeout=RESPONSE_TIMEOUT)
    except AssertionError:
        return False
    return True


def _check_lab(page: Page, cell_index: int) -> Iterator[str]:
    page.evaluate(f"{NOTEBOOK}.content.scrollToItem({cell_index})")
    lab = page.locator(f".jp-Cell[data-windowed-list-index='{cell_index}'] .pca-lab").first
    if not _responds_to_controls(lab):
        yield f"the lab in cell {cell_index + 1} does not respond to its controls"
    has_handle = lab.locator(".pca-handle").count() > 0
    if has_handle and not _responds_to_handle(lab):
        yield f"the lab in cell {cell_index + 1} does not respond to its handle"


def check_chapter(page: Page, address: str, notebook: Path) -> Iterator[str]:
    """Yield what is wrong with one chapter.

    page: a page of a new browser.
    address: the site's address.
    notebook: the chapter, with the outputs that it should give.
    """
    committed = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    page.goto(f"{address}lab/index.html?path={notebook.name}")
    wait_for_kernel(page)
    # Otherwise a cell that never ran would keep its committed output, and pass.
    page.evaluate("jupyterapp.commands.execute('notebook:clear-all-cell-outputs')")
    errors = run_all(page)
    if errors:
        yield from errors
        return
    ran = page.evaluate(f"{NOTEBOOK}.model.toJSON().cells")
    yield from differences(committed, ran)
    for index, cell in enumerate(committed):
        if "lab" in cell["metadata"].get("tags", []):
            yield from _check_lab(page, index)


def check_page(page: Page, address: str, notebook: Path) -> Iterator[str]:
    """Yield a problem for each lab of a notebook's page in the book that does not come alive."""
    page.goto(address + page_name(notebook))
    expect(page.locator(".lab:has(form):not([data-state])")).to_have_count(0, timeout=60_000)
    expect(page.locator("[data-state=starting]")).to_have_count(0, timeout=120_000)
    for lab in page.locator(".lab:has(form):not([data-state=live])").all():
        yield f"the lab {lab.get_attribute('id')} is not live in the book"


def check_links(page: Page, address: str, start: Path, chapter: Path) -> Iterator[str]:
    """Yield a problem unless links lead from the book's front door to a chapter in JupyterLite.

    page: a page of a new browser.
    address: the site's address.
    start: the notebook that the front door should lead to.
    chapter: a notebook that `start` links to.
    """
    is_showing = f"name => {NOTEBOOK}?.context?.path === name"
    page.goto(address)
    try:
        page.get_by_role("link", name="This chapter in JupyterLite").click()
        page.wait_for_function(is_showing, arg=start.name, timeout=60_000)
        with page.expect_popup() as opened:  # in this view, each notebook has a browser tab
            page.locator(f".jp-MarkdownOutput a[href*='{chapter.name}']:visible").first.click()
        opened.value.wait_for_function(is_showing, arg=chapter.name, timeout=60_000)
    except BrowserTimeout:
        yield f"could not get from the site's address, through {start.name}, to {chapter.name}"


def _lacks_pandas(site: Path) -> bool:
    """Only a Pyodide that was built into the site can."""
    lock_file = site / "static/pyodide/pyodide-lock.json"
    return lock_file.exists() and "pandas" not in json.loads(lock_file.read_bytes())["packages"]


def _reads_a_table(notebook: Path) -> bool:
    cells = json.loads(notebook.read_bytes())["cells"]
    return any("read_table(" in "".join(x["source"]) for x in cells if x["cell_type"] == "code")


def _choose_checks(site: Path, chapters: list[int] | None) -> dict[str, Check]:
    """Each check, by the name that it is reported under."""
    notebooks = [chapter.path for chapter in read_chapters(site / "files")]
    chosen = [path for path in notebooks if path.name != CHAPTER_WITH_PANDAS]
    if chapters:
        chosen = [path for path in notebooks if path.name[:3] in [f"{x:02}_" for x in chapters]]
        if len(chosen) < len(set(chapters)):
            sys.exit(f"{site} lacks one of those chapters.")

    checks: dict[str, Check] = {}
    linked = [x for x in notebooks[1:] if x.name in notebooks[0].read_text(encoding="utf-8")]
    if linked:
        checks["links"] = partial(check_links, start=notebooks[0], chapter=linked[0])
    for notebook in chosen:
        if _lacks_pandas(site) and _reads_a_table(notebook):
            print(f"{notebook.name}: this Pyodide lacks pandas, so only its page is checked.")
            checks[notebook.name] = partial(check_page, notebook=notebook)
        else:
            checks[notebook.name] = partial(check_chapter, notebook=notebook)
    return checks


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.check_site", description=__doc__)
    parser.add_argument("site", type=Path, nargs="?", default=Path("site"), help="default: site")
    parser.add_argument("--chapters", type=int, nargs="+", metavar="N", help="default: all but 8")
    options = parser.parse_args()
    if not (options.site / "files").is_dir():
        sys.exit(f"{options.site} is not a site. Build it with `make site`.")
    checks = _choose_checks(options.site, options.chapters)

    exit_code = 0
    with serve(options.site) as host:
        for name, check in checks.items():
            with browser_page() as page:  # a new browser has no stored notebooks or open tabs
                problems = list(check(page, host.address))
            if problems:
                print(f"{name}: FAILED", *problems, sep="\n", flush=True)
                exit_code = 1
            else:
                print(f"{name}: ok", flush=True)
    sys.exit(exit_code)


if __name__ == "__main__":
    main()
