"""Seeded random quantity strings, parsed by podfit and by a real API server."""

from random import Random

import podfit
from conformance.oracle.client import ApiError
from podfit.kube.quantity import parse_milli_units
from tests.support import load_objects, make_manifest, make_node, make_pod

SIGNS = ["", "", "", "", "+", "-", " "]
NUMBERS = ["", ".", "0", "1", "007", "1.", ".5", "1.5", "0.0001", "1.0005", "999", "1023.999"]
NUMBERS += ["123456789.123456789", "1.2.3", "1,5", "1_0", "0x1", "٣"]
UNITS = ["", "", *"numkKMGTPEi ", "Ki", "Mi", "Gi", "Ti", "Pi", "ki", "MB", "mi", " Gi"]
UNITS += ["e3", "E3", "e-3", "e+2", "e", "e0", "e-12", "e1.5", "e0003", "Ee3", "e3m"]


def generate_quantities():
    rng = Random(0)
    return sorted({"".join(map(rng.choice, (SIGNS, NUMBERS, UNITS))) for _ in range(400)})


def get_canonical_quantity(plane, raw_value):
    """Return `raw_value` as the API server stores it, or None if it is rejected."""
    quota = make_manifest(
        "ResourceQuota", "spelling", "default", spec={"hard": {"memory": raw_value}}
    )
    try:
        plane.api.create(quota)
    except ApiError:
        return None
    canonical = plane.api.get(quota)["spec"]["hard"]["memory"]
    plane.api.delete(quota)
    return canonical


def test_quantities_agree_with_the_api_server(plane):
    cluster, mismatches = load_objects(make_node("a")), {}
    for raw_value in filter(None, generate_quantities()):
        canonical = get_canonical_quantity(plane, raw_value)
        result = podfit.explain(make_pod(memory=raw_value), cluster, fixes=False)
        actual = None if result.verdict == "invalid" else parse_milli_units(raw_value)
        if actual != (canonical and parse_milli_units(canonical)):
            mismatches[raw_value] = actual, canonical

    assert mismatches == {}
