"""The schema of the table of custom kinds.

Paths are dotted. A resource path is relative to the component, or to the root if it starts with
`/`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from podfit.kube.model.workload import Workload

TEMPLATE = "spec.template"
POD = f"{TEMPLATE}.spec"
LABELS = f"{TEMPLATE}.metadata.labels"
CLAIMS = "spec.volumeClaimTemplates"
CLAIM = f"{CLAIMS}.0"
SIZE = f"{CLAIM}.spec.resources.requests.storage"
STORAGE_CLASS = f"{CLAIM}.spec.storageClassName"
ROLLING_UPDATE = "spec.strategy.rollingUpdate"


@dataclass(frozen=True)
class ComponentSpec:
    """A group of identical pods in a custom kind.

    In strings, `{name}` is the resource's name and `{part}` is the component's role.
    """

    behaves_as: type[Workload]
    name: str
    """The name of the workload that the operator creates, or else of the pods."""
    path: str = "spec"
    """The component's path in the resource. `*` matches each item of a list or mapping."""
    name_key: str = "name"
    """The field that names an item of a list."""
    role: str = ""
    """The role of a component that is not an item of a list or mapping."""
    when: str = ""
    unless: str = ""
    """Conditions: the component exists only if `when` matches and `unless` does not."""
    replicas: tuple[str, ...] = ("replicas",)
    """Paths of pod counts. The largest count applies."""
    max_replicas: str = ""
    compute_replicas: Callable[[Mapping[str, Any]], int] | None = None
    """A function that computes the count from the resource's spec, if the resource sets none."""
    multiplier: str = ""
    """The path of a field that multiplies the count."""
    excluded_replicas: int = 0
    """The number of counted pods that belong to another component."""
    default_replicas: int = 1
    template: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)
    """A mapping from a workload field to the resource field that sets it."""
    fallbacks: Mapping[str, str] = field(default_factory=dict)
    """The same as `fields`, used where that resource field is not set."""
    defaults: Mapping[str, Any] = field(default_factory=dict)
    """The operator's defaults for workload fields."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """The labels that the operator adds to the pods."""
    container: str = ""
    """The container that the operator adds, unless the resource has one of this name."""
    resources: str = ""
    default_resources: Mapping[str, Any] = field(default_factory=dict)
    compute_resources: (
        Callable[[Mapping[str, Any], Mapping[str, Any]], Mapping[str, Any]] | None
    ) = None
    """A function that computes the resources of `container` from the spec and the component."""
    sidecars: Mapping[str, str] = field(default_factory=dict)
    """Other containers that the operator adds, each with the path of its resources."""
    claim: str = ""
    """The default name of the claim template."""
    default_size: str = ""
    """The default claim size. If set, the operator always creates the claim."""
    workload_ref: str = ""
    """The path of a reference to the workload whose template is used."""
    is_blue_green: bool = False
    """An update keeps all old pods until all new ones run."""
    is_inferred: bool = False
    """True for a template that was detected in a kind that is not in the table."""
    is_native: bool = False
    """True if the operator creates a real workload of kind `behaves_as`."""


@dataclass(frozen=True)
class KindSpec:
    group: str
    kind: str
    components: tuple[ComponentSpec, ...] = ()
    """Empty if the kind creates pods that its spec does not describe."""
    unsupported_fields: tuple[str, ...] = ()
    """Fields that add pods or constraints that podfit does not model."""
    podless_when: str = ""
    """A condition under which the resource is expected to have no component."""


def map_pod_fields(names: str, parent: str = "") -> dict[str, str]:
    """Map the pod spec fields in `names` to the resource's fields of the same name under
    `parent`.
    """
    return {f"{POD}.{name}": f"{parent}.{name}".removeprefix(".") for name in names.split()}


def map_spec_fields(names: str) -> dict[str, str]:
    """Map the workload spec fields in `names` to the resource's fields of the same name."""
    return {f"spec.{name}": name for name in names.split()}


def build_guaranteed_resources(**amounts: str) -> dict[str, Any]:
    return {"requests": amounts, "limits": amounts}
