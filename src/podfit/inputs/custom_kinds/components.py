"""Converts the components of a known custom resource to equivalent built-in workloads."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any, TypeVar

from podfit.errors import InputError
from podfit.inputs.custom_kinds import schema
from podfit.inputs.custom_kinds.schema import ComponentSpec, KindSpec
from podfit.kube.model.meta import FieldPath, get_at_path, set_at_path
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import Deployment, Job
from podfit.kube.validation.field_error import FieldError
from podfit.manifest.document import RawManifest, SourceLocation, build_input_error
from podfit.manifest.source_map import CustomResourceMap

T = TypeVar("T")
SCHEDULING_FIELDS = (
    "affinity",
    "nodeSelector",
    "priorityClassName",
    "tolerations",
    "topologySpreadConstraints",
)
COMPONENT_LABEL = "podfit/part"
"""The label that selects a component's pods if the resource specifies no selector."""


def parse_path(text: str, base: FieldPath = ()) -> FieldPath:
    steps = (step.replace("\\.", ".") for step in re.split(r"(?<!\\)\.", text.removeprefix("/")))
    start = () if text.startswith("/") else base
    return (*start, *(int(step) if step.isdecimal() else step for step in steps))


_TEMPLATE, _POD, _LABELS, _CLAIMS = map(
    parse_path, (schema.TEMPLATE, schema.POD, schema.LABELS, schema.CLAIMS)
)


def matches_conditions(resource: Mapping[str, Any], base: FieldPath, conditions: str) -> bool:
    """Evaluate `conditions` on `resource`. `a.b|c=d&e` means a.b is set, or c is d and e is set."""

    def matches_condition(condition: str) -> bool:
        text, _, expected = condition.partition("=")
        value = get_at_path(resource, parse_path(text, base))
        return str(value) == expected if expected else value not in (None, False)

    return any(
        all(map(matches_condition, clause.split("&"))) for clause in conditions.split("|") if clause
    )


