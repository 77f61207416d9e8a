"""The custom kinds that podfit knows. Each row follows its project's API types."""

from dataclasses import replace

from podfit.inputs.custom_kinds import jvm
from podfit.inputs.custom_kinds.schema import (
    CLAIM,
    CLAIMS,
    LABELS,
    POD,
    ROLLING_UPDATE,
    SIZE,
    STORAGE_CLASS,
    ComponentSpec,
    KindSpec,
    build_guaranteed_resources,
    map_pod_fields,
    map_spec_fields,
)
from podfit.kube.model.workload import DaemonSet, Deployment, Job, ReplicaSet, StatefulSet

_SCHEDULING_FIELDS = "nodeSelector affinity tolerations topologySpreadConstraints priorityClassName"
_PARALLEL = {"spec.podManagementPolicy": "Parallel"}


def _map_rolling_update_fields(parent: str) -> dict[str, str]:
    return {
        f"{ROLLING_UPDATE}.{name}": f"{parent}.{name}" for name in ("maxSurge", "maxUnavailable")
    }


# Kinds that have pod templates.

_CANARY = ComponentSpec(
    Deployment,
    "{name}.rollout",
    template="template",
    workload_ref="workloadRef",
    unless="strategy.blueGreen|strategy.canary.trafficRouting",
    fields=map_spec_fields("selector") | _map_rolling_update_fields("strategy.canary"),
)
# The stable pods all stay until the new ones have all the traffic.
_BLUE_GREEN = replace(
    _CANARY, when=_CANARY.unless, unless="", fields=map_spec_fields("selector"), is_blue_green=True
)
_CLONE_SET = ComponentSpec(
    Deployment,
    "{name}.cloneset",
    template="template",
    fields=map_spec_fields("selector volumeClaimTemplates")
    | _map_rolling_update_fields("updateStrategy"),
    defaults={f"{ROLLING_UPDATE}.maxSurge": 0, f"{ROLLING_UPDATE}.maxUnavailable": "20%"},
)
_ADVANCED_STATEFUL_SET = ComponentSpec(
    StatefulSet,
    "{name}",
    template="template",
    fields=map_spec_fields(
        "selector volumeClaimTemplates podManagementPolicy ordinals updateStrategy.type "
        "updateStrategy.rollingUpdate.partition"
    ),
)
_ADVANCED_DAEMON_SET = ComponentSpec(
    DaemonSet,
    "{name}",
    template="template",
    replicas=(),
    fields=map_spec_fields(
        "selector updateStrategy.type updateStrategy.rollingUpdate.maxSurge "
        "updateStrategy.rollingUpdate.maxUnavailable"
    ),
)
_DEPLOYMENT_CONFIG = ComponentSpec(
    Deployment,
    "{name}.deploymentconfig",
    template="template",
    fields=_map_rolling_update_fields("strategy.rollingParams"),
    unless="strategy.type=Recreate",
    labels={"deploymentconfig": "{name}"},
)
_RECREATED_CONFIG = replace(
    _DEPLOYMENT_CONFIG,
    when=_DEPLOYMENT_CONFIG.unless,
    unless="",
    fields={},
    defaults={"spec.strategy.type": "Recreate"},
)
_NODE_SET = ComponentSpec(
    StatefulSet,
    "{name}-es-{part}",
    path="spec.nodeSets.*",
    replicas=("count",),
    default_replicas=0,
    template="podTemplate",
    fields={CLAIMS: "volumeClaimTemplates"},
    defaults=_PARALLEL,
    labels={
        "elasticsearch.k8s.elastic.co/cluster-name": "{name}",
        "elasticsearch.k8s.elastic.co/statefulset-name": "{name}-es-{part}",
        "common.k8s.elastic.co/type": "elasticsearch",
    },
    container="elasticsearch",
    default_resources=build_guaranteed_resources(memory="2Gi"),
    claim="elasticsearch-data",
    default_size="1Gi",
    is_native=True,
)


def _build_elastic_kind(
    kind: str, group: str, suffix: str, container: str, memory: str
) -> KindSpec:
    component = ComponentSpec(
        Deployment,
        f"{{name}}-{suffix}",
        replicas=("count",),
        default_replicas=0,
        template="podTemplate",
        labels={f"{group}.k8s.elastic.co/name": "{name}"},
        container=container,
        default_resources=build_guaranteed_resources(memory=memory),
        is_native=True,
    )
    return KindSpec(f"{group}.k8s.elastic.co", kind, (component,))


