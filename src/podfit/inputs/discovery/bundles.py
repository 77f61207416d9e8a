"""Infers kinds and coverage from the directory layout of a support bundle, must-gather or dump."""

from collections.abc import Mapping
from pathlib import Path

from podfit.inputs.cluster_part import ClusterPart, DetailLevel
from podfit.inputs.discovery import directories
from podfit.inputs.discovery.unrecognized import SkippedInputCollector
from podfit.kube.model import KINDS
from podfit.kube.model.pod import Pod

_KINDS_BY_PLURAL = {kind.lower() + ("es" if kind.endswith("s") else "s"): kind for kind in KINDS}
# Every cluster has this namespace, and only a dump of all namespaces includes it.
_ALL_NAMESPACES_MARKER = "kube-public"


def wrap_bare_array(title: str, data: bytes) -> bytes:
    """Wrap an older support bundle's bare array in a List, with the kind taken from its path."""
    file = Path(title)
    if not data.startswith(b"[") or "cluster-resources" not in file.absolute().parts:
        return data
    kind = _KINDS_BY_PLURAL.get(file.parent.name) or _KINDS_BY_PLURAL.get(
        file.stem.replace("-", "")
    )
    return b'{"kind": "%bList", "items": %b}' % (kind.encode(), data) if kind else data


def select_cluster_parts(
    directory: str, parts_by_file: Mapping[Path, list[ClusterPart]], skipped: SkippedInputCollector
) -> list[ClusterPart]:
    selected: dict[Path, list[ClusterPart]] = {}
    has_objects = any(
        part.detail is DetailLevel.FULL
        for file_parts in parts_by_file.values()
        for part in file_parts
    )
    for file, file_parts in parts_by_file.items():
        is_typed = file_parts and all(
            part.detail in (DetailLevel.TYPED, DetailLevel.TYPED_LABELS) for part in file_parts
        )
        # In a subdirectory of a bundle, `name: key=value` is a setting, not a typed node.
        if is_typed and has_objects and file.parent != Path(directory):
            directories.skip_file(file, skipped)
        else:
            selected[file.relative_to(directory)] = file_parts
    skipped.gathered_namespaces |= _find_gathered_namespaces(selected)
    return [part for file_parts in selected.values() for part in file_parts]


def _find_gathered_namespaces(parts_by_file: Mapping[Path, list[ClusterPart]]) -> set[str]:
    """Return the namespaces of a partial bundle that stores pods by namespace, or an empty set."""
    gathered: set[str] = set()
    has_lists = False
    for file, file_parts in parts_by_file.items():
        path_segments = {*file.parts[:-1], file.name.partition(".")[0]}
        namespaces = {
            obj.namespace for part in file_parts for obj in part.objects if type(obj) is Pod
        }
        if _ALL_NAMESPACES_MARKER in path_segments or not namespaces <= path_segments:
            return set()
        gathered |= namespaces
        has_lists |= any(
            object_list.kind == "PodList"
            for part in file_parts
            for object_list in part.object_lists
        )
    return gathered if has_lists else set()
