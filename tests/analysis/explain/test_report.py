"""Tests for the node layout in the terminal report."""

import re
import subprocess
import sys

import pytest

from tests.support import (
    SHOP_CLUSTER_PATH,
    make_container,
    make_node,
    make_pod,
    normalize_whitespace,
    run_cli,
    write_objects,
)

MANY_NODES = [
    make_node(f"n{i:03}", cpu=f"{1000 + i}m", taints=["spot:NoSchedule"] * (i % 3 == 0))
    for i in range(300)
]


@pytest.fixture
def explain(tmp_path):
    def run_explain(objects, *args):
        file = write_objects(tmp_path / "cluster.json", *objects)
        return run_cli("explain", "--from", file, "--complete", *args).stdout

    return run_explain


def find_rows(text, pattern):
    return re.findall(rf"^  ({pattern})(?:  |$)", text, re.MULTILINE)


def test_piped_output_has_no_color_and_fits_80_columns():
    command = [sys.executable, "-m", "podfit", "explain", "--from", SHOP_CLUSTER_PATH]

    process = subprocess.run(command, capture_output=True, text=True, check=False)

    assert (process.returncode, process.stderr) == (1, "")
    assert "\x1b" not in process.stdout
    # A command stays on one line, so that it can be copied.
    lines = map(str.rstrip, process.stdout.splitlines())
    prose = [line for line in lines if not line.lstrip().startswith(("kubectl ", "(umask "))]
    assert [line for line in prose if len(line) > 80] == []


def test_closest_node_is_first_and_common_dns_suffix_is_omitted():
    text = run_cli("explain", "--from", SHOP_CLUSTER_PATH).stdout

    single, several = text.split("More than one thing in the way")
    assert find_rows(single, r"ip-\S+") == ["ip-10-42-11-37", "ip-10-42-31-15"]
    assert find_rows(several, r"ip-\S+")[-1] == "ip-10-42-0-10"


def test_resource_consumers_are_listed_largest_first(explain):
    holders = [
        make_pod("small", cpu="1", nodeName="a"),
        make_pod("large", cpu="2500m", nodeName="a"),
    ]

    text = normalize_whitespace(explain([make_node("a"), *holders, make_pod(cpu="1")]))

    assert "cpu: needs 1, 500m free held by default/large (2500m) and default/small (1)" in text


def test_host_port_conflict_names_conflicting_pod(explain):
    containers = [make_container(ports=[{"containerPort": 80, "hostPort": 8080}])]
    proxy = make_pod("proxy", containers=containers, nodeName="a")

    text = normalize_whitespace(explain([make_node("a"), proxy, make_pod(containers=containers)]))

    assert re.search(r"port \S*8080.*default/proxy", text)


def test_only_reasons_omitted_from_event_are_marked(explain):
    text = normalize_whitespace(
        explain([make_node("a", taints=["spot:NoSchedule"]), make_pod(cpu="5")])
    )

    assert "is not tolerated cpu: needs 5, the whole node has 4 (not in the event)" in text


def test_nothing_is_marked_when_there_is_no_event(explain):
    text = explain(
        [make_node("a", taints=["spot:NoSchedule"]), make_node("b", cpu="8"), make_pod(cpu="5")]
    )

    assert "Why not elsewhere" in text
    assert "not in the event" not in text


def test_nodes_are_grouped_under_closest_node(explain):
    text = explain([*MANY_NODES, make_pod(cpu="2")])

    assert (
        "200 nodes (closest: n299): cpu: needs 2, the whole node has 1299m"
        in normalize_whitespace(text)
    )
    assert "100 other nodes have the untolerated taint spot:NoSchedule." in text


def test_groups_beyond_limit_are_summarized_as_count(explain):
    nodes = [make_node(f"n{i}", taints=[f"team-{i}:NoSchedule"]) for i in range(20)]

    assert "12 more nodes have reasons of the same kinds" in explain([*nodes, make_pod()])


@pytest.mark.parametrize("cpu", ["100m", "2"])
def test_all_nodes_flag_lists_each_node_once(explain, cpu):
    text = explain([*MANY_NODES, make_pod(cpu=cpu)], "--all-nodes")

    assert sorted(find_rows(text, r"n\d+")) == [f"n{i:03}" for i in range(300)]


def test_node_flag_selects_one_node_by_short_name():
    text = run_cli("explain", "--from", SHOP_CLUSTER_PATH, "--node", "ip-10-42-32-203").stdout

    assert find_rows(text, r"ip-\S+") == ["ip-10-42-32-203"]
    assert "2236Mi free" in text


def test_report_shows_best_node_and_score_differences(explain):
    objects = [make_node("a", taints=["spot:PreferNoSchedule"]), make_node("b"), make_pod()]

    text = explain(objects)

    assert text.startswith("default/web fits 2 of 2 nodes, and b wins.")
    assert re.search(r"^  a  score \d+  -300 TaintToleration$", text, re.MULTILINE)
    assert "TaintToleration 300" in explain(objects, "--node", "b")


def test_equal_scores_are_reported_as_tie(explain):
    assert "2 tie for first" in explain([make_node("a"), make_node("b"), make_pod()])


def test_control_characters_in_names_are_escaped(explain):
    text = explain([make_node("a\x1b[2J", unschedulable=True), make_pod()])

    assert "\x1b" not in text
    assert r"a\x1b[2J" in text
