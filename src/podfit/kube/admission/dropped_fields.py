"""Fields that the API server silently drops because their feature gate is disabled."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import fields, replace

from podfit.kube.model.affinity import PREFERRED, REQUIRED
from podfit.kube.model.meta import FieldPath, KubeObject
from podfit.kube.model.pod import Pod
from podfit.kube.model.storage import PersistentVolume, PersistentVolumeClaim
from podfit.kube.versions.features import Feature
from podfit.kube.versions.version import Version

T = TypeVar("T", bound=KubeObject)
_EACH_ITEM = "*"


class GatedField(NamedTuple):
    kind: type[KubeObject]
    path_pattern: tuple[str, ...]
    feature: Feature
    consequence: str
    """The user-visible effect of dropping the field."""
    dropped_since: Feature | None = None
    """Versions without this feature reject the field, or store it without using it."""
    kept_value: str | None = None


class DroppedField(NamedTuple):
    path: FieldPath
    gated_field: GatedField


_ATTRIBUTES_CLASS_PATH = "spec", "volumeAttributesClassName"
_ATTRIBUTES_CLASS_GATE = Feature.VOLUME_ATTRIBUTES_CLASS, "the volume gets no attributes class"
_RESTART_RULES_GATE = (
    Feature.CONTAINER_RESTART_RULES,
    "the container restarts as the whole pod does",
)
GATED_FIELDS = (
    GatedField(
        Pod,
        ("spec", "resources"),
        Feature.POD_LEVEL_RESOURCES,
        "the pod asks only for what its containers request",
    ),
    *(
        GatedField(
            Pod,
            ("spec", "affinity", rules, *term, keys),
            Feature.AFFINITY_LABEL_KEYS,
            "the term goes by its labelSelector alone",
        )
        for rules in ("podAffinity", "podAntiAffinity")
        for term in ((REQUIRED, _EACH_ITEM), (PREFERRED, _EACH_ITEM, "podAffinityTerm"))
        for keys in ("matchLabelKeys", "mismatchLabelKeys")
    ),
    GatedField(
        Pod,
        ("spec", "volumes", _EACH_ITEM, "image"),
        Feature.IMAGE_VOLUMES,
        "the image is not mounted",
    ),
    *(
        GatedField(
            Pod,
            ("spec", containers, _EACH_ITEM, "restartPolicy"),
            *_RESTART_RULES_GATE,
            dropped_since=Feature.CONTAINER_RESTART_FIELDS,
            kept_value=kept_value,
        )
        for containers, kept_value in (("containers", None), ("initContainers", "Always"))
    ),
    *(
        GatedField(
            Pod, ("spec", containers, _EACH_ITEM, "restartPolicyRules"), *_RESTART_RULES_GATE
        )
        for containers in ("containers", "initContainers")
    ),
    *(
        GatedField(Pod, ("spec", *path), Feature.DYNAMIC_RESOURCES, "the pod gets no device")
        for path in (
            ("resourceClaims",),
            ("containers", _EACH_ITEM, "resources", "claims"),
            ("initContainers", _EACH_ITEM, "resources", "claims"),
        )
    ),
    GatedField(PersistentVolumeClaim, _ATTRIBUTES_CLASS_PATH, *_ATTRIBUTES_CLASS_GATE),
    GatedField(
        PersistentVolume,
        _ATTRIBUTES_CLASS_PATH,
        *_ATTRIBUTES_CLASS_GATE,
        Feature.ATTRIBUTES_CLASS_MATCHED,
    ),
)


def iter_dropped_fields(
    obj: KubeObject, version: Version, reference_object: KubeObject | None = None
) -> Iterator[DroppedField]:
    """Yield the fields of `obj` that the API server of `version` drops.

    A field that is set in the stored `reference_object` has its gate enabled, and is kept.
    """
    for gated_field in _list_disabled_fields(type(obj), version):
        paths = _find_set_paths(obj, gated_field)
        if paths and not (reference_object and _find_set_paths(reference_object, gated_field)):
            yield from (DroppedField(path, gated_field) for path in paths)


def remove_dropped_fields(dropped: Iterable[DroppedField], obj: T) -> T:
    for path, _ in dropped:
        obj = _clear_path(obj, path)
    return obj


@cache
def _list_disabled_fields(kind: type[KubeObject], version: Version) -> list[GatedField]:
    return [
        gated_field
        for gated_field in GATED_FIELDS
        if gated_field.kind is kind
        and not version.has_feature(gated_field.feature)
        and (not gated_field.dropped_since or version.has_feature(gated_field.dropped_since))
    ]


@cache
def _get_field_info(kind: type[Struct], key: str) -> tuple[str, object]:
    """Return the attribute name and the default value of the manifest key `key`."""
    return next((info.name, info.default) for info in fields(kind) if info.encode_name == key)


def _find_set_paths(obj: KubeObject, gated_field: GatedField) -> list[FieldPath]:
    """Return the paths at which `obj` sets `gated_field` to a value that would be dropped."""
    matches: list[tuple[FieldPath, Any]] = [((), obj)]
    for key in gated_field.path_pattern:
        parents, matches = matches, []
        for path, parent in parents:
            if key == _EACH_ITEM:
                matches += [((*path, i), child) for i, child in enumerate(parent)]
                continue
            name, default = _get_field_info(parent.__class__, key)
            if (child := getattr(parent, name)) != default:
                matches.append(((*path, key), child))
        if not matches:
            return []
    return [path for path, value in matches if value != gated_field.kept_value]


def _clear_path(value: Any, path: FieldPath) -> Any:
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        return (*value[:step], _clear_path(value[step], rest), *value[step + 1 :])
    name, default = _get_field_info(value.__class__, step)
    return replace(value, **{name: _clear_path(getattr(value, name), rest) if rest else default})
