"""Keeps the lines that fall between --since and --until, or in --window."""

from dataclasses import replace
from datetime import UTC, datetime

from sqlmine.engine.duckdb import Engine
from sqlmine.errors import Error
from sqlmine.options import SourceOptions
from sqlmine.sources.layout import Lines


def within_period(engine: Engine, lines: Lines, options: SourceOptions, notes: list[str]) -> Lines:
    if lines.time is None:
        return lines
    engine.set(TimeZone="UTC")  # for this connection alone
    until = options.until or (datetime.now(UTC).replace(tzinfo=None) if options.window else None)
    values = {"lines": lines.name, "column": lines.time}
    not_a_date, undated = engine.row("source/undated", **values)
    if not_a_date is not None:
        raise Error(
            f'The --time column "{lines.time.name}" holds "{not_a_date}", which is no date. It takes dates, '
            "timestamps, text with the year first (2026-03-31 18:00) and seconds since 1970. Mend the value, or "
            "convert the column in --query."
        )
    if undated:
        notes.append(f'Lines in no period, because "{lines.time.name}" is NULL or blank in them: {undated:,}.')
    kept = engine.create(
        "dated_lines", "source/dated", since=options.since, until=until, window=options.window, **values
    )
    return replace(lines, name=kept.name, copy=kept)
