"""The `podfit lint` command, and lint findings in `explain`."""

import json
from itertools import islice

import pytest
import yaml

from conformance import corpus
from podfit.analysis.lint.runner import RULES
from tests.analysis.lint import reference
from tests.support import (
    ROOT,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    normalize_whitespace,
    run_cli,
    run_json,
    write_objects,
)

CASES = ROOT / "conformance" / "cases"
CRON_JOB_WITH_FINDINGS = """\
apiVersion: batch/v1
kind: CronJob
metadata: {name: nightly}
spec:
  jobTemplate:
    spec:
      template:
        spec:
          nodeSelector:
            beta.kubernetes.io/os: linux
          containers:
          - name: app
            resources:
              limits:
                memory: 512m
"""
DEPRECATED_LABEL = {"beta.kubernetes.io/os": "linux"}


def list_rule_names(document):
    return [finding["rule"] for finding in document["findings"]]


@pytest.fixture
def cron_job_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my job.yaml").write_text(f"kind: ConfigMap\n---\n{CRON_JOB_WITH_FINDINGS}")
    return "my job.yaml"


def test_budget_without_workload_is_reported_at_field_line():
    text = "kind: PodDisruptionBudget\nmetadata: {name: b}\nspec:\n  selector: {}\n"

    [finding] = run_json("lint", "-", input=f"{text}  maxUnavailable: 0\n")["findings"]

    assert (finding["rule"], finding["line"]) == ("budget-blocks-drains", 5)


def test_text_output_shows_location_message_and_help(cron_job_file):
    result = run_cli("lint", cron_job_file)
    assert result.exit_code == 1
    assert "my job.yaml:12: warning [deprecated-label]\n" in result.stdout
    assert (
        "my job.yaml:17: error [memory-unit]\n"
        "  memory: 512m is 0.512 bytes, and no container can run within that.\n"
        "  Write 512Mi.\n"
    ) in result.stdout
    assert "1 error and 1 warning in 1 workload" in result.stdout


def test_exit_code_is_0_without_error_findings(cron_job_file):
    result = run_cli("lint", cron_job_file, "--ignore", "memory-unit")
    assert result.exit_code == 0
    assert "1 warning in 1 workload" in result.stdout
    assert "1 finding ignored" in result.stdout


@pytest.mark.parametrize(
    ("args", "expected_error"),
    [
        (["-", "--ignore", "memory"], "there is no rule 'memory'"),
        ([], "Name the manifests"),
        (["-", "--from", "-"], "only once"),
        (["absent.yaml"], "absent.yaml: cannot be read"),
        (["-"], "standard input, line 2: not valid YAML"),
    ],
)
def test_invalid_usage_or_input_exits_2(args, expected_error):
    result = run_cli("lint", *args, input="a: [\n")
    assert result.exit_code == 2
    assert expected_error in result.stderr


@pytest.mark.parametrize("on_template", [False, True])
def test_ignore_annotation_applies_only_to_its_object(tmp_path, on_template):
    annotated, other = (
        make_workload(name=n, template=make_pod(nodeSelector=DEPRECATED_LABEL)) for n in "ab"
    )
    annotation_target = annotated["spec"]["template"] if on_template else annotated
    annotation_target["metadata"]["annotations"] = {"podfit/ignore": "no-such, deprecated-label"}
    document = run_json("lint", write_objects(tmp_path / "a.yaml", annotated, other))
    assert (list_rule_names(document), document["ignored"]) == (["deprecated-label"], 1)
    assert any('"no-such", which is no rule' in entry["what"] for entry in document["unchecked"])


def test_output_without_findings_reports_coverage(tmp_path):
    volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]
    path = write_objects(tmp_path / "a.yaml", make_workload(template=make_pod(volumes=volumes)))
    without_cluster = normalize_whitespace(run_cli("lint", path).stdout)
    assert "No findings in 1 workload" in without_cluster
    assert "Covered: " in without_cluster
    assert "kubectl get nodes,pods -A -o json | podfit lint FILE... --from -" in without_cluster
    assert 'claim "data"' in without_cluster
    with_cluster = run_cli(
        "lint", path, "--from", write_objects(tmp_path / "c.yaml", make_node("a")), "--complete"
    ).stdout
    assert f"({len(RULES)} rules, against 1 node)" in with_cluster
    assert "Not covered" not in with_cluster


