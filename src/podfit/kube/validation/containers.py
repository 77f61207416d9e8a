"""Validation of containers, their resources and their ports."""

import re
from collections.abc import Iterator

from podfit.kube import requests
from podfit.kube.model.meta import FieldPath
from podfit.kube.model.pod import Container, ContainerPort, PodSpec, Resources
from podfit.kube.quantity import Quantity, format_quantity, parse_milli_units, to_scheduler_units
from podfit.kube.validation import syntax
from podfit.kube.validation.field_error import FieldError, build_unsupported_field_error
from podfit.kube.versions.features import Feature
from podfit.kube.versions.version import Version

_PAGE_SIZE = re.compile(r"hugepages-([1-9][0-9]{0,18}(?:[KMGTPE]i|[kMGTPE])?)")


def validate_containers(spec: PodSpec, version: Version) -> Iterator[FieldError]:
    if not spec.containers:
        yield FieldError(("spec", "containers"), "needs at least one container")
    for i, entry in enumerate(spec.resource_claims):
        if entry.resource_claim_name and entry.resource_claim_template_name:
            cause = "can have resourceClaimName or resourceClaimTemplateName, but not both"
            yield FieldError(("spec", "resourceClaims", i), cause)
    containers = list(spec.iter_containers())
    for path, container in containers:
        yield from _validate_resources(container.resources, (*path, "resources"))
        yield from _validate_restart_policy(container, path, version)
        for i, claim in enumerate(container.resources.claims):
            if all(claim.name != entry.name for entry in spec.resource_claims):
                yield FieldError(
                    (*path, "resources", "claims", i),
                    f'"{claim.name}" is not in spec.resourceClaims',
                )
        for i, port in enumerate(container.ports):
            yield from _validate_port(port, (*path, "ports", i), host_network=spec.host_network)
    # Init containers run sequentially, so each one is checked separately.
    container_count = len(spec.containers)
    for concurrent_containers in (
        containers[:container_count],
        *([init_container] for init_container in containers[container_count:]),
    ):
        yield from _validate_unique_host_ports(concurrent_containers)
    if spec.resources:
        yield from _validate_pod_level_resources(spec, spec.resources)
        if spec.resources.claims:
            yield FieldError(("spec", "resources", "claims"), "cannot be set for a whole pod")
        if spec.os and spec.os.name == "windows":
            yield FieldError(("spec", "resources"), "cannot be set for a Windows pod")


def _validate_restart_policy(
    container: Container, path: FieldPath, version: Version
) -> Iterator[FieldError]:
    policy, field_path = container.restart_policy, (*path, "restartPolicy")
    yield from syntax.validate_choice(policy, ["", "Always", "OnFailure", "Never"], field_path)
    is_sidecar = container.is_sidecar and "initContainers" in path
    if policy and not is_sidecar and not version.has_feature(Feature.CONTAINER_RESTART_FIELDS):
        yield build_unsupported_field_error(field_path, Feature.CONTAINER_RESTART_RULES, version)
    for i, rule in enumerate(container.restart_policy_rules):
        if rule.restarts_all and not version.has_feature(Feature.NODE_DECLARED_FEATURES):
            field_path = (*path, "restartPolicyRules", i, "action")
            yield build_unsupported_field_error(field_path, Feature.NODE_DECLARED_FEATURES, version)


def _validate_port(
    port: ContainerPort, path: FieldPath, *, host_network: bool
) -> Iterator[FieldError]:
    if not 0 < port.container_port < 65536:
        yield FieldError((*path, "containerPort"), "must be from 1 to 65535")
    if not 0 <= port.host_port < 65536:
        yield FieldError((*path, "hostPort"), "must be from 1 to 65535")
    if host_network and "containers" in path and port.host_port != port.container_port:
        yield FieldError((*path, "hostPort"), "must equal containerPort when hostNetwork is true")
    yield from syntax.validate_choice(
        port.protocol, ["", "TCP", "UDP", "SCTP"], (*path, "protocol")
    )


