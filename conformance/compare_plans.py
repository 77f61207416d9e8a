"""Comparison of podfit's plans with recorded installs, rollouts and drains."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import podfit
from conformance.compare import Check, load_cluster
from conformance.scenarios import Drain, Plan
from podfit.results.plan import WorkloadPlan


@dataclass(frozen=True)
class PlanCheck(Check):
    """A `Check` whose `pod` field names a workload or an outage."""

    def __str__(self) -> str:
        return (
            f"{self.case}, {self.pod}: {self.aspect}\n"
            f"  control plane: {self.expected}\n"
            f"  podfit:        {self.actual}"
        )


def check_scenario(scenario: Plan | Drain) -> Iterator[Check]:
    return _check_plan(scenario) if isinstance(scenario, Plan) else _check_drain(scenario)


def _check_plan(plan: Plan) -> Iterator[Check]:
    result = podfit.plan(*plan.manifests, cluster=load_cluster(plan.cluster))
    workloads = {workload.name: workload for workload in result.workloads}
    for name, answer in plan.answers.items():
        for aspect, expected in answer.items():
            actual = _get_aspect(workloads[name], aspect) if name in workloads else "absent"
            yield PlanCheck(plan.name, name, aspect, expected, actual)


def _get_aspect(workload: WorkloadPlan, aspect: str) -> object:
    if aspect == "refused":
        return workload.stuck is not None and workload.stuck.verdict == "invalid"
    return getattr(workload, aspect)


def _check_drain(drain: Drain) -> Iterator[Check]:
    nodes, selectors = drain.outage.get("drain", []), drain.outage.get("lose", [])
    manifests, cluster = drain.outage.get("apply", []), load_cluster(drain.cluster)
    result = podfit.plan(*manifests, cluster=cluster, drain=nodes, lose=selectors)
    (outage,) = result.outages
    actual = {
        "moved": dict(Counter(pod.owner for pod in outage.moved)),
        "stuck": dict(Counter(pod.owner for pod in outage.stuck)),
        "unmanaged": sorted(outage.unmanaged),
        "blocked": {block.budget: len(block.pods) for block in outage.blocked},
        "preempted": dict(Counter(pod.owner for pod in outage.displaced)),
    }
    label = f"without {', '.join(nodes + selectors)}"
    for aspect, expected in drain.answers.items():
        yield PlanCheck(drain.name, label, aspect, expected, actual[aspect])
