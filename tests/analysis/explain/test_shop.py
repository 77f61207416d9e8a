"""Tests that the result for shop/checkout, on unedited kubectl output, is the real scheduler's."""

import pytest
import yaml

import podfit
from tests.support import (
    DATA_DIRECTORY,
    ROOT,
    SHOP_CLUSTER_PATH,
    normalize_whitespace,
    run_cli,
    run_json,
)

DOMAIN = ".eu-west-1.compute.internal"
EVENT = (
    "0/6 nodes are available: 1 Insufficient memory, 1 node(s) didn't match Pod's node "
    "affinity/selector, 1 node(s) were unschedulable, 2 Insufficient cpu, 2 node(s) had "
    "untolerated taint(s). no new claims to deallocate, preemption: 0/6 nodes are available: "
    "2 No preemption victims found for incoming pod, 4 Preemption is not helpful for scheduling."
)
CPU = 'cpu: needs 1500m (init container "migrate")'
MEMORY = "memory: needs 2688Mi"
POOL = "wants example.com/pool=shop"
COUNTED, HIDDEN = False, True
REASONS = {
    "ip-10-42-0-10": [
        ("taint node-role.kubernetes.io/control-plane:NoSchedule is not tolerated", None, COUNTED),
        (POOL, "has no such label", HIDDEN),
        (CPU, "1380m free", HIDDEN),
    ],
    "ip-10-42-11-37": [(CPU, "1370m free", COUNTED)],
    "ip-10-42-21-84": [(CPU, "670m free", COUNTED), (MEMORY, "1707Mi free", COUNTED)],
    "ip-10-42-22-190": [
        ("taint nvidia.com/gpu=present:NoSchedule is not tolerated", None, COUNTED),
        (POOL, "has gpu", HIDDEN),
    ],
    "ip-10-42-31-15": [
        ("cordoned", None, COUNTED),
        ("has the cordon's own taint, node.kubernetes.io/unschedulable", None, HIDDEN),
    ],
    "ip-10-42-32-203": [(POOL, "has general", COUNTED), (MEMORY, "2236Mi free", HIDDEN)],
}


@pytest.mark.parametrize("dump", ["cluster.json", "cluster.yaml"])
def test_json_has_every_reason_on_every_node(dump):
    document = run_json("explain", "checkout", "-n", "shop", "--from", DATA_DIRECTORY / dump)

    [result] = document["pods"]
    reasons = {}
    for entry in result["blocked"]:
        for name in entry["nodes"]:
            reason = entry["message"], entry["details"].get(name), name in entry["hidden"]
            reasons.setdefault(name.removesuffix(DOMAIN), []).append(reason)
    assert reasons == REASONS
    assert document["schema"] == 1
    expected = {
        "name": "shop/checkout",
        "verdict": "pending",
        "fits": [],
        "event": EVENT,
        "preemption": None,
        "unchecked": [],
    }
    assert {key: result[key] for key in expected} == expected


def test_text_starts_with_verdict_and_has_every_reason():
    result = run_cli("explain", "checkout", "-n", "shop", "--from", SHOP_CLUSTER_PATH)

    assert result.exit_code == 1
    assert result.stdout.startswith("shop/checkout is Pending: none of 6 nodes fits.\n")
    text = normalize_whitespace(result.stdout)
    assert EVENT in text
    for message, detail, hidden in (
        reason for node_reasons in REASONS.values() for reason in node_reasons
    ):
        assert ", ".join(filter(None, [message, detail])) + " (not in the event)" * hidden in text


def make_init_cpu_setter(amount):
    return lambda spec: spec["initContainers"][0].update(resources={"requests": {"cpu": amount}})


def add_toleration(spec, **toleration):
    spec["tolerations"].append({"operator": "Exists", **toleration})


@pytest.mark.parametrize(
    ("change", "nodes"),
    [
        (lambda spec: spec.pop("nodeSelector"), []),
        (lambda spec: add_toleration(spec, key="nvidia.com/gpu"), []),
        (lambda spec: add_toleration(spec, key="node-role.kubernetes.io/control-plane"), []),
        (lambda spec: spec["containers"][0]["resources"]["requests"].update(cpu="1m"), []),
        (make_init_cpu_setter("1371m"), []),
        (make_init_cpu_setter("1370m"), ["ip-10-42-11-37"]),
        (add_toleration, ["ip-10-42-31-15"]),
        (
            lambda spec: (add_toleration(spec, key="nvidia.com/gpu"), spec.pop("nodeSelector")),
            ["ip-10-42-22-190"],
        ),
    ],
)
def test_modified_pod_fits_same_nodes_as_on_real_scheduler(change, nodes):
    checkout = yaml.safe_load((DATA_DIRECTORY / "pod.yaml").read_text())
    change(checkout["spec"])

    result = podfit.explain(checkout, podfit.load(SHOP_CLUSTER_PATH), fixes=False)

    assert [fit.node.removesuffix(DOMAIN) for fit in result.fits] == nodes
    assert result.verdict == ("fits" if nodes else "pending")


def test_demo_shows_pending_pod_with_hidden_reason():
    result = run_cli("explain", "checkout", "-n", "shop", "--from", ROOT / "examples" / "shop.yaml")

    assert result.exit_code == 1
    assert "has shop/payments (not in the event)" in normalize_whitespace(result.stdout)
