"""Karpenter NodePools and instance types that match the benchmark cluster's `pool` label."""

from collections.abc import Iterator

from conformance.objects import Object, make_object, with_metadata

_AWS_LABEL_PREFIX = "karpenter.k8s.aws/instance-"
_CPU_COUNTS = 1, 2, 4, 8, 16, 32, 48, 64, 96, 128
_MEMORY_PER_CPU = {"c": 2, "m": 4, "r": 8, "x": 16}


def generate_instance_types(count: int) -> Iterator[Object]:
    """Yield `count` instance types, each offered on demand and as spot in three zones."""
    for index in range(count):
        family, cpu = index // len(_CPU_COUNTS), _CPU_COUNTS[index % len(_CPU_COUNTS)]
        category, generation = "cmrx"[family % 4], 1 + family // 4
        memory = cpu * _MEMORY_PER_CPU[category]
        attributes = {"category": category, "generation": generation, "cpu": cpu}
        labels = {_AWS_LABEL_PREFIX + name: str(value) for name, value in attributes.items()}
        labels |= {
            _AWS_LABEL_PREFIX + "family": f"{category}{generation}",
            "kubernetes.io/arch": "amd64",
        }
        spec = {
            "capacity": {"cpu": str(cpu), "memory": f"{memory}Gi", "pods": "110"},
            "allocatable": {"cpu": f"{cpu * 950}m", "memory": f"{memory * 950}Mi", "pods": "110"},
            "offerings": [
                {
                    "zone": f"zone-{zone}",
                    "capacityType": capacity_type,
                    "price": (cpu + memory / 4) * rate,
                }
                for zone in "abc"
                for capacity_type, rate in (("on-demand", 0.02), ("spot", 0.008))
            ],
        }
        instance_type = make_object(
            "podfit/v1", "InstanceType", f"{category}{generation}.x{cpu}", spec=spec
        )
        yield with_metadata(instance_type, labels=labels)


def generate_node_pools(count: int, *, tainted: bool) -> Iterator[Object]:
    for index in range(count):
        requirements = [
            {
                "key": _AWS_LABEL_PREFIX + "category",
                "operator": "NotIn",
                "values": ["cmrx"[index % 4]],
            },
            {"key": _AWS_LABEL_PREFIX + "generation", "operator": "Gt", "values": [str(index % 5)]},
            {"key": "karpenter.sh/capacity-type", "operator": "In", "values": ["on-demand"]},
        ]
        taints = [{"key": "dedicated", "effect": "NoSchedule"}] * tainted
        template = {
            "metadata": {"labels": {"pool": f"pool-{index}"}},
            "spec": {"requirements": requirements, "taints": taints},
        }
        spec = {"template": template, "weight": 1 + index, "limits": {"cpu": "1000"}}
        yield make_object("karpenter.sh/v1", "NodePool", f"pool-{index}", spec=spec)
