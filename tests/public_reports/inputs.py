"""The input of each public bug report, rewritten with invented names.

Each public function returns the objects of a cluster dump, or pasted text.
"""

from tests.support import make_container, make_manifest, make_node, make_pod, make_workload

HOST, ZONE = "kubernetes.io/hostname", "topology.kubernetes.io/zone"
STORAGE = "storage.k8s.io/v1"


def _add_server_metadata(data, owner=None, **metadata):
    """Add a uid and `metadata` to `data`. `owner` is `Kind/name` or `apiVersion/Kind/name`."""
    data["metadata"] |= {"uid": f"uid-{data['metadata']['name']}", **metadata}
    if owner:
        *version, kind, name = owner.split("/")
        reference = {"apiVersion": "/".join(version) or "apps/v1", "kind": kind, "name": name}
        reference |= {"uid": f"uid-{name}", "controller": True}
        data["metadata"]["ownerReferences"] = [reference]
    return data


def _make_pod(name, node_name=None, owner=None, *, namespace="default", annotations=None, **fields):
    """Return a Running and Ready pod on `node_name`, or a Pending pod if that is None."""
    status = {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}
    if node_name:
        fields["nodeName"] = node_name
    else:
        condition = {"type": "PodScheduled", "status": "False", "reason": "Unschedulable"}
        status = {"phase": "Pending", "conditions": [condition]}
    obj = make_pod(name, namespace, status=status, **fields)
    return _add_server_metadata(obj, owner, annotations=annotations or {})


def _make_deployment(name, nodes, revision="6d5f7", **fields):
    """Return a Deployment, its ReplicaSet and one pod per item of `nodes` (Pending for None)."""
    template = make_pod(labels={"app": name}, **fields)
    deployment = make_workload(
        "Deployment", name, "default", template=template, replicas=len(nodes)
    )
    labels = {"app": name, "pod-template-hash": revision}
    template = make_pod(labels=labels, **fields)
    replica_set = make_workload(
        "ReplicaSet", f"{name}-{revision}", "default", template=template, replicas=len(nodes)
    )
    owner = f"ReplicaSet/{name}-{revision}"
    pods = [
        _make_pod(f"{name}-{revision}-{index}", node_name, owner, labels=labels, **fields)
        for index, node_name in enumerate(nodes)
    ]
    return [
        _add_server_metadata(deployment),
        _add_server_metadata(replica_set, f"Deployment/{name}"),
        *pods,
    ]


def _make_containers(resources):
    return [make_container(resources={"requests": resources, "limits": resources})]


def _make_claim(name, storage_class, phase, **spec):
    spec |= {"storageClassName": storage_class, "accessModes": ["ReadWriteOnce"]}
    spec["resources"] = {"requests": {"storage": "5Gi"}}
    claim = make_manifest(
        "PersistentVolumeClaim", name, "default", spec=spec, status={"phase": phase}
    )
    annotations = {"pv.kubernetes.io/bind-completed": "yes"} if phase == "Bound" else {}
    return _add_server_metadata(claim, annotations=annotations)


def _make_volume(name, storage_class, phase, claim, claim_uid, **spec):
    spec |= {"storageClassName": storage_class, "accessModes": ["ReadWriteOnce"]}
    spec |= {"capacity": {"storage": "5Gi"}}
    spec["claimRef"] = {"namespace": "default", "name": claim, "uid": claim_uid}
    return _add_server_metadata(
        make_manifest("PersistentVolume", name, spec=spec, status={"phase": phase})
    )


def _make_storage_class(name, provisioner, mode="WaitForFirstConsumer"):
    fields = {"provisioner": provisioner, "volumeBindingMode": mode}
    return make_manifest("StorageClass", name, api_version=STORAGE, **fields)


def _make_claim_volumes(claim):
    return [{"name": "data", "persistentVolumeClaim": {"claimName": claim}}]


def _format_events(*lines):
    rows = "".join(
        f"  Warning  {reason}  2m (x9 over 20m)  {source}  {text}\n"
        for reason, source, text in lines
    )
    return (
        f"Events:\n  Type  Reason  Age  From  Message\n  ----  ------  ----  ----  -------\n{rows}"
    )


def make_instance_type_without_pod_enis():
    labels = {"karpenter.sh/nodepool": "apps", "node.kubernetes.io/instance-type": "r8a.xlarge"}
    pending_pod = _make_pod(
        "ledger", containers=_make_containers({"vpc.amazonaws.com/pod-eni": "1"})
    )
    return [make_node("ip-10-0-1-7", labels=labels), pending_pod]


