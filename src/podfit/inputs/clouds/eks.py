"""Builds node groups from EKS managed node groups and Auto Scaling groups.

It follows cloudprovider/aws/aws_manager.go in github.com/kubernetes/autoscaler.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import ClassVar

import msgspec
from msgspec import Struct, field

from podfit.inputs.clouds import ec2, records
from podfit.inputs.clouds.records import CloudTaint, Count, Name, Record
from podfit.kube.ecosystem import platforms
from podfit.kube.model.meta import REGION_LABEL, ZONE_LABEL, Labels, Metadata
from podfit.kube.model.node import NodeStatus, Taint
from podfit.kube.model.pools import CloudLocation, NodeGroup, NodeGroupSpec
from podfit.kube.quantity import Quantities, Quantity

_AUTOSCALER_PREFIX = "k8s.io/cluster-autoscaler/"
_TEMPLATE_PREFIX = f"{_AUTOSCALER_PREFIX}node-template/"
_CLUSTER_TAG = "kubernetes.io/cluster/"
_GROUP_LABEL = "eks.amazonaws.com/nodegroup"
_EKSCTL_LABEL = "alpha.eksctl.io/nodegroup-name"
_EFFECTS = ("NoSchedule", "NoExecute", "PreferNoSchedule")


class ScalingConfig(Struct, frozen=True, rename="camel"):
    min_size: Count
    max_size: Count
    desired_size: Count | None = None


class GroupReference(Struct, frozen=True):
    name: str


class Resources(Struct, frozen=True, rename="camel"):
    auto_scaling_groups: tuple[GroupReference, ...] = ()


class ManagedGroup(Record, frozen=True, rename="camel"):
    command: ClassVar[str] = "aws eks describe-nodegroup"
    identifying_keys: ClassVar[frozenset[str]] = frozenset({"nodegroupName", "scalingConfig"})

    nodegroup_name: Name
    scaling_config: ScalingConfig
    nodegroup_arn: str = ""
    cluster_name: str = ""
    capacity_type: str = "ON_DEMAND"
    ami_type: str = ""
    instance_types: tuple[str, ...] | None = None
    labels: Labels | None = None
    taints: tuple[CloudTaint, ...] | None = None
    tags: Mapping[str, str] | None = None
    resources: Resources = Resources()


class Tag(ec2.AwsStruct, frozen=True):
    key: str
    value: str = ""


class InstanceTypeReference(ec2.AwsStruct, frozen=True):
    instance_type: str = ""


class Overrides(ec2.AwsStruct, frozen=True):
    overrides: tuple[InstanceTypeReference, ...] = ()


class MixedInstances(ec2.AwsStruct, frozen=True):
    launch_template: Overrides = Overrides()


class ScalingGroup(Record, frozen=True, rename="pascal"):
    command: ClassVar[str] = "aws autoscaling describe-auto-scaling-groups"
    identifying_keys: ClassVar[frozenset[str]] = frozenset({"AutoScalingGroupName", "MaxSize"})

    name: Name = field(name="AutoScalingGroupName")
    min_size: Count
    max_size: Count
    arn: str = field(default="", name="AutoScalingGroupARN")
    desired_capacity: Count | None = None
    availability_zones: tuple[str, ...] = ()
    mixed_instances_policy: MixedInstances = MixedInstances()
    instances: tuple[InstanceTypeReference, ...] = ()
    tags: tuple[Tag, ...] = ()

    def get_tags(self, prefix: str = "") -> dict[str, str]:
        return _select_by_prefix(prefix, {tag.key: tag.value for tag in self.tags})

    @property
    def instance_type(self) -> str:
        """The first instance type, as in cluster-autoscaler.

        A launch template's type is not listed.
        """
        references = (*self.mixed_instances_policy.launch_template.overrides, *self.instances)
        return next(
            (reference.instance_type for reference in references if reference.instance_type), ""
        )

    @property
    def discovery_tags(self) -> list[str]:
        """The tags of cluster-autoscaler's auto-discovery: `enabled` and the cluster name."""
        return [key for key in self.get_tags(_AUTOSCALER_PREFIX) if "/" not in key]

    @property
    def cluster(self) -> str:
        names = (self.get_tags("eks:").get("cluster-name"), *self.get_tags(_CLUSTER_TAG))
        return next(
            (name for name in (*names, *self.discovery_tags) if name and name != "enabled"), ""
        )


def iter_node_groups(cloud_records: Sequence[Record]) -> Iterator[NodeGroup]:
    catalog = ec2.build_catalog(cloud_records)
    scaling_groups = {
        group.name: group for group in records.filter_by_type(ScalingGroup, cloud_records)
    }
    for managed in records.filter_by_type(ManagedGroup, cloud_records):
        backing_groups = [
            scaling_groups.pop(ref.name, None) for ref in managed.resources.auto_scaling_groups
        ]
        yield _build_node_group(managed, next(filter(None, backing_groups), None), catalog)
    for group in scaling_groups.values():
        if group.cluster or group.get_tags(_AUTOSCALER_PREFIX):  # An account has other groups too.
            yield _build_node_group(None, group, catalog)


