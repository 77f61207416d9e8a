"""The live cluster, against a loopback server that misbehaves on demand."""

import json
import os
import pty
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

import podfit
from tests.inputs.live.mocks import (
    STALL,
    TOKEN,
    MockApiServer,
    build_kubeconfig,
    get_error_line,
    list_pod_names,
)
from tests.support import (
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    run_cli,
    run_json,
    write_objects,
)

SCRIPTS = Path(sys.executable).parent
EXPIRED = {
    "apiVersion": "v1",
    "kind": "Status",
    "status": "Failure",
    "code": 410,
    "reason": "Expired",
}


@pytest.fixture
def mock(transport, kubeconfig, serve):
    server = serve(MockApiServer())
    kubeconfig.write_text(build_kubeconfig(server.url))
    return server


def test_every_request_is_a_get_and_the_kubeconfig_stays(mock, kubeconfig):
    before = kubeconfig.read_bytes()

    assert run_cli("explain").exit_code == run_cli("snapshot").exit_code == 0

    assert mock.methods == {"GET"}
    assert kubeconfig.read_bytes() == before


def test_fetches_only_the_kinds_that_the_question_needs(mock):
    run_cli("explain")

    assert mock.resources.isdisjoint(
        {"persistentvolumes", "csinodes", "deployments", "resourceslices"}
    )
    assert dict(mock.requests)["events"]["fieldSelector"] == "reason=FailedScheduling"


def test_with_nothing_pending_reads_only_nodes_pods_and_jobs(mock):
    mock.objects = [make_node("a")]

    assert run_cli("explain").exit_code == 0
    assert mock.resources == {"version", "nodes", "pods", "jobs"}


def test_a_fix_targets_the_owner(mock):
    template = make_pod("db-0", "default", cpu="5", uid="1", labels={"app": "db"})
    owner = {"apiVersion": "apps/v1", "kind": "StatefulSet", "name": "db", "controller": True}
    template["metadata"]["ownerReferences"] = [owner]
    mock.objects = [
        make_node("a"),
        template,
        make_workload("StatefulSet", "db", "default", template=template),
    ]

    [answer] = run_json("explain")["pods"]

    assert answer["fixes"][0]["changes"][0]["target"]["kind"] == "StatefulSet"


def test_lint_reads_no_cluster(mock, tmp_path):
    run_cli("lint", write_objects(tmp_path / "pod.yaml", make_pod()))

    assert mock.requests == []


@pytest.mark.parametrize(
    "status", [{}, {**EXPIRED, "metadata": {"continue": "2"}}], ids=["restart", "resume"]
)
def test_survives_an_expired_continue_token(mock, transport, status):
    mock.scripts["pods"] = [None, (410, status, {})]

    assert list_pod_names() == [f"default/{name}" for name in "vwxyz"]
    can_resume = status and transport != "raw"  # `get --raw` does not print the Status.
    assert sum(resource == "pods" for resource, _ in mock.requests) == (4 if can_resume else 5)


@pytest.mark.parametrize("transport", ["proxy", "client"], indirect=True)
def test_retry_after_is_honored_up_to_a_limit(mock, monkeypatch):
    delays = []
    monkeypatch.setattr("podfit.inputs.live.server.time", SimpleNamespace(sleep=delays.append))
    mock.scripts["pods"] = [(429, {}, {"Retry-After": wait}) for wait in ("2", "3600", "soon")]

    assert len(list_pod_names()) == 5
    assert delays == [2, 10, 1]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ((429, {}, {"Retry-After": "0"}), "too busy"),
        ((410, {}, {}), "keeps expiring"),
        ((401, {"message": TOKEN}, {}), "log in again"),
        ((500, {"message": TOKEN}, {}), "status 500"),
        ((302, {}, {}), "status 302"),
        ((404, {}, {}), "is it an API server"),
        ((200, b"<html>", {}), "not a Kubernetes list"),
        ((200, {"metadata": {"continue": "x"}, "items": []}, {}), "same page"),
        ((200, b"{", {"Content-Length": 99}), "the connection broke"),
        (STALL, "did not answer within 2 s"),
    ],
)
def test_a_failing_server_prints_one_error_line(mock, answer, expected):
    mock.scripts["pods"] = [answer] * 12

    assert expected in get_error_line(
        "--request-timeout", "1s1000ms" if answer == STALL else "1m30s"
    )


def test_an_unreachable_server_prints_one_error_line(mock, kubeconfig):
    with socket.socket() as closed_socket:
        closed_socket.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed_socket.getsockname()[1]}"
        kubeconfig.write_text(build_kubeconfig(f"http://user:{TOKEN}@{address}"))

        assert f"cannot reach http://{address}: Connection refused" in get_error_line()


def test_a_server_without_tls_prints_one_error_line(mock, kubeconfig):
    kubeconfig.write_text(build_kubeconfig(mock.url.replace("http", "https")))

    assert "TLS with https://127.0.0.1" in get_error_line()


