"""What the first rows of a table look like, for messages that suggest how to read it."""

from dataclasses import dataclass

from sqlmine.databases.base import Column, Database, Fetched
from sqlmine.engine.templates import render

SEPARATORS = (",", ";", "|", "\t", " ")
_CELLS = 200_000  # about a tenth of a second's work


@dataclass(frozen=True)
class Profile:
    """One column. Shares are of its filled cells."""

    name: str
    is_list: bool
    rows: int
    filled: int
    distinct: int
    numbers: float
    fractions: float
    times: float
    answers: float  # 0, 1, yes, no and the like
    bracketed: float
    separated: list[float]  # for each of SEPARATORS; a space counts only between numbers

    @property
    def separator(self) -> str | None:
        """What seems to stand between several items in a cell."""
        share, separator = max(zip(self.separated, SEPARATORS, strict=True), key=lambda pair: pair[0])
        return separator if share >= 0.3 and not (self.bracketed > 0.5 or self.fractions > 0.5) else None

    @property
    def is_one_hot(self) -> bool:
        return self.answers == 1


def sample(database: Database, rows: str, columns: list[Column]) -> Fetched:
    first = render("source/first", rows=rows, limit=max(100, _CELLS // len(columns)))
    return database.fetch("sampled_rows", first, columns)


def profiles(database: Database, rows: str, columns: list[Column]) -> list[Profile]:
    """Of the columns that hold any value."""
    fetched = sample(database, rows, columns)
    found = database.engine.rows("source/profile", rows=fetched.table, columns=columns, separators=SEPARATORS)
    made = []
    for place, are_arrays, *facts in found:
        column = columns[place]
        is_list = column.is_list or (are_arrays and (column.is_json or not database.has_lists))
        made.append(Profile(column.name, is_list, *facts))
    return made
