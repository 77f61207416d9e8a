"""Loading, redaction and validation of KubeSchedulerConfiguration."""

import copy
import json
from random import Random
from textwrap import indent

import pytest
import yaml

import podfit
from conformance.oracle import startup
from tests.support import (
    load_objects,
    make_manifest,
    make_node,
    make_pod,
    normalize_whitespace,
    run_cli,
    run_json,
    write_objects,
)

RECORDED_CASES = json.loads(startup.RECORDING_PATH.read_text())
SSD_ONLY_CONFIG = """\
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
clientConnection:
  kubeconfig: /etc/private/scheduler.conf
profiles:
- schedulerName: default-scheduler
  pluginConfig:
  - name: NodeAffinity
    args:
      addedAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms:
          - matchExpressions:
            - {key: disk, operator: In, values: [ssd]}
  - name: Trimaran
    args: {metricProvider: {token: private}, resources: 1}
extenders:
- urlPrefix: https://user:private@example.com
  filterVerb: filter
  tlsConfig: {keyData: private, keyFile: /etc/private/key}
  managedResources: [{name: example.com/card}]
"""
CONFIG_MAP_YAML = f"""\
apiVersion: v1
kind: ConfigMap
metadata: {{name: scheduler, namespace: kube-system, labels: {{team: private}}}}
data:
  password: private
  config.yaml: |
{indent(SSD_ONLY_CONFIG, "    ")}"""
AKS_CONFIG_YAML = f"""\
apiVersion: aks.azure.com/v1alpha1
kind: SchedulerConfiguration
metadata: {{name: upstream}}
spec:
  rawConfig: |
{indent(SSD_ONLY_CONFIG, "    ")}"""
CONFIG_FORMATS = {
    "alone": SSD_ONLY_CONFIG.encode(),
    "UTF-16 with CRLF": SSD_ONLY_CONFIG.replace("\n", "\r\n").encode("utf-16"),
    "JSON": json.dumps(yaml.safe_load(SSD_ONLY_CONFIG)).encode(),
    "ConfigMap": CONFIG_MAP_YAML.encode(),
    "listed ConfigMap": json.dumps(
        {"kind": "List", "items": [yaml.safe_load(CONFIG_MAP_YAML)]}
    ).encode(),
    "AKS": AKS_CONFIG_YAML.encode(),
}


@pytest.fixture
def cluster_path(tmp_path):
    return write_objects(
        tmp_path / "cluster.json", make_node("fast", labels={"disk": "ssd"}), make_node("slow")
    )


def write_config(tmp_path, text):
    path = tmp_path / "scheduler.yaml"
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def list_feasible_nodes(tmp_path, *flags):
    (explanation,) = run_json(
        "explain", "-f", write_objects(tmp_path / "pod.yaml", make_pod()), *flags
    )["pods"]
    return [fit["node"] for fit in explanation["fits"]]


@pytest.mark.parametrize("flag", ["--from", "--scheduler-config"])
@pytest.mark.parametrize("config_format", CONFIG_FORMATS)
def test_config_is_applied_and_snapshot_omits_private_fields(
    tmp_path, cluster_path, config_format, flag
):
    flags = "--from", cluster_path, flag, write_config(tmp_path, CONFIG_FORMATS[config_format])

    snapshot = tmp_path / "snapshot.json"
    snapshot.write_text(run_cli("snapshot", *flags).stdout)

    assert (
        list_feasible_nodes(tmp_path, *flags)
        == list_feasible_nodes(tmp_path, "--from", snapshot)
        == ["fast"]
    )
    assert "private" not in snapshot.read_text()


def test_load_accepts_scheduler_config(tmp_path, cluster_path):
    loaded = podfit.load(cluster_path, scheduler_config=write_config(tmp_path, SSD_ONLY_CONFIG))

    assert [fit.node for fit in podfit.explain(make_pod(), loaded).fits] == ["fast"]


def test_scheduler_config_flag_overrides_config_in_cluster(tmp_path, cluster_path):
    default_config_path = write_objects(tmp_path / "stock.yaml", startup.HEADER)
    flags = (
        "--from",
        cluster_path,
        "--from",
        write_config(tmp_path, SSD_ONLY_CONFIG),
        "--scheduler-config",
        default_config_path,
    )

    assert list_feasible_nodes(tmp_path, *flags) == ["fast", "slow"]


