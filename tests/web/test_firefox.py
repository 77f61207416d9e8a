"""A smoke test of the web UI in Firefox."""

import pytest

from tests.web.firefox import find_firefox, launch_firefox


@pytest.mark.skipif(not find_firefox(), reason="needs firefox on the PATH, or its path in FIREFOX")
def test_explain_apply_capacity_and_practice_work_in_firefox(url, tmp_path):
    with launch_firefox(tmp_path) as browser:
        browser.open(url)
        browser.wait_for_text("Runs in this tab")
        browser.type_text("#cluster", "a: disk=ssd")
        browser.type_text("#pod", "nodeSelector: {disk: sdd}")
        browser.click_control("Test")
        browser.wait_for_text("is Pending")
        browser.click_control("Apply")
        browser.wait_for_text("That is a.")
        assert browser.evaluate("document.querySelector('#pod').value") == (
            "nodeSelector: {disk: ssd}"
        )
        browser.click_control("Empty, yet full")
        browser.wait_for_text("pods request 30% of CPU")
        browser.click_control("Practice")
        browser.wait_for_text("Readiness by topic")
        browser.click_control("Practise all topics")
        browser.wait_for_text("Exercise 1 of 5")
        assert browser.errors == []
