"""Rules on volumes."""

from collections.abc import Iterator

from podfit.analysis.lint import constraints
from podfit.analysis.lint.rule import Problem, rule
from podfit.analysis.lint.target import LintTarget
from podfit.kube.model.meta import HOSTNAME_LABEL
from podfit.kube.model.storage import PersistentVolumeClaim
from podfit.kube.model.workload import WorkloadSpec
from podfit.kube.workloads.owners import TEMPLATE_HASH_LABEL
from podfit.messages import lint as messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.plugins import claims, node_affinity


def _is_zero(amount: int | str | None) -> bool:
    return amount in (0, "0", "0%")


def _should_keep_old_pod(body: WorkloadSpec) -> bool:
    """Whether a rolling update keeps an old pod until a new one is ready."""
    update = body.strategy.rolling_update
    if body.strategy.type == "Recreate" or body.replicas < 1:
        return False
    if update.max_unavailable == "100%":
        return False
    if body.replicas == 1 and _is_zero(update.max_surge):
        return False
    return not (isinstance(update.max_unavailable, int) and update.max_unavailable >= body.replicas)


def _is_pinned_to_one_node(target: LintTarget) -> bool:
    pod = target.pod
    terms = constraints.get_required_terms(pod.spec)
    return (
        HOSTNAME_LABEL in pod.spec.node_selector
        or bool(target.workload and target.workload.workload_spec.template.spec.node_name)
        or (len(terms) == 1 and len(node_affinity.collect_node_names(terms) or ()) == 1)
        or (target.has_all_nodes and nodeset.count_nodes(target.eligible_nodes) == 1)
        or any(
            (requirement.key, requirement.operator, len(requirement.values))
            == (HOSTNAME_LABEL, "In", 1)
            for term in terms
            for requirement in term.match_expressions
            if len(terms) == 1
        )
        or any(
            (entry.kind, entry.required, entry.term.topology_key)
            == ("affinity", True, HOSTNAME_LABEL)
            for entry in constraints.iter_pod_affinity_terms(pod)
        )
    )


def _can_attach_to_other_nodes(claim: PersistentVolumeClaim, target: LintTarget) -> bool:
    """Return True if the input suggests that `claim` is a disk that several nodes can attach."""
    if not (volume := claims.get_bound_volume(claim, target.cluster)):
        storage_class = claims.get_storage_class(claim, target.cluster)
        return "local" not in (
            storage_class.provisioner if storage_class else claim.class_name or ""
        )
    if not (volume.spec.csi or volume.spec.get_disk()):
        return False
    required = volume.spec.node_affinity.required
    if not required or not target.has_all_nodes:
        return True
    return (
        nodeset.count_nodes(
            node_affinity.match_any_term(required.node_selector_terms, target.nodes)
        )
        > 1
    )


def _uses_rolling_update(target: LintTarget, claim_name: str) -> bool:
    if target.workload:
        return _should_keep_old_pod(target.workload.workload_spec)
    # The Deployment is unknown, so look for a pod of another revision that uses the claim.
    pod = target.pod
    revision = pod.labels.get(TEMPLATE_HASH_LABEL)
    return any(
        other_pod.labels.get(TEMPLATE_HASH_LABEL, revision) != revision
        and not other_pod.is_terminating
        for other_pod in target.cluster.pods.by_storage.get((pod.namespace, claim_name), ())
    )


@rule("rolling-update-single-attach", "warning", "A rolling update over a ReadWriteOnce claim")
def rolling_update_single_attach(target: LintTarget) -> Iterator[Problem]:
    """A Deployment starts the new pod before it stops the old one, and the scheduler does not check
    `ReadWriteOnce`. On another node the new pod waits for the disk (Multi-Attach error) while the
    old pod waits for it to be ready. With `ReadWriteOncePod` the new pod is Pending instead.

    The claim must be in the files or the cluster. Pods and volumes that are tied to one node are
    left alone.
    """
    if target.kind != "Deployment":
        return
    for use in claims.iter_claim_volumes(target.pod, target.cluster):
        if not use.claim or use.ephemeral or not _uses_rolling_update(target, use.name):
            continue
        access_modes = set(use.claim.spec.access_modes)
        if access_modes == {"ReadWriteOncePod"}:
            consequence = messages.NEW_POD_PENDING
        elif (
            access_modes == {"ReadWriteOnce"}
            and _can_attach_to_other_nodes(use.claim, target)
            and not _is_pinned_to_one_node(target)
        ):
            consequence = messages.MULTI_ATTACH_ERROR
        else:
            continue
        help_text = messages.USE_RECREATE
        if (target.replicas or 1) > 1:
            help_text = messages.USE_STATEFUL_SET
        yield Problem(
            ("spec", "volumes", use.volume, "persistentVolumeClaim", "claimName"),
            messages.CLAIM_HELD_BY_OLD_POD.format(
                claim=use.name, access_mode=access_modes.pop(), consequence=consequence
            ),
            help_text,
        )


RULES = (rolling_update_single_attach,)
