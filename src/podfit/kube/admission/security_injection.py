"""The `securityContext` fields that a webhook sets, inferred from a running pod."""

from collections.abc import Mapping

from msgspec.structs import replace

from podfit.kube.admission.defaults import map_containers
from podfit.kube.model.meta import FieldPath
from podfit.kube.model.pod import Container, Pod, PodSpec
from podfit.kube.model.security import NO_SECURITY_CONTEXT, SecurityContext

InjectedContexts = Mapping[str | None, SecurityContext]
"""The injected fields by container name. The key None has those of the pod."""
# The fields that the restricted Pod Security level requires.
_REQUIRED_FIELDS = (
    "allow_privilege_escalation",
    "capabilities",
    "run_as_non_root",
    "seccomp_profile",
)


def infer_contexts(actual_spec: PodSpec, expected_spec: PodSpec) -> InjectedContexts:
    """Return the required fields that `actual_spec` sets and `expected_spec` omits."""
    actual = _index_contexts(actual_spec)
    return {
        name: SecurityContext(**{field: getattr(actual[name], field) for field in fields})
        for name, declared in _index_contexts(expected_spec).items()
        if name in actual and (fields := _list_added_fields(actual[name], declared))
    }


def apply_contexts(pod: Pod, injected: InjectedContexts) -> Pod:
    """Return `pod` with each field of `injected` that it omits."""

    def merge_context(name: str | None, declared: SecurityContext) -> SecurityContext:
        added = injected.get(name, NO_SECURITY_CONTEXT)
        fields = _list_added_fields(added, declared)
        return replace(declared, **{field: getattr(added, field) for field in fields})

    def merge_container(_: FieldPath, container: Container) -> Container:
        context = merge_context(container.name, container.security_context)
        return replace(container, security_context=context)

    if not injected:
        return pod
    pod_context = merge_context(None, pod.spec.security_context)
    return map_containers(pod, merge_container).with_spec(security_context=pod_context)


def _index_contexts(spec: PodSpec) -> InjectedContexts:
    by_container = {c.name: c.security_context for _, c in spec.iter_containers()}
    return {None: spec.security_context} | by_container


def _list_added_fields(actual: SecurityContext, declared: SecurityContext) -> list[str]:
    return [
        field
        for field in _REQUIRED_FIELDS
        if getattr(declared, field) is None and getattr(actual, field) is not None
    ]
