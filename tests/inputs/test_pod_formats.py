"""Pod input formats: spec fragments, templates in custom resources, and describe output."""

import json
from textwrap import indent

import pytest
import yaml

from podfit.kube.store.missing_inputs import GET_CLUSTER
from tests.support import (
    DATA_DIRECTORY,
    SHOP_CLUSTER_PATH,
    make_node,
    normalize_whitespace,
    run_cli,
    run_json,
    write_objects,
)

DESCRIBE_POD_PATH = DATA_DIRECTORY / "describe-pod.txt"
DETAILED_DESCRIBE_POD_PATH = DATA_DIRECTORY / "describe-pod-rich.txt"
TERMS = """\
nodeSelectorTerms:
  - matchExpressions:
      - key: disk
        operator: In
        values: [sssd]  # mine
"""
SELECTOR = "nodeSelector:\n  disk: sssd  # mine\n"
SPEC = f"containers:\n  - name: app\n    image: example/app\n{SELECTOR}"


def nest_under_keys(*keys, text):
    for key in reversed(keys):
        text = f"{key}:\n{indent(text, '  ')}"
    return text


REQUIRED = nest_under_keys("requiredDuringSchedulingIgnoredDuringExecution", text=TERMS)
TEMPLATE = "metadata:\n  labels: {app: web}\n" + nest_under_keys("spec", text=SPEC)
CUSTOM_RESOURCE_HEADER = (
    "apiVersion: argoproj.io/v1alpha1\nkind: Rollout\nmetadata: {name: web, namespace: shop}\n"
)
FRAGMENTS = {
    "affinity": nest_under_keys("affinity", "nodeAffinity", text=REQUIRED),
    "nodeAffinity": nest_under_keys("nodeAffinity", text=REQUIRED),
    "required": REQUIRED,
    "terms": TERMS,
    "nodeSelector": SELECTOR,
    "chart values": f"resources: {{}}\n{SELECTOR}tolerations: []\naffinity:\n",
    "pod spec": SPEC,
    "spec": nest_under_keys("spec", text=SPEC),
    "spec alone": nest_under_keys("spec", text=SELECTOR),
    "a template's fields": TEMPLATE,
    "template": nest_under_keys("template", text=TEMPLATE),
    "nested template": nest_under_keys("spec", "template", "spec", text=SELECTOR),
    "workload spec": "selector: {matchLabels: {app: web}}\n"
    + nest_under_keys("template", text=TEMPLATE),
    "custom kind": CUSTOM_RESOURCE_HEADER + nest_under_keys("spec", "template", text=TEMPLATE),
}


@pytest.fixture
def cluster_flags(tmp_path):
    return (
        "--complete",
        "--from",
        write_objects(tmp_path / "a.json", make_node("a", labels={"disk": "ssd"})),
    )


def explain_single_pod(*args, **stdin):
    [explanation] = run_json("explain", *args, **stdin)["pods"]
    return explanation


def find_line_number(word, text):
    return next(number for number, line in enumerate(text.splitlines(), 1) if word in line)


@pytest.mark.parametrize("indentation", ["", "      "])
@pytest.mark.parametrize("fragment", FRAGMENTS.values(), ids=FRAGMENTS)
def test_fix_edits_fragment_source_text(cluster_flags, fragment, indentation):
    text = indent(fragment, indentation)
    pasted = f"It stays Pending:\n\n```yaml\n{text}```\nWhy?\n"

    fixed_text = run_cli("explain", "-f", "-", *cluster_flags, "--fix", 1, input=pasted).stdout
    output = run_cli("explain", "-f", "-", *cluster_flags, input=pasted).stdout

    assert fixed_text == text.replace("sssd", "ssd")
    assert f"@@ standard input:{find_line_number('sssd', pasted)}" in output
    assert explain_single_pod("-f", "-", *cluster_flags, input=fixed_text)["verdict"] == "fits"


@pytest.mark.parametrize("fragment", FRAGMENTS.values(), ids=FRAGMENTS)
def test_finding_has_source_line_number(fragment):
    pasted = "$ cat piece.yaml\n" + fragment.replace("sssd", "'not valid'")

    findings = run_json("lint", "-", input=pasted)["findings"]

    assert [finding["line"] for finding in findings if finding["rule"] == "invalid"] == [
        find_line_number("valid", pasted)
    ]


def test_resources_fragment_is_parsed_as_container_resources(cluster_flags):
    text = "resources:\n  requests:\n    cpu: 5  # mine\n"

    fixed_text = run_cli("explain", "-f", "-", *cluster_flags, "--fix", 1, input=text).stdout

    assert yaml.safe_load(fixed_text.replace('"', "")) == {"resources": {"requests": {"cpu": 4}}}
    assert "# mine" in fixed_text


@pytest.mark.parametrize(
    "fragment", [*FRAGMENTS.values(), "limits: {cpu: 1}\n"], ids=[*FRAGMENTS, "limits"]
)
@pytest.mark.parametrize("labels", [{"disk": "sssd"}, {}])
def test_fixed_fragment_parses_and_is_schedulable(tmp_path, fragment, labels):
    tainted_node = make_node(
        "a", labels=labels, taints=["team=a:NoSchedule"] * len(labels), cpu="800m"
    )
    arguments = "-f", "-", "--complete", "--from", write_objects(tmp_path / "a.json", tainted_node)

    fixes = enumerate(explain_single_pod(*arguments, input=fragment)["fixes"], 1)
    fix_numbers = [fix_number for fix_number, fix in fixes if fix["risk"] in ("safe", "weakens")]

    assert fix_numbers
    for fix_number in fix_numbers:
        fixed_text = run_cli("explain", *arguments, "--fix", fix_number, input=fragment).stdout

        assert explain_single_pod(*arguments, input=fixed_text)["verdict"] == "fits"
        assert "podfit" not in fixed_text
        assert "fragment" not in fixed_text


