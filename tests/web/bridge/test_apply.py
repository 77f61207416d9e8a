"""Applying a fix to the inputs gives the verdict and the nodes that the fix reported."""

import json

import pytest

from podfit.web import site
from podfit.web.bridge import Bridge
from tests.support import DATA_DIRECTORY, ROOT, make_node, make_pod

# The conformance cases in which the real scheduler left a pod Pending.
CASES = [
    answers.parent
    for answers in sorted((ROOT / "conformance" / "cases").glob("*/answers.json"))
    if "nodes are available" in answers.read_text()
]
SCHEDULABLE_EXAMPLES = "Preference only ranks", "ORed terms", "GPU node, no GPU"
ZONED_POD = "metadata: {name: web}\nkind: Pod\napiVersion: v1\nspec:\n  nodeSelector: {zone: c}\n"
ZONED_POD += "  containers: [{name: app, image: example/app:1}]\n"


class BridgeClient:
    __test__ = False

    def __init__(self, cluster, pod="", *, complete=False, attached=None, asks="explain"):
        self.bridge = Bridge()
        files = [{"id": 1, "name": "dump"}] if attached else []
        self.bridge.attach(1, attached or b"")
        inputs = {"cluster": {"text": cluster, "files": files}, "pod": {"text": pod}}
        self.query = {"inputs": {**inputs, "complete": complete}, "asks": asks}

    def send_request(self, request_type, inputs=None, **fields):
        query = {**self.query, "inputs": inputs or self.query["inputs"]}
        request = {"type": request_type, "question": query, **fields}
        reply = json.loads(self.bridge.handle(json.dumps(request)))
        assert "refusal" not in reply, (reply, fields)
        return reply["value"]

    def get_pod_results(self, inputs=None):
        return json.loads(self.send_request("json", inputs))["pods"]

    def apply_fix(self, summary):
        fixes = self.get_pod_results()[0]["fixes"]
        fix_index = next(i for i, fix in enumerate(fixes) if fix["summary"].startswith(summary))
        return self.send_request("apply", pod=0, fix=fix_index)

    def assert_all_fixes_apply(self, hint_only_pods=()):
        pods = self.get_pod_results()
        pending = [result for result in pods if result["verdict"] == "pending"]
        assert pending
        assert [result["name"] for result in pending if not result["fixes"]] == list(hint_only_pods)
        assert all(result["fixes"] or result["hints"] for result in pending)
        for index, result in enumerate(pods):
            for fix_index, fix in enumerate(result["fixes"]):
                applied = self.send_request("apply", pod=index, fix=fix_index)
                after = self.get_pod_results(applied["inputs"])[applied["pod"]]
                assert after["verdict"] == fix["verdict"], fix["summary"]
                if fix["pool"]:
                    assert after["scale_up"]["pool"] == fix["pool"], fix["summary"]
                    continue
                target_nodes = [fit["node"] for fit in after["fits"]] or [
                    after["preemption"]["node"]
                ]
                assert sorted(target_nodes) == sorted(fix["nodes"]), fix["summary"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_all_fixes_apply_to_conformance_case(case):
    texts = ((case / name).read_text() for name in ("cluster.yaml", "pods.yaml"))
    # A new node would have the same defect, so this case has only a hint.
    hint_only_pods = ["default/as-written"] * (case.name == "gpu-plugin-never-starts")
    BridgeClient(*texts, complete=True).assert_all_fixes_apply(hint_only_pods)


@pytest.mark.parametrize(
    "example",
    [
        example
        for example in site.load_examples()
        if example["cluster"]
        and "asks" not in example
        and example["title"] not in SCHEDULABLE_EXAMPLES
    ],
    ids=lambda example: example["title"],
)
def test_all_fixes_apply_to_example(example):
    BridgeClient(example["cluster"], example["pod"]).assert_all_fixes_apply()


def test_all_fixes_apply_to_attached_dump():
    BridgeClient(
        "", attached=(DATA_DIRECTORY / "cluster.json").read_bytes()
    ).assert_all_fixes_apply()


@pytest.mark.parametrize("cluster", ["describe-nodes.txt", "nodes-show-labels.txt"])
@pytest.mark.parametrize("pod", ["describe-pod.txt", "pod.yaml"])
def test_all_fixes_apply_to_describe_and_table_output(cluster, pod):
    # A table has no allocatable and no taints, so only a label can make the pod unschedulable.
    nodes = (DATA_DIRECTORY / cluster).read_text().replace("/pool=shop,", "/pool=web,")
    BridgeClient(nodes, (DATA_DIRECTORY / pod).read_text()).assert_all_fixes_apply()


def test_object_copied_from_dump_is_marked_testing_only():
    dump = {
        "kind": "List",
        "items": [make_node("a", unschedulable=True), make_pod(cpu="5", uid="1")],
    }
    applied = BridgeClient("", attached=json.dumps(dump).encode()).apply_fix("Uncordon")
    assert "for testing only" in applied["note"]
    for box in ("cluster", "pod"):
        assert applied["inputs"][box]["text"].startswith("# For testing on this page only")


def test_apply_preserves_yaml_comments():
    text = (ROOT / "examples" / "shop.yaml").read_text()
    client = BridgeClient(text)
    assert client.apply_fix("Uncordon")["inputs"]["cluster"]["text"] == text.replace(
        "spec:\n  unschedulable: true", "spec: {}"
    )
    assert client.apply_fix("Lower")["inputs"]["cluster"]["text"] == text.replace("1500m", "1400m")


def test_apply_preserves_node_shorthand_format():
    applied = BridgeClient("a: zone=a  # the old one\nb: zone=b; cordoned\n", ZONED_POD).apply_fix(
        "Label"
    )
    assert applied["inputs"]["cluster"]["text"] == "a: zone=c # the old one\nb: zone=b; cordoned\n"


def test_apply_preserves_code_fence():
    paste = "Here is mine:\n```yaml\nnodeSelector:\n  disk: sdd\n```\n"
    fixed = BridgeClient("a: disk=ssd\n", paste).send_request("apply", pod=0, fix=0)["inputs"][
        "pod"
    ]["text"]
    assert fixed == paste.replace("sdd", "ssd")


def test_apply_rewrites_node_table_with_same_coverage():
    client = BridgeClient((DATA_DIRECTORY / "nodes-show-labels.txt").read_text(), ZONED_POD)
    applied = client.apply_fix("Label")
    after = client.get_pod_results(applied["inputs"])[0]
    assert "written out anew" in applied["note"]
    assert after["verdict"] == "may-fit"
    assert (
        after["unchecked"]
        == client.get_pod_results(client.apply_fix("Drop")["inputs"])[0]["unchecked"]
    )


def test_all_fixes_apply_to_plan():
    example = next(example for example in site.load_examples() if example.get("asks") == "plan")
    client = BridgeClient(example["cluster"], example["pod"], asks="plan")
    fixes = client.send_request("test")["workloads"][0]["fixes"]
    assert fixes
    for fix_index in range(len(fixes)):
        inputs = client.send_request("apply", pod=0, fix=fix_index)["inputs"]
        assert client.send_request("test", inputs)["headline"] == "The plan holds."


ONE_NODE = json.dumps(make_node("a", cpu="4", labels={"pool": "general"}))
ROLLOUT = """\
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: web}
spec:
  replicas: 6
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: web
          resources: {requests: {cpu: 1}}
"""
PROMETHEUS = """\
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: {name: main}
spec:
  nodeSelector: {pool: genral}
  resources: {requests: {cpu: 5}}
"""


@pytest.mark.parametrize("resource", [ROLLOUT, PROMETHEUS], ids=["Rollout", "Prometheus"])
def test_all_fixes_apply_to_custom_resource(resource):
    client = BridgeClient(ONE_NODE, resource, asks="plan")
    fixes = client.send_request("test")["workloads"][0]["fixes"]
    assert fixes
    for fix_index in range(len(fixes)):
        inputs = client.send_request("apply", pod=0, fix=fix_index)["inputs"]
        workload = client.send_request("test", inputs)["workloads"][0]
        assert not workload["has_details"]
        assert workload["tone"] != "bad"


def test_view_lists_skipped_resources():
    release = "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: db}\n"
    release += "spec: {chart: {}}\n"

    assert BridgeClient(ONE_NODE, release, asks="plan").send_request("test")["tone"] == "unsure"
    for cluster in ONE_NODE, "":
        view = BridgeClient(cluster, f"{release}---\n{ROLLOUT}").send_request("test")
        assert "HelmRelease default/db is not judged" in json.dumps(view)


@pytest.mark.parametrize("story", ["cordoned-broker", "own-old-replica", "preferred-is-a-fix"])
def test_can_apply_is_set_only_if_fix_makes_pod_schedulable(story):
    client = BridgeClient(
        "", attached=(DATA_DIRECTORY / "on-call" / f"{story}.json.gz").read_bytes()
    )
    cards = client.send_request("test")["fixes"]
    needs_rollout = [card["summary"].split()[0] for card in cards if not card["can_apply"]]
    expected = {
        "own-old-replica": ["Causes"],
        "preferred-is-a-fix": ["Make", "Runs"],
    }
    assert needs_rollout == expected.get(story, [])
    applied = [
        client.send_request("apply", pod=0, fix=i)
        for i, card in enumerate(cards)
        if card["can_apply"]
    ]
    assert {
        bool(client.get_pod_results(result["inputs"])[result["pod"]]["fits"]) for result in applied
    } == {True}
