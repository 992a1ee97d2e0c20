"""The store: every table, query and migration. There is no SQL anywhere else."""
