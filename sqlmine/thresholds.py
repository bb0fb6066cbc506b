"""Thresholds as exact fractions, so that no itemset or rule is lost to rounding."""

from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from math import ceil


def number(value: object) -> Fraction:
    """Read a number or a percentage. A float means its shortest decimal form: 0.07 is 7/100."""
    if isinstance(value, Fraction):
        return value
    text = str(value).strip()
    try:
        decimal = Decimal(text.removesuffix("%"))
    except InvalidOperation:
        decimal = Decimal("nan")
    if not decimal.is_finite() or abs(decimal.adjusted()) > 100:
        raise ValueError("must be a number, with a point as its decimal mark")
    return Fraction(decimal) / (100 if text.endswith("%") else 1)


def share(value: object) -> Fraction:
    """A fraction from 0 to 1."""
    fraction = number(value)
    if not 0 <= fraction <= 1:
        meant = f" (for {value} per cent, write {value}%)" if 1 < fraction <= 100 and "%" not in str(value) else ""
        raise ValueError(f"must be a fraction up to 1, such as 0.01, or a percentage, such as 1%{meant}")
    return fraction


def positive_share(value: object) -> Fraction:
    if number(value) <= 0:
        raise ValueError("must be above 0, such as 0.01 or 1%")
    return share(value)


def multiple(value: object) -> Fraction:
    fraction = number(value)
    if not 0 <= fraction <= 10**12:
        raise ValueError("must be a number from 0 to 10^12, such as 1.5")
    return fraction


def as_text(threshold: Fraction) -> str:
    """A decimal where one is exact, else a fraction such as 1/3."""
    decimal = Decimal(threshold.numerator) / threshold.denominator
    return f"{decimal:f}" if Fraction(decimal) == threshold else str(threshold)


def least_count(basket_count: int, min_support: Fraction | None, min_count: int | None) -> int:
    """The lowest count that meets both thresholds."""
    return max(1, min_count or 1, ceil((min_support or 0) * basket_count))


def round_up(threshold: Fraction, largest_denominator: int) -> Fraction:
    """The lowest fraction at or above `threshold` whose denominator is at most `largest_denominator`.

    No ratio of counts lies between the two, so both admit the same rules; but the terms of this one
    are small enough to multiply in SQL integers, however many digits the user typed.
    """
    nearest = threshold.limit_denominator(largest_denominator)
    if nearest >= threshold:
        return nearest
    p, q = nearest.as_integer_ratio()
    denominator = largest_denominator - (largest_denominator + pow(p, -1, q)) % q  # its neighbour in the Farey sequence
    return Fraction((1 + p * denominator) // q, denominator)


@dataclass(frozen=True)
class Ratio:
    """A threshold on a ratio of counts, ready for the `at_least` macro."""

    numerator: int
    denominator: int
    wide: bool  # whether cross-multiplying can pass 64 bits

    @classmethod
    def of(cls, threshold: Fraction, largest_term: int) -> Ratio:
        largest_term = max(largest_term, 1)
        terms = round_up(threshold, largest_term).as_integer_ratio()
        return cls(*terms, wide=max(terms) * largest_term >= 2**63)
