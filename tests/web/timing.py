"""Measure the latencies in docs/web.md: python -m tests.web.timing"""

import json
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from podfit.web import site
from podfit.web.server import Server
from tests.support import make_pod
from tests.web.page_driver import Tab, launch_chromium, make_large_cluster, serve_in_thread

_START_COUNT, _ROUND_COUNT = 5, 5
# These scripts measure in the page, to exclude Playwright's polling latency.
_AWAIT_RESULT_SCRIPT = """() => new Promise((done) => new MutationObserver((_, observer) => {
    if (!document.querySelector("#answer:not([aria-busy]) .verdict")) return;
    observer.disconnect();
    requestAnimationFrame(() => done(performance.now()));
}).observe(document.querySelector("#answer"), { childList: true }))"""
_CLICK_SCRIPT = f"""async (button) => {{
    const start = performance.now(), answered = ({_AWAIT_RESULT_SCRIPT})();
    button.click();
    return {{ sinceNavigation: await answered, sinceClick: (await answered) - start }};
}}"""
_OBSERVE_SCRIPT = f"""() => {{
    globalThis.start = performance.now();
    globalThis.answered = ({_AWAIT_RESULT_SCRIPT})();
    globalThis.longest = 0;
    new PerformanceObserver((tasks) => {{
        longest = Math.max(longest, ...tasks.getEntries().map((task) => task.duration));
    }}).observe({{ type: "longtask" }});
}}"""


def _print_timings(label, times):
    statistics_text = f"median {median(times):,.0f} ms, from {min(times):,.0f} to {max(times):,.0f}"
    sys.stdout.write(f"{label}: {statistics_text}\n")


def _time_click(tab, name):
    return tab.get_button(name).evaluate(_CLICK_SCRIPT)


def _measure_large_cluster(tab, path):
    path.write_bytes(make_large_cluster(5000, pods_per_node=10))
    tab.submit_inputs("a:\n", json.dumps(make_pod(cpu="3500m", nodeSelector={"zone": "a"})))
    tab.page.evaluate(_OBSERVE_SCRIPT)
    tab.page.locator("#cluster-box [type=file]").set_input_files(path)
    size = path.stat().st_size / 1e6
    _print_timings(
        f"5,000 nodes, {size:.0f} MB", [tab.page.evaluate("async () => await answered - start")]
    )
    _print_timings(
        "The page's longest task meanwhile, if over 50 ms", [tab.page.evaluate("longest")]
    )
    times = []
    for i in range(_ROUND_COUNT):
        tab.pod.fill(json.dumps(make_pod(cpu=f"{3400 + i}m", nodeSelector={"zone": "b"})))
        times.append(_time_click(tab, "Test")["sinceClick"])
    _print_timings("Another pod on it, with fixes", times)


def main():
    titles = [example["title"] for example in site.load_examples()]
    with serve_in_thread(Server(site.build_site(), 0)) as url, launch_chromium() as browser:
        startup_times = []
        for _ in range(_START_COUNT):
            with browser.new_context() as context:
                tab = Tab(context.new_page(), url).open()
                startup_times.append(_time_click(tab, titles[0])["sinceNavigation"])
        _print_timings("First answer", startup_times)
        tab = Tab(browser.new_page(), url).open()
        tab.wait_for_engine()
        rounds = [
            [_time_click(tab, title)["sinceClick"] for title in titles] for _ in range(_ROUND_COUNT)
        ]
        for title, times in zip(titles, zip(*rounds, strict=True), strict=True):
            _print_timings(title, times)
        _print_timings("Later answers", [time for times in rounds for time in times])
        tab.click_button(titles[0])
        with TemporaryDirectory() as directory:
            _measure_large_cluster(tab, Path(directory, "large.json"))


if __name__ == "__main__":
    main()
