"""Files that the release wrote or read still give the same results."""

import json
import shutil

import pytest
import yaml

import podfit
from podfit.practice import progress
from tests.released.invocations import FORMATS
from tests.support import ROOT, make_container, make_pod, run_cli, run_json

TYPED, TABLE, DESCRIBED = (
    FORMATS / f"snapshot-1-{form}.json" for form in ("typed-nodes", "node-table", "described-nodes")
)
GENERAL = "ip-10-42-32-203.eu-west-1.compute.internal"
GPU_NODE = "ip-10-42-22-190.eu-west-1.compute.internal"
ON_GENERAL = {"nodeSelector": {"example.com/pool": "general"}}
GPU = {
    "containers": [make_container(resources={"limits": {"nvidia.com/gpu": 1}})],
    "tolerations": [{"operator": "Exists"}],
}


@pytest.fixture(params=["as stored", "saved again"])
def resolve_snapshot(request, tmp_path):
    """A function that returns a snapshot as stored, or re-saved by the current version."""

    def get_path(stored):
        if request.param == "as stored":
            return stored
        (resaved := tmp_path / "again.json").write_text(
            run_cli("snapshot", "--from", stored).stdout
        )
        return resaved

    return get_path


@pytest.mark.parametrize(
    ("stored", "spec", "complete", "verdict", "nodes"),
    [
        # Node a has 1 CPU free, b is tainted, and c's allocatable is unspecified.
        (TYPED, {"cpu": "1"}, False, "fits", ["a"]),
        (TYPED, {"cpu": "2"}, False, "may-fit", ["c"]),
        (TYPED, {"cpu": "2"}, True, "fits", ["c"]),
        (TYPED, GPU, False, "may-fit", ["c"]),
        (TYPED, GPU, True, "pending", []),
        # A node table has labels and cordons, but no allocatable and no taints.
        (TABLE, {"cpu": "64", **ON_GENERAL}, False, "may-fit", [GENERAL]),
        (TABLE, {"cpu": "64", **ON_GENERAL}, True, "fits", [GENERAL]),
        (TABLE, {"nodeSelector": {"disk": "ssd"}}, False, "pending", []),
        # `describe` output omits the running pods' constraints, and which pod uses the only GPU.
        (DESCRIBED, {}, False, "may-fit", [GENERAL]),
        (DESCRIBED, {}, True, "fits", [GENERAL]),
        (DESCRIBED, {"cpu": "3"}, False, "pending", []),
        (DESCRIBED, GPU, False, "pending", []),
    ],
)
def test_snapshot_preserves_unknown_fields_of_its_input_format(
    resolve_snapshot, stored, spec, complete, verdict, nodes
):
    cluster = podfit.load(resolve_snapshot(stored), complete=complete)

    result = podfit.explain(make_pod("asked", **spec), cluster, fixes=False)

    assert (result.verdict, sorted(fit.node for fit in result.fits)) == (verdict, nodes)


def test_node_table_snapshot_marks_taints_unknown(resolve_snapshot, tmp_path):
    untainted = tmp_path / "untainted.json"
    untainted.write_text(TABLE.read_text().replace('"resources taints"', '"resources"'))

    unknown_taints, known_taints = (
        podfit.explain(make_pod(), podfit.load(resolve_snapshot(path)))
        for path in (TABLE, untainted)
    )

    assert len(unknown_taints.unchecked) == len(known_taints.unchecked) + 1


@pytest.mark.parametrize(("stored", "node", "pods"), [(TYPED, "a", 1), (DESCRIBED, GPU_NODE, 3)])
def test_pods_with_unknown_owner_are_not_reported_unmanaged(resolve_snapshot, stored, node, pods):
    (outage,) = podfit.plan(cluster=podfit.load(resolve_snapshot(stored)), drain=[node]).outages

    assert (len(outage.unjudged), outage.unmanaged) == (pods, [])


def test_snapshot_preserves_complete_namespaces(resolve_snapshot):
    results = run_json("explain", "--from", resolve_snapshot(FORMATS / "snapshot-1.json"))["pods"]

    verdicts = {result["name"]: result["verdict"] for result in results}
    assert verdicts == {"shop/small": "may-fit", "shop/db": "pending"}


def test_released_options_file_gives_same_outcomes():
    options = yaml.safe_load((FORMATS / "options-1.yaml").read_text())
    cluster = podfit.load(ROOT / "conformance" / "cases" / "gpu" / "cluster.yaml")

    result = podfit.try_options(make_pod(), cluster, options)

    assert [option.outcome for option in result.options] == [
        "misses-goal",
        "misses-goal",
        "misses-goal",
        "works",
        "worse",
        "invalid",
    ]
    assert result.best == "Selector and limit"


def test_recording_answer_preserves_released_progress(tmp_path):
    stored = json.loads((FORMATS / "progress-1.json").read_text())["answers"]
    path = shutil.copy(FORMATS / "progress-1.json", tmp_path / "progress.json")

    run_cli("practice", "cordon", "--progress", path, input="A\n")

    saved = progress.loads(path.read_text()).answers
    assert len(saved.pop("cordon")) == 1
    assert {
        name: [{"when": answer.when, "correct": answer.correct} for answer in answers]
        for name, answers in saved.items()
    } == stored
