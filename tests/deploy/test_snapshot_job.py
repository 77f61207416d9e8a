"""The snapshot CronJob's manifests and in-cluster authentication, against a real API server."""

import json
import shutil
import subprocess
from urllib.parse import urlsplit

import pytest
import yaml

from conformance.oracle.programs import locate_program, wait_until
from podfit.inputs.live import in_cluster
from podfit.inputs.live.connection import connect
from podfit.inputs.live.pagination import get_resource_name
from podfit.kube.commands import Connection
from podfit.kube.model import LIVE_KINDS
from podfit.kube.model.policy import Namespace
from tests.support import ROOT, run_cli

ROLE_PATH, CRON_JOB_PATH = ROOT / "deploy" / "role.yaml", ROOT / "deploy" / "snapshot.yaml"


def test_role_grants_list_on_exactly_the_live_kinds():
    granted = {
        (group, resource, verb)
        for rule in yaml.safe_load(ROLE_PATH.read_text())["rules"]
        for group in rule["apiGroups"]
        for resource in rule["resources"]
        for verb in rule["verbs"]
    }

    assert granted == {
        (kind.group_version.rpartition("/")[0], get_resource_name(kind), "list")
        for kind in LIVE_KINDS
    }


@pytest.fixture(scope="module")
def token(plane):
    def run_kubectl(*args, check=True):
        flags = [f"--kubeconfig={plane.kubeconfig}", f"--cache-dir={plane.directory / 'cache'}"]
        command = [locate_program("kubectl"), *flags, *args]
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=check).stdout

    run_kubectl("apply", "--warnings-as-errors", "-f", ROLE_PATH, "-f", CRON_JOB_PATH)
    output_format = "jsonpath={.spec.jobTemplate.spec.template.spec.serviceAccountName}"
    account = run_kubectl("get", "cronjob/snapshot", "-npodfit", "-o", output_format)
    can_i_arguments = (
        "auth",
        "can-i",
        f"--as=system:serviceaccount:podfit:{account}",
        "list",
        "nodes",
        "-A",
    )
    wait_until("RBAC", lambda: run_kubectl(*can_i_arguments, check=False).strip() == "yes")
    yield run_kubectl("create", "token", account, "-npodfit")
    run_kubectl("delete", "-npodfit", "cronjob/snapshot", "pvc/snapshots", "clusterrole/podfit")


@pytest.fixture
def service_account_mount(plane, token, kubeconfig, tmp_path, monkeypatch):
    """The service account files and environment that the kubelet provides to the CronJob's pod."""
    cluster = json.loads(plane.kubeconfig.read_text())["clusters"][0]["cluster"]
    server = urlsplit(cluster["server"])
    shutil.copy(cluster["certificate-authority"], tmp_path / "ca.crt")
    (tmp_path / "token").write_text(token)
    (tmp_path / "namespace").write_text("podfit")
    monkeypatch.setattr(in_cluster, "MOUNT_DIRECTORY", tmp_path)
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", server.hostname)
    monkeypatch.setenv("KUBERNETES_SERVICE_PORT", str(server.port))
    monkeypatch.delenv("POD_NAMESPACE", raising=False)
    kubeconfig.unlink()
    return tmp_path


@pytest.mark.usefixtures("service_account_mount")
@pytest.mark.parametrize("has_kubectl", [False, True])
def test_service_account_can_take_complete_snapshot(monkeypatch, has_kubectl):
    monkeypatch.setenv("PODFIT_KUBECTL", locate_program("kubectl") if has_kubectl else "")

    result = run_cli("snapshot")

    assert (result.exit_code, result.stderr) == (0, "")
    assert json.loads(result.stdout)["podfit"]["whole"] == sorted(
        kind.__name__ for kind in LIVE_KINDS
    )


@pytest.mark.usefixtures("service_account_mount")
def test_default_namespace_is_pod_namespace(monkeypatch):
    assert "in namespace podfit" in run_cli("explain").stdout
    monkeypatch.setenv("POD_NAMESPACE", "elsewhere")
    assert "in namespace elsewhere" in run_cli("explain").stdout


def test_rotated_token_is_reloaded(service_account_mount, token):
    (service_account_mount / "token").write_text("expired")

    with connect(Connection(), 10) as reader:
        (service_account_mount / "token").write_text(token)
        reader.fetch_kind(Namespace, (), everywhere=True)

    assert "podfit" in {namespace.name for namespace in reader.objects}


@pytest.mark.parametrize(
    ("file", "cause"), [("token", "refused the login"), ("ca.crt", "TLS with https://127.0.0.1")]
)
def test_invalid_token_or_ca_prints_one_line_error(service_account_mount, file, cause):
    (service_account_mount / file).write_text("0123456789")

    result = run_cli("snapshot")

    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr
    assert "0123456789" not in result.stderr


@pytest.mark.usefixtures("service_account_mount")
def test_service_account_is_not_used_when_context_or_kubeconfig_is_set(kubeconfig):
    assert "no cluster to read" in run_cli("snapshot", "--context", "staging").stderr
    kubeconfig.write_text("apiVersion: v1\nkind: Config\n")
    assert "no cluster to read" in run_cli("snapshot").stderr
