"""Plans with custom resources: their pods are simulated, or they are reported as unchecked."""

import pytest
import yaml

import podfit
from tests.support import (
    load_objects,
    make_container,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    normalize_whitespace,
    run_cli,
    run_json,
    write_objects,
)

SMALL_RESOURCES = {"requests": {"cpu": "100m", "memory": "100Mi"}}
STORAGE_CLASS = make_manifest(
    "StorageClass",
    "standard",
    api_version="storage.k8s.io/v1",
    provisioner="example.com/disk",
    volumeBindingMode="WaitForFirstConsumer",
)
STORAGE_CLASS["metadata"]["annotations"] = {"storageclass.kubernetes.io/is-default-class": "true"}


def make_template(cpu="100m", **spec):
    containers = [make_container(cpu=cpu)]
    return {"metadata": {"labels": {"app": "x"}}, "spec": {"containers": containers, **spec}}


def make_resource(group_kind, **spec):
    group, kind = group_kind.split("/")
    return make_manifest(kind, "x", "shop", api_version=f"{group}/v1", spec=spec)


def make_replicated(group_kind="argoproj.io/Rollout", cpu="100m", **spec):
    return make_resource(
        group_kind, selector={"matchLabels": {"app": "x"}}, template=make_template(cpu), **spec
    )


@pytest.fixture
def plan_arguments(tmp_path):
    def build_arguments(*objects, cluster=None):
        nodes = [make_node("a", memory="64Gi"), make_node("b", memory="64Gi"), STORAGE_CLASS]
        dump = write_objects(tmp_path / "cluster.json", *(cluster or nodes))
        return "-f", write_objects(tmp_path / "app.yaml", *objects), "--from", dump, "--complete"

    return build_arguments


