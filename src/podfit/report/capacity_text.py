"""The sentences and quantities of `podfit capacity`, shared by the terminal and the web UI."""

from collections.abc import Iterator, Mapping

from podfit.analysis.capacity.resource_table import BASIC_RESOURCES
from podfit.formatting import capitalize_first, format_list, format_qualified_name, pluralize
from podfit.kube import quantity
from podfit.kube.model.devices import DEVICE_CLASS_QUOTA_SUFFIX
from podfit.kube.requests import is_extended_resource
from podfit.report.writer import Style
from podfit.results.capacity import (
    Capacity,
    Group,
    LargestFit,
    PoolLimit,
    ReferencePod,
    ReplicaCapacity,
)

UNKNOWN = "unknown"
_FREE_CATEGORY_LABELS = {
    "usable": "usable",
    "too_small": "in pieces too small",
    "stranded": "stranded by another resource",
    "behind_taints": "behind taints or cordons",
    "ruled_out": "ruled out by the pod's other rules",
}
_RESOURCE_LABELS = {"cpu": "CPU", "pods": "pod slots"}
_BYTE_UNITS = {"Ti": 1024**4, "Gi": 1024**3, "Mi": 1024**2}


def format_resource_name(resource: str) -> str:
    return _RESOURCE_LABELS.get(resource, resource.replace(DEVICE_CLASS_QUOTA_SUFFIX, " devices"))


