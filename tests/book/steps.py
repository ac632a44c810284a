"""What a reader does with the book."""

import ipywidgets as widgets
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.chapters import PATHS, code
from tools.browser import bring_into_view

PAGES = [f"{path.stem}.html" for path in PATHS]
WITH_LABS = [chapter for chapter in range(len(PATHS)) if code(chapter, "lab") and chapter != 8]


def live(page, address):
    """Open a page, and return the lab that its address names, or else its first."""
    page.goto(address)
    expect(page.locator("[data-state]").first).to_be_attached()
    expect(page.locator("[data-state=starting]")).to_have_count(0, timeout=120_000)
    name = address.partition("#")[2]
    lab = page.locator(f"#{name}" if name else ".lab").first
    expect(lab).to_have_attribute("data-state", "live")
    return lab


def type_into(cell, source):
    """Tap a code cell, and put this in place of its code."""
    expect(cell.get_by_role("button", name="Run")).to_be_visible()
    listing = cell.locator(".highlight, .cm-content")
    bring_into_view(listing)  # the last editor may still be scrolling to its cursor
    listing.tap()
    expect(cell.get_by_role("textbox")).to_be_focused()
    cell.page.keyboard.press("Control+A")
    cell.page.keyboard.insert_text(source)
    cell.page.wait_for_timeout(300)  # the editor scrolls to its cursor, and a tap then would miss


def run(cell):
    """Run a code cell, and return the element that has its result."""
    cell.get_by_role("button", name="Run").tap()
    expect(cell.get_by_role("button", name="Stop")).to_have_count(0, timeout=120_000)
    return cell.locator(".result")


def show_more(lab):
    if lab.locator(".show-more").count():
        lab.locator(".show-more").click()


def share(lab, tool):
    lab.get_by_role("button", name="Share").click()
    lab.get_by_role("button", name=tool).click()


def readouts(lab):
    return [box.input_value() for box in lab.get_by_role("textbox").all()]


def swipe(page, start, end):
    touch = page.context.new_cdp_session(page)
    for step in range(9):
        x, y = (a + (b - a) * step / 8 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        page.wait_for_timeout(40)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def move_both(control, shown):
    """To the far end, in Python and by the keyboard."""
    label = BeautifulSoup(control.description, "html.parser").text
    if isinstance(control, widgets.Checkbox):
        control.value = not control.value
        shown.get_by_role("checkbox", name=label, exact=True).press("Space")
    elif hasattr(control, "options"):
        role = "combobox" if isinstance(control, widgets.Dropdown) else "slider"
        last = len(control.options) - 1
        control.index, key = (0, "Home") if control.index == last else (last, "End")
        shown.get_by_role(role, name=label, exact=True).press(key)
    else:
        high = control.value == control.max
        control.value, key = (control.min, "Home") if high else (control.max, "End")
        shown.get_by_role("slider", name=label, exact=True).press(key)
