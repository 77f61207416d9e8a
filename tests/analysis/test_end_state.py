"""`explain`, `try` and `drift` succeed only from a known end state. Values are model-labelled."""

import pytest

import podfit
from tests.analysis.explain.live_objects import make_live_pod
from tests.support import load_objects, make_node, run_cli, run_json, write_objects

UNREACHABLE = "node.kubernetes.io/unreachable:NoSchedule"


def test_pending_replicas_share_free_capacity(tmp_path):
    pods = [make_live_pod(f"web-{i}", owner="ReplicaSet/web", cpu="3") for i in range(3)]
    path = write_objects(tmp_path / "cluster.json", make_node("a"), *pods)
    args = "explain", "--complete", "--from", path
    results = run_json(*args)["pods"]
    assert [result["verdict"] for result in results] == ["fits", "pending", "pending"]
    assert results[2]["competition"] == {"scheduled": 1, "pending": 3, "competitors": []}
    assert results[1]["fixes"]
    assert run_cli(*args).exit_code == 1


def test_pending_pod_of_higher_priority_goes_first():
    pods = make_live_pod("low", cpu="3"), make_live_pod("urgent", cpu="3", priority=10)
    cluster = load_objects(make_node("a"), *pods)
    assert podfit.explain("urgent", cluster).verdict == "fits"
    result = podfit.explain("low", cluster)
    assert (result.verdict, result.competition.competitors) == ("pending", ["Pod/shop/urgent"])


@pytest.mark.parametrize("nodes", [[make_node("a", taints=[UNREACHABLE])], []])
def test_pod_on_unreachable_or_unknown_node_is_undecided(nodes):
    pod = make_live_pod(owner="ReplicaSet/web", nodeName="a")
    cluster = load_objects(*nodes, make_node("b"), pod)
    assert podfit.explain("web", cluster).status == "undecided"
    assert podfit.drift(cluster).status == "undecided"


@pytest.mark.parametrize(("kind", "status"), [("ReplicaSet", "ok"), ("Runner", "undecided")])
def test_drift_of_unknown_controller_is_undecided(kind, status):
    cluster = load_objects(make_node("a"), make_live_pod(owner=f"{kind}/web", nodeName="a"))
    assert podfit.drift(cluster).status == status


@pytest.mark.parametrize(
    ("patch", "outcome"),
    [
        (None, "invalid"),
        ({"tolerations": [{"operator": "Exists"}]}, "invalid"),
        ({"spec": {"nodeSelecter": {"disk": "ssd"}}}, "invalid"),
        ({"spec": {"hostNetwork": False}}, "invalid"),
        ({"spec": {"dnsPolicy": "Default"}}, "no-effect"),
    ],
)
def test_option_must_change_a_known_field(patch, outcome):
    cluster = load_objects(make_node("a"), make_live_pod(cpu="9"))
    option = {"name": "option", "changes": [{"patch": patch}] if patch else []}
    assert podfit.try_options("web", cluster, [option]).options[0].outcome == outcome


@pytest.mark.parametrize(
    ("owner", "outcome", "best"), [("ReplicaSet/other", "worse", None), (None, "works", "raise")]
)
def test_option_fails_if_preempted_replica_stays_pending(owner, outcome, best):
    other = make_live_pod("other", owner=owner, cpu="3", nodeName="a")
    cluster = load_objects(make_node("a"), other, make_live_pod(cpu="3"))
    patch = {"spec": {"priorityClassName": "system-cluster-critical"}}
    result = podfit.try_options("web", cluster, [{"name": "raise", "changes": [{"patch": patch}]}])
    assert (result.options[0].outcome, result.best) == (outcome, best)
    assert ("The best of them: raise" in " ".join(result.to_text().split())) == bool(best)
