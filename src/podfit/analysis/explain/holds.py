"""Detects holds: queues, gates and other schedulers that keep a pod waiting although nodes may
fit.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from podfit.analysis.events.steps import build_steps
from podfit.diagnosis import observed_status
from podfit.diagnosis.pod_query import PodQuery
from podfit.fixes.hints.storage import build_missing_driver_hint
from podfit.formatting import format_list, pluralize
from podfit.kube.ecosystem import provisioners, queues
from podfit.kube.ecosystem.queues import ExternalScheduler
from podfit.kube.model.pod import DEFAULT_SCHEDULER, Pod
from podfit.kube.model.workload import Job, Workload
from podfit.kube.store.input_time import get_input_time
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.timestamps import parse_timestamp
from podfit.messages import explain as messages
from podfit.messages.command_templates import CommandTemplates
from podfit.results.events import Step
from podfit.results.explain import Explanation, Hold, Note
from podfit.scheduler.cache import nodeset
from podfit.scheduler.plugins import claims

# A running scheduler binds a new pod, or sets its condition, well within this time.
_SCHEDULER_TIMEOUT_SECONDS = 120
_GATING_HOLD_KINDS = ("queue", "gate", "suspended")
_READ_EVENTS_COMMAND = (messages.STEP_READ_EVENTS, "kubectl describe pod {pod} -n {namespace}")
_SCHEDULER_COMMANDS: CommandTemplates = (
    (messages.STEP_LIST_LEASES, "kubectl get leases -A"),
    (
        messages.STEP_READ_SCHEDULER_LOG,
        "kubectl logs -n kube-system -l component=kube-scheduler --tail=50",
    ),
)


def add_hold(explanation: Explanation, query: PodQuery) -> Explanation:
    """Return `explanation` with the pod's hold, if any. A held pod never has the verdict "fits"."""
    detectors = (
        _detect_scheduling_gate,
        _detect_suspension,
        _detect_other_scheduler,
        _detect_missing_csi_driver,
        _detect_missing_scheduler,
    )
    if not (hold := next(filter(None, (detect(query) for detect in detectors)), None)):
        return explanation
    explanation = replace(explanation, hold=hold)
    external_scheduler = queues.SCHEDULERS_BY_NAME.get(query.pod.spec.scheduler_name)
    if hold.kind == "scheduler" and external_scheduler and external_scheduler.provisions_nodes:
        return Explanation(
            name=explanation.name,
            kind=explanation.kind,
            verdict="pending" if hold.message else "may-fit",
            total_nodes=explanation.total_nodes,
            findings=explanation.findings,
            unchecked=explanation.unchecked,
            hold=hold,
        )
    source_notes = [note for note in explanation.coded_notes if note.code == "pod-source"]
    if hold.kind not in _GATING_HOLD_KINDS:
        notes = [
            Note(
                "held",
                messages.OUTCOME_BY_DEFAULT_RULES.format(outcome=_describe_schedulability(query)),
            ),
            *source_notes,
        ]
        if not query.is_schedulable:
            return explanation.with_notes(notes) if hold.kind == "no-scheduler" else explanation
        return replace(explanation, verdict="may-fit").with_notes(notes)
    return replace(
        explanation,
        verdict="gated",
        fits=[],
        preferences=[],
        event=None,
        preemption=None,
        cross_check=None,
        scale_up=None,
    ).with_notes(
        [
            Note(
                "held",
                messages.OUTCOME_AFTER_RELEASE.format(outcome=_describe_schedulability(query)),
            ),
            *source_notes,
        ]
    )


def get_hold_key(pod: Pod, store: ObjectStore) -> Hashable:
    """Return the inputs of hold detection that can differ between replicas."""
    return _has_no_scheduler_status(pod, store), observed_status.find_queue_message(pod, store)


def _describe_schedulability(query: PodQuery) -> str:
    if not (node_count := nodeset.count_nodes(query.cycle.target_nodes)):
        nodes_unknown = query.cycle.nodes_unknown
        return messages.INPUT_HAS_NO_NODES if nodes_unknown else messages.NO_NODE_FITS
    nodes = pluralize(node_count, "node")
    return (
        messages.NODES_FIT.format(nodes=nodes)
        if query.confirmed_nodes
        else messages.NODES_MAY_FIT.format(nodes=nodes)
    )


