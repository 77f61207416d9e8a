"""Applying a fix to the Cluster and Pod inputs, with the smallest edit that has its effect."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from podfit.analysis.explain import explain
from podfit.analysis.plan import apply
from podfit.analysis.plan.workload_expansion import expand_workloads
from podfit.analysis.selection import Scope
from podfit.errors import InputError
from podfit.fixes.replica_group import find_owner_manifest
from podfit.inputs.discovery import format_detection
from podfit.kube.model.meta import KubeObject, Ref
from podfit.kube.model.workload import CustomResource
from podfit.kube.versions.version import DEFAULT_CLUSTER_VERSION
from podfit.manifest.document import Manifest
from podfit.results.changes import Change
from podfit.results.explain import Fix
from podfit.results.scheduling import Verdict
from podfit.scheduler.cluster import Cluster
from podfit.service.editor import text_edits
from podfit.service.editor.session import EditorInputs, EditorReader, InputBox, ParsedInputs
from podfit.service.explain import ExplainResponse
from podfit.service.plan import PlanResponse
from podfit.service.response import Response
from podfit.simulation.changes import parse_change
from podfit.simulation.evaluator import preview_changes

_POD_COPY_NOTE = (
    "Pod now holds a copy for testing only, which may lack env, commands and other fields. "
    "To change the real one, undo this and use the fix's command or diff."
)
_CLUSTER_REWRITTEN_NOTE = (
    "Cluster could not be edited in place, so it was written out anew, for testing only."
)


@dataclass(frozen=True)
class SelectedFix:
    """A fix, and the manifest that it was found for."""

    target: Manifest
    fix: Fix
    verdict: Verdict | None
    """The expected `explain` verdict after the fix. None for a plan's fix, which has none."""


@dataclass(frozen=True)
class ApplyResult:
    inputs: EditorInputs
    note: str = ""
    pod: int = 0
    """The index of the fixed pod among the targets of `inputs`."""


def select_fix(
    response: Response[Any], parsed: ParsedInputs, target_index: int, fix_index: int
) -> SelectedFix:
    """Return a fix of an explain or plan `response`, with the manifest that it changes."""
    if isinstance(response, ExplainResponse):
        fix = response.result[target_index].fixes[fix_index]
        return SelectedFix(response.targets[target_index], fix, fix.verdict)
    assert isinstance(response, PlanResponse)
    workload, manifests = response.result.workloads[target_index], parsed.manifests
    planned = [
        *apply.list_rescaled_workloads(manifests, parsed.cluster.store),
        *Scope().select_for_plan(manifests),
    ]
    by_name = {
        "/".join(m.obj.display_ref): m for m in expand_workloads(planned, parsed.cluster).workloads
    }
    return SelectedFix(by_name[workload.name], workload.fixes[fix_index], None)


def apply_selected_fix(
    selected: SelectedFix, inputs: EditorInputs, namespace: str, reader: EditorReader
) -> ApplyResult:
    """Return `inputs` with the fix applied. Raises InputError if no edit has its effect."""
    applier = _FixApplier(selected, inputs, namespace, reader)
    for candidate in applier.iter_candidates():
        with suppress(InputError):
            return applier.validate_candidate(candidate)
    raise InputError("this fix cannot be written into these inputs; make it by hand")


