"""Types shared by all objects: metadata, references, label selectors and field paths."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from types import MappingProxyType
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from msgspec import DecodeError, Meta, Struct, field, inspect, json
from msgspec.structs import force_setattr, replace

from podfit.kube.model.applied_fields import encode_paths, iter_manifest_paths
from podfit.kube.model.provenance import DEFAULT_PROVENANCE, Provenance, UnknownField

Int32 = Annotated[int, Meta(ge=-(2**31), le=2**31 - 1)]
Int64 = Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
Labels = Mapping[str, str]
FieldPath = tuple[str | int, ...]

# One shared default avoids a million empty dicts for 150,000 pods.
EMPTY: Mapping[str, Any] = MappingProxyType({})

HOSTNAME_LABEL = "kubernetes.io/hostname"
ZONE_LABEL = "topology.kubernetes.io/zone"
REGION_LABEL = "topology.kubernetes.io/region"
get_type_info: Callable[[type], inspect.Type] = cache(inspect.type_info)


class ApiStruct(Struct, frozen=True, gc=False, omit_defaults=True, rename="camel"):
    """The base class of Kubernetes objects and their nested structures."""


class Requirement(ApiStruct, frozen=True):
    key: str = ""
    operator: str = ""
    values: tuple[str, ...] = ()


class LabelSelector(ApiStruct, frozen=True):
    match_labels: Labels = EMPTY
    match_expressions: tuple[Requirement, ...] = ()


class Annotations(ApiStruct, frozen=True):
    bind_completed: str | None = field(default=None, name="pv.kubernetes.io/bind-completed")
    selected_node: str | None = field(default=None, name="volume.kubernetes.io/selected-node")
    storage_class: str | None = field(default=None, name="volume.beta.kubernetes.io/storage-class")
    default_class: str = field(default="", name="storageclass.kubernetes.io/is-default-class")
    beta_default_class: str = field(
        default="", name="storageclass.beta.kubernetes.io/is-default-class"
    )
    migrated_plugins: str = field(default="", name="storage.alpha.kubernetes.io/migrated-plugins")
    istio_inject: str = field(default="", name="sidecar.istio.io/inject")
    linkerd_inject: str = field(default="", name="linkerd.io/inject")
    machine_owner: str = field(default="", name="cluster.x-k8s.io/owner-name")
    limit_ranger: str = field(default="", name="kubernetes.io/limit-ranger")
    project_node_selector: str = field(default="", name="openshift.io/node-selector")
    pod_node_selector: str = field(default="", name="scheduler.alpha.kubernetes.io/node-selector")
    vpa_updates: str = field(default="", name="vpaUpdates")
    autopilot_adjustment: str = field(default="", name="autopilot.gke.io/resource-adjustment")
    gatekeeper_mutations: str = field(default="", name="gatekeeper.sh/mutations")
    do_not_disrupt: str = field(default="", name="karpenter.sh/do-not-disrupt")
    safe_to_evict: str = field(default="", name="cluster-autoscaler.kubernetes.io/safe-to-evict")
    scale_down_disabled: str = field(
        default="", name="cluster-autoscaler.kubernetes.io/scale-down-disabled"
    )
    last_applied: str = field(default="", name="kubectl.kubernetes.io/last-applied-configuration")
    """Always empty after decoding, as it has env values. Only `applied_fields` is kept."""
    applied_fields: str | None = field(default=None, name="podfit.applied-fields")
    """The fields that the last applied manifest set, from `encode_paths`. None if unknown."""
    applied_replicas: bool = field(default=False, name="podfit.applied-replicas")
    """True if that manifest set `replicas`, in a snapshot that predates `applied_fields`."""

    def __post_init__(self) -> None:
        if self.last_applied:
            force_setattr(self, "applied_fields", _encode_applied_fields(self.last_applied))
            force_setattr(self, "last_applied", "")


def _encode_applied_fields(last_applied: str) -> str | None:
    try:
        manifest = json.decode(last_applied, type=dict)
    except (DecodeError, RecursionError):
        return None
    model = _get_merged_kinds().get(str(manifest.get("kind", "Deployment")))
    return encode_paths(iter_manifest_paths(manifest, get_type_info(model))) if model else None


@cache
def _get_merged_kinds() -> dict[str, type["KubeObject"]]:
    models = [KubeObject]
    for model in models:
        models += model.__subclasses__()
    return {model.__name__: model for model in models if model.is_merged_on_apply}


class OwnerReference(ApiStruct, frozen=True):
    api_version: str = ""
    kind: str = ""
    name: str = ""
    uid: str = ""
    controller: bool = False


class Metadata(ApiStruct, frozen=True):
    name: str = ""
    generate_name: str = ""
    namespace: str = ""
    uid: str = ""
    labels: Labels = EMPTY
    annotations: Annotations = Annotations()
    owner_references: tuple[OwnerReference, ...] = ()
    creation_timestamp: str | None = None
    deletion_timestamp: str | None = None
    finalizers: tuple[str, ...] = ()
    provenance: Provenance = field(default=DEFAULT_PROVENANCE, name="podfit:provenance")
    """Set by podfit's parsers. It is not a Kubernetes field, so no manifest has it."""

    @property
    def controller(self) -> OwnerReference | None:
        for owner in self.owner_references:  # Called for each pod, where a generator is too slow.
            if owner.controller:
                return owner
        return None


