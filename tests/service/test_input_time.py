"""The input's own clock, and the age of a snapshot."""

import json
from datetime import datetime

import pytest

from tests.analysis.explain.live_objects import CREATED, make_event, make_live_pod
from tests.support import make_node, normalize_whitespace, run_cli, run_json, write_objects

SOON, LATER = "2025-03-02T08:00:10Z", "2025-03-02T08:05:00Z"


def make_timestamped_objects(source, timestamp):
    """Return a node and other objects, in which only `source` has `timestamp`."""
    node, other = make_node("a"), make_live_pod("other", nodeName="a", status={"phase": "Running"})
    event = make_event("Pod/other", "Pulled", "")
    if source == "creation":
        node["metadata"]["creationTimestamp"] = timestamp
    elif source == "heartbeat":
        node["status"]["conditions"] = [{"type": "Ready", "lastHeartbeatTime": timestamp}]
    elif source == "transition":
        other["status"]["conditions"] = [{"type": "Ready", "lastTransitionTime": timestamp}]
    else:
        event["lastTimestamp"] = timestamp
    return node, other, event, make_live_pod()


def write_snapshot(tmp_path, *objects):
    dump_path, path = write_objects(tmp_path / "dump.json", *objects), tmp_path / "snapshot.json"
    path.write_text(run_cli("snapshot", "--from", dump_path, "--complete").stdout)
    return path


@pytest.mark.parametrize("source", ["creation", "heartbeat", "transition", "event"])
@pytest.mark.parametrize(("timestamp", "hold_kind"), [(SOON, None), (LATER, "no-scheduler")])
def test_pod_age_is_measured_from_newest_timestamp(tmp_path, source, timestamp, hold_kind):
    snapshot_path = write_snapshot(tmp_path, *make_timestamped_objects(source, timestamp))
    for path in (tmp_path / "dump.json", snapshot_path):
        (pod,) = run_json("explain", "--from", path, "--complete")["pods"]
        assert (pod["hold"] and pod["hold"]["kind"]) == hold_kind


def test_system_clock_changes_only_the_stale_flag(tmp_path, monkeypatch):
    path, reports = write_snapshot(tmp_path, *make_timestamped_objects("event", SOON)), []
    for hours, is_stale in ((23, False), (25, True)):
        now = datetime.fromisoformat(SOON).timestamp() + hours * 3600
        monkeypatch.setattr("time.time", lambda now=now: now)
        reports.append(run_json("explain", "--from", path))
        expected = {"captured_at": SOON, "estimated": False, "stale": is_stale}
        assert reports[-1].pop("snapshot") == expected
        text = normalize_whitespace(run_cli("drift", "--from", path).stdout)
        assert (SOON in text, "stale" in text) == (True, is_stale)
    assert reports[0] == reports[1]
    assert "snapshot" not in run_json("explain", "--from", tmp_path / "dump.json")


def test_snapshot_without_capture_time_uses_its_newest_timestamp(tmp_path):
    path = write_snapshot(tmp_path, make_node("a"), make_live_pod())
    snapshot = json.loads(path.read_text())
    del snapshot["podfit"]["capturedAt"]
    path.write_text(json.dumps(snapshot))
    age = run_json("explain", "--from", path)["snapshot"]
    assert age == {"captured_at": CREATED, "estimated": True, "stale": True}
