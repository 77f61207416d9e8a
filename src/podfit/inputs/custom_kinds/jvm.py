"""Computes pod resources for Spark and Flink, which derive them from JVM settings."""

import math
import re
from collections.abc import Mapping
from typing import Any

from podfit.kube.model.meta import get_at_path

_MEBIBYTE = 1024**2
_MIN_SPARK_OVERHEAD_MIB = 384


def _parse_mebibytes(raw_value: object, default_unit: str) -> int:
    """Parse a JVM memory size. `512m` is 512 MiB here, not 0.512 bytes as in Kubernetes."""
    size = re.fullmatch(r"([0-9]{1,15}(?:\.[0-9]{1,9})?) ?([kmgt]?)i?b?", str(raw_value).lower())
    if not size:
        raise ValueError(f'"{str(raw_value)[:20]}" is not an amount of memory, such as 512m or 2g')
    unit: int = 1024 ** "bkmgt".index(size[2] or default_unit)
    return math.ceil(float(size[1]) * unit / _MEBIBYTE)


def compute_spark_resources(spec: Mapping[str, Any], role: Mapping[str, Any]) -> dict[str, Any]:
    heap = _parse_mebibytes(role.get("memory") or "1g", "m")
    factor = spec.get("memoryOverheadFactor") or (
        0.4 if spec.get("type") in ("Python", "R") else 0.1
    )
    overhead = max(int(heap * float(str(factor))), _MIN_SPARK_OVERHEAD_MIB)
    if explicit_overhead := role.get("memoryOverhead"):
        overhead = _parse_mebibytes(explicit_overhead, "m")
    limits = {"memory": f"{heap + overhead}Mi"}
    if gpu := get_at_path(role, ("gpu", "name")):
        limits[str(gpu)] = str(get_at_path(role, ("gpu", "quantity")))
    cpu = role.get("coreRequest") or role.get("cores") or 1
    return {"requests": {"cpu": str(cpu), **limits}, "limits": limits}


def compute_flink_resources(_: Mapping[str, Any], role: Mapping[str, Any]) -> dict[str, Any]:
    amounts = {"cpu": str(get_at_path(role, ("resource", "cpu")) or 1)}
    if memory := get_at_path(role, ("resource", "memory")):
        amounts["memory"] = f"{_parse_mebibytes(memory, 'b')}Mi"
    return {"requests": amounts, "limits": amounts}


def count_task_managers(spec: Mapping[str, Any]) -> int:
    """Return the number of task managers that the job's slots need, or 0 for a session cluster."""
    if not spec.get("job"):
        return 0
    slots = get_at_path(spec, ("flinkConfiguration", "taskmanager.numberOfTaskSlots")) or 1
    return math.ceil(
        int(str(get_at_path(spec, ("job", "parallelism")) or 1)) / max(int(str(slots)), 1)
    )