TEMPLATE = make_template()
RAY_CLUSTER_SPEC = {
    "headGroupSpec": {"template": TEMPLATE},
    "workerGroupSpecs": [
        {"groupName": "gpu", "replicas": 2, "numOfHosts": 2, "template": TEMPLATE}
    ],
}
REPLICA_SPECS = {"Master": {"template": TEMPLATE}, "Worker": {"replicas": 3, "template": TEMPLATE}}
TRAINING_JOB_PREFIXES = {
    "PyTorchJob": "pytorch",
    "TFJob": "tf",
    "XGBoostJob": "xgb",
    "PaddleJob": "paddle",
    "JAXJob": "jax",
    "MXJob": "mx",
    "MPIJob": "mpi",
}
KNATIVE_TEMPLATE = TEMPLATE | {
    "metadata": {"annotations": {"autoscaling.knative.dev/min-scale": "3"}}
}
VICTORIA_METRICS = "operator.victoriametrics.com"
REPLICA_COUNT_CASES = [
    (make_replicated(replicas=3), [3]),
    (make_replicated(), [1]),
    (make_replicated("apps.kruise.io/CloneSet", replicas=3), [3]),
    (make_replicated("apps.kruise.io/StatefulSet", replicas=3), [3]),
    (make_replicated("apps.kruise.io/DaemonSet"), [2]),
    (make_resource("apps.openshift.io/DeploymentConfig", replicas=3, template=TEMPLATE), [3]),
    (
        make_resource(
            "elasticsearch.k8s.elastic.co/Elasticsearch",
            nodeSets=[
                {"name": "hot", "count": 3},
                {"name": "cold", "count": 2, "podTemplate": TEMPLATE},
            ],
        ),
        [3, 2],
    ),
    (make_resource("kibana.k8s.elastic.co/Kibana", count=2), [2]),
    (make_resource("apm.k8s.elastic.co/ApmServer", count=2), [2]),
    (make_resource("enterprisesearch.k8s.elastic.co/EnterpriseSearch", count=2), [2]),
    *(
        (make_resource(f"kubeflow.org/{kind}", **{f"{prefix}ReplicaSpecs": REPLICA_SPECS}), [1, 3])
        for kind, prefix in TRAINING_JOB_PREFIXES.items()
    ),
    (make_resource("ray.io/RayCluster", **RAY_CLUSTER_SPEC), [1, 4]),
    (make_resource("ray.io/RayJob", rayClusterSpec=RAY_CLUSTER_SPEC), [1, 4, 1]),
    (make_resource("ray.io/RayService", rayClusterConfig=RAY_CLUSTER_SPEC), [1, 4]),
    (
        make_resource(
            "batch.volcano.sh/Job", tasks=[{"name": "w", "replicas": 5, "template": TEMPLATE}]
        ),
        [5],
    ),
    (
        make_resource(
            "jobset.x-k8s.io/JobSet",
            replicatedJobs=[
                {
                    "name": "w",
                    "replicas": 2,
                    "template": {"spec": {"parallelism": 3, "template": TEMPLATE}},
                }
            ],
        ),
        [6],
    ),
    (
        make_resource(
            "leaderworkerset.x-k8s.io/LeaderWorkerSet",
            replicas=2,
            leaderWorkerTemplate={"size": 4, "workerTemplate": TEMPLATE},
        ),
        [2, 6],
    ),
    (make_resource("serving.knative.dev/Service", template=KNATIVE_TEMPLATE), [3]),
    (
        make_resource("keda.sh/ScaledJob", minReplicaCount=2, jobTargetRef={"template": TEMPLATE}),
        [2],
    ),
    (
        make_resource(
            "monitoring.coreos.com/Prometheus", replicas=2, shards=2, resources=SMALL_RESOURCES
        ),
        [4],
    ),
    (make_resource("monitoring.coreos.com/PrometheusAgent", replicas=2), [2]),
    (make_resource("monitoring.coreos.com/Alertmanager", replicas=3), [3]),
    (make_resource("monitoring.coreos.com/ThanosRuler"), [1]),
    (make_resource("postgresql.cnpg.io/Cluster", instances=3, storage={"size": "1Gi"}), [3]),
    (make_resource("acid.zalan.do/postgresql", numberOfInstances=2, volume={"size": "1Gi"}), [2]),
    (
        make_resource(
            "kafka.strimzi.io/Kafka",
            kafka={"replicas": 3, "storage": {"type": "persistent-claim", "size": "1Gi"}},
            zookeeper={"replicas": 1},
            entityOperator={"topicOperator": {}},
        ),
        [3, 1, 1],
    ),
    (make_resource("kafka.strimzi.io/KafkaNodePool", replicas=3), [3]),
    (make_resource("kafka.strimzi.io/KafkaConnect", replicas=2), [2]),
    (make_resource("rabbitmq.com/RabbitmqCluster", replicas=3), [3]),
    (make_resource("opentelemetry.io/OpenTelemetryCollector", replicas=3), [3]),
    (make_resource("opentelemetry.io/OpenTelemetryCollector", mode="daemonset"), [2]),
    (
        make_resource(
            "sparkoperator.k8s.io/SparkApplication", driver={}, executor={"instances": 3}
        ),
        [1, 3],
    ),
    (
        make_resource(
            "flink.apache.org/FlinkDeployment",
            flinkConfiguration={"taskmanager.numberOfTaskSlots": "2"},
            jobManager={"resource": {"cpu": 1, "memory": "2048m"}},
            taskManager={"resource": {"cpu": 1, "memory": "2048m"}},
            job={"parallelism": 5},
        ),
        [1, 3],
    ),
    (make_resource(f"{VICTORIA_METRICS}/VMSingle", resources=SMALL_RESOURCES), [1]),
    (make_resource(f"{VICTORIA_METRICS}/VMAgent", replicaCount=2, shardCount=2), [4]),
    (make_resource(f"{VICTORIA_METRICS}/VMAlert", replicaCount=2), [2]),
    (
        make_resource(f"{VICTORIA_METRICS}/VMCluster", vmstorage={"replicaCount": 2}, vminsert={}),
        [2, 1],
    ),
]


