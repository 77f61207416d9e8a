"""Edits of a node group or a pod that let cluster-autoscaler scale up the group."""

import dataclasses
from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from podfit.autoscalers import node_sources
from podfit.autoscalers.cluster_autoscaler.groups import ScalingGroup, list_node_groups
from podfit.autoscalers.cluster_autoscaler.missing_inputs import build_cloud_command
from podfit.autoscalers.cluster_autoscaler.reasons import FilterRejected, MaxSizeReached
from podfit.autoscalers.cluster_autoscaler.scale_up import evaluate_fit
from podfit.autoscalers.cluster_autoscaler.templates import list_templates
from podfit.autoscalers.pool_results import PoolEvaluation, PoolReason
from podfit.diagnosis.pod_query import PodQuery
from podfit.fixes.edit import Candidate, Draft, Edit, Subject, ensure_mapping
from podfit.fixes.edits.new_nodes import to_api_manifest
from podfit.fixes.edits.registry import propose_edits
from podfit.formatting import pluralize
from podfit.kube import quantity, requests
from podfit.kube.commands import Command, build_kubectl
from podfit.kube.ecosystem import platforms
from podfit.kube.model.cluster_autoscaler import CAPACITY_ANNOTATION_PREFIX, MAX_SIZE_ANNOTATION
from podfit.kube.model.meta import Metadata, Ref
from podfit.kube.model.pools import NodeGroup
from podfit.messages import edits as messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.filtering import FilterRun
from podfit.scheduler.plugins.node_affinity import SelectorUnmet
from podfit.scheduler.plugins.node_resources import InsufficientResource

_EPHEMERAL_STORAGE = "ephemeral-storage"