def _build_training_kind(kind: str, specs_key: str) -> KindSpec:
    component = ComponentSpec(
        Job,
        "{name}-{part}",
        path=f"spec.{specs_key}.*",
        template="template",
        fields={"spec.suspend": "/spec.runPolicy.suspend"},
        labels={
            "training.kubeflow.org/job-name": "{name}",
            "training.kubeflow.org/replica-type": "{part}",
        },
    )
    return KindSpec("kubeflow.org", kind, (component,))


def _build_ray_components(path: str) -> tuple[ComponentSpec, ComponentSpec]:
    head = ComponentSpec(
        ReplicaSet,
        "{name}-head",
        path=f"{path}.headGroupSpec",
        role="head",
        replicas=(),
        template="template",
        labels={"ray.io/cluster": "{name}", "ray.io/node-type": "head"},
    )
    workers = ComponentSpec(
        ReplicaSet,
        "{name}-{part}-worker",
        path=f"{path}.workerGroupSpecs.*",
        name_key="groupName",
        unless="suspend=True",
        replicas=("replicas", "minReplicas"),
        max_replicas="maxReplicas",
        multiplier="numOfHosts",
        default_replicas=0,
        template="template",
        labels={"ray.io/cluster": "{name}", "ray.io/node-type": "worker", "ray.io/group": "{part}"},
    )
    return head, workers


_RAY_SUBMITTER = ComponentSpec(
    Job,
    "{name}",
    role="submitter",
    when="submitterPodTemplate",
    replicas=(),
    template="submitterPodTemplate",
)
_DEFAULT_RAY_SUBMITTER = replace(
    _RAY_SUBMITTER,
    when="",
    unless="submitterPodTemplate|submissionMode=HTTPMode|submissionMode=InteractiveMode"
    "|submissionMode=SidecarMode",
    template="",
    container="ray-job-submitter",
    default_resources={
        "requests": {"cpu": "500m", "memory": "200Mi"},
        "limits": {"cpu": "1", "memory": "1Gi"},
    },
)
# An update of a RayService starts a whole second cluster.
_RAY_SERVICE = tuple(
    replace(part, behaves_as=Deployment, is_blue_green=True)
    for part in _build_ray_components("spec.rayClusterConfig")
)
_VOLCANO_TASK = ComponentSpec(
    Job,
    "{name}-{part}",
    path="spec.tasks.*",
    default_replicas=0,
    template="template",
    fields={f"{POD}.priorityClassName": "/spec.priorityClassName"},
    labels={"volcano.sh/job-name": "{name}", "volcano.sh/task-spec": "{part}"},
)
_REPLICATED_JOB = ComponentSpec(
    Job,
    "{name}-{part}",
    path="spec.replicatedJobs.*",
    multiplier="template.spec.parallelism",
    template="template.spec.template",
    fields={"spec.suspend": "/spec.suspend"},
    labels={
        "jobset.sigs.k8s.io/jobset-name": "{name}",
        "jobset.sigs.k8s.io/replicatedjob-name": "{part}",
    },
)
_LEADER = ComponentSpec(
    StatefulSet,
    "{name}",
    role="leader",
    when="leaderWorkerTemplate.leaderTemplate",
    template="leaderWorkerTemplate.leaderTemplate",
    defaults=_PARALLEL,
    is_native=True,
)
_WORKERS = ComponentSpec(
    ReplicaSet,
    "{name}-worker",
    role="worker",
    replicas=("leaderWorkerTemplate.size",),
    excluded_replicas=1,
    multiplier="replicas",
    template="leaderWorkerTemplate.workerTemplate",
    labels={"leaderworkerset.sigs.k8s.io/name": "{name}"},
)
_WORKER_AS_LEADER = replace(_LEADER, when="", unless=_LEADER.when, template=_WORKERS.template)
_KNATIVE_SCALE = "template.metadata.annotations.autoscaling\\.knative\\.dev/"
_KNATIVE = ComponentSpec(
    Deployment,
    "{name}.revision",
    replicas=tuple(
        _KNATIVE_SCALE + key for key in ("min-scale", "minScale", "initial-scale", "initialScale")
    ),
    template="template",
    is_blue_green=True,
    defaults={f"{POD}.containers.0.name": "user-container"},
    labels={"serving.knative.dev/service": "{name}"},
    container="queue-proxy",
    default_resources={"requests": {"cpu": "25m"}},
)
_SCALED_JOB = ComponentSpec(
    Job,
    "{name}.scaledjob",
    replicas=("minReplicaCount",),
    multiplier="jobTargetRef.parallelism",
    template="jobTargetRef.template",
    labels={"scaledjob.keda.sh/name": "{name}"},
)

