"""Prints rows and summaries for people to read."""

import os
import shlex
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

import sqlmine
from sqlmine.addresses import without_password
from sqlmine.cells import cell, percentage
from sqlmine.errors import listing
from sqlmine.reporter import printable, say

_LUCKY_COUNT = 5


def print_table(rows: Iterable[Any], columns: tuple[str, ...]) -> None:
    """Numbers first and text last, so that no item is ever cut short or pushes a column out of line."""
    values = [[getattr(row, name) for name in columns] for row in rows]
    lines = [columns, *(list(map(cell, columns, each, strict=True)) for each in values)]
    widths = [*(max(map(len, cells)) for cells in list(zip(*lines, strict=True))[:-1]), 0]
    is_text = [any(isinstance(each[place], str) for each in values) for place in range(len(columns))]
    header, *body = (
        "  ".join(text.ljust(n) if so else text.rjust(n) for text, n, so in zip(cells, widths, is_text, strict=True))
        for cells in lines
    )
    click.echo(header if os.environ.get("NO_COLOR") else click.style(header, bold=True))
    if body:
        click.echo("\n".join(body))


def print_run(run: sqlmine.Run) -> None:
    threshold = f"at least {_some(run.min_count, 'basket')}"
    if run.segment_count > 1:
        threshold += f" of one of {run.segment_count:,} segments"
    elif run.basket_count:
        threshold += f" ({percentage(run.min_count / run.basket_count)})"
    say(
        f"Read {_some(run.basket_count, 'basket')} of {_some(run.item_count, 'item')}, "
        f"and skipped {_some(run.skipped_rows, 'row')} with no basket key.\n"
        f"Found {_some(run.itemset_count, 'maximal ' * run.is_maximal + 'itemset')} in {threshold}, "
        f"and {_some(run.rule_count, 'rule')}, in {run.seconds:.1f} s.\n"
        f"That took {run.algorithm} {_some(run.scans, 'scan')} and {_some(run.candidates, 'candidate')}."
    )
    if run.border_count is not None:
        say(f"The border has {_some(run.border_count, 'set')}, in the view sqlmine_border.")
    if run.segment_count > 1:
        say("The view sqlmine_segments has each segment's baskets and threshold.")
    elif run.is_automatic:
        say(f"The threshold was chosen automatically. To repeat it, give: --min-count {run.min_count}")
        if run.min_count < _LUCKY_COUNT and run.rule_count:
            say("At so low a count, many rules are luck. --significance 0.05 keeps only those that are not.")
    if database := _shown(run.database) if run.database else run.address:
        say(f'Stored them in {database} as run {run.run_id} of the job "{printable(run.job)}".')
    for note in run.notes:
        say(printable(note))
    if run.is_maximal and run.itemset_count:
        with suppress(sqlmine.LockedError), run.itemsets(sort="size", limit=10, wait=0) as longest:
            say("\nThe longest:")
            print_table(longest, longest.main_columns)
    if not run.rule_count:
        return
    with suppress(sqlmine.LockedError), run.best_rules() as best:  # the run is stored, whoever has the file by now
        say("\nThe best rules, by count and lift together:")
        print_table(best, best.main_columns)
    if not database:
        say("\nNothing was stored. To keep and query all the rules, add: --output rules.duckdb")
        return
    job, schema = run.job.replace("'", "''"), f" --schema {shlex.quote(run.schema)}" if run.schema else ""
    say(
        f"\nTry this query in {database}:\n"
        f"  select rule, confidence, lift from {run.rules_view} where job = '{job}' order by lift desc limit 10;\n"
        f"Or: sqlmine rules {shlex.quote(database)}{schema} --job {shlex.quote(run.job)} --sort confidence"
    )


def print_scored(scored: sqlmine.Scored) -> None:
    for note in scored.notes:
        say(printable(note))
    say(
        f'Scored {_some(scored.basket_count, "basket")} by run {scored.run_id} of the job "{printable(scored.job)}", '
        f"in {scored.seconds:.1f} s. sqlmine_recommendations has {_some(scored.recommendation_count, 'offer')}."
    )


def print_outcome(outcome: sqlmine.Outcome) -> None:
    """One line for a job. Failures are left for the error at the end."""
    job, run = printable(outcome.job), outcome.run
    if outcome.status == "checked":
        say(f"{job}: its options, table and columns are in order.")
    elif run and run.is_skipped:
        say(f"{job}: skipped, since nothing has changed since run {run.run_id}.")
    elif run:
        found = f"{_some(run.rule_count, 'rule')} from {_some(run.basket_count, 'basket')}"
        say(f"{job}: run {run.run_id} stored {found}, at a count of {run.min_count:,}, in {run.seconds:.1f} s.")
    for note in run.notes if run else ():
        say(f"{job}: {printable(note)}")
    if outcome.scored:
        print_scored(outcome.scored)


def summary(outcome: sqlmine.Outcome) -> dict[str, object]:
    """For monitoring. Every job has every key."""
    counts = ("run_id", "basket_count", "skipped_rows", "min_count", "itemset_count", "rule_count")
    return {
        "job": outcome.job,
        "status": outcome.status,
        **{name: getattr(outcome.run, name, None) for name in counts},
        "recommendation_count": outcome.scored and outcome.scored.recommendation_count,
        "report": outcome.report and str(outcome.report.path),
        "seconds": round(outcome.seconds, 3),
        "notes": outcome.run.notes if outcome.run else [],
        "error": outcome.error and str(outcome.error),
    }


def print_report(page: sqlmine.Report) -> None:
    rules = _some(page.rule_count, "rule")
    rest = f" It leaves out {page.left_out:,} more; a higher limit makes room." if page.left_out else ""
    say(f'Wrote {page.path}, with {rules} from run {page.run_id} of the job "{printable(page.job)}".{rest}')


def print_loaded(loaded: sqlmine.Loaded, database: str) -> None:
    database = without_password(database)
    for note in loaded.notes:
        say(printable(note))
    say(
        f'Loaded {_some(loaded.row_count, "row")} into the table "{printable(loaded.table)}" of {database}.\n'
        f"Its columns: {printable(listing(loaded.columns, most=60))}.\n"
        f"To see how to mine it: {shlex.join(['sqlmine', 'mine', database, loaded.table])}"
    )


def _shown(path: Path) -> str:
    with suppress(ValueError):
        return str(path.relative_to(path.cwd()))
    return str(path)


def _some(count: float, noun: str) -> str:
    return f"{count:,.15g} {noun}{'' if count == 1 else 's'}"
