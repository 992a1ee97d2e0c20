"""The code that numba compiles.

It allocates nothing: it works in the arrays and records that `Engine` hands it. A change to any
file in this folder gives the compiled code a new cache (see `arena.solver.cache`).
"""
