"""The commands that delete an object and create it again: back up, validate, delete, create."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from podfit.formatting import format_list, pluralize
from podfit.kube.admission import recreation
from podfit.kube.commands import BackupFile, Command, build_backup_script, build_kubectl
from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import Namespace
from podfit.kube.model.workload import Job
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.workloads import owners
from podfit.manifest.patches import Operation
from podfit.messages import fixes as messages
from podfit.results.harms import REPEATED_WORK, Harm, list_deletion_harms

Patch = list[Operation] | dict[str, Any]
"""A JSON patch, or a strategic merge patch."""

OLD_MANIFEST, NEW_MANIFEST = BackupFile("old.yaml"), BackupFile("new.yaml")
_JOB_LABELS = dict.fromkeys(
    f"{prefix}{name}"
    for name in ("controller-uid", "job-name")
    for prefix in ("", "batch.kubernetes.io/")
)
# The API server generates these, and refuses a new object that has those of an old one.
WITHOUT_JOB_SELECTOR = {
    "metadata": {"labels": _JOB_LABELS},
    "spec": {"selector": None, "template": {"metadata": {"labels": _JOB_LABELS}}},
}
_WITHOUT_ADMISSION_FIELDS = {"spec": dict.fromkeys(("priority", "preemptionPolicy", "overhead"))}
_WITHOUT_PROVISIONER = {
    "metadata": {
        "annotations": {
            "volume.kubernetes.io/selected-node": None,
            "volume.kubernetes.io/storage-provisioner": None,
            "volume.beta.kubernetes.io/storage-provisioner": None,
        }
    }
}
# If this field is set by the time of the paste, the object is in use and must not be deleted.
_IN_USE_PATHS = {
    "Pod": "/spec/nodeName",
    "PersistentVolumeClaim": "/spec/volumeName",
    "ResourceClaim": "/status/allocation",
}
# Reserves a random suffix and a completion index in a 63-character hostname.
_MAX_PREFIX_LENGTH = 45


def build_recreation(
    ref: Ref,
    patches: Sequence[Patch],
    store: ObjectStore,
    new_pod: Pod | None = None,
    source_file: str = "",
) -> Command:
    """Return the script that replaces `ref` with its patched manifest, or with `source_file`.

    `new_pod` is the replacement pod, or a pod of the replacement Job.
    """
    existing = store.find(ref)
    steps = [build_backup([ref])]
    is_running = isinstance(existing, Pod) and existing.spec.node_name
    if (path := _IN_USE_PATHS.get(ref.kind)) and not is_running:
        guard: Patch = [{"op": "test", "path": path, "value": None}]
        steps.append(build_local_patch([guard], OLD_MANIFEST, "name"))
    patches = [*filter(None, patches), *_list_cleanup_patches(ref, store, new_pod)]
    steps.append(build_local_patch(patches, source_file or OLD_MANIFEST).write_to(NEW_MANIFEST))
    return build_backup_script([*steps, *_build_replacement([ref], store, new_pod)])


def build_job_rerun(
    cron_job: Ref,
    patch_commands: Sequence[Command],
    jobs: Sequence[Ref],
    store: ObjectStore,
    new_pod: Pod | None,
) -> Command:
    """Return the script that patches `cron_job`, and replaces `jobs` with one from its template."""
    flags = [f"--from=cronjob/{cron_job.name}", "--dry-run=client", "-o", "yaml"]
    new_job = build_kubectl("create job rerun", namespace=cron_job.namespace, flags=flags)
    # A generated name cannot collide with an earlier rerun.
    named_job = new_job.pipe_to(build_local_patch([_build_name_patch(cron_job.name)]))
    return build_backup_script(
        [
            build_backup(jobs),
            *patch_commands,
            named_job.write_to(NEW_MANIFEST),
            *_build_replacement(jobs, store, new_pod),
        ]
    )


def build_backup(refs: Sequence[Ref]) -> Command:
    return _build_for_refs("get -o yaml", refs).write_to(OLD_MANIFEST)


def build_deletion(refs: Sequence[Ref]) -> Command:
    return _build_for_refs("delete", refs)


def build_local_patch(
    patches: Sequence[Patch], source: str | BackupFile = "-", output_format: str = "yaml"
) -> Command:
    """Return a pipeline that prints `source` with `patches` applied, and changes no cluster."""
    first, *rest = patches
    patch_type = ["--type=json"] if isinstance(first, list) else []
    options = ("-o", output_format, *patch_type, "-p", msgspec.json.encode(first).decode())
    command = Command("kubectl", ("patch", "--local", "-f", source, *options))
    return command.pipe_to(build_local_patch(rest)) if rest else command


def has_generated_selector(job: Ref, pod: Pod | None, store: ObjectStore) -> bool:
    """Return False for `manualSelector`, which `pod` shows if `store` lacks `job`."""
    if isinstance(existing := store.find(job), Job):
        return not existing.spec.manual_selector
    return not pod or any(key.endswith("controller-uid") for key in pod.labels)


def _list_cleanup_patches(ref: Ref, store: ObjectStore, pod: Pod | None) -> list[Patch]:
    if ref.kind == "Job":
        is_generated = has_generated_selector(ref, pod, store)
        return [WITHOUT_JOB_SELECTOR if is_generated else {"status": None}]
    by_kind: dict[str, list[Patch]] = {
        "Pod": [_WITHOUT_ADMISSION_FIELDS],
        "PersistentVolumeClaim": [_WITHOUT_PROVISIONER],
    }
    return by_kind.get(ref.kind, [])


def _build_for_refs(verb: str, refs: Sequence[Ref]) -> Command:
    targets = (f"{ref.kind.lower()}/{ref.name}" for ref in refs)
    return build_kubectl(verb, *targets, namespace=refs[0].namespace)


def _get_name_prefix(name: str) -> str:
    return f"{name[:_MAX_PREFIX_LENGTH].rstrip('.-')}-"


def _build_name_patch(name: str) -> dict[str, Any]:
    return {"metadata": {"name": None, "generateName": _get_name_prefix(name)}}


def _build_replacement(
    old_refs: Sequence[Ref], store: ObjectStore, new_pod: Pod | None
) -> Iterator[Command]:
    """Yield the steps that validate `NEW_MANIFEST`, delete `old_refs`, and create it."""
    ref = old_refs[0]
    pod_quotas = _find_shared_pod_quotas(old_refs, store, new_pod)
    # A dry run under the old name would fail with AlreadyExists.
    name_patch = _build_name_patch(ref.name)
    quotas = pod_quotas if ref.kind == "Pod" else _find_shared_count_quotas(old_refs, store)
    yield _build_dry_run(name_patch, ref.namespace, quotas)
    if ref.kind == "Job":  # The server accepts a Job even if it will refuse each of its pods.
        template_as_pod: list[Operation] = [
            {"op": "add", "path": "/apiVersion", "value": "v1"},
            {"op": "add", "path": "/kind", "value": "Pod"},
            {"op": "copy", "from": "/spec/template/metadata", "path": "/metadata"},
            {"op": "copy", "from": "/spec/template/spec", "path": "/spec"},
            {"op": "add", "path": "/status", "value": {}},
            {"op": "add", "path": "/metadata/generateName", "value": _get_name_prefix(ref.name)},
        ]
        yield _build_dry_run(template_as_pod, ref.namespace, pod_quotas)
    yield build_deletion(old_refs)
    yield build_kubectl("create", namespace=ref.namespace).add_arguments("-f", NEW_MANIFEST)


def _build_dry_run(patch: Patch, namespace: str, shared_quotas: Sequence[str]) -> Command:
    """A dry run is charged on top of the old object, which can exceed `shared_quotas`.

    Quota is the last admission plugin, so that error shows that all the others have passed.
    """
    dry_run = build_kubectl("create --dry-run=server -f -", namespace=namespace)
    expected_errors = [f"exceeded quota: {name}," for name in shared_quotas]
    return build_local_patch([patch], NEW_MANIFEST).pipe_to(dry_run.accept_errors(expected_errors))


def _find_shared_pod_quotas(
    old_refs: Sequence[Ref], store: ObjectStore, new_pod: Pod | None
) -> list[str]:
    """Return the quotas that admit `new_pod` instead of the old pods, but not in addition."""
    if not new_pod:
        return []
    old_pods = [pod for ref in old_refs for pod in list_deleted_pods(ref, store)]
    if recreation.find_pod_violations(new_pod, old_pods, store):
        return []
    violations = recreation.find_pod_violations(new_pod, [], store)
    return sorted({violation.quota.name for violation in violations})


def _find_shared_count_quotas(old_refs: Sequence[Ref], store: ObjectStore) -> list[str]:
    if any(recreation.find_count_violations(old_refs[0], store, len(old_refs))):
        return []
    return sorted(set(recreation.find_count_violations(old_refs[0], store, 0)))


def list_deleted_pods(ref: Ref, store: ObjectStore) -> list[Pod]:
    """Return the unfinished pods that are deleted with `ref`."""
    existing = store.find(ref)
    return [existing] if isinstance(existing, Pod) else owners.list_owned_pods(ref, store)


SAFEGUARDS = messages.RECREATION_SAFEGUARDS
_POD_SECURITY_LABEL = "pod-security.kubernetes.io/enforce"


def list_recreation_harms(refs: Sequence[Ref], store: ObjectStore) -> list[Harm]:
    """Return the running pods and the completions that deleting `refs` discards."""
    pods = (pod for ref in refs for pod in list_deleted_pods(ref, store))
    harms = list_deletion_harms([pod for pod in pods if pod.spec.node_name])
    jobs = (job for job in map(store.find, refs) if isinstance(job, Job))
    if completion_count := sum(job.status.succeeded for job in jobs):
        harms.append(Harm("data-loss", f"discards {pluralize(completion_count, 'completion')}"))
    if any(ref.kind == "Job" and not store.find(ref) and _may_have_run(ref, store) for ref in refs):
        harms.append(REPEATED_WORK)  # The number of completions is unknown.
    return harms


def _may_have_run(job: Ref, store: ObjectStore) -> bool:
    """Return False if `store` has all the pods of `job`, and none was ever bound to a node."""
    if not store.is_kind_complete(Pod, job.namespace):
        return True
    return job in store.get_index(_index_bound_pod_owners, Pod)


def _index_bound_pod_owners(store: ObjectStore) -> set[Ref | None]:
    return {owners.get_direct_owner(pod) for pod in store.iter_objects(Pod) if pod.spec.node_name}


def describe_recreation(refs: Sequence[Ref], store: ObjectStore) -> str:
    """Return the note for deleting the pod or the Jobs in `refs`, and creating a replacement."""
    pods = [pod for ref in refs for pod in list_deleted_pods(ref, store)]
    harms = list_recreation_harms(refs, store)
    sentences = [f"That {format_list(harm.message for harm in harms)}."] if harms else []
    if refs[0].kind == "Job":
        sentences.append(messages.JOB_RESTARTS)
    elif harms:
        sentences.append(messages.POD_DATA_LOST)
    else:
        sentences.append(messages.OWNED_OBJECTS_DELETED)
    if any(volume.ephemeral for pod in pods for volume in pod.spec.volumes):
        sentences.append(messages.EPHEMERAL_CLAIMS_DELETED)
    sentences.append(SAFEGUARDS)
    namespace = store.get(Namespace, refs[0].namespace)
    level = namespace.labels.get(_POD_SECURITY_LABEL) if namespace else None
    if level and level != "privileged":
        sentences.append(messages.POD_SECURITY_UNCHECKED.format(level=level))
    return " ".join(sentences)
