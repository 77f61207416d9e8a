"""Validation of the `apiVersion` and `kind` of a built-in object."""

from collections.abc import Iterator

from podfit.kube.validation.field_error import FieldError
from podfit.kube.versions.api_versions import find_built_in_kind, get_lifecycles
from podfit.kube.versions.version import Version
from podfit.messages import admission as messages


def validate_api_version(kind: str, api_version: str, version: Version) -> Iterator[FieldError]:
    """Yield an error if Kubernetes `version` does not serve `kind` in `api_version`."""
    if not (api_version and (name := find_built_in_kind(kind, api_version))):
        return
    if name != kind:
        yield FieldError(("kind",), messages.KIND_CASE.format(kind=kind), f"Write {name}.")
    lifecycles = get_lifecycles()[name]
    served = [entry.api_version for entry in lifecycles if entry.is_served(version)]
    if api_version in served:
        return
    release = version.minor_release
    match next((entry for entry in lifecycles if entry.api_version == api_version), None):
        case None:
            cause = messages.API_UNKNOWN.format(kind=name, api_version=api_version, version=release)
        case entry if release < entry.added:
            cause = messages.API_TOO_NEW.format(
                added=entry.added, kind=name, api_version=api_version, version=release
            )
        case entry:
            cause = messages.API_REMOVED.format(
                removed=entry.removed, kind=name, api_version=api_version, version=release
            )
    hint = messages.USE_API.format(api_version=served[0]) if served else messages.REMOVE_OBJECT
    yield FieldError(("apiVersion",), cause, hint)
