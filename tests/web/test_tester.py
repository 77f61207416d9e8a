"""The tester: examples, inputs, the grid, Apply and findings."""

import gzip
import json

import pytest
from playwright.sync_api import expect

from podfit.web import site
from tests.analysis.explain.test_overview import INCIDENT
from tests.support import DATA_DIRECTORY, make_node, make_pod
from tests.web.page_driver import make_large_cluster

EXPECTED_TEXT_BY_EXAMPLE = {
    "Hidden reasons": ["is Pending: none of 5 nodes fits", "not in the event"],
    "Missing zone": ["is Pending", "eu-west-1c"],
    "Preference only ranks": ["fits 3 of 3 nodes, and node-a wins", "Score by plugin"],
    "ORed terms": ["fits 2 of 3 nodes", "split-terms"],
    "Gt on a non-integer": ["is Pending", "non-integer-label"],
    "Anti-affinity trap": ["is Pending", "Looks like a fix, and is not"],
    "Four ideas": ["Best for default/db: Ask for one CPU", "misses goal", "no effect"],
    "GPU node, no GPU": ["fits 2 of 4 nodes", "gpu-not-requested"],
    "Volume in a full zone": ["is Pending", "Add a node like node-a"],
    "No node comes": ["no new node will come", "at its limit, 1 of 1", "gpu then adds a node"],
    "Stuck rollout": ["The plan falls short", "deadlocks"],
    "Empty, yet full": ["pods request 30% of CPU", "behind taints or cordons"],
    "Stuck upgrade": ["it is blocked at node 2 of 2", "default/ledger"],
    "Relabelled node": ["1 could not be scheduled again", "disk=ssd"],
    "Only an event": ["None of 6 nodes fits", "What it may hide"],
}
POD_WITH_FINDINGS = """\
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  nodeSelector: {beta.kubernetes.io/os: linux}
  containers:
    - name: app
      image: example/app:1
      resources:
        limits: {memory: 512m}
"""


@pytest.mark.parametrize("title", [example["title"] for example in site.load_examples()])
def test_example_shows_expected_text(tab, title):
    tab.click_button(title)
    for text in EXPECTED_TEXT_BY_EXAMPLE[title]:
        expect(tab.answer).to_contain_text(text)


def test_grid_shows_rejecting_rules_and_hidden_reasons(tab):
    tab.click_button("Hidden reasons")
    grid = tab.answer.get_by_role("table", name="Nodes against rules")
    rules = ["Cordons", "Taints", "Node selection", "Resources", "Pod affinity"]
    expect(grid.get_by_role("columnheader")).to_have_text(["Node", *rules, "Why"])
    cells = grid.get_by_role("row", name="gpu-1").get_by_role("cell")
    for i, name in enumerate(["no objection", "refuses", "refuses, and the event hides it"]):
        expect(cells.nth(i)).to_have_accessible_name(name)


@pytest.mark.parametrize(
    ("fix", "box", "expected_text", "expected_node"),
    [
        ("Lower the cpu request", "pod", "cpu: 1400m", "shop-1"),
        ("Uncordon", "cluster", "spec: {}", "shop-2"),
        ("Add a node", "cluster", "name: new-node", "new-node"),
    ],
)
def test_apply_edits_input_and_undo_restores_it(tab, fix, box, expected_text, expected_node):
    tab.click_button("Hidden reasons")
    before = tab.cluster.input_value(), tab.pod.input_value()
    tab.apply_fix(fix)
    assert expected_text in getattr(tab, box).input_value()
    expect(tab.headline).to_contain_text(f"nodes: {expected_node}")
    expect(tab.answer).to_be_focused()
    tab.click_button("Undo")
    assert (tab.cluster.input_value(), tab.pod.input_value()) == before
    expect(tab.headline).to_contain_text("is Pending")


def test_stored_pod_fix_has_command_and_applies_to_testing_only_copy(tab):
    tab.submit_inputs(
        json.dumps({"kind": "List", "items": [make_node("a"), make_pod(cpu="5", uid="1")]})
    )
    expect(tab.get_fix_card("Lower")).to_contain_text("kubectl create --dry-run=server")
    tab.apply_fix("Lower")
    assert tab.pod.input_value().startswith("# For testing on this page only")
    expect(tab.page.locator("#notice")).to_contain_text("a copy for testing only")


def test_copy_button_writes_command_to_clipboard(tab):
    tab.click_button("Hidden reasons")
    tab.get_fix_card("Uncordon").get_by_role("button", name="Copy", exact=True).click()
    expect(tab.get_button("Copied")).to_be_visible()
    assert tab.page.evaluate("navigator.clipboard.readText()") == "kubectl uncordon shop-2"


