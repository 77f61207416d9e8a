"""Input size limits, large valid input, and Python values that cannot be serialized."""

import gzip
import json
import resource
import subprocess
import sys
from datetime import datetime

import pytest

import podfit
from podfit.manifest import limits
from tests.support import (
    load_objects,
    make_container,
    make_node,
    make_pod,
    make_workload,
    run_cli,
    run_json,
    write_objects,
)

COMMAND = [sys.executable, "-m", "podfit"]
MIB = 1024**2


def make_sparse_file_writer(size):
    def write_file(path):
        with path.open("wb") as file:
            file.write(b"kind: Pod")
            file.truncate(size)

    return write_file


def make_file_writer(build_content):
    return lambda path: path.write_bytes(build_content())


OVER_LIMIT_CASES = {
    "size": (make_sparse_file_writer(limits.MAX_BYTES + 1), "larger than the limit of 1,536 MiB"),
    "text": (make_sparse_file_writer(limits.MAX_TEXT_BYTES + 1), "limit of 128 MiB"),
    "gzip": (make_file_writer(lambda: gzip.compress(b" " * MIB) * 4000), "once decompressed"),
    "compression ratio": (
        make_file_writer(lambda: gzip.compress(b" " * MIB) * 200),
        "expands beyond",
    ),
    "lines": (make_file_writer(lambda: b"#\n" * (limits.MAX_LINES + 1)), "5,000,000 lines"),
    "JSON depth": (
        make_file_writer(lambda: b'{"a":' * 200_000 + b"1" + b"}" * 200_000),
        "nested deeper",
    ),
    "YAML depth": (
        make_file_writer(lambda: b"apiVersion: v1\nitems:\n" + b"- " * 200_000 + b"a\nkind: List"),
        "nested deeper",
    ),
}


def limit_address_space():
    resource.setrlimit(resource.RLIMIT_AS, (2048 * MIB, 2048 * MIB))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
@pytest.mark.parametrize(("write_file", "cause"), OVER_LIMIT_CASES.values(), ids=OVER_LIMIT_CASES)
def test_input_over_limit_is_rejected_within_2_gib(tmp_path, write_file, cause):
    write_file(file := tmp_path / "input")

    result = subprocess.run(
        [*COMMAND, "explain", "--from", file],
        preexec_fn=limit_address_space,
        capture_output=True,
        text=True,
        check=False,
    )

    assert result.returncode == 2, result.stderr
    assert result.stderr.startswith(f"podfit: {file}")
    assert cause in result.stderr


def test_replica_count_over_limit_is_rejected(tmp_path):
    file = write_objects(tmp_path / "web.yaml", make_workload(replicas=limits.MAX_REPLICAS + 1))

    result = run_cli("plan", "-f", file, "--from", "-", input="a:")

    assert result.exit_code == 2
    assert result.stderr.startswith(f"podfit: {file}, line ")


@pytest.mark.parametrize("command", ["snapshot", "explain", "drift"])
def test_broken_pipe_prints_no_error(tmp_path, command):
    file = write_objects(tmp_path / "cluster.json", make_node("a"), make_pod())
    with subprocess.Popen(
        [*COMMAND, command, "--from", file], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    "spec",
    [
        {"containers": [make_container(f"c{i}", cpu="1") for i in range(1000)]},
        {"nodeSelector": {f"key-{i}": "a" for i in range(3000)}},
    ],
    ids=["containers", "selector"],
)
def test_fix_search_is_skipped_for_pod_with_thousands_of_fields(spec):
    cluster = load_objects(make_node("a"))

    result = podfit.explain(make_pod(**spec), cluster)
    [workload_result] = podfit.plan(
        make_workload(template=make_pod(**spec)), cluster=cluster
    ).workloads

    assert (result.verdict, result.search_cut_short) == ("pending", True)
    assert (workload_result.placed, workload_result.search_cut_short) == (0, True)


def build_try_arguments(tmp_path, change):
    (options := tmp_path / "options.json").write_text(
        json.dumps([{"name": "a", "changes": [change]}])
    )
    return (
        "try",
        "-f",
        write_objects(tmp_path / "web.yaml", make_pod()),
        "--options",
        options,
        "--from",
        "-",
    )


def test_exponential_json_patch_growth_is_limited(tmp_path):
    patch = [{"op": "copy", "from": "/spec", "path": f"/spec/{i}"} for i in range(50)]

    [option] = run_json(*build_try_arguments(tmp_path, {"patch": patch}), input="a:")["options"]

    assert option["outcome"] == "invalid"
    assert "more than the limit" in option["why"]


@pytest.mark.parametrize("fields", [{"metadata": None}, {"metadata": [1]}, {"name": []}])
def test_create_option_with_invalid_object_is_rejected(tmp_path, fields):
    result = run_cli(
        *build_try_arguments(tmp_path, {"create": {"kind": "Node", **fields}}), input="a:"
    )

    assert result.exit_code == 2
    assert "options.json" in result.stderr


def make_cyclic_pod():
    cyclic_pod = make_pod(cpu="9")
    cyclic_pod["spec"]["again"] = cyclic_pod
    return cyclic_pod


def make_cyclic_list():
    cyclic_list = {"kind": "List", "items": []}
    cyclic_list["items"].append(cyclic_list)
    return cyclic_list


def make_exponentially_nested_pod():
    shared = []
    for _ in range(50):
        shared = [shared, shared]
    return make_pod(cpu="9", shared=shared)


@pytest.mark.parametrize(
    "make_input",
    [
        make_cyclic_pod,
        make_cyclic_list,
        make_exponentially_nested_pod,
        lambda: make_pod(nodeSelector={"\ud800": "a"}),
        lambda: make_pod("\ud800"),
    ],
)
def test_library_rejects_unserializable_data(make_input):
    cluster = load_objects(make_node("a"))

    with pytest.raises(podfit.InputError):
        podfit.explain(make_input(), cluster)
    with pytest.raises(podfit.InputError):
        podfit.plan(make_input(), cluster=cluster)


@pytest.mark.parametrize(
    "make_input", [lambda: make_pod(cpu=10**5000), lambda: make_pod(datetime.min)]
)
def test_unprintable_value_gives_invalid_verdict(make_input):
    assert podfit.explain(make_input(), load_objects(make_node("a"))).verdict == "invalid"