@dataclass(frozen=True)
class Component:
    """A group of identical pods in one custom resource."""

    spec: ComponentSpec
    resource: Mapping[str, Any]
    location: SourceLocation
    resource_name: str
    path: FieldPath
    role: str
    """The component's name within the resource. Empty if the kind has only one component."""

    def substitute_placeholders(self, text: str) -> str:
        return text.replace("{name}", self.resource_name).replace("{part}", self.role.lower())

    @property
    def name(self) -> str:
        """The workload name, with the characters that such a name forbids replaced."""
        return re.sub(r"[^a-z0-9.-]", "-", self.substitute_placeholders(self.spec.name).lower())

    @property
    def labels(self) -> dict[str, str]:
        return {key: self.substitute_placeholders(value) for key, value in self.spec.labels.items()}

    @property
    def template_path(self) -> FieldPath | None:
        return parse_path(self.spec.template, self.path) if self.spec.template else None

    @property
    def workload_ref(self) -> Any:
        """The reference to the workload whose template this component uses, if any."""
        return self.spec.workload_ref and get_at_path(
            self.resource, parse_path(self.spec.workload_ref, self.path)
        )

    @property
    def count_path(self) -> FieldPath:
        """The path of the pod count in the generated workload."""
        return "spec", "parallelism" if self.spec.behaves_as is Job else "replicas"

    @property
    def explicit_counts(self) -> dict[FieldPath, int]:
        """The pod counts that the resource sets, by field path."""
        paths = (parse_path(text, self.path) for text in self.spec.replicas)
        return {path: count for path in paths if (count := self._get_int(path)) is not None}

    @property
    def desired_replicas(self) -> int:
        spec = self.spec
        default_count = (
            self._evaluate_formula(spec.compute_replicas)
            if spec.compute_replicas
            else spec.default_replicas
        )
        count = max(self.explicit_counts.values(), default=default_count)
        capped = min(count, self._get_int_or_default(spec.max_replicas, count))
        return max(capped - spec.excluded_replicas, 0) * self._get_int_or_default(
            spec.multiplier, 1
        )

    def _get_int_or_default(self, dotted_path: str, default: int) -> int:
        number = self._get_int(parse_path(dotted_path, self.path)) if dotted_path else None
        return default if number is None else number

    def _get_int(self, path: FieldPath) -> int | None:
        if (value := get_at_path(self.resource, path)) is None:
            return None
        if not re.fullmatch(r"[0-9]{1,9}", str(value)):
            raise self._build_error(path, "must be a whole number, and not negative")
        return int(value)

    def _evaluate_formula(self, formula: Callable[..., T], *args: object) -> T:
        try:
            return formula(self.resource["spec"], *args)
        except (ValueError, OverflowError) as error:
            raise self._build_error(self.path, str(error)) from error

    def _build_error(self, path: FieldPath, cause: str) -> InputError:
        title = f"{self.resource.get('kind')} {self.resource_name}"
        return build_input_error(FieldError(path, cause), title, self.location)

    def build_workload(self, namespace: str) -> RawManifest:
        workload, links = self._template
        links, counts, spec = dict(links), self.explicit_counts, self.spec
        desired_replicas = self.desired_replicas
        workload = set_at_path(workload, self.count_path, desired_replicas)
        if list(counts.values()).count(desired_replicas) == 1 and isinstance(
            get_at_path(self.resource, largest_path := max(counts, key=counts.__getitem__)), int
        ):
            links[self.count_path] = largest_path
        if spec.is_blue_green:
            workload = set_at_path(
                workload,
                parse_path(schema.ROLLING_UPDATE),
                {"maxSurge": "100%", "maxUnavailable": 0},
            )
        if spec.behaves_as is Deployment:
            workload = _set_default(workload, ("spec", "strategy", "type"), "RollingUpdate")
        if spec.behaves_as is not Job and not get_at_path(workload, ("spec", "selector")):
            selector_labels = {COMPONENT_LABEL: self.name[:63].strip("-.")}
            workload = set_at_path(workload, ("spec", "selector"), {"matchLabels": selector_labels})
            workload = set_at_path(
                workload, (*_LABELS, COMPONENT_LABEL), selector_labels[COMPONENT_LABEL]
            )
        workload = {
            "apiVersion": spec.behaves_as.group_version,
            "kind": spec.behaves_as.__name__,
            "metadata": {"name": self.name, "namespace": namespace},
            **workload,
        }
        return workload, spec.behaves_as, self._build_location(workload, links)

    def build_pod(self, metadata: Mapping[str, Any]) -> RawManifest:
        """Build one of the component's pods, without the claims from its claim templates."""
        workload, links = self._template
        template = get_at_path(workload, _TEMPLATE)
        pod = {"apiVersion": "v1", "kind": "Pod", **template}
        for key, value in metadata.items():
            pod = set_at_path(pod, ("metadata", key), value)
        pod_links = {
            (link[2:] or (key,)): (source_path if link[2:] else (*source_path, key))
            for link, source_path in links.items()
            if link[:2] == _TEMPLATE
            for key in ("metadata", "spec")
        }
        return pod, Pod, self._build_location(pod, pod_links)

    def _build_location(
        self, generated: Mapping[str, Any], links: Mapping[FieldPath, FieldPath]
    ) -> SourceLocation:
        source_map = CustomResourceMap(self.resource, generated, links, bool(self.spec.container))
        return replace(self.location, source_map=source_map)

    @cached_property
    def _template(self) -> tuple[Any, dict[FieldPath, FieldPath]]:
        """The workload's pod-defining fields, and the path in the resource that sets each."""
        workload: Any = {}
        links = {}
        for link, source_path in self._iter_links():
            # If two paths set the same field, the template takes precedence.
            if get_at_path(workload, link) is None:
                links[link] = source_path
                if (value := get_at_path(self.resource, source_path)) is not None:
                    workload = set_at_path(workload, link, value)
        for text, value in self.spec.defaults.items():
            default = self.substitute_placeholders(value) if isinstance(value, str) else value
            workload = _set_default(workload, parse_path(text), default)
        for key, value in self.labels.items():
            workload = _set_default(workload, (*_LABELS, key), value)
        if self.spec.container:
            workload = self._add_operator_containers(workload, links)
        return self._add_claim_template(workload) if self.spec.claim else workload, links

    def _iter_links(self) -> Iterator[tuple[FieldPath, FieldPath]]:
        if self.template_path:
            yield _TEMPLATE, self.template_path
        fields = {
            parse_path(link): parse_path(text, self.path) for link, text in self.spec.fields.items()
        }
        yield from fields.items()
        for link, text in self.spec.fallbacks.items():
            yield parse_path(link), parse_path(text, self.path)
        if not self.spec.is_inferred:
            yield from self._iter_misplaced_links(fields)

    def _iter_misplaced_links(
        self, fields: Mapping[FieldPath, FieldPath]
    ) -> Iterator[tuple[FieldPath, FieldPath]]:
        """Yield links for misspelled or misplaced scheduling fields, so that lint can report
        them.
        """
        known_keys = {
            str(source_path[-1]) for source_path in fields.values() if source_path[:-1] == self.path
        }
        for key in map(str, get_at_path(self.resource, self.path).keys() - known_keys):
            if self.template_path and key in SCHEDULING_FIELDS and not self.spec.container:
                yield ("spec", key), (*self.path, key)
            elif key not in SCHEDULING_FIELDS and get_close_matches(
                key[:64], known_keys.intersection(SCHEDULING_FIELDS), 1, 0.9
            ):
                yield (*_POD, key), (*self.path, key)

    def _add_operator_containers(self, workload: Any, links: dict[FieldPath, FieldPath]) -> Any:
        spec = self.spec
        default = spec.default_resources
        if spec.compute_resources:
            default = self._evaluate_formula(
                spec.compute_resources, get_at_path(self.resource, self.path)
            )
        workload = self._add_container(workload, links, spec.container, spec.resources, default)
        for name, text in spec.sidecars.items():
            if matches_conditions(self.resource, self.path, text):
                workload = self._add_container(workload, links, name, text, {})
        return workload

    def _add_container(
        self,
        workload: Any,
        links: dict[FieldPath, FieldPath],
        name: str,
        resources_path: str,
        default: object,
    ) -> Any:
        """Add container `name`.

        If it sets no resources, use those at `resources_path`, or else `default`.
        """
        containers = get_at_path(workload, (*_POD, "containers")) or []
        if not isinstance(containers, list):
            return workload
        names = [get_at_path(container, ("name",)) for container in containers]
        container_path = (*_POD, "containers", [*names, name].index(name))
        workload, target_path = (
            set_at_path(workload, (*container_path, "name"), name),
            (*container_path, "resources"),
        )
        if resources_path and not get_at_path(workload, target_path):
            links[target_path] = parse_path(resources_path, self.path)
            workload = set_at_path(
                workload, target_path, get_at_path(self.resource, links[target_path])
            )
        return (
            set_at_path(workload, target_path, default)
            if default and not get_at_path(workload, target_path)
            else workload
        )

    def _add_claim_template(self, workload: Any) -> Any:
        name, claim_path = self.substitute_placeholders(self.spec.claim), (*_CLAIMS, 0)
        volumes = get_at_path(workload, (*_POD, "volumes"))
        has_volume = isinstance(volumes, list) and any(
            get_at_path(volume, ("name",)) == name for volume in volumes
        )
        if (
            self.spec.default_size
            and not has_volume
            and not get_at_path(workload, (*claim_path, "metadata"))
        ):
            workload = _set_default(workload, parse_path(schema.SIZE), self.spec.default_size)
        if re.fullmatch(
            r"0[A-Za-z]*", str(get_at_path(workload, parse_path(schema.SIZE)))
        ) or not get_at_path(workload, claim_path):
            return set_at_path(workload, _CLAIMS, None)
        workload = _set_default(workload, (*claim_path, "metadata", "name"), name)
        return _set_default(workload, (*claim_path, "spec", "accessModes"), ["ReadWriteOnce"])


def _set_default(data: Any, path: FieldPath, value: Any) -> Any:
    return set_at_path(data, path, value) if get_at_path(data, path) is None else data


def list_components(
    kind: KindSpec, resource: Mapping[str, Any], location: SourceLocation, name: str
) -> list[Component]:
    return [
        Component(spec, resource, location, name, path, role)
        for spec in kind.components
        for path, role in _iter_component_paths(spec, resource)
        if isinstance(get_at_path(resource, path), Mapping)
        and (not spec.when or matches_conditions(resource, path, spec.when))
        and not matches_conditions(resource, path, spec.unless)
    ]


def _iter_component_paths(
    spec: ComponentSpec, resource: Mapping[str, Any]
) -> Iterator[tuple[FieldPath, str]]:
    path = parse_path(spec.path)
    if path[-1] != "*":
        yield path, spec.role
    elif isinstance(items := get_at_path(resource, path[:-1]), Mapping):
        yield from (((*path[:-1], key), str(key)) for key in items)
    elif isinstance(items, list):
        for i, item in enumerate(items):
            yield (*path[:-1], i), str(get_at_path(item, (spec.name_key,)) or i)
