import re
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.book.steps import PAGES, WITH_LABS, live
from tests.browser.steps import AXE, SERIOUS
from tests.chapters import NOTEBOOKS, PATHS, code, prose
from tools.browser import LAPTOP
from tools.claims import claims_in
from tools.static_host import FRAME_FILES

EVERY_PAGE = [*PAGES, "claims.html", "credits.html"]
LAID_OUT = """async () => {
  for (let i = 0; i < 3; i++) await document.fonts.ready, await new Promise(requestAnimationFrame);
}"""
ROOM_BEFORE = """box => {
  const { left, top } = box.getBoundingClientRect();
  const before = box.closest(".control").previousElementSibling?.getBoundingClientRect();
  return before && before.bottom > top ? left - before.right : Infinity;
}"""


def brightness_of_text(page):
    """From 0 to 255. A canvas turns any way of writing a colour into numbers."""
    return page.evaluate("""() => {
      const canvas = new OffscreenCanvas(1, 1).getContext("2d");
      canvas.fillStyle = getComputedStyle(document.body).color;
      canvas.fillRect(0, 0, 1, 1);
      return canvas.getImageData(0, 0, 1, 1).data[1];
    }""")


@pytest.mark.parametrize("chapter", range(len(PAGES)))
def test_all_of_a_chapter_is_there_with_javascript_off(device, host, chapter):
    page = device(java_script_enabled=False)
    page.goto(PAGES[chapter], wait_until="networkidle")
    assert sum(size for _, size in host.sent) < 300_000
    text = page.locator("main").inner_text()
    assert not re.search(r"\$|\\mathbf|Run All|Not tried yet", text)
    assert page.locator(".katex").count() >= prose(chapter).count("$") / 4 > 0
    reveals = page.locator(".prose details")
    assert reveals.count() == prose(chapter).count("<details")
    assert page.locator(".prose details:not(:has(> :nth-child(2)))").count() == 0
    expect(reveals.first.locator("> :nth-child(2)")).to_be_hidden()
    reveals.first.locator("> summary").click()
    expect(reveals.first.locator("> :nth-child(2)")).to_be_visible()
    for cell in code(chapter, "check"):
        expect(page.locator(f"#{cell.id}")).to_contain_text(cell.source)
        for output in cell.outputs:
            expect(page.locator(f"#{cell.id}")).to_contain_text(output.get("text", ""))
    for cell in code(chapter, "lab"):
        lab = page.locator(f"#{cell.id}")
        expect(lab.locator("figure, img").first).to_be_visible()
        assert "This is a still" in lab.inner_text()
        if chapter != 8:
            lines = cell.outputs[0].data["text/plain"].splitlines()
            sentences = [line for line in lines if line.endswith(".") and "Plot: " not in line]
            expect(lab).to_contain_text(sentences[-1])
    assert page.locator("button:visible, input:enabled:visible").count() == 0


def test_every_link_and_picture_has_its_target(site):
    pages = {x.name: BeautifulSoup(x.read_bytes(), "html.parser") for x in site.glob("*.html")}
    ids = {name: [x["id"] for x in page.select("[id]")] for name, page in pages.items()}
    for name, page in pages.items():
        for element in page.select("[href], [src]"):
            address = unquote(element.get("href") or element["src"])
            file, _, place = address.partition("#")
            file, _, notebook = file.partition("?path=")
            assert address.startswith("https://") or (site / (file or name)).is_file(), address
            assert not place or ids[file or name].count(place) == 1, address
            assert not notebook or (site / "files" / notebook).is_file(), address


def test_the_handout_has_every_claim_and_no_proof(page):
    page.goto("claims.html")
    claims = claims_in(PATHS)
    expect(page.locator("dt")).to_have_text(list(claims))
    for claim, shown in zip(claims.values(), page.locator("dd").all(), strict=True):
        typeset = shown.locator("annotation").all_text_contents()
        formulas = [re.sub(r"\\text\{\W+\}$", "", tex) for tex in typeset]
        assert formulas == re.findall(r"\$([^$]+)\$", claim.sentence)
        assert shown.locator("p").count() == 1
    page.get_by_role("link", name="9.2", exact=True).first.click()
    expect(page.locator("strong").get_by_text("9.2", exact=True)).to_be_in_viewport()


def test_reading_does_not_depend_on_the_labs_scripts(phone, host, site):
    host.missing = "numbers.js"  # as if an old browser could not parse it
    phone.goto(PAGES[4])
    expect(phone.get_by_text("its scripts did not load").first).to_be_visible()
    phone.get_by_role("button", name="Show all").tap()
    phone.locator("#claim-4-2 .citation:visible").first.tap()
    expect(phone.locator(".cited")).to_be_visible()

    for script in (site / "book").glob("*.js"):
        assert not re.search(r"\(\?<[=!]", script.read_text(encoding="utf-8")), script.name


@pytest.mark.parametrize("chapter", range(len(PAGES)))
def test_a_chapter_takes_under_300_kb_to_read(page, host, chapter):
    host.released.clear()
    page.goto(PAGES[chapter])
    page.get_by_role("button", name="Show all").click()
    page.evaluate(LAID_OUT)
    sizes = {name: size for name, size in host.sent if not name.startswith(FRAME_FILES)}
    assert sum(sizes.values()) < 300_000


