"""Benchmark input files, each generated on first use."""

import json
import random
import textwrap
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import ryaml

from benchmarks import pools, varied_cluster
from conformance import benchmark
from conformance.objects import Object, make_object, with_metadata, with_spec


def _format_compact_json(objects: Iterable[Object]) -> Iterator[str]:
    yield '{"apiVersion": "v1", "items": ['
    for i, obj in enumerate(objects):
        yield f"{',' * bool(i)}\n{json.dumps(obj, sort_keys=True)}"
    yield '\n], "kind": "List"}\n'


def _format_indented_json(objects: Iterable[Object]) -> Iterator[str]:
    yield '{\n    "apiVersion": "v1",\n    "items": ['
    for i, obj in enumerate(objects):
        yield ",\n" if i else "\n"
        yield textwrap.indent(json.dumps(obj, indent=4, sort_keys=True), " " * 8)
    yield '\n    ],\n    "kind": "List"\n}\n'


def _format_yaml_list(objects: Iterable[Object]) -> Iterator[str]:
    yield "apiVersion: v1\nitems:\n"
    yield from (ryaml.dumps([json.loads(json.dumps(obj, sort_keys=True))]) for obj in objects)
    yield "kind: List\n"


def _format_yaml_documents(objects: Iterable[Object]) -> Iterator[str]:
    return (f"---\n{ryaml.dumps(obj)}" for obj in objects)


def _with_random_priority(obj: Object) -> Object:
    """Give `obj` one of 1,000 priorities if it is a pod."""
    if obj["kind"] != "Pod":
        return obj
    return with_spec(obj, priority=random.Random(obj["metadata"]["name"]).randrange(1000))


def _with_unique_taint(obj: Object) -> Object:
    if obj["kind"] != "Node":
        return obj
    taint = {"key": "tenant", "value": obj["metadata"]["name"], "effect": "NoSchedule"}
    return with_spec(obj, taints=[*obj["spec"]["taints"], taint])


@dataclass(frozen=True)
class InputFiles:
    directory: Path
    node_count: int
    pod_count: int

    def _ensure_file(
        self,
        name: str,
        objects: Iterable[Object],
        serialize: Callable[[Iterable[Object]], Iterator[str]] = _format_compact_json,
    ) -> Path:
        path = self.directory / f"{self.node_count}-{self.pod_count}-{name}"
        if not path.exists():
            with (partial_path := path.with_suffix(".partial")).open("w") as file:
                file.writelines(serialize(objects))
            partial_path.rename(path)
        return path

    @staticmethod
    def from_varied_size(directory: Path, node_count: int) -> "InputFiles":
        return InputFiles(directory, node_count, varied_cluster.PODS_PER_NODE * node_count)

    def _iter_objects(self) -> Iterator[Object]:
        return map(benchmark.with_uid, benchmark.generate_cluster(self.node_count, self.pod_count))

    def ensure_cluster(self) -> Path:
        return self._ensure_file("cluster.json", self._iter_objects())

    def ensure_indented_cluster(self) -> Path:
        return self._ensure_file("indented.json", self._iter_objects(), _format_indented_json)

    def ensure_yaml_cluster(self) -> Path:
        return self._ensure_file("cluster.yaml", self._iter_objects(), _format_yaml_list)

    def ensure_priority_cluster(self) -> Path:
        priority_class = make_object("scheduling.k8s.io/v1", "PriorityClass", "top", value=1000)
        return self._ensure_file(
            "priorities.json",
            chain([priority_class], map(_with_random_priority, self._iter_objects())),
        )

    def ensure_tainted_cluster(self) -> Path:
        return self._ensure_file("tainted.json", map(_with_unique_taint, self._iter_objects()))

    def ensure_varied_cluster(self) -> Path:
        return self._ensure_file(
            "varied.json", map(benchmark.with_uid, varied_cluster.generate_cluster(self.node_count))
        )

    def ensure_varied_pending_pods(self, workload_count: int) -> Path:
        pods = map(benchmark.with_uid, map(varied_cluster.build_pending_pod, range(workload_count)))
        return self._ensure_file(
            f"varied-pending-{workload_count}.json", pods, _format_indented_json
        )

    def ensure_oversized_workloads(self, workload_count: int) -> Path:
        manifests = map(varied_cluster.build_oversized_deployment, range(workload_count))
        return self._ensure_file(
            f"too-large-{workload_count}.yaml", manifests, _format_yaml_documents
        )

    def ensure_karpenter_pools(self, *, tainted: bool) -> Path:
        objects = chain(
            pools.generate_node_pools(20, tainted=tainted), pools.generate_instance_types(1000)
        )
        return self._ensure_file(f"karpenter{'-tainted' * tainted}.json", objects)

    def ensure_unschedulable_pod(self) -> Path:
        return self._ensure_file("one.json", benchmark.build_unschedulable_pods()[:1])

    def ensure_preemptor(self) -> Path:
        """Return the path of a pod that requests nearly all CPU of the largest nodes, so it has
        victims on each of them.
        """
        pod = with_spec(benchmark.build_replica(9, "urgent"), priorityClassName="top")
        pod["spec"]["containers"][0]["resources"]["requests"]["cpu"] = "60"
        return self._ensure_file("preemptor.json", [pod])

    def ensure_pending_pods(self, workload_count: int, replica_count: int) -> Path:
        pods = (
            with_metadata(pod, name=f"{pod['metadata']['name']}-{i}", uid=f"{app}-{i}")
            for app, pod in enumerate(benchmark.build_unschedulable_pods()[:workload_count])
            for i in range(replica_count)
        )
        return self._ensure_file(f"pending-{workload_count}x{replica_count}.json", pods)


def build_deployments(total_replicas: int) -> list[Object]:
    """Return ten new Deployments with the same mix of constraints as the benchmark cluster."""

    def build_deployment(app: int) -> Object:
        pod = benchmark.build_replica(app, "")
        labels = {"app": pod["metadata"]["labels"]["app"]}
        template = {"metadata": {"labels": labels}, "spec": pod["spec"]}
        spec = {
            "replicas": total_replicas // 10,
            "selector": {"matchLabels": labels},
            "template": template,
        }
        return make_object("apps/v1", "Deployment", labels["app"], "team-0", spec=spec)

    return list(map(build_deployment, range(9000, 9010)))
