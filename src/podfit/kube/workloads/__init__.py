"""The pods and claims that controllers create, and which workload owns a pod."""