class _FixApplier:
    def __init__(
        self, selected: SelectedFix, inputs: EditorInputs, namespace: str, reader: EditorReader
    ) -> None:
        self._selected, self._inputs, self._reader = selected, inputs, reader
        self._namespace = namespace
        self._parsed = reader.parse_inputs(inputs)
        self._pod_input_refs = {
            m.obj.ref for m in text_edits.expand_custom_resources(self._parsed.manifests)
        }
        target, cluster = selected.target, self._parsed.cluster
        self._changes = [
            (text_edits.get_change_target(c, target.obj.namespace), c) for c in selected.fix.changes
        ]
        changed_refs = dict.fromkeys(ref for ref, _ in self._changes)
        owner = find_owner_manifest(target, cluster)
        self._before = owner if owner and owner.obj.ref in changed_refs else target
        self._ref = self._before.obj.ref
        self._changes_pod = self._ref in changed_refs
        changes = [parse_change(change, self._ref.namespace) for change in selected.fix.changes]
        self._after, fork = preview_changes(cluster, changes, self._before)
        self._other_objects = {
            ref: fork.store.find(ref) for ref in changed_refs if ref != self._ref
        }

    def validate_candidate(self, candidate: ApplyResult) -> ApplyResult:
        """Return `candidate`, or raise InputError if its coverage or verdict is not as expected."""
        parsed = self._reader.parse_inputs(candidate.inputs, self._namespace)
        before = self._parsed.cluster.coverage
        # `has_partial_pods` affects only the description of missing inputs.
        if replace(parsed.cluster.coverage, has_partial_pods=before.has_partial_pods) == before:
            if self._before.obj.provenance.stands_for:
                parts = text_edits.expand_custom_resources(parsed.manifests)
                if any(part.obj.ref == self._ref for part in parts):
                    return candidate
            for index, manifest in enumerate(parsed.targets):
                if manifest.obj.ref == self._ref and self._has_expected_verdict(
                    manifest, parsed.cluster
                ):
                    return replace(candidate, pod=index)
        raise InputError("the edit does not have the fix's effect")

    def _has_expected_verdict(self, manifest: Manifest, cluster: Cluster) -> bool:
        if not self._selected.verdict:
            return True
        result = explain(manifest, cluster, fixes=False)
        # A fix makes the pod schedulable, but does not remove a hold such as a gate.
        return result.verdict == self._selected.verdict or bool(result.hold and result.fits)

    def iter_candidates(self) -> Iterator[ApplyResult]:
        inputs, in_cluster = self._inputs, self._ref not in self._pod_input_refs
        # An existing pod is immutable, so its changed copy goes into the Pod input.
        if not (in_cluster and self._changes_pod and self._before.obj.is_stored):
            with suppress(InputError):
                yield ApplyResult(self._edit_inputs(inputs, self._changes))
        for pod, note in self._iter_pod_inputs():
            inputs = EditorInputs(inputs.cluster, pod, inputs.complete, inputs.version)
            other_changes = [(ref, change) for ref, change in self._changes if ref != self._ref]
            with suppress(InputError):
                yield ApplyResult(self._edit_inputs(inputs, other_changes), note)
            with suppress(InputError):
                for rewritten in self._iter_rewritten_inputs(inputs):
                    yield ApplyResult(rewritten, f"{_CLUSTER_REWRITTEN_NOTE} {note}".strip())

    def _iter_pod_inputs(self) -> Iterator[tuple[InputBox, str]]:
        """Yield the changed Pod input and a note: first edited in place, then as a copy."""
        target_changes = [(ref, change) for ref, change in self._changes if ref == self._ref]
        if self._ref in self._pod_input_refs or not target_changes:
            with suppress(InputError):
                yield self._edit_inputs(self._inputs, target_changes).pod, ""
        # A stored pod skips admission, so its copy must already have the fields that admission
        # adds.
        after = Manifest.from_object(self._after.obj) if self._before.obj.is_stored else self._after
        text = ""
        copied = [m for m in self._parsed.manifests if not isinstance(m.obj, CustomResource)]
        for manifest in copied or [after]:
            data = (after if manifest.obj.ref == self._ref else manifest).data
            data = {"apiVersion": manifest.obj.group_version, **data}
            text = text_edits.append_document(text, data, comment=text_edits.TESTING_ONLY_COMMENT)
        yield InputBox(text), _POD_COPY_NOTE

    def _edit_inputs(self, inputs: EditorInputs, changes: list[tuple[Ref, Change]]) -> EditorInputs:
        cluster, pod = inputs.cluster.text, inputs.pod.text
        for ref, change in changes:
            if ref in self._pod_input_refs:
                pod = text_edits.apply_change(pod, text_edits.find_manifest(pod, ref), change)
            else:
                cluster = self._edit_cluster_text(cluster, ref, change)
        return EditorInputs(
            InputBox(cluster, inputs.cluster.files),
            InputBox(pod, inputs.pod.files),
            inputs.complete,
            inputs.version,
        )

    def _edit_cluster_text(self, text: str, ref: Ref, change: Change) -> str:
        after = self._other_objects.get(ref)
        if (
            after
            and ref.kind == "Node"
            and format_detection.detect_format(text) is format_detection.InputFormat.TYPED_NODES
        ):
            return text_edits.set_node_line(text, Manifest.from_object(after).data)
        if after and after.unknown_fields:
            raise InputError("the object has unknown fields, which only a snapshot can store")
        manifest = text_edits.find_manifest(text, ref)
        if after and not manifest:  # It is new or in an attached file; the last copy wins.
            data = change.get("create") or Manifest.from_object(after).data
            comment = "" if "create" in change else text_edits.TESTING_ONLY_COMMENT
            return text_edits.append_document(
                text, {"apiVersion": after.group_version, **data}, comment=comment
            )
        return text_edits.apply_change(text, manifest, change)

    def _iter_rewritten_inputs(self, inputs: EditorInputs) -> Iterator[EditorInputs]:
        pod = inputs.pod.text
        for ref in (
            self._pod_input_refs & self._other_objects.keys()
        ):  # Keep only the copy in Cluster.
            pod = text_edits.remove_document(pod, text_edits.find_manifest(pod, ref))
        objects: dict[Ref, KubeObject | None] = {
            obj.ref: obj for obj in self._parsed.cluster_input.objects
        }
        coverage = self._parsed.cluster.coverage
        if inputs.complete:  # The checkbox remains the source of this setting.
            coverage = replace(coverage, complete=False)
        if inputs.version:  # Likewise the version selector.
            coverage = replace(coverage, kubernetes=DEFAULT_CLUSTER_VERSION)
        for text in text_edits.iter_serializations(
            list(filter(None, (objects | self._other_objects).values())), coverage
        ):
            yield EditorInputs(
                InputBox(text), InputBox(pod, inputs.pod.files), inputs.complete, inputs.version
            )