def make_node_at_pod_limit():
    labels = {"eks.amazonaws.com/nodegroup": "core", "node.kubernetes.io/instance-type": "m5.large"}
    running = [
        _make_pod(f"part{index}-0", "core-1", f"StatefulSet/part{index}", cpu="10m")
        for index in range(29)
    ]
    core = make_node("core-1", cpu="1930m", labels=labels, resources={"pods": "29"})
    return [core, *running, *_make_deployment("gateway", [None])]


def make_rollout_with_host_port_conflict():
    ports = [{"containerPort": 443, "hostPort": 443}]
    fields = {"hostNetwork": True, "containers": [make_container(ports=ports)]}
    _, *old = _make_deployment("edge", ["only"], "54c8b", **fields)
    old[0]["spec"]["template"]["spec"]["containers"] = [make_container(ports=ports, image="edge:0")]
    return [make_node("only"), *old, *_make_deployment("edge", [None], **fields)]


def make_drain_blocked_by_storage_operator():
    name = "instance-manager-7be1c0"
    return (
        f"evicting pod longhorn-system/{name}\n"
        f'error when evicting pods/"{name}" -n "longhorn-system" (will retry after 5s): '
        "Cannot evict pod as it would violate the pod's disruption budget.\n"
    ) * 3


def make_drain_blocked_by_single_primary():
    owner = "postgresql.cnpg.io/v1/Cluster/orders"
    labels = {"cnpg.io/cluster": "orders", "cnpg.io/instanceRole": "primary"}
    budget = make_manifest(
        "PodDisruptionBudget",
        "orders-primary",
        "default",
        api_version="policy/v1",
        spec={"minAvailable": 1, "selector": {"matchLabels": labels}},
        status={
            "disruptionsAllowed": 0,
            "currentHealthy": 1,
            "desiredHealthy": 1,
            "expectedPods": 1,
        },
    )
    primary = _make_pod("orders-1", "a", owner, labels=labels)
    return [make_node("a"), make_node("b"), primary, _add_server_metadata(budget, owner)]


def make_quota_error_for_injected_container():
    text = (
        'Error creating: pods "billing-7c9d5-x2k4p" is forbidden: failed quota: team: '
        "must specify limits.cpu,limits.memory,requests.cpu,requests.memory"
    )
    return _format_events(("FailedCreate", "replicaset-controller", text))


def make_critical_priority_quota_error():
    text = (
        "Error creating: insufficient quota to match these scopes: "
        "[{PriorityClass In [system-node-critical system-cluster-critical]}]"
    )
    return _format_events(("FailedCreate", "replicaset-controller", text))


def make_uninitialized_cloud_nodes():
    taint = "node.cloudprovider.kubernetes.io/uninitialized=true:NoSchedule"
    nodes = [make_node(name, taints=[taint]) for name in ("a", "b")]
    return [*nodes, *_make_deployment("dns", [None, None])]


def make_node_without_huge_pages():
    requests = {"cpu": "1", "memory": "1Gi", "hugepages-2Mi": "1Gi"}
    return [
        make_node("worker", resources={"hugepages-2Mi": "0", "hugepages-1Gi": "0"}),
        *_make_deployment("router", [None], containers=_make_containers(requests)),
    ]


def make_node_without_nested_virtualization():
    kvm, tun = "devices.kubevirt.io/kvm", "devices.kubevirt.io/tun"
    handler = _make_pod(
        "virt-handler-q7", "lab", "DaemonSet/virt-handler", labels={"kubevirt.io": "virt-handler"}
    )
    owner = "kubevirt.io/v1/VirtualMachineInstance/demo"
    launcher = _make_pod(
        "virt-launcher-demo-p4", None, owner, containers=_make_containers({kvm: "1", tun: "1"})
    )
    return [make_node("lab", resources={kvm: "0", tun: "1k"}), handler, launcher]


def make_local_volume_on_removed_node():
    term = {"matchExpressions": [{"key": HOST, "operator": "In", "values": ["spot-1"]}]}
    volume_spec = {"hostPath": {"path": "/opt/data"}}
    volume_spec["nodeAffinity"] = {"required": {"nodeSelectorTerms": [term]}}
    return [
        make_node("spot-2"),
        make_node("spot-3"),
        _make_storage_class("local-path", "rancher.io/local-path"),
        _make_claim("data-cache-0", "local-path", "Bound", volumeName="pvc-41"),
        _make_volume(
            "pvc-41", "local-path", "Bound", "data-cache-0", "uid-data-cache-0", **volume_spec
        ),
        _make_pod(
            "cache-0", None, "StatefulSet/cache", volumes=_make_claim_volumes("data-cache-0")
        ),
    ]