def test_file_without_config_is_rejected(cluster_path):
    with pytest.raises(
        podfit.InputError, match=r"cluster\.json: has no KubeSchedulerConfiguration"
    ):
        podfit.load(cluster_path, scheduler_config=cluster_path)


@pytest.mark.parametrize(
    ("text", "line"), [(SSD_ONLY_CONFIG, 14), (CONFIG_MAP_YAML, 20), (AKS_CONFIG_YAML, 19)]
)
def test_config_error_names_field_and_line(tmp_path, cluster_path, text, line):
    config_path = write_config(tmp_path, text.replace("operator: In", "operator: Is"))

    result = run_cli("drift", "--from", cluster_path, "--scheduler-config", config_path)

    assert result.exit_code == 2
    assert f"scheduler.yaml, line {line}:" in normalize_whitespace(result.stderr)
    assert 'matchExpressions[0].operator: "Is" is not supported' in normalize_whitespace(
        result.stderr
    )


@pytest.mark.parametrize(
    "entry", RECORDED_CASES, ids=lambda entry: json.dumps(entry["configuration"])
)
def test_config_validation_matches_kube_scheduler(entry):
    configuration = startup.HEADER | entry["configuration"]

    if entry["refusal"]:
        with pytest.raises(podfit.InputError, match="KubeSchedulerConfiguration: "):
            load_objects(make_node("a"), configuration)
    else:
        assert (
            podfit.explain(make_pod(), load_objects(make_node("a"), configuration)).total_nodes == 1
        )


def test_second_config_is_also_validated():
    with pytest.raises(podfit.InputError, match="Did you mean profiles"):
        load_objects(startup.HEADER, startup.HEADER | {"profile": []})


@pytest.mark.parametrize(
    "text",
    [
        "echo KubeSchedulerConfiguration: {",
        SSD_ONLY_CONFIG.replace("k8s.io/v1", "k8s.io/v1beta2"),
        SSD_ONLY_CONFIG.replace("default-scheduler", "second"),
    ],
    ids=["a script", "an old scheduler", "a second scheduler"],
)
def test_unrelated_config_maps_do_not_affect_default_scheduler(text):
    cluster = load_objects(make_node("a"), make_manifest("ConfigMap", "other", data={"file": text}))

    assert podfit.explain(make_pod(), cluster).verdict == "fits"


def test_mutated_config_raises_only_input_error():
    rng, values = Random(1), [None, 1, "x", [], [None], [1], {}, {"x": None}, True, 1.5, [[]]]
    rejected_count = 0
    for entry in RECORDED_CASES * 4:
        configuration = copy.deepcopy(startup.HEADER | entry["configuration"])
        parent, key = rng.choice(
            list(iter_fields(configuration))[2:] or [(configuration, "profiles")]
        )
        parent[key] = rng.choice(values)
        try:
            podfit.explain(
                make_pod(), load_objects(make_node("a"), make_node("b"), configuration), fixes=False
            )
        except podfit.InputError:
            rejected_count += 1

    assert 0 < rejected_count < 4 * len(RECORDED_CASES)


def iter_fields(value):
    """Yield `(parent, key)` for each nested item of `value`."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from iter_fields(value[key])


@pytest.mark.parametrize(
    ("plugin", "version", "verdict"),
    [
        ("EBSLimits", "1.31.4", "fits"),
        ("EBSLimits", "1.32.3", "may-fit"),
        ("CinderLimits", "1.30.3", "fits"),
        ("CinderLimits", "1.31.4", "may-fit"),
        ("NodeDeclaredFeatures", "1.34.3", "may-fit"),
        ("NodeDeclaredFeatures", "1.36", "fits"),
    ],
)
def test_plugin_missing_from_version_is_reported_as_unchecked(tmp_path, plugin, version, verdict):
    """kube-scheduler fails to start with a plugin that its version does not have."""
    profile = {"plugins": {"multiPoint": {"enabled": [{"name": plugin}]}}}
    cluster = write_objects(
        tmp_path / "cluster.json", make_node("a"), startup.HEADER | {"profiles": [profile]}
    )
    flags = "--from", cluster, "--complete", "--kubernetes-version", version

    (result,) = run_json("explain", "-f", write_objects(tmp_path / "pod.yaml", make_pod()), *flags)[
        "pods"
    ]

    assert result["verdict"] == verdict
    assert verdict == "fits" or f"enables {plugin}" in result["unchecked"][0]["what"]
