"""`Lanes`: one float64 from each of LANES rows, held in vector registers.

Kernels written with lanes read like code for a single row. Unlike loops left to the compiler,
they always vectorise, and they add in a fixed order without `fastmath`. Arithmetic and comparisons
work between lanes and with plain numbers; comparisons give masks for `where` and `any_lane`.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

Lanes = Any  # For annotations: lanes exist only in compiled code.

_FEATURES = get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
# Four registers to a value hide the latency of arithmetic without running out of registers.
LANES = 32 if "+avx512f" in _FEATURES else 16 if "+avx" in _FEATURES else 8
LINE = 64  # Bytes in a cache line.
QUARTER = LANES // 4  # Numbers in a register.
MANY_REGISTERS = "+avx512f" in _FEATURES or "+neon" in _FEATURES  # 32 of them, and not 16.

_FLOAT = ir.DoubleType()
REGISTER = ir.VectorType(_FLOAT, QUARTER)
_FLOATS = ir.VectorType(_FLOAT, LANES)
_INT64S = ir.VectorType(ir.IntType(64), LANES)


class _LanesType(types.Type):
    """Numba's type for lanes of numbers."""


class _MaskType(types.Type):
    """Numba's type for lanes of truth values."""


_lanes, _mask = _LanesType(f"lanes{LANES}"), _MaskType(f"mask{LANES}")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))
register_model(_MaskType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, ir.VectorType(ir.IntType(1), LANES))
)


def indices(values: Any) -> Any:
    values = list(values)
    return ir.Constant(ir.VectorType(ir.IntType(32), len(values)), values)


def _widen(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    """Copy a plain number into every lane."""
    if kind in (_lanes, _mask):
        return value
    number = context.cast(builder, value, kind, types.float64)
    first = builder.insert_element(ir.Constant(_FLOATS, None), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, indices([0] * LANES))


def _lower(emit: Callable[..., Any]) -> Callable[..., Any]:
    """Turn `emit(builder, *operands)` into numba's form, widening plain numbers."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pairs = zip(arguments, signature.args, strict=True)
        return emit(builder, *(_widen(context, builder, value, kind) for value, kind in pairs))

    return generate


def _define(function: Any, operand: Any, result: Any, emit: Callable[..., Any]) -> None:
    """Teach numba a binary operator."""
    type_callable(function)(lambda _: lambda a, b: result if operand in (a, b) else None)
    kind = type(operand)
    for pair in ((kind, kind), (kind, types.Number), (types.Number, kind)):
        lower_builtin(function, *pair)(_lower(emit))


def _arithmetic(instruction: str) -> Callable[..., Any]:
    # "contract" allows fused multiply-add, and no other change to the arithmetic.
    return lambda builder, a, b: getattr(builder, instruction)(a, b, flags=["contract"])


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.fcmp_ordered(sign, a, b)


for _name, _instruction in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
    for _prefix in ("", "i"):
        _define(getattr(operator, _prefix + _name), _lanes, _lanes, _arithmetic(_instruction))
for _name, _sign in {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "=="}.items():
    _define(getattr(operator, _name), _lanes, _mask, _comparison(_sign))
_define(operator.and_, _mask, _mask, lambda builder, a, b: builder.and_(a, b))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Where `array[i, j, :]` starts, for a C-ordered array whose last axis has LANES entries."""
    kind = signature.args[0]
    array = context.make_array(kind)(context, builder, arguments[0])
    index = [context.cast(builder, arguments[k], signature.args[k], types.intp) for k in (1, 2)]
    width = builder.extract_value(array.shape, 1)
    vectors = builder.bitcast(array.data, _FLOATS.as_pointer())
    return builder.gep(vectors, [builder.add(builder.mul(index[0], width), index[1])])


@intrinsic
def load(_: Any, array: Any, i: Any, j: Any) -> Any:
    """`array[i, j, :]`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=8)

    return _lanes(array, i, j), generate


@intrinsic
def store(_: Any, array: Any, i: Any, j: Any, value: Any) -> Any:
    """`array[i, j, :] = value`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lanes = _widen(context, builder, arguments[3], signature.args[3])
        builder.store(lanes, _address(context, builder, signature, arguments), align=8)
        return context.get_dummy_value()

    return types.none(array, i, j, value), generate


def emit_prefetch(builder: Any, address: Any) -> None:
    word, pointer = ir.IntType(32), cgutils.voidptr_t
    kind = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [builder.inttoptr(address, pointer), word(0), word(3), word(1)])


