from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from podfit.web import site
from tests.support import run_cli
from tests.web.page_driver import Tab, find_chromium, launch_chromium, serve_in_thread

DESKTOP_VIEWPORT = {"width": 1360, "height": 860}


class _SilentRequestHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="package")
def url(tmp_path_factory):
    """The URL of the exported site, under a subpath, on a server that sets no CSP header."""
    if missing := site.list_missing_runtime_files():
        pytest.skip(f"the build could not fetch {', '.join(missing)}: see docs/web.md")
    root = tmp_path_factory.mktemp("site")
    exported = run_cli("web", "--export", root / "any" / "path")
    assert exported.exit_code == 0, exported.output
    with serve_in_thread(
        ThreadingHTTPServer(("127.0.0.1", 0), partial(_SilentRequestHandler, directory=root))
    ) as base_url:
        yield f"{base_url}any/path/"


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        pytest.skip("needs chromium on the PATH, or its path in CHROMIUM")
    with launch_chromium() as instance:
        yield instance


@pytest.fixture(scope="package")
def shared_tab(browser, url):
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    tab = Tab(context.new_page(), url).open()
    tab.wait_for_engine()
    return tab


@pytest.fixture
def tab(shared_tab):
    """The shared tab, reset. The test fails if the page logs an error or makes a request."""
    shared_tab.page.set_viewport_size(DESKTOP_VIEWPORT)
    shared_tab.page.emulate_media(color_scheme="light")
    shared_tab.click_link("Tester")
    for clear_button in shared_tab.get_button("Clear").all():
        clear_button.click()
    shared_tab.select_query("Where can it land?")
    shared_tab.complete.uncheck()
    request_count = len(shared_tab.requests)
    yield shared_tab
    errors, shared_tab.errors[:] = shared_tab.errors[:], []
    assert not errors
    assert [
        request_url
        for request_url in shared_tab.requests[request_count:]
        if not request_url.startswith("blob:")
    ] == []


@pytest.fixture
def new_tab(browser, url):
    """A tab in a new browser context, not yet navigated. It costs another engine start."""
    with browser.new_context() as context:
        yield Tab(context.new_page(), url)
