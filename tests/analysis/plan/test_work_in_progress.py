"""Plans on a cluster whose pods are starting or terminating, as the real controllers run them."""

import pytest

import podfit
from tests.analysis.plan.live_objects import add_uid, make_live_objects
from tests.support import load_objects, make_manifest, make_node, make_pod, make_workload

NOW = "2026-03-01T12:00:00Z"
UNREACHABLE = "node.kubernetes.io/unreachable:NoSchedule"
NOT_READY = [{"type": "Ready", "status": "False"}]


def make_nodes(*names, **fields):
    nodes = [add_uid(make_node(name, **fields)) for name in names]
    for node in nodes:
        node["metadata"]["creationTimestamp"] = NOW
    return nodes


def make_app(name, cpu, kind="Deployment", **spec):
    return make_workload(kind, name, template=make_pod(cpu=cpu, labels={"app": name}), **spec)


def make_rollout(created, waiting_reason):
    """Return a Deployment with two old pods of 1 CPU on a, and one new pod of 3 CPUs on b."""
    old = make_live_objects(make_app("web", "1", replicas=2), ["a", "a"])[1:]
    replica_set, pod = make_live_objects(make_app("web", "3", replicas=1), ["b"])[1:]
    replica_set["metadata"]["name"] = "web-v2"
    for obj in (replica_set, replica_set["spec"]["template"], pod):
        obj["metadata"]["labels"] = {"app": "web", "pod-template-hash": "v2"}
    owner = {**pod["metadata"]["ownerReferences"][0], "name": "web-v2"}
    pod["metadata"] |= {
        "name": "web-v2-0",
        "ownerReferences": [owner],
        "creationTimestamp": created,
    }
    container = {"name": "app", "state": {"waiting": {"reason": waiting_reason}}}
    pod["status"] = {"phase": "Pending", "conditions": NOT_READY, "containerStatuses": [container]}
    return [add_uid(make_app("web", "3", replicas=2)), *old, replica_set, pod]


@pytest.mark.parametrize(
    ("created", "waiting_reason", "verdict"),
    [
        (NOW, "ContainerCreating", "falls-short"),
        (NOW, "ImagePullBackOff", "holds"),
        ("2026-03-01T11:00:00Z", "ContainerCreating", "holds"),
    ],
)
def test_rollout_with_a_starting_pod_continues_and_takes_capacity(created, waiting_reason, verdict):
    nodes = *make_nodes("a", cpu="2"), *make_nodes("b", "c", cpu="3")
    cluster = load_objects(*nodes, *make_rollout(created, waiting_reason))
    pod = make_pod("job", cpu="3")

    assert podfit.plan(pod, cluster=cluster).verdict == verdict


def test_terminating_pod_of_another_workload_releases_its_capacity():
    pod = make_pod("old", cpu="3", nodeName="a")
    pod["metadata"]["deletionTimestamp"] = NOW
    cluster = load_objects(*make_nodes("a"), add_uid(pod))

    assert podfit.plan(make_pod("job", cpu="3"), cluster=cluster).verdict == "holds"


@pytest.mark.parametrize(
    ("limits", "rollout"),
    [
        ({"maxUnavailable": 1}, "deadlocks"),
        ({"maxUnavailable": 2}, "completes"),
        ({"maxUnavailable": 0, "maxSurge": 1}, "completes"),
    ],
)
def test_daemon_set_counts_an_unreachable_node_as_unavailable(limits, rollout):
    strategy = {"rollingUpdate": limits}
    live = make_live_objects(make_app("agent", "1", "DaemonSet"), ["a", "b", "c"])
    live[-1]["status"] = {"phase": "Running", "conditions": NOT_READY}
    cluster = load_objects(*make_nodes("a", "b"), *make_nodes("c", taints=[UNREACHABLE]), *live)

    plan = podfit.plan(
        make_app("agent", "2", "DaemonSet", updateStrategy=strategy), cluster=cluster
    )

    assert plan.workloads[0].rollout == rollout


