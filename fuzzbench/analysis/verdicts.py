"""The one rule by which a published value is judged."""

from decimal import Decimal

from fuzzbench.metrics.base import Metric

VERDICTS = ("matches", "calibrated", "close", "differs", "quoted")
_INSIDE = 1 - 1e-9  # A value on the border is inside.


def judge(
    value: float, published: Decimal, metric: Metric, *, calibrated: bool, quoted: bool
) -> str:
    """`published` has the digits that the paper prints, and no more.

    >>> from fuzzbench.metrics.agreement import accuracy
    >>> [judge(0.8933, Decimal(p), accuracy, calibrated=False, quoted=False)
    ...  for p in ("0.89", "0.890", "0.87")]
    ['matches', 'close', 'differs']
    """
    if quoted or metric.timed:
        return "quoted"
    if not rounds_to(value, published) and abs(value - float(published)) * _INSIDE > metric.close:
        return "differs"
    if calibrated:
        return "calibrated"
    return "matches" if rounds_to(value, published) else "close"


def half_digit(published: Decimal) -> float:
    return 0.5 * 10.0 ** int(published.as_tuple().exponent)


def rounds_to(value: float, published: Decimal) -> bool:
    return abs(value - float(published)) * _INSIDE <= half_digit(published)
