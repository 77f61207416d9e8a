"""The result of each option of an exercise, as `try` evaluates it."""

from dataclasses import dataclass

from podfit.analysis.options.evaluation import evaluate_options
from podfit.errors import InputError
from podfit.inputs.parsers import options
from podfit.practice.exercise_format import read_glossary
from podfit.practice.scenario import build_scenario
from podfit.results.changes import Risk
from podfit.results.options import Outcome


@dataclass(frozen=True)
class EvaluatedOption:
    letter: str
    text: str
    tempts: str
    outcome: Outcome
    risk: Risk
    nodes: list[str]
    why: str


@dataclass(frozen=True)
class Term:
    term: str
    meaning: str


@dataclass(frozen=True)
class Solution:
    name: str
    seed: int
    options: list[EvaluatedOption]
    best: str
    """The letter of the best option."""
    trap: str
    terms: list[Term]
    goal: str = ""


def build_solution(name: str, seed: int) -> Solution:
    """Evaluate the options of exercise `name`. Raises InputError if `name` is unknown."""
    variant = build_scenario(name, seed)
    # An exercise's situation says which loss of availability is acceptable.
    report = evaluate_options(
        variant.target, variant.cluster, options.parse_options(variant.options), is_exercise=True
    )
    if not report.best:
        raise InputError(f"no option of exercise {name} works with seed {seed}")
    evaluated = [
        EvaluatedOption(
            result.name,
            option.text,
            option.tempts,
            result.outcome,
            result.risk,
            result.nodes,
            result.why,
        )
        for option, result in zip(variant.spec.options, report.options, strict=True)
    ]
    terms = [Term(term, read_glossary()[term]) for term in variant.spec.terms]
    return Solution(
        name, seed, evaluated, report.best, variant.spec.trap, terms, variant.spec.goal.text
    )
