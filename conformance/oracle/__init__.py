"""The test oracle: a real control plane on loopback, and recorders of its behavior."""
