"""Reads the files in a directory, such as a repository, a chart or an unpacked support bundle."""

import os
import re
import shlex
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from podfit.errors import InputError
from podfit.inputs.discovery import files, unrecognized
from podfit.inputs.discovery.unrecognized import SkippedInputCollector
from podfit.kube.store.coverage import SkippedInput
from podfit.manifest import limits, source_file, yaml_parser
from podfit.manifest.source_file import SourceFile

T = TypeVar("T")
_SUFFIXES = (".json", ".jsonl", ".yaml", ".yml")
_LOG = re.compile(r"(?i)(?<![a-z])logs?(?![a-z])")
_KIND_IN_FILE_NAME = re.compile(r"(?:.*[-_.])?(nodes|pods)(?:[-_]errors)?(?:\.\w+)+|(nodes|pods)")
_EMPTY_DOCUMENTS = (b"null", b"[]", b"{}")
_KUSTOMIZATIONS = ("kustomization.yaml", "kustomization.yml", "Kustomization")
_NON_TRANSFORMING_KEYS = {"apiVersion", "kind", "metadata", "configMapGenerator", "secretGenerator"}
_PATCH_KEYS = ("patches", "patchesStrategicMerge", "patchesJson6902")


def parse_files(
    directory: str,
    parse: Callable[[str, bytes], T],
    skipped: SkippedInputCollector,
    *,
    include_text: bool,
) -> dict[Path, T]:
    """Return `parse(title, data)` for each file in `directory`, by path.

    `include_text` adds .txt files. A file that `parse` rejects is skipped, unless it has a
    malformed object. Raises InputError for such a file, and if no file is parsed.
    """
    results: dict[Path, T] = {}
    errors: list[InputError] = []
    initial_skipped_count = len(skipped.inputs)
    for path in _list_files(Path(directory), skipped, _SUFFIXES + (".txt",) * include_text):
        title, data = files.format_title(str(path)), b""
        try:
            data = files.read_raw_bytes(str(path))
            data = files.convert_to_utf8(data)
            results[path] = parse(title, data)
        except InputError as error:
            if _is_malformed(path, data):
                raise error.with_default_file(title) from error
            errors.append(error.with_default_file(title))
            skipped.scan_content(data[: limits.MAX_EVENT_BYTES].decode(errors="replace"))
            if data.strip() not in _EMPTY_DOCUMENTS:
                skip_file(path, skipped)
    if results:
        return results
    if unrendered := [part for part in skipped.inputs[initial_skipped_count:] if part.render]:
        cause = (
            f"needs rendering first: pipe {unrendered[0].render} into podfit, with - as the file"
        )
        raise InputError(cause, file=unrendered[0].file)
    if len(errors) == 1:
        raise errors[0]
    cause = "Kubernetes objects" if errors else "JSON or YAML files"
    raise InputError(f"the directory has no {cause}", file=files.format_title(directory))


def skip_file(path: Path, skipped: SkippedInputCollector) -> None:
    skipped.inputs.append(SkippedInput(files.format_title(str(path))))
    if kind := _infer_kind_from_path(path):
        skipped.incomplete_kinds.add(unrecognized.KINDS_BY_RESOURCE_NAME[kind])


def _infer_kind_from_path(path: Path) -> str | None:
    """Return "nodes", "pods" or None for a path such as pods-errors.json or pods/shop.json.

    Text files are excluded, because their content shows what they list.
    """
    name = path.name.lower().removesuffix(".gz")
    if name.startswith("._") or name.endswith((".txt", ".log", ".md")):
        return None
    if match := _KIND_IN_FILE_NAME.fullmatch(name):
        return match[1] or match[2]
    in_kind_directory = (
        name.endswith(_SUFFIXES) and path.parent.name in unrecognized.KINDS_BY_RESOURCE_NAME
    )
    return path.parent.name if in_kind_directory else None


