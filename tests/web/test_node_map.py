"""The node map in the "Capacity" and "Drains and upgrades" views."""

import gzip
import json

from playwright.sync_api import expect

from tests.analysis.plan.live_objects import ZONE, make_live_objects
from tests.support import make_node, make_pod, make_workload
from tests.web.page_driver import make_large_cluster

INSTANCE_TYPE = "node.kubernetes.io/instance-type"


def dump_list(*objects):
    return json.dumps({"apiVersion": "v1", "kind": "List", "items": objects})


def make_pool_node(name, zone, instance_type="small", **fields):
    return make_node(
        name, labels={"pool": "web", ZONE: zone, INSTANCE_TYPE: instance_type}, **fields
    )


THREE_NODE_CLUSTER = dump_list(
    make_pool_node("one", "a"),
    make_pool_node("two", "a"),
    make_pool_node("three", "b", "large", cpu="8"),
    *make_live_objects(make_workload(template=make_pod(cpu="2")), ["one", "two", "three"]),
)


def get_node_card(tab, name):
    name_locator = tab.page.get_by_text(name, exact=True)
    return tab.answer.locator(".picture").get_by_role("listitem").filter(has=name_locator)


def get_css_property(gauge, name):
    return gauge.evaluate("(element, part) => element.style.getPropertyValue(part)", name)


def open_maintenance(tab, cluster=THREE_NODE_CLUSTER):
    tab.click_button("Only an event")  # An example resets earlier tests' selections.
    tab.select_query("Drains and upgrades")
    tab.submit_inputs(cluster, complete=True)


def test_node_card_shows_requests_and_groups_by_selected_label(tab):
    tab.select_query("Capacity")
    tab.submit_inputs(THREE_NODE_CLUSTER, json.dumps(make_pod(cpu="2")), complete=True)
    expect(tab.answer).to_contain_text("5 more pods like default/web fit")
    assert (
        get_css_property(get_node_card(tab, "three").locator(".gauge").first, "--requested")
        == "25%"
    )
    get_node_card(tab, "one").hover()
    expect(tab.answer.get_by_role("status")).to_contain_text("one · CPU 2 of 4")
    tab.select_option("Group by", INSTANCE_TYPE)
    groups = tab.answer.get_by_role("table", name="Each group").get_by_role("rowheader")
    expect(groups).to_have_text(["large", "small"])


def test_unknown_capacity_is_not_shown_as_free_and_names_are_escaped(tab):
    markup = "<img src=x id=planted>"
    tab.select_query("Capacity")
    tab.submit_inputs(dump_list(make_node(markup, labels={"pool": markup})))
    expect(get_node_card(tab, markup).locator(".gauge.unknown")).to_have_count(3)
    expect(tab.answer.get_by_role("heading", name="Free room")).to_have_count(0)
    expect(tab.page.locator("#planted")).to_have_count(0)


def test_5000_nodes_render_as_searchable_tiles(tab):
    tab.select_query("Capacity")
    tab.drop_files({"large.json.gz": gzip.compress(make_large_cluster())})
    expect(tab.answer.locator(".picture .node")).to_have_count(5000)
    expect(tab.answer.get_by_role("img", name="715 nodes")).to_have_count(2)
    tab.page.get_by_label("Find a node").fill("node-4321")
    expect(tab.answer.get_by_role("status")).to_contain_text("CPU 1.3 of 4")
    assert get_css_property(tab.answer.locator(".picked"), "--requested") == "33%"
    tab.select_option("Fill by", "pod slots")
    assert get_css_property(tab.answer.locator(".picked"), "--requested") == "0.9%"


def test_drain_shows_rescheduled_pods_and_initial_stage(tab):
    open_maintenance(tab)
    expect(tab.headline).to_contain_text("Pick what to drain")
    tab.select_option("Drain", "one")
    tab.click_button("Drain another with it")
    tab.select_option("Drain", "two")
    tab.click_button("Plan")
    expect(get_node_card(tab, "one")).to_contain_text("Cordoned1 pod leaves")
    expect(get_node_card(tab, "three")).to_contain_text("2 pods arrive")
    assert (
        get_css_property(get_node_card(tab, "three").locator(".gauge").first, "--stayed") == "25%"
    )
    tab.select_option("Stage", "As it is now")
    expect(get_node_card(tab, "three")).not_to_contain_text("arrive")
    tab.click_button("Do not drain one")
    tab.click_button("Plan")
    expect(tab.answer.get_by_role("heading", name="Drain two (1 node)")).to_be_visible()


def test_zone_outages_default_to_failing_stage(tab):
    tab.click_button("Stuck rollout")
    tab.select_query("Drains and upgrades")
    tab.page.get_by_label("Install what is in Pod first").check()
    tab.select_option("Survive losing any one", ZONE)
    tab.click_button("Plan")
    expect(tab.answer.get_by_role("heading", name="1 not rescheduled")).to_have_count(3)
    expect(get_node_card(tab, "node-a")).to_contain_text("2 pods are not rescheduled")
    expect(tab.answer).to_contain_text("Left without a node: a new pod of Deployment default/web")
    tab.select_option("Stage", "After the install")
    expect(get_node_card(tab, "node-a")).to_contain_text("1 pod arrives")


def test_allow_degraded_accepts_outage_that_leaves_replicas(tab):
    tab.click_button("Stuck rollout")
    tab.select_query("Drains and upgrades")
    tab.page.get_by_label("Install what is in Pod first").check()
    tab.select_option("Survive losing any one", ZONE)
    tab.click_button("Plan")
    table = tab.answer.get_by_role("table", name="Ready replicas")
    expect(table.get_by_role("row", name="default/web")).to_contain_text("degraded")
    tab.page.get_by_label("Allow degraded workloads").check()
    tab.click_button("Plan")
    assert '"allows_degraded": true' in tab.read_json()


def test_roll_accepts_surge_and_type_and_marks_blocked_node(tab):
    open_maintenance(tab)
    tab.select_option("Roll (replace one by one)", "a (2 nodes)")
    tab.page.get_by_label("Surge").fill("2")
    tab.select_option("As instance type", "large")
    tab.click_button("Plan")
    expect(tab.answer).to_contain_text("(2 nodes, 2 surge nodes, as large): it completes")
    expect(tab.answer.locator(".picture .added")).to_have_count(2)
    expect(get_node_card(tab, "one")).to_contain_text("Removed")
    tab.click_button("Stuck upgrade")
    expect(tab.answer.locator(".picture .stuck")).to_contain_text(["node-b"])


def test_nodes_are_added_before_shrink(tab):
    open_maintenance(tab)
    tab.select_option("Shrink", "web (3 nodes)")
    tab.select_option("Nodes like", "three")
    tab.click_button("Plan")
    expect(tab.answer).to_contain_text("3 nodes can be removed together")
    expect(tab.answer.locator(".picture .removed")).to_have_count(3)
    expect(tab.answer.locator(".picture .added")).to_contain_text(["3 pods arrive"])


def test_changing_cluster_clears_stale_selections(tab):
    open_maintenance(tab)
    tab.select_option("Drain", "one")
    tab.submit_inputs("a: pool=web; allocatable cpu=4; pod cart requests cpu=3\nb: pool=web")
    expect(tab.headline).to_contain_text("Pick what to drain")
    tab.select_option("Drain", "a")
    tab.click_button("Plan")
    expect(
        tab.answer.get_by_role("heading", name="Drain a (1 node): 1 not evaluated")
    ).to_be_visible()
    expect(tab.answer.get_by_role("row", name="default/cart")).to_contain_text("Unknown")