@pytest.mark.parametrize("screen", [(390, 750), (1366, 768)])
def test_the_first_screen_has_the_question_the_slider_and_the_picture(device, host, screen):
    host.released.clear()
    page = device(*screen)
    page.goto(PAGES[4])
    page.mouse.wheel(0, 2000)  # so that the offer to continue takes its room too
    page.wait_for_function("localStorage.length > 0")
    page.goto("./")
    page.evaluate(LAID_OUT)
    figure = page.locator(".lab figure").first
    for part in (".continue", "h1 + p", "[type=range]"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=1)
    expect(figure).to_be_in_viewport(ratio=1)
    corner = figure.bounding_box()
    foot = [corner["x"] + corner["width"] / 2, corner["y"] + corner["height"] - 2]
    assert page.evaluate("at => document.elementFromPoint(...at).closest('figure') !== null", foot)


def test_from_the_front_door_to_the_last_page_in_the_dark(page, host):
    host.released.clear()
    page.goto("./")
    assert brightness_of_text(page) < 60
    page.get_by_role("button", name="Dark").click()
    for notebook in NOTEBOOKS:
        expect(page.locator("h1")).to_have_text(notebook.cells[0].source.partition("\n")[0][2:])
        assert brightness_of_text(page) > 200
        page.locator("[rel=next]").click()
    page.locator("[rel=prev]").click()
    page.locator("header summary").click()
    page.get_by_role("link", name="Change the units").first.click()
    expect(page.locator("#lab-units")).to_be_in_viewport()


def test_text_follows_the_screen(device):
    sizes = []
    for screen in [(390, 750), (1366, 768), (1920, 1080)]:
        page = device(*screen, java_script_enabled=False)
        page.goto(PAGES[4])
        sizes.append(
            [page.locator(x).first.bounding_box()["height"] for x in ("summary", ".pca-matrix th")]
        )
    (phone, _), (laptop, small), (projector, large) = sizes
    assert phone < laptop < projector and large > 1.3 * small


@pytest.mark.parametrize("address", ["lab/index.html", "./", "notebooks/index.html"])
def test_jupyterlite_keeps_its_addresses(chromium, host, address):
    with chromium.new_page(viewport=LAPTOP) as page:
        page.route(
            re.compile("^https://"), lambda route: route.abort()
        )  # its Python comes from a CDN
        page.goto(f"{host.address}{address}?path={PATHS[4].name}")
        heading = page.locator(".jp-Notebook h1")
        expect(heading).to_contain_text("4. A dependence", timeout=120_000)
        assert page.locator("#jupyter-config-data").text_content().count("pca_explainer-") == 1


def test_python_is_fetched_once_for_all_chapters(chromium, host):
    # This page has no route, which would turn the cache off.
    with chromium.new_page(viewport=LAPTOP) as page:
        # Its cache is in memory, and keeps no large file. So this counts addresses.
        for chapter in (0, 9):
            live(page, host.address + PAGES[chapter])
    python = {name: size for name, size in host.sent if name.startswith("book/python-")}
    assert len(python) == 6 and sum(python.values()) < 10e6


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed; run make node_modules")
@pytest.mark.parametrize("name", EVERY_PAGE)
def test_accessible_in_the_light_on_a_laptop_and_in_the_dark_on_a_phone(page, name):
    if name in [PAGES[chapter] for chapter in WITH_LABS]:
        live(page, name)
    else:
        page.goto(name)
    page.evaluate(AXE.read_text(encoding="utf-8"))
    page.evaluate("document.querySelectorAll('main details').forEach(one => one.open = true)")
    page.evaluate(LAID_OUT)
    assert page.evaluate(SERIOUS, "html") == []
    page.set_viewport_size({"width": 390, "height": 750})
    page.get_by_role("button", name="Dark").click()
    page.evaluate(LAID_OUT)
    assert page.evaluate(SERIOUS, "html") == []


@pytest.mark.parametrize("name", EVERY_PAGE)
def test_in_print_nothing_is_cut_off_and_proofs_are_as_she_left_them(device, host, name):
    host.released.clear()
    page = device(680, 1000, color_scheme="dark")  # A4, within its margins
    page.goto(name)
    closed = page.pdf(format="A4")
    if name in PAGES:
        page.get_by_role("button", name="Show all").click()
        assert page.locator("main details:not([open], .option)").count() == 0
        sheets = [pdf.count(b"/Type /Page\n") for pdf in (closed, page.pdf(format="A4"))]
        assert 1 < sheets[0] <= sheets[1]
    page.emulate_media(media="print")
    assert brightness_of_text(page) < 60
    assert page.locator("button:visible").count() == 0
    cut = """[...document.querySelectorAll('html, pre, table, .katex-display, .pca-scroll')]
      .filter(x => x.scrollWidth > x.clientWidth + 1).map(x => x.textContent.slice(0, 80))"""
    assert page.evaluate(cut) == []
    for tick_box in page.locator(".control [type=checkbox]").all():
        assert tick_box.evaluate(ROOM_BEFORE) >= 8
