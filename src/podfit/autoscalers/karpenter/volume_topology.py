"""The topology requirements that a pod's volumes impose on a new node."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from podfit.autoscalers.karpenter import reasons
from podfit.autoscalers.karpenter.requirements import (
    Requirements,
    are_compatible,
    build_requirements,
    merge_requirements,
)
from podfit.kube.model.pod import Pod
from podfit.kube.store.missing_inputs import MissingInput
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import Reason
from podfit.scheduler.plugins import claims

_MAX_ALTERNATIVES = 64


class VolumeTopology(Struct):
    alternatives: list[Requirements]
    """Requirement sets, of which a new node must satisfy one."""
    uses: dict[str, claims.ClaimVolume]
    """For each label, a volume that requires it."""
    problems: list[reasons.UnusableClaim]
    missing: list[MissingInput]


def compute_volume_topology(pod: Pod, cluster: Cluster) -> VolumeTopology:
    topology = VolumeTopology([{}], {}, [], [])
    for use in claims.iter_claim_volumes(pod, cluster):
        if isinstance(problem := _find_claim_problem(use, pod, cluster), MissingInput):
            topology.missing.append(problem)
        elif problem:
            topology.problems.append(
                reasons.UnusableClaim(problem, ("spec", "volumes", use.volume))
            )
        elif alternatives := list(filter(None, _iter_alternatives(use, cluster))):
            pairs = [(left, right) for left in topology.alternatives for right in alternatives]
            pairs = [pair for pair in pairs if are_compatible(*pair)] or pairs
            topology.alternatives = [
                merge_requirements(*pair) for pair in islice(pairs, _MAX_ALTERNATIVES)
            ]
            topology.uses |= {key: use for alternative in alternatives for key in alternative}
    return topology


def _find_claim_problem(
    use: claims.ClaimVolume, pod: Pod, cluster: Cluster
) -> str | MissingInput | None:
    problem: Reason | MissingInput | None = None
    if not (claim := use.claim):
        problem = claims.report_missing_claim(use, pod, cluster)[0]
    elif claim.metadata.deletion_timestamp:
        return f'claim "{use.name}" is being deleted'
    elif claim.status.phase == "Lost":
        return f'claim "{use.name}" has lost its volume'
    elif name := claim.spec.volume_name:
        if not (volume := claims.get_bound_volume(claim, cluster)):
            problem = claims.report_missing_volume(use, name, cluster, in_pre_filter=True)[0]
        elif volume.metadata.deletion_timestamp:
            return f'volume "{name}" is being deleted'
        elif claim.metadata.annotations.bind_completed is None:
            problem = claims.report_unbound_claim(use, claim, cluster)[0]
    elif not claims.is_binding_delayed(claim, cluster):
        problem = claims.report_unbound_claim(use, claim, cluster)[0]
    return problem.message if isinstance(problem, Reason) else problem


def _iter_alternatives(use: claims.ClaimVolume, cluster: Cluster) -> Iterator[Requirements]:
    """Yield the requirement sets of a claim.

    Karpenter ignores a local volume's hostname. It is kept here, as no new node can run that pod.
    """
    assert use.claim
    if volume := claims.get_bound_volume(use.claim, cluster):
        required = volume.spec.node_affinity.required
        for term in required.node_selector_terms if required else ():
            yield build_requirements(term.match_expressions)
    elif storage_class := claims.get_storage_class(use.claim, cluster):
        for allowed in storage_class.allowed_topologies:
            expressions = allowed.match_label_expressions
            yield build_requirements(
                replace(expression, operator="In") for expression in expressions
            )