def propose_max_size_edits(
    reason: MaxSizeReached, pool: PoolEvaluation, query: PodQuery
) -> Iterator[Edit]:
    group = reason.group
    extra_nodes = -(-query.pending_replicas // _count_replicas_per_node(group, query))
    max_size = (
        group.size
        + group.other_zone_node_count
        + -(-extra_nodes // _count_eligible_zones(group, query))
    )

    def raise_maximum(draft: Draft, /) -> None:
        if group.ref:
            ensure_mapping(draft.get_mutable(group.ref), "spec")["maxSize"] = (
                max_size * group.zone_count
            )
        else:  # The group is known only from the status, which a NodeGroup overrides.
            spec = replace(group.spec, max_size=max_size)
            node_group = NodeGroup(metadata=Metadata(group.name), spec=spec)
            draft.create(node_group.ref, to_api_manifest(node_group))

    apply, commands = raise_maximum, _build_resize_commands(group, max_size)
    if machines := group.cluster_api_ref:
        apply, commands = _build_annotation_change(machines, {MAX_SIZE_ANNOTATION: str(max_size)})
    summary = (
        messages.RAISE_ZONAL_GROUP_SIZE
        if group.spec.cloud.sizes_per_zone
        else messages.RAISE_GROUP_SIZE
    )
    old_max_size = (group.max_size or 0) + group.other_zone_node_count
    yield Edit(
        summary.format(group=group.name, old=old_max_size, new=max_size),
        Subject("group-size", group.name),
        "cluster",
        apply,
        messages.COSTS_MACHINES.format(machines=pluralize(extra_nodes, "more machine")),
        commands,
    )


def _count_eligible_zones(group: ScalingGroup, query: PodQuery) -> int:
    """Return the number of zones that share the new nodes, or 1 if sizes are not per zone."""
    if not group.spec.cloud.sizes_per_zone:
        return 1
    zones = (other for other in list_node_groups(query.cluster.store) if other.name == group.name)
    return sum(not evaluate_fit(zone, query.pod, query.cluster).reasons for zone in zones) or 1


def _count_replicas_per_node(group: ScalingGroup, query: PodQuery) -> int:
    if query.pending_replicas == 1:
        return 1
    pod, cluster = query.pod, query.cluster
    name = node_sources.get_unused_name(cluster)
    first_replica = pod.with_metadata(name=f"{pod.name}-first").with_spec(node_name=name)
    cluster = cluster.fork(
        [*list_templates(group, cluster)[0].build_objects(name, cluster), first_replica]
    )
    node = cluster.nodes.position[name]
    if not nodeset.contains(FilterRun(pod, cluster).feasible, node):
        return 1
    requested = {"pods": 1, **requests.compute_pod_requests(pod)}
    return 1 + min(
        cluster.get_free_amounts(resource)[node] // n for resource, n in requested.items() if n > 0
    )


def propose_rejection_edits(
    refused: FilterRejected, pool: PoolEvaluation, query: PodQuery
) -> Iterator[Edit]:
    """Yield template tags, and the pod edits for an existing node. Node edits are excluded."""
    yield from _propose_tag_edits(refused, pool)
    template_query = dataclasses.replace(query, cluster=refused.cluster)
    edits = propose_edits(
        refused.reason, Candidate(template_query, refused.node_index, is_new=True)
    )
    yield from (edit for edit in edits if edit.risk in ("safe", "weakens"))


def _propose_tag_edits(refused: FilterRejected, pool: PoolEvaluation) -> Iterator[Edit]:
    """Yield plausible tags only, since a tag describes a new node and does not change it."""
    reason, template, group = refused.reason, refused.template, refused.template.group
    if template.is_copy or not (group.ref and _supports_template_tags(group)):
        return
    if isinstance(reason, SelectorUnmet):
        is_absent = reason.key not in template.node.labels and not platforms.is_managed_label(
            reason.key
        )
        if is_absent and reason.value and reason.value in group.name:
            yield _build_label_tag_edit(group, group.ref, reason.key, reason.value)
    elif isinstance(reason, InsufficientResource):
        resource = reason.resource
        is_absent = not refused.cluster.nodes.get_allocatable(resource)[refused.node_index]
        # The cloud provider reports GPUs, and Cluster API can annotate only ephemeral storage.
        needs_tag = resource == _EPHEMERAL_STORAGE or not (
            resource.endswith("/gpu") or group.cluster_api_ref
        )
        if is_absent and needs_tag:
            amount = (
                reason.requested - refused.cluster.get_free_amounts(resource)[refused.node_index]
            )
            yield _build_resource_tag_edit(
                group, group.ref, resource, quantity.format_quantity(resource, amount)
            )


def _build_label_tag_edit(group: ScalingGroup, ref: Ref, key: str, value: str) -> Edit:
    def set_label(draft: Draft, /) -> None:
        ensure_mapping(draft.get_mutable(ref), "spec", "template", "metadata", "labels")[key] = (
            value
        )

    apply, commands = set_label, _build_tag_commands(group, f"label/{key}", value)
    if group.cluster_api_ref:
        labels = {**group.spec.template.metadata.labels, key: value}
        annotation_value = ",".join(map("=".join, labels.items()))
        apply, commands = _build_annotation_change(
            ref, {f"{CAPACITY_ANNOTATION_PREFIX}/labels": annotation_value}
        )
    return Edit(
        messages.TAG_TEMPLATE_LABEL.format(group=group.name, key=key, value=value),
        Subject("template-label", key),
        "cluster",
        apply,
        messages.TAG_SETS_NO_LABEL,
        commands,
    )


def _build_resource_tag_edit(group: ScalingGroup, ref: Ref, resource: str, amount: str) -> Edit:
    def set_resource(draft: Draft, /) -> None:
        status = ensure_mapping(draft.get_mutable(ref), "spec", "template", "status")
        for amounts in ("capacity", "allocatable") if status.get("allocatable") else ("capacity",):
            ensure_mapping(status, amounts)[resource] = amount

    apply, commands = set_resource, _build_tag_commands(group, f"resources/{resource}", amount)
    if group.cluster_api_ref:
        apply, commands = _build_annotation_change(
            ref, {f"{CAPACITY_ANNOTATION_PREFIX}/ephemeral-disk": amount}
        )
    return Edit(
        messages.TAG_TEMPLATE_RESOURCE.format(group=group.name, amount=amount, resource=resource),
        Subject("template-resource", resource),
        "cluster",
        apply,
        messages.TAG_SETS_NO_RESOURCE,
        commands,
    )


def _build_annotation_change(
    machines: Ref, annotations: dict[str, str]
) -> tuple[Callable[[Draft], None], list[Command]]:
    def annotate(draft: Draft, /) -> None:
        ensure_mapping(draft.get_mutable(machines), "metadata", "annotations").update(annotations)

    return annotate, _build_annotate_commands(machines, annotations)


GENERATORS: dict[type[PoolReason], Callable[[Any, PoolEvaluation, PodQuery], Iterator[Edit]]] = {
    MaxSizeReached: propose_max_size_edits,
    FilterRejected: propose_rejection_edits,
}


_RESIZE_COMMANDS = {
    "EKS": "aws eks update-nodegroup-config --cluster-name {cluster} --nodegroup-name {pool} "
    "--scaling-config maxSize={most}",
    "EC2": "aws autoscaling update-auto-scaling-group --auto-scaling-group-name {id} "
    "--max-size {most}",
    "GKE": "gcloud container clusters update {cluster} --location {region} --node-pool {pool} "
    "--enable-autoscaling --{total}min-nodes {least} --{total}max-nodes {most}",
    "AKS": "az aks nodepool update --resource-group {project} --cluster-name {cluster} "
    "--name {pool} --update-cluster-autoscaler --min-count {least} --max-count {most}",
}
_AWS_TAG_COMMAND = "aws autoscaling create-or-update-tags --tags {tags}"
_TAG_COMMANDS = {"EKS": _AWS_TAG_COMMAND, "EC2": _AWS_TAG_COMMAND}
"""GKE and AKS derive the template from the pool's settings."""


def _build_resize_commands(group: ScalingGroup, max_size: int) -> list[Command]:
    """Return the commands that set `max_size`, which is per zone if the group's sizes are."""
    spec = group.spec
    if not (pattern := _RESIZE_COMMANDS.get(spec.cloud.platform)):
        return []
    total = "" if spec.cloud.sizes_per_zone else "total-"
    return [build_cloud_command(pattern, group, least=group.min_size, most=max_size, total=total)]


def _supports_template_tags(group: ScalingGroup) -> bool:
    return group.spec.cloud.platform in (*_TAG_COMMANDS, "")


def _build_tag_commands(group: ScalingGroup, key: str, value: str) -> list[Command]:
    """`key` is `label/KEY` or `resources/NAME`."""
    if not (pattern := _TAG_COMMANDS.get(group.spec.cloud.platform)):
        return []
    # In the CLI's shorthand, a comma in a name would start another field.
    tags = [
        {
            "ResourceId": name,
            "ResourceType": "auto-scaling-group",
            "Key": f"k8s.io/cluster-autoscaler/node-template/{key}",
            "Value": value,
            "PropagateAtLaunch": False,
        }
        for name in group.spec.cloud.scaling_groups or ["SCALING_GROUP"]
    ]
    return [build_cloud_command(pattern, group, tags=msgspec.json.encode(tags).decode())]


def _build_annotate_commands(machines: Ref, annotations: dict[str, str]) -> list[Command]:
    name = f"{machines.kind.lower()}.cluster.x-k8s.io/{machines.name}"
    pairs = (f"{key}={value}" for key, value in annotations.items())
    return [build_kubectl("annotate --overwrite", name, *pairs, namespace=machines.namespace)]
