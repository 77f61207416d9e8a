"""What a fix says and offers if it recreates an object or patches a paused Deployment."""

import json

import pytest

from tests.fixes.builders import make_pool, make_template, make_workload_of_kind
from tests.support import make_manifest, run_cli, run_json, write_objects


def make_stored(obj, uid="1", **metadata):
    return {**obj, "metadata": {**obj["metadata"], "uid": uid, **metadata}}


def make_owned_pod(owner, name, **spec):
    reference = {"kind": owner["kind"], "name": "app", "uid": "1", "controller": True}
    return make_stored(make_template("app", **spec), name, name=name, ownerReferences=[reference])


def list_fixes(path):
    return run_json("explain", "-A", "--from", path, "--complete")["pods"][0]["fixes"]


def write_cluster(tmp_path, *objects):
    return write_objects(tmp_path / "cluster.json", *make_pool("app"), *objects)


def test_job_recreation_that_loses_progress_has_cost_and_is_not_first(tmp_path):
    job = {
        **make_stored(make_workload_of_kind("Job", "app", make_template("app", cpu="3"), 3)),
        "status": {},
    }
    job["status"]["succeeded"] = 4
    pods = [make_owned_pod(job, f"run-{n}", cpu="3", nodeName=f"app-{n}") for n in range(2)]

    first, *rest = list_fixes(
        write_cluster(tmp_path, job, *pods, make_owned_pod(job, "p", cpu="3"))
    )

    recreation = next(fix for fix in rest if fix["manifest_command"])
    assert first["harms"] == []
    assert recreation["cost"] == "Stops 2 running pods and discards 4 completions"


@pytest.mark.parametrize(
    ("has_job", "has_run", "expected_codes"),
    [(True, False, []), (False, False, []), (False, True, ["data-loss"])],
)
def test_recreation_of_a_job_with_unknown_progress_has_a_cost(
    tmp_path, has_job, has_run, expected_codes
):
    job = make_stored(make_workload_of_kind("Job", "app", make_template("app", pool="APP"), 1))
    finished_pod = make_owned_pod(job, "done", nodeName="app-0") | {
        "status": {"phase": "Succeeded"}
    }
    path = write_cluster(
        tmp_path, *[job] * has_job, *[finished_pod] * has_run, make_owned_pod(job, "p", pool="APP")
    )

    recreation = next(fix for fix in list_fixes(path) if fix["manifest_command"])

    assert [harm["code"] for harm in recreation["harms"]] == expected_codes
    assert bool(recreation["cost"]) == bool(expected_codes)


def test_toleration_is_added_in_place_although_a_quota_refuses_new_pods(tmp_path):
    quota = make_manifest("ResourceQuota", "none", "app", spec={"hard": {"pods": "0"}})
    pending = make_stored(make_template("app", tolerations=[{"key": "own", "operator": "Exists"}]))
    nodes = make_pool("app", taints=["team=a:NoSchedule"])

    fixes = list_fixes(write_objects(tmp_path / "cluster.json", *nodes, pending, quota))

    (command,) = next(fix for fix in fixes if fix["summary"].startswith("Tolerate"))["commands"]
    assert command.startswith("kubectl patch ")


def test_pod_with_a_deleted_runtime_class_is_not_recreated(tmp_path):
    pending = make_stored(make_template("app", pool="APP", runtimeClassName="deleted"))

    fixes = list_fixes(write_cluster(tmp_path, pending))

    assert [fix for fix in fixes if fix["manifest_command"]] == []


def test_note_names_an_enforced_pod_security_level(tmp_path):
    labels = {"pod-security.kubernetes.io/enforce": "baseline"}
    objects = (
        make_manifest("Namespace", "app", labels=labels),
        make_stored(make_template("app", pool="APP")),
    )

    assert '"baseline"' in list_fixes(write_cluster(tmp_path, *objects))[0]["note"]


@pytest.mark.parametrize("paused", [True, False])
@pytest.mark.parametrize("records_paused", [True, False])
def test_snapshot_keeps_paused_or_is_known_to_omit_it(tmp_path, paused, records_paused):
    deployment = make_stored(
        make_workload_of_kind("Deployment", "app", make_template("app", pool="APP"), 1)
    )
    deployment["spec"]["paused"] = paused and records_paused
    path = write_cluster(tmp_path, deployment, make_owned_pod(deployment, "p", pool="APP"))
    snapshot = json.loads(run_cli("snapshot", "--from", path).stdout)
    if not records_paused:
        del snapshot["podfit"]["modelRevision"]
    path.write_text(json.dumps(snapshot))

    fix = list_fixes(path)[0]

    assert ("rollout resume" in fix["commands"][0]) == (paused and records_paused)
    assert ("paused" in fix["note"]) == (paused or not records_paused)
