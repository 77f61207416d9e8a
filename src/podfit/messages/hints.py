"""The text of hints, which advise on what podfit cannot simulate."""

# The state of a node agent
AGENT_PENDING = "Its pod {pod} is Pending itself"
AGENT_WAITING = "Its pod {pod} is stuck in {reason} on {node}"
AGENT_STARTING = "Its pod {pod} is stuck in its start on {node}"
AGENT_READY = "Its pod {pod} runs on {node}"
AGENT_NOT_READY = "Its pod {pod} is not ready on {node}"

# Nodes
LIFECYCLE_TAINT = (
    "The taint {key} on {nodes} reports the node's state: {state}. Mend that, and do not "
    "tolerate it. {advice}"
)
SERVERLESS_RUNS_NO_DAEMONS = (
    "This node was made for one other pod, and runs no DaemonSet's. Keep the DaemonSet off such "
    "nodes with the node affinity {key} NotIn [{value}]."
)
DEVICES_TAKEN = "Every {resource} of {node} is taken. {advice}"
POD_LIMIT_REACHED = "{node} has room for the pod, but has reached its limit of {limit:,} pods."
POD_LIMIT_AT_MAXIMUM = (
    "{symptom} The kubelet's maxPods can be raised if the node's range of pod addresses allows "
    "it, but Kubernetes is designed for at most {maximum} pods on a node."
)
RAISE_MAX_PODS = (
    "Raise maxPods in the kubelet's configuration and restart the kubelet, if the node's range "
    "of pod addresses allows more."
)

# Extended resources
RESOURCE_NOT_ADVERTISED = "No {resource} is advertised on {nodes}. {advice}"
DEVICE_MISSING_ON_NODES = "No {resource} is advertised on {nodes}, which should have some."
DEVICE_MISSING_EVERYWHERE = "No node advertises {resource}. That is a device plugin's job."
PLUGIN_OFFERS_OTHER_RESOURCES = "{symptom} The plugin is set up to offer {resources} instead."
PLUGIN_OFFERS_NONE = "{state}, and offers none. {advice}"
PLUGIN_NOT_INSTALLED = "{symptom} No pod of it was found: install it from {source}"
CHECK_PLUGIN_ON_NODE = "{symptom} See whether one is installed and running on {node}."
CHECK_PLUGIN = "{symptom} See whether one is installed and running."
DAEMON_TOLERATION_MISMATCH = (
    '{daemon} does not run on {node}, as its toleration expects "{value}" and the taint is '
    "{taint}: change that toleration to operator: Exists."
)
DAEMON_REJECTED = "{daemon} does not run on {node}: {reason}."

# Storage
VOLUME_NOT_PROVISIONED = '{provisioner} should have made a volume for claim "{claim}".'
CLAIM_LAST_EVENT = "{symptom} The claim's last event: {event}"
SEE_CLAIM_EVENTS = "{symptom} Its events say why not."
NO_DEFAULT_CLASS = 'Claim "{claim}" names no class, and the cluster has no default StorageClass.'
INSTALL_PROVISIONER = "{symptom} No class makes volumes: install a CSI driver, and a class for it."
SET_DEFAULT_CLASS = "{symptom} If {classes} becomes the default, the claim gets that class."
DRIVER_MISSING = (
    'Class "{storage_class}" needs the CSI driver {driver}. No CSINode lists that driver, so '
    "the class gives no volume."
)
MIGRATED_DRIVER_MISSING = (
    'Class "{storage_class}" needs the CSI driver {driver}, which has replaced {provisioner}. '
    "No CSINode lists that driver, so the class gives no volume."
)
DRIVER_NOT_RUNNING = "{symptom} The driver is not installed, or its pods do not run."
NO_STORAGE_CAPACITY = (
    '{provisioner} publishes no free space for class "{storage_class}" on any node, and the '
    "scheduler waits until it does. Most often the class's parameters name a pool that the "
    "driver cannot find or reach. The log of the driver's controller says why."
)
VOLUME_NODE_GONE = (
    'The volume of claim "{claim}" is on the node {nodes}, which is not in the cluster. Bring '
    "the node back under that name to keep the data."
)
DELETE_CLAIM_AND_POD = (
    "{symptom} Otherwise delete the claim, which gives up the data, and the pod. Its "
    "StatefulSet makes both again."
)
RECREATE_CLAIM = (
    "{symptom} Otherwise delete the claim, which gives up the data, and create it again."
)

# Admission
SIDECAR_INJECTED = (
    '{injector} injects container "{container}", which requests {amount} of {resource} and is '
    "not in the template."
)
ANNOTATE_FOR_INJECTOR = "To lower that, give the template the annotation {key}."
CONFIGURE_INJECTOR = "To lower that, change its settings."
LIMIT_RANGE = 'LimitRange "{name}"'
UNNAMED_LIMIT_RANGE = "the namespace's LimitRange"
LOWER_DEFAULT_RESOURCE_REQUEST = (
    "Lower the default {resource} request of {limit_range}, or state a request."
)
LOWER_DEFAULT_REQUEST = "Lower the default request of {limit_range}, or state a request."
ADDED_BY_RUNTIME_CLASS = (
    '{symptom}: RuntimeClass "{name}" adds it. Set up a node for that runtime, or change the class.'
)
SET_BY_MUTATOR = "{symptom}: {mutator} sets it. {advice}."
ADDED_BY_NAMESPACE_OR_WEBHOOK = (
    "{symptom}: an annotation of the namespace, or a webhook, adds it. Change it there."
)
ADDED_BY_WEBHOOK = "{symptom}: a webhook or an admission plugin adds it. Change it there."
RECREATE_PODS = "Pods keep what they were given, so create them again afterwards."
SELECTOR_NOT_IN_TEMPLATE = "The selector {label} is not in the template"
REQUEST_NOT_IN_TEMPLATE = "The pod's largest {resource} request is not in the template"
FIELD_NOT_IN_TEMPLATE = "The pod's {path} is not in the template"
STILL_FITS_NO_NODE = "Without it, a new pod would still fit no node."
WOULD_FIT_NODES = "Without it, a new pod would fit {nodes}."
ADDED_BY_NAMESPACE = (
    "{symptom}: the annotation {annotation} of namespace {namespace} gives it to every pod "
    "there. {outcome} Change the annotation, or move the workload to another namespace."
)
REPLACEMENT_REFUSED = (
    "Do not delete this pod: the API server would refuse a copy ({cause}). podfit offers no fix "
    "whose new pod would be refused too."
)
