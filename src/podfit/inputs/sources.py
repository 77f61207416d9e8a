"""Entry points that load a cluster, or the manifests to analyze, from paths or bytes."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import Any

from msgspec.structs import replace

from podfit.errors import InputError
from podfit.inputs import manifest_loader, merging
from podfit.inputs.cluster_part import ClusterPart
from podfit.inputs.discovery import container_logs, files, sections, unrecognized
from podfit.inputs.discovery.files import StrPath
from podfit.inputs.discovery.format_detection import InputFormat
from podfit.inputs.discovery.sections import Section
from podfit.inputs.discovery.unrecognized import SkippedInputCollector, WrongInputTypeError
from podfit.inputs.parsers import dumps
from podfit.kube.model.event import Event
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.scheduler_config import KubeSchedulerConfiguration
from podfit.kube.store.coverage import Coverage
from podfit.manifest import limits, source_file
from podfit.manifest.document import Manifest

_EVENT_INPUT_MESSAGE = "this is a scheduling event, which holds no pod and no node"
_USE_EVENT_HINT = "read it with podfit event"


def parse_cluster(
    sources: Iterable[tuple[str, bytes]], *, complete: bool
) -> tuple[list[KubeObject], Coverage]:
    """Parse a cluster from `sources`, which are pairs of a title and raw bytes."""
    skipped = SkippedInputCollector()
    parts = [part for source in sources for part in _parse_cluster_file(*source, skipped)]
    return merging.merge_parts(parts, skipped, complete=complete)


def parse_manifests(
    title: str, data: bytes, skipped: SkippedInputCollector | None = None
) -> list[Manifest]:
    """Parse the manifests in `data`, the raw bytes of one source."""
    return _reject_only_events(
        _parse_manifest_file(title, data, skipped or SkippedInputCollector())
    )


def read_cluster(
    paths: Iterable[StrPath], *, complete: bool, parsed: Sequence[Mapping[str, Any]] = ()
) -> tuple[list[KubeObject], Coverage]:
    skipped = SkippedInputCollector()
    parts = [dumps.convert_documents(parsed)] if parsed else []
    for path in [os.fspath(source) for source in paths]:
        if files.is_directory(path):
            parts += _read_cluster_directory(path, skipped)
        else:
            parts += _parse_cluster_file(*_read_source(path), skipped)
    return merging.merge_parts(parts, skipped, complete=complete)


def add_scheduler_config(
    objects: Iterable[KubeObject], path: StrPath | None
) -> Iterable[KubeObject]:
    """Append the configurations in `path`, so that their profiles override others of the same
    name.
    """
    if path is None:
        return objects
    configs = [
        replace(obj, beside_default=False)
        for obj in read_cluster([path], complete=False)[0]
        if isinstance(obj, KubeSchedulerConfiguration)
    ]
    if not configs:
        cause = f"has no KubeSchedulerConfiguration of {KubeSchedulerConfiguration.group_version}"
        raise InputError(cause, file=files.format_title(str(path)))
    refs = {config.ref for config in configs}
    other_objects = (
        obj for obj in objects if type(obj) is not KubeSchedulerConfiguration or obj.ref not in refs
    )
    return [*other_objects, *configs]


def read_manifests(
    paths: Iterable[StrPath], skipped: SkippedInputCollector | None = None
) -> list[Manifest]:
    skipped = skipped or SkippedInputCollector()
    manifests: list[Manifest] = []
    for path in [os.fspath(source) for source in paths]:
        if files.is_directory(path):
            manifests += _read_manifest_directory(path, skipped)
        else:
            manifests += _parse_manifest_file(*_read_source(path), skipped)
    return _reject_only_events(manifests)


@contextmanager
def _attribute_errors_to(title: str) -> Iterator[None]:
    """Add `title` as the file of any InputError, and convert a MemoryError to one."""
    try:
        yield
    except InputError as error:
        raise error.with_default_file(title) from error
    except MemoryError:
        raise InputError("is too large for the available memory", file=title) from None


def _read_source(path: str) -> tuple[str, bytes]:
    with _attribute_errors_to(files.format_title(path)):
        return files.format_title(path), files.read_raw_bytes(path)


def _read_cluster_directory(path: str, skipped: SkippedInputCollector) -> list[ClusterPart]:
    from podfit.inputs.discovery import bundles, directories

    def parse_file(title: str, data: bytes) -> list[ClusterPart]:
        return _parse_cluster_file(title, bundles.wrap_bare_array(title, data), skipped)

    return bundles.select_cluster_parts(
        path, directories.parse_files(path, parse_file, skipped, include_text=True), skipped
    )


def _parse_cluster_file(
    title: str, raw_data: bytes, skipped: SkippedInputCollector
) -> list[ClusterPart]:
    with _attribute_errors_to(title):
        parts = _parse_cluster_data(title, files.convert_to_utf8(raw_data), skipped)
    skipped.add_unread_types(title, {entry for part in parts for entry in part.unread_types})
    return parts


def _parse_cluster_data(
    title: str, raw_data: bytes, skipped: SkippedInputCollector
) -> list[ClusterPart]:
    if len(raw_data) > limits.MAX_TEXT_BYTES and not dumps.has_dump_prefix(raw_data):
        raise sections.build_too_large_error()
    # A dump can be a gigabyte, so try to parse it before copying it or decoding it to text.
    if part := dumps.try_fast_parse(title, raw_data):
        return [part]
    if (data := container_logs.strip_logs(raw_data)) is not raw_data:
        return _parse_cluster_data(title, data, skipped) if data and not data.isspace() else []
    if len(data) > limits.MAX_TEXT_BYTES:
        dumps.check_large_dump(data)
    parse = partial(_parse_cluster_section, skipped=skipped)
    return sections.parse_sections(title, sections.decode_within_limits(data), parse, skipped)


def _parse_cluster_section(section: Section, skipped: SkippedInputCollector) -> ClusterPart:
    match section.input_format:
        case InputFormat.DOCUMENTS:
            return dumps.parse_dump(section.source_file, skipped)
        case InputFormat.DESCRIPTION:
            from podfit.inputs.parsers.text import descriptions

            return descriptions.parse_descriptions(section.source_file, skipped)
        case InputFormat.TABLE:
            from podfit.inputs.parsers.text import node_table

            return node_table.parse_table(section.source_file.content)
        case InputFormat.TYPED_NODES:
            from podfit.inputs.parsers.text import typed_nodes

            return typed_nodes.parse_nodes(section.source_file.content)
        case InputFormat.EVENT:
            raise WrongInputTypeError(_EVENT_INPUT_MESSAGE, usage=_USE_EVENT_HINT)


def _read_manifest_directory(path: str, skipped: SkippedInputCollector) -> list[Manifest]:
    """Read the manifests in `path`.

    Uncertain fragments are skipped if there are other manifests.
    """
    from podfit.inputs.discovery import directories

    parse = partial(_parse_manifest_file, skipped=skipped)
    manifests_by_file = directories.parse_files(path, parse, skipped, include_text=False)
    uncertain_files = [
        file
        for file, manifests in manifests_by_file.items()
        if manifests and all(map(_is_uncertain_fragment, manifests))
    ]
    if any(
        manifests for file, manifests in manifests_by_file.items() if file not in uncertain_files
    ):
        for file in uncertain_files:
            directories.skip_file(file, skipped)
            del manifests_by_file[file]
    return [manifest for manifests in manifests_by_file.values() for manifest in manifests]


def _is_uncertain_fragment(manifest: Manifest) -> bool:
    if not (text := manifest.location.source_file) or not manifest.location.source_map:
        return False
    value = source_file.parse_documents(text)[manifest.location.document_index]
    return not (unrecognized.is_object(value) or manifest_loader.is_strict_fragment(value))


def _parse_manifest_file(
    title: str, raw_data: bytes, skipped: SkippedInputCollector
) -> list[Manifest]:
    with _attribute_errors_to(title):
        content = sections.decode_within_limits(files.convert_to_utf8(raw_data))
        parse = partial(_parse_manifest_section, skipped=skipped)
        return list(chain.from_iterable(sections.parse_sections(title, content, parse, skipped)))


def _reject_only_events(manifests: list[Manifest]) -> list[Manifest]:
    if manifests and all(isinstance(manifest.obj, Event) for manifest in manifests):
        raise InputError(
            _EVENT_INPUT_MESSAGE, usage=_USE_EVENT_HINT, file=manifests[0].location.file
        )
    return manifests


def _parse_manifest_section(section: Section, skipped: SkippedInputCollector) -> list[Manifest]:
    match section.input_format:
        case InputFormat.DOCUMENTS:
            return manifest_loader.load_documents(section.source_file, skipped)
        case InputFormat.DESCRIPTION if pods := manifest_loader.load_described_pods(
            section.source_file, skipped
        ):
            return pods
        case InputFormat.EVENT:
            raise WrongInputTypeError(_EVENT_INPUT_MESSAGE, usage=_USE_EVENT_HINT)
    cause = "this lists a cluster, and has no pod to analyze"
    raise WrongInputTypeError(cause, usage=manifest_loader.USE_FROM_HINT)
