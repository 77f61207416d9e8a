"""Custom resources that create pods, such as a Rollout or a Prometheus."""
