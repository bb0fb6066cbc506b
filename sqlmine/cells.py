"""Values as people read them, in a terminal or a notebook."""

from datetime import datetime
from typing import Any

from sqlmine.reporter import printable


def cell(column: str, value: Any) -> str:
    if value is None:
        return "-"
    if isinstance(value, list):
        return printable(", ".join(value))
    if isinstance(value, float):
        if column in ("support", "confidence", "previous_confidence"):
            return percentage(value)
        return f"{value:,.2f}" if abs(value) >= 1 else f"{value:#.3g}"
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S}"
    if column == "error":
        value = value.replace("\n", " ")
    return f"{value:,}" if isinstance(value, int) else printable(value)


def percentage(share: float) -> str:
    """About three significant digits, and 100% only when it is so."""
    percent = share * 100
    if percent >= 10:
        return "100%" if share == 1 else f"{min(percent, 99.9):.1f}%"
    return f"{percent:.2f}%" if percent >= 0.1 else f"{percent:.2g}%"
