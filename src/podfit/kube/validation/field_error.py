"""Validation errors for the fields of an object."""

from msgspec import Struct

from podfit.kube.model.meta import FieldPath
from podfit.kube.versions.features import Feature
from podfit.kube.versions.version import Version


class FieldError(Struct, frozen=True):
    path: FieldPath
    cause: str
    hint: str = ""

    def with_path_prefix(self, prefix: FieldPath) -> "FieldError":
        return FieldError((*prefix, *self.path), self.cause, self.hint)


def build_unsupported_field_error(
    path: FieldPath, feature: Feature, version: Version
) -> FieldError:
    cause = f"is not accepted by Kubernetes {version.minor_release}"
    return FieldError(path, cause, f"Leave it out, or upgrade the cluster to {feature.release}.")
