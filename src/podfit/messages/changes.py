"""Errors for a change that cannot be applied."""

UNKNOWN_KIND = "kind {kind} has no bearing on scheduling that podfit knows of"
OBJECT_NOT_FOUND = "there is no {ref}"
PATCH_REMOVES_OBJECT = "the patch leaves no object"
PRIORITY_CLASS_NOT_FOUND = 'there is no PriorityClass "{name}" in the input'
TOO_MANY_REPLICAS = "{ref} has more replicas than the limit of {limit:,}"
ATTACH_UNKNOWN = (
    'pods on several nodes use the ReadWriteOnce claim "{claim}", and the input does not show '
    "whether its CSIDriver attaches a volume to only one"
)
