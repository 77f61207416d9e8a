"""`podfit plan` with --drain, --lose and --survive. The recorded drains pin the outcomes."""

import pytest

import podfit
from tests.support import (
    SHOP_CLUSTER_PATH,
    load_objects,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    normalize_whitespace,
    run_cli,
    run_json,
)

ZONE = "topology.kubernetes.io/zone"
NODES = [make_node(f"n{i}", labels={ZONE: zone}) for i, zone in enumerate("abc", 1)]


def make_web(**spec):
    return make_workload(template=make_pod(labels={"app": "web"}, **spec), replicas=3)


def test_drain_without_manifests_lists_stuck_pods():
    arguments = "plan", "--from", SHOP_CLUSTER_PATH, "--drain", "ip-10-42-21-84"
    (outage,) = run_json(*arguments)["outages"]
    assert [move["owner"] for move in outage["moved"]] == ["Deployment/shop/payments"]
    assert len(outage["stuck"]) == 2
    result = run_cli(*arguments)
    assert result.exit_code == 1
    assert "on ip-10-42-11-37: cpu: needs 1550m" in normalize_whitespace(result.stdout)


def test_budget_in_manifests_blocks_drain():
    budget = make_manifest(
        "PodDisruptionBudget",
        "web",
        api_version="policy/v1",
        spec={"selector": {"matchLabels": {"app": "web"}}, "minAvailable": 3},
    )
    (outage,) = podfit.plan(make_web(), budget, cluster=load_objects(*NODES), drain=["n1"]).outages
    assert [(b.budget, b.why) for b in outage.blocked] == [
        ("default/web", "it needs 3 healthy pods, and there are 3")
    ]


def test_unmanaged_pod_is_not_recreated():
    plan = podfit.plan(cluster=load_objects(*NODES, make_pod("bare", nodeName="n1")), drain=["n1"])
    assert (plan.outages[0].unmanaged, plan.falls_short) == (["default/bare"], True)


def test_survive_tries_each_domain_and_a_lost_zone_still_counts_in_a_spread():
    rule = {
        "maxSkew": 1,
        "topologyKey": ZONE,
        "whenUnsatisfiable": "DoNotSchedule",
        "labelSelector": {"matchLabels": {"app": "web"}},
    }
    outages = podfit.plan(
        make_web(topologySpreadConstraints=[rule]), cluster=load_objects(*NODES), survive=[ZONE]
    ).outages
    assert [(o.name, len(o.stuck)) for o in outages] == [
        (f"lose {ZONE}={zone}", 1) for zone in "abc"
    ]
    assert outages[0].notes == [
        "Once the lost Node objects are deleted, 1 more pod is rescheduled."
    ]


@pytest.mark.parametrize(
    ("flags", "expected_error"),
    [
        (["--drain", "absent"], 'no node "absent"'),
        (["--lose", "zone=nowhere"], 'no node matches "zone=nowhere"'),
        (["--survive", "rack"], 'no node has the label "rack"'),
        ([], "Give manifests with -f"),
    ],
)
def test_outage_that_matches_no_node_is_rejected(flags, expected_error):
    result = run_cli("plan", "--from", SHOP_CLUSTER_PATH, *flags)
    assert result.exit_code == 2
    assert expected_error in result.stderr
