"""The result panel: top node, findings, namespace filter, options, and the mobile layout."""

import json

from playwright.sync_api import expect

from tests.support import DATA_DIRECTORY, make_node, make_pod
from tests.web.test_tester import POD_WITH_FINDINGS

INCIDENT = {"cluster.json.gz": (DATA_DIRECTORY / "on-call" / "incident.json.gz").read_bytes()}
PREFERS_SSD = """\
affinity:
  nodeAffinity:
    preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 10
        preference: {matchExpressions: [{key: disk, operator: In, values: [ssd]}]}
"""


def test_top_scoring_or_tied_nodes_are_marked(tab):
    rows = tab.answer.get_by_role("table", name="Nodes against rules").get_by_role("row")
    tab.submit_inputs("node-a: disk=hdd\nnode-b: disk=ssd\n", PREFERS_SSD)
    expect(tab.headline).to_contain_text("node-b would win")
    expect(rows.filter(has_text="Would win")).to_contain_text(["node-b"])
    tab.submit_inputs("node-a: disk=hdd\nnode-b: disk=ssd\nnode-c: disk=ssd\n", PREFERS_SSD)
    expect(tab.headline).to_contain_text("node-b and node-c would tie for first")
    expect(rows.filter(has_text="Would tie")).to_contain_text(["node-b", "node-c"])


def test_pod_chip_counts_findings_and_filter_matches_all_fields(tab):
    tab.submit_inputs("a: disk=ssd\n", f"{POD_WITH_FINDINGS}---\n{json.dumps(make_pod('sound'))}")
    chip = tab.answer.get_by_role("button", name="default/web")
    expect(chip).to_contain_text("3 findings")
    expect(tab.answer.get_by_role("button", name="default/sound")).not_to_contain_text("finding")
    chip.click()
    tab.wait_until_idle()
    for filter_text in ("warning", "line 5", "DEPRECATED warning"):
        tab.page.get_by_label("Filter").fill(filter_text)
        expect(tab.answer.locator(".finding").first).to_contain_text("deprecated-label")
        expect(tab.answer).not_to_contain_text("No match")


def test_namespace_filter_selects_result_and_apply_target(tab):
    pending_pods = [make_pod(f"{ns}-pod", ns, uid=ns) for ns in ("blog", "shop")]
    objects = [make_node("a", unschedulable=True), *pending_pods]
    tab.submit_inputs(json.dumps({"kind": "List", "items": objects}), complete=True)
    expect(tab.answer).to_contain_text("blog-pod")
    tab.select_option("Namespace", "shop (1 Pending pod)")
    expect(tab.answer).not_to_contain_text("blog-pod")
    tab.apply_fix("Uncordon")
    expect(tab.headline).to_contain_text("shop/shop-pod fits")


def test_sample_options_are_evaluated_for_selected_pod(tab):
    pods = [make_pod("one"), make_pod("two", nodeSelector={"disk": "none"})]
    tab.submit_inputs("a: disk=ssd\n", "\n---\n".join(map(json.dumps, pods)), complete=True)
    tab.select_query("Try my ideas")
    tab.click_button("Start from a sample")
    tab.select_option("Try them on", "Pod default/two")
    expect(tab.headline).to_have_text(
        "Best for default/two: Drop the nodeSelector and the affinity"
    )
    tab.options.fill("options:\n  - name: Typo\n    chnages: []\n")
    tab.click_button("Test")
    expect(tab.answer).to_contain_text("Options, line 2")


def test_result_scrolls_into_mobile_viewport(tab):
    tab.page.set_viewport_size({"width": 360, "height": 640})
    tab.page.evaluate("scrollTo(0, 0)")
    tab.drop_files(INCIDENT)
    expect(tab.answer.locator(".overview-headline")).to_be_in_viewport()
    tab.answer.get_by_role("table").first.get_by_role("button").first.click()
    tab.wait_until_idle()
    expect(tab.headline).to_be_in_viewport()
    tab.select_query("Drains and upgrades")
    tab.page.get_by_role("combobox", name="Drain", exact=True).select_option(index=1)
    tab.click_button("Plan")
    expect(tab.headline).to_be_in_viewport()
