"""The store's tables as they are today, a module a subject. Every change needs a migration."""

# Importing a module adds its tables to `metadata`.
from arena.storage.tables import competitions, entries, games, ladders, marking, people  # noqa: F401
