"""The command lines and library calls whose outputs are pinned."""

import json
from functools import cache
from pathlib import Path

import yaml

import podfit
from tests.support import DATA_DIRECTORY, ROOT, make_pod, run_cli

INPUT_DIRECTORY = Path(__file__).parent / "inputs"
FORMATS = ROOT / "tests" / "formats"
CLUSTER, PODS, WORKLOADS = (
    INPUT_DIRECTORY / f"{name}.yaml" for name in ("cluster", "pods", "workloads")
)
TYPO, OPTIONS, EVENTS = (
    INPUT_DIRECTORY / "typo.yaml",
    INPUT_DIRECTORY / "options.yaml",
    INPUT_DIRECTORY / "events.txt",
)
DESCRIBED = DATA_DIRECTORY / "describe-nodes.txt"
TIED_NODES = INPUT_DIRECTORY / "tied-nodes.txt"
COMPLETE_CLUSTER_ARGS = ("--from", CLUSTER, "--complete")
HOSTNAME, ZONE = "kubernetes.io/hostname", "topology.kubernetes.io/zone"
SHARED_DISK, TIED = INPUT_DIRECTORY / "shared-disk.yaml", INPUT_DIRECTORY / "tied.yaml"

_IMAGE_PULL_ERROR_STATUS = {
    "containerStatuses": [{"name": "app", "state": {"waiting": {"reason": "ErrImagePull"}}}]
}
_COMMANDS = {
    "explain": [
        ("-f", PODS, *COMPLETE_CLUSTER_ARGS),
        ("-f", PODS, "--from", CLUSTER),
        COMPLETE_CLUSTER_ARGS,
        ("pulling", *COMPLETE_CLUSTER_ARGS),
    ],
    "try": [
        ("-f", TYPO, "--options", OPTIONS, *COMPLETE_CLUSTER_ARGS),
        ("-f", TYPO, "--options", OPTIONS, "--from", DESCRIBED),
        ("big-1", "--options", OPTIONS, *COMPLETE_CLUSTER_ARGS),
    ],
    "lint": [(PODS, WORKLOADS), (PODS, "--from", CLUSTER)],
    "event": [(EVENTS,)],
    "plan": [
        ("-f", WORKLOADS, *COMPLETE_CLUSTER_ARGS),
        ("-f", SHARED_DISK, *COMPLETE_CLUSTER_ARGS),
        ("-f", INPUT_DIRECTORY / "missing-label.yaml", *COMPLETE_CLUSTER_ARGS),
        ("-f", TIED, "--from", TIED_NODES, "--complete", "--survive", HOSTNAME),
        (
            "--drain",
            "a",
            "--lose",
            "kubernetes.io/hostname=b",
            "--survive",
            ZONE,
            *COMPLETE_CLUSTER_ARGS,
        ),
        ("--survive", ZONE, "--from", DESCRIBED),
    ],
    "drift": [COMPLETE_CLUSTER_ARGS, ("--from", DESCRIBED)],
}


def run_reports(name):
    """Return the JSON reports of the command `name`, or lint's SARIF reports for `sarif`."""
    command, output = ("lint", "sarif") if name == "sarif" else (name, "json")
    return [json.loads(run_cli(command, *args, "-o", output).stdout) for args in _COMMANDS[command]]


def _read_objects(path):
    return list(yaml.safe_load_all(path.read_text()))


@cache
def _load_cluster(path=CLUSTER, *, complete=False):
    return podfit.load(path, complete=complete)


def _call_explain():
    complete_cluster = _load_cluster(complete=True)
    stored_pods = [obj for obj in _read_objects(CLUSTER) if obj["metadata"]["name"] == "big-1"]
    targets = [
        *_read_objects(PODS),
        *stored_pods,
        make_pod(nodeName="a"),
        make_pod("pulling", uid="1", nodeName="b", status=_IMAGE_PULL_ERROR_STATUS),
    ]
    return [
        podfit.explain(target, cluster)
        for cluster in (complete_cluster, _load_cluster())
        for target in targets
    ]


def _call_try_options():
    (typo,), (options,) = _read_objects(TYPO), _read_objects(OPTIONS)
    complete_cluster = _load_cluster(complete=True)
    cases = [
        (typo, complete_cluster),
        (typo, _load_cluster(DESCRIBED)),
        (make_pod(cpu="64"), complete_cluster),
    ]
    return [podfit.try_options(target, cluster, options) for target, cluster in cases]


def _call_plan():
    complete_cluster = _load_cluster(complete=True)
    return [
        podfit.plan(*_read_objects(WORKLOADS), cluster=complete_cluster),
        podfit.plan(*_read_objects(SHARED_DISK), cluster=complete_cluster),
        podfit.plan(
            *_read_objects(TIED),
            cluster=_load_cluster(TIED_NODES, complete=True),
            survive=[HOSTNAME],
        ),
        podfit.plan(
            cluster=complete_cluster, drain=["a"], lose=["kubernetes.io/hostname=b"], survive=[ZONE]
        ),
        podfit.plan(cluster=_load_cluster(DESCRIBED), survive=[ZONE]),
    ]


CALLS = {
    "explain": _call_explain,
    "try_options": _call_try_options,
    "lint": lambda: [
        podfit.lint(*_read_objects(PODS), cluster=cluster) for cluster in (None, _load_cluster())
    ],
    "event": lambda: podfit.event(EVENTS.read_text()),
    "plan": _call_plan,
    "drift": lambda: [
        podfit.drift(_load_cluster(complete=True)),
        podfit.drift(_load_cluster(DESCRIBED)),
    ],
}
