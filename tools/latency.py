"""How quickly each chapter's sliders and handles answer, with the kernel near and far."""

import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
from playwright.sync_api import Browser, Locator, Page

from .browser import LAPTOP, chromium, jupyterlab, run_all, stop_kernel
from .nudging import IN_PAGE, time_handle, time_slider
from .relay import ROUND_TRIP, relayed
from .report_line import Line, table_head, table_row

REFERENCE = Path(__file__).with_name("latency_reference.ipynb")
COME_TO_REST = (IN_PAGE / "come_to_rest.js").read_text(encoding="utf-8")
COLUMNS = ["Sliders", "Floor", "Slowest", "× floor", "First move", "Ring", "Free ring", "Kernel"]
NOT_PURE = "08_your_data"
MOST_MB = 250


class Link(NamedTuple):
    """A way to the server."""

    url: str  # with {} for a notebook's file name
    round_trip: float  # seconds


class Timings(NamedTuple):
    """A chapter's, in milliseconds. The first three have one for each slider."""

    first_moves: list[float]
    later_moves: list[float]
    floors: list[float]
    rings: list[float]  # the handles that move one control
    free_rings: list[float]  # those that move two


def report(chapters: Collection[int] = ()) -> Iterator[Line]:
    """Two tables of sliders and handles: one local, and one through the relay.

    chapters: the numbers of the chapters to time. If empty, all.
    """
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyterlab(Path(folder)) as url,
        relayed(url) as relay,
        chromium() as browser,
    ):
        paths = sorted(Path(folder).glob("*.ipynb"))
        chosen = [path for path in paths if not chapters or int(path.name[:2]) in chapters]
        shutil.copy(REFERENCE, folder)

        yield Line(table_head("Local", *COLUMNS))
        yield from _rows(browser, Link(url, 0), chosen)
        yield Line("\n" + table_head(f"{1000 * ROUND_TRIP:.0f} ms away", *COLUMNS))
        yield from _rows(browser, Link(relay.url, ROUND_TRIP), chosen)


def _rows(browser: Browser, link: Link, paths: list[Path]) -> Iterator[Line]:
    with _running(browser, link.url.format(REFERENCE.name)) as floor_page:
        (floor,) = _sliders(floor_page)
        for path in paths:
            with _running(browser, link.url.format(path.name)) as page:
                if _sliders(page):
                    timings = _time_chapter(page, floor, link.round_trip)
                    yield _row(path.stem, timings, _newest_kernel_mb(), link.round_trip)


@contextmanager
def _running(browser: Browser, address: str) -> Iterator[Page]:
    """A notebook after Run All, in a new page: a used one spends time on the last one's garbage."""
    with browser.new_page(viewport=LAPTOP) as page:
        page.goto(address)
        errors = run_all(page)
        if errors:
            raise RuntimeError(f"{address}: {errors}")
        page.evaluate(COME_TO_REST)
        yield page
        stop_kernel(page)


def _sliders(page: Page) -> list[Locator]:
    return page.locator(".jp-OutputArea [role=slider]:visible").all()


def _time_chapter(page: Page, floor: Locator, round_trip: float) -> Timings:
    """Each slider and the floor take turns, since a machine's speed drifts within a minute."""
    timings = Timings([], [], [], [], [])
    for slider in _sliders(page):
        timing = time_slider(slider, round_trip)
        timings.first_moves.append(timing.first_move)
        timings.later_moves.append(timing.later_moves)
        timings.floors.append(time_slider(floor, round_trip).later_moves)
    # Handles last: once a page has a pointer, it hit-tests each frame. The floor's has none.
    for handle in page.locator(".pca-handle").all():
        kind = timings.rings if handle.get_attribute("data-control") else timings.free_rings
        kind.append(time_handle(handle, round_trip))
    return timings


def _newest_kernel_mb() -> float:
    children = psutil.Process().children(recursive=True)
    kernels = [child for child in children if "ipykernel_launcher" in child.cmdline()]
    newest = max(kernels, key=psutil.Process.create_time)
    return float(newest.memory_info().rss / 1e6)


def _row(name: str, timings: Timings, kernel_mb: float, round_trip: float) -> Line:
    floor = median(timings.floors)
    slowest = max(timings.later_moves)
    text = table_row(
        name,
        str(len(timings.later_moves)),
        f"{floor:.0f} ms",
        f"{slowest:.0f} ms",
        f"{slowest / floor:.2f}",
        f"{median(timings.first_moves) / floor:.2f}",
        f"{max(timings.rings) / floor:.2f}" if timings.rings else "",
        f"{max(timings.free_rings) / floor:.2f}" if timings.free_rings else "",
        f"{kernel_mb:.0f} MB",
    )
    must_beat_the_reply = round_trip > 0 and name != NOT_PURE
    is_late = must_beat_the_reply and slowest >= 1000 * round_trip
    is_ring_late = must_beat_the_reply and max(timings.rings, default=0) >= 500 * round_trip
    return Line(text, within_limits=kernel_mb < MOST_MB and not is_late and not is_ring_late)