def make_driver_without_storage_capacity():
    driver = "csi.proxmox.sinextra.dev"
    return [
        make_node("a"),
        _make_storage_class("fast", driver),
        make_manifest("CSIDriver", driver, api_version=STORAGE, spec={"storageCapacity": True}),
        make_manifest("CSINode", "a", api_version=STORAGE, spec={"drivers": [{"name": driver}]}),
        _make_claim("notes", "fast", "Pending"),
        *_make_deployment("wiki", [None], volumes=_make_claim_volumes("notes")),
    ]


def make_volume_with_stale_claim_ref():
    share = {"csi": {"driver": "smb.csi.k8s.io", "volumeHandle": "share"}}
    share["persistentVolumeReclaimPolicy"] = "Retain"
    return [
        make_node("a"),
        _make_storage_class("smb", "smb.csi.k8s.io", "Immediate"),
        _make_claim("photos", "smb", "Pending", volumeName="pvc-77"),
        _make_volume("pvc-77", "smb", "Released", "photos", "uid-of-the-deleted-claim", **share),
        *_make_deployment("gallery", [None], volumes=_make_claim_volumes("photos")),
    ]


def make_two_pods_for_one_gpu():
    gpu = {"nvidia.com/gpu": "1"}
    return [
        make_node("gpu-1", cpu="16", labels={"nvidia.com/gpu.present": "true"}, resources=gpu),
        *_make_deployment("embed", ["gpu-1"], containers=_make_containers(gpu)),
        *_make_deployment("rank", [None], containers=_make_containers(gpu)),
    ]


def make_daemon_set_without_spot_toleration():
    pool, spot = "kubernetes.azure.com/agentpool", "kubernetes.azure.com/scalesetpriority"
    return [
        make_node("system-0", labels={pool: "system"}),
        make_node(
            "spot-0", labels={pool: "spot", spot: "spot"}, taints=[f"{spot}=spot:NoSchedule"]
        ),
        _add_server_metadata(make_workload("DaemonSet", "certs", "default")),
        _make_pod("certs-h2", "system-0", "DaemonSet/certs", labels={"app": "certs"}),
    ]


def make_runtime_class_with_unmatched_selector():
    role = {"node-role.kubernetes.io/kata-oc": ""}
    selector = {**role, "feature.node.kubernetes.io/runtime.kata": "true"}
    fields = {"handler": "kata", "scheduling": {"nodeSelector": selector}}
    return [
        make_node("a", labels=role),
        make_manifest("RuntimeClass", "kata", api_version="node.k8s.io/v1", **fields),
        _make_pod("sandbox", runtimeClassName="kata", nodeSelector=selector),
    ]


def make_unsatisfiable_min_domains():
    spread = {"maxSkew": 1, "minDomains": 3, "topologyKey": ZONE}
    spread |= {"whenUnsatisfiable": "DoNotSchedule"}
    spread["labelSelector"] = {"matchLabels": {"app": "compute"}}
    term = {"matchExpressions": [{"key": ZONE, "operator": "In", "values": ["z-a"]}]}
    pinned = {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [term]}}
    fields = {"topologySpreadConstraints": [spread], "affinity": {"nodeAffinity": pinned}}
    nodes = [make_node(zone, labels={ZONE: f"z-{zone}"}) for zone in "abc"]
    return [*nodes, *_make_deployment("compute", ["a", None, None], **fields)]


def make_oversized_vpa_request():
    *owners, pending_pod = _make_deployment("indexer", [None], memory="2Gi")
    pending_pod["spec"]["containers"] = [make_container(cpu="100m", memory="9663676416")]
    pending_pod["metadata"]["annotations"] = {
        "vpaObservedContainers": "app",
        "vpaUpdates": "Pod resources updated by indexer: container 0: memory request",
    }
    return [make_node("a", memory="7Gi"), make_node("b", memory="7Gi"), *owners, pending_pod]


def make_full_volcano_queue():
    gang = "1/0 tasks in gang unschedulable: pod group is not ready, 2 minAvailable"
    return _format_events(
        ("Unschedulable", "volcano", gang),
        ("Unschedulable", "volcano", "queue resource quota insufficient"),
    )


def make_node_pool_without_selected_label():
    text = (
        'Failed to schedule pod, incompatible with nodepool "main", daemonset overhead='
        '{"cpu":"210m","pods":"4"}, incompatible requirements, label "tier" does not have known '
        "values"
    )
    return _format_events(("FailedScheduling", "karpenter", text))
