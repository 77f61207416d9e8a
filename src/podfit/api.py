"""The library's functions. `podfit/__init__.py` lists the public names."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from podfit.results.explain import Explanation as Explanation
from podfit.service.loading import load_cluster, parse_manifests, resolve_target
from podfit.service.request import DEFAULT_TIMEOUT, ClusterSource, Inputs, StrPath
from podfit.service.request import Cluster as Cluster

# Each function imports its own service module, so that `load` does not import them all.
if TYPE_CHECKING:
    from podfit.service import library_results


class ClientObject(Protocol):
    """An object of a Kubernetes client, such as a V1Pod or a V1NodeList."""

    def to_dict(self) -> Mapping[str, Any]: ...


ParsedObject = Mapping[str, Any] | ClientObject


def load(
    *paths: StrPath | ParsedObject | Iterable[StrPath | ParsedObject],
    complete: bool = False,
    scheduler_config: StrPath | None = None,
    kubernetes_version: str | None = None,
    live: bool = False,
    context: str | None = None,
    kubeconfig: StrPath | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Cluster:
    """Load and index a cluster for any number of queries. Raises InputError.

    `paths` are files, directories and parsed objects. Without them, a live cluster is read: the
    current context with `live=True`, or that of `context` and `kubeconfig`. `timeout` is how many
    seconds to wait for data from the API server.

    With `complete`, objects that are absent from the input do not exist. `scheduler_config` is a
    KubeSchedulerConfiguration file. A `kubernetes_version` such as "1.31" overrides the version of
    the server, the snapshot or the kubelets.
    """
    source = ClusterSource(
        sources=paths,
        live=live,
        context=context,
        kubeconfig=kubeconfig,
        timeout=timeout,
        complete=complete,
        scheduler_config=scheduler_config,
        kubernetes_version=kubernetes_version,
    )
    return load_cluster(source)


def explain(
    pod: str | ParsedObject, cluster: Cluster, *, fixes: bool = True, namespace: str | None = None
) -> "library_results.Explanation":
    """Return the nodes on which `pod` is schedulable, and why the others reject it.

    `pod` is a pod or workload: a parsed manifest, a Kubernetes client's object, or a name in
    `cluster` such as `web`, `shop/web` or `deploy/web`. `namespace` is kubectl's -n. Raises
    InputError.
    """
    from podfit.service.explain import ExplainRequest, explain_pods
    from podfit.service.library_results import Explanation

    inputs = Inputs(cluster, manifests=[resolve_target(pod, cluster, namespace)])
    return Explanation.from_response(explain_pods(ExplainRequest(inputs, fixes=fixes)))


def try_options(
    pod: str | ParsedObject,
    cluster: Cluster,
    options: Mapping[str, Any],
    *,
    namespace: str | None = None,
) -> "library_results.Judgement":
    """Evaluate `options`, which has the structure of an options file, and select the best."""
    from podfit.service.library_results import Judgement
    from podfit.service.try_options import TryRequest, evaluate_options

    inputs = Inputs(cluster, manifests=[resolve_target(pod, cluster, namespace)])
    return Judgement.from_response(evaluate_options(TryRequest(inputs, options)))


def lint(
    *manifests: ParsedObject | Iterable[ParsedObject],
    cluster: Cluster | None = None,
    ignore: Collection[str] = (),
) -> "library_results.LintReport":
    """Return findings for what the API server accepts in `manifests` but schedules unexpectedly."""
    from podfit.service.library_results import LintReport
    from podfit.service.lint import LintRequest, lint_manifests

    inputs = Inputs(cluster or ClusterSource(), manifests=parse_manifests(manifests))
    return LintReport.from_response(lint_manifests(LintRequest(inputs, _to_list(ignore))))


def plan(
    *manifests: ParsedObject | Iterable[ParsedObject],
    cluster: Cluster,
    drain: Sequence[str] = (),
    lose: Sequence[str] = (),
    survive: Sequence[str] = (),
    only_changed: bool = False,
    allow_degraded: bool = False,
    scale_up: bool = True,
    add: int | None = None,
    like: str | None = None,
    roll: str | None = None,
    surge: int | None = None,
    as_type: str | None = None,
    shrink: str | None = None,
) -> "library_results.Plan":
    """Simulate installing and updating `manifests` on a copy of `cluster`, and then outages.

    The nodes in `drain` are drained together. Each selector in `lose`, and each value of each label
    in `survive`, is a separate outage. With `only_changed`, failures that also occur without
    `manifests` are not counted. With `allow_degraded`, an outage passes if each workload keeps the
    ready replicas that its disruption budget requires. Without `scale_up`, no autoscaler adds a
    node.

    First, `add` nodes are added, modelled on `like`: a node, a pool or an instance type. Between
    the install and the outages, the nodes that match the selector `roll` are replaced, with `surge`
    extra nodes (default 1); or as many as possible of those that match `shrink` are removed.
    """
    from podfit.service.library_results import Plan
    from podfit.service.plan import PlanRequest, simulate_plan

    request = PlanRequest(
        Inputs(cluster, manifests=parse_manifests(manifests)),
        drain=_to_list(drain),
        lose=_to_list(lose),
        survive=_to_list(survive),
        only_changed=only_changed,
        allow_degraded=allow_degraded,
        scale_up=scale_up,
        add=add,
        like=like,
        roll=roll,
        surge=surge,
        as_type=as_type,
        shrink=shrink,
    )
    return Plan.from_response(simulate_plan(request))


def drift(cluster: Cluster, *, scale_up: bool = True) -> "library_results.Drift":
    """Return the running pods that violate their own rules or could not be rescheduled."""
    from podfit.service.drift import DriftRequest, find_drift
    from podfit.service.library_results import Drift

    return Drift.from_response(find_drift(DriftRequest(Inputs(cluster), scale_up)))


def capacity(
    cluster: Cluster, *, by: str | None = None, pod: str | ParsedObject | None = None
) -> "library_results.Capacity":
    """Return requested and free capacity, grouped by pool and zone or by the label `by`.

    If `pod` is a pod or workload, also count how many more replicas fit. Raises InputError.
    """
    from podfit.service.capacity import CapacityRequest, measure_capacity
    from podfit.service.library_results import Capacity

    inputs = Inputs(cluster, manifests=None if pod is None else [resolve_target(pod, cluster)])
    return Capacity.from_response(measure_capacity(CapacityRequest(inputs, by)))


def event(text: str) -> "library_results.Events":
    """Parse and interpret each FailedScheduling or autoscaler message in `text`."""
    from podfit.service.event import EventRequest, parse_events
    from podfit.service.library_results import Events

    return Events(parse_events(EventRequest(text)).result)


def _to_list(values: Iterable[str]) -> list[str]:
    """Return `values` as a list. A single string becomes one item."""
    return [values] if isinstance(values, str) else list(values)
