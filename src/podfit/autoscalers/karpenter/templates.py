"""NodeClaim templates: what a NodePool allows before any pod's requirements are added."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from podfit.autoscalers.karpenter import labels, reasons
from podfit.autoscalers.karpenter.instance_types import InstanceTypeCatalog, get_catalog
from podfit.autoscalers.karpenter.requirements import (
    ANY,
    NONE,
    ValueSet,
    build_requirements,
    merge_requirements,
)
from podfit.autoscalers.pool_results import PoolReason
from podfit.kube.model.karpenter import NODE_POOL_LABEL, NodeClaim, NodePool
from podfit.kube.model.meta import FieldPath
from podfit.kube.model.node import Node
from podfit.kube.quantity import parse_milli_units, to_scheduler_units
from podfit.kube.selectors import build_equality_requirements
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cluster import Cluster


class NodeClaimTemplate:
    def __init__(self, pool: NodePool, catalog: InstanceTypeCatalog) -> None:
        self.pool, self.catalog, self.provider = pool, catalog, labels.get_provider(pool)
        template = pool.spec.template
        self.taints, declared = template.spec.taints, template.spec.requirements
        self.declared_requirements = build_requirements(
            (*declared, *build_equality_requirements(template.metadata.labels))
        )
        implicit_labels = {NODE_POOL_LABEL: pool.name, **self.provider.labels}
        if (node_class := template.spec.node_class_ref).kind:
            implicit_labels[f"{node_class.group}/{node_class.kind.lower()}"] = node_class.name
        capacity_types = self.declared_requirements.get(labels.CAPACITY_TYPE, ANY)
        priorities = [
            priority
            for capacity_type, priority in labels.AKS_PRIORITY_VALUES.items()
            if capacity_type in capacity_types
        ]
        if len(priorities) == 1:
            implicit_labels |= dict.fromkeys(
                filter(self.provider.is_well_known, labels.AKS_PRIORITY_LABELS), priorities[0]
            )
        self.requirements = merge_requirements(
            self.declared_requirements,
            build_requirements(build_equality_requirements(implicit_labels)),
        )
        ordered = sorted(declared, key=lambda requirement: requirement.min_values or 0)
        self.min_values = {
            labels.normalize_key(r.key): r.min_values for r in ordered if r.min_values
        }

    def is_well_known(self, key: str) -> bool:
        """Return True if label `key` is well known, so that a pod may require it of any pool."""
        is_type_label = key in self.catalog.label_keys and not key.startswith(labels.TYPE_PREFIXES)
        return is_type_label or self.provider.is_well_known(key)

    def allows(self, key: str, values: ValueSet) -> bool:
        if key in self.requirements:
            return self.requirements[key].is_compatible(values)
        return values.allows_absence or self.is_well_known(key)

    def get_requirement_path(self, key: str) -> FieldPath:
        declared = enumerate(self.pool.spec.template.spec.requirements)
        indexes = [i for i, requirement in declared if labels.normalize_key(requirement.key) == key]
        return (*reasons.REQUIREMENTS_PATH, *indexes[:1])

    @cached_property
    def inactive_reason(self) -> PoolReason | None:
        """The reason why Karpenter skips the pool, or None. A pool without a status is ready."""
        pool = self.pool
        if pool.spec.replicas is not None:
            return reasons.StaticPool(pool.spec.replicas)
        if pool.metadata.deletion_timestamp:
            return reasons.BeingDeleted()
        if (ready := pool.status.get_condition("Ready")) and ready.status != "True":
            failed = (c for c in pool.status.conditions if c.status == "False" and c is not ready)
            cause = next(failed, ready)
            return reasons.NotReady(cause.message or cause.reason)
        return None

    def iter_contradictions(self) -> Iterator[reasons.ContradictoryRequirements]:
        declared = self.pool.spec.template.spec.requirements
        for key, values in self.requirements.items():
            if values == NONE:
                key_requirements = [r for r in declared if labels.normalize_key(r.key) == key]
                has_label = key in self.pool.spec.template.metadata.labels
                if has_label or not all(
                    ValueSet.from_requirement(requirement).allows_absence
                    for requirement in key_requirements
                ):
                    yield reasons.ContradictoryRequirements(key, self.get_requirement_path(key))

    def iter_limit_usage(self, cluster: Cluster) -> Iterator[reasons.LimitUsage]:
        """Yield the usage of each limit, including in-flight nodes and excluding terminating
        ones.
        """
        if not self.pool.spec.limits:
            return
        nodes, name = cluster.nodes, self.pool.name
        pool_nodes = nodes.group_by_label(NODE_POOL_LABEL).get(name, 0) & ~nodes.filter_nodes(
            _is_terminating
        )
        in_flight_claims = [
            claim
            for claim in cluster.store.iter_objects(NodeClaim)
            if claim.labels.get(NODE_POOL_LABEL) == name
            and not (claim.status.node_name or claim.metadata.deletion_timestamp)
        ]
        for resource, limit in self.pool.spec.limits.items():
            used = sum(nodeset.select_values(pool_nodes, nodes.get_column(_get_capacity, resource)))
            used += sum(_get_capacity(claim, resource) for claim in in_flight_claims)
            yield reasons.LimitUsage(
                resource, used, to_scheduler_units(resource, parse_milli_units(limit))
            )


def list_templates(cluster: Cluster) -> list[NodeClaimTemplate]:
    """Return the templates in Karpenter's order: descending by weight, and then by name."""
    catalog = get_catalog(cluster)
    pools = sorted(cluster.store.iter_objects(NodePool), key=lambda p: (p.spec.weight, p.name))
    cache = _get_template_cache(catalog)
    for pool in pools:
        if pool.name not in cache or cache[pool.name].pool is not pool:
            cache[pool.name] = NodeClaimTemplate(pool, catalog)
    return [cache[pool.name] for pool in reversed(pools)]


@lru_cache(maxsize=2)
def _get_template_cache(_: InstanceTypeCatalog) -> dict[str, NodeClaimTemplate]:
    """Return a catalog's cache. Every candidate fix needs templates, and few change a pool."""
    return {}


def _is_terminating(node: Node) -> bool:
    return bool(node.metadata.deletion_timestamp)


def _get_capacity(machine: Node | NodeClaim, resource: str) -> int:
    status = machine.status
    amount = status.capacity.get(resource) or status.allocatable.get(resource, 0)
    return (
        1 if resource == reasons.NODES else to_scheduler_units(resource, parse_milli_units(amount))
    )
