"""Plugin registration and scheduler profiles."""

import re
import runpy
from textwrap import dedent

import pytest

import podfit
from podfit.analysis.events.patterns import CAUSE_BY_ERROR, CAUSE_BY_TEMPLATE
from podfit.scheduler import messages, registry
from podfit.scheduler.cluster import Cluster, Scheduler
from podfit.scheduler.configuration import DEFAULT_PLUGINS_BY_POINT
from podfit.scheduler.framework import Plugin, Scorer
from podfit.scheduler.profile import Profile
from tests.support import ROOT, load_objects, make_node, make_pod, make_workload

LICENSED = make_pod(labels={"licensed": "yes"})
NODES = [
    make_node("bare"),
    make_node("plain", labels={"licence": "free"}),
    make_node("supported", labels={"licence": "free", "support": "yes"}),
]


@pytest.fixture
def with_licences(monkeypatch, tmp_path):
    """Register the example plugin from docs/architecture.md."""
    document = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    module = tmp_path / "licence.py"
    module.write_text(dedent(re.search(r'```python\n( *"""Licence.*?)```', document, re.DOTALL)[1]))
    message_template = messages.MessageTemplate("node(s) had no free licence")
    monkeypatch.setattr(messages, "NO_LICENCE", message_template, raising=False)
    licence = runpy.run_path(str(module))
    scorer = Scorer(licence["score"], 2, "has support")
    plugin = Plugin("Licence", "licences", licence["Licence"], scorer)
    monkeypatch.setattr(registry, "PLUGINS", (*registry.PLUGINS, plugin))


@pytest.mark.usefixtures("with_licences")
def test_registered_plugin_produces_reasons_scores_and_notes():
    result = podfit.explain(LICENSED, load_objects(*NODES))

    assert [(b.plugin, b.message, b.nodes) for b in result.blocked] == [
        ("Licence", "has no free licence", ["bare"])
    ]
    assert [(fit.node, fit.scores["Licence"]) for fit in result.fits] == [
        ("supported", 200),
        ("plain", 0),
    ]
    assert any("It beats plain chiefly because it has support" in note for note in result.notes)


@pytest.mark.usefixtures("with_licences")
def test_registered_plugin_status_appears_in_event():
    result = podfit.explain(
        LICENSED, load_objects(make_node("bare"), make_node("off", unschedulable=True))
    )

    assert result.event.startswith(
        "0/2 nodes are available: 1 node(s) had no free licence, 1 node(s) were unschedulable."
    )


@pytest.mark.usefixtures("with_licences")
def test_plugin_reservation_is_unavailable_to_next_replica():
    (planned,) = podfit.plan(
        make_workload(template=LICENSED, replicas=3), cluster=load_objects(*NODES)
    ).workloads

    assert planned.nodes == {"plain": 1, "supported": 1}
    assert [(b.plugin, len(b.nodes)) for b in planned.stuck.blocked] == [("Licence", 3)]


def add_profile(cluster, **settings):
    scheduler = Scheduler(profiles=(Profile(), Profile("other", **settings)))
    return Cluster(cluster.coverage, scheduler).fork(cluster.store)


def test_profile_disables_plugin_only_for_its_own_pods():
    tainted = load_objects(make_node("a", taints=["team=x:NoSchedule"]))
    cluster = add_profile(tainted, points={"filter": ()})

    assert podfit.explain(make_pod(schedulerName="other"), cluster).verdict == "fits"
    assert podfit.explain(make_pod(), cluster).verdict == "pending"


def test_kubelet_checks_ignore_profile():
    cluster = add_profile(load_objects(make_node("a")), points={"filter": ()})

    result = podfit.explain(make_pod(cpu="64", schedulerName="other", nodeName="a"), cluster)

    assert [reason.plugin for reason in result.blocked] == ["NodeResourcesFit"]


def test_profile_overrides_score_weight():
    cluster = add_profile(
        load_objects(make_node("a"), make_node("b")), weights={"TaintToleration": 7}
    )

    result = podfit.explain(make_pod(schedulerName="other"), cluster)

    assert result.fits[0].scores["TaintToleration"] == 700


def test_forks_inherit_profiles():
    cluster = add_profile(load_objects(make_node("a")), points={"filter": ()})
    large = make_workload(template=make_pod(cpu="64", schedulerName="other"), replicas=3)

    assert podfit.plan(large, cluster=cluster).workloads[0].nodes == {"a": 3}


def test_registry_matches_default_extension_points():
    filters = [p.name for p in registry.PLUGINS if p.filter]

    assert tuple(filters) == DEFAULT_PLUGINS_BY_POINT["filter"]
    assert {p.name for p in registry.PLUGINS if p.scorer} <= set(DEFAULT_PLUGINS_BY_POINT["score"])


def test_event_command_covers_every_message_template():
    templates = {
        value for value in vars(messages).values() if isinstance(value, messages.MessageTemplate)
    }
    handled_by_parser = {
        messages.NOT_CONSIDERED,
        messages.PREEMPTION_NEVER,
        messages.ALREADY_PREEMPTED,
        messages.STAGE_FAILED,
        messages.PLUGIN_FAILED,
        messages.SCORE_FAILED,
        messages.PLUGIN_FAILED_FOR_POD,
    }

    assert templates == CAUSE_BY_TEMPLATE.keys() | CAUSE_BY_ERROR.keys() | handled_by_parser