@intrinsic
def prefetch(_: Any, address: Any) -> Any:
    """Start to fetch a cache line. An address past the end of an array does no harm."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        emit_prefetch(builder, arguments[0])
        return context.get_dummy_value()

    return types.none(types.int64), generate


@intrinsic
def address_of(_: Any, array: Any, i: Any, j: Any) -> Any:
    """Where `array[i, j, :]` starts."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ptrtoint(_address(context, builder, signature, arguments), ir.IntType(64))

    return types.int64(array, i, j), generate


@intrinsic
def filled(_: Any, number: Any) -> Any:
    """Lanes that all hold `number`."""
    return _lanes(number), _lower(lambda builder, lanes: lanes)


@intrinsic
def where(_: Any, mask: Any, chosen: Any, otherwise: Any) -> Any:
    return _lanes(mask, chosen, otherwise), _lower(lambda builder, *parts: builder.select(*parts))


def _choose(sign: str) -> Callable[..., Any]:
    return _lower(lambda builder, a, b: builder.select(builder.fcmp_ordered(sign, a, b), a, b))


@intrinsic
def minimum(_: Any, a: Any, b: Any) -> Any:
    return _lanes(a, b), _choose("<")


@intrinsic
def maximum(_: Any, a: Any, b: Any) -> Any:
    return _lanes(a, b), _choose(">")


@intrinsic
def any_lane(_: Any, mask: Any) -> Any:
    def emit(builder: Any, bits: Any) -> Any:
        word = ir.IntType(LANES)
        return builder.icmp_unsigned("!=", builder.bitcast(bits, word), word(0))

    return types.boolean(mask), _lower(emit)


def _halved(builder: Any, vector: Any, width: int) -> Any:
    """Add the vector's halves together until it is this narrow."""
    while (half := vector.type.count // 2) >= width:
        low = builder.shuffle_vector(vector, vector, indices(range(half)))
        high = builder.shuffle_vector(vector, vector, indices(range(half, 2 * half)))
        vector = builder.fadd(low, high)
    return vector


def emit_sum(builder: Any, vector: Any) -> Any:
    return builder.extract_element(_halved(builder, vector, 1), ir.IntType(32)(0))


@intrinsic
def lane_sum(_: Any, lanes: Any) -> Any:
    return types.float64(lanes), _lower(emit_sum)


@intrinsic
def add_to_quarter(_: Any, array: Any, i: Any, j: Any, quarter: Any, lanes: Any) -> Any:
    """Fold lanes into one register, and add that to a quarter of `array[i, j, :]`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        start = _address(context, builder, signature, arguments)
        place = builder.gep(builder.bitcast(start, REGISTER.as_pointer()), [arguments[3]])
        folded = _halved(builder, arguments[4], QUARTER)
        builder.store(builder.fadd(builder.load(place, align=8), folded), place, align=8)
        return context.get_dummy_value()

    return types.none(array, i, j, types.intp, lanes), generate


@intrinsic
def square_root(_: Any, lanes: Any) -> Any:
    def emit(builder: Any, vector: Any) -> Any:
        kind = ir.FunctionType(_FLOATS, [_FLOATS])
        function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.sqrt.v{LANES}f64")
        return builder.call(function, [vector])

    return _lanes(lanes), _lower(emit)


def emit_multiply_add(builder: Any, a: Any, b: Any, addend: Any) -> Any:
    return _arithmetic("fadd")(builder, _arithmetic("fmul")(builder, a, b), addend)


@intrinsic
def polynomial(_: Any, x: Any, coefficients: Any) -> Any:
    """`coefficients` is a tuple, with the constant first.

    Horner's rule runs on the even and the odd powers side by side, which halves the wait.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        numbers = cgutils.unpack_tuple(builder, arguments[1])
        terms = [_widen(context, builder, number, types.float64) for number in numbers]
        square = builder.fmul(arguments[0], arguments[0])
        even, odd = (
            reduce(lambda value, term: emit_multiply_add(builder, value, square, term), some[::-1])
            for some in (terms[::2], terms[1::2])
        )
        return emit_multiply_add(builder, odd, arguments[0], even)

    return _lanes(x, coefficients), generate


def _on_bits(instruction: str) -> Any:
    """An operation on each lane's 64 bits, with a whole number or with other lanes' bits."""

    @intrinsic
    def operation(_: Any, lanes: Any, operand: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            other = arguments[1]
            if operand != _lanes:
                other = _widen(context, builder, builder.bitcast(other, _FLOAT), types.float64)
            bits = (builder.bitcast(value, _INT64S) for value in (arguments[0], other))
            return builder.bitcast(getattr(builder, instruction)(*bits), _FLOATS)

        return _lanes(lanes, operand), generate

    return operation


bits_add, bits_and, bits_left, bits_right = map(_on_bits, ("add", "and_", "shl", "lshr"))
