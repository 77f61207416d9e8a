"""The filter and score entry points of DynamicResources."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from podfit.caching import cached_property
from podfit.kube.model.devices import DeviceClass, ResourceSlice
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.pod import Pod
from podfit.kube.requests import compute_pod_requests
from podfit.kube.store.missing_inputs import MissingInput, build_get_command
from podfit.kube.versions.features import Feature
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cache.scores import Scores
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import Filter, FilterResult

if TYPE_CHECKING:
    from podfit.scheduler.plugins.dynamic_resources.claims import PodClaims

_IMPLICIT_RESOURCE_PREFIX = "deviceclass.resource.kubernetes.io/"


def build_pod_claims(pod: Pod, cluster: Cluster) -> "PodClaims | None":
    if not pod.spec.resource_claims:
        return None
    from podfit.scheduler.plugins.dynamic_resources.claims import PodClaims

    return PodClaims(pod, cluster)


class DynamicResources(Filter):
    @cached_property
    def _claims(self) -> "PodClaims | None":
        return build_pod_claims(self.pod, self.cluster)

    def check(self) -> Iterator[FilterResult]:
        if self._claims:
            yield from self._claims.check()
        if next(self.cluster.store.iter_objects(DeviceClass), None):
            yield from self._check_extended_resources()

    def _check_extended_resources(self) -> Iterator[FilterResult]:
        for resource in (name for name, amount in compute_pod_requests(self.pod).items() if amount):
            description = (
                f"a DeviceClass supplies {resource} on the nodes that lack it, "
                "and podfit does not allocate devices for extended resources"
            )
            command = build_get_command("events", self.pod.namespace)
            yield MissingInput(description, command), find_dra_backed_nodes(resource, self.cluster)

    def reserve(self, node: int) -> Iterable[KubeObject]:
        return self._claims.reserve(node) if self._claims else ()

    def run_post_filter(self, reached: NodeSet) -> str:
        return self._claims.run_post_filter(reached) if self._claims else ""


def find_dra_backed_nodes(resource: str, cluster: Cluster) -> NodeSet:
    """Return the nodes that lack the extended `resource` but may provide it by a DeviceClass."""
    if "/" not in resource:
        return 0
    is_enabled = cluster.scheduler.version.has_feature(Feature.EXTENDED_RESOURCES_BY_CLAIM)
    backing = (
        device_class
        for device_class in cluster.store.iter_objects(DeviceClass)
        if (
            device_class.spec.extended_resource_name == resource
            and (is_enabled or device_class.is_stored)
        )
        or (is_enabled and resource == f"{_IMPLICIT_RESOURCE_PREFIX}{device_class.name}")
    )
    if not (device_class := next(backing, None)):
        return 0
    from podfit.scheduler.plugins.dynamic_resources.requests import find_candidate_nodes

    lacking = cluster.get_free_index(resource, if_empty=True).select_below(1) & cluster.nodes.all
    return (
        lacking & find_candidate_nodes(device_class, cluster)
        if cluster.store.is_kind_complete(ResourceSlice)
        else lacking
    )


def score_nodes(pod: Pod, cluster: Cluster, feasible: NodeSet) -> Scores | None:
    is_scored = cluster.scheduler.version.has_feature(Feature.FIRST_AVAILABLE_SCORED)
    claims = build_pod_claims(pod, cluster) if is_scored else None
    return claims.score(feasible) if claims else None
