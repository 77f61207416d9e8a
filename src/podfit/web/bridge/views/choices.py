"""The options of the web UI's drop-downs: pools, zones, nodes, labels and namespaces."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from podfit.errors import InputError
from podfit.formatting import format_qualified_name, pluralize
from podfit.kube.ecosystem import platforms
from podfit.kube.model.meta import HOSTNAME_LABEL, ZONE_LABEL
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.model.pools import InstanceType
from podfit.service.editor.session import EditorReader
from podfit.service.request import Cluster
from podfit.web.bridge.requests import Query
from podfit.web.bridge.views.common import View

_INSTANCE_TYPE_LABEL = "node.kubernetes.io/instance-type"
_MAX_LABEL_VALUES = 12
SelectOptions = list[tuple[str, str]]
"""Pairs of a command-line value and its display label."""


def build_choices_view(query: Query, reader: EditorReader) -> View:
    """Return the options that `query` needs. Invalid input is reported by `run_query` instead."""
    try:
        cluster = reader.get_cluster_input(query.inputs).cluster
        if query.asks in ("capacity", "maintenance"):
            return _build_node_choices(cluster)
        if query.asks == "try":
            return {
                "subjects": [
                    (name, format_qualified_name(name))
                    for name in reader.parse_inputs(query.inputs).targets_by_name
                ]
            }
    except InputError:
        return {"namespaces": [], "subjects": []}
    pods = cluster.store.iter_objects(Pod)
    if query.asks == "drift":
        return _build_namespace_choices(
            (pod for pod in pods if pod.spec.node_name and not pod.is_finished), "pod"
        )
    pending = () if query.inputs.pod else (pod for pod in pods if pod.needs_node)
    return _build_namespace_choices(pending, "Pending pod")


def _build_namespace_choices(pods: Iterable[Pod], noun: str) -> View:
    counts = sorted(Counter(pod.namespace for pod in pods).items())
    return {"namespaces": [(name, f"{name} ({pluralize(n, noun)})") for name, n in counts]}


def _build_node_choices(cluster: Cluster) -> View:
    nodes = sorted(cluster.store.iter_objects(Node), key=lambda node: node.name)
    values: dict[str, Counter[str]] = defaultdict(Counter)
    pools = Counter[tuple[str, str]]()
    for node in nodes:
        for key, value in node.labels.items():
            values[key][value] += 1
        if label := platforms.find_display_pool_label(node.labels):
            pools[label] += 1
    # List a label only if it partitions the nodes into a few sets.
    partition_keys = sorted(
        key
        for key, value_counts in values.items()
        if key != HOSTNAME_LABEL
        and len(value_counts) <= _MAX_LABEL_VALUES
        and max(value_counts.values()) < len(nodes)
    )
    other_keys = [
        key for key in partition_keys if key not in {ZONE_LABEL, *(key for key, _ in pools)}
    ]
    types = {
        *values[_INSTANCE_TYPE_LABEL],
        *(instance_type.name for instance_type in cluster.store.iter_objects(InstanceType)),
    }

    def list_label_options(key: str, *, named: bool) -> SelectOptions:
        return [
            (f"{key}={value}", f"{f'{key}=' * named}{value} ({pluralize(n, 'node')})")
            for value, n in sorted(values[key].items())
        ]

    return {
        "pools": [
            (f"{key}={name}", f"{name} ({pluralize(n, 'node')})")
            for (key, name), n in sorted(pools.items(), key=lambda entry: entry[0][1])
        ],
        "zones": list_label_options(ZONE_LABEL, named=False),
        "labels": [option for key in other_keys for option in list_label_options(key, named=True)],
        "nodes": [(node.name, node.name) for node in nodes],
        "hosts": [
            (f"{HOSTNAME_LABEL}={node.labels[HOSTNAME_LABEL]}", node.name)
            for node in nodes
            if HOSTNAME_LABEL in node.labels
        ],
        "types": [(name, name) for name in sorted(types)],
        "keys": [
            (key, key)
            for key in dict.fromkeys([*[ZONE_LABEL] * bool(values[ZONE_LABEL]), *partition_keys])
        ],
        "host_key": [(HOSTNAME_LABEL, HOSTNAME_LABEL)] * bool(values[HOSTNAME_LABEL]),
    }
