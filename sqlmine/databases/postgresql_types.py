"""Which of DuckDB's types a PostgreSQL column is read as, and the other way round."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.databases.base import Column

_WHOLE = {"int2": "SMALLINT", "int4": "INTEGER", "int8": "BIGINT"}
_ALIKE = _WHOLE | {"bool": "BOOLEAN", "float4": "FLOAT", "float8": "DOUBLE", "uuid": "UUID", "json": "JSON"}
_ALIKE |= {"date": "DATE", "timestamp": "TIMESTAMP"}
_READ_AS = _ALIKE | {"jsonb": "JSON", "timestamptz": "TIMESTAMP"}
_WRITTEN_AS = {ours: theirs for theirs, ours in _ALIKE.items()} | {"TIMESTAMP WITH TIME ZONE": "timestamptz"}
_WRITTEN_AS |= {"TINYINT": "int2", "TIME": "time"}
_MOST_DIGITS = 38  # of DuckDB's DECIMAL


@dataclass(frozen=True)
class Field:
    """A column of a SELECT in PostgreSQL."""

    place: int
    name: str
    type: str  # as pg_type names it; of an array, its members' type
    is_array: bool
    precision: int | None
    scale: int | None

    @property
    def column(self) -> Column:
        """As the engine gets it. Whatever DuckDB has no exact type for is text."""
        if self.is_array:
            return Column(self.name, f"{_WHOLE.get(self.type, 'VARCHAR')}[]")
        if self.type == "numeric" and self.precision and 0 <= (self.scale or 0) <= self.precision <= _MOST_DIGITS:
            return Column(self.name, f"DECIMAL({self.precision},{self.scale or 0})")
        return Column(self.name, _READ_AS.get(self.type, "VARCHAR"))


def distinct_names(names: Sequence[str]) -> list[str]:
    """A join may repeat a name, and to DuckDB "Item" is "item". As there, later ones become item_1, item_2, ..."""
    chosen: dict[str, str] = {}
    for name in names:
        new, number = name, 0
        while new.lower() in chosen:
            number += 1
            new = f"{name}_{number}"
        chosen[new.lower()] = new
    return list(chosen.values())


def written_as(column: Column) -> str:
    """PostgreSQL's type for a column of the engine."""
    if column.is_list:
        return f"{written_as(column.element)}[]" if not column.element.is_list else "text[]"
    return _WRITTEN_AS.get(column.type, "numeric" if column.is_whole or column.is_fractional else "text")