def _validate_unique_host_ports(
    containers: list[tuple[FieldPath, Container]],
) -> Iterator[FieldError]:
    ports = (
        ((*path, "ports", i, "hostPort"), (port.host_ip, port.protocol or "TCP", port.host_port))
        for path, container in containers
        for i, port in enumerate(container.ports)
        if port.host_port
    )
    yield from syntax.validate_unique(ports, "host port")


def _validate_quantity(resource: str, quantity: Quantity, path: FieldPath) -> Iterator[FieldError]:
    amount = parse_milli_units(quantity)
    is_standard = requests.is_pod_level_resource(resource) or resource == "ephemeral-storage"
    is_extended_name = requests.is_extended_resource(resource)
    if (
        not syntax.is_label_key(resource)
        or not (is_standard or "/" in resource)
        or (
            is_extended_name
            and (
                resource.startswith("requests.") or not syntax.is_label_key(f"requests.{resource}")
            )
        )
    ):
        hint = "Write cpu, memory, ephemeral-storage, hugepages-SIZE or DOMAIN/NAME."
        yield FieldError(path, f'"{resource}" is not a resource name', hint)
    elif amount < 0:
        yield FieldError(path, "must not be negative")
    elif is_extended_name and amount % 1000:
        yield FieldError(path, f"must be a whole number, not {quantity}")
    elif resource.startswith("hugepages-"):
        page_size = _PAGE_SIZE.fullmatch(resource)
        if not page_size or to_scheduler_units(resource, amount) * 1000 % parse_milli_units(
            page_size[1]
        ):
            yield FieldError(path, f"{quantity} is not a whole number of pages")


def _validate_resources(resources: Resources, path: FieldPath) -> Iterator[FieldError]:
    limits = resources.limits
    for resource, limit in limits.items():
        yield from _validate_quantity(resource, limit, (*path, "limits", resource))
    for resource, request in resources.requests.items():
        field_path, matching_limit = (*path, "requests", resource), limits.get(resource)
        if request != matching_limit:
            yield from _validate_quantity(resource, request, field_path)
        if requests.can_overcommit(resource):
            if matching_limit is not None and parse_milli_units(request) > parse_milli_units(
                matching_limit
            ):
                yield FieldError(
                    field_path, f"the request, {request}, is above the limit, {matching_limit}"
                )
        elif matching_limit is None:
            hint = f"Write {resource}: {request} under limits; the request then follows."
            yield FieldError((*path, "limits"), f"{resource} is requested without a limit", hint)
        elif parse_milli_units(request) != parse_milli_units(matching_limit):
            yield FieldError(
                field_path, f"the request, {request}, must equal the limit, {matching_limit}"
            )
    resource_names = {*limits, *resources.requests}
    if any(name.startswith("hugepages-") for name in resource_names) and resource_names.isdisjoint(
        {"cpu", "memory"}
    ):
        yield FieldError(path, "hugepages need a cpu or memory request or limit beside them")


def _validate_pod_level_resources(spec: PodSpec, resources: Resources) -> Iterator[FieldError]:
    path = ("spec", "resources")
    yield from _validate_resources(resources, path)
    for section in ("requests", "limits"):
        totals = requests.aggregate_containers(spec, section)
        for resource, quantity in getattr(resources, section).items():
            total = totals.get(resource, 0)
            must_cover_total = section == "requests" or resource.startswith("hugepages-")
            if not requests.is_pod_level_resource(resource):
                yield FieldError(
                    (*path, section, resource),
                    "only cpu, memory and hugepages can be set for a whole pod",
                )
            elif must_cover_total and total > parse_milli_units(quantity):
                formatted_total = format_quantity(resource, to_scheduler_units(resource, total))
                yield FieldError(
                    (*path, section, resource), f"is below the containers' total, {formatted_total}"
                )
    for i, container in enumerate(spec.containers):
        for resource, limit in container.resources.limits.items():
            if parse_milli_units(limit) > parse_milli_units(resources.limits.get(resource, limit)):
                field_path = ("spec", "containers", i, "resources", "limits", resource)
                yield FieldError(
                    field_path, f"is above the whole pod's limit, {resources.limits[resource]}"
                )
