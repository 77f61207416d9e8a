"""Determines whether a pod's field comes from its template, and otherwise what set it."""

from typing import Any

import msgspec

from podfit.diagnosis.pod_query import PodQuery
from podfit.kube import revisions
from podfit.kube.admission.defaults import FROM_LIMIT, Origin
from podfit.kube.ecosystem import mutators
from podfit.kube.model.meta import FieldPath, Labels
from podfit.kube.model.pod import Container, Pod, PodSpec
from podfit.kube.model.policy import Namespace, RuntimeClass
from podfit.kube.model.workload import Workload
from podfit.kube.quantity import parse_milli_units
from podfit.kube.workloads import controllers, owners

_WEBHOOK = Origin("webhook")


def find_origin(query: PodQuery, path: FieldPath) -> Origin | None:
    """Return what set the pod's value at `path`.

    Return None if the template has the value, or if the input does not show otherwise. For any
    other result, the template has nothing at `path` to remove.
    """
    if path == ("spec", "tolerations"):
        return None  # Admission adds some to every pod, but only a missing one blocks it.
    if origin := query.admission.origins.get(path):
        return origin
    pod, template_spec = query.pod, _find_template_spec(query)
    match path:
        case ("spec", "nodeSelector", str(key)):
            return _find_selector_origin(key, query, template_spec)
        case ("spec", "overhead", *_):
            return Origin("RuntimeClass", pod.spec.runtime_class_name or "")
        case ("spec", "containers" | "initContainers", int(), *_):
            container = dict(pod.spec.iter_containers()).get(path[:3])
            return (
                _find_container_origin(container, path[3:], pod, template_spec)
                if container
                else None
            )
        case ("spec", "affinity", "nodeAffinity", *_) if _has_only_daemon_set_affinity(pod):
            return None
    if (
        template_spec
        and _get_value_at(pod.spec, path[1:]) is not None
        and _get_value_at(template_spec, path[1:]) is None
    ):
        return _find_mutator(pod, resources=False) or _WEBHOOK
    return None


def is_injected(query: PodQuery, path: FieldPath) -> bool:
    """Return True if every new pod gets the value at `path`, regardless of its template."""
    origin = find_origin(query, path)
    return origin is not None and origin.kind not in ("limit", "LimitRange")


def find_injected_requests(query: PodQuery, resource: str) -> frozenset[FieldPath]:
    """Return the paths of containers whose `resource` request no template edit can lower."""

    def is_overwritten(container: FieldPath) -> bool:
        origin = find_origin(query, (*container, "resources", "requests", resource))
        return origin is not None and origin.name in mutators.MUTATORS_BY_NAME

    paths = (path for path, _ in query.pod.spec.iter_containers())
    return frozenset(path for path in paths if is_injected(query, path) or is_overwritten(path))


def get_namespace_selectors(namespace: Namespace) -> dict[str, Labels]:
    """Return the node selectors that `namespace` adds to its pods, by annotation key."""
    annotations = namespace.metadata.annotations
    selectors = {
        "openshift.io/node-selector": annotations.project_node_selector,
        "scheduler.alpha.kubernetes.io/node-selector": annotations.pod_node_selector,
    }
    return {annotation: _parse_labels(text) for annotation, text in selectors.items() if text}


def _parse_labels(selector: str) -> Labels:
    pairs = (part.partition("=") for part in selector.split(",") if part.strip())
    return {key.strip(): value.strip() for key, _, value in pairs}


def _has_only_daemon_set_affinity(pod: Pod) -> bool:
    """Return True if the only node affinity of `pod` is the one the DaemonSet controller adds."""
    required = pod.spec.affinity.node_affinity.required
    terms = required.node_selector_terms if required else ()
    return controllers.is_daemon_pod(pod) and not any(term.match_expressions for term in terms)


