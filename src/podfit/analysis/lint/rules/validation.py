"""Rules on fields that the API server rejects or drops."""

from collections.abc import Iterator

from podfit.analysis.lint.rule import Problem, rule
from podfit.analysis.lint.target import LintTarget
from podfit.kube.admission.dropped_fields import DroppedField
from podfit.kube.model.meta import format_field_path
from podfit.kube.validation.field_error import FieldError
from podfit.kube.versions.version import Version
from podfit.messages import lint as messages


def build_invalid_problem(error: FieldError) -> Problem:
    help_text = error.hint or messages.CORRECT_INVALID_FIELD
    return Problem(error.path, f"{format_field_path(error.path)}: {error.cause}", help_text)


@rule("invalid", "error", "The API server would refuse it", "manifest")
def invalid(target: LintTarget) -> Iterator[Problem]:
    """A scheduling field fails validation or admission: a GPU request without a limit, a request
    above its limit, an unquoted `true` in a `nodeSelector`, a selector that does not match its
    template. Some of these pass in a workload and fail only when its pods are created.
    """
    return map(build_invalid_problem, target.query.field_errors)


def build_dropped_field_problem(field: DroppedField, version: Version) -> Problem:
    path, gated_field = field
    return Problem(
        path,
        messages.FIELD_DROPPED.format(
            path=format_field_path(path),
            version=version.minor_release,
            consequence=gated_field.consequence,
        ),
        messages.UPGRADE_FOR_FIELD.format(version=gated_field.feature.release),
    )


@rule("dropped-field", "warning", "This Kubernetes version drops the field")
def dropped_field(target: LintTarget) -> Iterator[Problem]:
    """The API server removes a field whose feature is off, and the pod is scheduled without it.
    Pod-level `resources` need 1.34, for example, and `matchLabelKeys` in pod affinity needs 1.31.
    If the version has never heard of the field, `kubectl apply` refuses the manifest instead.

    The rule goes by each version's default feature gates. Name the version with
    `--kubernetes-version`.
    """
    return (
        build_dropped_field_problem(field, target.cluster.version)
        for field in target.query.admission.dropped_fields
    )


RULES = (invalid, dropped_field)
