"""Invariants of every exercise, for any seed."""

import json
import re
from collections import Counter

import msgspec
import pytest
import yaml

import podfit
from podfit import practice
from tests.support import ROOT, load_objects

RISKS = ["safe", "weakens", "cluster", "disruptive"]
NAMES = [exercise.name for exercise in practice.list_exercises()]
EXERCISE_DIRECTORY = ROOT / "src" / "podfit" / "practice" / "exercises"
SEEDS = range(30)


def get_best_option(solution):
    return next(option for option in solution.options if option.letter == solution.best)


def test_catalogue_lists_every_file_and_six_exercises_per_topic():
    topics = Counter(exercise.topic for exercise in practice.list_exercises())
    assert list(topics) == list(practice.TOPICS)
    assert min(topics.values()) >= 6
    assert sorted(NAMES) == sorted(path.stem for path in EXERCISE_DIRECTORY.glob("*/*"))
    assert len({exercise.title for exercise in practice.list_exercises()}) == len(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_exactly_one_option_is_best_with_every_seed(name):
    results, letters, explanations = set(), set(), set()
    for seed in SEEDS:
        solution = practice.build_solution(name, seed)
        best = get_best_option(solution)
        other_working = [o for o in solution.options if o.outcome == "works" and o is not best]
        assert best.outcome == "works"
        assert all(RISKS.index(o.risk) > RISKS.index(best.risk) for o in other_working), seed
        assert len({option.text for option in solution.options}) == 4
        assert not any("may land" in o.why or "does not apply" in o.why for o in solution.options)
        results.add(tuple(sorted((o.outcome, o.risk) for o in solution.options)))
        letters.add(solution.best)
        explanations.add(best.why)
    # The conformance test checks only one seed, so all seeds must have the same results.
    assert len(results) == 1
    assert letters == set("ABCD")
    assert len(explanations) > 1


@pytest.mark.parametrize("name", NAMES)
def test_exported_manifests_reproduce_verdict_and_event(name):
    problem = practice.build_problem(name, 7)
    assert problem.complete
    objects, pod = list(yaml.safe_load_all(problem.cluster_yaml)), yaml.safe_load(problem.pod_yaml)
    explanation = podfit.explain(pod, load_objects(*objects), fixes=False)
    assert (explanation.verdict, explanation.event) == (problem.verdict, problem.event)
    assert not [f for f in podfit.lint(pod, *objects).findings if f.rule == "unknown-field"]
    serialized = json.dumps(msgspec.to_builtins([problem, practice.build_solution(name, 7)]))
    assert "$" not in serialized


def test_option_order_is_deterministic_for_seed():
    options = practice.build_problem("anti-affinity-trap", 3).options
    assert [option.text.split()[0] for option in options] == ["Change", "Raise", "Delete", "Add"]


def test_best_option_is_not_predictable_from_length_or_risk():
    ranks, risks = Counter(), Counter()
    for name in NAMES:
        for seed in range(3):
            solution = practice.build_solution(name, seed)
            best = get_best_option(solution)
            ranks[sorted(solution.options, key=lambda o: len(o.text)).index(best)] += 1
            risks[best.risk] += 1
    assert max(ranks.values()) / ranks.total() <= 1 / 3, ranks
    assert set(risks) == set(RISKS)
    assert max(risks.values()) / risks.total() <= 0.4, risks


@pytest.mark.parametrize("name", NAMES)
def test_option_rationale_has_no_evaluative_words(name):
    evaluative_pattern = (
        r"\b(but|yet|wrong\w*|correct|best|seems?|sounds?|looks? like|in fact|really)\b"
    )
    assert not [
        o.tempts
        for o in practice.build_solution(name, 0).options
        if re.search(evaluative_pattern, o.tempts)
    ]


def test_every_glossary_term_is_used():
    used = {term.term for name in NAMES for term in practice.build_solution(name, 0).terms}
    assert used == set(yaml.safe_load((EXERCISE_DIRECTORY / "terms.yaml").read_text()))


def get_outcomes(name):
    return {o.text: (o.outcome, o.risk) for o in practice.build_solution(name, 0).options}


def find_outcome(name, substring):
    (outcome,) = (result for text, result in get_outcomes(name).items() if substring in text)
    return outcome


def test_anti_affinity_exercise_has_expected_outcomes():
    assert find_outcome("anti-affinity-trap", "toleration")[0] == "no-effect"
    assert find_outcome("anti-affinity-trap", "replica count")[0] == "worse"
    assert find_outcome("anti-affinity-trap", "Delete") == ("works", "disruptive")
    assert "to preferred" in get_best_option(practice.build_solution("anti-affinity-trap", 0)).text


def test_gpu_exercise_has_expected_outcomes():
    assert Counter(outcome for outcome, _ in get_outcomes("gpu").values())["misses-goal"] == 3
    assert find_outcome("gpu", "nodeSelector") == ("works", "safe")


@pytest.mark.parametrize(
    ("name", "substring"),
    [
        ("budget-does-not-veto", "PodDisruptionBudget"),
        ("budget-does-not-veto", "safe-to-evict"),
        ("claim-name", "Create a claim"),
    ],
)
def test_option_that_violates_goal_is_misses_goal(name, substring):
    assert find_outcome(name, substring)[0] == "misses-goal"


@pytest.mark.parametrize(
    ("name", "substring"),
    [("init-container", "request of migrate"), ("anti-affinity-symmetric", "maxSurge: 0")],
)
def test_conventional_fix_is_best_option(name, substring):
    assert substring in get_best_option(practice.build_solution(name, 0)).text
