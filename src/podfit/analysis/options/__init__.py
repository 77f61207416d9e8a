"""`podfit try`: evaluation of the options in an options file."""
