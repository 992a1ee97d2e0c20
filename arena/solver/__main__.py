"""`python -m arena.solver`: compile the kernel into its cache, so that nothing waits for it later.

Without the `engine` extra there is nothing to compile, and that is no error.
"""

from arena.solver import has_engine

if has_engine():
    from arena.solver.compiled import compiled_grow, compiled_prove

    compiled_prove()
    compiled_grow()
