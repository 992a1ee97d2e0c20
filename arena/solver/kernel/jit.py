"""How the kernel's functions are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba.extending
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types

Function = TypeVar("Function", bound=Callable[..., Any])
Record = Any
"""One element of a numpy record array, which compiled code passes by reference."""
Array = Any

# Without numba's runtime there is no reference counting, which would cost more than the search.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "nogil": True}

_CACHE_LINE = 64

_numba: Any = numba


def jit(function: Function) -> Function:
    """Compile a function that only compiled code calls."""
    return cast(Function, _numba.njit(no_cpython_wrapper=True, **OPTIONS)(function))


def entry_point(function: Function) -> Function:
    """Compile a function that Python calls, when it first does."""
    return cast(Function, _numba.njit(**OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Inline a function of the inner loops. Python may call it too, and runs it as written."""
    return cast(Function, _numba.extending.register_jitable(forceinline=True, **OPTIONS)(function))


def pasted(function: Function) -> Function:
    """Paste a function into its one caller, so that its large callees are not compiled again."""
    return cast(Function, _numba.njit(inline="always", **OPTIONS)(function))


def aligned_zeros(count: int, kind: np.dtype[Any]) -> Array:
    """An array that starts where a line of the processor's cache does."""
    size = count * kind.itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(kind)


def _prefetch(_context: Any, array: Any, index: Any) -> Any:
    """Start to load `array[index]` into the processor's cache, without waiting for it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        byte_pointer, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        address = builder.bitcast(builder.gep(data, [arguments[1]]), byte_pointer)
        kind = ir.FunctionType(ir.VoidType(), [byte_pointer, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", fnty=kind)
        for_reading, keep_close, is_data = word(0), word(3), word(1)
        builder.call(function, [address, for_reading, keep_close, is_data])
        return context.get_dummy_value()

    return types.void(array, index), generate


prefetch: Callable[[Array, int], None] = _numba.extending.intrinsic(_prefetch)
