"""Reading the user's numbers where they lie, whatever their type and layout.

Numba compiles a kernel again for each type and layout of array. So a matrix comes as `columns`,
which has a row for each of the three facts below, and one compiled kernel reads them all.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from fuzzbench.kernels.jit import Floats, Integers, inlined, part
from fuzzbench.kernels.lanes import (
    LANES,
    LINE,
    QUARTER,
    address_of,
    emit_prefetch,
    indices,
    prefetch,
)

ADDRESS, STEP, KIND = range(3)  # Of the first value; bytes to the next; the place in `KINDS`.
KINDS = [np.dtype(name) for name in ("float64", "float32", "int64", "uint8")]
_SIZES = tuple(kind.itemsize for kind in KINDS)
_NUMBERS = (ir.DoubleType(), ir.FloatType(), ir.IntType(64), ir.IntType(8))
_CONVERSIONS = (None, "fpext", "sitofp", "uitofp")

type Reader = Callable[[Any, int], Any]  # From an address and a count to a vector of float64.


def _for_its_kind(builder: Any, kind: Any, emit: Callable[[Reader, int], None]) -> None:
    """Emit some code once for each kind of number, given its size, and a jump to the right copy."""
    end = builder.append_basic_block()
    switch = builder.switch(kind, end)
    for code, (number, conversion) in enumerate(zip(_NUMBERS, _CONVERSIONS, strict=True)):

        def read(address: Any, count: int, number: Any = number, how: Any = conversion) -> Any:
            pointer = builder.inttoptr(address, ir.VectorType(number, count).as_pointer())
            values = builder.load(pointer, align=1)
            floats = ir.VectorType(ir.DoubleType(), count)
            return getattr(builder, how)(values, floats) if how else values

        switch.add_case(kind.type(code), block := builder.append_basic_block())
        builder.position_at_end(block)
        emit(read, _SIZES[code])
        builder.branch(end)
    builder.position_at_end(end)


def _write(builder: Any, values: Any, address: Any) -> None:
    builder.store(values, builder.inttoptr(address, values.type.as_pointer()), align=8)


def _copier(count: int) -> Any:
    @intrinsic
    def copy(_: Any, source: Any, kind: Any, target: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            source, kind, target = arguments
            _for_its_kind(
                builder, kind, lambda read, _: _write(builder, read(source, count), target)
            )
            return context.get_dummy_value()

        return types.none(*[types.int64] * 3), generate

    return copy


_copy_one, _copy_lanes = _copier(1), _copier(LANES)


def _transposed(builder: Any, registers: list[Any]) -> list[Any]:
    """Each round swaps the off-diagonal blocks of one size."""
    size = 1
    while size < QUARTER:
        low = [k + QUARTER - size if k & size else k for k in range(QUARTER)]
        for i in (i for i in range(QUARTER) if not i & size):
            pair = registers[i], registers[i + size]
            registers[i] = builder.shuffle_vector(*pair, indices(low))
            registers[i + size] = builder.shuffle_vector(*pair, indices(k + size for k in low))
        size *= 2
    return registers


@intrinsic
def _copy_rows(
    _: Any, source: Any, step: Any, places: Any, lane: Any, kind: Any, width: Any, target: Any
) -> Any:
    """Transpose a register's worth of rows, `places[lane:]`, square by square."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        source, step, _, lane, kind, width, target = arguments
        own = builder.gep(context.make_array(places)(context, builder, arguments[2]).data, [lane])
        whole = lane.type

        def starts(first: int) -> list[Any]:
            numbers = (builder.load(builder.gep(own, [whole(first + k)])) for k in range(QUARTER))
            return [builder.add(source, builder.mul(number, step)) for number in numbers]

        rows, next_rows, last = starts(0), starts(LANES), builder.sub(width, whole(QUARTER))

        def emit(read: Reader, size: int) -> None:
            with cgutils.for_range_slice(builder, whole(0), width, whole(QUARTER)) as (j, _):
                # The last square overlaps the one before.
                j = builder.select(builder.icmp_signed("<", j, last), j, last)
                offset = builder.mul(j, whole(size))
                corner = builder.add(target, builder.mul(j, whole(8 * LANES)))
                # The processor foresees neither rows out of order, nor several read abreast.
                for row in next_rows:
                    emit_prefetch(builder, builder.add(row, builder.add(offset, whole(LINE // 2))))
                square = [read(builder.add(row, offset), QUARTER) for row in rows]
                for k, values in enumerate(_transposed(builder, square)):
                    _write(builder, values, builder.add(corner, whole(8 * LANES * k)))

        _for_its_kind(builder, kind, emit)
        return context.get_dummy_value()

    return types.none(types.int64, types.int64, places, *[types.int64] * 4), generate


@inlined
def fetch(address: int, size: int) -> None:
    """Start to bring some bytes into the cache."""
    for line in range(address & -LINE, address + size, LINE):
        prefetch(line)


@part
def lies_by_rows(columns: Integers) -> bool:
    """Whether each row's values are side by side."""
    for j in range(1, columns.shape[1]):
        if (
            columns[ADDRESS, j] != columns[ADDRESS, j - 1] + _SIZES[columns[KIND, 0]]
            or columns[STEP, j] != columns[STEP, 0]
            or columns[KIND, j] != columns[KIND, 0]
        ):
            return False
    return columns.shape[1] > 1


@part
def read_tile(
    columns: Integers, by_rows: bool, order: Integers, n_rows: int, t: int,
    places: Integers, tiles: Floats, slot: int,
) -> None:  # fmt: skip
    """Copy tile t of the rows, in `order` unless that is empty. The last row repeats as padding.

    `places` is room for the numbers of the rows of this tile and the next.
    """
    n_features, step, kind = columns.shape[1], columns[STEP, 0], columns[KIND, 0]
    first = t * LANES
    for lane in range(2 * LANES):
        places[lane] = min(first + lane, n_rows - 1)
    if len(order):
        for lane in range(2 * LANES):
            places[lane] = order[places[lane]]
    if by_rows and n_features >= QUARTER:
        for lane in range(0, LANES, QUARTER):
            target = address_of(tiles, slot, 0) + 8 * lane
            _copy_rows(columns[ADDRESS, 0], step, places, lane, kind, n_features, target)
        return
    in_a_run = not len(order) and first + LANES <= n_rows
    for j in range(n_features):
        source, step, kind = columns[ADDRESS, j], columns[STEP, j], columns[KIND, j]
        target = address_of(tiles, slot, j)
        if in_a_run and step == _SIZES[kind]:
            _copy_lanes(source + first * step, kind, target)
            fetch(source + (first + 2 * LANES) * step, LANES * step)
        else:
            for lane in range(LANES):
                _copy_one(source + places[lane] * step, kind, target + 8 * lane)
