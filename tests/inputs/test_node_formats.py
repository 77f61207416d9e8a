"""Every node input format gives the same result, within the data that the format contains."""

import gzip
import json
from itertools import permutations

import pytest
import yaml

from podfit.kube.store.missing_inputs import GET_CLUSTER
from tests.support import (
    DATA_DIRECTORY,
    SHOP_CLUSTER_PATH,
    make_container,
    make_manifest,
    make_node,
    make_pod,
    normalize_whitespace,
    run_cli,
    run_json,
    write_objects,
)

POD_PATH = DATA_DIRECTORY / "pod.yaml"
DESCRIBE_NODES_PATH = DATA_DIRECTORY / "describe-nodes.txt"
TABLE_FILE_NAMES = ["nodes-show-labels.txt", "nodes-wide-show-labels.txt", "nodes-no-headers.txt"]
CLUSTER_OBJECTS = json.loads(SHOP_CLUSTER_PATH.read_text())["items"]
GPU_POD_SPEC = {"containers": [make_container(resources={"limits": {"nvidia.com/gpu": 1}})]}
GPU_POD_SPEC["tolerations"] = [{"key": "nvidia.com/gpu", "operator": "Exists"}]


def explain_single_pod(pod_path, *sources, flags=(), **stdin):
    source_flags = [word for source in sources for word in ("--from", source)]
    [explanation] = run_json("explain", "-f", pod_path, *source_flags, *flags, **stdin)["pods"]
    return explanation


def get_verdict_and_nodes(explanation):
    return explanation["verdict"], sorted(
        fit["node"].partition(".")[0] for fit in explanation["fits"]
    )


def list_unchecked_commands(explanation):
    return [entry["how"] for entry in explanation["unchecked"]]


@pytest.fixture
def explain_on_nodes(tmp_path):
    def explain(nodes, *flags, **spec):
        return explain_single_pod(
            write_objects(tmp_path / "pod.yaml", make_pod(**spec)), "-", flags=flags, input=nodes
        )

    return explain


@pytest.mark.parametrize("name", ["cluster.yaml", "dump", "describe-nodes.txt"])
def test_format_with_running_pods_gives_all_reasons(name):
    explanation, expected = (
        explain_single_pod(POD_PATH, DATA_DIRECTORY / name),
        explain_single_pod(POD_PATH, SHOP_CLUSTER_PATH),
    )

    assert (explanation["verdict"], explanation["blocked"]) == ("pending", expected["blocked"])


@pytest.mark.parametrize("name", [*TABLE_FILE_NAMES, "nodes-raw.json"])
def test_format_without_pods_gives_candidates_and_dump_command(name):
    explanation = explain_single_pod(POD_PATH, DATA_DIRECTORY / name)

    assert get_verdict_and_nodes(explanation) == ("may-fit", ["ip-10-42-11-37", "ip-10-42-21-84"])
    assert GET_CLUSTER.render(None) in list_unchecked_commands(explanation)


def test_node_table_is_evaluated_by_labels_and_reports_missing_taints():
    output = normalize_whitespace(
        run_cli("explain", "-f", POD_PATH, "--from", DATA_DIRECTORY / TABLE_FILE_NAMES[0]).stdout
    )

    assert "going by labels, 2 of 6 nodes match" in output
    assert "does not give the taints of 6 nodes" in output


def test_not_ready_node_is_excluded(explain_on_nodes):
    rows = "a   NotReady   <none>   1d   v1.34.3   x=y\nb   Ready   <none>   1d   v1.34.3   x=y\n"

    assert get_verdict_and_nodes(explain_on_nodes(rows)) == ("may-fit", ["b"])


@pytest.mark.parametrize(
    "order",
    list(
        permutations([DATA_DIRECTORY / TABLE_FILE_NAMES[0], DESCRIBE_NODES_PATH, SHOP_CLUSTER_PATH])
    ),
)
def test_most_detailed_format_takes_precedence_in_any_order(order):
    assert explain_single_pod(POD_PATH, *order) == explain_single_pod(POD_PATH, SHOP_CLUSTER_PATH)


def test_partial_pod_dump_is_not_double_counted_or_treated_as_complete(tmp_path):
    partial_objects = [
        obj for obj in CLUSTER_OBJECTS if obj["metadata"].get("namespace") in ("shop", "ml")
    ]
    sources = DESCRIBE_NODES_PATH, write_objects(tmp_path / "some.json", *partial_objects)

    assert (
        explain_single_pod(POD_PATH, *sources)["blocked"]
        == explain_single_pod(POD_PATH, SHOP_CLUSTER_PATH)["blocked"]
    )
    assert (
        explain_single_pod(write_objects(tmp_path / "pod.yaml", make_pod()), *sources)["verdict"]
        == "may-fit"
    )


