"""Real Jupyter servers and a real Chromium, for the browser tests and the benchmark."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page, ViewportSize, sync_playwright

CHROMIUM = (
    shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
)
QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
LAPTOP = ViewportSize(width=1366, height=768)

LAB_OPTIONS = [
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.extension_manager=readonly",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
LAB_SETTINGS: dict[str, dict[str, Any]] = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}
SETTINGS_FOLDERS = [
    "IPYTHONDIR",
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
    "JUPYTERLAB_SETTINGS_DIR",
    "JUPYTERLAB_WORKSPACES_DIR",
]

# JavaScript, for a page of JupyterLab.
NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
IDLE = f"{NOTEBOOK}?.sessionContext?.session?.kernel?.status === 'idle'"
RUN_ALL = """() => {
  window.ran = false;
  window.kernelErrors = [];
  jupyterapp.shell.currentWidget.sessionContext.iopubMessage.connect((_, { header, content }) => {
    if (header.msg_type === "error") {
      kernelErrors.push(`${content.ename}: ${content.evalue}`);
    }
  });
  jupyterapp.commands.execute("notebook:run-all-cells").finally(() => {
    window.ran = true;
  });
}"""


@contextmanager
def server(
    arguments: Sequence[str], module: str = "pca_explainer", variables: dict[str, str] | None = None
) -> Iterator[tuple[str, str]]:
    """Run a Jupyter server with throw-away settings; yield its address and its token.

    arguments, module: what follows `python -m`, less the port.
    variables: for its environment.
    """
    port = _free_port()
    token = secrets.token_hex(16)
    command = [sys.executable, "-m", module, *arguments, "--no-browser", f"--port={port}"]
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        env = os.environ | _fresh_settings(Path(folder)) | {"JUPYTER_TOKEN": token}
        env |= variables or {}
        process = subprocess.Popen(command, env=env, cwd=folder, stdout=log, stderr=log)
        try:
            if not _starts_listening(process, port):
                raise RuntimeError(f"The server did not start:\n{Path(log.name).read_text()}")
            yield f"http://127.0.0.1:{port}", token
        finally:
            _stop(process)


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        _host, port = probe.getsockname()
    return int(port)


def _fresh_settings(folder: Path) -> dict[str, str]:
    """Environment variables that keep all of Jupyter's settings within the folder."""
    variables = {name: str(folder / name) for name in SETTINGS_FOLDERS}
    for plugin, values in LAB_SETTINGS.items():
        name = f"@jupyterlab/{plugin}.jupyterlab-settings"
        file = Path(variables["JUPYTERLAB_SETTINGS_DIR"], name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    return variables


def _starts_listening(process: subprocess.Popen[bytes], port: int) -> bool:
    deadline = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as client:
            if client.connect_ex(("127.0.0.1", port)) == 0:
                return True
        time.sleep(0.1)
    return False


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()  # Jupyter stops its kernels on SIGTERM
    try:
        process.wait(20)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


@contextmanager
def jupyterlab(folder: Path, plain: bool = False) -> Iterator[str]:
    """JupyterLab on a copy of the notebooks in `folder`; yield a URL with {} for a file name.

    plain: start it as `jupyter lab` does, with none of our settings, and copy nothing.
    """
    if plain:
        started = server([str(folder), "--allow-root", *LAB_OPTIONS], "jupyterlab")
    else:
        started = server(["open", str(folder), *LAB_OPTIONS])
    with started as (address, token):
        yield f"{address}/lab/tree/{{}}?reset&token={token}"


@contextmanager
def chromium() -> Iterator[Browser]:
    if CHROMIUM is None:
        raise RuntimeError("Chromium is not on PATH.")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET_CHROMIUM) as browser,
    ):
        yield browser


@contextmanager
def browser_page() -> Iterator[Page]:
    """A page of a laptop's size, in a Chromium of its own."""
    with chromium() as browser:
        yield browser.new_page(viewport=LAPTOP)


def wait_for_kernel(page: Page) -> None:
    page.wait_for_function(IDLE, timeout=120_000)
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def run_all(page: Page) -> list[str]:
    """Run every cell of the open notebook; return the errors that the kernel reported."""
    wait_for_kernel(page)
    page.evaluate(RUN_ALL)
    page.wait_for_function(f"window.ran && {IDLE}", timeout=180_000)
    page.wait_for_timeout(1000)  # widget views are built after their cell has finished
    return list(page.evaluate("window.kernelErrors"))


def stop_kernel(page: Page) -> None:
    page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")


def inward_keys(slider: Locator) -> list[str]:
    """The arrow keys that take a slider one step away from where it is, and back."""
    # ipywidgets' sliders have the ARIA attributes, and the book's have the plain ones.
    value = slider.evaluate("slider => slider.ariaValueNow ?? slider.value")
    lowest = slider.evaluate("slider => slider.ariaValueMin ?? slider.min")
    if float(value) == float(lowest):
        return ["ArrowRight", "ArrowLeft"]
    return ["ArrowLeft", "ArrowRight"]


def centre_of(element: Locator) -> tuple[float, float]:
    box = element.bounding_box()
    assert box is not None, "It is not on the page."
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def pixel_of(lab: Locator, x: float, y: float) -> tuple[float, float]:
    """Where a point of the lab's first plot is on the screen."""
    frame = lab.locator("[data-limits]").first
    left, right, bottom, top = map(float, str(frame.get_attribute("data-limits")).split())
    across = (x - left) / (right - left)
    up = (y - bottom) / (top - bottom)
    box = frame.evaluate("frame => frame.getBoundingClientRect()")
    return box["left"] + across * box["width"], box["bottom"] - up * box["height"]


def bring_into_view(element: Locator) -> None:
    """Scroll, and wait: after a long jump JupyterLab lays out the cells there, and they shift."""
    places = []
    for _ in range(100):
        element.scroll_into_view_if_needed()
        element.page.wait_for_timeout(250)
        places.append(element.bounding_box())
        if places[-4:] == [places[-1]] * 4:
            return
    raise AssertionError("It never holds still.")


def drag(lab: Locator, x: float, y: float) -> None:
    """Take the lab's handle to a point of its plot."""
    bring_into_view(lab.locator("[data-limits]").first)
    mouse = lab.page.mouse
    mouse.move(*centre_of(lab.locator(".pca-handle").first))
    mouse.down()
    mouse.move(*pixel_of(lab, x, y), steps=8)
    mouse.up()
