"""The cases that are recorded for every supported Kubernetes version."""

from collections.abc import Iterator

from conformance import corpus
from conformance.generate import FAMILIES, generate_case
from conformance.objects import Object

# Edge cases whose answers differ between versions, and closely related ones.
EDGE_CASES = (
    "attach-limits-in-allocatable",
    "attach-limits-in-tree-kinds",
    "attachment-leftover",
    "claim-rejections",
    "empty-cluster",
    "gated-fields",
    "host-port-containers",
    "image-locality",
    "invalid-affinity-label-keys",
    "invalid-node-affinity-required",
    "invalid-spread",
    "namespace-selector-incoming",
    "node-name-narrowing",
    "nominated-own-node-narrowed",
    "preemption-policy-never",
    "preemption-top-victim-after-violations",
    "read-write-once-pod",
    "scoring-error-wording",
    "taint-order",
    "volume-hostnames",
    "volume-matching",
)


def iter_case_inputs(seeds: range) -> Iterator[tuple[str, list[Object], list[Object]]]:
    """Yield (name, cluster, pods) for every family and seed, then for each edge case."""
    for seed in seeds:
        for family in FAMILIES:
            yield f"{family}-{seed}", *generate_case(family, seed)
    for edge_case in EDGE_CASES:
        yield edge_case, *corpus.read_manifests(corpus.ROOT / "edges" / edge_case)