def test_describe_output_gpu_allocation_is_counted(explain_on_nodes):
    text = DESCRIBE_NODES_PATH.read_text()
    text_with_free_gpu = text.replace("nvidia.com/gpu     1 ", "nvidia.com/gpu     0 ")

    assert explain_on_nodes(text, **GPU_POD_SPEC)["verdict"] == "pending"
    assert get_verdict_and_nodes(explain_on_nodes(text_with_free_gpu, **GPU_POD_SPEC)) == (
        "may-fit",
        ["ip-10-42-22-190"],
    )
    assert explain_on_nodes(text_with_free_gpu, "--complete", **GPU_POD_SPEC)["verdict"] == "fits"


def test_high_priority_pod_may_fit_on_described_nodes(explain_on_nodes):
    for spec in (GPU_POD_SPEC, {"cpu": "3"}):
        explanation = explain_on_nodes(
            DESCRIBE_NODES_PATH.read_text(), priorityClassName="system-node-critical", **spec
        )

        assert explanation["verdict"] == "may-fit"


LABEL_ONLY_SHORTHAND = """\
# Three nodes
node-1: disk=ssd, zone=a
node-2: disk=hdd,zone=b,
node-3:
"""
DETAILED_SHORTHAND = """\
cp: ; taints node-role.kubernetes.io/control-plane:NoSchedule; allocatable cpu=2,memory=4Gi
old: pool=web; cordoned; allocatable cpu=8,memory=8Gi
gpu: pool=gpu, nvidia.com/gpu=present:NoSchedule; allocatable cpu=8,memory=32Gi,nvidia.com/gpu=1
web: pool=web; allocatable: cpu=4, memory=8Gi; pod shop/cart app=cart requests cpu=3; pod dns
"""


def test_shorthand_labels_are_matched_against_node_selector(explain_on_nodes):
    assert get_verdict_and_nodes(
        explain_on_nodes(LABEL_ONLY_SHORTHAND, nodeSelector={"disk": "ssd"})
    ) == ("may-fit", ["node-1"])
    assert get_verdict_and_nodes(
        explain_on_nodes(LABEL_ONLY_SHORTHAND, nodeSelector={"disk": "nvme"})
    ) == ("pending", [])
    assert get_verdict_and_nodes(explain_on_nodes("a:\nb:\n")) == ("may-fit", ["a", "b"])


def test_complete_shorthand_has_unlimited_resources_but_no_gpus(explain_on_nodes):
    assert get_verdict_and_nodes(
        explain_on_nodes(LABEL_ONLY_SHORTHAND, "--complete", nodeSelector={"zone": "b"})
    ) == (
        "fits",
        ["node-2"],
    )
    assert (
        explain_on_nodes(LABEL_ONLY_SHORTHAND, "--complete", **GPU_POD_SPEC)["verdict"] == "pending"
    )


def test_shorthand_supports_taints_resources_cordons_and_pods(explain_on_nodes):
    term = {"topologyKey": "kubernetes.io/hostname", "namespaces": ["shop"]}
    term["labelSelector"] = {"matchLabels": {"app": "cart"}}
    anti_affinity = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}

    assert get_verdict_and_nodes(explain_on_nodes(DETAILED_SHORTHAND, cpu="1")) == ("fits", ["web"])
    assert explain_on_nodes(DETAILED_SHORTHAND, cpu="1001m")["verdict"] == "pending"
    assert explain_on_nodes(DETAILED_SHORTHAND, affinity=anti_affinity)["verdict"] == "pending"
    assert get_verdict_and_nodes(explain_on_nodes(DETAILED_SHORTHAND, **GPU_POD_SPEC)) == (
        "fits",
        ["gpu"],
    )


