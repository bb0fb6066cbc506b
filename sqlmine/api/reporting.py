"""`report`: one HTML page on which to explore a job's rules."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from sqlmine.api.reading import opened_store
from sqlmine.api.signatures import takes
from sqlmine.options import ReportOptions
from sqlmine.page import file
from sqlmine.page.contents import contents
from sqlmine.page.document import document, plotly_script
from sqlmine.page.facts import facts
from sqlmine.store.history import successful_runs
from sqlmine.store.layout import RUNS
from sqlmine.store.reading import in_engine, segment_named


@dataclass(frozen=True)
class Report:
    """A page that was written."""

    path: Path
    job: str
    run_id: int
    rule_count: int  # those in the page
    left_out: int  # the stored rules that are not


@takes(ReportOptions)
def report(database: object, **options: Any) -> Report:
    """Write the best rules of a job's newest successful run as one HTML file, which works offline."""
    return write_report(database, ReportOptions.parse(options))


def check_report(options: ReportOptions) -> Path:
    """Refuse a report that could not be written, whatever the rules. Gives its path."""
    path = file.checked_path(options.output)
    plotly_script()
    return path


def write_report(database: object, options: ReportOptions) -> Report:
    path = check_report(options)
    with opened_store(database, options.wait, options.schema) as store:
        engine, runs = store.engine, successful_runs(store, options.job)[:2]
        run_ids = [run.run_id for run in runs]
        with in_engine(store, run_ids):
            held = contents(engine, runs, segment_named(engine, runs[:1], options.segment), options.limit)
            times = [time for (time,) in engine.rows("report/times", run_ids=run_ids)]
        about = facts(runs[0], store.name, times, options.segment)
    left_out = held.stored_count - held.rule_count
    page = document(held.data, about | {"rule_count": held.rule_count, "left_out": left_out})
    file.replace(path, page.encode(errors="replace"))  # the name of a file need not be Unicode
    return Report(path, runs[0].job, runs[0].run_id, held.rule_count, left_out)


def is_current(database: object, options: ReportOptions, run_id: int, edited: datetime) -> bool:
    """Whether the file is there, and was written after this run and after its options were edited."""
    with opened_store(database, options.wait, options.schema) as store, in_engine(store, [run_id], [RUNS]):
        times = store.engine.rows("report/times", run_ids=[run_id])
    return any(file.is_written_since(file.checked_path(options.output), max(time, edited)) for (time,) in times)