def test_apply_is_disabled_for_stale_result(tab):
    tab.click_button("Hidden reasons")
    tab.pod.fill(tab.pod.input_value().replace("1500m", "1"))
    expect(tab.get_button("Apply").first).to_be_disabled()
    tab.pod.press("Control+Enter")
    expect(tab.headline).to_contain_text("fits 1 of 5 nodes")


def test_findings_without_cluster_are_filterable_and_link_to_line(tab):
    tab.submit_inputs(pod=POD_WITH_FINDINGS)
    findings = tab.answer.locator(".finding")
    expect(findings).to_have_count(2)
    tab.page.get_by_label("Severity").select_option("warning")
    expect(findings).to_contain_text(["deprecated-label"])
    tab.page.get_by_label("Filter").fill("MEMORY")
    expect(tab.answer).to_contain_text("No match among 2 findings")
    tab.page.get_by_label("Severity").select_option("")
    tab.click_button("Line 10")
    expect(tab.pod).to_be_focused()
    selected = tab.pod.evaluate("a => a.value.slice(a.selectionStart, a.selectionEnd)")
    assert selected.strip() == "limits: {memory: 512m}"
    tab.page.get_by_role("link", name="memory-unit").click()
    expect(tab.page.locator("#rule-memory-unit")).to_be_focused()


def test_partial_inputs_are_may_fit_until_marked_complete(tab):
    tab.submit_inputs("a: disk=ssd\nb: disk=hdd\n", "nodeSelector: {disk: ssd}\n")
    expect(tab.headline).to_contain_text("may fit")
    expect(tab.answer).to_contain_text("could change the answer")
    tab.complete.check()
    expect(tab.headline).to_contain_text("fits 1 of 2 nodes: a")


@pytest.mark.parametrize("box", ["cluster", "pod"])
@pytest.mark.parametrize("file", ["get-events.txt", "events.json"])
def test_events_are_parsed_in_either_input(tab, box, file):
    tab.submit_inputs(**{box: (DATA_DIRECTORY / file).read_text()})
    expect(tab.answer).to_contain_text("This goes by the message alone")


def test_empty_inputs_show_instructions(tab):
    tab.submit_inputs()
    expect(tab.answer).to_contain_text("Both inputs are empty")
    tab.submit_inputs("a: disk=ssd\n")
    expect(tab.answer).to_contain_text("Put a manifest into Pod")


def test_syntax_error_links_to_line(tab):
    tab.submit_inputs("a: disk=ssd\n", "kind: Pod\nspec:\n\tcontainers: []\n")
    expect(tab.answer).to_contain_text("Pod, line 3")
    tab.click_button("Go to line 3")
    expect(tab.pod).to_be_focused()


@pytest.mark.parametrize("box", ["cluster", "pod"])
@pytest.mark.parametrize(
    "text",
    ["hello", '{"items": [', "a: " + "[" * 30_000],
    ids=["prose", "cut off", "deep YAML"],
)
def test_unparsable_input_is_rejected(tab, box, text):
    tab.submit_inputs(**{box: text})
    expect(tab.headline).to_have_text(f"{box.title()} cannot be used as it is.")


def test_pasted_markup_is_escaped(tab):
    markup = "<img src=x id=planted>"
    tab.submit_inputs("a: disk=ssd\n", json.dumps(make_pod(markup)))
    expect(tab.answer).to_contain_text(markup)
    expect(tab.page.locator("#planted")).to_have_count(0)


def test_dropped_utf16_and_gzip_files_are_routed_by_content(tab):
    table, manifest = "a: disk=ssd\n", "nodeSelector: {disk: ssd}\n"
    tab.drop_files(
        {"pod.yaml": manifest.encode("utf-16"), "nodes.gz": gzip.compress(table.encode())}
    )
    expect(tab.cluster).to_have_value(table)
    expect(tab.pod).to_have_value(manifest)
    expect(tab.headline).to_contain_text("may fit")
    tab.drop_files({"broken.gz": gzip.compress(b"a: b=c")[:12]}, onto=tab.cluster)
    expect(tab.answer).to_contain_text("broken.gz: the gzip data is cut off")
    expect(tab.cluster).to_have_value(table)


def test_opened_dump_explains_pending_pods(tab):
    with tab.page.expect_file_chooser() as chooser:
        tab.get_button("Open file").first.click()
    chooser.value.set_files(DATA_DIRECTORY / "cluster.json")
    expect(tab.headline).to_contain_text("is Pending")
    tab.apply_fix("Uncordon")
    expect(tab.headline).to_contain_text("fits 1 of")


