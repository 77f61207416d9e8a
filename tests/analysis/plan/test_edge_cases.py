"""Plans on the last node, on unreachable nodes, with lenient profiles and with owned pods."""

import pytest

import podfit
from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.simulation.simulation import Simulation
from tests.analysis.plan.test_maintenance import make_pool, make_replicas
from tests.support import (
    load_objects,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    normalize_whitespace,
    run_cli,
    run_json,
    write_objects,
)


def test_the_last_node_is_kept_because_no_other_is_left():
    plan = podfit.plan(
        cluster=load_objects(*make_pool("aa"), *make_replicas("web", "main-1")), shrink="main"
    )

    assert [kept.why for kept in plan.shrink.kept] == [
        "default/web-0 would not be rescheduled: no other node is left"
    ]


def test_drain_of_node_removed_by_shrink_has_note_and_no_command():
    cluster = load_objects(*make_pool("aa"), *make_replicas("web", "main-1"))
    (drain,) = podfit.plan(cluster=cluster, shrink="main", drain=["main-2"]).outages

    assert (drain.notes, drain.command) == (["The plan has removed main-2 by then."], "")


def test_the_drain_of_an_unreachable_node_does_not_wait_for_its_kubelet():
    lost = make_node("lost", taints=["node.kubernetes.io/unreachable:NoExecute"])
    cluster = load_objects(lost, make_node("well"), *make_replicas("web", "lost"))

    assert podfit.plan(cluster=cluster, drain=["lost"]).outages[0].command == (
        "kubectl drain --ignore-daemonsets --skip-wait-for-delete-timeout=60 lost"
    )


def test_report_of_added_nodes_omits_dns_suffix(tmp_path):
    name = "ip-1.ec2.internal"
    dump = write_objects(
        tmp_path / "dump.json", make_node(name), *make_replicas("web", name, "", cpu="3")
    )
    output = run_cli("plan", "--add", 1, "--like", name, "--from", dump, "--complete").stdout

    assert "Add 1 node like ip-1:" in output


@pytest.mark.parametrize(("cpu", "verdict"), [("3", "holds"), ("5", "undecided")])
def test_verdict_is_undecided_when_kubelet_may_reject_pod(tmp_path, cpu, verdict):
    lenient = {
        "apiVersion": "kubescheduler.config.k8s.io/v1",
        "kind": "KubeSchedulerConfiguration",
        "profiles": [{"plugins": {"multiPoint": {"disabled": [{"name": "NodeResourcesFit"}]}}}],
    }
    result = run_json(
        *("plan", "-f", write_objects(tmp_path / "pod.yaml", make_pod(cpu=cpu))),
        *("--from", write_objects(tmp_path / "dump.json", make_node("only")), "--complete"),
        *("--scheduler-config", write_objects(tmp_path / "config.yaml", lenient)),
    )

    assert result["verdict"] == verdict
    assert ("kubelet may then refuse" in str(result["unchecked"])) == (verdict == "undecided")


@pytest.mark.parametrize(("replicas", "placed"), [(None, 1), (3, 1), (1, 0)])
def test_a_replica_sets_pod_is_surplus_only_if_the_set_has_its_replicas(tmp_path, replicas, placed):
    first, *others = make_replicas("web", "only", "", "")
    owner = [make_workload("ReplicaSet", replicas=replicas)] if replicas else []
    dump = write_objects(tmp_path / "dump.json", make_node("only"), first, *owner)
    manifest_path = write_objects(tmp_path / "pods.yaml", *others)
    result = run_json("plan", "-f", manifest_path, "--from", dump, "--complete")["workloads"]

    assert [entry["placed"] for entry in result] == [placed, placed]
    assert ("deletes it as surplus" in str(result[0]["notes"])) == (not placed)


def test_preemption_by_later_workload_is_reported(tmp_path):
    high = make_manifest("PriorityClass", "high", api_version="scheduling.k8s.io/v1", value=10)
    pods = make_pod("low", cpu="3"), make_pod("vip", cpu="3", priorityClassName="high")
    dump = write_objects(tmp_path / "dump.json", make_node("only"), high)
    output = run_cli(
        "plan", "-f", write_objects(tmp_path / "pods.yaml", *pods), "--from", dump, "--complete"
    )

    assert (
        "Pod default/low schedules 0 of 1 (a pod of higher priority preempts it)"
        in normalize_whitespace(output.stdout)
    )


def test_node_deletion_deletes_its_pending_daemon_set_pods():
    def make_daemon_pod(name):
        field = {"key": "metadata.name", "operator": "In", "values": [name]}
        required = {"nodeSelectorTerms": [{"matchFields": [field]}]}
        affinity = {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": required}}
        daemon_pod = make_pod(f"agent-{name}", cpu="5", affinity=affinity)
        owner = {"apiVersion": "apps/v1", "kind": "DaemonSet", "name": "agent", "controller": True}
        daemon_pod["metadata"]["ownerReferences"] = [owner]
        return daemon_pod

    simulation = Simulation.create_stable(
        load_objects(make_node("a"), make_node("b"), make_daemon_pod("a"), make_daemon_pod("b"))
    )
    simulation.delete([Ref("Node", "", "b")])
    simulation.run_until_stable()

    assert [remaining_pod.name for remaining_pod in simulation.cluster.store.iter_objects(Pod)] == [
        "agent-a"
    ]


def test_capacity_reports_missing_pods_once(tmp_path):
    dump, manifest_path = (
        write_objects(tmp_path / "dump.json", make_node("only")),
        write_objects(tmp_path / "pod.yaml", make_pod()),
    )
    output = run_cli("capacity", "-f", manifest_path, "--from", dump).stdout

    assert output.count("The running pods are not in the input") == 1


@pytest.mark.parametrize("min_size", [1, 2])
def test_shrink_below_node_group_minimum_is_reported(tmp_path, min_size):
    spec = {"minSize": min_size, "maxSize": 3, "nodeSelector": {"pool": "main"}}
    group = make_manifest("NodeGroup", "main", api_version="podfit/v1", spec=spec)
    dump = write_objects(
        tmp_path / "dump.json", *make_pool("aaa"), *make_replicas("web", "main-1"), group
    )
    output = normalize_whitespace(
        run_cli("plan", "--shrink", "main", "--from", dump, "--complete").stdout
    )

    note = "That leaves node group main with 1 node, so first lower its minimum size, which is 2."
    assert output.count(note) == min_size - 1


def test_a_described_pod_shows_that_only_some_running_pods_are_in_the_input(tmp_path):
    dump = write_objects(tmp_path / "dump.json", make_node("only"), *make_replicas("web", "only"))
    described = tmp_path / "described.txt"
    described.write_text(
        "Name:         other\nNamespace:    default\nPriority:     0\nNode:         only/10.0.0.1\n"
        "Labels:       <none>\nStatus:       Running\nContainers:\n  app:\n    Image:  app\n"
        "QoS Class:       BestEffort\nNode-Selectors:  <none>\nTolerations:     <none>\n"
        "Events:          <none>\n"
    )
    output = run_cli("capacity", "--from", dump, "--from", described).stdout

    assert "Not all of the running pods are in the input" in output
