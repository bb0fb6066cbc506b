"""Checks one value of an option, given in Python or as text. Each raises ValueError with what the value must be."""

import codecs
import os
import re
from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime
from fractions import Fraction

from sqlmine import thresholds

ALGORITHMS = ("apriori", "pincer", "partition", "dic", "fp-growth")


def text(value: object) -> str:
    if not isinstance(value, str) or not value.strip() or re.search("[\0\ud800-\udfff]", value):
        raise ValueError("must be text, and not blank")
    return value


def database(value: object) -> object:
    """A path, or a database that the caller has open."""
    return text(os.fspath(value)) if isinstance(value, str | os.PathLike) else value


def separator(value: object) -> str:
    """It may be white space. A tab or a line break may be typed as an escape."""
    if isinstance(value, str) and value.isspace():
        return value
    return {"\\t": "\t", "\\n": "\n"}.get(text(value), str(value))


def codec(value: object) -> str:
    try:
        "".encode(codecs.lookup(text(value)).name)
    except LookupError:
        raise ValueError("must name a text encoding, such as cp1252, latin-1, utf-16 or shift-jis") from None
    return str(value)


def names(value: object) -> tuple[str, ...]:
    values = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    return tuple(text(str(each)) for each in values)


def column_and_terms(value: str) -> tuple[str, int | None]:
    """COL or COL=N."""
    match = re.fullmatch(r"(.+?) *= *([-+]?\d[\d., ]*?) *", value)
    if match and not (match[2].isdecimal() and 2 <= int(match[2]) <= 100):
        raise ValueError("must be COL or COL=N, for N terms from 2 to 100. For bounds of your own, use --query")
    return (match[1], int(match[2])) if match else (value, None)


def numeric_columns(value: object) -> tuple[str, ...]:
    given = names([f"{name}={terms}" for name, terms in value.items()] if isinstance(value, Mapping) else value)
    for each in given:
        column_and_terms(each)
    return given


def algorithm(value: object) -> str:
    name = str(value).strip().lower().replace("_", "-").replace("fpgrowth", "fp-growth")
    if name not in ALGORITHMS:
        raise ValueError(f"must be one of {', '.join(ALGORITHMS)}")
    return name


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("must be true or false, without quotes")
    return value


def whole(value: object, least: int = 1) -> int:
    try:
        number = thresholds.number(value)
    except ValueError:
        number = Fraction(-1)
    if number.denominator != 1 or not least <= number <= 10**18 or "%" in str(value):
        raise ValueError(f"must be a whole number, {least} or more")
    return int(number)


def whole_or_zero(value: object) -> int:
    return whole(value, least=0)


def whole_or_all(value: object) -> int | None:
    try:
        return None if str(value).lower() == "all" else whole(value)
    except ValueError:
        raise ValueError('must be a whole number, 1 or more, or "all"') from None


def byte_count(value: object) -> int:
    match = re.fullmatch(r"(\d{1,12}(?:\.\d+)?) *([kmgt])(i?)b?", str(value).strip().lower())
    size = int(float(match[1]) * (1024 if match[3] else 1000) ** ("kmgt".index(match[2]) + 1)) if match else 0
    if not 50e6 <= size <= 1e18:
        raise ValueError("must be a size of at least 50MB, with its unit, such as 500MB or 2GB")
    return size


def moment(value: object) -> str:
    """As ISO text in UTC. A time without a zone is taken to be in UTC."""
    try:
        parsed = datetime.fromisoformat(value.isoformat() if isinstance(value, date) else text(value).strip())
        return str(parsed.astimezone(UTC).replace(tzinfo=None) if parsed.tzinfo else parsed)
    except ValueError, OverflowError:
        raise ValueError("must be a date or time with the year first, such as 2026-03-31 or 2026-03-31T18:00") from None


def duration(value: object) -> str:
    match = re.fullmatch(r"([1-9]\d{0,4}) *([a-z]+?)s?", str(value).strip().lower())
    units = [unit for unit in ("minute", "hour", "day", "week", "month", "year") if match and unit.startswith(match[2])]
    if not match or len(units) != 1:
        raise ValueError('must be a number of minutes, hours, days, weeks, months or years, such as "90 days"')
    return f"{match[1]} {units[0]}{'s' * (match[1] != '1')}"
