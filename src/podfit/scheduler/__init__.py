"""A model of kube-scheduler that operates on sets of nodes."""
