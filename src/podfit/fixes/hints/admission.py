"""Hints about admission: injected values, and replacement pods that it would reject."""

from collections.abc import Iterator

from podfit.diagnosis.field_origins import find_origin, get_namespace_selectors, is_injected
from podfit.diagnosis.pod_query import PodQuery
from podfit.fixes.hint import Hint
from podfit.formatting import format_list
from podfit.kube.admission.defaults import Origin
from podfit.kube.admission.recreation import admit_replacement
from podfit.kube.commands import Command, build_kubectl
from podfit.kube.ecosystem import mutators
from podfit.kube.model.meta import format_field_path
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import LimitRange, Namespace
from podfit.kube.selectors import format_label
from podfit.messages import hints as messages
from podfit.scheduler.cycle import SchedulingCycle
from podfit.scheduler.framework import Reason
from podfit.scheduler.plugins.node_affinity import SelectorUnmet
from podfit.scheduler.plugins.node_resources import InsufficientResource


def suggest_for_sidecars(resource: str, query: PodQuery) -> Iterator[Hint]:
    """Yield a hint for each injected sidecar, with the annotation that sets its request."""
    for path, container in query.pod.spec.iter_containers():
        injector, amount = (
            mutators.INJECTORS_BY_CONTAINER.get(container.name),
            container.resources.requests.get(resource),
        )
        is_long_running = path[1] == "containers" or container.is_sidecar
        if injector and amount and is_long_running and is_injected(query, path):
            key = {"cpu": injector.cpu_annotation, "memory": injector.memory_annotation}.get(
                resource
            )
            symptom = messages.SIDECAR_INJECTED.format(
                injector=injector.name, container=container.name, amount=amount, resource=resource
            )
            advice = (
                messages.ANNOTATE_FOR_INJECTOR.format(key=key)
                if key
                else messages.CONFIGURE_INJECTOR
            )
            yield Hint("injected-sidecar", f"{symptom} {advice}")


def suggest_for_injected_field(reason: Reason, query: PodQuery) -> Iterator[Hint]:
    if not (origin := find_origin(query, reason.path)) or origin.kind == "limit":
        return
    pod, store = query.pod, query.cluster.store
    symptom = _describe_injected_field(reason)
    if origin.kind == "Namespace" and isinstance(reason, SelectorUnmet):
        yield _build_namespace_selector_hint(symptom, origin, reason.key, query)
    elif origin.kind == "LimitRange":
        range_names = sorted(obj.name for obj in store.iter_objects(LimitRange, pod.namespace))
        name = origin.name or (range_names[0] if len(range_names) == 1 else "")
        limit_range = (
            messages.LIMIT_RANGE.format(name=name) if name else messages.UNNAMED_LIMIT_RANGE
        )
        if isinstance(reason, InsufficientResource):
            text = messages.LOWER_DEFAULT_RESOURCE_REQUEST.format(
                resource=reason.resource, limit_range=limit_range
            )
        else:
            text = messages.LOWER_DEFAULT_REQUEST.format(limit_range=limit_range)
        command = build_kubectl("edit limitrange", *filter(None, [name]), namespace=pod.namespace)
        yield _build_admission_hint("limit-range-default", text, command)
    elif origin.kind == "RuntimeClass":
        text = messages.ADDED_BY_RUNTIME_CLASS.format(symptom=symptom, name=origin.name)
        command = build_kubectl("describe runtimeclass", origin.name)
        yield _build_admission_hint("runtime-class", text, command)
    elif mutator := mutators.MUTATORS_BY_NAME.get(origin.name):
        text = messages.SET_BY_MUTATOR.format(
            symptom=symptom, mutator=mutator.name, advice=mutator.hint
        )
        yield _build_admission_hint(
            "mutating-webhook",
            text,
            build_kubectl(mutator.diagnostic_arguments) if mutator.diagnostic_arguments else None,
        )
    elif origin.name:
        return  # `suggest_for_sidecars` covers known sidecars.
    elif isinstance(reason, SelectorUnmet) and not store.get(Namespace, pod.namespace):
        text = messages.ADDED_BY_NAMESPACE_OR_WEBHOOK.format(symptom=symptom)
        yield Hint("injected-selector", text, build_kubectl("describe namespace", pod.namespace))
    else:
        text = messages.ADDED_BY_WEBHOOK.format(symptom=symptom)
        command = build_kubectl("get mutatingwebhookconfigurations")
        yield _build_admission_hint("mutating-webhook", text, command)


def _build_admission_hint(code: str, text: str, command: Command | None) -> Hint:
    """Return a hint to change an admission setting, which affects only pods created afterwards."""
    return Hint(code, " ".join([text, messages.RECREATE_PODS]), command)


def _describe_injected_field(reason: Reason) -> str:
    match reason:
        case SelectorUnmet():
            return messages.SELECTOR_NOT_IN_TEMPLATE.format(
                label=format_label(reason.key, reason.value)
            )
        case InsufficientResource():
            return messages.REQUEST_NOT_IN_TEMPLATE.format(resource=reason.resource)
    return messages.FIELD_NOT_IN_TEMPLATE.format(path=format_field_path(reason.path))


def _build_namespace_selector_hint(symptom: str, origin: Origin, key: str, query: PodQuery) -> Hint:
    pod, cluster = query.pod, query.cluster
    namespace = cluster.store.get(Namespace, pod.namespace)
    assert namespace, "the pod's Namespace must exist, since origin refers to it"
    labels = get_namespace_selectors(namespace)[origin.name]
    # An empty annotation, unlike an absent one, also disables the cluster's default selector.
    remaining_selector = ",".join(
        f"{other_key}={value}" for other_key, value in labels.items() if other_key != key
    )
    selector = {
        other_key: value for other_key, value in pod.spec.node_selector.items() if other_key != key
    }
    feasible_nodes = SchedulingCycle(pod.with_spec(node_selector=selector), cluster).feasible
    outcome = messages.STILL_FITS_NO_NODE
    if feasible_nodes:
        nodes = format_list(cluster.nodes.list_names(feasible_nodes), conjunction="or")
        outcome = messages.WOULD_FIT_NODES.format(nodes=nodes)
    text = messages.ADDED_BY_NAMESPACE.format(
        symptom=symptom, annotation=origin.name, namespace=pod.namespace, outcome=outcome
    )
    command = build_kubectl(
        "annotate namespace --overwrite", pod.namespace, f"{origin.name}={remaining_selector}"
    )
    return _build_admission_hint("namespace-selector", text, command)


def explain_rejected_replacement(query: PodQuery) -> Iterator[Hint]:
    pod = query.manifest.obj
    if not (isinstance(pod, Pod) and pod.is_stored):
        return
    _, errors = admit_replacement(pod, pod, query.cluster.store)
    if errors:
        yield Hint(
            "replacement-refused",
            messages.REPLACEMENT_REFUSED.format(cause=errors[0].cause),
            build_kubectl("describe resourcequotas,limitranges", namespace=pod.namespace),
        )
