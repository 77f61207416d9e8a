"""A WebDriver BiDi client for stock Firefox, which Playwright does not support."""

import json
import os
import re
import shutil
import subprocess
import time
from contextlib import closing, contextmanager
from itertools import count

import websocket

TIMEOUT_SECONDS = 240
# With DNS disabled, it can reach only the test's server. The rest disables background requests.
_PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


def find_firefox():
    return os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")


def _wait_until(predicate, description):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (value := predicate()):
        assert time.monotonic() < deadline, f"Firefox timed out waiting for: {description}"
        time.sleep(0.2)
    return value


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, count(1), []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._tab = self._call("browsingContext.getTree")["contexts"][0]["context"]

    def _call(self, method, **params):
        request_id = next(self._ids)
        self._socket.send(json.dumps({"id": request_id, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv())).get("id") != request_id:
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        target = {"context": self._tab}
        reply = self._call(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return reply["result"].get("value")

    def wait_for_text(self, text):
        _wait_until(lambda: text in self.evaluate("document.body.innerText"), text)

    def click_control(self, name):
        self.evaluate(
            '[...document.querySelectorAll("button, a, label")]'
            f".find((one) => one.textContent.trim() === {json.dumps(name)}).click()"
        )

    def type_text(self, selector, text):
        self.evaluate(f"document.querySelector({json.dumps(selector)}).focus()")
        keys = [
            {"type": event_type, "value": key}
            for key in text
            for event_type in ("keyDown", "keyUp")
        ]
        actions = [{"type": "key", "id": "keyboard", "actions": keys}]
        self._call("input.performActions", context=self._tab, actions=actions)


@contextmanager
def launch_firefox(profile):
    """Yield a `Firefox` that uses the empty directory `profile` as its profile and its HOME."""
    lines = (f'user_pref("{name}", {json.dumps(v)});\n' for name, v in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    env = os.environ | {"HOME": str(profile), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    log = profile / "log"
    with (
        log.open("w") as output,
        subprocess.Popen(
            [find_firefox(), *flags], stdout=output, stderr=output, env=env
        ) as process,
    ):
        try:
            address = _wait_until(lambda: re.search(r"ws://\S+", log.read_text()), "startup")[0]
            socket = websocket.create_connection(
                f"{address}/session", TIMEOUT_SECONDS, suppress_origin=True, http_no_proxy=["*"]
            )
            with closing(socket):
                yield Firefox(socket)
        finally:
            process.terminate()
