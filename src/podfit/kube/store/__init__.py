"""A cluster's objects, how complete they are, and which inputs are missing."""