def _is_malformed(path: Path, data: bytes) -> bool:
    if not data:  # The read may have failed.
        return not os.access(path, os.R_OK) or path.stat().st_size > limits.MAX_BYTES
    if data.startswith(files.GZIP_MAGIC):  # Decompression failed.
        return True
    text = data[: limits.MAX_EVENT_BYTES].decode(errors="replace")
    with suppress(InputError):
        values = source_file.parse_documents(SourceFile("", text))
        if path.suffix != ".txt":
            return any(map(unrecognized.is_object, values))
    return unrecognized.has_object_markers(text)


def _raise_read_error(error: OSError) -> None:
    raise InputError(f"cannot be read: {error.strerror}", file=files.format_title(error.filename))


def _list_files(
    directory: Path, skipped: SkippedInputCollector, suffixes: tuple[str, ...]
) -> list[Path]:
    """List the files with one of `suffixes`.

    Directory symlinks are not followed, to avoid loops.
    """
    paths: set[Path] = set()
    excluded_paths: set[Path] = set()
    for root, subdirectories, names in os.walk(directory, onerror=_raise_read_error):
        current = Path(root)
        subdirectories[:] = sorted(set(subdirectories) - {".git", "__MACOSX"})
        if "Chart.yaml" in names and _has_templates(current):
            skipped.inputs.append(_build_unrendered_input(current, "helm template"))
            subdirectories.clear()
            continue
        for name in set(names).intersection(_KUSTOMIZATIONS):
            excluded_paths |= {current / name, *_scan_kustomization(current / name, skipped)}
        for path in sorted(current / name for name in (*names, *subdirectories)):
            name = path.name.lower().removesuffix(".gz")
            is_log = name.endswith(".txt") and _LOG.search(str(path.relative_to(directory)))
            is_candidate = name.endswith(suffixes) and not is_log
            if path.name in subdirectories:
                if path.is_symlink() and not path.resolve().is_relative_to(directory.resolve()):
                    skip_file(path, skipped)
            elif is_candidate and os.path.isfile(path):  # noqa: PTH113 (false for a loop of links too)
                paths.add(path)
            elif is_candidate or _infer_kind_from_path(path):
                skip_file(path, skipped)
    return sorted(path for path in paths if Path(os.path.normpath(path)) not in excluded_paths)


def _build_unrendered_input(directory: Path, command: str) -> SkippedInput:
    title = files.format_title(str(directory))
    return SkippedInput(title, render=f"{command} {shlex.quote(title)}")


def _has_templates(chart: Path) -> bool:
    templates = (path for path in (chart / "templates").rglob("*") if path.is_file())
    return (chart / "charts").is_dir() or any(
        b"{{" in files.read_raw_bytes(str(path)) for path in templates
    )


def _scan_kustomization(path: Path, skipped: SkippedInputCollector) -> Iterator[Path]:
    """Yield the paths of a kustomization's patches, which are not objects.

    Records it in `skipped` if it transforms or adds objects.
    """
    values: list[object] = [{"unreadable": True}]
    with suppress(InputError):
        values = list(
            map(
                yaml_parser.construct_value,
                yaml_parser.compose_documents(files.decode_text(files.read_utf8(str(path)))),
            )
        )
    kustomization = values[0] if values and isinstance(values[0], Mapping) else {}
    list_fields = {key: value for key, value in kustomization.items() if isinstance(value, list)}
    has_external_resources = any(
        re.match(r"\.\./|\w+://|git", str(resource))
        for resource in list_fields.get("resources", ())
    )
    if has_external_resources or kustomization.keys() - _NON_TRANSFORMING_KEYS - {"resources"}:
        unrendered = _build_unrendered_input(path.parent, "kubectl kustomize")
        skipped.inputs.append(SkippedInput(files.format_title(str(path)), render=unrendered.render))
    for patch in (patch for key in _PATCH_KEYS for patch in list_fields.get(key, ())):
        name = patch.get("path") if isinstance(patch, Mapping) else patch
        yield Path(os.path.normpath(path.parent / str(name)))