def test_non_kubernetes_files_and_patches_are_skipped(tmp_path):
    (tmp_path / "empty.yaml").write_text("# nothing\n")
    (tmp_path / "values.yaml").write_text("replicas: 2\n---\n- a\n")
    (tmp_path / "package.json").write_text('{"name": "shop"}')
    patch = make_manifest("Deployment", "web", api_version="apps/v1", spec={"replicas": 2})
    custom = make_workload("Rollout") | {"apiVersion": "argoproj.io/v1alpha1"}
    write_objects(tmp_path / "rest.yaml", make_manifest("ConfigMap", "a"), patch, custom)
    result = run_cli("lint", tmp_path)
    assert result.exit_code == 0
    for expected_text in ("1 workload", "values.yaml", "Deployment web"):
        assert expected_text in normalize_whitespace(result.stdout)


def test_pre_commit_hook_entry_runs_lint():
    [hook] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert run_cli(*hook["entry"].split()[1:], "-", input=CRON_JOB_WITH_FINDINGS).exit_code == 1


def test_namespace_flag_applies_to_objects_without_namespace(tmp_path):
    term = {"topologyKey": "zone", "labelSelector": {"matchLabels": {"app": "db"}}}
    affinity = {"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}
    others = (
        make_workload(name="db", namespace="shop"),
        make_workload(name="mail", namespace="mail"),
    )
    path = write_objects(tmp_path / "a.yaml", make_pod(affinity=affinity), *others)
    assert list_rule_names(run_json("lint", path)) == ["wrong-namespace"]
    assert list_rule_names(run_json("lint", path, "-n", "shop")) == []


def test_invalid_field_does_not_suppress_other_findings():
    content = make_pod(tolerations={"key": "a"}, nodeSelector=DEPRECATED_LABEL)
    assert list_rule_names(run_json("lint", "-", input=yaml.safe_dump(content))) == [
        "deprecated-label",
        "invalid",
    ]


def test_sarif_output_has_rule_level_message_and_location(cron_job_file):
    result = run_cli("lint", f"./{cron_job_file}", "-o", "sarif")
    log = json.loads(result.stdout)
    [sarif_run] = log["runs"]
    assert (result.exit_code, log["version"]) == (1, "2.1.0")
    finding = sarif_run["results"][1]
    assert sarif_run["tool"]["driver"]["rules"][finding["ruleIndex"]]["id"] == finding["ruleId"]
    assert (finding["ruleId"], finding["level"]) == ("memory-unit", "error")
    assert finding["message"]["text"].endswith("Write 512Mi.")
    location = {"artifactLocation": {"uri": "my%20job.yaml"}, "region": {"startLine": 17}}
    assert finding["locations"] == [{"physicalLocation": location}]


@pytest.mark.parametrize("output", ["text", "json", "sarif"])
def test_output_escapes_user_text_and_omits_env_values(output):
    key = "\\e[31m\\x9b[a](b){0}"
    env = "env: [{name: A, value: hunter2, value: hunter3}]"
    content = f'kind: Pod\nspec:\n  affinity: {{"{key}": 1}}\n  containers: [{{name: a, {env}}}]\n'
    stdout = run_cli("lint", "-", "-o", output, input=content).stdout
    assert "duplicate-key" in stdout
    assert "[31m" in stdout
    assert not any(text in stdout for text in ("\x1b", "\x9b", "hunter"))
    assert output != "sarif" or "[a] (b){{0}}" in stdout


def test_rules_flag_and_reference_list_all_rules():
    stdout = run_cli("lint", "--rules").stdout
    assert all(rule.name in stdout and rule.explanation for rule in RULES)
    assert reference.REFERENCE_PATH.read_text() == reference.render_reference(), (
        reference.GENERATED_MARKER
    )


def explain_case(case, cluster=None):
    directory = CASES / case
    cluster = cluster or directory / "cluster.yaml"
    pods = run_json("explain", "-f", directory / "pods.yaml", "--from", cluster, "--complete")[
        "pods"
    ]
    return {entry["name"].partition("/")[2]: entry for entry in pods}


@pytest.mark.parametrize(
    ("case", "name", "rule", "expected_help"),
    [
        ("affinity-terms-are-ored", "as-written", "split-terms", "matchExpressions"),
        (
            "spread-counts-old-revision",
            "as-written",
            "spread-counts-old-revisions",
            "matchLabelKeys: [pod-template-hash]",
        ),
        ("rwo-rollout-wrong-node", "as-written", "rolling-update-single-attach", "type: Recreate"),
        ("gpu", "affinity-only", "gpu-not-requested", "nvidia.com/gpu: 1"),
        ("gpu", "limit-only", "gpu-model-open", "accelerator"),
        ("gpu", "toleration-only", "toleration-attracts-nothing", "nvidia.com/gpu: 1"),
        ("zones", "two-terms", "split-terms", "matchExpressions"),
        ("zones", "prefers-nothing", "preference-matches-none", "type=on-demand and type=spot"),
        ("zones", "gt-on-words", "non-integer-label", "In"),
        ("zones", "notin-absent-label", "notin-matches-unlabelled", "Exists"),
    ],
)
def test_explain_reports_finding_with_help_for_schedulable_pod(case, name, rule, expected_help):
    entry = explain_case(case)[name]
    [finding] = entry["findings"]
    assert entry["verdict"] == "fits"
    assert finding["severity"] != "error"
    assert finding["rule"] == rule
    assert expected_help in finding["help"]


def test_explain_reports_no_findings_for_corrected_pods():
    corrected = {
        f"{directory.name}/{name}": entry["findings"]
        for directory in CASES.iterdir()
        for name, entry in explain_case(directory.name).items()
        if name in ("fixed", "selector-and-limit", "one-term", "prefers-on-demand")
    }
    assert len(corrected) >= 10
    assert {name: findings for name, findings in corrected.items() if findings} == {}


@pytest.mark.parametrize("strategy", ["Recreate", None])
def test_pod_update_strategy_is_inferred_from_deployment_or_old_pod(tmp_path, strategy):
    case = "rwo-rollout-wrong-node"
    objects = list(yaml.safe_load_all((CASES / case / "cluster.yaml").read_text()))
    [deployment] = [obj for obj in objects if obj["kind"] == "Deployment"]
    deployment["spec"]["strategy"] = {"type": strategy}
    if not strategy:
        objects.remove(deployment)
    entry = explain_case(case, write_objects(tmp_path / "cluster.yaml", *objects))["as-written"]
    assert list_rule_names(entry) == ([] if strategy else ["rolling-update-single-attach"])


def test_running_pod_findings_have_no_error_severity_or_file(tmp_path):
    term = {"matchExpressions": [{"key": "disk", "operator": "In", "values": ["ssd"]}]}
    required = {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [term]}}
    running = make_pod(uid="1", cpu="250", nodeName="a", affinity={"nodeAffinity": required})
    cluster = write_objects(tmp_path / "cluster.json", make_node("a"), running)
    [entry] = run_json("explain", "web", "--from", cluster)["pods"]
    assert [(f["rule"], f["severity"], f["file"]) for f in entry["findings"]] == [
        ("ignored-during-execution", "note", None),
        ("cpu-unit", "warning", None),
    ]


@pytest.mark.parametrize("recording", ["labels", "interpod", "spread", "mixed"])
def test_recorded_schedulable_pods_have_no_error_findings(tmp_path, recording):
    cases = corpus.read_recording(corpus.ROOT / "recordings" / f"{recording}.jsonl.gz")
    for case in islice(cases, 10):
        schedulable_pods = [
            query["pod"] for query in case.queries if query["answer"].get("feasible")
        ]
        cluster = write_objects(tmp_path / "cluster.json", *case.cluster)
        result = run_cli(
            "lint",
            write_objects(tmp_path / "pods.json", *schedulable_pods),
            "--from",
            cluster,
            "--complete",
        )
        assert result.exit_code == 0, result.output
