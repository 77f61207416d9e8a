"""Checks of a ResourceClaim's selectors against all devices, both allocated and free."""

from collections.abc import Iterator

from podfit.analysis.lint.rule import Problem
from podfit.formatting import format_list
from podfit.kube.cel.description import describe_device, describe_requirements, shorten_expression
from podfit.kube.cel.matching import SelectorInput, match_selector
from podfit.kube.cel.outcomes import EvaluationFailure, NotEvaluated
from podfit.kube.model.devices import Device, DeviceClass, ExactRequest, ResourceClaimSpec
from podfit.kube.model.meta import FieldPath
from podfit.messages import lint as messages
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.plugins.dynamic_resources import pools
from podfit.scheduler.plugins.dynamic_resources.pools import PooledDevice
from podfit.scheduler.plugins.dynamic_resources.requests import find_class_mismatch

_EMPTY_DEVICE = SelectorInput.from_device("", Device())


def check_selectors(spec: ResourceClaimSpec, title: str, cluster: Cluster) -> Iterator[Problem]:
    """Yield the problems of the selectors in `spec`, with paths relative to `spec`."""
    devices = [
        device
        for node_devices in pools.group_nodes_by_devices(cluster)
        for device in node_devices.devices
    ]
    for i, request in enumerate(spec.devices.requests):
        for subrequest_index, (_, subrequest) in enumerate(request.iter_alternatives()):
            subpath: FieldPath = (
                ("firstAvailable", subrequest_index) if request.first_available else ("exactly",)
            )
            path = (
                "devices",
                "requests",
                i,
                *(() if subrequest is request else subpath),
                "selectors",
            )
            device_class = cluster.store.get(DeviceClass, subrequest.device_class_name)
            class_devices = [
                d for d in devices if device_class and not find_class_mismatch(device_class, d)
            ]
            yield from _check_request(subrequest, class_devices, path, title)


def _check_request(
    request: ExactRequest, devices: list[PooledDevice], path: FieldPath, title: str
) -> Iterator[Problem]:
    """Apply the selectors of `request` to `devices` in order, until one is invalid or fails."""
    for index, selector in enumerate(request.selectors):
        expression = selector.cel.expression
        compiled = match_selector(expression, _EMPTY_DEVICE)
        if isinstance(compiled, NotEvaluated) and compiled.is_invalid:
            message = messages.SELECTOR_INVALID.format(
                claim=title, selector=shorten_expression(expression), cause=compiled.reason
            )
            yield Problem((*path, index), message, messages.VALIDATE_ON_SERVER)
            return
        outcomes = {device: match_selector(expression, device.subject) for device in devices}
        for device, outcome in outcomes.items():
            if isinstance(outcome, EvaluationFailure):
                message = messages.SELECTOR_FAILS.format(
                    claim=title,
                    selector=shorten_expression(expression),
                    pool=device.pool[1],
                    device=device.name,
                    error=outcome.message,
                )
                help_text = messages.GUARD_WITH_HAS if outcome.missing_key else messages.CHECK_TYPES
                yield Problem((*path, index), message, help_text)
                return
        matching_devices = [device for device, outcome in outcomes.items() if outcome is not False]
        if devices and not matching_devices:
            template = messages.NO_REMAINING_DEVICE_MATCHES if index else messages.NO_DEVICE_MATCHES
            message = template.format(
                claim=title,
                device_class=request.device_class_name,
                conditions=format_list(describe_requirements(expression)),
            )
            values = sorted(
                {describe_device(expression, device.device) for device in devices} - {""}
            )
            help_text = (
                messages.EXISTING_DEVICE_VALUES.format(values=format_list(values, conjunction="or"))
                if values
                else messages.CHECK_NAMES
            )
            yield Problem((*path, index), message, help_text)
        devices = matching_devices
