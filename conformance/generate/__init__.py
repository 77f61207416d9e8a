"""Seeded random clusters and pods.

A family and a seed identify a case permanently. Changing the order or number of random draws
anywhere in this package changes the case of every seed.
"""

from conformance.generate import cluster, configurations, devices
from conformance.generate.families import FAMILIES
from conformance.objects import Object

__all__ = ["FAMILIES", "generate_case"]


def generate_case(family: str, seed: int) -> tuple[list[Object], list[Object]]:
    """Return the cluster objects and the query pods for `family` and `seed`."""
    if family == configurations.FAMILY:
        return configurations.generate_case(seed)
    if family in devices.FAMILIES:
        return devices.generate_case(family, seed)
    return cluster.generate_case(family, seed)
