"""Webhooks, platforms and service meshes that mutate a pod, and how each is detected."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from podfit.kube.model.meta import Annotations
from podfit.kube.model.pod import Container, Pod
from podfit.kube.model.policy import Namespace
from podfit.kube.store.object_store import ObjectStore


class Mutator(NamedTuple):
    name: str
    kind: Literal["webhook", "platform"]
    get_annotation: Callable[[Annotations], str]
    mutates_only_resources: bool
    hint: str
    diagnostic_arguments: str
    """The arguments of a kubectl command that shows its settings."""
    source_url: str


MUTATORS = (
    Mutator(
        "the Vertical Pod Autoscaler",
        "webhook",
        lambda annotations: annotations.vpa_updates,
        mutates_only_resources=True,
        hint="Set maxAllowed in its resourcePolicy to what a node can hold",
        diagnostic_arguments="get verticalpodautoscalers -A",
        source_url="https://github.com/kubernetes/autoscaler/tree/master/vertical-pod-autoscaler",
    ),
    Mutator(
        "GKE Autopilot",
        "platform",
        lambda annotations: annotations.autopilot_adjustment,
        mutates_only_resources=True,
        hint="State requests that meet its minimums and its ratio of CPU to memory",
        diagnostic_arguments="",
        source_url="https://cloud.google.com/kubernetes-engine/docs/concepts/autopilot-resource-requests",
    ),
    Mutator(
        "Gatekeeper",
        "webhook",
        lambda annotations: annotations.gatekeeper_mutations,
        mutates_only_resources=False,
        hint="Change the mutation that the pod's annotation gatekeeper.sh/mutations names",
        diagnostic_arguments="get assign.mutations.gatekeeper.sh",
        source_url="https://open-policy-agent.github.io/gatekeeper/website/docs/mutation/",
    ),
)
MUTATORS_BY_NAME = {mutator.name: mutator for mutator in MUTATORS}


class SidecarInjector(NamedTuple):
    name: str
    container_names: tuple[str, ...]
    cpu_annotation: str
    memory_annotation: str
    """The pod annotations that set its containers' requests."""


_INJECTORS = (
    SidecarInjector(
        "Istio",
        ("istio-proxy", "istio-init", "istio-validation"),
        "sidecar.istio.io/proxyCPU",
        "sidecar.istio.io/proxyMemory",
    ),
    SidecarInjector(
        "Linkerd",
        ("linkerd-proxy", "linkerd-init"),
        "config.linkerd.io/proxy-cpu-request",
        "config.linkerd.io/proxy-memory-request",
    ),
    SidecarInjector("Kuma", ("kuma-sidecar", "kuma-init"), "", ""),
    SidecarInjector(
        "Vault",
        ("vault-agent", "vault-agent-init"),
        "vault.hashicorp.com/agent-requests-cpu",
        "vault.hashicorp.com/agent-requests-mem",
    ),
    SidecarInjector(
        "Dapr", ("daprd",), "dapr.io/sidecar-cpu-request", "dapr.io/sidecar-memory-request"
    ),
)
INJECTORS_BY_CONTAINER = {
    container: injector for injector in _INJECTORS for container in injector.container_names
}


def find_mutator(pod: Pod, *, for_resources: bool) -> Mutator | None:
    """Return a mutator that has annotated `pod`.

    Unless `for_resources` is set, mutators that change only resources are skipped.
    """
    annotations = pod.metadata.annotations
    candidates = (
        mutator for mutator in MUTATORS if for_resources or not mutator.mutates_only_resources
    )
    return next((mutator for mutator in candidates if mutator.get_annotation(annotations)), None)


class ServiceMesh(NamedTuple):
    name: str
    container_name: str
    namespace_keys: tuple[str, ...]
    pod_key: str
    """Each key is a label or annotation that enables injection unless in `_DISABLED_VALUES`."""


_DISABLED_VALUES = ("disabled", "false", "none")
_LINKERD_INJECT_KEY = "linkerd.io/inject"
MESHES = (
    ServiceMesh(
        "Istio", "istio-proxy", ("istio-injection", "istio.io/rev"), "sidecar.istio.io/inject"
    ),
    ServiceMesh("Linkerd", "linkerd-proxy", (_LINKERD_INJECT_KEY,), _LINKERD_INJECT_KEY),
    ServiceMesh(
        "Kuma", "kuma-sidecar", ("kuma.io/sidecar-injection",), "kuma.io/sidecar-injection"
    ),
)


def list_injecting_meshes(template: Pod, store: ObjectStore) -> list[ServiceMesh]:
    """Return the meshes that would inject a sidecar into a pod created from `template`."""
    namespace = store.get(Namespace, template.namespace) or Namespace()
    namespace_settings, pod_settings = (
        _get_injection_settings(namespace),
        _get_injection_settings(template),
    )
    container_names = {container.name for _, container in template.spec.iter_containers()}

    def is_injection_enabled(mesh: ServiceMesh) -> bool:
        values = pod_settings.get(mesh.pod_key), *map(namespace_settings.get, mesh.namespace_keys)
        return (
            next(filter(None, values), "none") not in _DISABLED_VALUES
            and mesh.container_name not in container_names
        )

    return [] if template.spec.host_network else list(filter(is_injection_enabled, MESHES))


def _get_injection_settings(obj: Namespace | Pod) -> dict[str, str]:
    annotations = obj.metadata.annotations
    annotation_values = {
        _LINKERD_INJECT_KEY: annotations.linkerd_inject,
        MESHES[0].pod_key: annotations.istio_inject,
    }
    return {**annotation_values, **obj.labels}


def find_mesh_sidecar(namespace: str, mesh: ServiceMesh, store: ObjectStore) -> Container | None:
    """Return the sidecar container of `mesh` from any pod in `namespace`."""
    containers = (
        c for pod in store.iter_objects(Pod, namespace) for _, c in pod.spec.iter_containers()
    )
    return next(
        (container for container in containers if container.name == mesh.container_name), None
    )
