"""Imports dominate the run time on a small cluster, so `explain` imports only what it uses."""

import fnmatch
import subprocess
import sys

from tests.support import DATA_DIRECTORY

# Each name also covers its submodules.
FORBIDDEN_MODULES = (
    *("podfit.analysis.drift", "podfit.analysis.options", "podfit.analysis.plan"),
    *("podfit.report.markdown", "shutil"),
    *(
        "podfit.analysis.events.component_events",
        "podfit.messages.component_patterns",
        "podfit.analysis.events.parser",
    ),
    *("podfit.practice", "podfit.web", "podfit.report.plan", "podfit.report.sarif"),
    *("podfit.inputs.custom_kinds", "podfit.inputs.parsers.fragments", "podfit.inputs.live"),
    *(
        "podfit.inputs.parsers.event_text",
        "podfit.inputs.discovery.splitter",
        "podfit.inputs.parsers.yaml_lists",
    ),
    *("cel_expr_python", "podfit.kube.cel", "podfit.fixes.edits.device_claims"),
    *("asyncio", "csv", "gzip", "hashlib", "http", "importlib.metadata", "kubernetes", "logging"),
    *("pathlib", "random", "ryaml", "ssl", "subprocess", "tempfile", "urllib"),
)
# These modules are imported only if their package detects matching input.
LAZY_MODULE_PATTERNS = ("podfit.inputs.parsers.text.*", "podfit.autoscalers.*.*")
LIST_IMPORTS_SCRIPT = """
import atexit, sys
before = set(sys.modules)
atexit.register(lambda: print(*sys.modules.keys() - before, file=sys.stderr))
from podfit.cli import main
main()
"""


def test_explain_imports_only_required_modules():
    command = [
        sys.executable,
        "-c",
        LIST_IMPORTS_SCRIPT,
        "explain",
        "--from",
        DATA_DIRECTORY / "cluster.json",
    ]

    result = subprocess.run(command, capture_output=True, text=True, check=False)

    imported = set(result.stderr.split())
    assert "Fixes, each tried" in result.stdout
    assert "podfit.scheduler.cycle" in imported
    assert imported & set(FORBIDDEN_MODULES) == set()
    assert [
        name for pattern in LAZY_MODULE_PATTERNS for name in fnmatch.filter(imported, pattern)
    ] == []
