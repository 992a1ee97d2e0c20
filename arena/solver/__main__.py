"""`python -m arena.solver`: compile the kernel into its cache, so that nothing waits for it later.

Without the `engine` extra there is nothing to compile, and that is no error.
"""

from arena.common.extras import has_extra

if has_extra("engine"):
    from arena.solver.compiled import compiled_grow, compiled_prove

    compiled_prove()
    compiled_grow()
