"""Records the behavior of the real Kubernetes control plane and compares podfit with it.

See docs/conformance.md.
"""