@pytest.mark.parametrize(
    ("custom", "expected"), REPLICA_COUNT_CASES, ids=[c["kind"] for c, _ in REPLICA_COUNT_CASES]
)
def test_supported_kind_has_expected_replica_counts(plan_arguments, custom, expected):
    plan = run_json("plan", *plan_arguments(custom))

    assert [(w["wanted"], w["placed"]) for w in plan["workloads"]] == [(n, n) for n in expected]
    assert all(w["name"].startswith(f"{custom['kind']}/shop/x") for w in plan["workloads"])
    assert not [missing for missing in plan["unchecked"] if missing["decisive"]]
    assert run_cli("lint", plan_arguments(custom)[1]).exit_code == 0
    assert run_cli("explain", *plan_arguments(custom)).exit_code == 0


@pytest.mark.parametrize(
    ("strategy", "outcome"),
    [
        ({"canary": {}}, "completes"),
        ({"canary": {"maxSurge": 1, "maxUnavailable": 0}}, "completes"),
        ({"canary": {"trafficRouting": {"nginx": {}}}}, "deadlocks"),
        ({"blueGreen": {"activeService": "x"}}, "deadlocks"),
    ],
)
def test_a_rollout_is_updated_by_its_own_strategy(plan_arguments, strategy, outcome):
    [result] = run_json(
        "plan", *plan_arguments(make_replicated(cpu="1", replicas=6, strategy=strategy))
    )["workloads"]

    assert result["rollout"] == outcome
    assert not any(
        "max" in fix["summary"] or "Recreate" in fix["summary"] for fix in result["fixes"]
    )


def test_rollout_revisions_use_rollout_hash_label(plan_arguments):
    term = {
        "topologyKey": "kubernetes.io/hostname",
        "labelSelector": {"matchLabels": {"app": "x"}},
        "matchLabelKeys": ["rollouts-pod-template-hash"],
    }
    rollout = make_replicated(replicas=2, strategy={"blueGreen": {"activeService": "x"}})
    rollout["spec"]["template"]["spec"]["affinity"] = {
        "podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}
    }

    assert run_json("plan", *plan_arguments(rollout))["workloads"][0]["rollout"] == "completes"


def test_lint_uses_replica_count_of_custom_resource(plan_arguments):
    spec = {"minAvailable": 1, "selector": {"matchLabels": {"app": "x"}}}
    budget = make_manifest("PodDisruptionBudget", "x", "shop", api_version="policy/v1", spec=spec)

    assert (
        run_json("lint", plan_arguments(make_replicated(replicas=3), budget)[1])["findings"] == []
    )


def test_an_operator_s_stateful_set_is_updated_with_its_sidecars(plan_arguments):
    stateful_set = make_workload("StatefulSet", "prometheus-x", "shop", replicas=1)
    stateful_set["metadata"]["uid"] = "s"
    stateful_set["spec"]["template"]["spec"]["containers"] = [
        make_container("prometheus", cpu="1"),
        make_container("config-reloader", cpu="1"),
    ]
    instance = make_running_pod("prometheus-x-0", "StatefulSet", "prometheus-x", {})
    instance["spec"]["containers"] = stateful_set["spec"]["template"]["spec"]["containers"]

    def get_exit_code(cpu):
        custom = make_resource(
            "monitoring.coreos.com/Prometheus", resources={"requests": {"cpu": cpu}}
        )
        return run_cli(
            "plan", *plan_arguments(custom, cluster=[make_node("a"), stateful_set, instance])
        ).exit_code

    assert (get_exit_code("3"), get_exit_code("3100m")) == (0, 1)