def test_the_servers_version_and_a_kind_that_it_lacks_are_mentioned(mock):
    mock.version = "v1.20.4"
    mock.scripts["poddisruptionbudgets"] = [(404, {}, {})]

    result = run_cli("explain", "-o", "json")

    assert json.loads(result.stdout)["pods"]
    version = {"version": "1.29.0", "source": "server", "stated": "1.20.4"}
    assert json.loads(result.stdout)["kubernetes"] == version
    assert "no such API: poddisruptionbudgets" in result.stderr


def test_null_is_read_as_an_empty_list(mock):
    mock.objects[0]["spec"]["taints"] = None

    assert run_cli("explain").exit_code == 0


def test_the_namespace_is_the_contexts(mock, kubeconfig, tmp_path):
    kubeconfig.write_text(build_kubeconfig(mock.url, namespace="shop"))
    mock.objects = [
        make_node("a"),
        make_pod("one", "shop", uid="1"),
        make_pod("two", "billing", uid="2"),
    ]
    path = write_objects(tmp_path / "pods.yaml", make_pod("bare"), make_pod("placed", "billing"))

    assert list_pod_names() == list_pod_names("one") == ["shop/one"]
    assert list_pod_names("-n", "billing") == ["billing/two"]
    assert list_pod_names("-A") == ["billing/two", "shop/one"]
    assert list_pod_names("-f", path) == ["shop/bare", "billing/placed"]
    assert run_cli("explain").stderr == ""
    elsewhere = "2 pods are Pending in other namespaces: billing (1) and shop (1)."
    assert elsewhere in run_cli("explain", "-n", "idle").stdout


def test_a_workload_in_another_namespace_is_pointed_out(mock):
    mock.objects.append(make_workload(namespace="shop"))

    assert list_pod_names("deploy/web", "-n", "shop") == ["shop/web"]
    assert "there is one in shop: add -n" in get_error_line("deploy/web")


def test_several_kubeconfigs_merge_as_in_kubectl(mock, tmp_path, monkeypatch):
    mock.objects += [make_pod("p", name, uid=name) for name in ("first", "second")]
    paths = [tmp_path / name for name in ("absent", "empty", "first", "second")]
    paths[1].touch()
    for path in paths[2:]:
        path.write_text(build_kubeconfig(mock.url, path.name, namespace=path.name))
    monkeypatch.setenv("KUBECONFIG", os.pathsep.join(map(str, paths)))

    assert list_pod_names() == ["first/p"]
    assert (
        list_pod_names("--context", "second")
        == list_pod_names("--kubeconfig", paths[3])
        == ["second/p"]
    )
    assert 'no context "third": give --context first or second' in get_error_line(
        "--context", "third"
    )
    assert "no such kubeconfig" in get_error_line("--kubeconfig", paths[0])


def test_without_a_kubeconfig_says_how_to_give_a_dump(kubeconfig):
    kubeconfig.unlink()

    assert "podfit ... --from -" in get_error_line()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (build_kubeconfig(None), "gives its cluster no server"),
        (f"users:\n- token: {TOKEN}: x\n", "line 2: not valid YAML"),
        (f"users: {TOKEN}", "is not a kubeconfig"),
    ],
)
def test_a_broken_kubeconfig_prints_one_error_line(kubeconfig, text, expected):
    kubeconfig.write_text(text)

    assert expected in get_error_line()


