"""NodeClaim construction for one pod in one NodePool."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product

from msgspec import Struct

from podfit.autoscalers.karpenter import pod_requirements, reasons
from podfit.autoscalers.karpenter.instance_type_filter import InstanceTypeFilter
from podfit.autoscalers.karpenter.pod_requirements import PodRequirements
from podfit.autoscalers.karpenter.reasons import LabelRequirement
from podfit.autoscalers.karpenter.requirements import (
    ANY,
    Requirements,
    ValueSet,
    build_requirements,
    build_value_set,
)
from podfit.autoscalers.karpenter.templates import NodeClaimTemplate
from podfit.autoscalers.karpenter.topology import Topology, TopologyGroup
from podfit.autoscalers.karpenter.volume_topology import compute_volume_topology
from podfit.autoscalers.pool_results import PoolReason
from podfit.kube import requests
from podfit.kube.admission import defaults
from podfit.kube.model.karpenter import NODE_POOL_LABEL
from podfit.kube.model.meta import HOSTNAME_LABEL, ZONE_LABEL, Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import DaemonSet
from podfit.kube.selectors import build_equality_requirements, is_taint_tolerated
from podfit.kube.workloads import controllers, owners
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.pod_info import HostPort, list_host_ports
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.plugins.node_ports import has_port_conflict

_NEW_HOSTNAME = build_value_set("a new node")
_MAX_TIE_COMBINATIONS = 27


class PendingPodContext:
    """An unschedulable pod and the derived data that all pools share."""

    def __init__(self, pod: Pod, cluster: Cluster, templates: list[NodeClaimTemplate]) -> None:
        self.pod, self.cluster = pod, cluster
        self.requests = {**requests.compute_pod_requests(pod), "pods": 1}
        self.volumes = compute_volume_topology(pod, cluster)
        self.ignore_reasons = [*pod_requirements.iter_ignore_reasons(pod), *self.volumes.problems]
        self.topology = Topology(pod, cluster, templates)
        self.daemons = list_daemon_pods(cluster)
        taints = (
            taint
            for template in templates
            if not template.inactive_reason
            for taint in template.taints
        )
        has_soft_taints = any(taint.effect == "PreferNoSchedule" for taint in taints)
        self.relaxations = pod_requirements.build_relaxations(pod, has_soft_taints=has_soft_taints)


class NodeClaimAttempt(Struct, frozen=True):
    pod_requirements: PodRequirements
    can_provision: bool | None
    reasons: list[PoolReason]
    type_filter: InstanceTypeFilter

    @property
    def rank(self) -> tuple[bool, bool, int]:
        """A sort key, which is lower for an attempt that is closer to success."""
        return not self.can_provision, self.can_provision is False, len(self.reasons)


class NodeClaimBuilder:
    """A builder of NodeClaims for one pod from one pool."""

    def __init__(self, template: NodeClaimTemplate, context: PendingPodContext) -> None:
        self.template, self.context = template, context
        self._daemons = [daemon for daemon in context.daemons if daemon.is_compatible(template)]
        self.overhead = sum_daemon_requests(self._daemons)
        self._limits = list(template.iter_limit_usage(context.cluster))
        self._permanent_reasons = list(self._iter_permanent_reasons())

    def _iter_permanent_reasons(self) -> Iterator[PoolReason]:
        """Yield the reasons that no relaxation of the pod removes."""
        yield from self.context.ignore_reasons
        yield from filter(None, [self.template.inactive_reason])
        yield from (
            c for c in self.template.iter_contradictions() if self.template.is_well_known(c.key)
        )
        for port, daemon in product(list_host_ports(self.context.pod), self._daemons):
            if any(has_port_conflict(port, used_port) for used_port in daemon.ports):
                yield reasons.HostPortConflict(port, daemon.name)
        for usage in self._limits:
            if usage.resource == reasons.NODES and usage.remaining <= 0:
                yield reasons.LimitReached(usage, 1)

    def try_requirements(self, relaxation: PodRequirements) -> NodeClaimAttempt:
        """Return the best attempt. Karpenter retries, so one successful tie-break is sufficient."""
        failed = []
        for volumes in self.context.volumes.alternatives:
            for attempt in self._iter_attempts(relaxation, volumes):
                if attempt.can_provision:
                    return attempt
                failed.append(attempt)
        return min(failed, key=lambda attempt: attempt.rank)

    def _iter_attempts(
        self, relaxation: PodRequirements, volumes: Requirements
    ) -> Iterator[NodeClaimAttempt]:
        tolerations, uses = relaxation.pod.spec.tolerations, self.context.volumes.uses
        conflicts: list[PoolReason] = []
        allowed = {**self.template.requirements, HOSTNAME_LABEL: _NEW_HOSTNAME}
        requirements = [
            LabelRequirement(key, values, relaxation.paths[key])
            for key, values in relaxation.requirements.items()
        ]
        for key, values in volumes.items():
            requirements.append(
                LabelRequirement(key, values, ("spec", "volumes", uses[key].volume), uses[key].name)
            )
        accepted = []
        for requirement in requirements:
            if conflict := self._find_conflict(requirement, allowed):
                conflicts.append(conflict)
            else:
                allowed[requirement.key] = allowed.get(requirement.key, ANY) & requirement.values
                accepted.append(requirement)
        taints = self.template.taints
        conflicts += (
            reasons.TaintNotTolerated(taint)
            for taint in taints
            if not is_taint_tolerated(taint, tolerations)
        )
        ties = []
        for group in self.context.topology.get_groups(relaxation):
            if group.key == ZONE_LABEL and not group.counts and self.template.catalog.lacks_zones:
                continue
            domains = allowed.get(group.key, ANY)
            if group.key not in allowed and not self.template.is_well_known(group.key):
                conflicts.append(reasons.NoTopologyKey(group.key, group.path))
            elif not (choices := group.list_domain_choices(domains)):
                conflicts.append(_build_no_domain_reason(group, domains))
            elif group.key != HOSTNAME_LABEL:
                ties.append([LabelRequirement(group.key, choice, group.path) for choice in choices])
        for chosen in islice(product(*ties), _MAX_TIE_COMBINATIONS):
            yield self._filter_instance_types(relaxation, [*accepted, *chosen], conflicts)

    def _find_conflict(
        self, requirement: LabelRequirement, allowed: Requirements
    ) -> PoolReason | None:
        reason_class = reasons.VolumeConflict if requirement.claim else reasons.RequirementConflict
        if requirement.key not in allowed:
            return (
                None
                if self.template.allows(requirement.key, requirement.values)
                else reason_class(requirement, None)
            )
        if (
            requirement.key == HOSTNAME_LABEL
            and self.context.ignore_reasons
            and not requirement.claim
        ):
            return None  # Already reported as the reason to ignore the pod.
        return (
            None
            if allowed[requirement.key].is_compatible(requirement.values)
            else reason_class(requirement, allowed[requirement.key])
        )

    def _filter_instance_types(
        self,
        relaxation: PodRequirements,
        requirements: Sequence[LabelRequirement],
        conflicts: list[PoolReason],
    ) -> NodeClaimAttempt:
        type_filter, requested = InstanceTypeFilter(self.template), self.context.requests
        for requirement in requirements:
            type_filter.add_requirement(requirement)
        type_filter.filter_by_resources(requested, self.overhead)
        type_filter.filter_by_limits(self._limits)
        if not type_filter.reasons:
            type_filter.check_min_values()
        type_reasons = type_filter.list_certain_reasons(requested, self.overhead, self._limits)
        if certain_reasons := [*self._permanent_reasons, *conflicts, *type_reasons]:
            return NodeClaimAttempt(relaxation, False, certain_reasons, type_filter)
        if type_filter.types and not type_filter.reasons:
            return NodeClaimAttempt(
                relaxation, None if self.context.volumes.missing else True, [], type_filter
            )
        fixable = (reasons.LimitReached, reasons.TypesTooSmall)
        return NodeClaimAttempt(
            relaxation,
            None,
            [r for r in type_filter.reasons if isinstance(r, fixable)],
            type_filter,
        )


def _build_no_domain_reason(group: TopologyGroup, allowed: ValueSet) -> PoolReason:
    domains = tuple(sorted(domain for domain in group.counts if domain in allowed))
    return reasons.NoTopologyDomain(
        group.kind, group.key, group.selector, group.counts, domains, group.path
    )


class DaemonPod(Struct, frozen=True):
    name: str
    pod: Pod
    alternatives: list[Requirements]
    requests: requests.Amounts
    ports: list[HostPort]

    @staticmethod
    def from_pod(owner: Ref, pod: Pod) -> "DaemonPod":
        required = pod.spec.affinity.node_affinity.required
        terms = (
            [term.match_expressions for term in required.node_selector_terms] if required else []
        )
        selector = build_equality_requirements(pod.spec.node_selector)
        return DaemonPod(
            f"{owner.namespace}/{owner.name}",
            pod,
            [build_requirements(selector + term) for term in terms or [()]],
            {**requests.compute_pod_requests(pod), "pods": 1},
            list_host_ports(pod),
        )

    def is_compatible(self, template: NodeClaimTemplate) -> bool:
        """Return True if the pod could run on any node of `template`. It then counts on all."""
        hard_taints = (taint for taint in template.taints if taint.effect != "PreferNoSchedule")
        return all(
            is_taint_tolerated(taint, self.pod.spec.tolerations) for taint in hard_taints
        ) and any(
            all(template.allows(*entry) for entry in alternative.items())
            for alternative in self.alternatives
        )


def list_daemon_pods(cluster: Cluster) -> list[DaemonPod]:
    """Return one pod per DaemonSet.

    A running pod is preferred: it has admission's changes, and its DaemonSet may not be in the
    input.
    """
    pods = dict(_iter_running_daemon_pods(cluster))
    for daemon_set in cluster.store.iter_objects(DaemonSet):
        template_pod = defaults.apply_container_defaults(controllers.build_pod(daemon_set, ""), {})
        pods[daemon_set.ref] = pods.get(daemon_set.ref, template_pod).with_spec(
            affinity=template_pod.spec.affinity
        )
    return [DaemonPod.from_pod(owner, pod) for owner, pod in pods.items()]


def _iter_running_daemon_pods(cluster: Cluster) -> Iterator[tuple[Ref, Pod]]:
    """Yield the owner and the pod of each DaemonSet pod on one node of each pool."""
    nodes = cluster.nodes
    for pool_nodes in filter(None, nodes.group_by_label(NODE_POOL_LABEL).values() or [nodes.all]):
        for pod in filter(
            controllers.is_daemon_pod,
            cluster.get_pods_on_node(nodeset.get_first_position(pool_nodes)),
        ):
            if owner := owners.get_direct_owner(pod):
                yield owner, controllers.unpin_from_node(pod)


def sum_daemon_requests(daemon_pods: Iterable[DaemonPod]) -> Counter[str]:
    total = Counter[str]()
    for daemon in daemon_pods:
        total.update(daemon.requests)
    return total
