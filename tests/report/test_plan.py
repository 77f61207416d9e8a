"""The layout of a plan's report: its headline, its tables and its length."""

import podfit
from tests.support import (
    load_objects,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    normalize_whitespace,
    run_cli,
    write_objects,
)

ZONE, HOST = "topology.kubernetes.io/zone", "kubernetes.io/hostname"


def make_nodes(zones):
    return [make_node(f"n{i}", labels={ZONE: zone}) for i, zone in enumerate(zones)]


def make_deployment(name, replicas=1, **spec):
    return make_workload(
        name=name, template=make_pod(labels={"app": name}, **spec), replicas=replicas
    )


def plan_zone_loss(zones, **options):
    """Plan three replicas that need a node each, with a budget that requires two."""
    spec = {"selector": {"matchLabels": {"app": "ledger"}}, "minAvailable": 2}
    budget = make_manifest("PodDisruptionBudget", "ledger", api_version="policy/v1", spec=spec)
    ledger = make_deployment("ledger", 3, cpu="3")
    ledger["spec"]["strategy"] = {"type": "Recreate"}
    cluster = load_objects(*make_nodes(zones))
    return str(podfit.plan(budget, ledger, cluster=cluster, survive=[ZONE], **options))


def find_rows(text, name):
    return [line.split()[2:] for line in text.splitlines() if line.split()[1:2] == [name]]


def get_headline(text):
    return normalize_whitespace(text.partition("\n\n")[0])


def test_passing_workload_takes_one_line():
    workloads = [make_deployment(f"{'long-' * 6}name-{i}", 2) for i in range(12)]
    lines = str(podfit.plan(*workloads, cluster=load_objects(*make_nodes("abc")))).splitlines()
    assert sum("2 of 2" in line and "long-name" in line for line in lines) == 12
    assert len(lines) <= 20
    assert max(map(len, lines)) <= 80


def test_headline_names_only_failing_workloads_and_the_cause():
    workloads = make_deployment("small"), make_deployment("large", 2, cpu="5")
    text = str(podfit.plan(*workloads, cluster=load_objects(*make_nodes("ab"))))
    headline = get_headline(text)
    assert "Deployment default/large schedules 0 of 2" in headline
    assert "cpu" in headline
    assert text.count("default/small") == 1


def test_markdown_has_the_workload_table(tmp_path):
    cluster = write_objects(tmp_path / "cluster.json", *make_nodes("ab"))
    web = write_objects(tmp_path / "web.yaml", make_deployment("web", 2))
    text = run_cli("plan", "-f", web, "--from", cluster, "--complete", "-o", "markdown").stdout
    assert "| Deployment default/web | 2 of 2 | completes |" in text


def test_outage_within_the_budget_points_to_allow_degraded():
    text = plan_zone_loss("abc")
    assert "keeps 2 of 3 running" in get_headline(text)
    assert "--allow-degraded" in text
    assert ["3", "2", "2", "2", "degraded"] in find_rows(text, "default/ledger")
    allowed = plan_zone_loss("abc", allow_degraded=True)
    assert get_headline(allowed).startswith("The plan holds, with degraded workloads")
    assert "--allow-degraded" not in allowed


def test_outage_below_the_budget_is_reported_as_the_worst():
    text = plan_zone_loss("abb")
    assert "keeps 1 of 3 running while its budget requires 2" in get_headline(text)
    assert "--allow-degraded" not in text
    assert ["3", "1", "1", "2", "unavailable"] in find_rows(text, "default/ledger")


def test_drain_names_every_workload_that_is_down():
    preference = {"matchExpressions": [{"key": ZONE, "operator": "In", "values": ["a"]}]}
    terms = [{"weight": 100, "preference": preference}]
    affinity = {"nodeAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": terms}}
    workloads = [make_deployment(f"app{i:02}", affinity=affinity) for i in range(15)]
    plan = podfit.plan(*workloads, cluster=load_objects(*make_nodes("ab")), drain=["n0"])
    down_row = normalize_whitespace(str(plan)).partition(" Down ")[2].partition(":")[0]
    assert all(f"default/app{i:02}" in down_row for i in range(15))


def test_many_outages_stay_short():
    cluster = load_objects(*make_nodes("a" * 30))
    agent = make_deployment("agent", 30, cpu="3")
    agent["spec"]["strategy"] = {"type": "Recreate"}
    plan = podfit.plan(agent, cluster=cluster, survive=[HOST])
    assert len(plan.outages) == 30
    assert "27 more outages fall short" in str(plan)
    assert len(str(plan).splitlines()) <= 60
