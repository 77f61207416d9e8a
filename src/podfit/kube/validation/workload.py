"""Validation of a workload's own fields, including its update strategy."""

import re
from collections.abc import Iterator

from podfit.kube.model.meta import FieldPath
from podfit.kube.model.workload import (
    CronJob,
    DaemonSet,
    Deployment,
    Job,
    StatefulSet,
    UpdateStrategy,
    Workload,
)
from podfit.kube.selectors import Selector
from podfit.kube.validation import syntax
from podfit.kube.validation.field_error import FieldError

_PERCENTAGE = re.compile(r"[0-9]{1,10}%")


def validate_workload(workload: Workload) -> Iterator[FieldError]:
    if workload.is_stored:
        return
    spec, path = workload.workload_spec, ("spec", "selector")
    if isinstance(workload, Job | CronJob):
        for name, number in (("parallelism", spec.parallelism), ("completions", spec.completions)):
            if number and number < 0:
                yield FieldError((*workload.template_path[:-1], name), "must not be negative")
        return
    selector = Selector.from_label_selector(spec.selector)
    yield from syntax.validate_selector(spec.selector, path)
    if not spec.selector or not selector.requirements:
        yield FieldError(path, "is required", "Repeat the template's labels under matchLabels.")
    elif not selector.matches(spec.template.metadata.labels):
        yield FieldError(path, f"{selector} does not match the template's labels")
    if spec.replicas < 0:
        yield FieldError(("spec", "replicas"), "must not be negative")
    yield from validate_strategy(workload)


def validate_strategy(workload: Workload) -> Iterator[FieldError]:
    spec = workload.workload_spec
    if isinstance(workload, Deployment):
        yield from _validate_strategy_fields(workload, spec.strategy, "strategy", "Recreate")
    elif isinstance(workload, DaemonSet | StatefulSet):
        yield from _validate_strategy_fields(
            workload, spec.update_strategy, "updateStrategy", "OnDelete"
        )


def _validate_strategy_fields(
    workload: Workload, strategy: UpdateStrategy, field_name: str, other_type: str
) -> Iterator[FieldError]:
    if strategy.type not in ("", "RollingUpdate"):
        if strategy.type != other_type:
            yield FieldError(("spec", field_name, "type"), f"must be RollingUpdate or {other_type}")
        return
    rolling_update, path = strategy.rolling_update, ("spec", field_name, "rollingUpdate")
    if isinstance(workload, StatefulSet):
        if rolling_update.partition < 0:
            yield FieldError((*path, "partition"), "must not be negative")
        return
    is_daemon_set, surge, unavailable = (
        isinstance(workload, DaemonSet),
        rolling_update.max_surge,
        rolling_update.max_unavailable,
    )
    if errors := [
        *validate_int_or_percent(surge, (*path, "maxSurge"), limit_to_100_percent=is_daemon_set),
        *validate_int_or_percent(unavailable, (*path, "maxUnavailable"), limit_to_100_percent=True),
    ]:
        yield from errors
        return
    allows_surge = not is_daemon_set if surge is None else _parse_int_or_percent(surge) > 0
    allows_unavailable = unavailable is None or _parse_int_or_percent(unavailable) > 0
    if not (allows_surge or allows_unavailable):
        yield FieldError((*path, "maxUnavailable"), "must not be 0 when maxSurge is 0")
    elif is_daemon_set and allows_surge and allows_unavailable:
        hint = "Set maxUnavailable to 0; it is 1 unless given."
        yield FieldError((*path, "maxSurge"), "must be 0 unless maxUnavailable is", hint)


def _parse_int_or_percent(amount: int | str) -> int:
    return int(str(amount).removesuffix("%"))


def validate_int_or_percent(
    amount: int | str | None, path: FieldPath, *, limit_to_100_percent: bool
) -> Iterator[FieldError]:
    if isinstance(amount, int) and amount < 0:
        yield FieldError(path, "must not be negative")
    elif isinstance(amount, str) and not _PERCENTAGE.fullmatch(amount):
        yield FieldError(path, "must be a number without quotes, or a percentage such as 25%")
    elif isinstance(amount, str) and limit_to_100_percent and _parse_int_or_percent(amount) > 100:
        yield FieldError(path, "must not be more than 100%")