def test_a_fix_is_shown_in_the_resource_s_own_fields(plan_arguments):
    canary = {"canary": {"maxSurge": 1, "maxUnavailable": 0}}
    [result] = run_json(
        "plan", *plan_arguments(make_replicated(cpu="1", replicas=8, strategy=canary))
    )["workloads"]

    [fix] = [fix for fix in result["fixes"] if "maxSurge" in fix["summary"]]
    assert "+      maxSurge: 0" in fix["diff"]
    assert "app.yaml:" in fix["diff"][0]
    assert not any("Recreate" in fix["summary"] for fix in result["fixes"])


def test_kind_without_template_is_evaluated_from_its_fields(plan_arguments):
    nodes = [make_node("a", labels={"pool": "monitoring"})]
    typo = make_resource("monitoring.coreos.com/Prometheus", nodeSelector={"pool": "monitorng"})

    result = run_cli("plan", *plan_arguments(typo, cluster=nodes))

    assert result.exit_code == 1
    for expected_text in ("Prometheus shop/x: 0 of 1", "+ pool: monitoring", "may add containers"):
        assert expected_text in normalize_whitespace(result.stdout)


def test_the_operator_s_default_memory_counts(plan_arguments):
    search = make_resource(
        "elasticsearch.k8s.elastic.co/Elasticsearch", nodeSets=[{"name": "hot", "count": 3}]
    )

    [result] = run_json(
        "plan", *plan_arguments(search, cluster=[make_node("a", memory="5Gi"), STORAGE_CLASS])
    )["workloads"]

    assert (result["name"], result["placed"]) == ("Elasticsearch/shop/x (hot)", 2)


@pytest.mark.parametrize(("memory", "placed"), [("5913Mi", 1), ("5912Mi", 0)])
def test_spark_s_memory_counts_with_its_overhead(plan_arguments, memory, placed):
    # 1024 + 384 for the driver, and 4096 + 409 for the executor.
    spark = make_resource(
        "sparkoperator.k8s.io/SparkApplication", driver={}, executor={"memory": "4g"}
    )

    plan = run_json("plan", *plan_arguments(spark, cluster=[make_node("a", memory=memory)]))

    assert [w["placed"] for w in plan["workloads"]] == [1, placed]


def test_required_anti_affinity_limits_database_to_one_instance_per_node(plan_arguments):
    anti_affinity = {"podAntiAffinityType": "required"}
    [result] = run_json(
        "plan",
        *plan_arguments(
            make_resource("postgresql.cnpg.io/Cluster", instances=3, affinity=anti_affinity)
        ),
    )["workloads"]

    assert result["placed"] == 2


def make_running_pod(name, kind, owner, labels):
    running_pod = make_pod(
        name, "shop", cpu="1", labels={"app": "x", **labels}, uid=name, nodeName="a"
    )
    running_pod["metadata"]["ownerReferences"] = [{"kind": kind, "name": owner, "controller": True}]
    return running_pod


@pytest.mark.parametrize(
    ("custom", "owner"),
    [
        (
            make_replicated(cpu="1", replicas=3),
            ("ReplicaSet", "x-5d", {"rollouts-pod-template-hash": "5d"}),
        ),
        (make_replicated("apps.kruise.io/CloneSet", "1", replicas=3), ("CloneSet", "x", {})),
        (make_replicated("apps.kruise.io/StatefulSet", "1", replicas=3), ("StatefulSet", "x", {})),
    ],
)
def test_running_custom_resource_is_updated_not_duplicated(plan_arguments, custom, owner):
    cluster = [make_node("a"), *(make_running_pod(f"x-{i}", *owner) for i in range(3))]

    plan = run_json("plan", *plan_arguments(custom, cluster=cluster), "--drain", "a")

    [result] = plan["workloads"]
    assert (result["update"], result["placed"], result["rollout"]) == (True, 3, "completes")
    assert {move["owner"] for move in plan["outages"][0]["stuck"]} == {result["name"]}


