"""The live fields that `kubectl apply` keeps or may keep, and their effect on a plan's verdict."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from msgspec import structs

from podfit.formatting import format_list
from podfit.kube.commands import build_kubectl
from podfit.kube.model.applied_fields import KeyPath
from podfit.kube.model.meta import KubeObject, Ref
from podfit.kube.store.missing_inputs import MissingInput, list_unchecked
from podfit.kube.store.object_store import ObjectStore
from podfit.manifest.document import Manifest, has_pods
from podfit.manifest.three_way_merge import PAUSED, REPLICAS, format_key_path, merge_with_live
from podfit.messages import plan_results as messages
from podfit.results.plan import Plan
from podfit.scheduler.cluster import Cluster

_MAX_NAMED_FIELDS = 6


def check_uncertain_fields(
    plan: Plan, manifests: Sequence[Manifest], cluster: Cluster, build: Callable[[Cluster], Plan]
) -> Plan:
    """Return `plan`, or an undecided plan if its verdict depends on which live fields are kept.

    `plan` assumes that the uncertain fields are removed. `build` repeats it on another cluster.
    """
    uncertain = {
        live.ref: (live, fields)
        for manifest in manifests
        if (live := cluster.store.find(manifest.obj.ref))
        and (fields := merge_with_live(manifest, live).uncertain)
    }
    if not uncertain or plan.verdict == "undecided":
        return plan
    other_plan = build(cluster.fork([_clear_applied_fields(obj) for obj, _ in uncertain.values()]))
    if other_plan.verdict == plan.verdict:
        return plan
    missing = [_build_missing_record(ref, fields) for ref, (_, fields) in uncertain.items()]
    plan = other_plan if plan.falls_short else plan
    return replace(plan, unchecked=[*plan.unchecked, *list_unchecked(missing, cluster.coverage)])


def iter_kept_field_notes(manifest: Manifest, store: ObjectStore) -> Iterator[str]:
    """Yield a note that names the kept fields, other than those with a note of their own."""
    kept = merge_with_live(manifest, store.find(manifest.obj.ref)).kept
    if fields := {path: value for path, value in kept.items() if path not in (REPLICAS, PAUSED)}:
        yield messages.LIVE_FIELDS_KEPT.format(ref=manifest.obj.ref, fields=_format_fields(fields))


def list_non_workload_notes(manifests: Sequence[Manifest], store: ObjectStore) -> list[str]:
    return [note for m in manifests if not has_pods(m) for note in iter_kept_field_notes(m, store)]


def _clear_applied_fields(live: KubeObject) -> KubeObject:
    """Return `live` as if its last applied manifest had set no field."""
    annotations = structs.replace(live.metadata.annotations, applied_fields="")
    return live.with_metadata(annotations=annotations)


def _build_missing_record(ref: Ref, fields: Mapping[KeyPath, Any]) -> MissingInput:
    return MissingInput(
        messages.LIVE_FIELDS_UNCERTAIN.format(ref=ref, fields=_format_fields(fields)),
        build_kubectl(
            "get --show-managed-fields -o json",
            f"{ref.kind.lower()}/{ref.name}",
            namespace=ref.namespace,
        ),
    )


def _format_fields(fields: Mapping[KeyPath, Any]) -> str:
    texts = (
        f"{format_key_path(path)}={value}" if type(value) in (str, int) else format_key_path(path)
        for path, value in fields.items()
    )
    return format_list(texts, limit=_MAX_NAMED_FIELDS)
