"""The Kubernetes API before scheduling: objects, versions, admission, validation and workloads."""
