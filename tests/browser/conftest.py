import os

import pytest
from live import browsing, chromium_path, serving
from playwright.sync_api import expect
from viewer import Viewer

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    if not chromium_path():
        missing = "no Chromium: put one on the PATH, or set CHROMIUM to its path"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    with browsing() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with serving() as (address, _):
        yield address


@pytest.fixture
def viewers(browser):
    """Makes viewers. None may meet an exception or cause a request to anywhere else."""
    made = []

    def make(address, **how):
        made.append(Viewer(browser, address, **how))
        return made[-1]

    yield make
    faults = [viewer.faults() for viewer in made]
    for viewer in made:
        (viewer.page if viewer.is_second_tab else viewer.page.context).close()
    assert not any(faults), faults


@pytest.fixture(scope="session")
def regular(browser, server):
    return Viewer(browser, server)


@pytest.fixture
def viewer(regular):
    """A tab that has forgotten all but its cache, which makes a page three times cheaper."""
    yield regular
    faults = regular.faults()
    regular.forget()
    assert not faults