def test_each_custom_resource_template_is_explained(cluster_flags):
    template = yaml.safe_load(TEMPLATE)
    ray = {"apiVersion": "ray.io/v1", "kind": "RayCluster", "metadata": {"name": "ray"}}
    ray["spec"] = {"head": {"template": template}, "workers": [{"template": template}]}
    config_map = {"apiVersion": "v1", "kind": "ConfigMap", "data": {"a.md": "```\n$ ls\n```\n"}}
    rendered = "---\n# Source: chart/a.yaml\n" + yaml.safe_dump_all([config_map, ray])

    pods = run_json("explain", "-f", "-", *cluster_flags, input=rendered)["pods"]

    assert [explanation["name"] for explanation in pods] == [
        "default/ray-head",
        "default/ray-workers-0",
    ]


def strip_indentation(text):
    return "\n".join(map(str.strip, text.splitlines()))


POD = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\n" + nest_under_keys("spec", text=SPEC)
REJECTED_INPUTS = {
    **{
        f"flat {name}": (strip_indentation(FRAGMENTS[name]), "lost its indentation")
        for name in ("affinity", "nodeSelector", "spec", "template")
    },
    "flat pod": (strip_indentation(POD), "lost its indentation"),
    "flat tolerations": ("tolerations:\n- key: a\noperator: Exists", "lost its indentation"),
    "flat resources": ("resources:\nlimits:\nnvidia.com/gpu: 1", "lost its indentation"),
    "only the key": ("affinity:", "copy the fields under it"),
    "Helm logic": (POD + "  {{- with .Values.tolerations }}\n", "helm template"),
    "Helm in a name": (POD.replace("web", "a-{{ .Release.Name }}"), "line 4: this looks like a"),
    "cut description": (DESCRIBE_POD_PATH.read_text().partition("Tolerations")[0], "cut off"),
    "flat description": (strip_indentation(DESCRIBE_POD_PATH.read_text()), "lost its indentation"),
    "event": ("Warning FailedScheduling 0/6 nodes are available: 6 Too many pods.", "podfit event"),
    "event object": ('{"kind": "Event", "metadata": {"name": "a"}}', "podfit event"),
    "nodes": ("a: disk=ssd", "give it with --from"),
    "deep JSON": (f'{{"kind": "Pod", "a": {"[" * 101}{"]" * 101}}}', "nested deeper"),
}


@pytest.mark.parametrize(("text", "cause"), REJECTED_INPUTS.values(), ids=REJECTED_INPUTS)
def test_invalid_pod_input_error_names_cause(cluster_flags, text, cause):
    result = run_cli("explain", "-f", "-", *cluster_flags, input=text)

    assert result.exit_code == 2
    assert cause in result.stderr


def test_described_pod_has_same_reasons_as_full_object():
    explanation = explain_single_pod("-f", DESCRIBE_POD_PATH, "--from", SHOP_CLUSTER_PATH)

    assert (explanation["verdict"], explanation["blocked"]) == (
        "pending",
        explain_single_pod("--from", SHOP_CLUSTER_PATH)["blocked"],
    )


def test_described_pod_is_may_fit_unless_input_is_complete(tmp_path):
    matching_node = make_node("a", labels={"example.com/pool": "shop", "kubernetes.io/os": "linux"})
    snapshot = {"items": [matching_node], "podfit": {"snapshot": 1, "whole": ["Node", "Pod"]}}

    for target_arguments in (["-f", DESCRIBE_POD_PATH], ["checkout", "--from", DESCRIBE_POD_PATH]):
        explanation = explain_single_pod(
            *target_arguments, "--from", "-", input=json.dumps(snapshot)
        )
        complete_explanation = explain_single_pod(
            *target_arguments, "--from", "-", "--complete", input=json.dumps(snapshot)
        )

        assert (explanation["verdict"], complete_explanation["verdict"]) == ("may-fit", "fits")
        assert GET_CLUSTER.render(None) in [entry["how"] for entry in explanation["unchecked"]]


def test_describe_output_keeps_scheduler_message_and_rejects_fix_flag():
    arguments = (
        "explain",
        "-f",
        DESCRIBE_POD_PATH,
        "--from",
        DATA_DIRECTORY / "nodes-show-labels.txt",
    )

    assert "0/6 nodes are available: 1 Insufficient memory" in normalize_whitespace(
        run_cli(*arguments).stdout
    )
    assert (
        run_cli(
            "explain", "-f", DESCRIBE_POD_PATH, "--from", SHOP_CLUSTER_PATH, "--fix", 1
        ).exit_code
        == 2
    )


def test_described_args_and_env_values_are_not_parsed_as_fields():
    node_shorthand = (
        "a: taints a=b:NoExecute,c=x:NoSchedule,d=x:NoSchedule; allocatable cpu=1,memory=1Gi"
    )

    result = run_cli(
        "explain",
        "-f",
        DETAILED_DESCRIBE_POD_PATH,
        "--from",
        "-",
        "-o",
        "json",
        input=node_shorthand,
    )

    [explanation] = json.loads(result.stdout)["pods"]
    assert [entry["message"] for entry in explanation["blocked"]][:3] == [
        "taint d=x:NoSchedule is not tolerated",
        "cpu: needs 2 (set for the whole pod)",
        "nvidia.com/gpu: needs 1",
    ]
    assert explanation["blocked"][3]["plugin"] == "PodTopologySpread"
    assert "hunter2" not in result.output


def test_lint_accepts_describe_output():
    assert run_json("lint", DESCRIBE_POD_PATH)["workloads"] == ["Pod/shop/checkout"]
