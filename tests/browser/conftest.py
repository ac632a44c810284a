import pytest

from tools import browser
from tools.relay import relayed


@pytest.fixture(scope="session")
def notebook_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("notebooks")


@pytest.fixture(scope="session")
def lab_url(notebook_folder):
    with browser.jupyterlab(notebook_folder) as url:
        yield url


@pytest.fixture
def page(chromium):
    with chromium.new_page(viewport=browser.LAPTOP) as page:
        yield page
        if page.evaluate(f"!!{browser.NOTEBOOK}?.sessionContext"):
            browser.stop_kernel(page)


@pytest.fixture
def relay(lab_url, page):
    with relayed(lab_url) as relay:
        yield relay
        relay.is_cut = False
        page.goto("about:blank")
