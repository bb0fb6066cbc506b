"""How an option is declared and checked, and those that several commands share."""

from collections.abc import Callable, Mapping
from dataclasses import field, fields
from fractions import Fraction
from typing import Any, Self

from sqlmine import thresholds
from sqlmine.addresses import without_password
from sqlmine.errors import UsageError, did_you_mean
from sqlmine.parsers import (
    byte_count,
    flag,
    names,
    text,
    whole,
    whole_or_zero,
)
from sqlmine.plain import plain


def option(parse: Callable[[object], object], metavar: str, help: str, default: object = None) -> Any:
    """Declare an option. `parse` takes a Python value or command-line text, or raises ValueError with what it needs."""
    parsed = default if default is None else parse(default)
    return field(default=parsed, metadata={"parse": parse, "metavar": metavar, "help": help, "default": default})


def repeated(metavar: str, help: str) -> Any:
    return option(names, metavar, help, ())


def switch(help: str) -> Any:
    return option(flag, "", help, False)


def spelt(name: str) -> str:
    """An option's name as the command line has it."""
    return "--" + name.replace("_", "-")


@plain
class Options:
    @classmethod
    def parse(cls, given: Mapping[str, object]) -> Self:
        """Check what a user passed. None stands for an option that was not given."""
        declared = {each.name: each.metadata["parse"] for each in fields(cls)}
        parsed = {}
        for name, value in given.items():
            if name not in declared:
                raise UsageError(f'There is no option "{name}".{did_you_mean(name, declared)}')
            try:
                if value is not None:
                    parsed[name] = declared[name](value)
            except ValueError as problem:
                raise UsageError(f"{spelt(name)} {problem}. It was given {value!r}.") from None
        return cls(**parsed)

    def changed(self) -> dict[str, object]:
        """The options that are not at their defaults, as a user would give them. Thresholds are exact text."""
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        values |= {name: without_password(value) for name, value in values.items() if isinstance(value, str)}
        return {
            each.name: thresholds.as_text(value) if isinstance(value, Fraction) else "all" if value is None else value
            for each in fields(self)
            if (value := values[each.name]) != each.default and isinstance(value, str | int | tuple | Fraction | None)
        }


def waiting() -> Any:
    return option(whole_or_zero, "SECONDS", "How long to keep trying a locked database.", 30)


def memory() -> Any:
    return option(byte_count, "SIZE", "Memory for DuckDB, such as 500MB. The rest spills to disk.")


def thread_count() -> Any:
    return option(whole, "N", "Threads to use. By default, one for each core.")


def stored_job() -> Any:
    return option(text, "NAME", "Job to read. Needed where several are stored.")


def stored_segment() -> Any:
    return option(text, "NAME", "Only this segment of a job that was mined with --by. NULL is the one without a name.")


def row_limit() -> Any:
    return option(whole_or_zero, "N", "Most rows to give.")


def left_side() -> Any:
    return repeated("ITEM", "The left side holds one of these. Repeats; * is a wildcard.")


def right_side() -> Any:
    return repeated("ITEM", "The right side holds only these. Repeats; * is a wildcard.")


def store_schema() -> Any:
    return option(text, "NAME", "The PostgreSQL schema that holds the results. By default the connection's own.")
