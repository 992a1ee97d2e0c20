"""The store's tables as they are today, a module a subject. Every change needs a migration."""

# Importing a module adds its tables to `metadata`.
from arena.storage.tables import (  # noqa: F401
    campus,
    competitions,
    entries,
    games,
    ladders,
    marking,
    people,
    releases,
)
