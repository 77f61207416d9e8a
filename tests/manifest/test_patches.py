"""Strategic merge patches, compared with `kubectl patch --local`."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from podfit.errors import InputError
from podfit.manifest.patches import apply_strategic_merge_patch

KUBECTL = Path(os.environ.get("KUBE_BIN", "/nonexistent"), "kubectl")
SPREAD = {"topologyKey": "zone", "maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule"}
POD = {
    "apiVersion": "v1",
    "kind": "Pod",
    "metadata": {"name": "web"},
    "spec": {
        "containers": [
            {"name": "a", "image": "a:1", "resources": {"requests": {"cpu": "5"}}},
            {"name": "b", "image": "b:1", "ports": [{"containerPort": 80, "hostPort": 80}]},
        ],
        "nodeSelector": {"disk": "ssd", "pool": "web"},
        "tolerations": [{"key": "a", "operator": "Exists"}],
        "topologySpreadConstraints": [SPREAD],
        "volumes": [{"name": "data", "emptyDir": {}}],
    },
}
SPEC_PATCHES = [
    {"containers": [{"name": "b", "image": "b:2"}]},
    {"containers": [{"name": "c", "image": "c:1"}]},
    {"containers": [{"name": "b", "image": "b:2"}, {"name": "c"}, {"name": "a"}]},
    {"containers": [{"name": "a", "$patch": "delete"}]},
    {"containers": [{"name": "c"}, {"$patch": "replace"}]},
    {"containers": [{"name": "a", "resources": {"requests": None}}]},
    {"containers": [{"name": "b", "ports": [{"containerPort": 80, "hostPort": None}]}]},
    {"containers": []},
    {"initContainers": [{"name": "init"}]},
    {"nodeSelector": {"disk": None, "zone": "a"}},
    {"nodeSelector": {"$patch": "replace", "zone": "a"}},
    {"nodeSelector": {"$patch": "delete"}},
    {"tolerations": [{"key": "b", "operator": "Exists"}]},
    {"topologySpreadConstraints": [{"topologyKey": "zone", "maxSkew": 2}]},
    {"volumes": [{"name": "data", "$retainKeys": ["name", "hostPath"], "hostPath": {"path": "/"}}]},
]


@pytest.mark.skipif(not KUBECTL.exists(), reason="KUBE_BIN has no kubectl")
@pytest.mark.parametrize("spec_patch", SPEC_PATCHES, ids=json.dumps)
def test_strategic_merge_matches_kubectl(spec_patch, tmp_path):
    patch, kubeconfig = {"spec": spec_patch}, tmp_path / "kubeconfig"
    kubeconfig.touch()
    expected = subprocess.check_output(
        [KUBECTL, "patch", "--local", "-f", "-", "-o", "json", "-p", json.dumps(patch)],
        input=json.dumps(POD).encode(),
        env={"KUBECONFIG": str(kubeconfig)},
    )
    assert apply_strategic_merge_patch(POD, patch) == json.loads(expected)


@pytest.mark.parametrize(
    "spec_patch", [{"containers": [{"image": "a:2"}]}, {"nodeSelector": {"$patch": "unknown"}}]
)
def test_missing_merge_key_or_unknown_directive_is_an_error(spec_patch):
    with pytest.raises(InputError, match="does not apply"):
        apply_strategic_merge_patch(POD, {"spec": spec_patch})
