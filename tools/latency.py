"""Time from a key press on a slider to the painted frame, in real JupyterLab."""

import shutil
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

import psutil
from playwright.sync_api import Locator, Page

from .browser import IDLE, browser_page, jupyterlab, run_all, stop_kernel

REFERENCE = Path(__file__).with_name("latency_reference.ipynb")
STEPS = 30

# Records the end of each frame that follows a visible change outside the slider itself.
WATCH = """handle => {
  const own = handle.closest('.widget-slider'), root = handle.closest('.jp-OutputArea');
  const state = window.probe = {start: null, frames: [], touched: 0};
  const note = node => {
    const element = node instanceof Element ? node : node.parentElement;
    if (state.start === null || !element || own.contains(element)) return;
    state.touched = performance.now();
    const frames = state.frames;
    requestAnimationFrame(() => {
      if ([...root.querySelectorAll('img')].some(image => !image.complete)) return;
      const channel = new MessageChannel();  // delivered once this frame has been rendered
      channel.port1.onmessage = () => frames.push(performance.now() - state.start);
      channel.port2.postMessage(0);
    });
  };
  const observer = new MutationObserver(records => records
    .filter(record => record.addedNodes.length).forEach(record => note(record.target)));
  observer.observe(root, {subtree: true, childList: true});
  const abort = new AbortController(), options = {capture: true, signal: abort.signal};
  root.addEventListener('load', event => note(event.target), options);
  addEventListener('keydown', key => { state.start = key.timeStamp; state.frames = []; }, options);
  state.stop = () => { observer.disconnect(); abort.abort(); };
}"""
COLLECT = f"""async () => {{
  const state = window.probe, begin = performance.now();
  while (performance.now() - begin < 5000
         && !(state.frames.length && performance.now() - state.touched > 150 && {IDLE}))
    await new Promise(done => setTimeout(done, 20));
  return state.frames;
}}"""


def settled_ms(page: Page, handle: Locator) -> float:
    """The median over nudges back and forth, after two to warm up."""
    handle.evaluate("h => h.scrollIntoView({block: 'start'})")
    handle.focus()
    handle.evaluate(WATCH)
    samples = []
    for step in range(STEPS + 2):
        page.keyboard.press("ArrowRight" if step % 2 else "ArrowLeft")
        if not (frames := page.evaluate(COLLECT)):
            raise RuntimeError("A slider changed nothing.")
        samples.append(frames[-1])
    page.evaluate("window.probe.stop()")
    return float(statistics.median(samples[2:]))


def kernel_mb() -> float:
    children = psutil.Process().children(recursive=True)
    sizes = [p.memory_info().rss for p in children if "ipykernel_launcher" in p.cmdline()]
    return float(max(sizes) / 1e6)


def report() -> Iterator[tuple[str, bool]]:
    """Lines of a Markdown table, each with whether it meets the bar."""
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyterlab(Path(folder)) as url,
        browser_page() as page,
    ):

        def sliders(name: str) -> list[Locator]:
            page.goto(url.format(name))
            if errors := run_all(page):
                raise RuntimeError(f"{name}: {errors}")
            return page.locator(".jp-OutputArea [role=slider]").all()

        chapters = sorted(Path(folder).glob("0*.ipynb"))
        shutil.copy(REFERENCE, folder)
        floor, interact = (settled_ms(page, handle) for handle in sliders(REFERENCE.name))
        stop_kernel(page)
        yield f"Floor {floor:.0f} ms; interact {interact:.0f} ms.\n", True
        yield "| Chapter | Sliders | Slowest | × floor | Faster than `interact` | Kernel |", True
        yield "|---|--:|--:|--:|--:|--:|", True
        for path in chapters:
            times = [settled_ms(page, handle) for handle in sliders(path.name)]
            worst, memory = max(times), kernel_mb()
            stop_kernel(page)
            yield (
                f"| {path.stem} | {len(times)} | {worst:.0f} ms | {worst / floor:.2f} "
                f"| {interact / worst:.1f} | {memory:.0f} MB |",
                worst <= 2 * floor and 5 * worst <= interact and memory < 250,
            )
