"""Tests for the explanation of a running pod's placement."""

import pytest

from tests.analysis.explain.test_overview import make_replica
from tests.support import make_node, normalize_whitespace, run_cli, run_json, write_objects

HOSTNAME = "kubernetes.io/hostname"
NODES = [
    make_node("a", labels={"disk": "ssd"}),
    make_node("b", labels={"disk": "ssd"}),
    make_node("c"),
]


@pytest.fixture
def explain(tmp_path):
    def run_text_and_json(*objects, complete=True):
        args = ["explain", "web-0", "--from", write_objects(tmp_path / "all.json", *objects)]
        args += ["--complete"] * complete
        return normalize_whitespace(run_cli(*args).stdout), run_json(*args)["pods"][0]

    return run_text_and_json


def test_placement_reports_constraints_and_node_rank(explain):
    web = make_replica("web", 0, nodeName="a", nodeSelector={"disk": "ssd"})

    text, result = explain(*NODES, web, make_replica("busy", 0, cpu="3", nodeName="a"))

    assert text.startswith("shop/web-0 runs on a.")
    assert "Its nodeSelector wants disk=ssd, which leaves 2 of 3 nodes." in text
    assert "1 other node would take it: b. Its own node ranks 2 of 2" in text
    assert "chiefly because it has more room left" in text
    assert [fit["node"] for fit in result["placement"]["ranking"]] == ["b", "a"]
    assert [fit["node"] for fit in result["fits"]] == ["a"]


def test_ranking_excludes_own_requests_from_current_node(explain):
    _, result = explain(*NODES, make_replica("web", 0, cpu="3", nodeName="c"))

    placement = result["placement"]
    assert (placement["pins"], placement["rank"], len(placement["ranking"])) == ([], 1, 3)
    assert len({fit["score"] for fit in placement["ranking"]}) == 1


def test_infeasible_current_node_has_no_rank(explain):
    text, result = explain(
        make_node("a", unschedulable=True), make_node("b"), make_replica("web", 0, nodeName="a")
    )

    assert "Its node would refuse it now: cordoned." in text
    assert result["placement"]["rank"] is None


def test_spread_counts_and_colocated_replicas_are_reported(explain):
    spread = {
        "maxSkew": 1,
        "topologyKey": HOSTNAME,
        "whenUnsatisfiable": "DoNotSchedule",
        "labelSelector": {"matchLabels": {"app": "web"}},
    }
    pods = [
        make_replica("web", i, nodeName=name, topologySpreadConstraints=[spread])
        for i, name in enumerate("abca")
    ]

    text, result = explain(*NODES, *pods)

    assert result["placement"]["replicas_beside"] == ["web-3"]
    assert result["placement"]["spreads"][0]["counts"] == {"a": 2, "b": 1, "c": 1}
    assert "evens out counts. It does not mean one pod to a node" in text


def test_daemon_set_pod_has_no_ranking(explain):
    web = make_replica("web", 0, nodeName="a")
    web["metadata"]["ownerReferences"][0]["kind"] = "DaemonSet"

    _, result = explain(*NODES, web)

    assert [pin["code"] for pin in result["placement"]["pins"]] == ["daemon-set"]
    assert result["placement"]["ranking"] is None


def test_ranking_is_uncertain_if_claim_is_missing(explain):
    volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]

    text, result = explain(
        *NODES, make_replica("web", 0, nodeName="a", volumes=volumes), complete=False
    )

    assert (result["placement"]["sure"], len(result["placement"]["ranking"])) == (False, 3)
    assert any(entry["decisive"] for entry in result["unchecked"])
    assert "Nothing pins it" not in text
