"""Builds the explanation of one pod."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from podfit.analysis import profiles
from podfit.analysis.events.cross_check import cross_check_message, find_observed_message
from podfit.analysis.explain import holds, notes, preferences, scale_up
from podfit.analysis.explain.placement import add_placement
from podfit.analysis.lint.runner import list_pod_findings
from podfit.diagnosis import summaries
from podfit.diagnosis.node_health import find_node_uncertainty
from podfit.diagnosis.node_rejections import LazyRejections, build_blocked
from podfit.diagnosis.pod_query import PodQuery, build_pod_query
from podfit.diagnosis.rejections import Diagnosis
from podfit.fixes.advice import build_advice
from podfit.fixes.formatting import FormattedFix
from podfit.formatting import format_list
from podfit.kube.model.meta import format_field_path
from podfit.kube.model.pod import Pod
from podfit.kube.store.missing_inputs import (
    is_certain,
    list_unchecked,
    merge_unchecked,
)
from podfit.manifest.document import Manifest
from podfit.messages import explain as messages
from podfit.results.events import CrossCheck
from podfit.results.explain import Blocked, Explanation, Note, NoteCode, Preemption
from podfit.results.lint import Finding
from podfit.results.scheduling import Fit
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.filtering import FilterRun, Rejection


def explain(manifest: Manifest, cluster: Cluster, *, fixes: bool = True) -> Explanation:
    """Explain `manifest` as if no other pod were Pending."""
    explanation = build_explanation(build_pod_query(manifest, cluster))
    return add_fixes(explanation, manifest, cluster)[0] if fixes else explanation


def add_fixes(
    explanation: Explanation, manifest: Manifest, cluster: Cluster, *, first_fix_only: bool = False
) -> tuple[Explanation, list[FormattedFix]]:
    """Return `explanation` with its fixes, and each in a form that suits another replica too."""
    query = build_pod_query(manifest, cluster)
    if not (explanation.rejections and query.verdict in ("pending", "gated")):
        return explanation, []
    if explanation.hold and explanation.hold.kind == "queue":
        return explanation, []  # Bypassing a queue is not a fix, and it may still mutate the pod.
    suggestions = build_advice(query, cluster, _diagnose(query), first_fix_only=first_fix_only)
    explanation = replace(
        explanation,
        fixes=[formatted_fix.fix for formatted_fix in suggestions.fixes],
        non_fixes=suggestions.non_fixes,
        hints=[hint.publish(cluster.coverage.connection) for hint in suggestions.hints],
        search_cut_short=suggestions.budget_exhausted,
    )
    return explanation, suggestions.fixes


def build_explanation(query: PodQuery) -> Explanation:
    """Return the explanation of `query`, without fixes."""
    obj, cluster = query.manifest.obj, query.cluster
    base_explanation = Explanation(
        name=f"{obj.namespace}/{obj.display_ref.name}",
        kind=obj.display_ref.kind,
        verdict=query.verdict,
        total_nodes=len(cluster.nodes),
        findings=[*_list_quota_findings(query), *list_pod_findings(query)],
        basis=cluster.coverage.basis,
        only_node=None if query.is_bound else query.required_node,
    ).with_notes(_build_notes("pod-source", query.notes))
    if query.is_rejected:
        return base_explanation
    if query.is_bound:
        explanation = add_placement(_add_bound_pod_status(base_explanation, query), query)
        return _add_node_uncertainty(explanation, query)
    if query.pod.is_terminating:
        event = f"skip schedule deleting pod: {query.pod.full_name}"
        note = Note("terminating", messages.POD_TERMINATING)
        return replace(base_explanation, event=event).with_notes([note])
    explanation = _add_scheduling_result(base_explanation, query)
    if query.verdict == "gated":
        explanation = _add_scheduling_gates(
            explanation.with_notes(base_explanation.coded_notes), query
        )
    explanation = replace(
        explanation,
        cross_check=_compare_with_observed_message(explanation, query),
        scale_up=scale_up.build_scale_up(query),
        unchecked=merge_unchecked(
            explanation.unchecked,
            list_unchecked(scale_up.iter_missing_inputs(query), cluster.coverage),
        ),
    )
    return holds.add_hold(explanation, query)


def _add_node_uncertainty(explanation: Explanation, query: PodQuery) -> Explanation:
    """Make the verdict of a bound pod undecided if its node is unreachable or unknown."""
    missing = find_node_uncertainty(query.pod.spec.node_name, query.cluster)
    if not missing or query.pod.is_finished:
        return explanation
    unchecked = [*list_unchecked([missing], query.cluster.coverage), *explanation.unchecked]
    return replace(explanation, verdict="may-fit", ready=False, unchecked=unchecked)


def _list_quota_findings(query: PodQuery) -> list[Finding]:
    location = query.manifest.location
    return [
        Finding(
            rule="quota",
            severity="error",
            message=messages.QUOTA_EXCEEDED.format(violation=violation),
            file=location.file,
            line=location.get_line((*query.prefix, "spec", "containers")),
            help=messages.QUOTA_EXCEEDED_HELP
            if violation.needed
            else messages.QUOTA_REQUIRES_VALUE_HELP,
        )
        for violation in query.quota_violations
    ]


def _compare_with_observed_message(explanation: Explanation, query: PodQuery) -> CrossCheck | None:
    pod = query.manifest.obj
    if not isinstance(pod, Pod) or not (
        observed := find_observed_message(pod, query.cluster.store)
    ):
        return None
    return cross_check_message(
        observed,
        predicted_event=query.cycle.failure if explanation.event else None,
        verdict=explanation.verdict,
        total_nodes=explanation.total_nodes,
        scheduler_name=""
        if query.cluster.scheduler.has_profile_for(pod)
        else pod.spec.scheduler_name,
        is_partial=not is_certain(explanation.unchecked),
        kubernetes=query.cluster.coverage.kubernetes,
    )


def _build_notes(code: NoteCode, texts: Iterable[str]) -> list[Note]:
    return [Note(code, text) for text in texts]


def _find_hidden_nodes(query: PodQuery, rejection: Rejection) -> NodeSet:
    """Return the nodes for which the scheduler's event omits `rejection`."""
    cycle = query.cycle
    has_event = not (cycle.feasible or query.pod.spec.node_name or query.verdict == "gated")
    return cycle.find_unreported_nodes(rejection) if has_event else 0


