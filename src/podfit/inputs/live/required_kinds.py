"""Selects the kinds that `explain` reads besides nodes and pods, and their field selectors.

A fix can evict, and so recreate, a pod in any namespace. A kind is therefore skipped only if no pod
at all can refer to it, and a kind that is new to the model is read by default.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress
from http import HTTPStatus

import msgspec

from podfit.inputs.live.server import ApiServer
from podfit.kube.model import KINDS, LIVE_KINDS
from podfit.kube.model.cluster_autoscaler import STATUS_NAME, ConfigMap, MachineDeployment
from podfit.kube.model.devices import DeviceObject
from podfit.kube.model.event import FAILED_SCHEDULING, NOMINATED, Event
from podfit.kube.model.karpenter import NodeClaim, NodePool
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.pod import Pod, PodSpec
from podfit.kube.model.storage import PersistentVolume, PersistentVolumeClaim, StorageObject
from podfit.kube.model.webhooks import ValidatingWebhookConfiguration
from podfit.kube.model.workload import CronJob, DaemonSet, Deployment, Job, ReplicaSet, Workload

_OWNER_CHAINS: tuple[set[type[KubeObject]], ...] = ({Deployment, ReplicaSet}, {CronJob, Job})
AUTOSCALER_CUSTOM_KINDS = (NodePool, NodeClaim, MachineDeployment)
"""A cluster has these only if their CRDs are installed."""
AUTOSCALER_KINDS: tuple[type[KubeObject], ...] = (*AUTOSCALER_CUSTOM_KINDS, ConfigMap)


def list_required_kinds(
    targets: Collection[KubeObject], cluster_objects: Collection[KubeObject]
) -> list[type[KubeObject]]:
    """Return the kinds on which the answers and the fixes for `targets` can depend."""
    objects = [obj for obj in (*targets, *cluster_objects) if isinstance(obj, Pod | Workload)]
    # Replicas share one spec.
    specs = {id(spec): spec for spec in map(_get_pod_spec, objects)}.values()
    uses_devices = any(map(_uses_devices, specs))
    uses_storage = any(map(_uses_storage, specs)) or any(
        isinstance(obj, Workload) and obj.workload_spec.volume_claim_templates for obj in objects
    )
    workload_kinds = _list_workload_kinds(objects)
    # A DaemonSet advertises a device, and also runs on a node that an autoscaler adds.
    if uses_devices or any(isinstance(obj, AUTOSCALER_KINDS) for obj in cluster_objects):
        workload_kinds.add(DaemonSet)

    def is_required(kind: type[KubeObject]) -> bool:
        if kind is ValidatingWebhookConfiguration:  # Only a drain depends on it.
            return False
        if issubclass(kind, Workload):
            return kind in workload_kinds
        if issubclass(kind, StorageObject | PersistentVolume | PersistentVolumeClaim):
            return uses_storage
        return uses_devices or not issubclass(kind, DeviceObject)

    return list(filter(is_required, LIVE_KINDS))


def _get_pod_spec(obj: Pod | Workload) -> PodSpec:
    return obj.spec if isinstance(obj, Pod) else obj.workload_spec.template.spec


def _list_workload_kinds(objects: Iterable[KubeObject]) -> set[type[KubeObject]]:
    """Return the kinds of `objects`, and those in their chains of controllers."""
    kinds: set[type[KubeObject]] = set()
    for obj in objects:
        controller = obj.metadata.controller
        kinds.update((type(obj), KINDS.get(controller.kind, Pod) if controller else Pod))
    return kinds.union(*(chain for chain in _OWNER_CHAINS if chain & kinds))


def _uses_storage(spec: PodSpec) -> bool:
    return any(v.persistent_volume_claim or v.ephemeral or v.get_disk() for v in spec.volumes)


def _uses_devices(spec: PodSpec) -> bool:
    return bool(spec.resource_claims) or any(
        "/" in name
        for _, container in spec.iter_containers()
        for name in (*container.resources.requests, *container.resources.limits)
    )


class _Version(msgspec.Struct, rename="camel"):
    group_version: str


class _Group(msgspec.Struct, rename="camel"):
    preferred_version: _Version


def fetch_served_version(server: ApiServer, kind: type[KubeObject]) -> str | None:
    """Return the preferred version of the API group of `kind`, or None if it is not served.

    A list request would fail on RBAC first, while every user may read discovery.
    """
    response = server.get(f"/apis/{kind.group_version.partition('/')[0]}", {})
    if response.status == HTTPStatus.NOT_FOUND:
        return None
    with suppress(msgspec.DecodeError, UnicodeDecodeError):
        return msgspec.json.decode(response.body, type=_Group).preferred_version.group_version
    return kind.group_version


def build_field_selectors(kind: type[KubeObject], *, with_karpenter: bool) -> list[str]:
    """Return one selector for each list request, as a field selector has no "or"."""
    if kind is ConfigMap:  # With this selector, a role can allow that name alone.
        return [f"metadata.name={STATUS_NAME}"]
    if kind is not Event:
        return [""]
    karpenter_selectors = [
        f"reason={NOMINATED}",
        f"involvedObject.apiVersion={NodePool.group_version},type=Warning",
    ]
    return [
        *(karpenter_selectors if with_karpenter else ()),
        "source=cluster-autoscaler",
        f"reason={FAILED_SCHEDULING}",
    ]


def list_event_namespaces(objects: Iterable[KubeObject]) -> set[str]:
    """Return the namespaces of the events about the autoscalers' own `objects`."""
    # Events about an object that has no namespace go to default.
    return {obj.namespace or "default" for obj in objects if isinstance(obj, AUTOSCALER_KINDS)}
