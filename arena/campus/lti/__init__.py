"""LTI 1.3: launches from a course system, its roster and gradebook, and registering with it."""
