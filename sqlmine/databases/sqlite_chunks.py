"""Brings chunks of rows from SQLite into the engine. DuckDB unpacks some while SQLite reads the next."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

from sqlmine.databases.base import Column, Fetched
from sqlmine.engine.duckdb import Engine, Row, Table
from sqlmine.engine.lane import second_lane
from sqlmine.plain import plain

_CHUNKS_A_FILE = 8


def unpacked(engine: Engine, name: str, columns: Sequence[Column], chunks: Iterator[Row]) -> Fetched:
    """A chunk is one JSON array for each column. Whole numbers stay so, and all else becomes text."""
    is_text = [False] * len(columns)
    with second_lane(engine, True) as lane:
        copy = _Copy(lane.engine, Table(name), [])
        for number, first in enumerate(chunks):
            path, longest = engine.folder / f"{name}_{number}.jsonl", 0
            with path.open("w", encoding="utf-8") as file:
                for arrays in chain([first], islice(chunks, _CHUNKS_A_FILE - 1)):
                    is_text = [was or '"' in array for was, array in zip(is_text, arrays, strict=True)]
                    cells = ",".join(f'"c{place}":{array}' for place, array in enumerate(arrays))
                    longest = max(longest, file.write(f"{{{cells}}}\n"))
            typed = [
                Column(each.name, "VARCHAR" if so else "BIGINT") for each, so in zip(columns, is_text, strict=True)
            ]
            lane.add(partial(copy.add, path, typed, longest))
        lane.finish()
    return Fetched(copy.table, copy.columns)


@plain
class _Copy:
    engine: Engine
    table: Table
    columns: list[Column]

    def add(self, path: Path, columns: list[Column], longest: int) -> None:
        engine, name = self.engine, self.table.name
        table = replace(self.table, name=f"{engine.scratch}.{name}") if self.table.rows else self.table
        if table.rows and columns != self.columns:
            engine.create(name, "sqlite/retyped", table=table, columns=columns)
        self.table = Table(
            name, engine.append(table, "sqlite/unpack", path=path, columns=columns, longest=longest).rows
        )
        self.columns = columns
        path.unlink()
