"""Verification of an exercise's event and option outcomes against the real scheduler."""

from collections.abc import Iterator
from dataclasses import dataclass

import jsonpatch

from conformance.compare import Check
from conformance.corpus import Answer
from conformance.fixes import apply_changes
from conformance.objects import Object, get_name, with_metadata, with_spec
from conformance.oracle.control_plane import ControlPlane
from conformance.oracle.record import record_case
from conformance.oracle.rollouts import record_plan
from podfit import practice
from podfit.analysis.selection import parse_selector
from podfit.practice.scenario import build_scenario

_AUTOSCALER_KINDS = ("InstanceType", "NodeGroup", "NodePool")


@dataclass(frozen=True)
class _Trial:
    cluster: list[Object]
    pod: Object
    replicas: int = 1


def _build_trial(cluster: list[Object], pod: Object, option: Object) -> _Trial:
    for change in option["changes"]:
        if change.keys() == {"patch"}:
            pod = jsonpatch.apply_patch(pod, change["patch"])
        else:
            cluster = apply_changes([change], cluster)
    return _Trial(cluster, pod, option["replicas"])


def _record_first_answers(plane: ControlPlane, trials: list[_Trial]) -> list[Answer]:
    """Return each trial's first answer, batched by cluster because scheduler startup is slow."""
    answers: dict[int, Answer] = {}
    for index, trial in enumerate(trials):
        if index not in answers:
            batch = [i for i, other in enumerate(trials) if other.cluster == trial.cluster]
            pods = [_with_name_suffix(trials[i].pod, f"trial-{i}") for i in batch]
            case = record_case(plane, "exercise", trial.cluster, pods)
            answers.update(zip(batch, (query["answer"] for query in case.queries), strict=True))
    return [answers[i] for i in range(len(trials))]


def _with_name_suffix(pod: Object, suffix: str) -> Object:
    return with_metadata(pod, name=f"{get_name(pod)}-{suffix}")


def _get_target_nodes(answer: Answer) -> list[str]:
    preemption = answer.get("preemption")
    return [preemption["node"]] if preemption else answer.get("feasible", [])


def _schedule_replicas(plane: ControlPlane, trial: _Trial, first_answer: Answer) -> list[Answer]:
    """Return the answer for each schedulable replica, binding each to its top-scoring node."""
    cluster, scheduled, answer = trial.cluster, list[Answer](), first_answer
    while nodes := _get_target_nodes(answer):
        scheduled.append(answer)
        if len(scheduled) == trial.replicas:
            break
        scores = answer["scores"]
        best_node = max(nodes, key=lambda node: sum(scores.get(node, {}).values()))
        victims = preemption["victims"] if (preemption := answer["preemption"]) else []
        evicted = [victim.split("/") for victim in victims]
        bound_pod = with_spec(
            _with_name_suffix(trial.pod, f"copy-{len(scheduled)}"), nodeName=best_node
        )
        cluster = apply_changes(
            [{"create": bound_pod}]
            + [{"delete": {"kind": "Pod", "namespace": ns, "name": name}} for ns, name in evicted],
            cluster,
        )
        answer = record_case(plane, "exercise", cluster, [trial.pod]).queries[0]["answer"]
    return scheduled


def _meets_goal(goal: Object, trial: _Trial, nodes: set[str]) -> bool:
    selector = parse_selector(goal["nodes"] or "")
    target_nodes = (
        obj for obj in trial.cluster if obj["kind"] == "Node" and get_name(obj) in nodes
    )
    limits = [c.get("resources", {}).get("limits", {}) for c in trial.pod["spec"]["containers"]]
    sources = (v.get("persistentVolumeClaim", {}) for v in trial.pod["spec"].get("volumes", []))
    return (
        all(selector.matches(node["metadata"]["labels"]) for node in target_nodes)
        and all(any(limit.get(resource) for limit in limits) for resource in goal["resources"])
        and {source.get("claimName") for source in sources} >= set(goal["claims"])
    )