# Kinds that have scheduling fields, and no template.


def _build_monitoring_kind(kind: str, prefix: str, container: str, memory: str = "") -> KindSpec:
    component = ComponentSpec(
        StatefulSet,
        f"{prefix}-{{name}}",
        multiplier="shards" * (container == "prometheus"),
        fields=map_pod_fields(f"{_SCHEDULING_FIELDS} containers initContainers volumes hostNetwork")
        | {LABELS: "podMetadata.labels", CLAIM: "storage.volumeClaimTemplate"},
        defaults=_PARALLEL,
        labels={
            "app.kubernetes.io/name": prefix,
            "app.kubernetes.io/instance": "{name}",
            prefix: "{name}",
        },
        container=container,
        resources="resources",
        default_resources={"requests": {"memory": memory}} if memory else {},
        sidecars={"thanos-sidecar": "thanos.resources"} if kind == "Prometheus" else {},
        claim=f"{prefix}-{{name}}-db",
        is_native=True,
    )
    return KindSpec("monitoring.coreos.com", kind, (component,), ("mode=DaemonSet",))


_CLOUD_NATIVE_PG = ComponentSpec(
    StatefulSet,
    "{name}",
    replicas=("instances",),
    fields=map_pod_fields("topologySpreadConstraints priorityClassName schedulerName")
    | map_pod_fields("nodeSelector tolerations", "affinity")
    | {
        f"{POD}.affinity.nodeAffinity": "affinity.nodeAffinity",
        f"{POD}.affinity.podAffinity": "affinity.additionalPodAffinity",
        f"{POD}.affinity.podAntiAffinity": "affinity.additionalPodAntiAffinity",
        f"{CLAIM}.spec": "storage.pvcTemplate",
        SIZE: "storage.size",
        STORAGE_CLASS: "storage.storageClass",
    },
    defaults={"spec.ordinals.start": 1},
    labels={"cnpg.io/cluster": "{name}", "cnpg.io/podRole": "instance"},
    container="postgres",
    resources="resources",
    claim="pgdata",
    unless="affinity.podAntiAffinityType=required",
)
_ANTI_AFFINITY_TERM = (
    f"{POD}.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution.0"
)
_CLOUD_NATIVE_PG_ANTI_AFFINITY = replace(
    _CLOUD_NATIVE_PG,
    when=_CLOUD_NATIVE_PG.unless,
    unless="",
    fields={
        **_CLOUD_NATIVE_PG.fields,
        f"{_ANTI_AFFINITY_TERM}.topologyKey": "affinity.topologyKey",
    },
    defaults={
        **_CLOUD_NATIVE_PG.defaults,
        f"{_ANTI_AFFINITY_TERM}.topologyKey": "kubernetes.io/hostname",
        f"{_ANTI_AFFINITY_TERM}.labelSelector.matchLabels.cnpg\\.io/cluster": "{name}",
    },
)
_ZALANDO = ComponentSpec(
    StatefulSet,
    "{name}",
    replicas=("numberOfInstances",),
    fields=map_pod_fields("tolerations schedulerName initContainers topologySpreadConstraints")
    | {
        f"{POD}.affinity.nodeAffinity": "nodeAffinity",
        f"{POD}.priorityClassName": "podPriorityClassName",
        f"{POD}.containers": "sidecars",
        SIZE: "volume.size",
        STORAGE_CLASS: "volume.storageClass",
    },
    labels={"application": "spilo", "cluster-name": "{name}"},
    container="postgres",
    resources="resources",
    default_resources={"requests": {"cpu": "100m", "memory": "100Mi"}},
    claim="pgdata",
    is_native=True,
)
_STRIMZI_POD = map_pod_fields(
    "affinity tolerations topologySpreadConstraints priorityClassName schedulerName", "template.pod"
) | {LABELS: "template.pod.metadata.labels"}


def _build_strimzi_component(role: str, path: str, name: str) -> ComponentSpec:
    return ComponentSpec(
        StatefulSet,
        name,
        path=path,
        role=role * (path != "spec"),
        when="replicas",
        fields=_STRIMZI_POD | {SIZE: "storage.size", STORAGE_CLASS: "storage.class"},
        defaults=_PARALLEL,
        labels={"strimzi.io/cluster": "{name}", "strimzi.io/name": name},
        container=role,
        resources="resources",
        claim="data",
    )


