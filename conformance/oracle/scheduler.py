"""Queries to the real kube-scheduler, one pod at a time and without binding."""

import itertools
import json
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager

from conformance.corpus import Answer, Preemption
from conformance.objects import Object, get_name, get_qualified_name, with_metadata, with_spec
from conformance.oracle import profiles, scheduler_log
from conformance.oracle.client import ApiError, Client
from conformance.oracle.control_plane import ControlPlane
from conformance.oracle.extender import Extender, serve_extender
from conformance.oracle.programs import run_program, wait_until
from conformance.oracle.scheduler_log import SchedulerLog

_SCORING_ERROR = re.compile(r'running (PreScore|Score plugins:) plugin "(?P<plugin>\w+)"')
_FAILURE_REASONS = ("Unschedulable", "SchedulerError")
_EVICTION_POLL_SECONDS = 0.4
_MAX_EVICTION_POLLS = 40


def get_nominated_node(pod: Object) -> str | None:
    node: str | None = pod.get("status", {}).get("nominatedNodeName")
    return node


@contextmanager
def start_scheduler(
    plane: ControlPlane, configuration: Object | None = None
) -> Iterator["Scheduler"]:
    """Start a new scheduler process, so that its cache has the cluster's current state."""
    config, log = (
        plane.directory / "oracle-scheduler.json",
        plane.directory / "oracle-scheduler.log",
    )
    flags = (f"--config={config}", "--secure-port=0", *scheduler_log.FLAGS, *plane.gate_flags)
    with serve_extender() as extender, log.open("wb") as writer, log.open("rb") as reader:
        settings = profiles.build_oracle_configuration(
            plane.kubeconfig, extender.url, configuration or {}
        )
        config.write_text(json.dumps(settings))
        with run_program("kube-scheduler", *flags, output=writer):
            yield Scheduler(plane.api, extender, SchedulerLog(reader))


class Scheduler:
    def __init__(self, api: Client, extender: Extender, log: SchedulerLog) -> None:
        self._api = api
        self._extender = extender
        self._log = log
        self._nodes = set(map(get_name, api.list_all("Node")))
        self._serial_numbers = itertools.count(1)

    def nominate_node(self, unbound_pod: Object, node: str) -> None:
        """Set `nominatedNodeName` after the pod's only scheduling attempt, which would clear it."""
        self._wait_for_failure_status(unbound_pod)
        self._api.patch_status(unbound_pod, {"nominatedNodeName": node})

    def query_pod(self, pod: Object) -> Answer:
        """Return the answer for `pod`. After a preemption, the caller must reload the cluster."""
        try:
            self._api.create(pod, dry_run=True)
        except ApiError as error:
            return {"invalid": str(error)}
        if pod["spec"].get("schedulingGates"):
            return {"gated": True}

        failed = self._probe_filters(pod)
        already_terminating = self._list_terminating_pods()
        self._submit_pod(pod)
        attempt = self._log.wait_for_attempt(pod)
        feasible = self._extender.pop_feasible_nodes(pod)
        # The log differs from the pod's condition only on a cluster without nodes.
        event = attempt.error if self._nodes else self._get_condition_message(pod)
        preemption = None
        if scoring_error := _SCORING_ERROR.match(event):
            # The pod stays Pending, so attribute the feasible nodes to the failed plugin.
            failed[scoring_error["plugin"]] = sorted(
                failed.get(scoring_error["plugin"], []) + feasible
            )
            feasible = []
        elif not feasible and "preemption: " not in event:
            # The event mentions preemption only to say why it failed.
            preemption = self._wait_for_preemption(pod, already_terminating)
        self._api.delete(pod)
        return {
            "feasible": feasible,
            "failed": failed,
            "event": None if feasible else event,
            "scores": dict(sorted(attempt.scores.items())),
            "preemption": preemption,
        }

    def _submit_pod(self, pod: Object) -> None:
        if node := get_nominated_node(pod):
            # Creation drops the status, so gate the pod until the status is restored.
            self._api.create(with_spec(pod, schedulingGates=[{"name": "example.com/nominate"}]))
            self._api.patch_status(pod, {"nominatedNodeName": node})
            self._api.patch(pod, {"spec": {"schedulingGates": None}})
        else:
            self._api.create(pod)

    def _probe_filters(self, pod: Object) -> dict[str, list[str]]:
        """Return the nodes that each filter plugin rejects when it runs alone."""
        serial = next(self._serial_numbers)
        pod_profile = pod["spec"].get("schedulerName", profiles.DEFAULT_PROFILE)
        names = {
            plugin: profiles.format_probe_name(pod_profile, plugin) for plugin in profiles.FILTERS
        }
        probes = {
            plugin: with_metadata(with_spec(pod, schedulerName=profile), name=f"{profile}-{serial}")
            for plugin, profile in names.items()
        }
        for probe in probes.values():
            self._api.create(probe)
        rejections = {}
        for plugin, probe in probes.items():
            self._log.wait_for_attempt(probe)
            self._api.delete(probe)
            if rejected := self._nodes.difference(self._extender.pop_feasible_nodes(probe)):
                rejections[plugin] = sorted(rejected)
        return rejections

    def _wait_for_preemption(self, pod: Object, already_terminating: set[str]) -> Preemption | None:
        node = self._wait_for_failure_status(pod).get("nominatedNodeName")
        if not node:
            return None
        # Victims are deleted asynchronously, so poll until the set stops changing.
        victims: set[str] = set()
        for _ in range(_MAX_EVICTION_POLLS):
            time.sleep(_EVICTION_POLL_SECONDS)
            previous, victims = victims, self._list_terminating_pods() - already_terminating
            if victims and victims == previous:
                break
        return {"node": node, "victims": sorted(victims)}

    def _get_condition_message(self, pod: Object) -> str:
        (scheduled,) = self._wait_for_failure_status(pod)["conditions"]
        return str(scheduled["message"])

    def _wait_for_failure_status(self, pod: Object) -> Object:
        def get_failure_status() -> Object | None:
            status: Object = self._api.get(pod)["status"]
            reasons = (condition.get("reason") for condition in status.get("conditions", []))
            return status if any(reason in _FAILURE_REASONS for reason in reasons) else None

        return wait_until(
            f"kube-scheduler to report on {get_qualified_name(pod)}", get_failure_status
        )

    def _list_terminating_pods(self) -> set[str]:
        pods = self._api.list_all("Pod")
        return {get_qualified_name(pod) for pod in pods if "deletionTimestamp" in pod["metadata"]}
