"""`Manifest`, an object with its original data, and `SourceLocation`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import msgspec

from podfit.errors import InputError
from podfit.kube.admission.defaults import generate_name
from podfit.kube.model.meta import FieldPath, KubeObject, format_field_path, get_at_path
from podfit.kube.model.pod import Pod
from podfit.kube.model.pools import PodfitObject
from podfit.kube.model.provenance import DEFAULT_PROVENANCE, Provenance
from podfit.kube.model.workload import Workload
from podfit.kube.validation.field_error import FieldError
from podfit.manifest import yaml_parser
from podfit.manifest.decoding import StructureError, decode_object
from podfit.manifest.source_file import SourceFile

if TYPE_CHECKING:
    from podfit.manifest.source_map import SourceMap


@dataclass(frozen=True)
class SourceLocation:
    """The location of an object in a file: a document index and a field path."""

    source_file: SourceFile | None = None
    document_index: int = 0
    path: FieldPath = ()
    source_map: "SourceMap | None" = None
    """Set if the object was generated from the value at this location."""
    provenance: Provenance = DEFAULT_PROVENANCE
    resource: Mapping[str, Any] | None = field(default=None, compare=False, repr=False)
    """The custom resource that the object represents, or that creates it as a pod."""

    @property
    def file(self) -> str | None:
        return self.source_file.file if self.source_file else None

    def get_line(self, path: FieldPath = ()) -> int | None:
        if not self.source_file:
            return None
        path = self.source_map.get_source_path(path) if self.source_map else path
        try:
            return yaml_parser.find_line(
                self.source_file.documents[self.document_index], self.path + path
            )
        except InputError:  # Not all JSON is YAML.
            return None

    def get_child(self, *path: str | int) -> "SourceLocation":
        return SourceLocation(self.source_file, self.document_index, self.path + path)

    def generate_name(self, prefix: str) -> str:
        """Return the name of the object at this location, whose `generateName` is `prefix`."""
        return generate_name(
            prefix, seed=repr((self.file, self.get_line(), self.document_index, self.path))
        )


UNKNOWN_LOCATION = SourceLocation()
RawManifest = tuple[Mapping[str, Any], type[KubeObject], SourceLocation]
"""An object's unvalidated data, its model and its location."""


@dataclass(frozen=True)
class Manifest:
    obj: KubeObject
    data: Mapping[str, Any] = field(repr=False)
    """The original data, which patches apply to."""
    errors: tuple[FieldError, ...] = ()
    """Errors for the values that the API server could not decode, which `obj` omits."""
    location: SourceLocation = UNKNOWN_LOCATION

    @staticmethod
    def from_object(obj: KubeObject) -> "Manifest":
        """Return a manifest with no source location for `obj`, an object from a cluster."""
        return Manifest(obj, msgspec.json.decode(msgspec.json.encode(obj.without_provenance())))

    @staticmethod
    def parse(
        data: Mapping[str, Any],
        model: type[KubeObject],
        location: SourceLocation = UNKNOWN_LOCATION,
    ) -> "Manifest":
        try:
            obj, errors = decode_object(data, model)
        except StructureError as error:
            raise build_input_error(
                error.field_error, _format_title(data, model), location
            ) from error
        if not errors:
            validate_podfit_kind(data, obj, location)
        if location.provenance is not DEFAULT_PROVENANCE:
            obj = obj.with_metadata(provenance=location.provenance)
        return Manifest(ensure_name(obj, location), data, tuple(errors), location)

    def get_valid_object(self) -> KubeObject:
        """Return `obj`, or raise InputError for the first of `errors`."""
        if self.errors:
            raise build_input_error(self.errors[0], str(self.obj.ref), self.location)
        return self.obj


def ensure_name(obj: KubeObject, location: SourceLocation) -> KubeObject:
    """Return `obj` with a generated name, if it has `generateName` and no `name`."""
    if obj.metadata.name or not obj.metadata.generate_name:
        return obj
    return obj.with_metadata(name=location.generate_name(obj.metadata.generate_name))


def validate_podfit_kind(
    data: Mapping[str, Any], obj: KubeObject, location: SourceLocation
) -> None:
    if isinstance(obj, PodfitObject):
        from podfit.kube.validation import podfit_kinds

        if field_error := next(podfit_kinds.validate_podfit_object(data, obj), None):
            raise build_input_error(field_error, str(obj.ref), location)


def build_input_error(field_error: FieldError, title: str, location: SourceLocation) -> InputError:
    path_text = format_field_path(field_error.path)
    cause = f"{title}: {path_text}: {field_error.cause}. {field_error.hint}".rstrip(". ")
    return InputError(cause, file=location.file, line=location.get_line(field_error.path))


def _format_title(data: Mapping[str, Any], model: type[KubeObject]) -> str:
    name = get_at_path(data, ("metadata", "name"))
    return f"{model.__name__} {name}" if isinstance(name, str) else model.__name__


def has_pods(manifest: Manifest) -> bool:
    return isinstance(manifest.obj, Pod | Workload)
