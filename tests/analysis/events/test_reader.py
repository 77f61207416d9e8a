"""Tests that messages are found and parsed in every message format and paste format."""

import html
import json
import textwrap
from collections import Counter

import pytest
import yaml

from conformance import corpus
from podfit.analysis.events.reader import read_events
from tests.support import DATA_DIRECTORY, run_cli, run_json

LABELLED = list(map(json.loads, (DATA_DIRECTORY / "events.jsonl").read_text("utf-8").splitlines()))
MESSAGE = (
    "0/126 nodes are available: 1 Insufficient nvidia.com/gpu, 12 Insufficient memory, "
    "103 node(s) had untolerated taint {example.com/tier: gold}, 11 node(s) didn't match Pod's "
    "node affinity/selector. preemption: 0/126 nodes are available: 114 Preemption is not helpful "
    "for scheduling, 12 No preemption victims found for incoming pod."
)


def count_by_plugin(reasons):
    counts = Counter()
    for reason in reasons:
        if reason["plugin"]:
            counts[reason["plugin"]] += reason["count"] or 0
    return dict(counts)


def parse_reasons(text):
    (event,) = read_events(text)
    return [(reason.plugin, reason.count, reason.text) for reason in event.reasons]


@pytest.mark.parametrize("labelled", LABELLED, ids=range(len(LABELLED)))
def test_pasted_messages_match_model_labels(labelled):
    (event,) = run_json("event", input=labelled["text"])["events"]

    assert (event["source"], event["total_nodes"]) == (labelled["source"], labelled["total_nodes"])
    assert count_by_plugin(event["reasons"]) == labelled["counts"]
    assert run_cli("event", input=labelled["text"]).exit_code == 0


def test_recorded_events_map_to_failed_plugins():
    checked = 0
    for case in corpus.read_cases([*corpus.list_case_paths(), *corpus.list_version_paths()]):
        nodes = sum(item["kind"] == "Node" for item in case.cluster)
        for answer in (q["answer"] for q in case.queries if q["answer"].get("event")):
            (event,) = read_events(answer["event"])
            assert all(reason.plugin for reason in event.reasons) or not nodes, answer["event"]
            if event.total_nodes is None or "available: preemption:" in answer["event"]:
                continue
            body = ", ".join(f"{r.count or ''} {r.text}".strip() for r in event.reasons)
            assert answer["event"].startswith(f"0/{nodes} nodes are available: {body}.")
            assert bool(event.preemption) == ("preemption:" in answer["event"])
            assert not event.truncated
            for plugin, number in count_by_plugin(map(vars, event.reasons)).items():
                # A node is counted under its first failing plugin, once for each reason.
                assert not number or plugin in answer["failed"], answer["event"]
            checked += 1
    assert checked > 1000


@pytest.mark.parametrize(
    ("plugin", "text"),
    [
        ("NodeName", "node(s) didn't match the requested hostname"),
        ("NodeAffinity", "node is filtered out by the prefilter result"),
        ("NodeAffinity", "node(s) didn't match scheduler-enforced node affinity"),
        ("NodeResourcesFit", "Insufficient nvidia.com/mig-1g.5gb"),
        ("NodeResourcesFit", "Insufficient hugepages-2Mi"),
        ("NodeVolumeLimits", "ebs.csi.aws.com CSI driver is not installed on the node"),
        ("VolumeBinding", "pvc(s) bound to non-existent pv(s)"),
        ("VolumeBinding", 'persistentvolumeclaim "data" is being deleted'),
        ("VolumeBinding", "PVC a/web-x was not created for pod a/web (pod is not owner)"),
        ("VolumeZone", 'persistentvolume "disk.1" not found'),
        ("InterPodAffinity", "node(s) didn't match pod affinity/anti-affinity rules"),
        ("DynamicResources", "request gpu: device class gpu.example.com does not exist"),
        ("NodeDeclaredFeatures", "node(s) didn't match Pod's required features"),
        (None, "node(s) had no licence for example.com/cad"),
    ],
)
def test_reason_text_maps_to_plugin(plugin, text):
    assert parse_reasons(f"0/3 nodes are available: 2 {text}, 1 Too many pods. More.")[0] == (
        plugin,
        2,
        text,
    )
    assert parse_reasons(f"0/3 nodes are available: {text}. not found") == [(plugin, None, text)]


