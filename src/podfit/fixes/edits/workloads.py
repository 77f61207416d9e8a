"""Edits of workload-level settings: update strategy, replica count and quota."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from podfit.fixes.edit import Draft, Edit, Subject, append_item, ensure_mapping, lookup_path
from podfit.formatting import pluralize
from podfit.kube.admission import quota
from podfit.kube.commands import build_kubectl
from podfit.kube.model.affinity import REQUIRED
from podfit.kube.model.meta import HOSTNAME_LABEL
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import DaemonSet, Deployment, Workload
from podfit.kube.workloads.owners import TEMPLATE_HASH_LABEL
from podfit.messages import edits as messages
from podfit.results import harms
from podfit.results.harms import Harm
from podfit.scheduler.framework import format_pod_names

STRATEGY_SUBJECT = Subject("strategy")


def _build_strategy_edit(
    summary: str, field: str, value: object, harm: Harm, tradeoff: str, weight: float
) -> Edit:
    def apply_edit(draft: Draft) -> None:
        ensure_mapping(draft.root, "spec")[field] = value

    explanation = messages.ROLLOUT_DEADLOCK.format(tradeoff=tradeoff)
    return Edit(
        summary, STRATEGY_SUBJECT, "weakens", apply_edit, explanation, weight=weight, harms=[harm]
    )


def _limit_anti_affinity_to_revision(draft: Draft) -> None:
    for term in lookup_path(draft.spec, "affinity", "podAntiAffinity", REQUIRED) or ():
        term["matchLabelKeys"] = list(
            dict.fromkeys([*(term.get("matchLabelKeys") or ()), TEMPLATE_HASH_LABEL])
        )


def build_no_surge_edit(max_unavailable: int, desired_replicas: int) -> Edit:
    """Return an edit that makes a Deployment delete an old pod before it creates a new one."""
    rolling_update = {"maxSurge": 0, "maxUnavailable": max_unavailable}
    tradeoff = messages.PARTLY_AVAILABLE_IN_UPDATE.format(
        available=desired_replicas - max_unavailable,
        replicas=pluralize(desired_replicas, "replica"),
    )
    if desired_replicas == 1:
        tradeoff = messages.ONLY_REPLICA_DOWN_IN_UPDATE
    edit = _build_strategy_edit(
        messages.DISABLE_SURGE.format(unavailable=max_unavailable),
        "strategy",
        {"type": "RollingUpdate", "rollingUpdate": rolling_update},
        harms.FULL_DOWNTIME if max_unavailable >= desired_replicas else harms.PARTIAL_DOWNTIME,
        tradeoff,
        0.5,
    )
    return replace(edit, drastic=max_unavailable >= desired_replicas > 1)


def propose_for_rollout_deadlock(workload: Workload, desired_replicas: int) -> Iterator[Edit]:
    if isinstance(workload, Deployment):
        if workload.spec.template.spec.affinity.pod_anti_affinity.required and (
            not workload.provenance.stands_for  # Other controllers do not set that label.
        ):
            summary = messages.ANTI_AFFINITY_PER_REVISION.format(label=TEMPLATE_HASH_LABEL)
            yield Edit(
                summary,
                Subject("anti-affinity-revision"),
                "weakens",
                _limit_anti_affinity_to_revision,
                messages.REVISIONS_MAY_COLOCATE,
                weight=0.4,
            )
        yield build_no_surge_edit(1, desired_replicas)
        yield _build_strategy_edit(
            messages.USE_RECREATE,
            "strategy",
            {"type": "Recreate"},
            harms.FULL_DOWNTIME,
            messages.ALL_DOWN_IN_UPDATE,
            2.5,
        )
    elif isinstance(workload, DaemonSet):
        strategy = {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": 0, "maxUnavailable": 1}}
        yield _build_strategy_edit(
            messages.DISABLE_SURGE.format(unavailable=1),
            "updateStrategy",
            strategy,
            harms.PARTIAL_DOWNTIME,
            messages.DAEMON_DOWN_IN_UPDATE,
            0.5,
        )


def build_resume_edit() -> Edit:
    def apply_edit(draft: Draft) -> None:
        ensure_mapping(draft.root, "spec")["paused"] = False

    return Edit(messages.RESUME_ROLLOUT, Subject("paused"), "safe", apply_edit)


def propose_colocation(workload: Workload) -> Iterator[Edit]:
    """Yield an edit that puts all replicas on one node, where they can share a disk."""
    selector = workload.workload_spec.selector
    if not (selector and selector.match_labels):
        return
    term = {
        "labelSelector": {"matchLabels": dict(selector.match_labels)},
        "topologyKey": HOSTNAME_LABEL,
    }

    def apply_edit(draft: Draft) -> None:
        append_item(ensure_mapping(draft.spec, "affinity", "podAffinity"), REQUIRED, term)

    yield Edit(
        messages.COLOCATE_REPLICAS,
        Subject("colocation"),
        "weakens",
        apply_edit,
        messages.REPLICAS_SHARE_NODE,
        drastic=True,
    )


def build_pending_pod_deletion(pod: Pod) -> Edit:
    """Return an edit that deletes `pod`, which its StatefulSet recreates from the new template."""
    return Edit(
        messages.DELETE_PENDING_POD.format(pod=pod.full_name),
        Subject("pending-pods"),
        "safe",
        lambda draft: draft.delete([pod.ref]),
        commands=[build_kubectl("delete pod", pod.name, namespace=pod.namespace)],
    )


def build_outdated_pod_deletion(pods: Sequence[Pod]) -> Edit:
    return Edit(
        messages.DELETE_OUTDATED_PODS.format(pods=format_pod_names(pods)),
        Subject("pending-pods"),
        "safe",
        lambda draft: draft.delete(pod.ref for pod in pods),
        messages.PENDING_POD_NOT_REPLACED,
        [build_kubectl("delete pod", *(pod.name for pod in pods), namespace=pods[0].namespace)],
    )


def build_scale_down_edit(replicas: int) -> Edit:
    """Return an edit that scales an existing workload down to the `replicas` that are running."""
    return replace(
        build_replica_reduction(replicas),
        summary=messages.SCALE_DOWN.format(replicas=pluralize(replicas, "replica")),
        tradeoff=messages.SCALED_BELOW_DESIRED,
        drastic=False,
        weight=4.5,
    )


def build_quota_increase(violation: quota.QuotaViolation, milli_units: int) -> Edit:
    amount = quota.format_item_amount(violation.item, milli_units)

    def apply_edit(draft: Draft) -> None:
        ensure_mapping(draft.get_mutable(violation.quota), "spec", "hard")[violation.item] = amount

    summary = messages.RAISE_QUOTA.format(
        resource=violation.item, quota=violation.quota.name, amount=amount
    )
    command = build_kubectl(
        "edit resourcequota", violation.quota.name, namespace=violation.quota.namespace
    )
    return Edit(
        summary,
        Subject("quota", violation.item),
        "cluster",
        apply_edit,
        messages.NAMESPACE_MAY_GROW,
        [command],
    )


def build_replica_reduction(replicas: int) -> Edit:
    """Return an edit that sets `replicas`: a last resort, as the user chose the desired count."""

    def apply_edit(draft: Draft) -> None:
        ensure_mapping(draft.root, "spec")["replicas"] = replicas

    return Edit(
        messages.SET_REPLICAS.format(replicas=pluralize(replicas, "replica")),
        Subject("replicas"),
        "weakens",
        apply_edit,
        messages.FEWER_THAN_DESIRED,
        drastic=True,
        harms=[harms.FEWER_REPLICAS],
    )
