"""Rules on GPUs and on the selectors of ResourceClaims."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from podfit.analysis.lint import constraints, labels
from podfit.analysis.lint.rule import Problem, rule
from podfit.analysis.lint.target import LintTarget
from podfit.formatting import format_list
from podfit.kube import requests
from podfit.kube.model.devices import ResourceClaim, ResourceClaimTemplate
from podfit.kube.model.meta import Ref, Requirement
from podfit.kube.model.node import Node
from podfit.kube.quantity import parse_milli_units
from podfit.kube.selectors import format_label
from podfit.kube.workloads import resource_claims
from podfit.messages import lint as messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cluster import Cluster


@rule("device-selector", "warning", "A device selector is faulty, or matches no device")
def device_selector(target: LintTarget) -> Iterator[Problem]:
    """A request in a ResourceClaim or its template gets only the devices of its class for which
    all its selectors are true. If no ResourceSlice has such a device, the pod stays Pending until
    a node brings one. A selector that reads an attribute which a device lacks is worse: it ends
    the scheduler's attempt on every node.

    Without ResourceSlices and the DeviceClass in the input, the selector is only compiled.
    """
    for use in resource_claims.iter_pod_claims(target.pod, target.cluster.store):
        template, namespace = use.entry.resource_claim_template_name, target.pod.namespace
        source = Ref(f"ResourceClaim{'Template' * bool(template)}", namespace, template or use.name)
        if use.claim and not use.claim.status.allocation and source not in target.manifest_refs:
            from podfit.analysis.lint.rules.device_selectors import check_selectors

            path = ("spec", "resourceClaims", use.entry_index)
            for problem in check_selectors(use.claim.spec, use.display_name, target.cluster):
                yield replace(problem, path=path, lint_only=True)


def check_claim(
    claim: ResourceClaim | ResourceClaimTemplate, cluster: Cluster
) -> Iterator[Problem]:
    """Yield the problems of `device_selector` for a claim that is itself among the manifests."""
    # Imported on demand, as the CEL evaluator is slow to load.
    from podfit.analysis.lint.rules.device_selectors import check_selectors

    spec = claim.spec if isinstance(claim, ResourceClaim) else claim.spec.spec
    prefix = ("spec",) if isinstance(claim, ResourceClaim) else ("spec", "spec")
    for problem in check_selectors(spec, f'{claim.ref.kind} "{claim.name}"', cluster):
        yield replace(problem, path=(*prefix, *problem.path))


_NO_GPU_VALUES = {"false", "no", "none", "off", "0", "cpu", "disabled"}
_GPU_MODEL_LABELS = (
    "nvidia.com/gpu.product",
    "cloud.google.com/gke-accelerator",
    "k8s.amazonaws.com/accelerator",
    "karpenter.k8s.aws/instance-gpu-name",
    "accelerator",
)


def _is_gpu_resource(resource: str) -> bool:
    return requests.is_extended_resource(resource) and labels.classify_label(resource) == "gpu"


def _list_gpu_resources(node: Node) -> list[str]:
    return [
        name
        for name, quantity in node.allocatable.items()
        if _is_gpu_resource(name) and parse_milli_units(quantity) > 0
    ]


def _selects_gpu_nodes(requirement: Requirement) -> bool:
    if constraints.is_exclusion(requirement) or requirement.operator == "Lt":
        return False
    if requirement.operator == "In" and not _NO_GPU_VALUES.isdisjoint(
        map(str.lower, requirement.values)
    ):
        return False
    values_mention_gpu = requirement.values and all(
        re.search(r"(?<!no)(?<!no-)(?<!non-)gpu", v) for v in requirement.values
    )
    return bool(values_mention_gpu) or labels.classify_label(requirement.key) == "gpu"


@rule("gpu-not-requested", "warning", "A GPU node is chosen, and no GPU is requested")
def gpu_not_requested(target: LintTarget) -> Iterator[Problem]:
    """Selecting a GPU node gives the pod that node, and no GPU. The device is reserved and handed
    to a container only if it is under `resources.limits`.

    DaemonSets, such as drivers and exporters, and pods that ask for any device or have resource
    claims are left alone.
    """
    spec, nodes = target.declared_spec, target.nodes
    requested = requests.compute_pod_requests(target.pod)
    has_device = any(
        amount and requests.is_extended_resource(name) for name, amount in requested.items()
    )
    required_entries = [
        entry for entry in constraints.iter_node_requirements(spec) if entry.required
    ]
    if has_device or spec.resource_claims or target.kind == "DaemonSet" or not required_entries:
        return
    gpu_entries = [entry for entry in required_entries if _selects_gpu_nodes(entry.requirement)]
    selected = target.selected_nodes
    # Sample one node for the GPU resource names. Usually it has none.
    sample_resources = (
        _list_gpu_resources(nodes.objects[nodeset.get_first_position(selected)]) if selected else []
    )
    nodes_by_resource = {
        name: nodes.group_by(_list_gpu_resources)[name] for name in sorted(sample_resources)
    }
    gpu_resources = [
        name
        for name, group in nodes_by_resource.items()
        if not selected & ~group and (gpu_entries or group != nodes.all)
    ]
    if gpu_entries or gpu_resources:
        resource = gpu_resources[0] if gpu_resources else "nvidia.com/gpu"
        yield Problem(
            (gpu_entries or required_entries)[0].path,
            messages.GPU_NOT_REQUESTED,
            messages.ADD_GPU_LIMIT.format(resource=resource),
        )


@rule("gpu-model-open", "note", "A GPU is requested, and any model will do", "nodes")
def gpu_model_open(target: LintTarget) -> Iterator[Problem]:
    """A GPU limit keeps the pod off nodes without a free GPU, but one resource name covers all of a
    vendor's models. This is noted where the pod selects no GPU label and can land on several.
    """
    nodes = target.nodes
    if any(
        _selects_gpu_nodes(entry.requirement)
        for entry in constraints.iter_node_requirements(target.pod.spec)
    ):
        return
    for path, container in target.declared_spec.iter_containers():
        for resource in filter(_is_gpu_resource, container.resources.limits):
            gpu_nodes = target.eligible_nodes & nodes.group_by(_list_gpu_resources).get(resource, 0)
            for key in _GPU_MODEL_LABELS:
                models = sorted(
                    value for value, group in nodes.group_by_label(key).items() if group & gpu_nodes
                )
                if len(models) > 1:
                    yield Problem(
                        (*path, "resources", "limits", resource),
                        messages.ANY_GPU_MODEL.format(
                            models=format_list(
                                (format_label(key, model) for model in models), conjunction="or"
                            )
                        ),
                        messages.SELECT_GPU_MODEL.format(key=key),
                    )
                    return


RULES = (gpu_not_requested, gpu_model_open, device_selector)
