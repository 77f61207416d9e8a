"""`podfit plan`: installs, rollouts, node maintenance and outages."""
