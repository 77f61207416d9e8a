"""Reruns of a trial's step on its restored dump, to detect nondeterministic outcomes."""

import copy
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus

from conformance.objects import REQUIRED, Object, get_full_name, get_uid, with_metadata
from conformance.oracle import contents, kubelet
from conformance.oracle.client import Client, suppress_statuses
from conformance.oracle.control_plane import ControlPlane
from conformance.oracle.kinds import KINDS
from conformance.oracle.running_cluster import RunningCluster, start_controllers
from conformance.oracle.tenants import run_per_tenant
from conformance.trials.execution import run_step
from conformance.trials.recording import (
    RecordedCluster,
    State,
    Trial,
    get_trial_namespace,
    list_lost_nodes,
)
from conformance.trials.regressions import list_failures, needs_baseline

_KINDS_WITH_RESTORED_STATUS = ("Pod", "Job", "PersistentVolume", "PersistentVolumeClaim")


def rerun_trials(plane: ControlPlane, trials: Sequence[Trial]) -> None:
    """Append a rerun's outcome to each of `trials`, which must have distinct namespaces."""
    reruns = _rerun_steps(plane, trials)
    record_baselines(plane, reruns)
    for trial, rerun in zip(trials, reruns, strict=True):
        trial.setdefault("replays", []).append(not list_failures(rerun))


def record_baselines(plane: ControlPlane, trials: Sequence[Trial]) -> None:
    """Set `baseline` in each of `trials` that needs it, by running its step without `apply`."""
    if selected := list(filter(needs_baseline, trials)):
        unchanged = [trial | {"step": trial["step"] | {"apply": []}} for trial in selected]
        for trial, rerun in zip(selected, _rerun_steps(plane, unchanged), strict=True):
            trial["baseline"] = rerun["states"][1:]


def _rerun_steps(plane: ControlPlane, trials: Sequence[Trial]) -> list[Trial]:
    def rerun_step(cluster: RunningCluster, trial: Trial) -> Trial:
        states: list[State] = []
        return trial | {"shortfalls": run_step(cluster, trial["step"], states), "states": states}

    with restore_cluster(plane, trials, suspend_kubelets=True) as cluster:
        scripts = {get_trial_namespace(t): partial(rerun_step, trial=t) for t in trials}
        return run_per_tenant(cluster, scripts)


@contextmanager
def restore_cluster(
    plane: ControlPlane, trials: Sequence[RecordedCluster], *, suspend_kubelets: bool = False
) -> Iterator[RunningCluster]:
    """Restore the dumps of `trials` into one stable cluster with the real controllers."""
    dump = list({get_full_name(obj): obj for trial in trials for obj in trial["cluster"]}.values())
    _restore_objects(plane.api, copy.deepcopy(dump))
    with start_controllers(plane) as cluster:
        cluster.lost_nodes.update(list_lost_nodes(dump))
        if suspend_kubelets:
            cluster.suspended_namespaces.update(map(get_trial_namespace, trials))
        cluster.run_until_stable()
        yield cluster


def _restore_objects(api: Client, dump: list[Object]) -> None:
    """Create the objects of `dump`, updating references to their new UIDs."""
    namespaces = [obj for obj in dump if obj["kind"] == "Namespace"]
    # Labels are restored last, because Pod Security would refuse pods that predate them.
    contents.load_objects(api, [with_metadata(obj, labels={}) for obj in namespaces])
    uids: dict[str, str] = {}
    order = list(KINDS)
    dump.sort(key=lambda obj: (order.index(obj["kind"]), obj["metadata"]["creationTimestamp"]))
    for obj in (obj for obj in dump if obj["kind"] != "Namespace"):
        for owner in obj["metadata"].get("ownerReferences", []):
            owner["uid"] = uids[owner["uid"]]
        _make_creatable(obj)
        uids[get_uid(obj)] = get_uid(api.create(obj))
        if obj["kind"] in _KINDS_WITH_RESTORED_STATUS:
            api.patch_status(obj, obj["status"])
        if kubelet.is_terminating(obj):
            with suppress_statuses(HTTPStatus.NOT_FOUND):
                api.delete(obj, grace_seconds=1)
    for namespace in namespaces:
        api.patch(namespace, {"metadata": {"labels": namespace["metadata"]["labels"]}})
    for volume in (obj for obj in dump if obj["kind"] == "PersistentVolume"):
        # Without its claim's new uid, the volume controller would mark the claim as lost.
        if uid := uids.get(volume["spec"]["claimRef"]["uid"]):
            api.patch(volume, {"spec": {"claimRef": {"uid": uid}}})


def _make_creatable(obj: Object) -> None:
    """Remove from `obj` what the API server would reject or apply twice."""
    match obj["kind"]:
        case "Job":
            obj["spec"]["manualSelector"] = True
        case "Pod":
            for term in (
                obj["spec"].get("affinity", {}).get("podAntiAffinity", {}).get(REQUIRED, [])
            ):
                term.pop("matchLabelKeys", None)