def _build_query_steps(
    command_templates: CommandTemplates, query: PodQuery, names: Sequence[str] = ()
) -> list[Step]:
    obj, connection = query.manifest.obj, query.cluster.coverage.connection
    pod = obj.name if isinstance(obj, Pod) else ""
    return build_steps(command_templates, names, connection, pod=pod, namespace=obj.namespace)


def _build_external_hold(
    external_scheduler: ExternalScheduler, query: PodQuery, message: str, *, queued: bool
) -> Hold:
    from podfit.analysis.events.component_events import find_matches  # Few pods are held.

    obj, matches = query.manifest.obj, find_matches(message)
    match_steps = [
        step for match in matches for step in _build_query_steps(match.commands, query, match.names)
    ]
    command_templates = (
        external_scheduler.diagnostic_commands
        if message
        else (*external_scheduler.status_commands, *external_scheduler.diagnostic_commands)
    )
    return Hold(
        "queue" if queued or any(match.pattern.is_queued for match in matches) else "scheduler",
        external_scheduler.name,
        external_scheduler.find_queue_name({**query.pod.labels, **obj.labels}),
        message or None,
        " ".join(dict.fromkeys(match.meaning for match in matches[:3]))
        or external_scheduler.default_explanation,
        list(dict.fromkeys([*match_steps, *_build_query_steps(command_templates, query)])),
    )


def _detect_scheduling_gate(query: PodQuery) -> Hold | None:
    obj, store = query.manifest.obj, query.cluster.store
    if not (gates := [gate.name for gate in query.pod.spec.scheduling_gates]):
        return None
    if external_scheduler := next(filter(None, map(queues.SCHEDULERS_BY_GATE.get, gates)), None):
        return _build_external_hold(
            external_scheduler, query, observed_status.find_queue_message(obj, store), queued=True
        )
    names = format_list(gates, limit=10)
    meaning = messages.UNKNOWN_GATE.format(gates=names)
    command_templates = (
        (messages.STEP_LIST_WEBHOOKS, "kubectl get mutatingwebhookconfigurations"),
    )
    return Hold("gate", names, None, None, meaning, _build_query_steps(command_templates, query))


def _detect_suspension(query: PodQuery) -> Hold | None:
    """Detect a suspended workload. Kueue's webhook suspends or gates new objects with its label."""
    obj, store = query.manifest.obj, query.cluster.store
    suspended = isinstance(obj, Workload) and obj.workload_spec.suspend
    is_new = not (obj.is_stored or store.find(obj.ref))
    if (suspended or is_new) and queues.KUEUE.find_queue_name({**query.pod.labels, **obj.labels}):
        message = observed_status.find_queue_message(store.find(obj.ref) or obj, store)
        return _build_external_hold(queues.KUEUE, query, message, queued=True)
    if not (suspended and isinstance(obj, Job)):
        return None
    meaning = messages.JOB_SUSPENDED
    resume_command = """kubectl patch job {0} -n {namespace} -p {{"spec":{{"suspend":false}}}}"""
    next_steps = _build_query_steps(
        ((messages.STEP_RESUME_JOB, resume_command),), query, [obj.name]
    )
    return Hold("suspended", "spec.suspend", None, None, meaning, next_steps)


def _detect_other_scheduler(query: PodQuery) -> Hold | None:
    """Detect a Pending pod that is assigned to a scheduler that podfit does not model."""
    pod, cluster = query.manifest.obj, query.cluster
    if (
        not isinstance(pod, Pod)
        or pod.status.phase != "Pending"
        or cluster.scheduler.has_profile_for(pod)
    ):
        return None
    name, message = pod.spec.scheduler_name, observed_status.find_last_message(pod, cluster.store)
    external_scheduler = queues.SCHEDULERS_BY_NAME.get(name)
    is_known_to_run = (
        external_scheduler and external_scheduler.provisions_nodes
    ) or _has_scheduled_pods(name, cluster.store)
    if _has_no_scheduler_status(pod, cluster.store) and not is_known_to_run:
        return _build_no_scheduler_hold(
            query, messages.SCHEDULER_HAS_NO_PODS.format(scheduler=name)
        )
    if external_scheduler:
        return _build_external_hold(external_scheduler, query, message, queued=False)
    meaning = messages.UNKNOWN_SCHEDULER.format(scheduler=name)
    command_templates = ((messages.STEP_FIND_SCHEDULER, "kubectl get pods -A"),)
    next_steps = _build_query_steps(
        command_templates if message else (_READ_EVENTS_COMMAND, *command_templates), query
    )
    return Hold("scheduler", name, None, message or None, meaning, next_steps)


