"""A Playwright page object for the web UI, which locates controls by accessible name."""

import base64
import json
import os
import shutil
import threading
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support import make_node, make_pod

# Long, because CI machines are slow and shared. tests/web/timing.py measures latency.
TIMEOUT_MS = 120_000
expect.set_options(timeout=20_000)

_DROP_SCRIPT = """async (target, files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) {
        const bytes = Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], name));
    }
    target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def find_chromium():
    return os.environ.get("CHROMIUM") or shutil.which("chromium")


@contextmanager
def launch_chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        yield browser
        browser.close()


@contextmanager
def serve_in_thread(server):
    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}/"
        finally:
            server.shutdown()


def make_large_cluster(node_count=5000, pods_per_node=1):
    """Return a dump whose nodes differ in zone, pool, taint and free CPU."""
    items = []
    for i in range(node_count):
        labels = {"zone": "abc"[i % 3], "pool": f"pool-{i % 7}"}
        taints = [f"team=t{i % 22}:NoSchedule"] * (i % 2)
        items.append(make_node(f"node-{i:04}", labels=labels, taints=taints))
        cpu = f"{(1000 + i % 2000) // pods_per_node}m"
        items += (
            make_pod(f"p-{i}-{n}", f"ns-{i % 9}", cpu=cpu, uid=f"{i}-{n}", nodeName=f"node-{i:04}")
            for n in range(pods_per_node)
        )
    return json.dumps({"apiVersion": "v1", "kind": "List", "items": items}, indent=4).encode()


class Tab:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.requests, self.errors = [], []
        page.context.on("request", lambda request: self.requests.append(request.url))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.cluster = page.get_by_label("Cluster", exact=True)
        self.pod = page.get_by_label("Pod", exact=True)
        self.options = page.get_by_label("Options", exact=True)
        self.complete = page.get_by_label("What is not listed does not exist")
        self.answer = page.get_by_role("region", name="Answer")
        self.headline = self.answer.get_by_role("heading", level=2).first

    def open(self):
        self.page.goto(self.url)
        return self

    def wait_for_engine(self):
        expect(self.page.locator("#engine-progress")).to_be_hidden(timeout=TIMEOUT_MS)

    def wait_until_idle(self):
        expect(self.page.locator("[aria-busy]")).to_have_count(0, timeout=TIMEOUT_MS)

    def get_button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click_button(self, name):
        self.get_button(name).first.click()
        self.wait_until_idle()

    def click_link(self, name):
        link = self.page.get_by_role("link", name=name, exact=True)
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        self.wait_until_idle()

    def select_query(self, label):
        self.page.get_by_role("radio", name=label).check()
        self.wait_until_idle()

    def select_option(self, name, label):
        self.page.get_by_role("combobox", name=name, exact=True).select_option(label=label)
        self.wait_until_idle()

    def submit_inputs(self, cluster="", pod="", *, complete=False):
        self.cluster.fill(cluster)
        self.pod.fill(pod)
        if self.complete.is_checked() != complete:
            self.complete.click()
        self.click_button("Test")

    def drop_files(self, files, onto=None):
        encoded = [(name, base64.b64encode(data).decode()) for name, data in files.items()]
        (onto or self.page.get_by_role("banner")).evaluate(_DROP_SCRIPT, encoded)
        self.wait_until_idle()

    def paste_text(self, box, text):
        """Replace the content of `box` with `text`, through the clipboard."""
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        box.press("Control+a")
        box.press("Control+v")
        self.wait_until_idle()

    def open_practice_topics(self):
        self.click_link("Practice")
        for label in ("Abandon", "Throw it away", "Back to results", "Back to topics"):
            if self.get_button(label).count():
                self.click_button(label)

    def get_fix_card(self, summary):
        return self.answer.get_by_role("listitem").filter(
            has=self.page.get_by_role("heading", name=summary)
        )

    def apply_fix(self, summary):
        self.get_fix_card(summary).get_by_role("button", name="Apply").click()
        self.wait_until_idle()

    def read_json(self):
        self.answer.get_by_text("Show JSON").click()
        return self.answer.locator("pre.json").text_content()
