"""Reports the custom resources whose pods podfit cannot evaluate."""

import shlex
from collections.abc import Iterable, Iterator
from dataclasses import replace

from podfit.kube.commands import Command
from podfit.kube.model.workload import CustomResource
from podfit.kube.store.coverage import SkippedInput
from podfit.kube.store.missing_inputs import MissingInput, MissingManifest, build_get_command
from podfit.manifest.document import Manifest
from podfit.manifest.source_map import CustomResourceMap
from podfit.messages import admission as admission_messages
from podfit.messages import diagnosis as messages


def build_unevaluated_input(resource: Manifest, reason: str) -> MissingInput:
    command = build_get_command("deployments,statefulsets,daemonsets,jobs", resource.obj.namespace)
    return MissingManifest(
        messages.RESOURCE_NOT_EVALUATED.format(resource=resource.obj.ref, reason=reason), command
    )


def list_operator_notes(manifest: Manifest) -> list[str]:
    """Return the caveats for a pod or workload that podfit derived from a custom resource."""
    source_map = manifest.location.source_map
    if not (isinstance(source_map, CustomResourceMap) and source_map.has_operator_containers):
        return []
    return [messages.OPERATOR_MAY_ADD_CONTAINERS]


def get_unsupported_reason(manifest: Manifest) -> str:
    """Return why a custom resource cannot be fully evaluated, or "" for any other manifest."""
    if not (isinstance(manifest.obj, CustomResource) and manifest.location.resource):
        return ""
    from podfit.inputs.custom_kinds import expansion

    contents = expansion.expand_resource(manifest.location.resource, manifest.location)
    return contents.limitation if contents else ""


def iter_skipped_resources(manifests: Iterable[Manifest]) -> Iterator[MissingInput]:
    """Yield an entry for each custom resource from which no pod was derived."""
    manifests = list(manifests)
    expanded_ids = {
        id(m.location.resource) for m in manifests if not isinstance(m.obj, CustomResource)
    }
    for manifest in manifests:
        if (
            isinstance(manifest.obj, CustomResource)
            and id(manifest.location.resource) not in expanded_ids
        ):
            reason = get_unsupported_reason(manifest) or messages.NO_POD_TEMPLATE
            yield replace(build_unevaluated_input(manifest, reason), decisive=False)


def iter_unrendered_inputs(skipped_inputs: Iterable[SkippedInput]) -> Iterator[MissingInput]:
    """Yield an entry for each chart or kustomization in `skipped_inputs`."""
    for skipped in skipped_inputs:
        if skipped.render:
            description = admission_messages.UNRENDERED_INPUT.format(file=skipped.file)
            program, *arguments = shlex.split(skipped.render)
            yield MissingManifest(description, Command(program, tuple(arguments)))
