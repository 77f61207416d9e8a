"""Worker startup and restart, and network and storage isolation."""

from playwright.sync_api import expect

from tests.web.page_driver import TIMEOUT_MS

_CONNECT_SCRIPT = """(url) => new Promise((blocked) => {
    addEventListener("securitypolicyviolation", (event) => blocked(event.effectiveDirective));
    const request = new XMLHttpRequest();
    request.onload = () => blocked("it was sent");
    request.open("GET", url);
    request.send();
})"""


def test_page_requests_only_site_files(shared_tab):
    assert f"{shared_tab.url}engine/podfit.zip" in shared_tab.requests
    assert all(url.startswith((shared_tab.url, "blob:")) for url in shared_tab.requests)


def test_csp_blocks_same_origin_requests_from_page_and_worker(tab):
    before = len(tab.requests)
    for scope in (tab.page, tab.page.workers[-1]):
        assert scope.evaluate(_CONNECT_SCRIPT, f"{tab.url}content.json") == "connect-src"
    tab.errors.clear()
    del tab.requests[before:]


def test_inputs_are_not_persisted(tab):
    read_storage_script = (
        "async () => [{ ...localStorage }, { ...sessionStorage }, await indexedDB.databases()]"
    )
    before = tab.page.evaluate(read_storage_script)
    tab.submit_inputs("private-node: a=b\n", "nodeSelector: {a: b}\n")
    assert tab.page.evaluate(read_storage_script) == before
    assert not tab.page.context.cookies()
    assert tab.page.url == f"{tab.url}#tester"


def test_query_waits_for_startup_and_terminated_worker_restarts_offline(new_tab):
    tab, paused_routes = new_tab, []
    tab.page.route("**/podfit.zip", lambda route: paused_routes.append(route))
    tab.open()
    tab.cluster.fill("a: disk=ssd\n")
    tab.pod.fill("nodeSelector: {disk: hdd}\n")
    tab.get_button("Test").click()
    expect(tab.answer).to_contain_text("once the engine has started")
    expect(tab.page.get_by_role("progressbar", name="Loading the engine")).to_be_visible()
    paused_routes[0].continue_()
    expect(tab.headline).to_contain_text("is Pending", timeout=TIMEOUT_MS)

    tab.page.context.set_offline(True)
    tab.page.workers[0].evaluate("setTimeout(() => close())")
    expect(tab.page.get_by_role("banner")).to_contain_text("The engine stopped")
    tab.submit_inputs("a: disk=hdd\n", "nodeSelector: {disk: hdd}\n")
    expect(tab.headline).to_contain_text("may fit")
    expect(tab.page.get_by_role("banner")).to_contain_text("was restarted")

    tab.submit_inputs(
        '{"a":' * 50_000
    )  # This overflows WebAssembly's stack, which Python cannot catch.
    expect(tab.answer).to_contain_text("The engine stopped, and was restarted")


def test_stop_button_terminates_busy_worker(tab):
    tab.page.workers[-1].evaluate("void setTimeout(() => { for (;;); }, 0)")
    tab.get_button("Hidden reasons").click()
    tab.get_button("Stop").click()
    expect(tab.answer).to_contain_text("It was stopped")
    tab.click_button("Test")
    expect(tab.headline).to_contain_text("is Pending")


def test_missing_runtime_file_shows_http_error(new_tab):
    new_tab.page.route("**/*.wasm", lambda route: route.fulfill(status=404))
    new_tab.open().submit_inputs("a: disk=ssd\n")
    expect(new_tab.answer).to_contain_text("pyodide.asm.wasm returned HTTP status 404")