@pytest.mark.parametrize(
    ("text", "source", "expected"),
    [
        (
            "2 node(s) had untolerated taint {a: b}, 1 Insufficient cpu.",
            "kube-scheduler",
            {"TaintToleration": 2, "NodeResourcesFit": 1},
        ),
        (
            "0/2 placements are available, first placement status: "
            "0/4 nodes are available: 4 Too many pods.",
            "kube-scheduler",
            {"NodeResourcesFit": 4},
        ),
        (
            'Binding rejected: running Bind plugin "DefaultBinder": pod is gone',
            "kube-scheduler",
            {"DefaultBinder": 0},
        ),
        (
            "Scheduling is blocked due to non-empty scheduling gates",
            "kube-scheduler",
            {"SchedulingGates": 0},
        ),
        (
            "Pod didn't trigger scale-up: 2 max cluster cpu, memory limit reached, "
            "1 Insufficient cpu",
            "cluster-autoscaler",
            {"NodeResourcesFit": 1},
        ),
        ("pod triggered scale-up: [{pool-a 1->2 (max: 5)}]", "cluster-autoscaler", {}),
        (
            "Pod a/web can't be scheduled on pool-a, predicate checking error: can't schedule "
            'pod a/web: predicate "NodeResourcesFit" didn\'t pass '
            "(predicateReasons=[Insufficient cpu]; debugInfo=)",
            "cluster-autoscaler",
            {"NodeResourcesFit": 0},
        ),
        (
            "Failed to schedule pod, incompatible requirements, key arch, "
            "arch In [arm64] not in arch In [amd64 s390x]",
            "karpenter",
            {"NodeAffinity": 0},
        ),
        (
            'Could not schedule pod, incompatible with nodepool "a", no instance type satisfied '
            'resources {"cpu":"1"} and requirements os In [linux] (no instance type met all '
            'requirements); incompatible with nodepool "b", did not tolerate x=y:NoSchedule',
            "karpenter",
            {"NodeAffinity": 0, "TaintToleration": 0},
        ),
    ],
)
def test_other_message_formats_give_source_and_counts(text, source, expected):
    (event,) = run_json("event", input=text)["events"]

    assert (event["source"], count_by_plugin(event["reasons"])) == (source, expected)


@pytest.mark.parametrize(
    "pasted",
    [
        json.dumps({"message": MESSAGE}),
        json.dumps({"log": json.dumps({"err": MESSAGE})}),
        json.dumps({"data": {"message": MESSAGE}}, indent=2),
        yaml.safe_dump({"message": MESSAGE}, width=40),
        yaml.safe_dump({"message": MESSAGE}, width=40, default_style='"'),
        html.escape(html.escape(MESSAGE)),
        MESSAGE.replace("'", "\u2019").replace(" ", "\u00a0"),
        f"```\n\x1b[33m{MESSAGE}\x1b[0m\n```",
        "\n".join(f"\u2502 {line:60} \u2502" for line in textwrap.wrap(MESSAGE, 60)),
        textwrap.indent(textwrap.fill(MESSAGE, 50), "> > "),
    ],
    ids=range(10),
)
def test_encoding_and_wrapping_do_not_change_result(pasted):
    assert read_events(pasted) == read_events(MESSAGE)


def test_line_break_at_any_offset_does_not_change_result():
    row = f"  Warning  FailedScheduling  9s  default-scheduler  {MESSAGE}"
    for offset in range(len(row)):
        assert read_events(f"{row[:offset]}\r\n{row[offset:]}") == read_events(MESSAGE), row[
            :offset
        ]


def test_truncation_at_any_offset_gives_prefix_of_reasons():
    for padding in range(150):
        taints = [f"1 node(s) had untolerated taint {{team: t{n:02}}}" for n in range(20)]
        taints[0] = f"1 node(s) had untolerated taint {{{'k' * (padding + 1)}: v}}"
        full_message = (
            f"0/60 nodes are available: {', '.join(taints)}, 40 Insufficient memory. no new claims "
            "to deallocate, preemption: 0/60 nodes are available: 60 Preemption is not helpful."
        )
        (event,) = read_events(f"{full_message[:1020]} ...")

        assert (
            parse_reasons(f"{full_message[:1020]} ...")
            == parse_reasons(full_message)[: len(event.reasons)]
        )
        assert event.truncated or event.preemption


@pytest.mark.parametrize(
    ("name", "pod"),
    [
        ("events.json", "shop/checkout"),
        ("get-events.txt", "checkout"),
        ("pod.yaml", "shop/checkout"),
    ],
)
def test_kubectl_output_names_the_pod(name, pod):
    (event,) = run_json("event", DATA_DIRECTORY / name)["events"]

    assert (event["pods"], event["total_nodes"], len(event["reasons"])) == ([pod], 6, 5)


def test_utf_16_is_read():
    assert run_json("event", input=MESSAGE.encode("utf-16")) == run_json("event", input=MESSAGE)


def test_repeats_are_merged_and_different_messages_are_not():
    table = f"""\
NAMESPACE  LAST SEEN  TYPE     REASON             OBJECT   MESSAGE
shop       9s         Warning  FailedScheduling   pod/a    {MESSAGE}
shop       8s         Normal   NotTriggerScaleUp  pod/a    pod didn't trigger scale-up:
ml         7s         Warning  FailedScheduling   pod/b    {MESSAGE}
ml         6s         Warning  FailedScheduling   pod/c    no nodes available to schedule pods
ml         5s         Normal   Scheduled          pod/c    Successfully assigned ml/c to n1
"""
    events = read_events(table)

    assert [(event.pods, event.repeats, len(event.notes)) for event in events] == [
        (["shop/a", "ml/b"], 2, 0),
        (["shop/a"], 1, 0),
        (["ml/c"], 1, 1),
    ]


@pytest.mark.parametrize(
    "piece",
    [
        " ", "\\", "&", "[{", "a\n", "> ", "1", "Warning ", "pod/a ", "0/1 nodes are available: ",
        "1 x, ", "1 node(s) had taint {", 'running "a" filter plugin ', "did not tolerate ",
        "can't be scheduled on a, predicate ", "no instance type met all requirements (", "; key ",
    ],
)  # fmt: skip
def test_long_repetitive_message_is_parsed_as_a_scheduler_event(piece):
    events = read_events("0/1 nodes are available: " + piece * (80_000 // len(piece)))

    assert events[0].source == "kube-scheduler"
