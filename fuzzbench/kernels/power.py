"""x ** y on lanes. The C library's power, log and exp work on one number at a time."""

import math

from fuzzbench.kernels.jit import inlined
from fuzzbench.kernels.lanes import (
    Lanes,
    binary_exponent,
    filled,
    maximum,
    minimum,
    polynomial,
    power_of_two,
    square_root,
    where,
)

# Both series are cut where the next term is below double precision.
_LOG2_SERIES = tuple(2 / math.log(2) / (2 * k + 1) for k in reversed(range(10)))
_EXP2_SERIES = tuple(math.log(2) ** k / math.factorial(k) for k in reversed(range(13)))
_ROOT_TWO = math.sqrt(2)
_ROUNDER = 1.5 * 2.0**52  # Adding it pushes the fraction out of a float64.
# Smaller results become 0, so that their products stay clear of slow subnormal numbers.
_EXPONENT_LIMIT = 900.0


@inlined
def _log2(x: Lanes) -> Lanes:
    exponent = binary_exponent(x * _ROOT_TWO)
    mantissa = x * power_of_two(0.0 - exponent)
    ratio = (mantissa - 1.0) / (mantissa + 1.0)
    return exponent + ratio * polynomial(ratio * ratio, _LOG2_SERIES)


@inlined
def _exp2(y: Lanes) -> Lanes:
    clipped = minimum(maximum(y, -_EXPONENT_LIMIT), _EXPONENT_LIMIT)
    whole = (clipped + _ROUNDER) - _ROUNDER
    result = power_of_two(whole) * polynomial(clipped - whole, _EXP2_SERIES)
    return where(y > -_EXPONENT_LIMIT, result, 0.0)


@inlined
def power(x: Lanes, exponent: float) -> Lanes:
    """x ** exponent for x >= 0, with short cuts for the exponents of m = 2, 1.5 and 3."""
    if exponent == 1.0:
        return x
    if exponent == 2.0:
        return x * x
    if exponent == 0.0:
        return filled(1.0)
    if exponent == 0.5:
        return square_root(x)
    if exponent == 1.5:
        return x * square_root(x)
    if exponent == 3.0:
        return x * x * x
    return where(x > 0.0, _exp2(exponent * _log2(x)), 0.0)
