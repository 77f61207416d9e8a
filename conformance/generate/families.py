"""Families of random cases, each exercising different scheduler plugins."""

from typing import Literal, NamedTuple

Feature = Literal[
    "admission",
    "interpod",
    "labels",
    "owners",
    "ports",
    "priority",
    "resources",
    "spread",
    "taints",
    "volumes",
]


class Family(NamedTuple):
    probabilities: dict[Feature, float]
    pods_per_node: int = 3


FAMILIES = {
    "labels": Family({"labels": 0.8, "taints": 0.5}, pods_per_node=1),
    "resources": Family({"resources": 0.95, "ports": 0.3, "admission": 0.5}),
    "interpod": Family({"interpod": 0.7, "labels": 0.1}),
    "spread": Family({"spread": 0.9, "labels": 0.25, "taints": 0.25, "owners": 0.7}),
    "preemption": Family(
        {
            "resources": 1.0,
            "priority": 0.9,
            "interpod": 0.15,
            "ports": 0.15,
            "spread": 0.15,
            "taints": 0.1,
        },
        pods_per_node=4,
    ),
    "crowded": Family(
        {"resources": 1.0, "priority": 0.95, "interpod": 0.1, "spread": 0.1}, pods_per_node=10
    ),
    "volumes": Family({"volumes": 0.9, "labels": 0.15}),
    "mixed": Family(
        {
            "labels": 0.35,
            "taints": 0.3,
            "resources": 0.7,
            "ports": 0.15,
            "admission": 0.25,
            "interpod": 0.3,
            "spread": 0.35,
            "owners": 0.4,
            "priority": 0.4,
            "volumes": 0.25,
        }
    ),
}
