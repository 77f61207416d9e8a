"""No report names a pod that exists only in the simulation."""

import re

import pytest

import podfit
from tests.support import (
    load_objects,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    normalize_whitespace,
)

HOST = "kubernetes.io/hostname"
PLACEHOLDER = re.compile(r"-(next|copy-)\d")
ONE_PER_NODE = {
    "podAntiAffinity": {
        "requiredDuringSchedulingIgnoredDuringExecution": [
            {"topologyKey": HOST, "labelSelector": {"matchLabels": {"app": "web"}}}
        ]
    }
}


def make_web(kind="Deployment", replicas=3, **spec):
    return make_workload(kind, template=make_pod(labels={"app": "web"}, **spec), replicas=replicas)


def load_nodes(count):
    return load_objects(*(make_node(f"n{i}") for i in range(count)))


@pytest.mark.parametrize(
    "spec",
    [
        {"cpu": "3"},
        {"affinity": ONE_PER_NODE},
        {"containers": [{"name": "app", "ports": [{"containerPort": 80, "hostPort": 80}]}]},
    ],
    ids=["requests", "anti-affinity", "host port"],
)
def test_blocking_replica_is_named_by_its_workload(spec):
    text = normalize_whitespace(str(podfit.plan(make_web(**spec), cluster=load_nodes(2))))
    assert "a new pod of Deployment default/web" in text
    assert not PLACEHOLDER.search(text)


def test_drain_after_install_names_no_new_pod():
    selector = {"matchLabels": {"app": "web"}}
    budget_spec = {"selector": selector, "minAvailable": 2}
    budget = make_manifest("PodDisruptionBudget", "web", api_version="policy/v1", spec=budget_spec)
    web = make_web(replicas=2, volumes=[{"name": "cache", "emptyDir": {}}])
    plan = podfit.plan(budget, web, cluster=load_nodes(2), drain=["n0"])
    assert plan.outages[0].blocked
    assert plan.outages[0].local_data
    assert not PLACEHOLDER.search(str(plan))


def test_claim_of_an_ephemeral_volume_omits_the_pod_name():
    claim = {
        "accessModes": ["ReadWriteOnce"],
        "storageClassName": "missing",
        "resources": {"requests": {"storage": "1Gi"}},
    }
    volume = {"name": "scratch", "ephemeral": {"volumeClaimTemplate": {"spec": claim}}}
    text = str(podfit.explain(make_web(volumes=[volume]), load_nodes(1)))
    assert 'claim "<new pod>-scratch"' in normalize_whitespace(text)
    assert not PLACEHOLDER.search(text)


def test_headroom_names_no_ordinal_above_the_replica_count():
    web = make_web("StatefulSet", replicas=1, affinity=ONE_PER_NODE, volumes=[])
    web["spec"]["template"]["spec"]["topologySpreadConstraints"] = [
        {"topologyKey": HOST, "maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule"}
    ]
    headroom = podfit.plan(web, cluster=load_nodes(3)).workloads[0].headroom
    assert headroom.more == 2
    assert not re.search(r"web-\d", headroom.stopped_by)


def test_complete_stateful_set_has_no_next_ordinal():
    web = make_web("StatefulSet", replicas=1)
    pod = make_pod("web-0", labels={"app": "web"}, nodeName="n0", uid="1")
    pod["metadata"]["ownerReferences"] = [
        {"kind": "StatefulSet", "name": "web", "controller": True}
    ]
    result = podfit.explain(web, load_objects(make_node("n0"), pod))
    assert result.verdict == "fits"
    assert "web-1" not in str(result)
