"""Loading a cluster's objects into the API server, and dumping them."""

from collections.abc import Iterable
from http import HTTPStatus

from conformance.objects import Object, get_name, get_namespace, make_object, with_metadata
from conformance.oracle.client import ApiError, Client, suppress_statuses
from conformance.oracle.kinds import KINDS
from conformance.oracle.pod_snapshot import WORKLOAD_KINDS

_CREATION_ORDER = list(KINDS)


def dump_objects(api: Client) -> list[Object]:
    """Return every object except the API server's built-in ones."""
    return [obj for kind in KINDS for obj in api.list_all(kind) if not _is_built_in(obj)]


def load_objects(api: Client, objects: Iterable[Object]) -> None:
    """Replace the cluster's contents with `objects` and their namespaces."""
    _delete_all_objects(api)
    # Without its controller a namespace never finishes terminating, so only reset its labels.
    for existing in api.list_all("Namespace"):
        if len(existing["metadata"]["labels"]) > 1:
            _put_namespace(api, get_name(existing), labels={})
    ordered = sorted(objects, key=lambda obj: _CREATION_ORDER.index(obj["kind"]))
    for namespace in set(map(get_namespace, ordered)):
        _put_namespace(api, namespace, labels={})
    for obj in ordered:
        if obj["kind"] == "Namespace":
            _put_namespace(api, get_name(obj), obj["metadata"].get("labels", {}))
        elif not _is_built_in(obj):
            _restore_object(api, obj)


def _delete_all_objects(api: Client) -> None:
    """Delete workloads first, then repeat for any objects that running controllers created."""
    while objects := [obj for obj in dump_objects(api) if obj["kind"] != "Namespace"]:
        for obj in sorted(objects, key=lambda obj: obj["kind"] not in WORKLOAD_KINDS):
            with suppress_statuses(HTTPStatus.NOT_FOUND):
                if obj["metadata"].get("finalizers"):
                    api.patch(obj, {"metadata": {"finalizers": None}})
                api.delete(obj)


def _restore_object(api: Client, obj: Object) -> None:
    """Create `obj`, including its status and deletionTimestamp."""
    api.create(obj)
    # Only a node keeps the status that it is created with. A pod's qosClass is immutable.
    if obj.get("status") and obj["kind"] != "Node":
        api.patch_status(obj, {k: v for k, v in obj["status"].items() if k != "qosClass"})
    if obj["metadata"].get("deletionTimestamp"):
        api.delete(obj, grace_seconds=3600)


def _put_namespace(api: Client, name: str, labels: dict[str, str]) -> None:
    namespace = with_metadata(make_object("v1", "Namespace", name), labels=labels)
    try:
        api.create(namespace)
    except ApiError as error:
        if error.status != HTTPStatus.CONFLICT:
            raise
        api.replace(namespace)


def _is_built_in(obj: Object) -> bool:
    if obj["kind"] == "PriorityClass":
        return get_name(obj).startswith("system-")
    return obj["kind"] == "Service" and get_name(obj) == "kubernetes"