NODE_TABLE = (DATA_DIRECTORY / TABLE_FILE_NAMES[0]).read_text()
YAML_DUMP = (DATA_DIRECTORY / "cluster.yaml").read_text()
DUMP_STREAM = (DATA_DIRECTORY / "dump-stream.txt").read_text()
REJECTED_INPUTS = {
    "no value": ("a: x=y\nb: ssd", 'line 2: "ssd" is not a label; write key=value'),
    "no colon": ("a: x=y\nb x=y", "line 2: this is not a node; write one to a line"),
    "no commas": ("a: x=y z=w", "with commas between labels"),
    "no effect": ("a: x=y; taints gpu=yes", "is not a taint; write key=value:NoSchedule"),
    "bare gpu": ("a: allocatable gpu=1", '"gpu" is not a resource'),
    "bad unit": ("a: allocatable memory=8GB", '"8GB" is not a quantity'),
    "twice": ("a: x=y\na: x=z", "line 2: Node a is typed twice"),
    "-L": (
        (DATA_DIRECTORY / "nodes-label-columns.txt").read_text(),
        "the columns of -L are ambiguous",
    ),
    "no labels": ("NAME STATUS ROLES AGE VERSION\na Ready <none> 1d v1", "--show-labels"),
    "pods": ("NAME READY STATUS RESTARTS AGE\nweb 0/1 Pending 0 1d", "-o json"),
    "wrapped": (NODE_TABLE.replace(",kubernetes.io/os", "\n,kubernetes.io/os"), "wrapped"),
    "cut table": (NODE_TABLE[:-60], "cut off"),
    "cut description": (DESCRIBE_NODES_PATH.read_text()[:-700], "cut off"),
    "flat description": (
        DESCRIBE_NODES_PATH.read_text().replace("\n  ", "\n"),
        "lost its indentation",
    ),
    "cut YAML": (YAML_DUMP[: YAML_DUMP.index("\n- ", 30_000)], "the list is cut off"),
    "cut log": (DUMP_STREAM[: DUMP_STREAM.rindex("==== END")], "the dump is cut off"),
    "cut gzip": (gzip.compress(NODE_TABLE.encode())[:-20], "the gzip data is cut off"),
    "one page": ('{"kind": "PodList", "metadata": {"continue": "a"}, "items": []}', "one page"),
    "event": ("0/6 nodes are available: 6 Insufficient cpu.", "podfit event"),
}


@pytest.mark.parametrize(("text", "cause"), REJECTED_INPUTS.values(), ids=REJECTED_INPUTS)
def test_invalid_node_input_error_names_cause(text, cause):
    result = run_cli("explain", "-f", POD_PATH, "--from", "-", input=text)

    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(map(json.dumps, CLUSTER_OBJECTS)),
        "".join(json.dumps(item, indent=2) for item in CLUSTER_OBJECTS),
        "\n---\n".join(map(json.dumps, CLUSTER_OBJECTS)),
        yaml.safe_dump_all(CLUSTER_OBJECTS),
    ],
    ids=["lines", "in a row", "JSON documents", "YAML documents"],
)
def test_concatenated_objects_are_parsed(text):
    assert explain_single_pod(POD_PATH, "-", input=text) == explain_single_pod(
        POD_PATH, SHOP_CLUSTER_PATH
    )


@pytest.mark.parametrize("name", ["dump-stream.txt", "dump-stream-yaml.txt"])
def test_cluster_info_dump_stream_skips_logs(explain_on_nodes, name):
    stream = (DATA_DIRECTORY / name).read_bytes().replace(b"Request log", b'$ {"kind": \xff\n```\n')

    assert [explain_on_nodes(stream, cpu=cpu)["verdict"] for cpu in ("1", "1001m")] == [
        "fits",
        "pending",
    ]


def test_dump_of_two_namespaces_is_not_treated_as_complete(tmp_path):
    dump = DATA_DIRECTORY / "dump"
    sources = dump / "nodes.json", dump / "kube-system", dump / "shop"

    assert (
        explain_single_pod(write_objects(tmp_path / "pod.yaml", make_pod()), *sources)["verdict"]
        == "may-fit"
    )


def test_directory_loads_text_and_gzip_files_but_skips_logs(tmp_path):
    (tmp_path / "nodes.txt.gz").write_bytes(gzip.compress(DESCRIBE_NODES_PATH.read_bytes()))
    (tmp_path / "logs.txt").write_text("listening on :80")

    assert explain_single_pod(POD_PATH, tmp_path) == explain_single_pod(
        POD_PATH, DESCRIBE_NODES_PATH
    )


def test_snapshot_header_declares_complete_kinds(explain_on_nodes):
    snapshot = {"kind": "List", "items": [make_node("a")]}
    snapshot["podfit"] = {"snapshot": 1, "whole": ["Node", "Pod"]}

    for text in (json.dumps(snapshot), yaml.safe_dump(snapshot)):
        assert explain_on_nodes(text)["verdict"] == "fits"


def test_events_k8s_io_event_is_parsed(tmp_path):
    message = "0/1 nodes are available: 1 Too many pods."
    event = make_manifest(
        "Event", "web.1", api_version="events.k8s.io/v1", reason="FailedScheduling"
    )
    event |= {"regarding": {"kind": "Pod", "name": "web"}, "note": message}
    file = write_objects(
        tmp_path / "a.json", make_node("a"), make_pod(cpu="9", uid="1"), event, event
    )

    assert "The scheduler's own message" in normalize_whitespace(
        run_cli("explain", "--from", file).stdout
    )