def _diagnose(query: PodQuery) -> Diagnosis:
    hidden = partial(_find_hidden_nodes, query)
    return Diagnosis(query.relevant_rejections, query.cluster, hidden, pod=query.pod)


def _add_scheduling_result(base_explanation: Explanation, query: PodQuery) -> Explanation:
    cycle, cluster = query.cycle, query.cluster
    fits = cycle.rank_nodes(cycle.feasible & (query.confirmed_nodes or cycle.feasible))
    preference_results = (
        list(preferences.iter_preferences(cluster.nodes.position[fits[0].node], query.pod, cluster))
        if fits
        else []
    )
    preemption = None
    coded_notes = [
        *_build_notes("ranking", preferences.describe_ranking(fits, cycle.filtering.profile)),
        *base_explanation.coded_notes,
        *_build_notes("field-origin", () if fits else notes.describe_origins(query)),
        *_build_notes("preemption", notes.describe_preemption(cycle)),
        *_build_notes("preemption-ineffective", notes.describe_ineffective_priority(cycle)),
        *_build_notes("profile", notes.describe_profile_effects(cycle, fits)),
    ]
    if eviction := cycle.preemption.candidate:
        victims = [victim.full_name for victim in eviction.victims if not victim.is_terminating]
        preemption = Preemption(cluster.nodes.names[eviction.node], victims)
    if query.pod.spec.node_name:
        coded_notes.append(
            Note(
                "node-name",
                messages.NODE_NAME_SKIPS_SCHEDULER,
            )
        )
    elif cycle.feasible and cycle.feasible != cycle.filtering.feasible:
        coded_notes.append(
            Note(
                "nominated",
                messages.NOMINATED_NODE,
            )
        )
    return replace(
        base_explanation,
        fits=fits,
        preferences=preference_results,
        blocked=[
            build_blocked(rejection, cluster, query.prefix, _find_hidden_nodes(query, rejection))
            for rejection in cycle.rejections
        ],
        event=cycle.event if query.is_pod_known else None,
        preemption=preemption,
        unchecked=list_unchecked(query.missing, cluster.coverage),
        rejections=LazyRejections(_diagnose(query)),
        profile=profiles.describe_profile(cycle.filtering.profile),
    ).with_notes(coded_notes)


def _add_scheduling_gates(explanation: Explanation, query: PodQuery) -> Explanation:
    gates = format_list((gate.name for gate in query.pod.spec.scheduling_gates), limit=10)
    gate_rejection = Blocked(
        plugin="SchedulingGates",
        code="gated",
        message=messages.GATED.format(gates=gates),
        nodes=query.cluster.nodes.list_names(query.cluster.nodes.all),
        field_path=format_field_path((*query.prefix, "spec", "schedulingGates")),
    )
    return replace(
        explanation,
        fits=[],
        blocked=[gate_rejection, *explanation.blocked],
        event=None,
        preemption=None,
    )


def _add_bound_pod_status(base_explanation: Explanation, query: PodQuery) -> Explanation:
    pod, cluster = query.pod, query.cluster
    node, rejections = pod.spec.node_name, FilterRun(pod, cluster).rejections
    current_node = cluster.nodes.select_by_name(node)
    other_node_rejections = [
        rejection._replace(nodes=rejection.nodes & ~current_node)
        for rejection in rejections
        if rejection.nodes & ~current_node
    ]
    coded_notes = (
        [Note("finished", messages.POD_FINISHED.format(phase=pod.status.phase))]
        if pod.is_finished
        else []
    )
    if (
        current_node
        and not pod.is_finished
        and (diagnosis := Diagnosis(rejections, cluster)).list_rejections(node)
    ):
        reasons = summaries.format_node_reasons(diagnosis, node)
        coded_notes.append(Note("node-rejects", messages.NODE_NOW_REJECTS.format(reasons=reasons)))
    statuses = pod.status.init_container_statuses + pod.status.container_statuses
    return replace(
        base_explanation,
        fits=[Fit(node, 0, {})],
        blocked=[build_blocked(rejection, cluster) for rejection in other_node_rejections],
        node=node,
        ready=pod.is_ready,
        waiting=[
            f"{status.name}: {status.state.waiting.reason}"
            for status in statuses
            if status.state.waiting
        ],
    ).with_notes(coded_notes)
