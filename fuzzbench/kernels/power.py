"""x ** y on lanes. The C library's power, log and exp work on one number at a time."""

import math

import numpy as np
from numpy.polynomial import Chebyshev, Polynomial

from fuzzbench.kernels.jit import Floats, inlined
from fuzzbench.kernels.lanes import (
    Lanes,
    bits_add,
    bits_and,
    bits_left,
    bits_right,
    filled,
    load,
    minimum,
    polynomial,
    square_root,
    store,
    where,
)


def _shortened(series: list[float], low: float, high: float, degree: int) -> tuple[float, ...]:
    """Chebyshev's economisation: the same accuracy from `low` to `high`, in fewer terms."""
    cut = Polynomial(series).convert([low, high], Chebyshev).cutdeg(degree)
    return tuple(map(float, cut.convert(kind=Polynomial).coef))


def _bits(number: float) -> int:
    return int(np.float64(number).view(np.int64))


# Both are good to a few units in the last place.
_LOG2_SERIES = _shortened([2 / math.log(2) / (2 * k + 1) for k in range(11)], 0, 0.0295, 6)
_EXP2_SERIES = _shortened(
    [math.log(2) ** k / math.factorial(k) for k in range(1, 15)], -0.5, 0.5, 9
)
_FRACTION_BITS = 52
_ONE, _ROOT_HALF, _WHOLE = _bits(1.0), _bits(math.sqrt(0.5)), _bits(2.0**_FRACTION_BITS)
_ROUNDER = 1.5 * 2.0**_FRACTION_BITS  # Adding it leaves the nearest whole number in the low bits.
# Smaller results become 0, so that their products stay clear of slow subnormal numbers.
_EXPONENT_LIMIT = 900.0
_MOST_PRODUCTS = 10


@inlined
def log2(x: Lanes) -> Lanes:
    """From x = mantissa * 2 ** exponent, with the mantissa within a factor of root 2 of 1."""
    moved = bits_add(x, _ONE - _ROOT_HALF)
    exponent = bits_add(bits_right(moved, _FRACTION_BITS), _WHOLE) - (2.0**_FRACTION_BITS + 1023)
    mantissa = bits_add(bits_and(moved, (1 << _FRACTION_BITS) - 1), _ROOT_HALF)
    ratio = (mantissa - 1.0) / (mantissa + 1.0)
    return exponent + ratio * polynomial(ratio * ratio, _LOG2_SERIES)


@inlined
def _exp2(y: Lanes) -> Lanes:
    """2 ** y, for y up to the limit."""
    rounded = y + _ROUNDER
    fraction = y - (rounded - _ROUNDER)
    mantissa = 1.0 + fraction * polynomial(fraction, _EXP2_SERIES)
    return where(y > -_EXPONENT_LIMIT, bits_add(mantissa, bits_left(rounded, _FRACTION_BITS)), 0.0)


@inlined
def _log2_of_power(x: Lanes, exponent: float) -> Lanes:
    return where(x > 0.0, minimum(exponent * log2(x), _EXPONENT_LIMIT), -_EXPONENT_LIMIT)


@inlined
def _halves(exponent: float) -> int:
    """Twice an exponent that is quicker by products, as those of m = 2, 1.5 and 1.2 are; or -1."""
    halves = int(min(max(2 * exponent + 0.5, 0.0), 2 * _MOST_PRODUCTS))
    return halves if abs(2 * exponent - halves) <= 2e-15 * halves else -1  # m is rounded too.


@inlined
def _by_products(x: Lanes, halves: int) -> Lanes:
    if halves == 2:
        return x
    result = square_root(x) if halves % 2 else filled(1.0)
    for _ in range(halves // 2):
        result *= x
    return result


@inlined
def power(x: Lanes, exponent: float) -> Lanes:
    """x ** exponent for x >= 0."""
    halves = _halves(exponent)
    return _by_products(x, halves) if halves >= 0 else _exp2(_log2_of_power(x, exponent))


@inlined
def powers(bases: Floats, t: int, exponent: float, out: Floats) -> Lanes:
    """`out[0] = bases[t] ** exponent`, and the sum of those."""
    total, halves = filled(0.0), _halves(exponent)
    if halves < 0:  # Two short loops overlap in the processor far better than one long one.
        for i in range(out.shape[1]):
            store(out, 0, i, _log2_of_power(load(bases, t, i), exponent))
    for i in range(out.shape[1]):
        value = _by_products(load(bases, t, i), halves) if halves >= 0 else _exp2(load(out, 0, i))
        store(out, 0, i, value)
        total += value
    return total
