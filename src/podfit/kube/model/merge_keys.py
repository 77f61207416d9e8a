"""The `patchMergeKey` and `patchStrategy` tags of the built-in API types, as of Kubernetes 1.34."""

from collections.abc import Sequence

_MERGE_KEYS = {
    "conditions": "type",
    "containers": "name",
    "drivers": "name",
    "env": "name",
    "ephemeralContainers": "name",
    "hostAliases": "ip",
    "imagePullSecrets": "name",
    "initContainers": "name",
    "ownerReferences": "uid",
    "ports": "containerPort",
    "reservedFor": "uid",
    "resourceClaims": "name",
    "resourceClaimStatuses": "name",
    "schedulingGates": "name",
    "topologySpreadConstraints": "topologyKey",
    "volumeDevices": "devicePath",
    "volumeMounts": "mountPath",
    "volumes": "name",
}
RETAIN_KEYS_FIELDS = frozenset({"strategy", "volumes", "resourceClaims"})
"""The unions, in which `kubectl apply` clears every key that the manifest omits."""


def get_merge_key(path: Sequence[object]) -> str | None:
    """Return the key of the items of the list at `path`, or None if a patch replaces the list."""
    if tuple(path) == ("spec", "ports"):  # A Service.
        return "port"
    return _MERGE_KEYS.get(str(path[-1]))


def is_replaced_mapping(kind: object, path: Sequence[object]) -> bool:
    """Return True if a patch replaces the mapping at `path`, instead of merging into it."""
    return kind == "PodDisruptionBudget" and tuple(path) == ("spec", "selector")
