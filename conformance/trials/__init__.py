"""Random scenarios, run with the real controllers and compared with podfit's verdict."""
