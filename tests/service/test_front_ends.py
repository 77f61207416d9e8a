"""The command, the library and the page's bridge return the same JSON and status."""

import json
from pathlib import Path

import pytest
import yaml

import podfit
from podfit.web.bridge import Bridge
from tests.released.invocations import CLUSTER, DESCRIBED, EVENTS, OPTIONS, PODS, TYPO, ZONE
from tests.support import make_pod, make_workload, run_cli

STATUS_BY_EXIT_CODE = {0: "ok", 1: "fails", 3: "undecided"}
SMALL_POD = yaml.safe_dump(make_pod(cpu="500m"))
CLUSTERS = {"complete dump": (CLUSTER, True), "describe nodes": (DESCRIBED, False)}


def parse_objects(text):
    return list(yaml.safe_load_all(text))


# Each case has the Pod input, the command's arguments, the web UI's query and the library call.
CASES = {
    "explain, pending": (
        TYPO.read_text(),
        "explain -f Pod",
        {"asks": "explain"},
        lambda cluster, objects: podfit.explain(*objects, cluster),
    ),
    "explain, schedulable": (
        SMALL_POD,
        "explain -f Pod",
        {"asks": "explain"},
        lambda cluster, objects: podfit.explain(*objects, cluster),
    ),
    "try": (
        TYPO.read_text(),
        "try -f Pod --options Options",
        {"asks": "try"},
        lambda cluster, objects: podfit.try_options(
            *objects, cluster, yaml.safe_load(OPTIONS.read_text())
        ),
    ),
    "plan": (
        yaml.safe_dump(make_workload()),
        "plan -f Pod",
        {"asks": "plan"},
        lambda cluster, objects: podfit.plan(objects, cluster=cluster),
    ),
    "outage": (
        "",
        f"plan --survive {ZONE}",
        {"asks": "maintenance", "survive": ZONE},
        lambda cluster, _: podfit.plan(cluster=cluster, survive=ZONE),
    ),
    "drift": ("", "drift", {"asks": "drift"}, lambda cluster, _: podfit.drift(cluster)),
    "capacity": (
        SMALL_POD,
        f"capacity -f Pod --by {ZONE}",
        {"asks": "capacity", "by": ZONE},
        lambda cluster, objects: podfit.capacity(cluster, by=ZONE, pod=objects[0]),
    ),
}


@pytest.fixture(autouse=True)
def _use_temporary_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_command(arguments, texts):
    """Run the command on files that have the names of the page's inputs."""
    for name, text in texts.items():
        Path(name.capitalize()).write_text(text)
    result = run_cli(*arguments.split(), "-o", "json")
    return json.loads(result.stdout), STATUS_BY_EXIT_CODE[result.exit_code]


def call_bridge(query, texts, *, complete=False):
    inputs = {"complete": complete, **{name: {"text": text} for name, text in texts.items()}}
    bridge, query = Bridge(), {"inputs": inputs, **query}
    document, view = (
        json.loads(bridge.handle(json.dumps({"type": request_type, "question": query})))["value"]
        for request_type in ("json", "test")
    )
    return json.loads(document), view["status"]


def remove_source_fields(value):
    """Remove the fields that depend on a manifest's text, which the library is not given."""
    if isinstance(value, dict):
        source_fields = ("file", "line", "diff", "commands")
        return {k: remove_source_fields(v) for k, v in value.items() if k not in source_fields}
    return list(map(remove_source_fields, value)) if isinstance(value, list) else value


@pytest.mark.parametrize("cluster_name", CLUSTERS)
@pytest.mark.parametrize("case_name", CASES)
def test_cluster_query_gives_same_result_in_all_front_ends(case_name, cluster_name):
    pod_text, arguments, query, call_library = CASES[case_name]
    path, complete = CLUSTERS[cluster_name]
    texts = {"cluster": path.read_text(), "pod": pod_text, "options": OPTIONS.read_text()}

    document, status = run_command(f"{arguments} --from Cluster{' --complete' * complete}", texts)
    result = call_library(podfit.load("Cluster", complete=complete), parse_objects(pod_text))

    assert call_bridge(query, texts, complete=complete) == (document, status)
    expected = document["pods"][0] if query["asks"] == "explain" else document
    assert remove_source_fields(result.to_dict()) == remove_source_fields(expected)
    assert result.status == status


def test_lint_gives_same_result_in_all_front_ends():
    texts = {"pod": PODS.read_text()}

    document, status = run_command("lint Pod", texts)
    result = podfit.lint(parse_objects(texts["pod"]))

    assert document["findings"]
    assert call_bridge({}, texts) == (document, status)
    assert remove_source_fields(result.to_dict()) == remove_source_fields(document)
    assert result.status == status


def test_event_gives_same_result_in_all_front_ends():
    texts = {"pod": EVENTS.read_text()}

    expected = run_command("event Pod", texts)
    result = podfit.event(texts["pod"])

    assert call_bridge({}, texts) == expected
    assert (result.to_dict(), result.status) == expected