def _find_template_spec(query: PodQuery) -> PodSpec | None:
    """Return the pod spec as the user wrote it, or None if the input lacks it."""
    target = query.manifest.obj
    if isinstance(target, Workload):
        return target.workload_spec.template.spec
    assert isinstance(target, Pod)
    if not target.metadata.controller:
        return None if target.is_stored or target.status.phase else target.spec
    store = query.cluster.store
    if not (owner := revisions.find_template_owner(target, store)):
        return None
    # During a rollout, a field that the template lacks may come from the previous revision.
    siblings = () if owner.metadata.controller else owners.list_owned_pods(owner.ref, store)
    return (
        None
        if len(set(map(owners.get_revision_hash, siblings))) > 1
        else owner.workload_spec.template.spec
    )


def _find_selector_origin(
    key: str, query: PodQuery, template_spec: PodSpec | None
) -> Origin | None:
    pod, store = query.pod, query.cluster.store
    value = pod.spec.node_selector.get(key)
    if value is None or (template_spec and template_spec.node_selector.get(key) == value):
        return None
    namespace = store.get(Namespace, pod.namespace)
    for annotation, labels in get_namespace_selectors(namespace).items() if namespace else ():
        if labels.get(key) == value:
            return Origin("Namespace", annotation)
    runtime_class = store.get(RuntimeClass, pod.spec.runtime_class_name or "")
    if runtime_class and runtime_class.scheduling.node_selector.get(key) == value:
        return Origin("RuntimeClass", runtime_class.name)
    return (_find_mutator(pod, resources=False) or _WEBHOOK) if template_spec else None


def _find_container_origin(
    container: Container, path: FieldPath, pod: Pod, template_spec: PodSpec | None
) -> Origin | None:
    templates = (
        {entry.name: entry for _, entry in template_spec.iter_containers()} if template_spec else {}
    )
    template = templates.get(container.name)
    if not template and (injector := mutators.INJECTORS_BY_CONTAINER.get(container.name)):
        return Origin("webhook", injector.name)
    if not template and template_spec:
        return _WEBHOOK
    match path:
        case ("resources", "requests", str(resource)) if resource in container.resources.requests:
            if pod.metadata.annotations.vpa_updates and resource in ("cpu", "memory"):
                return _find_mutator(pod, resources=True)  # The VPA overwrites any value.
            if _is_set_by_limit_range(pod, container, resource):
                return Origin("LimitRange")
            return _find_request_origin(resource, container, template, pod) if template else None
    return None


def _find_request_origin(
    resource: str, live: Container, template: Container, pod: Pod
) -> Origin | None:
    requests, limits = template.resources.requests, template.resources.limits
    declared = requests.get(resource, limits.get(resource))
    if declared is None or parse_milli_units(declared) != parse_milli_units(
        live.resources.requests[resource]
    ):
        return _find_mutator(pod, resources=True) or _WEBHOOK
    return None if resource in requests else FROM_LIMIT


def _is_set_by_limit_range(pod: Pod, container: Container, resource: str) -> bool:
    """Check the annotation "LimitRanger plugin set: cpu, memory request for container app; …"."""
    for entry in pod.metadata.annotations.limit_ranger.rpartition(":")[2].split(";"):
        resources, _, target = entry.partition(" request for ")
        is_target = target.split()[-1:] == [container.name]
        if is_target and resource in map(str.strip, resources.split(",")):
            return True
    return False


def _find_mutator(pod: Pod, *, resources: bool) -> Origin | None:
    mutator = mutators.find_mutator(pod, for_resources=resources)
    return mutator and Origin(mutator.kind, mutator.name)


def _get_value_at(spec: PodSpec, path: FieldPath) -> Any:
    """Return the value at `path`. Webhooks append to lists, so template items keep their index."""
    data = msgspec.to_builtins(spec, enc_hook=dict)
    for key in path:
        children = dict(enumerate(data)) if isinstance(data, list | tuple) else data
        data = children.get(key) if isinstance(children, dict) else None
    return data
