"""`podfit try`."""

import pytest
import yaml

import podfit
from podfit.kube.store.missing_inputs import GET_CLUSTER
from tests.support import (
    DATA_DIRECTORY,
    ROOT,
    SHOP_CLUSTER_PATH,
    load_objects,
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
ANTI_AFFINITY_PATH = "/spec/affinity/podAntiAffinity"
TERM = {"labelSelector": {"matchLabels": {"app": "web"}}, "topologyKey": "kubernetes.io/hostname"}
CRITICAL_PRIORITY_CLASS = "system-cluster-critical"
ANTI_AFFINITY_OPTIONS = [
    {
        "name": "tolerate",
        "changes": [
            {
                "patch": {
                    "spec": {
                        "tolerations": [
                            {"key": "node-role.kubernetes.io/control-plane", "operator": "Exists"}
                        ]
                    }
                }
            }
        ],
    },
    {"name": "more replicas", "replicas": 3},
    {"name": "delete one", "changes": [{"delete": {"kind": "Pod", "name": "web-2"}}]},
    {
        "name": "preferred",
        "changes": [
            {
                "patch": [
                    {
                        "op": "replace",
                        "path": ANTI_AFFINITY_PATH,
                        "value": {
                            "preferredDuringSchedulingIgnoredDuringExecution": [
                                {"weight": 100, "podAffinityTerm": TERM}
                            ]
                        },
                    }
                ]
            }
        ],
    },
]


def write_options(tmp_path, options):
    path = tmp_path / "options.yaml"
    path.write_text(yaml.safe_dump({"options": options}))
    return path


def build_arguments(case, options):
    directory = CASES / case
    return (
        "try",
        "as-written",
        "-f",
        directory / "pods.yaml",
        "--from",
        directory / "cluster.yaml",
        "--complete",
        "--options",
        options,
    )


def try_option(target, cluster, *changes, **option):
    options = {"options": [{"name": "idea", "changes": list(changes), **option}]}
    return podfit.try_options(target, cluster, options).options[0]


def test_anti_affinity_options_have_expected_outcomes(tmp_path):
    result = run_json(
        *build_arguments("anti-affinity-trap", write_options(tmp_path, ANTI_AFFINITY_OPTIONS))
    )
    assert [o["outcome"] for o in result["options"]] == ["no-effect", "worse", "works", "works"]
    assert [o["risk"] for o in result["options"][2:]] == ["disruptive", "weakens"]
    assert result["options"][3]["nodes"] == ["worker-1", "worker-2"]
    assert (result["schema"], result["best"]) == (1, "preferred")


def test_symmetric_anti_affinity_reports_blocking_pod(tmp_path):
    result = run_json(
        *build_arguments("anti-affinity-symmetric", write_options(tmp_path, ANTI_AFFINITY_OPTIONS))
    )
    assert result["options"][3]["outcome"] == "no-effect"
    assert "default/web-2" in result["options"][3]["why"]
    assert result["best"] == "delete one"


def test_version_1_options_file_checks_gpu_goal(tmp_path):
    target = write_objects(tmp_path / "pod.yaml", make_pod())
    options = ROOT / "tests" / "formats" / "options-1.yaml"
    result = run_json(
        "try", "-f", target, "--from", CASES / "gpu" / "cluster.yaml", "--options", options
    )
    affinity, limit, toleration, both, twice, request = result["options"]
    assert [o["outcome"] for o in (affinity, limit, toleration)] == ["misses-goal"] * 3
    assert "nvidia.com/gpu" in affinity["why"]
    assert "other-gpu" in limit["nodes"]
    assert "accelerator=nvidia-tesla" in limit["why"]
    assert "cpu-1" in toleration["why"]
    assert (both["outcome"], both["nodes"], result["best"]) == ("works", ["tesla-1"], both["name"])
    assert (twice["outcome"], request["outcome"]) == ("worse", "invalid")


def test_text_report_starts_with_best_option(tmp_path):
    result = run_cli(
        *build_arguments("anti-affinity-trap", write_options(tmp_path, ANTI_AFFINITY_OPTIONS))
    )
    assert result.stdout.startswith("Best for default/as-written: preferred\n")
    assert "3 of 3 copies stay Pending" in normalize_whitespace(result.stdout)
    assert result.exit_code == 0


def test_it_exits_1_when_nothing_works(tmp_path):
    assert (
        run_cli(
            *build_arguments(
                "anti-affinity-trap", write_options(tmp_path, ANTI_AFFINITY_OPTIONS[:2])
            )
        ).exit_code
        == 1
    )


@pytest.mark.parametrize(
    ("cpu", "outcome"), [("1370m", "works"), ("1371m", "no-effect"), ("-1", "invalid")]
)
def test_a_pod_from_a_cluster_is_admitted_again(tmp_path, cpu, outcome):
    patch = [
        {"op": "replace", "path": "/spec/initContainers/0/resources/requests/cpu", "value": cpu}
    ]
    options = write_options(tmp_path, [{"name": "less", "changes": [{"patch": patch}]}])
    result = run_json(
        "try", "checkout", "-n", "shop", "--from", SHOP_CLUSTER_PATH, "--options", options
    )
    assert result["options"][0]["outcome"] == outcome


def test_uncordon_removes_unschedulable_taint():
    cluster = load_objects(
        make_node("a", unschedulable=True, taints=["node.kubernetes.io/unschedulable:NoSchedule"])
    )
    option = try_option(
        make_pod(),
        cluster,
        {"target": {"kind": "Node", "name": "a"}, "patch": {"spec": {"unschedulable": None}}},
    )
    assert (option.outcome, option.risk) == ("works", "cluster")


@pytest.mark.parametrize("prefix", ["", "/spec/template"])
def test_a_workload_takes_a_patch_for_itself_or_for_its_pod(prefix):
    patch = [{"op": "remove", "path": f"{prefix}/spec/nodeSelector"}]
    target = make_workload(template=make_pod(cpu="2", nodeSelector={"disk": "ssd"}))
    option = try_option(
        target, load_objects(make_node("a"), make_node("b")), {"patch": patch}, replicas=4
    )
    assert (option.outcome, option.nodes) == ("works", ["a", "b"])


@pytest.mark.parametrize("path", ["spec/nodeSelector", "/spec/~", 3])
def test_a_workloads_patch_whose_path_is_no_json_pointer_is_invalid(path):
    target = make_workload(template=make_pod(nodeSelector={"disk": "ssd"}))
    option = try_option(
        target, load_objects(make_node("a")), {"patch": [{"op": "remove", "path": path}]}
    )
    assert option.outcome == "invalid"


def test_a_created_claim_is_bound_as_its_class_would():
    eager = make_manifest("StorageClass", "eager", provisioner="disk.example.com")
    spec = {
        "storageClassName": "eager",
        "accessModes": ["ReadWriteOnce"],
        "resources": {"requests": {"storage": "1Gi"}},
    }
    target = make_pod(volumes=[{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}])
    option = try_option(
        target,
        load_objects(make_node("a"), eager),
        {"create": make_manifest("PersistentVolumeClaim", "data", spec=spec)},
    )
    assert option.outcome == "works"


def test_option_lists_unchecked_input_on_partial_data():
    option = try_option(
        make_pod(cpu="5"),
        load_objects(make_node("a"), complete=False),
        {"create": make_node("b", cpu="8")},
    )
    assert "may land" in option.why
    assert option.unchecked[0].how == GET_CLUSTER.render(None)


@pytest.mark.parametrize(
    "change",
    [
        {"patch": [{"op": "remove", "path": "/spec/absent"}]},
        {"patch": [{"op": "test", "path": "/spec/containers/0/env/0/value", "value": "x"}]},
        {"patch": [{"op": "fly"}]},
        {"patch": [{"op": "replace", "path": "", "value": 3}]},
        {"patch": {"spec": {"containers": 3}}},
        {"delete": {"kind": "Pod", "name": "absent"}},
    ],
)
def test_a_change_that_does_not_apply_is_invalid_and_quotes_no_env_value(change):
    target = make_pod()
    target["spec"]["containers"][0]["env"] = [{"name": "TOKEN", "value": "hunter2"}]
    option = try_option(target, load_objects(make_node("a")), change)
    assert option.outcome == "invalid"
    assert "hunter2" not in option.why


def test_a_bad_options_file_is_refused_with_its_line(tmp_path):
    path = tmp_path / "options.yaml"
    path.write_text("options:\n  - name: a\n  - name: b\n    replicas: many\n")
    result = run_cli(*build_arguments("anti-affinity-trap", path))
    assert result.exit_code == 2
    assert "options.yaml, line 4" in result.stderr


MASTER, CONTROL_PLANE = (f"node-role.kubernetes.io/{role}" for role in ("master", "control-plane"))


@pytest.mark.parametrize(
    ("before", "after", "risk"),
    [
        ([{"key": MASTER}], [{"key": CONTROL_PLANE}], "safe"),
        ([{"key": "a", "effect": "NoSchedule"}], [{"key": "a"}], "safe"),
        ([{"operator": "Exists"}], [{"key": "a", "operator": "Exists"}], "safe"),
        ([{"key": "a"}], [{"operator": "Exists"}], "weakens"),
        ([{"key": "a", "value": "red"}], [{"key": "a", "value": "green"}], "weakens"),
        ([{"key": "a"}], [{"key": "a"}, {"key": "b"}], "weakens"),
        ([{"key": "a"}], [], "weakens"),
    ],
)
def test_a_toleration_that_is_corrected_or_narrowed_is_safe(before, after, risk):
    change = {"patch": {"spec": {"tolerations": after}}}
    assert (
        try_option(make_pod(tolerations=before), load_objects(make_node("a")), change).risk == risk
    )


def test_deleting_what_runs_no_pod_is_not_disruptive():
    cluster = load_objects(
        make_node("a"), make_manifest("LimitRange", "small", spec={"limits": []})
    )
    assert (
        try_option(make_pod(), cluster, {"delete": {"kind": "LimitRange", "name": "small"}}).risk
        == "cluster"
    )


def test_a_goal_that_is_no_selector_is_refused_with_the_file(tmp_path):
    path = tmp_path / "options.yaml"
    path.write_text("goal: {nodes: '%'}\noptions: [{name: a}]\n")
    result = run_cli(*build_arguments("anti-affinity-trap", path))
    assert result.exit_code == 2
    assert 'options.yaml: "%" is not a label selector' in result.stderr


def test_a_goal_can_keep_a_pod_running_and_a_typo_in_its_name_is_refused():
    cluster = load_objects(make_node("a", cpu="1"), make_pod("job", cpu="1", nodeName="a"))
    options = [
        {
            "name": "preempt",
            "changes": [{"patch": {"spec": {"priorityClassName": CRITICAL_PRIORITY_CLASS}}}],
        },
        {"name": "delete", "changes": [{"delete": {"kind": "Pod", "name": "job"}}]},
        {"name": "add", "changes": [{"create": make_node("b")}]},
    ]
    result = podfit.try_options(make_pod(), cluster, {"goal": {"keeps": "job"}, "options": options})
    assert [option.outcome for option in result.options] == ["misses-goal", "misses-goal", "works"]
    with pytest.raises(podfit.InputError, match='keeps pod "jbo"'):
        podfit.try_options(make_pod(), cluster, {"goal": {"keeps": "jbo"}, "options": options})


def test_new_strategy_schedules_pending_pod_of_stuck_rollout(tmp_path):
    patch = {"spec": {"strategy": {"rollingUpdate": {"maxSurge": 0, "maxUnavailable": 1}}}}
    change = {"target": {"kind": "Deployment", "name": "cart"}, "patch": patch}
    options = write_objects(
        tmp_path / "o.yaml", {"options": [{"name": "no surge", "changes": [change]}]}
    )
    dump = DATA_DIRECTORY / "on-call" / "own-old-replica.json.gz"

    (option,) = run_json("try", "--options", options, "-n", "shop", "--from", dump)["options"]

    assert (option["outcome"], option["nodes"]) == ("works", ["n-1"])


def test_template_edit_works_when_rollout_removes_blocking_pods(tmp_path):
    """With the real controllers, this fix results in 9 of 9 running replicas."""
    source_arguments = "--from", DATA_DIRECTORY / "on-call" / "preferred-is-a-fix.json.gz"
    waiting = run_json("explain", *source_arguments)["pods"][0]
    (fix,) = (fix for fix in waiting["fixes"] if "preferred" in fix["summary"])
    options = write_objects(
        tmp_path / "o.yaml", {"options": [{"name": "it", "changes": fix["changes"]}]}
    )

    (option,) = run_json("try", "--options", options, *source_arguments)["options"]

    assert option["outcome"] == "works"
    assert option["why"].endswith("first, and completes.")