def _compute_outcome(
    goal: Object, trial: _Trial, scheduled: list[Answer], pending_before: int
) -> str:
    if pending := trial.replicas - len(scheduled):
        return "worse" if pending > pending_before else "no-effect"
    nodes = {node for answer in scheduled for node in _get_target_nodes(answer)}
    victims = {
        victim
        for answer in scheduled
        if (preemption := answer["preemption"])
        for victim in preemption["victims"]
    }
    running = {get_name(obj) for obj in trial.cluster if obj["kind"] == "Pod"}
    keeps_pods = all(name in running and f"default/{name}" not in victims for name in goal["keeps"])
    return "works" if keeps_pods and _meets_goal(goal, trial, nodes) else "misses-goal"


def _find_deployment(objects: list[Object]) -> Object | None:
    return next((obj for obj in objects if obj["kind"] == "Deployment"), None)


def _find_changed_deployment(trial: _Trial, original: list[Object]) -> Object | None:
    """Return the trial's Deployment if its strategy differs from that in `original`."""
    before, after = _find_deployment(original), _find_deployment(trial.cluster)
    is_changed = before and after and after["spec"]["strategy"] != before["spec"]["strategy"]
    return after if is_changed else None


def _run_rollout(plane: ControlPlane, trial: _Trial, deployment: Object) -> str:
    """Install and then update `deployment` on the trial's nodes with the real controllers."""
    nodes = [obj for obj in trial.cluster if obj["kind"] == "Node"]
    manifest = {**deployment, "metadata": {"name": get_name(deployment), "namespace": "default"}}
    (answer,) = record_plan(plane, "exercise", nodes, [manifest]).answers.values()
    return "works" if answer.get("rollout") == "completes" else "no-effect"


def check_exercise(plane: ControlPlane, name: str, seed: int) -> Iterator[Check]:
    case, problem = build_scenario(name, seed), practice.build_problem(name, seed)
    trials = [_build_trial(case.objects, case.pod, option) for option in case.options["options"]]
    api_objects = [obj for obj in case.objects if obj["kind"] not in _AUTOSCALER_KINDS]
    if api_objects != case.objects:  # No autoscaler runs here, so only the event can be compared.
        trials = []
    before, *answers = _record_first_answers(plane, [_Trial(api_objects, case.pod), *trials])
    yield Check(name, "as given", "event", before.get("event"), problem.event)
    yield Check(name, "as given", "refused", "invalid" in before, problem.verdict == "invalid")
    for node in _get_target_nodes(before):
        yield Check(name, "as given", f"scheduled on {node}", True, node in problem.status)

    option_results = practice.build_solution(name, seed).options if trials else []
    for option, trial, answer in zip(option_results, trials, answers, strict=True):
        if deployment := _find_changed_deployment(trial, case.objects):
            outcome = _run_rollout(plane, trial, deployment)
            yield Check(name, option.text, "rollout", outcome, option.outcome)
            continue
        scheduled = _schedule_replicas(plane, trial, answer)
        outcome = _compute_outcome(
            case.options["goal"], trial, scheduled, int(not _get_target_nodes(before))
        )
        # The first new pod may be scheduled, and the rest of the rollout still be blocked.
        if (
            outcome == "works"
            and trial.pod == case.pod
            and (deployment := _find_deployment(trial.cluster))
        ):
            outcome = _run_rollout(plane, trial, deployment)
        evicts = any(replica_answer["preemption"] for replica_answer in scheduled)
        yield Check(
            name,
            option.text,
            "outcome",
            "invalid" if "invalid" in answer else outcome,
            option.outcome,
        )
        yield Check(name, option.text, "preempts", evicts, "evicts" in option.why)
        # The scheduler breaks ties between victims randomly, so skip nodes after an eviction.
        if trial.replicas == 1 and not evicts:
            yield Check(name, option.text, "nodes", _get_target_nodes(answer), option.nodes)