def test_without_kubectl_and_the_extra_says_how_to_install_it(kubeconfig, monkeypatch, tmp_path):
    kubeconfig.write_text(build_kubeconfig("https://127.0.0.1:1"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setitem(sys.modules, "kubernetes", None)

    assert 'pip install ".[live]"' in get_error_line()


@pytest.mark.parametrize("time", ["1h", "1.5m", "2h45m30.5s", "90", "0", "0s", "99999h"])
@pytest.mark.parametrize("transport", ["client"], indirect=True)
def test_a_timeout_is_written_as_for_kubectl(mock, time):
    assert len(list_pod_names("--request-timeout", time)) == 5


@pytest.mark.parametrize("time", ["", "1d", "-1s", "1m30", "s", "1.2.3", "1 m"])
def test_any_other_timeout_is_refused(time):
    result = run_cli("explain", f"--request-timeout={time}")

    assert (result.exit_code, "such as 30s or 1m30s" in result.stderr) == (2, True)


def test_lists_are_requested_concurrently(mock):
    barrier, build_page = threading.Barrier(2, timeout=30), mock.build_page

    def wait_for_both_lists(path, query):
        if path.endswith(("/nodes", "/pods")) and "continue" not in query:
            barrier.wait()
        return build_page(path, query)

    mock.build_page = wait_for_both_lists

    assert len(list_pod_names()) == 5


def test_a_job_that_kueue_holds_is_found_without_its_name(mock):
    spec = {"suspend": True, "template": {"spec": make_pod(restartPolicy="Never")["spec"]}}
    labels = {"kueue.x-k8s.io/queue-name": "research"}
    job = make_manifest(
        "Job", "train", "ml", labels=labels, uid="1", api_version="batch/v1", spec=spec
    )
    mock.objects = [make_node("a"), job]

    [answer] = run_json("explain", "-A")["pods"]

    assert (answer["name"], answer["verdict"]) == ("ml/train", "gated")
    assert list_pod_names("-n", "ml") == ["ml/train"]
    assert list_pod_names() == []


def test_the_library_loads_a_live_context(mock, kubeconfig, caplog):
    mock.scripts["services"] = [(403, {}, {})] * 2

    result = podfit.explain("v", podfit.load(live=True))

    assert (result.name, result.verdict) == ("default/v", "fits")
    assert caplog.messages == ["unchecked, as you may not list them: services"]
    with pytest.raises(podfit.InputError, match='no context "other"'):
        podfit.load(kubeconfig=kubeconfig, context="other")
    with pytest.raises(podfit.InputError, match="not both"):
        podfit.load(make_node("a"), context="mock")


@pytest.mark.parametrize("transport", ["client"], indirect=True)
def test_a_terminal_shows_progress_and_ctrl_c_ends_cleanly(mock):
    mock.scripts["pods"] = [None, STALL]
    screen, terminal = pty.openpty()
    output = b""
    with subprocess.Popen(
        [SCRIPTS / "podfit", "explain", "--request-timeout=20s"],
        stderr=terminal,
        env={**os.environ, "TERM": "xterm"},
        # A test run in the background of a shell would hand down an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        while b"2 of 5" not in output:
            output += os.read(screen, 1024) or pytest.fail(output.decode())
        process.send_signal(signal.SIGINT)
        with suppress(OSError):  # Linux's way to say that the other end has closed.
            while more := os.read(screen, 1024):
                output += more
    os.close(screen)

    assert process.returncode == 130
    assert b"Reading pods  [#########---------------]  2 of 5" in output
    assert output.endswith(b" \r")


def run_script(name, *args, **env):
    command = [SCRIPTS / name, *args]
    return subprocess.run(command, env=os.environ | env, capture_output=True, text=True).stdout


def test_the_kubectl_plugin_goes_by_its_name():
    assert run_script("kubectl-podfit", "explain", "-h").startswith("Usage: kubectl podfit explain")


def test_completion():
    bash = {"_PODFIT_COMPLETE": "bash_complete", "COMP_WORDS": "podfit sna", "COMP_CWORD": "1"}

    assert run_script("podfit", **bash) == "plain,snapshot\n"
    assert run_script("kubectl_complete-podfit", "explain", "-o", "j") == "json\n:4\n"
    assert run_script("kubectl_complete-podfit", "explain", "--from", "") == ":0\n"


def test_the_client_is_not_imported_for_files():
    code = (
        "import sys, podfit.cli.explain, podfit.cli.snapshot; sys.exit('kubernetes' in sys.modules)"
    )

    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_failing_autoscaler_api_is_reported_as_a_warning(mock):
    mock.scripts["nodepools"] = [(500, {"message": "conversion webhook failed"}, {})]

    result = run_cli("snapshot")

    assert result.exit_code == 0
    assert "reading them failed: nodepools" in result.stderr
    assert "NodePool" not in json.loads(result.stdout)["podfit"]["whole"]


def test_other_config_maps_are_neither_asked_for_nor_kept(mock):
    """This server ignores selectors."""
    metadata = {"name": "settings", "namespace": "default"}
    mock.objects.append({"kind": "ConfigMap", "metadata": metadata, "data": {"status": TOKEN}})

    result = run_cli("snapshot")

    selector = dict(mock.requests)["configmaps"]["fieldSelector"]
    assert (selector, result.stderr) == ("metadata.name=cluster-autoscaler-status", "")
    assert "settings" not in result.stdout


def test_an_autoscaler_makes_daemon_sets_and_its_own_events_needed(mock, tmp_path):
    mock.objects.append({"kind": "NodePool", "metadata": {"name": "general"}})

    run_cli("explain", "-f", write_objects(tmp_path / "pod.yaml", make_pod()))

    assert {"daemonsets", "events"} <= mock.resources


def test_a_scheduler_config_applies_to_a_live_cluster_and_its_snapshot(mock, tmp_path):
    mock.objects = [make_node("a"), make_pod("web", "default", cpu="64", uid="1")]
    off = {"filter": {"disabled": [{"name": "NodeResourcesFit"}]}}
    config = {
        "apiVersion": "kubescheduler.config.k8s.io/v1",
        "kind": "KubeSchedulerConfiguration",
        "profiles": [{"plugins": off}],
    }
    flag = "--scheduler-config", write_objects(tmp_path / "scheduler.yaml", config)

    snapshot = run_cli("snapshot", *flag).stdout

    assert run_json("explain")["pods"][0]["verdict"] == "pending"
    assert run_json("explain", *flag)["pods"][0]["verdict"] == "fits"
    assert run_json("explain", "--from", "-", input=snapshot)["pods"][0]["verdict"] == "fits"
