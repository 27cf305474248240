"""Browser tests run the built site, with real Pyodide, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.app import CHROMIUM, App
from tests.browser.site import Site

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)

FLAGS = [
    "--enable-unsafe-swiftshader",
    # A page lives for seconds here, so only the hottest WebAssembly repays optimising.
    "--js-flags=--wasm-tiering-budget=1000000000",
]


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return {**browser_type_launch_args, "executable_path": CHROMIUM, "args": FLAGS}


@pytest.fixture
def site():
    site = Site()
    yield site
    site.stop()


@pytest.fixture
def new_app(browser, site):
    """Makes a page in a fresh profile. Keywords are those of Playwright's `new_context`."""
    apps = []

    def new_app(**settings):
        defaults = {
            "viewport": {"width": 1440, "height": 900},
            "permissions": ["clipboard-read", "clipboard-write"],
            # Filling the offline cache costs time, so only its own tests allow it.
            "service_workers": "block",
            # Falling snow would keep a core busy.
            "reduced_motion": "reduce",
        }
        context = browser.new_context(**(defaults | settings))
        context.set_default_timeout(PATIENCE_MS)
        apps.append(App(context.new_page(), site))
        return apps[-1]

    yield new_app
    for app in apps:
        app.page.context.close()
    assert [error for app in apps for error in app.errors] == []


@pytest.fixture
def app(new_app):
    """A blank page; `app.open("rpg")` loads a puzzle and waits for its first result."""
    return new_app()
