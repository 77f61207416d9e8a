"""The page shows each fix with its own cost, warning and commands."""

import json

from playwright.sync_api import expect

from podfit.report.coverage import CURRENT_CONTEXT_WARNING
from tests.analysis.plan.live_objects import add_uid, make_budget, make_live_objects
from tests.support import make_node, make_pod, make_workload


def test_each_outage_fix_has_its_own_cost_warning_and_command(tab):
    deployment = make_workload(template=make_pod(labels={"app": "web"}), replicas=1)
    nodes = [add_uid(make_node(name)) for name in ("n1", "n2")]
    objects = [*nodes, *make_live_objects(deployment, ["n1"]), make_budget(minAvailable=1)]
    tab.submit_inputs(
        json.dumps({"apiVersion": "v1", "kind": "List", "items": objects}), complete=True
    )
    tab.select_query("Drains and upgrades")
    tab.select_option("Drain", "n1")
    tab.click_button("Plan")

    harmless, harmful = tab.answer.locator(".fix").all()
    expect(harmless.locator(".command")).to_contain_text("kubectl scale")
    expect(harmful.get_by_role("heading")).to_contain_text("Causes downtime: Lower disruption")
    expect(harmful).to_contain_text("down until they have moved")
    expect(harmful.locator(".command")).to_contain_text("pdb/web")
    expect(tab.answer).to_contain_text(CURRENT_CONTEXT_WARNING)


def test_sample_options_do_not_tolerate_every_taint(tab):
    tab.submit_inputs("a: taints dedicated=db:NoSchedule\n", json.dumps(make_pod()), complete=True)
    tab.select_query("Try my ideas")
    tab.click_button("Start from a sample")

    expect(tab.headline).to_contain_text("No option works")
