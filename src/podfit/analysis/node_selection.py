"""Resolves the node names, pool names and selectors in `plan` flags to nodes."""

from collections.abc import Iterable

from podfit.analysis.selection import find_node_name, parse_selector
from podfit.diagnosis import typos
from podfit.diagnosis.node_groups import get_pools
from podfit.errors import InputError
from podfit.formatting import format_list
from podfit.kube.selectors import Selector
from podfit.messages import node_selection as messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster

_SELECTOR_CHARACTERS = frozenset("=!(")


def find_nodes_by_name(text: str, cluster: Cluster) -> NodeSet:
    """Return the node named `text`, with or without its DNS domain, or else the pool."""
    name = find_node_name(text, cluster)
    return cluster.nodes.select_by_name(name) if name else get_pools(cluster).get(text, 0)


def resolve_nodes(text: str, cluster: Cluster) -> NodeSet:
    """Return the nodes for a node name, pool name or selector. Raise InputError if none match."""
    if nodes := find_nodes_by_name(text := text.removeprefix("node/").strip(), cluster):
        return nodes
    if is_selector(text) or cluster.nodes.select_by_label_key(text):
        return cluster.nodes.select_by_selector(parse_node_selector(text, cluster))
    suggestions = typos.find_close_matches(text, (*cluster.nodes.position, *get_pools(cluster)))
    raise InputError(
        messages.UNKNOWN_NODE.format(name=text, suggestion=typos.format_suggestions(suggestions))
    )


def is_selector(text: str) -> bool:
    return not _SELECTOR_CHARACTERS.isdisjoint(text)


def parse_node_selector(text: str, cluster: Cluster) -> Selector:
    """Parse `text` as a selector. Raise InputError if it matches no node."""
    nodes, selector = cluster.nodes, parse_selector(text)
    if text.strip() and nodes.select_by_selector(selector):
        return selector
    unmet = next(
        (part for part in selector.requirements if not nodes.select_by_requirement(part)), None
    )
    suggestions = _suggest_labels(unmet.key, unmet.values, cluster) if unmet else ""
    raise InputError(messages.UNMATCHED_SELECTOR.format(selector=text, suggestion=suggestions))


def validate_label_key(key: str, cluster: Cluster) -> None:
    if not cluster.nodes.select_by_label_key(key):
        raise InputError(
            messages.UNKNOWN_LABEL.format(key=key, suggestion=_suggest_labels(key, (), cluster))
        )


def _suggest_labels(key: str, values: Iterable[str], cluster: Cluster) -> str:
    nodes, value = cluster.nodes, next(iter(values), "")
    if known_values := nodes.group_by_label(key):
        if suggestions := typos.find_close_matches(value, known_values):
            return typos.format_suggestions(f"{key}={other}" for other in suggestions)
        return messages.EXISTING_LABELS.format(
            labels=format_list(f"{key}={other}" for other in sorted(known_values))
        )
    keys = nodes.collect_label_keys()
    keys_with_value = [
        other for other in sorted(keys) if value and value in nodes.group_by_label(other)
    ]
    if candidate_keys := typos.find_intended_keys(key, keys_with_value or keys) or keys_with_value:
        best_key = min(candidate_keys, key=lambda other: "kubernetes.io/" not in other)
        return typos.format_suggestions([f"{best_key}={value}" if value else best_key])
    keys_by_suffix = {other.rpartition("/")[2]: other for other in sorted(keys)}
    return typos.format_suggestions(
        map(
            keys_by_suffix.__getitem__,
            typos.find_close_matches(key.rpartition("/")[2], keys_by_suffix),
        )
    )


def resolve_node_names(texts: Iterable[str], cluster: Cluster) -> list[str]:
    return cluster.nodes.list_names(nodeset.union(resolve_nodes(text, cluster) for text in texts))
