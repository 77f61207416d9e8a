"""Names and values for random objects, few enough that selectors often match labels."""

from conformance.objects import ZONE

ValueChoices = dict[str, list[str]]

NODE_LABELS: ValueChoices = {
    ZONE: ["zone-a", "zone-b", "zone-c"],
    "rack": ["r1", "r2", "r3", "r4"],
    "disk": ["ssd", "hdd", ""],
    "cores": ["4", "16", "064", "many"],
}
APPS = ["web", "db", "cache"]
SELECTED_POD_LABELS: ValueChoices = {"app": APPS, "tier": ["front", "back"]}
# matchLabelKeys are merged into the selector, so the selector must not contain this key.
REVISION = "rev"
POD_LABELS: ValueChoices = {**SELECTED_POD_LABELS, REVISION: ["1", "2"]}
TAINTS: ValueChoices = {
    "dedicated": ["db", "batch"],
    "spot": ["true"],
    "node-role.kubernetes.io/control-plane": [""],
}
CORDON_TAINT_KEY = "node.kubernetes.io/unschedulable"
EFFECTS = ["NoSchedule", "NoSchedule", "PreferNoSchedule", "NoExecute"]
NAMESPACE_LABELS = {"default": {}, "shop": {"team": "red"}, "data": {"team": "blue"}}
NAMESPACES = list(NAMESPACE_LABELS)
PRIORITIES = {"low": -10, "normal": 100, "high": 1000}
NON_PREEMPTING_CLASS = "polite"
RUNTIME_CLASS = "sandbox"
IMAGE_SIZES = {
    "example/app:1": 90_000_000,
    "example/big:latest": 900_000_000,
    "example/side:2": 300_000_000,
}
GPU = "nvidia.com/gpu"
