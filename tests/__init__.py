"""A package, so that no stray `tests` among the installed ones can hide it."""
