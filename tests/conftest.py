import os

import pytest

from conformance.oracle.control_plane import start_control_plane
from conformance.oracle.programs import list_missing_programs


@pytest.fixture(autouse=True)
def kubeconfig(monkeypatch, tmp_path_factory):
    """Set KUBECONFIG to an empty per-test file, so that no default can reach a real cluster."""
    path = tmp_path_factory.mktemp("kube") / "config"
    path.write_text("apiVersion: v1\nkind: Config\n")
    monkeypatch.setenv("KUBECONFIG", str(path))
    monkeypatch.delenv("KUBERNETES_SERVICE_HOST", raising=False)
    monkeypatch.setenv("PODFIT_KUBECTL", "")  # Tests must not depend on PATH.
    return path


@pytest.fixture(scope="session")
def plane():
    """A real control plane on loopback. It is shared, so each test loads the objects it needs."""
    if missing := list_missing_programs():
        pytest.skip(f"needs {', '.join(missing)}: see docs/conformance.md")
    with start_control_plane() as running_plane:
        yield running_plane


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))


def _forbid_skip(report):
    """Fail a skipped `report` if PODFIT_NO_SKIPS=1.

    CI installs every dependency, so a skip there hides untested code.
    """
    expected_failure = hasattr(report, "wasxfail")
    if report.skipped and not expected_failure and os.environ.get("PODFIT_NO_SKIPS") == "1":
        _, _, reason = report.longrepr
        report.outcome = "failed"
        report.longrepr = f"PODFIT_NO_SKIPS=1 forbids skipping. {reason}"
    return report
