"""The three-way merge of `kubectl apply`: the live fields that a new manifest leaves in place."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from podfit.kube.model.applied_fields import ALL_KEYS, KeyPath, compute_checksum
from podfit.kube.model.merge_keys import RETAIN_KEYS_FIELDS, get_merge_key, is_replaced_mapping
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.policy import Namespace
from podfit.manifest.decoding import decode_object
from podfit.manifest.document import Manifest

REPLICAS, PAUSED = ("spec", "replicas"), ("spec", "paused")
# The values that the API server sets for an omitted field, by the last two steps of its path.
_SERVER_DEFAULTS: dict[KeyPath, tuple[object, ...]] = {
    ("rollingUpdate", "maxSurge"): ("25%",),
    ("rollingUpdate", "maxUnavailable"): ("25%",),
    ("spec", "backoffLimit"): (6,),
    ("spec", "completionMode"): ("NonIndexed",),
    ("spec", "podManagementPolicy"): ("OrderedReady",),
    ("spec", "schedulerName"): ("default-scheduler",),
    ("strategy", "type"): ("RollingUpdate",),
    ("updateStrategy", "type"): ("RollingUpdate",),
}
_UPDATE_STRATEGY_DEFAULTS = {"maxSurge": 0, "maxUnavailable": 1}


@dataclass
class MergeResult:
    """Each dictionary has the live values of fields that the manifest omits."""

    obj: KubeObject
    """The object after the apply, without the `uncertain` fields."""
    kept: dict[KeyPath, Any] = field(default_factory=dict)
    removed: dict[KeyPath, Any] = field(default_factory=dict)
    """The fields that the last applied manifest set."""
    uncertain: dict[KeyPath, Any] = field(default_factory=dict)
    """The fields of which the input does not show whether the last applied manifest set them."""


def merge_with_live(manifest: Manifest, live: KubeObject | None) -> MergeResult:
    """Return the result of applying `manifest` to `live`."""
    obj = manifest.obj
    if not (live and type(live) is type(obj) and obj.is_merged_on_apply) or manifest.errors:
        return MergeResult(obj)
    # The Python client's objects have snake_case keys.
    data = Manifest.from_object(obj).data if "api_version" in manifest.data else manifest.data
    live_data, merger = Manifest.from_object(live).data, _Merger(obj, live)
    merged_fields = {"spec": live_data.get("spec", {})}
    if isinstance(live, Namespace):  # Other objects' own labels do not affect scheduling.
        merged_fields["metadata"] = {"labels": dict(live.labels)}
    merged_data = merger.merge_mapping(data, merged_fields, ())
    if merged_data != data:
        merged, _ = decode_object(merged_data, type(obj))
        merger.result.obj = replace(merged, metadata=replace(obj.metadata, labels=merged.labels))
    return merger.result


def format_key_path(path: KeyPath) -> str:
    """Format `path` with each list item's merge key in brackets: `containers[app].image`."""
    steps = (
        f"[{step}]" if not step.isalnum() or (i and get_merge_key(path[:i])) else f".{step}"
        for i, step in enumerate(path)
    )
    return "".join(steps).removeprefix(".")


class _Merger:
    def __init__(self, obj: KubeObject, live: KubeObject) -> None:
        self.result, self._live = MergeResult(obj), live
        record = live.metadata.annotations.applied_fields
        self._checksums = None if record is None else frozenset(record.split())

    def merge_mapping(
        self, data: Mapping[str, Any], live: Mapping[str, Any], path: KeyPath
    ) -> dict[str, Any]:
        merged = dict(data)
        is_union = bool(data) and _is_union(path)
        for name, live_value in live.items():
            child_path, value = (*path, name), data.get(name)
            if name not in data:
                if not is_union and (kept := self._keep(live_value, child_path)) is not None:
                    merged[name] = kept
            elif isinstance(value, Mapping) and isinstance(live_value, Mapping):
                if not is_replaced_mapping(self._live.ref.kind, child_path):
                    merged[name] = self.merge_mapping(value, live_value, child_path)
            elif isinstance(value, list | tuple) and get_merge_key(child_path):
                merged[name] = self._merge_list(list(value), live_value, child_path)
        return merged

    def _merge_list(self, items: list[Any], live: list[Any], path: KeyPath) -> list[Any]:
        """Append the kept items, so that the indexes of the manifest's items stay valid."""
        key = get_merge_key(path) or ""
        live_items = {str(item.get(key)): item for item in live}
        merged = []
        for item in items:
            name = str((item or {}).get(key))
            live_item = live_items.pop(name, None)
            merged.append(self.merge_mapping(item or {}, live_item or {}, (*path, name)))
        return merged + [i for name, i in live_items.items() if self._record(i, (*path, name))]

    def _keep(self, live_value: Any, path: KeyPath) -> Any:
        """Return what remains of `live_value`, which the manifest omits, or None."""
        if path[-1] == "protocol" and live_value == "TCP":
            return live_value  # A default, but without it the template would differ.
        if _is_server_default(live_value, path):
            return None
        if isinstance(live_value, Mapping) and not self._was_applied(path):
            return self.merge_mapping({}, live_value, path) or None
        if isinstance(live_value, list) and get_merge_key(path) and not self._was_applied(path):
            return self._merge_list([], live_value, path) or None
        return live_value if self._record(live_value, path) else None

    def _record(self, live_value: Any, path: KeyPath) -> bool:
        """Add the omitted field `path` to `result`. Return True if it is kept."""
        was_applied = self._was_applied(path)
        if was_applied is None:
            self.result.uncertain[path] = live_value
        else:
            (self.result.removed if was_applied else self.result.kept)[path] = live_value
        return was_applied is False

    def _was_applied(self, path: KeyPath) -> bool | None:
        """Return whether the last applied manifest set `path`, or None if that is unknown."""
        if path == REPLICAS and self._live.metadata.annotations.applied_replicas:
            return True
        if self._checksums is not None:
            return not self._checksums.isdisjoint(
                map(compute_checksum, (path, (*path[:-1], ALL_KEYS)))
            )
        if path in (REPLICAS, PAUSED):  # Autoscalers and kubectl's subcommands set these.
            return False
        # A hand-written object is its own last applied manifest.
        return None if self._live.is_stored else len(path) > 1


def _is_union(path: KeyPath) -> bool:
    """Return True if the mapping at `path` has the `retainKeys` strategy."""
    is_list_item = len(path) > 1 and get_merge_key(path[:-1])
    return bool(path) and path[-2 if is_list_item else -1] in RETAIN_KEYS_FIELDS


def _is_server_default(value: Any, path: KeyPath) -> bool:
    if path[-3:-1] == ("updateStrategy", "rollingUpdate"):
        return bool(value == _UPDATE_STRATEGY_DEFAULTS.get(path[-1]))
    return path[-1] == "kubernetes.io/metadata.name" or value in _SERVER_DEFAULTS.get(path[-2:], ())