def test_running_database_keeps_volume_node_affinity(plan_arguments):
    database = make_resource("postgresql.cnpg.io/Cluster", instances=1, storage={"size": "1Gi"})
    instance = make_running_pod("x-1", "Cluster", "x", {})
    instance["spec"]["volumes"] = [
        {"name": "pgdata", "persistentVolumeClaim": {"claimName": "x-1"}}
    ]
    claim = make_manifest(
        "PersistentVolumeClaim", "x-1", "shop", uid="c", spec={"volumeName": "disk"}
    )
    claim["metadata"]["annotations"] = {"pv.kubernetes.io/bind-completed": "yes"}
    only_a = {"matchExpressions": [{"key": "rack", "operator": "In", "values": ["a"]}]}
    affinity = {"required": {"nodeSelectorTerms": [only_a]}}
    disk = make_manifest("PersistentVolume", "disk", uid="d", spec={"nodeAffinity": affinity})
    cluster = [make_node("a", labels={"rack": "a"}), make_node("b"), STORAGE_CLASS, instance, disk]

    plan = run_json("plan", *plan_arguments(database, cluster=[*cluster, claim]), "--drain", "a")

    assert plan["workloads"][0]["rollout"] == "completes"
    assert [move["pod"] for move in plan["outages"][0]["stuck"]] == ["shop/x-1"]
    assert run_cli("plan", *plan_arguments(database, cluster=cluster)).exit_code == 3


def test_an_autoscaler_s_minimum_counts_for_a_rollout(plan_arguments):
    spec = {"scaleTargetRef": {"kind": "Rollout", "name": "x"}, "minReplicas": 5, "maxReplicas": 9}
    hpa = make_manifest(
        "HorizontalPodAutoscaler", "x", "shop", api_version="autoscaling/v2", spec=spec
    )

    assert run_json("plan", *plan_arguments(make_replicated(), hpa))["workloads"][0]["wanted"] == 5


def test_rollout_uses_template_of_workload_ref(plan_arguments):
    rollout = make_resource(
        "argoproj.io/Rollout", replicas=9, workloadRef={"kind": "Deployment", "name": "web"}
    )
    deployment = make_workload(namespace="shop", replicas=0)

    assert [
        w["wanted"] for w in run_json("plan", *plan_arguments(rollout, deployment))["workloads"]
    ] == [9, 0]
    result = run_cli("plan", *plan_arguments(rollout))
    assert result.exit_code == 3
    assert "Deployment shop/web" in normalize_whitespace(result.stdout)


UNSUPPORTED_RESOURCES = [
    make_resource("helm.toolkit.fluxcd.io/HelmRelease", chart={}),
    make_resource("argoproj.io/Application", source={}),
    make_resource("argoproj.io/Workflow", entrypoint="main"),
    make_resource("example.com/Runner", template=TEMPLATE),
    make_resource("example.com/Agent", template=TEMPLATE, nodeSelector={"a": "b"}),
    make_resource("example.com/Cache", image="cache:1", replicas=3),
    make_resource("example.com/Database", primary={"tolerations": [{"operator": "Exists"}]}),
    make_resource("example.com/Queue", resources=SMALL_RESOURCES),
    make_resource("example.com/RedisCluster", clusterSize=3),
    make_resource("example.com/Redis", kubernetesConfig={"image": "redis:7"}),
    make_resource("postgresql.cnpg.io/Cluster", instances=1, walStorage={"size": "1Gi"}),
]


@pytest.mark.parametrize("custom", UNSUPPORTED_RESOURCES, ids=lambda custom: custom["kind"])
def test_unsupported_kind_with_pods_makes_verdict_undecided(plan_arguments, custom):
    web = make_workload()
    web["metadata"]["labels"] = {"app": "web"}
    expected_message = f"{custom['kind']} shop/x is not judged"

    for result in (
        run_cli("plan", *plan_arguments(custom)),
        run_cli("plan", *plan_arguments(custom, web), "-l", "app=web"),
    ):
        assert result.exit_code == 3
        assert expected_message in normalize_whitespace(result.stdout)
    assert (
        expected_message
        in podfit.plan(custom, cluster=load_objects(make_node("a"))).unchecked[0].what
    )


