"""Recorded trials: one step on a real cluster, and its outcome."""

import json
import lzma
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NotRequired, TypedDict

from conformance.corpus import ROOT
from conformance.objects import Object, get_name

RECORDING_PATH = ROOT / "trials" / "recorded.jsonl.xz"
UNHEALTHY_RECORDING_PATH = ROOT / "trials" / "unhealthy.jsonl.xz"
REFUSED = "the API server refuses a manifest"
_UID_PATTERN = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")

# Server-populated fields that affect neither the scheduler nor the controllers.
_IRRELEVANT_FIELDS = frozenset(
    [
        *("resourceVersion", "lastProbeTime", "lastUpdateTime", "message", "nodeInfo"),
        *("terminationMessagePath", "terminationMessagePolicy", "imagePullPolicy", "dnsPolicy"),
        *("securityContext", "enableServiceLinks", "daemonEndpoints", "blockOwnerDeletion"),
        *("revisionHistoryLimit", "progressDeadlineSeconds", "lastTransitionTime"),
    ]
)


class Step(TypedDict, total=False):
    """An action, or `apply` and then an outage. `delete` is a pod's `namespace/name`."""

    apply: list[Object]
    drain: list[str]
    lose: list[str]
    delete: str
    only_changed: bool


class Replicas(TypedDict):
    """The pod counts of one top-level owner, without Terminating pods."""

    desired: int
    running: int
    """Running pods on nodes that are neither unreachable nor drained."""
    updated: int
    """Those of `running` that have the template's image."""
    remaining: int
    """Pods that a drain leaves on its nodes, including Terminating ones."""


State = dict[str, Replicas]


class RecordedCluster(TypedDict):
    name: str
    cluster: list[Object]
    """The dump taken just before the step ran."""


class Trial(RecordedCluster):
    step: Step
    shortfalls: list[str]
    """The failures in the real cluster; empty if the step succeeded."""
    states: NotRequired[list[State]]
    """The state at the dump, after `apply` if the step has it, and after any outage."""
    baseline: NotRequired[list[State]]
    """The states after the same step without its manifests, for `only_changed`."""
    replays: NotRequired[list[bool]]
    """Whether the step succeeded, for each rerun on the restored dump."""


def get_trial_namespace(trial: RecordedCluster) -> str:
    return next(get_name(obj) for obj in trial["cluster"] if obj["kind"] == "Namespace")


def describe_step(step: Step) -> str:
    return "+".join(step)


def list_lost_nodes(dump: Iterable[Object]) -> list[str]:
    return [
        get_name(obj)
        for obj in dump
        for taint in obj.get("spec", {}).get("taints", [])
        if taint["key"] == "node.kubernetes.io/unreachable"
    ]


def strip_irrelevant_fields(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            key: strip_irrelevant_fields(item)
            for key, item in value.items()
            if key not in _IRRELEVANT_FIELDS
        }
    return list(map(strip_irrelevant_fields, value)) if isinstance(value, list) else value


def read_trials(path: Path) -> list[Any]:
    with lzma.open(path) as lines:
        return list(map(json.loads, lines))


def write_trials(path: Path, trials: Iterable[RecordedCluster]) -> None:
    with lzma.open(path, "wt") as lines:
        lines.writelines(map(_to_json_line, trials))


def _to_json_line(trial: RecordedCluster) -> str:
    """Serialize `trial` with sequential UIDs; random ones would dominate the compressed size."""
    text = json.dumps(trial, separators=(",", ":"))
    uids = {uid: index for index, uid in enumerate(dict.fromkeys(_UID_PATTERN.findall(text)))}
    return (
        _UID_PATTERN.sub(lambda match: f"{get_trial_namespace(trial)}-{uids[match[0]]}", text)
        + "\n"
    )
