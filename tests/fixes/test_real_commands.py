"""Each fix's commands, run as printed on the real control plane, have the effect that it states."""

import os
import subprocess
from pathlib import Path

import pytest

from conformance.oracle.programs import locate_program
from conformance.oracle.running_cluster import start_cluster
from tests.fixes.builders import REDACTED_FIELDS, make_pool, make_template, make_workload_of_kind
from tests.support import make_manifest, run_json, write_objects


def make_mistyped(kind, name):
    return (
        make_pool(name),
        [make_workload_of_kind(kind, name, make_template(name, pool=name.upper()))],
        "Select",
    )


def make_too_large(kind, name):
    return (
        make_pool(name),
        [make_workload_of_kind(kind, name, make_template(name, cpu="4500m"))],
        "Lower the cpu",
    )


def make_untolerated(kind, name):
    tolerations = [{"key": "team", "operator": "Exists"}]
    nodes = make_pool(name, taints=["team=a:NoSchedule", "spot=true:NoSchedule"])
    return (
        nodes,
        [make_workload_of_kind(kind, name, make_template(name, tolerations=tolerations))],
        "Tolerate",
    )


def make_one_too_many(kind, name, nodes=7, replicas=8):
    term = {
        "labelSelector": {"matchLabels": {"app": name}},
        "topologyKey": "kubernetes.io/hostname",
    }
    rules = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}
    obj = make_workload_of_kind(kind, name, make_template(name, affinity=rules), replicas)
    return make_pool(name, nodes), [obj], "Make the anti"


def make_two_too_many(kind, name):
    """The default strategy would never delete an old pod, so the fix changes that too."""
    return make_one_too_many(kind, name, nodes=3, replicas=5)


def make_unwanted(kind, name):
    return (
        make_pool(name),
        [make_workload_of_kind(kind, name, make_template(name, cpu="3"), 5)],
        "Scale it down",
    )


def make_skewed(kind, name):
    spread = {
        "maxSkew": 1,
        "topologyKey": "example.com/rack",
        "whenUnsatisfiable": "DoNotSchedule",
        "labelSelector": {"matchLabels": {"app": name}},
        "matchLabelKeys": ["pod-template-hash"],
    }
    obj = make_template(name, topologySpreadConstraints=[spread])
    return make_pool(name), [make_workload_of_kind(kind, name, obj)], "Make the spread"


def make_stuck_rollout(kind, name):
    versions = [
        make_workload_of_kind(kind, name, make_template(name, cpu=cpu)) for cpu in ("3", "3100m")
    ]
    return make_pool(name), versions, "Set maxSurge: 0"


def make_edited_since(kind, name):
    versions = [
        make_workload_of_kind(kind, name, make_template(name, cpu=cpu)) for cpu in ("5", "1")
    ]
    return make_pool(name), versions, "Delete"


CASES = [
    *((make_mistyped, kind) for kind in ("Pod", "Deployment", "ReplicaSet", "StatefulSet", "Job")),
    *((make_too_large, kind) for kind in ("Deployment", "DaemonSet")),
    *((make_untolerated, kind) for kind in ("Pod", "StatefulSet")),
    (make_one_too_many, "Deployment"),
    (make_two_too_many, "Deployment"),
    (make_unwanted, "Deployment"),
    (make_skewed, "Deployment"),
    (make_stuck_rollout, "Deployment"),
]
CASES_REQUIRING_OWNER = [(make_edited_since, "StatefulSet"), (make_mistyped, "CronJob")]


def list_pods(cluster, namespace):
    return [p for p in cluster.api.list_all("Pod") if p["metadata"]["namespace"] == namespace]


def requeue_pending_pods(cluster, namespace):
    """Recreate Pending pods, which after an anti-affinity change are retried only in 5 minutes."""
    for _ in range(8):
        if not (
            pending_pods := [
                p for p in list_pods(cluster, namespace) if "nodeName" not in p["spec"]
            ]
        ):
            return
        for pending_pod in pending_pods:
            cluster.api.delete(pending_pod)
        cluster.run_until_stable()


@pytest.mark.parametrize("has_owners", [True, False], ids=["with owners", "nodes and pods"])
def test_the_commands_get_every_replica_running(plane, tmp_path, has_owners):
    cases = {
        f"{make.__name__.removeprefix('make_')}-{kind}".replace("_", "-").lower(): (make, kind)
        for make, kind in CASES + CASES_REQUIRING_OWNER * has_owners
    }
    stories = {name: make(kind, name) for name, (make, kind) in cases.items()}
    nodes = [case_node for case_nodes, _, _ in stories.values() for case_node in case_nodes]
    namespaces = [make_manifest("Namespace", name) for name in stories]
    environment = {
        "KUBECONFIG": str(plane.kubeconfig),
        "HOME": str(tmp_path),
        "PATH": f"{Path(locate_program('kubectl')).parent}:{os.environ['PATH']}",
    }

    def run(command):
        shell = ["bash", "-o", "pipefail", "-c", command]
        process = subprocess.run(
            shell, env=environment, cwd=tmp_path, capture_output=True, text=True
        )
        assert process.returncode == 0, (command, process.stderr)

    with start_cluster(plane, [*namespaces, *nodes]) as cluster:
        cluster.apply_objects([versions[0] for _, versions, _ in stories.values()])
        if has_owners:
            run("kubectl create job --from=cronjob/mistyped-cronjob tonight -n mistyped-cronjob")
        cluster.apply_objects([v for _, versions, _ in stories.values() for v in versions[1:]])
        dumped = [
            obj for obj in cluster.dump_objects() if has_owners or obj["kind"] in ("Node", "Pod")
        ]
        answers = run_json(
            "explain", "-A", "--from", write_objects(tmp_path / "dump.json", *dumped)
        )["pods"]
        fixes_by_name = {}
        for name, (_, _, expected_prefix) in stories.items():
            fixes = next(a["fixes"] for a in answers if a["name"].startswith(f"{name}/"))
            summaries = [fix["summary"] for fix in fixes]
            fix = next((fix for fix in fixes if fix["summary"].startswith(expected_prefix)), None)
            assert fix, (name, summaries)
            fixes_by_name[name] = (
                fix,
                {p["metadata"]["uid"] for p in list_pods(cluster, name) if "nodeName" in p["spec"]},
            )
            for command in fix["commands"]:
                run(command)
        cluster.run_until_stable()
        requeue_pending_pods(cluster, "one-too-many-deployment")
        requeue_pending_pods(cluster, "two-too-many-deployment")

        for name, (fix, running_uids) in fixes_by_name.items():
            pods = list_pods(cluster, name)
            pending_count = sum("nodeName" not in p["spec"] for p in pods)
            retained_uids = {p["metadata"]["uid"] for p in pods} & running_uids
            assert (name, pending_count, fix["still_waiting"]) == (name, 0, 0)
            assert all(REDACTED_FIELDS.items() <= p["spec"]["containers"][0].items() for p in pods)
            assert all([c["name"] for c in p["spec"]["containers"]] == ["app", "log"] for p in pods)
            if cases[name][0] is not make_stuck_rollout:
                assert (name, len(running_uids - retained_uids), len(pods) - len(running_uids)) == (
                    name,
                    fix["restarts"],
                    fix["places"],
                )
