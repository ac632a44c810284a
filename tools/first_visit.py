"""From a cold cache to readable text and to a live lab, in the book and in JupyterLite."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

from .browser import browser_page, wait_for_kernel
from .report_line import Line, table_head, table_row
from .static_host import FRAME_FILES, PYTHON_FILES, Host, serve

IN_PAGE = Path(__file__).with_name("in_page")
CHAPTER = "04_dependence"
FLOOR = "floor.html"
BOOK = f"{CHAPTER}.html"
JUPYTERLITE = f"lab/index.html?path={CHAPTER}.ipynb"
VISITS = 3

SLOW_LINE = 5e6  # bits a second
LEAST_TIMES_SOONER = 5  # than Python, for all of the start page's moves on that line
MOST_BYTES_TO_READ = 300e3


class Visit(NamedTuple):
    """What it took to open a page."""

    seconds_to_text: float
    seconds_to_live: float
    bytes_sent: float


def visit(host: Host, address: str) -> Visit:
    """Open a page in a new browser, and wait for a live lab.

    host: the site's host.
    address: what follows the site's address.
    """
    host.sent.clear()
    with browser_page() as page:
        page.add_init_script(path=IN_PAGE / "watch_visit.js")
        page.goto(host.address + address, wait_until="commit")
        if address == JUPYTERLITE:
            wait_for_kernel(page)
            page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        page.wait_for_function("seen.live && seen.text", timeout=180_000, polling=500)
        seen = page.evaluate("seen")
        return Visit(seen["text"], seen["live"], sum(file.size for file in host.sent))


def median_visits(host: Host, addresses: list[str]) -> list[Visit]:
    """The medians for each page. The pages take turns, since a machine's speed drifts.

    host: the site's host.
    addresses: what follows the site's address, for each page.
    """
    for address in addresses:
        visit(host, address)  # not counted: the host compresses each file the first time
    visits: dict[str, list[Visit]] = {address: [] for address in addresses}
    for _ in range(VISITS):
        for address in addresses:
            visits[address].append(visit(host, address))
    return [_medians(visits[address]) for address in addresses]


def _medians(visits: list[Visit]) -> Visit:
    return Visit(
        seconds_to_text=median(each.seconds_to_text for each in visits),
        seconds_to_live=median(each.seconds_to_live for each in visits),
        bytes_sent=median(each.bytes_sent for each in visits),
    )


def bytes_to_read(host: Host, address: str) -> int:
    """Bytes of all but Python and frames, with every proof open, since proofs need more fonts.

    host: the site's host.
    address: the file name of a chapter's page.
    """
    host.sent.clear()
    host.released.clear()
    with browser_page() as page:
        page.goto(host.address + address)
        page.get_by_role("button", name="Show all").click()
        page.wait_for_timeout(500)
    host.released.set()
    left_out = (PYTHON_FILES, FRAME_FILES)
    return sum(file.size for file in host.sent if not file.name.startswith(left_out))


def story_on_slow_line(host: Host) -> dict[str, float]:
    """The seconds that in_page/first_answer.js notes on the start page."""
    host.bits_a_second = SLOW_LINE
    with browser_page() as page:
        page.add_init_script(path=IN_PAGE / "first_answer.js")
        page.goto(host.address, wait_until="commit")
        page.wait_for_function("seen.story && seen.python", timeout=180_000, polling=500)
        seen = page.evaluate("seen")
    host.bits_a_second = None
    return dict(seen)


def report(site: Path) -> Iterator[Line]:
    """The table of first visits, and the sentences under it.

    site: a site that was built with its own Pyodide. The floor's page is added to it.
    """
    shutil.copy(IN_PAGE / "floor.html", site)
    shutil.copy(IN_PAGE / "floor.js", site)
    with serve(site) as host:
        floor, book, lite = median_visits(host, [FLOOR, BOOK, JUPYTERLITE])
        chapters = [page for page in site.glob("[0-9]*.html") if len(page.suffixes) == 1]
        sizes = [bytes_to_read(host, page.name) for page in chapters]
        slow = story_on_slow_line(host)

    yield Line(table_head("", "Text", "A live lab", "× floor", "Download"))
    yield Line(_row("Floor", floor, floor, has_text=False))
    yield Line(_row("The book", book, floor))
    yield Line(_row("JupyterLite", lite, floor))

    times_sooner = lite.seconds_to_text / book.seconds_to_text
    yield Line(f"\nThe book's text comes {times_sooner:.0f} times sooner.")
    yield Line(
        f"At {SLOW_LINE / 1e6:.0f} Mbit/s the start page's text shows after {slow['text']:.1f} s, "
        f"its first dial answers after {slow['answer']:.1f} s, and its last move after "
        f"{slow['story']:.1f} s. Python comes at {slow['python']:.1f} s.",
        within_limits=slow["python"] / slow["story"] >= LEAST_TIMES_SOONER,
    )
    yield Line(
        f"To read a chapter takes {min(sizes) / 1e3:.0f} to {max(sizes) / 1e3:.0f} kB.",
        within_limits=max(sizes) < MOST_BYTES_TO_READ,
    )


def _row(name: str, measured: Visit, floor: Visit, has_text: bool = True) -> str:
    return table_row(
        name,
        f"{measured.seconds_to_text:.2f} s" if has_text else "",
        f"{measured.seconds_to_live:.1f} s",
        f"{measured.seconds_to_live / floor.seconds_to_live:.2f}",
        f"{measured.bytes_sent / 1e6:.1f} MB",
    )
