"""What a reader does in a browser."""

import re
from pathlib import Path

import nbformat
import numpy as np
from playwright.sync_api import TimeoutError as BrowserTimeout
from playwright.sync_api import expect

from book.plain_text import plain_text
from book.questions import OPTION
from pca_explainer import load_dataset
from pca_explainer.panels.html import to_html
from tests.chapters import NOTEBOOKS, PATHS, ROOT, code, prose
from tools.browser import bring_into_view, run_all
from tools.claims import BULLET

expect.set_options(timeout=30_000)
LABS = ".jp-OutputArea-output > .pca-lab"
LEGIBILITY = Path(__file__).with_name("legibility.js").read_text().partition("export default")[2]
AXE = ROOT / "node_modules/axe-core/axe.min.js"
SERIOUS = """async part => {
  const {violations} = await axe.run(part, {resultTypes: ['violations']});
  return violations.filter(v => ['serious', 'critical'].includes(v.impact))
    .map(v => [v.id, v.nodes.length, v.nodes[0].html.slice(0, 200)]);
}"""
# In chapter 1's lab, the point of the heaviest penguin, and what hover calls it.
PENGUINS = load_dataset("penguins").complete().values[:, [0, 3]] / [10, 1000]
HEAVIEST = (PENGUINS - PENGUINS.mean(axis=0))[PENGUINS[:, 1].argmax()]
HEAVIEST_NAME = f"row {PENGUINS[:, 1].argmax() + 1}: ({HEAVIEST[0]:.3f}, {HEAVIEST[1]:.2f})"
# A message to the kernel stays in the page until `release` is called.
HOLD_BACK = """() => {
  const { send } = WebSocket.prototype;
  const held = [];
  WebSocket.prototype.send = function (message) { held.push([this, message]); };
  window.release = () => {
    WebSocket.prototype.send = send;
    held.forEach(([socket, message]) => socket.send(message));
  };
}"""
SHOWS = """([lab, html]) => {
  const shown = lab.querySelector('.picture, .pca-picture').cloneNode(true);
  shown.querySelectorAll('.pca-on-hover').forEach((names) => names.replaceChildren());
  shown.querySelectorAll('[tabindex]').forEach((scroller) => scroller.removeAttribute('tabindex'));
  const wanted = shown.cloneNode();
  wanted.innerHTML = html;
  return shown.isEqualNode(wanted);
}"""


def open_and_run(page, url, chapter):
    page.goto(url.format(PATHS[chapter].name))
    assert run_all(page) == []
    expect(page.locator(LABS)).to_have_count(len(code(chapter, "lab")))
    return page.locator(LABS).all()


def open_cafe(page, url):
    """The start page's `dependence` lab, in view."""
    lab = open_and_run(page, url, 0)[-1]
    page.keyboard.press("Shift")  # the page holds to its first lab until the reader does something
    bring_into_view(lab)
    return lab


def assert_legible(lab):
    lab.scroll_into_view_if_needed()
    problems = lab.evaluate(LEGIBILITY.strip().rstrip(";"))
    assert not problems, problems


def set_theme(page, theme):
    page.evaluate("theme => jupyterapp.commands.execute('apputils:change-theme', {theme})", theme)
    expect(page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def hover_text(page, x, y):
    """What the browser would show in its tooltip, with the pointer there."""
    page.mouse.move(x - 1, y)
    page.mouse.move(x, y)
    return page.evaluate(
        """([x, y]) => {
          const under = document.elementFromPoint(x, y);
          return under.title || under.querySelector(':scope > title')?.textContent;
        }""",
        [x, y],
    )


def notebook_of(*sources):
    notebook = nbformat.v4.new_notebook(metadata=NOTEBOOKS[0].metadata)
    notebook.cells = [nbformat.v4.new_code_cell(source) for source in sources]
    return notebook


def assert_shows(lab, twin):
    """The page comes to show every word, number and line that Python draws for the twin."""
    wanted = to_html(twin.panels, hover=False)
    try:
        lab.page.wait_for_function(SHOWS, arg=[lab.element_handle(), wanted], timeout=20_000)
    except BrowserTimeout:
        shown = lab.locator(".picture, .pca-picture").inner_text()
        raise AssertionError(f"The page shows:\n{shown}\nbut Python:\n{twin!r}") from None


def assert_dialled(lab, twin):
    """The page works out this curve itself, so it may differ from Python's in its rounding."""
    sentence, plot = twin.panels
    expect(lab.locator("figcaption")).to_have_text(plot.title)
    expect(lab.locator("p:has(.pca-gap)")).to_have_text(str(sentence))
    path = lab.locator("[data-per-unit]").get_attribute("d")
    bottom, top = plot.y_limits
    down = np.array(re.findall(r" ([-\d.]+)", path), float)
    np.testing.assert_allclose(top - down / 100 * (top - bottom), plot.marks[1].y, atol=0.02)


def accessible_names(page, role):
    """As Chromium gives them to a screen reader."""
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    return [x["name"]["value"] for x in nodes if not x["ignored"] and x["role"]["value"] == role]


def assert_prose_is_named(page, chapter):
    """Each claim is a heading, no two reveals have one name, and a choice keeps its formula."""
    headings = " ".join(accessible_names(page, "heading"))
    assert re.findall(r"Claim (\S+\d)", headings) == [x for x, _ in BULLET.findall(prose(chapter))]

    names = accessible_names(page, "DisclosureTriangle")
    reveals = [name for name in names if not re.match(r"[A-D]\.", name)]
    assert len(set(reveals)) == len(reveals) > 0
    heard = {"".join(name.split())[2:] for name in names}
    for cell in NOTEBOOKS[chapter].cells:
        before_proof = cell.source.partition("<summary>Show</summary>")[0]
        for option in OPTION.finditer(before_proof):
            if "$" in option["choice"]:
                assert "".join(plain_text(option["choice"]).split()) in heard, names
