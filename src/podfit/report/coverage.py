"""What a report does not cover: missing and skipped inputs, and the assumed version."""

from collections.abc import Sequence

from podfit.formatting import capitalize_first, format_list
from podfit.kube.model.pod import Pod
from podfit.kube.store.coverage import Coverage, SkippedInput, SkippedKind
from podfit.kube.store.missing_inputs import Unchecked
from podfit.kube.store.pod_coverage import is_system_namespace
from podfit.kube.versions.version import ClusterVersion, VersionSource
from podfit.report.writer import TextWriter
from podfit.results.snapshot import SnapshotAge

_SUPPLY_INPUT_HINT = (
    "Save the output of that command to a file, and add the file with another --from."
)
_EKSCTL_HINT = (
    "For a node group, give --from the output of: "
    "aws eks describe-nodegroup --cluster-name CLUSTER --nodegroup-name GROUP"
)
_COMPLETE_FLAG_HINT = (
    "A dump cannot show that there are none: add --complete, or use podfit snapshot."
)
_MIN_PLAUSIBLE_NAMESPACES = 3


def format_unchecked(entry: Unchecked) -> str:
    return f"{capitalize_first(entry.what)}."


def write_unchecked(writer: TextWriter, unchecked: Sequence[Unchecked]) -> None:
    seen_commands = set()
    for title, decisive in (
        ("Could not be checked", True),
        ("Not in the input, and unlikely to change the answer", False),
    ):
        if entries := [entry for entry in unchecked if entry.decisive == decisive]:
            writer.write_heading(title)
        for command in dict.fromkeys(entry.how for entry in entries):
            for entry in (entry for entry in entries if entry.how == command):
                writer.write_text(format_unchecked(entry), 2)
            if command in seen_commands:
                writer.write_text("The command above supplies these too.", 2, style="dim")
            else:
                writer.write_commands([command], 4, style="dim")
            seen_commands.add(command)
        if not all(entry.code in ("manifest", "unknown-rules") for entry in entries):
            writer.write_text(
                _SUPPLY_INPUT_HINT if decisive else _COMPLETE_FLAG_HINT, 2, style="dim"
            )


def format_pod_namespaces(coverage: Coverage) -> str:
    """Return which namespaces a dump has pods of, or "" if there is no reason for doubt."""
    namespaces = coverage.pod_namespaces
    has_system_pods = any(map(is_system_namespace, namespaces))
    is_plausible = has_system_pods and len(namespaces) >= _MIN_PLAUSIBLE_NAMESPACES
    if not namespaces or (is_plausible and coverage.has_all(Pod)):
        return ""
    names = format_list(sorted(namespaces))
    if coverage.has_all(Pod):
        return f"The input has pods only in {names}, and podfit counts those as all."
    return f"The input has pods only in {names}, and others seem to be missing."


def write_skipped_resources(writer: TextWriter, resources: Sequence[Unchecked]) -> None:
    if resources:
        writer.write_heading("Also in these files")
    for entry in resources:
        writer.write_text(format_unchecked(entry), 2, style="unsure")


CURRENT_CONTEXT_WARNING = "The commands go to your current context: check that it is this cluster."
_VERSION_SOURCE_LABELS: dict[VersionSource, str] = {
    "option": "the version that you chose",
    "server": "the server's version",
    "snapshot": "the snapshot's version",
    "kubelets": "the newest kubelet's version",
}


def format_version(kubernetes: ClusterVersion) -> str:
    stated, effective = kubernetes.reported, kubernetes.effective
    if kubernetes.source == "default":
        return f"Judged as Kubernetes {effective}, since the input gives no version."
    source_label = _VERSION_SOURCE_LABELS[kubernetes.source]
    if stated == effective:
        return f"Judged as Kubernetes {effective}, {source_label}."
    return (
        f"Judged as Kubernetes {effective.minor_release}, the nearest that podfit knows to "
        f"{stated}, {source_label}. The real scheduler may decide otherwise."
    )


def format_snapshot_age(age: SnapshotAge) -> str:
    if age.estimated:
        text = f"The snapshot has no capture time. Its newest timestamp is {age.captured_at}"
        return f"{text}, so it may be stale." if age.stale else f"{text}."
    text = f"The snapshot was captured at {age.captured_at}."
    return f"{text} It is stale: over a day old." if age.stale else text


def write_footer(writer: TextWriter, coverage: Coverage | None, age: SnapshotAge | None) -> None:
    """Write the context warning and the version. `coverage` is None if no cluster was read."""
    writer.write_blank_line()
    if writer.has_kubectl_command and not (coverage and coverage.connection):
        writer.write_text(CURRENT_CONTEXT_WARNING, style="unsure")
    if coverage:
        kubernetes = coverage.kubernetes
        is_known = kubernetes.reported == kubernetes.effective
        writer.write_text(format_version(kubernetes), style="dim" if is_known else "unsure")
    if age:
        writer.write_text(format_snapshot_age(age), style="unsure" if age.stale else "dim")


def format_skipped_inputs(skipped_inputs: Sequence[SkippedInput]) -> str:
    """Return the locations of `skipped_inputs`, never their content, or "" if there are none."""
    by_file: dict[str, list[tuple[int, int]]] = {}
    for skipped in skipped_inputs:
        if not (skipped.render or isinstance(skipped, SkippedKind)):
            by_file.setdefault(skipped.file, []).extend([skipped.lines] if skipped.lines else [])
    sentences = []
    if by_file:
        locations = format_list([_format_location(file, lines) for file, lines in by_file.items()])
        sentences.append(f"Passed over {locations}, where podfit found nothing that it can use.")
    if unrendered := [skipped for skipped in skipped_inputs if skipped.render]:
        sentences.append(
            f"Passed over {format_list([skipped.file for skipped in unrendered])}, which must be "
            f"rendered first, as with: {unrendered[0].render}"
        )
    if kinds := [skipped for skipped in skipped_inputs if isinstance(skipped, SkippedKind)]:
        sentences.append(_format_skipped_kinds(kinds))
    return " ".join(sentences)


def _format_skipped_kinds(kinds: Sequence[SkippedKind]) -> str:
    names = format_list(dict.fromkeys(skipped.kind for skipped in kinds))
    files = format_list(dict.fromkeys(skipped.file for skipped in kinds))
    sentence = f"Passed over the objects of kind {names} in {files}, which podfit does not read."
    is_eksctl = any(skipped.api_version.startswith("eksctl.io/") for skipped in kinds)
    return f"{sentence} {_EKSCTL_HINT}" if is_eksctl else sentence


def _format_location(file: str, lines: list[tuple[int, int]]) -> str:
    spans = [
        f"{first}-{last}" if last > first else str(first) for first, last in sorted(set(lines))
    ]
    word = "line" if len(spans) == 1 and spans[0].isdecimal() else "lines"
    return f"{word} {format_list(spans)} of {file}" if spans else file
