"""The commands, and the exit status of each way to fail."""

import json
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from typing import Any

import click

import sqlmine
from sqlmine.addresses import is_address
from sqlmine.commands.display import (
    print_loaded,
    print_outcome,
    print_report,
    print_run,
    print_scored,
    print_table,
    summary,
)
from sqlmine.commands.parameters import parameters
from sqlmine.commands.progress import ProgressBar
from sqlmine.errors import listing
from sqlmine.options import (
    DEMO_FILE,
    ChangeOptions,
    DropOptions,
    ItemsetOptions,
    LoadOptions,
    MineOptions,
    RecommendOptions,
    ReportOptions,
    RuleOptions,
    RunsOptions,
)
from sqlmine.reporter import Reporter, printable, say
lazy from sqlmine.engine.instances import start_ahead

_TABLE_LIMIT = 20
_INTERRUPTED = 130

_FORMATS = ("table", "csv", "json", "jsonl")
_format = partial(
    click.option,
    "--format",
    type=click.Choice(_FORMATS, case_sensitive=False),
    default="table",
    help=f"A table shows {_TABLE_LIMIT} rows unless --limit is given; the others give every row and column.",
)


class _Command(click.Command):
    def invoke(self, ctx: click.Context) -> Any:
        start_ahead()
        return super().invoke(ctx)


class _Group(click.Group):
    command_class = _Command


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120})
@click.version_option(sqlmine.__version__, prog_name="sqlmine")
def commands() -> None:
    """Find "whoever buys X also buys Y" in a database or a file, and keep the rules as SQL views.

    Start with: sqlmine demo
    """


@commands.command()
@click.argument("file", default=DEMO_FILE)
def demo(file: str) -> None:
    """Make a sample shop, mine it and show its rules.

    The shop goes into FILE, by default demo.duckdb.
    """
    with _progress(True) as reporter:
        run = sqlmine.demo(file, reporter=reporter)
    with _printing():
        say("The sample shop has the tables order_lines and products.")
        print_run(run)


@commands.command(params=parameters(MineOptions))
@click.argument("database")
@click.argument("table", required=False)
def mine(database: str, table: str | None, **options: Any) -> None:
    """Mine a table and store its rules.

    DATABASE is a DuckDB or SQLite file or a postgresql:// address, and TABLE a table or view in it. A CSV, TSV or
    Parquet file, or a pattern of them, may stand in place of both. Say where the items are; a threshold is chosen
    unless you give one:

    \b
      sqlmine mine shop.duckdb order_lines --basket order_id --item product --min-support 0.1%
      sqlmine mine orders.csv --item products --split , --min-count 50 --output rules.duckdb

    Leave the columns out to be shown the likeliest command.

    The results are the views sqlmine_rules, sqlmine_itemsets, sqlmine_pairs and others named sqlmine_*.
    """
    with _progress(not (options["quiet"] or options["show_sql"])) as reporter:
        run = sqlmine.mine(database, table, reporter=reporter, **options)
    if not options["quiet"]:
        with _printing():
            print_run(run)


@commands.command(params=parameters(LoadOptions))
@click.argument("database")
@click.argument("file")
def load(database: str, file: str, **options: Any) -> None:
    """Put a file into a new DuckDB or PostgreSQL table.

    FILE is a CSV, TSV, Parquet or basket file, or a pattern of them. DATABASE is made if need be.

    \b
      sqlmine load shop.duckdb orders.csv --table order_lines
    """
    with _progress(True) as reporter:
        loaded = sqlmine.load(database, file, reporter=reporter, **options)
    with _printing():
        print_loaded(loaded, database)


@commands.command(params=parameters(RuleOptions))
@click.argument("database")
@_format(type=click.Choice([*_FORMATS, "graphml"], case_sensitive=False))
def rules(database: str, format: str, **options: Any) -> None:
    """Filter, sort and export stored rules.

    \b
      sqlmine rules shop.duckdb --consequent milk --min-confidence 50% --sort lift
      sqlmine rules shop.duckdb --best --limit 200 --format graphml > rules.graphml
    """
    _print_rows(sqlmine.rules, database, format, options)


@commands.command(params=parameters(ItemsetOptions))
@click.argument("database")
@_format()
def itemsets(database: str, format: str, **options: Any) -> None:
    """Filter, sort and export stored itemsets.

    \b
      sqlmine itemsets shop.duckdb --item milk --min-length 2 --closed
    """
    _print_rows(sqlmine.itemsets, database, format, options)


@commands.command(params=parameters(RecommendOptions))
@click.argument("database")
@click.argument("items", metavar="[ITEM]...", nargs=-1)
@_format()
def recommend(database: str, items: tuple[str, ...], format: str, **options: Any) -> None:
    """Say what to offer with some items.

    Each item is offered once, by its most confident rule, and never one that is held. With --table, every basket of
    that table is scored, and the offers are stored in the view sqlmine_recommendations.

    \b
      sqlmine recommend shop.duckdb flour eggs
      sqlmine recommend shop.duckdb --table order_lines --basket order_id --item product --limit 3
    """
    with _progress(True) as reporter:
        result = sqlmine.recommend(database, *items, reporter=reporter, **options | _peek(format, options, bool(items)))
    if isinstance(result, sqlmine.Scored):
        with _printing():
            print_scored(result)
    else:
        _show(result, format, options, "No rule offers anything with these items.")