def test_pod_button_selects_its_result(tab):
    pods = [make_pod("one"), make_pod("two", nodeSelector={"disk": "none"})]
    tab.submit_inputs("a: disk=ssd\n", "\n---\n".join(map(json.dumps, pods)), complete=True)
    expect(tab.headline).to_contain_text("default/two is Pending")
    tab.page.get_by_role("button", name="default/one").click()
    expect(tab.headline).to_contain_text("default/one fits")


def test_overview_lists_workloads_and_row_opens_result(tab):
    tab.drop_files({"cluster.json": json.dumps({"kind": "List", "items": INCIDENT}).encode()})
    expect(tab.answer).to_contain_text("3 pods of 2 workloads are Pending.")
    overview = tab.answer.get_by_role("table", name="Overview of the workloads")
    expect(overview).to_contain_text("Anti-affinity to its own replicas (pool=general, 6 nodes).")
    overview.get_by_role("button", name="shop/gate").click()
    expect(tab.headline).to_contain_text("shop/gate-6 is Pending")


def test_gated_pod_shows_external_scheduler_and_diagnostic_commands(tab):
    gates = [{"name": "kueue.x-k8s.io/admission"}]
    tab.submit_inputs(
        "a: allocatable cpu=1,memory=1Gi", json.dumps(make_pod(schedulingGates=gates))
    )
    expect(tab.headline).to_contain_text("is gated: Kueue holds it in a queue")
    expect(tab.answer).to_contain_text("kubectl describe clusterqueues")
    expect(tab.answer).not_to_contain_text("No change that podfit tried")


def test_nominated_node_is_first_grid_row(tab):
    cluster = "a: cordoned\nb: allocatable cpu=1,memory=1Gi; pod low requests cpu=1\n"
    urgent = json.dumps(make_pod(cpu="1", priorityClassName="system-cluster-critical"))
    tab.submit_inputs(cluster, urgent, complete=True)
    expect(tab.answer).to_contain_text("It would evict default/low")
    expect(tab.answer.get_by_role("row").nth(1)).to_contain_text("Lands here by evicting pods")


def test_5000_nodes_are_grouped_and_not_loaded_into_text_area(tab):
    tab.pod.fill(json.dumps(make_pod(cpu="3500m", nodeSelector={"zone": "a"})))
    tab.drop_files({"large.json.gz": gzip.compress(make_large_cluster())})
    expect(tab.headline).to_contain_text("none of 5,000 nodes fits")
    expect(tab.cluster).to_have_value("")
    rows = tab.answer.get_by_role("table", name="Nodes against rules").get_by_role("rowheader")
    assert rows.count() <= 8
    expect(tab.answer).not_to_contain_text("fail in other ways")
    tab.get_button("Show more").click()
    expect(tab.get_button("Show more")).to_have_count(0)
    assert rows.count() > 8
    tab.page.get_by_label("Find a node").fill("node-4321")
    expect(rows).to_contain_text(["node-4321"])
    expect(rows).to_have_count(1)
    tab.apply_fix("Add a node")
    expect(tab.headline).to_contain_text("fits 1 of 5,001 nodes")
    assert len(tab.cluster.input_value()) < 2000


def test_plan_shows_zones_and_rollout_and_its_fix_applies(tab):
    tab.click_button("Stuck rollout")
    row = tab.answer.get_by_role("table", name="The workloads").get_by_role("row").last
    expect(row).to_contain_text("3 of 3")
    expect(row).to_contain_text("eu-west-1c")
    tab.apply_fix("Set maxSurge")
    expect(row).to_contain_text("completes")


def test_drift_lists_pod_only_while_it_violates_constraint(tab):
    tab.click_button("Relabelled node")
    expect(tab.answer.get_by_role("row", name="search on node-a")).to_contain_text("stranded")
    tab.submit_inputs(tab.cluster.input_value().replace("hdd", "ssd"))
    expect(tab.headline).to_have_text(
        "None of 2 running pods breaks its own rules, and each could be scheduled again."
    )


def test_selected_version_determines_event_text(tab):
    tab.click_button("Hidden reasons")

    tab.page.get_by_role("combobox", name="Kubernetes").select_option("1.31")

    expect(tab.page.locator("#answer")).to_contain_text("Judged as Kubernetes 1.31, the version")
    expect(tab.page.locator("#answer")).to_contain_text("had untolerated taint {")
