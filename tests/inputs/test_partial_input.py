"""`plan` and `drift` report undecided, never a wrong verdict, on incomplete input."""

import pytest

from podfit.kube.store.missing_inputs import GET_CLUSTER
from tests.support import (
    DATA_DIRECTORY,
    make_manifest,
    make_pod,
    make_workload,
    normalize_whitespace,
    run_cli,
    run_json,
    write_objects,
)

DESCRIBE_NODES_OUTPUT = (DATA_DIRECTORY / "describe-nodes.txt").read_text()
NODE_TABLE = (DATA_DIRECTORY / "nodes-show-labels.txt").read_text()
NODE_SHORTHAND = (
    "ip-10-42-21-84: pool=web; taints a=b:NoSchedule; allocatable cpu=4; pod cart requests cpu=3\n"
    "other: pool=db; allocatable cpu=1"
)
DRAIN_ARGUMENTS = "plan", "--drain", "ip-10-42-21-84"


@pytest.mark.parametrize(
    "nodes",
    [DESCRIBE_NODES_OUTPUT, NODE_TABLE, NODE_SHORTHAND],
    ids=["described", "table", "shorthand"],
)
@pytest.mark.parametrize("command", [DRAIN_ARGUMENTS, ("drift", "-A")], ids=["plan", "drift"])
def test_pods_without_full_spec_give_undecided_result(nodes, command):
    result = run_cli(*command, "--from", "-", input=nodes)

    assert result.exit_code == 3
    assert GET_CLUSTER.render(None) in result.stdout
    snapshot = run_cli("snapshot", "--from", "-", input=nodes).stdout
    assert run_cli(*command, "--from", "-", input=snapshot).stdout == result.stdout


def test_shorthand_pod_is_unmanaged_only_if_input_is_complete():
    def get_outage(*flags):
        return run_json(*DRAIN_ARGUMENTS, "--from", "-", *flags, input=NODE_SHORTHAND)["outages"][0]

    assert (get_outage()["unjudged"], get_outage()["unmanaged"]) == (["default/cart"], [])
    assert get_outage("--complete")["unmanaged"] == ["default/cart"]


def test_preempting_pod_without_full_spec_is_undecided(tmp_path):
    priority_class = make_manifest(
        "PriorityClass", "urgent", api_version="scheduling.k8s.io/v1", value=9
    )
    preemptor = make_pod(cpu="2", priorityClassName="urgent", tolerations=[{"operator": "Exists"}])

    result = run_cli(
        "plan",
        "-f",
        write_objects(tmp_path / "web.yaml", priority_class, preemptor),
        "--from",
        "-",
        input=NODE_SHORTHAND,
    )

    assert result.exit_code == 3
    assert "those that are preempted" in normalize_whitespace(result.stdout)


def test_fix_reports_unknown_controller_for_pod_without_full_spec(tmp_path):
    manifest_path = write_objects(
        tmp_path / "web.yaml", make_pod(cpu="2", tolerations=[{"operator": "Exists"}])
    )

    text = normalize_whitespace(
        run_cli("explain", "-f", manifest_path, "--from", "-", input=NODE_SHORTHAND).stdout
    )

    assert "default/cart: the input does not say whether a controller brings it back" in text


def test_input_without_nodes_is_undecided(tmp_path):
    pods_path = write_objects(tmp_path / "pods.json", make_pod("cart", nodeName="a"))
    manifest_path = write_objects(tmp_path / "web.yaml", make_workload(replicas=2))

    for command in (("plan", "-f", manifest_path), ("drift",)):
        result = run_cli(*command, "--from", pods_path)
        assert result.exit_code == 3
        assert GET_CLUSTER.render(None) in result.stdout


def test_headroom_is_none_when_node_allocatable_is_unknown(tmp_path):
    manifest_path = write_objects(tmp_path / "web.yaml", make_workload(replicas=2))

    [workload_result] = run_json("plan", "-f", manifest_path, "--from", "-", input="a: pool=web")[
        "workloads"
    ]

    assert (workload_result["placed"], workload_result["headroom"]) == (2, None)
