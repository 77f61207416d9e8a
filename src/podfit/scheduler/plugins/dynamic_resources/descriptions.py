"""Text that describes a device request and the state of each device on a node."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from podfit.formatting import format_list, pluralize
from podfit.kube.cel import description as selectors
from podfit.kube.model.pod import Pod
from podfit.kube.quantity import format_quantity, to_scheduler_units
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.workloads import resource_claims
from podfit.kube.workloads.pod_names import (
    describe_pod,
    describe_pod_name,
    describe_pods,
    format_claim_name,
)
from podfit.scheduler.plugins.dynamic_resources.pools import NodeDevices, Pool, PooledDevice
from podfit.scheduler.plugins.dynamic_resources.requests import (
    Request,
    RequestOption,
    find_class_mismatch,
)
from podfit.scheduler.plugins.dynamic_resources.usage import (
    DeviceAllocation,
    DeviceUsage,
    compute_consumed_capacity,
)

_PLURALS = {"is": "are", "has": "have", "does": "do", "shares": "share"}


def describe_request(request: Request) -> str:
    """Describe `request`, as in "2 devices of class gpu with memory of 40Gi or more"."""
    return ", or else ".join(map(_describe_option, request))


def _describe_option(option: RequestOption) -> str:
    spec = option.spec
    count_text = "all devices" if spec.requests_all_devices else pluralize(option.count, "device")
    conditions = [
        condition
        for selector in spec.selectors
        for condition in selectors.describe_requirements(selector.cel.expression)
    ]
    conditions += (f"{amount} of {name}" for name, amount in spec.capacity.requests.items())
    summary = f"{count_text} of class {spec.device_class_name}"
    return f"{summary} with {format_list(conditions, limit=8)}" if conditions else summary


def describe_constraints(requests: Iterable[Request]) -> str:
    rules = (rule for request in requests for option in request for _, rule in option.constraints)
    return format_list(
        f"{'the same' if rule.match_attribute else 'a different'} {rule.attribute}"
        for rule in dict.fromkeys(rules)
    )


def iter_class_devices(
    option: RequestOption, devices: NodeDevices
) -> Iterator[tuple[Pool, PooledDevice]]:
    """Yield the devices of the class of `option`.

    If there are none, yield those that match its first selector, which names the driver.
    """
    results = [
        (pool, device, find_class_mismatch(option.device_class, device))
        for pool in devices.pools
        for device in pool.devices
    ]
    members = [(pool, device) for pool, device, mismatch in results if not mismatch]
    partial_matches = (
        (pool, device)
        for pool, device, mismatch in results
        if mismatch and (mismatch.position or pool.id[0] in mismatch.expression)
    )
    return iter(members) if members else partial_matches


def describe_devices(requests: Iterable[Request], devices: NodeDevices, store: ObjectStore) -> str:
    """Describe `devices`, as in "gpu-0 has 24Gi of memory, and gpu-1 is held by ml/trainer"."""
    states: dict[PooledDevice, tuple[bool, str]] = {}
    for option in (option for request in requests for option in request):
        for pool, device in iter_class_devices(option, devices):
            is_match, state = (
                not option.find_mismatch(device),
                _describe_device(option, pool, device, store),
            )
            if device not in states:
                states[device] = is_match, state
            elif is_match > states[device][0]:
                # Keep the attribute that an earlier request did not match.
                verb, _, offered = states[device][1].partition(" ")
                has_more = state == "is free" and verb == "has"
                states[device] = is_match, f"{state} with {offered}" if has_more else state
    names_by_state = defaultdict(list)
    for device, (_, state) in states.items():
        names_by_state[state].append(device.name)
    clauses = [_format_clause(names, state) for state, names in names_by_state.items()]
    if len(clauses) > 5:
        clauses[4:] = [
            f"{sum(map(len, list(names_by_state.values())[4:]))} more devices do not qualify"
        ]
    if len(clauses) > 1:
        clauses[-1] = f"and {clauses[-1]}"
    if not clauses:
        return f"the node has no {'device of that class' if devices.pools else 'ResourceSlice'}"
    return ", ".join(clauses)


def _format_clause(names: list[str], state: str) -> str:
    verb, _, rest = state.partition(" ")
    return f"{format_list(names)} {_PLURALS[verb] if len(names) > 1 else verb} {rest}"


def _describe_device(
    option: RequestOption, pool: Pool, device: PooledDevice, store: ObjectStore
) -> str:
    usage = DeviceUsage.from_store(store)
    if mismatch := option.find_mismatch(device):
        offered = selectors.describe_device(mismatch.expression, device.device)
        return f"has {offered}" if offered else "does not match the selector"
    if pool.is_skipped:
        cause = (
            f"is invalid ({pool.validation_error})"
            if pool.validation_error
            else "lacks some of its ResourceSlices"
        )
        return f"is in pool {pool.id[1]}, which {cause}"
    if usage.is_exclusively_allocated(device) and not option.spec.admin_access:
        return f"is held by {_format_consumers(usage.get_allocations(device), store)}"
    if taint := option.find_untolerated_taint(device):
        return f"has the taint {taint}"
    if not usage.get_allocations(device) and (
        counter := usage.find_exhausted_counter(device, pool)
    ):
        return f"shares {counter[1]} of {counter[0]} with partitions that are in use"
    if shortage := _describe_capacity_shortage(option, device, usage):
        return shortage
    values = (
        f"{rule.attribute} {value}"
        if (value := device.get_attribute(rule.attribute))
        else f"no {rule.attribute}"
        for _, rule in option.constraints
    )
    return f"is free with {format_list(values)}" if option.constraints else "is free"


def _describe_capacity_shortage(
    option: RequestOption, device: PooledDevice, usage: DeviceUsage
) -> str:
    share = compute_consumed_capacity(option.spec, device)
    if usage.has_capacity(device, share, {}):
        return ""
    remaining = (
        format_quantity(name, to_scheduler_units(name, usage.get_remaining_capacity(device, name)))
        + f" of {name}"
        for name in share or option.spec.capacity.requests
        if name in device.device.capacity
    )
    return f"has {format_list(remaining) or 'none of that capacity'} left"


def _format_consumers(allocations: Iterable[DeviceAllocation], store: ObjectStore) -> str:
    names = []
    for claim, _ in allocations:
        pods = [
            describe_pod(pod)
            if (pod := store.get(Pod, consumer.name, claim.namespace))
            else describe_pod_name(f"{claim.namespace}/{consumer.name}")
            for consumer in claim.status.reserved_for
        ]
        pods = pods or describe_pods(resource_claims.list_consumers(claim, store))
        names += pods or [f"claim {format_claim_name(claim.full_name)}"]
    return format_list(names, limit=2)
