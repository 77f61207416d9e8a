"""The text and JSON reports of `podfit drift`."""

from collections import defaultdict
from itertools import groupby, islice
from operator import attrgetter

from podfit.formatting import format_list, format_qualified_name, pluralize
from podfit.kube.model.meta import Ref
from podfit.kube.store.coverage import Coverage
from podfit.kube.store.missing_inputs import is_certain
from podfit.report import json_output, pools
from podfit.report.coverage import write_unchecked
from podfit.report.writer import Style, TextWriter
from podfit.results.drift import Drift, DriftedPod

_MAX_WORKLOADS, _MAX_REASONS = 30, 5


def format_pod_names(pods: list[DriftedPod]) -> str:
    return format_list(f"{pod.pod_ref.name} on {pod.node}" for pod in pods)


def _write_workload(writer: TextWriter, workload: Ref, pods: list[DriftedPod]) -> None:
    writer.write_heading(str(workload))
    for label, reasons in (
        ("Breaks", ["; ".join(pod.breaks) for pod in pods]),
        ("Stranded", [pod.stranded or "" for pod in pods]),
    ):
        pods_by_reason = defaultdict(list)
        for pod, reason in zip(pods, reasons, strict=True):
            pods_by_reason[reason].append(pod)
        for reason in islice(filter(None, pods_by_reason), _MAX_REASONS):
            writer.write_text(format_pod_names(pods_by_reason[reason]), 12, label=f"  {label}")
            writer.write_text(reason, 12, style="dim")
        if omitted_reasons := [*filter(None, pods_by_reason)][_MAX_REASONS:]:
            omitted_text = pluralize(
                sum(len(pods_by_reason[reason]) for reason in omitted_reasons), "more pod"
            )
            writer.write_text(
                f"{omitted_text}, whose reasons are in -o json", 12, label=f"  {label}"
            )


def format_headline(drift: Drift) -> tuple[str, Style]:
    total = pluralize(drift.checked, "running pod")
    if drift.pods:
        violating_count = sum(bool(pod.breaks) for pod in drift.pods)
        stranded_count = sum(bool(pod.stranded) for pod in drift.pods)
        verb = "breaks its" if violating_count == 1 else "break their"
        violation_text = f"{violating_count:,} {verb} own rules"
        return (
            f"Of {total}, {violation_text}, and {stranded_count:,} could not be scheduled again.",
            "bad",
        )
    if not is_certain(drift.unchecked):
        return f"No drift was found among {total}, but not all could be checked.", "unsure"
    if drift.quota_rivals:
        return (
            f"No drift was found among {total}, but a full quota leaves that to chance.",
            "unsure",
        )
    return f"None of {total} breaks its own rules, and each could be scheduled again.", "good"


def write_drift(writer: TextWriter, drift: Drift) -> None:
    text, style = format_headline(drift)
    writer.write_text(text, style=style)
    if drift.pods:
        writer.write_text(
            "Kubernetes checks these rules only when it schedules a pod, so the pods stay until "
            "they are deleted."
        )
    for profile in drift.profiles:
        writer.write_text(profile.sentence)
    for note in pools.iter_added_node_notes(drift.nodes_added):
        writer.write_text(f"Some pods would come back only on a new node. {note}")
    if drift.quota_rivals:
        writer.write_text(
            "A full quota holds up "
            f"{format_list(map(format_qualified_name, drift.quota_rivals))}. If another pod in "
            "that namespace is deleted, there is a small chance that it loses its share."
        )
    workloads = [(ref, list(pods)) for ref, pods in groupby(drift.pods, attrgetter("workload_ref"))]
    workloads.sort(key=lambda entry: not any(pod.stranded for pod in entry[1]))
    for ref, pods in workloads[:_MAX_WORKLOADS]:
        _write_workload(writer, ref, pods)
    if (omitted_count := len(workloads) - _MAX_WORKLOADS) > 0:
        writer.write_blank_line()
        writer.write_text(
            f"And {pluralize(omitted_count, 'more workload')}: narrow it with -n or -l, "
            "or use -o json.",
            style="dim",
        )
    write_unchecked(writer, drift.unchecked)


def encode_json(drift: Drift, coverage: Coverage) -> str:
    pods = [
        json_output.serialize_fields(pod, blocked=json_output.serialize_blocked(pod.blocked))
        for pod in drift.pods
    ]
    return json_output.encode_cluster_document(
        coverage, **json_output.serialize_fields(drift, pods=pods)
    )
