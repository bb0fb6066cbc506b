"""Expected failures. Each message gives the cause, then the way out."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any


class Error(Exception):
    """The data or the database stopped the run."""

    exit_status = 1

    def __init__(self, message: str) -> None:
        # A message may repeat whatever was typed, and an address may have been typed in the wrong place.
        super().__init__(re.sub(r"(://[^\s:/@]*):\S*@", r"\1@", message))


class LimitError(Error):
    """The result would pass --max-itemsets or --max-rules."""


class UsageError(Error):
    """The call is wrong."""

    exit_status = 2


class LockedError(Error):
    """The database stayed locked: try again later."""

    exit_status = 75


class JobsError(Error):
    """Some jobs of a job file failed. `outcomes` says how each job ended."""

    def __init__(self, failures: Mapping[str, Error], outcomes: list[Any]) -> None:
        super().__init__("\n".join(f'The job "{job}" failed. {problem}' for job, problem in failures.items()))
        self.outcomes = outcomes
        statuses = {problem.exit_status for problem in failures.values()}
        self.exit_status = statuses.pop() if len(statuses) == 1 else 1


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence, with a space before it, that offers the nearest known name; empty when none is near."""
    by_lower = {each.lower(): each for each in known}
    nearest = get_close_matches(name.lower(), by_lower, n=1)
    return f' Did you mean "{by_lower[nearest[0]]}"?' if nearest else ""


def listing(names: Iterable[str], most: int = 30) -> str:
    names = list(names)
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return (", ".join(names[:most]) or "none") + rest
