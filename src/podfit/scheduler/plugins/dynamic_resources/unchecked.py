"""The `MissingInput` results for device claims that podfit cannot evaluate."""

from collections.abc import Iterator

from podfit.kube.cel.description import shorten_expression
from podfit.kube.cel.outcomes import NotEvaluated
from podfit.kube.model.devices import ResourceClaim, ResourceSlice
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.pod import Pod
from podfit.kube.store import missing_inputs
from podfit.kube.store.coverage import Coverage
from podfit.kube.store.missing_inputs import (
    GET_DEVICES,
    MissingInput,
    UnknownRules,
    build_get_command,
)
from podfit.kube.workloads import resource_claims
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import FilterResult


def report_missing_object(kind: type[KubeObject], name: str, coverage: Coverage) -> MissingInput:
    return missing_inputs.build_missing_object(
        f'{kind.__name__} "{name}"', kind, coverage, GET_DEVICES
    )


def report_missing_claim_source(entry: str) -> MissingInput:
    """Report an `entry` from an older snapshot, which stores no claim or template name."""
    description = f'the input does not say which claim or template the pod\'s "{entry}" stands for'
    return MissingInput(description, GET_DEVICES)


def report_alpha_claims(pod: Pod) -> MissingInput:
    description = (
        "the pod claims devices, which before Kubernetes 1.32 is an alpha feature that is off by "
        "default, and whose objects podfit does not read"
    )
    return UnknownRules(description, build_get_command("events", pod.namespace))


def report_missing_namespace(pod: Pod, label: str) -> MissingInput:
    description = (
        f'admin access needs the label {label}=true on namespace "{pod.namespace}", '
        "which is not in the input"
    )
    return MissingInput(description, build_get_command("ns"))


def report_missing_slices(coverage: Coverage) -> MissingInput:
    description = "the input has no ResourceSlices"
    if ResourceSlice in coverage.forbidden_kinds:
        description = "RBAC forbids listing ResourceSlices"
    return MissingInput(f"{description}, so the nodes' devices are unknown", GET_DEVICES)


def check_claims_known(cluster: Cluster, nodes: NodeSet) -> Iterator[FilterResult]:
    """Yield the `nodes` whose devices may be allocated to claims that the input lacks."""
    store = cluster.store
    if store.coverage.is_listed(ResourceClaim):
        return
    if store.coverage.has_all(Pod):
        nodes = cluster.get_host_nodes(
            pod
            for node in nodeset.list_positions(nodes)
            for pod in cluster.get_pods_on_node(node)
            if pod.spec.resource_claims and None in resource_claims.iter_held_claims(pod, store)
        )
    description = (
        "the ResourceClaims of running pods are not all in the input, so a device may be taken"
    )
    yield MissingInput(description, GET_DEVICES), nodes


def report_unevaluated_selector(expression: str, outcome: NotEvaluated, pod: Pod) -> MissingInput:
    description = (
        f"the selector {shorten_expression(expression)} was not evaluated, as {outcome.reason}"
    )
    return MissingInput(description, build_get_command("events", pod.namespace))


def report_search_limit(pod: Pod) -> MissingInput:
    description = (
        "the search for a set of devices that meets the pod's claims reached podfit's bound"
    )
    return MissingInput(description, build_get_command("events", pod.namespace))


def report_bypassed_scheduler(pod: Pod) -> MissingInput:
    description = (
        "the pod names its node, so the scheduler allocates no devices for it, and it starts "
        "only if something else allocates its claims"
    )
    return MissingInput(description, build_get_command("resourceclaims", pod.namespace))
