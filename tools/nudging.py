"""Time from a key press on a slider, or a move of a handle, to the painted frame."""

import cmath
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import radians
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Locator

from .browser import centre_of, pixel_of

IN_PAGE = Path(__file__).with_name("in_page")
WATCH_FRAMES = (IN_PAGE / "watch_frames.js").read_text(encoding="utf-8")
COLLECT_FRAMES = (IN_PAGE / "collect_frames.js").read_text(encoding="utf-8")
SCROLL_TO_LAB = "part => part.closest('.jp-OutputArea').scrollIntoView({block: 'start'})"
SHARE_OF_TRACK = """({ariaValueNow, ariaValueMin, ariaValueMax}) =>
  (ariaValueNow - ariaValueMin) / (ariaValueMax - ariaValueMin)"""

SAMPLES = 9
RING_STEP = radians(-6)  # about the origin, and anticlockwise on the screen
FREE_STEP = -8 - 8j  # pixels, across and down


class SliderTiming(NamedTuple):
    """In milliseconds."""

    first_move: float  # at the moment that it takes the focus, so with nothing held
    later_moves: float  # their median


def time_slider(slider: Locator, round_trip: float) -> SliderTiming:
    """Walk along a slider, so that each picture is a new one for as long as its stops last.

    round_trip: the seconds that a reply from the kernel takes at least.
    """
    key = "ArrowLeft" if slider.evaluate(SHARE_OF_TRACK) > 0.5 else "ArrowRight"
    times = []
    with _timing(slider, round_trip) as settle:
        slider.focus()
        for _ in range(1 + SAMPLES):
            slider.page.keyboard.press(key)
            times.append(settle())
            at_an_end = {0: "ArrowRight", 1: "ArrowLeft"}
            key = at_an_end.get(slider.evaluate(SHARE_OF_TRACK), key)
    return SliderTiming(times[0], median(times[1:]))


def time_handle(handle: Locator, round_trip: float) -> float:
    """The median of the milliseconds, as it is dragged to places where it has not been."""
    mouse = handle.page.mouse
    times = []
    with _timing(handle, round_trip) as settle:
        start = complex(*centre_of(handle))
        origin = complex(*pixel_of(handle.locator("xpath=ancestor::figure"), 0, 0))
        turns = handle.get_attribute("data-control") is not None
        mouse.move(start.real, start.imag)
        mouse.down()
        for step in range(1, SAMPLES + 1):
            turned = origin + (start - origin) * cmath.rect(1, step * RING_STEP)
            place = turned if turns else start + step * FREE_STEP
            mouse.move(place.real, place.imag)
            times.append(settle())
        mouse.up()
    return median(times)


@contextmanager
def _timing(control: Locator, round_trip: float) -> Iterator[Callable[[], float]]:
    """Yields a function that waits for the lab to settle, and gives the time of its last change."""
    page = control.page

    def settle() -> float:
        frames = page.evaluate(COLLECT_FRAMES, 1000 * round_trip)
        if not frames:
            raise RuntimeError("A slider or a handle changed nothing.")
        return float(frames[-1])

    control.evaluate(SCROLL_TO_LAB)
    page.wait_for_timeout(500)
    control.evaluate(WATCH_FRAMES)
    yield settle
    page.evaluate("window.probe.stop()")