_KAFKA_POOL = replace(
    _build_strimzi_component("kafka", "spec", "{name}"), labels={"strimzi.io/pool-name": "{name}"}
)
_ENTITY_OPERATOR = ComponentSpec(
    Deployment,
    "{name}-entity-operator",
    path="spec.entityOperator",
    role="entity-operator",
    replicas=(),
    fields=_STRIMZI_POD,
    defaults={"spec.strategy.type": "Recreate"},
    container="topic-operator",
    resources="topicOperator.resources",
    sidecars={"user-operator": "userOperator.resources"},
    is_native=True,
)
_RABBITMQ = ComponentSpec(
    StatefulSet,
    "{name}-server",
    template="override.statefulSet.spec.template",
    fields=map_pod_fields("affinity tolerations")
    | {SIZE: "persistence.storage", STORAGE_CLASS: "persistence.storageClassName"},
    defaults=_PARALLEL,
    labels={"app.kubernetes.io/name": "{name}", "app.kubernetes.io/component": "rabbitmq"},
    container="rabbitmq",
    resources="resources",
    default_resources={
        "requests": {"cpu": "1", "memory": "2Gi"},
        "limits": {"cpu": "2", "memory": "2Gi"},
    },
    claim="persistence",
    default_size="10Gi",
    is_native=True,
)
_COLLECTOR = ComponentSpec(
    Deployment,
    "{name}-collector",
    unless="mode=daemonset|mode=statefulset|mode=sidecar",
    replicas=("replicas", "autoscaler.minReplicas"),
    fields=map_pod_fields(f"{_SCHEDULING_FIELDS} initContainers volumes hostNetwork")
    | {f"{POD}.containers": "additionalContainers"},
    labels={
        "app.kubernetes.io/name": "{name}-collector",
        "app.kubernetes.io/component": "opentelemetry-collector",
    },
    container="otc-container",
    resources="resources",
    is_native=True,
)
_COLLECTORS = (
    _COLLECTOR,
    replace(_COLLECTOR, behaves_as=DaemonSet, when="mode=daemonset", unless="", replicas=()),
    replace(
        _COLLECTOR,
        behaves_as=StatefulSet,
        when="mode=statefulset",
        unless="",
        fields={**_COLLECTOR.fields, CLAIMS: "volumeClaimTemplates"},
        defaults=_PARALLEL,
    ),
)


def _build_victoria_component(
    app: str, cpu: str, memory: str, path: str = "spec", storage: str = ""
) -> ComponentSpec:
    claim = {CLAIM: f"{storage}.volumeClaimTemplate"} if storage else {}
    return ComponentSpec(
        StatefulSet if storage else Deployment,
        f"{app}-{{name}}",
        path=path,
        role=app * (path != "spec"),
        replicas=("replicaCount", "hpa.minReplicas"),
        multiplier="shardCount" * (app == "vmagent"),
        fields=map_pod_fields(
            f"{_SCHEDULING_FIELDS} containers initContainers volumes schedulerName"
        )
        | map_pod_fields("runtimeClassName hostNetwork")
        | {LABELS: "podMetadata.labels", **claim},
        labels={"app.kubernetes.io/name": app, "app.kubernetes.io/instance": "{name}"},
        container=app,
        resources="resources",
        default_resources={"requests": {"cpu": cpu, "memory": memory}},
        claim=f"{app}-db",
        is_native=True,
    )


_VM_SINGLE = replace(
    _build_victoria_component("vmsingle", "150m", "500Mi"),
    defaults={"spec.strategy.type": "Recreate"},
)
_VM_CLUSTER = (
    _build_victoria_component("vmstorage", "250m", "500Mi", "spec.vmstorage", "storage"),
    _build_victoria_component("vmselect", "100m", "500Mi", "spec.vmselect", "storage"),
    _build_victoria_component("vminsert", "150m", "200Mi", "spec.vminsert"),
)


def _build_spark_components() -> tuple[ComponentSpec, ComponentSpec]:
    driver = ComponentSpec(
        Job,
        "{name}-{part}",
        path="spec.driver",
        role="driver",
        replicas=(),
        fields=map_pod_fields("affinity tolerations nodeSelector priorityClassName initContainers")
        | {LABELS: "labels", f"{POD}.containers": "sidecars"},
        fallbacks={f"{POD}.nodeSelector": "/spec.nodeSelector"},
        labels={"sparkoperator.k8s.io/app-name": "{name}", "spark-role": "{part}"},
        container="spark-kubernetes-driver",
        compute_resources=jvm.compute_spark_resources,
    )
    executors = replace(
        driver,
        path="spec.executor",
        role="executor",
        replicas=(
            "instances",
            *(f"/spec.dynamicAllocation.{n}Executors" for n in ("initial", "min")),
        ),
        container="spark-kubernetes-executor",
    )
    return driver, executors


