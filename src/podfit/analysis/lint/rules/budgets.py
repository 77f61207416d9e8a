"""The rule on disruption budgets."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from podfit.analysis.lint.rule import Problem, rule
from podfit.analysis.lint.target import LintTarget
from podfit.errors import InputError
from podfit.formatting import format_list, pluralize
from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import PodDisruptionBudget
from podfit.kube.model.workload import Workload
from podfit.kube.selectors import Selector
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.workloads import owners
from podfit.messages import lint as messages
from podfit.simulation.budgets import UNSCALABLE_KINDS
from podfit.simulation.controllers.base import resolve_int_or_percent


class BudgetTarget(Struct, frozen=True):
    budget: PodDisruptionBudget
    namespace_targets: Sequence[LintTarget]
    """The pods and workloads in the same files and in the budget's namespace."""
    store: ObjectStore

    def compute_min_pod_counts(self) -> dict[Ref, int | None]:
        """Return the minimum pod count of each workload that the budget selects, None if
        unknown.
        """
        selector = Selector.from_label_selector(self.budget.spec.selector)
        running_counts = Counter(
            owners.get_owner(pod, self.store) or pod.ref
            for pod in self.store.iter_objects(Pod, self.budget.namespace)
            if selector.matches(pod.labels) and not (pod.is_finished or pod.is_terminating)
        )
        pod_counts: dict[Ref, int | None] = dict(running_counts)
        for target in self.namespace_targets:
            if not selector.matches(target.pod.labels):
                continue
            obj = target.manifest.obj
            if target.manifest.location.resource:  # The pod belongs to a custom resource.
                pod_counts[obj.ref] = None
            elif not isinstance(obj, Workload):
                pod_counts.setdefault(owners.get_owner(obj, self.store) or obj.ref, 1)
            elif obj.display_ref not in running_counts or _has_explicit_replicas(target):
                pod_counts[obj.display_ref] = target.replicas
        for ref in pod_counts:
            if autoscaler := owners.find_scaler(ref, self.store):
                pod_counts[ref] = max(autoscaler.replica_bounds[0], 1)
        return pod_counts


def _has_explicit_replicas(target: LintTarget) -> bool:
    """Return True if the manifest sets `spec.replicas`. Otherwise the live count applies."""
    spec = target.manifest.data.get("spec")
    return isinstance(spec, Mapping) and spec.get("replicas") is not None


@rule(
    "budget-blocks-drains", "warning", "A disruption budget can never allow an eviction", "budget"
)
def budget_blocks_drains(target: BudgetTarget) -> Iterator[Problem]:
    """A PodDisruptionBudget that needs every pod refuses each eviction of a healthy one, so a
    drain or a node upgrade waits for ever. That is so with `maxUnavailable: 0`, and with a
    `minAvailable` that reaches the number of replicas, or an autoscaler's minimum. A percentage is
    rounded up: 80% of four replicas is four. For the pods of a Job or a DaemonSet, only a whole
    `minAvailable` works.
    """
    spec = target.budget.spec
    field = "minAvailable" if spec.max_unavailable is None else "maxUnavailable"
    value = spec.min_available if spec.max_unavailable is None else spec.max_unavailable
    if value is None or spec.selector is None:
        return
    try:
        yield from _check_disruptions_allowed(field, value, target.compute_min_pod_counts())
    except InputError as error:
        yield Problem(("spec", field), f"{field}: {error.cause}.", messages.USE_VALID_BUDGET)


def _check_disruptions_allowed(
    field: str, value: int | str, pod_counts: dict[Ref, int | None]
) -> Iterator[Problem]:
    """Yield a problem if `field: value` allows no eviction, given each workload's pod count."""

    def build_problem(cause: str, help_text: str) -> Problem:
        message = messages.BUDGET_BLOCKS_DRAIN.format(field=field, value=value, cause=cause)
        return Problem(("spec", field), message, help_text)

    is_minimum, is_percentage = field == "minAvailable", isinstance(value, str)
    scaled_to_100 = resolve_int_or_percent(value, 0, 100, round_up=True)
    unscalable = [ref for ref in pod_counts if ref.kind in UNSCALABLE_KINDS]
    total = sum(filter(None, pod_counts.values()))
    if unscalable and (is_percentage or not is_minimum):
        cause = messages.NEEDS_REPLICA_COUNT.format(workload=unscalable[0])
        yield build_problem(cause, messages.USE_INTEGER_MINIMUM)
    elif (is_percentage and scaled_to_100 >= 100) if is_minimum else scaled_to_100 == 0:
        yield build_problem(messages.NEEDS_EVERY_POD, messages.USE_MAX_UNAVAILABLE)
    elif (
        is_minimum
        and None not in pod_counts.values()
        and 0 < total <= (desired_healthy := resolve_int_or_percent(value, 0, total, round_up=True))
    ):
        template = (
            messages.WORKLOAD_TOO_SMALL if len(pod_counts) == 1 else messages.WORKLOADS_TOO_SMALL
        )
        cause = template.format(
            pods=pluralize(desired_healthy, "pod"),
            workloads=format_list(map(str, pod_counts)),
            total=total,
        )
        yield build_problem(
            cause,
            messages.LOWER_OR_SCALE_UP if unscalable else messages.USE_MAX_UNAVAILABLE_OR_SCALE_UP,
        )


RULES = (budget_blocks_drains,)
