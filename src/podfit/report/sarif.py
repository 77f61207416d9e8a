"""Lint findings as SARIF 2.1.0, for code-scanning tools."""

import json
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from podfit.analysis.lint.rule import Rule
from podfit.analysis.lint.runner import RULES
from podfit.inputs.discovery.files import STDIN
from podfit.results.lint import Finding, LintReport

_SCHEMA_URL = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_RULE_INDEXES = {rule.name: i for i, rule in enumerate(RULES)}


def encode_sarif(report: LintReport, version: str) -> str:
    notifications = [
        {"level": "note", "message": _build_message(f"Not covered: {entry.what}. {entry.how}")}
        for entry in report.unchecked
    ]
    run = {
        "tool": {
            "driver": {
                "name": "podfit",
                "version": version,
                "rules": list(map(_serialize_rule, RULES)),
            }
        },
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "results": list(map(_serialize_finding, report.findings)),
    }
    return json.dumps({"$schema": _SCHEMA_URL, "version": "2.1.0", "runs": [run]}, indent=2)


def _build_message(text: str) -> Mapping[str, str]:
    """Escape `text`: in SARIF, `[text](target)` is a link and `{0}` is a placeholder."""
    return {"text": text.replace("](", "] (").replace("{", "{{").replace("}", "}}")}


def _serialize_rule(rule: Rule) -> Mapping[str, Any]:
    return {
        "id": rule.name,
        "shortDescription": {"text": rule.title},
        "fullDescription": {"text": rule.explanation.partition("\n")[0]},
        "help": {"text": rule.explanation, "markdown": rule.explanation},
        "defaultConfiguration": {"level": rule.severity},
    }


def _to_uri(file: str) -> str:
    path = file.removeprefix("./")
    if re.match(r"[A-Za-z]:[\\/]", path):
        path = f"/{path}"
    path = quote(path.replace("\\", "/"), safe="/:" if path[0] == "/" else "/", errors="replace")
    return f"file://{path}" if path[0] == "/" else path


def _serialize_finding(finding: Finding) -> Mapping[str, Any]:
    result: dict[str, Any] = {
        "ruleId": finding.rule,
        "ruleIndex": _RULE_INDEXES[finding.rule],
        "level": finding.severity,
        "message": _build_message(f"{finding.message.removesuffix('.')}. {finding.help}"),
    }
    if finding.file:
        uri = "stdin" if finding.file == STDIN else _to_uri(finding.file)
        region = {"region": {"startLine": finding.line}} if finding.line else {}
        result["locations"] = [{"physicalLocation": {"artifactLocation": {"uri": uri}, **region}}]
    return result