_SPARK_SETTINGS = tuple(
    f"sparkConf.spark\\.{role}\\.{setting}"
    for role in ("driver", "executor")
    for setting in ("instances", "cores", "memory", "memoryOverhead")
)


def _build_flink_components(
    role: str, component: ComponentSpec
) -> tuple[ComponentSpec, ComponentSpec]:
    with_template = replace(
        component,
        path=f"spec.{role}",
        role=role,
        when="podTemplate",
        template="podTemplate",
        labels={"app": "{name}", "component": "{part}"},
        container="flink-main-container",
        compute_resources=jvm.compute_flink_resources,
    )
    return with_template, replace(
        with_template, when="", unless="podTemplate", template="/spec.podTemplate"
    )


_FLINK = (
    *_build_flink_components("jobManager", ComponentSpec(ReplicaSet, "{name}-{part}")),
    *_build_flink_components(
        "taskManager",
        ComponentSpec(ReplicaSet, "{name}-{part}", compute_replicas=jvm.count_task_managers),
    ),
)

# Kinds that create pods which their spec does not describe in a form that podfit reads.
_OPAQUE_KINDS = {
    "argoproj.io": "Application ApplicationSet Workflow CronWorkflow Experiment EventBus",
    "helm.toolkit.fluxcd.io": "HelmRelease",
    "kustomize.toolkit.fluxcd.io": "Kustomization",
    "helm.cattle.io": "HelmChart",
    "helm.crossplane.io": "Release",
    "fleet.cattle.io": "GitRepo Bundle",
    "kappctrl.k14s.io": "App",
    "operators.coreos.com": "Subscription",
    "tekton.dev": "PipelineRun TaskRun",
    "template.openshift.io": "Template TemplateInstance",
    "install.istio.io": "IstioOperator",
    "nvidia.com": "ClusterPolicy",
    "kubevirt.io": "VirtualMachine VirtualMachineInstance",
    "serving.kserve.io": "InferenceService",
    "trainer.kubeflow.org": "TrainJob",
    "sparkoperator.k8s.io": "ScheduledSparkApplication",
    "spark.apache.org": "SparkApplication SparkCluster",
    "agent.k8s.elastic.co": "Agent",
    "beat.k8s.elastic.co": "Beat",
    "logstash.k8s.elastic.co": "Logstash",
    "postgresql.cnpg.io": "Pooler",
    "kafka.strimzi.io": "KafkaBridge KafkaMirrorMaker2",
    "ceph.rook.io": "CephCluster",
    "jaegertracing.io": "Jaeger",
    "grafana.integreatly.org": "Grafana",
    "k8s.keycloak.org": "Keycloak",
    "mongodbcommunity.mongodb.com": "MongoDBCommunity",
    "clickhouse.altinity.com": "ClickHouseInstallation",
}