def _build_node_group(
    managed: ManagedGroup | None,
    scaling: ScalingGroup | None,
    catalog: Mapping[str, ec2.InstanceTypeInfo],
) -> NodeGroup:
    """Build a node group from `managed`, `scaling`, or both."""
    labels = {records.OS: "linux"}
    taints: list[Taint] = []
    resources: dict[str, Quantity] = {}
    if scaling:
        labels |= _build_scaling_group_labels(scaling)
        taints += _parse_taint_tags(scaling.get_tags(f"{_TEMPLATE_PREFIX}taint/"))
        resources |= _parse_resource_tags(scaling.get_tags())
        name, arn, cluster = labels.get(_GROUP_LABEL, scaling.name), scaling.arn, scaling.cluster
        sizes = ScalingConfig(scaling.min_size, scaling.max_size, scaling.desired_capacity)
        scaling_group_names: tuple[str, ...] = (scaling.name,)
    if managed:
        labels |= _build_managed_group_labels(managed)
        taints += [taint.to_taint() for taint in managed.taints or ()]
        resources |= _parse_resource_tags(managed.tags or {})
        name, arn, cluster = managed.nodegroup_name, managed.nodegroup_arn, managed.cluster_name
        sizes = managed.scaling_config
        scaling_group_names = tuple(group.name for group in managed.resources.auto_scaling_groups)
    region = "".join(arn.split(":")[3:4])
    info = catalog.get(labels.get(records.INSTANCE_TYPE, ""))
    labels = (
        records.build_labels("", {REGION_LABEL: region, records.ARCH: info and info.arch}) | labels
    )
    is_managed = _GROUP_LABEL in labels
    spec = NodeGroupSpec(
        min_size=sizes.min_size,
        max_size=sizes.max_size,
        size=sizes.desired_size,
        node_selector=_build_node_selector(labels, scaling),
        template=records.build_node_template(
            labels, taints, _build_status(info, resources, managed=is_managed)
        ),
        autoscaled=not scaling or bool(scaling.discovery_tags),
        estimated=bool(info),
        cloud=CloudLocation(
            "EKS" if is_managed else "EC2", cluster, region, scaling_groups=scaling_group_names
        ),
    )
    return NodeGroup(api_version=NodeGroup.group_version, metadata=Metadata(name), spec=spec)


def _select_by_prefix(prefix: str, tags: Mapping[str, str]) -> dict[str, str]:
    return {key.removeprefix(prefix): tags[key] for key in tags if key.startswith(prefix)}


def _build_scaling_group_labels(group: ScalingGroup) -> dict[str, str]:
    # For a multi-zone group, cluster-autoscaler's template uses the first zone.
    zone = next(iter(group.availability_zones), None)
    labels = {
        records.INSTANCE_TYPE: group.instance_type,
        ZONE_LABEL: zone,
        "topology.ebs.csi.aws.com/zone": zone,
        _GROUP_LABEL: group.get_tags("eks:").get("nodegroup-name"),
    }
    return records.build_labels("", labels) | group.get_tags(f"{_TEMPLATE_PREFIX}label/")


def _build_managed_group_labels(group: ManagedGroup) -> dict[str, str]:
    image = group.ami_type
    labels = {
        records.INSTANCE_TYPE: next(iter(group.instance_types or ()), None),
        records.OS: "windows" if image.startswith("WINDOWS") else None,
        records.ARCH: "arm64" if "ARM_64" in image else "amd64" if "x86_64" in image else None,
        _GROUP_LABEL: group.nodegroup_name,
        "eks.amazonaws.com/capacityType": group.capacity_type,
    }
    return {**records.build_labels("", labels), **(group.labels or {})}


def _parse_taint_tags(tags: Mapping[str, str]) -> Iterator[Taint]:
    """Yield the taints in `tags`. cluster-autoscaler skips a tag that is not `value:Effect`."""
    for key, text in tags.items():
        value, _, effect = text.partition(":")
        if effect in _EFFECTS:
            yield Taint(key, value, effect)


def _parse_resource_tags(tags: Mapping[str, str]) -> dict[str, Quantity]:
    """Return the resources in `tags`. cluster-autoscaler skips a tag that is not a quantity."""
    resources = {}
    for name, text in _select_by_prefix(f"{_TEMPLATE_PREFIX}resources/", tags).items():
        with suppress(msgspec.ValidationError):
            resources[name] = msgspec.convert(text, Quantity)
    return resources


def _build_status(
    info: ec2.InstanceTypeInfo | None, tagged_resources: Quantities, *, managed: bool
) -> NodeStatus:
    """Build the template's status from cpu, memory, pods, NVIDIA GPUs and `tagged_resources`."""
    if not info:
        return NodeStatus(capacity=tagged_resources)
    max_pods = info.network_info.max_pods
    if managed:
        max_pods = min(max_pods, 110 if info.v_cpu_info.count < 30 else 250)
    full_status = ec2.compute_resources(info, max_pods, disk=0).status
    template_resources = ("cpu", "memory", "pods", records.NVIDIA_GPU)
    allocatable, capacity = (
        {
            **{name: amounts[name] for name in template_resources if name in amounts},
            **tagged_resources,
        }
        for amounts in (full_status.allocatable, full_status.capacity)
    )
    return NodeStatus(allocatable, capacity)


def _build_node_selector(labels: Labels, scaling: ScalingGroup | None) -> Labels:
    """Return labels that select the group's nodes.

    No label names a node's Auto Scaling group, so they may have to come from its tags.
    """
    tags = scaling.get_tags() if scaling else {}
    if _GROUP_LABEL not in labels and _EKSCTL_LABEL in tags:
        return {_EKSCTL_LABEL: tags[_EKSCTL_LABEL]}
    if _GROUP_LABEL in labels or not scaling:
        return {_GROUP_LABEL: labels[_GROUP_LABEL]}
    selector = scaling.get_tags(f"{_TEMPLATE_PREFIX}label/")
    if pool := platforms.find_pool_label(selector):
        selector = dict([pool])
    if selector and len(scaling.availability_zones) == 1:
        selector[ZONE_LABEL] = scaling.availability_zones[0]
    return records.build_node_template(selector, (), NodeStatus()).metadata.labels