@commands.command(params=parameters(ReportOptions))
@click.argument("database")
def report(database: str, **options: Any) -> None:
    """Write a web page on which to explore the rules.

    It is one file, which works offline and can be mailed: the best rules in words, a table, charts and a basket to try.

    \b
      sqlmine report shop.duckdb --output rules.html
    """
    written = sqlmine.report(database, **options)
    with _printing():
        print_report(written)


@commands.command("run")
@click.argument("file", metavar="JOBS.toml")
@click.argument("jobs", metavar="[JOB]...", nargs=-1)
@click.option("--check", is_flag=True, help="Only check the file, and the tables and columns that it names.")
@click.option("--force", is_flag=True, help="Run a job even if its input is unchanged, or has no basket.")
@click.option("--quiet", is_flag=True, help="Print nothing unless a job fails.")
@click.option(
    "--format",
    type=click.Choice(["text", "json", "jsonl"], case_sensitive=False),
    default="text",
    help="json prints an array with a summary of each job; jsonl prints a line as each ends.",
)
def run_jobs(file: str, jobs: tuple[str, ...], check: bool, force: bool, quiet: bool, format: str) -> None:
    """Run the jobs of a TOML file.

    A job takes the options of `mine`, with _ in place of -. It is skipped while its rows and options are unchanged.
    Keys at the top are defaults, and paths are relative to the file:

    \b
      database = "shop.duckdb"
      [jobs.daily]
      table = "order_lines"
      basket = "order_id"
      item = "product"
      min_support = "0.1%"
    """
    outcomes: list[sqlmine.Outcome] = []

    def ended(outcome: sqlmine.Outcome) -> None:
        outcomes.append(outcome)
        reporter.clear()
        with _printing():
            if format == "jsonl":
                click.echo(json.dumps(summary(outcome)))
            elif format == "text" and not (quiet or outcome.is_quiet):
                print_outcome(outcome)
                if outcome.report:
                    print_report(outcome.report)

    try:
        with _progress(not quiet) as reporter:
            sqlmine.run(file, *jobs, check=check, force=force, reporter=reporter, on_outcome=ended)
    finally:
        if format == "json" and outcomes:
            with _printing():
                click.echo(json.dumps(list(map(summary, outcomes)), indent=2))


@commands.command(params=parameters(RunsOptions))
@click.argument("database")
@_format()
def runs(database: str, format: str, **options: Any) -> None:
    """Show the kept runs, newest first.

    Times are in UTC. A failed run has its error; --format json also gives each run's options.
    """
    _print_rows(sqlmine.runs, database, format, options)


@commands.command(params=parameters(ChangeOptions))
@click.argument("database")
@_format()
def changes(database: str, format: str, **options: Any) -> None:
    """Show what moved since the run before.

    The rules that are new, gone or changed, with the largest moves in confidence first.
    """
    rows = sqlmine.changes(database, **options | _peek(format, options))
    _show(rows, format, options, "Mine it again first." if rows.notes else "No rule has changed.")


@commands.command(params=parameters(DropOptions))
@click.argument("database")
@click.argument("job", required=False)
def drop(database: str, job: str | None, **options: Any) -> None:
    """Remove a job's results.

    Its runs, rules, recommendations and --into tables go. Your own tables are never touched.
    """
    jobs = sqlmine.drop(database, job, **options)
    where = " in that schema" * is_address(database)
    say(f"Jobs removed: {printable(listing(jobs))}." + f" Nothing of sqlmine's is left{where}." * options["all"])


def _progress(is_wanted: bool) -> AbstractContextManager[Reporter]:
    return ProgressBar() if is_wanted and sys.stderr.isatty() else nullcontext(Reporter())


def _printing() -> AbstractContextManager[None]:
    """A reader that stops early, as `| head` does, has what it wanted: the command has not failed."""
    return suppress(BrokenPipeError)


def _peek(format: str, options: dict[str, Any], is_printed: bool = True) -> dict[str, int]:
    """A table without --limit reads one row more than it shows, to tell whether there are more."""
    return {"limit": _TABLE_LIMIT + 1} if is_printed and format == "table" and options["limit"] is None else {}


def _print_rows(read: Callable[..., sqlmine.Rows], database: str, format: str, options: dict[str, Any]) -> None:
    _show(read(database, **options | _peek(format, options)), format, options, "No stored row matches.")


def _show(rows: sqlmine.Rows, format: str, options: dict[str, Any], nothing: str) -> None:
    is_cut = bool(_peek(format, options))
    with rows, _printing():
        for note in rows.notes:
            say(printable(note))
        if format != "table":
            rows.write(sys.stdout.buffer, format)
            sys.stdout.flush()
            return
        if not rows:
            return say(nothing)
        print_table(rows[:_TABLE_LIMIT] if is_cut else rows, rows.main_columns)
        if is_cut and len(rows) > _TABLE_LIMIT:
            say(f"These are the first {_TABLE_LIMIT}. See more with --limit N, or all with --format csv.")


def run(arguments: list[str] | None = None) -> int:
    """Run a command, and give its exit status."""
    try:
        status: int | None = commands.main(arguments, "sqlmine", standalone_mode=False)
    except sqlmine.Error as problem:
        say(f"Error: {problem}")
        return problem.exit_status
    except click.ClickException as problem:
        problem.show()
        return problem.exit_code
    except click.Abort, KeyboardInterrupt:
        say("Interrupted.")
        return _INTERRUPTED
    except OSError as problem:
        say(f"Error: {problem}")
        return 1
    return status or 0
