"""The NamespaceLifecycle admission plugin: a new object needs an active namespace."""

from collections.abc import Iterator

from podfit.kube.model.policy import Namespace
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.validation.field_error import FieldError
from podfit.messages import admission as messages

_PATH = ("metadata", "namespace")
_BUILT_IN_NAMESPACES = ("default", "kube-node-lease", "kube-public", "kube-system")


def validate_exists(name: str, store: ObjectStore) -> Iterator[FieldError]:
    """Yield an error if `store` lists every namespace, and nothing shows that `name` exists."""
    if name in _BUILT_IN_NAMESPACES or store.get(Namespace, name) or not _lists_namespaces(store):
        return
    if not store.has_objects_in(name):
        cause = messages.NAMESPACE_NOT_FOUND.format(name=name)
        yield FieldError(_PATH, cause, messages.CREATE_NAMESPACE)


def validate_active(name: str, store: ObjectStore) -> Iterator[FieldError]:
    namespace = store.get(Namespace, name)
    if namespace and namespace.metadata.deletion_timestamp:
        cause = messages.NAMESPACE_TERMINATING.format(name=name)
        yield FieldError(_PATH, cause, messages.WAIT_FOR_NAMESPACE)


def _lists_namespaces(store: ObjectStore) -> bool:
    """Return False for a handwritten cluster with no Namespace, which omits them for brevity."""
    if store.coverage.has_all(Namespace):
        return any(store.iter_objects(Namespace))
    return all(store.get(Namespace, name) for name in ("default", "kube-system"))
