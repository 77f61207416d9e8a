"""Missing inputs about a node group, each with the command that prints the data."""

from podfit.autoscalers.cluster_autoscaler.groups import ScalingGroup, list_node_groups
from podfit.autoscalers.cluster_autoscaler.observed_status import get_observed_status
from podfit.autoscalers.cluster_autoscaler.templates import MissingData
from podfit.kube.commands import (
    Command,
    parse_command,
)
from podfit.kube.model.cluster_autoscaler import STATUS_NAME
from podfit.kube.store.missing_inputs import MissingInput, build_get_command
from podfit.scheduler.cluster import Cluster

_MISSING_STATUS = MissingInput(
    "the input does not say which groups cluster-autoscaler scales, or how far",
    parse_command(
        f"kubectl get configmaps -A --field-selector metadata.name={STATUS_NAME} -o json"
    ),
)
_MANUAL_INPUT_COMMAND = "podfit explain --from NODEGROUP.yaml ..."
_DESCRIBE_SCALING_GROUP = (
    "aws autoscaling describe-auto-scaling-groups --auto-scaling-group-names {id}"
)
_DESCRIBE_NODEGROUP = "aws eks describe-nodegroup --cluster-name {cluster} --nodegroup-name {pool}"
_DESCRIBE_EC2_TYPE = "aws ec2 describe-instance-types --instance-types {type}"
_GROUP_COMMANDS = {
    "EKS": _DESCRIBE_SCALING_GROUP,
    "EC2": _DESCRIBE_SCALING_GROUP,
    "GKE": "gcloud container node-pools list --cluster {cluster} --location {region} --format json",
    "AKS": "az aks nodepool list --cluster-name {cluster} --resource-group {project}",
}
_INSTANCE_TYPE_COMMANDS = {
    "EKS": _DESCRIBE_EC2_TYPE,
    "EC2": _DESCRIBE_EC2_TYPE,
    "GKE": "gcloud compute machine-types list --filter name={type} --format json",
    "AKS": "az vm list-skus --location {region} --size {type}",
}


def build_cloud_command(pattern: str, group: ScalingGroup, **extra_values: object) -> Command:
    """Fill `pattern` from `group` and `extra_values`, with uppercase placeholders for unknowns."""
    cloud = group.spec.cloud
    values = {
        "pool": group.name,
        "id": next(iter(cloud.scaling_groups), "SCALING_GROUP"),
        "cluster": cloud.cluster or "CLUSTER",
        "region": cloud.region or "LOCATION",
        "project": cloud.project or "RESOURCE_GROUP",
        **extra_values,
    }
    if pattern.startswith("aws ") and cloud.region:
        pattern += " --region {region}"
    if pattern.startswith("gcloud ") and cloud.project:
        pattern += " --project {project}"
    return parse_command(pattern, **values)


def describe_missing_status(group: ScalingGroup, cluster: Cluster) -> MissingInput:
    if not get_observed_status(cluster.store).has_all_groups:
        return _MISSING_STATUS
    unmatched_group = next(g for g in list_node_groups(cluster.store) if g.status and not g.nodes)
    description = (
        f"the input does not say which of cluster-autoscaler's groups is pool {group.name}"
    )
    return MissingInput(description, _build_describe_command(unmatched_group))


def describe_missing_template(
    group: ScalingGroup, gap: MissingData, instance_type: str | None
) -> MissingInput:
    if not group.is_confirmed:
        return _MISSING_STATUS
    if gap == "size" and instance_type:
        pattern = _INSTANCE_TYPE_COMMANDS.get(group.spec.cloud.platform, _DESCRIBE_EC2_TYPE)
        description = (
            f"the size of {instance_type}, which group {group.name} adds, is not in the input"
        )
        return MissingInput(description, build_cloud_command(pattern, group, type=instance_type))
    if gap == "size" and group.spec.cloud.platform:  # A launch template has the type.
        type_pattern = (
            _DESCRIBE_NODEGROUP if group.spec.cloud.platform == "EKS" else _MANUAL_INPUT_COMMAND
        )
        description = f"the input does not say which instance type group {group.name} adds"
        return MissingInput(description, build_cloud_command(type_pattern, group))
    description = "in which zone it is" if gap == "zone" else "what a new one is like"
    return MissingInput(
        f"the input has no node of group {group.name}, and does not say {description}",
        _build_describe_command(group),
    )


def _build_describe_command(group: ScalingGroup) -> Command:
    if group.status and group.status.id.startswith("Machine") and not group.ref:
        return build_get_command("machinedeployments.cluster.x-k8s.io", all_namespaces=True)
    return build_cloud_command(
        _GROUP_COMMANDS.get(group.spec.cloud.platform, _MANUAL_INPUT_COMMAND), group
    )
