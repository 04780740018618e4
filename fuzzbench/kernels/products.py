"""The weighted sums of a block of tiles: a matrix product over its rows."""

from itertools import product
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from fuzzbench.kernels.jit import Floats, part
from fuzzbench.kernels.lanes import MANY_REGISTERS, REGISTER, emit_multiply_add, emit_sum

# A patch of the result stays in registers, so that each load serves several products.
_HEIGHT, _WIDTH = 4 if MANY_REGISTERS else 3, 4
# Rows of the result whose part of `left` stays in cache. Whole patches, or some would add twice.
_BAND = 12 // _HEIGHT * _HEIGHT
_SHAPES = list(product(range(1, _HEIGHT + 1), (1, 2, _WIDTH)))


def _emit_patch(
    builder: Any, shape: tuple[int, int], left: Any, right: Any, count: Any, out: Any
) -> None:
    """Each array is the address of the patch's corner, and the step to its next tile or row."""
    whole = ir.IntType(64)

    def address(array: Any, major: Any, minor: int) -> Any:
        return builder.gep(array[0], [builder.add(builder.mul(major, array[1]), whole(minor))])

    cells = list(product(*map(range, shape)))
    totals = {cell: cgutils.alloca_once_value(builder, REGISTER(0.0)) for cell in cells}
    with cgutils.for_range(builder, count) as tile, cgutils.for_range(builder, whole(4)) as quarter:

        def load(array: Any, k: int) -> Any:
            lanes = address(array, tile.index, 4 * k)
            return builder.load(builder.gep(lanes, [quarter.index]), align=8)

        held = [load(left, i) for i in range(shape[0])]
        for j in range(shape[1]):
            passing = load(right, j)  # One at a time, since just one register is left for them.
            for i, factor in enumerate(held):
                total = totals[i, j]
                builder.store(
                    emit_multiply_add(builder, factor, passing, builder.load(total)), total
                )
    for (i, j), total in totals.items():
        place = address(out, whole(i), j)
        builder.store(
            builder.fadd(builder.load(place), emit_sum(builder, builder.load(total))), place
        )


@intrinsic
def _add_patch(
    _: Any, left: Any, right: Any, sums: Any,
    first: Any, count: Any, i: Any, j: Any, column: Any, height: Any, width: Any,
) -> Any:  # fmt: skip
    """`add_products` for `height` rows of `sums` from i, and `width` columns from j."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first, count, i, j, column, height, width = arguments[3:]

        def corner(k: int, major: Any, minor: Any, element: Any, scale: int) -> tuple[Any, Any]:
            array = context.make_array(signature.args[k])(context, builder, arguments[k])
            length = builder.extract_value(array.shape, 1)
            offset = builder.mul(builder.add(builder.mul(major, length), minor), i.type(scale))
            start = builder.gep(builder.bitcast(array.data, element.as_pointer()), [offset])
            return start, builder.mul(length, i.type(scale))

        left, right = corner(0, i.type(0), i, REGISTER, 4), corner(1, first, j, REGISTER, 4)
        out = corner(2, i, builder.add(column, j), REGISTER.element, 1)
        for shape in _SHAPES:
            sides = zip((height, width), shape, strict=True)
            fits = (builder.icmp_signed("==", side, i.type(n)) for side, n in sides)
            with builder.if_then(builder.and_(*fits)):
                _emit_patch(builder, shape, left, right, count, out)
        return context.get_dummy_value()

    return types.none(left, right, sums, *[types.int64] * 7), generate


@part
def add_products(
    left: Floats, right: Floats, first: int, count: int, sums: Floats, column: int
) -> None:
    """`sums[i, column + j] += left[:count, i] . right[first : first + count, j]`."""
    n_left, n_right = left.shape[1], right.shape[1]
    for top in range(0, n_left, _BAND):
        j = 0
        while j < n_right:
            width = _WIDTH if j + _WIDTH <= n_right else min(n_right - j, 2)
            for i in range(top, min(top + _BAND, n_left), _HEIGHT):
                height = min(_HEIGHT, n_left - i)
                _add_patch(left, right, sums, first, count, i, j, column, height, width)
            j += width
