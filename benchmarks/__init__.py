"""Benchmarks of podfit on clusters up to Kubernetes' size limit, each with a baseline."""
