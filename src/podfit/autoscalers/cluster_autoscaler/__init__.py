"""A model of cluster-autoscaler 1.34 with its default flags. The entry point is `scale_up`."""