def make_retained_pod(pod):
    """Return `pod` as the kubelet leaves it when a finalizer blocks its removal."""
    metadata = {"deletionTimestamp": "2026-03-01T11:00:00Z", "finalizers": ["example.com/cleanup"]}
    return {**add_uid(pod, **metadata), "status": {"phase": "Failed", "conditions": NOT_READY}}


def test_drain_waits_for_a_finished_pod_with_a_finalizer():
    cluster = load_objects(*make_nodes("a", "b"), make_retained_pod(make_pod(nodeName="a")))

    assert podfit.plan(cluster=cluster, drain=["a"]).verdict == "falls-short"
    assert podfit.plan(cluster=cluster, drain=["b"]).verdict == "holds"


def test_stateful_set_cannot_replace_a_finished_pod_with_a_finalizer():
    *live, pod = make_live_objects(make_app("db", "1", "StatefulSet", replicas=2), ["a", "b"])
    cluster = load_objects(*make_nodes("a", "b"), *live, make_retained_pod(pod))

    plan = podfit.plan(make_app("db", "2", "StatefulSet", replicas=2), cluster=cluster)

    assert plan.verdict == "falls-short"


@pytest.mark.parametrize(("reported_count", "verdict"), [(1, "falls-short"), (2, "holds")])
def test_controller_in_backoff_takes_its_share_of_a_quota(reported_count, verdict):
    live = make_live_objects(make_app("batch", "1", "ReplicaSet", replicas=2), ["a"])
    live[0]["status"] = {"replicas": reported_count}
    quota = make_manifest("ResourceQuota", "pods", spec={"hard": {"pods": "2"}})
    cluster = load_objects(*make_nodes("a"), *live, quota)

    assert podfit.plan(make_pod("job"), cluster=cluster).verdict == verdict


@pytest.mark.parametrize("name", ["api", "worker"])
def test_replacement_races_with_a_rejected_controller_for_a_quota(name):
    competitor = make_live_objects(make_app(name, "1", "ReplicaSet", replicas=2), ["b"])
    eviction = {"operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 300}
    web = make_app("web", "1", "ReplicaSet", replicas=1)
    live = make_live_objects(web, ["a"], tolerations=[eviction])
    quota = make_manifest("ResourceQuota", "pods", spec={"hard": {"pods": "2"}})
    cluster = load_objects(*make_nodes("a", "b"), *competitor, *live, quota)

    assert podfit.plan(cluster=cluster, lose=["kubernetes.io/hostname=a"]).verdict != "holds"


def test_plan_is_undecided_if_it_must_wait_for_a_rollout():
    nodes = *make_nodes("a", cpu="2"), *make_nodes("b", cpu="3"), *make_nodes("c", cpu="3")
    cluster = load_objects(*nodes, *make_rollout(NOW, "ContainerCreating"))
    quota = make_manifest("ResourceQuota", "pods", spec={"hard": {"pods": "3"}})

    plan = podfit.plan(quota, make_pod("job"), cluster=cluster)

    assert plan.verdict == "undecided"


def test_only_changed_is_undecided_if_an_immediate_apply_starves_another_workload():
    terminating = add_uid(make_pod("old", cpu="4", nodeName="a"), deletionTimestamp=NOW)
    db = make_live_objects(make_app("db", "4", "ReplicaSet", replicas=1), [""])
    cluster = load_objects(*make_nodes("a"), *make_nodes("b", cpu="1"), terminating, *db)
    node_a = {"key": "kubernetes.io/hostname", "operator": "In", "values": ["a"]}
    preferred = [{"weight": 100, "preference": {"matchExpressions": [node_a]}}]
    affinity = {"nodeAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": preferred}}
    pod = make_pod("job", cpu="1", affinity=affinity, priority=10, preemptionPolicy="Never")

    assert podfit.plan(add_uid(pod), cluster=cluster, only_changed=True).verdict == "undecided"
