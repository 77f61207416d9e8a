"""A finding has the line number of the incorrect field, not of its list entry."""

import pytest

from podfit.messages import lint as messages
from tests.support import make_node, run_json, write_objects

POD = """\
apiVersion: v1
kind: Pod
metadata: {name: web, labels: {app: web}}
spec:
  containers: [{name: app, image: example/app:1}]
  tolerations:
  - operator: Equal
    key: dedicated
    value: web
    effect: NoSchedule
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions:
          - operator: In
            key: kubernetes.io/arch
            values:
            - amd64
            - arm64
      preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 1
        preference:
          matchExpressions:
          - operator: In
            key: disk
            values: [ssd]
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - labelSelector: {matchLabels: {app: web}}
        topologyKey: kubernetes.io/hostname
"""


@pytest.mark.parametrize(
    ("correct_text", "incorrect_text", "rule"),
    [
        ("arm64", "aarch64", "misspelt-label"),
        ("kubernetes.io/arch", "beta.kubernetes.io/arch", "deprecated-label"),
        ("kubernetes.io/arch", "cpu-family", "no-matching-node"),
        ("[ssd]", "[sdd]", "preference-matches-none"),
        ("key: disk", "key: disc", "preference-matches-none"),
        ("value: web", "value: wep", "toleration-matches-no-taint"),
        ("NoSchedule", "NoExecute", "toleration-matches-no-taint"),
        ("dedicated", "dedicatd", "toleration-matches-no-taint"),
    ],
)
def test_finding_has_line_of_incorrect_field(tmp_path, correct_text, incorrect_text, rule):
    labels = {"kubernetes.io/arch": "amd64", "disk": "ssd"}
    nodes = (
        make_node("a", labels=labels),
        make_node("b", labels=labels, taints=["dedicated=web:NoSchedule"]),
    )
    text = POD.replace(correct_text, incorrect_text)

    document = run_json(
        "lint", "-", "--from", write_objects(tmp_path / "nodes.json", *nodes), input=text
    )

    [line] = [finding["line"] for finding in document["findings"] if finding["rule"] == rule]
    assert incorrect_text in text.splitlines()[line - 1]


@pytest.mark.parametrize("key", ["kubernetes.io/os", "kubernetes.io/arch"])
def test_anti_affinity_on_cluster_wide_key_is_warning(tmp_path, key):
    labels = {key: "amd64", "eks.amazonaws.com/nodegroup": "web"}
    nodes_path = write_objects(
        tmp_path / "nodes.json", make_node("a", labels=labels), make_node("b", labels=labels)
    )

    for cluster_args in ((), ("--from", nodes_path)):
        document = run_json(
            "lint", "-", *cluster_args, input=POD.replace("kubernetes.io/hostname", key)
        )

        [warning] = [
            finding for finding in document["findings"] if finding["rule"] == "single-domain"
        ]
        assert (warning["severity"], warning["line"]) == ("warning", POD.count("\n"))
        assert messages.ONE_POD_ON_ALL_NODES in warning["message"]
