"""Why the API server refuses an object, and what to do about it."""

KIND_CASE = '"{kind}" is not a kind, since kinds are case-sensitive'
API_UNKNOWN = "Kubernetes {version} has no {kind} in {api_version}"
API_TOO_NEW = "Kubernetes {version} has no {kind} in {api_version}, which was added in {added}"
API_REMOVED = "Kubernetes {version} has no {kind} in {api_version}, which was removed in {removed}"
USE_API = "Use {api_version}. Give helm template the cluster's --kube-version and --api-versions."
REMOVE_OBJECT = "Leave the object out."

NAMESPACE_NOT_FOUND = 'the namespace "{name}" does not exist'
CREATE_NAMESPACE = (
    "Correct the name, or create the namespace. If helm --create-namespace will create it, add a "
    "Namespace manifest with another -f."
)
NAMESPACE_TERMINATING = 'the namespace "{name}" is Terminating, so nothing can be created in it'
WAIT_FOR_NAMESPACE = "Wait until the namespace is deleted, and create it again."

SECURITY_VALUE_FORBIDDEN = 'is forbidden by Pod Security "{level}" in namespace {namespace}'
SECURITY_VALUE_REQUIRED = 'must be {value} for Pod Security "{level}" in namespace {namespace}'
SECURITY_HINT = "The pod is refused, not its workload. Change the field, or the label {label}."
SECURITY_FIELDS_MISSING = (
    'namespace {namespace} enforces Pod Security "{level}", and the input does not record the '
    "securityContext of its pods (as in an older snapshot)"
)
SECURITY_DEFAULTS_UNKNOWN = (
    'namespace {namespace} enforces Pod Security "{level}", which refuses the pod unless its '
    "chart, its operator or the platform completes its securityContext"
)

UNRENDERED_INPUT = "{file} may create or change pods, and must be rendered first"
