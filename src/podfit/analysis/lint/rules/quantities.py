"""Rules on requests and limits with a wrong or missing unit."""

import re
from collections.abc import Iterator

from podfit.analysis.lint.rule import Problem, rule
from podfit.analysis.lint.target import LintTarget
from podfit.kube.model.meta import FieldPath
from podfit.kube.model.pod import PodSpec, Resources
from podfit.kube.quantity import Quantity, parse_milli_units
from podfit.messages import lint as messages

_MEBIBYTE = 1024**2 * 1000
# No machine has less memory per core than this.
_MIN_MEMORY_PER_CORE = 64 * _MEBIBYTE
_MAX_MACHINE_CORES = 2000


def _iter_quantities(
    spec: PodSpec, resource: str
) -> Iterator[tuple[FieldPath, Quantity, Resources]]:
    resource_blocks = [(path, container.resources) for path, container in spec.iter_containers()]
    if spec.resources:
        resource_blocks.append((("spec",), spec.resources))
    for path, resources in resource_blocks:
        for field_name, quantities in (
            ("requests", resources.requests),
            ("limits", resources.limits),
        ):
            if resource in quantities:
                yield (*path, "resources", field_name, resource), quantities[resource], resources


@rule("memory-unit", "error", "A memory quantity with the wrong unit", "values")
def memory_unit(target: LintTarget) -> Iterator[Problem]:
    """`512m` is 0.512 bytes and `512` is 512 bytes; mebibytes are `512Mi`. With such a limit the
    container cannot run. The same goes for `ephemeral-storage`.

    It is a warning for a request, which then reserves next to nothing.
    """
    for resource in ("memory", "ephemeral-storage"):
        for path, quantity, _ in _iter_quantities(target.declared_spec, resource):
            match = re.fullmatch(r"([0-9.]+)(m?)", str(quantity))
            # The API server stores 1.2Gi as 1288490188800m, and users write 1 for a minimal amount.
            if not match or not 0 < parse_milli_units(quantity) < _MEBIBYTE or match[0] == "1":
                continue
            size_text = messages.QUANTITY_IN_BYTES.format(
                resource=resource, quantity=quantity, byte_count=parse_milli_units(quantity) / 1000
            )
            unit = "Mi" if match[2] or float(match[1]) > 32 else "Gi"
            help_text = messages.WRITE_INSTEAD.format(correction=match[1] + unit)
            if "limits" in path:
                yield Problem(path, messages.LIMIT_TOO_SMALL.format(size=size_text), help_text)
            else:
                yield Problem(
                    path, messages.REQUEST_TOO_SMALL.format(size=size_text), help_text, "warning"
                )


@rule("cpu-unit", "error", "CPU without its m", "values")
def cpu_unit(target: LintTarget) -> Iterator[Problem]:
    """`cpu: 250` is 250 whole cores; a quarter of a core is `250m`. This is reported for round
    numbers from 100 up, and for ten cores or more with less than 64Mi of memory each, unless a
    node is that large.

    It is an error for a request that is beyond all the nodes or out of all proportion to the
    memory, and otherwise a warning.
    """
    for path, quantity, resources in _iter_quantities(target.declared_spec, "cpu"):
        cores, fraction = divmod(parse_milli_units(quantity), 1000)
        if fraction or cores < 10 or str(quantity).endswith("m"):
            continue
        if target.has_all_nodes and max(target.nodes.get_allocatable("cpu")) >= cores * 1000:
            continue
        is_request = "requests" in path or "cpu" not in resources.requests
        memory = max(
            parse_milli_units(quantities.get("memory", 0))
            for quantities in (resources.requests, resources.limits)
        )
        has_too_little_memory = _MEBIBYTE <= memory < cores * _MIN_MEMORY_PER_CORE and is_request
        is_impossible = has_too_little_memory or cores > _MAX_MACHINE_CORES
        if not is_impossible and not (cores >= 100 and (cores % 50 == 0 or cores > 500)):
            continue
        size_text = messages.CPU_IN_CORES.format(quantity=quantity, cores=cores)
        match = re.fullmatch(r"([0-9]+)Mi?", str(quantity))
        help_text = messages.WRITE_INSTEAD.format(correction=f"{match[1] if match else cores}m")
        if not is_request:
            yield Problem(
                path, messages.LIMIT_TOO_LARGE.format(size=size_text), help_text, "warning"
            )
        elif is_impossible or target.has_all_nodes:
            yield Problem(path, messages.REQUEST_FITS_NO_NODE.format(size=size_text), help_text)
        else:
            yield Problem(
                path, messages.REQUEST_FITS_FEW_NODES.format(size=size_text), help_text, "warning"
            )


RULES = (memory_unit, cpu_unit)