_KIND_SPECS = (
    KindSpec("argoproj.io", "Rollout", (_CANARY, _BLUE_GREEN)),
    KindSpec("apps.kruise.io", "CloneSet", (_CLONE_SET,)),
    KindSpec("apps.kruise.io", "StatefulSet", (_ADVANCED_STATEFUL_SET,)),
    KindSpec("apps.kruise.io", "DaemonSet", (_ADVANCED_DAEMON_SET,)),
    KindSpec("apps.openshift.io", "DeploymentConfig", (_DEPLOYMENT_CONFIG, _RECREATED_CONFIG)),
    KindSpec("elasticsearch.k8s.elastic.co", "Elasticsearch", (_NODE_SET,)),
    _build_elastic_kind("Kibana", "kibana", "kb", "kibana", "2Gi"),
    _build_elastic_kind("ApmServer", "apm", "apm-server", "apm-server", "512Mi"),
    _build_elastic_kind("EnterpriseSearch", "enterprisesearch", "ent", "enterprise-search", "4Gi"),
    _build_training_kind("PyTorchJob", "pytorchReplicaSpecs"),
    _build_training_kind("TFJob", "tfReplicaSpecs"),
    _build_training_kind("XGBoostJob", "xgbReplicaSpecs"),
    _build_training_kind("PaddleJob", "paddleReplicaSpecs"),
    _build_training_kind("JAXJob", "jaxReplicaSpecs"),
    _build_training_kind("MXJob", "mxReplicaSpecs"),
    _build_training_kind("MPIJob", "mpiReplicaSpecs"),
    KindSpec("ray.io", "RayCluster", _build_ray_components("spec")),
    KindSpec(
        "ray.io",
        "RayJob",
        (*_build_ray_components("spec.rayClusterSpec"), _RAY_SUBMITTER, _DEFAULT_RAY_SUBMITTER),
    ),
    KindSpec("ray.io", "RayService", _RAY_SERVICE),
    KindSpec("batch.volcano.sh", "Job", (_VOLCANO_TASK,), ("volumes", "networkTopology")),
    KindSpec("jobset.x-k8s.io", "JobSet", (_REPLICATED_JOB,), ("volumeClaimPolicies",)),
    KindSpec(
        "leaderworkerset.x-k8s.io",
        "LeaderWorkerSet",
        (_LEADER, _WORKER_AS_LEADER, _WORKERS),
        (
            "rolloutStrategy.rollingUpdateConfiguration.maxSurge",
            "leaderWorkerTemplate.volumeClaimTemplates",
        ),
    ),
    KindSpec("serving.knative.dev", "Service", (_KNATIVE,)),
    KindSpec("keda.sh", "ScaledJob", (_SCALED_JOB,)),
    _build_monitoring_kind("Prometheus", "prometheus", "prometheus"),
    _build_monitoring_kind("PrometheusAgent", "prom-agent", "prometheus"),
    _build_monitoring_kind("Alertmanager", "alertmanager", "alertmanager", "200Mi"),
    _build_monitoring_kind("ThanosRuler", "thanos-ruler", "thanos-ruler", "200Mi"),
    KindSpec(
        "postgresql.cnpg.io",
        "Cluster",
        (_CLOUD_NATIVE_PG, _CLOUD_NATIVE_PG_ANTI_AFFINITY),
        ("walStorage", "tablespaces"),
    ),
    KindSpec(
        "acid.zalan.do", "postgresql", (_ZALANDO,), ("enableConnectionPooler", "connectionPooler")
    ),
    KindSpec(
        "kafka.strimzi.io",
        "Kafka",
        (
            _build_strimzi_component("kafka", "spec.kafka", "{name}-kafka"),
            _build_strimzi_component("zookeeper", "spec.zookeeper", "{name}-zookeeper"),
            _ENTITY_OPERATOR,
        ),
        ("cruiseControl", "kafkaExporter", "kafka.storage.volumes", "kafka.rack"),
    ),
    KindSpec("kafka.strimzi.io", "KafkaNodePool", (_KAFKA_POOL,), ("storage.volumes",)),
    KindSpec(
        "kafka.strimzi.io",
        "KafkaConnect",
        (_build_strimzi_component("connect", "spec", "{name}-connect"),),
    ),
    KindSpec("rabbitmq.com", "RabbitmqCluster", (_RABBITMQ,)),
    KindSpec(
        "opentelemetry.io",
        "OpenTelemetryCollector",
        _COLLECTORS,
        ("targetAllocator.enabled",),
        "mode=sidecar",
    ),
    KindSpec("operator.victoriametrics.com", "VMSingle", (_VM_SINGLE,), ("storage",)),
    KindSpec("operator.victoriametrics.com", "VMCluster", _VM_CLUSTER),
    KindSpec(
        "operator.victoriametrics.com",
        "VMAgent",
        (_build_victoria_component("vmagent", "50m", "200Mi"),),
        ("statefulMode", "daemonSetMode"),
    ),
    KindSpec(
        "operator.victoriametrics.com",
        "VMAlert",
        (_build_victoria_component("vmalert", "50m", "200Mi"),),
    ),
    KindSpec(
        "sparkoperator.k8s.io",
        "SparkApplication",
        _build_spark_components(),
        (*_SPARK_SETTINGS, "driver.template", "executor.template"),
    ),
    KindSpec(
        "flink.apache.org",
        "FlinkDeployment",
        _FLINK,
        ("jobManager.podTemplate&podTemplate", "taskManager.podTemplate&podTemplate"),
    ),
    *(KindSpec(group, kind) for group, kinds in _OPAQUE_KINDS.items() for kind in kinds.split()),
)
KINDS = {(spec.group, spec.kind): spec for spec in _KIND_SPECS}
