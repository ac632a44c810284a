"""The whole site, built once, with a lecturer's notebook and private files added to the project."""

import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from tests.book.own_notebook import CLASS, NOTEBOOK, OWN
from tests.private import planted_copy
from tools import static_host

expect.set_options(timeout=30_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """When tests run side by side, one process takes all of these, so as to build only once."""
    for item in items:
        if "site" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.xdist_group("book"))


@pytest.fixture(scope="session")
def site(chromium, tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("npm is not on PATH")
    project = planted_copy(tmp_path_factory.mktemp("project"))
    nbformat.write(NOTEBOOK, project / "notebooks" / f"{OWN}.ipynb")
    (project / "notebooks/data/week 1.csv").write_text(CLASS)  # her notebook links to it
    build = [sys.executable, "-m", "tools.build_site", "--address=https://example.org/pca"]
    subprocess.run(build, cwd=project, check=True)
    return project / "site"


@pytest.fixture(scope="session")
def runtime(site):
    """The folder that has the pages' Python."""
    return next(site.glob("book/python-*"))


@pytest.fixture
def host(site):
    with static_host.serve(site) as host:
        yield host


@pytest.fixture
def device(chromium, host):
    """Makes pages. Every other host is refused, and asking one, or a script's error, fails."""
    faults = []
    contexts = []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    def make(width=1366, height=768, **options):
        size = {"width": width, "height": height}
        context = chromium.new_context(viewport=size, base_url=host.address, **options)
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), refuse)
        context.on("weberror", lambda error: faults.append(error.error))
        contexts.append(context)
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(device):
    return device()


@pytest.fixture
def phone(device):
    return device(390, 750, has_touch=True, is_mobile=True)
