"""In-place edits of an input's text, which preserve its comments and layout."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from podfit.analysis.plan.workload_expansion import expand_workloads
from podfit.errors import InputError
from podfit.inputs.sources import parse_manifests
from podfit.kube.model.meta import HOSTNAME_LABEL, KubeObject, Ref
from podfit.kube.model.node import CORDON_TAINT
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import Workload
from podfit.kube.store.coverage import Coverage
from podfit.manifest import diffs, patches, source_file, text_editor
from podfit.manifest.concatenated_yaml import APPENDED_TAG
from podfit.manifest.document import Manifest
from podfit.report import snapshot
from podfit.results.changes import Change
from podfit.scheduler.cluster import Cluster
from podfit.simulation.changes import parse_target

TESTING_ONLY_COMMENT = (
    "# For testing on this page only: never apply this to a cluster.\n"
    "# podfit wrote it anew, and it may lack env, commands, probes, mounts and other fields.\n"
)


def get_change_target(change: Change, namespace: str) -> Ref:
    if created := change.get("create"):
        return parse_target({**created["metadata"], "kind": created["kind"]}, namespace)
    return parse_target(change.get("delete") or change["target"], namespace)


def find_manifest(text: str, ref: Ref) -> Manifest | None:
    """Return the last copy of `ref` in `text`. Raises InputError if `text` is not YAML or JSON."""
    manifests = parse_manifests("", text.encode()) if text.strip() else []
    return next((m for m in reversed(expand_custom_resources(manifests)) if m.obj.ref == ref), None)


def expand_custom_resources(manifests: list[Manifest]) -> list[Manifest]:
    """Return `manifests` and the workloads derived from custom resources, which fixes target."""
    workloads = expand_workloads(manifests, Cluster(Coverage())).workloads
    return [*manifests, *(m for m in workloads if m.obj.provenance.stands_for)]


def apply_change(text: str, manifest: Manifest | None, change: Change) -> str:
    """Return `text` with `change` applied. Raises InputError if it cannot be edited in place."""
    if "create" in change and not manifest:
        return append_document(text, change["create"])
    if not manifest or not manifest.location.source_file:
        raise InputError("the object has no location in the text")
    if "delete" in change:
        return remove_document(text, manifest)
    data = change.get("create") or patches.apply_patch(manifest.data, change["patch"])
    # If `text` has prompts or code fences, these cover only the part with the object.
    before, after = (part.rstrip() for part in text_editor.render_before_and_after(manifest, data))
    if before not in text:
        raise InputError("the parsed source does not occur verbatim in the text")
    return text.replace(before, after, 1)


def append_document(text: str, data: Mapping[str, Any], *, comment: str = "") -> str:
    prefix = f"{text.rstrip()}\n---\n" if text.strip() else ""
    head = {key: data[key] for key in ("apiVersion", "kind") if key in data}
    return f"{prefix}{comment}{text_editor.format_yaml({**head, **data})}\n"


def remove_document(text: str, manifest: Manifest | None) -> str:
    location = manifest and manifest.location
    if (
        not (location and location.source_file)
        or location.path
        or source_file.is_json_text(location.source_file)
    ):
        raise InputError("the object is not a document of its own")
    lines = text.splitlines(keepends=True)
    first_line = location.source_file.documents[location.document_index].start_mark.line
    separators = [i for i, line in enumerate(lines) if line.startswith("---")]
    separators += [
        tree.start_mark.line for tree in location.source_file.documents if tree.tag == APPENDED_TAG
    ]
    start = max((i for i in separators if i <= first_line), default=0)
    end = min((i for i in separators if i > first_line), default=len(lines))
    return "".join(lines[:start] + lines[end:])


_PRESERVED_CLAUSE_PATTERN = re.compile(r"; *pod\b[^;#]*|\s#.*")


def set_node_line(text: str, node: Mapping[str, Any]) -> str:
    """Replace or append the shorthand line of `node`, preserving its pods and its comment."""
    name = node["metadata"]["name"]
    line = f"{name}: {'; '.join(filter(None, _iter_node_clauses(node)))}"
    if not (match := re.search(rf"^[-* \t]*{re.escape(name)}[ \t]*:.*", text, re.MULTILINE)):
        return f"{text.rstrip()}\n{line}\n"
    return (
        text[: match.start()]
        + line
        + "".join(_PRESERVED_CLAUSE_PATTERN.findall(match[0]))
        + text[match.end() :]
    )


def _format_pairs(mapping: Mapping[str, Any], *implied: tuple[str, str]) -> str:
    return ",".join(f"{key}={v}" for key, v in mapping.items() if (key, str(v)) not in implied)


def _iter_node_clauses(node: Mapping[str, Any]) -> Iterator[str]:
    metadata, spec = node["metadata"], node.get("spec", {})
    yield _format_pairs(metadata.get("labels", {}), (HOSTNAME_LABEL, metadata["name"]))
    taints = [
        f"{'='.join(filter(None, (taint['key'], taint.get('value'))))}:{taint['effect']}"
        for taint in spec.get("taints", ())
        if taint["key"] != CORDON_TAINT.key
    ]
    if taints:
        yield f"taints {','.join(taints)}"
    if allocatable := _format_pairs(node.get("status", {}).get("allocatable", {}), ("pods", "110")):
        yield f"allocatable {allocatable}"
    if spec.get("unschedulable"):
        yield "cordoned"


# In the browser, YAML is parsed and emitted in pure Python, which is slow.
_MAX_YAML_BYTES = 64 * 1024


def iter_serializations(objects: Sequence[KubeObject], coverage: Coverage) -> Iterator[str]:
    """Yield `objects` as text, most readable first. Later formats also store `coverage`."""
    encoded = snapshot.encode_snapshot(objects, coverage)
    if len(encoded) <= _MAX_YAML_BYTES:
        snapshot_data = msgspec.json.decode(encoded)
        snapshot_data["items"] = [_move_type_fields_first(item) for item in snapshot_data["items"]]
        # Only a snapshot can store unknown fields.
        if not any(obj.unknown_fields for obj in objects):
            yield (
                TESTING_ONLY_COMMENT
                + "\n---\n".join(map(text_editor.format_yaml, snapshot_data["items"]))
                + "\n"
            )
        yield f"{TESTING_ONLY_COMMENT}{text_editor.format_yaml(snapshot_data)}\n"
    yield encoded.decode()


def _move_type_fields_first(item: dict[str, object]) -> dict[str, object]:
    return {"apiVersion": item["apiVersion"], "kind": item["kind"], **item}


def diff_cluster_changes(
    fix_changes: Sequence[Change], namespace: str, cluster: Cluster
) -> Iterator[str]:
    """Yield diff lines for `fix_changes`, except for patches of pods and workloads."""
    for change in fix_changes:
        if "create" in change:
            yield f"@@ new {change['create']['kind']}"
            yield from (
                f"+{line}" for line in text_editor.format_yaml(change["create"]).splitlines()
            )
        elif "delete" in change:
            yield f"-{parse_target(change['delete'], namespace)}"
        else:
            obj = cluster.store.find(parse_target(change["target"], namespace))
            if obj and not isinstance(obj, Pod | Workload):
                before = Manifest.from_object(obj)
                with suppress(InputError):  # It depends on an earlier change of the same fix.
                    yield from diffs.format_diff(
                        diffs.build_diff(before, patches.apply_patch(before.data, change["patch"])),
                        before.obj.ref,
                    )