def test_every_unsupported_resource_is_listed(plan_arguments):
    releases = [UNSUPPORTED_RESOURCES[0] | {"metadata": {"name": f"r{i}"}} for i in range(12)]

    assert len(run_json("plan", *plan_arguments(*releases))["unchecked"]) == 12


def test_unschedulable_pod_of_unknown_kind_fails_plan(plan_arguments):
    assert (
        run_cli(
            "plan",
            *plan_arguments(make_resource("example.com/Runner", template=make_template("9"))),
        ).exit_code
        == 1
    )


def test_explain_and_lint_report_skipped_resources(plan_arguments):
    arguments = plan_arguments(UNSUPPORTED_RESOURCES[0], make_workload())

    for result in run_cli("explain", *arguments), run_cli("lint", arguments[1]):
        assert "HelmRelease shop/x is not judged" in normalize_whitespace(result.stdout)


@pytest.mark.parametrize(
    "custom",
    [
        make_resource("networking.k8s.io/Ingress", rules=[{"host": "a"}]),
        make_resource("cert-manager.io/Certificate", secretName="a"),
        make_resource(
            "cert-manager.io/ClusterIssuer", podTemplate={"spec": {"nodeSelector": {"a": "b"}}}
        ),
        make_resource("monitoring.coreos.com/ServiceMonitor", selector={"matchLabels": {"a": "b"}}),
        make_resource("kyverno.io/ClusterPolicy", rules=[{"validate": {"pattern": TEMPLATE}}]),
        make_resource("opentelemetry.io/OpenTelemetryCollector", mode="sidecar"),
        make_resource("kafka.strimzi.io/KafkaTopic", replicas=3),
        make_resource(
            "apiextensions.k8s.io/CustomResourceDefinition", versions=[{"affinity": {"a": 1}}]
        ),
    ],
    ids=lambda custom: custom["kind"],
)
def test_kind_without_pods_does_not_affect_verdict(plan_arguments, custom):
    assert run_cli("plan", *plan_arguments(custom, make_workload())).exit_code == 0


@pytest.mark.parametrize(
    "custom",
    [
        make_resource("databases.spotahome.com/RedisFailover", redis={"replicas": 3}),
        make_resource("minio.min.io/Tenant", pools=[{"servers": 4}]),
        make_resource("etcd.database.coreos.com/EtcdCluster", size=3, version="3.5"),
    ],
    ids=lambda custom: custom["kind"],
)
def test_count_field_implies_that_kind_creates_pods(plan_arguments, custom):
    assert run_cli("plan", *plan_arguments(custom, make_workload())).exit_code == 3


@pytest.mark.parametrize(
    "misspelt",
    [
        make_workload(template=None, replicas=0, nodeSelector={"a": "b"}),
        make_pod(nodeSelecter={"a": "b"}),
        make_replicated(nodeSelector={"a": "b"}),
        make_resource("monitoring.coreos.com/Prometheus", nodeSelecter={"a": "b"}),
    ],
)
def test_unknown_field_fails_plan(plan_arguments, misspelt):
    result = run_cli("plan", *plan_arguments(misspelt))

    assert result.exit_code == 1
    assert "is not a field of" in normalize_whitespace(result.stdout)


def test_non_integer_replica_count_is_rejected(plan_arguments):
    text = yaml.safe_dump(make_replicated(replicas="many"))

    result = run_cli("plan", "-f", "-", *plan_arguments(make_workload())[2:], input=text)

    assert result.exit_code == 2
    assert "spec.replicas: must be a whole number" in normalize_whitespace(result.stderr)