def format_quantity(resource: str, amount: int | None) -> str:
    """Format `amount` with about three significant digits, rounded down."""
    if amount is None:
        return UNKNOWN
    units = (
        {"": 1000}
        if resource == "cpu"
        else _BYTE_UNITS
        if quantity.is_byte_resource(resource)
        else {}
    )
    for unit, unit_size in units.items():
        if amount >= unit_size:
            integer_part, tenths = divmod(amount * 10 // unit_size, 10)
            return (
                f"{integer_part:,}.{tenths}{unit}"
                if tenths and integer_part < 100
                else f"{integer_part:,}{unit}"
            )
    return f"{amount}m" if resource == "cpu" and amount else f"{amount:,}"


def format_percent(part: int, total: int) -> str:
    """Format `part / total`, never rounding to 0% or 100%."""
    share = round(100 * part / total) if total else 0
    if 0 < part < total and share in (0, 100):
        return ">99%" if share else "<1%"
    return f"{share}%"


def format_amounts(quantities: Mapping[str, int | None]) -> str:
    """Format `quantities` as in `1.5 CPU and 3Gi memory`."""
    selected = {
        resource: quantities[resource] for resource in ("cpu", "memory") if resource in quantities
    }
    selected |= {
        resource: n for resource, n in quantities.items() if n and is_extended_resource(resource)
    }
    selected = selected or dict(quantities)
    return format_list(
        (f"{format_quantity(r, n)} {format_resource_name(r)}" for r, n in selected.items()), limit=8
    )


def format_usage(resource: str, requested: int | None, allocatable: int | None) -> str:
    if requested is None and allocatable is None:
        return UNKNOWN
    return f"{format_quantity(resource, requested)} of {format_quantity(resource, allocatable)}"


def format_label_value(value: str | None, key: str) -> str:
    return f"no {key}" if value is None else value or f"{key} (empty)"


def format_group_name(group: Group, result: Capacity) -> str:
    if result.by is not None:
        return format_label_value(group.name, result.by)
    if group.name:
        return ", ".join(filter(None, (group.pool, group.zone)))
    return "no pool or zone" if len(result.groups) > 1 else "all nodes"


def format_group_size(group: Group) -> str:
    unavailable = (
        f", {group.out_of_service:,} cordoned or not ready" if group.out_of_service else ""
    )
    return f"{pluralize(group.nodes, 'node')}{unavailable}"


def format_headline(result: Capacity) -> tuple[str, Style]:
    total = result.total
    nodes = pluralize(total.nodes, "node")
    if not total.nodes:
        return "The input has no nodes.", "unsure"
    shares = [
        f"{format_percent(requested, allocatable)} of {format_resource_name(resource)}"
        for resource, allocatable in total.allocatable.items()
        if allocatable and (requested := total.requested[resource]) is not None
    ]
    if not shares:
        return f"The input has {nodes}, and does not say how much room is left.", "unsure"
    text = f"On {nodes}, pods request {format_list(shares, limit=5)}."
    return text, "plain" if result.is_certain else "unsure"


def format_headroom(headroom: ReplicaCapacity) -> tuple[str, Style]:
    ref = headroom.workload_ref
    pods = f"like {ref.full_name}" if ref.kind == "Pod" else f"of {ref}"
    if headroom.more is None:
        return f"How many more pods {pods} fit is unknown.", "unsure"
    if not headroom.more:
        return f"No more pods {pods} fit.", "bad"
    more, fit = pluralize(headroom.more, "more pod"), "fits" if headroom.more == 1 else "fit"
    return f"{'At least ' * headroom.at_least}{more} {pods} {fit}.", "good"


def iter_headroom_notes(headroom: ReplicaCapacity) -> Iterator[str]:
    if headroom.at_least:
        yield "The copies affect each other, so podfit placed them one by one, up to its limit."
    elif headroom.stopped_by:
        yield f"What stops the next one: {headroom.stopped_by}."


def format_reference_pod(reference_pod: ReferencePod) -> str:
    requested = format_amounts(reference_pod.requests) if reference_pod.requests else "nothing"
    if reference_pod.origin == "given":
        pod_name = format_qualified_name(reference_pod.name or "")
        return f"It is judged for {pod_name}, which requests {requested}."
    if reference_pod.origin == "pending":
        pending = f"{reference_pod.name}, which is Pending and requests {requested}"
        return f"It is judged for a pod as large as {pending}."
    return f"It is judged for a pod that requests {requested}, which is typical of this cluster."


def build_free_capacity_rows(group: Group) -> list[list[str]]:
    """Return a heading row, the total and each category, or no rows if `group.free` is unknown."""
    if not (group.nodes and group.free):
        return []
    free = {
        r: capacity for r, capacity in group.free.items() if capacity.total or r in BASIC_RESOURCES
    }
    rows = [
        ["", *map(format_resource_name, free)],
        [
            "not requested",
            *(format_quantity(resource, capacity.total) for resource, capacity in free.items()),
        ],
    ]
    for category, label in _FREE_CATEGORY_LABELS.items():
        sizes = {resource: getattr(capacity, category) for resource, capacity in free.items()}
        if category != "ruled_out" or any(sizes.values()):
            shares = {
                r: f" ({format_percent(n, free[r].total)})" * bool(n) for r, n in sizes.items()
            }
            rows.append(
                [f"  {label}", *(format_quantity(r, n) + shares[r] for r, n in sizes.items())]
            )
    return rows


def build_requester_rows(group: Group) -> list[list[str]]:
    """Return a heading row and the top requesters, or no rows if they are unknown."""
    if not (group.workloads and group.namespaces):
        return []
    labelled = (
        *((format_qualified_name(requester.name), requester) for requester in group.workloads),
        *((f"All of namespace {requester.name}", requester) for requester in group.namespaces[:3]),
    )
    return [
        ["", *map(format_resource_name, group.allocatable)],
        *(
            [name, *(format_quantity(*amount) for amount in requester.requested.items())]
            for name, requester in labelled
        ),
    ]


def format_daemon_set_requests(group: Group) -> str:
    if group.daemon_sets is None:
        return UNKNOWN
    return format_amounts(group.daemon_sets) if group.daemon_sets["pods"] else "none"


def format_group_headroom(group: Group, headroom: ReplicaCapacity) -> str:
    return UNKNOWN if group.more is None else f"{'at least ' * headroom.at_least}{group.more:,}"


def format_largest_pod(group: Group) -> str:
    if group.largest_by is None:
        return UNKNOWN
    by_node = {
        pod.node: pod
        for resource, pod in group.largest_by.items()
        if _is_relevant_resource(resource, pod)
    }
    if len(taints := {tuple(pod.taints) for pod in by_node.values()}) == 1:
        sizes = ", or ".join(format_amounts(pod.requests) for pod in by_node.values())
        return f"{sizes}{_format_toleration_clause(list(*taints))}"
    descriptions = (
        f"{format_amounts(pod.requests)}{_format_toleration_clause(pod.taints)}"
        for pod in by_node.values()
    )
    return "; or ".join(descriptions) or "none"


def _is_relevant_resource(resource: str, pod: LargestFit) -> bool:
    return bool(pod.requests[resource]) and (
        resource in ("cpu", "memory") or is_extended_resource(resource)
    )


def _format_toleration_clause(taints: list[str]) -> str:
    return f", if it tolerates {format_list(taints)}" if taints else ""


def format_pool_headroom(pool: PoolLimit) -> str:
    prefix = f"It has {pluralize(pool.nodes, 'node') if pool.nodes else 'no nodes'}"
    if pool.stopped_by:
        return f"{prefix}, and adds none at present. {capitalize_first(pool.stopped_by)}."
    if not pool.limited:
        return f"{prefix}, and {'its limit is unknown' if pool.limited is None else 'no limit'}."
    if pool.more_nodes == 0:
        return f"{prefix}, and is at its limit."
    if pool.autoscaler == "karpenter" and (exhausted := [r for r, n in pool.room.items() if not n]):
        resource_list = format_list(map(format_resource_name, exhausted))
        return f"{prefix}, and is at its limit for {resource_list}."
    if pool.autoscaler == "karpenter":
        remaining = [
            f"{format_quantity(r, n)} {format_resource_name(r)}" for r, n in pool.room.items()
        ]
        nodes = [pluralize(pool.more_nodes, "node")] if pool.more_nodes else []
        return f"{prefix}, and its limits leave {format_list([*nodes, *remaining], limit=8)}."
    size_text = (
        "of unknown size"
        if None in pool.room.values()
        else f"with {format_amounts(pool.room)} in all"
    )
    return f"{prefix}, and may add {pool.more_nodes:,}, {size_text}."
