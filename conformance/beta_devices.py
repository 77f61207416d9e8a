"""Device claim cases in the beta API versions that 1.32 and 1.33 serve behind feature gates."""

from copy import deepcopy

from conformance import corpus
from conformance.generate import generate_case
from conformance.objects import Object, with_metadata
from conformance.oracle.control_plane import start_control_plane
from conformance.oracle.programs import OracleError, get_scheduler_version
from conformance.oracle.record import record_case

_V1, _V1BETA1, _V1BETA2 = (f"resource.k8s.io/{name}" for name in ("v1", "v1beta1", "v1beta2"))
_FEATURE_GATES = ("DynamicResourceAllocation", "DRAAdminAccess")
_RELEASES = {
    "1.32": (_V1BETA1, _FEATURE_GATES),
    "1.33": (_V1BETA2, (*_FEATURE_GATES, "DRAPrioritizedList")),
}
_EDGE_CASES = (
    "device-admin-access",
    "device-all-after-choice",
    "device-claim-shared",
    "device-class-missing",
    "device-pool-invalid",
    "device-pools",
    "device-selector-errors",
)


def record_cases(seeds: range) -> list[corpus.Case]:
    release = get_scheduler_version().rpartition(".")[0]
    if release not in _RELEASES:
        raise OracleError(f"{release} has no beta device API: set KUBE_BIN to 1.32 or 1.33")
    api_version, gates = _RELEASES[release]
    case_inputs = {f"device-claims-{seed}": generate_case("device-claims", seed) for seed in seeds}
    for edge_case in _EDGE_CASES:
        case_inputs[edge_case] = corpus.read_manifests(corpus.ROOT / "edges" / edge_case)
    with start_control_plane(gates) as plane:
        plane.api.version_overrides[_V1] = api_version
        return [
            record_case(
                plane, name, [_convert_to_version(api_version, obj) for obj in cluster], pods
            )
            for name, (cluster, pods) in case_inputs.items()
        ]


def _convert_to_version(api_version: str, obj: Object) -> Object:
    if "resource.kubernetes.io/admin-access" in obj["metadata"].get("labels", {}):
        return with_metadata(obj, labels={"resource.k8s.io/admin-access": "true"})
    if obj["apiVersion"] != _V1:
        return obj
    obj = deepcopy(obj) | {"apiVersion": api_version}
    if api_version == _V1BETA1:
        spec = obj["spec"].get("spec", obj["spec"])
        if obj["kind"] == "ResourceSlice":
            spec["devices"] = [
                {"name": device.pop("name"), "basic": device} for device in spec["devices"]
            ]
        elif "requests" in spec.get("devices", {}):
            spec["devices"]["requests"] = list(map(_flatten_request, spec["devices"]["requests"]))
    return obj


def _flatten_request(request: Object) -> Object:
    """Convert `request` to v1beta1. 1.32 has no `firstAvailable`, so use its first entry."""
    option: Object = request.get("exactly") or request["firstAvailable"][0]
    return option | {"name": request["name"]}