def _detect_missing_scheduler(query: PodQuery) -> Hold | None:
    """Detect a pod that no scheduler has processed.

    If no node fits either, a missing condition counts only if other pods have one: handwritten and
    trimmed inputs have no conditions.
    """
    pod, store = query.manifest.obj, query.cluster.store
    if not (isinstance(pod, Pod) and _has_no_scheduler_status(pod, store)):
        return None
    is_conclusive = query.is_schedulable or store.get_index(_has_pod_scheduled_conditions, Pod)
    return (
        _build_no_scheduler_hold(query, "")
        if is_conclusive and not _has_scheduled_newer_pod(pod, store)
        else None
    )


def _has_pod_scheduled_conditions(store: ObjectStore) -> bool:
    return any(pod.status.get_condition("PodScheduled").status for pod in store.iter_objects(Pod))


def _build_no_scheduler_hold(query: PodQuery, evidence: str) -> Hold:
    pod = query.pod
    name = pod.spec.scheduler_name or DEFAULT_SCHEDULER
    cause, command_templates = messages.DEFAULT_SCHEDULER_DOWN, _SCHEDULER_COMMANDS
    if name != DEFAULT_SCHEDULER:
        cause, command_templates = messages.CUSTOM_SCHEDULER_DOWN, _SCHEDULER_COMMANDS[:1]
    meaning = messages.NO_SCHEDULER_STATUS.format(
        created=pod.metadata.creation_timestamp, evidence=evidence, scheduler=name, cause=cause
    )
    return Hold(
        "no-scheduler", name, None, None, meaning, _build_query_steps(command_templates, query)
    )


def _detect_missing_csi_driver(query: PodQuery) -> Hold | None:
    """Detect a claim that has a selected node, but no CSI driver to provision its volume."""
    pod, cluster = query.manifest.obj, query.cluster
    if not (isinstance(pod, Pod) and pod.status.phase == "Pending" and query.is_schedulable):
        return None
    for claim in filter(None, (use.claim for use in claims.iter_claim_volumes(pod, cluster))):
        storage_class = claims.get_storage_class(claim, cluster)
        if (
            not (storage_class and claim.metadata.annotations.selected_node)
            or claim.spec.volume_name
        ):
            continue
        if driver := provisioners.find_missing_driver(storage_class, cluster.store):
            hint = build_missing_driver_hint(storage_class, driver, cluster)
            message = observed_status.find_last_message(claim, cluster.store) or None
            step = Step(
                messages.STEP_INSPECT_DRIVER, hint.publish(cluster.coverage.connection).command
            )
            return Hold("storage", driver, None, message, hint.text, [step])
    return None


def _has_no_scheduler_status(pod: Pod, store: ObjectStore) -> bool:
    """Return True if `pod` is Pending, is older than `_SCHEDULER_TIMEOUT_SECONDS` at the time of
    `store`, and has no condition and no scheduler event.
    """
    if (
        pod.status.phase != "Pending"
        or pod.status.conditions
        or pod.unknown_fields
        or pod.spec.node_name
    ):
        return False
    if not (created := parse_timestamp(pod.metadata.creation_timestamp)):
        return False
    is_old = get_input_time(store) - created > _SCHEDULER_TIMEOUT_SECONDS
    return is_old and not observed_status.find_last_message(pod, store)


def _has_scheduled_pods(scheduler: str, store: ObjectStore) -> bool:
    return scheduler in store.get_index(_index_newest_scheduled_pods, Pod)


def _has_scheduled_newer_pod(pod: Pod, store: ObjectStore) -> bool:
    newest = store.get_index(_index_newest_scheduled_pods, Pod).get(pod.spec.scheduler_name, "")
    return newest > (pod.metadata.creation_timestamp or "")


def _index_newest_scheduled_pods(store: ObjectStore) -> dict[str, str]:
    """Return the creation time of each scheduler's newest bound pod, ignoring static pods."""
    newest: dict[str, str] = {}
    for pod in store.iter_objects(Pod):
        owner = pod.metadata.controller
        if pod.spec.node_name and not (owner and owner.kind == "Node"):
            name = pod.spec.scheduler_name
            newest[name] = max(newest.get(name, ""), pod.metadata.creation_timestamp or "")
    return newest
