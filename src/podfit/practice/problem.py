"""An exercise as it is presented before the user answers."""

from dataclasses import dataclass

import yaml

from podfit.analysis.explain import explain
from podfit.formatting import format_list
from podfit.practice import catalogue, view
from podfit.practice.scenario import LETTERS, build_scenario
from podfit.practice.view import NodeView
from podfit.results.explain import Explanation
from podfit.results.scheduling import Verdict

_QUESTION = (
    "Which option is best? It must reach the goal, at the least risk. From least to most: nothing "
    "is given up, the pod gives something up, the cluster is changed, running pods are disrupted."
)


@dataclass(frozen=True)
class Choice:
    letter: str
    text: str


@dataclass(frozen=True)
class Problem:
    name: str
    """Unlike `title`, it may reveal the answer."""
    seed: int
    title: str
    topic: str
    situation: str
    nodes: list[NodeView]
    others: list[str]
    """One line for each class, claim, volume or other object."""
    pod: str
    """Abridged YAML, for display."""
    verdict: Verdict
    status: str
    """A sentence that says whether the pod is Pending, or where it is schedulable."""
    event: str | None
    """The scheduler's FailedScheduling message, if any."""
    goal: str
    question: str
    options: list[Choice]
    cluster_yaml: str
    pod_yaml: str
    complete: bool = True
    """Whether `cluster_yaml` and `pod_yaml` need `--complete` to give `verdict`."""


def _format_status(explanation: Explanation) -> str:
    if explanation.verdict == "invalid":
        return f"The API server refuses the pod: {explanation.findings[0].message}"
    if explanation.preemption:
        victims = format_list(explanation.preemption.victims)
        return f"The pod preempts {victims} on {explanation.preemption.node}."
    if explanation.fits:
        nodes = format_list(sorted(fit.node for fit in explanation.fits), limit=5, conjunction="or")
        return f"The pod is not Pending: it can land on {nodes}."
    return "The pod is Pending."


def build_problem(name: str, seed: int) -> Problem:
    """Return the exercise `name` for `seed`. Raises InputError if `name` is unknown."""
    variant = build_scenario(name, seed)
    spec, explanation = variant.spec, explain(variant.target, variant.cluster, fixes=False)
    return Problem(
        name=name,
        seed=seed,
        title=spec.title,
        topic=catalogue.get_exercise(name).topic,
        situation=spec.situation,
        nodes=list(view.iter_node_views(variant)),
        others=list(view.iter_object_lines(variant)),
        pod=view.format_pod_yaml(variant),
        verdict=explanation.verdict,
        status=_format_status(explanation),
        event=explanation.event,
        goal=spec.goal.text,
        question=_QUESTION,
        options=[
            Choice(letter, option.text)
            for letter, option in zip(LETTERS, spec.options, strict=True)
        ],
        cluster_yaml=yaml.safe_dump_all(variant.objects, sort_keys=False),
        pod_yaml=yaml.safe_dump(variant.pod, sort_keys=False),
    )
