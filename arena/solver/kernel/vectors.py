"""A row of numbers that compiled code holds in the processor's vector registers.

numba's own loops over so short a row keep going back to memory, and are several times slower.
LLVM splits a `Vector` into whatever registers the processor has. No operation is fused or
reordered, so every processor gets the same bits, and a seed repeats a search on any machine.
"""

import operator
from collections.abc import Callable
from typing import Any

import numba.extending
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types

WIDTH = 32
Vector = Any
"""WIDTH numbers, with `+` and `*` element by element."""

_extending: Any = numba.extending
_types: Any = types
_IN_LLVM = ir.VectorType(ir.FloatType(), WIDTH)
_ZEROS = ir.Constant(_IN_LLVM, None)


class _VectorType(_types.Type):  # type: ignore[misc]
    """What numba calls a `Vector`."""


_VECTOR = _VectorType("Vector")


@_extending.register_model(_VectorType)
class _Model(_extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _IN_LLVM)


def _define_operator(function: Callable[..., Any], instruction: str) -> None:
    def typer(_context: Any) -> Any:
        return lambda left, right: _VECTOR if left == right == _VECTOR else None

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return getattr(builder, instruction)(*arguments)

    _extending.type_callable(function)(typer)
    _extending.lower_builtin(function, _VECTOR, _VECTOR)(generate)


_define_operator(operator.add, "fadd")
_define_operator(operator.mul, "fmul")


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.gep(builder.bitcast(data, _IN_LLVM.as_pointer()), [arguments[1]])


def _row(_context: Any, rows: Any, index: Any) -> Any:
    """`rows[index]`, of a contiguous array of float32."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return _VECTOR(rows, types.int64), generate


def _set_row(_context: Any, rows: Any, index: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)
        return context.get_dummy_value()

    return types.void(rows, types.int64, vector), generate


def _filled(_context: Any, number: Any) -> Any:
    """The vector that has this number in every place."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_ZEROS, arguments[0], ir.IntType(32)(0))
        places = ir.Constant(ir.VectorType(ir.IntType(32), WIDTH), None)
        return builder.shuffle_vector(first, first, places)

    return _VECTOR(types.float32), generate


def _where_positive(_context: Any, gate: Any, vector: Any) -> Any:
    """`vector` in the places where `gate` is positive, and 0 in the others."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", arguments[0], _ZEROS), arguments[1], _ZEROS)

    return _VECTOR(gate, vector), generate


def _total(_context: Any, vector: Any) -> Any:
    """The sum of a vector's numbers, in a fixed order."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        sums = arguments[0]
        while half := sums.type.count // 2:
            places = ir.VectorType(ir.IntType(32), half)
            low = builder.shuffle_vector(sums, sums, places(list(range(half))))
            high = builder.shuffle_vector(sums, sums, places(list(range(half, 2 * half))))
            sums = builder.fadd(low, high)
        return builder.extract_element(sums, ir.IntType(32)(0))

    return types.float32(vector), generate


row: Callable[[Any, int], Vector] = _extending.intrinsic(_row)
set_row: Callable[[Any, int, Vector], None] = _extending.intrinsic(_set_row)
filled: Callable[[float], Vector] = _extending.intrinsic(_filled)
where_positive: Callable[[Vector, Vector], Vector] = _extending.intrinsic(_where_positive)
total: Callable[[Vector], float] = _extending.intrinsic(_total)