class Ref(NamedTuple):
    """An object's identity. `namespace` is empty for a cluster-scoped object."""

    kind: str
    namespace: str
    name: str

    @property
    def full_name(self) -> str:
        """`namespace/name`, or only the name of a cluster-scoped object."""
        return f"{self.namespace}/{self.name}" if self.namespace else self.name

    @property
    def qualified_name(self) -> str:
        """`Kind/namespace/name`, which is how results name a workload."""
        return "/".join(self)

    def __str__(self) -> str:
        return f"{self.kind} {self.full_name}"


class KubeObject(ApiStruct, frozen=True, tag=True, tag_field="kind"):
    """A top-level object. Its class name is its kind."""

    group_version: ClassVar[str] = "v1"
    namespaced: ClassVar[bool] = True
    is_read_live: ClassVar[bool] = True
    is_merged_on_apply: ClassVar[bool] = False
    """Whether podfit models the live fields that `kubectl apply` keeps."""

    api_version: str = ""
    metadata: Metadata = Metadata()

    @property
    def name(self) -> str:
        return self.metadata.name or self.metadata.generate_name

    @property
    def namespace(self) -> str:
        return (self.metadata.namespace or "default") if self.namespaced else ""

    @property
    def full_name(self) -> str:
        return f"{self.namespace}/{self.name}" if self.namespaced else self.name

    @property
    def labels(self) -> Labels:
        return self.metadata.labels

    @property
    def ref(self) -> Ref:
        return Ref(type(self).__name__, self.namespace, self.name)

    @property
    def display_ref(self) -> Ref:
        """The identity used in reports: the source custom resource, if any, or else `ref`."""
        return Ref(*(self.provenance.stands_for or self.ref))

    @property
    def is_stored(self) -> bool:
        """True if the object was read from a cluster, and so has passed defaulting and
        admission.
        """
        return bool(self.metadata.uid) or UnknownField.UID in self.unknown_fields

    @property
    def provenance(self) -> Provenance:
        return self.metadata.provenance

    @property
    def unknown_fields(self) -> frozenset[UnknownField]:
        return self.metadata.provenance.unknown

    def without_provenance(self) -> Self:
        """Return the object without podfit's provenance field, for serialization."""
        return (
            self
            if self.provenance is DEFAULT_PROVENANCE
            else self.with_metadata(provenance=DEFAULT_PROVENANCE)
        )

    def with_metadata(self, **changes: object) -> Self:
        return replace(self, metadata=replace(self.metadata, **changes))


class UnmodelledObject(KubeObject, frozen=True):
    """A manifest of a built-in kind that does not affect scheduling.

    It has no name, because it may be a Secret.
    """

    own_kind: str = ""

    @property
    def ref(self) -> Ref:
        return Ref(self.own_kind, self.namespace, self.name)


def parse_error_path(error: Exception) -> FieldPath:
    """Return the path of the invalid field in a msgspec validation `error`."""
    steps = re.findall(r"\.(\w+)|\[(\d+)\]", str(error).partition(" - at `$")[2])
    return tuple(key or int(index) for key, index in steps)


def format_field_path(path: FieldPath) -> str:
    """Format `path` as the API server does: `spec.containers[0].resources`."""
    steps = (
        f".{step}" if isinstance(step, str) and step.isalnum() else f"[{step}]" for step in path
    )
    return "".join(steps).removeprefix(".")


def get_at_path(data: Any, path: FieldPath) -> Any:
    for step in path:
        if isinstance(step, int):
            data = data[step] if isinstance(data, list) and step < len(data) else None
        else:
            data = data.get(step) if isinstance(data, Mapping) else None
    return data


def set_at_path(data: Any, path: FieldPath, value: Any) -> Any:
    """Return a copy of `data` with `value` at `path`. A `value` of None removes a mapping's key."""
    if not path:
        return value
    step, child = path[0], set_at_path(get_at_path(data, path[:1]), path[1:], value)
    if isinstance(step, int):
        items = data if isinstance(data, list) else []
        return [*items[:step], *[{}] * (step - len(items)), child, *items[step + 1 :]]
    updated = {**(data if isinstance(data, Mapping) else {}), step: child}
    return {key: entry for key, entry in updated.items() if key != step or child is not None}
