"""The messages of `podfit capacity`."""

# Invalid input
SEVERAL_WORKLOADS = "capacity counts one pod or workload, and this has {names}; give one"
DAEMON_SET_NOT_COUNTED = "a DaemonSet has one pod for each node; podfit plan says if they all fit"

# Missing input
DEVICE_CLASS_NOT_COUNTED = "class {device_class} is not counted, as {cause}"
SHARED_DEVICES_NOT_COUNTED = "devices that several nodes share are not counted"
REQUESTS_UNKNOWN = "so what is requested and what is free are unknown"
POD_OWNERS_UNKNOWN = (
    "a description does not say which pods are DaemonSets', or whose the others are"
)
ALLOCATABLE_UNKNOWN = "the input does not say how much room {nodes_have} for {resources}"
