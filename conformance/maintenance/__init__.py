"""Random node rolls and shrinks, run with the real controllers."""
