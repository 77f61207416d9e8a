"""The manifest loader of `lint`, whose input may be any file of a repository."""

import copy
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from podfit.formatting import format_list
from podfit.inputs import manifest_loader
from podfit.inputs.cluster_part import UnreadTypes
from podfit.inputs.discovery import sections, unrecognized
from podfit.inputs.discovery.format_detection import InputFormat
from podfit.inputs.discovery.unrecognized import SkippedInputCollector
from podfit.kube.commands import parse_command
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.workload import DaemonSet, Deployment, StatefulSet
from podfit.kube.store.missing_inputs import MissingInput
from podfit.kube.validation.field_error import FieldError
from podfit.manifest import source_file
from podfit.manifest.decoding import StructureError, decode_object
from podfit.manifest.document import Manifest, SourceLocation, ensure_name
from podfit.manifest.source_file import SourceFile
from podfit.messages import lint as messages

_MAX_SHAPE_ERRORS = 20


@dataclass
class LenientManifestLoader:
    """A loader that skips non-Kubernetes documents and keeps manifests with type errors."""

    manifests: list[Manifest] = field(default_factory=list)
    skipped_inputs: SkippedInputCollector = field(default_factory=SkippedInputCollector)
    _unrecognized_files: list[str] = field(default_factory=list)
    _patch_names: list[str] = field(default_factory=list)

    def add_source(self, source: SourceFile) -> None:
        """Load `source`.

        Raise InputError unless it is YAML, JSON or `kubectl describe pod` output.
        """
        if unrecognized.is_comment(source.content):
            return
        sections.parse_sections(source.file, source.content, self._add_section, self.skipped_inputs)

    def _add_section(self, section: sections.Section) -> None:
        input_format, source = section
        if input_format is InputFormat.DOCUMENTS:
            self._add_documents(source)
        elif input_format is InputFormat.DESCRIPTION and (
            pods := manifest_loader.load_described_pods(source, self.skipped_inputs)
        ):
            self.manifests += pods
        else:
            self._unrecognized_files.append(source.file)

    def _add_documents(self, source: SourceFile) -> None:
        unread_types: UnreadTypes = set()
        for document_index, value in enumerate(source_file.parse_documents(source)):
            if value is None:
                continue
            if not (_is_kubernetes_document(value) or manifest_loader.is_strict_fragment(value)):
                self._unrecognized_files.append(source.file)
                continue
            entries = manifest_loader.iter_raw_manifests(
                value, SourceLocation(source, document_index), unread_types
            )
            manifests = [
                manifest_loader.validate_manifest(_parse_leniently(*entry)) for entry in entries
            ]
            for manifest in manifests:
                if _is_patch(manifest.obj):
                    self._patch_names.append(f"{manifest.obj.ref.kind} {manifest.obj.name}")
                else:
                    self.manifests.append(manifest)
        self.skipped_inputs.add_unread_types(source.file, unread_types)

    def iter_skipped_inputs(self) -> Iterator[MissingInput]:
        for names, description, render_command in (
            (self._unrecognized_files, messages.SKIPPED_NON_KUBERNETES, "helm template CHART"),
            (self._patch_names, messages.SKIPPED_PATCHES, "kubectl kustomize DIRECTORY"),
        ):
            if names:
                name_list = format_list(dict.fromkeys(names))
                command = parse_command(render_command).pipe_to(parse_command("podfit lint -"))
                yield MissingInput(f"{description}: {name_list}", command, decisive=False)


def _is_kubernetes_document(value: object) -> bool:
    if isinstance(value, list):
        return bool(value) and all(map(_is_kubernetes_document, value))
    if not isinstance(value, Mapping):
        return False
    # An object that lacks only its `kind` is accepted here, so that it is reported as an error.
    return isinstance(value.get("kind"), str) or {"apiVersion", "metadata"} <= value.keys()


def _is_patch(obj: KubeObject) -> bool:
    if not isinstance(obj, Deployment | StatefulSet | DaemonSet):
        return False
    return not (obj.spec.selector or obj.spec.template.metadata.labels)


def _parse_leniently(
    data: Mapping[str, Any], model: type[KubeObject], location: SourceLocation
) -> Manifest:
    """Decode `data` as `model`. Record each value of the wrong type as an error, and omit it."""
    remaining_data: Any = data
    shape_errors: list[FieldError] = []
    while len(shape_errors) < _MAX_SHAPE_ERRORS:
        try:
            obj, errors = decode_object(remaining_data, model)
        except StructureError as error:
            shape_errors.append(error.field_error)
            parent = remaining_data = copy.deepcopy(remaining_data)
            try:
                for key in error.field_error.path[:-1]:
                    parent = parent[key]
            except KeyError:  # The path has the API's field names, and `data` a client's.
                break
            parent[error.field_error.path[-1]] = None
        else:
            obj = ensure_name(obj, location).with_metadata(provenance=location.provenance)
            return Manifest(obj, data, (*shape_errors, *errors), location)
    return Manifest.parse(data, model, location)
