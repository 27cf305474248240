"""Browser tests run the built site, with real Pyodide, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.app import CHROMIUM, App
from tests.browser.profiles import Profiles
from tests.browser.site import Site

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)

FLAGS = [
    "--enable-unsafe-swiftshader",
    # Without it, the headless shell loses the whole tab when WebAssembly reads outside its memory.
    "--enable-crash-reporter",
    # A page lives for seconds here, so only the hottest WebAssembly repays optimising.
    "--js-flags=--wasm-tiering-budget=1000000000",
]
DEFAULTS = {
    "viewport": {"width": 1440, "height": 900},
    "permissions": ["clipboard-read", "clipboard-write"],
    # Filling the offline cache costs time, so only its own tests allow it.
    "service_workers": "block",
    # Falling snow would keep a core busy.
    "reduced_motion": "reduce",
}


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return {**browser_type_launch_args, "executable_path": CHROMIUM, "args": FLAGS}


@pytest.fixture
def site():
    site = Site()
    yield site
    site.stop()


@pytest.fixture(scope="session")
def profiles(browser):
    profiles = Profiles(browser)
    yield profiles
    profiles.close()


@pytest.fixture
def new_app(browser, profiles, request):
    """Makes a page with empty storage. Keywords are those of Playwright's `new_context`.

    A test marked `shared_python` is spared the start of Python, unless it has a `site` of its own.
    It must then change nothing in its profile but pages, storage and, with `fake_clock`, the clock.
    """
    shares = request.node.get_closest_marker("shared_python") and "site" not in request.fixturenames
    site = profiles.site if shares else request.getfixturevalue("site")
    apps = []

    def new_app(fake_clock=False, **settings):
        settings = DEFAULTS | settings
        if shares:
            page = profiles.lend(fake_clock=fake_clock, **settings)
        else:
            page = browser.new_context(**settings).new_page()
        page.context.set_default_timeout(PATIENCE_MS)
        apps.append(App(page, site))
        return apps[-1]

    yield new_app
    if shares:
        profiles.take_back()
    else:
        for app in apps:
            app.page.context.close()
    assert [error for app in apps for error in app.errors] == []


@pytest.fixture
def app(new_app):
    """A blank page; `app.open("rpg")` loads a puzzle and waits for its first result."""
    return new_app()
